//! Variants, positions and games. A position is a `Game` that has no moves.

pub mod epd;
pub mod game;
pub mod moves;
pub mod pgn;
pub mod pictures;
pub mod position;
pub mod tree;
mod values;
pub mod variant;
