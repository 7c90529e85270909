//! Where generated moves go. They come in bulk, so that counting them builds no list.

use smallvec::SmallVec;

use super::{Bits, State};
use crate::rules::Move;

/// The few moves that fit a pattern.
pub(crate) type Found = SmallVec<[Move; 4]>;

pub(super) trait Sink {
    fn one(&mut self, found: Move);

    #[inline(never)]
    fn all(&mut self, moves: Vec<Move>) {
        moves.into_iter().for_each(|found| self.one(found));
    }

    /// Takes a move for each of `targets`, as `make` gives it.
    #[inline(always)]
    fn each<B: Bits>(&mut self, targets: B, make: impl Fn(usize) -> Move) {
        for to in targets.squares() {
            self.one(make(to));
        }
    }

    /// Takes the moves of one piece, whose start is in `template`.
    #[inline(always)]
    fn fan<B: Bits>(&mut self, state: &State<B>, template: Move, targets: B) {
        self.each(targets, |to| template.landing(to, state.cell(to)));
    }

    /// Takes the moves of several pieces that all make the same `jump`.
    #[inline(always)]
    fn wave<B: Bits>(&mut self, state: &State<B>, template: Move, jump: isize, targets: B) {
        self.each(targets, |to| {
            template.leaving(to.wrapping_add_signed(-jump)).landing(to, state.cell(to))
        });
    }
}

impl Sink for usize {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        *self += 1;
    }

    #[inline(always)]
    fn each<B: Bits>(&mut self, targets: B, _: impl Fn(usize) -> Move) {
        *self += targets.count();
    }
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn one(&mut self, found: Move) {
        self.push(found);
    }

    #[inline(always)]
    fn each<B: Bits>(&mut self, targets: B, make: impl Fn(usize) -> Move) {
        for (number, mut word) in targets.words().enumerate() {
            // Moves are written four at a time, and the surplus is cut off. That is quicker than a
            // loop whose length the processor cannot foresee.
            let length = self.len() + word.count();
            while word != 0 {
                let mut next = || make(64 * number + word.pop() % 64);
                self.extend_from_slice(&[next(), next(), next(), next()]);
            }
            self.truncate(length);
        }
    }
}

impl Sink for Found {
    #[inline(always)]
    fn one(&mut self, found: Move) {
        self.push(found);
    }
}
