//! A start or a target that is walled in.

use rustc_hash::FxHashSet;

use crate::distance::budget::Work;
use crate::distance::problem::Problem;
use crate::distance::ray::Ray;
use crate::distance::rays::{rays, reversed};
use crate::distance::solution::{Attempt, Method, Solution};
use crate::piece::Path;
use crate::{Result, Square};

/// Proves that there is no route if either end is walled into a small pocket without the other.
pub(in crate::distance) fn by_pockets(
    problem: &Problem,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Attempt> {
    let Some(reach) = problem.reach else { return Ok(Attempt::Undecided) };
    // A wall of k squares holds at most about k²/8. A larger pocket proves nothing.
    let walls = problem.board.listed_count().unwrap_or(0);
    let most = (walls * walls / 8 + walls).min(1 << 20) as usize;
    let is_pocket = |paths: &[Path], start: Square, other: Square| {
        let (mut seen, mut stack) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(here) = stack.pop().filter(|_| seen.len() <= most) {
            let onward = rays(paths, &problem.board, here).flat_map(Ray::squares);
            stack.extend(onward.filter(|&next| seen.insert(next)));
        }
        work.record(4 * seen.len() as u64)?;
        Ok::<_, crate::Error>(seen.len() <= most && !seen.contains(&other))
    };
    let walled_in = (reach <= 1 << 10 || problem.plane.is_some())
        && (is_pocket(&problem.paths, from, to)?
            || is_pocket(&reversed(&problem.paths), to, from)?);
    Ok(if walled_in { Solution::unreachable(Method::Search).into() } else { Attempt::Undecided })
}
