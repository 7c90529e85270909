//! Counts tours by carrying their loose ends along a frontier.
//!
//! The squares take turns to choose their moves. Choices that leave the frontier in the same
//! [`State`] can be completed in the same ways, so only their number is kept. Knuth describes the
//! method in pre-fascicle 8a of *The Art of Computer Programming*.

use num_bigint::BigUint;

use super::frontier::Frontier;
use super::order::Order;
use super::question::{Question, too_large};
use super::state::State;
use super::tally::Tally;
use crate::Result;
use crate::graph::{Graph, TourKind};

/// The most memory for the states of one turn. Two turns and a hash table are held at a time.
const MAX_BYTES: u64 = 600 << 20;

/// The most that the memory of one turn, times the turns that are left, may come to. This bounds
/// the time, and a long board passes it near its start.
const MAX_BYTES_AHEAD: u64 = 1 << 35;

/// How many successors are added to the tally together.
const BATCH: usize = 128;

/// The work between two reports of progress, in words of counts.
const REPORT_EVERY: u64 = 1 << 16;

/// The number of tours of three squares or more, or `None` if a turn has over `max_states` states.
pub(super) fn count(
    graph: &Graph,
    question: &Question,
    order: &Order,
    max_states: usize,
) -> Result<Option<BigUint>> {
    let (work, turns) = (graph.work(), order.squares.len() as u64);
    let (mut frontier, state) = Frontier::new(question);
    let (mut before, mut after) = (Tally::of(state), Tally::of(state));
    let mut next_report = REPORT_EVERY;
    for (&square, done) in order.squares.iter().zip(0..) {
        let turn = frontier.pass(square);
        after.restart(&mut before);
        let (mut batch, states) = (Vec::new(), before.len());
        for number in 0..states {
            let (state, count) = before.row(number);
            turn.successors(state, |next| batch.push((next, count)));
            work.record(count.len() as u64)?;
            if batch.len() < BATCH && number + 1 < states {
                continue;
            }
            after.add_all(&batch);
            batch.clear();
            if after.len() > max_states {
                return Ok(None);
            }
            check_size(after.bytes(), turns - done)?;
            if work.spent() >= next_report {
                next_report = work.spent() + REPORT_EVERY;
                graph.report(done * states as u64 + number as u64, turns * states as u64);
            }
        }
        if after.len() == 0 {
            return Ok(Some(BigUint::ZERO));
        }
        std::mem::swap(&mut before, &mut after);
    }
    // A cycle through the hub that has no direction, and no given start, is two open tours.
    let is_two_tours =
        question.kind == TourKind::Open && question.start.is_none() && !question.is_directed();
    Ok(Some(before.count_of(State::COMPLETE) << u8::from(is_two_tours)))
}

fn check_size(bytes: u64, turns_left: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        Err(too_large("600 MiB of partial tours"))
    } else if bytes * turns_left > MAX_BYTES_AHEAD {
        Err(too_large("2^35 for the bytes of partial tours times the squares left"))
    } else {
        Ok(())
    }
}
