//! Cuts a window into tiles of 64 squares, so that one word holds a set of a tile's squares.
//!
//! Bits count along a tile's ranks from its bottom left square, and tiles are numbered in the same
//! order. Each row of tiles ends in padding that has no free square, so a move over the left or the
//! right edge needs no test. A move over the top or the bottom leads to a number that no tile has.
//!
//! A jump across a joined edge is a long jump the other way. Both are made from every square, and
//! the one that does not apply lands off the board.

use std::ops::Range;

use crate::distance::budget::Work;
use crate::geometry::{Periods, Window};
use crate::{Board, Offset, Result, Square};

/// Some squares of one tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares {
    pub tile: usize,
    pub bits: u64,
}

/// The shape of a tile: 2^n files by 2^(6 - n) ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape(u32);

impl Shape {
    pub const SQUARE: Self = Self(3);

    /// The squarest first: the squarer a tile, the more of its squares are on the same level.
    pub const ALL: [Self; 7] = [Self::SQUARE, Self(4), Self(2), Self(5), Self(1), Self(6), Self(0)];

    /// The squarest shape that covers `window` without much waste. Only a strip needs a long one.
    pub fn fitting(window: Window) -> Self {
        let most = window.area() as usize / 60 + (1 << 14);
        let fits = |&shape: &Self| Tiling::new(window, shape, 0).len() <= most;
        Self::ALL.into_iter().find(fits).expect("a line along the longer side wastes little")
    }

    #[inline]
    pub fn files(self) -> usize {
        1 << self.0
    }

    #[inline]
    pub fn ranks(self) -> usize {
        64 >> self.0
    }

    /// The squares of a tile with x in `files` and y in `ranks`.
    fn rectangle(self, files: Range<usize>, ranks: Range<usize>) -> u64 {
        // 2^end - 2^start has the bits from `start` up to `end`.
        let row = ((1_u128 << files.end) - (1 << files.start)) as u64;
        ranks.fold(0, |bits, y| bits | row << (y * self.files()))
    }
}

/// The part of a jump that lands in one tile.
///
/// Within that part every square's bit moves by the same amount, so rotating the word moves them
/// all. The `landing` mask then drops the bits that belong to other tiles.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// Where that tile is, from the one jumped from.
    pub tile: isize,
    pub rotation: u32,
    pub landing: u64,
}

impl Shift {
    /// Leaves every square where it is.
    pub const NONE: Self = Self { tile: 0, rotation: 0, landing: u64::MAX };

    #[inline(always)]
    pub fn of(self, Squares { tile, bits }: Squares) -> Squares {
        Squares { tile: tile.wrapping_add_signed(self.tile), bits: self.bits(bits) }
    }

    #[inline(always)]
    pub fn bits(self, bits: u64) -> u64 {
        bits.rotate_left(self.rotation) & self.landing
    }
}

/// Where the squares of a window lie among its tiles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    pub window: Window,
    pub shape: Shape,
    /// The bottom left square of the first tile. Tiles start at a1, as those of a board's grid do,
    /// so this may be outside the window.
    origin: Square,
    columns: usize,
    rows: usize,
    /// The tiles in a row, with its padding.
    pub pitch: usize,
    /// If the board wraps, the window is all of it.
    pub periods: Periods,
}

impl Tiling {
    /// The tiling with at least `padding` files between the end of one row and the next.
    pub fn new(window: Window, shape: Shape, padding: u64) -> Self {
        let (low, files, ranks) = (window.low(), shape.files(), shape.ranks());
        let aligned = |at: i64, side: usize| at - ((at - 1) & (side as i64 - 1));
        let origin = Square::at(aligned(low.x(), files), aligned(low.y(), ranks));
        let last = window.high() - origin;
        let (columns, rows) = (last.dx as usize / files + 1, last.dy as usize / ranks + 1);
        let pitch = columns + (padding as usize).div_ceil(files);
        Self { window, shape, origin, columns, rows, pitch, periods: Periods::default() }
    }

    /// The same tiles on a board with these periods. Joined files need a whole period of padding.
    pub fn wrapped(self, periods: Periods) -> Self {
        Self { periods, ..self }
    }

    /// For each tile, whether a square of it is within `reach` of a joined edge.
    pub fn near_joined_edges(&self, reach: u64) -> Vec<bool> {
        let is_near = |number: usize, side: usize, period: i64| {
            let (first, end) = ((number * side) as u64, ((number + 1) * side) as u64);
            period != 0 && (first < reach || end + reach > period as u64)
        };
        let Periods { x, y } = self.periods;
        let row: Vec<bool> = (0..self.pitch).map(|it| is_near(it, self.shape.files(), x)).collect();
        let mut near = row.repeat(self.rows);
        for (number, row) in near.chunks_mut(self.pitch).enumerate() {
            if is_near(number, self.shape.ranks(), y) {
                row.fill(true);
            }
        }
        near
    }

