//! The types of piece in a variant, and pieces on the board.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::board_size::Region;
use super::cell::{TypeId, TypeSet};
use super::definition::{Nature, PieceRule};
use super::look::Label;
use crate::text::quoted;
use crate::{Error, Piece, Side, Square};

/// Which of a variant's types of piece is meant. Index the [`Variant`](super::Variant) with it for
/// the [`PieceType`].
///
/// It prints as White's piece in a FEN: `N`, or `+P` for a promoted form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role(pub(super) u8);

// A role is a letter, and so needs no variant to be printed. The engine goes by `TypeId`.
impl Role {
    const PROMOTED: u8 = 32;

    pub(crate) fn of(capital: u8) -> Self {
        Self(capital - b'A')
    }

    pub(crate) fn promoted(self) -> Self {
        Self(self.0 | Self::PROMOTED)
    }

    /// A number below 64.
    pub(super) fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    /// The capital letter that stands for the piece in a FEN. A promoted form keeps its old letter.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0 % Self::PROMOTED)
    }

    /// Whether this is a promoted form, as in shogi. A pawn that became a queen is just a queen.
    pub fn is_promoted(self) -> bool {
        self.0 >= Self::PROMOTED
    }

    pub(crate) fn write(self, side: Side, out: &mut impl Write) -> fmt::Result {
        if self.is_promoted() {
            out.write_char('+')?;
        }
        let letter = self.letter();
        out.write_char(if side == Side::White { letter } else { letter.to_ascii_lowercase() })
    }

    fn pad(self, side: Side, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(side, &mut text)?;
        f.pad(&text)
    }
}

/// Reads `N` or `+P`, in either case.
impl FromStr for Role {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match *text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Ok(Self::of(letter.to_ascii_uppercase())),
            [b'+', letter] if letter.is_ascii_alphabetic() => text[1..].parse().map(Self::promoted),
            _ => Err(Error::malformed(format!("{} is not the letter of a piece", quoted(text)))),
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pad(Side::White, f)
    }
}

impl fmt::Debug for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Role({self})")
    }
}

/// One type of piece in a variant: its letter, its name and how it moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceType {
    pub(crate) role: Role,
    pub(crate) rule: PieceRule,
    pub(crate) label: Label,
    pub(super) promotes_as_pawn: bool,
    /// This type, and the others that move by the same definition: shogi's gold and all that
    /// promote to one. Rules that count the pieces of a type count the whole family.
    pub(super) family: TypeSet,
    /// For each side, where the piece may land, if it is confined.
    pub(crate) mobility: [Option<Region>; 2],
    pub(crate) promoted_form: Option<TypeId>,
    /// What it is in a hand: the type that it is the promoted form of, or else itself.
    pub(crate) unpromoted: TypeId,
    /// No piece promotes to this one while its side has so many of the family.
    pub(super) promotion_limit: Option<usize>,
}

impl PieceType {
    /// The handle by which moves and positions refer to this type.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The name, such as `knight`. A custom piece that has none is called by its Betza.
    pub fn name(&self) -> &str {
        &self.rule.name
    }

    /// What its players call it, to be shown to people: xiangqi's `rook` is the `chariot`. In most
    /// variants it is the [name](Self::name).
    pub fn local_name(&self) -> &str {
        self.label.name.as_deref().unwrap_or(&self.rule.name)
    }

    /// How it moves and captures, as White plays it.
    pub fn piece(&self) -> &Piece {
        &self.rule.piece
    }

    /// Whether it is a king: it may not be left attacked, and is never captured.
    pub fn is_royal(&self) -> bool {
        self.rule.nature == Nature::King
    }

    /// Whether `side`'s piece may land on a file and a rank.
    pub(crate) fn may_stand_on(&self, side: Side, place: (usize, usize)) -> bool {
        self.mobility[side as usize].is_none_or(|region| region.has(place))
    }

    /// Whether it promotes as a pawn does, for either side.
    pub fn is_pawn(&self) -> bool {
        self.promotes_as_pawn
    }
}

/// A piece on its square. It prints as its letter in a FEN: a capital for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedPiece {
    pub(super) square: Square,
    pub(super) side: Side,
    pub(super) role: Role,
}

impl PlacedPiece {
    #[cfg(feature = "serde")]
    pub(crate) fn new(square: Square, side: Side, role: Role) -> Self {
        Self { square, side, role }
    }

    /// Where it stands.
    pub fn square(self) -> Square {
        self.square
    }

    /// Whose it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// Its type.
    pub fn role(self) -> Role {
        self.role
    }
}

impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.role.pad(self.side, f)
    }
}
