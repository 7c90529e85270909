//! A board's blocked squares: a list while they are few, and else a bit set.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Board, MAX_SQUARES, Square, TileWriter, Tiles, Window};
use crate::processor::multiversioned;
use crate::{Error, Result};

/// The most squares that ranges may block on a board that is too large for a bit set.
const MAX_LISTED: u128 = 1 << 22;

#[derive(Clone)]
pub(super) enum Blocked {
    Listed(FxHashSet<Square>),
    Grid(Tiles),
}

impl Board {
    /// A rectangle whose blocked squares are those for which `is_blocked` is true.
    ///
    /// It is asked once for each square, in reading order: top rank first, each from left to right.
    ///
    /// # Errors
    /// A side is 0, or there are more than 2^28 squares.
    pub fn from_fn(
        width: u64,
        height: u64,
        mut is_blocked: impl FnMut(Square) -> bool,
    ) -> Result<Self> {
        let board = Self::for_grid(width, height)?;
        let mut tiles = TileWriter::default();
        for y in (1..=height as i64).rev() {
            tiles.extend((0..width as usize).map(|x| is_blocked(Square::at(x as i64 + 1, y))));
            tiles.end_row();
        }
        Ok(board.with_tiles(tiles.finish()))
    }

    /// A rectangle that is blocked wherever `mask` is not 0. It is much faster than
    /// [`from_fn`](Self::from_fn), and has the same order.
    ///
    /// ```
    /// let board = destrier::Board::from_mask(3, 2, &[0, 0, 1, 0, 0, 0])?;
    /// assert!(board.is_blocked("c2".parse()?));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// A side is 0, there are more than 2^28 squares, or the mask has another length.
    pub fn from_mask(width: u64, height: u64, mask: &[u8]) -> Result<Self> {
        let board = Self::for_grid(width, height)?;
        if mask.len() as u64 != width * height {
            let length = mask.len();
            return Err(Error::invalid(format!("a mask of length {length} is not {board}")));
        }
        Ok(board.with_tiles(tiles_of_mask(mask, width as usize)))
    }

    /// An empty rectangle that is small enough for a bit set.
    fn for_grid(width: u64, height: u64) -> Result<Self> {
        let board = Self::rectangle(width, height)?;
        if width.saturating_mul(height) > MAX_SQUARES {
            return Err(Error::limit(format!(
                "a {width}x{height} grid is past the limit of 2^28 squares"
            ))
            .with_help("cut out the part that matters"));
        }
        Ok(board)
    }

    /// This rectangle with just the squares of `tiles` blocked, which has the same size.
    pub(crate) fn with_tiles(mut self, tiles: Tiles) -> Self {
        let has_blocked = tiles.words.iter().any(|&word| word != 0);
        self.blocked = has_blocked.then(|| Arc::new(Blocked::Grid(tiles)));
        self
    }

    /// This board with `squares` blocked as well.
    ///
    /// # Errors
    /// One of them is off the board.
    pub fn with_blocked(mut self, squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        for square in squares {
            self.check(square)?;
            let none_yet = || Arc::new(Blocked::Listed(FxHashSet::default()));
            match Arc::make_mut(self.blocked.get_or_insert_with(none_yet)) {
                Blocked::Listed(listed) => _ = listed.insert(square),
                Blocked::Grid(tiles) => {
                    tiles.set(square.x() as usize - 1, square.y() as usize - 1);
                }
            }
        }
        Ok(self)
    }

