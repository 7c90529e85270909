//! The rules of a variant that name no piece: its board, its regions, and how a game ends.

use super::board_size::{BoardSize, MAX_SIDE, Region};
use super::look::Look;
use super::outcome::Verdict;
use crate::{Offset, Side};

/// The squares that mean something to one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Regions {
    pub promotion: Region,
    pub double_step: Region,
    pub triple_step: Region,
    /// Where this side may capture en passant.
    pub en_passant: Region,
    pub flag: Region,
    pub drop: Region,
    /// Where this side may place a wall.
    pub wall: Region,
    /// The two regions that this side wins by joining with a chain of its pieces.
    pub connect: [Region; 2],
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
    /// The rights that win when they are used and lose when they are lost, one bit for each.
    pub winning_rights: u8,
}

/// How pieces get into a hand, and out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drops {
    pub allowed: bool,
    /// Whether a side gets the pieces that it captures.
    pub captures_to_hand: bool,
    /// Whether a partner on another board gets them, as in bughouse.
    pub two_boards: bool,
    /// Whether any piece may be dropped at any time, with no hand.
    pub free: bool,
    /// Whether a side that can drop must.
    pub forced: bool,
    pub may_give_check: bool,
    /// Whether a pawn that has promoted stays what it became when it is captured.
    pub keeps_promotion: bool,
    /// Whether a piece may be dropped in its promoted form.
    pub promoted: bool,
    pub pawns_on_first_rank: bool,
    pub pawns_in_promotion_region: bool,
    pub rooks_on_first_rank_only: bool,
    /// Whether a side's bishops must end up on both shades evenly.
    pub bishops_on_both_shades: bool,
    /// Whether a king or a rook that is dropped on its usual square may castle.
    pub gives_castling: bool,
    /// A piece that may not be doubled is not dropped on a file that has so many of its type.
    pub most_on_file: usize,
    /// Whether the drop of a shogi pawn may not give mate.
    pub pawn_mate_illegal: bool,
}

impl Drops {
    const NONE: Self = Self {
        allowed: false,
        captures_to_hand: false,
        two_boards: false,
        free: false,
        forced: false,
        may_give_check: true,
        keeps_promotion: false,
        promoted: false,
        pawns_on_first_rank: false,
        pawns_in_promotion_region: false,
        rooks_on_first_rank_only: false,
        bishops_on_both_shades: false,
        gives_castling: false,
        most_on_file: 1,
        pawn_mate_illegal: false,
    };
}

/// What the pieces that have not left their first rank may do. Their squares are called gates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gates {
    /// Whether a position keeps track of them.
    pub exist: bool,
    /// Whether a piece from the hand may enter on a gate as it is left, as in Seirawan chess.
    pub admit_pieces: bool,
    /// Whether a king and a fers leap from them, as in Cambodian chess.
    pub allow_leaps: bool,
}

/// Where the wall goes that each move places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Walling {
    /// On any empty square.
    Anywhere,
    /// The same, and the wall of the move before goes.
    Duck,
    /// On a square to which the piece could go next.
    Arrow,
    /// On the square that the piece has left.
    Trail,
    /// At the edge of the board, or beside a wall.
    Edge,
}

/// Whose count ends a game that a side cannot finish. `engine/counting.rs` has the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Makruk,
    Cambodian,
    Asean,
}

/// The game ends when a side is down to `count` pieces of one of the types that the rule lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extinction {
    /// For the side that ran out.
    pub verdict: Option<Verdict>,
    pub count: usize,
    /// How many the other side must still have.
    pub opponent_count: usize,
    /// Whether the side that ran out gets a move in which to draw level.
    pub claim: bool,
    /// Whether the last such pieces may not be left attacked.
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
    /// So does a filled square with sides of this length,
    pub block: usize,
    /// and so do this many pieces on one line, with or without gaps.
    pub collinear: usize,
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
    /// The side whose pieces are worth more, by janggi's points.
    JanggiPoints,
}

