//! Breadth-first search that moves the 64 squares of an 8×8 tile at once, for leaps and free rides.

use super::{Field, Layout, Levels, Search, local};
use crate::distance::budget::Work;
use crate::distance::plane::Gauge;
use crate::distance::strides::ENDLESS;
use crate::piece::leaper_offsets;
use crate::{Offset, Result, Square};

/// The longest jump. The board is padded by that much, so that no shift needs a test for the edge.
const MAX_JUMP: u64 = 64;

const FILE_A: u64 = u64::MAX / 255;

/// The squares of a tile with x in `files` and y in `ranks`.
fn block(files: std::ops::Range<u32>, ranks: std::ops::Range<u32>) -> u64 {
    let row = (1 << files.end) - (1 << files.start);
    let rows = (1_u128 << (8 * ranks.end)) - (1 << (8 * ranks.start));
    (FILE_A * row) & rows as u64
}

/// The part of a jump that lands in one tile: turn the word, and keep the `landing` squares.
#[derive(Clone, Copy)]
struct Shift {
    /// Where that tile is, from the one jumped from.
    tile: isize,
    turn: u32,
    landing: u64,
}

impl Shift {
    /// The one, two or four parts of a jump.
    fn all(jump: Offset, pitch: usize) -> impl Iterator<Item = Self> {
        let parts = |d: i64| {
            let (tiles, rest) = (d.div_euclid(8) as isize, d.rem_euclid(8) as u32);
            [(tiles, rest as i32, rest..8), (tiles + 1, rest as i32 - 8, 0..rest)]
        };
        let shifts = parts(jump.dx).into_iter().flat_map(move |(columns, dx, files)| {
            parts(jump.dy).map(|(rows, dy, ranks)| Self {
                tile: rows * pitch as isize + columns,
                turn: (8 * dy + dx).rem_euclid(64) as u32,
                landing: block(files.clone(), ranks),
            })
        });
        shifts.filter(|shift| shift.landing != 0)
    }

    #[inline]
    fn of(self, squares: u64) -> u64 {
        squares.rotate_left(self.turn) & self.landing
    }
}

/// One direction of an unlimited ride.
struct Ride {
    /// The part of its jump that stays in the tile.
    stay: Shift,
    leave: Vec<Shift>,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Free squares that were not reached before this level.
    open: u64,
    /// Those of them that this level has reached.
    next: u64,
}

/// The tiles, and the list of those that this level has reached.
struct Wave {
    tiles: Vec<Tile>,
    touched: Vec<u32>,
    count: usize,
}

impl Wave {
    /// Without a branch: whether the squares are new is too hard to predict.
    #[inline(always)]
    fn reach(&mut self, index: usize, squares: u64) {
        let tile = &mut self.tiles[index];
        let fresh = squares & tile.open;
        self.touched[self.count] = index as u32;
        self.count += usize::from((tile.next == 0) & (fresh != 0));
        tile.next |= fresh;
    }
}

/// Leaves out tiles from which the target cannot be reached within `limit` moves in all.
struct Pruning {
    /// For each side of the hull of the leaps: the normal, and the most that a move gains along it.
    facets: Vec<[i64; 3]>,
    target: (i64, i64),
    limit: i64,
    pruned: bool,
}

pub(super) struct Engine<'a> {
    search: Search<'a>,
    pitch: usize,
    first: usize,
    total: usize,
    leaps: Vec<Offset>,
    rides: Vec<Ride>,
}

impl<'a> Engine<'a> {
    /// The engine, if the piece has only plain leaps and unlimited rides, and tiles fit the window.
    pub fn new(search: Search<'a>) -> Option<Self> {
        let mut longest = 1;
        for stride in search.strides {
            longest = longest.max(stride.offset.span());
            if !stride.is_plain() || ![1, ENDLESS].contains(&stride.range) || longest > MAX_JUMP {
                return None;
            }
        }
        let pad = longest.div_ceil(8) as usize;
        let pitch = search.window.width().div_ceil(8) as usize + pad;
        let first = pad * pitch + pad;
        let total = 2 * first + search.window.height().div_ceil(8) as usize * pitch;
        if total as u128 * 64 > 2 * search.window.area() + (1 << 16) {
            return None;
        }
        let jumps =
            |range| search.strides.iter().filter(move |s| s.range == range).map(|s| s.offset);
        let ride = |jump: Offset| {
            let (stay, leave): (Vec<Shift>, _) = Shift::all(jump, pitch).partition(|s| s.tile == 0);
            let nothing = Shift { tile: 0, turn: 0, landing: 0 };
            Ride { stay: stay.first().copied().unwrap_or(nothing), leave }
        };
        let (leaps, rides) = (jumps(1).collect(), jumps(ENDLESS).map(ride).collect());
        Some(Self { search, pitch, first, total, leaps, rides })
    }

