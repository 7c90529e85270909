//! One side's pieces, sorted by the quickest way in which their data lets them be moved.

use super::layout::{Layout, Table, number};
use super::mover::{Line, Mover};
use super::{Bits, Cell, Kinds};
use crate::Side;
use crate::rules::Move;
use crate::rules::moves::tag;
use crate::rules::stride::Stride;

/// Squads copy a piece's tables, which is not worth the memory for a piece with very many lines.
const MAX_SQUAD_LINES: usize = 8;

/// A single jump that all pieces of one kind make at once, by shifting their set.
pub(super) struct Wave<B> {
    pub kind: usize,
    pub origins: B,
    pub jump: isize,
    /// From the square that must be empty to the target, or 0 if there is none.
    pub leg_to_target: isize,
    /// Every square if the jump only moves or only captures.
    pub tells_apart: B,
    /// Every square if it moves.
    pub moves: B,
    pub template: Move,
}

/// A kind that leaps, rides along `N` lines, and captures just as it moves. A piece with more lines
/// is split among several squads, as a queen is into rook and bishop.
pub(super) struct Squad<B: Bits, const N: usize> {
    pub kind: usize,
    pub template: Move,
    rows: Table<B, (B, [Line<B>; N])>,
}

impl<B: Bits, const N: usize> Squad<B, N> {
    fn new(layout: &Layout<B>, mover: &Mover<B>, first_line: usize) -> Self {
        let rows = Table::new(layout.grid, |from| mover.row(from, first_line));
        Self { kind: mover.template.mover().kind(), template: mover.template, rows }
    }

    #[inline(always)]
    pub fn reach(&self, from: usize, occupied: B) -> B {
        let (mut reach, ref lines) = self.rows[from];
        for line in lines {
            reach |= line.slide(occupied);
        }
        reach
    }
}

pub(super) struct Plan<B: Bits> {
    /// The only kind of king, if it is a plain leaper.
    pub king: Option<Squad<B, 0>>,
    pub waves: Vec<Wave<B>>,
    pub leapers: Vec<Squad<B, 0>>,
    pub riders: Vec<Squad<B, 2>>,
    /// Each kind that the above do not cover everywhere, with the squares where they do not.
    pub strays: Vec<(usize, B)>,
}

impl<B: Bits> Plan<B> {
    /// `movers` and `strides` go by the code of a cell.
    pub fn new(
        layout: &Layout<B>,
        movers: &[Mover<B>],
        strides: &[Vec<Stride>],
        side: Side,
        royal: Kinds,
    ) -> Self {
        let mut plan = Self {
            king: None,
            waves: Vec::new(),
            leapers: Vec::new(),
            riders: Vec::new(),
            strays: Vec::new(),
        };
        for kind in 0..movers.len() / 2 {
            let code = Cell::new(kind, side).code();
            let (mover, strides) = (&movers[code], &strides[code]);
            let is_plain = mover.is_plain(layout);
            let leaper = || (is_plain && mover.lines() == 0).then(|| Squad::new(layout, mover, 0));
            if royal.has(kind) {
                plan.king = leaper().filter(|_| royal == Kinds(1 << kind));
            } else if moves_in_waves(mover, strides, side) {
                plan.add_waves(layout, mover, strides);
            } else if let Some(squad) = leaper() {
                plan.leapers.push(squad);
            } else if let Some(squads) = is_plain.then(|| split(layout, mover)).flatten() {
                plan.riders.extend(squads);
            } else {
                plan.strays.push((kind, B::FULL));
            }
        }
        plan
    }

    fn add_waves(&mut self, layout: &Layout<B>, mover: &Mover<B>, strides: &[Stride]) {
        let kind = mover.template.mover().kind();
        let leading_to = |stride: &Stride, targets: B| {
            let lands = |from: usize| {
                stride.ray(layout.grid, layout.places[from]).any(|to| targets.has(to))
            };
            B::of((0..layout.places.len()).filter(|&from| lands(from)))
        };
        let strays =
            strides.iter().fold(B::EMPTY, |all, s| all | leading_to(s, mover.eventful_targets));
        if strays.any() {
            self.strays.push((kind, strays));
        }
        self.waves.extend(strides.iter().map(|stride| {
            let (jump, leg) = (number(layout.grid, stride.jump), stride.legs.first());
            let tag = if stride.first_move { tag::DOUBLE_STEP } else { tag::PLAIN };
            Wave {
                kind,
                origins: leading_to(stride, mover.region) & !strays,
                jump,
                leg_to_target: leg.map_or(0, |&leg| jump - number(layout.grid, leg)),
                tells_apart: B::full_if(stride.moves != stride.captures),
                moves: B::full_if(stride.moves),
                template: mover.template.tagged(tag),
            }
        }));
    }
}

/// A plain rider as squads of two lines, unless two of them would give the same move.
fn split<B: Bits>(layout: &Layout<B>, mover: &Mover<B>) -> Option<Vec<Squad<B, 2>>> {
    let firsts = (0..mover.lines().min(MAX_SQUAD_LINES)).step_by(2);
    let squads: Vec<Squad<B, 2>> = firsts.map(|first| Squad::new(layout, mover, first)).collect();
    let is_exact = |from: usize| {
        let reached: usize = squads.iter().map(|squad| squad.reach(from, B::EMPTY).count()).sum();
        reached == mover.reach(from, B::EMPTY).moves.count()
    };
    (mover.lines() <= MAX_SQUAD_LINES && (0..layout.places.len()).all(is_exact)).then_some(squads)
}

/// Whether a piece is like a pawn: such pieces never retreat, have few steps, and come in crowds.
fn moves_in_waves<B: Bits>(mover: &Mover<B>, strides: &[Stride], side: Side) -> bool {
    let shifts_whole = |(at, stride): (usize, &Stride)| {
        stride.advance(side) >= 0
            && stride.range == 1
            && stride.legs.len() <= 1
            && !(stride.first_move && stride.captures)
            && strides[..at].iter().all(|earlier| earlier.jump != stride.jump)
    };
    strides.len() <= 6
        && mover.promoted_form.is_none()
        && strides.iter().enumerate().all(shifts_whole)
}
