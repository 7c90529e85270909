//! The plies of many games as the columns of a table.

use destrier::pgn::Ply;
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::convert::listed;
use crate::errors::{Failure, Fallible, warn_of};
use crate::pgn::Record;

/// A column so far, with the way to its next cell.
enum Column<'py> {
    Whole(Vec<i64>, fn(u64, &Ply<'_>) -> i64),
    Number(Vec<f64>, fn(&Ply<'_>) -> Option<f64>),
    Text(Bound<'py, PyList>, fn(&Ply<'_>) -> Option<String>),
    Nags(Bound<'py, PyList>),
}

impl<'py> Column<'py> {
    fn named(py: Python<'py>, name: &str) -> Fallible<Self> {
        let (number, text) =
            (|cell| Self::Number(Vec::new(), cell), |cell| Self::Text(PyList::empty(py), cell));
        Ok(match name {
            "game" => Self::Whole(Vec::new(), |game, _| game as i64),
            "ply" => Self::Whole(Vec::new(), |_, ply| ply.number as i64),
            "san" => text(|ply| Some(ply.before.san(ply.played))),
            "uci" => text(|ply| Some(ply.before.uci(ply.played))),
            "fen" => text(|ply| Some(ply.after.fen())),
            "clock" => number(|ply| ply.clock_seconds()),
            "eval" => number(|ply| ply.pawns()),
            "mate" => number(|ply| ply.mate().map(f64::from)),
            "nags" => Self::Nags(PyList::empty(py)),
            "comment" => text(|ply| ply.comment().map(str::to_owned)),
            _ => {
                let (name, known) = (destrier::printable(name), Ply::COLUMNS.join(", "));
                return Err(Failure::invalid(format!(
                    "there is no column '{name}'\nhelp: they are {known}"
                )));
            }
        })
    }

    fn push(&mut self, game: u64, ply: &Ply<'_>) -> PyResult<()> {
        match self {
            Self::Whole(cells, cell) => cells.push(cell(game, ply)),
            Self::Number(cells, cell) => cells.push(cell(ply).unwrap_or(f64::NAN)),
            Self::Text(cells, cell) => cells.append(cell(ply))?,
            Self::Nags(cells) => cells.append(PyTuple::new(cells.py(), &ply.annotations.nags)?)?,
        }
        Ok(())
    }

    fn finish(self, py: Python<'py>) -> Bound<'py, PyAny> {
        match self {
            Self::Whole(cells, _) => PyArray1::from_vec(py, cells).into_any(),
            Self::Number(cells, _) => PyArray1::from_vec(py, cells).into_any(),
            Self::Text(cells, _) | Self::Nags(cells) => cells.into_any(),
        }
    }
}

/// A row for each ply of the main lines of `records`, as a dict of `columns` that pandas takes.
///
/// The columns are `game`, `ply`, `san`, `uci`, `fen` (after the move), `clock` (seconds), `eval`
/// (pawns for White), `mate`, `nags` and `comment`. What is absent is NaN or None. A game that cannot
/// be played gives a warning, and no rows.
#[pyfunction]
#[pyo3(signature = (records, columns=None))]
pub fn ply_columns<'py>(
    records: &Bound<'py, PyAny>,
    columns: Option<&Bound<'py, PyAny>>,
) -> Fallible<Bound<'py, PyDict>> {
    let py = records.py();
    let names: Vec<String> = match columns {
        Some(name) if name.is_instance_of::<PyString>() => vec![name.extract()?],
        Some(names) => listed(names, |name| Ok(name.extract()?))?,
        None => Ply::COLUMNS.iter().map(ToString::to_string).collect(),
    };
    let mut columns =
        names.iter().map(|name| Column::named(py, name)).collect::<Fallible<Vec<_>>>()?;
    for record in records.try_iter()? {
        py.check_signals()?;
        let record = record?.cast_into::<Record>().map_err(|_| {
            PyTypeError::new_err("give the records of a file, as in ply_columns(read_pgn(path))")
        })?;
        let record = &record.get().inner;
        match record.tree_without_variations() {
            Ok(tree) => tree.main_line().try_for_each(|ply| {
                columns.iter_mut().try_for_each(|column| column.push(record.number(), &ply))
            })?,
            Err(error) => warn_of(py, &format!("{error}; the game is left out"))?,
        }
    }
    let table = PyDict::new(py);
    names
        .iter()
        .zip(columns)
        .try_for_each(|(name, column)| table.set_item(name, column.finish(py)))?;
    Ok(table)
}
