//! Making and unmaking moves.

use super::{Bits, Cell, Engine, Meta, State};
use crate::rules::Move;
use crate::rules::moves::{clock, tag};

/// What a blast removed from the squares that touch it, lowest square first.
type Debris = [Cell; 8];

const NO_DEBRIS: Debris = [Cell::EMPTY; 8];

/// What it takes, beside the move, to take the move back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undo {
    pub meta: Meta,
    pub debris: Debris,
}

impl<B: Bits> Engine<B> {
    /// Plays a move that was generated for `state`, of either side.
    #[inline(always)]
    pub fn make(&self, state: &mut State<B>, played: Move) -> Debris {
        let (from, to, side) = (played.origin(), played.target(), played.side());
        let mut resets = played.is_capture();
        if played.tag() <= tag::PROMOTION {
            if played.is_capture() {
                state.take(to, played.captured());
            }
            state.take(from, played.mover());
            state.put(to, played.placed());
            self.spoil_rights(state, B::bit(from) | B::bit(to));
            resets |= (played.tag() == tag::PROMOTION) | (played.clock() == clock::RESETS);
            if played.clock() == clock::MAY_RESET {
                let mover = self.mover(played.mover());
                resets |= !mover.ordinary[self.layout.displacement(to, from)];
            }
        } else {
            self.make_unusual(state, played);
        }
        let meta = &mut state.meta;
        meta.passant = (played.tag() == tag::DOUBLE_STEP).then_some((from as u16, to as u16));
        meta.clock = if resets { 0 } else { meta.clock.saturating_add(1) };
        meta.number = meta.number.saturating_add(side as u32);
        meta.turn = !side;
        if self.has_aftermath { self.aftermath(state, played) } else { NO_DEBRIS }
    }

    #[inline(always)]
    pub fn unmake(&self, state: &mut State<B>, played: Move, undo: Undo) {
        state.meta = undo.meta;
        if self.has_aftermath && self.army.rules.blast && played.is_capture() {
            self.unblast(state, played, undo.debris);
        }
        if played.tag() <= tag::PROMOTION {
            state.take(played.target(), played.placed());
            state.put(played.origin(), played.mover());
            if played.is_capture() {
                state.put(played.target(), played.captured());
            }
        } else {
            Self::unmake_unusual(state, played);
        }
    }

    /// Ends the castling rights of kings and rooks on `touched`.
    #[inline(always)]
    fn spoil_rights(&self, state: &mut State<B>, touched: B) {
        if (touched & state.castlers).any() && state.meta.rights != 0 {
            for (right, castle) in state.castles.iter().enumerate() {
                let spoilt = touched.has(castle.king.into()) | touched.has(castle.rook.into());
                state.meta.rights &= !(u8::from(spoilt) << right);
            }
        }
    }

    #[inline(never)]
    fn make_unusual(&self, state: &mut State<B>, played: Move) {
        let ends = (played.origin(), played.target());
        if let Some((rook, wing)) = played.rook_move().zip(played.wing()) {
            Self::shift_pair(state, ends, rook);
            self.spoil_rights(state, B::bit(ends.0));
            if self.army.rules.castling.opposite {
                state.meta.rights &= !(1 << (2 * !played.side() as usize + wing));
            }
        } else if let Some(victim) = Self::en_passant_victim(state, played) {
            state.take(victim, played.captured());
            state.take(ends.0, played.mover());
            state.put(ends.1, played.mover());
            self.spoil_rights(state, B::bit(ends.0));
        }
    }

    #[inline(never)]
    fn unmake_unusual(state: &mut State<B>, played: Move) {
        let back = (played.target(), played.origin());
        if let Some((start, end)) = played.rook_move() {
            Self::shift_pair(state, back, (end, start));
        } else if let Some(victim) = Self::en_passant_victim(state, played) {
            state.take(back.0, played.mover());
            state.put(back.1, played.mover());
            state.put(victim, played.captured());
        }
    }

    fn en_passant_victim(state: &State<B>, played: Move) -> Option<usize> {
        state.meta.passant.filter(|_| played.tag() == tag::EN_PASSANT).map(|(_, end)| end.into())
    }

    /// Moves two pieces at once, since in Chess960 each may land where the other stood.
    fn shift_pair(state: &mut State<B>, king: (usize, usize), rook: (usize, usize)) {
        let (king_cell, rook_cell) = (state.cell(king.0), state.cell(rook.0));
        state.take(king.0, king_cell);
        state.take(rook.0, rook_cell);
        state.put(king.1, king_cell);
        state.put(rook.1, rook_cell);
    }

    #[inline(never)]
    fn aftermath(&self, state: &mut State<B>, played: Move) -> Debris {
        let (rules, mut debris) = (&self.army.rules, NO_DEBRIS);
        if rules.blast && played.is_capture() {
            let (centre, mut gone) = (played.target(), B::EMPTY);
            let is_immune = |cell: Cell| rules.blast_immune.has(self.army.type_in(cell).slot);
            for (square, debris) in self.layout.ring(centre).squares().zip(&mut debris) {
                let cell = state.cell(square);
                if cell.is_piece() && !self.mover(cell).is_orthodox_pawn && !is_immune(cell) {
                    state.take(square, cell);
                    *debris = cell;
                    gone |= B::bit(square);
                }
            }
            if !is_immune(played.placed()) {
                state.take(centre, played.placed());
            }
            self.spoil_rights(state, gone);
        }
        if rules.counts_checks && self.attacked_kings(state, !played.side()).any() {
            let left = &mut state.meta.checks[played.side() as usize];
            *left = left.saturating_sub(1);
        }
        debris
    }

    #[inline(never)]
    fn unblast(&self, state: &mut State<B>, played: Move, debris: Debris) {
        let centre = played.target();
        for (square, cell) in self.layout.ring(centre).squares().zip(debris) {
            if cell.is_piece() {
                state.put(square, cell);
            }
        }
        if state.cell(centre) == Cell::EMPTY {
            state.put(centre, played.placed());
        }
    }
}
