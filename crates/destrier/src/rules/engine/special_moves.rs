//! Promotion, en passant and castling.

use super::bitboard::Bitboard;
use super::scope::Scope;
use super::sink::{Sink, Visitor};
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::cell::TypeId;
use crate::rules::moves::{Move, Tag, Wing};

impl<B: Bitboard> Engine<B> {
    /// Gives a piece's promotions on `targets`. Returns those on which it may also land as it is.
    #[inline(never)]
    pub(super) fn promotions(
        &self,
        state: &State<B>,
        from: usize,
        targets: B,
        mut sink: Visitor<'_>,
    ) -> B {
        let (piece, ruleset, occupied) = (state.cell(from), &self.ruleset, state.occupied());
        let (tables, zone) = (self.piece(piece), self.side(piece.side()).promotion_region);
        let template = tables.template.leaving(from);
        let is_offered = |&id: &TypeId| self.is_offered(state, piece.side(), id);
        let mut unpromoted = targets & !tables.dead_ends;
        let on_arrival = (targets & zone).any() && !ruleset.promotes_in_place(piece.piece_type());
        if let Some(choices) = tables.promotions.as_ref().filter(|_| on_arrival) {
            for choice in choices.iter().copied().filter(is_offered) {
                sink.piece(template.promoting(ruleset[choice].role), targets & zone, occupied);
            }
            if ruleset.rules.pawns_must_promote {
                unpromoted &= !zone;
            }
        }
        // As in shogi, a piece changes form on leaving the zone too. The orthodox pawn does not.
        let is_pawn = ruleset.orthodox_pawns.has(piece.piece_type());
        let changing = targets
            & (zone | B::full_if(zone.has(from) && !is_pawn))
            & (occupied | B::full_if(!ruleset.rules.promotion_needs_capture));
        let promotion =
            tables.promoted_form.filter(is_offered).map(|id| template.promoting(ruleset[id].role));
        let demotion = tables.demoted_form.map(|id| template.demoting(ruleset[id].role));
        for change in promotion.into_iter().chain(demotion) {
            sink.piece(change, changing, occupied);
            if ruleset.rules.pieces_must_promote && !is_pawn {
                unpromoted &= !changing;
            }
        }
        unpromoted
    }

    /// Whether `side` has few enough pieces of a type to promote to another.
    #[inline(always)]
    pub(super) fn is_offered(&self, state: &State<B>, side: Side, id: TypeId) -> bool {
        let count = || (state.of(self.ruleset[id].family) & state.side(side)).count();
        self.ruleset[id].promotion_limit.is_none_or(|limit| count() < limit)
    }

    /// The squares that the last double step passed, on which the side to move may capture.
    #[inline(always)]
    pub(super) fn passed_squares(&self, state: &State<B>) -> B {
        let Some((from, to)) = state.info.double_step else { return B::EMPTY };
        self.board.between(from.into(), to.into())
            & self.side(state.info.turn).en_passant_region
            & !state.occupied()
    }

    /// Gives the captures en passant that leave `king` safe.
    #[inline(always)]
    pub(super) fn en_passant(
        &self,
        state: &State<B>,
        scope: Scope<B>,
        king: Option<usize>,
        sink: &mut impl Sink,
    ) {
        let capturers = state.of(self.side(scope.side).en_passant_capturers) & scope.origins;
        for to in (self.passed_squares(state) & scope.en_passant_targets).squares() {
            for from in (self.candidate_attackers(state, to, scope.side) & capturers).squares() {
                if let Some(capture) = self.capture_en_passant(state, (from, to), king) {
                    sink.one(capture);
                }
            }
        }
    }

    #[inline(never)]
    fn capture_en_passant(
        &self,
        state: &State<B>,
        (from, to): (usize, usize),
        king: Option<usize>,
    ) -> Option<Move> {
        let victim = usize::from(state.info.double_step?.1);
        let (tables, captured) = (self.piece(state.cell(from)), state.cell(victim));
        let reach = tables.reach(from, state.occupied());
        let (them, gone) = (captured.side(), B::bit(victim));
        // Two pieces leave their squares, so the masks do not hold. The new position is tested.
        let occupied = state.occupied() ^ B::bit(from) ^ B::bit(to) ^ gone;
        let exposes = |king: usize| {
            let king = if king == from { to } else { king };
            self.is_unsafe(state, king, (them, state.side(them) ^ gone), occupied)
        };
        // A piece that could also just move to the square does that instead.
        let is_legal = (reach.captures & !reach.moves).has(to)
            && !self.kings.has(captured.piece_type())
            && !king.is_some_and(exposes);
        is_legal.then(|| {
            tables.template.leaving(from).landing(to).capturing_if(1).tagged(Tag::EnPassant)
        })
    }

    /// The castling move of a right whose squares are empty, unless attacks forbid it.
    #[inline(never)]
    pub(super) fn castling(
        &self,
        state: &State<B>,
        (us, wing): (Side, Wing),
        king: Option<usize>,
    ) -> Option<Move> {
        let castle = self.castle(state, wing.right(us));
        let (from, to) = (usize::from(castle.king), usize::from(castle.king_target));
        let (piece, occupied, enemies) =
            (state.cell(from), state.occupied(), (!us, state.side(!us)));
        let is_unsafe = |square| self.is_unsafe(state, square, enemies, occupied);
        if self.kings.has(piece.piece_type()) && castle.king_path.squares().any(is_unsafe) {
            return None;
        }
        // The rook may have shielded the king, or may become a hopper's hurdle.
        let without_both = occupied ^ B::bit(from) ^ B::bit(castle.rook.into());
        let after = without_both | B::bit(to) | B::bit(wing.rook_target(to));
        let king = king.map(|king| if king == from { to } else { king });
        let is_safe = !king.is_some_and(|king| self.is_unsafe(state, king, enemies, after));
        is_safe.then(|| castle.played(self.piece(piece).template, wing))
    }
}
