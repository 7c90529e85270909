//! Who attacks a square, and which moves keep a king safe.

use super::layout::{Layout, Stencil, number};
use super::mover::Mover;
use super::{Bits, Cell, Engine, State};
use crate::Side;
use crate::piece::Gait;
use crate::rules::stride::Stride;

/// The squares from which one kind of piece attacks one square.
#[derive(Clone, Copy)]
pub(super) struct Threat<B> {
    /// Whatever else is on the board.
    pub sure: B,
    /// If a [`Path`] is open.
    pub possible: B,
}

impl<B: Bits> Threat<B> {
    const NONE: Self = Self { sure: B::EMPTY, possible: B::EMPTY };

    /// `side`'s threats, by target square and then by kind.
    pub fn table(
        layout: &Layout<B>,
        movers: &[Mover<B>],
        strides: &[Vec<Stride>],
        side: Side,
    ) -> Vec<Self> {
        let kinds = movers.len() / 2;
        let mut table = vec![Self::NONE; layout.places.len() * kinds];
        for kind in 0..kinds {
            let code = Cell::new(kind, side).code();
            for stride in strides[code].iter().filter(|stride| stride.captures) {
                for (from, &place) in layout.places.iter().enumerate() {
                    let ray = stride.ray(layout.grid, place).enumerate().skip(stride.least() - 1);
                    for (done, to) in ray.filter(|&(_, to)| movers[code].region.has(to)) {
                        let threat = &mut table[to * kinds + kind];
                        let is_sure = done == 0 && stride.gait == Gait::Leap;
                        *if is_sure { &mut threat.sure } else { &mut threat.possible } |=
                            B::bit(from);
                    }
                }
            }
        }
        table
    }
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
        let mut numbered = Vec::new();
        for stride in strides.iter().filter(|stride| stride.captures) {
            let shortest = if stride.gait == Gait::Lame { 1 } else { 2 };
            if stride.range < shortest {
                continue;
            }
            let origins = layout.set(&stride.origins);
            for jumps in shortest..=stride.range {
                let path = Path {
                    way: Stencil::new(layout.grid, stride.way(jumps)),
                    gait: if stride.hops() { stride.gait } else { Gait::Leap },
                    jump: number(layout.grid, stride.jump),
                    origins,
                };
                numbered.push((layout.displacement_of(stride.times(jumps)), path));
            }
        }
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
pub(super) struct Shelter<B> {
    /// Where a piece must land for the king to be safe, if its leaving changes nothing.
    pub targets: B,
    /// The squares whose pieces may change something by leaving.
    pub tied: B,
}

impl<B: Bits> Shelter<B> {
    /// Takes in an attack that needs an empty way.
    #[inline(always)]
    fn screen(&mut self, attacker: usize, way: B, standing: B) {
        if !standing.any() {
            self.targets &= way | B::bit(attacker);
        } else if !standing.several() {
            self.tied |= standing;
        }
    }
}

impl<B: Bits> Engine<B> {
    #[inline(always)]
    pub(super) fn threats_by_kind(&self, target: usize, by: Side) -> &[Threat<B>] {
        &self.threats[by as usize][target * self.kinds..][..self.kinds]
    }

    /// Those of `enemies`, all of side `by`, that attack `target` surely or possibly.
    #[inline(always)]
    pub(super) fn threat(
        &self,
        state: &State<B>,
        target: usize,
        by: Side,
        enemies: B,
    ) -> Threat<B> {
        let mut all = Threat::<B>::NONE;
        for (threat, &pieces) in self.threats_by_kind(target, by).iter().zip(&state.kinds) {
            all.sure |= threat.sure & pieces;
            all.possible |= threat.possible & pieces;
        }
        Threat { sure: all.sure & enemies, possible: all.possible & enemies }
    }

    #[inline(always)]
    fn paths(&self, state: &State<B>, from: usize, to: usize) -> &[Path<B>] {
        self.mover(state.cell(from)).paths.across(self.layout.displacement(from, to))
    }

    #[inline(always)]
    fn gets_through(&self, state: &State<B>, from: usize, to: usize, occupied: B) -> bool {
        for path in self.paths(state, from, to) {
            if path.is_open(path.way.at(from) & occupied, to) && path.origins.has(from) {
                return true;
            }
        }
        false
    }

    /// Side `by`'s attackers of `target`, if only the pieces on `occupied` were on the board.
    pub(super) fn attackers(&self, state: &State<B>, target: usize, by: Side, occupied: B) -> B {
        let threat = self.threat(state, target, by, state.side(by) & occupied);
        let open = |&from: &usize| self.gets_through(state, from, target, occupied);
        threat.sure | B::of(threat.possible.squares().filter(open))
    }

    /// The attackers of `target`, then those that attack once these are gone, and so on.
    pub fn attack_layers(
        &self,
        state: &State<B>,
        target: usize,
        by: Side,
    ) -> impl Iterator<Item = B> {
        let mut occupied = state.occupied() & B::full_if(!state.walls.has(target));
        std::iter::from_fn(move || {
            let layer = self.attackers(state, target, by, occupied);
            occupied ^= layer;
            layer.any().then_some(layer)
        })
    }

    /// The kings among `enemies` that a king on `square` must not see.
    #[inline(always)]
    fn facing(&self, state: &State<B>, square: usize, enemies: B) -> B {
        if !self.facing_kings_illegal {
            return B::EMPTY;
        }
        state.of(self.royal) & enemies & self.layout.cross(square) & !B::bit(square)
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
        let threat = self.threat(state, square, by, enemies);
        if threat.sure.any() {
            return true;
        }
        for from in threat.possible.squares() {
            if self.gets_through(state, from, square, occupied) {
                return true;
            }
        }
        for king in self.facing(state, square, enemies).squares() {
            if !(self.layout.between(king, square) & occupied).any() {
                return true;
            }
        }
        false
    }

    /// Works out, path by path, where one more piece must land for `king` to be safe.
    ///
    /// For a tied piece, ask again with its square left out of `occupied`.
    #[inline(always)]
    pub(super) fn shelter(
        &self,
        state: &State<B>,
        king: usize,
        (threat, enemies): (Threat<B>, B),
        occupied: B,
    ) -> Shelter<B> {
        let mut shelter = Shelter { targets: B::FULL, tied: B::EMPTY };
        if threat.sure.any() {
            shelter.targets = threat.sure & B::full_if(!threat.sure.several());
        }
        for from in threat.possible.squares() {
            for path in self.paths(state, from, king) {
                if !path.origins.has(from) {
                    continue;
                }
                let way = path.way.at(from);
                let standing = way & occupied;
                if path.gait == Gait::Leap {
                    shelter.screen(from, way, standing);
                    continue;
                }
                if !standing.any() {
                    // Landing here would give the hopper its hurdle.
                    shelter.targets &=
                        !if path.gait == Gait::Cannon { way } else { path.hurdle(king) };
                } else if path.is_open(standing, king) {
                    shelter.targets &= (way ^ standing) | B::bit(from);
                }
                if standing.count() <= 2 {
                    shelter.tied |= standing;
                }
            }
        }
        for from in self.facing(state, king, enemies).squares() {
            let way = self.layout.between(from, king);
            shelter.screen(from, way, way & occupied);
        }
        shelter
    }
}
