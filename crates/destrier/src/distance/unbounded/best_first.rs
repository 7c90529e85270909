//! Best-first search with hash tables, for boards and leaps too large for a window.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::problem::Problem;
use crate::distance::rays::{rays, reversed};
use crate::distance::route::trace;
use crate::distance::solution::Solution;
use crate::piece::Path;
use crate::{Board, Result, Square};

/// A* from both ends in turn. Either end settles the question: by reaching the other, or by running
/// out of squares.
pub(in crate::distance) fn by_best_first(
    problem: &Problem,
    from: Square,
    to: Square,
    steps: u64,
    work: &Work,
) -> Result<Solution> {
    let budget = work.budget(steps, "the search");
    let backward = reversed(&problem.paths);
    let (mut out, mut back) = (HalfSearch::new(from, to), HalfSearch::new(to, from));
    while !(out.gave_up && back.gave_up) {
        let ahead = |square| problem.at_least(square, to, work);
        if let Progress::Finished(route) =
            out.step(&problem.paths, &problem.board, ahead, &budget)?
        {
            return Ok(Solution::searched(route));
        }
        let behind = |square| problem.at_least(from, square, work);
        if let Progress::Finished(mut route) =
            back.step(&backward, &problem.board, behind, &budget)?
        {
            route.iter_mut().for_each(|squares| squares.reverse());
            return Ok(Solution::searched(route));
        }
    }
    Err(budget.exhausted())
}

enum Progress {
    Searching,
    /// With the squares of a shortest route, if there is one.
    Finished(Option<Vec<Square>>),
}

/// The search from one of the two ends.
struct HalfSearch {
    goal: Square,
    /// Whether it has met a ride too long to follow, which leaves the work to the other half.
    gave_up: bool,
    /// The distance and the square before; the start has itself.
    reached: FxHashMap<Square, (u32, Square)>,
    /// Least estimate first, and among those the deepest.
    queue: BinaryHeap<(Reverse<u128>, u32, Square)>,
}

impl HalfSearch {
    fn new(start: Square, goal: Square) -> Self {
        let reached = FxHashMap::from_iter([(start, (0, start))]);
        Self { goal, gave_up: false, reached, queue: BinaryHeap::from([(Reverse(0), 0, start)]) }
    }

    /// Expands one square.
    fn step(
        &mut self,
        paths: &[Path],
        board: &Board,
        at_least: impl Fn(Square) -> Result<Option<u128>>,
        budget: &Budget,
    ) -> Result<Progress> {
        if self.gave_up {
            return Ok(Progress::Searching);
        }
        let Some((_, distance, here)) = self.queue.pop() else {
            return Ok(Progress::Finished(None));
        };
        if here == self.goal {
            return Ok(Progress::Finished(Some(trace(here, |square| self.reached[&square].1))));
        }
        if distance > self.reached[&here].0 {
            return Ok(Progress::Searching);
        }
        for ray in rays(paths, board, here) {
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
        Ok(Progress::Searching)
    }
}
