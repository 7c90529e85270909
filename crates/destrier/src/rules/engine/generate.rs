//! Generating legal moves.

use multiversion::multiversion;

use super::attacks::Threat;
use super::mover::{Mover, Promotion};
use super::sink::{Found, Sink};
use super::{Bits, Cell, Engine, Kinds, State};
use crate::Side;
use crate::rules::Move;
use crate::rules::moves::tag;

/// What is known of the moves that are wanted. Files and ranks count from 0, and are on the board.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub kinds: Kinds,
    pub file: Option<usize>,
    pub rank: Option<usize>,
    pub target: Option<usize>,
    /// Whether castling is wanted too, wherever it lands.
    pub castling: bool,
}

impl Pattern {
    pub const ANY: Self =
        Self { kinds: Kinds::ALL, file: None, rank: None, target: None, castling: true };

    pub fn leaving((file, rank): (usize, usize)) -> Self {
        Self { file: Some(file), rank: Some(rank), ..Self::ANY }
    }
}

/// The moves to generate.
#[derive(Clone, Copy)]
pub(super) struct Scope<B> {
    pub side: Side,
    /// No other kind stands on `origins`.
    pub kinds: Kinds,
    pub origins: B,
    pub targets: B,
    pub castling: bool,
    pub en_passant: bool,
}

impl<B: Bits> Scope<B> {
    pub fn admits(&self, found: Move) -> bool {
        self.origins.has(found.origin())
            && if found.wing().is_some() { self.castling } else { self.targets.has(found.target()) }
    }
}

/// The board as the side to move sees it.
#[derive(Clone, Copy)]
struct View<B> {
    occupied: B,
    /// The empty squares, and the enemies, on which a move may end.
    empty: B,
    prey: B,
}

