//! Picks the generator that a position needs: masks alone, with walls or gates, or by trial.

use super::bitboard::Bitboard;
use super::gates::generate_with_gates;
use super::generate::move_sets;
use super::scope::Scope;
use super::sink::{Sink, Visitor};
use super::state::State;
use super::tables::Engine;
use super::trial::generate_by_trial;
use super::walls::generate_with_walls;
use crate::Side;
use crate::rules::special::Trial;

impl<B: Bitboard> Engine<B> {
    /// Gives the moves in `scope` with no regard for check.
    #[inline(always)]
    pub(super) fn pseudo_legal(&self, state: &State<B>, scope: Scope<B>, mut sink: Visitor<'_>) {
        match self.ruleset.rules.walling.filter(|_| scope.placements) {
            Some(walling) => generate_with_walls(self, state, scope, (walling, None), &mut sink),
            None if self.may_gate(state, scope) => {
                generate_with_gates(self, state, scope, None, &mut sink);
            }
            None => move_sets(self, state, scope, None, sink),
        }
    }

    /// Whether the generator's masks tell which moves of `side` are legal.
    #[inline(always)]
    pub(super) fn masks_suffice(&self, state: &State<B>, side: Side) -> bool {
        self.trial == Trial::Never
            && !self.kings_of(state, side).several()
            && !self.is_bikjang(state)
    }

    #[inline(always)]
    pub(super) fn is_bikjang(&self, state: &State<B>) -> bool {
        self.ruleset.rules.bikjang && self.kings_face(state)
    }

    /// Gives the moves in `scope` that the rules about kings allow, by masks wherever they can.
    #[inline(always)]
    pub(super) fn safe_moves(&self, state: &State<B>, scope: Scope<B>, sink: &mut impl Sink) {
        let kings = state.of(self.kings);
        let ours = kings & state.side(scope.side);
        let king = ours.squares().next();
        if self.needs_more_than_masks || ours.several() {
            if !self.masks_suffice(state, scope.side) {
                return generate_by_trial(self, state, scope, sink);
            } else if let Some(walling) = self.ruleset.rules.walling {
                return generate_with_walls(self, state, scope, (walling, king), sink);
            } else if self.may_gate(state, scope) {
                return generate_with_gates(self, state, scope, king, sink);
            }
        }
        self.generate(state, scope, kings, king, sink);
    }

    /// Whether `scope` has such a move.
    #[inline(never)]
    pub(super) fn has_safe_move(&self, state: &State<B>, scope: Scope<B>) -> bool {
        let mut has_one = false;
        let mut visitor: Visitor<'_> = &mut |_| has_one = true;
        generate_by_trial(self, state, scope, &mut visitor);
        has_one
    }
}
