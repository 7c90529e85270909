//! Pieces of finite reach on the infinite board with blocked squares, at any distance.
//!
//! Near the blocked squares the piece is moved one move at a time. On the rim of that halo lie
//! ports, and between two ports with a clear line the empty board's closed form holds. Only the
//! blocked squares that have been in the way of a route so far get a halo.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, METHOD_STEPS, Work};
use super::explain::Method;
use super::order::{along_tube, tube_radius};
use super::plane::{Plane, cross};
use super::route::Run;
use super::search::trace;
use super::solve::Solution;
use super::strides::{Ray, Stride, play, rays};
use crate::geometry::Window;
use crate::{Board, Offset, Result, Square};

pub(super) struct Ports<'a> {
    pub plane: &'a Plane,
    pub strides: &'a [Stride],
    /// The farthest that one move goes.
    pub reach: u64,
    pub board: &'a Board,
}

impl Ports<'_> {
    /// Solves the question with the board's edges left out. On a finite board the answer is `None`
    /// if the route comes near one.
    pub fn solve(&self, from: Square, to: Square, work: &Work) -> Result<Option<Solution>> {
        let budget = work.budget(METHOD_STEPS * 2, "the way round the blocked squares");
        let mut unmet: Vec<Square> = self.board.blocked().collect();
        unmet.sort_unstable();
        let (mut met, mut radius) = (Vec::new(), 2 * self.reach);
        loop {
            let nearer = Board::infinite().with_blocked(met.iter().copied())?;
            let Some((distance, stops)) = self.search(&nearer, &met, radius, from, to, &budget)?
            else {
                return Ok(Some(Solution::unreachable(Method::Ports)));
            };
            let (known, mut legs, mut settled) = (met.len(), Vec::new(), true);
            for pair in stops.windows(2) {
                budget.spend(1 + unmet.len() as u64 / 8)?;
                let (a, b) = (pair[0], pair[1]);
                let single = rays(self.strides, &nearer, a).any(|ray| ray.contains(b));
                let runs = match single {
                    true => vec![Run::new(b - a, 1)],
                    false => self.plane.runs(b - a, work)?.unwrap_or_default(),
                };
                let stray = if runs.len() == 1 { 0 } else { tube_radius(&runs) };
                if let Some(bounds) = self.board.bounds() {
                    let swept = Window::new(a, b).widened(stray);
                    if swept.overlap(bounds) != Some(swept) {
                        return Ok(None);
                    }
                }
                if stray > radius {
                    (radius, settled) = (stray, false);
                }
                met.extend(
                    unmet.extract_if(.., |&mut block| near_line(block, a, b, stray + self.reach)),
                );
                legs.push((a, runs));
            }
            if settled && met.len() == known {
                let (strides, board) = (self.strides.to_vec(), self.board.clone());
                let path = legs.into_iter().flat_map(move |(start, runs)| {
                    let (strides, board) = (strides.clone(), board.clone());
                    along_tube(runs, start, move |here, run| play(&strides, &board, here, run))
                });
                return Ok(Some(Solution::new(Method::Ports, distance, Box::new(path))));
            }
            self.add_neighbours(&mut met, known, &mut unmet, &budget)?;
        }
    }

    /// Adds the rest of each wall that `met[first..]` touches, to save a round for each stone.
    fn add_neighbours(
        &self,
        met: &mut Vec<Square>,
        mut first: usize,
        unmet: &mut Vec<Square>,
        budget: &Budget,
    ) -> Result<()> {
        while let Some(&block) = met.get(first) {
            let column = |x: i64| unmet.partition_point(|other| other.x() < x);
            let reach = 2 * self.reach as i64;
            let nearby = column(block.x() - reach)..column(block.x() + reach + 1);
            budget.spend(1 + unmet.len() as u64 / 64)?;
            met.extend(unmet.extract_if(nearby, |other| (other.y() - block.y()).abs() <= reach));
            first += 1;
        }
        Ok(())
    }

    /// A* on the halo of `blocks`. Gives the distance, and the squares where the route's legs end.
    fn search(
        &self,
        board: &Board,
        blocks: &[Square],
        radius: u64,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<(u128, Vec<Square>)>> {
        let free = |a: Square, b: Square| self.plane.distance(b - a, budget.work);
        // A lame leap needs its legs clear as well.
        let clearance = radius
            + if self.strides.iter().all(|s| s.is_plain() && s.range == 1) {
                0
            } else {
                self.reach
            };
        let inner = clearance + (5 * self.reach).div_ceil(2);
        let halo = Halo::new(blocks, inner, inner + self.reach, budget)?;
        let mut ports = Vec::new();
        for port in halo.rim().chain([from, to].into_iter().filter(|&end| !halo.is_inner(end))) {
            budget.spend(2)?;
            if let (Some(_), Some(rest)) = (free(from, port)?, free(port, to)?) {
                ports.push(Port { square: port, rest, best: u128::MAX });
            }
        }

        let Some(estimate) = free(from, to)? else { return Ok(None) };
        let mut reached: FxHashMap<Square, (u128, Square)> =
            FxHashMap::from_iter([(from, (0, from))]);
        let mut queue = BinaryHeap::from([(Reverse(estimate), 0, from)]);
        let mut last_in_the_way = 0;
        while let Some((_, distance, here)) = queue.pop() {
            if here == to {
                return Ok(Some((distance, trace(to, |square| reached[&square].1))));
            }
            if distance > reached[&here].0 {
                continue;
            }
            let mut offer = |square: Square, moves: u128, rest: u128| {
                let known = reached.entry(square).or_insert((u128::MAX, here));
                if distance + moves < known.0 {
                    *known = (distance + moves, here);
                    queue.push((Reverse(known.0 + rest), known.0, square));
                }
                known.0
            };
            for next in rays(self.strides, board, here).flat_map(Ray::squares) {
                budget.spend(1)?;
                if let Some(rest) = free(next, to)?.filter(|_| next == to || halo.contains(next)) {
                    offer(next, 1, rest);
                }
            }
            if halo.is_inner(here) {
                continue;
            }
            let mut tests = 0;
            for port in &mut ports {
                let Some(moves) =
                    free(here, port.square)?.filter(|moves| distance + moves < port.best)
                else {
                    continue;
                };
                // The block that stopped the last line most likely stops this one too.
                let mut order = (last_in_the_way..blocks.len()).chain(0..last_in_the_way);
                let in_the_way = order.find(|&i| {
                    tests += 1;
                    near_line(blocks[i], here, port.square, clearance)
                });
                match in_the_way {
                    Some(block) => last_in_the_way = block,
                    None => port.best = offer(port.square, moves, port.rest),
                }
            }
            budget.spend(ports.len() as u64 * self.plane.cost_of_hundred() / 100 + tests / 16)?;
        }
        Ok(None)
    }
}

