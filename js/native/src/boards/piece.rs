//! Pieces, which JavaScript holds as their Betza notation.

use destrier::draw::Diagram;
use destrier::piece::{NamedPiece, Step};
use destrier::{Board, Offset, Piece};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::json;
use crate::failure::{Failure, Fallible};
use crate::picture::Picture;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StepValue {
    offset: [i64; 2],
    range: Option<u32>,
    gait: String,
    first_move: bool,
    before: Vec<[i64; 2]>,
    after: Vec<[i64; 2]>,
}

#[wasm_bindgen]
pub fn piece_names() -> String {
    json(&Vec::from_iter(NamedPiece::all().iter().map(NamedPiece::name)))
}

#[wasm_bindgen]
pub fn piece_betza(definition: &str, side: &str) -> Fallible<String> {
    match definition.parse::<Piece>()?.for_side(side.parse()?).to_string() {
        betza if betza.is_empty() => Err(Failure::invalid("the piece has no moves")),
        betza => Ok(betza),
    }
}

#[wasm_bindgen]
pub fn leaper_betza(p: u32, q: u32) -> Fallible<String> {
    Ok(Piece::leaper(p, q)?.to_string())
}

/// `leaps` has the two numbers of each leap in turn.
#[wasm_bindgen]
pub fn leaps_betza(leaps: &[i64]) -> Fallible<String> {
    let leaps = leaps.as_chunks().0.iter().map(|&[dx, dy]| Offset::new(dx, dy));
    Ok(Piece::from_leaps(leaps)?.to_string())
}

/// Its name and its description, or null.
#[wasm_bindgen]
pub fn piece_name(betza: &str) -> Fallible<String> {
    Ok(json(&NamedPiece::of(&betza.parse()?).map(|named| [named.name(), named.description()])))
}

#[wasm_bindgen]
pub fn piece_steps(betza: &str, captures: bool) -> Fallible<String> {
    let (piece, pair) = (betza.parse::<Piece>()?, |jump: Offset| [jump.dx, jump.dy]);
    let value = |step: &Step| StepValue {
        offset: pair(step.offset()),
        range: step.range(),
        gait: step.gait().to_string(),
        first_move: step.is_first_move(),
        before: step.before().map(pair).collect(),
        after: step.after().map(pair).collect(),
    };
    let steps = if captures { piece.captures() } else { piece.moves() };
    Ok(json(&Vec::from_iter(steps.iter().map(value))))
}

#[wasm_bindgen]
pub fn piece_picture(betza: &str) -> Fallible<Picture> {
    Ok(Picture::new(Diagram::piece(&betza.parse()?)?, &Board::infinite()))
}
