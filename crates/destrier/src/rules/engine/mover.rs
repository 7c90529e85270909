//! The tables of one side's piece of one kind: where it goes from each square.

use super::attacks::Paths;
use super::layout::{Layout, Table, number};
use super::{Bits, Cell, Kinds};
use crate::piece::Gait;
use crate::rules::definition::{Nature, Slot, Slots};
use crate::rules::moves::clock;
use crate::rules::stride::Stride;
use crate::rules::{Army, Move, Region};

/// The squares to which a piece could move if they were empty, and capture if they held an enemy.
#[derive(Clone, Copy)]
pub(super) struct Reach<B> {
    pub moves: B,
    pub captures: B,
}

impl<B: Bits> Reach<B> {
    const NONE: Self = Self { moves: B::EMPTY, captures: B::EMPTY };

    /// All squares, for each thing that the stride can do.
    fn of(stride: &Stride) -> Self {
        Self { moves: B::full_if(stride.moves), captures: B::full_if(stride.captures) }
    }

    #[inline(always)]
    fn add(&mut self, other: Self, squares: B) {
        self.moves |= other.moves & squares;
        self.captures |= other.captures & squares;
    }
}

/// Two opposite rays from a square. Square numbers rise along one and fall along the other, so the
/// nearest obstacle is the lowest or the highest bit, whatever the jump.
#[derive(Clone, Copy)]
pub(super) struct Line<B> {
    up: B,
    down: B,
}

impl<B: Bits> Line<B> {
    const NONE: Self = Self { up: B::EMPTY, down: B::EMPTY };

    /// The squares up to and including the first obstacle each way.
    #[inline(always)]
    fn open(&self, occupied: B) -> Self {
        Self {
            up: self.up & (self.up & occupied).through_lowest(),
            down: self.down & (self.down & occupied).onward_from_highest(),
        }
    }

    #[inline(always)]
    pub fn slide(&self, occupied: B) -> B {
        let open = self.open(occupied);
        open.up | open.down
    }

    #[inline(always)]
    fn ride(&self, gait: Gait, occupied: B) -> B {
        let open = self.open(occupied);
        let beyond = Self { up: self.up ^ open.up, down: self.down ^ open.down };
        match gait {
            Gait::Cannon => beyond.slide(occupied),
            Gait::Grasshopper => beyond.slide(B::FULL),
            _ => open.up | open.down,
        }
    }
}

/// A line along which a piece rides or hops.
struct Ride<B: Bits> {
    gait: Gait,
    uses: Reach<B>,
    lines: Table<B, Line<B>>,
}

/// Lame targets, which are reached if the squares on their way are empty.
struct Gate<B> {
    way: B,
    reach: Reach<B>,
}

/// Something that a piece may turn into.
pub(super) struct Promotion {
    pub template: Move,
    /// The kinds that count toward a limit, and the number that must not have been reached.
    pub limit: Option<(Kinds, usize)>,
}

pub(super) struct Mover<B: Bits> {
    pub template: Move,
    leaps: Table<B, Reach<B>>,
    rides: Vec<Ride<B>>,
    /// `gate_starts` tells where each square's gates begin. It is empty if there are none.
    gates: Vec<Gate<B>>,
    gate_starts: Vec<u32>,
    /// Where it may land.
    pub region: B,
    /// The targets and the origins of moves that may be more than plain ones.
    pub eventful_targets: B,
    pub eventful_origins: B,
    /// Where it may not land unpromoted.
    pub dead_ends: B,
    /// What it may become as a pawn, if it promotes so.
    pub promotions: Option<Vec<Promotion>>,
    pub promoted_form: Option<Promotion>,
    pub is_orthodox_pawn: bool,
    /// By displacement: whether an ordinary quiet move can cover it.
    pub ordinary: Vec<bool>,
    pub paths: Paths<B>,
}

