//! Coordinates in which the target lies ahead, and the shape of a corridor in them.

use std::ops::RangeInclusive;

use crate::distance::fold::{deviation, is_near_edge};
use crate::distance::route::PASSABLE;
use crate::geometry::Window;
use crate::sort::Sort;
use crate::{Board, Offset, Square};

/// A square or a move in a [`Frame`]: `dx` columns ahead and `dy` rows to the side.
pub(super) type Point = Offset;

/// The board, turned so that the start is at 0,0 and the target is more ahead than to the side.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    from: Square,
    /// Whether the columns are the board's ranks.
    transposed: bool,
    /// 1 or −1.
    forward: i64,
    /// The middle of the target.
    aim: Point,
}

impl Frame {
    pub fn new(from: Square, target: Window) -> Self {
        let size = target.high() - target.low();
        let aim = target.low().plus(Offset::new(size.dx / 2, size.dy / 2)) - from;
        let transposed = aim.dy.abs() > aim.dx.abs();
        let forward = if (if transposed { aim.dy } else { aim.dx }) < 0 { -1 } else { 1 };
        let frame = Self { from, transposed, forward, aim };
        Self { aim: frame.turned(aim), ..frame }
    }

    /// An offset of the board, in this frame.
    pub fn turned(self, Offset { dx, dy }: Offset) -> Point {
        let (ahead, aside) = if self.transposed { (dy, dx) } else { (dx, dy) };
        Point::new(self.forward * ahead, aside)
    }

    /// An offset of this frame, on the board.
    pub fn restored(self, Point { dx, dy }: Point) -> Offset {
        let ahead = self.forward * dx;
        if self.transposed { Offset::new(dy, ahead) } else { Offset::new(ahead, dy) }
    }

    pub fn point(self, square: Square) -> Point {
        self.turned(square - self.from)
    }

    pub fn square(self, point: Point) -> Square {
        self.from.plus(self.restored(point))
    }

    fn rectangle(self, window: Window) -> Rectangle {
        let (a, b) = (self.point(window.low()), self.point(window.high()));
        Rectangle { columns: a.dx.min(b.dx)..=a.dx.max(b.dx), rows: a.dy..=b.dy }
    }

    /// The row in which the straight line from the start to the target crosses `column`.
    fn line(self, column: i64) -> i64 {
        (i128::from(column) * i128::from(self.aim.dy)).div_euclid(self.aim.dx.max(1).into()) as i64
    }

    /// How many rows `point` is from that line.
    fn off_line(self, point: Point) -> i64 {
        point.dy.saturating_sub(self.line(point.dx)).saturating_abs()
    }
}

#[derive(Clone)]
pub(super) struct Rectangle {
    pub columns: RangeInclusive<i64>,
    pub rows: RangeInclusive<i64>,
}

impl Rectangle {
    fn corners(&self) -> impl Iterator<Item = Point> + use<> {
        let ends = |range: &RangeInclusive<i64>| [*range.start(), *range.end()];
        let (columns, rows) = (ends(&self.columns), ends(&self.rows));
        columns.into_iter().flat_map(move |dx| rows.map(|dy| Point::new(dx, dy)))
    }
}

/// The squares along the line from the start to the target that one sweep covers.
///
/// Its core holds both ends, with `width` more squares all round. Outside the core lies a band that
/// is wide enough to [fold](crate::distance::fold) any route into.
#[derive(Clone)]
pub(super) struct Corridor {
    pub frame: Frame,
    pub target: Rectangle,
    pub board: Rectangle,
    pub width: i64,
    /// How far the target's corners are from the line.
    spread: i64,
    /// The band's rows on each side, and its columns at each end.
    band_rows: i64,
    band_columns: i64,
}

