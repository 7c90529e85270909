//! A narrow strip of any length, in logarithmic time.
//!
//! The strip is cut into slabs. Some are stops: those at and next to an end of the question, an end
//! of the board or a blocked square. Between two such, further stops cut the free stretch into
//! spans, whose lengths are powers of two. A question is a search of the stops' squares alone.

mod slabs;
mod spans;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::slabs::Slabs;
use self::spans::{Crossing, NO_ROUTE, Spans};
use super::budget::{METHOD_STEPS, Work};
use super::map::DistanceMap;
use super::ray::Ray;
use super::rays::rays;
use super::route::{Run, Runs};
use super::solution::{Method, Solution};
use crate::geometry::Window;
use crate::piece::Path;
use crate::sort::Sort;
use crate::{Board, Result, Square};

/// A piece on a strip, with the tables that all its questions share.
#[derive(Debug)]
pub(super) struct Strip {
    paths: Vec<Path>,
    board: Board,
    slabs: Slabs,
    spans: Arc<Spans>,
    /// The slabs that are stops for every question, sorted.
    fixed_stops: Vec<u64>,
}

impl Strip {
    pub fn new(paths: &[Path], board: &Board, slabs: Slabs, work: &Work) -> Result<Self> {
        // A span has whole slabs and no blocked squares, even in the slabs at its ends.
        let irregular = board.blocked().map(|square| slabs.place(square).0).chain([slabs.last()]);
        let beside = |slab: u64| slab.saturating_sub(1)..=slabs.last().min(slab + 1);
        let mut fixed_stops: Vec<u64> = irregular.flat_map(beside).chain([0]).collect();
        fixed_stops.order();
        fixed_stops.dedup();
        let spans = Arc::new(Spans::new(slabs, slabs.leaps(paths), work)?);
        Ok(Self { paths: paths.to_vec(), board: board.clone(), slabs, spans, fixed_stops })
    }

    pub fn solve(&self, from: Square, to: Square, work: &Work) -> Result<Solution> {
        let search = StopSearch::run(self, from, Window::new(to, to), work)?;
        Ok(match search.distance(to) {
            Some(distance) => Solution::new(Method::Strip, distance, search.runs(to)),
            None => Solution::unreachable(Method::Strip),
        })
    }

    /// About how many stops `slabs` have: one for each binary digit of each free stretch.
    fn stops_in(&self, slabs: RangeInclusive<u64>) -> u64 {
        let index = |slab: u64| self.fixed_stops.partition_point(|&stop| stop < slab);
        let fixed = &self.fixed_stops[index(*slabs.start())..index(*slabs.end())];
        fixed.windows(2).map(|pair| u64::from((pair[1] - pair[0]).count_ones())).sum()
    }

    pub fn map(&self, from: Square, window: Window, work: &Work) -> Result<DistanceMap> {
        let search = StopSearch::run(self, from, window, work)?;
        DistanceMap::from_fn(&[from], window, &self.board, |to| Ok(search.distance(to)))
    }
}

/// Dijkstra's algorithm on the squares of the stops. A stop is set up when the search comes near.
struct StopSearch<'a> {
    strip: &'a Strip,
    start: u64,
    target: RangeInclusive<u64>,
    /// The slab of each stop so far. A node is a stop's place here × the slab's size + a square.
    stops: Vec<u64>,
    first_nodes: FxHashMap<u64, usize>,
    best: Vec<u128>,
    /// The node before each, and the way from there unless it is a single move.
    came_by: Vec<(u32, Option<Crossing>)>,
    queue: BinaryHeap<Reverse<(u128, usize)>>,
}

impl<'a> StopSearch<'a> {
    fn run(strip: &'a Strip, from: Square, target: Window, work: &Work) -> Result<Self> {
        const TASK: &str = "the way along the strip";
        let (forecast, budget) =
            (work.budget(2 * METHOD_STEPS, TASK), work.budget(4 * METHOD_STEPS, TASK));
        let (slabs, n) = (strip.slabs, strip.slabs.size());
        let (start, number) = slabs.place(from);
        let target_slabs = slabs.place(target.low()).0..=slabs.place(target.high()).0;
        // The stops between the ends forecast the cost. Detours beyond them may double it.
        let steps_per_node = 4 + n as u64 / 8;
        let between = start.min(*target_slabs.start())..=start.max(*target_slabs.end());
        if strip.stops_in(between) * n as u64 * steps_per_node > 2 * METHOD_STEPS {
            return Err(forecast.exhausted());
        }
        let (stops, first_nodes, best, came_by, queue) = Default::default();
        let mut search =
            Self { strip, start, target: target_slabs, stops, first_nodes, best, came_by, queue };
        let first = search.first_node(start) + number;
        search.offer(first, 0, (first, None));
        let mut unsettled = target.area();
        while let Some(Reverse((distance, node))) = search.queue.pop() {
            if distance > search.best[node] {
                continue;
            }
            let (slab, here) = (search.stops[node / n], search.square(node));
            unsettled -= u128::from(target.contains(here));
            if unsettled == 0 {
                break;
            }
            // Each stop that is set up takes memory for all its squares, reached or not.
            let known = search.best.len();
            let (before, after) = search.stops_beside(slab);
            for there in rays(&strip.paths, &strip.board, here).flat_map(Ray::squares) {
                let (other, number) = slabs.place(there);
                if [before, slab, after].contains(&other) {
                    let next = search.first_node(other) + number;
                    search.offer(next, distance + 1, (node, None));
                }
            }
            for (low, high) in [(before, slab), (slab, after)] {
                if high - low > 1 {
                    search.cross(node, low, high);
                }
            }
            budget.spend(steps_per_node + (search.best.len() - known) as u64)?;
        }
        Ok(search)
    }

