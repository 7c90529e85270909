//! `show`.

use std::collections::BTreeMap;

use clap::{Args, ValueEnum};
use destrier::Side;
use destrier::draw::{Diagram, TextStyle};
use destrier::rules::Game;
use serde::Serialize;

use super::{PositionArgs, names};
use crate::failure::Fallible;
use crate::output::Output;
use crate::picture::PictureArgs;

/// Show a position
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier show --moves \"e4 e5 Nf3\"
  destrier show --variant capablanca --style fen
  destrier show --pgn games.pgn --game 2 --ply 40 --flip -o position.svg")]
pub struct Show {
    /// How to print the position
    #[arg(long, value_enum, default_value_t = Style::Pretty)]
    style: Style,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Style {
    /// The board with coordinates, and whose turn it is
    Pretty,
    /// Rows of cells, top rank first, White in capitals
    Grid,
    /// The FEN alone
    Fen,
    /// The SFEN alone, for shogi and its variants
    Sfen,
    /// The game that leads to it, as PGN
    Pgn,
}

#[derive(Serialize)]
struct Json<'a> {
    variant: &'a str,
    fen: String,
    turn: String,
    check: bool,
    outcome: Option<String>,
    winner: Option<String>,
    claimable: bool,
    kings: Kings,
    hands: Hands<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sfen: Option<String>,
}

/// How many pieces each side holds, by their name.
#[derive(Serialize)]
struct Hands<'a> {
    white: BTreeMap<&'a str, usize>,
    black: BTreeMap<&'a str, usize>,
}

#[derive(Serialize)]
struct Kings {
    white: Vec<String>,
    black: Vec<String>,
}

impl Show {
    pub fn run(self, out: &mut Output) -> Fallible {
        let is_pgn = matches!(self.style, Style::Pgn) && !out.json;
        let tree = is_pgn.then(|| self.position.tree()).transpose()?;
        let game = match &tree {
            Some(tree) => tree.game(tree.end_of_line(tree.root())),
            None => self.position.game()?,
        };
        if self.picture.wanted() {
            self.picture.save(Diagram::game(&game))?;
        }
        if out.json {
            return out.json_line(&json(&game));
        }
        match self.style {
            Style::Fen => out.line(game.position().fen()),
            Style::Sfen => out.line(game.position().sfen()?),
            Style::Pgn => {
                let pgn = tree.iter().map(ToString::to_string).collect::<String>();
                out.lines(pgn.as_bytes())
            }
            Style::Grid => self.picture.print_as(Diagram::game(&game), TextStyle::Grid, out),
            Style::Pretty => {
                self.picture.print(Diagram::game(&game), out)?;
                out.line(game.status())
            }
        }
    }
}

fn json(game: &Game) -> Json<'_> {
    let (position, outcome) = (game.position(), game.outcome());
    let [white, black] = Side::BOTH.map(|side| names::squares(&position.kings(side)));
    let hand = |side| {
        let mut counts = BTreeMap::new();
        for (role, count) in position.hand(side).iter() {
            *counts.entry(names::role(position, role)).or_default() += count;
        }
        counts
    };
    Json {
        variant: position.variant().name(),
        fen: position.fen(),
        turn: position.turn().to_string(),
        check: position.is_check(),
        outcome: outcome.map(|outcome| outcome.ending().to_string()),
        winner: outcome.and_then(|outcome| outcome.winner()).map(|side| side.to_string()),
        claimable: outcome.is_some_and(|outcome| outcome.must_be_claimed()),
        kings: Kings { white, black },
        hands: Hands { white: hand(Side::White), black: hand(Side::Black) },
        sfen: position.sfen().ok(),
    }
}
