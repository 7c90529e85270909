//! Squares, numbers and files, from Python and for it.

use std::io;

use destrier::distance::{Modulus, RouteCount};
use destrier::geometry::{MAX_COORDINATE, SquareStyle};
use destrier::input::Unpacked;
use destrier::{Board, Side, Square};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyString};

use crate::errors::{Failure, Fallible};
use crate::signals;

/// A square given as `"g2"`, `"7,2"` or `(7, 2)`.
#[derive(Clone, Copy)]
pub struct SquareArg {
    pub square: Square,
    has_letter: bool,
}

impl SquareArg {
    /// How to write the answers to a question that starts from this square.
    pub fn style(self, board: &Board) -> SquareStyle {
        board.style_for(if self.has_letter { "a1" } else { "1,1" })
    }
}

impl FromPyObject<'_, '_> for SquareArg {
    type Error = Failure;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> Fallible<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            let text = text.to_str()?;
            return Ok(Self { square: text.parse()?, has_letter: !text.contains(',') });
        }
        if value.is_instance_of::<PyBytes>() || value.len().ok() != Some(2) {
            return Err(
                PyTypeError::new_err("a square is a name like 'g2' or a pair like (7, 2)").into()
            );
        }
        let coordinate = |index| match value.get_item(index)?.extract() {
            Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, value.py()) => {
                Err(past_coordinates())
            }
            coordinate => Fallible::Ok(coordinate?),
        };
        Ok(Self { square: Square::new(coordinate(0)?, coordinate(1)?)?, has_letter: false })
    }
}

/// A side given as `"white"` or `"black"`.
#[derive(Clone, Copy)]
pub struct SideArg(pub Side);

impl FromPyObject<'_, '_> for SideArg {
    type Error = Failure;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> Fallible<Self> {
        let Ok(text) = value.cast::<PyString>() else {
            let hint = if value.is_instance_of::<PyBool>() {
                "; python-chess's True is 'white'"
            } else {
                ""
            };
            return Err(PyTypeError::new_err(format!("a side is 'white' or 'black'{hint}")).into());
        };
        Ok(Self(match text.to_str()? {
            "white" => Side::White,
            "black" => Side::Black,
            other => other.parse()?,
        }))
    }
}

/// A square, or a letter that is a square only on a board with that mark.
#[derive(Clone, Copy)]
pub enum Place {
    Square(SquareArg),
    Mark(char),
}

impl Place {
    pub fn on(self, board: &Board) -> Fallible<SquareArg> {
        Ok(match self {
            Self::Square(square) => square,
            Self::Mark(letter) => {
                SquareArg { square: board.parse_square(&letter.to_string())?, has_letter: true }
            }
        })
    }
}

impl FromPyObject<'_, '_> for Place {
    type Error = Failure;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> Fallible<Self> {
        let text = value.cast::<PyString>().ok();
        match text.and_then(|text| text.to_str().ok()?.trim().parse().ok()) {
            Some(letter) => Ok(Self::Mark(letter)),
            None => value.extract().map(Self::Square),
        }
    }
}

/// One place, or any number of them.
pub struct Places(Vec<Place>);

impl Places {
    pub fn on(&self, board: &Board) -> Fallible<Vec<Square>> {
        self.0.iter().map(|place| Ok(place.on(board)?.square)).collect()
    }
}

impl FromPyObject<'_, '_> for Places {
    type Error = Failure;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> Fallible<Self> {
        // The items of one square are numbers, which have no length. Names and pairs have one.
        let is_one = value.is_instance_of::<PyString>()
            || value.get_item(0).is_ok_and(|first| first.len().is_err())
            || value.try_iter().is_err();
        if is_one {
            return Ok(Self(vec![value.extract()?]));
        }
        listed(&value, |place| place.extract()).map(Self)
    }
}

pub fn past_coordinates() -> Failure {
    Failure::limit(format!("a coordinate is past the limit of ±{MAX_COORDINATE:e}"))
}