/// The rules that name no piece. Each verdict is for the side to move, unless it says otherwise.
///
/// A new field fails to compile in `special.rs` until it has been classed there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub size: BoardSize,
    pub look: Look,
    pub regions: [Regions; 2],
    pub pawns_must_promote: bool,
    pub pieces_must_promote: bool,
    /// Whether a piece takes its promoted form only when it captures.
    pub promotion_needs_capture: bool,
    /// Whether a promoted form turns back wherever a piece would promote.
    pub demotion: bool,
    /// Whether a pawn promotes by a move of its own, as in sittuyin.
    pub sittuyin_promotion: bool,
    /// The squares that diagonal lines join, as in janggi's palaces.
    pub diagonal_lines: Region,
    /// Whether a piece may not land where it could never move again.
    pub dead_ends_illegal: bool,
    pub soldier_promotion_rank: usize,
    pub castling: CastlingRule,
    pub chess960: bool,
    /// The leaps that White's king may make in place of castling, if it has not moved.
    pub king_leaps: Vec<Offset>,
    pub drops: Drops,
    pub gates: Gates,
    pub walling: Option<Walling>,
    /// Whether a side either moves or places a wall, and does not do both.
    pub wall_or_move: bool,
    /// For each side, whether it may pass: at any turn, or when it has no other move.
    pub passing: [bool; 2],
    pub passing_on_stalemate: [bool; 2],
    pub checks_allowed: bool,
    pub must_capture: bool,
    /// Whether the kings may not see each other along a file or a rank.
    pub facing_kings_illegal: bool,
    /// Whether a side whose king sees the other must part them, or end the game by passing.
    pub bikjang: bool,
    /// Whether a king in check may move only to capture the lone checker.
    pub checked_king_stays: bool,
    /// Whether a capture is an explosion, as in atomic chess.
    pub blast: bool,
    /// Whether the pieces that a blast removes round its centre leave walls.
    pub blast_petrifies: bool,
    pub checkmate: Verdict,
    /// Whether a mate wins only if it is given as shatar demands.
    pub shatar_mates: bool,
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
    /// Whether a side loses that repeats the position by chasing a piece, as in xiangqi.
    pub perpetual_chase_loses: bool,
    /// Whether a side loses that moves one piece to and fro, as in janggi.
    pub move_repetition_loses: bool,
    pub counting: Option<Counting>,
    /// Whether a full board ends the game.
    pub full_board_ends: bool,
}

impl Rules {
    /// The rules of chess on `size`.
    pub fn new(size: BoardSize) -> Self {
        let last = size.ranks.saturating_sub(1).min(MAX_SIDE - 1);
        let within = BoardSize { ranks: last + 1, ..size };
        let regions = |side| Regions {
            promotion: within.zone(side, last..=last),
            double_step: within.zone(side, 1..=1),
            triple_step: Region::NONE,
            en_passant: Region::ALL,
            flag: Region::NONE,
            drop: Region::ALL,
            wall: Region::ALL,
            connect: [Region::NONE; 2],
        };
        Self {
            size,
            look: Look::default(),
            regions: Side::BOTH.map(regions),
            pawns_must_promote: true,
            pieces_must_promote: false,
            promotion_needs_capture: false,
            demotion: false,
            sittuyin_promotion: false,
            diagonal_lines: Region::NONE,
            dead_ends_illegal: false,
            soldier_promotion_rank: 0,
            castling: CastlingRule {
                allowed: true,
                rank: 0,
                king_targets: [6, 2],
                king_file: 4,
                rook_files: [MAX_SIDE - 1, 0],
                opposite: false,
                winning_rights: 0,
            },
            chess960: false,
            king_leaps: Vec::new(),
            drops: Drops::NONE,
            gates: Gates::default(),
            walling: None,
            wall_or_move: false,
            passing: [false; 2],
            passing_on_stalemate: [false; 2],
            checks_allowed: true,
            must_capture: false,
            facing_kings_illegal: false,
            bikjang: false,
            checked_king_stays: false,
            blast: false,
            blast_petrifies: false,
            checkmate: Verdict::Loss,
            shatar_mates: false,
            stalemate: Verdict::Draw,
            stalemate_by_count: false,
            counts_checks: false,
            extinction: Extinction::default(),
            flag: Flag { count: 1, blocked_win: false, reply: false, safe: false },
            connect: Connect {
                length: 0,
                block: 0,
                collinear: 0,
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
            perpetual_chase_loses: false,
            move_repetition_loses: false,
            counting: None,
            full_board_ends: false,
        }
    }

    /// Whether a position has hands.
    #[inline]
    pub fn has_hands(&self) -> bool {
        (self.drops.allowed || self.gates.admit_pieces) && !self.drops.free
    }

    /// Whether a side gets the pieces that it captures.
    #[inline]
    pub fn captures_to_hand(&self) -> bool {
        self.drops.captures_to_hand && self.has_hands()
    }

    /// Whether a position remembers which pieces were pawns, since they turn back when captured.
    #[inline]
    pub fn marks_promoted_pawns(&self) -> bool {
        (self.captures_to_hand() && !self.drops.keeps_promotion) || self.drops.two_boards
    }

    /// Whether a move may put a second thing on the board: a piece on a gate, or a wall.
    #[inline]
    pub fn has_placements(&self) -> bool {
        self.walling.is_some() || (self.gates.exist && self.gates.admit_pieces)
    }

    /// Whether `side` can ever pass.
    #[inline]
    pub fn may_pass(&self, side: Side) -> bool {
        self.passing[side as usize] || self.passing_on_stalemate[side as usize]
    }

    /// The king's leaps, as `side` plays them.
    pub fn king_leaps(&self, side: Side) -> impl Iterator<Item = Offset> {
        self.king_leaps
            .iter()
            .map(move |leap| if side == Side::White { *leap } else { leap.reversed() })
    }

    #[inline]
    pub fn regions(&self, side: Side) -> &Regions {
        &self.regions[side as usize]
    }
}