impl<B: Bits> Mover<B> {
    /// About how many bit sets a stride adds to the tables for each square.
    pub fn sets_per_square(stride: &Stride) -> usize {
        match stride.gait {
            Gait::Lame => 3 * stride.range,
            _ if stride.range > 1 => 2,
            _ => 0,
        }
    }

    pub fn new(army: &Army, layout: &Layout<B>, cell: Cell, strides: &[Stride]) -> Self {
        let (rules, kind, side) = (&army.rules, army.type_in(cell), cell.side());
        let own = rules.side(side);
        let promotion = |kind: usize, slot: Slot| Promotion {
            template: Move::template(layout.grid, Cell::new(kind, side), army.types[kind].role),
            limit: rules.promotion_limits.get(&slot).map(|&n| (army.kinds_in(Slots::of(slot)), n)),
        };
        let choices = army.types.iter().enumerate().rev().filter_map(|(number, choice)| {
            let offered = own.promotions.has(choice.slot) && !choice.role.is_promoted();
            offered.then(|| promotion(number, choice.slot))
        });
        let form = army.kind_of(crate::rules::Role::of(kind.rule.letter).promoted());
        let mut template = Move::template(layout.grid, cell, kind.role);
        if own.clock_resetters.has(kind.slot) {
            let advances = strides.iter().all(|stride| stride.advance(side) > 0);
            template = template.timed(if advances { clock::RESETS } else { clock::MAY_RESET });
        }
        let leaps = |from: usize| {
            let mut reach = Reach::NONE;
            for stride in strides.iter().filter(|s| s.gait == Gait::Leap && s.range == 1) {
                reach.add(Reach::of(stride), B::of(stride.ray(layout.grid, layout.places[from])));
            }
            reach
        };
        let mut mover = Self {
            template,
            leaps: Table::new(layout.grid, leaps),
            rides: Vec::new(),
            gates: Vec::new(),
            gate_starts: Vec::new(),
            region: layout.set(own.mobility.get(&kind.slot).unwrap_or(&Region::ALL)),
            eventful_targets: B::EMPTY,
            eventful_origins: B::EMPTY,
            dead_ends: B::EMPTY,
            promotions: rules.promotes(side, kind.slot).then(|| choices.collect()),
            promoted_form: form
                .filter(|_| !kind.is_royal())
                .map(|k| promotion(k, army.types[k].slot)),
            is_orthodox_pawn: kind.rule.nature == Nature::Pawn,
            ordinary: vec![false; layout.displacements()],
            paths: Paths::new(layout, strides),
        };
        mover.add_lines(layout, strides);
        mover.add_gates(layout, strides);
        mover.add_events(layout, strides, rules.dead_ends_illegal, &own.promotion_region);
        mover
    }

    fn add_lines(&mut self, layout: &Layout<B>, strides: &[Stride]) {
        let mut waiting: Vec<&Stride> =
            strides.iter().filter(|s| s.gait != Gait::Lame && s.range > 1).collect();
        while let Some(stride) = waiting.pop() {
            let traits = |s: &Stride| (s.gait, s.moves, s.captures);
            let opposite = waiting.iter().position(|other| {
                traits(other) == traits(stride) && other.jump == (-stride.jump.0, -stride.jump.1)
            });
            let mut pair = [Some(stride), opposite.map(|at| waiting.remove(at))];
            if number(layout.grid, stride.jump) < 0 {
                pair.reverse();
            }
            let line = |from: usize| {
                let place = layout.places[from];
                let ray =
                    |s: Option<&Stride>| s.map_or(B::EMPTY, |s| B::of(s.ray(layout.grid, place)));
                Line { up: ray(pair[0]), down: ray(pair[1]) }
            };
            let lines = Table::new(layout.grid, line);
            self.rides.push(Ride { gait: stride.gait, uses: Reach::of(stride), lines });
        }
    }

