//! Maps of the squares within some number of moves, at the cost of those squares only.

use super::budget::Work;
use super::map::{DistanceMap, Storage};
use super::mapping;
use super::problem::Problem;
use super::route::PASSABLE;
use super::search::{check_searchable, is_searchable};
use crate::geometry::Window;
use crate::piece::{Path, Way};
use crate::{Board, Error, Offset, Result, Square};

/// Without a formula, a window up to this size is searched however little of it is wanted.
const CHEAP_AREA: u128 = 1 << 25;

/// Refuses a map without a start. Every function here needs one.
pub(crate) fn check_any(starts: &[Square]) -> Result<()> {
    if starts.is_empty() { Err(Error::invalid("a map needs at least one start")) } else { Ok(()) }
}

/// The smallest window that holds the window of each start.
pub(super) fn round_all(starts: &[Square], window: impl Fn(Square) -> Window) -> Window {
    starts.iter().map(|&start| window(start)).reduce(Window::joined).expect("there is a start")
}

/// The whole board, or on the infinite one, 8 squares round the starts.
pub(crate) fn default_window(board: &Board, starts: &[Square]) -> Window {
    board.bounds().unwrap_or_else(|| round_all(starts, |start| Window::around(start, 8)))
}

/// [`default_window`], or on a board too large to map, a window round the squares within `most`
/// moves.
pub(super) fn default_window_within(problem: &Problem, starts: &[Square], most: u128) -> Window {
    let default = default_window(&problem.board, starts);
    if is_searchable(default) { default } else { reachable_window(problem, starts, most) }
}

/// A window that no route of at most `most` moves leaves.
pub(super) fn reachable_window(problem: &Problem, starts: &[Square], most: u128) -> Window {
    round_all(starts, |start| reachable_from(problem, start, most))
}

fn reachable_from(problem: &Problem, from: Square, most: u128) -> Window {
    let bounds = problem.board.bounds().unwrap_or(PASSABLE);
    if problem.winds {
        return bounds;
    }
    // How far the routes go in the direction that `gain` measures.
    let farthest = |gain: fn(Offset) -> i64, edge: Square| {
        let of_one_move = |path: &Path| match path.longest_way().map(Way::landing) {
            Some(landing) => gain(landing).max(0) as u128,
            None if gain(path.jump) > 0 => u128::MAX,
            None => 0,
        };
        let most_of_one = problem.paths.iter().map(of_one_move).max().unwrap_or(0);
        most_of_one.saturating_mul(most).min(gain(edge - from) as u128) as i64
    };
    let (low, high) = (bounds.low(), bounds.high());
    Window::new(
        from.plus(Offset::new(-farthest(|it| -it.dx, low), -farthest(|it| -it.dy, low))),
        from.plus(Offset::new(farthest(|it| it.dx, high), farthest(|it| it.dy, high))),
    )
}

/// The map of `window`, in which squares farther than `most` moves count as unreachable.
pub(super) fn map(
    problem: &Problem,
    starts: &[Square],
    window: Window,
    most: u128,
    work: &Work,
) -> Result<DistanceMap> {
    check_searchable(window)?;
    let reach = reachable_window(problem, starts, most);
    let Some(wanted) = window.overlap(reach) else {
        let corner = Window::new(window.low(), window.low());
        let nothing = DistanceMap::from_fn(starts, corner, &problem.board, |_| Ok(None))?;
        return Ok(nothing.shown_in(window));
    };
    // The routes lie in the reach, and some of them in the window of any exact search.
    let exact = problem.exact_search(starts.iter().copied().fold(wanted, Window::including));
    let searched = exact.and_then(|search| search.window.overlap(reach)).unwrap_or(reach);
    // A search takes a few nanoseconds a square, and most formulas take some tens.
    let is_worth_it = searched.area() / 8 / starts.len() as u128 <= wanted.area()
        || problem.formula.is_none() && (exact.is_some() || searched.area() <= CHEAP_AREA);
    let map = if is_worth_it && is_searchable(searched) {
        let levels = u32::try_from(most).unwrap_or(u32::MAX);
        let reached = problem.search(searched).map_within(starts, levels, work)?;
        DistanceMap::new(starts, wanted, &problem.board, Storage::Searched(reached))
    } else {
        mapping::nearest(problem, starts, wanted, most, work)?
    };
    Ok(map.shown_in(window).truncated(most))
}
