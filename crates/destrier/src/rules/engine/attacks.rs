//! Who attacks a square, and which moves keep a king safe.
//!
//! An attack crosses a displacement, and needs something of the squares on its way. It is *direct*
//! if the way must be empty and is the usual one for that displacement, so that the attacker's
//! kind need not be looked up. All attacks of chess are direct.

use super::layout::{Layout, Stencil, Table, number};
use super::mover::Mover;
use super::{Bits, Engine, Kinds, State};
use crate::Side;
use crate::piece::Gait;
use crate::rules::Region;
use crate::rules::definition::Rules;
use crate::rules::stride::Stride;

/// Only the first so many kinds attack directly. A fixed number is searched without a loop.
const DIRECT_KINDS: usize = 8;

pub(super) struct Threats<B: Bits> {
    /// By displacement: the usual way, seen from the attacker.
    ways: Vec<Stencil<B>>,
    /// For each side, target and kind: the squares from which it may attack directly.
    direct: [Table<B, [B; DIRECT_KINDS]>; 2],
    /// The same for all other attacks, for each kind that has any.
    indirect: [Vec<(usize, Table<B, B>)>; 2],
    /// Whether there are indirect attacks, or kings may not face each other.
    has_indirect: bool,
    facing_kings_illegal: bool,
    /// Whether an attack that passes a square would also have reached it.
    pub are_plain: bool,
}

impl<B: Bits> Threats<B> {
    /// `movers` and `strides` go by the code of a cell.
    pub fn new(
        rules: &Rules,
        layout: &Layout<B>,
        movers: &[Mover<B>],
        strides: &[Vec<Stride>],
    ) -> Self {
        let (grid, mut ways) = (layout.grid, vec![None; layout.displacements()]);
        let [white, black] = Side::BOTH.map(|side| {
            let mut direct = vec![[B::EMPTY; DIRECT_KINDS]; grid.squares()];
            let mut indirect = Vec::new();
            let own = movers.iter().zip(strides).skip(side as usize).step_by(2);
            for (kind, (mover, strides)) in own.enumerate() {
                let mut others = Vec::new();
                for (stride, jumps) in attacks(strides) {
                    let (by, way) = (stride.times(jumps), Stencil::new(grid, stride.way(jumps)));
                    let is_direct = kind < DIRECT_KINDS
                        && !stride.hops()
                        && *ways[layout.displacement_of(by)].get_or_insert(way) == way;
                    if !is_direct {
                        others.resize(grid.squares(), B::EMPTY);
                    }
                    for (from, &place) in layout.places.iter().enumerate() {
                        let to = grid.beside(place, by).filter(|&to| mover.region.has(to));
                        if let Some(to) = to.filter(|_| stride.origins.has(place)) {
                            *if is_direct { &mut direct[to][kind] } else { &mut others[to] } |=
                                B::bit(from);
                        }
                    }
                }
                if !others.is_empty() {
                    indirect.push((kind, Table::new(grid, |to| others[to])));
                }
            }
            (Table::new(grid, |to| direct[to]), indirect)
        });
        let is_plain = |stride: &Stride| !stride.captures || stride.gait == Gait::Leap;
        Self {
            ways: ways.into_iter().map(|way| way.unwrap_or(Stencil::EMPTY)).collect(),
            has_indirect: rules.facing_kings_illegal || !white.1.is_empty() || !black.1.is_empty(),
            facing_kings_illegal: rules.facing_kings_illegal,
            are_plain: strides.iter().flatten().all(is_plain)
                && rules.sides.iter().all(|side| side.mobility.is_empty()),
            direct: [white.0, black.0],
            indirect: [white.1, black.1],
        }
    }
}

/// Each capturing stride, with each number of jumps that it can make.
fn attacks(strides: &[Stride]) -> impl Iterator<Item = (&Stride, usize)> {
    let capturing = strides.iter().filter(|stride| stride.captures);
    capturing.flat_map(|stride| (stride.least()..=stride.range).map(move |jumps| (stride, jumps)))
}

/// One way in which a piece attacks across a displacement, seen from the attacker's square.
struct Path<B> {
    way: Stencil<B>,
    /// `Leap` if the way must be empty.
    gait: Gait,
    /// Where a grasshopper's hurdle must stand, counted back from the target.
    jump: isize,
    origins: B,
}

impl<B: Bits> Path<B> {
    /// Whether the attack on `target` gets through when `standing` is what occupies the way.
    #[inline(always)]
    fn is_open(&self, standing: B, target: usize) -> bool {
        match self.gait {
            Gait::Cannon => standing.any() && !standing.several(),
            Gait::Grasshopper => standing == self.hurdle(target),
            _ => !standing.any(),
        }
    }

