//! The moves among which shortest routes are listed and counted.

use super::ray::Ray;
use crate::sort::Sort;
use crate::{Result, Square};

/// Charges some steps to a budget.
pub(crate) type Spend<'a> = &'a dyn Fn(u64) -> Result<()>;

/// The moves among which the shortest routes from a start to a target lie.
pub(crate) trait RouteGraph: Send + Sync {
    /// Adds to `onward` each square one move from `here` that is `left` moves from the target. It
    /// may add some twice, and, unless it [is exact](Self::is_exact), some that are farther.
    /// With no moves left it adds only the target.
    ///
    /// Before it works it calls `spend` with the cost.
    fn onward(&self, here: Square, left: u64, onward: &mut Onward, spend: Spend) -> Result<()>;

    /// Whether a square of a long ray counts as `left` moves from the target.
    fn may_arrive(&self, _square: Square, _left: u64) -> Result<bool> {
        Ok(true)
    }

    /// The steps that it takes to ask [`may_arrive`](Self::may_arrive) about so many squares.
    fn cost_of_trying(&self, squares: u64) -> u64 {
        squares
    }

    /// Whether every onward square is on a shortest route.
    fn is_exact(&self) -> bool {
        true
    }

    /// Whether the routes spread out from the start as they close in on the target, so that the
    /// work of the layers so far predicts that of the rest.
    fn spreads_evenly(&self) -> bool {
        false
    }

    /// The squares of one shortest route, if the graph has a way to find one besides its moves.
    fn known_route(&self) -> Result<Option<Vec<Square>>> {
        Ok(None)
    }
}

/// Where a route can go next.
#[derive(Default)]
pub(crate) struct Onward {
    pub squares: Vec<Square>,
    /// Rays with too many squares to try them all beforehand.
    pub(super) long_rays: Vec<Ray>,
}

impl Onward {
    /// Sets the squares, sorted and distinct, and gives the scan of the long rays if there are any.
    pub(super) fn fill(
        &mut self,
        graph: &dyn RouteGraph,
        here: Square,
        left: u64,
        spend: Spend,
    ) -> Result<Option<RayScan>> {
        self.squares.clear();
        self.long_rays.clear();
        graph.onward(here, left, self, spend)?;
        self.squares.order();
        self.squares.dedup();
        let Some(longest) = self.long_rays.iter().map(Ray::len).max() else { return Ok(None) };
        let (rays, skipped) = (std::mem::take(&mut self.long_rays), self.squares.clone());
        Ok(Some(RayScan { rays, skipped, left, longest, round: 0, turn: 0, is_paid: false }))
    }
}

/// Finds the onward squares of some long rays, as they are asked for.
///
/// The rays take turns, and each is tried from both ends inward. The squares that lead on are
/// mostly a stretch at one end of some ray, so this meets them soon.
pub(super) struct RayScan {
    rays: Vec<Ray>,
    /// Squares that are not to be given, sorted.
    skipped: Vec<Square>,
    left: u64,
    longest: u64,
    /// In each round every ray has one turn.
    round: u64,
    turn: usize,
    is_paid: bool,
}

impl RayScan {
    /// The squares that are charged for at a time.
    const BATCH: u64 = 64;

    /// After so many squares that lead nowhere, the scan goes on only if it can afford to finish.
    const PATIENCE: u64 = 1 << 18;

    pub fn skip(&mut self, square: Square) {
        self.skipped.insert(self.skipped.partition_point(|&other| other < square), square);
    }

    /// Charges now for all the squares that are still to be tried.
    pub fn pay_in_full(&mut self, graph: &dyn RouteGraph, spend: Spend) -> Result<()> {
        let untried = self.rays.iter().map(|ray| ray.len().saturating_sub(self.round));
        self.is_paid = true;
        spend(graph.cost_of_trying(untried.fold(0, u64::saturating_add)))
    }

    /// About how many squares the whole scan gives, from a sample of each ray.
    pub fn estimate(&self, graph: &dyn RouteGraph) -> Result<u64> {
        const SAMPLES: u64 = 1024;
        let mut total: u64 = 0;
        for (turn, ray) in self.rays.iter().enumerate() {
            let mut found = 0;
            for sample in 0..SAMPLES {
                // The multiples of the golden ratio spread evenly, and fall in with no period.
                let fraction = u128::from(sample.wrapping_mul(0x9e37_79b9_7f4a_7c15));
                let jumps = ray.jumps.start() + ((fraction * u128::from(ray.len())) >> 64) as u64;
                found += u64::from(self.onward_square(graph, turn, jumps)?.is_some());
            }
            total = total.saturating_add(ray.len() / SAMPLES * found);
        }
        Ok(total)
    }

    pub fn next(&mut self, graph: &dyn RouteGraph, spend: Spend) -> Result<Option<Square>> {
        let mut tried = 0;
        while self.round < self.longest {
            let (round, turn) = (self.round, self.turn);
            (self.round, self.turn) =
                if turn + 1 == self.rays.len() { (round + 1, 0) } else { (round, turn + 1) };
            if round.is_multiple_of(Self::BATCH) {
                // Even a scan that is paid for must look out for an interrupt.
                spend(if self.is_paid { 1 } else { graph.cost_of_trying(Self::BATCH) })?;
            }
            tried += 1;
            if tried == Self::PATIENCE && !self.is_paid {
                self.pay_in_full(graph, spend)?;
            }
            let ray = &self.rays[turn];
            if round >= ray.len() {
                continue;
            }
            let (first, last) = (ray.jumps.start(), ray.jumps.end());
            let jumps = if round % 2 == 0 { first + round / 2 } else { last - round / 2 };
            if let Some(square) = self.onward_square(graph, turn, jumps)? {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// The square after `jumps` on a ray, if it leads on and is not given in another way.
    #[inline]
    fn onward_square(
        &self,
        graph: &dyn RouteGraph,
        turn: usize,
        jumps: u64,
    ) -> Result<Option<Square>> {
        let ray = &self.rays[turn];
        let square = ray.origin.plus(ray.jump.times(jumps));
        let is_onward = graph.may_arrive(square, self.left)?
            && !self.rays[..turn].iter().any(|other| other.contains(square))
            && self.skipped.binary_search(&square).is_err();
        Ok(is_onward.then_some(square))
    }
}
