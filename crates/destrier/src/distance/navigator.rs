use std::sync::Arc;

use super::budget::Work;
use super::count::{Arithmetic, Exact, Modulus, RouteCount, count_by_layers, count_orderings};
use super::explain::{Explanation, explain};
use super::formula::Formula;
use super::knight::{KnightBoard, knight_distance};
use super::many::Many;
use super::map::DistanceMap;
use super::order::{arranged, inside};
use super::problem::Problem;
use super::queries::{Array, Coordinates};
use super::ray::Ray;
use super::rays::rays;
use super::route::{NAMEABLE, Route, Run, check_listable};
use super::routes::Routes;
use super::shortest::ShortestMoves;
use super::summary::{SummaryWithin, summary};
use super::via::Itinerary;
use super::{mapping, solve, winding, within};
use crate::geometry::Window;
use crate::piece::Path;
use crate::sort::Sort;
use crate::{Board, Error, ErrorKind, Interrupt, Offset, Piece, Result, Square};

/// The most squares in a list of neighbours.
const MAX_NEIGHBORS: u64 = 1 << 24;

/// A piece on a board: how far each square is from each other, and by which route.
///
/// It uses the piece's moves that do not capture, without its first-move steps. Every answer is a
/// proven minimum, and "unreachable" is an answer: `None`. The method is picked for each question;
/// [`explain`](Self::explain) tells which. A navigator keeps the tables that it builds, is cheap to
/// clone, and can be shared between threads.
///
/// # Errors
/// Each question fails if a square is [off the board](crate::ErrorKind::OffBoard), if the start is
/// [blocked](crate::ErrorKind::Invalid), or if no exact answer can be had within the
/// [limits](crate::ErrorKind::Limit).
///
/// ```
/// use destrier::{Board, Navigator, Piece};
///
/// let knight = Navigator::new(Piece::knight(), Board::standard())?;
/// assert_eq!(knight.distance("g2".parse()?, "a8".parse()?)?, Some(4));
///
/// let zebra = Navigator::new("zebra".parse()?, Board::infinite())?;
/// let far = "1000000000000000000,12345".parse()?;
/// assert_eq!(zebra.distance("0,0".parse()?, far)?, Some(333_333_333_333_333_335));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Navigator {
    piece: Piece,
    problem: Arc<Problem>,
    many: Arc<Many>,
    interrupt: Interrupt,
    /// The commonest case, kept here so that a question about it takes a few instructions.
    knight: Option<BareKnight>,
}

/// A knight on an empty board.
#[derive(Clone, Copy, Debug)]
struct BareKnight {
    squares: Window,
    edges: Option<KnightBoard>,
}

impl BareKnight {
    #[inline]
    fn holds(&self, from: Square, to: Square) -> bool {
        // `&` and not `&&`, to save a branch.
        self.squares.contains(from) & self.squares.contains(to)
    }

    /// The distance on this board, given that on the infinite one.
    #[inline(always)]
    fn adjust(&self, from: Square, to: Square, infinite: u64) -> Option<u128> {
        self.edges
            .as_ref()
            .map_or(Some(infinite), |edges| edges.adjust(from, to, infinite))
            .map(u128::from)
    }
}

impl Navigator {
    /// Prepares for questions about `piece` on `board`.
    ///
    /// # Errors
    /// The board wraps, and one ride would go round it more than 2^20 times.
    pub fn new(piece: Piece, board: Board) -> Result<Self> {
        let problem = Problem::new(&piece, board);
        winding::check_laps(&problem.paths, &problem.board)?;
        let squares = problem.clipped(NAMEABLE);
        let knight = match &problem.formula {
            Some(Formula::Knight(edges)) => Some(BareKnight { squares, edges: Some(*edges) }),
            Some(formula) if formula.is_knight_without_edges() => {
                Some(BareKnight { squares, edges: None })
            }
            _ => None,
        };
        let (problem, many) = (Arc::new(problem), Arc::default());
        Ok(Self { piece, problem, many, interrupt: Interrupt::new(), knight })
    }

