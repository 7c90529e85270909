//! A piece's steps as one side makes them on one board.

use smallvec::SmallVec;

use super::definition::{Nature, Rules};
use super::{Grid, MAX_SIDE, PieceType, Region};
use crate::piece::{Gait, Step};
use crate::{Offset, Side};

/// Files to the right and ranks up.
pub(super) type Shift = (isize, isize);

/// One direction of a piece: turned for its side, cut to the board, and bound to the squares from
/// which the variant allows it.
#[derive(Clone, Debug)]
pub(super) struct Stride {
    pub jump: Shift,
    /// The most jumps that are allowed and fit on the board. It is at least 1.
    pub range: usize,
    pub gait: Gait,
    pub legs: SmallVec<[Shift; 2]>,
    pub origins: Region,
    pub first_move: bool,
    pub moves: bool,
    pub captures: bool,
}

impl Stride {
    /// Every stride of `side`'s piece that fits on the board.
    pub fn all(rules: &Rules, kind: &PieceType, side: Side) -> Vec<Self> {
        let (piece, grid, own) = (kind.piece(), rules.grid, rules.side(side));
        let sign = if side == Side::White { 1 } else { -1 };
        let turned = |offset: Offset| (sign * offset.dx as isize, sign * offset.dy as isize);
        let stride = |step: &Step| {
            let jump = turned(step.offset());
            let fits = |length: usize, by: isize| (length - 1).checked_div(by.unsigned_abs());
            let limits = [fits(grid.files, jump.0), fits(grid.ranks, jump.1)];
            let range = limits.into_iter().flatten().chain(step.range().map(|n| n as usize)).min();
            let mut origins = Region::ALL;
            if step.is_first_move() {
                origins = own.double_step_region;
            } else if kind.rule.nature == Nature::Soldier && jump.0 != 0 {
                origins = grid.zone(side, rules.soldier_promotion_rank..=MAX_SIDE);
            }
            Self {
                jump,
                range: range.unwrap_or(0),
                gait: step.gait(),
                legs: step.legs().map(turned).collect(),
                origins,
                first_move: step.is_first_move(),
                moves: piece.moves().binary_search(step).is_ok(),
                captures: piece.captures().binary_search(step).is_ok(),
            }
        };
        let only_captures = piece.captures().iter().map(stride).filter(|stride| !stride.moves);
        let mut strides: Vec<Self> =
            piece.moves().iter().map(stride).chain(only_captures).collect();
        if kind.rule.nature == Nature::Pawn {
            strides.push(Self {
                jump: (0, 3 * sign),
                range: usize::from(grid.ranks > 3),
                gait: Gait::Lame,
                legs: SmallVec::from_buf([(0, sign), (0, 2 * sign)]),
                origins: own.triple_step_region,
                first_move: true,
                moves: true,
                captures: false,
            });
        }
        strides.retain(|stride| stride.range >= stride.least() && stride.origins.meets(grid));
        strides
    }

    pub fn hops(&self) -> bool {
        matches!(self.gait, Gait::Cannon | Gait::Grasshopper)
    }

    /// How many ranks one jump takes `side`'s piece forward.
    pub fn advance(&self, side: Side) -> isize {
        if side == Side::White { self.jump.1 } else { -self.jump.1 }
    }

    /// The fewest jumps in one move.
    pub fn least(&self) -> usize {
        1 + usize::from(self.hops())
    }

    pub fn times(&self, jumps: usize) -> Shift {
        (self.jump.0 * jumps as isize, self.jump.1 * jumps as isize)
    }

    /// The squares on which the stride can touch down from `place`, nearest first.
    #[inline]
    pub fn ray(&self, grid: Grid, place: (usize, usize)) -> impl Iterator<Item = usize> {
        let range = if self.origins.has(place) { self.range } else { 0 };
        (1..=range).map_while(move |jumps| grid.beside(place, self.times(jumps)))
    }

    /// What a move of `jumps` jumps passes, in order: legs, and the ends of all jumps but the last.
    pub fn way(&self, jumps: usize) -> impl Iterator<Item = Shift> {
        (0..jumps).flat_map(move |done| {
            let (x, y) = self.times(done);
            let legs = self.legs.iter().map(move |leg| (x + leg.0, y + leg.1));
            (done > 0).then_some((x, y)).into_iter().chain(legs)
        })
    }

    /// The squares passed between `from` and `to`, if the stride makes that move.
    pub fn passage(
        &self,
        grid: Grid,
        (from, to): (usize, usize),
        is_occupied: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let place = grid.place(from);
        let jumps = self.ray(grid, place).position(|square| square == to)? + 1;
        let way: Vec<usize> = self.way(jumps).filter_map(|by| grid.beside(place, by)).collect();
        let occupied = way.iter().filter(|&&square| is_occupied(square)).count();
        let open = occupied == usize::from(self.hops())
            && (self.gait != Gait::Grasshopper || way.last().is_some_and(|&end| is_occupied(end)));
        open.then_some(way)
    }
}
