//! A piece on a board as a graph: walks, tours and facts.

use destrier::draw::Diagram;
use destrier::graph::{self, TourKind, Walks};
use destrier::{Navigator, Square};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::convert::{
    MAX_LISTED, Object, Place, SquareOut, Whole, int, modulus, reduced, too_many,
};
use crate::errors::{Failure, Fallible};
use crate::picture::Picture;
use crate::piece::Piece;
use crate::signals::{detached, interrupt};
use crate::tour::Tour;
use crate::values;

/// The moves of one piece between the free squares of one board.
#[pyclass(frozen, module = "destrier")]
pub struct Graph(graph::Graph);

impl Graph {
    fn find(&self, place: Option<Place>) -> Fallible<Option<Square>> {
        place.map(|place| Ok(place.on(self.0.board())?.square)).transpose()
    }

    fn question(
        &self,
        start: Place,
        target: Option<Place>,
        modulo: Option<Whole<u64>>,
    ) -> Fallible<Walks> {
        let walks = self.0.walks(start.on(self.0.board())?.square);
        let walks = self.find(target)?.into_iter().fold(walks, Walks::to);
        Ok(modulus(modulo)?.into_iter().fold(walks, Walks::modulo))
    }
}

fn kind(closed: bool) -> TourKind {
    if closed { TourKind::Closed } else { TourKind::Open }
}

#[pymethods]
impl Graph {
    #[new]
    #[pyo3(signature = (piece=None, board=None))]
    fn new(
        py: Python<'_>,
        piece: Option<&Bound<'_, PyAny>>,
        board: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<Self> {
        let (piece, board) = (Piece::of(piece)?, Board::of(board)?);
        let navigator = detached(py, || Navigator::new(piece, board))?;
        Ok(Self(graph::Graph::new(&navigator.with_interrupt(interrupt()))))
    }

    /// The piece.
    #[getter]
    fn piece(&self) -> Piece {
        Piece(self.0.piece().clone())
    }

    /// The board.
    #[getter]
    fn board(&self) -> Board {
        Board(self.0.board().clone())
    }

    /// How many sequences of exactly `length` moves start on `start`, and end on `target` if that
    /// is given. Squares may repeat. With a `mod` from 1 to 2^63, the count is the remainder.
    #[pyo3(signature = (start, target=None, *, length, r#mod=None))]
    fn walks<'py>(
        &self,
        py: Python<'py>,
        start: Place,
        target: Option<Place>,
        length: Whole<u64>,
        r#mod: Option<Whole<u64>>,
    ) -> Object<'py> {
        let walks = self.question(start, target, r#mod)?;
        values::of_walks(py, &detached(py, || walks.of_length(length.0)).map_err(Failure::from)?)
    }

