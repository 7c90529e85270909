//! A tour, or the proof that there is none.

use std::fmt;

use crate::Square;
use crate::geometry::Window;

/// Whether a tour must be able to return to its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TourKind {
    /// It may end anywhere, even a move away from its start.
    Open,
    /// One more move leads from its last square to its first.
    Closed,
}

/// The answer to a request for a tour. There will be no third case: a search that gives up is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TourOutcome {
    /// Here is one.
    Found(Tour),
    /// It is proven that there is none.
    Impossible(NoTour),
}

/// A route that visits every free square once. A closed one does not repeat its start.
#[derive(Clone, PartialEq, Eq)]
pub struct Tour {
    kind: TourKind,
    bounds: Window,
    /// The squares, each as its place in the reading order of `bounds`.
    places: Vec<u32>,
}

impl Tour {
    pub(super) fn new(kind: TourKind, bounds: Window, places: Vec<u32>) -> Self {
        Self { kind, bounds, places }
    }

    /// The kind of tour that was asked for.
    pub fn kind(&self) -> TourKind {
        self.kind
    }

    /// The squares, in the order of their visits.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        // Division is faster in 32 bits than in the 64 of `Window::square_at`.
        let (width, left, top) =
            (self.bounds.width() as u32, self.bounds.low().x(), self.bounds.high().y());
        self.places.iter().map(move |&place| {
            Square::at(left + i64::from(place % width), top - i64::from(place / width))
        })
    }
}

impl fmt::Debug for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tour({:?}, {} squares)", self.kind, self.places.len())
    }
}

/// Why there is no tour. It prints as one sentence, whose wording may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoTour(pub(super) String);

impl fmt::Display for NoTour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
