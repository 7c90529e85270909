//! Which pieces are royal or pseudo-royal, and which of them are in check.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::cell::Cell;

impl<B: Bitboard> Engine<B> {
    #[inline(always)]
    pub(super) fn kings_of(&self, state: &State<B>, side: Side) -> B {
        state.of(self.kings) & state.side(side)
    }

    /// The pieces of `side` that are the last of a type that must not die out, and so count as kings.
    #[inline(always)]
    pub(super) fn pseudo_royals(&self, state: &State<B>, side: Side) -> B {
        let (rule, mut last) = (&self.ruleset.rules.extinction, B::EMPTY);
        if rule.pseudo_royal {
            for &types in &self.ruleset.extinction_groups {
                let group = state.of(types) & state.side(side);
                last |= group & B::full_if(group.count() <= rule.count.saturating_add(1));
            }
        }
        last
    }

    /// `side`'s kings and pseudo-royal pieces.
    pub fn royals(&self, state: &State<B>, side: Side) -> B {
        self.kings_of(state, side) | self.pseudo_royals(state, side)
    }

    /// The pieces of `side` that count as kings, or that will once others of their type are gone.
    #[inline(always)]
    pub(super) fn potential_royals(&self, state: &State<B>, side: Side) -> B {
        let mut types = self.kings;
        if self.ruleset.rules.extinction.pseudo_royal {
            types = types | self.ruleset.lists.extinction;
        }
        state.of(types) & state.side(side)
    }

    /// The pieces of `side` that are in check.
    pub fn checked(&self, state: &State<B>, side: Side) -> B {
        let (enemies, occupied) = ((!side, state.side(!side)), state.occupied());
        let kings = self.kings_of(state, side).squares();
        let mut checked =
            B::of(kings.filter(|&king| self.is_unsafe(state, king, enemies, occupied)));
        if self.ruleset.rules.extinction.pseudo_royal {
            let (ours, theirs) =
                (self.pseudo_royals(state, side), self.pseudo_royals(state, !side));
            checked |= self.checked_pseudo_royals(state, side, ours, theirs);
        }
        checked
    }

    /// Whether an enemy piece attacks a king of `side`. Facing another king does not count.
    #[inline(always)]
    pub(super) fn has_attacked_king(&self, state: &State<B>, side: Side) -> bool {
        let mut attackers = B::EMPTY;
        for king in self.kings_of(state, side).squares() {
            attackers |= self.attackers(state, king, !side, state.occupied());
        }
        attackers.any()
    }

    /// The enemy pieces that attack a king of `side`.
    pub(super) fn checkers(&self, state: &State<B>, side: Side) -> B {
        let kings = self.kings_of(state, side).squares();
        kings.fold(B::EMPTY, |all, king| all | self.attackers(state, king, !side, state.occupied()))
    }

    /// Whether the regions of `piece` and of the enemy's kings have a square in common.
    pub fn can_meet_enemy_king(&self, piece: Cell) -> bool {
        let meets =
            |id| (self.piece(Cell::new(id, !piece.side())).region & self.piece(piece).region).any();
        self.kings.is_empty() || self.kings.iter().any(meets)
    }

    /// Whether two enemy kings see each other along a file or a rank.
    #[inline(always)]
    pub(super) fn kings_face(&self, state: &State<B>) -> bool {
        let (kings, mut face) = (state.of(self.kings), false);
        for king in (kings & state.side(Side::White)).squares() {
            let lined_up = kings & state.side(Side::Black) & self.board.file_and_rank(king);
            for other in lined_up.squares() {
                face |= self.board.is_clear_between(king, other, state.occupied());
            }
        }
        face
    }

    /// Whether side `by`, whose pseudo-royal pieces are `theirs`, could capture one on `square`.
    /// With blasts it cannot capture next to its own, which would blow up too.
    #[inline(always)]
    pub(super) fn threatens_pseudo_royal(
        &self,
        state: &State<B>,
        square: usize,
        (by, theirs): (Side, B),
        occupied: B,
    ) -> bool {
        // Nor does one of its own capture, if that would turn it to stone.
        let harmless = theirs & state.of(self.ruleset.lists.petrifying);
        (self.attackers(state, square, by, occupied) & !harmless).any()
            && !(self.ruleset.rules.blast && (self.board.neighbours[square] & theirs).any())
    }

    /// Those of `ours`, the pseudo-royal pieces of `side`, that are in check. Under duple check,
    /// also all pieces of the types that must not die out, if every one of them is attacked.
    #[inline(always)]
    pub(super) fn checked_pseudo_royals(
        &self,
        state: &State<B>,
        side: Side,
        ours: B,
        theirs: B,
    ) -> B {
        let all = match self.ruleset.rules.extinction.duple_check {
            true => state.of(self.ruleset.lists.extinction) & state.side(side),
            false => B::EMPTY,
        };
        let mut threatened = B::EMPTY;
        for square in (ours | all).squares() {
            let is_threatened =
                self.threatens_pseudo_royal(state, square, (!side, theirs), state.occupied());
            threatened |= B::bit(square) & B::full_if(is_threatened);
        }
        (threatened & ours) | (all & B::full_if(threatened & all == all))
    }
}