struct Port {
    square: Square,
    /// The empty board's distance to the target.
    rest: u128,
    /// No less than the best distance found from the start.
    best: u128,
}

/// The squares within `outer` of a block, and which of them are within `inner`.
struct Halo {
    inner: FxHashSet<Square>,
    rim: FxHashSet<Square>,
}

impl Halo {
    fn new(blocks: &[Square], inner: u64, outer: u64, budget: &Budget) -> Result<Self> {
        let mut halo = Self { inner: FxHashSet::default(), rim: FxHashSet::default() };
        for &block in blocks {
            let around = Window::new(block, block).widened(outer);
            let before = halo.inner.len() + halo.rim.len();
            budget.spend(u64::try_from(around.area() / 4).unwrap_or(u64::MAX))?;
            for square in around.squares() {
                let set =
                    if (square - block).span() <= inner { &mut halo.inner } else { &mut halo.rim };
                set.insert(square);
            }
            budget.spend(2 * (halo.inner.len() + halo.rim.len() - before) as u64)?;
        }
        halo.rim.retain(|square| !halo.inner.contains(square));
        Ok(halo)
    }

    fn is_inner(&self, square: Square) -> bool {
        self.inner.contains(&square)
    }

    fn contains(&self, square: Square) -> bool {
        self.is_inner(square) || self.rim.contains(&square)
    }

    /// The ports, in an order that is the same on every machine.
    fn rim(&self) -> impl Iterator<Item = Square> {
        let mut rim: Vec<Square> = self.rim.iter().copied().collect();
        rim.sort_unstable();
        rim.into_iter()
    }
}

/// Whether `square` is within `radius` of the segment from `a` to `b`, along both axes at once.
#[inline]
fn near_line(square: Square, a: Square, b: Square, radius: u64) -> bool {
    let line @ Offset { dx, dy } = b - a;
    let breadth = u128::from(radius) * u128::from(dx.unsigned_abs() + dy.unsigned_abs());
    Window::new(a, b).widened(radius).contains(square)
        && cross(line, square - a).unsigned_abs() <= breadth
}
