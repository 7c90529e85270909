//! One (p,q)-rider, such as the nightrider, on an empty rectangle of any size.
//!
//! Near ends are joined by a [search over lines](lines). Between ends that are many moves
//! apart, the middle of a route is a zigzag: forward rides of the jump that goes farther along the
//! board than across it, from edge to edge. Then each end is searched, and arithmetic joins them.

mod lines;

use std::collections::BTreeMap;

use num_integer::Integer;

use self::lines::{Direction, Line, LineBoard, LineSearch};
use crate::distance::budget::{Budget, METHOD_STEPS, Work};
use crate::distance::route::Run;
use crate::distance::solution::{Method, Solution};
use crate::geometry::Window;
use crate::piece::{Path, leaper_offsets};
use crate::{Offset, Result, Square};

/// The longest leap along an axis. The families of lines grow in number as its square.
const MAX_LEAP: i64 = 16;

/// The levels by which both ends are deepened while no zigzag joins them.
const DEEPENING: usize = 6;

/// A piece that rides one oblique or diagonal leap in all its directions, on a board that is broad
/// enough for it to get everywhere.
#[derive(Clone, Copy, Debug)]
pub(in crate::distance) struct Rider {
    /// The leap is `scale` times (`long`, `short`), which have no common factor.
    long: i64,
    short: i64,
    scale: i64,
    bounds: Window,
}

impl Rider {
    pub fn of(paths: &[Path], bounds: Window) -> Option<Self> {
        let (long, short) = paths.first()?.jump.shape();
        let rides_it = |path: &Path| path.as_ride().is_some_and(|it| it.shape() == (long, short));
        let has_jump = |&jump: &Offset| paths.iter().any(|path| path.jump == jump);
        let is_rider = short > 0
            && long <= MAX_LEAP
            && leaper_offsets(long, short).iter().all(has_jump)
            && paths.iter().all(rides_it);
        let is_broad = bounds.width().min(bounds.height()) >= (long + short) as u64;
        let scale = long.gcd(&short);
        (is_rider && is_broad).then(|| Self {
            long: long / scale,
            short: short / scale,
            scale,
            bounds,
        })
    }

    /// A shortest route between two different squares, whose offset is a sum of the piece's jumps.
    pub fn solve(self, from: Square, to: Square, work: &Work) -> Result<Solution> {
        let budget = work.budget(METHOD_STEPS / 4, "the search over this rider's lines");
        let Self { long, short, .. } = self;
        let frame = Frame::new(self, from, to);
        let mut jumps = vec![(long, short), (-long, short), (short, long), (-short, long)];
        jumps.truncate(if long == short { 2 } else { 4 });
        let directions = jumps.into_iter().map(|jump| Direction::new(jump.into())).collect();
        let grid = LineBoard { far_corner: frame.far_corner, directions };

        let mut ahead = LineSearch::new(&grid, frame.start);
        let zigzags = Zigzags::new(self, frame);
        if let Some(solution) = zigzags.join(&mut ahead, &grid, &budget)? {
            return Ok(solution);
        }
        Ok(match ahead.lines_to(frame.target, &budget)? {
            Some(lines) => frame.riding(lines.len() as u128, lines.into_iter()),
            None => Solution::unreachable(Method::Lines),
        })
    }
}

/// The board in the search's terms. It keeps only the squares a multiple of the scale from the
/// start, and is turned so that x runs along the longer side and does not fall toward the target.
#[derive(Clone, Copy)]
struct Frame {
    start: Offset,
    target: Offset,
    far_corner: Offset,
    /// The real offsets of one square along x, and of one along y.
    along: Offset,
    across: Offset,
}

impl Frame {
    fn new(Rider { scale, bounds, .. }: Rider, from: Square, to: Square) -> Self {
        // The real offset of a square along one axis, and the start, target and edge on that axis.
        let axis = |unit: Offset, gap: i64| {
            let step = if gap < 0 { unit.reversed() } else { unit };
            let [behind, ahead] = [step.reversed(), step].map(|it| bounds.room(from, it) as i64);
            (step, [behind, behind + gap.abs() / scale, behind + ahead])
        };
        let gap = to - from;
        let files = axis(Offset::new(scale, 0), gap.dx);
        let ranks = axis(Offset::new(0, scale), gap.dy);
        let ((along, x), (across, y)) =
            if bounds.width() >= bounds.height() { (files, ranks) } else { (ranks, files) };
        let [start, target, far_corner] = [0, 1, 2].map(|i| Offset::new(x[i], y[i]));
        Self { start, target, far_corner, along, across }
    }

    /// The route that rides each of `lines` to where it meets the next.
    fn riding(
        self,
        moves: u128,
        lines: impl Iterator<Item = Line> + Clone + Send + Sync + 'static,
    ) -> Solution {
        let Self { start, target, along, across, .. } = self;
        let turns = lines.clone().zip(lines.skip(1)).map(|(line, next)| line.meeting(next));
        let runs = turns.chain([target]).scan(start, move |here, there| {
            let Offset { dx, dy } = there.minus(std::mem::replace(here, there));
            let step = (dx * along.dx + dy * across.dx, dx * along.dy + dy * across.dy);
            Some(Run::new(step.into(), 1))
        });
        Solution::new(Method::Lines, moves, Box::new(runs))
    }
}

/// The zigzags of one rider along one board. A zigzag keeps to ranks that are `short` apart, and to
/// lines whose numbers agree modulo the spacing of its two directions.
#[derive(Clone, Copy)]
struct Zigzags {
    frame: Frame,
    long: i128,
    short: i128,
    rising: Direction,
    falling: Direction,
}

/// A rising line, and the level on which a search found it.
#[derive(Clone, Copy)]
struct Found {
    line: Line,
    level: usize,
}

