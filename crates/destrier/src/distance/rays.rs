//! Where a piece's paths lead on a board, as rays of squares that may have no end.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::ray::{Ray, first_blocked};
use super::route::{PASSABLE, Run, impassable};
use super::winding;
use crate::geometry::cross;
use crate::piece::{ENDLESS, Path, Way};
use crate::{Board, Offset, Result, Square};

/// The paths that undo `paths`, for a search backwards from the target.
pub(super) fn reversed(paths: &[Path]) -> Vec<Path> {
    paths.iter().map(Path::reversed).collect()
}

/// The rays that are not empty, for a piece on `from`.
pub(super) fn rays<'a>(
    paths: &'a [Path],
    board: &'a Board,
    from: Square,
) -> impl Iterator<Item = Ray> + 'a {
    let winds = move |path: &&Path| path.is_bent() || board.wraps();
    let straight = paths.iter().filter(move |path| !winds(path)).filter_map(move |path| {
        Some(Ray { origin: from, jump: path.jump, jumps: free_jumps(path, board, from)? })
    });
    straight
        .chain(paths.iter().filter(winds).flat_map(move |path| winding::rays(path, board, from)))
}

fn free_jumps(path: &Path, board: &Board, from: Square) -> Option<RangeInclusive<u64>> {
    if let Some(leap) = path.as_leap() {
        let to = from.plus(leap);
        return (board.contains(to) && !board.is_blocked(to)).then_some(1..=1);
    }
    let room = board.bounds().map_or(ENDLESS, |bounds| bounds.room(from, path.jump));
    path.free_jumps(room, |base, jumps| first_blocked(board, from.plus(base), path.jump, jumps))
}

/// Where `run` leads from `from`, if the piece can play it without hopping. No path is bent, and
/// the board is flat.
pub(super) fn play(paths: &[Path], board: &Board, from: Square, run: Run) -> Option<Square> {
    let end = run.end(from, board.bounds().unwrap_or(PASSABLE))?;
    let allows = |path: &Path| {
        let blocked = |base, jumps| first_blocked(board, from.plus(base), path.jump, jumps);
        path.can_repeat(run.step, run.times as u64, blocked)
    };
    paths.iter().any(allows).then_some(end)
}

/// The squares that two rays share, as a ray.
///
/// # Errors
/// They meet only beyond the squares that a route may pass.
pub(super) fn meetings(a: &Ray, b: &Ray) -> Result<Option<Ray>> {
    let gap = b.origin - a.origin;
    // An endless ray ends at a number of jumps that is beyond any square, and cannot overflow.
    let bounds = |ray: &Ray| {
        (
            i128::from(*ray.jumps.start()),
            if ray.is_endless() { 1 << 100 } else { i128::from(*ray.jumps.end()) },
        )
    };
    let ((a_first, a_last), (b_first, b_last)) = (bounds(a), bounds(b));
    // The meetings are after `first`, `first + period`, … jumps of `a`, up to `last`.
    let (first, period, last) = match cross(a.jump, b.jump) {
        // They are parallel, on different lines.
        0 if cross(a.jump, gap) != 0 => return Ok(None),
        0 => {
            // Along the shared line, with s > 0: i·s = m + j·t for i jumps of a and j of b.
            let along = |offset: Offset| match a.jump.dx {
                0 => i128::from(offset.dy * a.jump.dy.signum()),
                dx => i128::from(offset.dx * dx.signum()),
            };
            let (s, t, m) = (along(a.jump), along(b.jump), along(gap));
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
            // The lines cross at one point, which Cramer's rule gives in jumps of each ray.
            let (i, j) = (cross(gap, b.jump), cross(gap, a.jump));
            if i % area != 0 || j % area != 0 || !(b_first..=b_last).contains(&(j / area)) {
                return Ok(None);
            }
            ((i / area).max(a_first), 1, (i / area).min(a_last))
        }
    };
    if first > last {
        return Ok(None);
    }
    let origin = Run::new(a.jump, first as u128).end(a.origin, PASSABLE).ok_or_else(impassable)?;
    let jump = a.jump.times(period as u64);
    let more = u64::try_from((last - first) / period).ok().filter(|_| last < 1 << 64);
    Ok(Some(Ray { origin, jump, jumps: 0..=more.unwrap_or(ENDLESS) }))
}

/// The longest move along each path, unless one hops or rides without limit.
pub(super) fn longest_moves(paths: &[Path]) -> Option<Vec<Offset>> {
    paths.iter().map(|path| path.longest_way().map(Way::landing)).collect()
}

/// The farthest that any of `moves` goes along an axis.
pub(super) fn reach(moves: &[Offset]) -> u64 {
    moves.iter().map(|step| step.span()).fold(0, u64::max)
}
