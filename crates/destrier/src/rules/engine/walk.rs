//! The inner loop of perft.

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
        match depth {
            0 => return 1,
            1 => return self.last_ply(engine, state),
            _ if self.interrupt.is_raised() => return 0,
            _ => {}
        }
        let (start, meta, mut leaves) = (self.stack.len(), state.meta, 0);
        engine.list(state, &mut self.stack);
        for at in start..self.stack.len() {
            let played = self.stack[at];
            let debris = engine.make(state, played);
            leaves += match depth {
                2 => self.last_ply(engine, state),
                _ => self.leaves(engine, state, depth - 1),
            };
            engine.unmake(state, played, Undo { meta, debris });
        }
        self.stack.truncate(start);
        leaves
    }

    #[inline(always)]
    fn last_ply<B: Bits>(&mut self, engine: &Engine<B>, state: &State<B>) -> u64 {
        if !self.lists_leaves {
            return engine.count(state) as u64;
        }
        let start = self.stack.len();
        engine.list(state, &mut self.stack);
        let moves = std::hint::black_box(&self.stack[start..]).len();
        self.stack.truncate(start);
        moves as u64
    }
}
