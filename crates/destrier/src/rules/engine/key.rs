//! What makes two positions the same.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::filter::{Matches, MoveFilter};
use crate::rules::moves::MoveKind;

impl<B: Bitboard> Engine<B> {
    /// The squares on which a capture en passant is legal.
    pub fn en_passant_targets(&self, state: &State<B>) -> B {
        let types = self.side(state.info.turn).en_passant_capturers;
        B::of(self.passed_squares(state).squares().filter(|&target| {
            let filter =
                MoveFilter { types, target: Some(target), castling: false, ..MoveFilter::NO_DROPS };
            let mut found = Matches::new();
            self.find(state, &filter, &mut found);
            found.iter().any(|found| found.kind() == MoveKind::EnPassant)
        }))
    }

    pub fn key(&self, state: &State<B>) -> u64 {
        let info = state.info;
        let rooks = B::of(self.castling_rights(state).into_iter().flatten().map(|(_, rook)| rook));
        let sets = [state.side(Side::White), state.walls, rooks, self.en_passant_targets(state)];
        let by_type = self.ruleset.type_ids().map(|id| state.of_type(id));
        let words = sets.into_iter().chain(by_type).flat_map(B::words);
        let first = u32::from_le_bytes([
            info.turn as u8,
            info.checks_left[0],
            info.checks_left[1],
            info.leap_rights,
        ]);
        let key = words.fold(scramble(first.into()), |key, word| scramble(key ^ word));
        if self.uses_hands || self.changes_more_than_board {
            self.with_hands_and_gates(state, key)
        } else {
            key
        }
    }

    fn with_hands_and_gates(&self, state: &State<B>, key: u64) -> u64 {
        let hands = state.hands();
        let (counts, _) = hands.as_flattened().as_chunks();
        let gates = state.variant_info.gates.map(u64::from);
        let words = counts.iter().map(|&counts| u64::from_le_bytes(counts)).chain(gates);
        words.chain(state.promoted_pawns.words()).fold(key, |key, word| scramble(key ^ word))
    }
}

/// A one-to-one map in which every bit of the input bears on every bit of the output. Multiplying
/// by an odd number spreads bits upward, and the shifts bring the high ones back down.
fn scramble(mut word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    for _ in 0..2 {
        word = (word ^ word >> 32).wrapping_add(ODD).wrapping_mul(ODD);
    }
    word ^ word >> 29
}
