//! Pieces.

use destrier::Offset;
use destrier::draw::Diagram;
use destrier::piece::NamedPiece;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::convert::{Object, Whole, listed, reduced, repr};
use crate::errors::{Failure, Fallible};
use crate::picture::Picture;
use crate::values;

/// How a piece moves and captures.
///
/// `definition` is a name ("camel"), Betza ("BN", "mRcpR"), a pair such as (2, 3) for the leaper in
/// all directions, or a list of one-way leaps such as [(1, 2), (-1, 2)]. Forward is toward higher
/// ranks, or toward lower ones if `side` is "black".
#[pyclass(frozen, eq, module = "destrier")]
#[derive(PartialEq)]
pub struct Piece(pub destrier::Piece);

impl Piece {
    /// A piece given as an object or as its definition. The default is the knight.
    pub fn of(given: Option<&Bound<'_, PyAny>>) -> Fallible<destrier::Piece> {
        let Some(given) = given else { return Ok(destrier::Piece::knight()) };
        if let Ok(piece) = given.cast::<Self>() {
            return Ok(piece.get().0.clone());
        }
        if let Ok(definition) = given.cast::<PyString>() {
            return Ok(definition.to_str()?.parse()?);
        }
        if given.is_instance_of::<PyBytes>() || given.try_iter().is_err() {
            return Err(not_a_piece());
        }
        if given.len().is_ok_and(|length| length == 2)
            && given.get_item(0).is_ok_and(|p| p.len().is_err())
        {
            let Offset { dx, dy } = leap(given)?;
            if dx < 0 || dy < 0 {
                return Err(Failure::invalid(format!(
                    "a pair leaps in all directions, so it has no signs\n\
                     help: for that one leap, give a list: [({dx}, {dy})]"
                )));
            }
            let [Whole(p), Whole(q)] = given.extract()?;
            return Ok(destrier::Piece::leaper(p, q)?);
        }
        match listed(given, leap)? {
            leaps if leaps.is_empty() => Err(Failure::invalid("the list of leaps is empty")),
            leaps => Ok(destrier::Piece::from_leaps(leaps)?),
        }
    }
}

fn leap(given: &Bound<'_, PyAny>) -> Fallible<Offset> {
    if given.is_instance_of::<PyString>() || given.len().ok() != Some(2) {
        return Err(not_a_piece());
    }
    let [Whole(dx), Whole(dy)] = given.extract()?;
    Ok(Offset::new(dx, dy))
}

fn not_a_piece() -> Failure {
    let forms = "a piece is a name, Betza, a pair like (2, 3), or a list of leaps like [(1, 2)]";
    PyTypeError::new_err(forms).into()
}

#[pymethods]
impl Piece {
    #[new]
    #[pyo3(signature = (definition, *, side="white"))]
    fn new(definition: &Bound<'_, PyAny>, side: &str) -> Fallible<Self> {
        Ok(Self(Self::of(Some(definition))?.for_side(side.parse()?)))
    }

    /// The names of the built-in pieces.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        NamedPiece::all().iter().map(NamedPiece::name).collect()
    }

    /// The piece in Betza notation, which reads back as the same piece.
    #[getter]
    fn betza(&self) -> String {
        self.0.to_string()
    }

    /// Each direction in which it moves without capturing.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.moves().iter().map(|&step| values::of_step(py, step)).collect()
    }

    /// Each direction in which it captures.
    #[getter]
    fn captures<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.captures().iter().map(|&step| values::of_step(py, step)).collect()
    }

    /// A picture of its moves and captures.
    fn picture(&self) -> Fallible<Picture> {
        Ok(Picture(Diagram::piece(&self.0)?))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.picture().ok()?._repr_svg_()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.betza()).hash()
    }

    pub fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let named = NamedPiece::of(&self.0);
        Ok(format!("Piece({})", repr(py, named.map_or(&self.betza(), |named| named.name()))?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        reduced(py, ("Piece", self.betza()))
    }
}
