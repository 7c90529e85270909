//! Sets of squares, one bit each, in the four widths that boards need.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::rules::cell::{Cell, MAX_TYPES};

/// A set of squares. Bit n stands for the square numbered n.
pub(in crate::rules) trait Bitboard:
    Copy
    + Eq
    + Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const EMPTY: Self;
    const FULL: Self;
    /// A mask that changes no square's number, but shows the compiler that it is in range.
    const INDEX_MASK: usize;

    /// One cell for each bit.
    type Cells: Copy + AsRef<[Cell]> + AsMut<[Cell]>;
    const NO_CELLS: Self::Cells;

    /// How many types of piece a state of this width has room for. It is a power of two.
    const MAX_TYPES: usize;
    /// One set for each of them.
    type ByType: Copy + AsRef<[Self]> + AsMut<[Self]>;
    const NO_PIECES: Self::ByType;

    /// One count for each of them.
    type Hand: Copy + Eq + AsRef<[u8]> + AsMut<[u8]>;
    const EMPTY_HAND: Self::Hand;

    /// One `T` for each bit.
    type Array<T>: AsRef<[T]>;
    fn array<T>(item: impl FnMut(usize) -> T) -> Box<Self::Array<T>>;

    fn bit(square: usize) -> Self;

    fn has(self, square: usize) -> bool;

    fn count(self) -> usize;

    /// Removes the lowest square and returns it. For an empty set the number means nothing.
    fn pop(&mut self) -> usize;

    /// The squares up to and including the lowest one; all of them if the set is empty.
    fn through_lowest(self) -> Self;

    /// The squares from the highest one upward; all of them if the set is empty.
    fn onward_from_highest(self) -> Self;

    /// Each square's number raised by `by`. A square that leaves the range may turn up anywhere.
    fn shifted(self, by: isize) -> Self;

    /// The set whose lowest 64 squares are `word`.
    fn from_word(word: u64) -> Self;

    /// The set in parts of 64 squares, lowest first.
    fn words(self) -> impl Iterator<Item = u64>;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// Whether there are two squares or more.
    #[inline(always)]
    fn several(mut self) -> bool {
        self.any() && {
            self.pop();
            self.any()
        }
    }

    /// Every square if `wanted`, and none otherwise. Masking with this takes the place of a branch
    /// that the processor could not predict.
    #[inline(always)]
    fn full_if(wanted: bool) -> Self {
        if wanted { Self::FULL } else { Self::EMPTY }
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    fn of(squares: impl IntoIterator<Item = usize>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::bit(square))
    }
}

/// The squares of a set, lowest first.
pub(in crate::rules) struct Squares<B>(B);

impl<B: Bitboard> Iterator for Squares<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.any() { Some(self.0.pop()) } else { None }
    }
}

/// Builds an array on the heap, where the stack might be too small for it.
fn boxed<T, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    let items: Box<[T]> = (0..N).map(item).collect();
    items.try_into().ok().expect("there are N items")
}

macro_rules! native {
    ($word:ty, $max_types:expr, $onward_from_highest:expr) => {
        impl Bitboard for $word {
            const EMPTY: Self = 0;
            const FULL: Self = Self::MAX;
            const INDEX_MASK: usize = Self::BITS as usize - 1;

            type Cells = [Cell; Self::BITS as usize];
            const NO_CELLS: Self::Cells = [Cell::EMPTY; Self::BITS as usize];

            const MAX_TYPES: usize = $max_types;
            type ByType = [Self; $max_types];
            const NO_PIECES: Self::ByType = [0; $max_types];

            type Hand = [u8; $max_types];
            const EMPTY_HAND: Self::Hand = [0; $max_types];

            type Array<T> = [T; Self::BITS as usize];
            fn array<T>(item: impl FnMut(usize) -> T) -> Box<Self::Array<T>> {
                boxed(item)
            }

            #[inline(always)]
            fn bit(square: usize) -> Self {
                // Shifting a 128-bit number by a variable amount is slow, so its bits are looked up.
                const SINGLES: [$word; <$word>::BITS as usize] = {
                    let (mut singles, mut at) = ([0; <$word>::BITS as usize], 0);
                    while at < singles.len() {
                        singles[at] = 1 << at;
                        at += 1;
                    }
                    singles
                };
                let square = square & Self::INDEX_MASK;
                if Self::BITS > 64 { SINGLES[square] } else { 1 << square }
            }

            #[inline(always)]
            fn has(self, square: usize) -> bool {
                self & Self::bit(square) != 0
            }

            #[inline(always)]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn pop(&mut self) -> usize {
                // Subtracting 1 clears the lowest set bit and sets all the bits below it. So `&`
                // with the result removes that bit, and `^` gives it with everything below.
                let lowest = self.trailing_zeros();
                *self &= self.wrapping_sub(1);
                lowest as usize
            }

            #[inline(always)]
            fn several(self) -> bool {
                self & self.wrapping_sub(1) != 0
            }

            #[inline(always)]
            fn through_lowest(self) -> Self {
                self ^ self.wrapping_sub(1)
            }

            #[inline(always)]
            fn onward_from_highest(self) -> Self {
                $onward_from_highest(self)
            }

            #[inline(always)]
            fn shifted(self, by: isize) -> Self {
                self.rotate_left(by as u32)
            }

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                word.into()
            }

            #[inline(always)]
            fn words(self) -> impl Iterator<Item = u64> {
                (0..Self::BITS / 64).map(move |word| (self >> (64 * word)) as u64)
            }
        }
    };
}