    #[inline(always)]
    fn hurdle(&self, target: usize) -> B {
        B::bit(target.wrapping_add_signed(-self.jump))
    }
}

/// A piece's paths, by displacement.
pub(super) struct Paths<B> {
    paths: Vec<Path<B>>,
    starts: Vec<u32>,
}

impl<B: Bits> Paths<B> {
    pub fn new(layout: &Layout<B>, strides: &[Stride]) -> Self {
        let path = |(stride, jumps): (&Stride, usize)| {
            let path = Path {
                way: Stencil::new(layout.grid, stride.way(jumps)),
                gait: if stride.hops() { stride.gait } else { Gait::Leap },
                jump: number(layout.grid, stride.jump),
                origins: if stride.origins == Region::ALL {
                    B::FULL
                } else {
                    layout.set(&stride.origins)
                },
            };
            (layout.displacement_of(stride.times(jumps)), path)
        };
        let mut numbered: Vec<(usize, Path<B>)> = attacks(strides).map(path).collect();
        numbered.sort_by_key(|&(displacement, _)| displacement);
        let start = |wanted| numbered.partition_point(|&(at, _)| at < wanted) as u32;
        let starts = (0..=layout.displacements()).map(start).collect();
        Self { paths: numbered.into_iter().map(|(_, path)| path).collect(), starts }
    }

    #[inline(always)]
    fn across(&self, displacement: usize) -> &[Path<B>] {
        let ends = &self.starts[displacement..displacement + 2];
        &self.paths[ends[0] as usize..ends[1] as usize]
    }
}

/// What the threats to a king mean for the other pieces of its side.
#[derive(Clone, Copy)]
pub(super) struct Shelter<B> {
    /// Where a piece must land for the king to be safe, if its leaving changes nothing.
    pub targets: B,
    /// The squares whose pieces may change something by leaving.
    pub tied: B,
}

impl<B: Bits> Shelter<B> {
    pub const NONE: Self = Self { targets: B::FULL, tied: B::EMPTY };

    /// Takes in an attack that needs an empty way.
    #[inline(always)]
    fn screen(&mut self, attacker: usize, way: B, occupied: B) {
        let standing = way & occupied;
        self.targets &= way | B::bit(attacker) | B::full_if(standing.any());
        self.tied |= standing & B::full_if(!standing.several());
    }

    /// Takes in an attack that needs a hurdle.
    #[inline(always)]
    fn hinder(&mut self, (attacker, king): (usize, usize), path: &Path<B>, occupied: B) {
        let way = path.way.at(attacker);
        let standing = way & occupied;
        if !standing.any() {
            // Landing here would give the hopper its hurdle.
            self.targets &= !if path.gait == Gait::Cannon { way } else { path.hurdle(king) };
            return;
        }
        if path.is_open(standing, king) {
            self.targets &= (way ^ standing) | B::bit(attacker);
        }
        if !(standing & !standing.through_lowest()).several() {
            self.tied |= standing;
        }
    }
}

impl<B: Bits> Engine<B> {
    /// The pieces that attack `target` if the usual way is empty. Only those of side `by` count.
    #[inline(always)]
    fn direct(&self, state: &State<B>, target: usize, by: Side) -> B {
        let mut all = B::EMPTY;
        for (kind, &origins) in self.threats.direct[by as usize][target].iter().enumerate() {
            all |= origins & state.kinds[kind];
        }
        all
    }

    /// The pieces that attack `target` if one of their paths is open, likewise.
    #[inline(always)]
    fn indirect(&self, state: &State<B>, target: usize, by: Side) -> B {
        let mut all = B::EMPTY;
        for (kind, origins) in &self.threats.indirect[by as usize] {
            all |= origins[target] & state.of_kind(*kind);
        }
        all
    }

    /// The pieces that would attack `target` if the other squares were right, likewise.
    #[inline(always)]
    pub(super) fn suspects(&self, state: &State<B>, target: usize, by: Side) -> B {
        self.direct(state, target, by) | self.indirect(state, target, by)
    }

    #[inline(always)]
    fn usual_way(&self, from: usize, to: usize) -> B {
        self.threats.ways[self.layout.displacement(from, to)].at(from)
    }

    #[inline(always)]
    fn paths(&self, state: &State<B>, from: usize, to: usize) -> impl Iterator<Item = &Path<B>> {
        let paths = self.mover(state.cell(from)).paths.across(self.layout.displacement(from, to));
        paths.iter().filter(move |path| path.origins.has(from))
    }

