//! Counts routes as the orderings of a few multisets of leaps, where the board stops none of them.
//!
//! Edges and blocked squares often stop only the first or last few moves, as in a corner. Those
//! moves are played one by one, and the orderings are counted between the squares that they reach.

use std::collections::BTreeMap;

use super::arithmetic::Arithmetic;
use super::multinomial::Term;
use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::plane::{MAX_TABLED_LEAP, Multisets, Plane};
use crate::distance::problem::Problem;
use crate::distance::ray::Ray;
use crate::distance::rays::{rays, reversed};
use crate::geometry::Window;
use crate::piece::{Path, Way};
use crate::sort::Sort;
use crate::{Offset, Result, Square};

/// The numbers of moves at each end that are played one by one, in the order of trial.
const END_MOVES: [u64; 7] = [0, 1, 2, 4, 8, 12, 16];

/// The number of routes between squares that are `moves` apart, if this method applies.
pub(in crate::distance) fn count_orderings<A: Arithmetic>(
    arithmetic: A,
    problem: &Problem,
    (from, to): (Square, Square),
    moves: u64,
    work: &Work,
) -> Result<Option<A::Count>> {
    let has_few_ways = |path: &Path| !path.hops() && path.range <= MAX_TABLED_LEAP;
    if problem.winds || !problem.paths.iter().all(has_few_ways) {
        return Ok(None);
    }
    // A route that is longer than on the empty plane is so because the board stops the others.
    if problem.plane.is_some() && problem.at_least(from, to, work)? != Some(moves.into()) {
        return Ok(None);
    }
    // Counting by layers takes about this long, so no more is worth spending.
    let steps = moves.saturating_mul(256 * moves).min(METHOD_STEPS).next_power_of_two();
    // The closed form's tables have budgets of their own, so they are charged to other work.
    let own_work = work.beside();
    let budget = own_work.budget(steps, "counting the routes");
    let ways = problem.paths.iter().flat_map(Path::ways).collect();
    let orderings = Orderings { problem, ways, from, to, moves, budget, work };
    for end_moves in END_MOVES.into_iter().filter(|&end_moves| 2 * end_moves < moves) {
        if let Some(terms) = orderings.terms(end_moves)? {
            return arithmetic.multinomials(&terms, moves - 2 * end_moves, work).map(Some);
        }
    }
    Ok(None)
}

/// Squares, with the number of ways from an end to each.
type Layer = BTreeMap<Square, u128>;

/// The routes of `moves` moves between two squares.
struct Orderings<'a> {
    problem: &'a Problem,
    ways: Vec<Way<'a>>,
    from: Square,
    to: Square,
    moves: u64,
    budget: Budget<'a>,
    work: &'a Work<'a>,
}

