//! Boards with blocked squares.

use std::collections::BTreeMap;
use std::mem::take;

use destrier::draw::Diagram;
use destrier::geometry::{SquareStyle, Window, Wrap};
use destrier::{ErrorKind, Square, input};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{
    MAX_LISTED, Object, Place, Places, SquareArg, SquareOut, Stream, Whole, listed, reduced,
    too_many,
};
use crate::errors::{Failure, Fallible, warn};
use crate::picture::Picture;
use crate::piece::Piece;
use crate::signals::detached;
use crate::{arrays, overlay};

/// A rectangle with a1 in its corner, or the infinite plane, with the squares `blocked`.
///
/// `size` is "10x8", (10, 8), one number for a square board, or "infinite". `blocked` holds squares
/// and ranges such as "c3:e5", or is a mask. `marks` gives squares a letter as a name. `wrap`
/// joins opposite edges: "files" or "ranks" for a cylinder, "both" for a torus.
///
/// Iterating gives every square, blocked or not, in the order of a mask: top rank first.
#[pyclass(frozen, eq, module = "destrier")]
#[derive(PartialEq)]
pub struct Board(pub destrier::Board);

impl Board {
    /// A board given as an object or as its size. The default is 8x8.
    pub fn of(given: Option<&Bound<'_, PyAny>>) -> Fallible<destrier::Board> {
        let Some(given) = given else { return Ok(destrier::Board::standard()) };
        if let Ok(board) = given.cast::<Self>() {
            return Ok(board.get().0.clone());
        }
        if let Ok(text) = given.cast::<PyString>() {
            let text = text.to_str()?;
            if text.matches('/').count() > 1 {
                let message = "a Board has no pieces, only squares\nhelp: for a FEN, use Game(fen) or Position(fen)";
                return Err(Failure::new(ErrorKind::Malformed, message));
            }
            return Ok(text.parse()?);
        }
        let [Whole(width), Whole(height)] =
            if given.len().is_ok() { given.extract()? } else { [given.extract()?; 2] };
        Ok(destrier::Board::rectangle(width, height)?)
    }

    fn sorted_blocked(&self, style: SquareStyle) -> Fallible<Vec<SquareOut>> {
        if self.blocked_count() > MAX_LISTED {
            return Err(too_many());
        }
        let mut blocked: Vec<_> = self.0.blocked().collect();
        blocked.sort_unstable();
        Ok(SquareOut::all(blocked, style))
    }

    fn blocked_count(&self) -> usize {
        self.0.blocked_count() as usize
    }

    fn all(&self) -> PyResult<Window> {
        let endless = || PyTypeError::new_err("the squares of an infinite board cannot be listed");
        self.0.bounds().ok_or_else(endless)
    }

    fn of_mask(mask: &Mask<'_>) -> Fallible<destrier::Board> {
        let (rows, columns) = mask.as_array().dim();
        // The GIL is kept, since the array may be the caller's own. This takes about as long as a
        // copy would.
        let cells = mask.as_slice().map_err(PyErr::from)?;
        Ok(destrier::Board::from_mask(columns as u64, rows as u64, cells)?)
    }

    /// The board of `size` with what is `blocked`. A mask brings its own size.
    fn of_blocked(
        size: Option<&Bound<'_, PyAny>>,
        blocked: &Bound<'_, PyAny>,
    ) -> Fallible<destrier::Board> {
        if blocked.is_instance_of::<Self>() {
            return Err(PyTypeError::new_err("`blocked` is a Board: give it as the board").into());
        }
        let split = helpers(blocked.py())?.call_method1("mask_or_squares", (blocked,))?;
        let (mask, squares): (Option<Mask<'_>>, Bound<'_, PyAny>) = split.extract()?;
        let board = Self::of(size)?;
        let Some(mask) = mask else { return with_squares(board, &squares) };
        let masked = Self::of_mask(&mask)?;
        if size.is_some() && board.bounds() != masked.bounds() {
            return Err(Failure::invalid(format!(
                "the mask is {masked}, but the board is {board}"
            )));
        }
        let masked = masked.with_wrap(board.wrap())?;
        with_marks(masked.with_blocked(board.blocked())?, board.marks().iter().copied())
    }
}

type Mask<'py> = PyReadonlyArray2<'py, u8>;

fn helpers(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("destrier._blocked")
}

