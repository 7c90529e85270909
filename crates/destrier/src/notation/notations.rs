//! The notations for moves, by name.

use std::fmt;
use std::str::FromStr;

use super::move_text::FirstRank;
use super::{usi, xiangqi};
use crate::rules::{Move, MoveKind, Position, Variant};
use crate::text::quoted;
use crate::{Error, ErrorKind, Result, Square};

/// A way to write moves. It prints and parses as its name in lower case.
///
/// ```
/// use destrier::Variant;
/// use destrier::notation::Notation;
///
/// let start = Variant::builtin("xiangqi")?.start();
/// let opening = start.parse_move("炮二平五")?;
/// assert_eq!(start.write_move(opening, Notation::Wxf)?, "C2=5");
/// assert_eq!(start.write_move(opening, Notation::Iccs)?, "H2-E2");
/// assert_eq!(start.parse_move_in("h2e2", Notation::Iccs)?, opening);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// [Standard Algebraic Notation](Position::san): `Nf3`.
    #[default]
    San,
    /// The [Universal Chess Interface](Position::uci): `g1f3`.
    Uci,
    /// The Universal Shogi Interface: `7g7f`, `8h2b+`, `P*5e`.
    Usi,
    /// Xiangqi's two squares, with the ranks numbered from 0: `H2-E2`.
    Iccs,
    /// The World Xiangqi Federation's: `C2=5`.
    Wxf,
    /// Xiangqi in simplified Chinese: `炮二平五`. Traditional characters are read too.
    Chinese,
}

impl Notation {
    const ALL: [Self; 6] = [Self::San, Self::Uci, Self::Usi, Self::Iccs, Self::Wxf, Self::Chinese];

    fn name(self) -> &'static str {
        match self {
            Self::San => "san",
            Self::Uci => "uci",
            Self::Usi => "usi",
            Self::Iccs => "iccs",
            Self::Wxf => "wxf",
            Self::Chinese => "chinese",
        }
    }

    /// Makes sure that the moves of `variant` can be written so.
    ///
    /// # Errors
    /// It is a notation of shogi or of xiangqi, and the variant is not one of that game.
    pub fn check(self, variant: &Variant) -> Result<()> {
        let ruleset = variant.ruleset();
        let (game, fits) = match self {
            Self::San | Self::Uci => return Ok(()),
            Self::Usi => ("shogi", ruleset.is_like_shogi()),
            Self::Iccs | Self::Wxf | Self::Chinese => ("xiangqi", ruleset.is_like_xiangqi()),
        };
        if fits && !ruleset.rules.has_placements() {
            return Ok(());
        }
        let message = format!(
            "the notation {self} is for {game} and its variants, and not for {}",
            variant.name()
        );
        Err(Error::new(ErrorKind::Unsupported, message).with_help("use san or uci"))
    }

    pub(crate) fn first_rank(self) -> FirstRank {
        if self == Self::Iccs { FirstRank::Zero } else { FirstRank::One }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| {
            Error::new(ErrorKind::UnknownName, format!("unknown notation {}", quoted(name)))
                .with_help(format!("the notations are {}", Self::ALL.map(Self::name).join(", ")))
        })
    }
}

impl Variant {
    /// Reads a square of this variant's board. In shogi and its variants it may be in USI.
    ///
    /// ```
    /// let shogi = destrier::Variant::builtin("shogi")?;
    /// assert_eq!(shogi.parse_square("7g")?, shogi.parse_square("c3")?);
    /// assert!(shogi.parse_square("j1").is_err());
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is not a square, or that is off the board.
    pub fn parse_square(&self, text: &str) -> Result<Square> {
        let square =
            usi::parse_square(self.ruleset(), text.trim()).unwrap_or_else(|| text.parse())?;
        self.size().board().check(square).map(|()| square)
    }
}

impl Position {
    /// A move in `notation`. What that has no form for, such as a drop in WXF, is written in SAN.
    ///
    /// # Errors
    /// The notation does not [fit](Notation::check) the variant.
    pub fn write_move(&self, played: Move, notation: Notation) -> Result<String> {
        notation.check(self.variant())?;
        let is_plain = || {
            matches!(played.kind(), MoveKind::Quiet | MoveKind::Capture) && self.is_legal(played)
        };
        // A piece that both rides and leaps can have two moves with one direction and number.
        let if_clear = |text: String| {
            if self.parse_move(&text) == Ok(played) { text } else { self.san(played) }
        };
        let in_iccs = |square| FirstRank::Zero.name(square);
        Ok(match notation {
            Notation::Uci => self.uci(played),
            Notation::Usi
                if played.promotion().is_some_and(|role| !role.is_promoted())
                    && !self.variant().rules().demotion =>
            {
                self.san(played)
            }
            Notation::Usi => usi::write(self.variant().size(), played),
            Notation::Iccs if played.is_drop() => {
                format!("{}@{}", played.role(), in_iccs(played.to()))
            }
            Notation::Iccs if played.kind() != MoveKind::Null => {
                let (squares, uci) = (
                    format!("{}-{}", in_iccs(played.from()), in_iccs(played.to())),
                    self.uci(played),
                );
                squares.to_ascii_uppercase()
                    + uci.get(played.squares_text().len()..).unwrap_or_default()
            }
            Notation::Wxf if is_plain() => if_clear(xiangqi::wxf(self, played)),
            Notation::Chinese if is_plain() => if_clear(xiangqi::chinese(self, played)),
            Notation::San | Notation::Iccs | Notation::Wxf | Notation::Chinese => self.san(played),
        })
    }

    /// [Reads](Self::parse_move) a move that is known to be in `notation`. That matters for ICCS:
    /// ranks then count from 0, in SAN too, as XBoard writes it. Moves in other notations are accepted
    /// too.
    ///
    /// # Errors
    /// As for `parse_move`, or the notation does not [fit](Notation::check) the variant.
    pub fn parse_move_in(&self, text: impl AsRef<[u8]>, notation: Notation) -> Result<Move> {
        notation.check(self.variant())?;
        self.parse_bytes(text.as_ref(), notation.first_rank())
    }
}
