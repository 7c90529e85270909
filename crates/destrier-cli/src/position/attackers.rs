//! `attackers`.

use clap::Args;
use destrier::Side;
use destrier::draw::Diagram;
use serde::Serialize;

use super::PositionArgs;
use super::names::{self, TypedSquare};
use crate::failure::Fallible;
use crate::output::{self, Output};
use crate::picture::PictureArgs;

/// List the pieces that attack a square
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier attackers black-king --moves \"e4 f5 Qh5\"
  destrier attackers d5 --by white --xray --pgn game.pgn --ply 30")]
pub struct Attackers {
    /// The square; also white-king or black-king
    square: String,

    /// Only white's or black's [default: both for a square, the enemy for a king]
    #[arg(long, value_name = "SIDE")]
    by: Option<Side>,

    /// Add the pieces lined up behind an attacker, nearest first
    #[arg(long)]
    xray: bool,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    square: String,
    attackers: Vec<AttackerJson<'a>>,
}

#[derive(Serialize)]
struct AttackerJson<'a> {
    square: String,
    side: String,
    piece: &'a str,
    xray: bool,
}

impl Attackers {
    pub fn run(self, out: &mut Output) -> Fallible {
        let game = self.position.game()?;
        let position = game.position();
        let spot = TypedSquare::read(&self.square, position)?;
        let by = self.by.or(spot.king.map(|side| !side));
        let mut direct = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| by.is_none_or(|by| by == side)) {
            direct.extend(position.attackers(spot.square, side)?);
        }
        let lined_up = match by {
            _ if !self.xray => Vec::new(),
            Some(side) => position.xray_attackers(spot.square, side)?,
            None => position.all_xray_attackers(spot.square)?,
        };
        let behind =
            lined_up.into_iter().filter(|piece| !direct.contains(piece)).map(|piece| (piece, true));
        let attackers: Vec<_> = direct.iter().map(|&piece| (piece, false)).chain(behind).collect();
        if self.picture.wanted() {
            let arrows = attackers.iter().map(|(piece, _)| (piece.square(), spot.square));
            self.picture.save(Diagram::game(&game).with_target(spot.square).with_arrows(arrows))?;
        }
        if out.json {
            let attackers = attackers.iter().map(|&(piece, xray)| AttackerJson {
                square: spot.name(piece.square()),
                side: piece.side().to_string(),
                piece: names::role(position, piece.role()),
                xray,
            });
            let square = spot.name(spot.square);
            return out.json_line(&Json { square, attackers: attackers.collect() });
        }
        if attackers.is_empty() {
            let nothing = by.map_or("nothing".into(), |side| format!("no {side} piece"));
            output::note(format_args!("{nothing} attacks {}", spot.name(spot.square)));
        }
        attackers.into_iter().try_for_each(|(piece, xray)| {
            let (square, xray) = (spot.name(piece.square()), if xray { " (x-ray)" } else { "" });
            out.line(format_args!("{square} {}{xray}", names::piece(position, piece)))
        })
    }
}
