//! Why a move or a position is not legal.

use super::bitboard::Bitboard;
use super::judge::Judge;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::cell::Cell;
use crate::rules::illegal::Illegal;
use crate::rules::moves::Move;

impl<B: Bitboard> Engine<B> {
    /// What the rules about kings have against a pseudo-legal move of either side.
    pub fn objection(&self, state: &State<B>, played: Move) -> Option<Illegal> {
        Judge::new(self, state, played.side()).objection(played)
    }

    /// Why a pseudo-legal move of the side to move is illegal. This is the plain twin of the
    /// generator's masks: it plays the move.
    pub fn legality(&self, state: &State<B>, played: Move) -> Result<(), Illegal> {
        let fault = (self.reached_goal(state).map(Illegal::GameOver))
            .or_else(|| self.objection(state, played))
            .or_else(|| self.neglected_duty(state, played));
        fault.map_or(Ok(()), Err)
    }

    /// The pieces that stand outside their regions, or where they could never move again.
    pub fn misplaced(&self, state: &State<B>) -> B {
        let mut misplaced = B::EMPTY;
        for side in Side::BOTH {
            for (id, tables) in self.ruleset.type_ids().zip(&self.side(side).pieces) {
                let barred = !tables.region | tables.dead_ends;
                misplaced |= state.of_type(id) & state.side(side) & barred;
            }
        }
        misplaced
    }

    /// Why there is no pseudo-legal move between two squares, if the piece's steps would allow one.
    pub fn why_not_generated(&self, state: &State<B>, from: usize, to: usize) -> Option<Illegal> {
        let (piece, there) = (state.cell(from), state.cell(to));
        let (tables, enemies) = (self.piece(piece), state.side(!piece.side()));
        let reach = tables.reach(from, state.occupied());
        if !((reach.moves & !state.occupied()) | (reach.captures & enemies)).has(to) {
            let is_leap = |leap| self.board.size.beside(self.board.places[from], leap) == Some(to);
            let is_leap = self.kings.has(piece.piece_type())
                && there == Cell::EMPTY
                && self.ruleset.rules.king_leaps(piece.side()).any(is_leap);
            let has_right = state.info.leap_rights >> piece.side() as u8 & 1 != 0;
            is_leap.then_some(if has_right {
                Illegal::LeapsThroughCheck
            } else {
                Illegal::LeapRightLost
            })
        } else if tables.is_janggi_cannon
            && tables.region.has(to)
            && !self.attacked_by(state, from, state.occupied()).has(to)
        {
            Some(Illegal::CannonOnCannon)
        } else if !tables.region.has(to) {
            Some(Illegal::LeavesRegion)
        } else if enemies.has(to) && self.kings.has(there.piece_type()) {
            Some(Illegal::CapturesKing)
        } else if tables.promotions.is_some() && self.side(piece.side()).promotion_region.has(to) {
            Some(Illegal::NothingToPromoteTo)
        } else {
            tables.dead_ends.has(to).then_some(Illegal::DeadEnd)
        }
    }

    /// Why the side to move has no pseudo-legal drop of `piece` on a square.
    pub fn why_not_dropped(&self, state: &State<B>, piece: Cell, to: usize) -> Option<Illegal> {
        let (us, target) = (piece.side(), B::bit(to));
        let table = self.side(us).drops.iter().find(|table| table.template.piece() == piece)?;
        let reasons = [
            (
                B::full_if(state.held(us, table.held) == 0 && !self.ruleset.rules.drops.free),
                Illegal::NotInHand,
            ),
            (state.occupied(), Illegal::DropOnOccupiedSquare),
            (self.piece(piece).dead_ends, Illegal::DeadEnd),
            (!table.squares, Illegal::DropOutsideRegion),
            (self.full_files(state, table), Illegal::DropDoubles),
            (self.barred_by_bishops(state, table), Illegal::DropLeavesBishopsAlike),
            (self.unsafe_for_king(state, table, target), Illegal::LeavesCheck),
        ];
        let reason = reasons.into_iter().find(|(squares, _)| squares.has(to)).map(|it| it.1);
        reason.or_else(|| {
            self.mating_drops(state, table, target).any().then_some(Illegal::PawnDropMates)
        })
    }
}