    /// The number of tiles, with the padding.
    pub fn len(&self) -> usize {
        self.rows * self.pitch
    }

    /// The number of tiles that have squares of the window.
    pub fn unpadded_len(&self) -> usize {
        self.rows * self.columns
    }

    /// The tile of a square of the window, and the number of its bit there.
    #[inline]
    pub fn place(&self, square: Square) -> (usize, usize) {
        let (offset, Shape(n)) = (square - self.origin, self.shape);
        let (x, y) = (offset.dx as usize, offset.dy as usize);
        ((y >> (6 - n)) * self.pitch + (x >> n), (y << n) % 64 + (x & ((1 << n) - 1)))
    }

    /// The bottom left square of a tile.
    #[inline]
    pub fn corner(&self, tile: usize) -> Square {
        // Division is faster in 32 bits, and a window has at most 2^28 squares.
        let (column, row) = (tile as u32 % self.pitch as u32, tile as u32 / self.pitch as u32);
        let (files, ranks) = (self.shape.files() as i64, self.shape.ranks() as i64);
        self.origin.plus(Offset::new(i64::from(column) * files, i64::from(row) * ranks))
    }

    /// The parts of a jump.
    pub fn shifts(&self, jump: Offset) -> impl Iterator<Item = Shift> + use<> {
        let tiling = *self;
        self.periods.copies(jump).flat_map(move |copy| tiling.flat_shifts(copy))
    }

    /// The one, two or four parts of a jump that crosses no edge.
    fn flat_shifts(self, jump: Offset) -> impl Iterator<Item = Shift> {
        let Self { shape, pitch, .. } = self;
        // Along one axis, a jump goes some whole tiles and a rest. Squares near the far border are
        // carried one tile further by the rest.
        let parts = |d: i64, side: usize| {
            let (tiles, rest) = (d.div_euclid(side as i64) as isize, d.rem_euclid(side as i64));
            let border = rest as usize;
            [(tiles, rest, border..side), (tiles + 1, rest - side as i64, 0..border)]
        };
        let shifts =
            parts(jump.dx, shape.files()).into_iter().flat_map(move |(columns, dx, files)| {
                parts(jump.dy, shape.ranks()).map(|(rows, dy, ranks)| Shift {
                    tile: rows * pitch as isize + columns,
                    rotation: (dy * shape.files() as i64 + dx).rem_euclid(64) as u32,
                    landing: shape.rectangle(files.clone(), ranks),
                })
            });
        shifts.filter(|shift| shift.landing != 0)
    }

    /// For each tile, its squares that are in the window and not blocked.
    pub fn free_squares(&self, board: &Board, work: &Work) -> Result<Vec<u64>> {
        let Self { window, shape, origin, columns, rows, pitch, .. } = *self;
        let (low, high) = (window.low() - origin, window.high() - origin);
        let (files, ranks) = (shape.files(), shape.ranks());
        let first_column = shape.rectangle(low.dx as usize..files, 0..ranks);
        let last_column = shape.rectangle(0..high.dx as usize % files + 1, 0..ranks);
        let grid = board.grid().filter(|_| shape == Shape::SQUARE);
        let mut free = Vec::with_capacity(self.len());
        for row in 0..rows {
            match grid {
                Some(grid) => {
                    let (x, y) = (origin.x() as usize / 8, origin.y() as usize / 8 + row);
                    let blocked = &grid.words[y * grid.columns + x..][..columns];
                    free.extend(blocked.iter().map(|blocked| !blocked));
                }
                None => free.resize(row * pitch + columns, u64::MAX),
            }
            free[row * pitch] &= first_column;
            free[row * pitch + columns - 1] &= last_column;
            free.resize((row + 1) * pitch, 0);
        }
        let first_row = shape.rectangle(0..files, low.dy as usize..ranks);
        let last_row = shape.rectangle(0..files, 0..high.dy as usize % ranks + 1);
        free[..pitch].iter_mut().for_each(|bits| *bits &= first_row);
        free[(rows - 1) * pitch..].iter_mut().for_each(|bits| *bits &= last_row);
        let mut block = |square| {
            let (tile, bit) = self.place(square);
            free[tile] &= !(1 << bit);
        };
        // Without a grid to copy, look through the blocked squares or the window, whichever is less.
        match board.listed_count() {
            _ if grid.is_some() => {}
            Some(count) if u128::from(count) < window.area() => {
                work.record(count / 4)?;
                board.blocked().filter(|&square| window.contains(square)).for_each(block);
            }
            _ => {
                for (count, square) in window.squares().enumerate() {
                    if count % 256 == 0 {
                        work.record(16)?;
                    }
                    if board.is_blocked(square) {
                        block(square);
                    }
                }
            }
        }
        Ok(free)
    }
}