// One word has room for half as many types as the others, which keeps a chess position small.
// A signed shift copies the top bit downward, here as far as the set's highest bit. Adding bit 0
// makes an empty set give all squares.
native!(u64, MAX_TYPES / 2, |set: u64| (i64::MIN >> (set | 1).leading_zeros()) as u64);
native!(u128, MAX_TYPES, |set: u128| {
    let [low, high] = Wide::<2, 128>([set as u64, (set >> 64) as u64]).onward_from_highest().0;
    u128::from(high) << 64 | u128::from(low)
});

/// `N` words, lowest first, for `SQUARES = 64 * N` squares.
#[derive(Clone, Copy, Debug, Eq)]
pub(in crate::rules) struct Wide<const N: usize, const SQUARES: usize>([u64; N]);

impl<const N: usize, const S: usize> PartialEq for Wide<N, S> {
    // The derived comparison calls `memcmp`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |all, word| all | word) == 0
    }
}

macro_rules! wordwise {
    ($op:ident, $method:ident, $assign_op:ident, $assign:ident) => {
        impl<const N: usize, const S: usize> $assign_op for Wide<N, S> {
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn $assign(&mut self, other: Self) {
                for i in 0..N {
                    self.0[i].$assign(other.0[i]);
                }
            }
        }

        impl<const N: usize, const S: usize> $op for Wide<N, S> {
            type Output = Self;

            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

wordwise!(BitAnd, bitand, BitAndAssign, bitand_assign);
wordwise!(BitOr, bitor, BitOrAssign, bitor_assign);
wordwise!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl<const N: usize, const S: usize> Not for Wide<N, S> {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

impl<const N: usize, const S: usize> Bitboard for Wide<N, S> {
    const EMPTY: Self = Self([0; N]);
    const FULL: Self = Self([u64::MAX; N]);
    const INDEX_MASK: usize = S.next_power_of_two() - 1;

    type Cells = [Cell; S];
    const NO_CELLS: Self::Cells = [Cell::EMPTY; S];

    const MAX_TYPES: usize = MAX_TYPES;
    type ByType = [Self; MAX_TYPES];
    const NO_PIECES: Self::ByType = [Self::EMPTY; MAX_TYPES];

    type Hand = [u8; MAX_TYPES];
    const EMPTY_HAND: Self::Hand = [0; MAX_TYPES];

    type Array<T> = [T; S];
    fn array<T>(item: impl FnMut(usize) -> T) -> Box<[T; S]> {
        boxed(item)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bit(square: usize) -> Self {
        let mut set = Self::EMPTY;
        for i in 0..N {
            set.0[i] = u64::from(square / 64 == i) << (square % 64);
        }
        set
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has(self, square: usize) -> bool {
        self.0[square / 64].has(square % 64)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn count(self) -> usize {
        self.0.iter().fold(0, |sum, word| sum + word.count())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pop(&mut self) -> usize {
        let mut lowest = 0;
        for i in (0..N).rev() {
            if self.0[i] != 0 {
                lowest = 64 * i + self.0[i].trailing_zeros() as usize;
            }
        }
        *self ^= Self::bit(lowest);
        lowest
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn through_lowest(mut self) -> Self {
        // `open` stays full until a word has had a square, and then clears all later words.
        let mut open = u64::MAX;
        for word in &mut self.0 {
            (*word, open) = (word.through_lowest() & open, open & u64::full_if(*word == 0));
        }
        self
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn onward_from_highest(mut self) -> Self {
        let mut open = u64::MAX;
        for word in self.0.iter_mut().rev() {
            (*word, open) = (word.onward_from_highest() & open, open & u64::full_if(*word == 0));
        }
        self
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shifted(self, by: isize) -> Self {
        let (words, bits) = (by >> 6, (by & 63) as u32);
        let word = |i: isize| self.0.get(i as usize).copied().unwrap_or(0);
        let mut moved = Self::EMPTY;
        for i in 0..N {
            let source = i as isize - words;
            // The bits that carry over from the word below. Two shifts, since one by 64 is not allowed.
            moved.0[i] = word(source) << bits | word(source - 1) >> 1 >> (63 - bits);
        }
        moved
    }

    fn from_word(word: u64) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = word;
        set
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }
}
