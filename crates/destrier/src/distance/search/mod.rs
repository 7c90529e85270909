//! Searches: of a whole window square by square, or of an unbounded board as far as it can be proved.

mod escape;
mod flat;
mod levels;
mod sightlines;
mod sparse;
mod tiled;
mod wave;

pub(super) use escape::{by_compression, by_window};
pub(super) use sightlines::{by_sightlines, meetings};
pub(super) use sparse::{by_best_first, by_pockets};

use levels::Levels;

use super::budget::Work;
use super::strides::{Ray, Stride, rays, reversed, room};
use crate::geometry::{MAX_SQUARES, Window};
use crate::{Board, Error, Result, Square};

/// A breadth-first search that keeps inside a window.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub strides: &'a [Stride],
    pub board: &'a Board,
    /// Part of the board, or all of it.
    pub window: Window,
}

impl Search<'_> {
    /// The distance to every square of the window.
    pub fn map(self, from: Square, work: &Work) -> Result<Field> {
        self.run(from, None, work)
    }

    /// A field that is right on every shortest route to `to`, and nowhere too low.
    pub fn toward(self, from: Square, to: Square, work: &Work) -> Result<Field> {
        self.run(from, Some(to), work)
    }

    pub fn distance(self, from: Square, to: Square, work: &Work) -> Result<Option<u32>> {
        check_searchable(self.window)?;
        match tiled::Engine::new(self) {
            Some(engine) => engine.distance(from, to, work),
            None => Ok(flat::search(self, from, Some(to), work)?.get(to)),
        }
    }

    /// The squares of a shortest route from the origin of `field`, a field of this search, to `to`.
    pub fn way_to(self, field: &Field, to: Square) -> Option<Vec<Square>> {
        field.get(to)?;
        let backward = reversed(self.strides);
        Some(trace(to, |here| {
            let wanted = field.get(here).and_then(|level| level.checked_sub(1));
            let mut before =
                rays(&backward, self.board, here).flat_map(|ray| inside(ray, self.window));
            wanted.and_then(|_| before.find(|&square| field.get(square) == wanted)).unwrap_or(here)
        }))
    }

    fn run(self, from: Square, to: Option<Square>, work: &Work) -> Result<Field> {
        check_searchable(self.window)?;
        match tiled::Engine::new(self) {
            Some(engine) => engine.field(from, to, work),
            None => flat::search(self, from, to, work),
        }
    }

    /// The blocked squares of the window, by their coordinates from its corner.
    fn blocked(self) -> impl Iterator<Item = (usize, usize)> {
        let inside = self.board.blocked().filter(move |&square| self.window.contains(square));
        inside.map(move |square| local(self.window, square))
    }
}

/// The squares of a ray that are in `window`, which holds its origin.
pub(super) fn inside(ray: Ray, window: Window) -> impl Iterator<Item = Square> {
    let last = room(window, ray.origin, ray.offset).min(*ray.jumps.end());
    Ray { jumps: *ray.jumps.start()..=last, ..ray }.squares()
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

/// The squares from the start to `end`, where the start is its own parent.
pub(super) fn trace(end: Square, mut parent: impl FnMut(Square) -> Square) -> Vec<Square> {
    let earlier = |&square: &Square| Some(parent(square)).filter(|&before| before != square);
    let mut squares: Vec<Square> = std::iter::successors(Some(end), earlier).collect();
    squares.reverse();
    squares
}

#[inline]
fn local(window: Window, square: Square) -> (usize, usize) {
    let offset = square - window.low();
    (offset.dx as usize, offset.dy as usize)
}

/// Where the squares of a window stand in an array.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Rows {
        width: usize,
    },
    /// 8×8 tiles, `pitch` to a row, with the window's first at `first`.
    Tiles {
        pitch: usize,
        first: usize,
    },
}

impl Layout {
    #[inline]
    fn index(self, (x, y): (usize, usize)) -> usize {
        match self {
            Self::Rows { width } => y * width + x,
            Self::Tiles { pitch, first } => {
                (first + y / 8 * pitch + x / 8) * 64 + y % 8 * 8 + x % 8
            }
        }
    }
}

/// What a search found.
#[derive(Debug)]
pub(super) struct Field {
    window: Window,
    layout: Layout,
    levels: Levels,
}

impl Field {
    /// Fills `levels` for squares of the window from `start` rightward, with `u64::MAX` for none.
    pub fn read(&self, start: Square, mut levels: &mut [u64]) {
        let (mut x, y) = local(self.window, start);
        while !levels.is_empty() {
            let index = self.layout.index((x, y));
            let (eight, skip) = (self.levels.eight(index & !7), index % 8);
            let count = levels.len().min(8 - skip);
            match levels.first_chunk_mut() {
                Some(whole) if skip == 0 => *whole = eight,
                _ => levels[..count].copy_from_slice(&eight[skip..][..count]),
            }
            (x, levels) = (x + count, &mut levels[count..]);
        }
    }

    /// The distance from the search's start, for a square that it reached.
    #[inline]
    pub fn get(&self, square: Square) -> Option<u32> {
        let inside = self.window.contains(square);
        inside.then(|| self.levels.get(self.layout.index(local(self.window, square))))?
    }
}
