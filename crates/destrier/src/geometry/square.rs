use std::fmt;
use std::num::IntErrorKind;
use std::ops::Sub;
use std::str::FromStr;

use super::{MAX_COORDINATE, Offset};
use crate::text::quoted;
use crate::{Error, Result};

/// A square of the plane: file `x`, then rank `y`. a1 is 1,1.
///
/// Both coordinates lie within ±10^18. A square belongs to no board; a [`Board`](super::Board)
/// says whether it has it. Squares sort by file, then rank.
///
/// ```
/// use destrier::{Shade, Square};
///
/// let square: Square = "g2".parse()?;
/// assert_eq!(square, Square::new(7, 2)?);
/// assert_eq!(square.shade(), Shade::Light);
/// assert_eq!("(-3, 5)".parse::<Square>()?.to_string(), "-3,5");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    x: i64,
    y: i64,
}

/// The colour of a square. a1 is dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shade {
    /// The colour of h1.
    Light,
    /// The colour of a1.
    Dark,
}

/// How squares are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SquareStyle {
    /// `g2`. Squares that have no such name are written as numbers.
    #[default]
    Letters,
    /// `7,2`.
    Numbers,
}

impl Square {
    /// The square on file `x` and rank `y`.
    ///
    /// # Errors
    /// A coordinate is beyond ±10^18.
    #[inline]
    pub fn new(x: i64, y: i64) -> Result<Self> {
        Self::checked(x, y).ok_or_else(|| beyond_limit(&format!("{x},{y}")))
    }

    #[inline]
    fn checked(x: i64, y: i64) -> Option<Self> {
        let range = -MAX_COORDINATE..=MAX_COORDINATE;
        (range.contains(&x) && range.contains(&y)).then_some(Self { x, y })
    }

    /// A square whose coordinates are known to be in range.
    #[inline]
    pub(crate) const fn at(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The file: 1 for a.
    #[inline]
    pub const fn x(self) -> i64 {
        self.x
    }

    /// The rank.
    #[inline]
    pub const fn y(self) -> i64 {
        self.y
    }

    /// Light or dark.
    pub const fn shade(self) -> Shade {
        // The lowest bit of the XOR is 0 when x and y are both odd or both even.
        if (self.x ^ self.y) & 1 == 0 { Shade::Dark } else { Shade::Light }
    }

    /// The square `offset` away, unless that is beyond ±10^18.
    #[inline]
    pub fn checked_add(self, offset: Offset) -> Option<Self> {
        Self::checked(self.x.checked_add(offset.dx)?, self.y.checked_add(offset.dy)?)
    }

    /// The square `offset` away, which the caller knows to fit. It may be beyond ±10^18.
    #[inline]
    pub(crate) const fn plus(self, offset: Offset) -> Self {
        Self::at(self.x + offset.dx, self.y + offset.dy)
    }

    /// The square written in `style`.
    pub fn display(self, style: SquareStyle) -> impl fmt::Display {
        Styled(self, style)
    }

    /// Appends its name, as `to_string` gives it but several times faster.
    pub(crate) fn push_name(self, text: &mut String) {
        match Self::file_letter(self.x) {
            Some(file) if (1..=9).contains(&self.y) => {
                text.push(file);
                text.push(char::from(b'0' + self.y as u8));
            }
            _ => *text += &self.to_string(),
        }
    }

    /// The letter of file `x`, if it has one.
    pub(crate) fn file_letter(x: i64) -> Option<char> {
        (1..=26).contains(&x).then(|| char::from(b'a' + (x - 1) as u8))
    }
}

impl Sub for Square {
    type Output = Offset;

    /// The offset that leads from `from` to `self`.
    #[inline]
    fn sub(self, from: Self) -> Offset {
        Offset::new(self.x - from.x, self.y - from.y)
    }
}

struct Styled(Square, SquareStyle);

impl fmt::Display for Styled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            return f.pad(&self.0.display(self.1).to_string());
        }
        let Square { x, y } = self.0;
        match Square::file_letter(x) {
            Some(file) if self.1 == SquareStyle::Letters && y >= 1 => write!(f, "{file}{y}"),
            _ => write!(f, "{x},{y}"),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Styled(*self, SquareStyle::Letters).fmt(f)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Shade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Light => "light",
            Self::Dark => "dark",
        })
    }
}

impl FromStr for Square {
    type Err = Error;

    /// Reads `g2` in either case, `7,2` or `(7, 2)`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let bare = bare.unwrap_or(text).trim();
        let (x, y) = match (bare.split_once(','), bare.as_bytes()) {
            (Some((x, y)), _) => (coordinate(x, text)?, coordinate(y, text)?),
            (None, [file, b'0'..=b'9', ..]) if file.is_ascii_alphabetic() => {
                let y = coordinate(&bare[1..], text)?;
                if y == 0 {
                    return Err(not_a_square(text).with_help("ranks count from 1, as in a1"));
                }
                (i64::from(file.to_ascii_lowercase() - b'a') + 1, y)
            }
            _ => return Err(not_a_square(text)),
        };
        Self::new(x, y)
    }
}

fn coordinate(number: &str, square: &str) -> Result<i64> {
    let number = number.trim();
    // Typeset text has a minus sign where a keyboard has a hyphen.
    let parsed = match number.strip_prefix('−') {
        Some(digits) => format!("-{digits}").parse::<i64>(),
        None => number.parse(),
    };
    parsed.map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => beyond_limit(square),
        _ => not_a_square(square),
    })
}

fn not_a_square(text: &str) -> Error {
    Error::malformed(format!("{} is not a square", quoted(text)))
        .with_help("write a file letter and a rank, as in g2, or two whole numbers, as in 7,2")
}

#[cold]
fn beyond_limit(text: &str) -> Error {
    Error::limit(format!("{} is past the limit of ±10^18 for coordinates", quoted(text)))
        .with_help("on the infinite board only the offset matters: shift both squares toward 0,0")
}
