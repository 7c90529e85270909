//! The tables of one side's piece of one kind: where it goes from each square.

use super::attacks::Paths;
use super::layout::{Layout, number};
use super::{Bits, Cell, Kinds};
use crate::Side;
use crate::piece::Gait;
use crate::rules::definition::{Nature, Slot, Slots};
use crate::rules::stride::Stride;
use crate::rules::{Army, Move, Region, moves::tag};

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

/// A line that hops, or that only moves or only captures.
struct Ride<B> {
    gait: Gait,
    uses: Reach<B>,
    /// By square.
    lines: Vec<Line<B>>,
}

/// Lame targets, which are reached if the squares on their way are empty.
struct Gate<B> {
    way: B,
    reach: Reach<B>,
}

/// A single jump that all pieces of the kind make at once, by shifting their set.
pub(super) struct Wave<B> {
    pub origins: B,
    pub jump: isize,
    /// The square that must be empty, or 0 for none.
    pub leg: isize,
    pub uses: Reach<B>,
    pub template: Move,
}

/// Something that a piece may turn into.
pub(super) struct Promotion {
    pub template: Move,
    /// The kinds that count toward a limit, and the number that must not have been reached.
    pub limit: Option<(Kinds, usize)>,
}

/// Whether a quiet move resets the halfmove clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clock {
    Runs,
    Resets,
    ResetsUnlessReversible,
}

