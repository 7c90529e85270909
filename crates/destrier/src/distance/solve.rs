//! The one place that picks a method.

use std::sync::{Arc, OnceLock};

use super::budget::Work;
use super::explain::Method;
use super::knight::KnightBoard;
use super::order::{along_tube, arranged, inside};
use super::plane::{Gauge, Lattice, MAX_LEAP, Plane, out_of_reach};
use super::ports::Ports;
use super::rectangle::{Orthodox, Strip, by_gates};
use super::route::{IN_RANGE, IN_REACH, Path, Route, length, through};
use super::search::{self, Search, is_searchable};
use super::strides::{ENDLESS, Stride, play, reach, strides_of};
use crate::geometry::Window;
use crate::{Board, Error, ErrorKind, Offset, Piece, Result, Square};

/// A window up to this size is searched without trying anything cleverer first.
const SMALL_AREA: u128 = 1 << 16;

/// A proven answer.
pub(super) struct Solution {
    pub method: Method,
    /// The distance and a route, if there is one.
    pub way: Option<(u128, Path)>,
}

impl Solution {
    pub fn new(method: Method, distance: u128, path: Path) -> Self {
        Self { method, way: Some((distance, path)) }
    }

    pub fn unreachable(method: Method) -> Self {
        Self { method, way: None }
    }

    pub fn through(method: Method, squares: &[Square]) -> Self {
        Self::new(method, squares.len() as u128 - 1, through(squares))
    }

    pub fn found(method: Method, squares: Option<Vec<Square>>) -> Self {
        squares.map_or(Self::unreachable(method), |squares| Self::through(method, &squares))
    }

    pub fn distance(&self) -> Option<u128> {
        self.way.as_ref().map(|way| way.0)
    }

    pub fn route(self, from: Square) -> Option<Route> {
        self.way.map(|(distance, path)| Route::new(from, distance, path))
    }
}

/// A formula that gives every distance on the board in constant time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Formula {
    /// The empty infinite board, or an empty rectangle whose edges never matter.
    Plane,
    Knight(KnightBoard),
    Orthodox(Orthodox, Window),
}

/// A piece on a board, with what has been worked out about the pair.
#[derive(Debug)]
pub(super) struct Solver {
    pub board: Board,
    pub strides: Vec<Stride>,
    /// The closed form for the same piece on the empty infinite board.
    pub plane: Option<Plane>,
    pub formula: Option<Formula>,
    /// The farthest that one move goes, for a piece whose moves commute on an empty board.
    pub reach: Option<u64>,
    lattice: Lattice,
    gauge: Option<Gauge>,
    strip: OnceLock<Arc<Strip>>,
    /// The same piece on the same board without its blocked squares.
    cleared: OnceLock<Box<Self>>,
}

impl Solver {
    pub fn new(piece: &Piece, board: Board) -> Self {
        Self::of_strides(strides_of(piece, &board), board)
    }

    fn of_strides(strides: Vec<Stride>, board: Board) -> Self {
        let plane = Plane::new(&strides);
        let formula = match (board.bounds(), &plane) {
            _ if board.has_blocked() => None,
            (None, Some(_)) => Some(Formula::Plane),
            (Some(bounds), Some(Plane::Knight(_))) => {
                Some(Formula::Knight(KnightBoard::new(bounds)))
            }
            (Some(_), Some(Plane::Leaper(leaper))) if leaper.is_orthogonal() => {
                Some(Formula::Plane)
            }
            (Some(bounds), _) => {
                Orthodox::of(&strides).map(|piece| Formula::Orthodox(piece, bounds))
            }
            (None, None) => None,
        };
        let reach = reach(&strides);
        let gauge = reach.filter(|_| plane.is_none()).map(|_| {
            let longest = |s: &Stride| {
                Offset::new(s.offset.dx * s.range as i64, s.offset.dy * s.range as i64)
            };
            Gauge::new(&strides.iter().map(longest).collect::<Vec<_>>())
        });
        let lattice = Lattice::new(strides.iter().map(|stride| stride.offset));
        Self {
            board,
            strides,
            plane,
            formula,
            reach,
            lattice,
            gauge,
            strip: OnceLock::new(),
            cleared: OnceLock::new(),
        }
    }

