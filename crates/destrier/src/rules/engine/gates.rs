//! Gates: the squares of the pieces that have not left their first rank.

use super::bitboard::Bitboard;
use super::sink::Sink;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::definition::Nature;
use crate::rules::move_set::MoveSet;
use crate::rules::moves::Move;

impl<B: Bitboard> Engine<B> {
    #[inline(always)]
    pub(super) fn gates(&self, state: &State<B>, side: Side) -> B {
        let files = state.variant_info.gates[side as usize];
        B::from_word(files.into()).shifted(self.side(side).home as isize)
    }

    /// Gives the moves of `set`, which leave a gate, again with each piece that may enter there.
    #[inline(always)]
    pub(super) fn gate(&self, state: &State<B>, set: MoveSet, sink: &mut impl Sink) {
        let (bare, us) = (set.template, set.template.side());
        let mut gates = B::bit(bare.origin());
        if let Some((start, end)) = bare.rook_move() {
            gates |= B::bit(start) & self.gates(state, us);
            gates &= !(B::bit(bare.target()) | B::bit(end));
        }
        for table in self.side(us).drops.iter().filter(|table| state.held(us, table.held) > 0) {
            if table.template.piece().piece_type() != table.held || self.kings.has(table.held) {
                continue;
            }
            for gate in (gates & table.squares).squares() {
                let gating = MoveSet { template: bare.gating(table.template.role(), gate), ..set };
                // A piece that promotes where it stands leaves no room.
                sink.take(if bare.promotion().is_some() { gating.avoiding(gate) } else { gating });
            }
        }
    }

    /// Closes the gates that `played` has left or captured on, and those that are no use any more.
    #[inline(always)]
    pub(super) fn close_gates(&self, state: &mut State<B>, played: Move) {
        let (rules, us) = (&self.ruleset.rules, played.side());
        if played.moves_a_piece() {
            let rook = played.rook_move().map_or(played.target(), |(start, _)| start);
            [played.origin(), played.target(), rook]
                .into_iter()
                .for_each(|at| self.close_gate(state, at));
        }
        if rules.gates.admit_pieces && !self.captures_to_hand && !state.holds_any(us) {
            state.variant_info.gates[us as usize] = 0;
        }
        // In Cambodian chess a king may not leap once a rook has come to its file or its rank.
        if rules.gates.allow_leaps
            && played.moves_a_piece()
            && self.ruleset.type_in(played.piece()).rule.nature == Nature::Rook
        {
            for king in
                (self.kings_of(state, !us) & self.board.file_and_rank(played.target())).squares()
            {
                self.close_gate(state, king);
            }
        }
    }

    #[inline(always)]
    pub(super) fn close_gate(&self, state: &mut State<B>, square: usize) {
        for (side, files) in self.sides.iter().zip(&mut state.variant_info.gates) {
            // Off the side's rank the number is too large for a file that has a gate.
            *files &= !(1 << square.wrapping_sub(side.home).min(31));
        }
    }
}
