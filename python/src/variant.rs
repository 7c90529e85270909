//! Variants, and the catalogs that they come from.

use std::borrow::Borrow;
use std::io::Read;

use destrier::{input, notation, rules};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};

use crate::convert::{Object, Stream, reduced, repr};
use crate::errors::{Failure, Fallible, warn};
use crate::memo::Memo;
use crate::position::Position;
use crate::{signals, values};

/// The built-in variants, and those of the variants.ini text `ini`.
///
/// `catalog[name]` gives a `Variant`, or raises the reason why it cannot be played.
#[pyclass(frozen, module = "destrier")]
pub struct Catalog {
    pub inner: notation::Catalog,
    ini: Option<Py<PyString>>,
    /// The variants handed out so far, by name and Chess960 flag.
    loaded: Py<PyDict>,
}

impl Catalog {
    pub fn builtin(py: Python<'_>) -> Fallible<&Bound<'_, Self>> {
        static BUILTIN: PyOnceLock<Py<Catalog>> = PyOnceLock::new();
        let make = || Fallible::Ok(Py::new(py, Self::new(py, None)?)?);
        Ok(BUILTIN.get_or_try_init(py, make)?.bind(py))
    }

    fn known(&self, py: Python<'_>, name: &str, chess960: bool) -> PyResult<Option<Py<Variant>>> {
        let known = self.loaded.bind(py).get_item((name, chess960))?;
        Ok(known.map(Bound::cast_into).transpose()?.map(Bound::unbind))
    }

    /// The one Python object for a variant that came from this catalog.
    pub fn adopt(&self, py: Python<'_>, inner: &rules::Variant) -> PyResult<Py<Variant>> {
        if let Some(known) = self.known(py, inner.name(), inner.is_chess960())? {
            return Ok(known);
        }
        let is_builtin = || {
            let builtin = rules::Variant::builtin(inner.name());
            builtin.is_ok_and(|builtin| builtin == *inner || builtin.with_chess960() == *inner)
        };
        let ini = self.ini.as_ref().filter(|_| !is_builtin()).map(|ini| ini.clone_ref(py));
        let variant = Py::new(
            py,
            Variant { inner: inner.clone(), ini, moves: Memo::default(), pieces: Memo::default() },
        )?;
        self.loaded.bind(py).set_item((inner.name(), inner.is_chess960()), &variant)?;
        Ok(variant)
    }

    pub fn variant(&self, py: Python<'_>, name: &str, chess960: bool) -> Fallible<Py<Variant>> {
        let variant = match self.known(py, name, chess960)? {
            Some(known) => known,
            None if chess960 => self.adopt(py, &self.inner.get(name)?.with_chess960())?,
            None => self.adopt(py, &self.inner.get(name)?)?,
        };
        warn(py, variant.get().inner.warnings())?;
        Ok(variant)
    }
}

#[pymethods]
impl Catalog {
    #[new]
    #[pyo3(signature = (ini=None))]
    fn new(py: Python<'_>, ini: Option<Bound<'_, PyString>>) -> Fallible<Self> {
        let inner = match ini.as_ref().map(|ini| ini.to_str()).transpose()? {
            Some(text) => signals::detached(py, || notation::Catalog::from_ini(text))?,
            None => notation::Catalog::builtin(),
        };
        warn(py, inner.warnings())?;
        Ok(Self { inner, ini: ini.map(Bound::unbind), loaded: PyDict::new(py).unbind() })
    }

    /// Reads a variants.ini file, given as a path or an open file.
    #[staticmethod]
    fn from_file(py: Python<'_>, file: &Bound<'_, PyAny>) -> Fallible<Self> {
        const LIMIT: u64 = 16 << 20;
        let mut bytes = Vec::new();
        Stream::open(file)?
            .take(LIMIT + 1)
            .read_to_end(&mut bytes)
            .map_err(destrier::Error::from)?;
        if bytes.len() as u64 > LIMIT {
            return Err(Failure::limit("the file is past the limit of 16 MiB"));
        }
        Self::new(py, Some(PyString::new(py, &input::decode(&bytes)?)))
    }

    /// The names of the variants that can be played.
    fn names(&self) -> Vec<&str> {
        self.inner.names().filter(|name| self.inner.get(name).is_ok()).collect()
    }

    /// The variants that cannot be played, each with the reason.
    fn refused(&self) -> std::collections::BTreeMap<&str, String> {
        let reason = |name| Some((name, self.inner.get(name).err()?.to_string()));
        self.inner.names().filter_map(reason).collect()
    }

    fn __getitem__(&self, py: Python<'_>, name: &str) -> Fallible<Py<Variant>> {
        self.variant(py, name, false)
    }

    fn __contains__(&self, name: &str) -> bool {
        self.inner.get(name).is_ok()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Object<'py> {
        Ok(self.names().into_pyobject(py)?.try_iter()?.into_any())
    }

