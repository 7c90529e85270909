//! Picks the closed form for a piece.

use super::cones::Cones;
use super::hull;
use super::leaper::Leaper;
use super::rides::Rides;
use crate::distance::budget::Work;
use crate::distance::knight::knight_distance;
use crate::distance::route::Run;
use crate::distance::solution::Method;
use crate::piece::{Path, leaper_offsets};
use crate::sort::Sort;
use crate::{Offset, Result};

/// The longest leap in any closed form except that of a single leaper.
pub(in crate::distance) const MAX_TABLED_LEAP: u64 = 16;

/// A piece's distances on the empty infinite board.
#[derive(Debug)]
pub(in crate::distance) enum Plane {
    Knight(Leaper),
    Leaper(Leaper),
    Leaps(Cones),
    Rides(Box<Rides>),
}

impl Plane {
    /// The closed form for `paths` with no square blocked, if their leaps are short enough.
    /// Hoppers have none, since they gain moves from blocked squares.
    pub fn new(paths: &[Path]) -> Option<Self> {
        let (mut leaps, mut rides) = (Vec::new(), Vec::new());
        for path in paths {
            let path = path.on_empty_board(false)?;
            match path.as_ride() {
                Some(jump) => rides.push(jump),
                None if path.range > MAX_TABLED_LEAP => return None,
                None => leaps.extend(path.as_leaps()?),
            }
        }
        for offsets in [&mut leaps, &mut rides] {
            offsets.order();
            offsets.dedup();
        }
        let shape = leaps.first().map(|leap| leap.shape());
        match shape.filter(|&(p, q)| rides.is_empty() && leaps[..] == leaper_offsets(p, q)[..]) {
            Some((2, 1)) => Some(Self::Knight(Leaper::new(2, 1))),
            Some((p, q)) => Some(Self::Leaper(Leaper::new(p, q))),
            None if leaps.iter().chain(&rides).any(|leap| leap.span() > MAX_TABLED_LEAP) => None,
            None if rides.is_empty() => Some(Self::Leaps(Cones::new(&leaps))),
            None => Some(Self::Rides(Box::new(Rides::new(&rides, leaps)))),
        }
    }

    /// The piece, if it is one (p,q)-leaper.
    pub fn single_leaper(&self) -> Option<&Leaper> {
        match self {
            Self::Knight(leaper) | Self::Leaper(leaper) => Some(leaper),
            Self::Leaps(_) | Self::Rides(_) => None,
        }
    }

    /// The leaps whose hull gives the cones, or none if the piece also rides. If all of its leaps lie
    /// on one line, these include one across that line which the piece does not have.
    pub fn hull_points(&self) -> Vec<Offset> {
        match self {
            Self::Knight(leaper) | Self::Leaper(leaper) => leaper.leaps(),
            Self::Leaps(cones) => cones.leaps().to_vec(),
            Self::Rides(_) => Vec::new(),
        }
    }

    /// The two fastest leaps, u and v, of each cone. A target in no cone is unreachable.
    pub fn cones(&self) -> Vec<(Offset, Offset)> {
        hull::edges(&self.hull_points())
    }

    /// The depth of one of the [cones](Self::cones). If a target in it is a·u + b·v, and a is at
    /// least the depth, then one more u adds exactly one move, or stays unreachable. The same
    /// holds for b and v.
    pub fn depth(&self, cone: usize, work: &Work) -> Result<u64> {
        match self {
            // The two exceptions to its formula hold no whole leap.
            Self::Knight(_) => Ok(1),
            Self::Leaper(leaper) => Ok(leaper.depth()),
            Self::Leaps(cones) => cones.depth(cone, work),
            Self::Rides(_) => unreachable!("a rider has no cones"),
        }
    }

    pub fn has_rides(&self) -> bool {
        matches!(self, Self::Rides(_))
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
}
