//! Generating the moves that leave one king safe, with masks and without playing any.

use super::attacks::{KingSafety, Mover};
use super::bitboard::Bitboard;
use super::groups::{LeaperTable, PromotingRider};
use super::scope::Scope;
use super::sink::{Sink, Visitor};
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::moves::{Tag, Wing};

/// What the pieces that are moved one by one need to know.
#[derive(Clone, Copy)]
struct OneByOne<B> {
    side: Side,
    pieces: B,
    /// The squares on which a move may end, if the king allows.
    targets: B,
    king: Option<usize>,
    safety: KingSafety<B>,
}

impl<B: Bitboard> OneByOne<B> {
    /// The general way to move any piece, with all of its tables.
    #[inline(always)]
    fn generate(&self, engine: &Engine<B>, state: &State<B>, sink: &mut impl Sink) {
        let (occupied, pieces) = (state.occupied(), &engine.side(self.side).pieces[..]);
        let king = self.king.map_or(B::EMPTY, B::bit);
        let with_own_mask = self.safety.pinned | king | state.of(engine.janggi_cannons);
        for from in self.pieces.squares() {
            let tables = &pieces[state.cell(from).piece_type().index()];
            let reach = tables.reach(from, occupied);
            let mut targets = (reach.moves & !occupied) | (reach.captures & occupied);
            targets &= self.targets & tables.region;
            targets &= if with_own_mask.has(from) {
                self.own_mask(engine, state, from, targets)
            } else {
                self.safety.check_mask
            };
            let template = tables.template.leaving(from);
            if (targets & tables.special_targets).any() || tables.special_origins.has(from) {
                let mut barred = tables.dead_ends;
                if tables.promotions.is_some() && (targets & tables.special_targets).any() {
                    barred |= engine.promotions(state, from, targets, &mut |set| sink.take(set));
                }
                for change in &tables.form_changes {
                    if change.limited.is_none_or(|form| engine.is_offered(state, self.side, form)) {
                        let changing = change.among(from, targets, occupied);
                        sink.piece(change.template.leaving(from), changing, occupied);
                        barred |= changing & change.forced;
                    }
                }
                targets &= !barred;
                let double_steps = targets & !occupied & !tables.ordinary_targets(from);
                sink.piece(template.tagged(Tag::DoubleStep), double_steps, occupied);
                targets ^= double_steps;
            }
            sink.piece(template, targets, occupied);
        }
    }

    /// Which of its `targets` are left to the king, to a pinned piece or to a janggi cannon.
    #[inline(always)]
    fn own_mask(&self, engine: &Engine<B>, state: &State<B>, from: usize, targets: B) -> B {
        let (them, vacated) = (!self.side, state.occupied() ^ B::bit(from));
        let mover = engine.mover(state.cell(from).piece_type());
        let is_bound = self.safety.pinned.has(from) || self.safety.check_mask != B::FULL;
        let safe = match self.king {
            Some(king) if king == from => engine.safe_among(state, targets, them, vacated),
            Some(king) if is_bound => {
                engine.king_safety(state, king, them, vacated, mover).check_mask
            }
            _ => B::FULL,
        };
        safe & engine.clear_of_cannons(state, from, state.occupied())
    }
}

multiversioned!(
    /// Where the groups move most pieces, the rest are moved out of line, to keep the hot code small.
    fn move_the_rest<B: Bitboard, S: Sink>(
        engine: &Engine<B>,
        state: &State<B>,
        rest: &OneByOne<B>,
        sink: &mut S,
    ) {
        rest.generate(engine, state, sink);
    }
);

multiversioned!(
    /// The moves that chess lacks, where the variant has any.
    fn extra_moves<B: Bitboard, S: Sink>(
        engine: &Engine<B>,
        state: &State<B>,
        scope: &Scope<B>,
        (king, safety): (Option<usize>, KingSafety<B>),
        sink: &mut S,
    ) {
        let (rules, us) = (&engine.ruleset.rules, scope.side);
        if rules.drops.allowed {
            engine.drops(state, scope, (king, safety), sink);
        }
        let is_check = |king| {
            safety.check_mask != B::FULL && !engine.is_safe(state, king, us, state.occupied())
        };
        if rules.may_pass(us)
            && !king.is_some_and(is_check)
            && let Some(pass) = engine.pass(state, scope)
        {
            sink.one(pass);
        }
        let may_leap = rules.gates.allow_leaps && (engine.gates(state, us) & scope.origins).any();
        if may_leap || state.info.leap_rights != 0 || rules.sittuyin_promotion {
            engine.rare_moves(state, scope, king, &mut |set| sink.take(set));
        }
    }
);

multiversioned!(
    /// [Generates](Engine::generate) out of line, for callers that go on to work on each set.
    pub(super) fn move_sets<B: Bitboard>(
        engine: &Engine<B>,
        state: &State<B>,
        scope: Scope<B>,
        king: Option<usize>,
        mut sink: Visitor<'_>,
    ) {
        engine.generate(state, scope, state.of(engine.kings), king, &mut sink);
    }
);

/// A set of wings, with bit 0 for the kingside and bit 1 for the queenside.
#[derive(Clone, Copy)]
struct Wings(u8);

impl Wings {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = Wing> {
        u64::from(self.0).squares().map(|bit| Wing::BOTH[bit % 2])
    }
}

