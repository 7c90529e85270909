//! The operations of EPD.

use destrier::notation::{self, EpdValue};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::values::Move;
use super::variant::Variant;
use crate::convert::json;
use crate::failure::Fallible;

#[wasm_bindgen]
pub struct Epd(notation::Epd);

#[derive(Serialize)]
#[serde(untagged)]
enum Value {
    Empty,
    Move(Box<Move>),
    Moves(Vec<Move>),
    Number(f64),
    Text(String),
}

#[wasm_bindgen]
impl Epd {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game) -> Self {
        Self(notation::Epd::new(game.now().clone()))
    }

    pub fn set(&mut self, opcode: &str, operands: Vec<String>) -> Fallible<()> {
        Ok(self.0.set(opcode, operands)?)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// The full FEN of a line, and its operations.
    pub fn read(variant: &Variant, line: &str) -> Fallible<String> {
        let epd = notation::Epd::parse(&variant.0, line)?;
        let value = |value| match value {
            EpdValue::Empty => Value::Empty,
            EpdValue::Move(legal) => Value::Move(Box::new(Move::new(epd.position(), legal))),
            EpdValue::Moves(moves) => {
                Value::Moves(moves.iter().map(|(before, it)| Move::new(before, *it)).collect())
            }
            EpdValue::Integer(whole) if whole.unsigned_abs() < 1 << 53 => {
                Value::Number(whole as f64)
            }
            // A number of JavaScript would lose its last digits.
            EpdValue::Integer(whole) => Value::Text(whole.to_string()),
            EpdValue::Float(number) => Value::Number(number),
            EpdValue::Text(text) => Value::Text(text),
            _ => unreachable!("the library that this is built with has no other kind"),
        };
        let operations = epd.values()?.into_iter().map(|(opcode, it)| (opcode, value(it)));
        Ok(json(&(epd.position().full_fen(), Vec::from_iter(operations))))
    }
}
