//! A user's own route and values, drawn on a board.

use destrier::distance::RouteCount;
use destrier::draw::{Diagram, Values};
use destrier::geometry::Window;
use destrier::{Board, Piece, Side, Square};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::convert::{Places, listed};
use crate::errors::{Failure, Fallible};

pub fn diagram(
    board: &Board,
    route: Vec<Square>,
    values: Option<Values>,
    piece: Option<&Piece>,
) -> Fallible<Diagram> {
    let start = route.first().copied();
    let diagram = match values {
        Some(values) => {
            route.iter().try_for_each(|&square| board.check(square))?;
            Diagram::values(board, values)?.with_route(route)
        }
        None if route.is_empty() => Diagram::board(board),
        None => Diagram::route_on(board, route)?,
    };
    Ok(match (piece, start) {
        (Some(piece), Some(start)) => diagram.with_piece(start, piece, Side::White),
        (Some(piece), None) => diagram.with_piece_name(piece),
        (None, _) => diagram,
    })
}

/// Reads a mapping from squares to numbers, or an array of the `window` or the whole board.
pub fn values(board: &Board, window: Option<Window>, given: &Bound<'_, PyAny>) -> Fallible<Values> {
    let split = given.py().import("destrier._overlay")?.call_method1("split_values", (given,))?;
    let (squares, numbers, counts): (Option<Places>, PyReadonlyArray2<f64>, Option<Bound<PyAny>>) =
        split.extract()?;
    let numbers = numbers.as_array();
    let squares: Box<dyn Iterator<Item = Square>> = match squares {
        Some(squares) => Box::new(squares.on(board)?.into_iter()),
        None => Box::new(covered(board, window, numbers.dim())?.squares()),
    };
    let Some(counts) = counts else {
        return Ok(Values::numbers(squares.zip(numbers.iter().copied()))?);
    };
    let count = |bytes: &Bound<'_, PyAny>| {
        Ok(bytes.extract::<Option<&[u8]>>().map_err(PyErr::from)?.map(RouteCount::from_le_bytes))
    };
    let counts = squares.zip(listed(&counts, count)?);
    Ok(Values::counts(counts.filter_map(|(square, count)| Some((square, count?))))?)
}

/// The squares that an array of this shape stands for.
fn covered(board: &Board, window: Option<Window>, shape: (usize, usize)) -> Fallible<Window> {
    let Some(window) = window.or(board.bounds()) else {
        return Err(Failure::invalid("on the infinite board, an array of values needs a `window`"));
    };
    let wanted = (window.height() as usize, window.width() as usize);
    if shape != wanted {
        let message = format!("the values have the shape {shape:?}, but {window} needs {wanted:?}");
        return Err(Failure::invalid(message));
    }
    Ok(window)
}
