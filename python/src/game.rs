//! Games: positions that moves are played on.

use destrier::rules;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{Object, SquareArg, Whole, reduced};
use crate::errors::{Failure, Fallible, warn};
use crate::position::{BasePosition, Position};
use crate::values;

/// A game from the start of `variant`, or from `fen`, after `moves` such as "e4 e5 g1f3".
///
/// It plays and undoes moves as python-chess's `Board` does, and knows each piece's history.
#[pyclass(extends = BasePosition, module = "destrier")]
pub struct Game;

impl Game {
    pub fn wrap(py: Python<'_>, base: BasePosition) -> PyResult<Py<Self>> {
        Py::new(py, PyClassInitializer::from(base).add_subclass(Self))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (fen=None, *, variant=None, moves=""))]
    fn new(
        py: Python<'_>,
        fen: Option<&str>,
        variant: Option<&Bound<'_, PyAny>>,
        moves: &str,
    ) -> Fallible<PyClassInitializer<Self>> {
        let mut base = BasePosition::new(py, fen, variant)?;
        warn(py, &base.game.play_line_with_warnings(moves).map_err(Failure::of_move)?)?;
        Ok(PyClassInitializer::from(base).add_subclass(Self))
    }

    /// The position now, as a value that does not change with the game.
    #[getter]
    fn position(this: PyRef<'_, Self>) -> PyResult<Py<Position>> {
        let base = this.as_super();
        Position::wrap(this.py(), base.position().clone(), &base.variant)
    }

    /// The position that the game began from.
    fn root(this: PyRef<'_, Self>) -> PyResult<Py<Position>> {
        let base = this.as_super();
        Position::wrap(this.py(), base.game.start().clone(), &base.variant)
    }

    /// The moves played, as a new list.
    #[getter]
    fn move_stack(this: PyRef<'_, Self>) -> PyResult<Vec<Bound<'_, PyAny>>> {
        let BasePosition { game, variant } = &**this.as_super();
        let steps = game.positions().zip(game.moves());
        steps.map(|(before, &played)| variant.get().one_move(this.py(), &before, played)).collect()
    }

    /// Plays a move, given as a `Move`, in SAN or in UCI.
    fn push(mut this: PyRefMut<'_, Self>, r#move: &Bound<'_, PyAny>) -> Fallible<()> {
        let base = this.as_super();
        let legal = base.resolve(r#move)?;
        Ok(base.game.play_move(legal)?)
    }

    /// Plays a move written in SAN, and returns it.
    fn push_san<'py>(mut this: PyRefMut<'py, Self>, san: &Bound<'py, PyString>) -> Object<'py> {
        let base = this.as_super();
        let legal = base.resolve(san)?;
        let played = base.variant.get().one_move(san.py(), base.position(), legal)?;
        base.game.play_move(legal).map_err(Failure::from)?;
        Ok(played)
    }

    /// Plays a move written in UCI, and returns it.
    fn push_uci<'py>(this: PyRefMut<'py, Self>, uci: &Bound<'py, PyString>) -> Object<'py> {
        Self::push_san(this, uci)
    }

    /// Undoes the last move, and returns it. Raises `IndexError` if there is none.
    fn pop(mut this: PyRefMut<'_, Self>) -> Object<'_> {
        let (py, base) = (this.py(), this.as_super());
        let undone =
            base.game.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        base.variant.get().one_move(py, base.position(), undone)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(this: PyRef<'_, Self>) -> Object<'_> {
        Self::move_stack(this)?
            .pop()
            .ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// Whether the position has stood at least `count` times.
    #[pyo3(signature = (count=Whole(3)), text_signature = "($self, count=3)")]
    fn is_repetition(this: PyRef<'_, Self>, count: Whole<usize>) -> bool {
        this.as_super().game.repetitions() >= count.0
    }

    /// Each move of the piece now on `square`; with `origin`, of the one that began there.
    #[pyo3(signature = (square, *, origin=false))]
    fn history(this: PyRef<'_, Self>, square: SquareArg, origin: bool) -> Object<'_> {
        let game = &this.as_super().game;
        let follow = if origin { rules::Game::history_of_origin } else { rules::Game::history };
        let history = follow(game, square.square).map_err(Failure::from)?;
        values::of_history(this.py(), game.position(), &history)
    }

    /// A game with the same moves, which goes on by itself.
    fn copy(this: PyRef<'_, Self>) -> PyResult<Py<Self>> {
        let (py, BasePosition { game, variant }) = (this.py(), &**this.as_super());
        Self::wrap(py, BasePosition { game: game.clone(), variant: variant.clone_ref(py) })
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        Self::__reduce__(this.try_borrow()?)?.eq(Self::__reduce__(other.try_borrow()?)?)
    }

    fn __repr__(this: PyRef<'_, Self>) -> PyResult<String> {
        this.as_super().describe(this.py(), "Game")
    }

    fn __reduce__(this: PyRef<'_, Self>) -> Object<'_> {
        let BasePosition { game, variant } = &**this.as_super();
        let steps = game.positions().zip(game.moves());
        let moves: Vec<String> = steps.map(|(before, &played)| before.uci(played)).collect();
        reduced(this.py(), ("Game", game.start().full_fen(), variant, moves.join(" ")))
    }
}
