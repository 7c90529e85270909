//! A breadth-first search over the lines that a rider rides, for a rectangle of any size.
//!
//! The lines of one direction are numbered in order. One line shares a square with an arithmetic
//! progression of the lines of another direction, and neighbouring lines give progressions that
//! overlap. So a level of the search is a few progressions, however many lines they hold.

use std::collections::BTreeMap;
use std::ops::Range;

use num_integer::Integer;
use rangemap::RangeSet;

use crate::distance::budget::Budget;
use crate::geometry::cross;
use crate::{Offset, Result};

/// A jump and its reverse. The jump's two parts have no common factor, and neither is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Direction {
    jump: Offset,
    /// A square of line number 1.
    unit: Offset,
}

impl Direction {
    pub fn new(jump: Offset) -> Self {
        let euclid = jump.dy.extended_gcd(&-jump.dx);
        Self { jump, unit: Offset::new(euclid.x, euclid.y) }
    }

    pub fn line_through(self, square: Offset) -> Line {
        Line { direction: self, number: cross(square, self.jump) }
    }

    /// How many lines of `other` one jump passes. It is the same the other way round.
    pub fn spacing(self, other: Self) -> i128 {
        cross(self.jump, other.jump).abs()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub direction: Direction,
    pub number: i128,
}

impl Line {
    /// The square that two lines share, given that they share one. This is Cramer's rule.
    pub fn meeting(self, other: Self) -> Offset {
        let (u, v) = (self.direction.jump, other.direction.jump);
        let solve = |u_part: i64, v_part: i64| {
            let area = i128::from(u_part) * other.number - i128::from(v_part) * self.number;
            (area / cross(u, v)) as i64
        };
        Offset::new(solve(u.dx, v.dx), solve(u.dy, v.dy))
    }
}

/// The lines of one direction whose numbers are `residue` modulo `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Family {
    pub direction: Direction,
    pub step: i128,
    pub residue: i128,
}

/// A set of lines. A range starts at its first line and ends a whole step after its last, so that
/// ranges merge where one progression continues another.
pub(super) type Lines = BTreeMap<Family, RangeSet<i128>>;

/// A rectangle with a rider's lines on it. A square is its offset from one corner.
pub(super) struct LineBoard {
    pub far_corner: Offset,
    pub directions: Vec<Direction>,
}

impl LineBoard {
    /// The first and last of the lines of `other` that share a square of the board with `line`.
    fn crossings(&self, line: Line, other: Direction) -> (i128, i128) {
        let Direction { jump, unit } = line.direction;
        // The line's squares are `number` units plus k jumps. Each axis bounds k.
        let bounds = |unit: i64, jump: i64, edge: i64| {
            let at = line.number * i128::from(unit);
            let (edge, size) = (i128::from(edge), i128::from(jump.abs()));
            let (behind, ahead) = if jump > 0 { (at, edge - at) } else { (edge - at, at) };
            (-behind.div_euclid(size), ahead.div_euclid(size))
        };
        let x = bounds(unit.dx, jump.dx, self.far_corner.dx);
        let y = bounds(unit.dy, jump.dy, self.far_corner.dy);
        let [a, b] = [x.0.max(y.0), x.1.min(y.1)]
            .map(|k| line.number * cross(unit, other.jump) + k * cross(jump, other.jump));
        (a.min(b), a.max(b))
    }

    /// Adds to `found` the lines of `other` that cross `count` lines, each `stride` after the one
    /// before. The stride is a multiple of the spacing, so they are all of one family.
    fn add_crossings(
        &self,
        (first, stride, count): (Line, i128, i128),
        other: Direction,
        found: &mut Lines,
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(1)?;
        let nth = |n: i128| Line { number: first.number + n * stride, ..first };
        let (mut low, mut high) = self.crossings(first, other);
        if count > 1 {
            // From one line to the next, the ends of the crossings move by at most the stride
            // times long / short, so longer crossings leave no gap. The board is convex, so no
            // line is shorter than both the first and the last.
            let (long, short) = other.jump.shape();
            let leaves_no_gap = |(low, high): (i128, i128)| {
                (high - low) * i128::from(short) >= stride * i128::from(long)
            };
            if !leaves_no_gap((low, high)) || !leaves_no_gap(self.crossings(nth(count - 1), other))
            {
                let half = count / 2;
                self.add_crossings((first, stride, half), other, found, budget)?;
                return self.add_crossings((nth(half), stride, count - half), other, found, budget);
            }
            // The extremes belong to an outermost line, or to one next to a corner of the board.
            let Offset { dx, dy } = self.far_corner;
            let beside_corners = [(0, 0), (dx, 0), (0, dy), (dx, dy)]
                .map(|corner| first.direction.line_through(corner.into()).number - first.number)
                .into_iter()
                .flat_map(|ahead| [ahead / stride, ahead / stride + 1]);
            for n in beside_corners.chain([count - 1]).filter(|n| (1..count).contains(n)) {
                let crossings = self.crossings(nth(n), other);
                (low, high) = (low.min(crossings.0), high.max(crossings.1));
            }
        }
        let step = first.direction.spacing(other);
        let family = Family { direction: other, step, residue: low.rem_euclid(step) };
        found.entry(family).or_default().insert(low..high + step);
        Ok(())
    }
}

