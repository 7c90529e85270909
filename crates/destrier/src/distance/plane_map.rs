//! Maps of an empty board for a piece that only leaps, at the same cost at any distance.
//!
//! [Deep](Plane::depth) in a cone, a square is one move farther than the square one leap nearer. So
//! most of a rank is a copy of an earlier rank, shifted sideways and with 1 added or taken away.
//! The closed form is asked only round the origin and along the borders of the window.

use std::num::Wrapping;
use std::ops::{Add, Not, Range};

use num_integer::Integer;

use super::budget::Work;
use super::formula::Formula;
use super::knight::{KnightBoard, knight_distances_i64};
use super::listed::{Excess, Listed};
use super::plane::Plane;
use super::problem::Problem;
use super::rectangle::Orthodox;
use crate::geometry::{Window, cross};
use crate::sort::Sort;
use crate::{ErrorKind, Offset, Result, Square};

/// The knight's formula fills a rank shorter than this faster than its copies can be planned.
const MIN_COPIED_WIDTH: usize = 256;

/// The map, if the piece only leaps, the edges hardly matter, and a search is not as good.
pub(super) fn cells(
    problem: &Problem,
    from: Square,
    window: Window,
    work: &Work,
) -> Result<Option<Listed>> {
    let edges = match (&problem.formula, problem.board.bounds()) {
        (Some(Formula::Plane(..) | Formula::Orthodox(Orthodox::King, _)), _) => None,
        (Some(Formula::Knight(board)), Some(b)) if b.width().min(b.height()) > 3 => Some(*board),
        _ => return Ok(None),
    };
    let Some(plane) = problem.plane.as_deref().filter(|it| !it.hull_points().is_empty()) else {
        return Ok(None);
    };
    // Round the origin nothing can be copied, and only the knight's formula beats a search there.
    let is_near = || {
        let search = problem.exact_search(window.including(from));
        search.is_some_and(|search| search.window.area() <= (window.area() * 5 / 4).max(1 << 16))
    };
    if !matches!(plane, Plane::Knight(_)) && is_near() {
        return Ok(None);
    }
    match (Mapper { plane, edges, from, window, work }).narrowest() {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        listed => listed,
    }
}

/// An unsigned type for the excess of a distance over a base. All ones mean "unreachable".
trait Cell: Copy + Eq + Not<Output = Self> + From<u8> + Into<u128> + TryFrom<u128> {}

impl Cell for u16 {}
impl Cell for u32 {}
impl Cell for u64 {}

fn no_route<T: Cell>() -> T {
    !T::from(0)
}

struct Mapper<'a> {
    plane: &'a Plane,
    edges: Option<KnightBoard>,
    from: Square,
    window: Window,
    work: &'a Work<'a>,
}

/// A map as far as it has been filled, top rank first.
struct Partial<T> {
    /// Set by the first distance, which goes in the middle of the type's range.
    base: Option<u128>,
    cells: Vec<T>,
    has_overflowed: bool,
}

impl Mapper<'_> {
    fn narrowest(&self) -> Result<Option<Listed>> {
        if let Some(listed) = self.fill(Excess::Short)? {
            return Ok(Some(listed));
        }
        self.fill(Excess::Medium)?.map_or_else(|| self.fill(Excess::Long), |it| Ok(Some(it)))
    }

    /// The map, if it fits the type `T` and the memory.
    fn fill<T: Cell>(&self, excess: fn(Vec<T>) -> Excess) -> Result<Option<Listed>>
    where
        Wrapping<T>: Add<Output = Wrapping<T>>,
    {
        let Self { plane, from, window, work, .. } = *self;
        let base = window.contains(from).then_some(0);
        let mut map = Partial { base, cells: Vec::new(), has_overflowed: false };
        if map.cells.try_reserve_exact(window.area() as usize).is_err() {
            return Ok(None);
        }
        let width = window.width() as usize;
        let is_narrow = matches!(plane, Plane::Knight(_)) && width < MIN_COPIED_WIDTH;
        let cones = if is_narrow { Vec::new() } else { plane.cones() };
        let mut depths = vec![None; cones.len()];
        for row in 0..window.height() as usize {
            work.record(1 + width as u64 / 64)?;
            // What is in no cone stays unreachable.
            map.cells.resize((row + 1) * width, no_route());
            let left = Square::at(window.low().x(), window.high().y() - row as i64) - from;
            let rank = Rank { row, width, left };
            if is_narrow {
                self.ask(&mut map, rank, 0..width)?;
            }
            for (index, &cone) in cones.iter().enumerate() {
                let inside = rank.within(cone, [0, 0]);
                if inside.is_empty() {
                    continue;
                }
                let depth = depths[index].map_or_else(|| plane.depth(index, work), Ok)?;
                depths[index] = Some(depth);
                let mut done = inside.start;
                for (columns, leap) in rank.copies(cone, depth) {
                    if done.max(columns.start) < columns.end {
                        self.ask(&mut map, rank, done..columns.start)?;
                        map.copy(rank, done.max(columns.start)..columns.end, leap);
                        done = columns.end;
                    }
                }
                self.ask(&mut map, rank, done..inside.end)?;
            }
            if map.has_overflowed {
                return Ok(None);
            }
        }
        // The knight's edges only matter within three squares of the start.
        if let (Some(board), Some(near)) = (self.edges, window.overlap(Window::around(from, 3))) {
            for square in near.squares() {
                map.set(window.index_of(square), board.distance(from, square).map(u128::from));
            }
        }
        let Partial { base, cells, has_overflowed } = map;
        Ok((!has_overflowed).then(|| Listed { base: base.unwrap_or(0), excess: excess(cells) }))
    }

    /// Fills `columns` of `rank` by the closed form.
    fn ask<T: Cell>(&self, map: &mut Partial<T>, rank: Rank, columns: Range<usize>) -> Result<()> {
        const CHUNK: usize = 32;
        let (first, left) = (rank.row * rank.width, rank.left);
        if !matches!(self.plane, Plane::Knight(_)) {
            return columns.into_iter().try_for_each(|column| {
                let target = left.plus(Offset::new(column as i64, 0));
                map.set(first + column, self.plane.distance(target, self.work)?);
                self.work.record(1)
            });
        }
        for start in columns.clone().step_by(CHUNK) {
            let dx: [i64; CHUNK] = std::array::from_fn(|i| left.dx + (start + i) as i64);
            let (count, mut moves) = (CHUNK.min(columns.end - start), [0; CHUNK]);
            knight_distances_i64(&dx[..count], &[left.dy; CHUNK][..count], &mut moves[..count])?;
            map.set_all(first + start, &moves[..count]);
        }
        Ok(())
    }
}

