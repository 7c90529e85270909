//! What stands where in a position, what it attacks, and whether the game is over.

use destrier::plan::Control;
use destrier::rules::{Position, Wing};
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::values::{Outcome, PlacedPiece, pieces};
use crate::convert::{json, texts};
use crate::failure::{Failure, Fallible};

impl Game {
    pub(crate) fn attack_counts(&self, xray: bool) -> Control {
        if xray { Control::xray(self.now()) } else { Control::new(self.now()) }
    }
}

#[wasm_bindgen]
impl Game {
    pub fn turn(&self) -> String {
        self.now().turn().to_string()
    }

    pub fn en_passant_square(&self) -> Option<String> {
        self.now().en_passant_squares().first().map(ToString::to_string)
    }

    pub fn castling_rook(&self, side: &str, kingside: bool) -> Fallible<Option<String>> {
        let wing = if kingside { Wing::Kingside } else { Wing::Queenside };
        Ok(self.now().castling_rook(side.parse()?, wing).map(|rook| rook.to_string()))
    }

    pub fn halfmove_clock(&self) -> u32 {
        self.now().halfmove_clock()
    }

    pub fn fullmove_number(&self) -> u32 {
        self.now().fullmove_number()
    }

    /// Its walls, and which edges are joined.
    pub fn board(&self) -> String {
        let board = self.now().board();
        json(&(texts(board.blocked()), board.wrap().to_string()))
    }

    pub fn fen(&self) -> String {
        self.now().fen()
    }

    pub fn full_fen(&self) -> String {
        self.now().full_fen()
    }

    pub fn shredder_fen(&self) -> String {
        self.now().shredder_fen()
    }

    pub fn sfen(&self) -> Fallible<String> {
        Ok(self.now().sfen()?)
    }

    pub fn key(&self) -> u64 {
        self.now().key()
    }

    pub fn planes(&self) -> Vec<u8> {
        let mut planes = Vec::new();
        self.now().extend_planes(&mut planes);
        planes
    }

    pub fn all_planes(&self) -> Fallible<Vec<u8>> {
        let length = self.planes().len().saturating_mul(self.0.moves().len() + 1);
        if length > 1 << 30 {
            return Err(Failure::limit("the planes are past the limit of 1 GiB"));
        }
        let mut planes = Vec::with_capacity(length);
        self.0.positions().for_each(|position| position.extend_planes(&mut planes));
        Ok(planes)
    }

    pub fn problems(&self) -> String {
        json(&texts(self.now().problems()))
    }

    pub fn hand(&self, side: &str) -> Fallible<String> {
        let hand = self.now().hand(side.parse()?);
        Ok(json(&Vec::from_iter(hand.iter().map(|(role, count)| (role.to_string(), count)))))
    }

    pub fn piece_at(&self, square: &str) -> Fallible<String> {
        let square = square.parse()?;
        if !self.now().bounds().contains(square) {
            self.now().board().check(square)?;
        }
        Ok(json(&self.now().piece_at(square).map(|it| PlacedPiece::new(self.now().variant(), it))))
    }

    pub fn all_pieces(&self) -> String {
        pieces(self.now().variant(), self.now().pieces())
    }

    pub fn squares_of(&self, piece: &str, side: &str) -> Fallible<String> {
        Ok(json(&texts(self.now().squares_of(side.parse()?, self.now().variant().role(piece)?))))
    }

    pub fn kings(&self, side: &str) -> Fallible<String> {
        Ok(json(&texts(self.now().kings(side.parse()?))))
    }

    pub fn attacks(&self, square: &str) -> Fallible<String> {
        Ok(json(&texts(self.now().attacks_from(square.parse()?)?)))
    }

    pub fn attackers(&self, side: &str, square: &str, xray: bool) -> Fallible<String> {
        let find = if xray { Position::xray_attackers } else { Position::attackers };
        Ok(pieces(self.now().variant(), find(self.now(), square.parse()?, side.parse()?)?))
    }

    pub fn checkers(&self) -> String {
        pieces(self.now().variant(), self.now().checkers())
    }

    /// The pinned piece, the pinner and the king of each pin.
    pub fn pins(&self, side: &str) -> Fallible<String> {
        let value = |piece| PlacedPiece::new(self.now().variant(), piece);
        let pins = self.now().pins(side.parse()?).into_iter();
        Ok(json(&Vec::from_iter(pins.map(|pin| [pin.pinned, pin.pinner, pin.king].map(value)))))
    }

    pub fn control(&self, side: &str, xray: bool) -> Fallible<String> {
        Ok(json(&Vec::from_iter(self.attack_counts(xray).rows(side.parse()?))))
    }

    pub fn is_check(&self) -> bool {
        self.now().is_check()
    }

    pub fn is_checkmate(&self) -> bool {
        self.now().is_checkmate()
    }

    pub fn is_stalemate(&self) -> bool {
        self.now().is_stalemate()
    }

    pub fn is_insufficient_material(&self) -> bool {
        self.now().is_insufficient_material()
    }

    pub fn outcome(&self, claim_draw: bool) -> Option<String> {
        let outcome = match claim_draw {
            true => self.0.claimable_outcome(),
            false => self.0.automatic_outcome(),
        };
        outcome.map(|outcome| json(&Outcome::from(outcome)))
    }
}
