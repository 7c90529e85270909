//! Gates: the squares of the pieces that have not left their first rank.

use super::bitboard::Bitboard;
use super::drop_tables::DropTable;
use super::generate::move_sets;
use super::scope::Scope;
use super::sink::{Sink, from_behind};
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::definition::Nature;
use crate::rules::move_set::MoveSet;
use crate::rules::moves::Move;

multiversioned!(
    /// Gives the moves in `scope` that leave `king` safe. One that leaves a gate comes as it is,
    /// and again with each piece that may enter there.
    pub(super) fn generate_with_gates<B: Bitboard, S: Sink>(
        engine: &Engine<B>,
        state: &State<B>,
        scope: Scope<B>,
        king: Option<usize>,
        sink: &mut S,
    ) {
        let (tables, mut entering) = (&engine.side(scope.side).drops[..], 0);
        for (at, table) in tables.iter().enumerate() {
            let is_held = state.held(scope.side, table.held) > 0;
            entering |= u64::from(table.enters_by_gate & is_held) << at;
        }
        let mut gating = Gating { tables, entering, gates: engine.gates(state, scope.side), sink };
        if S::IS_INLINED {
            engine.generate(state, scope, state.of(engine.kings), king, &mut gating);
        } else {
            move_sets(engine, state, scope, king, &mut |set| gating.take(set));
        }
    }
);

struct Gating<'a, B: Bitboard, S> {
    tables: &'a [DropTable<B>],
    /// A bit for each of `tables` whose piece is in hand and may enter. There is at most one table
    /// for each type of piece, so 64 bits are enough.
    entering: u64,
    gates: B,
    sink: &'a mut S,
}

impl<B: Bitboard, S: Sink> Gating<'_, B, S> {
    /// Passes on moves that leave a gate, once for every piece that may enter.
    #[inline(always)]
    fn enter(&mut self, set: MoveSet) {
        let bare = set.template;
        if bare.is_normal() {
            // Nearly all moves are, and leave one gate.
            for table in self.entering.squares().map(|at| &self.tables[at]) {
                let targets = set.targets & u64::full_if(table.squares.has(bare.origin()));
                let template = bare.gating(table.template.role(), bare.origin());
                self.sink.take(MoveSet { template, targets, ..set });
            }
            return;
        }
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

impl<B: Bitboard, S: Sink> Sink for Gating<'_, B, S> {
    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        self.sink.take(set);
        if !set.is_empty() && set.template.moves_a_piece() && self.gates.has(set.template.origin())
        {
            self.enter(set);
        }
    }

    #[inline(always)]
    fn take_shifted(&mut self, set: MoveSet, rise: isize) {
        self.sink.take_shifted(set, rise);
        for step in set.within(self.gates.shifted(rise)) {
            self.enter(MoveSet::of(from_behind(step, rise)));
        }
    }
}

impl<B: Bitboard> Engine<B> {
    #[inline(always)]
    pub(super) fn gates(&self, state: &State<B>, side: Side) -> B {
        let files = state.variant_info.gates[side as usize];
        B::from_word(files.into()).shifted(self.side(side).home as isize)
    }

    /// Whether a piece from the hand of the side in `scope` could enter behind a move.
    #[inline(always)]
    pub(super) fn may_gate(&self, state: &State<B>, scope: Scope<B>) -> bool {
        self.ruleset.rules.gates.admit_pieces
            && scope.placements
            && state.variant_info.gates[scope.side as usize] != 0
            && state.holds_any(scope.side)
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
