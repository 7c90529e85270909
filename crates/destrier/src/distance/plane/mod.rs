//! Closed forms for the empty infinite board.

mod cones;
mod hull;
mod lattice;
mod leaper;
mod lone_ride;
mod rides;

pub(super) use cones::Cones;
pub(super) use hull::Gauge;
pub(super) use lattice::Lattice;
pub(super) use leaper::Leaper;
pub(super) use rides::{Rides, endless_routes, out_of_reach};

use super::budget::Work;
use super::explain::Method;
use super::knight_distance;
use super::route::Run;
use super::strides::{ENDLESS, Stride};
use crate::piece::leaper_offsets;
use crate::{Offset, Result};

/// The longest leap in any closed form but that of a single leaper.
pub(super) const MAX_LEAP: u64 = 16;

/// The cross product: positive if `v` is anticlockwise from `u`.
#[inline]
pub(super) fn cross(u: Offset, v: Offset) -> i128 {
    i128::from(u.dx) * i128::from(v.dy) - i128::from(u.dy) * i128::from(v.dx)
}

#[derive(Debug)]
pub(super) enum Plane {
    Knight(Leaper),
    Leaper(Leaper),
    Leaps(Cones),
    Rides(Box<Rides>),
}

impl Plane {
    /// The closed form for `strides` with no square blocked, if their leaps are short enough.
    /// Hoppers have none, since they gain moves from blocked squares.
    pub fn new(strides: &[Stride]) -> Option<Self> {
        let (mut leaps, mut rides) = (Vec::new(), Vec::new());
        for stride in strides {
            let Offset { dx, dy } = stride.offset;
            match stride.range {
                _ if stride.hop.is_some() => return None,
                ENDLESS => rides.push(stride.offset),
                range if range > MAX_LEAP => return None,
                range => leaps.extend((1..=range as i64).map(|k| Offset::new(k * dx, k * dy))),
            }
        }
        for offsets in [&mut leaps, &mut rides] {
            offsets.sort_unstable();
            offsets.dedup();
        }
        let shape = leaps.first().map(|leap| leap.shape());
        match shape.filter(|&(p, q)| rides.is_empty() && leaps[..] == leaper_offsets(p, q)[..]) {
            Some((2, 1)) => Some(Self::Knight(Leaper::new(2, 1))),
            Some((p, q)) => Some(Self::Leaper(Leaper::new(p, q))),
            None if leaps.iter().chain(&rides).any(|leap| leap.span() > MAX_LEAP) => None,
            None if rides.is_empty() => Some(Self::Leaps(Cones::new(&leaps))),
            None => Some(Self::Rides(Box::new(Rides::new(&rides, leaps)))),
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Self::Knight(_) => Method::KnightFormula,
            Self::Leaper(_) => Method::LeaperFormula,
            Self::Leaps(_) => Method::LeapTable,
            Self::Rides(_) => Method::RiderLattice,
        }
    }

    #[inline]
    pub fn distance(&self, target: Offset, work: &Work) -> Result<Option<u128>> {
        match self {
            Self::Knight(_) => Ok(Some(knight_distance(target.dx, target.dy).into())),
            Self::Leaper(leaper) => Ok(leaper.distance(target)),
            Self::Leaps(cones) => cones.distance(target, work),
            Self::Rides(rides) => rides.distance(target, work),
        }
    }

    /// The moves of one shortest route. They can be played in any order.
    pub fn runs(&self, target: Offset, work: &Work) -> Result<Option<Vec<Run>>> {
        match self {
            Self::Knight(leaper) | Self::Leaper(leaper) => Ok(leaper.runs(target)),
            Self::Leaps(cones) => cones.runs(target, work),
            Self::Rides(rides) => rides.runs(target, work),
        }
    }

    /// About how many steps of a budget a hundred distances take.
    pub fn cost_of_hundred(&self) -> u64 {
        if matches!(self, Self::Knight(_)) { 6 } else { 50 }
    }
}
