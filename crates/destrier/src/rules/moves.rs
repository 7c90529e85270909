use std::fmt;

use super::engine::Cell;
use super::{Grid, Role};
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

const ORIGIN: Field = (0, 10);
const TARGET: Field = (10, 10);
const TAG: Field = (20, 4);
/// The cell that is captured, which may be the empty one.
const CAPTURED: Field = (24, 8);
/// The codes of the piece that leaves and of the piece that arrives.
const MOVER: Field = (32, 6);
const PLACED: Field = (38, 6);
const ROLE: Field = (44, 6);
/// The new role in a promotion, or the rook's file in castling.
const DETAIL: Field = (50, 6);
/// The board's width, which turns square numbers into squares.
const FILES: Field = (56, 5);
const CLOCK: Field = (61, 2);

/// The values of the `CLOCK` field: what the piece's quiet moves do to the halfmove clock.
pub(super) mod clock {
    pub const RESETS: usize = 1;
    /// They reset it unless the piece could move back.
    pub const MAY_RESET: usize = 2;
}

/// The values of the `TAG` field. Up to `PROMOTION`, a move touches its two squares only.
pub(crate) mod tag {
    pub const PLAIN: usize = 0;
    pub const DOUBLE_STEP: usize = 1;
    pub const PROMOTION: usize = 2;
    pub const EN_PASSANT: usize = 3;
    /// On the kingside; the next value is the queenside.
    pub const CASTLING: usize = 4;
    pub const NULL: usize = 6;
}

impl Move {
    /// The square that the piece leaves. For a null move it is a1.
    ///
    /// It may equal [`to`](Self::to): a king can castle without moving, and if a later release
    /// adds drops, both will be the square that is dropped on. The [kind](Self::kind) tells which.
    #[inline]
    pub fn from(self) -> Square {
        self.grid().square(self.origin())
    }

    /// The square on which the piece lands: in castling, the king. For a null move it is a1.
    #[inline]
    pub fn to(self) -> Square {
        self.grid().square(self.target())
    }

    /// Who moves.
    #[inline]
    pub fn side(self) -> Side {
        self.mover().side()
    }

    /// The type of the piece that moves, before any promotion. For a null move it means nothing.
    #[inline]
    pub fn role(self) -> Role {
        Role(self.get(ROLE) as u8)
    }

    /// What the piece becomes, if it promotes.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        (self.tag() == tag::PROMOTION).then(|| Role(self.get(DETAIL) as u8))
    }

    /// Whether the move captures, en passant included.
    #[inline]
    pub fn is_capture(self) -> bool {
        self.captured() != Cell::EMPTY
    }

    /// What sort of move it is.
    #[inline]
    pub fn kind(self) -> MoveKind {
        match (self.tag(), self.is_capture()) {
            (tag::PLAIN, false) => MoveKind::Quiet,
            (tag::PLAIN, true) => MoveKind::Capture,
            (tag::DOUBLE_STEP, _) => MoveKind::DoubleStep,
            (tag::PROMOTION, false) => MoveKind::Promotion,
            (tag::PROMOTION, true) => MoveKind::PromotionCapture,
            (tag::EN_PASSANT, _) => MoveKind::EnPassant,
            (tag::NULL, _) => MoveKind::Null,
            _ => MoveKind::Castling,
        }
    }

    #[inline(always)]
    fn get(self, (low, width): Field) -> usize {
        (self.0 >> low) as usize & ((1 << width) - 1)
    }

    /// Fills in a field that is still zero.
    #[inline(always)]
    fn with(self, (low, _): Field, value: usize) -> Self {
        Self(self.0 | (value as u64) << low)
    }

    fn grid(self) -> Grid {
        Grid { files: self.get(FILES), ranks: super::MAX_SIDE }
    }

    /// What all moves of one piece have in common.
    pub(super) fn template(grid: Grid, cell: Cell, role: Role) -> Self {
        let moved = Self(0).with(MOVER, cell.code()).with(PLACED, cell.code());
        moved.with(ROLE, role.0.into()).with(FILES, grid.files)
    }

    pub(super) fn timed(self, clock: usize) -> Self {
        self.with(CLOCK, clock)
    }

    #[inline(always)]
    pub(super) fn clock(self) -> usize {
        self.get(CLOCK)
    }

    #[inline(always)]
    pub(super) fn leaving(self, from: usize) -> Self {
        self.with(ORIGIN, from)
    }

    #[inline(always)]
    pub(super) fn landing(self, to: usize, captured: Cell) -> Self {
        self.with(TARGET, to).with(CAPTURED, captured.0.into())
    }

    #[inline(always)]
    pub(super) fn tagged(self, tag: usize) -> Self {
        self.with(TAG, tag)
    }

    /// This move, with the piece turning into the one whose template is `into`.
    #[inline]
    pub(super) fn promoting(self, into: Self) -> Self {
        let unplaced = Self(self.0 ^ Self(0).with(PLACED, self.get(PLACED)).0);
        unplaced.tagged(tag::PROMOTION).with(PLACED, into.get(MOVER)).with(DETAIL, into.get(ROLE))
    }

    /// `wing` is 0 for the kingside and 1 for the queenside.
    #[inline(always)]
    pub(super) fn castling(self, wing: usize, rook_file: usize) -> Self {
        self.tagged(tag::CASTLING + wing).with(DETAIL, rook_file)
    }

    #[inline(always)]
    pub(crate) fn origin(self) -> usize {
        self.get(ORIGIN)
    }

    #[inline(always)]
    pub(crate) fn target(self) -> usize {
        self.get(TARGET)
    }

    #[inline(always)]
    pub(super) fn tag(self) -> usize {
        self.get(TAG)
    }

    #[inline(always)]
    pub(super) fn captured(self) -> Cell {
        Cell(self.get(CAPTURED) as u8)
    }

    #[inline(always)]
    pub(crate) fn mover(self) -> Cell {
        Cell::from_code(self.get(MOVER))
    }

    #[inline(always)]
    pub(crate) fn placed(self) -> Cell {
        Cell::from_code(self.get(PLACED))
    }

    /// 0 for castling on the kingside, and 1 on the queenside.
    #[inline(always)]
    pub(crate) fn wing(self) -> Option<usize> {
        self.tag().checked_sub(tag::CASTLING).filter(|&wing| wing < 2)
    }

    /// Where the rook starts and lands, if this is castling.
    #[inline]
    pub(crate) fn rook_move(self) -> Option<(usize, usize)> {
        let (wing, king) = (self.wing()?, self.target());
        let start = king - self.grid().place(king).0 + self.get(DETAIL);
        Some((start, king + 2 * wing - 1))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({} {}{}", self.role(), self.from(), self.to())?;
        if let Some(role) = self.promotion() {
            write!(f, "={role}")?;
        }
        write!(f, " {})", self.kind())
    }
}