    /// The `walks` of each length from 0 to `length`, one at a time.
    #[pyo3(signature = (start, target=None, *, length, r#mod=None))]
    fn walks_each(
        &self,
        py: Python<'_>,
        start: Place,
        target: Option<Place>,
        length: Whole<u64>,
        r#mod: Option<Whole<u64>>,
    ) -> Fallible<WalkCounts> {
        let walks = self.question(start, target, r#mod)?;
        Ok(WalkCounts(detached(py, || walks.of_each_length(length.0))?))
    }

    /// Each square on which the `walks` end, with how many do.
    #[pyo3(signature = (start, *, length, r#mod=None))]
    fn walk_ends<'py>(
        &self,
        py: Python<'py>,
        start: Place,
        length: Whole<u64>,
        r#mod: Option<Whole<u64>>,
    ) -> Fallible<Bound<'py, PyDict>> {
        let (walks, board) = (self.question(start, None, r#mod)?, self.0.board());
        let (style, ends) = (start.on(board)?.style(board), PyDict::new(py));
        for (square, count) in detached(py, || walks.by_end(length.0))? {
            ends.set_item(SquareOut::new(square, style), int(py, &count)?)?;
        }
        Ok(ends)
    }

    /// A heat map of the `walk_ends`.
    #[pyo3(signature = (start, *, length, r#mod=None))]
    fn walks_picture(
        &self,
        py: Python<'_>,
        start: Place,
        length: Whole<u64>,
        r#mod: Option<Whole<u64>>,
    ) -> Fallible<Picture> {
        let walks = self.question(start, None, r#mod)?;
        Ok(Picture(detached(py, || Diagram::walks(&walks, length.0))?))
    }

    /// A route that visits every free square once, or the reason why there is none.
    ///
    /// If it is `closed`, one more move leads back to its start. A search that gives up raises
    /// `LimitError`.
    #[pyo3(signature = (start=None, *, closed=false))]
    fn tour(&self, py: Python<'_>, start: Option<Place>, closed: bool) -> Fallible<Tour> {
        let (board, from) = (self.0.board(), self.find(start)?);
        let style = match start {
            Some(start) => start.on(board)?.style(board),
            None => board.square_style(),
        };
        let outcome = detached(py, || self.0.tour(from, kind(closed)))?;
        Ok(Tour { graph: self.0.clone(), outcome, style })
    }

    /// The number of tours from `start`, or from anywhere. Open ones have a direction.
    ///
    /// A `closed` one counts once whatever its start, and also whatever its direction if every move
    /// can be played back.
    #[pyo3(signature = (start=None, *, closed=false))]
    fn count_tours<'py>(&self, py: Python<'py>, start: Option<Place>, closed: bool) -> Object<'py> {
        let from = self.find(start)?;
        int(py, &detached(py, || self.0.count_tours(from, kind(closed))).map_err(Failure::from)?)
    }

    /// Numbers that describe the whole board.
    fn facts<'py>(&self, py: Python<'py>) -> Object<'py> {
        values::of_facts(py, detached(py, || self.0.facts()).map_err(Failure::from)?)
    }

    /// The free squares, top rank first. `edges` and `distance_matrix` number them in this order.
    fn squares(&self) -> Fallible<Vec<SquareOut>> {
        let squares: Vec<Square> = self.0.squares()?.take(MAX_LISTED + 1).collect();
        if squares.len() > MAX_LISTED {
            return Err(too_many());
        }
        Ok(SquareOut::all(squares, self.0.board().square_style()))
    }

    /// An int32 array with a row for each move: the numbers of its start and its end.
    fn edges<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyArray2<i32>>> {
        let edges = detached(py, || self.0.numbered_edges())?.into_flattened();
        let shape = [edges.len() / 2, 2];
        let numbers = edges.into_iter().map(u32::cast_signed).collect();
        Ok(PyArray1::from_vec(py, numbers).reshape(shape)?)
    }

    /// The int32 distances from each square (a row) to each other, with -1 for unreachable.
    fn distance_matrix<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyArray2<i32>>> {
        let cells = detached(py, || self.0.distance_matrix())?;
        let side = cells.len().isqrt();
        Ok(PyArray1::from_vec(py, cells).reshape([side, side])?)
    }

    /// A picture of the board with every move.
    fn picture(&self, py: Python<'_>) -> Fallible<Picture> {
        Ok(Picture(detached(py, || Diagram::graph(&self.0))?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Graph({}, {})", self.piece().__repr__(py)?, self.board().__repr__(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        reduced(py, ("Graph", self.piece(), self.board()))
    }
}

#[pyclass(module = "destrier._native")]
pub struct WalkCounts(graph::WalkCounts);

#[pymethods]
impl WalkCounts {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Fallible<Option<Bound<'py, PyAny>>> {
        // A loop such as `list(counts)` runs no Python code that would see Ctrl-C.
        py.check_signals()?;
        let count = detached(py, || self.0.next()).transpose()?;
        Ok(count.map(|count| values::of_walks(py, &count)).transpose()?)
    }
}
