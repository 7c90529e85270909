//! A position before it meets the engine, and the rights that its pieces can bear out.

use super::Army;
use super::definition::Slots;
use super::engine::{Cell, Meta};
use super::stride::Stride;
use crate::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub cells: Vec<Cell>,
    /// The king and the rook of each right: White's kingside and queenside, then Black's.
    pub castling: [Option<(usize, usize)>; 4],
    pub meta: Meta,
}

impl Army {
    /// The squares on `side`'s castling rank that hold one of its `pieces`, from left to right.
    fn on_castling_rank(&self, cells: &[Cell], side: Side, pieces: Slots) -> Vec<usize> {
        let grid = self.rules.grid;
        let rank = grid.rank_for(side, self.rules.castling.rank);
        let squares = rank.into_iter().flat_map(|rank| grid.at(0, rank)..grid.at(0, rank + 1));
        let fits = |c: Cell| c.is_piece() && c.side() == side && pieces.has(self.type_in(c).slot);
        squares.filter(|&square| fits(cells[square])).collect()
    }

    /// The pieces of `side` that could castle as the king, the likeliest first.
    pub fn castling_kings(&self, cells: &[Cell], side: Side) -> Vec<usize> {
        let mut kings = self.on_castling_rank(cells, side, self.rules.side(side).castling_kings);
        kings.sort_by_key(|&king| self.rules.grid.place(king).0 != self.rules.castling.king_file);
        kings
    }

    /// The pieces of `side` that could castle as the rook, from left to right.
    pub fn castling_rooks(&self, cells: &[Cell], side: Side) -> Vec<usize> {
        self.on_castling_rank(cells, side, self.rules.side(side).castling_rooks)
    }

    /// Whether king and rook land on the board when they castle on `wing`.
    pub fn has_room_to_castle(&self, wing: usize) -> bool {
        let (king, files) = (self.rules.castling.king_targets[wing], self.rules.grid.files);
        king < files && (king + 2 * wing).checked_sub(1).is_some_and(|rook| rook < files)
    }

    /// The double steps by `side`, as start and end, that can just have passed all of `passed`.
    pub fn double_steps_over(
        &self,
        cells: &[Cell],
        side: Side,
        passed: &[usize],
    ) -> Vec<(usize, usize)> {
        let (grid, mut steps) = (self.rules.grid, Vec::new());
        for (kind, piece_type) in self.types.iter().enumerate() {
            let strides = Stride::all(&self.rules, piece_type, side);
            for stride in strides.iter().filter(|stride| stride.first_move && stride.moves) {
                for from in (0..grid.squares()).filter(|&from| cells[from] == Cell::EMPTY) {
                    let fits = |&to: &usize| {
                        cells[to] == Cell::new(kind, side)
                            && passed.iter().all(|&square| grid.is_between(square, (from, to)))
                            && stride
                                .passage(grid, (from, to), |at| cells[at] != Cell::EMPTY)
                                .is_some()
                    };
                    steps.extend(
                        stride.ray(grid, grid.place(from)).filter(fits).map(|to| (from, to)),
                    );
                }
            }
        }
        steps.sort_by_key(|&(from, to)| from.abs_diff(to));
        steps
    }
}