impl Zigzags {
    fn new(Rider { long, short, .. }: Rider, frame: Frame) -> Self {
        let [rising, falling] = [long, -long].map(|dx| Direction::new(Offset::new(dx, short)));
        Self { frame, long: long.into(), short: short.into(), rising, falling }
    }

    /// A shortest route, unless the ends are so near that the searches from them might meet. Then
    /// `ahead` has not reached the target.
    fn join(
        self,
        ahead: &mut LineSearch,
        grid: &LineBoard,
        budget: &Budget,
    ) -> Result<Option<Solution>> {
        let mut behind = LineSearch::new(grid, self.frame.target);
        let mut depth = DEEPENING;
        // Eight moves to spare keep the zigzag's one short turn away from the ends of the board.
        while (2 * depth as i128 + 8) * self.longest_move() < self.length() {
            while ahead.levels().len() < depth {
                ahead.advance(budget)?;
                behind.advance(budget)?;
            }
            let heads = self.outermost(ahead, i128::max);
            let tails = self.outermost(&behind, i128::min);
            let mut pairs = Vec::new();
            for (residue, heads) in &heads {
                for &tail in tails.get(residue).into_iter().flatten() {
                    budget.spend(heads.len() as u64)?;
                    let joined = heads.iter().map(|&head| (self.moves(head, tail), head, tail));
                    pairs.extend(joined.min_by_key(|&(moves, ..)| moves));
                }
            }
            let Some((moves, head, tail)) = pairs.into_iter().min_by_key(|&(moves, ..)| moves)
            else {
                depth += DEEPENING;
                continue;
            };
            if depth < self.depth_to_prove(moves) {
                depth = self.depth_to_prove(moves);
                continue;
            }
            let lines = (ahead.trace_back(head.line, head.level).into_iter().rev())
                .chain(self.lines_between(head.line, tail.line))
                .chain(behind.trace_back(tail.line, tail.level));
            return Ok(Some(self.frame.riding(moves as u128, lines)));
        }
        Ok(None)
    }

    /// Of the rising lines that `search` turned into from falling ones, the one that `pick` prefers
    /// on each level, by residue. A zigzag from a line farther on can do all that the others can.
    fn outermost(
        self,
        search: &LineSearch,
        pick: fn(i128, i128) -> i128,
    ) -> BTreeMap<i128, Vec<Found>> {
        let spacing = self.rising.spacing(self.falling);
        let mut outermost = BTreeMap::<_, Vec<_>>::new();
        for (level, lines) in search.levels().iter().enumerate() {
            for (family, numbers) in lines {
                let ends = numbers.iter().flat_map(|range| [range.start, range.end - spacing]);
                if (family.direction, family.step) == (self.rising, spacing)
                    && let Some(number) = ends.reduce(pick)
                {
                    let line = Line { direction: self.rising, number };
                    outermost.entry(family.residue).or_default().push(Found { line, level });
                }
            }
        }
        outermost
    }

    /// How deep the searches must be to find every route of up to `moves` moves, or one as short.
    ///
    /// A move wastes what it falls short of the longest, so few moves are outside zigzags. One
    /// zigzag can take over all but two moves of each other zigzag, unless that is so near an end
    /// that the route would be shifted off the board.
    fn depth_to_prove(self, moves: i128) -> usize {
        let (longest, edge) = (self.longest_move(), i128::from(self.frame.far_corner.dy));
        let longest_steep = if self.long == self.short { 0 } else { edge / self.long * self.short };
        let waste = moves * longest - self.length();
        let outside_zigzags = waste / (longest - longest_steep);
        let near_an_end = waste / longest + 2;
        // A zigzag has turned from falling to rising by its third move.
        (near_an_end + 3 * outside_zigzags + 3) as usize
    }

    fn length(self) -> i128 {
        (self.frame.target.dx - self.frame.start.dx).into()
    }

    /// The farthest that one move goes along the board.
    fn longest_move(self) -> i128 {
        i128::from(self.frame.far_corner.dy) / self.short * self.long
    }

    /// The moves of the route that zigzags from `head` to `tail`.
    fn moves(self, head: Found, tail: Found) -> i128 {
        (head.level + 1 + tail.level) as i128 + self.turns(head.line, tail.line)
    }

    /// The fewest turns from one rising line to another of its family.
    fn turns(self, head: Line, tail: Line) -> i128 {
        let (bottom, top) = self.outer_ranks(head);
        2 * Integer::div_ceil(&(tail.number - head.number), &(2 * self.long * (top - bottom)))
    }

    /// The lines of that zigzag, without `head` and `tail`. It turns at the edges except once, in
    /// the middle.
    fn lines_between(self, head: Line, tail: Line) -> impl Iterator<Item = Line> + Clone {
        let ((bottom, top), turns) = (self.outer_ranks(head), self.turns(head, tail));
        (1..turns).map(move |turn| {
            let (end, turn) = if turn <= turns / 2 { (head, turn) } else { (tail, turn - turns) };
            // The falling line through a square of rank y is 2·long·y after the rising one.
            let number = end.number + turn.div_euclid(2) * 2 * self.long * (top - bottom);
            match turn % 2 {
                0 => Line { direction: self.rising, number },
                _ => Line { direction: self.falling, number: number + 2 * self.long * top },
            }
        })
    }

    /// The lowest and the highest rank of the board on which a rising line can have a square.
    fn outer_ranks(self, line: Line) -> (i128, i128) {
        // The line's number is short·x − long·y.
        let inverse = self.long.extended_gcd(&self.short).x;
        let bottom = (-line.number * inverse).rem_euclid(self.short);
        let edge = i128::from(self.frame.far_corner.dy);
        (bottom, edge - (edge - bottom) % self.short)
    }
}
