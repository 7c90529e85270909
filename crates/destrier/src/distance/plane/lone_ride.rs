//! Leaps beside a single line of two-way rides, which can take any number of them.
//!
//! A route has one ride or none. With one, only a square's class modulo the ride's jump matters:
//! its height above the line, and a residue along it. Among any h·g leaps, where h is the most
//! height that one gains and g the number of residues, some can be replaced by no more copies of
//! that best leap. So all but a bounded part of the route is such copies, and a small search finds
//! the rest.

use std::collections::VecDeque;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::cones::Cones;
use crate::distance::budget::{METHOD_STEPS, Work};
use crate::distance::route::{Run, impassable, length};
use crate::geometry::cross;
use crate::{Offset, Result};

#[derive(Debug)]
pub(super) struct LoneRide {
    jump: Offset,
    leaps: Vec<Offset>,
    without_ride: Cones,
}

impl LoneRide {
    pub fn new(jump: Offset, leaps: &[Offset]) -> Self {
        Self { jump, leaps: leaps.to_vec(), without_ride: Cones::new(leaps) }
    }

    pub fn distance(&self, target: Offset, work: &Work) -> Result<Option<u128>> {
        let riding = self.leaps_to_line(target, work)?.map(|runs| length(&runs) + 1);
        Ok(riding.into_iter().chain(self.without_ride.distance(target, work)?).min())
    }

    pub fn runs(&self, target: Offset, work: &Work) -> Result<Option<Vec<Run>>> {
        let leaping = self.without_ride.runs(target, work)?;
        let is_better =
            |runs: &Vec<Run>| leaping.as_ref().is_none_or(|all| length(runs) + 1 < length(all));
        let Some(mut runs) = self.leaps_to_line(target, work)?.filter(is_better) else {
            return Ok(leaping);
        };
        let rest = |side: fn(Offset) -> i64| {
            let leapt: i128 =
                runs.iter().map(|run| i128::from(side(run.step)) * run.times as i128).sum();
            i64::try_from(i128::from(side(target)) - leapt).map_err(|_| impassable())
        };
        let ride = Offset::new(rest(|offset| offset.dx)?, rest(|offset| offset.dy)?);
        runs.push(Run::new(ride, 1));
        Ok(Some(runs))
    }

    /// The fewest leaps to a square from which a ride, perhaps of no length, reaches the target.
    fn leaps_to_line(&self, target: Offset, work: &Work) -> Result<Option<Vec<Run>>> {
        let budget = work.budget(METHOD_STEPS, "combining this piece's rides and leaps");
        let euclid = self.jump.dx.extended_gcd(&self.jump.dy);
        let residues = i128::from(euclid.gcd);
        let upward = if cross(self.jump, target) < 0 { -1 } else { 1 };
        let class = |offset: Offset| {
            let along = i128::from(offset.dx) * i128::from(euclid.x)
                + i128::from(offset.dy) * i128::from(euclid.y);
            (upward * cross(self.jump, offset) / residues, along.rem_euclid(residues))
        };
        let steps: Vec<(i128, i128)> = self.leaps.iter().map(|&leap| class(leap)).collect();
        let mut times = vec![0; steps.len()];
        let mut goal = class(target);
        if let Some((best, &(gain, turn))) = steps.iter().enumerate().max_by_key(|step| step.1.0)
            && gain > 0
        {
            let copies = (goal.0 / gain - gain * residues).max(0);
            times[best] = copies as u128;
            goal = (goal.0 - copies * gain, (goal.1 - copies * turn).rem_euclid(residues));
        } else if goal.0 > 0 {
            return Ok(None);
        }

        // Some order of the leaps stays within one of them of the heights between the ends.
        let slack = steps.iter().map(|step| step.0.abs()).max().unwrap_or(0);
        let mut came_by = FxHashMap::from_iter([((0, 0), 0)]);
        let mut queue = VecDeque::from([(0, 0)]);
        while !came_by.contains_key(&goal) {
            let Some(here) = queue.pop_front() else { return Ok(None) };
            budget.spend(steps.len() as u64)?;
            for (i, step) in steps.iter().enumerate() {
                let next = (here.0 + step.0, (here.1 + step.1) % residues);
                if (-slack..=goal.0 + slack).contains(&next.0) {
                    came_by.entry(next).or_insert_with(|| {
                        queue.push_back(next);
                        i
                    });
                }
            }
        }
        while goal != (0, 0) {
            let last = came_by[&goal];
            times[last] += 1;
            goal = (goal.0 - steps[last].0, (goal.1 - steps[last].1).rem_euclid(residues));
        }
        let runs = self.leaps.iter().zip(times).map(|(&leap, times)| Run::new(leap, times));
        Ok(Some(runs.filter(|run| run.times > 0).collect()))
    }
}
