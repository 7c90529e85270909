//! Riders, alone or with leaps.
//!
//! Rides along one line merge into one move. So a shortest route is k leaps and a set S of lines,
//! such that the target minus the leaps is a sum of rides along S. The total k + |S| is raised from
//! 0 until that holds.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cones::Cones;
use super::lattice::Lattice;
use super::lone_ride::LoneRide;
use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::route::{Run, impassable};
use crate::geometry::cross;
use crate::sort::Sort;
use crate::{Error, Offset, Result};

#[derive(Debug)]
pub(in crate::distance) struct Rides {
    lines: Vec<RideLine>,
    leaps: Vec<Offset>,
    lattice: Lattice,
    /// Decides what can be reached at all, where the lattice does not.
    single_jumps: Option<Cones>,
    /// A faster method, if there is just one line and it runs both ways.
    lone: Option<LoneRide>,
}

/// A line along which the piece rides, in one direction or both.
#[derive(Clone, Copy, Debug)]
struct RideLine {
    jump: Offset,
    two_way: bool,
}

/// The sums of leaps found so far, each with the last leap of a shortest route to it.
type LeapSums = FxHashMap<Offset, Offset>;

/// One shortest route: the leaps that add up to `leapt`, and a ride on each of `lines`.
struct Decomposition<'a> {
    sums: &'a LeapSums,
    leapt: Offset,
    lines: &'a [RideLine],
    ridden: Offset,
}

impl Rides {
    pub fn new(rides: &[Offset], leaps: Vec<Offset>) -> Self {
        let line = |&jump: &Offset| RideLine { jump, two_way: rides.contains(&jump.reversed()) };
        let mut lines: Vec<RideLine> = rides.iter().map(line).collect();
        lines.retain(|line| !line.two_way || line.jump > Offset::default());
        lines.order_by_key(|line| line.jump.shape());
        let jumps = [rides, &leaps].concat();
        let two_way = Lattice::new(lines.iter().filter(|line| line.two_way).map(|line| line.jump));
        let single_jumps = (!two_way.spans_plane()).then(|| Cones::new(&jumps));
        let lone = match lines[..] {
            [RideLine { jump, two_way: true }] => Some(LoneRide::new(jump, &leaps)),
            _ => None,
        };
        Self { lines, leaps, lattice: Lattice::new(jumps), single_jumps, lone }
    }

    pub fn distance(&self, target: Offset, work: &Work) -> Result<Option<u128>> {
        match &self.lone {
            Some(lone) => lone.distance(target, work),
            None => self.search(target, work, &mut |_| Ok(ControlFlow::Break(()))),
        }
    }

