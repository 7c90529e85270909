//! Promotion, en passant and castling.

use super::generate::Scope;
use super::mover::Promotion;
use super::sink::Sink;
use super::state::Castle;
use super::{Bits, Cell, Engine, State};
use crate::rules::Move;
use crate::rules::moves::tag;

impl<B> Castle<B> {
    /// The move, given the king's template.
    #[inline(always)]
    pub fn played(&self, template: Move, wing: usize) -> Move {
        let step = template.leaving(self.king.into()).landing(self.king_target.into(), Cell::EMPTY);
        step.castling(wing, self.rook_file.into())
    }
}

impl<B: Bits> Engine<B> {
    /// Gives moves one by one, where they may promote, be double steps or lead to a dead end.
    #[inline(never)]
    pub(super) fn eventful(&self, state: &State<B>, from: usize, targets: B, sink: &mut impl Sink) {
        let (cell, rules) = (state.cell(from), &self.army.rules);
        let (mover, zone) = (self.mover(cell), self.sides[cell.side() as usize].promotion_region);
        let is_offered = |promotion: &&Promotion| {
            let ours = state.side(cell.side());
            promotion.limit.is_none_or(|(kinds, limit)| (state.of(kinds) & ours).count() < limit)
        };
        for to in targets.squares() {
            let plain = mover.template.leaving(from).landing(to, state.cell(to));
            let mut may_stay = !mover.dead_ends.has(to);
            if let Some(choices) = mover.promotions.as_ref().filter(|_| zone.has(to)) {
                for choice in choices.iter().filter(is_offered) {
                    sink.one(plain.promoting(choice.template));
                }
                may_stay &= !rules.pawns_must_promote;
            }
            if let Some(form) = mover.promoted_form.as_ref().filter(is_offered)
                && (zone.has(to) || (zone.has(from) && !mover.is_orthodox_pawn))
            {
                sink.one(plain.promoting(form.template));
                may_stay &= mover.is_orthodox_pawn || !rules.pieces_must_promote;
            }
            if may_stay {
                let ordinary =
                    plain.is_capture() || mover.ordinary[self.layout.displacement(from, to)];
                sink.one(plain.tagged(if ordinary { tag::PLAIN } else { tag::DOUBLE_STEP }));
            }
        }
    }

    /// The squares that the last double step passed, on which the side to move may capture.
    #[inline(always)]
    pub(super) fn passed(&self, state: &State<B>) -> B {
        let Some((from, to)) = state.meta.passant else { return B::EMPTY };
        self.layout.between(from.into(), to.into())
            & self.sides[state.meta.turn as usize].en_passant_region
            & !state.occupied()
    }

    #[inline(always)]
    pub(super) fn en_passant(
        &self,
        state: &State<B>,
        scope: Scope<B>,
        king: Option<usize>,
        sink: &mut impl Sink,
    ) {
        let capturers = state.of(self.sides[scope.side as usize].en_passant_capturers);
        let capturers = capturers & state.side(scope.side) & scope.origins;
        for to in (self.passed(state) & scope.targets).squares() {
            for from in (self.suspects(state, to, scope.side) & capturers).squares() {
                self.capture_en_passant(state, (from, to), king, sink);
            }
        }
    }

    pub fn unchecked_en_passant(&self, state: &State<B>) -> Vec<Move> {
        let mut moves = Vec::new();
        self.en_passant(state, Scope::everything(state), None, &mut moves);
        moves
    }

    #[inline(never)]
    fn capture_en_passant(
        &self,
        state: &State<B>,
        (from, to): (usize, usize),
        king: Option<usize>,
        sink: &mut impl Sink,
    ) {
        let Some(victim) = state.meta.passant.map(|(_, end)| usize::from(end)) else { return };
        let (mover, captured) = (self.mover(state.cell(from)), state.cell(victim));
        let reach = mover.reach(from, state.occupied());
        let (them, gone) = (captured.side(), B::bit(victim));
        let occupied = state.occupied() ^ B::bit(from) ^ B::bit(to) ^ gone;
        let exposes = |king: usize| {
            let king = if king == from { to } else { king };
            self.is_exposed(state, king, (them, state.side(them) ^ gone), occupied)
        };
        if (reach.captures & !reach.moves).has(to)
            && !self.royal.has(captured.kind())
            && !king.is_some_and(exposes)
        {
            sink.one(mover.template.leaving(from).landing(to, captured).tagged(tag::EN_PASSANT));
        }
    }

    /// Gives the castling move of a right whose lane is empty, unless attacks forbid it.
    #[inline(never)]
    pub(super) fn castle(
        &self,
        state: &State<B>,
        right: usize,
        king: Option<usize>,
        sink: &mut impl Sink,
    ) {
        let castle = &state.castles[right];
        let (from, to) = (usize::from(castle.king), usize::from(castle.king_target));
        let (cell, occupied) = (state.cell(from), state.occupied());
        let enemies = (!cell.side(), state.side(!cell.side()));
        let is_exposed = |square| self.is_exposed(state, square, enemies, occupied);
        if self.royal.has(cell.kind()) && castle.transit.squares().any(is_exposed) {
            return;
        }
        let wing = right % 2;
        let left = occupied ^ B::bit(from) ^ B::bit(castle.rook.into());
        let after = left | B::bit(to) | B::bit(to + 2 * wing - 1);
        let king = king.map(|king| if king == from { to } else { king });
        if !king.is_some_and(|king| self.is_exposed(state, king, enemies, after)) {
            sink.one(castle.played(self.mover(cell).template, wing));
        }
    }
}
