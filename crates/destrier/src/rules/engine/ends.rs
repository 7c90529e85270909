//! Whether the game is over.

use super::bitboard::Bitboard;
use super::material;
use super::state::State;
use super::tables::Engine;
use super::tie_break::white_to_black;
use crate::rules::definition::Nature;
use crate::rules::outcome::{Ending, Outcome, Verdict};

/// What the earlier moves of a game add to its position. The default is for a position alone.
#[derive(Clone, Copy, Default)]
pub(in crate::rules) struct Past {
    /// The plies on the halfmove clock that do not count toward the move limit.
    pub excused_plies: u32,
    /// Whether the unbroken series of checks that leads here has had a shak.
    pub had_shak: bool,
}

impl<B: Bitboard> Engine<B> {
    pub fn outcome(&self, state: &State<B>, past: Past) -> Option<Outcome> {
        let (rules, us, count) = (&self.ruleset.rules, state.info.turn, state.variant_info.count);
        if let Some(outcome) = self.reached_goal(state) {
            return Some(outcome);
        }
        let moves_without_progress =
            state.info.halfmove_clock.saturating_sub(past.excused_plies) as usize / 2;
        let ending = if self.count(state) == 0 {
            let is_check = self.checked(state, us).any();
            return Some(if is_check {
                self.checkmate(state, past)
            } else {
                self.stalemate(state)
            });
        } else if material::is_insufficient(self, state) {
            Ending::InsufficientMaterial
        } else if rules.move_limit == 50 && moves_without_progress >= 75 {
            Ending::SeventyFiveMoves
        } else if rules.move_limit > 0 && moves_without_progress >= rules.move_limit {
            Ending::MoveLimit
        } else if count.limit > 0 && count.plies > count.limit {
            return Some(Outcome::new(Ending::Counting, us, Verdict::Draw));
        } else if rules.sittuyin_promotion && self.can_only_promote(state) {
            return Some(Outcome::new(Ending::DeclinedPromotion, us, Verdict::Draw));
        } else {
            return None;
        };
        Some(self.drawn(state, ending))
    }

    /// Whether neither side can ever win, whatever else may have ended the game.
    pub fn lacks_material(&self, state: &State<B>) -> bool {
        self.reached_goal(state).is_none() && material::is_insufficient(self, state)
    }

    fn checkmate(&self, state: &State<B>, past: Past) -> Outcome {
        let (rules, us) = (&self.ruleset.rules, state.info.turn);
        let checkers = self.checkers(state, us);
        if rules.shatar_mates && checkers.any() {
            if !(checkers & !state.of(self.ruleset.of_nature(&[Nature::Knight]))).any() {
                return Outcome::new(Ending::KnightMate, us, Verdict::Win);
            } else if !past.had_shak && !self.is_shak(state) {
                return Outcome::new(Ending::Niol, us, Verdict::Draw);
            }
        }
        Outcome::new(Ending::Checkmate, us, rules.checkmate)
    }

    /// Whether the side to move is in shak: shatar's check by a rook, a bers or a knight.
    pub fn is_shak(&self, state: &State<B>) -> bool {
        let types = self.ruleset.of_nature(&[Nature::Rook, Nature::Bers, Nature::Knight]);
        (self.checkers(state, state.info.turn) & state.of(types)).any()
    }

    fn stalemate(&self, state: &State<B>) -> Outcome {
        let rules = &self.ruleset.rules;
        let outcome = match rules.stalemate_by_count {
            true => Outcome::by_order(
                Ending::Stalemate,
                white_to_black(state).reverse(),
                rules.stalemate,
            ),
            false => Outcome::new(Ending::Stalemate, state.info.turn, rules.stalemate),
        };
        self.break_tie(state, outcome)
    }

    /// Whether the side to move has only a pawn beside its king, is not in check, and has no move
    /// but a promotion.
    fn can_only_promote(&self, state: &State<B>) -> bool {
        let (us, ours) = (state.info.turn, state.side(state.info.turn));
        let mut only_promotes = ours.count() == 2
            && (state.of(self.ruleset.orthodox_pawns) & ours).count() == 1
            && !self.checked(state, us).any();
        if only_promotes {
            self.for_each_set(state, &mut |set| {
                only_promotes &= set.template.promotion().is_some()
            });
        }
        only_promotes
    }
}
