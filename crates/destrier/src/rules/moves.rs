use std::fmt;

use super::board_size::{BoardSize, MAX_SIDE};
use super::cell::Cell;
use super::piece_type::{PlacedPiece, Role};
use crate::{Side, Square};

/// What sort of move a [`Move`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// To an empty square, and nothing more.
    Quiet,
    /// Onto an enemy piece.
    Capture,
    /// A step that is allowed as a first move only, such as a pawn's double step.
    DoubleStep,
    /// A capture on a square that a double step has just passed.
    EnPassant,
    /// King and rook together.
    Castling,
    /// A promotion on an empty square.
    Promotion,
    /// A promotion that also captures.
    PromotionCapture,
    /// A passed turn, as annotators use. It is never among the legal moves.
    Null,
    /// A piece comes from the hand.
    Drop,
    /// A passed turn that the variant allows, as janggi does. It may [place a wall](Move::wall).
    Pass,
    /// A promoted form turns back, on an empty square.
    Demotion,
    /// A demotion that also captures.
    DemotionCapture,
}

/// Writes the name in lower case, with hyphens: `double-step`.
impl fmt::Display for MoveKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Quiet => "quiet",
            Self::Capture => "capture",
            Self::DoubleStep => "double-step",
            Self::EnPassant => "en-passant",
            Self::Castling => "castling",
            Self::Promotion => "promotion",
            Self::PromotionCapture => "promotion-capture",
            Self::Null => "null",
            Self::Drop => "drop",
            Self::Pass => "pass",
            Self::Demotion => "demotion",
            Self::DemotionCapture => "demotion-capture",
        })
    }
}

/// A move in one position, which is the only source of moves and the judge of how one is written.
///
/// ```
/// use destrier::rules::{MoveKind, Variant};
///
/// let position = Variant::chess().start();
/// let push = position.parse_move("e4")?;
/// assert_eq!((push.from(), push.to()), ("e2".parse()?, "e4".parse()?));
/// assert_eq!((push.role().letter(), push.kind()), ('P', MoveKind::DoubleStep));
/// assert_eq!(position.uci(push), "e2e4");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

/// A field of a move: its lowest bit and its width.
type Field = (u32, u32);

/// The lowest field, so that a target is filled in without a shift.
const TARGET: Field = (0, 10);
/// A drop has none, so that all drops of a piece differ in their targets alone.
const ORIGIN: Field = (10, 10);
const TAG: Field = (20, 4);
/// The side and the type of the piece that moves.
const PIECE: Field = (24, 6);
// A move has no variant to ask, so it carries the piece's letter and the board's width as well.
const ROLE: Field = (30, 6);
const FILES: Field = (36, 5);
/// The new role in a promotion or a demotion, or the rook's file in castling.
const DETAIL: Field = (41, 6);
/// The second thing that a move puts on the board, if any: a gated piece's role plus 1, or `WALL`.
const PLACED: Field = (47, 6);
const WALL: usize = 63;
/// The square on which it goes.
const PLACE: Field = (53, 10);
/// The highest bit, so that one shift puts it in place and drops all other bits.
const CAPTURE: Field = (63, 1);

/// What a move does beyond taking one piece from its origin to its target.
///
/// A move holds its number, which [`Move::tag`] must turn back. The normal moves come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Plain,
    DoubleStep,
    Promotion,
    EnPassant,
    KingsideCastling,
    QueensideCastling,
    Null,
    Drop,
    Pass,
    Demotion,
}

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Toward the last file.
    Kingside,
    /// Toward the a-file.
    Queenside,
}

impl Wing {
    pub(crate) const BOTH: [Self; 2] = [Self::Kingside, Self::Queenside];

    /// The wing on which a king castles with a rook, given their squares.
    pub(crate) fn toward((king, rook): (usize, usize)) -> Self {
        if rook < king { Self::Queenside } else { Self::Kingside }
    }

    /// The number of `side`'s right to castle here: White's two rights come first.
    #[inline(always)]
    pub(crate) fn right(self, side: Side) -> usize {
        2 * side as usize + self as usize
    }

    /// Where the rook lands: beside the king, toward the middle.
    #[inline(always)]
    pub(crate) fn rook_target(self, king_target: usize) -> usize {
        match self {
            Self::Kingside => king_target.wrapping_sub(1),
            Self::Queenside => king_target + 1,
        }
    }
}