    /// The stops on both sides of `stop`, or itself at an end of the board.
    fn stops_beside(&self, stop: u64) -> (u64, u64) {
        let fixed = &self.strip.fixed_stops;
        let index = fixed.partition_point(|&other| other < stop);
        let nearby = fixed[index.saturating_sub(1)..].iter().take(3).copied();
        let in_target = |slab: u64| slab.clamp(*self.target.start(), *self.target.end());
        let asked = [self.start, in_target(stop.saturating_sub(1)), in_target(stop + 1)];
        let marked = nearby.chain(asked);
        // From each marked slab, the longest span that fits is taken again and again. So the spans
        // are the binary digits of the way to the next marked slab, greatest first.
        let behind = marked.clone().filter(|&slab| slab < stop).max();
        let ahead = marked.filter(|&slab| slab > stop).min();
        (
            behind.map_or(stop, |slab| stop - (1 << (stop - slab).trailing_zeros())),
            ahead.map_or(stop, |slab| stop + (1 << (slab - stop).ilog2())),
        )
    }

    fn first_node(&mut self, stop: u64) -> usize {
        *self.first_nodes.entry(stop).or_insert_with(|| {
            let first = self.best.len();
            self.stops.push(stop);
            self.best.resize(first + self.strip.slabs.size(), NO_ROUTE);
            self.came_by.resize(self.best.len(), (0, None));
            first
        })
    }

    fn square(&self, node: usize) -> Square {
        let (slabs, n) = (self.strip.slabs, self.strip.slabs.size());
        slabs.square(self.stops[node / n], node % n)
    }

    #[inline]
    fn offer(&mut self, node: usize, distance: u128, (before, way): (usize, Option<Crossing>)) {
        if distance < self.best[node] {
            (self.best[node], self.came_by[node]) = (distance, (before as u32, way));
            self.queue.push(Reverse((distance, node)));
        }
    }

    /// Goes on from `node` through the span between the stops `low` and `high`.
    fn cross(&mut self, node: usize, low: u64, high: u64) {
        let (strip, n, distance) = (self.strip, self.strip.slabs.size(), self.best[node]);
        let level = (high - low).ilog2() as usize;
        let from = node % n + if self.stops[node / n] == low { 0 } else { n };
        let nodes = [low, high].map(|stop| self.first_node(stop));
        for (side, row) in strip.spans.row(level, from).chunks(n).enumerate() {
            for (number, &moves) in row.iter().enumerate() {
                let crossing = Crossing::new(level, from, side * n + number);
                self.offer(nodes[side] + number, distance + moves, (node, Some(crossing)));
            }
        }
    }

    fn node(&self, square: Square) -> Option<usize> {
        let (slab, number) = self.strip.slabs.place(square);
        Some(self.first_nodes.get(&slab)? + number)
    }

    fn distance(&self, to: Square) -> Option<u128> {
        Some(self.best[self.node(to)?]).filter(|&distance| distance < NO_ROUTE)
    }

    /// The route to a square that has a distance.
    fn runs(&self, to: Square) -> Runs {
        let (mut links, mut here) = (Vec::new(), self.node(to));
        while let Some(node) = here.filter(|&node| self.best[node] > 0) {
            let (before, crossing) = self.came_by[node];
            links.push((self.square(node) - self.square(before as usize), crossing));
            here = Some(before as usize);
        }
        let spans = Arc::clone(&self.strip.spans);
        Box::new(links.into_iter().rev().flat_map(move |(offset, crossing)| match crossing {
            Some(crossing) => Arc::clone(&spans).runs(crossing),
            None => Box::new(std::iter::once(Run::new(offset, 1))),
        }))
    }
}
