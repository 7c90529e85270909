//! From where each piece attacks a square, and what the attack needs of the squares between.
//!
//! An attack is *direct* if the squares between must be empty, and are the usual ones for its
//! displacement. The attacker's type then need not be looked up. All attacks of chess are direct.

use super::bitboard::Bitboard;
use super::board_masks::{BoardMasks, BySquare, Stencil};
use super::piece_tables::PieceTables;
use crate::piece::Way;
use crate::rules::cell::{TypeId, TypeSet};
use crate::sort::Sort;

/// Only the first so many types attack directly. A fixed number is searched without a loop.
pub(super) const DIRECT_TYPES: usize = 8;

/// The attacks of one side.
pub(super) struct AttackTables<B: Bitboard> {
    /// For each target and type: the squares from which that type may attack it directly.
    pub direct: BySquare<B, [B; DIRECT_TYPES]>,
    /// The same for all other attacks, for each type that has any.
    pub indirect: Vec<(TypeId, BySquare<B, B>)>,
    pub indirect_types: TypeSet,
    /// For each type, all of its attacks.
    pub by_type: Vec<Attacks<B>>,
}

impl<B: Bitboard> AttackTables<B> {
    /// `usual_between` goes by displacement. The first direct attack across each one sets its entry.
    pub fn new(
        board: &BoardMasks<B>,
        pieces: &[PieceTables<B>],
        usual_between: &mut [Option<Stencil<B>>],
    ) -> Self {
        let size = board.size;
        let mut direct = vec![[B::EMPTY; DIRECT_TYPES]; size.squares()];
        let (mut indirect, mut by_type) = (Vec::new(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            let (mut others, mut attacks) = (Vec::new(), Vec::<(usize, Attack<B>)>::new());
            // By displacement: the place in `attacks` of the latest one, and whether it is direct.
            let mut latest = vec![None; board.displacements()];
            for movement in piece.movements.iter().filter(|movement| movement.captures) {
                let mut origins = board.set(&movement.origins);
                let may_land = |&to: &usize| piece.region.has(to) && movement.may_land(size, to);
                for way in movement.path.ways() {
                    let first = attacks.len();
                    for from in origins.squares() {
                        let to = movement.target(size, board.places[from], way);
                        if to.is_none() && !movement.path.strays() {
                            // The longer ways are off the board too.
                            origins ^= B::bit(from);
                        }
                        let Some(to) = to.filter(may_land) else { continue };
                        let across = board.displacement(from, to);
                        let known = latest[across].filter(|&(at, _)| at >= first);
                        let (at, is_direct) = *latest[across].insert(known.unwrap_or_else(|| {
                            let attack = Attack::new(board, from, way);
                            let is_direct = index < DIRECT_TYPES
                                && attack.hurdles.is_empty()
                                && *usual_between[across].get_or_insert(attack.between)
                                    == attack.between;
                            attacks.push((across, attack));
                            (attacks.len() - 1, is_direct)
                        }));
                        attacks[at].1.origins |= B::bit(from);
                        if is_direct {
                            direct[to][index] |= B::bit(from);
                        } else {
                            others.resize(size.squares(), B::EMPTY);
                            others[to] |= B::bit(from);
                        }
                    }
                }
            }
            if !others.is_empty() {
                indirect.push((TypeId::new(index), BySquare::new(size, |to| others[to])));
            }
            by_type.push(Attacks::new(board, attacks));
        }
        let indirect_types = indirect.iter().map(|&(id, _)| id).collect();
        Self { direct: BySquare::new(size, |to| direct[to]), indirect, indirect_types, by_type }
    }

    /// The squares from which a piece of one type attacks `target`, if the others stand just right.
    #[inline(always)]
    pub fn origins(&self, id: TypeId, target: usize) -> B {
        let direct = self.direct[target].get(id.index()).copied().unwrap_or(B::EMPTY);
        let indirect = self.indirect.iter().find(|(other, _)| *other == id);
        direct | indirect.map_or(B::EMPTY, |(_, origins)| origins[target])
    }
}

/// One [`Way`] in which a piece attacks, as bitboards seen from the attacker's square.
pub(super) struct Attack<B> {
    /// All the squares that it passes.
    pub between: Stencil<B>,
    /// Those of them on which its one hurdle may stand. It is empty unless the attack hops.
    pub hurdles: Stencil<B>,
    pub origins: B,
}

impl<B: Bitboard> Attack<B> {
    /// The attack as it is from `from`, with no origins yet.
    fn new(board: &BoardMasks<B>, from: usize, way: Way<'_>) -> Self {
        Self {
            between: Stencil::new(from, board.passed(from, way)),
            hurdles: Stencil::new(from, board.hurdles(from, way)),
            origins: B::EMPTY,
        }
    }

    /// Whether the attack gets through from `from`, when `blockers` are the pieces between. Those
    /// on `unfit` cannot be its hurdle.
    #[inline(always)]
    pub fn passes(&self, from: usize, blockers: B, unfit: B) -> bool {
        if self.hurdles.is_empty() {
            !blockers.any()
        } else {
            !blockers.several() && (blockers & !unfit & self.hurdles.at(from)).any()
        }
    }
}

/// A piece's attacks, by displacement.
pub(super) struct Attacks<B> {
    all: Vec<Attack<B>>,
    starts: Vec<u32>,
}

impl<B: Bitboard> Attacks<B> {
    fn new(board: &BoardMasks<B>, mut attacks: Vec<(usize, Attack<B>)>) -> Self {
        attacks.order_by_key(|&(displacement, _)| displacement);
        let start = |wanted| attacks.partition_point(|&(at, _)| at < wanted) as u32;
        let starts = (0..=board.displacements()).map(start).collect();
        Self { all: attacks.into_iter().map(|(_, attack)| attack).collect(), starts }
    }

    #[inline(always)]
    pub fn across(&self, displacement: usize) -> &[Attack<B>] {
        let ends = &self.starts[displacement..displacement + 2];
        &self.all[ends[0] as usize..ends[1] as usize]
    }
}
