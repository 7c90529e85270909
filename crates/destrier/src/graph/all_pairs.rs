//! The distances between all pairs of squares, by a search from 256 starts at once.

use super::adjacency::Adjacency;
use super::view::Graph;
use crate::processor::multiversioned;
use crate::sort::Sort;
use crate::{Error, Result};

const BATCH: usize = 256;

/// The budget. A step is one move, played for a whole batch.
const MAX_STEPS: u64 = 1 << 35;

/// Some of the starts of a batch, one bit each.
pub(super) type Starts = [u64; BATCH / 64];

/// The squares that some starts of a batch reach in exactly so many moves, and no fewer.
pub(super) struct Level<'a> {
    /// The number of the square that each bit stands for.
    pub starts: &'a [u32],
    pub distance: u32,
    pub reached: &'a [(u32, Starts)],
}

/// Shows `visit` every pair of squares that has a route, those of a square with itself included.
pub(super) fn search(
    graph: &Graph,
    lists: &Adjacency,
    visit: &mut dyn FnMut(Level<'_>),
) -> Result<()> {
    // Starts that lie close together get to a square on nearly the same levels. So it is on fewer
    // fronts, and has its moves played less often.
    let mut order: Vec<u32> = (0..lists.len() as u32).collect();
    order.order_by_key(|&number| {
        let square = lists.squares()[number as usize];
        ((square.y() - 1) / 16, (square.x() - 1) / 16)
    });
    let (work, batches) = (graph.work(), lists.len().div_ceil(BATCH) as u64);
    let mut search = Search::new(lists.len());
    for (done, starts) in (0..).zip(order.chunks(BATCH)) {
        // The first batch forecasts the others. They get some slack, since a late refusal would
        // waste what has been spent.
        let allowed = if done == 0 { MAX_STEPS / batches } else { 4 * MAX_STEPS };
        search.start(starts);
        work.record(lists.len() as u64 / 4)?;
        for distance in 0.. {
            if search.front.is_empty() {
                break;
            }
            visit(Level { starts, distance, reached: &search.front });
            work.record(advance(&mut search, lists))?;
            if work.spent() > allowed {
                return Err(past_budget());
            }
        }
        graph.report(done + 1, batches);
    }
    Ok(())
}

fn past_budget() -> Error {
    Error::limit(
        "the distances between all pairs of squares are past the work budget of 2^35 steps",
    )
    .with_help("use a smaller board, or ask for the map from one square")
}

struct Search {
    front: Vec<(u32, Starts)>,
    /// For each square, the starts that have reached it.
    seen: Vec<Starts>,
    /// For each square, the starts that the front's moves bring to it.
    arriving: Vec<Starts>,
    is_touched: Vec<bool>,
    /// Room for the squares that the front's moves reach, and one more.
    touched: Vec<u32>,
}

impl Search {
    fn new(squares: usize) -> Self {
        Self {
            front: Vec::new(),
            seen: vec![Starts::default(); squares],
            arriving: vec![Starts::default(); squares],
            is_touched: vec![false; squares],
            touched: vec![0; squares + 1],
        }
    }

    fn start(&mut self, starts: &[u32]) {
        self.seen.fill(Starts::default());
        for (bit, &start) in starts.iter().enumerate() {
            self.seen[start as usize][bit / 64] = 1 << (bit % 64);
            self.front.push((start, self.seen[start as usize]));
        }
    }
}

multiversioned! {
    /// Replaces the front by the next level, and gives the steps that this took.
    fn advance(search: &mut Search, lists: &Adjacency) -> u64 {
        let Search { front, seen, arriving, is_touched, touched } = search;
        let (mut count, mut steps) = (0, 0);
        for &(square, starts) in front.iter() {
            let moves = lists.moves_from(square);
            steps += 1 + moves.len() as u64;
            for &to in moves {
                let bits = &mut arriving[to as usize];
                *bits = std::array::from_fn(|word| bits[word] | starts[word]);
                // Whether the square is new to this level is too hard to predict for a branch. So
                // it is always written past the end of the list, which then may grow over it.
                touched[count] = to;
                count += usize::from(!std::mem::replace(&mut is_touched[to as usize], true));
            }
        }
        front.clear();
        for &square in &touched[..count] {
            let (bits, seen) = (std::mem::take(&mut arriving[square as usize]), &mut seen[square as usize]);
            let fresh: Starts = std::array::from_fn(|word| bits[word] & !seen[word]);
            *seen = std::array::from_fn(|word| bits[word] | seen[word]);
            is_touched[square as usize] = false;
            if fresh != Starts::default() {
                front.push((square, fresh));
            }
        }
        steps
    }
}

multiversioned! {
    /// The number of pairs of a start and a square on a level.
    pub(super) fn count_pairs(reached: &[(u32, Starts)]) -> u64 {
        reached.iter().flat_map(|(_, starts)| starts).map(|word| u64::from(word.count_ones())).sum()
    }
}
