//! A position as the engine holds it.

use super::Bits;
use crate::Side;
use crate::rules::Setup;
use crate::rules::definition::Rules;

/// The most types of piece in one variant.
pub(crate) const MAX_KINDS: usize = 32;

/// What stands on a square. A piece has bit 6 set, above its code: twice its kind, plus 1 for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(pub u8);

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const WALL: Self = Self(128);
    const PIECE: u8 = 64;

    #[inline(always)]
    pub fn new(kind: usize, side: Side) -> Self {
        Self::from_code(2 * kind + side as usize)
    }

    #[inline(always)]
    pub fn from_code(code: usize) -> Self {
        Self(Self::PIECE | code as u8)
    }

    #[inline(always)]
    pub fn is_piece(self) -> bool {
        self.0 & Self::PIECE != 0
    }

    #[inline(always)]
    pub fn code(self) -> usize {
        usize::from(self.0 % Self::PIECE)
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        self.code() / 2
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::White } else { Side::Black }
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(pub u32);

impl Kinds {
    pub const ALL: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn has(self, kind: usize) -> bool {
        self.0 >> kind & 1 != 0
    }

    /// This set, or `other` if it is empty.
    pub fn or_else(self, other: Self) -> Self {
        if self.0 == 0 { other } else { self }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        u64::from(self.0).squares()
    }
}

/// The part of a position that a move overwrites, and that undoing it must put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meta {
    pub turn: Side,
    /// One bit for each castling right, in the order of [`Setup::castling`].
    pub rights: u8,
    /// The checks that each side has yet to give.
    pub checks: [u8; 2],
    /// The start and the end of the double step just played.
    pub passant: Option<(u16, u16)>,
    pub clock: u32,
    pub number: u32,
}

/// One castling right, which stays in the state after it is lost.
#[derive(Clone, Copy)]
pub(super) struct Castle<B> {
    pub king: u16,
    pub rook: u16,
    pub king_target: u16,
    pub rook_file: u8,
    /// The squares that must be empty.
    pub lane: B,
    /// The squares that the king stands on, crosses and lands on.
    pub transit: B,
    /// Whether the rook is at the end of its rank, where it can shield the king from nothing.
    pub is_cornered: bool,
}

impl<B: Bits> Castle<B> {
    const NONE: Self = Self {
        king: 0,
        rook: 0,
        king_target: 0,
        rook_file: 0,
        lane: B::EMPTY,
        transit: B::EMPTY,
        is_cornered: false,
    };
}

#[derive(Clone)]
pub(in crate::rules) struct State<B: Bits> {
    pub meta: Meta,
    pub cells: B::Cells,
    pub(super) sides: [B; 2],
    pub(super) walls: B,
    pub(super) kinds: [B; MAX_KINDS],
    pub(super) castles: [Castle<B>; 4],
    /// The squares of all kings and rooks in `castles`.
    pub(super) castlers: B,
}

impl<B: Bits> State<B> {
    pub(super) fn new(rules: &Rules, setup: &Setup) -> Self {
        let mut state = Self {
            meta: Meta { rights: 0, ..setup.meta },
            cells: B::NO_CELLS,
            sides: [B::EMPTY; 2],
            walls: B::EMPTY,
            kinds: [B::EMPTY; MAX_KINDS],
            castles: [Castle::NONE; 4],
            castlers: B::EMPTY,
        };
        for (square, &cell) in setup.cells.iter().enumerate() {
            if cell.is_piece() {
                state.put(square, cell);
            } else if cell == Cell::WALL {
                state.walls |= B::bit(square);
                state.cells.as_mut()[square] = cell;
            }
        }
        for (right, pair) in setup.castling.iter().enumerate() {
            let Some((king, rook)) = *pair else { continue };
            let (wing, (rook_file, rank)) = (right % 2, rules.grid.place(rook));
            let king_target = rules.grid.at(rules.castling.king_targets[wing], rank);
            let span = |a: usize, b: usize| B::of(a.min(b)..=a.max(b));
            let both = B::bit(king) | B::bit(rook);
            state.castles[right] = Castle {
                king: king as u16,
                rook: rook as u16,
                king_target: king_target as u16,
                rook_file: rook_file as u8,
                lane: (span(king, king_target) | span(rook, king_target + 2 * wing - 1)) & !both,
                transit: span(king, king_target),
                is_cornered: rook_file == 0 || rook_file + 1 == rules.grid.files,
            };
            state.castlers |= both;
            state.meta.rights |= 1 << right;
        }
        state
    }

    pub fn castling_rights(&self) -> [Option<(usize, usize)>; 4] {
        std::array::from_fn(|right| {
            let Castle { king, rook, .. } = self.castles[right];
            (self.meta.rights >> right & 1 != 0).then_some((king.into(), rook.into()))
        })
    }

    #[inline(always)]
    pub(super) fn cell(&self, square: usize) -> Cell {
        self.cells.as_ref()[square & B::INDEX_MASK]
    }

    #[inline(always)]
    pub(super) fn side(&self, side: Side) -> B {
        self.sides[side as usize]
    }

    /// Pieces and walls.
    #[inline(always)]
    pub(super) fn occupied(&self) -> B {
        self.sides[0] | self.sides[1] | self.walls
    }

    /// The number of a castling right, and the right.
    #[inline(always)]
    pub(super) fn castle(&self, side: Side, wing: usize) -> (usize, &Castle<B>) {
        let right = 2 * side as usize + wing % 2;
        (right, &self.castles[right])
    }

    #[inline(always)]
    pub(super) fn of_kind(&self, kind: usize) -> B {
        self.kinds[kind % MAX_KINDS]
    }

    /// The pieces of these kinds, of both sides.
    #[inline(always)]
    pub(super) fn of(&self, kinds: Kinds) -> B {
        let mut pieces = B::EMPTY;
        for kind in kinds.iter() {
            pieces |= self.of_kind(kind);
        }
        pieces
    }

    #[inline(always)]
    fn toggle(&mut self, square: usize, piece: Cell, left: Cell) {
        let bit = B::bit(square);
        self.sides[piece.side() as usize] ^= bit;
        self.kinds[piece.kind()] ^= bit;
        self.cells.as_mut()[square & B::INDEX_MASK] = left;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, square: usize, piece: Cell) {
        self.toggle(square, piece, piece);
    }

    #[inline(always)]
    pub(super) fn take(&mut self, square: usize, piece: Cell) {
        self.toggle(square, piece, Cell::EMPTY);
    }
}