    fn __len__(&self) -> usize {
        self.names().len()
    }

    fn __repr__(&self) -> String {
        format!("<Catalog of {} variants>", self.__len__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        reduced(py, ("Catalog", &self.ini))
    }
}

/// The rules of one game: a built-in variant, or one that the variants.ini text `ini` defines.
#[pyclass(frozen, module = "destrier")]
pub struct Variant {
    pub inner: rules::Variant,
    ini: Option<Py<PyString>>,
    moves: Memo<rules::Move>,
    pieces: Memo<rules::PlacedPiece>,
}

impl Variant {
    /// A variant given as an object, or by its name in `catalog`. The default is chess.
    pub fn of(
        given: Option<&Bound<'_, PyAny>>,
        catalog: &Bound<'_, Catalog>,
    ) -> Fallible<Py<Self>> {
        match given.map(|given| (given, given.cast::<Self>())) {
            Some((_, Ok(variant))) => Ok(variant.clone().unbind()),
            Some((name, _)) => catalog.get().variant(catalog.py(), name.extract()?, false),
            None => catalog.get().variant(catalog.py(), "chess", false),
        }
    }

    pub fn with_chess960(&self, py: Python<'_>) -> Fallible<Py<Self>> {
        Self::new(py, self.name(), self.ini.as_ref().map(|ini| ini.bind(py).clone()), true)
    }

    /// The object for a move. `position`, in which it is legal, is asked for only if the move is new.
    pub fn one_move<'py, P: Borrow<rules::Position>>(
        &self,
        py: Python<'py>,
        legal: rules::Move,
        position: impl FnOnce() -> P,
    ) -> Object<'py> {
        self.moves.one(py, legal, |legal| values::of_move(py, position().borrow(), legal))
    }

    /// The move that `given` was made for, if that was done here.
    pub fn known_move(&self, given: &Bound<'_, PyAny>) -> Option<rules::Move> {
        self.moves.key_of(given)
    }

    /// A list of moves of `position`, in which `in` finds a move by its text.
    pub fn moves<'py>(
        &self,
        position: &Bound<'py, Position>,
        moves: &[rules::Move],
    ) -> Object<'py> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let (py, base) = (position.py(), position.as_super().try_borrow()?);
        let moves =
            self.moves.all(py, moves, |legal| values::of_move(py, base.position(), legal))?;
        let list = CLASS.import(py, "destrier._lists", "Moves")?.call1((moves,))?;
        list.setattr(intern!(py, "_position"), position)?;
        Ok(list)
    }

    pub fn one_piece<'py>(&self, py: Python<'py>, piece: rules::PlacedPiece) -> Object<'py> {
        self.pieces.one(py, piece, |piece| values::of_piece(py, &self.inner, piece))
    }

    /// A list in which `in` finds a piece by its square.
    pub fn pieces<'py>(&self, py: Python<'py>, pieces: &[rules::PlacedPiece]) -> Object<'py> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let pieces =
            self.pieces.all(py, pieces, |piece| values::of_piece(py, &self.inner, piece))?;
        CLASS.import(py, "destrier._lists", "Pieces")?.call1((pieces,))
    }
}

#[pymethods]
impl Variant {
    #[new]
    #[pyo3(signature = (name="chess", *, ini=None, chess960=false))]
    fn new(
        py: Python<'_>,
        name: &str,
        ini: Option<Bound<'_, PyString>>,
        chess960: bool,
    ) -> Fallible<Py<Self>> {
        match ini {
            Some(_) => Catalog::new(py, ini)?.variant(py, name, chess960),
            None => Catalog::builtin(py)?.get().variant(py, name, chess960),
        }
    }

    /// Its name in the catalog.
    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    /// The width of the board.
    #[getter]
    fn files(&self) -> u32 {
        self.inner.files()
    }

    /// The height of the board.
    #[getter]
    fn ranks(&self) -> u32 {
        self.inner.ranks()
    }

    /// Whether castling is read and written as in Chess960.
    #[getter]
    fn chess960(&self) -> bool {
        self.inner.is_chess960()
    }

    /// The FEN of the start position.
    #[getter]
    fn starting_fen(&self) -> String {
        self.inner.start().fen()
    }

    /// The kinds of piece.
    #[getter]
    fn piece_types<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.inner.piece_types().iter().map(|kind| values::of_piece_type(py, kind)).collect()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, self.name()).hash()
    }

    pub fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let ini = if self.ini.is_some() { ", ini=..." } else { "" };
        let chess960 = if self.chess960() { ", chess960=True" } else { "" };
        Ok(format!("Variant({}{ini}{chess960})", repr(py, self.name())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        reduced(py, ("Variant", self.name(), &self.ini, self.chess960()))
    }
}
