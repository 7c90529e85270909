//! How a piece moves and how it captures, as data.

mod betza;
mod named;
mod path;
mod step;

use std::fmt;
use std::str::FromStr;

pub use named::NamedPiece;
pub(crate) use path::{ENDLESS, Hurdle, Need, Path, Way};
pub(crate) use step::leaper_offsets;
pub use step::{Gait, Step};

use crate::sort::Sort;
use crate::text::{closest, quoted};
use crate::{Error, ErrorKind, Offset, Result, Side};

/// The longest leap along either axis, and the longest stated range of a rider.
const MAX_LEAP: u32 = 1_000_000_000;

/// How a piece moves and, separately, how it captures.
///
/// A piece is read from a name, from Betza notation or from a list of one-way leaps, and prints as
/// Betza that reads back the same.
///
/// ```
/// use destrier::Piece;
///
/// let archbishop: Piece = "archbishop".parse()?;
/// assert_eq!(archbishop, "NB".parse()?);
/// assert_eq!(archbishop.to_string(), "BN");
///
/// let cannon = Piece::from_betza("mRcpR")?;
/// assert_ne!(cannon.moves(), cannon.captures());
///
/// assert_eq!("leaps:1,2;-1,2".parse::<Piece>()?.to_string(), "fN");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Piece {
    moves: Vec<Step>,
    captures: Vec<Step>,
    en_passant: bool,
}

impl Piece {
    /// The orthodox knight.
    pub fn knight() -> Self {
        Self::plain(leaper_offsets(2, 1))
    }

    /// The piece that leaps `p` squares along one axis and `q` along the other, in every direction.
    ///
    /// # Errors
    /// Both are 0, or one is above 10^9.
    pub fn leaper(p: u32, q: u32) -> Result<Self> {
        Self::from_leaps(leaper_offsets(p.into(), q.into()))
    }

    /// The piece that makes exactly these leaps, each in the stated direction only.
    ///
    /// # Errors
    /// A leap is zero or longer than 10^9, or the piece takes more than 1 KiB to write as Betza.
    pub fn from_leaps(leaps: impl IntoIterator<Item = Offset>) -> Result<Self> {
        let mut offsets = Vec::new();
        for leap in leaps {
            offsets.push(check_leap(leap)?);
            betza::check_length(offsets.len() / 8)?;
        }
        Self::plain(offsets).writable()
    }

    /// Reads Betza notation, such as `BN`, `nN`, `mRcpR`, `[F?R]` or `(4,1)`. The empty string is a piece
    /// that never moves.
    ///
    /// # Errors
    /// The text is not Betza that has one evident meaning, or is longer than 1 KiB. The error's
    /// [span](Error::span) is the part at fault.
    pub fn from_betza(text: &str) -> Result<Self> {
        betza::read(text)?.writable()
    }

    /// The steps that do not capture, in a fixed order.
    pub fn moves(&self) -> &[Step] {
        &self.moves
    }

    /// The steps that capture, in a fixed order.
    pub fn captures(&self) -> &[Step] {
        &self.captures
    }

    /// Whether the piece may capture en passant. Betza's `e`.
    pub fn captures_en_passant(&self) -> bool {
        self.en_passant
    }

    /// The piece as `side` plays it. For Black it is turned half round, so that forward is toward
    /// the lower ranks and left is Black's left.
    #[must_use]
    pub fn for_side(&self, side: Side) -> Self {
        if side == Side::White {
            return self.clone();
        }
        let turn = |steps: &[Step]| steps.iter().map(|step| step.turned()).collect();
        Self::new(turn(&self.moves), turn(&self.captures), self.en_passant)
    }

    fn new(moves: Vec<Step>, captures: Vec<Step>, en_passant: bool) -> Self {
        let en_passant = en_passant && !captures.is_empty();
        Self { moves: canonical(moves), captures: canonical(captures), en_passant }
    }

    fn plain(offsets: impl IntoIterator<Item = Offset>) -> Self {
        let steps: Vec<Step> = offsets.into_iter().map(Step::leap).collect();
        Self::new(steps.clone(), steps, false)
    }

