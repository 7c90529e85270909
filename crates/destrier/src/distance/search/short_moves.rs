//! Plays the paths that have only a few moves, each from all the squares of a tile at once.

use litemap::LiteMap;

use super::frontier::Frontier;
use super::tiling::{Shape, Shift, Squares, Tiling};
use crate::Offset;
use crate::piece::{Need, Way, leaper_offsets};
use crate::processor::multiversioned;
use crate::sort::Sort;

/// The most jumps of a path whose moves are played one by one.
pub(super) const MAX_SHORT_RANGE: u64 = 8;

/// So many tiles are moved together. One word then has a bit for each.
const BATCH: usize = 64;

/// So many of them are shifted at a time: four vectors, which stay in registers.
const LANES: usize = 16;

/// A set of squares for each tile of a batch. Those past the end of a short batch mean nothing.
type Sets = [u64; BATCH];

pub(super) enum ShortMoves {
    /// The knight's leaps, on square tiles with `pitch` to a row.
    Knight {
        pitch: usize,
    },
    Any(Table),
}

/// Any moves, as three stages of shifts.
pub(super) struct Table {
    /// For each tile nearby: the shifts that fill `clear` from its free squares, with their places
    /// there.
    from_free: Vec<Vec<(Shift, usize)>>,
    /// For each offset that a move passes: the squares from which it is free.
    clear: Vec<Sets>,
    /// For each entry of `able`: what its moves need of the squares that they pass, by their places
    /// in `clear`. The first needs nothing, and serves all leaps.
    needs: Vec<Vec<(Need, usize)>>,
    /// The squares from which a move is open.
    able: Vec<Sets>,
    /// For each tile nearby: the shifts that land on it, with their moves' places in `able`.
    landings: Vec<Vec<(Shift, usize)>>,
    scratch: Box<Sets>,
}

impl ShortMoves {
    pub fn new(ways: &[Way<'_>], tiling: &Tiling) -> Self {
        let leaps = ways.iter().map(|way| way.passed().next().is_none().then(|| way.landing()));
        if tiling.shape == Shape::SQUARE
            && !tiling.periods.wraps()
            && leaps.eq(leaper_offsets(2, 1).into_iter().map(Some))
        {
            return Self::Knight { pitch: tiling.pitch };
        }
        let mut passed = LiteMap::<Offset, usize>::new();
        let (mut needs, mut landings) = (vec![Vec::new()], Vec::new());
        for way in ways {
            let placed = |(offset, need)| {
                let unused = passed.len();
                (need, *passed.entry(offset).or_insert(unused))
            };
            let needed: Vec<(Need, usize)> = way.passed().map(placed).collect();
            landings.push((way.landing(), if needed.is_empty() { 0 } else { needs.len() }));
            needs.extend((!needed.is_empty()).then_some(needed));
        }
        Self::Any(Table {
            clear: vec![[0; BATCH]; passed.len()],
            from_free: by_tile(passed.into_iter().map(|(it, at)| (it.reversed(), at)), tiling),
            able: vec![[0; BATCH]; needs.len()],
            needs,
            landings: by_tile(landings, tiling),
            scratch: Box::new([0; BATCH]),
        })
    }

    /// About how many steps of a budget the moves of one tile take.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Knight { .. } => 1,
            Self::Any(table) => 1 + (table.clear.len() + table.landings.len()) as u64 / 16,
        }
    }

    pub fn play(&mut self, front: &[Squares], frontier: &mut Frontier) {
        match self {
            Self::Knight { pitch } => knight_leaps(front, *pitch, frontier),
            Self::Any(table) => play_table(table, front, frontier),
        }
    }
}

/// The parts of some jumps, each with its jump's number, grouped by the tile that they lead to.
fn by_tile(
    jumps: impl IntoIterator<Item = (Offset, usize)>,
    tiling: &Tiling,
) -> Vec<Vec<(Shift, usize)>> {
    let parts = |(jump, number)| tiling.shifts(jump).map(move |shift| (shift, number));
    let mut shifts: Vec<(Shift, usize)> = jumps.into_iter().flat_map(parts).collect();
    shifts.order_by_key(|part| part.0.tile);
    shifts.chunk_by(|a, b| a.0.tile == b.0.tile).map(Vec::from).collect()
}

