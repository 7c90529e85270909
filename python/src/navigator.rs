//! Distances and routes, on a board or in a position.

use destrier::draw::Diagram;
use destrier::geometry::{SquareStyle, Window};
use destrier::plan::Router;
use destrier::{Side, Square, distance};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::base_position::BasePosition;
use crate::board::Board;
use crate::convert::{Object, Place, Places, SquareArg, SquareOut, Whole, int, modulus, reduced};
use crate::errors::{Failure, Fallible, warn_of};
use crate::map::DistanceMap;
use crate::picture::Picture;
use crate::piece::Piece;
use crate::position::Position;
use crate::signals::{detached, interrupt};
use crate::{arrays, values};

/// The questions that both a `Navigator` and a `Planner` answer.
#[pyclass(frozen, subclass, module = "destrier")]
pub struct BaseNavigator {
    router: Router,
}

impl BaseNavigator {
    pub fn find(&self, place: Place) -> Fallible<SquareArg> {
        place.on(self.router.board())
    }

    /// The squares of a shortest route, and those that it had to reach.
    fn squares(
        &self,
        py: Python<'_>,
        from: Square,
        target: Option<Place>,
        via: Option<Places>,
    ) -> Fallible<(Option<Vec<Square>>, Vec<Square>)> {
        let to = target.map(|target| self.find(target)).transpose()?.map(|to| to.square);
        let via = via.map(|via| via.on(self.router.board())).transpose()?;
        let route = match (&via, to) {
            (Some(via), _) => detached(py, || self.router.route_via(from, via, to))?,
            (None, Some(to)) => detached(py, || self.router.route(from, to))?,
            (None, None) => return Err(PyTypeError::new_err("give a `target` or `via`").into()),
        };
        let targets = via.into_iter().flatten().chain(to).collect();
        Ok((route.map(distance::Route::into_squares).transpose()?, targets))
    }

    pub fn summary_within<'py>(
        &self,
        py: Python<'py>,
        starts: &[Square],
        most: u128,
    ) -> Object<'py> {
        let within = detached(py, || self.router.summary_within(starts, most));
        let within = within.map_err(Failure::from)?;
        if within.is_cut() {
            let window = within.window();
            let cause = "too many squares lie within max_distance";
            warn_of(py, &format!("{cause}, so the default window, {window}, cuts this summary"))?;
        }
        values::of_summary(py, within.summary())
    }

    /// The piece on each of `starts`, with whatever stands round it.
    pub fn scene(&self, starts: &[Square], route: Vec<Square>) -> Fallible<Diagram> {
        if let Some(position) = self.router.position() {
            return Ok(Diagram::position(position).with_route(route));
        }
        let (piece, board) = (self.router.piece(starts[0])?, self.router.board());
        let stand = |diagram: Diagram, &start| diagram.with_piece(start, &piece, Side::White);
        Ok(match route.is_empty() {
            true => starts.iter().fold(Diagram::board(board), stand),
            false => Diagram::route(&piece, board, route)?,
        })
    }
}

#[pymethods]
impl BaseNavigator {
    /// The board.
    #[getter]
    fn board(&self) -> Board {
        Board(self.router.board().clone())
    }

    /// The least number of moves from `start` to `target`, or None if it cannot be reached.
    fn distance(&self, py: Python<'_>, start: Place, target: Place) -> Fallible<Option<u128>> {
        let (start, target) = (self.find(start)?, self.find(target)?);
        Ok(detached(py, || self.router.distance(start.square, target.square))?)
    }

    /// A shortest route with both its ends, always the same one, or None if there is none.
    ///
    /// It stops on up to 20 squares `via`, in the best order. Without a `target` it ends on
    /// whichever of them it visits last.
    #[pyo3(signature = (start, target=None, *, via=None))]
    fn route(
        &self,
        py: Python<'_>,
        start: Place,
        target: Option<Place>,
        via: Option<Places>,
    ) -> Fallible<Option<Vec<SquareOut>>> {
        let start = self.find(start)?;
        let (squares, _) = self.squares(py, start.square, target, via)?;
        Ok(squares.map(|squares| SquareOut::all(squares, start.style(self.router.board()))))
    }

