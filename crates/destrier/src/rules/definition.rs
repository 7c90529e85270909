//! The rules of a variant, as plain data. The builder and the ini reader fill this in.

use std::collections::BTreeMap;

use super::{Grid, Region, Verdict};
use crate::{Piece, Side};

/// The orthodox pawn, with its double step.
pub(crate) const PAWN: &str = "fmWfceFifmnD";

/// The place of a piece's definition. It outlives the piece's letter, which a variant may change.
pub(crate) type Slot = u8;

/// A set of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slots(pub u64);

impl Slots {
    pub const NONE: Self = Self(0);
    /// The slot that stands for all of a side's pieces together.
    pub const ANY: Slot = 63;

    pub const fn of(slot: Slot) -> Self {
        Self(1 << slot)
    }

    pub fn has(self, slot: Slot) -> bool {
        self.0 >> slot & 1 != 0
    }

    /// Whether `slot` is in the set, or the set stands for every piece.
    pub fn covers(self, slot: Slot) -> bool {
        self.has(slot) || self.has(Self::ANY)
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0 |= 1 << slot;
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0 &= !(1 << slot);
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        (0..64).filter(move |&slot| self.has(slot))
    }
}

/// What the rules say of a piece beyond its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    Plain,
    /// May not be left attacked, and is never captured.
    King,
    /// The orthodox pawn: always promotes and captures en passant, may have a triple step, survives
    /// a blast beside it, and has no letter in SAN.
    Pawn,
    /// Keeps to its file until it reaches the soldiers' promotion rank.
    Soldier,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PieceRule {
    /// A capital.
    pub letter: u8,
    pub san_letter: u8,
    pub name: String,
    pub piece: Piece,
    pub nature: Nature,
}

/// The rules that may differ between White and Black.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SideRules {
    /// Where each restricted piece may land.
    pub mobility: BTreeMap<Slot, Region>,
    pub promotion_region: Region,
    /// The pieces that promote as pawns do, and what they may become.
    pub promoting: Slots,
    pub promotions: Slots,
    pub double_step_region: Region,
    pub triple_step_region: Region,
    /// Where this side may capture en passant, and with what.
    pub en_passant_region: Region,
    pub en_passant_capturers: Slots,
    /// The pieces whose irreversible moves reset the halfmove clock.
    pub clock_resetters: Slots,
    pub castling_kings: Slots,
    pub castling_rooks: Slots,
    pub flag_pieces: Slots,
    pub flag_region: Region,
}

/// Files and ranks count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CastlingRule {
    pub allowed: bool,
    /// Counted from each side's own edge.
    pub rank: usize,
    /// Where the king lands, on the kingside and on the queenside.
    pub king_targets: [usize; 2],
    /// Which piece is the king, if the rank has several that could be.
    pub king_file: usize,
    /// Where the search for the rook that `K` or `Q` means begins.
    pub rook_files: [usize; 2],
    /// Whether castling takes away the opponent's right on the same wing.
    pub opposite: bool,
}

/// The game ends when a side is down to `count` pieces of one of the `pieces`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extinction {
    /// For the side that ran out.
    pub verdict: Option<Verdict>,
    pub pieces: Slots,
    pub count: usize,
    /// How many the other side must still have.
    pub opponent_count: usize,
    /// Whether the side that ran out gets a move in which to draw level.
    pub claim: bool,
    /// Whether the last such pieces are guarded as kings are.
    pub pseudo_royal: bool,
    /// Whether an attack on all of them at once is check.
    pub duple_check: bool,
}

/// The game ends when a side has `count` flag pieces in its flag region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flag {
    pub count: usize,
    /// Whether one is enough when the region is full.
    pub blocked_win: bool,
    /// Whether the other side gets one more move.
    pub reply: bool,
    /// Whether the pieces must be unattacked.
    pub safe: bool,
}

/// The game ends when a side has `length` pieces in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Connect {
    pub length: usize,
    pub pieces: Slots,
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
    /// For the side that made the row.
    pub verdict: Verdict,
}

/// Who wins a game that would be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieBreak {
    Side(Side),
    MorePieces,
}

