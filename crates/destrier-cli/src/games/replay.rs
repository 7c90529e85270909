//! `replay`.

use clap::Args;
use destrier::notation::Notation;
use destrier::pgn::{Ply, Record};
use serde::{Serialize, Serializer};

use super::{GameFile, push_json};
use crate::failure::Fallible;
use crate::output::Output;
use crate::position::notation;

/// Play each game of a PGN file, and print its final FEN, or a row for each ply
///
/// A game that cannot be played is reported with its number, line and cause, and the rest are
/// still played; the exit status is then 2. A variant that a game's tags name comes before
/// --variant, and --chess960 applies to every game.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier replay games.pgn
  destrier replay lichess.pgn.zst --plies > plies.csv")]
pub struct Replay {
    /// Print CSV with each ply of the main lines: its move, FEN, clock, eval and comment
    #[arg(long)]
    plies: bool,

    /// Add a column, text, with the move in this notation
    #[arg(long, requires = "plies", ignore_case = true, value_parser = notation())]
    notation: Option<Notation>,

    #[command(flatten)]
    games: GameFile,
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    line: u64,
    #[serde(serialize_with = "tags")]
    tags: &'a Record,
    plies: usize,
    fen: &'a str,
}

fn tags<S: Serializer>(record: &&Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(record.tags())
}

#[derive(Serialize)]
struct PlyJson<'a> {
    game: u64,
    ply: usize,
    san: String,
    uci: String,
    fen: String,
    clock: Option<f64>,
    eval: Option<f64>,
    mate: Option<i32>,
    nags: &'a [u16],
    comment: Option<&'a str>,
    /// The move as `--notation` asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl Replay {
    pub fn run(self, out: &mut Output) -> Fallible {
        let json = out.json;
        if !self.plies {
            return self
                .games
                .answer_each(None, String::new(), out, |it, text| end(it, json, text));
        }
        let columns: Vec<&str> =
            Ply::COLUMNS.iter().copied().chain(self.notation.map(|_| "text")).collect();
        let heading = if json { String::new() } else { columns.join(",") + "\n" };
        self.games.answer_each(None, heading, out, |record, text| {
            for ply in record.tree_without_variations()?.main_line() {
                let written =
                    self.notation.map(|it| ply.before.write_move(ply.played, it)).transpose()?;
                if json {
                    push_json(&ply_json(record.number(), &ply, written), text);
                } else {
                    ply.write_csv(record.number(), written.as_deref(), text);
                }
            }
            Ok(())
        })
    }
}

fn end(record: &Record, json: bool, text: &mut String) -> destrier::Result<()> {
    let fen = record.final_position()?.fen();
    if json {
        let (game, line, plies) = (record.number(), record.line(), record.plies());
        push_json(&GameJson { game, line, tags: record, plies, fen: &fen }, text);
    } else {
        text.extend([&fen, "\n"]);
    }
    Ok(())
}

fn ply_json<'a>(game: u64, ply: &Ply<'a>, text: Option<String>) -> PlyJson<'a> {
    PlyJson {
        game,
        ply: ply.number,
        san: ply.before.san(ply.played),
        uci: ply.before.uci(ply.played),
        fen: ply.after.fen(),
        clock: ply.clock_seconds(),
        eval: ply.pawns(),
        mate: ply.mate(),
        nags: &ply.annotations.nags,
        comment: ply.comment(),
        text,
    }
}
