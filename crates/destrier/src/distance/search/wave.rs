//! Moves the 64 squares of an 8×8 tile at once.

use crate::Offset;

const FILE_A: u64 = u64::MAX / 255;

/// The squares of a tile with x in `files` and y in `ranks`.
pub(super) fn block(files: std::ops::Range<u32>, ranks: std::ops::Range<u32>) -> u64 {
    let row = (1 << files.end) - (1 << files.start);
    let rows = (1_u128 << (8 * ranks.end)) - (1 << (8 * ranks.start));
    (FILE_A * row) & rows as u64
}

/// The part of a jump that lands in one tile: turn the word, and keep the `landing` squares.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// Where that tile is, from the one jumped from.
    pub tile: isize,
    turn: u32,
    landing: u64,
}

impl Shift {
    /// The one, two or four parts of a jump.
    pub fn all(jump: Offset, pitch: usize) -> impl Iterator<Item = Self> {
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
pub(super) struct Ride {
    /// The part of its jump that stays in the tile.
    stay: Shift,
    leave: Vec<Shift>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    /// Free squares that were not reached before this level.
    pub open: u64,
    /// Those of them that this level has reached.
    pub next: u64,
}

/// The tiles, and the list of those that this level has reached.
pub(super) struct Wave {
    pub tiles: Vec<Tile>,
    pub touched: Vec<u32>,
    pub count: usize,
}

impl Wave {
    /// Without a branch: whether the squares are new is too hard to predict.
    #[inline(always)]
    pub fn reach(&mut self, index: usize, squares: u64) {
        let tile = &mut self.tiles[index];
        let fresh = squares & tile.open;
        self.touched[self.count] = index as u32;
        self.count += usize::from((tile.next == 0) & (fresh != 0));
        tile.next |= fresh;
    }
}

pub(super) fn leaps(front: &[(usize, u64)], by_tile: &[&[Shift]], wave: &mut Wave) {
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
pub(super) fn knight_leaps(front: &[(usize, u64)], pitch: usize, wave: &mut Wave) {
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
    pub fn new(jump: Offset, pitch: usize) -> Self {
        let (stay, leave): (Vec<Shift>, _) = Shift::all(jump, pitch).partition(|s| s.tile == 0);
        let nothing = Shift { tile: 0, turn: 0, landing: 0 };
        Self { stay: stay.first().copied().unwrap_or(nothing), leave }
    }

    /// Rides from the whole front at once. A ride ends at any square of an earlier level, whose own
    /// ride covers the rest, so each square is passed once.
    pub fn spread(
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

/// A leap whose legs must be free.
pub(super) struct LameLeap {
    /// They take each wall to the squares whose leg it is.
    from_legs: Vec<Shift>,
    shifts: Vec<Shift>,
}

impl LameLeap {
    pub fn new(jump: Offset, legs: &[Offset], pitch: usize) -> Self {
        let from_legs = legs.iter().flat_map(|leg| Shift::all(leg.reversed(), pitch)).collect();
        Self { from_legs, shifts: Shift::all(jump, pitch).collect() }
    }

    /// `walls` has each tile's squares that are not free.
    #[inline]
    pub fn spread(&self, tile: usize, squares: u64, walls: &[u64], wave: &mut Wave) {
        let lamed = |shift: &Shift| shift.of(walls[tile.wrapping_add_signed(-shift.tile)]);
        let able = self.from_legs.iter().fold(squares, |able, shift| able & !lamed(shift));
        for shift in &self.shifts {
            wave.reach(tile.wrapping_add_signed(shift.tile), shift.of(able));
        }
    }
}
