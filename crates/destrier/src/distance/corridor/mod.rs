//! Pieces of finite reach on a huge or infinite board, among blocked squares and along edges.
//!
//! A corridor runs from the start to the target. Where it has obstacles, the piece makes single
//! moves; across the free columns between them, the empty board's closed form holds. A sweep of the
//! corridor gives a route. A second sweep, without the blocked squares of its outer band, gives a
//! lower bound for the whole board, since any route can be [folded](super::fold) into a free band.
//! The corridor is widened until the two agree.

mod frame;
mod gap;
mod stage;
mod sweep;

use self::frame::{Corridor, Frame, Point};
use self::sweep::{Layout, Sweep};
use super::budget::{Budget, METHOD_STEPS, Work};
use super::fold::{deviation, is_near_edge, is_roomy};
use super::map::DistanceMap;
use super::order::{along_tube, arranged, tube_radius};
use super::plane::Plane;
use super::problem::Problem;
use super::rays::play;
use super::route::{PASSABLE, Run, Runs, through};
use super::solution::{Method, Solution};
use crate::geometry::Window;
use crate::piece::{Path, Way};
use crate::{Result, Square};

/// A piece and a board that corridors suit.
#[derive(Clone, Copy)]
pub(super) struct Corridors<'a> {
    problem: &'a Problem,
    plane: &'a Plane,
    reach: u64,
}

