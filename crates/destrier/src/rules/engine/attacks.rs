//! Who attacks a square, and which moves keep a king safe.

use super::attack_tables::Attack;
use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::cell::{Cell, TypeId};

/// What the attacks on a king mean for the other pieces of its side.
#[derive(Clone, Copy)]
pub(super) struct KingSafety<B> {
    /// Where a piece that is not pinned must land for the king to be safe.
    pub check_mask: B,
    /// The pieces, of either side, that may change an attack on the king by leaving their squares.
    pub pinned: B,
}

/// What a check mask is for. A janggi cannon is no hurdle for another, so it has its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    Ordinary,
    JanggiCannon,
}

impl<B: Bitboard> KingSafety<B> {
    pub const UNTHREATENED: Self = Self { check_mask: B::FULL, pinned: B::EMPTY };

    /// Takes in an attack that needs the squares between to be empty.
    #[inline(always)]
    fn add_slide(&mut self, attacker: usize, between: B, occupied: B) {
        let blockers = between & occupied;
        // With no blocker it is check, which must be blocked or ended by a capture. With a blocker
        // the last term is full and the mask stays as it is.
        self.check_mask &= between | B::bit(attacker) | B::full_if(blockers.any());
        self.pinned |= blockers & B::full_if(!blockers.several());
    }

    /// Takes in an attack that needs a hurdle. The pieces on `unfit` cannot be that hurdle, and the
    /// piece that is to move can be if `mover_fits`.
    #[inline(always)]
    fn add_hop(
        &mut self,
        attacker: usize,
        attack: &Attack<B>,
        occupied: B,
        (unfit, mover_fits): (B, bool),
    ) {
        let between = attack.between.at(attacker);
        let mut blockers = between & occupied;
        let as_hurdle = attack.hurdles.at(attacker) & B::full_if(mover_fits);
        if !blockers.any() {
            // Landing here would give the hopper its hurdle.
            self.check_mask &= !as_hurdle;
            return;
        }
        if !blockers.several() {
            // Capturing the one blocker leaves another in its place.
            self.check_mask &= !(blockers & as_hurdle);
            if attack.passes(attacker, blockers, unfit) {
                // A second blocker ends the check.
                self.check_mask &= between | B::bit(attacker);
            }
        }
        // Of one or two blockers, each matters. Of three, two are left whichever goes.
        let all = blockers;
        blockers.pop();
        self.pinned |= all & B::full_if(!blockers.several());
    }
}

impl<B: Bitboard> Engine<B> {
    /// The pieces that attack `target` if the usual squares between are empty. Only those of side `by` count.
    #[inline(always)]
    fn direct_candidates(&self, state: &State<B>, target: usize, by: Side) -> B {
        let mut all = B::EMPTY;
        for (index, &origins) in self.side(by).attacks.direct[target].iter().enumerate() {
            all |= origins & state.of_type(TypeId::new(index));
        }
        all
    }

    /// The same for the indirect attacks.
    #[inline(always)]
    fn indirect_candidates(&self, state: &State<B>, target: usize, by: Side) -> B {
        let mut all = B::EMPTY;
        for (id, origins) in &self.side(by).attacks.indirect {
            all |= origins[target] & state.of_type(*id);
        }
        all
    }

    /// Whether a king has more than direct attacks to fear from side `by`. In shogi only promoted
    /// pieces attack indirectly, and often there are none.
    #[inline(always)]
    fn fears_indirect(&self, state: &State<B>, by: Side) -> bool {
        self.has_indirect_attacks
            && (self.ruleset.rules.facing_kings_illegal
                || (state.of(self.side(by).attacks.indirect_types) & state.side(by)).any())
    }

    /// Side `by`'s pieces that would attack `target` if the squares between were right.
    #[inline(always)]
    pub(super) fn candidate_attackers(&self, state: &State<B>, target: usize, by: Side) -> B {
        (self.direct_candidates(state, target, by) | self.indirect_candidates(state, target, by))
            & state.side(by)
    }

    #[inline(always)]
    fn usual_between(&self, from: usize, to: usize) -> B {
        self.usual_between[self.board.displacement(from, to)].at(from)
    }

    /// False if `piece` on `from` would certainly not attack `to`, among the pieces on `occupied`.
    #[inline(always)]
    pub(super) fn may_attack(&self, piece: Cell, from: usize, to: usize, occupied: B) -> bool {
        self.side(piece.side()).attacks.origins(piece.piece_type(), to).has(from)
            && (self.has_indirect_attacks || !(self.usual_between(from, to) & occupied).any())
    }

