//! Counting tours exactly.

// `sweep` is the main method: `order` lines the squares up, the `frontier` moves past them, a `turn`
// takes a `state` past one, and `tally` holds the counts. `subsets` is for many moves on few squares.

mod frontier;
mod order;
mod question;
mod state;
mod subsets;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod turn;

use num_bigint::BigUint;

use super::search::disprove;
use crate::distance::RouteCount;
use crate::graph::adjacency::Adjacency;
use crate::graph::{Graph, TourKind};
use crate::{ErrorKind, Result, Square};
use question::{Question, too_large};

/// The most squares of a board, blocked ones included.
const MAX_SQUARES: u128 = 1 << 20;

/// The most moves among which a proof is sought that there is no tour.
const MAX_MOVES_TO_DISPROVE: usize = 1 << 22;

/// The most states on a [wide](order::Order::is_wide) frontier. Reaching it takes a moment, where
/// filling the memory would take half a minute.
const MAX_WIDE_STATES: usize = 1 << 21;

impl Graph {
    /// The number of tours.
    ///
    /// - [Open](TourKind::Open) tours have a direction, and include those that could be closed.
    ///   They start on `from`, or anywhere if it is `None`.
    /// - [Closed](TourKind::Closed) tours are cycles, so `from` makes no difference. If every move
    ///   on this board can be played back, a cycle and its reverse count as one.
    ///
    /// A board with no free square has no tour, and a single square has only an open one.
    ///
    /// ```
    /// use destrier::graph::{Graph, TourKind};
    /// use destrier::{Navigator, Piece};
    ///
    /// let graph = Graph::new(&Navigator::new(Piece::knight(), "5x5".parse()?)?);
    /// assert_eq!(graph.count_tours(None, TourKind::Open)?.to_u128(), Some(1728));
    /// assert_eq!(graph.count_tours(Some("a1".parse()?), TourKind::Open)?.to_u128(), Some(304));
    /// assert_eq!(graph.count_tours(None, TourKind::Closed)?.to_u128(), Some(0));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The board is infinite, or the count is past the [limits](crate::ErrorKind::Limit). Any piece
    /// on up to 25 free squares of a board of at most 2^20 squares is within them. Beyond that the
    /// board must be narrow, as measured in the piece's moves: the knight's closed tours of 6×100
    /// are counted, but not those of 8×8.
    pub fn count_tours(&self, from: Option<Square>, kind: TourKind) -> Result<RouteCount> {
        let bounds = self.bounds("counting tours")?;
        if let Some(from) = from {
            self.navigator.begin(from, from)?;
        }
        if bounds.area() > MAX_SQUARES {
            return Err(too_large("2^20 squares"));
        }
        let lists = Adjacency::of_board(self, "counting tours")?;
        let start = from.and_then(|from| lists.number_of(from));
        if lists.move_count() <= MAX_MOVES_TO_DISPROVE {
            match disprove(self, &lists, start, kind) {
                Ok(Some(_)) => return Ok(RouteCount::default()),
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                Ok(None) | Err(_) => {}
            }
        }
        count(self, &lists, start, kind).map(RouteCount)
    }
}

/// Picks the method.
fn count(graph: &Graph, lists: &Adjacency, start: Option<u32>, kind: TourKind) -> Result<BigUint> {
    let too_wide = || too_large("19 squares on the frontier");
    let squares = lists.len();
    if squares <= 1 {
        return Ok(u8::from(squares == 1 && kind == TourKind::Open).into());
    }
    // In its turn, a square's moves to and from all later ones are on the frontier.
    if lists.move_count() > 2 * order::MAX_WIDTH * squares {
        return Err(too_wide());
    }
    let question = Question::new(lists, start, kind);
    let order = order::narrowest(&question, &graph.work())?;
    if squares <= subsets::MAX_SQUARES {
        // Try the frontier for as long as it is much cheaper than going through all subsets.
        let max_states = 1 << squares.saturating_sub(6).max(8);
        if squares > 2
            && let Some(order) = order
            && let Some(count) = sweep::count(graph, &question, &order, max_states)?
        {
            return Ok(count);
        }
        return subsets::count(graph, &question);
    }
    let order = order.ok_or_else(too_wide)?;
    let max_states = if order.is_wide() { MAX_WIDE_STATES } else { usize::MAX };
    sweep::count(graph, &question, &order, max_states)?
        .ok_or_else(|| too_large("2^21 partial tours on a frontier of over 17 squares"))
}