    /// The same navigator, whose long work stops when `interrupt` is raised.
    #[must_use]
    pub fn with_interrupt(self, interrupt: Interrupt) -> Self {
        Self { interrupt, ..self }
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.problem.board
    }

    /// The fewest moves from `from` to `to`, or `None` if there is no route.
    #[inline(always)]
    pub fn distance(&self, from: Square, to: Square) -> Result<Option<u128>> {
        match &self.knight {
            Some(knight) if knight.holds(from, to) => {
                let Offset { dx, dy } = to - from;
                Ok(knight.adjust(from, to, knight_distance(dx, dy)))
            }
            _ => self.general_distance(from, to),
        }
    }

    #[inline(never)]
    fn general_distance(&self, from: Square, to: Square) -> Result<Option<u128>> {
        solve::distance(&self.problem, from, to, &self.begin(from, to)?)
    }

    /// [`distance`](Self::distance) for each pair, and much faster than asking one by one.
    ///
    /// On the empty infinite board, a piece with short leaps is answered by vector code. On a finite
    /// board, pairs that share a start or a target are answered from one map. The navigator keeps
    /// such maps for later calls, up to 2^28 squares in all.
    pub fn distances(&self, pairs: &[(Square, Square)]) -> Vec<Result<Option<u128>>> {
        let mut answers = Vec::with_capacity(pairs.len());
        self.many
            .answer(&self.problem, &self.interrupt, pairs, &mut answers)
            .expect("a list keeps each error with its pair");
        answers
    }

