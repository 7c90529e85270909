//! Forsyth–Edwards Notation.

mod castling;
mod chess960;
mod editor;
mod epd;
mod gates;
mod hands;
mod impossible;
mod king_leap;
mod operations;
mod placement;
mod read;
mod sfen;
mod write;

pub use editor::PositionEditor;
pub use epd::{Epd, EpdValue};
pub(super) use impossible::opposite_check;
pub(super) use placement::measure;
pub(super) use read::read_start;
