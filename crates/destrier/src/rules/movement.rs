//! A piece's paths, as one side plays them in one variant.

use smallvec::smallvec;

use super::board_size::{BoardSize, MAX_SIDE, Region};
use super::cell::Cell;
use super::definition::Nature;
use super::ruleset::Ruleset;
use crate::piece::{Path, Step, Way};
use crate::{Error, ErrorKind, Offset, Result, Side};

/// A path, with what the variant adds to it: where it may start, and what it may be used for.
#[derive(Clone, Debug)]
pub(super) struct Movement {
    /// Turned for its side, with its range cut to what fits on the board.
    pub path: Path,
    pub origins: Region,
    /// Where it may end, if it follows the board's diagonal lines.
    pub landings: Option<Region>,
    /// Whether it is a first move, such as the double step.
    pub is_first_move: bool,
    pub moves: bool,
    pub captures: bool,
}

impl Movement {
    /// Every movement of `piece` that fits on the board.
    pub fn all(ruleset: &Ruleset, piece: Cell) -> Vec<Self> {
        let (rules, rule, side) = (&ruleset.rules, &ruleset.type_in(piece).rule, piece.side());
        let (size, regions) = (rules.size, rules.regions(side));
        let turned = rule.piece.for_side(side);
        let movement = |step: &Step, path| Self {
            path,
            origins: if step.is_first_move() {
                regions.double_step
            } else if rule.nature == Nature::Soldier && step.offset().dx != 0 {
                size.zone(side, rules.soldier_promotion_rank..=MAX_SIDE)
            } else {
                Region::ALL
            },
            landings: None,
            is_first_move: step.is_first_move(),
            moves: turned.moves().binary_search(step).is_ok(),
            captures: turned.captures().binary_search(step).is_ok(),
        };
        let only_captures = turned.captures().iter().filter(|step| !turned.moves().contains(step));
        let mut all = Vec::new();
        for step in turned.moves().iter().chain(only_captures) {
            all.extend(step.paths().into_iter().map(|path| movement(step, path)));
        }
        if rule.nature == Nature::Pawn {
            all.push(Self::triple_step(side, regions.triple_step));
        }
        let follows_lines =
            [Nature::King, Nature::Wazir, Nature::Soldier, Nature::Rook, Nature::JanggiCannon];
        if follows_lines.contains(&rule.nature) && rules.diagonal_lines.meets(size) {
            let diagonals: Vec<Self> =
                all.iter().flat_map(|it| it.along(rules.diagonal_lines)).collect();
            all.extend(diagonals);
        }
        all.retain_mut(|Self { path, origins, .. }| {
            let Some(wrapped) = path.clone().wrapped(size.periods()) else { return false };
            *path = wrapped;
            let longest = path.ways().take_while(|way| size.spans(way.landing())).last();
            path.range = longest.map_or(0, Way::jumps);
            path.range > 0 && origins.meets(size)
        });
        all
    }

    fn triple_step(side: Side, origins: Region) -> Self {
        let ahead = |ranks: i64| Offset::new(0, if side == Side::White { ranks } else { -ranks });
        Self {
            path: Path::lame_leap(ahead(3), smallvec![ahead(1), ahead(2)]),
            origins,
            landings: None,
            is_first_move: true,
            moves: true,
            captures: false,
        }
    }

    /// A movement along a file also goes along the diagonal `lines` on either side of it.
    fn along(&self, lines: Region) -> impl Iterator<Item = Self> {
        let Offset { dx, dy } = self.path.jump;
        let is_along_file =
            (dx, dy.abs()) == (0, 1) && self.path.is_straight() && !self.is_first_move;
        [-1, 1].into_iter().filter(move |_| is_along_file).map(move |dx| Self {
            path: self.path.with_jump(Offset::new(dx, dy)),
            origins: lines,
            landings: Some(lines),
            ..*self
        })
    }

    #[inline]
    pub fn may_land(&self, size: BoardSize, square: usize) -> bool {
        self.landings.as_ref().is_none_or(|landings| landings.has(size.place(square)))
    }

    /// A double step is known by its ends alone, so it must take the shorter way round a board that
    /// wraps.
    pub fn check_first_move(&self, size: BoardSize) -> Result<()> {
        let is_short =
            |by: Offset| [by, by.reversed()].iter().all(|&it| size.periods().shortest(it) == it);
        if self.is_first_move && self.moves && !self.path.ways().map(Way::landing).all(is_short) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a first move that goes half-way round the board, or more, is not supported",
            )
            .with_help("use a larger board, or set doubleStep = false"));
        }
        Ok(())
    }

    /// The fewest ranks that a move takes `side`'s piece forward.
    pub fn advance(&self, side: Side) -> i64 {
        let ranks = self.path.ways().map(|way| way.landing().dy);
        ranks.map(|dy| if side == Side::White { dy } else { -dy }).min().unwrap_or(0)
    }

    /// Where `way` leads from `place`, if it stays on the board. It need not be allowed from there.
    #[inline(always)]
    pub fn target(&self, size: BoardSize, place: (usize, usize), way: Way<'_>) -> Option<usize> {
        size.beside(place, way.landing()).filter(|_| !self.path.strays() || stays(size, place, way))
    }

    /// The moves from `place` that stay on the board, nearest first, each with its target. They need
    /// not be allowed from there.
    #[inline]
    pub fn ways_on_board(
        &self,
        size: BoardSize,
        place: (usize, usize),
    ) -> impl Iterator<Item = (Way<'_>, usize)> {
        let ways = self.path.ways().map(move |way| Some((way, self.target(size, place, way)?)));
        // Only a move that strays can be on the board when a shorter one is not.
        ways.take_while(|way| way.is_some() || self.path.strays()).flatten()
    }

    /// Those of them that are allowed from there.
    #[inline]
    pub fn ways_from(
        &self,
        size: BoardSize,
        place: (usize, usize),
    ) -> impl Iterator<Item = (Way<'_>, usize)> {
        let may_start = self.origins.has(place);
        let ways = self.ways_on_board(size, place).take_while(move |_| may_start);
        ways.filter(move |&(_, to)| self.may_land(size, to))
    }

    /// The squares passed between `from` and `to`, if this movement makes that move among `cells`.
    pub fn passage(
        &self,
        size: BoardSize,
        (from, to): (usize, usize),
        cells: &[Cell],
    ) -> Option<Vec<usize>> {
        let place = size.place(from);
        let (way, _) = self.ways_from(size, place).find(|&(_, target)| target == to)?;
        let is_occupied = |by| size.beside(place, by).is_none_or(|at| cells[at] != Cell::EMPTY);
        let passed = way.passed().filter_map(|(by, _)| size.beside(place, by));
        way.is_open(is_occupied).then(|| passed.collect())
    }
}

/// Whether every square that `way` passes from `place` is on the board.
#[inline(never)]
fn stays(size: BoardSize, place: (usize, usize), way: Way<'_>) -> bool {
    way.passed().all(|(by, _)| size.beside(place, by).is_some())
}
