//! The moves that count for distances, and where they lead on a board.

use std::ops::RangeInclusive;

use super::route::{IN_REACH, Run};
use crate::geometry::Window;
use crate::piece::{Gait, Piece};
use crate::{Board, Offset, Square};

/// The range of a ride without a limit, and its last jump where nothing stops it.
pub(super) const ENDLESS: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hop {
    Cannon,
    Grasshopper,
    /// A grasshopper played backwards: over a hurdle next to it, then any distance.
    Contra,
}

/// A [`Step`](crate::piece::Step) in a form that can also be played backwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stride {
    pub offset: Offset,
    pub range: u64,
    pub hop: Option<Hop>,
    pub legs: Vec<Offset>,
}

/// The moves of `piece`, without what can make no difference on `board`.
pub(super) fn strides_of(piece: &Piece, board: &Board) -> Vec<Stride> {
    let mut strides = Vec::new();
    for step in piece.moves().iter().filter(|step| !step.is_first_move()) {
        let hop = match step.gait() {
            Gait::Leap | Gait::Lame => None,
            _ if !board.has_blocked() => continue,
            Gait::Cannon => Some(Hop::Cannon),
            Gait::Grasshopper => Some(Hop::Grasshopper),
        };
        let legs = if board.has_blocked() { step.legs().collect() } else { Vec::new() };
        let mut range = step.range().map_or(ENDLESS, u64::from);
        if range > 1 && board.bounds().is_some_and(|b| range >= b.width().max(b.height())) {
            range = ENDLESS;
        }
        strides.push(Stride { offset: step.offset(), range, hop, legs });
    }
    strides
}

/// The strides that undo `strides`.
pub(super) fn reversed(strides: &[Stride]) -> Vec<Stride> {
    let reverse = |stride: &Stride| {
        let Offset { dx, dy } = stride.offset;
        Stride {
            offset: stride.offset.reversed(),
            range: stride.range,
            hop: stride.hop.map(|hop| match hop {
                Hop::Cannon => Hop::Cannon,
                Hop::Grasshopper => Hop::Contra,
                Hop::Contra => Hop::Grasshopper,
            }),
            legs: stride.legs.iter().map(|leg| Offset::new(leg.dx - dx, leg.dy - dy)).collect(),
        }
    };
    strides.iter().map(reverse).collect()
}

/// The farthest that one move goes along an axis. `None` for a piece that hops or rides without
/// limit, whose moves do not commute.
pub(super) fn reach(strides: &[Stride]) -> Option<u64> {
    strides.iter().try_fold(0, |reach: u64, stride| {
        let finite = stride.hop.is_none() && stride.range != ENDLESS;
        finite.then(|| reach.max(stride.range * stride.offset.span()))
    })
}

/// The squares that one stride reaches: `origin` plus `offset` times each of `jumps`.
#[derive(Clone, Debug)]
pub(super) struct Ray {
    pub origin: Square,
    pub offset: Offset,
    pub jumps: RangeInclusive<u64>,
}

impl Ray {
    pub fn len(&self) -> u64 {
        (self.jumps.end() - self.jumps.start()).saturating_add(1)
    }

    pub fn is_endless(&self) -> bool {
        *self.jumps.end() == ENDLESS
    }

    /// The squares in order. The caller has made sure that there are not too many.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.jumps.map(move |k| advance(self.origin, self.offset, k))
    }

    pub fn contains(&self, square: Square) -> bool {
        self.has_move(square - self.origin)
    }

    pub fn has_move(&self, step: Offset) -> bool {
        multiple(step, self.offset).is_some_and(|k| self.jumps.contains(&k))
    }
}

/// The rays that are not empty, for a piece on `from`.
pub(super) fn rays<'a>(
    strides: &'a [Stride],
    board: &'a Board,
    from: Square,
) -> impl Iterator<Item = Ray> + 'a {
    strides.iter().filter_map(move |stride| {
        let jumps = stride.landings(board, from).filter(|jumps| !jumps.is_empty())?;
        Some(Ray { origin: from, offset: stride.offset, jumps })
    })
}