    /// The distance between two squares of the board, where `from` is free.
    pub fn distance(&self, from: Square, to: Square, work: &Work) -> Result<Option<u128>> {
        if let Some(distance) = self.by_formula(from, to, work)? {
            return Ok(distance);
        }
        match self.whole_board().filter(|search| !self.has_better_than(search)) {
            Some(_) if self.board.is_blocked(to) || !self.lattice.contains(to - from) => Ok(None),
            Some(search) => Ok(search.distance(from, to, work)?.map(u128::from)),
            None => Ok(self.solve(from, to, work)?.distance()),
        }
    }

    /// The distance, if a formula gives it.
    #[inline]
    pub fn by_formula(
        &self,
        from: Square,
        to: Square,
        work: &Work,
    ) -> Result<Option<Option<u128>>> {
        Ok(match (self.formula, &self.plane) {
            (Some(Formula::Plane), Some(plane)) => {
                attempt(plane.distance(to - from, work), &mut None)?
            }
            (Some(Formula::Knight(board)), _) => Some(board.distance(from, to).map(u128::from)),
            (Some(Formula::Orthodox(piece, bounds)), _) => {
                Some(piece.distance(bounds, from, to).map(u128::from))
            }
            _ => None,
        })
    }

    /// No route is shorter than this. `None` means that there is no route.
    #[inline]
    pub fn at_least(&self, from: Square, to: Square, work: &Work) -> Result<Option<u128>> {
        match (&self.plane, &self.gauge) {
            (Some(plane), _) => plane.distance(to - from, work),
            (None, Some(gauge)) => Ok(Some(gauge.at_least(to - from))),
            (None, None) => Ok(Some(u128::from(from != to))),
        }
    }

