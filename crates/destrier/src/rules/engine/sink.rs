//! Where generated moves go. They come as sets, so that counting them builds no list.

use super::bitboard::Bitboard;
use crate::rules::filter::Matches;
use crate::rules::move_list::BATCH;
use crate::rules::move_set::MoveSet;
use crate::rules::moves::Move;

pub(super) trait Sink {
    /// Whether to move each piece on its own, without the groups that move all pawns at once and a
    /// queen in two parts. That keeps a piece's moves together, and is quicker for very few pieces.
    const BY_PIECE: bool = false;

    /// Whether a sink that wraps this one gets a copy of the generator to itself. That is worth its
    /// size for counting and listing, except on the web.
    const IS_INLINED: bool = !Self::BY_PIECE && !cfg!(target_family = "wasm");

    /// Takes a set, which may be empty.
    fn take(&mut self, set: MoveSet);

    /// Takes the moves of several pawns that all make the same step. The set's template has no
    /// origin: each move's is `rise` below its target.
    #[inline(always)]
    fn take_shifted(&mut self, set: MoveSet, rise: isize) {
        set.into_iter().for_each(|step| self.one(from_behind(step, rise)));
    }

    #[inline(always)]
    fn one(&mut self, found: Move) {
        self.take(MoveSet::of(found));
    }

    /// Takes one move with a wall on each of `walls` in turn.
    #[inline(always)]
    fn walled<B: Bitboard>(&mut self, bare: Move, walls: B) {
        walls.squares().for_each(|wall| self.one(bare.walling(wall)));
    }

    /// Takes the moves of one piece, whose origin is in `template`.
    #[inline(always)]
    fn piece<B: Bitboard>(&mut self, template: Move, targets: B, occupied: B) {
        for set in sets(template, targets, occupied) {
            self.take(set);
        }
    }

    #[inline(always)]
    fn pawns<B: Bitboard>(&mut self, template: Move, rise: isize, targets: B, occupied: B) {
        for set in sets(template, targets, occupied) {
            self.take_shifted(set, rise);
        }
    }
}

/// One set for each word of `targets`.
#[inline(always)]
fn sets<B: Bitboard>(template: Move, targets: B, occupied: B) -> impl Iterator<Item = MoveSet> {
    targets.words().zip(occupied.words()).enumerate().map(move |(word, (targets, captures))| {
        MoveSet { template: template.landing(64 * word), targets, captures }
    })
}

#[inline(always)]
pub(super) fn from_behind(step: Move, rise: isize) -> Move {
    step.leaving(step.target().wrapping_add_signed(-rise))
}

/// Counts the moves.
impl Sink for usize {
    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        *self += set.len();
    }

    #[inline(always)]
    fn take_shifted(&mut self, set: MoveSet, _: isize) {
        self.take(set);
    }

    #[inline(always)]
    fn walled<B: Bitboard>(&mut self, _: Move, walls: B) {
        *self += walls.count();
    }
}

/// Writes the moves into a buffer. Those that do not fit are only counted.
pub(super) struct Writer<'a> {
    pub buffer: &'a mut [Move],
    pub len: usize,
}

impl Writer<'_> {
    /// Moves are written a whole batch at a time, and the next set overwrites the surplus. That is
    /// quicker than a loop whose length the processor cannot predict.
    #[inline(always)]
    fn write(&mut self, mut set: MoveSet, finish: impl Fn(Move) -> Move) {
        let mut at = self.len;
        self.len += set.len();
        while !set.is_empty()
            && let Some(batch) = self.buffer.get_mut(at..at + BATCH)
        {
            for slot in batch {
                *slot = finish(set.pop());
            }
            at += BATCH;
        }
    }
}

impl Sink for Writer<'_> {
    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        self.write(set, |found| found);
    }

    #[inline(always)]
    fn take_shifted(&mut self, set: MoveSet, rise: isize) {
        self.write(set, |step| from_behind(step, rise));
    }
}

impl Sink for Matches {
    const BY_PIECE: bool = true;

    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        for found in set {
            self.push(found);
        }
    }
}

/// Looks for one move, in a scope with one target, where no set has more than one move.
pub(super) struct Lookout {
    pub wanted: Move,
    pub is_found: bool,
}

impl Sink for Lookout {
    const BY_PIECE: bool = true;

    #[inline(always)]
    fn take(&mut self, mut set: MoveSet) {
        self.is_found |= !set.is_empty() & (set.pop() == self.wanted);
    }
}

/// Shows each set that is not empty to a function.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(MoveSet);

impl Sink for Visitor<'_> {
    const BY_PIECE: bool = true;

    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        if !set.is_empty() {
            self(set);
        }
    }
}