/// Each verdict is for the side to move, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub grid: Grid,
    pub pieces: BTreeMap<Slot, PieceRule>,
    pub sides: [SideRules; 2],
    /// What a piece may turn into, as in shogi.
    pub promoted_forms: BTreeMap<Slot, Slot>,
    pub promotion_limits: BTreeMap<Slot, usize>,
    pub pawns_must_promote: bool,
    pub pieces_must_promote: bool,
    /// Whether a piece may not land where it could never move again.
    pub dead_ends_illegal: bool,
    pub soldier_promotion_rank: usize,
    pub castling: CastlingRule,
    pub chess960: bool,
    pub checks_allowed: bool,
    pub must_capture: bool,
    /// Whether the kings may not see each other along a file or a rank.
    pub facing_kings_illegal: bool,
    /// Whether a king in check may move only to capture the lone checker.
    pub checked_king_stays: bool,
    pub blast: bool,
    pub blast_immune: Slots,
    /// The pieces that cannot capture their own kind.
    pub mutually_immune: Slots,
    pub checkmate: Verdict,
    pub stalemate: Verdict,
    /// Whether the stalemate verdict goes to the side with fewer pieces.
    pub stalemate_by_count: bool,
    pub counts_checks: bool,
    pub extinction: Extinction,
    pub flag: Flag,
    pub connect: Connect,
    /// The 50 of the 50-move rule, or 0 for none.
    pub move_limit: usize,
    /// The 3 of threefold repetition, or 0 for none.
    pub repetition_limit: usize,
    pub repetition: Verdict,
    /// Whether the repetition verdict is White's, whoever is to move.
    pub repetition_for_white: bool,
    pub perpetual_check_loses: bool,
    pub tie_break: Option<TieBreak>,
    /// Whether a FEN may carry makruk's count, which is skipped.
    pub fen_has_count: bool,
}

impl Rules {
    /// The rules of chess on `grid`, without any pieces.
    pub fn new(grid: Grid) -> Self {
        let last = grid.ranks.saturating_sub(1).min(super::MAX_SIDE - 1);
        let within = Grid { ranks: last + 1, ..grid };
        let side = |side| SideRules {
            mobility: BTreeMap::new(),
            promotion_region: within.zone(side, last..=last),
            promoting: Slots::NONE,
            promotions: Slots::NONE,
            double_step_region: within.zone(side, 1..=1),
            triple_step_region: Region::NONE,
            en_passant_region: Region::ALL,
            en_passant_capturers: Slots::NONE,
            clock_resetters: Slots::NONE,
            castling_kings: Slots::NONE,
            castling_rooks: Slots::NONE,
            flag_pieces: Slots::of(Slots::ANY),
            flag_region: Region::NONE,
        };
        Self {
            grid,
            pieces: BTreeMap::new(),
            sides: Side::BOTH.map(side),
            promoted_forms: BTreeMap::new(),
            promotion_limits: BTreeMap::new(),
            pawns_must_promote: true,
            pieces_must_promote: false,
            dead_ends_illegal: false,
            soldier_promotion_rank: 0,
            castling: CastlingRule {
                allowed: true,
                rank: 0,
                king_targets: [6, 2],
                king_file: 4,
                rook_files: [super::MAX_SIDE - 1, 0],
                opposite: false,
            },
            chess960: false,
            checks_allowed: true,
            must_capture: false,
            facing_kings_illegal: false,
            checked_king_stays: false,
            blast: false,
            blast_immune: Slots::NONE,
            mutually_immune: Slots::NONE,
            checkmate: Verdict::Loss,
            stalemate: Verdict::Draw,
            stalemate_by_count: false,
            counts_checks: false,
            extinction: Extinction::default(),
            flag: Flag { count: 1, blocked_win: false, reply: false, safe: false },
            connect: Connect {
                length: 0,
                pieces: Slots::of(Slots::ANY),
                horizontal: true,
                vertical: true,
                diagonal: true,
                verdict: Verdict::Win,
            },
            move_limit: 50,
            repetition_limit: 3,
            repetition: Verdict::Draw,
            repetition_for_white: false,
            perpetual_check_loses: false,
            tie_break: None,
            fen_has_count: false,
        }
    }

    #[inline]
    pub fn side(&self, side: Side) -> &SideRules {
        &self.sides[side as usize]
    }

    /// Whether something other than a lack of moves can stop play at once.
    pub fn has_sudden_ends(&self) -> bool {
        self.extinction.verdict.is_some()
            || self.counts_checks
            || self.connect.length > 0
            || self.sides.iter().any(|side| side.flag_region.meets(self.grid))
    }

    /// Whether the piece in `slot` promotes as a pawn does.
    pub fn promotes(&self, side: Side, slot: Slot) -> bool {
        match self.pieces[&slot].nature {
            Nature::King => false,
            Nature::Pawn => true,
            _ => self.side(side).promoting.has(slot),
        }
    }
}
