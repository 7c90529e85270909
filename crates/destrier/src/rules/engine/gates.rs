//! Gates: the squares of the pieces that have not left their first rank.

use super::bitboard::Bitboard;
use super::drop_tables::DropTable;
use super::sink::Sink;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::definition::Nature;
use crate::rules::move_set::MoveSet;
use crate::rules::moves::Move;

/// Takes moves that leave a gate, and passes each on once for every piece that may enter there.
pub(super) struct Gating<'a, B: Bitboard, S> {
    tables: &'a [DropTable<B>],
    /// A bit for each of `tables` whose piece is in hand and may enter. There is at most one table
    /// for each type of piece, so 64 bits are enough.
    entering: u64,
    gates: B,
    sink: &'a mut S,
}

impl<'a, B: Bitboard, S> Gating<'a, B, S> {
    #[inline(always)]
    pub fn new(engine: &'a Engine<B>, state: &State<B>, us: Side, sink: &'a mut S) -> Self {
        let (tables, mut entering) = (&engine.side(us).drops[..], 0);
        for (at, table) in tables.iter().enumerate() {
            entering |= u64::from(table.enters_by_gate & (state.held(us, table.held) > 0)) << at;
        }
        Self { tables, entering, gates: engine.gates(state, us), sink }
    }
}

impl<B: Bitboard, S: Sink> Sink for Gating<'_, B, S> {
    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        let bare = set.template;
        let mut gates = B::bit(bare.origin());
        if let Some((start, end)) = bare.rook_move() {
            gates |= B::bit(start) & self.gates;
            gates &= !(B::bit(bare.target()) | B::bit(end));
        }
        for at in self.entering.squares() {
            let table = &self.tables[at];
            for gate in (gates & table.squares).squares() {
                let gating = MoveSet { template: bare.gating(table.template.role(), gate), ..set };
                // A piece that promotes where it stands leaves no room.
                self.sink.take(if bare.promotion().is_some() {
                    gating.avoiding(gate)
                } else {
                    gating
                });
            }
        }
    }
}

impl<B: Bitboard> Engine<B> {
    #[inline(always)]
    pub(super) fn gates(&self, state: &State<B>, side: Side) -> B {
        let files = state.variant_info.gates[side as usize];
        B::from_word(files.into()).shifted(self.side(side).home as isize)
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
