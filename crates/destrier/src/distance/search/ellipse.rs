//! The part of the board that a short route between two squares can pass.

use super::tiling::{Squares, Tiling};
use crate::distance::plane::HullBound;
use crate::distance::rays::{longest_moves, reach};
use crate::geometry::Window;
use crate::piece::Path;
use crate::{Offset, Square};

/// The longest move for which there are ellipses. It keeps their arithmetic within 64 bits.
const MAX_REACH: u64 = 1 << 12;

/// How far from the straight line a thin ellipse reaches, along either axis.
const THIN_RADIUS: i64 = 24;

/// The squares whose distances from the start and to the target may add up to at most some number:
/// an ellipse, if length is measured in moves.
pub(super) struct Ellipse {
    /// The most moves of a route.
    pub most: u32,
    /// It holds every route of that many moves, unless the ellipse is thin.
    pub bounds: Window,
    to: Square,
    /// For each side of the hull of the moves: the normal, and the most that a move gains along it.
    facets: Vec<(Offset, i64)>,
    /// For a thin ellipse, the straight line from the start to the target.
    line: Option<Offset>,
}

impl Ellipse {
    /// Ever wider ellipses between two squares of a searchable window. A piece that hops or rides
    /// without limit has none.
    pub fn widening(paths: &[Path], from: Square, to: Square) -> Vec<Self> {
        let Some(moves) = longest_moves(paths) else { return Vec::new() };
        let reach = reach(&moves);
        if reach > MAX_REACH {
            return Vec::new();
        }
        let hull = HullBound::new(&moves);
        let least = hull.at_least(to - from);
        let Offset { dx, dy } = to - from;
        let middle = from.plus(Offset::new(dx / 2, dy / 2));
        let ellipse = |slack: u128| {
            let most = u32::try_from(least + slack).ok()?;
            // A route goes out to each of its squares and on to the target, so none is farther from
            // the middle than half of the route's length.
            let radius = u64::from(most) * reach / 2 + 1;
            let bounds = Window::new(middle, middle).widened(radius).including(from).including(to);
            let facets = hull.facets.iter().map(|it| (it.normal, it.most as i64)).collect();
            Some(Self { most, bounds, to, facets, line: None })
        };
        [4 + least / 128, 16 + least / 8, 64 + least / 2].into_iter().filter_map(ellipse).collect()
    }

    /// Only the part of an ellipse for `most` moves that lies along the straight line.
    pub fn thin(paths: &[Path], from: Square, to: Square, most: u32) -> Option<Self> {
        let whole = Self::widening(paths, from, to).pop()?;
        let bounds = Window::new(from, to).widened(THIN_RADIUS as u64);
        Some(Self { most, bounds, line: Some(to - from), ..whole })
    }

    /// Drops the tiles of `front` from which the target is too far after `level` moves.
    pub fn prune(&self, front: &mut Vec<Squares>, tiling: &Tiling, level: u32) {
        let left = i64::from(self.most - level);
        let (width, height) = (tiling.shape.files() as i64 - 1, tiling.shape.ranks() as i64 - 1);
        front.retain(|squares| {
            let Offset { dx, dy } = self.to - tiling.corner(squares.tile);
            // Each facet is judged from the corner of the tile that is best for it.
            let shortfall = |&(Offset { dx: a, dy: b }, gain): &(Offset, i64)| {
                a * dx + b * dy - a.max(0) * width - b.max(0) * height - gain * left
            };
            let is_near = |line: Offset| {
                (line.dx * dy - line.dy * dx).abs() <= THIN_RADIUS * (line.dx.abs() + line.dy.abs())
            };
            self.line.is_none_or(is_near)
                && self.facets.iter().map(shortfall).fold(0, i64::max) == 0
        });
    }
}
