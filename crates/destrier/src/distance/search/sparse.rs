//! Best-first search with hash tables, for boards and leaps too large for a window.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::trace;
use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::explain::Method;
use crate::distance::solve::{Solution, Solver};
use crate::distance::strides::{Ray, Stride, rays, reversed};
use crate::{Board, Result, Square};

/// A* from both ends in turn. Either end settles the question: by reaching the other, or by running
/// out of squares.
pub(in crate::distance) fn by_best_first(
    solver: &Solver,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Solution> {
    let budget = work.budget(METHOD_STEPS, "the search");
    let backward = reversed(&solver.strides);
    let (mut out, mut back) = (Half::new(from, to), Half::new(to, from));
    while !(out.gave_up && back.gave_up) {
        let ahead = |square| solver.at_least(square, to, work);
        if let Some(way) = out.step(&solver.strides, &solver.board, ahead, &budget)? {
            return Ok(Solution::found(Method::Search, way));
        }
        let behind = |square| solver.at_least(from, square, work);
        if let Some(mut way) = back.step(&backward, &solver.board, behind, &budget)? {
            way.iter_mut().for_each(|squares| squares.reverse());
            return Ok(Solution::found(Method::Search, way));
        }
    }
    Err(budget.exhausted())
}

/// Proves that there is no route if either end is walled into a small pocket without the other.
pub(in crate::distance) fn by_pockets(
    solver: &Solver,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Option<Solution>> {
    let Some(reach) = solver.reach else { return Ok(None) };
    // A wall of k squares holds at most about k²/8. A larger pocket is left to the slower methods.
    let walls = solver.board.listed_count().unwrap_or(0);
    let most = (walls * walls / 8 + walls).min(1 << 20) as usize;
    let is_pocket = |strides: &[Stride], start: Square, other: Square| {
        let (mut seen, mut stack) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(here) = stack.pop().filter(|_| seen.len() <= most) {
            let onward = rays(strides, &solver.board, here).flat_map(Ray::squares);
            stack.extend(onward.filter(|&next| seen.insert(next)));
        }
        work.record(4 * seen.len() as u64)?;
        Ok::<_, crate::Error>(seen.len() <= most && !seen.contains(&other))
    };
    let walled_in = (reach <= 1 << 10 || solver.plane.is_some())
        && (is_pocket(&solver.strides, from, to)?
            || is_pocket(&reversed(&solver.strides), to, from)?);
    Ok(walled_in.then(|| Solution::unreachable(Method::Search)))
}

struct Half {
    goal: Square,
    /// Whether it has met a ride too long to follow, which leaves the work to the other half.
    gave_up: bool,
    /// The distance and the square before; the start has itself.
    reached: FxHashMap<Square, (u32, Square)>,
    /// Least estimate first, and among those the deepest.
    queue: BinaryHeap<(Reverse<u128>, u32, Square)>,
}

impl Half {
    fn new(start: Square, goal: Square) -> Self {
        let reached = FxHashMap::from_iter([(start, (0, start))]);
        Self { goal, gave_up: false, reached, queue: BinaryHeap::from([(Reverse(0), 0, start)]) }
    }

    /// Expands one square. Gives the route, or that there is none, once that is known.
    fn step(
        &mut self,
        strides: &[Stride],
        board: &Board,
        at_least: impl Fn(Square) -> Result<Option<u128>>,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<Square>>>> {
        if self.gave_up {
            return Ok(None);
        }
        let Some((_, distance, here)) = self.queue.pop() else { return Ok(Some(None)) };
        if here == self.goal {
            return Ok(Some(Some(trace(here, |square| self.reached[&square].1))));
        }
        if distance > self.reached[&here].0 {
            return Ok(None);
        }
        for ray in rays(strides, board, here) {
            if ray.len() > METHOD_STEPS / 8 {
                self.gave_up = true;
                break;
            }
            budget.spend(ray.len())?;
            for next in ray.squares() {
                if self.reached.get(&next).is_none_or(|known| distance + 1 < known.0)
                    && let Some(rest) = at_least(next)?
                {
                    budget.spend(4)?;
                    self.reached.insert(next, (distance + 1, here));
                    self.queue.push((Reverse(u128::from(distance) + 1 + rest), distance + 1, next));
                }
            }
        }
        Ok(None)
    }
}
