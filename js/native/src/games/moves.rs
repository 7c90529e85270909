//! The moves of a position.

use destrier::rules::{self, MoveKind, Perft};
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::values::{Move, PlacedPiece};
use crate::convert::json;
use crate::failure::Fallible;

impl Game {
    fn legal(&self, from: Option<String>) -> Fallible<Vec<rules::Move>> {
        Ok(match from {
            Some(from) => self.now().moves_from(from.parse()?)?,
            None => self.now().legal_moves(),
        })
    }
}

#[wasm_bindgen]
impl Game {
    pub fn moves(&self, from: Option<String>) -> Fallible<String> {
        let moves = self.legal(from)?.into_iter().map(|legal| Move::new(self.now(), legal));
        Ok(json(&Vec::from_iter(moves)))
    }

    /// For each of the `moves`, a word that tells it from all others of the variant. JavaScript keeps
    /// the objects of moves by these, since making them takes far longer than finding the moves.
    pub fn move_keys(&self, from: Option<String>) -> Fallible<String> {
        let mut keys = String::with_capacity(512);
        for legal in self.legal(from)? {
            keys += &self.now().uci(legal);
            let form = 2 * u8::from(legal.role().is_promoted()) + legal.side() as u8;
            keys.extend([
                legal.role().letter(),
                char::from(b'0' + form),
                char::from(b'a' + legal.kind() as u8),
                ' ',
            ]);
        }
        keys.pop();
        Ok(keys)
    }

    /// The legal moves in a notation, with spaces between them.
    pub fn written_moves(&self, notation: &str) -> Fallible<String> {
        let mut text = String::with_capacity(512);
        self.now().write_legal_moves(notation.parse()?, &mut text)?;
        Ok(text)
    }

    pub fn parse_move(&self, text: &str, notation: &str) -> Fallible<String> {
        Ok(json(&Move::new(self.now(), self.now().parse_move_in(text, notation.parse()?)?)))
    }

    pub fn write_move(&self, text: &str, notation: &str) -> Fallible<String> {
        Ok(self.now().write_move(self.now().parse_move(text)?, notation.parse()?)?)
    }

    pub fn san(&self, text: &str) -> Fallible<String> {
        Ok(self.now().san(self.now().parse_move(text)?))
    }

    pub fn is_legal(&self, text: &str) -> bool {
        self.now().parse_move(text).is_ok_and(|legal| legal.kind() != MoveKind::Null)
    }

    pub fn gives_check(&self, text: &str) -> Fallible<bool> {
        Ok(self.now().gives_check(self.now().parse_move(text)?)?)
    }

    pub fn is_capture(&self, text: &str) -> Fallible<bool> {
        Ok(self.now().parse_move(text)?.is_capture())
    }

    pub fn captured_piece(&self, text: &str) -> Fallible<String> {
        let victim = self.now().captured_piece(self.now().parse_move(text)?)?;
        Ok(json(&victim.map(|piece| PlacedPiece::new(self.now().variant(), piece))))
    }

    pub fn perft(&self, depth: u32) -> Fallible<u64> {
        Ok(self.now().perft(depth)?)
    }

    pub fn divide(&self, depth: u32) -> Fallible<String> {
        let parts = Perft::new(depth).divide(self.now())?.into_iter();
        Ok(json(&Vec::from_iter(
            parts.map(|(first, nodes)| [self.now().uci(first), nodes.to_string()]),
        )))
    }
}
