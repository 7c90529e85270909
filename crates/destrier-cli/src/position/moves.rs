//! `moves`.

use clap::Args;
use destrier::Square;
use destrier::draw::Diagram;
use destrier::notation::Notation;
use destrier::rules::{Move, MoveKind, Position};
use serde::Serialize;

use super::{PositionArgs, TypedSquare, names, notation};
use crate::failure::Fallible;
use crate::output::{self, Output};
use crate::picture::PictureArgs;

/// List the legal moves of a position, or of one piece
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier moves g1
  destrier moves --variant xiangqi --notation wxf
  destrier moves f1 --moves \"e4 e5\" -o bishop.png")]
pub struct Moves {
    /// Only the moves of the piece on this square; also white-king or black-king
    square: Option<String>,

    /// Write the moves as g1f3, not as Nf3
    #[arg(long)]
    uci: bool,

    /// The notation of the moves: usi is for shogi, and iccs, wxf and chinese for xiangqi [default: san]
    #[arg(long, conflicts_with = "uci", ignore_case = true, value_parser = notation())]
    notation: Option<Notation>,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    moves: Vec<MoveJson<'a>>,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    san: String,
    uci: String,
    piece: &'a str,
    side: String,
    from: String,
    to: String,
    kind: String,
    promotion: Option<&'a str>,
    gated: Option<GatedJson<'a>>,
    wall: Option<String>,
    /// The move as `--notation` asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
struct GatedJson<'a> {
    piece: &'a str,
    square: String,
}

impl Moves {
    pub fn run(self, out: &mut Output) -> Fallible {
        let game = self.position.game()?;
        let position = game.position();
        let notation =
            self.notation.unwrap_or(if self.uci { Notation::Uci } else { Notation::San });
        notation.check(position.variant())?;
        let spot = self.square.map(|typed| TypedSquare::read(&typed, position)).transpose()?;
        let mut moves = match &spot {
            Some(spot) => position.moves_from(spot.square)?,
            None => position.legal_moves(),
        };
        moves.sort_by_key(|legal| (legal.kind() == MoveKind::Drop, legal.from(), legal.to()));
        if self.picture.wanted() {
            let arrows = moves.iter().map(|legal| (legal.from(), legal.to()));
            self.picture.save(Diagram::game(&game).with_arrows(arrows))?;
        }
        if out.json {
            let describe = |&legal| {
                let text = self
                    .notation
                    .map(|notation| position.write_move(legal, notation))
                    .transpose()?;
                Ok(MoveJson { text, ..json(position, legal, spot.as_ref()) })
            };
            return out
                .json_line(&Json { moves: moves.iter().map(describe).collect::<Fallible<_>>()? });
        }
        if moves.is_empty() {
            output::note(why_none(position, spot.as_ref()));
        }
        moves.into_iter().try_for_each(|legal| out.line(position.write_move(legal, notation)?))
    }
}

fn json<'a>(position: &'a Position, legal: Move, spot: Option<&TypedSquare>) -> MoveJson<'a> {
    let name = |square: Square| spot.map_or_else(|| square.to_string(), |spot| spot.name(square));
    MoveJson {
        san: position.san(legal),
        uci: position.uci(legal),
        piece: names::role(position, legal.role()),
        side: legal.side().to_string(),
        from: name(legal.from()),
        to: name(legal.to()),
        kind: legal.kind().to_string(),
        promotion: legal.promotion().map(|role| names::role(position, role)),
        gated: legal.gated().map(|it| GatedJson {
            piece: names::role(position, it.role()),
            square: name(it.square()),
        }),
        wall: legal.wall().map(name),
        text: None,
    }
}

fn why_none(position: &Position, spot: Option<&TypedSquare>) -> String {
    let turn = position.turn();
    let Some(spot) = spot else {
        let outcome = position.outcome().map(|outcome| format!(": {outcome}"));
        return format!("{turn} has no legal move{}", outcome.unwrap_or_default());
    };
    let square = spot.as_typed();
    match position.piece_at(spot.square).map(|piece| (piece.side(), names::piece(position, piece)))
    {
        None => format!("there is no piece on {square}"),
        Some((side, piece)) if side == turn => format!("the {piece} on {square} has no legal move"),
        Some((_, piece)) => format!("{square} holds a {piece}, and it is {turn}'s turn"),
    }
}
