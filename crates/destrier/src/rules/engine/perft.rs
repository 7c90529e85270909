//! The inner loop of perft.

use super::bitboard::Bitboard;
use super::legal::Counted;
use super::state::State;
use super::tables::Engine;
use crate::Interrupt;
use crate::processor::multiversioned;
use crate::rules::move_list::BATCH;
use crate::rules::moves::Move;
use crate::rules::undo::Undo;

/// One thread's count of the leaves of the move tree.
pub(in crate::rules) struct LeafCounter<'a> {
    interrupt: &'a Interrupt,
    lists_leaves: bool,
    /// The moves of every ply on the way down, one list after another.
    stack: Vec<Move>,
}

impl<'a> LeafCounter<'a> {
    pub fn new(interrupt: &'a Interrupt, lists_leaves: bool) -> Self {
        Self { interrupt, lists_leaves, stack: vec![Move::BLANK; 1024] }
    }

    /// The number of sequences of `depth` moves. It means nothing once the interrupt is raised.
    pub fn count<B: Bitboard>(
        &mut self,
        engine: &Engine<B>,
        state: &mut State<B>,
        depth: u32,
    ) -> u64 {
        self.count_from(engine, state, depth, 0)
    }

    /// The same, with the stack free from `start` on.
    fn count_from<B: Bitboard>(
        &mut self,
        engine: &Engine<B>,
        state: &mut State<B>,
        depth: u32,
        start: usize,
    ) -> u64 {
        if depth == 0 || self.interrupt.is_raised() {
            return 1;
        }
        let end = start + engine.list(state, &mut self.stack[start..]);
        if end + BATCH > self.stack.len() {
            self.stack.resize(2 * end, Move::BLANK);
            return self.count_from(engine, state, depth, start);
        }
        if depth == 1 {
            return std::hint::black_box(&self.stack[start..end]).len() as u64;
        } else if depth == 2 && !self.lists_leaves {
            return count_replies(engine, state, &self.stack[start..end]);
        }
        let mut leaves = 0;
        for at in start..end {
            let undo = engine.make(state, self.stack[at]);
            leaves += self.count_from(engine, state, depth - 1, end);
            engine.unmake(state, &undo);
        }
        leaves
    }
}

multiversioned!(
    /// The number of legal replies to all of `moves`. Perft spends nearly all of its time here.
    fn count_replies<B: Bitboard>(engine: &Engine<B>, state: &mut State<B>, moves: &[Move]) -> u64 {
        let (mut replies, info) = (0, state.info);
        for &played in moves {
            // Every move starts from the same `info`. Reading it back from the state, just after
            // `unmake` has written it field by field, would stall the processor.
            let undo = Undo { info, ..engine.make(state, played) };
            replies += engine.count_inline(state, Counted::LegalMoves) as u64;
            engine.unmake(state, &undo);
        }
        replies
    }
);
