//! Breadth-first search of a window, which moves up to 64 squares with each operation on a word.

mod bent_rides;
mod ellipse;
mod flood;
mod frontier;
mod jump;
mod levels;
mod long_moves;
mod reached;
mod seam;
mod short_moves;
#[cfg(test)]
mod tests;
mod tiling;

use std::ops::RangeInclusive;

use ellipse::Ellipse;
use flood::Flood;
use levels::Levels;
pub(super) use reached::Reached;
use tiling::Shape;

use super::budget::Work;
use super::rays::{longest_moves, rays, reach, reversed};
use crate::geometry::{MAX_SQUARES, Window};
use crate::piece::Path;
use crate::{Board, Error, Offset, Result, Square};

/// The largest window that is searched whole for one target, since ellipses would save nothing.
const MAX_UNPRUNED_AREA: u128 = 1 << 14;

/// An end of a route is checked for being walled in if that shows within so many moves.
const POCKET_MOVES: u32 = 12;

/// A breadth-first search that keeps inside a window.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub paths: &'a [Path],
    pub board: &'a Board,
    /// Part of the board, or all of it. On a board that wraps it is all.
    pub window: Window,
}

impl Search<'_> {
    /// The distance to every square of the window.
    pub fn map(self, from: Square, work: &Work) -> Result<Reached> {
        self.map_within(&[from], u32::MAX, work)
    }

    /// The distance to every square of the window that takes at most `most` moves from the nearest
    /// of `starts`.
    pub fn map_within(self, starts: &[Square], most: u32, work: &Work) -> Result<Reached> {
        let mut flood = self.within(starts, most).flood(starts[0], work)?;
        starts[1..].iter().for_each(|&start| flood.add_start(start));
        let mut levels = Levels::new(&flood.tiling);
        flood.run(None, most, None, Some(&mut levels), work)?;
        Ok(Reached { tiling: flood.tiling, levels })
    }

    /// Distances that are right on every shortest route to `to`, and nowhere too low.
    pub fn toward(self, from: Square, to: Square, work: &Work) -> Result<Reached> {
        let mut reached = None;
        self.widening(from, to, work, |mut flood, most, ellipse| {
            reached = None;
            let mut levels = Levels::new(&flood.tiling);
            let distance = flood.run(Some(to), most, ellipse, Some(&mut levels), work)?;
            reached = Some(Reached { tiling: flood.tiling, levels });
            Ok(distance)
        })?;
        Ok(reached.expect("there is at least one search"))
    }

    pub fn distance(self, from: Square, to: Square, work: &Work) -> Result<Option<u32>> {
        self.widening(from, to, work, |mut flood, most, ellipse| {
            flood.run(Some(to), most, ellipse, None, work)
        })
    }

    /// The squares of a shortest route, if there is one.
    pub fn route(self, from: Square, to: Square, work: &Work) -> Result<Option<Vec<Square>>> {
        self.trace(&self.toward(from, to, work)?, to, work)
    }

    /// A route of `moves` moves, the fewest that are possible, if one runs along the straight line.
    /// That is common among scattered blocked squares, and is found in a small part of the time.
    pub fn direct_route(
        self,
        from: Square,
        to: Square,
        moves: u32,
        work: &Work,
    ) -> Result<Option<Vec<Square>>> {
        let Some(ellipse) = Ellipse::thin(self.paths, from, to, moves) else { return Ok(None) };
        let mut flood = self.clipped(ellipse.bounds).flood(from, work)?;
        let mut levels = Levels::new(&flood.tiling);
        flood.run(Some(to), moves, Some(&ellipse), Some(&mut levels), work)?;
        self.trace(&Reached { tiling: flood.tiling, levels }, to, work)
    }

    /// The squares of a shortest route to `to`, traced back through what this search has `reached`.
    pub fn trace(self, reached: &Reached, to: Square, work: &Work) -> Result<Option<Vec<Square>>> {
        let Some(moves) = reached.get(to) else { return Ok(None) };
        let (backward, mut squares) = (reversed(self.paths), Vec::new());
        squares.try_reserve_exact(moves as usize + 1).map_err(|_| {
            Error::limit(format!("a route of {moves} moves does not fit the memory"))
                .with_help("ask for the distance alone")
        })?;
        let back = Search { paths: &backward, ..self };
        let mut here = to;
        for level in (0..moves).rev() {
            squares.push(here);
            here = back.near_move(here, |square| reached.get(square) == Some(level), work)?;
        }
        squares.push(here);
        squares.reverse();
        Ok(Some(squares))
    }

    /// A `wanted` square that one move reaches from `from`. There must be one.
    ///
    /// All paths are followed a short way before any is followed further, so the time goes by the
    /// length of the move that is found, and not by that of the longest ride.
    fn near_move(
        self,
        from: Square,
        wanted: impl Fn(Square) -> bool,
        work: &Work,
    ) -> Result<Square> {
        if self.board.wraps() || self.paths.iter().any(Path::is_bent) {
            let rays = rays(self.paths, self.board, from);
            let mut ends =
                rays.flat_map(|ray| ray.squares().take_while(|&it| self.window.contains(it)));
            work.record(self.paths.len() as u64)?;
            return Ok(ends.find(|&end| wanted(end)).expect("a move leads to the level before"));
        }
        for most in (4..30).step_by(2).map(|power| 1 << power) {
            for path in self.paths {
                let along = |base: Offset, jumps| from.plus(base).plus(path.jump.times(jumps));
                let first_blocked = |base, mut jumps: RangeInclusive<u64>| {
                    jumps.find(|&jumps| self.board.is_blocked(along(base, jumps)))
                };
                let room = self.window.room(from, path.jump).min(path.range).min(most);
                work.record(1 + room / 4)?;
                let jumps = path.free_jumps(room, first_blocked).into_iter().flatten();
                if let Some(end) = jumps.map(|k| along(Offset::default(), k)).find(|&it| wanted(it))
                {
                    return Ok(end);
                }
            }
        }
        unreachable!("a search reaches each square by a move from the level before")
    }

    /// Has `run` search ever wider ellipses toward the target, and at last the whole window, until
    /// one holds the answer.
    fn widening(
        self,
        from: Square,
        to: Square,
        work: &Work,
        mut run: impl FnMut(Flood, u32, Option<&Ellipse>) -> Result<Option<u32>>,
    ) -> Result<Option<u32>> {
        check_searchable(self.window)?;
        if self.window.area() > MAX_UNPRUNED_AREA && !self.board.wraps() {
            let ellipses = Ellipse::widening(self.paths, from, to);
            // A piece without ellipses may cross the whole window in a few moves.
            if !ellipses.is_empty() && self.are_walled_apart(from, to, work)? {
                return run(self.within(&[from], 0).flood(from, work)?, 0, None);
            }
            for ellipse in &ellipses {
                let flood = self.clipped(ellipse.bounds).flood(from, work)?;
                if let Some(distance) = run(flood, ellipse.most, Some(ellipse))? {
                    return Ok(Some(distance));
                }
            }
        }
        run(self.flood(from, work)?, u32::MAX, None)
    }

    /// Whether a short search from either end runs out of squares before it finds the other.
    fn are_walled_apart(self, from: Square, to: Square, work: &Work) -> Result<bool> {
        let backward = reversed(self.paths);
        for (paths, start, end) in [(self.paths, from, to), (&backward, to, from)] {
            let mut flood =
                Search { paths, ..self }.within(&[start], POCKET_MOVES).flood(start, work)?;
            if flood.run(Some(end), POCKET_MOVES, None, None, work)?.is_none() && flood.is_over() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same search, of only the squares that `most` moves from `starts` may reach.
    fn within(self, starts: &[Square], most: u32) -> Self {
        let Some(moves) = longest_moves(self.paths).filter(|_| !self.board.wraps()) else {
            return self;
        };
        let radius = reach(&moves).saturating_mul(most.into()).min(MAX_SQUARES);
        let core =
            starts.iter().copied().fold(Window::new(starts[0], starts[0]), Window::including);
        self.clipped(core.widened(radius))
    }

    fn clipped(self, bounds: Window) -> Self {
        Self { window: self.window.overlap(bounds).unwrap_or(self.window), ..self }
    }

    fn flood(self, from: Square, work: &Work) -> Result<Flood> {
        check_searchable(self.window)?;
        Flood::new(self.paths, self.board, (self.window, Shape::fitting(self.window)), from, work)
    }
}

pub(super) fn is_searchable(window: Window) -> bool {
    window.area() <= MAX_SQUARES.into()
}

pub(super) fn check_searchable(window: Window) -> Result<()> {
    if is_searchable(window) {
        return Ok(());
    }
    Err(Error::limit(format!(
        "{}x{} squares are past the limit of 2^28 (268435456) for a search or a map",
        window.width(),
        window.height()
    ))
    .with_help("use a smaller board or window"))
}
