//! Any piece on any board: where it can go, what it attacks, how far each square is, and by which
//! route.

#![deny(missing_docs)]

pub mod distance;
pub mod draw;
mod error;
pub mod geometry;
pub mod input;
mod interrupt;
pub mod notation;
pub mod pgn;
pub mod piece;
pub mod plan;
pub mod rules;
mod text;

pub use distance::{Navigator, knight_distance};
pub use error::{Error, ErrorKind, Result, Warning};
pub use geometry::{Board, Offset, Shade, Side, Square};
pub use interrupt::Interrupt;
pub use piece::Piece;
pub use rules::{Game, Move, Position, Variant};
pub use text::printable;
