//! The goals that end a game at once: extinction, a flag, a count of checks and others.

use super::bitboard::Bitboard;
use super::scope::Scope;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::moves::Wing;
use crate::rules::outcome::{Ending, Outcome, Verdict};
use crate::rules::setup::LastMove;
use crate::rules::special::Goal;

multiversioned!(
    fn reached_goal<B: Bitboard>(engine: &Engine<B>, state: &State<B>) -> Option<Outcome> {
        for goal in &engine.goals {
            let outcome = match goal {
                Goal::Extinction => engine.extinction(state),
                Goal::Flag => engine.flag(state),
                Goal::CheckCount => Engine::last_check(state),
                Goal::Castling => engine.castling_race(state),
                Goal::Connection => engine.connection(state),
                Goal::Passes => engine.passes(state),
                Goal::FullBoard => engine.full_board(state),
            };
            if outcome.is_some() {
                return outcome;
            }
        }
        None
    }
);

impl<B: Bitboard> Engine<B> {
    /// The result, if a goal of the variant's own has been reached. That leaves no legal move.
    #[inline(always)]
    pub fn reached_goal(&self, state: &State<B>) -> Option<Outcome> {
        reached_goal(self, state)
    }

    fn last_check(state: &State<B>) -> Option<Outcome> {
        let them = !state.info.turn;
        (state.info.checks_left[them as usize] == 0)
            .then(|| Outcome::new(Ending::CheckCount, them, Verdict::Win))
    }

    #[inline(always)]
    fn extinction(&self, state: &State<B>) -> Option<Outcome> {
        let (rule, us) = (&self.ruleset.rules.extinction, state.info.turn);
        let verdict = rule.verdict?;
        let mut extinct = None;
        for &types in &self.ruleset.extinction_groups {
            let group = state.of(types);
            let (mut ours, mut theirs) =
                ((group & state.side(us)).count(), (group & state.side(!us)).count());
            if self.uses_hands {
                (ours, theirs) =
                    (ours + state.held_of(us, types), theirs + state.held_of(!us, types));
            }
            if theirs <= rule.count && ours >= rule.opponent_count {
                return Some(Outcome::new(Ending::Extinction, !us, verdict));
            }
            if ours <= rule.count && theirs >= rule.opponent_count + usize::from(rule.claim) {
                extinct = Some(Outcome::new(Ending::Extinction, us, verdict));
            }
        }
        extinct
    }

    #[inline(always)]
    fn flag(&self, state: &State<B>) -> Option<Outcome> {
        let on_goal = |side: Side| self.side(side).flag_region & state.side(side);
        if (on_goal(Side::White) | on_goal(Side::Black)).any() { self.race(state) } else { None }
    }

    /// The result of the race for the flag, once some piece stands in its side's flag region.
    #[inline(never)]
    fn race(&self, state: &State<B>) -> Option<Outcome> {
        let (rule, us) = (&self.ruleset.rules.flag, state.info.turn);
        let king_races = |side: Side| self.ruleset.lists.side(side).flag == self.kings;
        let (we_are_there, they_are_there) = (self.has_flag(state, us), self.has_flag(state, !us));
        if we_are_there && (rule.reply || rule.safe) {
            // Black's king draws by arriving one move after White's.
            let can_tie = if rule.reply { us == Side::White && king_races(!us) } else { true };
            let verdict = if can_tie && they_are_there { Verdict::Draw } else { Verdict::Win };
            return Some(Outcome::new(Ending::Flag, us, verdict));
        }
        let we_may_reply = match (rule.reply, king_races(us)) {
            (false, _) => false,
            (true, false) => !rule.safe,
            (true, true) => they_are_there && us == Side::Black && self.king_can_arrive(state),
        };
        (they_are_there && !we_may_reply).then(|| Outcome::new(Ending::Flag, us, Verdict::Loss))
    }

    /// Whether `side` has enough of the right pieces in its flag region.
    fn has_flag(&self, state: &State<B>, side: Side) -> bool {
        let (rule, own) = (&self.ruleset.rules.flag, &self.side(side));
        let arrived =
            own.flag_region & state.of(self.ruleset.lists.side(side).flag) & state.side(side);
        let is_full = !(own.flag_region & !state.occupied()).any();
        let must_be_safe =
            rule.safe && (!rule.reply || side != state.info.turn) && arrived.count() == rule.count;
        let is_attacked = |square| self.attackers(state, square, !side, state.occupied()).any();
        arrived.any()
            && (arrived.count() >= rule.count || (rule.blocked_win && is_full))
            && !(must_be_safe && arrived.squares().any(is_attacked))
    }

    /// Whether the king of the side to move can step into its flag region.
    fn king_can_arrive(&self, state: &State<B>) -> bool {
        let us = state.info.turn;
        let (origins, targets) = (state.of(self.kings), self.side(us).flag_region);
        self.has_safe_move(state, Scope::between(us, origins, targets, false))
            && !self.has_attacked_king(state, us)
    }

    /// A side wins by castling with one of its winning rights, and loses with the last of them.
    #[inline(never)]
    fn castling_race(&self, state: &State<B>) -> Option<Outcome> {
        let (winning, them) = (self.ruleset.rules.castling.winning_rights, !state.info.turn);
        if state.variant_info.last_move == LastMove::WinningCastling {
            return Some(Outcome::new(Ending::Castling, them, Verdict::Win));
        }
        let loser = [them, !them].into_iter().find(|&side| {
            let own = Wing::BOTH.iter().fold(0, |all, wing| all | 1 << wing.right(side)) & winning;
            own != 0 && own & state.info.castling_rights == 0
        });
        loser.map(|side| Outcome::new(Ending::Castling, side, Verdict::Loss))
    }

    #[inline(always)]
    fn passes(&self, state: &State<B>) -> Option<Outcome> {
        match state.variant_info.last_move {
            LastMove::SecondPass => Some(self.drawn(state, Ending::TwoPasses)),
            LastMove::PassInBikjang => Some(self.drawn(state, Ending::Bikjang)),
            _ => None,
        }
    }

    #[inline(never)]
    fn full_board(&self, state: &State<B>) -> Option<Outcome> {
        (state.occupied().count() == self.board.places.len())
            .then(|| self.drawn(state, Ending::FullBoard))
    }
}
