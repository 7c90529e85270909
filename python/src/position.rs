//! What positions and games have in common, and positions.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use destrier::draw::Diagram;
use destrier::plan::Control;
use destrier::rules::{self, Ending, Perft, PlacedPiece};
use destrier::{Interrupt, Side};
use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::convert::{Object, SquareArg, Whole, listed, reduced, repr, squares};
use crate::errors::{Failure, Fallible, warn};
use crate::picture::Picture;
use crate::signals::{self, detached};
use crate::variant::{Catalog, Variant};
use crate::{arrays, values};

type Objects<'py> = Vec<Bound<'py, PyAny>>;

/// The questions that both a `Position` and a `Game` answer.
#[pyclass(subclass, module = "destrier")]
pub struct BasePosition {
    pub game: rules::Game,
    /// The rules.
    #[pyo3(get)]
    pub variant: Py<Variant>,
}

impl BasePosition {
    pub fn new(
        py: Python<'_>,
        fen: Option<&str>,
        variant: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<Self> {
        let variant = Variant::of(variant, Catalog::builtin(py)?)?;
        let rules = &variant.get().inner;
        let (start, doubts) = match fen {
            Some(fen) => rules::Position::from_fen_with_warnings(rules, fen)?,
            None => (rules.start(), Vec::new()),
        };
        warn(py, &doubts)?;
        Ok(Self { game: rules::Game::from_position(start), variant })
    }

    pub fn position(&self) -> &rules::Position {
        self.game.position()
    }

    /// The legal move that a `Move`, SAN or UCI stands for.
    pub fn resolve(&self, given: &Bound<'_, PyAny>) -> Fallible<rules::Move> {
        let text = match given.cast::<PyString>() {
            Ok(text) => text.clone(),
            Err(_) => values::uci_of(given)?,
        };
        self.position().parse_move(text.to_str()?).map_err(Failure::of_move)
    }

    pub fn describe(&self, py: Python<'_>, class: &str) -> PyResult<String> {
        let variant = match self.variant.get().__repr__(py)? {
            chess if chess == "Variant('chess')" => String::new(),
            other => format!(", variant={other}"),
        };
        Ok(format!("{class}({}{variant})", repr(py, &self.fen())?))
    }

    fn placed<'py>(
        &self,
        py: Python<'py>,
        pieces: impl IntoIterator<Item = PlacedPiece>,
    ) -> PyResult<Objects<'py>> {
        pieces.into_iter().map(|piece| values::of_piece(py, self.position(), piece)).collect()
    }

    fn ends_in(&self, ending: Ending) -> bool {
        self.position().outcome().is_some_and(|outcome| outcome.ending() == ending)
    }

    fn ended(&self, claim_draw: bool) -> Option<rules::Outcome> {
        self.game.outcome().filter(|outcome| claim_draw || !outcome.must_be_claimed())
    }
}

#[pymethods]
impl BasePosition {
    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> String {
        self.position().turn().to_string()
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// The number of the move, counted from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    /// The board, with the walls as its blocked squares.
    #[getter]
    fn board(&self) -> Board {
        Board(self.position().board())
    }

    /// The legal moves, as a new list.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Objects<'py>> {
        self.variant.get().moves(py, self.position(), &self.position().legal_moves())
    }