impl<B: Bits> View<B> {
    #[inline(always)]
    fn within(self, targets: B) -> Self {
        Self { empty: self.empty & targets, prey: self.prey & targets, ..self }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn count<B: Bits>(engine: &Engine<B>, state: &State<B>) -> usize {
    let mut count = 0;
    engine.legal(state, engine.everything(state), &mut count);
    count
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn list<B: Bits>(engine: &Engine<B>, state: &State<B>, moves: &mut Vec<Move>) {
    engine.legal(state, engine.everything(state), moves);
}

impl<B: Bits> Engine<B> {
    /// The number of legal moves.
    #[inline(always)]
    pub fn count(&self, state: &State<B>) -> usize {
        count(self, state)
    }

    /// Appends the legal moves.
    #[inline(always)]
    pub fn list(&self, state: &State<B>, moves: &mut Vec<Move>) {
        list(self, state, moves);
    }

    /// Appends the legal moves that fit `pattern`.
    pub fn find(&self, state: &State<B>, pattern: Pattern, found: &mut Found) {
        let mut scope = self.everything(state);
        scope.kinds.0 &= pattern.kinds.0;
        scope.origins = state.of(scope.kinds)
            & pattern.file.map_or(B::FULL, |file| self.layout.files[file])
            & pattern.rank.map_or(B::FULL, |rank| self.layout.ranks[rank]);
        scope.targets = pattern.target.map_or(B::FULL, B::bit);
        scope.castling = pattern.castling;
        self.legal(state, scope, found);
    }

    #[inline(always)]
    pub(super) fn everything(&self, state: &State<B>) -> Scope<B> {
        Scope {
            side: state.meta.turn,
            kinds: Kinds(((1u64 << self.kinds) - 1) as u32),
            origins: B::FULL,
            targets: B::FULL,
            castling: true,
            en_passant: true,
        }
    }

    #[inline(always)]
    fn legal(&self, state: &State<B>, scope: Scope<B>, sink: &mut impl Sink) {
        if self.has_sudden_ends && self.sudden_end(state).is_some() {
            return;
        }
        let royals = state.of(self.royal);
        let kings = royals & state.side(scope.side);
        if self.needs_trial || kings.several() {
            self.legal_by_trial(state, scope).into_iter().for_each(|found| sink.one(found));
        } else {
            self.generate(state, scope, royals, kings.squares().next(), sink);
        }
    }

    /// The moves in `scope`, with no regard for check.
    #[inline(never)]
    pub(super) fn unchecked(&self, state: &State<B>, scope: Scope<B>) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(state, scope, state.of(self.royal), None, &mut moves);
        moves
    }

    /// The moves in `scope` that leave `king` safe.
    #[inline(always)]
    fn generate(
        &self,
        state: &State<B>,
        scope: Scope<B>,
        royals: B,
        king: Option<usize>,
        sink: &mut impl Sink,
    ) {
        let (us, occupied) = (scope.side, state.occupied());
        let enemies = state.side(!us);
        let mut view = View { occupied, empty: !occupied, prey: enemies & !royals };
        view = view.within(scope.targets);
        let mut free = state.side(us) & scope.origins;
        if let Some(king) = king {
            let threat = self.threat(state, king, !us, enemies);
            let shelter = self.shelter(state, king, (threat, enemies), occupied);
            if free.has(king) {
                self.king_moves(state, king, view, sink);
            }
            let tied = shelter.tied & free;
            if tied.any() {
                self.tied_moves(state, tied, (king, threat), view, sink);
            }
            free &= !(tied | royals);
            view = view.within(shelter.targets);
        }
        for kind in scope.kinds.iter() {
            let cell = Cell::new(kind, us);
            let pieces = state.kinds[cell.kind()] & free;
            if pieces.any() {
                self.moves_of_kind(state, self.mover(cell), pieces, view, sink);
            }
        }
        if scope.en_passant && state.meta.passant.is_some() {
            self.en_passant(state, scope, king, sink);
        }
        if scope.castling {
            for right in [2 * us as usize, 2 * us as usize + 1] {
                let castle = &state.castles[right];
                if state.meta.rights >> right & 1 != 0
                    && !(castle.lane & occupied).any()
                    && scope.origins.has(castle.king.into())
                {
                    self.castle(state, right, king, sink);
                }
            }
        }
    }

    #[inline(always)]
    fn moves_of_kind(
        &self,
        state: &State<B>,
        mover: &Mover<B>,
        pieces: B,
        view: View<B>,
        sink: &mut impl Sink,
    ) {
        for wave in &mover.waves {
            let mut starts = pieces & wave.origins;
            if wave.leg != 0 {
                starts &= !view.occupied.shifted(-wave.leg);
            }
            let open = (view.empty & wave.uses.moves) | (view.prey & wave.uses.captures);
            let targets = starts.shifted(wave.jump) & open;
            let eventful = targets & mover.eventful_targets;
            sink.wave(state, wave.template, wave.jump, targets ^ eventful);
            for to in eventful.squares() {
                self.eventful(state, to.wrapping_add_signed(-wave.jump), B::bit(to), sink);
            }
        }
        if !mover.waves.is_empty() {
            return;
        }
        let view = view.within(mover.region);
        if mover.is_simple {
            for from in pieces.squares() {
                let reach = mover.simple_reach(from, view.occupied);
                let targets = (reach.moves & view.empty) | (reach.captures & view.prey);
                sink.fan(state, mover.template.leaving(from), targets);
            }
        } else {
            for from in pieces.squares() {
                self.deliver(state, mover, from, Self::targets(mover, from, view), sink);
            }
        }
    }

    #[inline(always)]
    fn targets(mover: &Mover<B>, from: usize, view: View<B>) -> B {
        let reach = mover.reach(from, view.occupied);
        ((reach.moves & view.empty) | (reach.captures & view.prey)) & mover.region
    }

    #[inline(always)]
    fn deliver(
        &self,
        state: &State<B>,
        mover: &Mover<B>,
        from: usize,
        targets: B,
        sink: &mut impl Sink,
    ) {
        if (targets & mover.eventful_targets).any() || mover.eventful_origins.has(from) {
            self.eventful(state, from, targets, sink);
        } else {
            sink.fan(state, mover.template.leaving(from), targets);
        }
    }

    #[inline(always)]
    fn king_moves(&self, state: &State<B>, king: usize, view: View<B>, sink: &mut impl Sink) {
        let (mover, them) = (self.mover(state.cell(king)), !state.cell(king).side());
        let mut targets = Self::targets(mover, king, view);
        let vacated = view.occupied ^ B::bit(king);
        for to in targets.squares() {
            let exposed = self.is_exposed(state, to, (them, state.side(them)), vacated);
            targets ^= B::bit(to) & B::full_if(exposed);
        }
        self.deliver(state, mover, king, targets, sink);
    }

    /// The moves of pieces that stand on the way of an attack on their king.
    #[inline(never)]
    fn tied_moves(
        &self,
        state: &State<B>,
        tied: B,
        (king, threat): (usize, Threat<B>),
        view: View<B>,
        sink: &mut impl Sink,
    ) {
        let enemies = state.side(!state.cell(king).side());
        for from in tied.squares() {
            let shelter =
                self.shelter(state, king, (threat, enemies), view.occupied ^ B::bit(from));
            let mover = self.mover(state.cell(from));
            let targets = Self::targets(mover, from, view) & shelter.targets;
            self.deliver(state, mover, from, targets, sink);
        }
    }

    /// Gives moves one by one, where they may promote, be double steps or lead to a dead end.
    #[inline(never)]
    fn eventful(&self, state: &State<B>, from: usize, targets: B, sink: &mut impl Sink) {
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
    fn en_passant(
        &self,
        state: &State<B>,
        scope: Scope<B>,
        king: Option<usize>,
        sink: &mut impl Sink,
    ) {
        let ours = state.side(scope.side) & scope.origins;
        for to in (self.passed(state) & scope.targets).squares() {
            for kind in self.sides[scope.side as usize].en_passant_capturers.iter() {
                let threat = self.threats_by_kind(to, scope.side)[kind];
                for from in ((threat.sure | threat.possible) & state.kinds[kind] & ours).squares() {
                    self.capture_en_passant(state, (from, to), king, sink);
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
    fn castle(&self, state: &State<B>, right: usize, king: Option<usize>, sink: &mut impl Sink) {
        let castle = &state.castles[right];
        let (from, to) = (usize::from(castle.king), usize::from(castle.king_target));
        let (cell, occupied) = (state.cell(from), state.occupied());
        let enemies = (!cell.side(), state.side(!cell.side()));
        if self.royal.has(cell.kind()) {
            for square in from.min(to)..=from.max(to) {
                if self.is_exposed(state, square, enemies, occupied) {
                    return;
                }
            }
        }
        let wing = right % 2;
        let left = occupied ^ B::bit(from) ^ B::bit(castle.rook.into());
        let after = left | B::bit(to) | B::bit(to + 2 * wing - 1);
        let king = king.map(|king| if king == from { to } else { king });
        if !king.is_some_and(|king| self.is_exposed(state, king, enemies, after)) {
            let template = self.mover(cell).template.leaving(from).landing(to, Cell::EMPTY);
            sink.one(template.castling(wing, castle.rook_file.into()));
        }
    }
}