    pub fn runs(&self, target: Offset, work: &Work) -> Result<Option<Vec<Run>>> {
        if let Some(lone) = &self.lone {
            return lone.runs(target, work);
        }
        let mut runs: Vec<Run> = Vec::new();
        let distance = self.search(target, work, &mut |found| {
            runs.extend(whole_rides(found, work)?.into_iter().map(|ride| Run::new(ride, 1)));
            let mut sum = found.leapt;
            while sum != Offset::default() {
                let leap = found.sums[&sum];
                match runs.iter_mut().find(|run| run.step == leap) {
                    Some(run) => run.times += 1,
                    None => runs.push(Run::new(leap, 1)),
                }
                sum = sum.minus(leap);
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok(distance.map(|_| runs))
    }

    /// Every move that some shortest route may use.
    ///
    /// # Errors
    /// There are infinitely many, or that cannot be ruled out.
    pub fn optimal_moves(&self, target: Offset, work: &Work) -> Result<Vec<Offset>> {
        let mut moves = self.leaps.clone();
        self.search(target, work, &mut |found| {
            if !independent(found.lines) {
                let certain = found.lines.iter().all(|line| line.two_way);
                return Err(if certain { endless_routes() } else { maybe_endless_routes() });
            }
            moves.extend(whole_rides(found, work)?);
            Ok(ControlFlow::Continue(()))
        })?;
        moves.order();
        moves.dedup();
        Ok(moves)
    }

    /// Finds the distance, and shows the shortest routes to `visit` until it has seen enough.
    fn search(
        &self,
        target: Offset,
        work: &Work,
        visit: &mut dyn FnMut(&Decomposition) -> Result<ControlFlow<()>>,
    ) -> Result<Option<u128>> {
        let reachable = match &self.single_jumps {
            Some(cones) => cones.distance(target, work)?.is_some(),
            None => self.lattice.contains(target),
        };
        if !reachable {
            return Ok(None);
        }
        let budget = work.budget(METHOD_STEPS / 2, "combining this piece's rides and leaps");
        let mut sums = LeapSums::from_iter([(Offset::default(), Offset::default())]);
        let mut layers = vec![vec![Offset::default()]];
        loop {
            let total = layers.len() - 1;
            let mut any = false;
            for count in 0..=total.min(self.lines.len()) {
                let flow = subsets(&self.lines, count, &mut SmallVec::new(), &mut |lines| {
                    let lattice = Lattice::new(lines.iter().map(|line| line.jump));
                    budget.spend(1 + layers[total - count].len() as u64)?;
                    for &leapt in &layers[total - count] {
                        let found = Decomposition {
                            sums: &sums,
                            leapt,
                            lines,
                            ridden: target.minus(leapt),
                        };
                        if lattice.contains(found.ridden)
                            && (lines.iter().all(|line| line.two_way)
                                || jumps(&found, work)?.is_some())
                        {
                            any = true;
                            if visit(&found)?.is_break() {
                                return Ok(ControlFlow::Break(()));
                            }
                        }
                    }
                    Ok(ControlFlow::Continue(()))
                })?;
                if flow.is_break() {
                    break;
                }
            }
            if any {
                return Ok(Some(total as u128));
            }
            let next = self.next_layer(&layers[total], &mut sums, &budget)?;
            layers.push(next);
        }
    }

    fn next_layer(
        &self,
        layer: &[Offset],
        sums: &mut LeapSums,
        budget: &Budget,
    ) -> Result<Vec<Offset>> {
        let mut next = Vec::new();
        for &sum in layer {
            budget.spend(2 * self.leaps.len() as u64)?;
            for &leap in &self.leaps {
                sums.entry(sum.plus(leap)).or_insert_with_key(|&further| {
                    next.push(further);
                    leap
                });
            }
        }
        Ok(next)
    }
}

/// The refusal to count or list a rider's routes that are proven to be endless. Callers know it by
/// comparing, so it must reach them unchanged.
pub(in crate::distance) fn endless_routes() -> Error {
    refusal_of_routes("has")
}

/// The same where that is only possible.
pub(in crate::distance) fn maybe_endless_routes() -> Error {
    refusal_of_routes("may have")
}

fn refusal_of_routes(has: &str) -> Error {
    Error::limit(format!(
        "this piece {has} infinitely many shortest routes here, since its rides have no end"
    ))
    .with_help("count them on a finite board, or ask for one route")
}

fn independent(lines: &[RideLine]) -> bool {
    match lines {
        [u, v] => cross(u.jump, v.jump) != 0,
        _ => lines.len() < 2,
    }
}

/// Shows `visit` each way to add `count` of `lines` to `chosen`.
fn subsets(
    lines: &[RideLine],
    count: usize,
    chosen: &mut SmallVec<[RideLine; 4]>,
    visit: &mut dyn FnMut(&[RideLine]) -> Result<ControlFlow<()>>,
) -> Result<ControlFlow<()>> {
    if count == 0 {
        return visit(chosen);
    }
    for first in 0..=lines.len() - count {
        chosen.push(lines[first]);
        let flow = subsets(&lines[first + 1..], count - 1, chosen, visit)?;
        chosen.pop();
        if flow.is_break() {
            return Ok(flow);
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The single jumps that make up the rides, if their directions allow it. The sum is known to lie
/// on the lines' lattice.
fn jumps(found: &Decomposition, work: &Work) -> Result<Option<Vec<Run>>> {
    let sum = found.ridden;
    let counts = match *found.lines {
        [] => vec![],
        [u] if u.jump.dx != 0 => vec![(sum.dx / u.jump.dx).into()],
        [u] => vec![(sum.dy / u.jump.dy).into()],
        [u, v] if independent(found.lines) => {
            let area = cross(u.jump, v.jump);
            vec![cross(sum, v.jump) / area, cross(u.jump, sum) / area]
        }
        _ => {
            let directions =
                |line: &RideLine| [Some(line.jump), line.two_way.then(|| line.jump.reversed())];
            let directed: Vec<Offset> = found.lines.iter().flat_map(directions).flatten().collect();
            return Cones::new(&directed).runs(sum, work);
        }
    };
    let run = |(line, count): (&RideLine, i128)| {
        let jump = if count < 0 { line.two_way.then(|| line.jump.reversed())? } else { line.jump };
        Some(Run::new(jump, count.unsigned_abs()))
    };
    Ok(found.lines.iter().zip(counts).map(run).collect())
}

/// The rides of a route, each as one move.
fn whole_rides(found: &Decomposition, work: &Work) -> Result<Vec<Offset>> {
    let whole = |run: Run| {
        let along = |step: i64| i64::try_from(i128::from(step) * run.times as i128).ok();
        Some(Offset::new(along(run.step.dx)?, along(run.step.dy)?))
    };
    let rides = jumps(found, work)?.into_iter().flatten().map(whole).collect::<Option<_>>();
    rides.ok_or_else(impassable)
}