    /// The search of the whole board, if it is within the limit.
    pub fn whole_board(&self) -> Option<Search<'_>> {
        self.board
            .bounds()
            .filter(|&bounds| is_searchable(bounds))
            .map(|bounds| self.search(bounds))
    }

    pub fn search(&self, window: Window) -> Search<'_> {
        Search { strides: &self.strides, board: &self.board, window }
    }

    /// On the infinite board, a window that holds a shortest route between any squares of `core`:
    /// the blocked squares with their halo, and a tube round every straight line.
    pub fn sufficient_window(&self, core: Window) -> Option<Window> {
        let reach = self.reach.filter(|&reach| self.board.bounds().is_none() && reach < 1 << 28)?;
        let margin = reach * if self.board.has_blocked() { 9 } else { 2 };
        let window = self.board.blocked().fold(core, Window::including).widened(margin);
        is_searchable(window).then_some(window)
    }

    /// The part of `window`, which touches the board, that is on it.
    pub fn clipped(&self, window: Window) -> Window {
        self.board.bounds().and_then(|bounds| bounds.overlap(window)).unwrap_or(window)
    }

    /// About how many steps of a budget the rays of one square take.
    pub fn cost_of_rays(&self) -> u64 {
        let scanned = self.board.listed_count().unwrap_or(0).min(self.reach.unwrap_or(ENDLESS));
        self.strides.len() as u64 * (4 + scanned) / 4
    }

    fn has_better_than(&self, search: &Search) -> bool {
        !self.board.has_blocked() && self.plane.is_some() && search.window.area() > SMALL_AREA
    }

    /// The distance, a route and the method, for two squares of the board where `from` is free.
    pub fn solve(&self, from: Square, to: Square, work: &Work) -> Result<Solution> {
        if self.board.is_blocked(to) {
            return Ok(Solution::unreachable(Method::Evident));
        }
        let mut refusal = None;
        if let Some(solution) =
            attempt(self.solve_by_formula(from, to, work), &mut refusal)?.flatten()
        {
            return Ok(solution);
        }
        if from == to {
            return Ok(Solution::through(Method::Evident, &[from]));
        }
        if !self.lattice.contains(to - from) {
            return Ok(Solution::unreachable(Method::Evident));
        }
        let searched = |search: Search| {
            let field = search.toward(from, to, work)?;
            Ok(Some(Solution::found(Method::Search, search.way_to(&field, to))))
        };
        let window = self.sufficient_window(Window::new(from, to));
        let search = self.whole_board().or(window.map(|window| self.search(window)));
        let search_first = search.filter(|search| match self.board.bounds() {
            Some(_) => !self.has_better_than(search),
            None => self.plane.is_none() || search.window.area() <= SMALL_AREA,
        });
        let methods: [&dyn Fn() -> Result<Option<Solution>>; 8] = [
            &|| search_first.map_or(Ok(None), searched),
            &|| self.solve_on_empty_rectangle(from, to, work),
            &|| self.solve_round_blocks(from, to, work),
            &|| search.map_or(Ok(None), searched),
            &|| self.solve_without_blocks(from, to, work),
            &|| self.solve_by_sight(from, to, work),
            &|| search::by_window(self, from, to, self.known_bound(from, to, work)?, work),
            &|| self.solve_best_first(from, to, work),
        ];
        for method in methods {
            if let Some(solution) = attempt(method(), &mut refusal)?.flatten() {
                return Ok(solution);
            }
        }
        Err(self.refusal(refusal))
    }

    fn solve_by_formula(&self, from: Square, to: Square, work: &Work) -> Result<Option<Solution>> {
        let solution = |method, distance: Option<u64>, path: &dyn Fn(u64) -> Path| {
            Some(Solution { method, way: distance.map(|moves| (moves.into(), path(moves))) })
        };
        Ok(match (self.formula, &self.plane) {
            (Some(Formula::Knight(board)), _) => {
                solution(Method::KnightFormula, board.distance(from, to), &|n| {
                    board.path(from, to, n)
                })
            }
            (Some(Formula::Orthodox(piece, bounds)), _) => {
                let distance = piece.distance(bounds, from, to);
                solution(Method::OrthodoxFormula, distance, &|_| piece.path(bounds, from, to))
            }
            (Some(Formula::Plane), Some(plane)) => {
                let Some(runs) = plane.runs(to - from, work)? else {
                    return Ok(Some(Solution::unreachable(plane.method())));
                };
                let distance = length(&runs);
                let path = match plane {
                    Plane::Rides(_) => {
                        let order = [IN_RANGE, IN_REACH]
                            .into_iter()
                            .find_map(|w| arranged(&runs, from, &inside(w)));
                        Box::new(order.ok_or_else(out_of_reach)?.into_iter())
                    }
                    _ => along_tube(runs, from, inside(self.clipped(IN_RANGE))),
                };
                Some(Solution::new(plane.method(), distance, path))
            }
            _ => None,
        })
    }

    fn solve_on_empty_rectangle(
        &self,
        from: Square,
        to: Square,
        work: &Work,
    ) -> Result<Option<Solution>> {
        let (Some(bounds), Some(plane), false) =
            (self.board.bounds(), &self.plane, self.board.has_blocked())
        else {
            return Ok(None);
        };
        // The infinite board's answer stands if it is "unreachable", or if its route fits.
        let Some(runs) = plane.runs(to - from, work)? else {
            return Ok(Some(Solution::unreachable(plane.method())));
        };
        if let Some(order) = arranged(&runs, from, &inside(bounds)) {
            return Ok(Some(Solution::new(
                plane.method(),
                length(&runs),
                Box::new(order.into_iter()),
            )));
        }
        if self.reach.is_none() {
            return Ok(None);
        }
        let multiples = |s: &Stride| {
            let Offset { dx, dy } = s.offset;
            (1..=s.range as i64).map(move |k| Offset::new(k * dx, k * dy))
        };
        let leaps: Vec<Offset> = self.strides.iter().flat_map(multiples).collect();
        let narrow = bounds.width().min(bounds.height()) < 6 * self.reach.unwrap_or(0);
        let by_strip = || match self.strip.get() {
            _ if !Strip::suits(&leaps, bounds) || bounds.area() <= 64 * SMALL_AREA => Ok(None),
            Some(strip) => strip.solve(from, to, work).map(Some),
            None => {
                let built = Arc::new(Strip::new(&leaps, bounds, work)?);
                self.strip.get_or_init(|| built).solve(from, to, work).map(Some)
            }
        };
        // Gates need room between the edges, and may never be found for a set of leaps.
        match (narrow, plane) {
            (true, _) => by_strip(),
            (false, Plane::Leaps(_)) if Strip::suits(&leaps, bounds) => by_strip(),
            (false, Plane::Leaps(_)) if is_searchable(bounds) => Ok(None),
            (false, _) => by_gates(plane, &leaps, bounds, (from, to), work).map(Some),
        }
    }

    fn solve_round_blocks(
        &self,
        from: Square,
        to: Square,
        work: &Work,
    ) -> Result<Option<Solution>> {
        if !self.board.has_blocked() || self.whole_board().is_some() {
            return Ok(None);
        }
        match (&self.plane, self.reach) {
            (Some(plane), Some(reach)) => {
                if let Some(walled_in) = search::by_pockets(self, from, to, work)? {
                    return Ok(Some(walled_in));
                }
                Ports { plane, strides: &self.strides, reach, board: &self.board }
                    .solve(from, to, work)
            }
            _ if Orthodox::of(&self.strides) == Some(Orthodox::Rook) => {
                search::by_compression(self, from, to, work).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The empty board's answer stands if it is "unreachable", or if its route meets no obstacle.
    fn solve_without_blocks(
        &self,
        from: Square,
        to: Square,
        work: &Work,
    ) -> Result<Option<Solution>> {
        if !self.board.has_blocked() || self.plane.is_none() {
            return Ok(None);
        }
        let cleared = self.cleared.get_or_init(|| {
            let plain =
                self.strides.iter().map(|stride| Stride { legs: Vec::new(), ..stride.clone() });
            Box::new(Self::of_strides(plain.collect(), self.board.cleared()))
        });
        let solution = cleared.solve(from, to, work)?;
        let method = solution.method;
        let Some(route) = solution.route(from) else {
            return Ok(Some(Solution::unreachable(method)));
        };
        let runs = route.into_runs()?;
        let end =
            runs.iter().try_fold(from, |here, &run| play(&self.strides, &self.board, here, run));
        Ok(end.map(|_| Solution::new(method, length(&runs), Box::new(runs.into_iter()))))
    }

    fn solve_by_sight(&self, from: Square, to: Square, work: &Work) -> Result<Option<Solution>> {
        if self.strides.iter().all(|stride| stride.range == 1) {
            return Ok(None);
        }
        let bound = self.known_bound(from, to, work)?;
        if let Some(short) =
            attempt(search::by_sightlines(self, from, to, bound, work), &mut None)?.flatten()
        {
            return Ok(Some(short));
        }
        if self.strides.iter().any(|stride| stride.hop.is_some()) {
            return Ok(None);
        }
        // A ride is a row of single jumps, so it reaches no square that they do not.
        let single = self.strides.iter().map(|stride| Stride { range: 1, ..stride.clone() });
        let by_jumps =
            Self::of_strides(single.collect(), self.board.clone()).solve(from, to, work)?;
        Ok(by_jumps.way.is_none().then_some(by_jumps))
    }

    fn solve_best_first(&self, from: Square, to: Square, work: &Work) -> Result<Option<Solution>> {
        // It visits every square of the route, so a long one is out of the question.
        if self.known_bound(from, to, work)? > 1 << 21 {
            return search::by_pockets(self, from, to, work);
        }
        search::by_best_first(self, from, to, work).map(Some)
    }

    /// [`Self::at_least`], or 0 where that is itself past a limit or finds no route.
    fn known_bound(&self, from: Square, to: Square, work: &Work) -> Result<u128> {
        Ok(attempt(self.at_least(from, to, work), &mut None)?.flatten().unwrap_or(0))
    }

    /// Says why no method had an answer. `first` is the first limit that one of them met.
    fn refusal(&self, first: Option<Error>) -> Error {
        let hops = self.strides.iter().any(|stride| stride.hop.is_some());
        let gap = match (&self.plane, self.board.has_blocked()) {
            _ if hops => "hoppers have no closed form".to_owned(),
            (None, _) => {
                format!("closed forms stop at leaps of {MAX_LEAP} squares, but for a single leaper")
            }
            (Some(_), true) => "no closed form gets past these blocked squares".to_owned(),
            (Some(_), false) => "no closed form covers this piece on this board".to_owned(),
        };
        let met = first.map_or(String::new(), |error| format!(" ({})", error.message()));
        Error::limit(format!(
            "no exact answer can be had: {gap}, and a search cannot prove one within the limit of \
             2^28 squares{met}"
        ))
        .with_help("use a finite board of at most 2^28 squares, or ask about nearer squares")
    }
}

/// Turns a method's limit into `None`, so that the next can be tried, and keeps the first such.
#[inline]
fn attempt<T>(result: Result<T>, first: &mut Option<Error>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => {
            first.get_or_insert(error);
            Ok(None)
        }
        other => other.map(Some),
    }
}