    /// The legal moves of the piece on `square`.
    fn moves_from<'py>(&self, py: Python<'py>, square: SquareArg) -> Fallible<Objects<'py>> {
        let moves = self.position().moves_from(square.square)?;
        Ok(self.variant.get().moves(py, self.position(), &moves)?)
    }

    /// The position as FEN. It names an en passant square only if the capture is legal.
    pub fn fen(&self) -> String {
        self.position().fen()
    }

    /// The FEN with castling rights as the files of the rooks.
    fn shredder_fen(&self) -> String {
        self.position().shredder_fen()
    }

    /// The position as SFEN, in shogi and its variants.
    fn sfen(&self) -> Fallible<String> {
        Ok(self.position().sfen()?)
    }

    /// How many pieces `side` holds, by their capital letter.
    fn hand(&self, side: &str) -> Fallible<BTreeMap<String, usize>> {
        let hand = self.position().hand(side.parse()?);
        Ok(hand.iter().map(|(role, count)| (role.to_string(), count)).collect())
    }

    /// The legal move that `text` names in any notation. Only "iccs" has to be named.
    #[pyo3(signature = (text, notation="san"))]
    fn parse_move<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        notation: &str,
    ) -> Fallible<Bound<'py, PyAny>> {
        let legal =
            self.position().parse_move_in(text, notation.parse()?).map_err(Failure::of_move)?;
        Ok(self.variant.get().one_move(py, self.position(), legal)?)
    }

    /// A legal move in "san", "uci", "usi", "iccs", "wxf" or "chinese".
    fn write_move(&self, r#move: &Bound<'_, PyAny>, notation: &str) -> Fallible<String> {
        Ok(self.position().write_move(self.resolve(r#move)?, notation.parse()?)?)
    }

    /// The legal move that `san` names. Long algebraic notation and UCI are read too.
    fn parse_san<'py>(&self, san: &Bound<'py, PyString>) -> Object<'py> {
        self.variant.get().one_move(san.py(), self.position(), self.resolve(san)?)
    }

    /// The legal move that `uci` names.
    fn parse_uci<'py>(&self, uci: &Bound<'py, PyString>) -> Object<'py> {
        self.parse_san(uci)
    }

    /// A legal move in SAN.
    fn san(&self, r#move: &Bound<'_, PyAny>) -> Fallible<String> {
        Ok(self.position().san(self.resolve(r#move)?))
    }

    /// Whether a move may be played.
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> bool {
        self.resolve(r#move).is_ok_and(|legal| legal.kind() != rules::MoveKind::Null)
    }

    /// The piece on `square`, or None.
    fn piece_at<'py>(
        &self,
        py: Python<'py>,
        square: SquareArg,
    ) -> Fallible<Option<Bound<'py, PyAny>>> {
        self.position().board().check(square.square)?;
        Ok(self.placed(py, self.position().piece_at(square.square))?.pop())
    }

    /// All pieces, by the name of their square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<BTreeMap<String, Bound<'py, PyAny>>> {
        let names = self.position().pieces().map(|piece| piece.square().to_string());
        Ok(names.zip(self.placed(py, self.position().pieces())?).collect())
    }

    /// The squares of all kings of `side`.
    fn kings(&self, side: &str) -> Fallible<Vec<String>> {
        Ok(self.position().kings(side.parse()?).iter().map(ToString::to_string).collect())
    }

    /// The square of the king of `side`, or None unless it has exactly one.
    fn king(&self, side: &str) -> Fallible<Option<String>> {
        let mut kings = self.kings(side)?;
        Ok(kings.pop().filter(|_| kings.is_empty()))
    }

    /// The pieces of `side` that attack `square`; with `xray`, then those lined up behind them.
    #[pyo3(signature = (side, square, *, xray=false))]
    fn attackers<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        square: SquareArg,
        xray: bool,
    ) -> Fallible<Objects<'py>> {
        let find = if xray { rules::Position::xray_attackers } else { rules::Position::attackers };
        Ok(self.placed(py, find(self.position(), square.square, side.parse()?)?)?)
    }

    /// Whether a piece of `side` attacks `square`.
    fn is_attacked_by(&self, side: &str, square: SquareArg) -> Fallible<bool> {
        Ok(!self.position().attackers(square.square, side.parse()?)?.is_empty())
    }

    /// The number of attackers of `side` for each square, as an array with the top rank first.
    #[pyo3(signature = (side, *, xray=false))]
    fn control<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        xray: bool,
    ) -> Fallible<Bound<'py, PyArray2<i64>>> {
        let (control, side): (_, Side) = (control(self.position(), xray), side.parse()?);
        let rows = || control.rows(side).map(|row| row.iter().map(|&count| count.into()));
        arrays::of_rows(py, control.window(), rows)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().is_check()
    }

    /// Whether the side to move is in check and has no move.
    fn is_checkmate(&self) -> bool {
        [Ending::Checkmate, Ending::Niol, Ending::KnightMate].into_iter().any(|it| self.ends_in(it))
    }

    /// Whether the side to move is not in check and has no move.
    fn is_stalemate(&self) -> bool {
        self.ends_in(Ending::Stalemate)
    }

    /// Whether the game is drawn because neither side can ever mate.
    fn is_insufficient_material(&self) -> bool {
        self.ends_in(Ending::InsufficientMaterial)
    }

    /// How the game has ended, or None. With `claim_draw`, endings that must be claimed count.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.ended(claim_draw).map(|outcome| values::of_outcome(py, outcome)).transpose()
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.ended(claim_draw).is_some()
    }

    /// The score: "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        self.ended(claim_draw).map_or("*", rules::Outcome::score)
    }

    /// The number of sequences of `depth` legal moves.
    #[pyo3(signature = (depth, *, threads=Whole(1)), text_signature = "($self, depth, *, threads=1)")]
    fn perft(this: &Bound<'_, Self>, depth: Whole<u32>, threads: Whole<usize>) -> Fallible<u64> {
        run_perft(this, depth.0, threads.0, Perft::count)
    }

    /// The `perft` count after each first move, by its UCI.
    #[pyo3(signature = (depth, *, threads=Whole(1)), text_signature = "($self, depth, *, threads=1)")]
    fn divide(
        this: &Bound<'_, Self>,
        depth: Whole<u32>,
        threads: Whole<usize>,
    ) -> Fallible<BTreeMap<String, u64>> {
        run_perft(this, depth.0, threads.0, |perft, position| {
            let parts = perft.divide(position)?.into_iter();
            Ok(parts.map(|(first, nodes)| (position.uci(first), nodes)).collect())
        })
    }

    /// A picture with plain `arrows` (pairs of squares) and a numbered `route` (squares).
    #[pyo3(signature = (*, arrows=None, route=None))]
    fn picture(
        &self,
        arrows: Option<&Bound<'_, PyAny>>,
        route: Option<&Bound<'_, PyAny>>,
    ) -> Fallible<Picture> {
        let pair = |ends: &Bound<'_, PyAny>| Ok(ends.extract::<[SquareArg; 2]>()?);
        let arrows = arrows.map(|all| listed(all, pair)).transpose()?.unwrap_or_default();
        let route = route.map(squares).transpose()?.unwrap_or_default();
        let (board, ends) =
            (self.position().board(), arrows.iter().flatten().map(|end| &end.square));
        ends.chain(&route).try_for_each(|&square| board.check(square))?;
        let arrows = arrows.iter().map(|[from, to]| (from.square, to.square));
        Ok(Picture(Diagram::game(&self.game).with_arrows(arrows).with_route(route)))
    }

    /// A picture of each side's attackers of every square.
    #[pyo3(signature = (*, xray=false))]
    fn control_picture(&self, xray: bool) -> Picture {
        Picture(Diagram::position(self.position()).with_control(&control(self.position(), xray)))
    }

    fn _repr_svg_(&self) -> Option<String> {
        Picture(Diagram::game(&self.game))._repr_svg_()
    }

    fn __str__(&self) -> String {
        Picture(Diagram::game(&self.game)).__str__()
    }
}

fn control(position: &rules::Position, xray: bool) -> Control {
    if xray { Control::xray(position) } else { Control::new(position) }
}

/// Signals reach the calling thread only, so it watches for them while another thread counts.
fn run_perft<T: Send>(
    of: &Bound<'_, BasePosition>,
    depth: u32,
    threads: usize,
    work: impl Send + FnOnce(&Perft, &rules::Position) -> destrier::Result<T>,
) -> Fallible<T> {
    let position = of.try_borrow().map_err(PyErr::from)?.position().clone();
    let threads =
        NonZeroUsize::new(threads).ok_or_else(|| Failure::invalid("threads must be at least 1"))?;
    let stop = Interrupt::new();
    let perft = Perft::new(depth).with_threads(threads).with_interrupt(stop.clone());
    Ok(detached(of.py(), || signals::watching(&stop, move || work(&perft, &position)))?)
}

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
