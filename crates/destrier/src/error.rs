//! The one error type, and warnings.

use std::fmt;
use std::ops::Range;

use crate::text::printable;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that cannot be read: a square, Betza, a FEN, a move, a row of a file.
    Malformed,
    /// A name that is not a known piece, variant or key.
    UnknownName,
    /// A square outside the board.
    OffBoard,
    /// A well-formed move that the position does not allow.
    IllegalMove,
    /// A move that could mean several legal ones.
    AmbiguousMove,
    /// Well-formed input that makes no sense, such as a start square that is blocked.
    Invalid,
    /// A rule or a feature that Destrier does not have.
    Unsupported,
    /// A question past one of the stated limits.
    Limit,
    /// Work that the caller asked to stop.
    Interrupted,
    /// A failure of the reader or writer that the caller supplied.
    Io,
}

/// An error, with its cause and, for text, its place.
///
/// `{}` prints one line. `{:#}` adds the text with the faulty part marked, and the way out where
/// one is known. Both are safe to show on a terminal.
///
/// ```
/// use destrier::{ErrorKind, Piece};
///
/// let error = Piece::from_betza("BxN").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Malformed);
/// assert_eq!(error.span(), Some(1..2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    line: Option<u64>,
    excerpt: Option<(String, Range<usize>)>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            help: None,
            line: None,
            excerpt: None,
        }))
    }

    #[cold]
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    #[cold]
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[cold]
    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// Adds the way out.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds the line of the file, counted from 1.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Marks the bytes `span` of `text` as the fault.
    pub(crate) fn pointing_at(mut self, text: &str, span: Range<usize>) -> Self {
        self.0.excerpt = Some((text.to_owned(), span));
        self
    }

    /// Puts `context` and a colon before the message.
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without its place. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way out, where one is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line of the file at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The bytes at fault, within the text that was being read.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.excerpt.as_ref().map(|(_, span)| span.clone())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_message(f, self.0.line, &self.0.message)?;
        if f.alternate() {
            if let Some((text, span)) = &self.0.excerpt {
                write_excerpt(f, text, span)?;
            }
            if let Some(help) = &self.0.help {
                write!(f, "\nhelp: {}", printable(help))?;
            }
        }
        Ok(())
    }
}

fn write_message(f: &mut fmt::Formatter<'_>, line: Option<u64>, message: &str) -> fmt::Result {
    if let Some(line) = line {
        write!(f, "line {line}: ")?;
    }
    f.write_str(&printable(message))
}

/// Writes the text around `span`, and a row of carets under it.
fn write_excerpt(f: &mut fmt::Formatter<'_>, text: &str, span: &Range<usize>) -> fmt::Result {
    const SHOWN: usize = 60;
    let part = |bytes: Range<usize>| -> Vec<char> {
        let chars = text.char_indices().filter(|(at, _)| bytes.contains(at));
        printable(&chars.map(|(_, c)| c).collect::<String>()).chars().collect()
    };
    let (before, rest) = (part(0..span.start), part(span.start..text.len()));
    let before = &before[before.len().saturating_sub(SHOWN)..];
    let shown: String = before.iter().chain(rest.iter().take(SHOWN)).collect();
    let carets = "^".repeat(part(span.clone()).len().clamp(1, SHOWN));
    write!(f, "\n  {shown}\n  {}{carets}", " ".repeat(before.len()))
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(ours) => ours,
            Err(error) => Self::new(ErrorKind::Io, error.to_string()),
        }
    }
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Text that is not data was skipped, such as a title above a table or prose between games.
    SkippedText,
    /// The input is well formed, but holds nothing to work on.
    NoData,
    /// The columns of a table or a grid could be read in more than one way, and one was chosen.
    GuessedColumns,
    /// A castling right in a FEN cannot be held there, and was dropped.
    DroppedCastlingRight,
    /// An en passant square in a FEN fits no double step, or several, and was dropped.
    DroppedEnPassant,
    /// A FEN lacks the count of checks that its variant needs, or has one that it does not use.
    CheckCount,
    /// No game can lead to the position. It was loaded as it is.
    ImpossiblePosition,
    /// A variant, a key or a piece's letter is defined twice, and only one definition holds.
    Redefined,
    /// A variant's setting names a piece or a square that the variant does not have.
    NoEffect,
    /// A variant is played as it is defined, but that is probably not what its author meant.
    SuspectRule,
    /// A move number in a game disagrees with the moves before it.
    WrongMoveNumber,
    /// A game has no result, so only the move numbers show where the next one begins.
    MissingResult,
    /// A game's tags disagree about its start position, as `SetUp` does without `FEN`, or with the
    /// result after its moves.
    ConflictingTags,
    /// A game of xiangqi does not say how it numbers the ranks, and was read with the first as 0.
    RanksFromZero,
}

/// Something in the input that was repaired, skipped or is suspect.
///
/// ```
/// use destrier::{Position, Variant, WarningKind};
///
/// let no_rook = "4k3/8/8/8/8/8/8/4K3 w K -";
/// let (_, warnings) = Position::from_fen_with_warnings(&Variant::chess(), no_rook)?;
/// assert_eq!(warnings[0].kind(), WarningKind::DroppedCastlingRight);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    message: String,
    line: Option<u64>,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None }
    }

    /// Adds the line of the file, counted from 1.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.line = Some(line);
        self
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The cause, without its place. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the file, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_message(f, self.line, &self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_one_word() {
        assert_eq!(size_of::<Error>(), size_of::<usize>());
    }

    #[test]
    fn carets_stand_under_the_fault_after_escapes() {
        let error = Error::malformed("bad").pointing_at("é\tx", 3..4).at_line(2).with_help("mend");
        assert_eq!(error.to_string(), "line 2: bad");
        assert_eq!(format!("{error:#}"), "line 2: bad\n  é\\tx\n     ^\nhelp: mend");
    }
}