impl<'a> Corridors<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let (plane, reach) = (problem.plane.as_deref()?, problem.reach?);
        (reach > 0 && is_roomy(&problem.board, reach)).then_some(Self { problem, plane, reach })
    }

    pub fn solve(self, from: Square, to: Square, work: &Work) -> Result<Solution> {
        let board = &self.problem.board;
        let method = if board.has_blocked() { Method::Ports } else { Method::Gates };
        let budget = self.budget(work);
        let Some(unhindered) = self.plane.distance(to - from, work)? else {
            return Ok(Solution::unreachable(method));
        };
        let corridor_of =
            |width| Corridor::new(board, self.reach, from, Window::new(to, to), width);
        // Most obstacles cost nothing, and a route that shows it needs no band.
        let mut corridor = corridor_of(self.first_width()).without_band();
        let mut clearance = deviation(self.reach, false);
        loop {
            let layout = self.layout(corridor.clone(), clearance, &budget)?;
            let sweep = layout.sweep(false, &budget)?;
            let distance = sweep.distance(to, &budget)?;
            if distance != Some(unhindered) && !is_shortest(&layout, &sweep, [to], &budget)? {
                corridor = corridor_of(corridor.next_width(board.blocked()));
                continue;
            }
            let Some(distance) = distance else { return Ok(Solution::unreachable(method)) };
            let parts = sweep.trace(to, &budget)?;
            let (mut crossings, mut needed) = (Vec::new(), 0);
            for pair in parts.windows(2) {
                let (exit, entry) = (pair[0][pair[0].len() - 1], pair[1][0]);
                let mut runs = self.plane.runs(entry - exit, work)?.unwrap_or_default();
                self.straighten(corridor.frame, &mut runs);
                work.record(self.problem.cost_of_rays())?;
                needed = needed.max(self.swing(corridor.frame, exit, entry, &runs));
                crossings.push(runs);
            }
            if needed <= clearance {
                return Ok(Solution::new(method, distance, self.joined(parts, crossings)));
            }
            // Playing these moves in turn takes more room than the gaps have.
            clearance = needed;
        }
    }

    pub fn map(self, from: Square, window: Window, work: &Work) -> Result<DistanceMap> {
        let (board, budget) = (&self.problem.board, self.budget(work));
        // No routes are needed here, only the room in which they are known to exist.
        let clearance = deviation(self.reach, board.bounds().is_some());
        let mut width = self.first_width();
        loop {
            let corridor = Corridor::new(board, self.reach, from, window, width);
            let layout = self.layout(corridor, clearance, &budget)?;
            let sweep = layout.sweep(false, &budget)?;
            if is_shortest(&layout, &sweep, window.squares(), &budget)? {
                return DistanceMap::from_fn(&[from], window, board, |to| {
                    sweep.distance(to, &budget)
                });
            }
            width = layout.corridor.next_width(board.blocked());
        }
    }

    fn budget<'w>(self, work: &'w Work) -> Budget<'w> {
        // Short leaps among a few hundred blocks are always answered. With long walls and many
        // stages both, that takes seconds.
        let few_blocks = self.problem.board.listed_count().is_some_and(|count| count <= 512);
        let steps = METHOD_STEPS << if self.reach <= 4 && few_blocks { 8 } else { 3 };
        work.budget(steps, "the way past the edges and the blocked squares")
    }

    fn first_width(self) -> i64 {
        8 * self.reach as i64
    }

    fn layout(self, corridor: Corridor, clearance: u64, budget: &Budget) -> Result<Layout<'a>> {
        let Self { problem, plane, reach } = self;
        budget.spend(1 + problem.board.listed_count().unwrap_or(0) / 2)?;
        Ok(Layout::new(problem, plane, reach as i64, corridor, clearance as i64))
    }

    /// Trades a zigzag of the first two runs for a move straight ahead, if the piece has one that is
    /// as fast. Between the edges of a strip, that is one run in place of millions.
    fn straighten(self, frame: Frame, runs: &mut Vec<Run>) {
        let [a, b, ..] = &mut runs[..] else { return };
        let (first, second) = (frame.turned(a.step), frame.turned(b.step));
        let straight = frame.restored(Point::new(first.dx, 0));
        let mut landings = self.problem.paths.iter().flat_map(Path::ways).map(Way::landing);
        if first.dx != second.dx || first.dy * second.dy >= 0 || !landings.any(|it| it == straight)
        {
            return;
        }
        // These many of each end in the row where they start.
        let shares = [second, first].map(|step| u128::from(step.dy.unsigned_abs()));
        let groups = (a.times / shares[0]).min(b.times / shares[1]);
        a.times -= groups * shares[0];
        b.times -= groups * shares[1];
        let earlier: u128 =
            runs.extract_if(.., |run| run.step == straight).map(|it| it.times).sum();
        runs.push(Run::new(straight, earlier + groups * (shares[0] + shares[1])));
        runs.retain(|run| run.times > 0);
    }

    /// How many columns of clearance [`along_tube`] needs, to play `runs` from `exit` to `entry`.
    fn swing(self, frame: Frame, exit: Square, entry: Square, runs: &[Run]) -> u64 {
        let Problem { paths, board, .. } = self.problem;
        if arranged(runs, exit, &|here, run| play(paths, board, here, run)).is_some() {
            return 0;
        }
        let radius = tube_radius(runs);
        if !is_near_edge(board, Window::new(exit, entry), radius) {
            return radius;
        }
        // A move is played early only while the route is short of its line by under a radius, so
        // those moves gain at most this many rows. Each row takes it some columns along.
        let rows = radius + self.reach;
        let steps = runs.iter().map(|run| frame.turned(run.step));
        let columns = steps.filter(|step| step.dy != 0).map(|step| {
            rows.saturating_mul(step.dx.unsigned_abs()).div_ceil(step.dy.unsigned_abs())
        });
        (radius + columns.fold(self.reach, u64::max)).min(1 << 59)
    }

    /// The route through the squares of `parts`, with one of `crossings` between each two.
    fn joined(self, parts: Vec<Vec<Square>>, crossings: Vec<Vec<Run>>) -> Runs {
        let (paths, board) = (self.problem.paths.clone(), self.problem.board.clone());
        let bounds = board.bounds().unwrap_or(PASSABLE);
        let crossings = crossings.into_iter().chain([Vec::new()]);
        Box::new(parts.into_iter().zip(crossings).flat_map(move |(part, runs)| {
            let (paths, board) = (paths.clone(), board.clone());
            let play = move |here, run| play(&paths, &board, here, run);
            let crossing = along_tube(runs, part[part.len() - 1], bounds, play);
            through(part).chain(crossing)
        }))
    }
}

/// Whether no route that leaves the corridor can beat `sweep` to one of the free `targets`.
fn is_shortest(
    layout: &Layout,
    sweep: &Sweep,
    targets: impl IntoIterator<Item = Square>,
    budget: &Budget,
) -> Result<bool> {
    let corridor = &layout.corridor;
    if !corridor.has_band() {
        return Ok(false);
    }
    if layout.blocks.iter().all(|&block| corridor.depth(block) <= corridor.width) {
        return Ok(true);
    }
    let bound = layout.sweep(true, budget)?;
    for to in targets {
        if bound.distance(to, budget)? != sweep.distance(to, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}
