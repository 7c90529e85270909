//! A position as the engine holds it.

use super::bitboard::Bitboard;
use super::castle::Castles;
use crate::Side;
use crate::rules::cell::{Cell, TypeId, TypeSet};
use crate::rules::moves::Wing;
use crate::rules::setup::{Hands, Setup, StateInfo, VariantInfo};

// In this order, the fields that every call reads lie together. The sets of the types that a
// variant lacks, and what only some variants keep, come last and are never fetched.
#[derive(Clone)]
#[repr(C)]
pub(in crate::rules) struct State<B: Bitboard> {
    pub info: StateInfo,
    /// For each castling right, its index in [`Castles`]. It is there without the right too.
    pub(super) castles: [u16; 4],
    /// The squares on which the kings and rooks of those rights started.
    pub(super) castlers: B,
    pub(super) walls: B,
    sides: [B; 2],
    pub cells: B::Cells,
    by_type: B::ByType,
    hands: [B::Hand; 2],
    /// The pieces that were pawns, where the variant cares.
    pub promoted_pawns: B,
    pub variant_info: VariantInfo,
}

impl<B: Bitboard> State<B> {
    pub(super) fn new(setup: &Setup, castles: &Castles<B>) -> Self {
        let mut state = Self {
            info: StateInfo { castling_rights: 0, ..setup.info },
            castles: [0; 4],
            castlers: B::EMPTY,
            walls: B::EMPTY,
            sides: [B::EMPTY; 2],
            cells: B::NO_CELLS,
            by_type: B::NO_PIECES,
            hands: [B::EMPTY_HAND; 2],
            promoted_pawns: B::of(setup.promoted_pawns.iter().copied()),
            variant_info: setup.variant_info,
        };
        for (hand, counts) in state.hands.iter_mut().zip(&setup.hands) {
            hand.as_mut().copy_from_slice(&counts[..B::MAX_TYPES]);
        }
        for (square, &cell) in setup.cells.iter().enumerate() {
            if cell.is_piece() {
                state.put(square, cell);
            } else if cell == Cell::WALL {
                state.put_wall(square);
            }
        }
        for side in Side::BOTH {
            for right in Wing::BOTH.map(|wing| wing.right(side)) {
                let pair = setup.castling[right].or(castles.by_drop[right]);
                let Some((king, rook)) = pair else { continue };
                state.castles[right] = castles.index(side, (king, rook));
                state.castlers |= B::of([king, rook]);
                state.info.castling_rights |= u8::from(setup.castling[right].is_some()) << right;
            }
        }
        state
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

    /// The pieces of one type, of both sides.
    #[inline(always)]
    pub(super) fn of_type(&self, id: TypeId) -> B {
        self.by_type.as_ref()[id.index() % B::MAX_TYPES]
    }

    /// The pieces of one type and side.
    pub fn pieces(&self, piece: Cell) -> B {
        self.of_type(piece.piece_type()) & self.side(piece.side())
    }

    /// The pieces of these types, of both sides.
    #[inline(always)]
    pub(super) fn of(&self, types: TypeSet) -> B {
        let mut pieces = B::EMPTY;
        for id in types.iter() {
            pieces |= self.of_type(id);
        }
        pieces
    }

    #[inline(always)]
    pub(super) fn put(&mut self, square: usize, piece: Cell) {
        self.toggle(B::bit(square), piece);
        self.set_cell(square, piece);
    }

    #[inline(always)]
    pub(super) fn take(&mut self, square: usize, piece: Cell) {
        self.toggle(B::bit(square), piece);
        self.set_cell(square, Cell::EMPTY);
    }

    pub(super) fn put_wall(&mut self, square: usize) {
        self.walls |= B::bit(square);
        self.set_cell(square, Cell::WALL);
    }

    pub(super) fn take_wall(&mut self, square: usize) {
        self.walls ^= B::bit(square);
        self.set_cell(square, Cell::EMPTY);
    }

    /// How many pieces of one type `side` holds.
    #[inline(always)]
    pub(super) fn held(&self, side: Side, id: TypeId) -> u8 {
        self.hands[side as usize].as_ref()[id.index() % B::MAX_TYPES]
    }

    /// How many pieces of these types `side` holds.
    pub(super) fn held_of(&self, side: Side, types: TypeSet) -> usize {
        types.iter().map(|id| usize::from(self.held(side, id))).sum()
    }

    #[inline(always)]
    pub(super) fn holds_any(&self, side: Side) -> bool {
        self.hands[side as usize] != B::EMPTY_HAND
    }

    /// Puts a piece into a hand, or with a `change` of -1 takes it out.
    #[inline(always)]
    pub(super) fn change_hand(&mut self, side: Side, id: TypeId, change: i8) {
        let count = &mut self.hands[side as usize].as_mut()[id.index() % B::MAX_TYPES];
        *count = count.wrapping_add_signed(change);
    }

    pub fn hands(&self) -> Hands {
        self.hands.map(|hand| std::array::from_fn(|at| hand.as_ref().get(at).map_or(0, |&it| it)))
    }

    /// Takes `piece` from one square and puts it on another, empty one.
    #[inline(always)]
    pub(super) fn shift(&mut self, from: usize, to: usize, piece: Cell) {
        self.toggle(B::bit(from) ^ B::bit(to), piece);
        self.set_cell(from, Cell::EMPTY);
        self.set_cell(to, piece);
    }

    #[inline(always)]
    fn toggle(&mut self, squares: B, piece: Cell) {
        self.sides[piece.side() as usize] ^= squares;
        self.by_type.as_mut()[piece.piece_type().index() % B::MAX_TYPES] ^= squares;
    }

    #[inline(always)]
    fn set_cell(&mut self, square: usize, cell: Cell) {
        self.cells.as_mut()[square & B::INDEX_MASK] = cell;
    }
}