    /// Keeps the promise that every piece prints as Betza that reads back.
    fn writable(self) -> Result<Self> {
        // No step takes more bytes than this, so most pieces need not be written out to be measured.
        let most_bytes = |step: &Step| if step.gait == Gait::Bent { 80 } else { 40 };
        let steps = self.moves.iter().chain(&self.captures);
        if steps.map(most_bytes).sum::<usize>() > betza::MAX_BYTES {
            betza::check_length(betza::write(&self).len())?;
        }
        Ok(self)
    }

    /// Reads what follows `leaps:`, which starts at byte `start` of `text`.
    fn read_leaps(text: &str, mut start: usize) -> Result<Self> {
        let mut leaps = Vec::new();
        for item in text[start..].split(';') {
            let span = start..start + item.len();
            start = span.end + 1;
            if item.trim().is_empty() {
                continue;
            }
            let leap = betza::read_pair(item.trim().trim_start_matches('(').trim_end_matches(')'));
            leaps.push(leap.and_then(check_leap).map_err(|error| error.pointing_at(text, span))?);
        }
        if leaps.is_empty() {
            return Err(Error::malformed("the list of leaps is empty")
                .with_help("write each leap as dx,dy, as in leaps:1,2;-1,2;0,-1"));
        }
        Self::from_leaps(leaps)
    }
}

fn check_leap(leap: Offset) -> Result<Offset> {
    match leap.span() {
        0 => Err(Error::invalid("the leap (0,0) goes nowhere")),
        span if span > MAX_LEAP.into() => Err(too_long(&leap.to_string())),
        _ => Ok(leap),
    }
}

fn too_long(what: &str) -> Error {
    Error::limit(format!("{} is past the limit of 10^9 for a leap or a range", quoted(what)))
}

/// Sorts the steps, and drops each one that another covers.
fn canonical(mut steps: Vec<Step>) -> Vec<Step> {
    steps.order();
    steps.dedup();
    let covered = |step: &Step| steps.iter().any(|other| other != step && other.covers(*step));
    steps.iter().filter(|step| !covered(step)).copied().collect()
}

impl FromStr for Piece {
    type Err = Error;

    /// Reads a [name](NamedPiece), Betza, or one-way leaps such as `leaps:1,2;-1,2;0,-1`.
    fn from_str(text: &str) -> Result<Self> {
        betza::check_length(text.len())?;
        let text = text.trim();
        if text.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("leaps:")) {
            return Self::read_leaps(text, 6);
        }
        // Names ignore case, but a capital after a small letter shows Betza: mANN is not the mann.
        let has_modifier =
            |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        let is_betza =
            || text.as_bytes().windows(2).any(has_modifier) && Self::from_betza(text).is_ok();
        if let Some(named) = NamedPiece::find(text).filter(|_| !is_betza()) {
            return Ok(named.piece());
        }
        let error = match Self::from_betza(text) {
            Ok(_) if text.is_empty() => Error::malformed("no piece is given"),
            Ok(piece) => return Ok(piece),
            Err(error) => error,
        };
        let unknown =
            || Error::new(ErrorKind::UnknownName, format!("unknown piece {}", quoted(text)));
        let has_atom = text.contains(|c: char| c == '(' || c == '[' || c.is_ascii_digit())
            || text.chars().skip(1).any(char::is_uppercase);
        match closest(text, NamedPiece::names()) {
            Some(name) if text.len() > 2 && (!has_atom || text.len() > 4) => {
                Err(unknown().with_help(format!("did you mean '{name}'?")))
            }
            _ if !has_atom && (text.len() > 3 || text.starts_with(char::is_lowercase)) => {
                Err(unknown()
                    .with_help("give a name such as camel, Betza such as BN, or leaps:1,2;-1,2"))
            }
            _ => Err(error),
        }
    }
}

/// Writes Betza that reads back as the same piece.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&betza::write(self))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}
