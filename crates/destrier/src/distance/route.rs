//! One route, as a lazy sequence of moves.

use std::fmt;
use std::iter::FusedIterator;

use crate::geometry::{MAX_COORDINATE, Periods, Window};
use crate::{Board, Error, Offset, Result, Square};

/// The most moves in a route that is counted exactly, or held whole in memory.
pub const MAX_LISTED_MOVES: u64 = 1_000_000;

/// The most runs in a route with more than [`MAX_LISTED_MOVES`] moves.
const MAX_LONG_RUNS: usize = 10_000;

/// The squares that can be asked about.
pub(super) const NAMEABLE: Window = Window::centered(MAX_COORDINATE);

/// The squares that a route may pass. The difference of any two fits an offset.
pub(super) const PASSABLE: Window = Window::centered(4 * MAX_COORDINATE);

/// One move, played several times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Run {
    /// The whole move: for a rider, from where it starts to where it stops. On a board that wraps,
    /// it is the shortest offset that leads there.
    pub step: Offset,
    /// How often it is played: at least once.
    pub times: u128,
}

impl Run {
    pub(super) fn new(step: Offset, times: u128) -> Self {
        Self { step, times }
    }

    /// Where the run leads from `from`, if that is inside `window`.
    pub(super) fn end(self, from: Square, window: Window) -> Option<Square> {
        let along = |at: i64, step: i64| {
            i64::try_from(i128::from(step).checked_mul(self.times as i128)? + i128::from(at)).ok()
        };
        let end = Square::at(along(from.x(), self.step.dx)?, along(from.y(), self.step.dy)?);
        window.contains(end).then_some(end)
    }
}

/// Writes `3 x (2,-1)`.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.times, self.step)
    }
}

/// The runs of a route, in playing order. Two in a row may have the same step, and a run may be
/// empty.
pub(super) type Runs = Box<dyn Iterator<Item = Run> + Send + Sync>;

/// The number of moves in `runs`.
pub(super) fn length(runs: &[Run]) -> u128 {
    runs.iter().map(|run| run.times).sum()
}

/// The moves from each of `squares` to the next.
pub(super) fn through(squares: Vec<Square>) -> Runs {
    Box::new((1..squares.len()).map(move |i| Run::new(squares[i] - squares[i - 1], 1)))
}

/// The squares from the start to `end`, given the square before each. The start has itself.
pub(super) fn trace(end: Square, mut parent: impl FnMut(Square) -> Square) -> Vec<Square> {
    let earlier = |&square: &Square| Some(parent(square)).filter(|&before| before != square);
    let mut squares: Vec<Square> = std::iter::successors(Some(end), earlier).collect();
    squares.reverse();
    squares
}

/// The refusal of a route that leaves [`PASSABLE`]. `solve` knows it by comparing, so it must get
/// there unchanged.
pub(super) fn impassable() -> Error {
    Error::limit("the route passes squares far past the limit of ±10^18 for coordinates")
        .with_help("ask for the distance alone, or about nearer squares")
}

/// Refuses a route that is too long to list.
pub(super) fn check_listable(distance: u128) -> Result<u64> {
    u64::try_from(distance).ok().filter(|&moves| moves <= MAX_LISTED_MOVES).ok_or_else(|| {
        Error::limit(format!("the route has {distance} moves, past the limit of 10^6 for listing"))
            .with_help("ask for the distance, or for the route as runs of one move")
    })
}

/// One shortest route: an iterator over its squares, both ends included.
///
/// The squares are worked out as they are asked for, so a route of 10^18 moves takes no memory.
/// Between ends near the limit of the coordinates, it may pass squares beyond that limit.
///
/// ```
/// use destrier::{Board, Navigator, Piece, Square};
///
/// let knight = Navigator::new(Piece::knight(), Board::infinite())?;
/// let route = knight.route(Square::new(0, 0)?, Square::new(2 << 50, 1 << 50)?)?.unwrap();
/// assert_eq!(route.distance(), 1 << 50);
/// assert_eq!(route.take(3).last(), Some(Square::new(4, 2)?));
/// # Ok::<(), destrier::Error>(())
/// ```
pub struct Route {
    distance: u128,
    /// The square to give next.
    next: Option<Square>,
    /// What is left of the run that is being played.
    run: Run,
    later: Runs,
    periods: Periods,
}

impl Route {
    pub(super) fn new(from: Square, distance: u128, runs: Runs) -> Self {
        let periods = Periods::default();
        Self {
            distance,
            next: Some(from),
            run: Run::new(Offset::default(), 0),
            later: runs,
            periods,
        }
    }

    /// The same route, not yet iterated over, carried across any joined edges of `board`.
    pub(crate) fn on(self, board: &Board) -> Self {
        Self { periods: board.periods(), ..self }
    }

    /// The route through `squares`, of which there is at least one.
    pub(crate) fn through(squares: &[Square]) -> Self {
        Self::new(squares[0], squares.len() as u128 - 1, through(squares.to_vec()))
    }

    /// The route from `from` along each of `legs` in turn, none of which has been iterated over.
    pub(super) fn joined(from: Square, legs: Vec<Self>) -> Self {
        let distance = legs.iter().map(Self::distance).sum();
        Self::new(from, distance, Box::new(legs.into_iter().flat_map(|leg| leg.later)))
    }

    /// The number of moves in the whole route.
    pub fn distance(&self) -> u128 {
        self.distance
    }

    /// The squares that have not been taken from the iterator yet.
    ///
    /// # Errors
    /// The route has more than [`MAX_LISTED_MOVES`] moves.
    pub fn into_squares(self) -> Result<Vec<Square>> {
        check_listable(self.distance)?;
        Ok(self.collect())
    }

    /// The moves between the squares that have not been taken from the iterator yet, as runs.
    ///
    /// # Errors
    /// The route has more than [`MAX_LISTED_MOVES`] moves, in more than 10,000 runs.
    pub fn into_runs(self) -> Result<Vec<Run>> {
        let most = if self.distance > MAX_LISTED_MOVES.into() { MAX_LONG_RUNS } else { usize::MAX };
        let mut runs: Vec<Run> = Vec::new();
        for run in [self.run].into_iter().chain(self.later).filter(|run| run.times > 0) {
            let run = Run { step: self.periods.shortest(run.step), ..run };
            match runs.last_mut() {
                Some(last) if last.step == run.step => last.times += run.times,
                _ => runs.push(run),
            }
            if runs.len() > most {
                return Err(Error::limit(
                    "the board breaks this route into more than 10,000 runs, \
                     the limit for a route of more than 10^6 moves",
                )
                .with_help("ask for the distance alone"));
            }
        }
        Ok(runs)
    }
}

impl Iterator for Route {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let here = self.next.take()?;
        while self.run.times == 0 {
            let Some(run) = self.later.next() else { return Some(here) };
            self.run = run;
        }
        self.run.times -= 1;
        self.next = Some(self.periods.fold(here.plus(self.run.step)));
        Some(here)
    }
}

impl FusedIterator for Route {}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Route");
        fields.field("distance", &self.distance).field("next", &self.next).finish_non_exhaustive()
    }
}
