//! The library's plain values, as `js/src/games/values.ts` types them.

use destrier::rules::{self, Position, Role, Variant};
use serde::Serialize;

use crate::convert::{json, texts};

fn name(variant: &Variant, role: Role) -> String {
    variant[role].name().to_owned()
}

#[derive(Serialize)]
pub struct PlacedPiece {
    square: String,
    side: String,
    name: String,
    letter: String,
    symbol: String,
}

impl PlacedPiece {
    pub fn new(variant: &Variant, piece: rules::PlacedPiece) -> Self {
        let letter = piece.role().to_string();
        Self {
            square: piece.square().to_string(),
            side: piece.side().to_string(),
            name: name(variant, piece.role()),
            symbol: match piece.side() {
                destrier::Side::White => letter.clone(),
                destrier::Side::Black => letter.to_ascii_lowercase(),
            },
            letter,
        }
    }
}

pub fn pieces(variant: &Variant, pieces: impl IntoIterator<Item = rules::PlacedPiece>) -> String {
    json(&Vec::from_iter(pieces.into_iter().map(|piece| PlacedPiece::new(variant, piece))))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    uci: String,
    from_square: String,
    to_square: String,
    side: String,
    piece: String,
    kind: String,
    promotion: Option<String>,
    gated: Option<PlacedPiece>,
    wall: Option<String>,
}

impl Move {
    pub fn new(before: &Position, legal: rules::Move) -> Self {
        let variant = before.variant();
        Self {
            uci: before.uci(legal),
            from_square: legal.from().to_string(),
            to_square: legal.to().to_string(),
            side: legal.side().to_string(),
            piece: name(variant, legal.role()),
            kind: legal.kind().to_string(),
            promotion: legal.promotion().map(|role| name(variant, role)),
            gated: legal.gated().map(|gated| PlacedPiece::new(variant, gated)),
            wall: legal.wall().map(|wall| wall.to_string()),
        }
    }
}

#[derive(Serialize)]
pub struct Outcome {
    termination: String,
    winner: Option<String>,
    result: &'static str,
}

impl From<rules::Outcome> for Outcome {
    fn from(outcome: rules::Outcome) -> Self {
        let winner = outcome.winner().map(|side| side.to_string());
        Self { termination: outcome.ending().to_string(), winner, result: outcome.score() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PieceMove {
    ply: usize,
    from_square: String,
    to_square: String,
    traversed: Vec<String>,
    kind: String,
    promotion: Option<String>,
    side: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PieceHistory {
    origin: PlacedPiece,
    current: Option<PlacedPiece>,
    captured_at: Option<usize>,
    moves: Vec<PieceMove>,
    captured_plies: Vec<usize>,
    holder: Option<String>,
}

impl PieceHistory {
    pub fn new(variant: &Variant, history: &rules::PieceHistory) -> Self {
        let step = |step: &rules::PieceMove| PieceMove {
            ply: step.ply(),
            from_square: step.from().to_string(),
            to_square: step.to().to_string(),
            traversed: texts(step.traversed()),
            kind: step.kind().to_string(),
            promotion: step.promotion().map(|role| name(variant, role)),
            side: step.side().to_string(),
        };
        Self {
            origin: PlacedPiece::new(variant, history.origin()),
            current: history.current().map(|piece| PlacedPiece::new(variant, piece)),
            captured_at: history.captured_at(),
            moves: history.moves().iter().map(step).collect(),
            captured_plies: history.captured_plies().to_vec(),
            holder: history.holder().map(|side| side.to_string()),
        }
    }
}
