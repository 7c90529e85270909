//! Beginning a game, playing it, and changing its position by hand.

use destrier::notation::PositionEditor;
use destrier::rules::{self, Position};
use wasm_bindgen::prelude::*;

use super::values::{Move, PieceHistory};
use super::variant::Variant;
use crate::convert::json;
use crate::failure::{Fallible, warn};

#[wasm_bindgen]
pub struct Game(pub(crate) rules::Game);

impl Game {
    pub(crate) fn at(position: Position) -> Self {
        Self(rules::Game::from_position(position))
    }

    pub(crate) fn now(&self) -> &Position {
        self.0.position()
    }

    pub(crate) fn history_of(&self, square: &str, origin: bool) -> Fallible<rules::PieceHistory> {
        let follow = if origin { rules::Game::history_of_origin } else { rules::Game::history };
        Ok(follow(&self.0, square.parse()?)?)
    }

    /// The position that `change` makes, unless that is this one.
    fn edited(
        &self,
        change: impl FnOnce(&mut PositionEditor) -> destrier::Result<&mut PositionEditor>,
    ) -> Fallible<Option<Self>> {
        let (position, dropped) = change(&mut self.now().edit())?.finish()?;
        warn(&dropped);
        Ok((position != *self.now()).then(|| Self::at(position)))
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(variant: &Variant, fen: Option<String>) -> Fallible<Self> {
        let Some(fen) = fen else { return Ok(Self::at(variant.0.start())) };
        let (start, doubts) = Position::from_fen_with_warnings(&variant.0, &fen)?;
        warn(&doubts);
        Ok(Self::at(start))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn position(&self) -> Self {
        Self::at(self.now().clone())
    }

    pub fn root(&self) -> Self {
        Self::at(self.0.start().clone())
    }

    pub fn mirrored(&self) -> Self {
        Self::at(self.now().mirrored())
    }

    pub fn after(&self, text: &str) -> Fallible<Self> {
        let mut position = self.now().clone();
        position.play_text(text)?;
        Ok(Self::at(position))
    }

    pub fn play_line(&mut self, moves: &str, letters: Option<String>) -> Fallible<()> {
        let letters = letters.map(|letters| letters.parse()).transpose()?;
        warn(&self.0.play_line_with_letters(moves, letters.as_ref())?);
        Ok(())
    }

    pub fn play(&mut self, text: &str) -> Fallible<()> {
        Ok(self.0.play(text).map(drop)?)
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|undone| json(&Move::new(self.now(), undone)))
    }

    pub fn peek(&self) -> Option<String> {
        Some(json(&Move::new(&self.0.previous_position()?, self.0.last_move()?)))
    }

    pub fn move_stack(&self) -> String {
        let steps = self.0.positions().zip(self.0.moves());
        json(&Vec::from_iter(steps.map(|(before, &played)| Move::new(&before, played))))
    }

    pub fn uci_moves(&self) -> String {
        let steps = self.0.positions().zip(self.0.moves());
        json(&Vec::from_iter(steps.map(|(before, &played)| before.uci(played))))
    }

    pub fn repetitions(&self) -> usize {
        self.0.repetitions()
    }

    pub fn status(&self) -> String {
        self.0.status().to_string()
    }

    pub fn history(&self, square: &str, origin: bool) -> Fallible<String> {
        Ok(json(&PieceHistory::new(self.now().variant(), &self.history_of(square, origin)?)))
    }

    pub fn with_turn(&self, side: &str) -> Fallible<Option<Self>> {
        self.edited(|editor| Ok(editor.set_turn(side.parse()?)))
    }

    pub fn with_en_passant(&self, square: Option<String>) -> Fallible<Option<Self>> {
        self.edited(|editor| Ok(editor.set_en_passant(square.map(|it| it.parse()).transpose()?)))
    }

    pub fn with_piece(&self, square: &str, symbol: Option<String>) -> Fallible<Option<Self>> {
        self.edited(|editor| match symbol {
            Some(symbol) => editor.put_symbol(square.parse()?, &symbol),
            None => editor.remove(square.parse()?),
        })
    }

    pub fn cleared(&self) -> Fallible<Option<Self>> {
        self.edited(|editor| Ok(editor.clear()))
    }

    pub fn with_castling(&self, rights: &str) -> Fallible<Option<Self>> {
        self.edited(|editor| Ok(editor.set_castling(rights)))
    }

    pub fn with_hand(&self, side: &str, piece: &str, count: u8) -> Fallible<Option<Self>> {
        let role = self.now().variant().role(piece)?;
        self.edited(|editor| editor.set_hand(side.parse()?, role, count))
    }

    pub fn with_counters(
        &self,
        halfmove_clock: u32,
        fullmove_number: u32,
    ) -> Fallible<Option<Self>> {
        self.edited(|editor| Ok(editor.set_counters(halfmove_clock, fullmove_number)))
    }
}
