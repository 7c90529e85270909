//! Games in Portable Game Notation.
//!
//! A [`Reader`] gives each game as a [`Record`], which is played on request: as a bare
//! [`Game`](crate::Game), or as a [`GameTree`] with its variations and annotations. A tree prints as PGN.
//!
//! The reader takes what sites, programs and people write:
//!
//! - comments, annotation signs and `%` lines, and variations up to 1,000 deep;
//! - moves in any form that [`Position::parse_move`](crate::rules::Position::parse_move) reads;
//! - results with any dash, and those that arbiters give: `1/2-0`, `+--`, `--+` and `0-0`. The
//!   last two are moves unless they end a game whose `Result` tag they match;
//! - tags that are spread over up to 8 lines;
//! - `FEN` and `Variant` tags, with the names that Lichess and python-chess have for variants,
//!   and xiangqi's `Game` and `Format` tags. Without the latter, a game of xiangqi is read with its
//!   ranks from 1 if it is legal so, and else from 0, with a warning;
//! - lines such as `position startpos moves 7g7f 3c3d`, as engines are told a game;
//! - missing tags, results and move numbers, and stray or missing empty lines;
//! - the encodings and line ends of [`input`](crate::input).
//!
//! A game ends at its result, or else where the next one's tags begin, or where the numbering goes
//! back to 1. The last gives a warning, as does text between games that is no game. A comment or a
//! variation that is never closed spoils its own game only. One game may take 16 MiB. Shogi's KIF
//! and CSA files are refused.
//!
//! [`Game::play_line`](crate::rules::Game::play_line) reads moves without tags in the same way.

mod annotations;
mod commands;
mod dialect;
mod header;
mod lexer;
mod line;
mod plies;
mod position_line;
mod reader;
mod record;
mod scan;
mod score;
mod shogi_formats;
mod start;
mod tag_pair;
mod tags;
mod tree;
mod tree_reader;
mod usual;
mod words;
mod writer;

pub use annotations::Annotations;
pub use commands::{Arrow, ArrowColor, Eval};
pub use plies::Ply;
pub use reader::Reader;
pub use record::Record;
pub use tree::{GameTree, Node};