    fn layout(&self) -> Layout {
        Layout::Tiles { pitch: self.pitch, first: self.first }
    }

    /// The tile of a square, and its bit there.
    fn place(&self, square: Square) -> (usize, u64) {
        let index = self.layout().index(local(self.search.window, square));
        (index / 64, 1 << (index % 64))
    }

    pub fn distance(&self, from: Square, to: Square, work: &Work) -> Result<Option<u32>> {
        self.widening(from, to, |pruning| self.flood(from, Some(to), pruning, None, work))
    }

    pub fn field(&self, from: Square, to: Option<Square>, work: &Work) -> Result<Field> {
        let mut levels = Levels::new(0);
        let mut flood = |pruning: Option<&mut Pruning>| {
            levels = Levels::new(self.total);
            self.flood(from, to, pruning, Some(&mut levels), work)
        };
        match to {
            Some(to) => self.widening(from, to, flood)?,
            None => flood(None)?,
        };
        Ok(Field { window: self.search.window, layout: self.layout(), levels })
    }

    /// Floods ever wider corridors toward the target, until one holds the answer.
    fn widening(
        &self,
        from: Square,
        to: Square,
        mut flood: impl FnMut(Option<&mut Pruning>) -> Result<Option<u32>>,
    ) -> Result<Option<u32>> {
        if self.rides.is_empty() && self.total > 256 {
            let gauge = Gauge::new(&self.leaps);
            let least = gauge.at_least(to - from) as i64;
            let (x, y) = local(self.search.window, to);
            for slack in [4 + least / 128, 16 + least / 8, 64 + least / 2] {
                let mut pruning = Pruning {
                    facets: gauge
                        .facets
                        .iter()
                        .map(|f| [f.normal.dx, f.normal.dy, f.most as i64])
                        .collect(),
                    target: (x as i64, y as i64),
                    limit: least + slack,
                    pruned: false,
                };
                let found = flood(Some(&mut pruning))?;
                if found.is_some() || !pruning.pruned {
                    return Ok(found);
                }
            }
        }
        flood(None)
    }

    fn open_tiles(&self) -> Vec<Tile> {
        let Search { board, window, .. } = self.search;
        let (width, height) = (window.width() as usize, window.height() as usize);
        let grid = board.grid().filter(|_| board.bounds() == Some(window));
        let columns = width.div_ceil(8);
        let mut tiles = Vec::with_capacity(self.total);
        for row in 0..height.div_ceil(8) {
            tiles.resize(self.first + row * self.pitch, Tile::default());
            let ranks = 0..(height - 8 * row).min(8) as u32;
            let whole = block(0..8, ranks.clone());
            let free = |blocked: &u64| Tile { open: whole & !blocked, next: 0 };
            match grid {
                Some(grid) => tiles.extend(grid.words[row * columns..][..columns].iter().map(free)),
                None => tiles.extend(std::iter::repeat_n(free(&0), columns)),
            }
            let last = tiles.len() - 1;
            tiles[last].open &= block(0..(width - 8 * (columns - 1)) as u32, ranks);
        }
        tiles.resize(self.total, Tile::default());
        if grid.is_none() {
            for index in self.search.blocked().map(|square| self.layout().index(square)) {
                tiles[index / 64].open &= !(1 << (index % 64));
            }
        }
        tiles
    }

    fn flood(
        &self,
        from: Square,
        to: Option<Square>,
        mut pruning: Option<&mut Pruning>,
        mut levels: Option<&mut Levels>,
        work: &Work,
    ) -> Result<Option<u32>> {
        let mut wave =
            Wave { tiles: self.open_tiles(), touched: vec![0; self.total + 1], count: 0 };
        let mut shifts: Vec<Shift> =
            self.leaps.iter().flat_map(|&leap| Shift::all(leap, self.pitch)).collect();
        shifts.sort_by_key(|shift| shift.tile);
        let by_tile: Vec<&[Shift]> = shifts.chunk_by(|a, b| a.tile == b.tile).collect();
        let is_knight = self.leaps[..] == leaper_offsets(2, 1)[..];
        let mut arriving = vec![0; if self.rides.is_empty() { 0 } else { self.total }];
        let (mut front, mut queue) = (Vec::new(), Vec::new());
        let goal = to.map(|to| self.place(to));

        let (start, bit) = self.place(from);
        wave.reach(start, bit);
        let mut level = 0;
        while wave.count > 0 {
            work.record(wave.count as u64)?;
            let arrived = goal.is_some_and(|(tile, bit)| wave.tiles[tile].next & bit != 0);
            front.clear();
            front.extend(wave.touched[..wave.count].iter().map(|&index| {
                let tile = &mut wave.tiles[index as usize];
                tile.open &= !tile.next;
                (index as usize, std::mem::take(&mut tile.next))
            }));
            wave.count = 0;
            if let Some(levels) = &mut levels {
                front.iter().for_each(|&(tile, squares)| levels.set_group(tile, squares, level));
            }
            if arrived {
                return Ok(Some(level));
            }
            if let Some(pruning) = &mut pruning {
                self.prune(&mut front, pruning, level);
            }
            if is_knight {
                knight_leaps(&front, self.pitch, &mut wave);
            } else {
                leaps(&front, &by_tile, &mut wave);
            }
            for ride in &self.rides {
                ride.spread(&front, &mut wave, &mut arriving, &mut queue);
            }
            level += 1;
        }
        Ok(None)
    }

