//! Variants, positions, legal moves, attacks and games.
//!
//! A [`Variant`] is a set of rules, as data. A [`Position`] is a plain value that answers questions
//! about one arrangement of pieces. A [`Game`] adds the moves that led there.
//!
//! ```
//! use destrier::Side;
//! use destrier::rules::{Game, Variant};
//!
//! let mut game = Game::new(Variant::chess());
//! game.play_line("1. e4 e5 2. Bc4")?;
//!
//! let attackers = game.position().attackers("f7".parse()?, Side::White)?;
//! assert_eq!(attackers[0].square().to_string(), "c4");
//!
//! let bishop = game.history("c4".parse()?)?;
//! assert_eq!(bishop.moves()[0].traversed(), ["e2".parse()?, "d3".parse()?]);
//! # Ok::<(), destrier::Error>(())
//! ```

mod board_size;
mod builder;
mod cell;
mod clashes;
pub(crate) mod definition;
mod engine;
mod filter;
mod game;
mod hand;
mod history;
mod illegal;
pub(crate) mod look;
mod move_list;
mod move_set;
mod movement;
mod moves;
mod outcome;
mod perft;
mod piece_type;
mod play;
mod position;
mod repetition;
mod ruleset;
pub(crate) mod settings;
mod setup;
mod special;
mod status;
mod tactics;
mod tracker;
mod undo;
mod variant;

pub(crate) use board_size::{BoardSize, MAX_SIDE, Region};
pub use builder::{Castling, VariantBuilder};
pub(crate) use cell::{Cell, TypeId, TypeSet};
pub(crate) use filter::{Matches, MoveFilter};
pub use game::Game;
pub use hand::Hand;
pub use history::{PieceHistory, PieceMove};
pub(crate) use illegal::Illegal;
pub use move_list::{MoveList, MoveListIter};
pub use move_set::{MoveSet, MoveSetIter};
pub use moves::{Move, MoveKind, Wing};
pub use outcome::{Ending, Outcome, Verdict};
pub use perft::Perft;
pub use piece_type::{PieceType, PlacedPiece, Role};
pub use position::Position;
pub(crate) use ruleset::Ruleset;
pub(crate) use setup::{CastlingRights, Count, Hands, LastMove, Setup, StateInfo, VariantInfo};
pub use status::Status;
pub use tactics::Pin;
pub use undo::Undo;
pub use variant::Variant;