impl<B: Bitboard> Engine<B> {
    /// Gives the moves in `scope` that leave `king` safe. With no king they are pseudo-legal.
    ///
    /// `kings` are those of both sides, which no move may capture.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn generate<S: Sink>(
        &self,
        state: &State<B>,
        scope: Scope<B>,
        kings: B,
        king: Option<usize>,
        sink: &mut S,
    ) {
        let (us, occupied) = (scope.side, state.occupied());
        let groups = &self.side(us).groups;
        let targets = !(state.side(us) | state.walls | kings) & scope.targets;
        let mut pieces = state.side(us) & scope.origins;
        let mut wings =
            if scope.castling { self.open_wings(state, scope, occupied) } else { Wings::NONE };

        // The groups cannot move a king or a pinned piece.
        let (mut safety, mut one_by_one) = (KingSafety::UNTHREATENED, kings & pieces);
        if let Some(king) = king {
            safety = self.king_safety(state, king, !us, occupied, Mover::Ordinary);
            one_by_one |= safety.pinned & pieces;
            if let Some(table) = groups.king.as_ref().filter(|_| pieces.has(king)) {
                let is_calm = self.attacks_reach_what_they_pass && safety.check_mask == B::FULL;
                let simple_wings = if is_calm { wings } else { Wings::NONE };
                wings.0 ^= self.move_king(state, (king, table), targets, simple_wings, sink).0;
                one_by_one ^= B::bit(king);
                pieces ^= B::bit(king);
            }
        }
        for wing in wings.iter() {
            if let Some(castling) = self.castling(state, (us, wing), king) {
                sink.one(castling);
            }
        }
        if state.info.double_step.is_some() {
            self.en_passant(state, scope, king, sink);
        }
        if self.has_extra_moves {
            // The braces make a copy, so that `scope` itself can stay in registers.
            extra_moves(self, state, &{ scope }, (king, safety), sink);
        }
        let all = OneByOne { side: us, pieces, targets, king, safety };
        if S::BY_PIECE {
            return all.generate(self, state, sink);
        }
        for &(id, squares) in &groups.others {
            one_by_one |= state.of_type(id) & squares & pieces;
        }
        if one_by_one.any() {
            move_the_rest(self, state, &OneByOne { pieces: one_by_one, ..all }, sink);
        }
        let (pieces, targets) = (pieces & !one_by_one, targets & safety.check_mask);
        for shift in &groups.pawn_shifts {
            let reached = shift.targets(state.of_type(shift.id) & pieces, occupied);
            sink.pawns(shift.template, shift.rise, reached & targets, occupied);
        }
        for table in &groups.leapers {
            for from in (state.of_type(table.id) & pieces).squares() {
                sink.piece(table.template.leaving(from), table.rows[from] & targets, occupied);
            }
        }
        for table in &groups.riders {
            for from in (state.of_type(table.id) & pieces).squares() {
                let reached = table.targets(from, occupied);
                sink.piece(table.template.leaving(from), reached & targets, occupied);
            }
        }
        for PromotingRider { table, change, dead_ends } in &groups.promoting_riders {
            for from in (state.of_type(table.id) & pieces).squares() {
                let reached = table.targets(from, occupied) & targets;
                let changing = change.among(from, reached, occupied);
                sink.piece(change.template.leaving(from), changing, occupied);
                let unchanged = reached & !(*dead_ends | (changing & change.forced));
                sink.piece(table.template.leaving(from), unchanged, occupied);
            }
        }
        for table in &groups.rings {
            for from in (state.of_type(table.id) & pieces).squares() {
                let reached = table.rows[from].slide_round(occupied);
                sink.piece(table.template.leaving(from), reached & targets, occupied);
            }
        }
    }

    /// The wings on which a king in `scope` has the right to castle, and nothing is in the way.
    #[inline(always)]
    fn open_wings(&self, state: &State<B>, scope: Scope<B>, occupied: B) -> Wings {
        let mut wings = Wings::NONE;
        if state.info.castling_rights != 0 {
            for wing in Wing::BOTH {
                let right = wing.right(scope.side);
                let castle = self.castle(state, right);
                if !(castle.must_be_empty & occupied).any() {
                    let is_wanted = u8::from(scope.origins.has(castle.king.into()));
                    wings.0 |= (state.info.castling_rights >> right & is_wanted) << wing as u8;
                }
            }
        }
        wings
    }

    /// Gives the king's steps. The same pass tests the squares that it would castle across, on
    /// those of `wings` where nothing else matters. Returns the wings that it has dealt with.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn move_king(
        &self,
        state: &State<B>,
        (king, table): (usize, &LeaperTable<B>),
        targets: B,
        wings: Wings,
        sink: &mut impl Sink,
    ) -> Wings {
        let (us, occupied) = (table.template.side(), state.occupied());
        let steps = table.rows[king] & targets;
        if !steps.any() && wings.0 == 0 {
            return Wings::NONE;
        }
        let (mut tested, mut done) = (steps, Wings::NONE);
        for wing in wings.iter() {
            let castle = self.castle(state, wing.right(us));
            if castle.rook_is_cornered && usize::from(castle.king) == king {
                tested |= castle.king_path ^ B::bit(king);
                done.0 |= 1 << wing as u8;
            }
        }
        // The king is lifted off the board, so that it cannot hide behind itself.
        let safe = self.safe_among(state, tested, !us, occupied ^ B::bit(king));
        sink.piece(table.template.leaving(king), steps & safe, occupied);
        for wing in done.iter() {
            let castle = self.castle(state, wing.right(us));
            if castle.king_path & !safe == B::bit(king) {
                sink.one(castle.played(table.template, wing));
            }
        }
        done
    }
}
