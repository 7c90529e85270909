//! Checkers and pins, piece by piece, for those who ask. The generator needs only masks.

use super::attacks::Mover;
use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::moves::Move;

impl<B: Bitboard> Engine<B> {
    pub fn attacks_from(&self, state: &State<B>, from: usize) -> B {
        if !state.cell(from).is_piece() {
            return B::EMPTY;
        }
        let (side, occupied) = (state.cell(from).side(), state.occupied());
        // What stands on a square makes no difference, even if it is a cannon that a cannon spares.
        let spared = self.unfit_hurdles(state, from).squares();
        let spared = spared.filter(|&to| self.attackers(state, to, side, occupied).has(from));
        (self.attacked_by(state, from, occupied) | B::of(spared)) & !state.walls
    }

    /// The enemies that threaten a royal piece of `side` on `king`, with only `occupied` on the board.
    fn threats(&self, state: &State<B>, (side, king): (Side, usize), occupied: B) -> B {
        let mut threats = self.attackers(state, king, !side, occupied);
        if self.kings_of(state, side).has(king) {
            for other in self.kings_of(state, !side).squares() {
                threats |= B::bit(other)
                    & B::full_if(self.faces_a_king(state, king, B::bit(other), occupied));
            }
        } else {
            let theirs = (!side, self.pseudo_royals(state, !side));
            threats &= B::full_if(self.threatens_pseudo_royal(state, king, theirs, occupied));
        }
        threats
    }

    /// The enemies that threaten the pieces of `side` that are in check.
    pub fn all_checkers(&self, state: &State<B>, side: Side) -> B {
        let checked = self.checked(state, side).squares();
        checked
            .fold(B::EMPTY, |all, king| all | self.threats(state, (side, king), state.occupied()))
    }

    /// For each of `moves`, false if it certainly gives no check. That spares playing most of them.
    pub fn may_check(&self, state: &State<B>, moves: &[Move]) -> Vec<bool> {
        let (side, occupied, mut may) =
            (state.info.turn, state.occupied(), vec![true; moves.len()]);
        let kings = self.kings_of(state, !side);
        if kings.several() || self.has_side_effects || self.ruleset.rules.extinction.pseudo_royal {
            return may;
        }
        let Some(king) = kings.squares().next() else { return vec![false; moves.len()] };
        // This is the enemy king's safety. So its `pinned` pieces are those that may uncover a check,
        // by leaving or by being captured, and its mask lacks the squares where a hopper needs a hurdle.
        let others = self.king_safety(state, king, side, occupied, Mover::Ordinary);
        let risky = others.pinned | !others.check_mask;
        for (index, &legal) in moves.iter().enumerate() {
            if legal.is_normal() && !others.pinned.has(legal.origin()) {
                let (to, left) = (legal.target(), occupied ^ B::bit(legal.origin()));
                may[index] = risky.has(to) || self.may_attack(legal.piece(), to, king, left);
            }
        }
        may
    }

    /// The squares of the pinned piece, the pinner and the king, for each pin against `side`.
    pub fn pins(&self, state: &State<B>, side: Side) -> Vec<[usize; 3]> {
        let (occupied, mut pins) = (state.occupied(), Vec::new());
        for king in self.royals(state, side).squares() {
            let suspects = self.king_safety(state, king, !side, occupied, Mover::Ordinary).pinned;
            for pinned in (suspects & state.side(side)).squares() {
                let uncovered = self.threats(state, (side, king), occupied ^ B::bit(pinned))
                    & !self.threats(state, (side, king), occupied);
                pins.extend(uncovered.squares().map(|pinner| [pinned, pinner, king]));
            }
        }
        pins
    }
}
