//! `pgn`.

use std::num::NonZeroU64;

use clap::Args;
use destrier::notation::Notation;
use serde::Serialize;

use super::{GameFile, push_json};
use crate::failure::Fallible;
use crate::numbers::from_one;
use crate::output::Output;
use crate::position::notation;

/// Write the games of a file as clean PGN, with their tags, comments and variations
///
/// A game with an illegal move is reported with its number, line and cause, and the rest are still
/// written; the exit status is then 2.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier pgn games.pgn --game 2 --no-variations
  destrier pgn partien.pgn --letters KDTLS > games.pgn")]
pub struct Pgn {
    /// Only this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroU64>)]
    game: Option<NonZeroU64>,

    /// Leave out the comments, with their clocks, evals and arrows
    #[arg(long)]
    no_comments: bool,

    /// Leave out the variations, which then need not be legal
    #[arg(long)]
    no_variations: bool,

    /// The notation of the moves: usi is for shogi, and iccs, wxf and chinese for xiangqi [default: san]
    #[arg(long, ignore_case = true, value_parser = notation())]
    notation: Option<Notation>,

    #[command(flatten)]
    games: GameFile,
}

#[derive(Serialize)]
struct Json {
    game: u64,
    line: u64,
    pgn: String,
}

impl Pgn {
    pub fn run(self, out: &mut Output) -> Fallible {
        let json = out.json;
        self.games.answer_each(self.game, String::new(), out, |record, text| {
            let mut tree =
                if self.no_variations { record.tree_without_variations() } else { record.tree() }?;
            if self.no_comments {
                tree.remove_comments();
            }
            let pgn = tree.to_pgn(self.notation.unwrap_or_default())?;
            if json {
                push_json(&Json { game: record.number(), line: record.line(), pgn }, text);
            } else {
                text.extend([&pgn, "\n"]);
            }
            Ok(())
        })
    }
}