multiversioned! {
    fn play_table(table: &mut Table, front: &[Squares], frontier: &mut Frontier) {
        let Table { from_free, clear, needs, able, landings, scratch } = table;
        for tiles in front.chunks(BATCH) {
            let count = tiles.len();
            clear.iter_mut().for_each(|clear| clear[..count].fill(0));
            for shifts in from_free.iter() {
                for (free, start) in scratch.iter_mut().zip(tiles) {
                    *free = frontier.free(start.tile.wrapping_add_signed(-shifts[0].0.tile));
                }
                for &(shift, at) in shifts {
                    for (clear, &free) in clear[at][..count].iter_mut().zip(scratch.iter()) {
                        *clear |= shift.bits(free);
                    }
                }
            }
            for (able, needed) in able.iter_mut().zip(needs.iter()) {
                able.iter_mut().zip(tiles).for_each(|(able, start)| *able = start.bits);
                keep_open(&mut able[..count], needed, clear, scratch);
            }
            for shifts in landings.iter() {
                // A thin front sends nothing to most of the tiles round it, so those are skipped.
                let mut senders = land(shifts, able, count, scratch);
                while senders != 0 {
                    let at = senders.trailing_zeros() as usize % BATCH;
                    let tile = tiles[at].tile.wrapping_add_signed(shifts[0].0.tile);
                    frontier.reach(Squares { tile, bits: scratch[at] });
                    // Clears the lowest bit.
                    senders &= senders - 1;
                }
            }
        }
    }
}

multiversioned! {
    /// Makes the `shifts` toward one neighbour from the first `count` tiles of a batch. Gives a bit
    /// for each tile from which something has `landed`.
    #[inline(never)]
    fn land(shifts: &[(Shift, usize)], able: &[Sets], count: usize, landed: &mut Sets) -> u64 {
        let mut senders = 0;
        let groups = landed.as_chunks_mut::<LANES>().0.iter_mut().take(count.div_ceil(LANES));
        for (group, landed) in groups.enumerate() {
            let mut sum = [0; LANES];
            for &(shift, at) in shifts {
                let starts = &able[at].as_chunks::<LANES>().0[group];
                for lane in 0..LANES {
                    sum[lane] |= shift.bits(starts[lane]);
                }
            }
            *landed = sum;
            let mut bits = 0_u16;
            for (lane, &sum) in sum.iter().enumerate() {
                bits |= u16::from(sum != 0) << lane;
            }
            senders |= u64::from(bits) << (group * LANES);
        }
        senders & u64::MAX >> (BATCH - count)
    }
}

/// Keeps those of `starts` from which a move has what it needs: [`Way::is_open`] for all at once.
#[inline(always)]
fn keep_open(starts: &mut [u64], needed: &[(Need, usize)], clear: &[Sets], has_hurdle: &mut Sets) {
    let hops = needed.iter().any(|&(need, _)| need == Need::Hurdle);
    if hops {
        has_hurdle[..starts.len()].fill(0);
    }
    for &(need, at) in needed {
        let lanes = starts.iter_mut().zip(&clear[at]);
        match need {
            Need::Empty => lanes.for_each(|(starts, clear)| *starts &= clear),
            Need::Hurdle => {
                for ((starts, clear), has_hurdle) in lanes.zip(has_hurdle.iter_mut()) {
                    // A second hurdle stops the move.
                    *starts &= clear | !*has_hurdle;
                    *has_hurdle |= !clear;
                }
            }
        }
    }
    if hops {
        starts.iter_mut().zip(has_hurdle).for_each(|(starts, has_hurdle)| *starts &= *has_hurdle);
    }
}

/// The knight's eight leaps share their sideways and their upward shifts.
#[inline(never)]
fn knight_leaps(front: &[Squares], pitch: usize, frontier: &mut Frontier) {
    // Files of a tile, by their letters.
    const A: u64 = 0x0101_0101_0101_0101;
    const AB: u64 = A * 0x03;
    const H: u64 = A * 0x80;
    const GH: u64 = A * 0xc0;
    for &Squares { tile, bits: from } in front {
        // Sideways: into the tile on the left, within this one, and into the tile on the right.
        let (one, two) =
            ((from & !H) << 1 | (from & !A) >> 1, (from & !GH) << 2 | (from & !AB) >> 2);
        up_and_down(tile.wrapping_sub(1), (from & A) << 7, (from & AB) << 6, pitch, frontier);
        up_and_down(tile, one, two, pitch, frontier);
        up_and_down(tile + 1, (from & H) >> 7, (from & GH) >> 6, pitch, frontier);
    }
}

/// Ends the knight's leaps. `one` has the squares that have moved one file sideways, which then go
/// two ranks up or down: a shift of 16. `two` has those that moved two files, which go one rank: a
/// shift of 8. What falls off the word lands in the tile above or below, shifted the other way by 64
/// less that amount.
#[inline(always)]
fn up_and_down(tile: usize, one: u64, two: u64, pitch: usize, frontier: &mut Frontier) {
    frontier.reach(Squares { tile: tile.wrapping_sub(pitch), bits: one << 48 | two << 56 });
    frontier.reach(Squares { tile, bits: one << 16 | one >> 16 | two << 8 | two >> 8 });
    frontier.reach(Squares { tile: tile.wrapping_add(pitch), bits: one >> 48 | two >> 56 });
}
