//! Searches of a window that prove an answer for the whole of an unbounded board.

use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::problem::Problem;
use crate::distance::ray::Ray;
use crate::distance::rays::{meetings, rays, reversed};
use crate::distance::search::{Reached, Search};
use crate::distance::solution::{Attempt, Method, Solution};
use crate::geometry::Window;
use crate::{Result, Square};

/// The largest window that is tried.
const MAX_AREA: u128 = 1 << 22;

type Exits = Vec<(Square, Ray)>;

/// Searches ever larger windows round the two ends, until no route that leaves one can be shorter
/// than the best inside it.
///
/// A route that leaves needs some moves to get out, and some to get back to the target. If it takes
/// no more than those, it has one square outside, where a ray from each side must meet.
pub(in crate::distance) fn by_windows(
    problem: &Problem,
    from: Square,
    to: Square,
    at_least: u128,
    work: &Work,
) -> Result<Attempt> {
    let budget = work.budget(METHOD_STEPS, "the search");
    let backward = reversed(&problem.paths);
    for margin in [4, 16, 64, 256, 900].map(|jumps| jumps * problem.longest_jump()) {
        let window = problem.clipped(Window::new(from, to).widened(margin));
        if window.area() > MAX_AREA {
            break;
        }
        let forth = Search { paths: &problem.paths, board: &problem.board, window };
        let back = Search { paths: &backward, ..forth };
        let out = forth.map(from, work)?;
        let best_inside = || Ok(Attempt::Solved(Solution::searched(forth.trace(&out, to, work)?)));
        let proves = |bound: u128| out.get(to).is_some_and(|moves| u128::from(moves) <= bound);
        if proves(at_least) {
            return best_inside();
        }
        let into = back.map(to, work)?;
        let cost = problem.cost_of_rays();
        let (Some((leave, exits)), Some((enter, entries))) = (
            exits_from(forth, &out, from, cost, &budget)?,
            exits_from(back, &into, to, cost, &budget)?,
        ) else {
            return best_inside();
        };
        let by_outside = u128::from(leave + enter);
        if proves(by_outside) {
            return best_inside();
        }
        for (last_inside, exit) in &exits {
            budget.spend(entries.len() as u64 / 4)?;
            for (first_inside, entry) in &entries {
                if let Some(turn) = meetings(exit, entry)? {
                    let first = forth.trace(&out, *last_inside, work)?.into_iter().flatten();
                    let last = back.trace(&into, *first_inside, work)?.into_iter().flatten().rev();
                    let squares: Vec<Square> = first.chain([turn.origin]).chain(last).collect();
                    return Ok(Attempt::Solved(Solution::through(Method::Search, squares)));
                }
            }
        }
        if proves(by_outside + 1) {
            return best_inside();
        }
    }
    Ok(Attempt::Undecided)
}

/// The fewest moves that land outside the window, and the outside parts of the rays that do it,
/// each with the square from which it is played.
fn exits_from(
    search: Search,
    reached: &Reached,
    start: Square,
    cost_of_rays: u64,
    budget: &Budget,
) -> Result<Option<(u32, Exits)>> {
    let (mut least, mut found) = (u32::MAX, Vec::new());
    for square in
        [start].into_iter().chain(search.window.squares().filter(|&square| square != start))
    {
        let Some(level) = reached.get(square).filter(|&level| level <= least) else { continue };
        budget.spend(cost_of_rays)?;
        for ray in rays(search.paths, search.board, square) {
            // The ray of a bent move may begin outside.
            let inside = search
                .window
                .contains(ray.origin)
                .then(|| search.window.room(ray.origin, ray.jump) + 1);
            let first = inside.unwrap_or(0).max(*ray.jumps.start());
            if first <= *ray.jumps.end() {
                if level < least {
                    (least, found) = (level, Vec::new());
                }
                found.push((square, Ray { jumps: first..=*ray.jumps.end(), ..ray }));
            }
        }
    }
    Ok((!found.is_empty()).then(|| (least + 1, found)))
}
