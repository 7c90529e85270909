//! Games: positions that moves are played on.

use destrier::notation::PositionEditor;
use destrier::rules;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::base_position::{BasePosition, plane_shape};
use crate::convert::{Object, SideArg, SquareArg, Whole, reduced};
use crate::errors::{Failure, Fallible, warn};
use crate::position::Position;
use crate::values;

/// A game from the start of `variant`, or from `fen` or a `Position`, after `moves` such as "e4 e5 g1f3".
///
/// It plays and undoes moves as python-chess's `Board` does, and knows each piece's history.
/// Changing the position by hand begins a new game there. `letters` are those of another language,
/// such as "KDTLS".
#[pyclass(extends = BasePosition, module = "destrier")]
pub struct Game;

impl Game {
    pub fn wrap(py: Python<'_>, base: BasePosition) -> PyResult<Py<Self>> {
        Py::new(py, PyClassInitializer::from(base).add_subclass(Self))
    }
}

type Step<'py> = (Py<Position>, Bound<'py, PyAny>, Py<Position>);

/// Begins the game anew, from the position that `change` makes of the current one.
fn edit(
    mut this: PyRefMut<'_, Game>,
    change: impl FnOnce(&mut PositionEditor) -> destrier::Result<&mut PositionEditor>,
) -> Fallible<()> {
    let (py, base) = (this.py(), this.as_super());
    let (position, dropped) = change(&mut base.position().edit())?.finish()?;
    if position != *base.position() {
        base.game = rules::Game::from_position(position);
    }
    Ok(warn(py, &dropped)?)
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (fen=None, *, variant=None, moves="", letters=None))]
    fn new(
        py: Python<'_>,
        fen: Option<&Bound<'_, PyAny>>,
        variant: Option<&Bound<'_, PyAny>>,
        moves: &str,
        letters: Option<&str>,
    ) -> Fallible<PyClassInitializer<Self>> {
        let mut base = match fen.and_then(|given| given.extract::<PyRef<'_, BasePosition>>().ok()) {
            Some(_) if variant.is_some() => {
                return Err(Failure::invalid("a position has its own variant"));
            }
            Some(start) => {
                let game = rules::Game::from_position(start.position().clone());
                BasePosition { game, variant: start.variant.clone_ref(py) }
            }
            None => BasePosition::new(py, fen.map(|fen| fen.extract()).transpose()?, variant)?,
        };
        let letters = letters.map(str::parse).transpose()?;
        warn(
            py,
            &base.game.play_line_with_letters(moves, letters.as_ref()).map_err(Failure::of_move)?,
        )?;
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
        steps
            .map(|(before, &played)| variant.get().one_move(this.py(), played, || before))
            .collect()
    }

    /// Each move played, with the position before it and the position after it.
    fn steps(this: PyRef<'_, Self>) -> PyResult<Vec<Step<'_>>> {
        let (py, BasePosition { game, variant }) = (this.py(), &**this.as_super());
        let positions = game.positions().map(|position| Position::wrap(py, position, variant));
        let positions = positions.collect::<PyResult<Vec<_>>>()?;
        let steps = Self::move_stack(this)?.into_iter().zip(positions.windows(2));
        Ok(steps
            .map(|(played, ends)| (ends[0].clone_ref(py), played, ends[1].clone_ref(py)))
            .collect())
    }

    /// The `planes` of the start and after each move, in one array: (plies + 1, 12, 8, 8) in chess.
    fn all_planes(this: PyRef<'_, Self>) -> Fallible<Bound<'_, PyAny>> {
        let game = &this.as_super().game;
        let ([planes, ranks, files], count) =
            (plane_shape(game.position()), game.moves().len() + 1);
        if count * planes * ranks * files > 1 << 30 {
            return Err(Failure::limit("the planes are past the limit of 1 GiB"));
        }
        let mut cells = Vec::with_capacity(count * planes * ranks * files);
        game.positions().for_each(|position| position.extend_planes(&mut cells));
        Ok(PyArray1::from_vec(this.py(), cells).reshape([count, planes, ranks, files])?.into_any())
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
        let played = base.one_move(san.py(), legal)?;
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
        base.one_move(py, undone)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(this: PyRef<'_, Self>) -> Object<'_> {
        let BasePosition { game, variant } = &**this.as_super();
        let last =
            game.last_move().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        variant.get().one_move(this.py(), last, || game.previous_position().expect("it has a move"))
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

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(this: PyRef<'_, Self>) -> Bound<'_, PyString> {
        this.as_super().turn(this.py())
    }

    #[setter]
    fn set_turn(this: PyRefMut<'_, Self>, side: SideArg) -> PyResult<()> {
        Ok(edit(this, |editor| Ok(editor.set_turn(side.0)))?)
    }

    /// The square on which a capture en passant is legal, or None.
    #[getter]
    fn ep_square(this: PyRef<'_, Self>) -> Option<Bound<'_, PyString>> {
        this.as_super().ep_square(this.py())
    }

    #[setter]
    fn set_ep_square(this: PyRefMut<'_, Self>, square: Option<SquareArg>) -> PyResult<()> {
        Ok(edit(this, |editor| Ok(editor.set_en_passant(square.map(|it| it.square))))?)
    }

    /// Puts a piece on `square`. It is given by its letter in a FEN, a capital for White, or as
    /// anything that has a `symbol()`. "Q~" was a pawn, "*" is a wall, and None empties the square.
    fn set_piece_at(
        this: PyRefMut<'_, Self>,
        square: SquareArg,
        piece: &Bound<'_, PyAny>,
    ) -> Fallible<()> {
        if piece.is_none() {
            return edit(this, |editor| editor.remove(square.square));
        }
        let symbol = piece.getattr_opt("symbol")?.map_or(Ok(piece.clone()), |it| it.call0())?;
        let symbol: &str = symbol.extract()?;
        edit(this, |editor| editor.put_symbol(square.square, symbol))
    }

    /// Empties `square`, and returns the piece that stood there, or None.
    fn remove_piece_at(
        mut this: PyRefMut<'_, Self>,
        square: SquareArg,
    ) -> Fallible<Option<Bound<'_, PyAny>>> {
        let (py, base) = (this.py(), this.as_super());
        let piece = base.one_piece(py, base.on(square)?)?;
        edit(this, |editor| editor.remove(square.square)).map(|()| piece)
    }

    /// Empties the board.
    fn clear_board(this: PyRefMut<'_, Self>) -> Fallible<()> {
        edit(this, |editor| Ok(editor.clear()))
    }

    /// Sets the castling rights, as in "KQkq". One that the pieces do not bear out gives a warning.
    fn set_castling_fen(this: PyRefMut<'_, Self>, rights: &str) -> Fallible<()> {
        edit(this, |editor| Ok(editor.set_castling(rights)))
    }

    /// Sets how many pieces `side` holds of the type that has the letter or the name `piece`.
    fn set_hand(
        mut this: PyRefMut<'_, Self>,
        side: SideArg,
        piece: &str,
        count: Whole<u8>,
    ) -> Fallible<()> {
        let role = this.as_super().position().variant().role(piece)?;
        edit(this, |editor| editor.set_hand(side.0, role, count.0))
    }

    /// Sets the plies since the last capture or pawn move, and the number of the move.
    fn set_counters(
        this: PyRefMut<'_, Self>,
        halfmove_clock: Whole<u32>,
        fullmove_number: Whole<u32>,
    ) -> Fallible<()> {
        edit(this, |editor| Ok(editor.set_counters(halfmove_clock.0, fullmove_number.0)))
    }

    /// A new game from the position with the ranks reversed and the sides changed.
    fn mirror(this: PyRef<'_, Self>) -> PyResult<Py<Self>> {
        let (py, base) = (this.py(), this.as_super());
        let game = rules::Game::from_position(base.position().mirrored());
        Self::wrap(py, BasePosition { game, variant: base.variant.clone_ref(py) })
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
