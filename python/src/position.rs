//! Positions, which never change.

use destrier::rules;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::base_position::BasePosition;
use crate::convert::{Object, Whole, reduced};
use crate::epd;
use crate::errors::Fallible;
use crate::variant::{Catalog, Variant};

/// A position, which never changes: the start of `variant`, or `fen`. It can be a key of a dict.
#[pyclass(extends = BasePosition, module = "destrier")]
pub struct Position;

impl Position {
    pub fn wrap(
        py: Python<'_>,
        position: rules::Position,
        variant: &Py<Variant>,
    ) -> PyResult<Py<Self>> {
        let (game, variant) = (rules::Game::from_position(position), variant.clone_ref(py));
        Py::new(py, PyClassInitializer::from(BasePosition { game, variant }).add_subclass(Self))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen=None, *, variant=None))]
    fn new(
        py: Python<'_>,
        fen: Option<&str>,
        variant: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<PyClassInitializer<Self>> {
        Ok(PyClassInitializer::from(BasePosition::new(py, fen, variant)?).add_subclass(Self))
    }

    /// The position of a line of EPD, and its operations.
    ///
    /// `bm`, `am` and `pv` give lists of moves, and `sm` and `pm` a move. Any other opcode gives None,
    /// a number or text.
    #[staticmethod]
    #[pyo3(signature = (epd, *, variant=None))]
    fn from_epd<'py>(
        py: Python<'py>,
        epd: &str,
        variant: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<(Py<Self>, Bound<'py, PyDict>)> {
        let variant = Variant::of(variant, Catalog::builtin(py)?)?;
        let (position, operations) = epd::read(py, variant.get(), epd)?;
        Ok((Self::wrap(py, position, &variant)?, operations))
    }

    /// The start of Chess960 that has this `number`, from 0 to 959. The usual one is 518.
    #[staticmethod]
    #[pyo3(signature = (number, *, variant=None))]
    fn from_chess960_pos(
        py: Python<'_>,
        number: Whole<u32>,
        variant: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<Py<Self>> {
        let variant = Variant::of(variant, Catalog::builtin(py)?)?;
        let start = variant.get().inner.chess960_start(number.0)?;
        Ok(Self::wrap(py, start, &variant.get().with_chess960(py)?)?)
    }

    /// The position with the ranks reversed and the sides changed.
    fn mirror(this: PyRef<'_, Self>) -> PyResult<Py<Self>> {
        let base = this.as_super();
        Self::wrap(this.py(), base.position().mirrored(), &base.variant)
    }

    /// The position after a move, given as a `Move`, in SAN or in UCI.
    fn after(this: PyRef<'_, Self>, r#move: &Bound<'_, PyAny>) -> Fallible<Py<Self>> {
        let base = this.as_super();
        let mut position = base.position().clone();
        position.play(base.resolve(r#move)?)?;
        Ok(Self::wrap(this.py(), position, &base.variant)?)
    }

    fn __eq__(this: PyRef<'_, Self>, other: PyRef<'_, Self>) -> PyResult<bool> {
        let (ours, theirs) = (this.as_super(), other.as_super());
        Ok(ours.position() == theirs.position()
            && ours.variant.bind(this.py()).eq(&theirs.variant)?)
    }

    fn __hash__(this: PyRef<'_, Self>) -> u64 {
        this.as_super().position().key()
    }

    fn __repr__(this: PyRef<'_, Self>) -> PyResult<String> {
        this.as_super().describe(this.py(), "Position")
    }

    fn __reduce__(this: PyRef<'_, Self>) -> Object<'_> {
        reduced(
            this.py(),
            ("Position", this.as_super().position().full_fen(), &this.as_super().variant),
        )
    }
}