impl<T: Cell> Partial<T> {
    #[inline]
    fn set(&mut self, index: usize, distance: Option<u128>) {
        let none = no_route::<T>();
        self.cells[index] = distance.map_or(none, |moves| {
            let base = *self.base.get_or_insert(moves.saturating_sub(none.into() / 2));
            let excess = moves.checked_sub(base).and_then(|excess| T::try_from(excess).ok());
            self.has_overflowed |= excess.is_none_or(|excess| excess == none);
            excess.unwrap_or(none)
        });
    }

    /// [`set`](Self::set) for the squares from `index` on, whose distances all fit an `i64`.
    fn set_all(&mut self, index: usize, distances: &[u64]) {
        self.set(index, Some(distances[0].into()));
        let (base, none, mut most) = (self.base.unwrap_or(0) as u64, no_route::<T>(), 0);
        for (cell, moves) in self.cells[index..].iter_mut().zip(distances) {
            // A distance below the base wraps round to a huge excess.
            let excess = moves.wrapping_sub(base);
            (*cell, most) = (T::try_from(excess.into()).unwrap_or(none), excess.max(most));
        }
        self.has_overflowed |= u128::from(most) >= none.into();
    }

    /// Fills `columns` of `rank` from the squares that are one `leap` up the board from them.
    fn copy(&mut self, rank: Rank, columns: Range<usize>, leap: Offset)
    where
        Wrapping<T>: Add<Output = Wrapping<T>>,
    {
        let (up, none) = (upward(leap), no_route::<T>());
        // If the leap itself leads up, the squares there are one move farther. All ones are -1.
        let change = Wrapping(if up == leap { none } else { T::from(1) });
        let (earlier, cells) = self.cells.split_at_mut(rank.row * rank.width);
        let first = (rank.row - up.dy as usize) * rank.width + columns.start;
        let sources = &earlier[first.wrapping_add_signed(up.dx as isize)..];
        let mut has_overflowed = false;
        for (cell, &source) in cells[columns].iter_mut().zip(sources) {
            let changed = (Wrapping(source) + change).0;
            // Past either end of the range, the sum is all ones.
            has_overflowed |= changed == none;
            *cell = if source == none { none } else { changed };
        }
        self.has_overflowed |= has_overflowed;
    }
}

/// `leap` or its reverse, whichever leads up the board.
fn upward(leap: Offset) -> Offset {
    if leap.dy < 0 { leap.reversed() } else { leap }
}

/// One rank of the window.
#[derive(Clone, Copy)]
struct Rank {
    /// How many ranks of the window are above it.
    row: usize,
    width: usize,
    /// The offset of its first square from the start.
    left: Offset,
}

impl Rank {
    /// The columns whose offsets are a·u + b·v, with a and b at least `copies`.
    fn within(self, (u, v): (Offset, Offset), copies: [u64; 2]) -> Range<usize> {
        // Each of the two bounds says that `first` + `slope` × column is not negative.
        let [a, b] = copies.map(|copies| i128::from(copies) * cross(u, v));
        let bounds = [(cross(self.left, v) - a, v.dy), (cross(u, self.left) - b, -u.dy)];
        let mut columns = 0..self.width;
        for (first, slope) in bounds.map(|(first, slope)| (first, i128::from(slope))) {
            let last = first + slope * (self.width as i128 - 1);
            match (first >= 0, last >= 0) {
                (true, true) => {}
                (false, false) => return 0..0,
                (true, false) => columns.end = columns.end.min((first / -slope) as usize + 1),
                (false, true) => {
                    columns.start = columns.start.max(Integer::div_ceil(&-first, &slope) as usize);
                }
            }
        }
        columns
    }

    /// For u and for v, the columns of their cone that can be copied along it, leftmost first.
    fn copies(self, cone: (Offset, Offset), depth: u64) -> [(Range<usize>, Offset); 2] {
        let along = [(cone.0, [depth + 1, 0]), (cone.1, [0, depth + 1])];
        let mut copies = along.map(|(leap, least)| {
            let (up, deep) = (upward(leap), self.within(cone, least));
            if !(1..=self.row as i64).contains(&up.dy) {
                return (0..0, leap);
            }
            // The square that is copied has to be in the window too.
            let [start, end] = [-up.dx, self.width as i64 - up.dx].map(|it| it.max(0) as usize);
            (deep.start.max(start)..deep.end.min(end), leap)
        });
        copies.order_by_key(|(columns, _)| columns.start);
        copies
    }
}
