//! What a move does in some variants once its pieces have moved, and how that is taken back.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::rules::cell::Cell;
use crate::rules::moves::{Move, Tag};
use crate::rules::settings::Walling;
use crate::rules::setup::LastMove;
use crate::rules::undo::Effects;

impl<B: Bitboard> Engine<B> {
    #[inline(never)]
    pub(super) fn side_effects(
        &self,
        state: &mut State<B>,
        played: Move,
        captured: Cell,
    ) -> Effects {
        let (ruleset, rules) = (&self.ruleset, &self.ruleset.rules);
        let mut effects = Effects {
            variant_info: state.variant_info,
            blasted: [Cell::EMPTY; 9],
            blasted_pawns: 0,
            duck: None,
        };
        if let Some((gate, piece)) = self.gated(played) {
            state.put(gate, piece);
            self.take_from_hand(state, piece, 1);
        }
        if rules.gates.exist {
            self.close_gates(state, played);
        }
        if played.is_capture() && (rules.blast || !ruleset.lists.petrifying.is_empty()) {
            self.blast(state, played, &mut effects);
        }
        if let Some(wall) = played.wall_square() {
            effects.duck = state
                .walls
                .squares()
                .next()
                .filter(|_| rules.walling == Some(Walling::Duck))
                .map(|duck| duck as u16);
            effects.duck.into_iter().for_each(|duck| state.take_wall(duck.into()));
            state.put_wall(wall);
        }
        if state.info.leap_rights != 0 && played.moves_a_piece() {
            let is_king = self.kings.has(ruleset.arriving(played).piece_type());
            state.info.leap_rights &= !(u8::from(is_king) << played.side() as u8);
        }
        if rules.counts_checks && self.has_attacked_king(state, !played.side()) {
            let left = &mut state.info.checks_left[played.side() as usize];
            *left = left.saturating_sub(1);
        }
        if let Some(counting) = rules.counting {
            self.keep_count(state, counting, played, captured);
        }
        state.variant_info.last_move = self.as_last_move(state, played);
        effects
    }

    #[inline(never)]
    pub(super) fn undo_side_effects(&self, state: &mut State<B>, played: Move, effects: &Effects) {
        state.variant_info = effects.variant_info;
        if let Some(wall) = played.wall_square() {
            state.take_wall(wall);
            effects.duck.into_iter().for_each(|duck| state.put_wall(duck.into()));
        }
        if played.is_capture() && effects.blasted != [Cell::EMPTY; 9] {
            self.undo_blast(state, played.target(), effects);
        }
        if let Some((gate, piece)) = self.gated(played) {
            state.take(gate, piece);
            self.take_from_hand(state, piece, -1);
        }
    }

    #[inline(always)]
    fn gated(&self, played: Move) -> Option<(usize, Cell)> {
        let (role, gate) = played.gate()?;
        Some((gate, Cell::new(self.ruleset.type_of(role)?, played.side())))
    }

    #[inline(always)]
    fn as_last_move(&self, state: &State<B>, played: Move) -> LastMove {
        let rules = &self.ruleset.rules;
        if played.is_normal() {
            LastMove::Ordinary
        } else if let Some(wing) = played.wing() {
            let wins = rules.castling.winning_rights >> wing.right(played.side()) & 1 != 0;
            if wins { LastMove::WinningCastling } else { LastMove::Ordinary }
        } else if played.tag() != Tag::Pass || played.has_placement() {
            LastMove::Ordinary
        } else if rules.bikjang && self.kings_face(state) {
            LastMove::PassInBikjang
        } else if state.variant_info.last_move == LastMove::Pass {
            LastMove::SecondPass
        } else {
            LastMove::Pass
        }
    }

    /// The squares that a blast on `centre` can clear, each with its place in [`Effects::blasted`].
    #[inline(always)]
    fn blast_area(&self, centre: usize) -> impl Iterator<Item = (usize, usize)> + use<B> {
        self.board.neighbours[centre].squares().enumerate().chain([(8, centre)])
    }

    /// Removes what a capture blows up or turns to stone.
    #[inline(always)]
    fn blast(&self, state: &mut State<B>, played: Move, effects: &mut Effects) {
        let (ruleset, centre) = (&self.ruleset, played.target());
        let (rules, lists) = (&ruleset.rules, &ruleset.lists);
        let (gone, stones) = if rules.blast {
            let around = self.board.neighbours[centre] & !state.of(ruleset.orthodox_pawns);
            let gone = (around | B::bit(centre))
                & state.occupied()
                & !(state.walls | state.of(lists.blast_immune));
            (
                gone,
                (around & B::full_if(rules.blast_petrifies))
                    | (state.of(lists.petrifying) & B::bit(centre)),
            )
        } else {
            let stone =
                B::bit(centre) & B::full_if(lists.petrifying.has(played.piece().piece_type()));
            (stone, stone)
        };
        for (at, square) in self.blast_area(centre).filter(|&(_, square)| gone.has(square)) {
            let (piece, was_pawn) = (state.cell(square), state.promoted_pawns.has(square));
            effects.blasted[at] = piece;
            effects.blasted_pawns |= u16::from(was_pawn) << at;
            state.take(square, piece);
            self.pocket(state, piece, was_pawn, 1);
        }
        (gone & stones).squares().for_each(|stone| state.put_wall(stone));
        if rules.gates.exist {
            gone.squares().for_each(|square| self.close_gate(state, square));
        }
        state.promoted_pawns &= !gone;
        self.lose_rights_on(state, gone);
    }

    #[inline(always)]
    fn undo_blast(&self, state: &mut State<B>, centre: usize, effects: &Effects) {
        for (at, square) in
            self.blast_area(centre).filter(|&(at, _)| effects.blasted[at].is_piece())
        {
            let (piece, was_pawn) = (effects.blasted[at], effects.blasted_pawns >> at & 1 != 0);
            state.walls &= !B::bit(square);
            state.put(square, piece);
            state.promoted_pawns |= B::bit(square) & B::full_if(was_pawn);
            self.pocket(state, piece, was_pawn, -1);
        }
    }
}
