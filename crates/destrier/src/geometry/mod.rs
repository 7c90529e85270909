//! Squares, offsets and boards.

mod blocked;
mod board;
mod names;
mod offset;
mod side;
mod square;
mod tiles;
mod window;
mod wrap;

pub use board::Board;
pub use offset::Offset;
pub(crate) use offset::cross;
pub use side::Side;
pub use square::{Shade, Square, SquareStyle};
pub(crate) use tiles::{TileWriter, Tiles};
pub use window::Window;
pub use wrap::Wrap;
pub(crate) use wrap::{Periods, solutions};

/// The largest coordinate and the longest side of a board. The least coordinate is its negative.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// The most squares that are searched, mapped or held as a grid.
pub const MAX_SQUARES: u64 = 1 << 28;