    /// The attacks on `to` by the piece on `from`, open or not.
    #[inline(always)]
    fn attacks(
        &self,
        state: &State<B>,
        from: usize,
        to: usize,
    ) -> impl Iterator<Item = &Attack<B>> {
        let piece = state.cell(from);
        let attacks = &self.side(piece.side()).attacks.by_type[piece.piece_type().index()];
        attacks
            .across(self.board.displacement(from, to))
            .iter()
            .filter(move |attack| attack.origins.has(from))
    }

    #[inline(always)]
    fn gets_through(&self, state: &State<B>, from: usize, to: usize, occupied: B) -> bool {
        let unfit = self.unfit_hurdles(state, from);
        self.attacks(state, from, to)
            .any(|attack| attack.passes(from, attack.between.at(from) & occupied, unfit))
    }

    /// The pieces that the one on `hopper` may not hop over.
    #[inline(always)]
    pub(super) fn unfit_hurdles(&self, state: &State<B>, hopper: usize) -> B {
        let is_cannon = self.janggi_cannons.has(state.cell(hopper).piece_type());
        if is_cannon { state.of(self.janggi_cannons) } else { B::EMPTY }
    }

    #[inline(always)]
    pub(super) fn mover(&self, id: TypeId) -> Mover {
        if self.janggi_cannons.has(id) { Mover::JanggiCannon } else { Mover::Ordinary }
    }

    /// Where the piece on `from` may go as far as janggi's cannons matter: none of them hops over
    /// another, or captures one.
    #[inline(always)]
    pub(super) fn clear_of_cannons(&self, state: &State<B>, from: usize, occupied: B) -> B {
        let cannons = self.unfit_hurdles(state, from);
        if !cannons.any() {
            return B::FULL;
        }
        // With the other cannons gone, a hop that was over one of them lands elsewhere.
        let reach = self.piece(state.cell(from)).reach(from, occupied & !cannons);
        (reach.moves | reach.captures) & !cannons
    }

    /// Where the piece on `from` could capture, if only the pieces on `occupied` were on the board.
    pub(super) fn attacked_by(&self, state: &State<B>, from: usize, occupied: B) -> B {
        let tables = self.piece(state.cell(from));
        tables.reach(from, occupied).captures
            & tables.region
            & self.clear_of_cannons(state, from, occupied)
    }

    /// Side `by`'s attackers of `target`, if only the pieces on `occupied` were on the board.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn attackers(&self, state: &State<B>, target: usize, by: Side, occupied: B) -> B {
        let (pieces, mut attackers) = (state.side(by) & occupied, B::EMPTY);
        for from in (self.direct_candidates(state, target, by) & pieces).squares() {
            attackers |=
                B::bit(from) & B::full_if(!(self.usual_between(from, target) & occupied).any());
        }
        for from in (self.indirect_candidates(state, target, by) & pieces).squares() {
            attackers |=
                B::bit(from) & B::full_if(self.gets_through(state, from, target, occupied));
        }
        attackers
    }

    /// The attackers of `target` on `sides`, then those that attack once these are gone, and so on.
    pub fn attack_layers(
        &self,
        state: &State<B>,
        target: usize,
        sides: &[Side],
    ) -> impl Iterator<Item = B> {
        // Nothing attacks a wall, so for a wall no piece counts as being on the board.
        let mut occupied = state.occupied() & B::full_if(!state.walls.has(target));
        std::iter::from_fn(move || {
            let attackers = |&side: &Side| self.attackers(state, target, side, occupied);
            let layer = sides.iter().map(attackers).reduce(|all, more| all | more)?;
            occupied ^= layer;
            layer.any().then_some(layer)
        })
    }

    /// The kings among `enemies` that a king on `square` must not see.
    #[inline(always)]
    fn opposing_kings(&self, state: &State<B>, square: usize, enemies: B) -> B {
        if !self.ruleset.rules.facing_kings_illegal {
            return B::EMPTY;
        }
        state.of(self.kings) & enemies & self.board.file_and_rank(square)
    }

    /// Whether a king on `square` would see a king among `enemies`, where that is forbidden.
    #[inline(always)]
    pub(super) fn faces_a_king(
        &self,
        state: &State<B>,
        square: usize,
        enemies: B,
        occupied: B,
    ) -> bool {
        let sees = |king| self.board.is_clear_between(king, square, occupied);
        self.opposing_kings(state, square, enemies).squares().any(sees)
    }

    /// Whether a king could not stand on `square`, because of `enemies` of side `by`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn is_unsafe(
        &self,
        state: &State<B>,
        square: usize,
        (by, enemies): (Side, B),
        occupied: B,
    ) -> bool {
        self.is_attacked_directly(state, square, (by, enemies), occupied)
            | (self.has_indirect_attacks
                && !safe_from_indirect(self, state, B::bit(square), (by, enemies), occupied).any())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_attacked_directly(
        &self,
        state: &State<B>,
        square: usize,
        (by, enemies): (Side, B),
        occupied: B,
    ) -> bool {
        let mut is_attacked = false;
        for from in (self.direct_candidates(state, square, by) & enemies).squares() {
            is_attacked |= !(self.usual_between(from, square) & occupied).any();
        }
        is_attacked
    }

    /// Whether a king of `side` could stand on `square`. Rare moves ask this, so it is kept out of line.
    pub(super) fn is_safe(&self, state: &State<B>, square: usize, side: Side, occupied: B) -> bool {
        is_safe(self, state, square, side, occupied)
    }

    /// Where a piece must land for `king` to be safe. It is kept out of line as well.
    #[inline(never)]
    pub(super) fn check_mask(&self, state: &State<B>, king: usize, occupied: B, mover: Mover) -> B {
        self.king_safety(state, king, !state.cell(king).side(), occupied, mover).check_mask
    }

    /// Those of `squares` on which a king would be safe from side `by`.
    #[inline(always)]
    pub(super) fn safe_among(&self, state: &State<B>, squares: B, by: Side, occupied: B) -> B {
        let (mut safe, enemies) = (B::EMPTY, (by, state.side(by)));
        for square in squares.squares() {
            let is_attacked = self.is_attacked_directly(state, square, enemies, occupied);
            safe |= B::bit(square) & B::full_if(!is_attacked);
        }
        if self.fears_indirect(state, by) {
            safe = safe_from_indirect(self, state, safe, enemies, occupied);
        }
        safe
    }

    /// Works out, attack by attack, where one more piece must land for `king` to be safe from `by`.
    ///
    /// For a pinned piece, ask again with its square left out of `occupied`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn king_safety(
        &self,
        state: &State<B>,
        king: usize,
        by: Side,
        occupied: B,
        mover: Mover,
    ) -> KingSafety<B> {
        let mut safety = KingSafety::UNTHREATENED;
        if self.fears_indirect(state, by) {
            safety = indirect_king_safety(self, state, king, by, occupied, mover);
        }
        for from in (self.direct_candidates(state, king, by) & state.side(by)).squares() {
            safety.add_slide(from, self.usual_between(from, king), occupied);
        }
        safety
    }
}

