use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;
use std::sync::Arc;

use super::blocked::Blocked;
use super::{MAX_COORDINATE, Periods, Square, SquareStyle, Window, Wrap};
use crate::text::quoted;
use crate::{Error, ErrorKind, Result};

/// A rectangle with a1 in its corner, or the infinite plane; either may have blocked squares. A
/// rectangle may [wrap](Self::with_wrap).
///
/// A blocked square cannot be landed on. It stops rides and lame leaps, and is a hurdle for
/// hoppers. A board is cheap to clone. Its [marks](Self::marks) are only names for squares, and do
/// not count when boards are compared.
///
/// ```
/// use destrier::Board;
///
/// let board = Board::rectangle(10, 8)?.with_blocked(["e4".parse()?])?;
/// assert!(board.contains("j8".parse()?));
/// assert!(board.is_blocked("e4".parse()?));
/// assert_eq!("infinite".parse::<Board>()?, Board::infinite());
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    bounds: Option<Window>,
    wrap: Wrap,
    /// `None` exactly when no square is blocked.
    pub(super) blocked: Option<Arc<Blocked>>,
    /// Sorted by letter.
    marks: Option<Arc<Vec<(char, Square)>>>,
}

impl Board {
    /// The empty 8×8 board.
    pub fn standard() -> Self {
        Self::empty(Some(Window::new(Square::at(1, 1), Square::at(8, 8))))
    }

    /// The empty plane, without edges.
    pub fn infinite() -> Self {
        Self::empty(None)
    }

    /// An empty board whose `bounds` start at a1. They are not checked against the limit.
    pub(crate) fn empty(bounds: Option<Window>) -> Self {
        Self { bounds, wrap: Wrap::Neither, blocked: None, marks: None }
    }

    /// An empty board of `width` files and `height` ranks.
    ///
    /// # Errors
    /// A side is 0 or longer than 10^18.
    pub fn rectangle(width: u64, height: u64) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a {width}x{height} board has no squares"))
                .with_help("each side must be at least 1"));
        }
        if width.max(height) > MAX_COORDINATE as u64 {
            return Err(too_large(&format!("{width}x{height}")));
        }
        let corner = Square::at(width as i64, height as i64);
        Ok(Self::empty(Some(Window::new(Square::at(1, 1), corner))))
    }

    /// This rectangle as a cylinder or a torus, or flat again.
    ///
    /// No move comes to a square twice. So a ride stops before it is back on its own square, and a
    /// leap onto that square is no move. Two ways to one square are one move.
    ///
    /// ```
    /// use destrier::geometry::Wrap;
    /// use destrier::{Board, Navigator, Piece};
    ///
    /// let knight = Navigator::new(Piece::knight(), Board::standard().with_wrap(Wrap::Both)?)?;
    /// assert_eq!(knight.distance("a1".parse()?, "h8".parse()?)?, Some(2));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The board is infinite.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self> {
        if self.bounds.is_none() && wrap != Wrap::Neither {
            return Err(Error::invalid("the infinite board has no edges to join")
                .with_help("choose a size, such as 8x8; a side may be up to 10^18"));
        }
        Ok(Self { wrap, ..self })
    }

    /// Which of its edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    #[inline]
    pub(crate) fn wraps(&self) -> bool {
        self.wrap != Wrap::Neither
    }

    pub(crate) fn periods(&self) -> Periods {
        let periods = |bounds: Window| Periods::new(self.wrap, bounds.width(), bounds.height());
        self.bounds.map(periods).unwrap_or_default()
    }

    /// This board with `letter` as a name for `square`, in place of any square that it named.
    ///
    /// # Errors
    /// It is not a letter, or the square is off the board.
    pub fn with_mark(mut self, letter: char, square: Square) -> Result<Self> {
        if !letter.is_alphabetic() {
            let letter = quoted(&letter.to_string());
            return Err(Error::invalid(format!("a mark is a letter, which {letter} is not")));
        }
        self.check(square)?;
        let marks = Arc::make_mut(self.marks.get_or_insert_default());
        match marks.binary_search_by_key(&letter, |mark| mark.0) {
            Ok(at) => marks[at].1 = square,
            Err(at) => marks.insert(at, (letter, square)),
        }
        Ok(self)
    }

    /// This board without its marks.
    #[must_use]
    pub fn without_marks(self) -> Self {
        Self { marks: None, ..self }
    }

    /// The letters that name squares, as in a [grid](crate::input::read_grid), sorted.
    /// [`parse_square`](Self::parse_square) reads them.
    pub fn marks(&self) -> &[(char, Square)] {
        self.marks.as_deref().map_or(&[], Vec::as_slice)
    }

    /// All squares of a rectangle, or `None` for the infinite board.
    #[inline]
    pub fn bounds(&self) -> Option<Window> {
        self.bounds
    }

    /// Whether `square` is on the board, blocked or not.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.bounds.is_none_or(|bounds| bounds.contains(square))
    }

    /// Letters if every square of the board has such a name, and numbers otherwise.
    pub fn square_style(&self) -> SquareStyle {
        let lettered = self.bounds.is_some_and(|bounds| bounds.width() <= 26);
        if lettered { SquareStyle::Letters } else { SquareStyle::Numbers }
    }

    /// The style for an answer to a question whose first square was written as `typed`: letters if
    /// it used them and every square of the board has such a name, and numbers otherwise.
    pub fn style_for(&self, typed: &str) -> SquareStyle {
        if typed.contains(',') { SquareStyle::Numbers } else { self.square_style() }
    }

    /// Makes sure that `square` is on the board.
    ///
    /// # Errors
    /// It is not.
    #[inline]
    pub fn check(&self, square: Square) -> Result<()> {
        match self.bounds {
            Some(bounds) if bounds.contains(square) => Ok(()),
            Some(bounds) => Err(off_board(square, bounds)),
            // A route can lead a little past the limit of the coordinates, but no question starts
            // there.
            None => Square::new(square.x(), square.y()).map(drop),
        }
    }

    /// The part of `window` that is on the board. The two must overlap.
    pub(crate) fn clipped(&self, window: Window) -> Window {
        self.bounds.and_then(|bounds| bounds.overlap(window)).unwrap_or(window)
    }
}

