//! Walks: sequences of exactly so many moves, in which squares may repeat.

// `tally` holds the number of walks to each square. `moves` plays one more move: by `sweep` where
// that applies, and else by lists. `powers` plays many moves at once.

mod moves;
mod powers;
mod question;
mod sweep;
mod tally;

use std::fmt;

use self::question::Question;
pub use self::question::WalkCount;
use self::tally::Tally;
use super::adjacency::Adjacency;
use super::components::components;
use super::view::Graph;
use crate::distance::{Modulus, RouteCount};
use crate::{Error, ErrorKind, Result, Square};

/// The most squares in a list of where walks end.
const MAX_LISTED_ENDS: u64 = 1 << 22;

impl Graph {
    /// The walks that start on `from`, to be counted.
    pub fn walks(&self, from: Square) -> Walks {
        Walks(Question { graph: self.clone(), from, to: None, modulus: None })
    }
}

/// The sequences of moves from one square. Unlike routes they need not be shortest, and may come
/// back to a square.
///
/// # Errors
/// A count is refused if it takes more than 2^37 additions or 1 GiB of memory, or if the piece has
/// infinitely many moves.
///
/// ```
/// use destrier::graph::Graph;
/// use destrier::{Board, Navigator, Piece};
///
/// let graph = Graph::new(&Navigator::new(Piece::knight(), Board::standard())?);
/// let corner = "a1".parse()?;
/// assert_eq!(graph.walks(corner).of_length(5)?.count().to_u128(), Some(2352));
/// assert_eq!(graph.walks(corner).to(corner).of_length(8)?.count().to_u128(), Some(6828));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Walks(Question);

impl Walks {
    /// Only those that end on `target`.
    pub fn to(self, target: Square) -> Self {
        Self(Question { to: Some(target), ..self.0 })
    }

    /// Gives each count as its remainder. Where the piece reaches at most 512 squares, a
    /// [count](Self::of_length) may then be of any length.
    pub fn modulo(self, modulus: Modulus) -> Self {
        Self(Question { modulus: Some(modulus), ..self.0 })
    }

    /// How many have exactly `length` moves.
    pub fn of_length(&self, length: u64) -> Result<WalkCount> {
        match Tally::after(&self.0, length) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                if let Some(to) = self.0.to
                    && let Some(count) = within_limits(self.count_shortest(to, length))?
                {
                    return Ok(count);
                }
                if self.die_out(length)? { Ok(WalkCount::none(length)) } else { Err(error) }
            }
            tally => Ok(tally?.total()),
        }
    }

    /// The count for each length from 0 to `length`, worked out as they are asked for. An error
    /// ends the iterator.
    pub fn of_each_length(&self, length: u64) -> Result<WalkCounts> {
        Ok(WalkCounts { tally: Some(Tally::new(&self.0, length)?), is_started: false })
    }

    /// Each square on which a walk of `length` moves ends, with how many do, in no stated order.
    /// A [target](Self::to) makes no difference here.
    ///
    /// # Errors
    /// Also if there are more than 2^22 such squares.
    pub fn by_end(&self, length: u64) -> Result<Vec<(Square, RouteCount)>> {
        let tally = match Tally::after(&Question { to: None, ..self.0.clone() }, length) {
            Err(error) if error.kind() == ErrorKind::Limit && self.die_out(length)? => {
                return Ok(Vec::new());
            }
            tally => tally?,
        };
        let ends = tally.total().ends;
        if ends > MAX_LISTED_ENDS {
            return Err(Error::limit(format!(
                "the walks end on {ends} squares, past the limit of 2^22 for a list or a picture"
            ))
            .with_help("ask for their number alone, or about shorter walks"));
        }
        Ok(tally.by_square().collect())
    }

    pub(crate) fn question(&self) -> &Question {
        &self.0
    }

    /// Whether no walk has `length` moves, because the piece reaches fewer squares and can come back
    /// to none of them.
    fn die_out(&self, length: u64) -> Result<bool> {
        let lists = Adjacency::around(&self.0.graph, self.0.from, u64::MAX, 1 << 18);
        Ok(within_limits(lists)?.is_some_and(|lists| {
            let last = lists.len() as u32 - 1;
            u64::from(last) < length && components(&lists).contains(&last)
        }))
    }

    /// A walk that is no longer than the distance is a shortest route, and those can be counted
    /// much farther off.
    fn count_shortest(&self, to: Square, length: u64) -> Result<Option<WalkCount>> {
        let (navigator, from) = (&self.0.graph.navigator, self.0.from);
        let distance = navigator.distance(from, to)?;
        if distance.is_none_or(|distance| distance > length.into()) {
            return Ok(Some(WalkCount::none(length)));
        }
        let count = match self.0.modulus {
            _ if distance != Some(length.into()) => return Ok(None),
            Some(modulus) => u128::from(navigator.count_routes_mod(from, to, modulus)?).into(),
            None => navigator.count_routes(from, to)?,
        };
        Ok(Some(WalkCount { length, count, ends: 1 }))
    }
}

/// Takes a limit for no answer, so that another way can be tried. An interrupt stays an error.
fn within_limits<T>(attempt: Result<Option<T>>) -> Result<Option<T>> {
    attempt.or_else(|error| if error.kind() == ErrorKind::Limit { Ok(None) } else { Err(error) })
}

/// The iterator of [`Walks::of_each_length`].
pub struct WalkCounts {
    tally: Option<Tally>,
    is_started: bool,
}

impl Iterator for WalkCounts {
    type Item = Result<WalkCount>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut tally = self.tally.take()?;
        if std::mem::replace(&mut self.is_started, true)
            && let Err(error) = tally.play()
        {
            return Some(Err(error));
        }
        let total = tally.total();
        self.tally = (!tally.is_finished()).then_some(tally);
        Some(Ok(total))
    }
}

impl fmt::Debug for WalkCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WalkCounts").finish_non_exhaustive()
    }
}