    fn prune(&self, front: &mut Vec<(usize, u64)>, pruning: &mut Pruning, level: u32) {
        let (before, left) = (front.len(), pruning.limit - i64::from(level));
        front.retain(|&(tile, _)| {
            let (tile, pitch) = ((tile - self.first) as u32, self.pitch as u32);
            let dx = pruning.target.0 - 8 * i64::from(tile % pitch);
            let dy = pruning.target.1 - 8 * i64::from(tile / pitch);
            // Each facet is judged from the corner of the tile that is best for it.
            let needed = |&[a, b, most]: &[i64; 3]| {
                a * dx + b * dy - 7 * (a.max(0) + b.max(0)) - most * left
            };
            left > 0 && pruning.facets.iter().map(needed).fold(0, i64::max) == 0
        });
        pruning.pruned |= front.len() < before;
    }
}

fn leaps(front: &[(usize, u64)], by_tile: &[&[Shift]], wave: &mut Wave) {
    // Several tiles at a time, so that each shift is one vector instruction.
    const LANES: usize = 8;
    for tiles in front.chunks(LANES) {
        let mut squares = [0; LANES];
        squares.iter_mut().zip(tiles).for_each(|(lane, tile)| *lane = tile.1);
        for shifts in by_tile {
            let mut landed = [0; LANES];
            for shift in *shifts {
                landed.iter_mut().zip(squares).for_each(|(lane, from)| *lane |= shift.of(from));
            }
            for (&(tile, _), landed) in tiles.iter().zip(landed) {
                wave.reach(tile.wrapping_add_signed(shifts[0].tile), landed);
            }
        }
    }
}

/// [`leaps`] for the knight, whose eight leaps share their sideways and their upward shifts.
fn knight_leaps(front: &[(usize, u64)], pitch: usize, wave: &mut Wave) {
    const A: u64 = FILE_A;
    const AB: u64 = A * 0x03;
    const H: u64 = A * 0x80;
    const GH: u64 = A * 0xc0;
    for &(tile, from) in front {
        let mut column = |tile: usize, one: u64, two: u64| {
            wave.reach(tile - pitch, one << 48 | two << 56);
            wave.reach(tile, one << 16 | one >> 16 | two << 8 | two >> 8);
            wave.reach(tile + pitch, one >> 48 | two >> 56);
        };
        column(tile - 1, (from & A) << 7, (from & AB) << 6);
        column(tile, (from & !H) << 1 | (from & !A) >> 1, (from & !GH) << 2 | (from & !AB) >> 2);
        column(tile + 1, (from & H) >> 7, (from & GH) >> 6);
    }
}

impl Ride {
    /// Rides from the whole front at once. A ride ends at any square of an earlier level, whose own
    /// ride covers the rest, so each square is passed once.
    fn spread(
        &self,
        front: &[(usize, u64)],
        wave: &mut Wave,
        arriving: &mut [u64],
        queue: &mut Vec<usize>,
    ) {
        queue.clear();
        for &(tile, squares) in front {
            self.cross(tile, squares, wave, arriving, queue);
        }
        let mut next = 0;
        while let Some(&tile) = queue.get(next) {
            let squares = std::mem::take(&mut arriving[tile]);
            self.cross(tile, squares, wave, arriving, queue);
            next += 1;
        }
    }

    #[inline(always)]
    fn cross(
        &self,
        tile: usize,
        mut squares: u64,
        wave: &mut Wave,
        arriving: &mut [u64],
        queue: &mut Vec<usize>,
    ) {
        // One, two and four jumps at a time reach across the tile.
        let (mut passable, mut turn) = (wave.tiles[tile].open & self.stay.landing, self.stay.turn);
        for _ in 0..3 {
            squares |= passable & squares.rotate_left(turn);
            (passable, turn) = (passable & passable.rotate_left(turn), 2 * turn);
        }
        wave.reach(tile, squares);
        for shift in &self.leave {
            let other = tile.wrapping_add_signed(shift.tile);
            let landed = shift.of(squares) & wave.tiles[other].open;
            if landed != 0 {
                if arriving[other] == 0 {
                    queue.push(other);
                }
                arriving[other] |= landed;
            }
        }
    }
}
