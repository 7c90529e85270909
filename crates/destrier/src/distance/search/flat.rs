//! Breadth-first search one square at a time, for every kind of move and every shape of window.

use super::{Field, Layout, Levels, Search, local};
use crate::distance::budget::Work;
use crate::distance::strides::{ENDLESS, Hop, Stride};
use crate::{Offset, Result, Square};

type Place = (usize, usize);

struct Bits(Vec<u64>);

impl Bits {
    fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(64)])
    }

    #[inline]
    fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    /// Sets a bit, and tells whether it was clear.
    #[inline]
    fn insert(&mut self, index: usize) -> bool {
        let was_clear = !self.get(index);
        self.0[index / 64] |= 1 << (index % 64);
        was_clear
    }
}

struct Flood {
    width: usize,
    height: usize,
    blocked: Bits,
    /// Blocked, or reached before this level. A ride need not pass such a square: if it is free,
    /// its own ride covers the rest.
    closed: Bits,
    /// Blocked, or reached at all.
    seen: Bits,
    next: Vec<u32>,
}

pub(super) fn search(
    search: Search,
    from: Square,
    to: Option<Square>,
    work: &Work,
) -> Result<Field> {
    let Search { strides, window, .. } = search;
    let (width, height) = (window.width() as usize, window.height() as usize);
    let (layout, area) = (Layout::Rows { width }, width * height);
    let mut blocked = Bits::new(area);
    for place in search.blocked() {
        blocked.insert(layout.index(place));
    }
    let (closed, seen) = (Bits(blocked.0.clone()), Bits(blocked.0.clone()));
    let mut flood = Flood { width, height, blocked, closed, seen, next: Vec::new() };
    let hops_far = |stride: &Stride| stride.hop.is_some() && stride.range == ENDLESS;
    let mut ridden: Vec<Option<Bits>> =
        strides.iter().map(|s| hops_far(s).then(|| Bits::new(area))).collect();
    let mut levels = Levels::new(area.div_ceil(64));
    let goal = to.map(|to| layout.index(local(window, to)));

    flood.land(layout.index(local(window, from)));
    let (mut front, mut level) = (Vec::new(), 0);
    while !flood.next.is_empty() {
        front.clear();
        std::mem::swap(&mut front, &mut flood.next);
        for &index in &front {
            levels.set(index as usize, level);
            flood.closed.insert(index as usize);
        }
        if goal.is_some_and(|goal| levels.get(goal).is_some()) {
            break;
        }
        for chunk in front.chunks(1 << 16) {
            work.record(chunk.len().div_ceil(4) as u64)?;
            for &index in chunk {
                let place = ((index % width as u32) as usize, (index / width as u32) as usize);
                for (stride, ridden) in strides.iter().zip(&mut ridden) {
                    match stride.hop {
                        None => flood.ride(place, stride),
                        Some(hop) => flood.hop(place, stride, hop, ridden.as_mut()),
                    }
                }
            }
        }
        level += 1;
    }
    Ok(Field { window, layout, levels })
}

impl Flood {
    /// The place `offset` away and its index, if it is in the window.
    #[inline]
    fn beside(&self, (x, y): Place, offset: Offset) -> Option<(Place, usize)> {
        let (x, y) =
            (x.wrapping_add_signed(offset.dx as isize), y.wrapping_add_signed(offset.dy as isize));
        (x < self.width && y < self.height).then(|| ((x, y), y * self.width + x))
    }

    #[inline]
    fn land(&mut self, index: usize) {
        if self.seen.insert(index) {
            self.next.push(index as u32);
        }
    }

    #[inline]
    fn ride(&mut self, mut here: Place, stride: &Stride) {
        for _ in 0..stride.range {
            let Some((there, index)) = self.beside(here, stride.offset) else { return };
            let stops = |&leg| self.beside(here, leg).is_some_and(|(_, leg)| self.blocked.get(leg));
            if self.closed.get(index) || stride.legs.iter().any(stops) {
                return;
            }
            self.land(index);
            here = there;
        }
    }

    /// `ridden` holds the squares from which this stride's hurdle has been looked for before.
    fn hop(&mut self, mut here: Place, stride: &Stride, hop: Hop, mut ridden: Option<&mut Bits>) {
        let mut past_hurdle = false;
        for _ in 0..stride.range {
            let Some((there, index)) = self.beside(here, stride.offset) else { return };
            here = there;
            match (self.blocked.get(index), past_hurdle) {
                (true, true) => return,
                (true, false) => past_hurdle = true,
                (false, true) => {
                    self.land(index);
                    if hop == Hop::Grasshopper {
                        return;
                    }
                }
                (false, false) => {
                    let covered =
                        self.closed.get(index) || ridden.as_mut().is_some_and(|r| !r.insert(index));
                    if covered || hop == Hop::Contra {
                        return;
                    }
                }
            }
        }
    }
}
