//! Searches of a window that prove an answer for the whole of an unbounded board.

use super::{Field, Search, meetings};
use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::explain::Method;
use crate::distance::route::IN_REACH;
use crate::distance::solve::{Solution, Solver};
use crate::distance::strides::{Ray, rays, reversed, room};
use crate::geometry::Window;
use crate::{Board, Result, Square};

/// The largest window that is tried.
const MAX_AREA: u128 = 1 << 22;

/// Searches ever larger windows round the two ends, until no route that leaves one can be shorter
/// than the best inside it. `None` means that this was not proved.
///
/// A route that leaves needs some moves to get out, and some to get back to the target. If it takes
/// no more than those, it has one square outside, where a ray from each side must meet.
pub(in crate::distance) fn by_window(
    solver: &Solver,
    from: Square,
    to: Square,
    at_least: u128,
    work: &Work,
) -> Result<Option<Solution>> {
    let budget = work.budget(METHOD_STEPS, "the search");
    let backward = reversed(&solver.strides);
    let longest = solver.strides.iter().map(|stride| stride.offset.span()).max().unwrap_or(1);
    for margin in [4, 16, 64, 256, 900].map(|jumps| jumps * longest) {
        let window = solver.clipped(Window::new(from, to).widened(margin));
        if window.area() > MAX_AREA {
            break;
        }
        let forth = Search { strides: &solver.strides, board: &solver.board, window };
        let back = Search { strides: &backward, ..forth };
        let out = forth.map(from, work)?;
        let best_inside = || Ok(Some(Solution::found(Method::Search, forth.way_to(&out, to))));
        let proves = |bound: u128| out.get(to).is_some_and(|moves| u128::from(moves) <= bound);
        if proves(at_least) {
            return best_inside();
        }
        let into = back.map(to, work)?;
        let cost = solver.cost_of_rays();
        let (Some((leave, exits)), Some((enter, entries))) =
            (escapes(forth, &out, from, cost, &budget)?, escapes(back, &into, to, cost, &budget)?)
        else {
            return best_inside();
        };
        let by_outside = u128::from(leave + enter);
        if proves(by_outside) {
            return best_inside();
        }
        for exit in &exits {
            budget.spend(entries.len() as u64 / 4)?;
            for entry in &entries {
                if let Some(turn) = meetings(exit, entry)? {
                    let first = forth.way_to(&out, exit.origin).into_iter().flatten();
                    let last = back.way_to(&into, entry.origin).into_iter().flatten().rev();
                    let squares: Vec<Square> = first.chain([turn.origin]).chain(last).collect();
                    return Ok(Some(Solution::through(Method::Search, &squares)));
                }
            }
        }
        if proves(by_outside + 1) {
            return best_inside();
        }
    }
    Ok(None)
}

/// The fewest moves that land outside the window, and the outside parts of the rays that do it.
fn escapes(
    search: Search,
    field: &Field,
    start: Square,
    cost_of_rays: u64,
    budget: &Budget,
) -> Result<Option<(u32, Vec<Ray>)>> {
    let (mut least, mut found) = (u32::MAX, Vec::new());
    for square in
        [start].into_iter().chain(search.window.squares().filter(|&square| square != start))
    {
        let Some(level) = field.get(square).filter(|&level| level <= least) else { continue };
        budget.spend(cost_of_rays)?;
        for ray in rays(search.strides, search.board, square) {
            let first = (room(search.window, square, ray.offset) + 1).max(*ray.jumps.start());
            if first <= *ray.jumps.end() {
                if level < least {
                    (least, found) = (level, Vec::new());
                }
                found.push(Ray { jumps: first..=*ray.jumps.end(), ..ray });
            }
        }
    }
    Ok((!found.is_empty()).then(|| (least + 1, found)))
}

/// The rook among blocked squares. Neighbouring files that hold nothing are alike to it, and so are
/// such ranks, so each stretch of them shrinks to one.
pub(in crate::distance) fn by_compression(
    solver: &Solver,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Solution> {
    let bounds = solver.clipped(IN_REACH);
    let lines = |along: fn(Square) -> i64| {
        let marked = solver.board.blocked().chain([from, to]).map(along);
        let mut lines: Vec<i64> = marked.flat_map(|line| [line, line + 1]).collect();
        lines.extend(lines.iter().min().map(|least| least - 1));
        lines.retain(|line| (along(bounds.low())..=along(bounds.high())).contains(line));
        lines.sort_unstable();
        lines.dedup();
        lines
    };
    let (files, ranks) = (lines(Square::x), lines(Square::y));
    let shrink = |square: Square| {
        let number = |lines: &[i64], line| lines.partition_point(|&other| other <= line) as i64;
        Square::at(number(&files, square.x()), number(&ranks, square.y()))
    };
    let window = Window::new(Square::at(1, 1), Square::at(files.len() as i64, ranks.len() as i64));
    let board = Board::rectangle(window.width(), window.height())?;
    let board = board.with_blocked(solver.board.blocked().map(shrink))?;
    let search = Search { strides: &solver.strides, board: &board, window };
    let mut way = search.way_to(&search.toward(shrink(from), shrink(to), work)?, shrink(to));
    for square in way.iter_mut().flatten() {
        *square = Square::at(files[square.x() as usize - 1], ranks[square.y() as usize - 1]);
    }
    Ok(Solution::found(Method::Search, way))
}
