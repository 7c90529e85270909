//! The legal moves: counted, listed, as sets or by a filter.

use super::bitboard::Bitboard;
use super::scope::Scope;
use super::sink::{Lookout, Sink, Visitor, Writer};
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::cell::TypeSet;
use crate::rules::filter::{Matches, MoveFilter};
use crate::rules::moves::Move;

multiversioned!(
    fn count<B: Bitboard>(engine: &Engine<B>, state: &State<B>, counted: Counted) -> usize {
        engine.count_inline(state, counted)
    }
);

multiversioned!(
    fn list<B: Bitboard>(engine: &Engine<B>, state: &State<B>, buffer: &mut [Move]) -> usize {
        let mut writer = Writer { buffer, len: 0 };
        engine.legal(state, Scope::all(state.info.turn), &mut writer);
        writer.len
    }
);

multiversioned!(
    fn find<B: Bitboard>(
        engine: &Engine<B>,
        state: &State<B>,
        filter: &MoveFilter,
        found: &mut Matches,
    ) {
        engine.legal(state, engine.scope(state, state.info.turn, filter), found);
    }
);

multiversioned!(
    fn is_legal<B: Bitboard>(engine: &Engine<B>, state: &State<B>, wanted: Move) -> bool {
        let (origin, target) = (B::bit(wanted.origin()), B::bit(wanted.target()));
        let mut scope = Scope::between(state.info.turn, origin, target, wanted.wing().is_some());
        if wanted.is_drop() {
            scope = Scope { drops: TypeSet::ALL, ..scope.dropping() };
        }
        let mut lookout = Lookout { wanted, is_found: false };
        engine.legal(state, scope, &mut lookout);
        lookout.is_found
    }
);

multiversioned!(
    fn visit<B: Bitboard>(engine: &Engine<B>, state: &State<B>, mut visitor: Visitor<'_>) {
        engine.legal(state, Scope::all(state.info.turn), &mut visitor);
    }
);

#[derive(Clone, Copy)]
pub(super) enum Counted {
    LegalMoves,
    /// The captures that the rules about kings allow. They decide whether a capture is forced.
    Captures,
}

impl<B: Bitboard> Engine<B> {
    #[inline(always)]
    pub fn count(&self, state: &State<B>) -> usize {
        count(self, state, Counted::LegalMoves)
    }

    /// Counts with the instruction set of its caller.
    #[inline(always)]
    pub(super) fn count_inline(&self, state: &State<B>, counted: Counted) -> usize {
        let (all, mut count) = (Scope::all(state.info.turn), 0);
        let scope = match counted {
            Counted::LegalMoves => self.allowed(state, all),
            Counted::Captures => Some(all.capturing(state.side(!all.side))),
        };
        if let Some(scope) = scope {
            self.safe_moves(state, scope, &mut count);
        }
        count
    }

    /// Writes the legal moves into `buffer`, and returns how many there are. The buffer holds them
    /// all if it has a batch to spare.
    #[inline(always)]
    pub fn list(&self, state: &State<B>, buffer: &mut [Move]) -> usize {
        list(self, state, buffer)
    }

    #[inline(always)]
    pub fn for_each_set(&self, state: &State<B>, visitor: Visitor<'_>) {
        visit(self, state, visitor);
    }

    /// Appends the legal moves that fit `filter`.
    #[inline(always)]
    pub fn find(&self, state: &State<B>, filter: &MoveFilter, found: &mut Matches) {
        find(self, state, filter, found);
    }

    /// Whether `candidate` is legal. It may come from any position of any variant.
    #[inline(always)]
    pub fn is_legal(&self, state: &State<B>, candidate: Move) -> bool {
        candidate.origin().max(candidate.target()) < self.board.places.len()
            && is_legal(self, state, candidate)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn legal(&self, state: &State<B>, scope: Scope<B>, sink: &mut impl Sink) {
        if let Some(scope) = self.allowed(state, scope) {
            self.safe_moves(state, scope, sink);
        }
    }

    /// What is left of `scope` under the side's duties, and nothing once a goal is reached.
    #[inline(always)]
    fn allowed(&self, state: &State<B>, scope: Scope<B>) -> Option<Scope<B>> {
        if !self.goals.is_empty() && self.reached_goal(state).is_some() {
            None
        } else if self.has_duties {
            Some(self.under_duties(state, scope))
        } else {
            Some(scope)
        }
    }

    /// Whether the rules about kings allow a capture.
    #[inline(always)]
    pub(super) fn can_capture(&self, state: &State<B>) -> bool {
        count(self, state, Counted::Captures) > 0
    }

    #[inline(always)]
    fn scope(&self, state: &State<B>, side: Side, filter: &MoveFilter) -> Scope<B> {
        let mut origins = B::FULL;
        if filter.types != TypeSet::ALL {
            origins = B::EMPTY;
            for id in filter.types.iter() {
                // Leaving out the pieces that could never get there usually leaves just one.
                let target = filter.target.filter(|_| {
                    !filter.castling && !self.has_extra_moves && !self.needs_more_than_masks
                });
                let sources =
                    target.map_or(B::FULL, |to| self.side(side).pieces[id.index()].sources[to]);
                origins |= state.of_type(id) & sources;
            }
        }
        origins &= filter.file.map_or(B::FULL, |file| self.board.files[file]);
        origins &= filter.rank.map_or(B::FULL, |rank| self.board.ranks[rank]);
        Scope {
            drops: if filter.drops { TypeSet::ALL } else { TypeSet::NONE },
            placements: filter.placements,
            ..Scope::between(side, origins, filter.target.map_or(B::FULL, B::bit), filter.castling)
        }
    }

    /// The moves of `side` that fit `filter`, with no regard for check, forced captures or the end
    /// of the game. Only the side to move captures en passant.
    pub fn pseudo_legal_moves(
        &self,
        state: &State<B>,
        side: Side,
        filter: MoveFilter,
    ) -> Vec<Move> {
        let mut scope = self.scope(state, side, &filter);
        scope.en_passant_targets &= B::full_if(side == state.info.turn);
        let mut moves = Vec::new();
        self.pseudo_legal(state, scope, &mut |set| moves.extend(set));
        moves
    }
}
