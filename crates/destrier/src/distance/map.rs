//! The distances from one square to a window of others.

use std::fmt;
use std::sync::Arc;

use super::listed::{Excess, Listed};
use super::search::Reached;
use crate::geometry::Window;
use crate::processor::multiversioned;
use crate::{Board, Error, Result, Square};

/// The most entries in a summary.
const MAX_SUMMARY: u128 = 1 << 25;

/// The distance from one square, or the nearest of several, to each square of a window. It is cheap to clone.
///
/// ```
/// use destrier::{Board, Navigator, Piece};
///
/// let knight = Navigator::new(Piece::knight(), Board::infinite())?;
/// let map = knight.map("0,0".parse()?, "0,0:7,7".parse()?)?;
/// let bottom: Vec<u128> = map.rows().last().unwrap().flatten().collect();
/// assert_eq!(bottom, [0, 3, 2, 3, 2, 3, 4, 5]);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone)]
pub struct DistanceMap {
    /// There is at least one.
    origins: Arc<[Square]>,
    window: Window,
    board: Board,
    storage: Arc<Storage>,
    max_distance: u128,
}

pub(super) enum Storage {
    Searched(Reached),
    Listed(Listed),
    /// The map of a smaller window, outside which no square has a distance.
    Part(DistanceMap),
}

/// How many squares of a map lie at each distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub(super) first: Option<u128>,
    pub(super) counts: Vec<u64>,
    pub(super) unreachable: u64,
}

impl Summary {
    /// The least distance, or `None` if no square of the window can be reached.
    pub fn first(&self) -> Option<u128> {
        self.first
    }

    /// The number of squares at each distance, from the least to the greatest.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of free squares that have no distance.
    pub fn unreachable(&self) -> u64 {
        self.unreachable
    }
}

impl DistanceMap {
    pub(super) fn new(origins: &[Square], window: Window, board: &Board, storage: Storage) -> Self {
        Self {
            origins: origins.into(),
            window,
            board: board.clone(),
            storage: Arc::new(storage),
            max_distance: u128::MAX,
        }
    }

    /// The map that asks `distance` about each square.
    pub(crate) fn from_fn(
        origins: &[Square],
        window: Window,
        board: &Board,
        distance: impl FnMut(Square) -> Result<Option<u128>>,
    ) -> Result<Self> {
        Ok(Self::new(origins, window, board, Storage::Listed(Listed::of(window, distance)?)))
    }

    /// The map from the nearest of `starts`, given the map of `window` from each one alone.
    pub(crate) fn nearest(
        starts: &[Square],
        window: Window,
        mut map_from: impl FnMut(Square) -> Result<Self>,
    ) -> Result<Self> {
        starts[1..].iter().try_fold(map_from(starts[0])?, |best, &start| {
            let next = map_from(start)?;
            let least = |square| Ok([&best, &next].iter().filter_map(|map| map.get(square)).min());
            Self::from_fn(starts, window, &best.board, least)
        })
    }

    /// The same distances in a larger window, whose other squares have none.
    pub(super) fn shown_in(self, window: Window) -> Self {
        if window == self.window {
            return self;
        }
        Self::new(&self.origins.clone(), window, &self.board.clone(), Storage::Part(self))
    }

    /// The smaller map that has all the distances of this one, if there is one.
    fn part(&self) -> Option<Self> {
        let Storage::Part(part) = &*self.storage else { return None };
        Some(part.clone().truncated(self.max_distance))
    }

    /// The square from which the distances count. It need not be in the window. Of several, it is the first.
    pub fn origin(&self) -> Square {
        self.origins[0]
    }

    /// All the starts. Each distance counts from the nearest.
    pub fn origins(&self) -> &[Square] {
        &self.origins
    }

    /// The squares that are mapped.
    pub fn window(&self) -> Window {
        self.window
    }