    fn add_gates(&mut self, layout: &Layout<B>, strides: &[Stride]) {
        let lame = || strides.iter().filter(|stride| stride.gait == Gait::Lame);
        if lame().next().is_none() {
            return;
        }
        self.gate_starts.push(0);
        for &place in &layout.places {
            let start = self.gates.len();
            for stride in lame() {
                for (done, target) in stride.ray(layout.grid, place).enumerate() {
                    let way =
                        B::of(stride.way(done + 1).filter_map(|by| layout.grid.beside(place, by)));
                    let known = self.gates[start..].iter().position(|gate| gate.way == way);
                    let at = known.map_or(self.gates.len(), |known| start + known);
                    if known.is_none() {
                        self.gates.push(Gate { way, reach: Reach::NONE });
                    }
                    self.gates[at].reach.add(Reach::of(stride), B::bit(target));
                }
            }
            self.gate_starts.push(self.gates.len() as u32);
        }
    }

    fn add_events(
        &mut self,
        layout: &Layout<B>,
        strides: &[Stride],
        dead_ends_illegal: bool,
        promotion_region: &Region,
    ) {
        let quiet = || strides.iter().filter(|stride| stride.moves);
        for stride in quiet() {
            if stride.first_move {
                self.eventful_origins |= layout.set(&stride.origins);
                continue;
            }
            for jumps in 1..=stride.range {
                self.ordinary[layout.displacement_of(stride.times(jumps))] = true;
            }
        }
        if dead_ends_illegal {
            let can_leave = |square: usize| {
                let leads_on = |s: &Stride| layout.grid.beside(layout.places[square], s.jump);
                quiet().any(|stride| !stride.first_move && leads_on(stride).is_some())
            };
            self.dead_ends = B::of((0..layout.places.len()).filter(|&square| !can_leave(square)));
        }
        self.eventful_targets = self.dead_ends;
        if self.promotions.is_some() || self.promoted_form.is_some() {
            self.eventful_targets |= layout.set(promotion_region);
        }
        if self.promoted_form.is_some() {
            self.eventful_origins |= layout.set(promotion_region);
        }
    }

    /// Every piece that this one may turn into.
    pub fn becomes(&self) -> impl Iterator<Item = Cell> {
        let all = self.promotions.iter().flatten().chain(&self.promoted_form);
        all.map(|promotion| promotion.template.mover())
    }

    /// Whether it only leaps and rides, captures just as it moves, and makes only plain moves.
    pub fn is_plain(&self, layout: &Layout<B>) -> bool {
        let is_even = |reach: Reach<B>| reach.moves == reach.captures;
        self.gates.is_empty()
            && !(self.eventful_targets | self.eventful_origins).any()
            && self.rides.iter().all(|ride| ride.gait == Gait::Leap && is_even(ride.uses))
            && (self.rides.is_empty() || self.region.count() == layout.places.len())
            && (0..layout.places.len()).all(|from| is_even(self.leaps[from]))
    }

    pub fn lines(&self) -> usize {
        self.rides.len()
    }

    /// `N` lines of a plain piece, from number `first` on. Its leaps go with line 0.
    pub fn row<const N: usize>(&self, from: usize, first: usize) -> (B, [Line<B>; N]) {
        let line =
            |i| self.rides.get(first + i).map_or(Line::NONE, |ride: &Ride<B>| ride.lines[from]);
        (self.leaps[from].moves & self.region & B::full_if(first == 0), std::array::from_fn(line))
    }

    /// The whole reach, before the piece's region is applied.
    #[inline(always)]
    pub fn reach(&self, from: usize, occupied: B) -> Reach<B> {
        let mut reach = self.leaps[from];
        for ride in &self.rides {
            reach.add(ride.uses, ride.lines[from].ride(ride.gait, occupied));
        }
        if let Some(&[start, end]) = self.gate_starts.get(from..from + 2) {
            for gate in &self.gates[start as usize..end as usize] {
                reach.add(gate.reach, B::full_if(!(gate.way & occupied).any()));
            }
        }
        reach
    }
}