/// `board` with one text of ranges blocked, or a collection of such texts and pairs.
fn with_squares(mut board: destrier::Board, given: &Bound<'_, PyAny>) -> Fallible<destrier::Board> {
    let mut block = |item: &Bound<'_, PyAny>| {
        if let Ok(text) = item.cast::<PyString>() {
            for range in board.parse_ranges(text.to_str()?)? {
                item.py().check_signals()?;
                board = take(&mut board).with_blocked_range(range)?;
            }
        } else {
            board = take(&mut board).with_blocked([item.extract::<SquareArg>()?.square])?;
        }
        Ok(())
    };
    if given.is_instance_of::<PyString>() {
        block(given)?;
    } else {
        listed(given, block)?;
    }
    Ok(board)
}

fn with_marks(
    board: destrier::Board,
    mut marks: impl Iterator<Item = (char, Square)>,
) -> Fallible<destrier::Board> {
    Ok(marks.try_fold(board, |board, (letter, square)| board.with_mark(letter, square))?)
}

#[pyclass(module = "destrier._native")]
pub struct Squares {
    inner: Box<dyn Iterator<Item = Square> + Send + Sync>,
    style: SquareStyle,
}

#[pymethods]
impl Squares {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<SquareOut>> {
        // A loop such as `set(board)` runs no Python code that would see Ctrl-C.
        py.check_signals()?;
        Ok(self.inner.next().map(|square| SquareOut::new(square, self.style)))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (size=None, blocked=None, *, marks=None, wrap=None))]
    fn new(
        size: Option<&Bound<'_, PyAny>>,
        blocked: Option<&Bound<'_, PyAny>>,
        marks: Option<BTreeMap<char, SquareArg>>,
        wrap: Option<&str>,
    ) -> Fallible<Self> {
        let mut board =
            blocked.map_or_else(|| Self::of(size), |blocked| Self::of_blocked(size, blocked))?;
        if let Some(wrap) = wrap {
            board = board.with_wrap(wrap.parse()?)?;
        }
        let marks = marks.into_iter().flatten().map(|(letter, at)| (letter, at.square));
        with_marks(board, marks).map(Self)
    }

    /// The board of an array, a DataFrame or nested lists, true or not zero at each blocked square.
    ///
    /// Row 0 is the top rank, as in a picture: a1 is `mask[-1, 0]`. Floats must be 0 or 1.
    #[staticmethod]
    fn from_mask(mask: &Bound<'_, PyAny>) -> Fallible<Self> {
        let mask = helpers(mask.py())?.call_method1("as_mask", (mask,))?;
        Self::of_mask(&mask.extract()?).map(Self)
    }

    /// Reads rows of `.` and `#`, or a Moving AI map, from a path or an open file.
    ///
    /// A letter that stands once becomes one of the `marks`. `walls` names other blocked
    /// characters, such as "1" or "X"; all the rest are then free.
    #[staticmethod]
    #[pyo3(signature = (file, *, walls=None))]
    fn from_file(py: Python<'_>, file: &Bound<'_, PyAny>, walls: Option<&str>) -> Fallible<Self> {
        let stream = Stream::open(file)?;
        let (board, skipped) = detached(py, || match walls {
            Some(walls) => input::read_grid_with_walls(stream, walls),
            None => input::read_grid(stream),
        })?;
        warn(py, &skipped)?;
        Ok(Self(board))
    }

    /// The letters that name squares. Questions about this board take them in place of a square.
    #[getter]
    fn marks(&self) -> BTreeMap<char, SquareOut> {
        let style = self.0.square_style();
        self.0.marks().iter().map(|&(letter, at)| (letter, SquareOut::new(at, style))).collect()
    }

    /// The number of files and of ranks, or None for the infinite board.
    #[getter]
    fn size(&self) -> Option<(u64, u64)> {
        self.0.bounds().map(|bounds| (bounds.width(), bounds.height()))
    }

    /// Which edges are joined: "neither", "files", "ranks" or "both".
    #[getter]
    fn wrap(&self) -> String {
        self.0.wrap().to_string()
    }

    /// The blocked squares, by file and then by rank.
    #[getter]
    fn blocked(&self) -> Fallible<Vec<SquareOut>> {
        self.sorted_blocked(self.0.square_style())
    }

    /// Whether `square` is blocked.
    fn is_blocked(&self, square: Place) -> Fallible<bool> {
        Ok(self.0.is_blocked(square.on(&self.0)?.square))
    }

    /// The array that `from_mask` takes.
    fn to_mask<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyArray2<bool>>> {
        let bounds =
            self.0.bounds().ok_or_else(|| Failure::invalid("an infinite board has no mask"))?;
        let is_blocked = |x, y| Square::new(x, y).is_ok_and(|square| self.0.is_blocked(square));
        let row = |y| (1..=bounds.high().x()).map(move |x| is_blocked(x, y));
        arrays::of_rows(py, bounds, || (1..=bounds.high().y()).rev().map(row))
    }

    /// A picture of the board, with any `route` (squares) and `values` of your own.
    ///
    /// `values` is a dict from squares to numbers, or an array of the `window` or the whole board,
    /// top rank first, where NaN and masked entries are left out. `caption` says what they are.
    /// `piece` stands on the route's first square. Of a large board, the part in use is shown.
    #[pyo3(signature = (*, route=None, values=None, caption=None, piece=None, window=None))]
    fn picture(
        &self,
        route: Option<Places>,
        values: Option<&Bound<'_, PyAny>>,
        caption: Option<String>,
        piece: Option<&Bound<'_, PyAny>>,
        window: Option<[Place; 2]>,
    ) -> Fallible<Picture> {
        let corner = |place: Place| {
            let square = place.on(&self.0)?.square;
            Fallible::Ok(self.0.check(square).map(|()| square)?)
        };
        let window = window.map(|[a, b]| Fallible::Ok(Window::new(corner(a)?, corner(b)?)));
        let window = window.transpose()?;
        let values = values.map(|values| overlay::values(&self.0, window, values)).transpose()?;
        let values = values.map(|values| values.with_caption(caption.unwrap_or_default()));
        let route = route.map(|route| route.on(&self.0)).transpose()?.unwrap_or_default();
        let piece = piece.map(|piece| Piece::of(Some(piece))).transpose()?;
        let diagram = overlay::diagram(&self.0, route, values, piece.as_ref())?;
        Ok(Picture(window.into_iter().fold(diagram, Diagram::with_window)))
    }

    fn _repr_svg_(&self) -> Option<String> {
        Picture(Diagram::board(&self.0))._repr_svg_()
    }

    fn __contains__(&self, square: Place) -> Fallible<bool> {
        Ok(self.0.contains(square.on(&self.0)?.square))
    }

    fn __iter__(&self) -> PyResult<Squares> {
        Ok(Squares { inner: Box::new(self.all()?.squares()), style: self.0.square_style() })
    }

    fn __len__(&self) -> PyResult<usize> {
        let too_many = |_| PyOverflowError::new_err("the board has too many squares for len()");
        self.all()?.area().try_into().map_err(too_many)
    }

    /// Without this, Python would ask for the length, which an infinite board lacks.
    fn __bool__(&self) -> bool {
        true
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.size(), self.blocked_count()).into_pyobject(py)?.hash()
    }

    pub fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut options = match self.0.marks() {
            [] => String::new(),
            _ => format!(", marks={}", self.marks().into_pyobject(py)?),
        };
        if self.0.wrap() != Wrap::Neither {
            options += &format!(", wrap='{}'", self.0.wrap());
        }
        Ok(match self.blocked_count() {
            0 => format!("Board('{}'{options})", self.0),
            1..=8 => {
                format!(
                    "Board('{}', blocked={}{options})",
                    self.0,
                    self.blocked()?.into_pyobject(py)?
                )
            }
            many => format!("<Board {} with {many} blocked squares{options}>", self.0),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        if self.0.wrap() != Wrap::Neither {
            let flat = self.0.clone().with_wrap(Wrap::Neither).map_err(Failure::from)?;
            return reduced(py, ("Board.wrapped", Self(flat), self.wrap()));
        }
        if !self.0.marks().is_empty() {
            return reduced(
                py,
                ("Board.marked", Self(self.0.clone().without_marks()), self.marks()),
            );
        }
        let count = self.blocked_count() as u128;
        let is_dense = self.0.bounds().is_some_and(|all| count > 64 && all.area() < 64 * count);
        if let Some((width, height)) = self.size().filter(|_| is_dense) {
            let bits = py.import("numpy")?.call_method1("packbits", (self.to_mask(py)?,))?;
            return reduced(py, ("Board.bits", width, height, bits.call_method0("tobytes")?));
        }
        reduced(py, ("Board", self.0.to_string(), self.sorted_blocked(SquareStyle::Numbers)?))
    }
}
