//! The one numbering of a variant's types of piece, and what stands on a square.

use std::ops::{BitAnd, BitOr};

use crate::Side;

/// The most types of piece in one variant.
pub(crate) const MAX_TYPES: usize = 32;

/// A type of piece, by its place in [`Variant::piece_types`](super::Variant::piece_types).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypeId(u8);

impl TypeId {
    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of types of piece, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TypeSet(u32);

impl TypeSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    pub fn of(id: TypeId) -> Self {
        Self(1 << id.0)
    }

    #[inline(always)]
    pub fn has(self, id: TypeId) -> bool {
        self.0 >> id.0 & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// This set, or `other` if it is empty.
    pub fn or_else(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = TypeId> {
        std::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then(|| TypeId(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl BitOr for TypeSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for TypeSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<TypeId> for TypeSet {
    fn from_iter<I: IntoIterator<Item = TypeId>>(ids: I) -> Self {
        ids.into_iter().map(Self::of).fold(Self::NONE, Self::bitor)
    }
}

/// What stands on a square: nothing, a wall or a piece.
///
/// A piece has its side in bit 0 and its type in bits 1 to 5. Bit 6 marks it as a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(u8);

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const WALL: Self = Self(128);
    const PIECE: u8 = 64;

    #[inline(always)]
    pub fn new(id: TypeId, side: Side) -> Self {
        Self::unpacked(2 * id.index() + side as usize)
    }

    #[inline(always)]
    pub fn is_piece(self) -> bool {
        self.0 & Self::PIECE != 0
    }

    #[inline(always)]
    pub fn piece_type(self) -> TypeId {
        TypeId(self.0 % Self::PIECE / 2)
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::White } else { Side::Black }
    }

    /// A piece's side and type in six bits, as a move stores them.
    #[inline(always)]
    pub(super) fn packed(self) -> usize {
        usize::from(self.0 % Self::PIECE)
    }

    #[inline(always)]
    pub(super) fn unpacked(bits: usize) -> Self {
        Self(Self::PIECE | bits as u8)
    }
}
