//! A piece on a board, with what has been worked out about the two.

use std::sync::{Arc, OnceLock};

use super::budget::Work;
use super::fold::{enclosure, is_roomy};
use super::formula::Formula;
use super::plane::{HullBound, Lattice, Plane};
use super::rays::{longest_moves, reach};
use super::search::{Search, is_searchable};
use super::strip::{Slabs, Strip};
use super::unrolled::Unrolled;
use crate::geometry::{MAX_SQUARES, Window, Wrap};
use crate::piece::{ENDLESS, Path};
use crate::{Board, Error, Offset, Piece, Result, Square};

/// A board up to this size is searched in a few hundredths of a second.
const QUICK_AREA: u128 = 1 << 22;

/// What every question about one piece on one board shares.
#[derive(Debug)]
pub(super) struct Problem {
    pub board: Board,
    /// The moves that count for distances, without what can make no difference on this board.
    pub paths: Vec<Path>,
    /// Whether a path is bent or the board wraps. Most methods hold for neither, so there is then
    /// no closed form, formula or reach.
    pub winds: bool,
    /// For a leaper on an empty board that wraps.
    pub unrolled: Option<Unrolled>,
    /// The closed form for the same piece on the empty infinite board.
    pub plane: Option<Arc<Plane>>,
    pub formula: Option<Formula>,
    /// The farthest that one move goes along an axis. `None` if the piece hops or rides without
    /// limit; the moves of any other piece can be reordered freely on an empty board.
    pub reach: Option<u64>,
    /// Every sum of the piece's moves lies on it.
    pub lattice: Lattice,
    /// A lower bound on distances, for a piece that has a reach but no closed form.
    hull_bound: Option<HullBound>,
    /// For a piece that winds: the most files that one move gains, and the most ranks.
    gains: [u64; 2],
    strip: OnceLock<Strip>,
    /// On the strips that a cylinder unrolls to: of even breadth, and of odd.
    on_strips: [OnceLock<Box<Self>>; 2],
    cleared: OnceLock<Box<Self>>,
}

impl Problem {
    pub fn new(piece: &Piece, board: Board) -> Self {
        let side = board.bounds().map_or(ENDLESS, |bounds| bounds.width().max(bounds.height()));
        let steps = piece.moves().iter().filter(|step| !step.is_first_move());
        let fitted = |path: Path| {
            if board.wraps() { path.wrapped(board.periods()) } else { Some(path.within(side)) }
        };
        let paths = steps.flat_map(|step| step.paths()).filter_map(fitted).collect();
        Self::of_paths(paths, board)
    }

    pub fn of_paths(given: Vec<Path>, board: Board) -> Self {
        let has_edges = board.bounds().is_some() && board.wrap() != Wrap::Both;
        let mut paths = Vec::with_capacity(given.len());
        for path in given {
            let path =
                if board.has_blocked() { Some(path) } else { path.on_empty_board(has_edges) };
            // Methods know a piece by counting its paths, so none may stand twice. Two steps that
            // bend may begin alike, and on an empty board the mao and the moa are both the knight.
            paths.extend(path.filter(|path| !paths.contains(path)));
        }
        let winds = board.wraps() || paths.iter().any(Path::is_bent);
        let plane = if winds { None } else { Plane::new(&paths).map(Arc::new) };
        let longest = longest_moves(&paths).filter(|_| !winds);
        let is_unrolled = board.wraps() && !board.has_blocked();
        Self {
            winds,
            unrolled: is_unrolled.then(|| Unrolled::new(&paths, &board)).flatten(),
            gains: if winds { gains(&paths) } else { [ENDLESS; 2] },
            on_strips: Default::default(),
            formula: if winds { None } else { Formula::new(&paths, plane.as_ref(), &board) },
            reach: longest.as_deref().map(reach),
            lattice: lattice(&paths, &board),
            hull_bound: longest.filter(|_| plane.is_none()).map(|all| HullBound::new(&all)),
            strip: OnceLock::new(),
            cleared: OnceLock::new(),
            board,
            paths,
            plane,
        }
    }

    /// The same piece on the same board without its blocked squares.
    pub fn cleared(&self) -> &Self {
        let clear = || Box::new(Self::of_paths(self.paths.clone(), self.board.cleared()));
        self.cleared.get_or_init(clear)
    }

    /// The leaper of an `unrolled` cylinder on the strip of this breadth.
    pub fn on_strip(&self, unrolled: &Unrolled, breadth: i64) -> &Self {
        let problem = || Box::new(Self::of_paths(unrolled.paths.clone(), unrolled.strip(breadth)));
        // One cylinder has at most two breadths, which differ by 1.
        self.on_strips[breadth as usize % 2].get_or_init(problem)
    }

    /// The piece that makes this one's rides a jump at a time, and so reaches the same squares.
    pub fn by_single_jumps(&self) -> Option<Self> {
        let paths = self.paths.iter().map(Path::single_jump).collect::<Option<_>>()?;
        Some(Self::of_paths(paths, self.board.clone()))
    }

    /// The slabs of a huge board that is a narrow strip, unless a corridor has room. That is faster.
    pub fn narrow_slabs(&self) -> Option<Slabs> {
        let has_room = self.reach.is_some_and(|reach| is_roomy(&self.board, reach));
        let is_wanted = self.is_huge() && !self.winds && !(has_room && self.plane.is_some());
        Slabs::new(&self.paths, self.board.bounds().filter(|_| is_wanted)?)
    }

