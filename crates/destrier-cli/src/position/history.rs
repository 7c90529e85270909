//! `history`.

use clap::Args;
use destrier::draw::Diagram;
use destrier::rules::{Game, MoveKind, PieceHistory, PieceMove, Position};
use serde::Serialize;

use super::PositionArgs;
use super::names::{self, TypedSquare};
use crate::failure::Fallible;
use crate::output::Output;
use crate::picture::PictureArgs;

/// Follow one piece through a game
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier history c4 --moves \"e4 e5 Bc4\"
  destrier history g1 --origin --pgn game.pgn -o knight.svg")]
pub struct History {
    /// Where the piece stands now; also white-king or black-king
    square: String,

    /// Follow the piece that began on SQUARE, even if it was captured
    #[arg(long)]
    origin: bool,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    piece: &'a str,
    side: String,
    origin: String,
    square: Option<String>,
    captured: bool,
    captured_at: Option<usize>,
    captured_plies: Vec<usize>,
    holder: Option<String>,
    moves: Vec<MoveJson<'a>>,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    ply: usize,
    side: String,
    from: String,
    to: String,
    traversed: Vec<String>,
    kind: String,
    promotion: Option<&'a str>,
}

impl History {
    pub fn run(self, out: &mut Output) -> Fallible {
        let game = self.position.game()?;
        let position = game.position();
        let spot =
            TypedSquare::read(&self.square, if self.origin { game.start() } else { position })?;
        let history = if self.origin {
            game.history_of_origin(spot.square)
        } else {
            game.history(spot.square)
        }?;
        if self.picture.wanted() {
            // A captured piece is shown in the last position that has it.
            let last = history.captured_at().and_then(|ply| game.positions().nth(ply - 1));
            let diagram = Diagram::position(last.as_ref().unwrap_or(position));
            self.picture.save(diagram.with_history(&history))?;
        }
        let json = json(position, &history, &spot);
        if out.json {
            return out.json_line(&json);
        }
        out.line(format_args!(
            "{} from {}",
            names::piece(position, history.origin()),
            json.origin
        ))?;
        let mut captures = history.captured_plies().iter().peekable();
        let mut square = json.origin.as_str();
        for (step, told) in history.moves().iter().zip(&json.moves) {
            if let Some(ply) = captures.next_if(|&&ply| ply < step.ply()) {
                out.line(format_args!("ply {ply}: captured on {square}"))?;
            }
            out.line(describe(&game, step, told))?;
            square = &told.to;
        }
        match (captures.next(), history.holder()) {
            (Some(ply), Some(side)) => {
                out.line(format_args!("ply {ply}: captured on {square}, and now in {side}'s hand"))
            }
            (Some(ply), None) => out.line(format_args!("ply {ply}: captured on {square}")),
            (None, _) if history.moves().is_empty() => out.line("it has not moved"),
            (None, _) => Ok(()),
        }
    }
}

fn describe(game: &Game, step: &PieceMove, told: &MoveJson<'_>) -> String {
    if step.kind() == MoveKind::Drop {
        // A piece that enters by a gate comes in as a drop does.
        let is_gated = game.moves()[step.ply() - 1].gated().is_some();
        let verb = if is_gated { "brought in" } else { "dropped" };
        return format!("ply {}: {verb} on {} by {}", told.ply, told.to, told.side);
    }
    let mut line = format!("ply {}: {} -> {}", told.ply, told.from, told.to);
    if !told.traversed.is_empty() {
        line += &format!(" through {}", told.traversed.join(", "));
    }
    match step.promotion() {
        Some(role) => {
            line + &format!(" ({} to {})", told.kind, names::local(game.position(), role))
        }
        None if step.kind() != MoveKind::Quiet => line + &format!(" ({})", told.kind),
        None => line,
    }
}

fn json<'a>(position: &'a Position, history: &PieceHistory, spot: &TypedSquare) -> Json<'a> {
    let moves = history.moves().iter().map(|step| MoveJson {
        ply: step.ply(),
        side: step.side().to_string(),
        from: spot.name(step.from()),
        to: spot.name(step.to()),
        traversed: step.traversed().iter().map(|&square| spot.name(square)).collect(),
        kind: step.kind().to_string(),
        promotion: step.promotion().map(|role| names::role(position, role)),
    });
    let origin = history.origin();
    Json {
        piece: names::role(position, origin.role()),
        side: origin.side().to_string(),
        origin: spot.name(origin.square()),
        square: history.current().map(|piece| spot.name(piece.square())),
        captured: history.captured_at().is_some(),
        captured_at: history.captured_at(),
        captured_plies: history.captured_plies().to_vec(),
        holder: history.holder().map(|side| side.to_string()),
        moves: moves.collect(),
    }
}
