//! Any piece on any board: where it can go, what it attacks, how far each square is, and by which
//! route.
//!
//! ```
//! use destrier::{Board, Game, Navigator, Piece, Variant};
//!
//! let knight = Navigator::new(Piece::knight(), Board::standard())?;
//! assert_eq!(knight.distance("g2".parse()?, "a8".parse()?)?, Some(4));
//!
//! let mut game = Game::new(Variant::chess());
//! game.play("e4")?;
//! # Ok::<(), destrier::Error>(())
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | Find distances, routes and maps for any piece | [`Navigator`], or [`knight_distance`] alone |
//! | Count walks, find tours, or describe the whole board | [`graph::Graph`] |
//! | Play moves and find attacks | [`Game`] and [`Position`] |
//! | Route a piece through a position | [`plan::Planner`] |
//! | Define a variant | [`Variant::builder`], or [`notation::Catalog`] for variants.ini |
//! | Read games, and write them | [`pgn::Reader`] and [`pgn::GameTree`] |
//! | Draw any of these | [`draw::Diagram`]; PNG needs the feature `png` |
//!
//! Whatever can fail returns an [`Error`], which has a [kind](ErrorKind), a cause and a place.
//!
//! # Serde
//!
//! With the feature `serde`, these types have forms that every later release reads. In JSON:
//!
//! | Type | Form |
//! |---|---|
//! | [`Square`], [`Side`], [`Piece`], [`rules::Role`] | Their text: `"e4"`, `"white"`, `"BN"`, `"+P"` |
//! | [`rules::PlacedPiece`] | `{"square": "e4", "side": "white", "role": "P"}` |
//! | [`Board`] | `{"size": "8x8", "wrap": "files", "blocked": ["c3"], "marks": [["K", "a1"]]}` |
//! | [`Position`] | `{"variant": "chess", "custom": false, "chess960": false, "fen": "…"}` |
//!
//! A position names its variant, and does not hold the rules. For a `custom` one, use a reference to
//! the [`Variant`] or to its [`notation::Catalog`] as a `DeserializeSeed`.

#![deny(missing_docs)]

pub mod distance;
pub mod draw;
mod error;
pub mod geometry;
pub mod graph;
pub mod input;
mod interrupt;
pub mod notation;
pub mod pgn;
pub mod piece;
pub mod plan;
mod processor;
pub mod rules;
mod sort;
mod text;

pub use distance::{Navigator, knight_distance};
pub use error::{Error, ErrorKind, Result, Warning, WarningKind};
pub use geometry::{Board, Offset, Shade, Side, Square};
pub use interrupt::Interrupt;
pub use piece::Piece;
pub use rules::{Game, Move, Position, Variant};
pub use text::printable;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
