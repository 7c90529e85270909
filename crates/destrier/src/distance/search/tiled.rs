//! Breadth-first search a tile at a time, for leaps and for rides without legs or limit.

use super::wave::{LameLeap, Ride, Shift, Tile, Wave, block, knight_leaps, leaps};
use super::{Field, Layout, Levels, Search, local};
use crate::distance::budget::Work;
use crate::distance::plane::Gauge;
use crate::distance::strides::ENDLESS;
use crate::piece::leaper_offsets;
use crate::{Offset, Result, Square};

/// The longest jump. The board is padded by that much, so that no shift needs a test for the edge.
const MAX_JUMP: u64 = 64;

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
    lame_leaps: Vec<LameLeap>,
    rides: Vec<Ride>,
}

impl<'a> Engine<'a> {
    /// The engine, if the piece has only such moves, and tiles fit the window.
    pub fn new(search: Search<'a>) -> Option<Self> {
        let mut longest = 1;
        for stride in search.strides {
            longest = longest.max(stride.offset.span());
            let suits = if stride.range == 1 {
                stride.hop.is_none()
            } else {
                stride.is_plain() && stride.range == ENDLESS
            };
            if !suits || longest > MAX_JUMP {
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
        let (mut leaps, mut lame_leaps, mut rides) = (Vec::new(), Vec::new(), Vec::new());
        for stride in search.strides {
            match (stride.range, &stride.legs[..]) {
                (1, []) => leaps.push(stride.offset),
                (1, legs) => lame_leaps.push(LameLeap::new(stride.offset, legs, pitch)),
                _ => rides.push(Ride::new(stride.offset, pitch)),
            }
        }
        Some(Self { search, pitch, first, total, leaps, lame_leaps, rides })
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
            let jumps: Vec<Offset> =
                self.search.strides.iter().map(|stride| stride.offset).collect();
            let gauge = Gauge::new(&jumps);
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
        let walls = wave.tiles.iter().take_while(|_| !self.lame_leaps.is_empty());
        let walls: Vec<u64> = walls.map(|tile| !tile.open).collect();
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
            for &(tile, squares) in front.iter().take_while(|_| !self.lame_leaps.is_empty()) {
                self.lame_leaps
                    .iter()
                    .for_each(|leap| leap.spread(tile, squares, &walls, &mut wave));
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
