//! The commands within comments: `[%clk 0:02:59]`, `[%emt …]`, `[%eval …]`, `[%csl …]` and `[%cal …]`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::text::quoted;
use crate::{Error, Result, Square};

/// What an engine makes of a position, from White's side. It prints as in `%eval`: `0.17`, `#-3,20`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eval {
    advantage: Advantage,
    depth: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Advantage {
    Pawns(f64),
    Mate(i32),
}

impl Eval {
    /// White's advantage in pawns.
    ///
    /// # Errors
    /// The number is not finite.
    pub fn from_pawns(pawns: f64) -> Result<Self> {
        let eval = Self { advantage: Advantage::Pawns(pawns), depth: None };
        pawns.is_finite().then_some(eval).ok_or_else(|| Error::invalid("an eval must be finite"))
    }

    /// Mate in so many `moves`: by White, or by Black if the number is negative.
    pub fn from_mate(moves: i32) -> Self {
        Self { advantage: Advantage::Mate(moves), depth: None }
    }

    /// The same, found by a search of `depth` plies.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// White's advantage, unless it is a mate.
    pub fn pawns(self) -> Option<f64> {
        if let Advantage::Pawns(pawns) = self.advantage { Some(pawns) } else { None }
    }

    /// The moves to mate, which are negative if Black gives it.
    pub fn mate(self) -> Option<i32> {
        if let Advantage::Mate(moves) = self.advantage { Some(moves) } else { None }
    }

    /// The depth of the search, if it is known.
    pub fn depth(self) -> Option<u32> {
        self.depth
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let (value, depth) = match text.split_once(',') {
            Some((value, depth)) => (value, Some(depth.trim_start().parse().ok()?)),
            None => (text, None),
        };
        let eval = match value.strip_prefix('#') {
            Some(moves) => Self::from_mate(moves.parse().ok()?),
            None => Self::from_pawns(value.parse().ok()?).ok()?,
        };
        Some(Self { depth, ..eval })
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advantage {
            Advantage::Mate(moves) => write!(f, "#{moves}")?,
            // Two decimals are usual, and some readers take no more.
            Advantage::Pawns(it) if (it * 100.0).round() / 100.0 == it => write!(f, "{it:.2}")?,
            Advantage::Pawns(pawns) => write!(f, "{pawns}")?,
        }
        self.depth.map_or(Ok(()), |depth| write!(f, ",{depth}"))
    }
}

/// The colour of an [`Arrow`]. It prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ArrowColor {
    Green,
    Red,
    Yellow,
    Blue,
}

const COLORS: [(ArrowColor, char, &str); 4] = [
    (ArrowColor::Green, 'G', "green"),
    (ArrowColor::Red, 'R', "red"),
    (ArrowColor::Yellow, 'Y', "yellow"),
    (ArrowColor::Blue, 'B', "blue"),
];

impl fmt::Display for ArrowColor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(COLORS[*self as usize].2)
    }
}

impl FromStr for ArrowColor {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        COLORS.iter().find(|known| known.2 == name).map(|known| known.0).ok_or_else(|| {
            Error::invalid(format!("{} is not the colour of an arrow", quoted(name)))
                .with_help("the colours are green, red, yellow and blue")
        })
    }
}

/// An arrow of `%cal`, or if it ends where it starts, a marked square of `%csl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    from: Square,
    to: Square,
    color: ArrowColor,
}

impl Arrow {
    /// An arrow between two squares.
    ///
    /// # Errors
    /// A square is not within a1 to z26, where all boards of variants lie.
    pub fn new(from: Square, to: Square, color: ArrowColor) -> Result<Self> {
        let largest = crate::Board::rectangle(26, 26)?;
        largest.check(from).and(largest.check(to)).map(|()| Self { from, to, color })
    }

    /// Its tail.
    pub fn from(self) -> Square {
        self.from
    }

    /// Its head.
    pub fn to(self) -> Square {
        self.to
    }

    /// Its colour.
    pub fn color(self) -> ArrowColor {
        self.color
    }

    /// Reads `Ge2e4` or `Rd5`.
    pub(super) fn read(text: &str) -> Option<Self> {
        let (color, squares) =
            COLORS.iter().find_map(|known| Some((known.0, text.strip_prefix(known.1)?)))?;
        let last = squares.rfind(|c: char| c.is_ascii_lowercase())?;
        let to = squares[last..].parse().ok()?;
        let from = if last == 0 { to } else { squares[..last].parse().ok()? };
        Self::new(from, to, color).ok()
    }

    pub(super) fn is_square(self) -> bool {
        self.from == self.to
    }

    pub(super) fn written(self) -> String {
        let (letter, Self { from, to, .. }) = (COLORS[self.color as usize].1, self);
        if self.is_square() { format!("{letter}{to}") } else { format!("{letter}{from}{to}") }
    }
}

/// Reads `1:02:03.5`. The hours may be left out, and then the minutes too.
pub(super) fn read_time(text: &str) -> Option<Duration> {
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let mut seconds = 0u64;
    for (index, part) in whole.split(':').enumerate() {
        let part = part.parse().ok().filter(|_| index < 3 && is_number(part))?;
        seconds = seconds.checked_mul(60)?.checked_add(part)?;
    }
    is_number(fraction).then(|| {
        let digits = fraction.bytes().chain([b'0'; 9]).take(9);
        Duration::new(seconds, digits.fold(0, |nanos, digit| 10 * nanos + u32::from(digit - b'0')))
    })
}

/// A time as `read_time` reads it.
pub(super) struct Time(pub Duration);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_secs();
        write!(f, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        match self.0.subsec_nanos() {
            0 => Ok(()),
            nanos => f.write_str(format!(".{nanos:09}").trim_end_matches('0')),
        }
    }
}