    /// Every shortest route, one at a time.
    fn routes(&self, py: Python<'_>, start: Place, target: Place) -> Fallible<Routes> {
        let (start, target) = (self.find(start)?, self.find(target)?);
        let inner = detached(py, || self.router.routes(start.square, target.square))?;
        Ok(Routes { inner, style: start.style(self.router.board()) })
    }

    /// The exact number of shortest routes, or its remainder for a `mod` from 1 to 2^63.
    #[pyo3(signature = (start, target, *, r#mod=None))]
    fn count_routes<'py>(
        &self,
        py: Python<'py>,
        start: Place,
        target: Place,
        r#mod: Option<Whole<u64>>,
    ) -> Object<'py> {
        let (from, to) = (self.find(start)?.square, self.find(target)?.square);
        if let Some(modulus) = modulus(r#mod)? {
            let answer = detached(py, || self.router.distance_and_count_mod(from, to, modulus));
            return Ok(PyInt::new(py, answer.map_err(Failure::from)?.1).into_any());
        }
        let answer = detached(py, || self.router.distance_and_count(from, to));
        int(py, &answer.map_err(Failure::from)?.1)
    }

    /// A shortest route as runs of one move, each `((dx, dy), times)`, or None if there is none.
    fn runs(&self, py: Python<'_>, start: Place, target: Place) -> Fallible<Option<Vec<Run>>> {
        let (start, target) = (self.find(start)?, self.find(target)?);
        let runs = detached(py, || self.router.runs(start.square, target.square))?;
        let pair = |run: distance::Run| ((run.step.dx, run.step.dy), run.times);
        Ok(runs.map(|runs| runs.into_iter().map(pair).collect()))
    }

    /// In words, the method that finds the distance and its working, or why there is no route.
    fn explain(&self, py: Python<'_>, start: Place, target: Place) -> Fallible<String> {
        let (start, target) = (self.find(start)?, self.find(target)?);
        Ok(detached(py, || self.router.explain(start.square, target.square))?.to_string())
    }

    /// The distances from `start` to the squares of `window`, given by two opposite corners.
    ///
    /// From a list of starts, each square gets its distance from the nearest. The default window is
    /// the whole board, or on the infinite one 8 squares round `start`. Squares beyond
    /// `max_distance` count as unreachable, and cost no work. On a board too large to map, the
    /// default is then a rectangle round the others.
    #[pyo3(signature = (start, *, window=None, max_distance=None))]
    fn map(
        this: &Bound<'_, Self>,
        start: Places,
        window: Option<[Place; 2]>,
        max_distance: Option<Whole<u128>>,
    ) -> Fallible<DistanceMap> {
        let (base, max_distance) = (this.get(), max_distance.map(|most| most.0));
        let starts = start.on(base.router.board())?;
        let window = match window {
            Some([a, b]) => Some(Window::new(base.find(a)?.square, base.find(b)?.square)),
            None => None,
        };
        let (router, is_default_window) = (&base.router, window.is_none());
        let inner = detached(this.py(), || {
            let window = window.map_or_else(|| router.default_window(&starts, max_distance), Ok)?;
            router.map_nearest(&starts, window, max_distance)
        })?;
        Ok(DistanceMap { inner, maker: this.clone().unbind(), max_distance, is_default_window })
    }

    /// How many squares of the whole board lie at each distance from `start`, up to `max_distance`.
    ///
    /// Where they are too many, the infinite board gives those of the default window with a
    /// warning, and any other raises `LimitError`.
    #[pyo3(signature = (start, *, max_distance))]
    fn summary<'py>(
        &self,
        py: Python<'py>,
        start: Places,
        max_distance: Whole<u128>,
    ) -> Object<'py> {
        self.summary_within(py, &start.on(self.router.board())?, max_distance.0)
    }

    /// A picture of the `route`, with its moves numbered.
    #[pyo3(signature = (start, target=None, *, via=None))]
    fn picture(
        &self,
        py: Python<'_>,
        start: Place,
        target: Option<Place>,
        via: Option<Places>,
    ) -> Fallible<Picture> {
        let from = self.find(start)?.square;
        let (route, targets) = self.squares(py, from, target, via)?;
        let scene = self.scene(&[from], route.unwrap_or_default())?;
        Ok(Picture(targets.into_iter().fold(scene, Diagram::with_target)))
    }

    /// A picture of all shortest `routes`, with how many stop on each square.
    fn routes_picture(&self, py: Python<'_>, start: Place, target: Place) -> Fallible<Picture> {
        let (from, to) = (self.find(start)?.square, self.find(target)?.square);
        let scene = self.scene(&[from], vec![from])?.with_target(to);
        Ok(Picture(detached(py, || scene.with_routes(self.router.routes(from, to)?))?))
    }
}