    /// The board, which tells blocked squares from those that are merely unreachable.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The distance to `square`, or `None` if it is unreachable, blocked or outside the window.
    pub fn get(&self, square: Square) -> Option<u128> {
        let mut excess = [u64::MAX];
        match &*self.storage {
            _ if !self.window.contains(square) => {}
            Storage::Searched(reached) => excess[0] = reached.get(square)?.into(),
            Storage::Listed(listed) => listed.read(self.window.index_of(square), &mut excess),
            Storage::Part(_) => self.read(square, &mut excess),
        }
        self.decoder()(excess[0])
    }

    /// The distances rank by rank, top rank first, each from left to right. This is several times
    /// faster than [`get`](Self::get) for each square.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Option<u128>> + '_> + '_ {
        const CHUNK: usize = 64;
        let (low, high) = (self.window.low(), self.window.high());
        (low.y()..=high.y()).rev().map(move |y| {
            let chunk = move |x: i64| {
                let (mut excess, count) = ([0; CHUNK], CHUNK.min((high.x() - x) as usize + 1));
                self.read(Square::at(x, y), &mut excess[..count]);
                // The remainder changes nothing, but lets the compiler drop the bounds check.
                (0..count).map(move |i| excess[i % CHUNK])
            };
            (low.x()..high.x() + 1).step_by(CHUNK).flat_map(chunk).map(self.decoder())
        })
    }

    /// Writes the distances into an array, in the order of [`rows`](Self::rows), with -1 for none.
    ///
    /// # Errors
    /// The array does not have one cell for each square, or a distance is past `i64::MAX`.
    pub fn copy_to(&self, cells: &mut [i64]) -> Result<()> {
        if cells.len() as u128 != self.window.area() {
            let (cells, squares) = (cells.len(), self.window.area());
            return Err(Error::invalid(format!(
                "{cells} cells cannot hold a map of {squares} squares"
            )));
        }
        let (base, shown) = self.scale();
        let may_overflow = base + u128::from(u32::MAX) > i64::MAX as u128
            || self.part().is_some()
            || matches!(&*self.storage, Storage::Listed(Listed { excess: Excess::Long(_), .. }));
        if may_overflow && self.range().is_some_and(|(_, most)| most > i64::MAX as u128) {
            return Err(Error::limit("a distance is past the limit of 2^63 - 1 for an array")
                .with_help("ask for the distances one by one"));
        }
        let mut rest = cells;
        self.scan(|excess| {
            let cells = rest.split_off_mut(..excess.len()).expect("a cell for each square");
            decode(excess, base as u64, shown, cells);
        });
        Ok(())
    }

    /// Gives `visit` what [`read`](Self::read) has for the whole window, in reading order, a piece
    /// at a time.
    fn scan(&self, mut visit: impl FnMut(&[u64])) {
        const CHUNK: usize = 512;
        let (low, high, mut excess) = (self.window.low(), self.window.high(), [0; CHUNK]);
        for y in (low.y()..=high.y()).rev() {
            for x in (low.x()..=high.x()).step_by(CHUNK) {
                let excess = &mut excess[..CHUNK.min((high.x() - x) as usize + 1)];
                self.read(Square::at(x, y), excess);
                visit(excess);
            }
        }
    }

    /// The number of squares at each distance from 0, if a search has counted them on its way.
    fn searched_counts(&self) -> Option<&[u32]> {
        let Storage::Searched(reached) = &*self.storage else { return None };
        let counts = reached.counts_in(self.window)?;
        Some(&counts[..self.scale().1.min(counts.len() as u64) as usize])
    }

    fn read(&self, start: Square, excess: &mut [u64]) {
        match &*self.storage {
            Storage::Searched(reached) => reached.read(start, excess),
            Storage::Listed(listed) => listed.read(self.window.index_of(start), excess),
            Storage::Part(part) => {
                excess.fill(u64::MAX);
                let end = Square::at(start.x() + excess.len() as i64 - 1, start.y());
                if let Some(shared) = Window::new(start, end).overlap(part.window) {
                    let skipped = (shared.low() - start).dx as usize;
                    part.read(shared.low(), &mut excess[skipped..][..shared.width() as usize]);
                }
            }
        }
    }

    /// What to add to an excess to get its distance, and the least excess that stands for none.
    fn scale(&self) -> (u128, u64) {
        let base = match &*self.storage {
            Storage::Searched(_) => 0,
            Storage::Listed(listed) => listed.base,
            Storage::Part(part) => part.scale().0,
        };
        let shown = self.max_distance.checked_sub(base).map_or(0, |most| most.saturating_add(1));
        (base, u64::try_from(shown).unwrap_or(u64::MAX))
    }

    /// Turns what [`read`](Self::read) gives into distances.
    #[inline]
    fn decoder(&self) -> impl Fn(u64) -> Option<u128> + use<> {
        let (base, shown) = self.scale();
        move |excess| (excess < shown).then(|| base + u128::from(excess))
    }

    /// The least and the greatest distance, or `None` if no square can be reached.
    pub fn range(&self) -> Option<(u128, u128)> {
        if let Some(part) = self.part() {
            return part.range();
        }
        if let Some(counts) = self.searched_counts() {
            return Some((0, counts.len().checked_sub(1)? as u128));
        }
        let ((base, shown), mut least, mut most) = (self.scale(), u64::MAX, 0);
        self.scan(|excess| {
            for &excess in excess {
                least = least.min(excess);
                most = most.max(if excess < shown { excess } else { 0 });
            }
        });
        (least < shown).then(|| (base + u128::from(least), base + u128::from(most)))
    }

    /// How many squares lie at each distance.
    ///
    /// # Errors
    /// The least and the greatest distance are more than 2^25 apart.
    pub fn summary(&self) -> Result<Summary> {
        let range = self.range();
        let (first, length) = range.map_or((0, 0), |(least, most)| (least, most - least + 1));
        if length > MAX_SUMMARY {
            return Err(Error::limit(format!(
                "the map spans {length} distances, past the limit of 2^25 for a summary"
            ))
            .with_help("use a smaller window, or a greatest distance"));
        }
        let holder = self.part().unwrap_or_else(|| self.clone());
        let counts: Vec<u64> = match holder.searched_counts() {
            Some(counts) => counts.iter().map(|&count| count.into()).collect(),
            None => holder.count_each(first, length as u64),
        };
        let free = self.window.area() as u64 - self.blocked_count();
        let unreachable = free - counts.iter().sum::<u64>();
        Ok(Summary { first: range.map(|range| range.0), counts, unreachable })
    }

    /// The number of squares at each of `length` distances from `first`, the least.
    fn count_each(&self, first: u128, length: u64) -> Vec<u64> {
        let least = first.saturating_sub(self.scale().0) as u64;
        // One more entry takes all other squares, which saves a branch that is hard to predict.
        let mut counts = vec![0; length as usize + 1];
        self.scan(|excess| {
            excess.iter().for_each(|excess| counts[(excess - least).min(length) as usize] += 1);
        });
        counts.pop();
        counts
    }

    /// The number of blocked squares in the window.
    fn blocked_count(&self) -> u64 {
        let Self { board, window, .. } = self;
        match board.grid() {
            Some(grid) if board.bounds() == Some(*window) => grid.count(),
            Some(_) => window.squares().filter(|&square| board.is_blocked(square)).count() as u64,
            None => board.blocked().filter(|&square| window.contains(square)).count() as u64,
        }
    }

    /// The same map, in which squares farther than `max_distance` count as unreachable.
    #[must_use]
    pub fn truncated(self, max_distance: u128) -> Self {
        Self { max_distance: max_distance.min(self.max_distance), ..self }
    }
}

multiversioned! {
    /// Writes each `excess` as a distance, or as -1 if it is not below `shown`.
    fn decode(excess: &[u64], base: u64, shown: u64, cells: &mut [i64]) {
        for (cell, &excess) in cells.iter_mut().zip(excess) {
            // A comparison that holds gives all ones when negated, and ORing that in gives -1. A
            // branch would be mispredicted among scattered blocked squares.
            *cell = excess.wrapping_add(base) as i64 | -i64::from(excess >= shown);
        }
    }
}

impl fmt::Debug for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("DistanceMap");
        fields.field("origin", &self.origin()).field("window", &self.window).finish_non_exhaustive()
    }
}
