//! The rules by which one move is illegal because another is legal.

use super::bitboard::Bitboard;
use super::scope::Scope;
use super::state::State;
use super::tables::Engine;
use crate::rules::cell::TypeSet;
use crate::rules::illegal::Illegal;
use crate::rules::moves::{Move, Tag};

impl<B: Bitboard> Engine<B> {
    /// What is left of `scope` if the side must drop or capture, or may pass only when it must.
    #[inline(always)]
    pub(super) fn under_duties(&self, state: &State<B>, mut scope: Scope<B>) -> Scope<B> {
        if let Some(types) = self.first_to_drop(state) {
            scope.drops = scope.drops & types;
            if self.can_drop(state, types) {
                return scope.dropping();
            }
        }
        if self.must_capture(state) {
            return scope.capturing(state.side(!scope.side));
        }
        Scope { passing: scope.passing && !self.must_move(state), ..scope }
    }

    /// The duty that `played` neglects. This is the plain twin of the above.
    pub(super) fn neglected_duty(&self, state: &State<B>, played: Move) -> Option<Illegal> {
        if let Some(types) = self.first_to_drop(state) {
            if played.is_drop() {
                return (!types.has(self.ruleset.type_in(played.piece()).unpromoted))
                    .then_some(Illegal::MustDrop);
            } else if self.can_drop(state, types) {
                return Some(Illegal::MustDrop);
            }
        }
        if !played.is_capture() && self.must_capture(state) {
            return Some(Illegal::MustCapture);
        }
        (played.tag() == Tag::Pass && self.must_move(state)).then_some(Illegal::PassesWithMoveLeft)
    }

    /// The types that must be dropped before any other move, if the side to move holds one.
    #[inline(always)]
    fn first_to_drop(&self, state: &State<B>) -> Option<TypeSet> {
        let (drops, types) = (&self.ruleset.rules.drops, self.ruleset.lists.must_drop);
        (drops.forced && drops.allowed && state.held_of(state.info.turn, types) > 0)
            .then_some(types)
    }

    fn can_drop(&self, state: &State<B>, drops: TypeSet) -> bool {
        self.has_safe_move(state, Scope { drops, ..Scope::all(state.info.turn).dropping() })
    }

    #[inline(always)]
    fn must_capture(&self, state: &State<B>) -> bool {
        self.ruleset.rules.must_capture && self.can_capture(state)
    }

    /// Whether the side to move may pass only without a move, and has one.
    #[inline(always)]
    fn must_move(&self, state: &State<B>) -> bool {
        let us = state.info.turn;
        self.ruleset.rules.passing_on_stalemate[us as usize]
            && self.has_safe_move(state, Scope { passing: false, ..Scope::all(us) })
    }
}