type Run = ((i64, i64), u128);

#[pyclass(module = "destrier._native")]
pub struct Routes {
    inner: distance::Routes,
    style: SquareStyle,
}

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Fallible<Option<Vec<SquareOut>>> {
        // A loop such as `list(routes)` runs no Python code that would see Ctrl-C.
        py.check_signals()?;
        let route = detached(py, || self.inner.next()).transpose()?;
        Ok(route.map(|route| SquareOut::all(route, self.style)))
    }
}

/// One piece on one board. It keeps its tables, so ask it many questions rather than making many.
#[pyclass(frozen, extends = BaseNavigator, module = "destrier")]
pub struct Navigator(distance::Navigator);

#[pymethods]
impl Navigator {
    #[new]
    #[pyo3(signature = (piece=None, board=None))]
    fn new(
        py: Python<'_>,
        piece: Option<&Bound<'_, PyAny>>,
        board: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<PyClassInitializer<Self>> {
        let (piece, board) = (Piece::of(piece)?, Board::of(board)?);
        let inner = detached(py, || distance::Navigator::new(piece, board))?;
        let inner = inner.with_interrupt(interrupt());
        let base = BaseNavigator { router: Router::on_board(inner.clone()) };
        Ok(PyClassInitializer::from(base).add_subclass(Self(inner)))
    }

    /// The piece.
    #[getter]
    fn piece(&self) -> Piece {
        Piece(self.0.piece().clone())
    }

    /// The squares that the piece reaches from `square` in one move.
    fn neighbors(&self, py: Python<'_>, square: Place) -> Fallible<Vec<SquareOut>> {
        let square = square.on(self.0.board())?;
        let squares = detached(py, || self.0.neighbors(square.square))?;
        Ok(SquareOut::all(squares, square.style(self.0.board())))
    }

    /// The distances from `starts` to `targets` as an int64 array, with -1 for unreachable.
    ///
    /// Each is a square, an array of names, or an integer array whose last axis is x and y. They
    /// broadcast against each other. Masked arrays give a masked array.
    fn distances<'py>(
        this: &Bound<'py, Self>,
        starts: &Bound<'py, PyAny>,
        targets: &Bound<'py, PyAny>,
    ) -> Object<'py> {
        let helpers = arrays::helpers(this.py())?;
        if helpers.call_method1("is_masked", (starts, targets))?.is_truthy()? {
            return helpers.call_method1("masked_distances", (this, starts, targets));
        }
        arrays::distances(&this.get().0, starts, targets)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let board = Board(self.0.board().clone());
        Ok(format!("Navigator({}, {})", self.piece().__repr__(py)?, board.__repr__(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        reduced(py, ("Navigator", self.piece(), Board(self.0.board().clone())))
    }
}

/// Routes in a position for the piece on `start`, of either side, while all others stand still.
///
/// Each step is a legal move, and only the last may capture. With `safe`, the enemy attacks no
/// square that the piece stops on.
#[pyclass(frozen, extends = BaseNavigator, module = "destrier")]
pub struct Planner {
    /// The position.
    #[pyo3(get)]
    position: Py<Position>,
    /// Whether the routes keep off attacked squares.
    #[pyo3(get)]
    safe: bool,
}

#[pymethods]
impl Planner {
    #[new]
    #[pyo3(signature = (position, *, safe=false))]
    fn new(position: PyRef<'_, BasePosition>, safe: bool) -> Fallible<PyClassInitializer<Self>> {
        let (py, inner) = (position.py(), position.position());
        let router =
            if safe { Router::safe_in_position(inner) } else { Router::in_position(inner) };
        let base = BaseNavigator { router };
        let position = Position::wrap(py, inner.clone(), &position.variant)?;
        Ok(PyClassInitializer::from(base).add_subclass(Self { position, safe }))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let safe = if self.safe { ", safe=True" } else { "" };
        Ok(format!("Planner({}{safe})", self.position.bind(py).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        reduced(py, ("Planner", &self.position, self.safe))
    }
}
