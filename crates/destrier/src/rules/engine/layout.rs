//! The geometry of a board, as bit sets.

use std::ops::Index;

use super::Bits;
use crate::rules::stride::Shift;
use crate::rules::{Grid, Region};

/// One `T` for each square. Its length is part of its type, so that indexing it needs no test.
pub(super) struct Table<B: Bits, T>(Box<B::Array<T>>);

impl<B: Bits, T> Table<B, T> {
    pub fn new(grid: Grid, mut item: impl FnMut(usize) -> T) -> Self {
        Self(B::array(|square| item(square.min(grid.squares() - 1))))
    }
}

impl<B: Bits, T> Index<usize> for Table<B, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: usize) -> &T {
        &(*self.0).as_ref()[square & B::INDEX_MASK]
    }
}

/// Squares that lie in a fixed arrangement round some square of reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stencil<B> {
    /// The squares, moved down so that the lowest is bit 0.
    squares: B,
    /// The lowest square's number, less that of the reference.
    lowest: isize,
}

impl<B: Bits> Stencil<B> {
    pub const EMPTY: Self = Self { squares: B::EMPTY, lowest: 0 };

    /// The squares must fit on the board together.
    pub fn new(grid: Grid, shifts: impl Iterator<Item = Shift>) -> Self {
        let numbers: Vec<isize> = shifts.map(|shift| number(grid, shift)).collect();
        let lowest = numbers.iter().copied().min().unwrap_or(0);
        Self { squares: B::of(numbers.iter().map(|number| (number - lowest) as usize)), lowest }
    }

    #[inline(always)]
    pub fn at(&self, reference: usize) -> B {
        self.squares.shifted(reference as isize + self.lowest)
    }
}

/// By how much `shift` raises a square's number.
pub(super) fn number(grid: Grid, (dx, dy): Shift) -> isize {
    dy * grid.files as isize + dx
}

pub(super) struct Layout<B: Bits> {
    pub grid: Grid,
    /// Each square's file and rank.
    pub places: Vec<(usize, usize)>,
    pub files: Vec<B>,
    pub ranks: Vec<B>,
    /// Each square's number on a board twice as wide, where a difference shows the displacement.
    spread: Table<B, u16>,
    /// The number of the displacement that goes nowhere.
    centre: usize,
    /// By displacement: the squares passed on a file, rank or diagonal, seen from the start.
    between: Vec<Stencil<B>>,
}

impl<B: Bits> Layout<B> {
    pub fn new(grid: Grid) -> Self {
        let places: Vec<(usize, usize)> = (0..grid.squares()).map(|i| grid.place(i)).collect();
        let spread = Table::new(grid, |i| (places[i].1 * 2 * grid.files + places[i].0) as u16);
        let centre = usize::from(spread[grid.squares() - 1]);
        let mut layout = Self {
            grid,
            files: (0..grid.files).map(|x| B::of((0..grid.ranks).map(|y| grid.at(x, y)))).collect(),
            ranks: (0..grid.ranks).map(|y| B::of((0..grid.files).map(|x| grid.at(x, y)))).collect(),
            between: vec![Stencil::EMPTY; 2 * centre + 1],
            places,
            spread,
            centre,
        };
        for (dx, dy) in AROUND {
            let corner =
                (if dx < 0 { grid.files - 1 } else { 0 }, if dy < 0 { grid.ranks - 1 } else { 0 });
            for length in (2..).take_while(|n| grid.beside(corner, (n * dx, n * dy)).is_some()) {
                let at = layout.displacement_of((length * dx, length * dy));
                layout.between[at] = Stencil::new(grid, (1..length).map(|n| (n * dx, n * dy)));
            }
        }
        layout
    }

    pub fn set(&self, region: &Region) -> B {
        B::of((0..self.places.len()).filter(|&square| region.has(self.places[square])))
    }

    /// How many numbers displacements take.
    pub fn displacements(&self) -> usize {
        2 * self.centre + 1
    }

    /// A number that is the same for all pairs of squares that lie alike.
    #[inline(always)]
    pub fn displacement(&self, from: usize, to: usize) -> usize {
        self.centre + usize::from(self.spread[to]) - usize::from(self.spread[from])
    }

    pub fn displacement_of(&self, (dx, dy): Shift) -> usize {
        self.centre.wrapping_add_signed(dy * 2 * self.grid.files as isize + dx)
    }

    /// The squares strictly between two, if they share a file, a rank or a diagonal.
    #[inline(always)]
    pub fn between(&self, from: usize, to: usize) -> B {
        self.between[self.displacement(from, to)].at(from)
    }

    /// The file and the rank of `square`.
    #[inline(always)]
    pub fn cross(&self, square: usize) -> B {
        let (file, rank) = self.places[square];
        self.files[file] | self.ranks[rank]
    }

    /// The squares that touch `square`.
    pub fn ring(&self, square: usize) -> B {
        B::of(AROUND.into_iter().filter_map(|by| self.grid.beside(self.places[square], by)))
    }
}

const AROUND: [Shift; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
