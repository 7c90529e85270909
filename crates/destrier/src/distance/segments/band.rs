//! Files, ranks and diagonals by number, and the parts of the board that they cover.

use std::array;

use crate::geometry::Window;
use crate::{Offset, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    File,
    Rank,
    /// The diagonals that run like a1 to h8.
    Rising,
    /// The diagonals that run like a8 to h1.
    Falling,
}

impl Direction {
    pub const STRAIGHT: [Self; 2] = [Self::File, Self::Rank];
    pub const DIAGONAL: [Self; 2] = [Self::Rising, Self::Falling];
    pub const ALL: [Self; 4] = [Self::File, Self::Rank, Self::Rising, Self::Falling];

    /// The number of the line through `square`.
    pub fn line(self, square: Square) -> i64 {
        match self {
            Self::File => square.x(),
            Self::Rank => square.y(),
            Self::Rising => square.x() - square.y(),
            Self::Falling => square.x() + square.y(),
        }
    }

    /// The direction whose line numbers give the places along a line of this one.
    pub fn ruler(self) -> Self {
        if self == Self::File { Self::Rank } else { Self::File }
    }

    /// The step from one place on a line to the next.
    fn step(self) -> Offset {
        match self {
            Self::File => Offset::new(0, 1),
            Self::Rank => Offset::new(1, 0),
            Self::Rising => Offset::new(1, 1),
            Self::Falling => Offset::new(1, -1),
        }
    }

    fn square(self, line: i64, place: i64) -> Square {
        match self {
            Self::File => Square::at(line, place),
            Self::Rank => Square::at(place, line),
            Self::Rising => Square::at(place, place - line),
            Self::Falling => Square::at(place, line - place),
        }
    }

    /// The places of `line` that are on the board.
    pub fn places(self, line: i64, bounds: Window) -> Interval {
        let (low, high) = (bounds.low(), bounds.high());
        let files = Interval::new(low.x(), high.x());
        match self {
            Self::File => Interval::new(low.y(), high.y()),
            Self::Rank => files,
            Self::Rising => files.overlap(Interval::new(line + low.y(), line + high.y())),
            Self::Falling => files.overlap(Interval::new(line - high.y(), line - low.y())),
        }
    }

    /// The extent of `places` on `line`.
    pub fn segment(self, line: i64, places: Interval) -> Extent {
        let end = |place| Extent::of(self.square(line, place));
        end(places.first).hull(end(places.last))
    }

    /// Whether a move in this direction fits the board.
    pub fn fits(self, bounds: Window) -> bool {
        let Offset { dx, dy } = self.step();
        (dx == 0 || bounds.width() > 1) && (dy == 0 || bounds.height() > 1)
    }

    /// The square where the line through `square` crosses `line` of the direction `other`.
    pub fn crossing(self, square: Square, other: Self, line: i64) -> Square {
        let Offset { dx, dy } = self.step();
        let lines_per_step = other.line(Square::at(dx, dy));
        let lines = i128::from(line) - i128::from(other.line(square));
        let steps = (lines / i128::from(lines_per_step)) as i64;
        square.plus(Offset::new(dx * steps, dy * steps))
    }
}

/// The numbers from `first` to `last`. There are none if `first` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Interval {
    pub first: i64,
    pub last: i64,
}

impl Interval {
    pub const fn new(first: i64, last: i64) -> Self {
        Self { first, last }
    }

    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    pub fn overlap(self, other: Self) -> Self {
        Self::new(self.first.max(other.first), self.last.min(other.last))
    }

    fn hull(self, other: Self) -> Self {
        Self::new(self.first.min(other.first), self.last.max(other.last))
    }
}

/// The octagon round some squares: in each direction, the span of the lines through them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent([Interval; 4]);

impl Extent {
    pub const EMPTY: Self = Self([Interval::new(i64::MAX, i64::MIN); 4]);

