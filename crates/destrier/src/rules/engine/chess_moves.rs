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
    /// Gives a pawn's promotions on `targets`. Returns those on which it must promote.
    #[inline(never)]
    pub(super) fn promotions(
        &self,
        state: &State<B>,
        from: usize,
        targets: B,
        mut sink: Visitor<'_>,
    ) -> B {
        let (pawn, ruleset) = (state.cell(from), &self.ruleset);
        if ruleset.promotes_in_place(pawn.piece_type()) {
            return B::EMPTY;
        }
        let (tables, zone) = (self.piece(pawn), self.side(pawn.side()).promotion_region);
        for &choice in tables.promotions.iter().flatten() {
            if self.is_offered(state, pawn.side(), choice) {
                let promotion = tables.template.leaving(from).promoting(ruleset[choice].role);
                sink.piece(promotion, targets & zone, state.occupied());
            }
        }
        zone & B::full_if(ruleset.rules.pawns_must_promote)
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
