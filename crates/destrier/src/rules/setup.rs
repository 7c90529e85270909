//! A position before it meets the engine, and the rights that its pieces can bear out.

use super::cell::{Cell, MAX_TYPES, TypeSet};
use super::movement::Movement;
use super::moves::{Move, Tag, Wing};
use super::ruleset::Ruleset;
use crate::Side;
use crate::sort::Sort;

/// All of a position but its pieces. A move overwrites it, and undoing the move puts it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StateInfo {
    pub turn: Side,
    /// One bit for each castling right, numbered by [`Wing::right`].
    pub castling_rights: u8,
    /// One bit for each side whose only king has not moved, in a variant where it may then leap.
    pub leap_rights: u8,
    /// The checks that each side has yet to give.
    pub checks_left: [u8; 2],
    /// The start and the end of the double step just played.
    pub double_step: Option<(u16, u16)>,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
}

impl StateInfo {
    /// The square on which `played`, a move of this position, captures if it does.
    #[inline(always)]
    pub(super) fn victim(&self, played: Move) -> usize {
        match self.double_step {
            Some((_, end)) if played.tag() == Tag::EnPassant => end.into(),
            _ => played.target(),
        }
    }

    /// The first move of a game, with no rights.
    pub fn new(turn: Side) -> Self {
        Self {
            turn,
            castling_rights: 0,
            leap_rights: 0,
            checks_left: [0; 2],
            double_step: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

/// What only some variants keep beside [`StateInfo`]. The others never touch it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct VariantInfo {
    /// For each side, one bit for each file whose square on the castling rank is a gate.
    pub gates: [u32; 2],
    pub count: Count,
    pub last_move: LastMove,
    /// Whether Black made the first move, as in shogi with a handicap. SFEN numbers plies from there.
    pub black_began: bool,
}

/// The count of makruk and its kin, in plies. It runs if there is a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub limit: u16,
    pub plies: u16,
}

/// What the rules need to know of the last move, and the pieces do not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LastMove {
    #[default]
    Ordinary,
    Pass,
    /// The second pass in a row.
    SecondPass,
    /// A pass while the kings faced each other.
    PassInBikjang,
    /// Castling with a right that wins.
    WinningCastling,
}

/// How many pieces each side holds, by type.
pub(crate) type Hands = [[u8; MAX_TYPES]; 2];

/// The squares of the king and the rook of each castling right, numbered by [`Wing::right`].
pub(crate) type CastlingRights = [Option<(usize, usize)>; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub cells: Vec<Cell>,
    pub castling: CastlingRights,
    pub info: StateInfo,
    pub variant_info: VariantInfo,
    pub hands: Hands,
    /// The squares of the pieces that were pawns, where the variant cares.
    pub promoted_pawns: Vec<usize>,
}

impl Ruleset {
    /// The squares on `side`'s castling rank that hold one of its `pieces`, from left to right.
    fn on_castling_rank(&self, cells: &[Cell], side: Side, pieces: TypeSet) -> Vec<usize> {
        let size = self.rules.size;
        let rank = size.rank_for(side, self.rules.castling.rank);
        let squares = rank.into_iter().flat_map(|rank| size.at(0, rank)..size.at(0, rank + 1));
        let fits = |c: Cell| c.is_piece() && c.side() == side && pieces.has(c.piece_type());
        squares.filter(|&square| fits(cells[square])).collect()
    }

    /// The pieces of `side` that could castle as the king, the likeliest first.
    pub fn castling_kings(&self, cells: &[Cell], side: Side) -> Vec<usize> {
        let mut kings = self.on_castling_rank(cells, side, self.lists.side(side).castling_kings);
        kings.order_by_key(|&king| self.rules.size.place(king).0 != self.rules.castling.king_file);
        kings
    }

    /// The pieces of `side` that could castle as the rook, from left to right.
    pub fn castling_rooks(&self, cells: &[Cell], side: Side) -> Vec<usize> {
        self.on_castling_rank(cells, side, self.lists.side(side).castling_rooks)
    }

    /// Whether king and rook land on the board when they castle on `wing`.
    pub fn has_room_to_castle(&self, wing: Wing) -> bool {
        let king = self.rules.castling.king_targets[wing as usize];
        king.max(wing.rook_target(king)) < self.rules.size.files
    }

    /// The double steps by `side`, as start and end, that can just have passed all of `passed`.
    pub fn double_steps_over(
        &self,
        cells: &[Cell],
        side: Side,
        passed: &[usize],
    ) -> Vec<(usize, usize)> {
        let (size, mut steps) = (self.rules.size, Vec::new());
        // The same move may have put a wall where the piece stood.
        let was_left =
            |cell| cell == Cell::EMPTY || (cell == Cell::WALL && self.rules.walling.is_some());
        for piece in self.type_ids().map(|id| Cell::new(id, side)) {
            let movements = Movement::all(self, piece);
            for step in movements.iter().filter(|step| step.is_first_move && step.moves) {
                for from in (0..size.squares()).filter(|&from| was_left(cells[from])) {
                    let fits = |&(from, to): &(usize, usize)| {
                        cells[to] == piece
                            && passed.iter().all(|&square| size.is_between(square, (from, to)))
                            && step.passage(size, (from, to), cells).is_some()
                    };
                    let ends = step.ways_from(size, size.place(from)).map(|(_, to)| (from, to));
                    steps.extend(ends.filter(fits));
                }
            }
        }
        steps.order_by_key(|&(from, to)| from.abs_diff(to));
        steps
    }
}