    pub fn of(square: Square) -> Self {
        Self(Direction::ALL.map(|direction| direction.line(square)).map(|n| Interval::new(n, n)))
    }

    pub fn lines(&self, direction: Direction) -> Interval {
        self.0[direction as usize]
    }

    pub fn hull(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i].hull(other.0[i])))
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, &b)| !a.overlap(b).is_empty())
    }
}

/// All files, all ranks, or the diagonals of one direction and one shade. The shades are kept apart
/// since diagonals of different shades cross between squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Family {
    pub direction: Direction,
    /// For diagonals, the parity of their numbers.
    parity: Option<i64>,
}

impl Family {
    /// The family of the line through `square`.
    pub fn through(square: Square, direction: Direction) -> Self {
        let is_diagonal = Direction::DIAGONAL.contains(&direction);
        Self { direction, parity: is_diagonal.then_some(direction.line(square) & 1) }
    }

    /// The diagonals of the other shade.
    pub fn other_shade(self) -> Option<Self> {
        self.parity.map(|parity| Self { parity: Some(1 - parity), ..self })
    }

    /// The difference between the numbers of neighbouring lines.
    pub fn spacing(self) -> i64 {
        if self.parity.is_some() { 2 } else { 1 }
    }

    pub fn has(self, square: Square) -> bool {
        self.parity.is_none_or(|parity| self.direction.line(square) & 1 == parity)
    }

    pub fn crosses(self, other: Self) -> bool {
        self.direction != other.direction
            && self.parity.zip(other.parity).is_none_or(|(ours, theirs)| ours == theirs)
    }

    /// From the first to the last of `lines` that is in this family.
    pub fn among(self, lines: Interval) -> Interval {
        let skip = |line: i64| self.parity.map_or(0, |parity| (line ^ parity) & 1);
        Interval::new(lines.first + skip(lines.first), lines.last - skip(lines.last))
    }

    /// The lines that have a square on the board.
    pub fn on(self, bounds: Window) -> Interval {
        let board = corners(bounds).map(Extent::of).into_iter().fold(Extent::EMPTY, Extent::hull);
        self.among(board.lines(self.direction))
    }
}

/// Neighbouring lines of one family that are free from edge to edge, or one free segment of a line
/// that has a block. A segment has at least two squares.
///
/// A band has no holes wide enough for a line to slip through. So it shares a square with every
/// line of a crossing family that meets its extent, and with every such segment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub family: Family,
    pub extent: Extent,
}

impl Band {
    /// The whole of `lines`, whose first and last are in `family`.
    pub fn whole(family: Family, lines: Interval, bounds: Window) -> Self {
        let direction = family.direction;
        // The extent is set by the outer lines, and by those that come nearest to a corner.
        let near = |line| family.among(lines.overlap(Interval::new(line - 1, line + 1)));
        let extent = corners(bounds)
            .map(|corner| near(direction.line(corner)))
            .into_iter()
            .filter(|span| !span.is_empty())
            .chain([lines])
            .flat_map(|span| [span.first, span.last])
            .map(|line| direction.segment(line, direction.places(line, bounds)))
            .fold(Extent::EMPTY, Extent::hull);
        Self { family, extent }
    }

    pub fn lines(&self) -> Interval {
        self.extent.lines(self.family.direction)
    }

    pub fn contains(&self, square: Square) -> bool {
        self.family.has(square) && self.extent.meets(&Extent::of(square))
    }

    /// The part of the band on the line through `square`, which it contains.
    pub fn narrowed(self, square: Square, bounds: Window) -> Self {
        let (lines, line) = (self.lines(), self.family.direction.line(square));
        if lines.first == lines.last {
            return self;
        }
        Self::whole(self.family, Interval::new(line, line), bounds)
    }
}

fn corners(bounds: Window) -> [Square; 4] {
    let (low, high) = (bounds.low(), bounds.high());
    [low, high, Square::at(low.x(), high.y()), Square::at(high.x(), low.y())]
}
