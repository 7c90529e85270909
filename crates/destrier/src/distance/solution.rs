//! What a method gives back.

use std::fmt;

use super::route::{Route, Run, Runs, length, through};
use crate::Square;

/// A way to find a distance. `docs/methods.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The target is the start, or is blocked, or is no sum of the piece's moves.
    Evident,
    /// The knight's formula, on the infinite board or a rectangle.
    KnightFormula,
    /// The closed form for one (p,q)-leaper.
    LeaperFormula,
    /// The table for a finite set of leaps.
    LeapTable,
    /// The fewest rides and leaps whose lattice holds the target.
    RiderLattice,
    /// The formula for a king, rook, bishop or queen on a rectangle, or for a bishop with one leap.
    OrthodoxFormula,
    /// A search near the edges of a rectangle, with the closed form between.
    Gates,
    /// Repeated doubling along a narrow strip.
    Strip,
    /// A search near the blocked squares, with the closed form between.
    Ports,
    /// A search from square to square, or over the lines of a rook, bishop or queen.
    Search,
    /// A search over the lines that a rider rides, with a zigzag between far ends.
    Lines,
    /// The nearest copy of the target, on the flat board that a cylinder or a torus unrolls to.
    Unrolled,
}

impl Method {
    pub(super) fn name_and_summary(self) -> (&'static str, &'static str) {
        match self {
            Self::Evident => ("evident", "no calculation is needed"),
            Self::KnightFormula => ("knight-formula", "the knight's closed form"),
            Self::LeaperFormula => ("leaper-formula", "the closed form for one (p,q)-leaper"),
            Self::LeapTable => {
                ("leap-table", "a closed form, from a table for each cone of the leaps' hull")
            }
            Self::RiderLattice => {
                ("rider-lattice", "a closed form, from the lattices that the rides span")
            }
            Self::OrthodoxFormula => {
                ("orthodox-formula", "the closed form for this piece on a rectangle")
            }
            Self::Gates => {
                ("gates", "the edges are explored near each end, and the closed form joins them")
            }
            Self::Strip => {
                ("strip", "distances across a stretch of the strip, doubled again and again")
            }
            Self::Ports => {
                ("ports", "single moves near the blocked squares, and the closed form between")
            }
            Self::Search => ("search", "squares or lines are visited in order of distance"),
            Self::Unrolled => {
                ("unrolled", "the board is unrolled, and the nearest copy of the target is taken")
            }
            Self::Lines => ("lines", "whole lines are visited in order of distance"),
        }
    }
}

/// Writes a name that does not change between releases, such as `knight-formula`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_summary().0)
    }
}

/// A proven answer.
pub(super) struct Solution {
    pub method: Method,
    /// The distance and a route, if there is one.
    shortest: Option<(u128, Runs)>,
}

impl Solution {
    pub fn new(method: Method, distance: u128, runs: Runs) -> Self {
        Self { method, shortest: Some((distance, runs)) }
    }

    /// For a caller that asks only for the distance.
    pub fn without_route(method: Method, distance: u128) -> Self {
        let runs = std::iter::from_fn(|| unreachable!("no route was asked for"));
        Self::new(method, distance, Box::new(runs))
    }

    pub fn unreachable(method: Method) -> Self {
        Self { method, shortest: None }
    }

    /// The route that plays `runs` in order.
    pub fn playing(method: Method, runs: Vec<Run>) -> Self {
        Self::new(method, length(&runs), Box::new(runs.into_iter()))
    }

    /// The route through `squares`, both ends included.
    pub fn through(method: Method, squares: Vec<Square>) -> Self {
        Self::new(method, squares.len() as u128 - 1, through(squares))
    }

    /// The result of a finished search: the squares of a route, or that there is none.
    pub fn searched(squares: Option<Vec<Square>>) -> Self {
        match squares {
            Some(squares) => Self::through(Method::Search, squares),
            None => Self::unreachable(Method::Search),
        }
    }

    pub fn distance(&self) -> Option<u128> {
        self.shortest.as_ref().map(|&(distance, _)| distance)
    }

    /// The same solution with each run changed, but not the number of moves.
    pub fn map_runs(self, change: impl Fn(Run) -> Run + Send + Sync + 'static) -> Self {
        let changed =
            |(distance, runs): (u128, Runs)| (distance, Box::new(runs.map(change)) as Runs);
        Self { shortest: self.shortest.map(changed), ..self }
    }

    /// The same solution with each move `factor` times as long.
    pub fn scaled(self, factor: u64) -> Self {
        self.map_runs(move |run| Run::new(run.step.times(factor), run.times))
    }

    /// The moves of the route, if there is one.
    pub fn into_runs(self) -> Option<Runs> {
        self.shortest.map(|(_, runs)| runs)
    }

    pub fn route(self, from: Square) -> Option<Route> {
        self.shortest.map(|(distance, runs)| Route::new(from, distance, runs))
    }
}

/// How a strategy ended. One that runs out of budget fails with a limit.
pub(super) enum Attempt {
    Solved(Solution),
    /// It does not apply, or it proved nothing.
    Undecided,
}

impl From<Solution> for Attempt {
    fn from(solution: Solution) -> Self {
        Self::Solved(solution)
    }
}