impl Corridor {
    /// A corridor whose core is at least `width` wide, for leaps of up to `reach` squares.
    pub fn new(board: &Board, reach: u64, from: Square, target: Window, width: i64) -> Self {
        let frame = Frame::new(from, target);
        let ends = target.including(from);
        let target = frame.rectangle(target);
        let spread = target.corners().map(|corner| frame.off_line(corner)).max().unwrap_or(0);
        // The line slopes, so what strays a column and a row can get two rows off it. Beside an
        // edge, only the way along the edge is long; the way across it is at most five leaps.
        let in_the_open = 2 * deviation(reach, false);
        let open_band = 3 * in_the_open + 4 * reach;
        let meets_edge = is_near_edge(board, ends, 2 * ((width + spread) as u64 + open_band));
        let off_line =
            if meets_edge { deviation(reach, true) + 5 * reach } else { in_the_open } as i64;
        let mut corridor = Self {
            frame,
            target,
            board: frame.rectangle(board.bounds().unwrap_or(PASSABLE)),
            width,
            spread,
            // A stretch is folded about the middle of the band, and strays to both sides. Its ends
            // and the legs of its moves each take two leaps more.
            band_rows: 2 * off_line + 4 * reach as i64,
            // The ends are folded first. Folding the sides then moves squares along once more.
            band_columns: 3 * off_line + 4 * reach as i64,
        };
        // A route cannot be folded in a corner of the board, so the core takes in those of the band.
        let mut corners: Vec<i64> = corridor.board.corners().map(|c| corridor.depth(c)).collect();
        corners.order();
        for depth in corners {
            if meets_edge && depth <= corridor.width + corridor.band_columns {
                corridor.width = corridor.width.max(depth);
            }
        }
        corridor
    }

    /// The core alone. A route in it may not be shortest.
    pub fn without_band(self) -> Self {
        Self { band_rows: 0, band_columns: 0, ..self }
    }

    pub fn has_band(&self) -> bool {
        self.band_rows > 0
    }

    /// The least `width` of a core that holds `point`.
    pub fn depth(&self, point: Point) -> i64 {
        let behind = self.target.columns.start().min(&0) - point.dx;
        let beyond = point.dx - self.target.columns.end();
        behind.max(beyond).max(self.frame.off_line(point) - self.spread).max(0)
    }

    /// No square of the corridor has a greater [depth](Self::depth).
    pub fn greatest_depth(&self) -> i64 {
        self.width + self.band_columns
    }

    /// The width to try after this one. There is no use in passing the deepest of `blocks`.
    pub fn next_width(&self, blocks: impl Iterator<Item = Square>) -> i64 {
        let deepest = blocks.map(|block| self.depth(self.frame.point(block))).max().unwrap_or(0);
        let growth = if self.has_band() { self.width.max(self.band_rows) } else { 0 };
        deepest.clamp(self.width, self.width + growth)
    }

    /// The columns that have to be searched. Past the ends and the sorted `blocks`, a band will do.
    pub fn columns(&self, blocks: &[Point]) -> RangeInclusive<i64> {
        let ends = [*self.target.columns.start().min(&0), *self.target.columns.end()];
        let [rear, front] = [blocks.first(), blocks.last()].map(|it| it.map(|block| block.dx));
        let past_blocks = if self.has_band() { self.band_columns } else { self.width };
        let behind = rear.map_or(0, |rear| ends[0] - rear).max(0) + past_blocks;
        let beyond = front.map_or(0, |front| front - ends[1]).max(0) + past_blocks;
        let first = ends[0] - behind.min(self.greatest_depth());
        let last = ends[1] + beyond.min(self.greatest_depth());
        first.max(*self.board.columns.start())..=last.min(*self.board.columns.end())
    }

    /// The rows of `column`. There are none where the line has left the board far behind.
    pub fn rows(&self, column: i64) -> RangeInclusive<i64> {
        let (line, half) = (self.frame.line(column), self.half_height());
        (line - half).max(*self.board.rows.start())..=(line + half).min(*self.board.rows.end())
    }

    /// The most rows in a column.
    pub fn height(&self) -> u64 {
        let board = self.board.rows.end().abs_diff(*self.board.rows.start());
        board.min(2 * self.half_height() as u64) + 1
    }

    fn half_height(&self) -> i64 {
        self.spread + self.width + self.band_rows
    }
}
