//! Short routes of riders and hoppers at any distance, found by crossing the rays of the two ends.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::trace;
use crate::distance::budget::{METHOD_STEPS, Work};
use crate::distance::explain::Method;
use crate::distance::plane::cross;
use crate::distance::plane::out_of_reach;
use crate::distance::route::{IN_REACH, Run};
use crate::distance::solve::{Solution, Solver};
use crate::distance::strides::{ENDLESS, Ray, rays, reversed};
use crate::{Offset, Result, Square};

/// Every route of one or two moves is found. Longer ones are only sampled, so one is accepted only
/// if nothing shorter is possible. `None` means that nothing was proved.
pub(in crate::distance) fn by_sightlines(
    solver: &Solver,
    from: Square,
    to: Square,
    at_least: u128,
    work: &Work,
) -> Result<Option<Solution>> {
    /// The squares that are tried at the start of each ray.
    const SAMPLES: u64 = 24;
    let budget = work.budget(METHOD_STEPS / 16, "the search");
    let rays_from = |square| rays(&solver.strides, &solver.board, square);
    if rays_from(from).any(|ray| ray.contains(to)) {
        return Ok(Some(Solution::through(Method::Search, &[from, to])));
    }
    let arriving: Vec<Ray> = rays(&reversed(&solver.strides), &solver.board, to).collect();
    let mut parents = FxHashMap::from_iter([(from, from)]);
    let mut layer = vec![from];
    for moves in 2..=at_least.max(3) {
        for &here in &layer {
            budget.spend(solver.cost_of_rays() + arriving.len() as u64)?;
            for ray in rays_from(here) {
                for other in &arriving {
                    if let Some(turn) = meetings(&ray, other)? {
                        let mut squares = trace(here, |square| parents[&square]);
                        squares.extend(turn.squares().take(1).chain([to]));
                        return Ok(Some(Solution::through(Method::Search, &squares)));
                    }
                }
            }
        }
        let mut next = Vec::new();
        for &here in layer.iter().take_while(|_| moves < at_least.max(3)) {
            budget.spend(solver.strides.len() as u64 * SAMPLES)?;
            for square in rays_from(here).flat_map(|ray| ray.squares().take(SAMPLES as usize)) {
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
    Ok(None)
}

/// The squares that two rays share, as a ray.
///
/// # Errors
/// They meet only beyond the squares that a route may pass.
pub(in crate::distance) fn meetings(a: &Ray, b: &Ray) -> Result<Option<Ray>> {
    let gap = b.origin - a.origin;
    let bounds = |ray: &Ray| {
        (
            i128::from(*ray.jumps.start()),
            if ray.is_endless() { 1 << 100 } else { i128::from(*ray.jumps.end()) },
        )
    };
    let ((a_first, a_last), (b_first, b_last)) = (bounds(a), bounds(b));
    // The meetings are after `first`, `first + period`, … jumps of `a`, up to `last`.
    let (first, period, last) = match cross(a.offset, b.offset) {
        0 if cross(a.offset, gap) != 0 => return Ok(None),
        0 => {
            // Along the shared line, with s > 0: i·s = m + j·t for i jumps of a and j of b.
            let along = |offset: Offset| match a.offset.dx {
                0 => i128::from(offset.dy * a.offset.dy.signum()),
                dx => i128::from(offset.dx * dx.signum()),
            };
            let (s, t, m) = (along(a.offset), along(b.offset), along(gap));
            let euclid = s.extended_gcd(&t.abs());
            if m % euclid.gcd != 0 {
                return Ok(None);
            }
            let period = t.abs() / euclid.gcd;
            let ends = [b_first, b_last]
                .map(|j| m.saturating_add(j.saturating_mul(t)).clamp(-1 << 120, 1 << 120));
            let low = a_first.max(Integer::div_ceil(&ends[0].min(ends[1]), &s));
            let high = a_last.min(Integer::div_floor(&ends[0].max(ends[1]), &s));
            (low + (euclid.x * (m / euclid.gcd) - low).rem_euclid(period), period, high)
        }
        area => {
            let (i, j) = (cross(gap, b.offset), cross(gap, a.offset));
            if i % area != 0 || j % area != 0 || !(b_first..=b_last).contains(&(j / area)) {
                return Ok(None);
            }
            ((i / area).max(a_first), 1, (i / area).min(a_last))
        }
    };
    if first > last {
        return Ok(None);
    }
    let origin =
        Run::new(a.offset, first as u128).end(a.origin, IN_REACH).ok_or_else(out_of_reach)?;
    let offset = Offset::new(a.offset.dx * period as i64, a.offset.dy * period as i64);
    let more = u64::try_from((last - first) / period).ok().filter(|_| last < 1 << 64);
    Ok(Some(Ray { origin, offset, jumps: 0..=more.unwrap_or(ENDLESS) }))
}