impl Move {
    /// The square that the piece leaves. For a null move it is a1.
    ///
    /// It may equal [`to`](Self::to): a king can castle without moving, and a sittuyin pawn can
    /// promote where it stands. In a drop both are the square that is dropped on. In a pass both are
    /// the king's square, or else that of the side's first piece. The [kind](Self::kind) tells which.
    #[inline]
    pub fn from(self) -> Square {
        self.size().square(if self.is_drop() { self.target() } else { self.origin() })
    }

    /// The square on which the piece lands: in castling, the king. For a null move it is a1.
    #[inline]
    pub fn to(self) -> Square {
        self.size().square(self.target())
    }

    /// Who moves.
    #[inline]
    pub fn side(self) -> Side {
        self.piece().side()
    }

    /// The type of the piece that moves, before any promotion. For a null move it means nothing.
    #[inline]
    pub fn role(self) -> Role {
        Role(self.get(ROLE) as u8)
    }

    /// What the piece becomes, if it promotes or is demoted.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        matches!(self.tag(), Tag::Promotion | Tag::Demotion).then(|| Role(self.get(DETAIL) as u8))
    }

    /// The piece that enters from the hand on a square that the move leaves, as in Seirawan chess.
    #[inline]
    pub fn gated(self) -> Option<PlacedPiece> {
        let (role, square) = self.gate()?;
        Some(PlacedPiece { square: self.size().square(square), side: self.side(), role })
    }

    /// The square on which the move places a wall, or the duck.
    #[inline]
    pub fn wall(self) -> Option<Square> {
        self.wall_square().map(|square| self.size().square(square))
    }

    /// Whether the move captures, en passant included.
    #[inline]
    pub fn is_capture(self) -> bool {
        self.get(CAPTURE) != 0
    }

    /// What sort of move it is.
    #[inline]
    pub fn kind(self) -> MoveKind {
        match (self.tag(), self.is_capture()) {
            (Tag::Plain, false) => MoveKind::Quiet,
            (Tag::Plain, true) => MoveKind::Capture,
            (Tag::DoubleStep, _) => MoveKind::DoubleStep,
            (Tag::Promotion, false) => MoveKind::Promotion,
            (Tag::Promotion, true) => MoveKind::PromotionCapture,
            (Tag::EnPassant, _) => MoveKind::EnPassant,
            (Tag::KingsideCastling | Tag::QueensideCastling, _) => MoveKind::Castling,
            (Tag::Null, _) => MoveKind::Null,
            (Tag::Drop, _) => MoveKind::Drop,
            (Tag::Pass, _) => MoveKind::Pass,
            (Tag::Demotion, false) => MoveKind::Demotion,
            (Tag::Demotion, true) => MoveKind::DemotionCapture,
        }
    }

    /// The move as its two squares, or as its piece and one square if it is a drop.
    pub(crate) fn squares_text(self) -> String {
        match self.is_drop() {
            true => format!("{}@{}", self.role(), self.to()),
            false => format!("{}{}", self.from(), self.to()),
        }
    }

    #[inline(always)]
    pub(crate) fn is_drop(self) -> bool {
        self.get(TAG) == Tag::Drop as usize
    }

    /// Whether a piece on the board does something: it is no drop, no pass and no null move.
    #[inline(always)]
    pub(crate) fn moves_a_piece(self) -> bool {
        !matches!(self.tag(), Tag::Null | Tag::Drop | Tag::Pass)
    }

    /// Whether it puts a second thing on the board: a gated piece or a wall.
    #[inline(always)]
    pub(crate) fn has_placement(self) -> bool {
        self.get(PLACED) != 0
    }

    /// The move without its gated piece or its wall.
    #[inline(always)]
    pub(crate) fn bare(self) -> Self {
        Self(self.0 & !Self::BLANK.with(PLACED, WALL).with(PLACE, (1 << PLACE.1) - 1).0)
    }

    #[inline(always)]
    pub(crate) fn gate(self) -> Option<(Role, usize)> {
        let placed = self.get(PLACED);
        (placed != 0 && placed != WALL).then(|| (Role(placed as u8 - 1), self.get(PLACE)))
    }

    #[inline(always)]
    pub(crate) fn wall_square(self) -> Option<usize> {
        (self.get(PLACED) == WALL).then(|| self.get(PLACE))
    }

    /// The square that the piece leaves. For a drop it means nothing.
    #[inline(always)]
    pub(crate) fn origin(self) -> usize {
        self.get(ORIGIN)
    }

    #[inline(always)]
    pub(crate) fn target(self) -> usize {
        self.get(TARGET)
    }

    /// The piece that moves, before any promotion.
    #[inline(always)]
    pub(crate) fn piece(self) -> Cell {
        Cell::unpacked(self.get(PIECE))
    }

    #[inline(always)]
    pub(super) fn tag(self) -> Tag {
        match self.get(TAG) {
            0 => Tag::Plain,
            1 => Tag::DoubleStep,
            2 => Tag::Promotion,
            3 => Tag::EnPassant,
            4 => Tag::KingsideCastling,
            5 => Tag::QueensideCastling,
            6 => Tag::Null,
            7 => Tag::Drop,
            8 => Tag::Pass,
            _ => Tag::Demotion,
        }
    }

    /// Whether the move does no more than take a piece to its target and capture what is there.
    #[inline(always)]
    pub(crate) fn is_normal(self) -> bool {
        self.get(TAG) <= Tag::DoubleStep as usize
    }

    /// The wing, if this is castling.
    #[inline(always)]
    pub(crate) fn wing(self) -> Option<Wing> {
        match self.tag() {
            Tag::KingsideCastling => Some(Wing::Kingside),
            Tag::QueensideCastling => Some(Wing::Queenside),
            _ => None,
        }
    }

    /// Where the rook starts and lands, if this is castling.
    #[inline]
    pub(crate) fn rook_move(self) -> Option<(usize, usize)> {
        let (wing, king) = (self.wing()?, self.target());
        let start = king - self.size().place(king).0 + self.get(DETAIL);
        Some((start, wing.rook_target(king)))
    }

    #[inline(always)]
    fn get(self, (low, width): Field) -> usize {
        (self.0 >> low) as usize & ((1 << width) - 1)
    }

    fn size(self) -> BoardSize {
        BoardSize::flat(self.get(FILES), MAX_SIDE)
    }
}