impl Orderings<'_> {
    /// The multinomials that count the routes, unless the board may stop a move that is not among
    /// the first or last `end_moves`.
    fn terms(&self, end_moves: u64) -> Result<Option<Vec<Term>>> {
        let Self { problem, from, to, .. } = *self;
        let middle = self.moves - 2 * end_moves;
        let starts = self.layer(&problem.paths, from, end_moves, |square| to - square)?;
        let ends = self.layer(&reversed(&problem.paths), to, end_moves, |square| square - from)?;
        // Pairs of squares with the same offset have the same multisets.
        self.budget.spend(8 * starts.len() as u64 * ends.len() as u64)?;
        let mut by_offset: BTreeMap<Offset, (Vec<Square>, u128)> = BTreeMap::new();
        for (&start, &ways_there) in &starts {
            for (&end, &ways_on) in &ends {
                let (starts, weight) = by_offset.entry(end - start).or_default();
                starts.push(start);
                *weight =
                    self.fitting(ways_there.saturating_mul(ways_on).saturating_add(*weight))?;
            }
        }

        // All terms give their parts in one order, so that neighbours differ little.
        let (mut terms, mut columns) = (Vec::new(), Vec::new());
        for (offset, (starts, weight)) in by_offset {
            if !self.may_reach(offset, middle)? {
                continue;
            }
            let multisets = self.multisets(offset, middle)?;
            if self.may_be_stopped(&multisets, &starts, offset, middle)? {
                return Ok(None);
            }
            let is_new = |leap: &Offset| !columns.contains(leap);
            columns.extend(multisets.leaps.iter().copied().filter(is_new).collect::<Vec<_>>());
            let place = |leap| multisets.leaps.iter().position(|other| other == leap);
            let places: Vec<Option<usize>> = columns.iter().map(place).collect();
            terms.extend(multisets.counts.into_iter().map(|counts| {
                let parts = places.iter().map(|place| place.map_or(0, |place| counts[place]));
                Term { weight, parts: parts.collect() }
            }));
        }
        terms.iter_mut().for_each(|term| term.parts.resize(columns.len(), 0));
        Ok(Some(terms))
    }

    /// Where `moves` moves along `paths` lead from `end`, if the `rest` of the way from there may
    /// be short enough.
    fn layer(
        &self,
        paths: &[Path],
        end: Square,
        moves: u64,
        rest: impl Fn(Square) -> Offset,
    ) -> Result<Layer> {
        let mut layer = Layer::from([(end, 1)]);
        for played in 1..=moves {
            for (here, ways) in std::mem::take(&mut layer) {
                self.budget.spend(2 * self.ways.len() as u64)?;
                let rays = rays(paths, &self.problem.board, here);
                let mut squares: Vec<Square> = rays.flat_map(Ray::squares).collect();
                squares.order();
                squares.dedup();
                for square in squares {
                    if self.may_reach(rest(square), self.moves - played)? {
                        let total = layer.entry(square).or_default();
                        *total = self.fitting(total.saturating_add(ways))?;
                    }
                }
            }
        }
        Ok(layer)
    }

    /// Gives up on a number that has saturated.
    fn fitting(&self, ways: u128) -> Result<u128> {
        if ways == u128::MAX { Err(self.budget.exhausted()) } else { Ok(ways) }
    }

    fn multisets(&self, offset: Offset, moves: u64) -> Result<Multisets> {
        // A single leaper's leaps may be too long to try each number of each.
        if let Some(leaper) = self.problem.plane.as_deref().and_then(Plane::single_leaper) {
            return Ok(Multisets::of_runs(&leaper.optimal_runs(offset, &self.budget)?));
        }
        let mut leaps: Vec<Offset> = self.ways.iter().map(|way| way.landing()).collect();
        leaps.order();
        leaps.dedup();
        let may_reach = |rest, left| self.may_reach(rest, left);
        Multisets::adding_up_to(offset, moves, &leaps, &may_reach, &self.budget)
    }

    /// False only if no ordering, from any of `starts`, leaves the board, or lands on or passes a
    /// blocked square. The multisets have `moves` moves, and add up to `offset`.
    fn may_be_stopped(
        &self,
        multisets: &Multisets,
        starts: &[Square],
        offset: Offset,
        moves: u64,
    ) -> Result<bool> {
        let (low, high) = multisets.extent();
        let visited = |start: Square| Window::new(start.plus(low), start.plus(high));
        if starts.iter().any(|&start| self.problem.clipped(visited(start)) != visited(start)) {
            return Ok(true);
        }
        let used = self.ways.iter().filter(|way| multisets.leaps.contains(&way.landing()));
        // Each square that must be free, as an offset from the start of a move, with that move.
        // The square that a route stands on is a move of no length.
        let passed: Vec<(Offset, Offset)> = used
            .flat_map(|way| way.passed().map(|(square, _)| (square, way.landing())))
            .chain([(Offset::default(), Offset::default())])
            .collect();
        for blocked in self.problem.board.blocked() {
            self.budget.spend((passed.len() * starts.len()).div_ceil(4) as u64)?;
            for &(square, leap) in &passed {
                let before = blocked.plus(square.reversed());
                for &start in starts.iter().filter(|&&start| visited(start).contains(before)) {
                    let (done, own) = (before - start, u128::from(leap != Offset::default()));
                    let rest = offset.minus(done).minus(leap);
                    let least = self.at_least(done)?.zip(self.at_least(rest)?);
                    if least.is_some_and(|(done, rest)| done + own + rest <= moves.into()) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// False only if `offset` takes more than `moves` moves on the empty plane.
    fn may_reach(&self, offset: Offset, moves: u64) -> Result<bool> {
        Ok(self.at_least(offset)?.is_some_and(|least| least <= moves.into()))
    }

    fn at_least(&self, offset: Offset) -> Result<Option<u128>> {
        self.problem.at_least(self.from, self.from.plus(offset), self.work)
    }
}
