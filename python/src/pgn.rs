//! Games from PGN files.

use std::io::Read;
use std::sync::Arc;

use destrier::input::Unpacked;
use destrier::notation::Letters;
use destrier::pgn;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::base_position::BasePosition;
use crate::convert::{Object, Stream, Whole, reduced, repr};
use crate::errors::{Fallible, warn};
use crate::game::Game;
use crate::position::Position;
use crate::tree::GameTree;
use crate::variant::{Catalog, Variant};

/// The games of a PGN file, given as a path or an open file, one at a time in constant memory.
///
/// `Variant` tags are looked up in `catalog`. Games that have none are played in `variant`. If
/// that was made with `chess960=True`, all games castle as in Chess960. `letters` are those of another
/// language, such as "KDTLS". The file may be compressed with gzip, Zstandard or bzip2.
#[pyfunction]
#[pyo3(signature = (file, *, variant=None, catalog=None, letters=None))]
pub fn read_pgn<'py>(
    file: &Bound<'py, PyAny>,
    variant: Option<&Bound<'py, PyAny>>,
    catalog: Option<&Bound<'py, Catalog>>,
    letters: Option<&str>,
) -> Fallible<Records> {
    let catalog = catalog.map_or_else(|| Catalog::builtin(file.py()), Ok)?;
    let rules = Rules::new(Variant::of(variant, catalog)?, catalog, letters)?;
    Ok(Records { reader: rules.reader(Stream::open(file)?), rules })
}

/// Reads a record anew from its text. With no `catalog`, `variant` is known to be the game's own.
#[pyfunction]
pub fn _record(
    text: &str,
    place: (u64, u64),
    variant: &Bound<'_, Variant>,
    catalog: Option<&Bound<'_, Catalog>>,
    letters: Option<&str>,
) -> Fallible<Record> {
    let known = catalog.map_or_else(|| Catalog::builtin(variant.py()), Ok)?;
    let rules = Rules::new(variant.clone().unbind(), known, letters)?;
    // With the mark of UTF-8, no other encoding is guessed.
    let mut reader = rules.reader("\u{feff}".as_bytes().chain(text.as_bytes()));
    if catalog.is_none() {
        reader = reader.with_variant_for_all(variant.get().inner.clone());
    }
    Ok(Record { inner: reader.find_game(1)?.with_place(place.0, place.1), rules })
}

/// How a file's games are read.
struct Rules {
    default: Py<Variant>,
    catalog: Py<Catalog>,
    letters: Option<Letters>,
}

impl Rules {
    fn new(
        default: Py<Variant>,
        catalog: &Bound<'_, Catalog>,
        letters: Option<&str>,
    ) -> Fallible<Arc<Self>> {
        let letters = letters.map(str::parse).transpose()?;
        Ok(Arc::new(Self { default, catalog: catalog.clone().unbind(), letters }))
    }

    fn reader<R: Read>(&self, source: R) -> pgn::Reader<R> {
        let (variant, catalog) = (&self.default.get().inner, &self.catalog.get().inner);
        let reader =
            pgn::Reader::new(source).with_catalog(catalog.clone()).with_variant(variant.clone());
        let reader = self.letters.clone().into_iter().fold(reader, pgn::Reader::with_letters);
        // A variant that was given Chess960 castling passes it on, as `--chess960` does.
        let was_given = || catalog.get(variant.name()).is_ok_and(|own| !own.is_chess960());
        if variant.is_chess960() && was_given() { reader.with_chess960() } else { reader }
    }

    fn variant_of(
        &self,
        py: Python<'_>,
        position: &destrier::rules::Position,
    ) -> PyResult<Py<Variant>> {
        if *position.variant() == self.default.get().inner {
            return Ok(self.default.clone_ref(py));
        }
        self.catalog.get().adopt(py, position.variant())
    }
}

#[pyclass(module = "destrier._native")]
pub struct Records {
    reader: pgn::Reader<Unpacked<Stream>>,
    rules: Arc<Rules>,
}

#[pymethods]
impl Records {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Fallible<Option<Record>> {
        let record = self.reader.next().transpose()?;
        warn(py, self.reader.warnings())?;
        Ok(record.map(|inner| Record { inner, rules: Arc::clone(&self.rules) }))
    }
}

/// One game of a PGN file, not yet played. If it is faulty, playing it raises the error.
#[pyclass(frozen, module = "destrier")]
pub struct Record {
    pub inner: pgn::Record,
    rules: Arc<Rules>,
}

#[pymethods]
impl Record {
    /// Its place in the file, counted from 1.
    #[getter]
    fn number(&self) -> u64 {
        self.inner.number()
    }

    /// The line on which it begins, counted from 1.
    #[getter]
    fn line(&self) -> u64 {
        self.inner.line()
    }

    /// Its tags, as a new dict.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.inner.tags().into_py_dict(py)
    }

    /// The number of moves in its main line, of both sides together.
    #[getter]
    fn plies(&self) -> usize {
        self.inner.plies()
    }

    /// The game after `ply` moves, by default all.
    #[pyo3(signature = (ply=None))]
    fn game(&self, py: Python<'_>, ply: Option<Whole<usize>>) -> Fallible<Py<Game>> {
        let game = ply.map_or_else(|| self.inner.game(), |ply| self.inner.game_until(ply.0))?;
        let variant = self.rules.variant_of(py, game.position())?;
        Ok(Game::wrap(py, BasePosition { game, variant })?)
    }

    /// The position at its end. This is faster than `game`, as it keeps no history.
    fn final_position(&self, py: Python<'_>) -> Fallible<Py<Position>> {
        let position = self.inner.final_position()?;
        let variant = self.rules.variant_of(py, &position)?;
        Ok(Position::wrap(py, position, &variant)?)
    }

    /// The game with its comments, clocks and variations. Without `variations`, those need not be legal.
    #[pyo3(signature = (*, variations=true))]
    fn tree(&self, py: Python<'_>, variations: bool) -> Fallible<Py<GameTree>> {
        let tree =
            if variations { self.inner.tree() } else { self.inner.tree_without_variations() }?;
        let variant = self.rules.variant_of(py, tree.start())?;
        Ok(GameTree::wrap(py, tree, variant)?)
    }

    /// The game as the file has it.
    #[getter]
    fn text(&self) -> &str {
        self.inner.text()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let (variant, catalog) = match self.inner.start() {
            Ok(start) => (self.rules.variant_of(py, &start)?, None),
            Err(_) => (self.rules.default.clone_ref(py), Some(&self.rules.catalog)),
        };
        let letters = self.rules.letters.as_ref().map(ToString::to_string);
        reduced(
            py,
            ("Record", self.text(), (self.number(), self.line()), variant, catalog, letters),
        )
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let player = |side| repr(py, self.inner.tag(side).unwrap_or("?"));
        Ok(format!("<Record {}: {} against {}>", self.number(), player("White")?, player("Black")?))
    }
}
