//! Generating legal moves.

use multiversion::multiversion;

use super::attacks::Shelter;
use super::plan::{Squad, Wave};
use super::sink::{Found, Sink};
use super::{Bits, Engine, Kinds, State};
use crate::Side;
use crate::rules::Move;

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
    pub origins: B,
    pub targets: B,
    pub castling: bool,
    pub en_passant: bool,
}

impl<B: Bits> Scope<B> {
    #[inline(always)]
    pub fn everything(state: &State<B>) -> Self {
        let side = state.meta.turn;
        Self { side, origins: B::FULL, targets: B::FULL, castling: true, en_passant: true }
    }

    pub fn admits(&self, found: Move) -> bool {
        self.origins.has(found.origin())
            && if found.wing().is_some() { self.castling } else { self.targets.has(found.target()) }
    }
}

/// What the pieces that are moved one by one need to know.
#[derive(Clone, Copy)]
struct Singles<B> {
    pieces: B,
    /// The squares on which a move may end, if the king allows.
    open: B,
    king: Option<usize>,
    shelter: Shelter<B>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn list<B: Bits>(engine: &Engine<B>, state: &State<B>, moves: &mut Vec<Move>) {
    engine.legal(state, Scope::everything(state), moves);
}

/// The moves of pieces that are tied to their king, or that no quicker table covers.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn move_singly<B: Bits, S: Sink>(
    engine: &Engine<B>,
    state: &State<B>,
    job: Singles<B>,
    sink: &mut S,
) {
    let occupied = state.occupied();
    for from in job.pieces.squares() {
        let (mover, them) = (engine.mover(state.cell(from)), !state.cell(from).side());
        let (reach, vacated) = (mover.reach(from, occupied), occupied ^ B::bit(from));
        let mut targets = (reach.moves & !occupied) | (reach.captures & occupied);
        targets &= job.open & mover.region;
        targets &= match job.king {
            Some(king) if king == from => engine.safe_among(state, targets, them, vacated),
            Some(king) if job.shelter.tied.has(from) => {
                engine.shelter(state, king, them, vacated).targets
            }
            _ => job.shelter.targets,
        };
        if (targets & mover.eventful_targets).any() || mover.eventful_origins.has(from) {
            engine.eventful(state, from, targets, sink);
        } else {
            sink.fan(state, mover.template.leaving(from), targets);
        }
    }
}

impl<B: Bits, const N: usize> Squad<B, N> {
    #[inline(always)]
    fn go(&self, state: &State<B>, free: B, (occupied, open): (B, B), sink: &mut impl Sink) {
        for from in (state.of_kind(self.kind) & free).squares() {
            sink.fan(state, self.template.leaving(from), self.reach(from, occupied) & open);
        }
    }
}

impl<B: Bits> Wave<B> {
    #[inline(always)]
    fn go(&self, state: &State<B>, free: B, (occupied, open): (B, B), sink: &mut impl Sink) {
        let mut reached = (state.of_kind(self.kind) & free & self.origins).shifted(self.jump);
        if self.leg_to_target != 0 {
            reached &= !occupied.shifted(self.leg_to_target);
        }
        let fitting = (occupied & self.tells_apart) ^ self.moves;
        sink.wave(state, self.template, self.jump, reached & fitting & open);
    }
}

impl<B: Bits> Engine<B> {
    /// The number of legal moves. It takes on the instruction set of its caller.
    #[inline(always)]
    pub(super) fn count(&self, state: &State<B>) -> usize {
        let mut count = 0;
        self.legal(state, Scope::everything(state), &mut count);
        count
    }

    /// Appends the legal moves.
    #[inline(always)]
    pub fn list(&self, state: &State<B>, moves: &mut Vec<Move>) {
        list(self, state, moves);
    }

