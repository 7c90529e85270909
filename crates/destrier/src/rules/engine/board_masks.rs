//! The geometry of a board, as bitboards.

use std::ops::Index;

use super::bitboard::Bitboard;
use crate::piece::{Need, Way};
use crate::rules::board_size::{BoardSize, MAX_SIDE, Region};
use crate::{Offset, Shade};

/// One `T` for each square. Its length is part of its type, so that indexing it needs no test.
pub(super) struct BySquare<B: Bitboard, T>(Box<B::Array<T>>);

impl<B: Bitboard, T> BySquare<B, T> {
    pub fn new(size: BoardSize, mut item: impl FnMut(usize) -> T) -> Self {
        // The entries past the board are never read. They repeat its last square.
        Self(B::array(|square| item(square.min(size.squares() - 1))))
    }
}

impl<B: Bitboard, T> Index<usize> for BySquare<B, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: usize) -> &T {
        &(*self.0).as_ref()[square & B::INDEX_MASK]
    }
}

/// A shape of squares that can be laid down at any square. One stencil for each displacement takes
/// the place of a table for each pair of squares, which would be too large on a wide board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stencil<B> {
    /// The squares, moved down so that the lowest is bit 0.
    squares: B,
    /// The lowest square's number, less that of the square at which the stencil is laid.
    lowest: isize,
}

impl<B: Bitboard> Stencil<B> {
    pub const EMPTY: Self = Self { squares: B::EMPTY, lowest: 0 };

    /// The stencil that gives `squares` when it is laid at `from`.
    pub fn new(from: usize, squares: B) -> Self {
        let Some(lowest) = squares.squares().next() else { return Self::EMPTY };
        let lowest = lowest as isize;
        Self { squares: squares.shifted(-lowest), lowest: lowest - from as isize }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !self.squares.any()
    }

    /// The squares, which must all be on the board from there.
    #[inline(always)]
    pub fn at(&self, square: usize) -> B {
        self.squares.shifted(square as isize + self.lowest)
    }
}

pub(super) struct BoardMasks<B: Bitboard> {
    pub size: BoardSize,
    /// Each square's file and rank.
    pub places: Vec<(usize, usize)>,
    pub files: Vec<B>,
    pub ranks: Vec<B>,
    /// The squares of one shade.
    pub dark: B,
    /// The squares that touch each square.
    pub neighbours: BySquare<B, B>,
    /// What each square adds to a [displacement](Self::displacement), as its start and as its end.
    terms: BySquare<B, [u32; 2]>,
    /// By displacement: the squares passed on a file, rank or diagonal, seen from the start.
    between: Vec<Stencil<B>>,
}

impl<B: Bitboard> BoardMasks<B> {
    pub fn new(size: BoardSize) -> Self {
        let places: Vec<(usize, usize)> = (0..size.squares()).map(|i| size.place(i)).collect();
        // As on a 0x88 board, a difference of files or of ranks is one digit of the index. Along an
        // axis that wraps, both ends are digits.
        let start =
            |at: usize, side: usize, wraps: bool| if wraps { at * side } else { side - 1 - at };
        let count = |side: usize, wraps: bool| if wraps { side * side } else { 2 * side - 1 };
        let (joins_files, joins_ranks) = (size.wrap.joins_files(), size.wrap.joins_ranks());
        let base = count(size.files, joins_files);
        let terms = BySquare::new(size, |i| {
            let (file, rank) = places[i];
            let starts =
                (start(file, size.files, joins_files), start(rank, size.ranks, joins_ranks));
            [starts, (file, rank)].map(|(low, high)| (high * base + low) as u32)
        });
        let around = || KING_STEPS.into_iter().map(Offset::from);
        let mut board = Self {
            size,
            files: (0..size.files).map(|x| B::of((0..size.ranks).map(|y| size.at(x, y)))).collect(),
            ranks: (0..size.ranks).map(|y| B::of((0..size.files).map(|x| size.at(x, y)))).collect(),
            dark: B::of((0..size.squares()).filter(|&i| size.square(i).shade() == Shade::Dark)),
            neighbours: BySquare::new(size, |i| {
                B::of(around().filter_map(|by| size.beside(places[i], by))) & !B::bit(i)
            }),
            between: vec![Stencil::EMPTY; base * count(size.ranks, joins_ranks)],
            places,
            terms,
        };
        for (from, step) in (0..size.squares()).flat_map(|from| around().map(move |it| (from, it)))
        {
            let mut passed = B::EMPTY;
            for by in (1..MAX_SIDE as u64).map(|length| step.times(length)) {
                let to = size.beside(board.places[from], by);
                let Some(to) = to.filter(|_| size.periods().shortest(by) == by) else { break };
                let at = board.displacement(from, to);
                if board.between[at].is_empty() {
                    board.between[at] = Stencil::new(from, passed);
                }
                passed |= B::bit(to);
            }
        }
        board
    }

    pub fn set(&self, region: &Region) -> B {
        self.squares_where(|square| region.has(self.places[square]))
    }

    pub fn squares_where(&self, test: impl Fn(usize) -> bool) -> B {
        B::of((0..self.places.len()).filter(|&square| test(square)))
    }

    /// The length of a table that goes by displacement.
    pub fn displacements(&self) -> usize {
        self.between.len()
    }

    /// An index that is the same for all pairs of squares that lie alike. Along an axis that wraps
    /// no two pairs do, since the joined edge lies differently to each.
    #[inline(always)]
    pub fn displacement(&self, from: usize, to: usize) -> usize {
        (self.terms[from][0] + self.terms[to][1]) as usize
    }

    /// The squares that `way` passes from `from`.
    pub fn passed(&self, from: usize, way: Way<'_>) -> B {
        B::of(way.passed().filter_map(|(by, _)| self.size.beside(self.places[from], by)))
    }

    /// Those of them on which its hurdle may stand.
    pub fn hurdles(&self, from: usize, way: Way<'_>) -> B {
        let hurdles = way.passed().filter(|&(_, need)| need == Need::Hurdle);
        B::of(hurdles.filter_map(|(by, _)| self.size.beside(self.places[from], by)))
    }

    /// The squares strictly between two, if the shortest way is along a file, a rank or a diagonal.
    #[inline(always)]
    pub fn between(&self, from: usize, to: usize) -> B {
        self.between[self.displacement(from, to)].at(from)
    }

    /// Whether two squares of one line see each other.
    #[inline(always)]
    pub fn is_clear_between(&self, a: usize, b: usize, occupied: B) -> bool {
        !(self.between(a, b) & occupied).any()
    }

    /// The squares that lie `by` away from those of `squares`.
    pub fn moved(&self, squares: B, by: Offset) -> B {
        B::of(squares.squares().filter_map(|square| self.size.beside(self.places[square], by)))
    }

    /// The other squares of the file and the rank of `square`.
    #[inline(always)]
    pub fn file_and_rank(&self, square: usize) -> B {
        let (file, rank) = self.places[square];
        self.files[file] ^ self.ranks[rank]
    }
}

const KING_STEPS: [(i64, i64); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
