//! Moves in bulk, as sets of targets.

use std::fmt;
use std::iter::FusedIterator;

use super::engine::Bitboard;
use super::moves::Move;
use super::piece_type::Role;
use crate::Square;

/// Moves of one piece that differ only in their targets. Iterate over it for the [`Move`]s.
///
/// [`Position::for_each_move_set`](super::Position::for_each_move_set) hands these out. One piece
/// may have several sets: one for each thing that it can promote to, or each square for its wall.
#[derive(Clone, Copy)]
pub struct MoveSet {
    /// What the moves have in common. Its target is the square that bit 0 below stands for.
    pub(super) template: Move,
    /// A set covers 64 squares, so that its size does not depend on the board's.
    pub(super) targets: u64,
    /// The targets that are captures. Its other bits mean nothing.
    pub(super) captures: u64,
}

impl MoveSet {
    /// The set that holds one move.
    #[inline(always)]
    pub(super) fn of(only: Move) -> Self {
        Self { template: only, targets: 1, captures: if only.is_capture() { 1 } else { 0 } }
    }

    /// The square of the piece that moves. A set of drops has none, whereas [`Move::from`] gives a
    /// drop its target.
    #[inline]
    pub fn from(self) -> Option<Square> {
        (!self.template.is_drop()).then(|| self.template.from())
    }

    /// The type of the piece that moves.
    #[inline]
    pub fn role(self) -> Role {
        self.template.role()
    }

    /// How many moves there are.
    #[inline]
    pub fn len(self) -> usize {
        self.targets.count_ones() as usize
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.targets == 0
    }

    /// Those of the moves that capture.
    #[inline]
    #[must_use]
    pub fn captures(self) -> Self {
        self.only(self.captures)
    }

    #[inline(always)]
    pub(super) fn only(self, targets: u64) -> Self {
        Self { targets: self.targets & targets, ..self }
    }

    /// Those of the moves that end on `squares`.
    #[inline(always)]
    pub(super) fn within(self, squares: impl Bitboard) -> Self {
        self.only(squares.words().nth(self.template.target() / 64).unwrap_or(0))
    }

    /// The set without the move to `target`.
    pub(super) fn avoiding(self, target: usize) -> Self {
        let bit = u32::try_from(target.wrapping_sub(self.template.target())).ok();
        self.only(!bit.and_then(|bit| 1u64.checked_shl(bit)).unwrap_or(0))
    }

    /// Removes the move with the lowest target. For an empty set the result means nothing.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Move {
        let bit = self.targets.trailing_zeros();
        self.targets &= self.targets.wrapping_sub(1);
        self.template.landing(bit as usize).capturing_if(self.captures.wrapping_shr(bit))
    }
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = MoveSetIter;

    #[inline]
    fn into_iter(self) -> MoveSetIter {
        MoveSetIter(self)
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The moves of a [`MoveSet`].
#[derive(Clone, Debug)]
pub struct MoveSetIter(MoveSet);

impl Iterator for MoveSetIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        (!self.0.is_empty()).then(|| self.0.pop())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for MoveSetIter {}

impl FusedIterator for MoveSetIter {}