    /// Appends the legal moves that fit `pattern`.
    pub fn find(&self, state: &State<B>, pattern: Pattern, found: &mut Found) {
        let mut scope = Scope::everything(state);
        scope.origins =
            (if pattern.kinds == Kinds::ALL { B::FULL } else { state.of(pattern.kinds) })
                & pattern.file.map_or(B::FULL, |file| self.layout.files[file])
                & pattern.rank.map_or(B::FULL, |rank| self.layout.ranks[rank]);
        scope.targets = pattern.target.map_or(B::FULL, B::bit);
        scope.castling = pattern.castling;
        self.legal(state, scope, found);
    }

    #[inline(always)]
    fn legal(&self, state: &State<B>, scope: Scope<B>, sink: &mut impl Sink) {
        if self.has_sudden_ends && self.sudden_end(state).is_some() {
            return;
        }
        let royals = state.of(self.royal);
        let kings = royals & state.side(scope.side);
        if self.needs_trial || kings.several() {
            sink.all(self.legal_by_trial(state, scope));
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
        let plan = &self.sides[us as usize].plan;
        let open = !(state.side(us) | state.walls | royals) & scope.targets;
        let mut free = state.side(us) & scope.origins;
        let mut wings = 0;
        if scope.castling && state.meta.rights != 0 {
            for wing in 0..2 {
                let (right, castle) = state.castle(us, wing);
                if !(castle.lane & occupied).any() {
                    let may_move = u8::from(free.has(castle.king.into()));
                    wings |= (state.meta.rights >> right & may_move) << wing;
                }
            }
        }
        let (mut shelter, mut singles) = (Shelter::NONE, B::EMPTY);
        if let Some(king) = king {
            shelter = self.shelter(state, king, !us, occupied);
            if free.has(king) {
                match &plan.king {
                    Some(squad) => {
                        let steps = squad.reach(king, occupied) & open;
                        let may_castle = self.threats.are_plain && shelter.targets == B::FULL;
                        let own = if may_castle { wings } else { 0 };
                        wings ^= self.king_moves(state, (king, squad.template), steps, own, sink);
                    }
                    None => singles = B::bit(king),
                }
            }
            singles |= shelter.tied & free;
            free &= !singles;
        } else {
            singles = royals & free;
        }
        for &(kind, squares) in &plan.strays {
            singles |= state.of_kind(kind) & squares & free;
        }
        if singles.any() {
            move_singly(self, state, Singles { pieces: singles, open, king, shelter }, sink);
        }
        if wings != 0 {
            for wing in u64::from(wings).squares() {
                self.castle(state, state.castle(us, wing).0, king, sink);
            }
        }
        if scope.en_passant && state.meta.passant.is_some() {
            self.en_passant(state, scope, king, sink);
        }
        let view = (occupied, open & shelter.targets);
        for wave in &plan.waves {
            wave.go(state, free, view, sink);
        }
        for squad in &plan.leapers {
            squad.go(state, free, view, sink);
        }
        for squad in &plan.riders {
            squad.go(state, free, view, sink);
        }
    }

    /// Gives the king's safe `steps`, and its castling on those of `wings` for which the same test
    /// is enough. Returns the wings that it has dealt with.
    #[inline(always)]
    fn king_moves(
        &self,
        state: &State<B>,
        (king, template): (usize, Move),
        steps: B,
        wings: u8,
        sink: &mut impl Sink,
    ) -> u8 {
        let (us, mut probed, mut done) = (template.side(), steps, 0);
        for wing in u64::from(wings).squares() {
            let castle = state.castle(us, wing).1;
            if castle.is_cornered && usize::from(castle.king) == king {
                probed |= castle.transit ^ B::bit(king);
                done |= 1 << wing;
            }
        }
        let safe = self.safe_among(state, probed, !us, state.occupied() ^ B::bit(king));
        sink.fan(state, template.leaving(king), steps & safe);
        for wing in u64::from(done).squares() {
            let castle = state.castle(us, wing).1;
            if castle.transit & !safe == B::bit(king) {
                sink.one(castle.played(template, wing));
            }
        }
        done
    }
}