    #[inline(always)]
    fn gets_through(&self, state: &State<B>, from: usize, to: usize, occupied: B) -> bool {
        self.paths(state, from, to).any(|path| path.is_open(path.way.at(from) & occupied, to))
    }

    /// Side `by`'s attackers of `target`, if only the pieces on `occupied` were on the board.
    pub(super) fn attackers(&self, state: &State<B>, target: usize, by: Side, occupied: B) -> B {
        let suspects = self.suspects(state, target, by) & state.side(by) & occupied;
        B::of(suspects.squares().filter(|&from| self.gets_through(state, from, target, occupied)))
    }

    /// The attackers of `target` on `sides`, then those that attack once these are gone, and so on.
    pub fn attack_layers(
        &self,
        state: &State<B>,
        target: usize,
        sides: &[Side],
    ) -> impl Iterator<Item = B> {
        let mut occupied = state.occupied() & B::full_if(!state.walls.has(target));
        std::iter::from_fn(move || {
            let attackers = |&side: &Side| self.attackers(state, target, side, occupied);
            let layer = sides.iter().map(attackers).reduce(|all, more| all | more)?;
            occupied ^= layer;
            layer.any().then_some(layer)
        })
    }

    /// The kings among `enemies` that a king on `square` must not see.
    #[inline(always)]
    fn facing(&self, state: &State<B>, square: usize, enemies: B) -> B {
        let kings = if self.threats.facing_kings_illegal { self.royal } else { Kinds(0) };
        state.of(kings) & enemies & self.layout.cross(square) & !B::bit(square)
    }

    /// Whether a king could not stand on `square`, because of `enemies` of side `by`.
    #[inline(always)]
    pub(super) fn is_exposed(
        &self,
        state: &State<B>,
        square: usize,
        (by, enemies): (Side, B),
        occupied: B,
    ) -> bool {
        let mut is_exposed = false;
        for from in (self.direct(state, square, by) & enemies).squares() {
            is_exposed |= !(self.usual_way(from, square) & occupied).any();
        }
        is_exposed
            | (self.threats.has_indirect
                && self.is_exposed_indirectly(state, square, (by, enemies), occupied))
    }

    #[inline(never)]
    fn is_exposed_indirectly(
        &self,
        state: &State<B>,
        square: usize,
        (by, enemies): (Side, B),
        occupied: B,
    ) -> bool {
        let mut suspects = (self.indirect(state, square, by) & enemies).squares();
        let sees = |king| !(self.layout.between(king, square) & occupied).any();
        suspects.any(|from| self.gets_through(state, from, square, occupied))
            || self.facing(state, square, enemies).squares().any(sees)
    }

    /// Those of `squares` on which a king would be safe from side `by`.
    #[inline(always)]
    pub(super) fn safe_among(&self, state: &State<B>, squares: B, by: Side, occupied: B) -> B {
        let mut safe = B::EMPTY;
        for square in squares.squares() {
            let is_exposed = self.is_exposed(state, square, (by, state.side(by)), occupied);
            safe |= B::bit(square) & B::full_if(!is_exposed);
        }
        safe
    }

    /// Works out, attack by attack, where one more piece must land for `king` to be safe from `by`.
    ///
    /// For a tied piece, ask again with its square left out of `occupied`.
    #[inline(always)]
    pub(super) fn shelter(
        &self,
        state: &State<B>,
        king: usize,
        by: Side,
        occupied: B,
    ) -> Shelter<B> {
        let mut shelter = Shelter::NONE;
        if self.threats.has_indirect {
            shelter = self.indirect_shelter(state, king, by, occupied);
        }
        for from in (self.direct(state, king, by) & state.side(by)).squares() {
            shelter.screen(from, self.usual_way(from, king), occupied);
        }
        shelter
    }

    #[inline(never)]
    fn indirect_shelter(&self, state: &State<B>, king: usize, by: Side, occupied: B) -> Shelter<B> {
        let mut shelter = Shelter::NONE;
        for from in (self.indirect(state, king, by) & state.side(by)).squares() {
            for path in self.paths(state, from, king) {
                match path.gait {
                    Gait::Leap => shelter.screen(from, path.way.at(from), occupied),
                    _ => shelter.hinder((from, king), path, occupied),
                }
            }
        }
        for from in self.facing(state, king, state.side(by)).squares() {
            shelter.screen(from, self.layout.between(from, king), occupied);
        }
        shelter
    }
}
