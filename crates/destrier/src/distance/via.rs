//! The best order in which to visit some squares, by Held and Karp's method.

use std::ops::Add;

use super::budget::Work;
use crate::{Error, Result, Square};

/// The most squares that a route may be asked to visit.
pub const MAX_VIA_SQUARES: usize = 20;

/// The fewest moves between two squares. The flag tells whether the whole route ends there.
pub(crate) type LegLength<'a> = &'a dyn Fn(Square, Square, bool) -> Option<u128>;

/// The squares that a route must visit.
pub(crate) struct Itinerary {
    from: Square,
    /// They differ from each other and from both ends.
    via: Vec<Square>,
    to: Option<Square>,
}

impl Itinerary {
    pub fn new(from: Square, given: &[Square], to: Option<Square>) -> Result<Self> {
        let mut via = Vec::new();
        for &square in given {
            if square != from && Some(square) != to && !via.contains(&square) {
                via.push(square);
            }
            if via.len() > MAX_VIA_SQUARES {
                return Err(Error::limit(format!(
                    "the squares to visit are past the limit of {MAX_VIA_SQUARES}"
                ))
                .with_help("split the route in two"));
            }
        }
        Ok(Self { from, via, to })
    }

    /// Each pair of squares that may follow each other.
    pub fn legs(&self) -> Vec<(Square, Square)> {
        let starts = [self.from].into_iter().chain(self.via.iter().copied());
        let pairs = starts.flat_map(|a| self.via.iter().chain(&self.to).map(move |&b| (a, b)));
        pairs
            .filter(|&(a, b)| self.via.is_empty() || (a, Some(b)) != (self.from, self.to))
            .collect()
    }

    /// All the squares in the best order, from the start to the end, if there is a route.
    pub fn best_order(&self, length: LegLength, work: &Work) -> Result<Option<Vec<Square>>> {
        let lengths = |(a, b)| [false, true].map(|is_last| length(a, b, is_last));
        let longest = self.legs().into_iter().flat_map(lengths).flatten().max().unwrap_or(0);
        // Narrow numbers take a quarter of the memory, and are added eight at a time.
        if longest < 1 << 24 {
            self.solve(1_u32 << 30, length, work)
        } else {
            self.solve(1_u128 << 126, length, work)
        }
    }

    /// `never` stands for no route. It is more than any route's length, and can be doubled.
    fn solve<T>(&self, never: T, length: LegLength, work: &Work) -> Result<Option<Vec<Square>>>
    where
        T: Copy + Default + Ord + Add<Output = T> + TryFrom<u128>,
    {
        // The places are those of `via`, and then the start.
        let places: Vec<Square> = self.via.iter().copied().chain([self.from]).collect();
        let (count, all) = (self.via.len(), (1_usize << self.via.len()) - 1);
        let legs_to = |end: Square, is_last: bool| -> Vec<T> {
            let narrow = |&start| length(start, end, is_last).and_then(|it| T::try_from(it).ok());
            places.iter().map(|start| narrow(start).unwrap_or(never)).collect()
        };
        let legs: Vec<Vec<T>> = self.via.iter().map(|&end| legs_to(end, false)).collect();

        // For each set of visited squares, one bit each: the fewest moves to visit just those and
        // stand on each place.
        let mut fewest = vec![never; (all + 1) * places.len()];
        fewest[count] = T::default();
        let row = |set: usize| set * places.len()..(set + 1) * places.len();
        for set in 1..=all {
            work.record(count as u64)?;
            for last in (0..count).filter(|last| set >> last & 1 == 1) {
                let sums = fewest[row(set ^ 1 << last)].iter().zip(&legs[last]);
                fewest[row(set).start + last] = sums.map(|(&a, &b)| a + b).fold(never, T::min);
            }
        }

        // The least sum after a last leg, and the place where that leg starts.
        let best = |set: usize, legs: &[T]| {
            let sums = fewest[row(set)].iter().zip(legs).map(|(&a, &b)| a + b);
            sums.zip(0..).min().expect("the start is a place")
        };
        let endings = match self.to {
            Some(to) => vec![(all, to)],
            None if count == 0 => return Ok(Some(places)),
            None => (0..count).map(|last| (all ^ 1 << last, self.via[last])).collect(),
        };
        let endings =
            endings.into_iter().map(|(set, end)| (best(set, &legs_to(end, true)), set, end));
        let Some(((_, mut place), mut set, end)) = endings.min().filter(|it| it.0.0 < never) else {
            return Ok(None);
        };
        let mut order = vec![end, places[place]];
        while set != 0 {
            set ^= 1 << place;
            place = best(set, &legs[place]).1;
            order.push(places[place]);
        }
        order.reverse();
        Ok(Some(order))
    }
}