#[cold]
fn off_board(square: Square, bounds: Window) -> Error {
    let (width, height) = (bounds.width(), bounds.height());
    let numbers = square.display(SquareStyle::Numbers).to_string();
    let name = match square.to_string() {
        letters if letters != numbers && width <= 26 => format!("{letters} ({numbers})"),
        _ => numbers,
    };
    Error::new(
        ErrorKind::OffBoard,
        format!(
            "{name} is off the {width}x{height} board: \
             squares count from 1,1 (a1) up to {width},{height}"
        ),
    )
}

fn too_large(size: &str) -> Error {
    Error::limit(format!("the board {} is past the limit of 10^18 squares a side", quoted(size)))
        .with_help("use the infinite board")
}

impl Default for Board {
    fn default() -> Self {
        Self::standard()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.bounds, self.wrap) == (other.bounds, other.wrap)
            && self.blocked().all(|square| other.is_blocked(square))
            && other.blocked().all(|square| self.is_blocked(square))
    }
}

impl Eq for Board {}

/// Writes the size alone: `8x8` or `infinite`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds {
            Some(bounds) => f.pad(&format!("{}x{}", bounds.width(), bounds.height())),
            None => f.pad("infinite"),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = if self.wraps() { format!(", wraps {}", self.wrap) } else { String::new() };
        write!(f, "Board({self}{wrap}, {} blocked)", self.blocked_count())
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads `WxH`, `N` for a square board, or `infinite`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if ["infinite", "inf", "∞"].iter().any(|name| text.eq_ignore_ascii_case(name)) {
            return Ok(Self::infinite());
        }
        let side = |number: &str| {
            number.trim().parse::<u64>().map_err(|error| match error.kind() {
                IntErrorKind::PosOverflow => too_large(text),
                _ => Error::malformed(format!("{} is not a board", quoted(text)))
                    .with_help("write files x ranks, as in 10x8, or one number, or infinite"),
            })
        };
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::rectangle(side(width)?, side(height)?)
    }
}