pub(super) struct Mover<B> {
    pub template: Move,
    /// By square.
    pub leaps: Vec<Reach<B>>,
    /// The lines along which it both moves and captures: `slide_count` for each square.
    pub slides: Vec<Line<B>>,
    pub slide_count: usize,
    rides: Vec<Ride<B>>,
    /// `gate_starts` tells where each square's gates begin. It is empty if there are none.
    gates: Vec<Gate<B>>,
    gate_starts: Vec<u32>,
    /// Not empty if shifting gives all of the moves.
    pub waves: Vec<Wave<B>>,
    /// Whether leaps and slides are all there is, and no move is eventful.
    pub is_simple: bool,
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
    pub clock: Clock,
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
        let mut mover = Self {
            template: Move::template(layout.grid, cell, kind.role),
            leaps: vec![Reach::NONE; layout.places.len()],
            slides: Vec::new(),
            slide_count: 0,
            rides: Vec::new(),
            gates: Vec::new(),
            gate_starts: Vec::new(),
            waves: Vec::new(),
            is_simple: false,
            region: layout.set(own.mobility.get(&kind.slot).unwrap_or(&Region::ALL)),
            eventful_targets: B::EMPTY,
            eventful_origins: B::EMPTY,
            dead_ends: B::EMPTY,
            promotions: rules.promotes(side, kind.slot).then(|| choices.collect()),
            promoted_form: form
                .filter(|_| !kind.is_royal())
                .map(|k| promotion(k, army.types[k].slot)),
            is_orthodox_pawn: kind.rule.nature == Nature::Pawn,
            clock: Clock::Runs,
            ordinary: vec![false; layout.displacements()],
            paths: Paths::new(layout, strides),
        };
        let forward = if side == Side::White { 1 } else { -1 };
        if own.clock_resetters.has(kind.slot) {
            let advances = strides.iter().all(|stride| stride.jump.1 * forward > 0);
            mover.clock = if advances { Clock::Resets } else { Clock::ResetsUnlessReversible };
        }
        mover.add_leaps(layout, strides);
        mover.add_lines(layout, strides);
        mover.add_gates(layout, strides);
        mover.add_events(layout, strides, rules.dead_ends_illegal, &own.promotion_region);
        // Pieces that never retreat tend to come in crowds, and to have few steps.
        if strides.len() <= 5 && strides.iter().all(|stride| stride.jump.1 * forward >= 0) {
            mover.add_waves(layout, strides);
        }
        mover
    }

    fn add_leaps(&mut self, layout: &Layout<B>, strides: &[Stride]) {
        for stride in strides.iter().filter(|s| s.gait == Gait::Leap && s.range == 1) {
            for (reach, &place) in self.leaps.iter_mut().zip(&layout.places) {
                reach.add(Reach::of(stride), B::of(stride.ray(layout.grid, place)));
            }
        }
    }

    fn add_lines(&mut self, layout: &Layout<B>, strides: &[Stride]) {
        let mut waiting: Vec<&Stride> =
            strides.iter().filter(|s| s.gait != Gait::Lame && s.range > 1).collect();
        let mut slides = Vec::new();
        while let Some(stride) = waiting.pop() {
            let traits = |s: &Stride| (s.gait, s.moves, s.captures);
            let opposite = waiting.iter().position(|other| {
                traits(other) == traits(stride) && other.jump == (-stride.jump.0, -stride.jump.1)
            });
            let mut pair = [Some(stride), opposite.map(|at| waiting.remove(at))];
            if number(layout.grid, stride.jump) < 0 {
                pair.reverse();
            }
            let line = |&place| {
                let ray =
                    |s: Option<&Stride>| s.map_or(B::EMPTY, |s| B::of(s.ray(layout.grid, place)));
                Line { up: ray(pair[0]), down: ray(pair[1]) }
            };
            let lines: Vec<Line<B>> = layout.places.iter().map(line).collect();
            match traits(stride) {
                (Gait::Leap, true, true) => slides.push(lines),
                (gait, ..) => self.rides.push(Ride { gait, uses: Reach::of(stride), lines }),
            }
        }
        self.slide_count = slides.len();
        self.slides.reserve_exact(slides.len() * layout.places.len());
        for square in 0..layout.places.len() {
            self.slides.extend(slides.iter().map(|lines| lines[square]));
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
        self.is_simple = self.rides.is_empty()
            && self.gates.is_empty()
            && !(self.eventful_targets | self.eventful_origins).any();
    }

    fn add_waves(&mut self, layout: &Layout<B>, strides: &[Stride]) {
        let shifts_whole = |(at, stride): (usize, &Stride)| {
            stride.range == 1
                && stride.legs.len() <= 1
                && !(stride.first_move && stride.captures)
                && strides[..at].iter().all(|earlier| earlier.jump != stride.jump)
        };
        if self.promoted_form.is_some() || !strides.iter().enumerate().all(shifts_whole) {
            return;
        }
        for stride in strides {
            let lands = |from: usize| {
                stride.ray(layout.grid, layout.places[from]).any(|to| self.region.has(to))
            };
            let tag = if stride.first_move { tag::DOUBLE_STEP } else { tag::PLAIN };
            self.waves.push(Wave {
                origins: B::of((0..layout.places.len()).filter(|&from| lands(from))),
                jump: number(layout.grid, stride.jump),
                leg: stride.legs.first().map_or(0, |&leg| number(layout.grid, leg)),
                uses: Reach::of(stride),
                template: self.template.tagged(tag),
            });
        }
    }

    /// Every piece that this one may turn into.
    pub fn becomes(&self) -> impl Iterator<Item = Cell> {
        let all = self.promotions.iter().flatten().chain(&self.promoted_form);
        all.map(|promotion| promotion.template.mover())
    }

    /// The reach by leaps and slides alone, which is all of it for a simple piece.
    #[inline(always)]
    pub fn simple_reach(&self, from: usize, occupied: B) -> Reach<B> {
        let mut slid = B::EMPTY;
        for line in &self.slides[from * self.slide_count..][..self.slide_count] {
            slid |= line.slide(occupied);
        }
        let leaps = self.leaps[from];
        Reach { moves: leaps.moves | slid, captures: leaps.captures | slid }
    }

    /// The whole reach, before the piece's region is applied.
    #[inline(always)]
    pub fn reach(&self, from: usize, occupied: B) -> Reach<B> {
        let mut reach = self.simple_reach(from, occupied);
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