    /// This board with every square of `range` blocked as well.
    ///
    /// ```
    /// let board = destrier::Board::standard().with_blocked_range("c3:e5".parse()?)?;
    /// assert_eq!(board.blocked().count(), 9);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// A corner is off the board. Or the board has more than 2^28 squares, and a range of several
    /// squares comes to more than 2^22 with those that are already blocked.
    pub fn with_blocked_range(mut self, range: Window) -> Result<Self> {
        /// Up to here a list is small on any board, and some methods work only from a list.
        const FEW: u128 = 1 << 12;
        self.check(range.low())?;
        self.check(range.high())?;
        let small_board = self.bounds().filter(|bounds| bounds.area() <= MAX_SQUARES.into());
        if let Some(listed) = self.listed_count() {
            let total = u128::from(listed) + range.area();
            match small_board {
                // A listed square takes 128 bits, so from here on a bit set is the smaller.
                Some(bounds) if total > FEW.max(bounds.area() / 128) => {
                    let mut tiles = Tiles::new(bounds.width() as usize, bounds.height() as usize);
                    self.blocked().for_each(|s| tiles.set(s.x() as usize - 1, s.y() as usize - 1));
                    self.blocked = Some(Arc::new(Blocked::Grid(tiles)));
                }
                // Squares that are blocked already count once.
                _ if total > MAX_LISTED
                    && range.area() > 1
                    && total - self.blocked_in(range).count() as u128 > MAX_LISTED =>
                {
                    return Err(too_many_blocked(range));
                }
                _ => return self.with_blocked(range.squares()),
            }
        }
        if let Some(Blocked::Grid(tiles)) = self.blocked.as_mut().map(Arc::make_mut) {
            let from_zero = |low: i64, high: i64| low as usize - 1..high as usize;
            let (low, high) = (range.low(), range.high());
            tiles.fill(from_zero(low.x(), high.x()), from_zero(low.y(), high.y()));
        }
        Ok(self)
    }

    /// Whether `square` is a blocked square of this board.
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        match self.blocked.as_deref() {
            None => false,
            Some(Blocked::Listed(listed)) => listed.contains(&square),
            Some(Blocked::Grid(tiles)) => {
                self.contains(square) && tiles.get(square.x() as usize - 1, square.y() as usize - 1)
            }
        }
    }

    /// The blocked squares, in no stated order.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + '_ {
        let listed = match self.blocked.as_deref() {
            Some(Blocked::Listed(listed)) => Some(listed.iter().copied()),
            _ => None,
        };
        let grid = self.grid().into_iter().flat_map(Tiles::iter);
        let grid = grid.map(|(x, y)| Square::at(x as i64 + 1, y as i64 + 1));
        listed.into_iter().flatten().chain(grid)
    }

    /// How many squares are blocked.
    pub fn blocked_count(&self) -> u64 {
        self.listed_count().or_else(|| self.grid().map(Tiles::count)).unwrap_or(0)
    }

    /// The blocked squares of `window`, found by looking through it or through them, whichever is less.
    pub(crate) fn blocked_in(&self, window: Window) -> impl Iterator<Item = Square> + '_ {
        let is_small = match (self.listed_count(), self.bounds()) {
            (Some(count), _) => window.area() < count.into(),
            // A bit set is scanned 64 squares at a time.
            (None, bounds) => bounds.is_some_and(|all| window.area() < all.area() / 64),
        };
        let walked = is_small.then(|| window.squares().filter(|&square| self.is_blocked(square)));
        let sifted = (!is_small).then(|| self.blocked().filter(move |&it| window.contains(it)));
        walked.into_iter().flatten().chain(sifted.into_iter().flatten())
    }

    /// The same board with no square blocked.
    pub(crate) fn cleared(&self) -> Self {
        let mut cleared = self.clone();
        cleared.blocked = None;
        cleared
    }

    #[inline]
    pub(crate) fn has_blocked(&self) -> bool {
        self.blocked.is_some()
    }

    /// How many squares are blocked, unless they are kept as a bit set.
    pub(crate) fn listed_count(&self) -> Option<u64> {
        match self.blocked.as_deref() {
            None => Some(0),
            Some(Blocked::Listed(listed)) => Some(listed.len() as u64),
            Some(Blocked::Grid(_)) => None,
        }
    }

    /// The blocked squares as a bit set over the whole board, if they are kept as one.
    pub(crate) fn grid(&self) -> Option<&Tiles> {
        match self.blocked.as_deref() {
            Some(Blocked::Grid(tiles)) => Some(tiles),
            _ => None,
        }
    }
}

multiversioned!(
    fn tiles_of_mask(mask: &[u8], width: usize) -> Tiles {
        let mut tiles = TileWriter::default();
        for row in mask.chunks(width) {
            tiles.extend(row.iter().map(|&cell| cell != 0));
            tiles.end_row();
        }
        tiles.finish()
    }
);

fn too_many_blocked(range: Window) -> Error {
    Error::limit(format!("with {range}, the blocked squares are past the limit of 2^22")).with_help(
        "block fewer squares, or use a board of at most 2^28 squares, which has no limit",
    )
}
