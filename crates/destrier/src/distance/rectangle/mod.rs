//! Empty rectangles of any size, without a search of the whole board.

mod gates;
mod orthodox;
mod strip;

pub(super) use gates::by_gates;
pub(super) use orthodox::Orthodox;
pub(super) use strip::Strip;