    /// [`distances`](Self::distances) for plain arrays, which is faster still. Squares are `[x, y]`,
    /// and -1 stands for unreachable. A single start or a single target serves every query.
    ///
    /// # Errors
    /// The lengths do not match, a distance is past `i64::MAX`, or a query fails. The message names
    /// the query, and `distances` is then only partly written.
    ///
    /// ```
    /// use destrier::{Board, Navigator};
    ///
    /// let camel = Navigator::new("camel".parse()?, Board::infinite())?;
    /// let mut distances = [0; 3];
    /// camel.distances_into(&[[0, 0]], &[[3, 1], [1, 0], [3000, 0]], &mut distances)?;
    /// assert_eq!(distances, [1, -1, 1000]);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn distances_into(
        &self,
        starts: &[[i64; 2]],
        targets: &[[i64; 2]],
        distances: &mut [i64],
    ) -> Result<()> {
        let queries = Coordinates::new(starts, targets, distances.len())?;
        let mut array = Array { cells: distances, work: Work::new(&self.interrupt) };
        self.many.answer(&self.problem, &self.interrupt, &queries, &mut array)
    }

    /// The distance, with the method that found it and the working.
    pub fn explain(&self, from: Square, to: Square) -> Result<Explanation> {
        explain(&self.problem, from, to, &self.begin(from, to)?)
    }

    /// One shortest route, the same every time, or `None` if there is no route.
    pub fn route(&self, from: Square, to: Square) -> Result<Option<Route>> {
        let solution = solve::solve(&self.problem, from, to, &self.begin(from, to)?)?;
        Ok(solution.route(from).map(|route| route.on(self.board())))
    }

    /// One shortest route as runs of one move, in playing order, or `None` if there is no route.
    ///
    /// On the empty infinite board there are only a few runs at any distance. Elsewhere a route of
    /// more than 10^6 moves is refused if the board breaks it into more than 10,000 runs.
    pub fn runs(&self, from: Square, to: Square) -> Result<Option<Vec<Run>>> {
        let work = self.begin(from, to)?;
        let solution = match &self.problem.formula {
            Some(Formula::Plane(plane, _)) => match plane.runs(to - from, &work) {
                Ok(runs) => {
                    // Runs name no squares, so they may go any distance past the limit of the
                    // coordinates.
                    let ordered =
                        |runs: Vec<Run>| arranged(&runs, from, &inside(NAMEABLE)).unwrap_or(runs);
                    return Ok(runs.map(ordered));
                }
                Err(error) => solve::solve_after_formula(error, &self.problem, from, to, &work)?,
            },
            _ => solve::solve(&self.problem, from, to, &work)?,
        };
        solution.route(from).map(|route| route.on(self.board()).into_runs()).transpose()
    }

    /// A shortest route from `from` that stops on each square of `via`, in the best order. It ends
    /// on `to`, or without one on whichever square it visits last. `None` means that there is none.
    ///
    /// # Errors
    /// Also if there are more than [20](super::MAX_VIA_SQUARES) squares to visit.
    ///
    /// ```
    /// use destrier::{Board, Navigator, Piece};
    ///
    /// let knight = Navigator::new(Piece::knight(), Board::standard())?;
    /// let route = knight.route_via("a1".parse()?, &["c5".parse()?, "b3".parse()?], None)?;
    /// assert_eq!(format!("{:?}", route.unwrap().into_squares()?), "[a1, b3, c5]");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn route_via(
        &self,
        from: Square,
        via: &[Square],
        to: Option<Square>,
    ) -> Result<Option<Route>> {
        let work = self.begin(from, to.unwrap_or(from))?;
        via.iter().try_for_each(|&square| self.board().check(square))?;
        let itinerary = Itinerary::new(from, via, to)?;
        if via.iter().any(|&square| self.board().is_blocked(square)) {
            return Ok(None);
        }
        let legs = itinerary.legs();
        let lengths = self.distances(&legs).into_iter().collect::<Result<Vec<_>>>()?;
        let length = |a, b, _| lengths[legs.iter().position(|&leg| leg == (a, b))?];
        let Some(order) = itinerary.best_order(&length, &work)? else { return Ok(None) };
        let routes = order.windows(2).map(|leg| self.route(leg[0], leg[1]));
        Ok(routes
            .collect::<Result<Option<_>>>()?
            .map(|legs| Route::joined(from, legs).on(self.board())))
    }

    /// Every shortest route.
    ///
    /// # Errors
    /// Also if the routes have more than 10^6 moves, or if a rider has infinitely many.
    pub fn routes(&self, from: Square, to: Square) -> Result<Routes> {
        let Some(distance) = self.distance(from, to)? else { return Ok(Routes::none()) };
        let moves = check_listable(distance)?;
        let graph = ShortestMoves::new(&self.problem, from, to, moves, &self.interrupt)?;
        Ok(Routes::new(Box::new(graph), from, moves, &self.interrupt))
    }

    /// How many shortest routes there are: 0 if there is none, and 1 from a square to itself.
    ///
    /// # Errors
    /// As for [`routes`](Self::routes).
    pub fn count_routes(&self, from: Square, to: Square) -> Result<RouteCount> {
        self.count(Exact, self.distance(from, to)?, from, to)
    }

    /// The remainder of [`count_routes`](Self::count_routes), for routes of up to 10^8 moves.
    pub fn count_routes_mod(&self, from: Square, to: Square, modulus: Modulus) -> Result<u64> {
        self.count(modulus, self.distance(from, to)?, from, to)
    }

    /// Counts the routes between squares whose distance is known.
    pub(crate) fn count<A: Arithmetic>(
        &self,
        arithmetic: A,
        distance: Option<u128>,
        from: Square,
        to: Square,
    ) -> Result<A::Count> {
        let Some(moves) = distance.map(A::check_moves).transpose()? else {
            return Ok(A::Count::default());
        };
        let work = Work::new(&self.interrupt);
        match count_orderings(arithmetic, &self.problem, (from, to), moves, &work) {
            Ok(Some(count)) => return Ok(count),
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            Ok(None) | Err(_) => {}
        }
        let graph = ShortestMoves::new(&self.problem, from, to, moves, &self.interrupt)?;
        count_by_layers(arithmetic, &graph, from, moves, &self.interrupt)
    }

    /// The squares that one move reaches, sorted.
    ///
    /// # Errors
    /// Also if there are more than 2^24, as for a rider on the infinite board.
    pub fn neighbors(&self, square: Square) -> Result<Vec<Square>> {
        self.begin(square, square)?;
        let rays: Vec<Ray> = self.rays(square).collect();
        if rays.iter().map(Ray::len).fold(0, u64::saturating_add) > MAX_NEIGHBORS {
            let many =
                if rays.iter().any(Ray::is_endless) { "infinitely many" } else { "too many" };
            return Err(Error::limit(format!(
                "this piece reaches {many} squares in one move; the limit for a list is 2^24"
            ))
            .with_help("use a smaller board, or ask for a map"));
        }
        let mut squares: Vec<Square> = rays.into_iter().flat_map(Ray::squares).collect();
        squares.order();
        squares.dedup();
        Ok(squares)
    }

    /// The distance from `from` to each square of `window`. Routes may leave the window.
    ///
    /// # Errors
    /// Also if the window has more than 2^28 squares.
    pub fn map(&self, from: Square, window: Window) -> Result<DistanceMap> {
        let work = self.begin(from, window.low())?;
        self.board().check(window.high())?;
        mapping::map(&self.problem, from, window, u128::MAX, &work)
    }

    /// The distance to each square of `window` from the nearest of `starts`. Squares farther than
    /// `max_distance` count as unreachable, and searches stop there.
    ///
    /// # Errors
    /// As for [`map`](Self::map), or there is no start.
    pub fn map_nearest(
        &self,
        starts: &[Square],
        window: Window,
        max_distance: Option<u128>,
    ) -> Result<DistanceMap> {
        self.check_starts(starts)?;
        self.board().check(window.low())?;
        self.board().check(window.high())?;
        match max_distance {
            Some(most) => within::map(&self.problem, starts, window, most, &self.work()),
            None => mapping::nearest(&self.problem, starts, window, u128::MAX, &self.work()),
        }
    }

    /// How many squares of the whole board lie at each distance from the nearest of `starts`, up to
    /// `max_distance`.
    ///
    /// # Errors
    /// Also if those squares are too many, on a board of more than 2^28. On the infinite board the
    /// summary [is cut](SummaryWithin::is_cut) instead.
    pub fn summary_within(&self, starts: &[Square], max_distance: u128) -> Result<SummaryWithin> {
        self.check_starts(starts)?;
        summary(&self.problem, starts, max_distance, &self.work())
    }

    pub(crate) fn default_window_within(&self, starts: &[Square], most: u128) -> Result<Window> {
        self.check_starts(starts)?;
        Ok(within::default_window_within(&self.problem, starts, most))
    }

    fn check_starts(&self, starts: &[Square]) -> Result<()> {
        within::check_any(starts)?;
        starts.iter().try_for_each(|&start| self.problem.check_ends(start, start))
    }

    /// The piece's moves that count, without what can make no difference on this board.
    pub(crate) fn paths(&self) -> &[Path] {
        &self.problem.paths
    }

    /// Where the piece can go from `square`. Two rays may share squares.
    pub(crate) fn rays(&self, square: Square) -> impl Iterator<Item = Ray> + '_ {
        rays(self.paths(), self.board(), square)
    }

    /// Starts the record of one question's work.
    #[inline]
    pub(crate) fn work(&self) -> Work<'_> {
        Work::new(&self.interrupt)
    }

    /// Checks the two ends of a question, and starts the record of its work.
    #[inline]
    pub(crate) fn begin(&self, from: Square, to: Square) -> Result<Work<'_>> {
        self.problem.check_ends(from, to)?;
        Ok(self.work())
    }
}
