//! The formulas that give every distance on an empty board without a search.

use std::sync::Arc;

use super::budget::Work;
use super::knight::KnightBoard;
use super::order::{along_tube, arranged, inside};
use super::plane::Plane;
use super::rectangle::Orthodox;
use super::route::{NAMEABLE, PASSABLE, impassable, length};
use super::solution::{Method, Solution};
use crate::geometry::Window;
use crate::piece::Path;
use crate::{Board, Result, Square};

#[derive(Clone, Debug)]
pub(super) enum Formula {
    /// The infinite board, or a rectangle whose edges never matter. Routes keep to the window.
    Plane(Arc<Plane>, Window),
    Knight(KnightBoard),
    Orthodox(Orthodox, Window),
}

impl Formula {
    /// The formula for `paths` on `board`, if there is one. `plane` is their closed form.
    pub fn new(paths: &[Path], plane: Option<&Arc<Plane>>, board: &Board) -> Option<Self> {
        if board.has_blocked() {
            return None;
        }
        let as_plane = |window| plane.map(|plane| Self::Plane(Arc::clone(plane), window));
        let Some(bounds) = board.bounds() else { return as_plane(NAMEABLE) };
        match plane.map(Arc::as_ref) {
            Some(Plane::Knight(_)) => Some(Self::Knight(KnightBoard::new(bounds))),
            Some(Plane::Leaper(leaper)) if leaper.is_orthogonal() => as_plane(bounds),
            _ => Orthodox::of(paths).map(|piece| Self::Orthodox(piece, bounds)),
        }
    }

    /// Whether this is the knight on the infinite board.
    pub fn is_knight_without_edges(&self) -> bool {
        matches!(self, Self::Plane(plane, _) if matches!(**plane, Plane::Knight(_)))
    }

    /// The distance, or `None` if there is no route.
    #[inline(always)]
    pub fn distance(&self, from: Square, to: Square, work: &Work) -> Result<Option<u128>> {
        match self {
            Self::Plane(plane, _) => plane.distance(to - from, work),
            Self::Knight(board) => Ok(board.distance(from, to).map(u128::from)),
            Self::Orthodox(piece, bounds) => Ok(piece.distance(*bounds, from, to).map(u128::from)),
        }
    }

    pub fn solve(&self, from: Square, to: Square, work: &Work) -> Result<Solution> {
        Ok(match *self {
            Self::Plane(ref plane, window) => on_plane(plane, window, from, to, work)?,
            Self::Knight(board) => match board.distance(from, to) {
                Some(moves) => {
                    Solution::new(Method::KnightFormula, moves.into(), board.runs(from, to, moves))
                }
                None => Solution::unreachable(Method::KnightFormula),
            },
            Self::Orthodox(piece, bounds) => match piece.distance(bounds, from, to) {
                Some(moves) => Solution::new(
                    Method::OrthodoxFormula,
                    moves.into(),
                    piece.runs(bounds, from, to),
                ),
                None => Solution::unreachable(Method::OrthodoxFormula),
            },
        })
    }
}

/// The closed form's moves, in an order that keeps to `window` where one does.
fn on_plane(
    plane: &Plane,
    window: Window,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Solution> {
    let Some(runs) = plane.runs(to - from, work)? else {
        return Ok(Solution::unreachable(plane.method()));
    };
    if plane.has_rides() {
        // A ride is one move, so it cannot be split up to stay near the straight line.
        let order = [window, PASSABLE].into_iter().find_map(|w| arranged(&runs, from, &inside(w)));
        return Ok(Solution::playing(plane.method(), order.ok_or_else(impassable)?));
    }
    Ok(Solution::new(plane.method(), length(&runs), along_tube(runs, from, window, inside(window))))
}
