//! Making and unmaking moves.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::rules::cell::Cell;
use crate::rules::moves::{Move, Tag};
use crate::rules::piece_type::Role;
use crate::rules::undo::Undo;

impl<B: Bitboard> Engine<B> {
    /// Plays a move that was generated for `state`, of either side.
    #[inline(always)]
    pub fn make(&self, state: &mut State<B>, played: Move) -> Undo {
        let (from, to, piece) = (played.origin(), played.target(), played.piece());
        let mut undo = Undo {
            played,
            info: state.info,
            captured: state.cell(to),
            were_pawns: [false; 2],
            effects: None,
        };
        let resets_clock;
        if played.is_normal() {
            if played.is_capture() {
                state.take(to, undo.captured);
            }
            state.shift(from, to, piece);
            resets_clock = played.is_capture() | self.resets_clock(played);
            self.lose_rights_on(state, B::bit(from) | B::bit(to));
        } else {
            undo.captured = self.make_unusual(state, played);
            resets_clock = played.is_capture() || self.unusual_move_resets_clock(played);
        }
        let info = &mut state.info;
        info.double_step = (played.tag() == Tag::DoubleStep).then_some((from as u16, to as u16));
        info.halfmove_clock = if resets_clock { 0 } else { info.halfmove_clock.saturating_add(1) };
        // Black is 1, so the number rises after Black's move.
        info.fullmove_number = info.fullmove_number.saturating_add(piece.side() as u32);
        info.turn = !piece.side();
        if self.changes_more_than_board {
            let victim = undo.info.victim(played);
            undo.were_pawns = self.fill_hand(state, played, (victim, undo.captured));
            if self.has_side_effects {
                undo.effects = Some(self.side_effects(state, played, undo.captured));
            }
        }
        undo
    }

    #[inline(always)]
    pub fn unmake(&self, state: &mut State<B>, undo: &Undo) {
        let played = undo.played;
        state.info = undo.info;
        if self.changes_more_than_board {
            if let Some(effects) = &undo.effects {
                self.undo_side_effects(state, played, effects);
            }
            self.unfill_hand(
                state,
                played,
                (undo.info.victim(played), undo.captured),
                undo.were_pawns,
            );
        }
        if played.is_normal() {
            state.shift(played.target(), played.origin(), played.piece());
            if played.is_capture() {
                state.put(played.target(), undo.captured);
            }
        } else {
            self.unmake_unusual(state, played, undo.captured);
        }
    }

    /// Whether a normal move resets the halfmove clock even if it does not capture.
    #[inline(always)]
    fn resets_clock(&self, played: Move) -> bool {
        let (side, id) = (self.side(played.side()), played.piece().piece_type());
        if side.may_reset_clock.has(id) {
            return !self
                .piece(played.piece())
                .ordinary_targets(played.target())
                .has(played.origin());
        }
        side.always_reset_clock.has(id)
    }

    /// The same for a move that is not normal.
    #[inline(always)]
    fn unusual_move_resets_clock(&self, played: Move) -> bool {
        let is_for_good = |role: Role| !(role.is_promoted() && self.ruleset.rules.demotion);
        match played.tag() {
            Tag::Drop => true,
            Tag::Promotion if played.promotion().is_some_and(is_for_good) => true,
            Tag::Promotion | Tag::Demotion | Tag::Pass => self.resets_clock(played),
            _ => false,
        }
    }

    /// Ends the castling rights of kings and rooks on `touched`.
    #[inline(always)]
    pub(super) fn lose_rights_on(&self, state: &mut State<B>, touched: B) {
        if (touched & state.castlers).any() && state.info.castling_rights != 0 {
            state.info.castling_rights &= !self.rights_on(state, touched);
        }
    }

    #[inline(never)]
    fn rights_on(&self, state: &State<B>, squares: B) -> u8 {
        (0..4).fold(0, |rights, right| {
            let castle = self.castle(state, right);
            rights
                | u8::from(squares.has(castle.king.into()) | squares.has(castle.rook.into()))
                    << right
        })
    }

    /// Plays a move that is not normal, and returns what it captured.
    #[inline(never)]
    fn make_unusual(&self, state: &mut State<B>, played: Move) -> Cell {
        let (from, to) = (played.origin(), played.target());
        if let Some((rook, wing)) = played.rook_move().zip(played.wing()) {
            Self::shift_pair(state, (from, to), rook);
            self.lose_rights_on(state, B::bit(from));
            if self.ruleset.rules.castling.opposite {
                state.info.castling_rights &= !(1 << wing.right(!played.side()));
            }
            return Cell::EMPTY;
        } else if !played.moves_a_piece() {
            if played.is_drop() {
                self.drop_piece(state, played);
            }
            return Cell::EMPTY;
        }
        let victim = state.info.victim(played);
        let captured = state.cell(victim);
        if played.is_capture() {
            state.take(victim, captured);
        }
        state.take(from, played.piece());
        state.put(to, self.ruleset.arriving(played));
        self.lose_rights_on(state, B::bit(from) | B::bit(to));
        captured
    }

    #[inline(never)]
    fn unmake_unusual(&self, state: &mut State<B>, played: Move, captured: Cell) {
        let (from, to) = (played.origin(), played.target());
        if let Some((start, end)) = played.rook_move() {
            Self::shift_pair(state, (to, from), (end, start));
        } else if played.is_drop() {
            self.undrop_piece(state, played);
        } else if played.moves_a_piece() {
            state.take(to, state.cell(to));
            state.put(from, played.piece());
            if played.is_capture() {
                state.put(state.info.victim(played), captured);
            }
        }
    }

    /// Moves two pieces at once, since in Chess960 each may land where the other stood.
    fn shift_pair(state: &mut State<B>, king: (usize, usize), rook: (usize, usize)) {
        let (king_cell, rook_cell) = (state.cell(king.0), state.cell(rook.0));
        state.take(king.0, king_cell);
        state.take(rook.0, rook_cell);
        state.put(king.1, king_cell);
        state.put(rook.1, rook_cell);
    }
}
