//! One piece on a board.

pub mod board;
pub mod graph;
pub mod navigator;
pub mod piece;
