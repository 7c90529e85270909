//! Tours: routes that visit every free square once.

// `knight` goes first, and builds the knight's tour of an empty rectangle from small blocks. `search`
// serves any piece. It tries `proofs`, restates the question as `links` by `encoding`, lets `prune`
// decide what it can, and then runs `join` and `backtrack` in turn.

mod backtrack;
mod clash;
mod count;
mod cover;
mod effort;
mod encoding;
mod join;
mod knight;
mod links;
mod mates;
mod outcome;
mod pockets;
mod proofs;
mod prune;
mod request;
mod search;

pub use outcome::{NoTour, Tour, TourKind, TourOutcome};

use super::Graph;
use crate::{Result, Square};

impl Graph {
    /// A route that visits every free square once, or the proof that there is none. It begins on
    /// `from`, if that is given, and is the same on every run.
    ///
    /// A board with no free square has no tour. One free square has an open tour and no closed one.
    /// Two squares with a move each way have a closed tour, there and back.
    ///
    /// The knight's tour of an empty rectangle is built in linear time, from any start, for up to
    /// 2^26 squares. Where there is none, the reason is given for a board of any size.
    ///
    /// # Errors
    /// As for [`Graph`], and if the board is infinite. A search is refused past 2^22 squares or 2^25 moves (half as
    /// many for a one-way piece), and may give up. Both are [limits](crate::ErrorKind::Limit), and
    /// neither says that there is no tour.
    ///
    /// ```
    /// use destrier::graph::{Graph, TourKind, TourOutcome};
    /// use destrier::Navigator;
    ///
    /// let giraffe = Graph::new(&Navigator::new("giraffe".parse()?, "10x10".parse()?)?);
    /// match giraffe.tour(Some("a1".parse()?), TourKind::Closed)? {
    ///     TourOutcome::Found(tour) => assert_eq!(tour.squares().len(), 100),
    ///     TourOutcome::Impossible(reason) => panic!("{reason}"),
    /// }
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn tour(&self, from: Option<Square>, kind: TourKind) -> Result<TourOutcome> {
        if let Some(from) = from {
            self.navigator.begin(from, from)?;
        }
        knight::tour(self, from, kind)?.map_or_else(|| search::tour(self, from, kind), Ok)
    }
}