/// The lines that a rider can ride on each move, starting from one square.
pub(super) struct LineSearch<'a> {
    grid: &'a LineBoard,
    /// The lines that are new to their family on the first move, the second, and so on.
    levels: Vec<Lines>,
    seen: Lines,
}

impl<'a> LineSearch<'a> {
    pub fn new(grid: &'a LineBoard, start: Offset) -> Self {
        let through_start = grid.directions.iter().map(|&direction| {
            let number = direction.line_through(start).number;
            let numbers = std::iter::once(number..number + 1).collect();
            (Family { direction, step: 1, residue: 0 }, numbers)
        });
        Self { grid, levels: vec![through_start.collect()], seen: Lines::new() }
    }

    pub fn levels(&self) -> &[Lines] {
        &self.levels
    }

    /// Adds a level, and says whether it holds any line.
    pub fn advance(&mut self, budget: &Budget) -> Result<bool> {
        let mut found = Lines::new();
        for (Family { direction, step, .. }, numbers) in self.progressions(self.levels.len() - 1) {
            for &other in self.grid.directions.iter().filter(|&&other| other != direction) {
                let stride = step.lcm(&direction.spacing(other));
                for number in numbers.clone().step_by(step as usize).take((stride / step) as usize)
                {
                    let count = (numbers.end - step - number) / stride + 1;
                    let lines = (Line { direction, number }, stride, count);
                    self.grid.add_crossings(lines, other, &mut found, budget)?;
                }
            }
        }
        for (&family, numbers) in &mut found {
            let seen = self.seen.entry(family).or_default();
            *numbers = numbers.iter().flat_map(|range| seen.gaps(range)).collect();
            seen.extend(numbers.iter().cloned());
        }
        found.retain(|_, numbers| !numbers.is_empty());
        let is_new = !found.is_empty();
        self.levels.push(found);
        Ok(is_new)
    }

    /// The lines of a shortest route to `target`. The levels before the latest must not pass
    /// through it.
    pub fn lines_to(mut self, target: Offset, budget: &Budget) -> Result<Option<Vec<Line>>> {
        loop {
            let level = self.levels.len() - 1;
            let arriving = self.progressions(level).find_map(|(family, numbers)| {
                let line = family.direction.line_through(target);
                let is_of_family = line.number.rem_euclid(family.step) == family.residue;
                (is_of_family && numbers.contains(&line.number)).then_some(line)
            });
            if let Some(line) = arriving {
                return Ok(Some(self.trace_back(line, level).into_iter().rev().collect()));
            }
            if !self.advance(budget)? {
                return Ok(None);
            }
        }
    }

    /// The lines of a route from `line`, which is on `level`, back to the start.
    pub fn trace_back(&self, line: Line, level: usize) -> Vec<Line> {
        let earlier = (0..level).rev().scan(line, |later, level| {
            *later = self.crossing(*later, level).expect("a line was found from the level before");
            Some(*later)
        });
        std::iter::once(line).chain(earlier).collect()
    }

    /// A line of `level` that shares a square with `line`.
    fn crossing(&self, line: Line, level: usize) -> Option<Line> {
        let mut others = self.progressions(level).filter(|(it, _)| it.direction != line.direction);
        others.find_map(|(Family { direction, step, residue }, numbers)| {
            let (low, high) = self.grid.crossings(line, direction);
            let spacing = line.direction.spacing(direction);
            let first = low.max(numbers.start + (low - numbers.start).rem_euclid(spacing));
            // The residues repeat after `step` crossings.
            let shared = (first..numbers.end.min(high + 1)).step_by(spacing as usize);
            let number = shared.take(step as usize).find(|it| it.rem_euclid(step) == residue)?;
            Some(Line { direction, number })
        })
    }

    fn progressions(&self, level: usize) -> impl Iterator<Item = (Family, &Range<i128>)> {
        let families = self.levels[level].iter();
        families.flat_map(|(&family, numbers)| numbers.iter().map(move |range| (family, range)))
    }
}
