//! Short routes of riders and hoppers at any distance, found by crossing the rays of the two ends.

use rustc_hash::FxHashMap;

use crate::distance::budget::{METHOD_STEPS, Work};
use crate::distance::problem::Problem;
use crate::distance::ray::Ray;
use crate::distance::rays::{meetings, rays, reversed};
use crate::distance::route::trace;
use crate::distance::solution::{Attempt, Method, Solution};
use crate::{Result, Square};

/// Every route of one or two moves is found. Longer ones are only sampled, so one is accepted only
/// if nothing shorter is possible.
pub(in crate::distance) fn by_sightlines(
    problem: &Problem,
    from: Square,
    to: Square,
    at_least: u128,
    work: &Work,
) -> Result<Attempt> {
    /// The squares that are tried at the start of each ray.
    const SAMPLES: u64 = 24;
    let budget = work.budget(METHOD_STEPS / 16, "the search");
    let rays_from = |square| rays(&problem.paths, &problem.board, square);
    if rays_from(from).any(|ray| ray.contains(to)) {
        return Ok(Attempt::Solved(Solution::through(Method::Search, vec![from, to])));
    }
    let arriving: Vec<Ray> = rays(&reversed(&problem.paths), &problem.board, to).collect();
    let mut parents = FxHashMap::from_iter([(from, from)]);
    let mut layer = vec![from];
    for moves in 2..=at_least.max(3) {
        for &here in &layer {
            budget.spend(problem.cost_of_rays() + arriving.len() as u64)?;
            for ray in rays_from(here) {
                // On a board that wraps, one ride may be cut into very many rays.
                budget.spend(arriving.len() as u64 / 64)?;
                for other in &arriving {
                    if let Some(turn) = meetings(&ray, other)? {
                        let mut squares = trace(here, |square| parents[&square]);
                        squares.extend(turn.squares().take(1).chain([to]));
                        return Ok(Attempt::Solved(Solution::through(Method::Search, squares)));
                    }
                }
            }
        }
        let mut next = Vec::new();
        for &here in layer.iter().take_while(|_| moves < at_least.max(3)) {
            budget.spend(problem.paths.len() as u64 * SAMPLES)?;
            let rays = rays_from(here).take(4 * problem.paths.len());
            for square in rays.flat_map(|ray| ray.squares().take(SAMPLES as usize)) {
                parents.entry(square).or_insert_with(|| {
                    next.push(square);
                    here
                });
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    Ok(Attempt::Undecided)
}
