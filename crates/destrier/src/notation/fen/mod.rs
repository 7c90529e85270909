//! Forsyth–Edwards Notation.

mod castling;
mod epd;
mod gates;
mod hands;
mod impossible;
mod king_leap;
mod placement;
mod read;
mod sfen;
mod write;

pub(super) use impossible::opposite_check;
pub(super) use placement::measure;
pub(super) use read::read_start;
