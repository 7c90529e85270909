//! Positions, moves and variants as text: FEN, SAN, UCI, the notations of shogi and xiangqi, and
//! variants.ini.
//!
//! Most of this is reached through methods of the types in [`rules`](crate::rules):
//! [`Position::from_fen`](crate::rules::Position::from_fen),
//! [`Position::parse_move`](crate::rules::Position::parse_move),
//! [`Position::san`](crate::rules::Position::san) and [`Game::play`](crate::rules::Game::play).
//! Variants come from a [`Catalog`].

// A new `Notation` is written in `notations`. To be read it needs a branch in
// `Position::parse_regional`, and PGN must take its moves for moves: see `pgn/words.rs` and
// `pgn/lexer.rs`.

mod catalog;
mod fen;
mod ini;
mod letters;
mod move_reader;
mod move_text;
mod move_writer;
mod notations;
mod placed_text;
mod refusal;
#[cfg(feature = "serde")]
mod serialized;
mod step_fit;
mod usi;
mod variant;
mod xiangqi;

pub use catalog::Catalog;
pub use fen::{Epd, EpdValue, PositionEditor};
pub use letters::Letters;
pub(crate) use letters::Spelling;
pub(crate) use move_text::{FirstRank, is_dash, untypeset};
pub use notations::Notation;
pub(crate) use usi::{is_usi, name as usi_name};
pub(crate) use xiangqi::is_xiangqi_move;
