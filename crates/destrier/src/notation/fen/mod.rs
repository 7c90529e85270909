//! Forsyth–Edwards Notation.

mod castling;
mod epd;
mod gates;
mod hands;
mod king_leap;
mod placement;
mod read;
mod sfen;
mod write;

pub(super) use placement::measure;
pub(super) use read::{opposite_check, read_start};