multiversioned!(
    fn is_safe<B: Bitboard>(
        engine: &Engine<B>,
        state: &State<B>,
        square: usize,
        side: Side,
        occupied: B,
    ) -> bool {
        !engine.is_unsafe(state, square, (!side, state.side(!side)), occupied)
    }
);

// Indirect attacks are kept out of line, so that variants without them stay small and fast.

multiversioned!(
    /// Those of `squares` on which no indirect attack and no facing king would keep a king from standing.
    fn safe_from_indirect<B: Bitboard>(
        engine: &Engine<B>,
        state: &State<B>,
        squares: B,
        (by, enemies): (Side, B),
        occupied: B,
    ) -> B {
        let mut safe = squares;
        for (id, origins) in &engine.side(by).attacks.indirect {
            let pieces = state.of_type(*id) & enemies;
            for square in (safe & B::full_if(pieces.any())).squares() {
                for from in (origins[square] & pieces).squares() {
                    if engine.gets_through(state, from, square, occupied) {
                        safe &= !B::bit(square);
                    }
                }
            }
        }
        if engine.ruleset.rules.facing_kings_illegal {
            for king in (state.of(engine.kings) & enemies).squares() {
                for square in (safe & engine.board.file_and_rank(king)).squares() {
                    let is_seen = engine.board.is_clear_between(king, square, occupied);
                    safe ^= B::bit(square) & B::full_if(is_seen);
                }
            }
        }
        safe
    }
);

multiversioned!(
    fn indirect_king_safety<B: Bitboard>(
        engine: &Engine<B>,
        state: &State<B>,
        king: usize,
        by: Side,
        occupied: B,
        mover: Mover,
    ) -> KingSafety<B> {
        let mut safety = KingSafety::UNTHREATENED;
        for from in (engine.indirect_candidates(state, king, by) & state.side(by)).squares() {
            for attack in engine.attacks(state, from, king) {
                if attack.hurdles.is_empty() {
                    safety.add_slide(from, attack.between.at(from), occupied);
                } else {
                    let unfit = engine.unfit_hurdles(state, from);
                    let mover_fits = mover == Mover::Ordinary || !unfit.any();
                    safety.add_hop(from, attack, occupied, (unfit, mover_fits));
                }
            }
        }
        for from in engine.opposing_kings(state, king, state.side(by)).squares() {
            safety.add_slide(from, engine.board.between(from, king), occupied);
        }
        safety
    }
);