// Building moves. Each step fills in a field that is still zero.
impl Move {
    /// Fills the unused part of a list.
    pub(super) const BLANK: Self = Self(0);

    /// What all moves of one piece have in common.
    pub(super) fn template(size: BoardSize, piece: Cell, role: Role) -> Self {
        Self::BLANK.with(PIECE, piece.packed()).with(ROLE, role.0.into()).with(FILES, size.files)
    }

    #[inline(always)]
    pub(super) fn leaving(self, from: usize) -> Self {
        self.with(ORIGIN, from)
    }

    #[inline(always)]
    pub(super) fn landing(self, to: usize) -> Self {
        self.with(TARGET, to)
    }

    /// Marks the move as a capture if the lowest bit of `bits` is set.
    #[inline(always)]
    pub(super) fn capturing_if(self, bits: u64) -> Self {
        Self(self.0 | bits << CAPTURE.0)
    }

    #[inline(always)]
    pub(super) fn tagged(self, tag: Tag) -> Self {
        self.with(TAG, tag as usize)
    }

    #[inline(always)]
    pub(super) fn promoting(self, role: Role) -> Self {
        self.tagged(Tag::Promotion).with(DETAIL, role.0.into())
    }

    #[inline(always)]
    pub(super) fn demoting(self, role: Role) -> Self {
        self.tagged(Tag::Demotion).with(DETAIL, role.0.into())
    }

    #[inline(always)]
    pub(super) fn gating(self, role: Role, square: usize) -> Self {
        self.with(PLACED, usize::from(role.0) + 1).with(PLACE, square)
    }

    #[inline(always)]
    pub(super) fn walling(self, square: usize) -> Self {
        self.with(PLACED, WALL).with(PLACE, square)
    }

    #[inline(always)]
    pub(super) fn castling(self, wing: Wing, rook_file: usize) -> Self {
        let tag = match wing {
            Wing::Kingside => Tag::KingsideCastling,
            Wing::Queenside => Tag::QueensideCastling,
        };
        self.tagged(tag).with(DETAIL, rook_file)
    }

    #[inline(always)]
    fn with(self, (low, _): Field, value: usize) -> Self {
        Self(self.0 | (value as u64) << low)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({} {}{}", self.role(), self.from(), self.to())?;
        if let Some(role) = self.promotion() {
            write!(f, "={role}")?;
        }
        if let Some(gated) = self.gated() {
            write!(f, "/{}{}", gated.role(), gated.square())?;
        } else if let Some(wall) = self.wall() {
            write!(f, ",{wall}")?;
        }
        write!(f, " {})", self.kind())
    }
}
