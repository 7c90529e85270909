//! The inner loop of perft.

use multiversion::multiversion;

use super::{Bits, Engine, State, Undo};
use crate::Interrupt;
use crate::rules::Move;

/// One thread's walk through the move tree.
pub(in crate::rules) struct Walk<'a> {
    interrupt: &'a Interrupt,
    lists_leaves: bool,
    /// The moves of every ply on the way down, one list after another.
    stack: Vec<Move>,
}

impl<'a> Walk<'a> {
    pub fn new(interrupt: &'a Interrupt, lists_leaves: bool) -> Self {
        Self { interrupt, lists_leaves, stack: Vec::with_capacity(1024) }
    }

    /// The number of sequences of `depth` moves. It means nothing once the interrupt is raised.
    pub fn leaves<B: Bits>(&mut self, engine: &Engine<B>, state: &mut State<B>, depth: u32) -> u64 {
        if depth == 0 || self.interrupt.is_raised() {
            return 1;
        }
        let (start, meta, mut leaves) = (self.stack.len(), state.meta, 0);
        engine.list(state, &mut self.stack);
        if depth == 1 {
            leaves = std::hint::black_box(&self.stack[start..]).len() as u64;
        } else if depth == 2 && !self.lists_leaves {
            leaves = count_replies(engine, state, &self.stack[start..]);
        } else {
            for at in start..self.stack.len() {
                let played = self.stack[at];
                let debris = engine.make(state, played);
                leaves += self.leaves(engine, state, depth - 1);
                engine.unmake(state, played, Undo { meta, debris });
            }
        }
        self.stack.truncate(start);
        leaves
    }
}

/// The number of legal replies to all of `moves`. Perft spends nearly all of its time here.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn count_replies<B: Bits>(engine: &Engine<B>, state: &mut State<B>, moves: &[Move]) -> u64 {
    let (meta, mut replies) = (state.meta, 0);
    for &played in moves {
        let debris = engine.make(state, played);
        replies += engine.count(state) as u64;
        engine.unmake(state, played, Undo { meta, debris });
    }
    replies
}
