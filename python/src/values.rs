//! The library's plain values as the dataclasses of `destrier._values`.

use destrier::Offset;
use destrier::distance::Summary;
use destrier::graph::{Facts, WalkCount};
use destrier::piece::Step;
use destrier::rules::{
    Move, Outcome, PieceHistory, PieceMove, PieceType, PlacedPiece, Position, Role, Variant,
};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::convert::{Object, int};
use crate::piece::Piece;

pub fn value<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("destrier._values")?.getattr(class)?.call1(fields)
}

fn name(position: &Position, role: Role) -> &str {
    position.variant()[role].name()
}

pub fn of_step(py: Python<'_>, step: Step) -> Object<'_> {
    let (offset, gait) = (step.offset(), step.gait().to_string());
    let pair = |jump: Offset| (jump.dx, jump.dy);
    let before = PyTuple::new(py, Vec::from_iter(step.before().map(pair)))?;
    let after = PyTuple::new(py, Vec::from_iter(step.after().map(pair)))?;
    value(py, "Step", (pair(offset), step.range(), gait, step.is_first_move(), before, after))
}

pub fn of_piece_type<'py>(py: Python<'py>, kind: &PieceType) -> Object<'py> {
    let piece = Piece(kind.piece().clone());
    value(
        py,
        "PieceType",
        (kind.role().to_string(), kind.name(), piece, kind.is_royal(), kind.local_name()),
    )
}

pub fn of_piece<'py>(py: Python<'py>, variant: &Variant, piece: PlacedPiece) -> Object<'py> {
    let (square, side, role) = (piece.square().to_string(), piece.side().to_string(), piece.role());
    value(py, "PlacedPiece", (square, side, variant[role].name(), role.to_string()))
}

pub fn of_move<'py>(py: Python<'py>, position: &Position, legal: Move) -> Object<'py> {
    let fields = (
        position.uci(legal),
        legal.from().to_string(),
        legal.to().to_string(),
        legal.side().to_string(),
        name(position, legal.role()),
        legal.kind().to_string(),
        legal.promotion().map(|role| name(position, role)),
        legal.gated().map(|gated| of_piece(py, position.variant(), gated)).transpose()?,
        legal.wall().map(|wall| wall.to_string()),
    );
    value(py, "Move", fields)
}

pub fn of_outcome(py: Python<'_>, outcome: Outcome) -> Object<'_> {
    let winner = outcome.winner().map(|side| side.to_string());
    value(py, "Outcome", (outcome.ending().to_string(), winner))
}

pub fn of_history<'py>(py: Python<'py>, position: &Position, of: &PieceHistory) -> Object<'py> {
    let step = |step: &PieceMove| {
        let fields = (
            step.ply(),
            step.from().to_string(),
            step.to().to_string(),
            PyTuple::new(py, step.traversed().iter().map(ToString::to_string))?,
            step.kind().to_string(),
            step.promotion().map(|role| name(position, role)),
            step.side().to_string(),
        );
        value(py, "PieceMove", fields)
    };
    let moves = PyTuple::new(py, of.moves().iter().map(step).collect::<PyResult<Vec<_>>>()?)?;
    let current = of.current().map(|piece| of_piece(py, position.variant(), piece)).transpose()?;
    let origin = of_piece(py, position.variant(), of.origin())?;
    let (captures, holder) =
        (PyTuple::new(py, of.captured_plies())?, of.holder().map(|side| side.to_string()));
    value(py, "PieceHistory", (origin, current, of.captured_at(), moves, captures, holder))
}

pub fn of_summary<'py>(py: Python<'py>, of: &Summary) -> Object<'py> {
    value(py, "Summary", (of.first(), PyTuple::new(py, of.counts())?, of.unreachable()))
}

pub fn of_walks<'py>(py: Python<'py>, walks: &WalkCount) -> Object<'py> {
    value(py, "WalkCount", (walks.length(), int(py, walks.count())?, walks.ends()))
}

pub fn of_facts(py: Python<'_>, of: Facts) -> Object<'_> {
    let fields = (
        of.squares,
        of.moves,
        of.mobility(),
        of.components,
        of.diameter,
        of.connected_pairs,
        of.total_distance,
        of.mean_distance(),
    );
    value(py, "Facts", fields)
}

/// Text as it is, or the UCI of a `Move` or of anything else that has a method `uci`, such as python-chess's.
pub fn move_text<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
    if let Ok(own) = given.cast::<PyString>() {
        return Ok(own.clone());
    }
    let method = given.getattr_opt(intern!(given.py(), "uci"))?;
    let method =
        method.ok_or_else(|| PyTypeError::new_err("a move is a Move, or SAN or UCI text"))?;
    Ok(method.call0()?.cast_into()?)
}