pub fn squares(values: &Bound<'_, PyAny>) -> Fallible<Vec<Square>> {
    if values.is_instance_of::<PyString>() {
        return Ok(vec![values.extract::<SquareArg>()?.square]);
    }
    listed(values, |value| Ok(value.extract::<SquareArg>()?.square))
}

/// The most squares that go to or from Python one by one.
pub const MAX_LISTED: usize = 1 << 24;

pub fn too_many() -> Failure {
    Failure::limit("the list is past the limit of 2^24 squares\nhelp: use a mask")
}

/// The items of an iterable, whose length is not trusted: it may be endless.
pub fn listed<T>(
    values: &Bound<'_, PyAny>,
    mut read: impl FnMut(&Bound<'_, PyAny>) -> Fallible<T>,
) -> Fallible<Vec<T>> {
    let mut items = Vec::new();
    for value in values.try_iter()? {
        values.py().check_signals()?;
        if items.len() == MAX_LISTED {
            let message = "the list is past the limit of 2^24 items";
            return Err(Failure::new(destrier::ErrorKind::Limit, message));
        }
        items.push(read(&value?)?);
    }
    Ok(items)
}

/// A square of an answer.
#[derive(IntoPyObject)]
pub enum SquareOut {
    Name(String),
    Pair((i64, i64)),
}

impl SquareOut {
    pub fn new(square: Square, style: SquareStyle) -> Self {
        match style {
            SquareStyle::Letters => Self::Name(square.to_string()),
            _ => Self::Pair((square.x(), square.y())),
        }
    }

    pub fn all(squares: impl IntoIterator<Item = Square>, style: SquareStyle) -> Vec<Self> {
        squares.into_iter().map(|square| Self::new(square, style)).collect()
    }
}

/// An integer for which being out of range is a `ValueError`, like all other bad input.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<T: TryFrom<i128>> FromPyObject<'_, '_> for Whole<T> {
    type Error = Failure;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> Fallible<Self> {
        if let Some(number) = value.extract::<i64>().ok().and_then(|it| T::try_from(it.into()).ok())
        {
            return Ok(Self(number));
        }
        let number = value.py().import("operator")?.call_method1("index", (value,))?;
        match number.extract::<i128>().ok().and_then(|number| T::try_from(number).ok()) {
            Some(number) => Ok(Self(number)),
            None if number.lt(0)? => Err(Failure::invalid("the number must not be negative")),
            None => Err(Failure::limit("the number is too large")),
        }
    }
}

pub fn modulus(given: Option<Whole<u64>>) -> Fallible<Option<Modulus>> {
    Ok(given.map(|Whole(modulus)| Modulus::new(modulus)).transpose()?)
}

/// A count as a Python `int`.
pub fn int<'py>(py: Python<'py>, count: &RouteCount) -> Object<'py> {
    if let Some(small) = count.to_u128() {
        return Ok(small.into_pyobject(py)?.into_any());
    }
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

/// What `__reduce__` returns: the class's name and its state, under the version of the format.
pub fn reduced<'py>(py: Python<'py>, name_and_state: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("destrier._pickling")?.call_method1("reduced", name_and_state)
}

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn repr(py: Python<'_>, text: &str) -> PyResult<String> {
    PyString::new(py, text).repr()?.extract()
}

/// A path or an open file, read through Python. It may be compressed.
pub struct Stream(Py<PyAny>);

impl Stream {
    pub fn open(source: &Bound<'_, PyAny>) -> Fallible<Unpacked<Self>> {
        let chunks = source.py().import("destrier._files")?.call_method1("Source", (source,))?;
        Ok(Unpacked::new(Self(chunks.unbind()))?)
    }
}

impl io::Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = Python::attach(|py| {
            let chunk = self.0.bind(py).call_method1("read", (buffer.len(),))?;
            Ok(chunk.extract::<&[u8]>()?.read(buffer)?)
        });
        read.map_err(|error| {
            signals::keep(error);
            io::Error::other("the file cannot be read")
        })
    }
}