    /// The tables for such a strip. The first question that needs them builds them.
    pub fn strip(&self, slabs: Slabs, work: &Work) -> Result<&Strip> {
        if let Some(strip) = self.strip.get() {
            return Ok(strip);
        }
        let built = Strip::new(&self.paths, &self.board, slabs, work)?;
        Ok(self.strip.get_or_init(|| built))
    }

    /// Checks that both squares are on the board, and that `from` is free.
    #[inline]
    pub fn check_ends(&self, from: Square, to: Square) -> Result<()> {
        self.board.check(from)?;
        self.board.check(to)?;
        if self.board.is_blocked(from) {
            return Err(Error::invalid(format!("the start, {from}, is a blocked square"))
                .with_help("start from a free square"));
        }
        Ok(())
    }

    /// Whether the board is so large, and so nearly empty, that a search of it all is a last resort.
    pub fn is_huge(&self) -> bool {
        let area = self.board.bounds().map_or(u128::MAX, Window::area);
        let is_sparse = self.board.listed_count().is_some_and(|it| u128::from(it) < area >> 12);
        area > MAX_SQUARES.into() || area > QUICK_AREA && is_sparse
    }

    pub fn hops(&self) -> bool {
        self.paths.iter().any(Path::hops)
    }

    /// Whether the piece has a closed form in which it rides without limit.
    pub fn is_plane_rider(&self) -> bool {
        self.plane.as_deref().is_some_and(Plane::has_rides)
    }

    /// The farthest that a single jump goes along an axis, with any lead and tail.
    pub fn longest_jump(&self) -> u64 {
        self.paths.iter().map(Path::span).max().unwrap_or(1)
    }

    /// No route is shorter than this. `None` means that there is no route.
    #[inline]
    pub fn at_least(&self, from: Square, to: Square, work: &Work) -> Result<Option<u128>> {
        match (&self.plane, &self.hull_bound) {
            (Some(plane), _) => plane.distance(to - from, work),
            (None, Some(hull_bound)) => Ok(Some(hull_bound.at_least(to - from))),
            (None, None) => {
                let Offset { dx, dy } = self.board.periods().shortest(to - from);
                let [files, ranks] = self.gains;
                Ok(Some(
                    dx.unsigned_abs().div_ceil(files).max(dy.unsigned_abs().div_ceil(ranks)).into(),
                ))
            }
        }
    }

    pub fn search(&self, window: Window) -> Search<'_> {
        Search { paths: &self.paths, board: &self.board, window }
    }

    /// The search of the whole board, if that is within the limit.
    pub fn whole_board(&self) -> Option<Search<'_>> {
        let bounds = self.board.bounds().filter(|&bounds| is_searchable(bounds))?;
        Some(self.search(bounds))
    }

    /// A search that is sure to find a shortest route between any two squares of `core`, if there
    /// is one within the limit.
    pub fn exact_search(&self, core: Window) -> Option<Search<'_>> {
        self.local_search(core, MAX_SQUARES.into()).or_else(|| self.whole_board())
    }

    /// Such a search of at most `max_area` squares of a huge board, round `core`.
    pub fn local_search(&self, core: Window, max_area: u128) -> Option<Search<'_>> {
        let reach = self.reach.filter(|&reach| reach < 1 << 28 && self.is_huge())?;
        Some(self.search(enclosure(&self.board, reach, core, max_area)?))
    }

    /// The part of `window` that is on the board. The two must overlap.
    pub fn clipped(&self, window: Window) -> Window {
        self.board.clipped(window)
    }

    /// About how many steps of a budget the rays of one square take.
    pub fn cost_of_rays(&self) -> u64 {
        let scanned = self.board.listed_count().unwrap_or(0).min(self.reach.unwrap_or(ENDLESS));
        self.paths.len() as u64 * (4 + scanned) / 4
    }
}

/// The lattice that holds the offset between any two squares that a route joins.
fn lattice(paths: &[Path], board: &Board) -> Lattice {
    let periods = board.periods();
    // On a cylinder, a jump may be too long to fit between the edges.
    let fits = |path: &&Path| match board.bounds().filter(|_| board.wraps()) {
        Some(bounds) => {
            let Offset { dx, dy } = periods.shortest(path.jump);
            dx.unsigned_abs() < bounds.width() && dy.unsigned_abs() < bounds.height()
        }
        None => true,
    };
    let moves =
        paths.iter().filter(fits).flat_map(|path| [path.jump, path.start().plus(path.end())]);
    Lattice::new(moves.chain([Offset::new(periods.x, 0), Offset::new(0, periods.y)]))
}

/// The most that one move along `paths` changes the file, and the rank. Each is at least 1.
fn gains(paths: &[Path]) -> [u64; 2] {
    let axes: [fn(Offset) -> i64; 2] = [|it| it.dx, |it| it.dy];
    axes.map(|along| {
        let of_one = |path: &Path| {
            let ride = along(path.jump).unsigned_abs().saturating_mul(path.range);
            ride.saturating_add(along(path.start().plus(path.end())).unsigned_abs())
        };
        paths.iter().map(of_one).fold(1, u64::max)
    })
}