/// Where `run` leads from `from`, if the piece can play it without hopping.
pub(super) fn play(strides: &[Stride], board: &Board, from: Square, run: Run) -> Option<Square> {
    let end = run.end(from, board.bounds().unwrap_or(IN_REACH))?;
    let allows = |stride: &Stride| {
        let jumps = multiple(run.step, stride.offset).filter(|&jumps| jumps <= stride.range);
        let all = jumps.map(|jumps| jumps * run.times as u64);
        stride.hop.is_none() && all.is_some_and(|all| stride.first_stop(board, from, all).is_none())
    };
    strides.iter().any(allows).then_some(end)
}

impl Stride {
    /// The first of `jumps` jumps from `from` whose landing square or one of whose legs is blocked.
    fn first_stop(&self, board: &Board, from: Square, jumps: u64) -> Option<u64> {
        let behind = advance(from, self.offset.reversed(), 1);
        let bases = self.legs.iter().map(|&leg| advance(behind, leg, 1)).chain([from]);
        bases.filter_map(|base| first_blocked(board, base, self.offset, 1..=jumps)).min()
    }

    pub fn is_plain(&self) -> bool {
        self.hop.is_none() && self.legs.is_empty()
    }

    fn landings(&self, board: &Board, from: Square) -> Option<RangeInclusive<u64>> {
        if self.range == 1 && self.is_plain() {
            let to = advance(from, self.offset, 1);
            return (board.contains(to) && !board.is_blocked(to)).then_some(1..=1);
        }
        let room = board.bounds().map_or(ENDLESS, |bounds| room(bounds, from, self.offset));
        let room = room.min(self.range);
        let blocked = |jumps| first_blocked(board, from, self.offset, jumps);
        let free_from = |first| first..=blocked(first..=room).map_or(room, |k| k - 1);
        Some(match self.hop {
            None => 1..=self.first_stop(board, from, room).map_or(room, |k| k - 1),
            Some(Hop::Cannon) => free_from(blocked(1..=room)? + 1),
            Some(Hop::Contra) => free_from(blocked(1..=room.min(1))? + 1),
            Some(Hop::Grasshopper) => {
                let beyond = blocked(1..=room)? + 1;
                if beyond > room || blocked(beyond..=beyond).is_some() {
                    return None;
                }
                beyond..=beyond
            }
        })
    }
}

/// `from` plus `times` × `offset`, which the caller knows to fit.
#[inline]
pub(super) fn advance(from: Square, offset: Offset, times: u64) -> Square {
    Square::at(from.x() + offset.dx * times as i64, from.y() + offset.dy * times as i64)
}

/// How many jumps of `offset` from `from` stay inside `window`, which holds `from`.
pub(super) fn room(window: Window, from: Square, offset: Offset) -> u64 {
    let along = |at: i64, low: i64, high: i64, step: i64| match step {
        0 => ENDLESS,
        _ => at.abs_diff(if step > 0 { high } else { low }) / step.unsigned_abs(),
    };
    let (low, high) = (window.low(), window.high());
    along(from.x(), low.x(), high.x(), offset.dx).min(along(from.y(), low.y(), high.y(), offset.dy))
}

/// The k ≥ 0 with `total` = k × `offset`, if there is one.
fn multiple(total: Offset, offset: Offset) -> Option<u64> {
    let k = if offset.dx != 0 { total.dx / offset.dx } else { total.dy / offset.dy };
    let exact = offset.dx.checked_mul(k)? == total.dx && offset.dy.checked_mul(k)? == total.dy;
    u64::try_from(k).ok().filter(|_| exact)
}

/// The least k of `jumps` for which `base` plus k × `offset` is blocked.
fn first_blocked(
    board: &Board,
    base: Square,
    offset: Offset,
    mut jumps: RangeInclusive<u64>,
) -> Option<u64> {
    // Walk along the ray or look through the blocked squares, whichever is shorter.
    match board.listed_count() {
        Some(count) if jumps.end().saturating_sub(*jumps.start()) >= count => board
            .blocked()
            .filter_map(|square| multiple(square - base, offset))
            .filter(|k| jumps.contains(k))
            .min(),
        _ => jumps.find(|&k| board.is_blocked(advance(base, offset, k))),
    }
}
