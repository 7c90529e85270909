//! What positions and games have in common.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use destrier::draw::Diagram;
use destrier::plan::Control;
use destrier::rules::{self, MoveKind, Perft, Pin, PlacedPiece, Wing};
use destrier::{Interrupt, Side, Square};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::board::Board;
use crate::convert::{Object, SideArg, SquareArg, Whole, listed, repr, squares};
use crate::errors::{Failure, Fallible, warn};
use crate::memo::{side_name, square_name, square_names};
use crate::picture::Picture;
use crate::position::Position;
use crate::signals::{self, detached};
use crate::variant::{Catalog, Variant};
use crate::{arrays, epd, values};

type List<'py> = Bound<'py, PyList>;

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
        let known = self.variant.get().known_move(given).filter(|&it| self.position().is_legal(it));
        known.map_or_else(|| resolve(self.position(), given), Ok)
    }

    /// The position as an object that no later move changes.
    fn frozen<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Position>> {
        if let Ok(position) = this.cast::<Position>() {
            return Ok(position.clone());
        }
        let base = this.try_borrow()?;
        Ok(Position::wrap(this.py(), base.position().clone(), &base.variant)?.into_bound(this.py()))
    }

    pub fn one_move<'py>(&self, py: Python<'py>, legal: rules::Move) -> Object<'py> {
        self.variant.get().one_move(py, legal, || self.position())
    }

    pub fn describe(&self, py: Python<'_>, class: &str) -> PyResult<String> {
        let variant = match self.variant.get().__repr__(py)? {
            chess if chess == "Variant('chess')" => String::new(),
            other => format!(", variant={other}"),
        };
        Ok(format!("{class}({}{variant})", repr(py, &self.fen())?))
    }

    pub fn one_piece<'py>(
        &self,
        py: Python<'py>,
        piece: Option<PlacedPiece>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        piece.map(|piece| self.variant.get().one_piece(py, piece)).transpose()
    }

    /// The piece on a square, which must be on the board.
    pub fn on(&self, SquareArg { square, .. }: SquareArg) -> Fallible<Option<PlacedPiece>> {
        if !self.position().bounds().contains(square) {
            self.position().board().check(square)?;
        }
        Ok(self.position().piece_at(square))
    }

    fn ended(&self, claim_draw: bool) -> Option<rules::Outcome> {
        match claim_draw {
            true => self.game.claimable_outcome(),
            false => self.game.automatic_outcome(),
        }
    }
}

/// The legal move of `position` that a `Move` or its text stands for.
pub fn resolve(position: &rules::Position, given: &Bound<'_, PyAny>) -> Fallible<rules::Move> {
    position.parse_move(values::move_text(given)?.to_str()?).map_err(Failure::of_move)
}

#[pymethods]
impl BasePosition {
    /// The side to move: "white" or "black".
    #[getter]
    pub fn turn<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        side_name(py, self.position().turn())
    }

    /// The square on which a capture en passant is legal, or None.
    #[getter]
    pub fn ep_square<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.position().en_passant_squares().first().map(|&square| square_name(py, square))
    }

    /// The squares of the rooks that have the right to castle.
    #[getter]
    fn castling_rights<'py>(&self, py: Python<'py>) -> PyResult<List<'py>> {
        let rooks =
            Side::BOTH.map(|side| WINGS.map(|wing| self.position().castling_rook(side, wing)));
        square_names(py, rooks.into_iter().flatten().flatten().collect())
    }

    /// Whether `side` has a right to castle. It need not be able to now.
    fn has_castling_rights(&self, side: SideArg) -> bool {
        WINGS.iter().any(|&wing| self.position().castling_rook(side.0, wing).is_some())
    }

    /// Whether `side` has the right to castle toward the last file.
    fn has_kingside_castling_rights(&self, side: SideArg) -> bool {
        self.position().castling_rook(side.0, Wing::Kingside).is_some()
    }

    /// Whether `side` has the right to castle toward the a-file.
    fn has_queenside_castling_rights(&self, side: SideArg) -> bool {
        self.position().castling_rook(side.0, Wing::Queenside).is_some()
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

    /// The legal moves, as a new list. `in` also takes a move's text, or a move of python-chess.
    #[getter]
    fn legal_moves<'py>(this: &Bound<'py, Self>) -> Object<'py> {
        let base = this.try_borrow()?;
        base.variant.get().moves(&Self::frozen(this)?, &base.position().move_list())
    }

    /// The legal moves of the piece on `square`.
    fn moves_from<'py>(this: &Bound<'py, Self>, square: SquareArg) -> Object<'py> {
        let base = this.try_borrow()?;
        let moves = base.position().moves_from(square.square).map_err(Failure::from)?;
        base.variant.get().moves(&Self::frozen(this)?, &moves)
    }

    /// The position as FEN. It names an en passant square only if the capture is legal.
    pub fn fen(&self) -> String {
        self.position().fen()
    }

    /// The FEN with castling rights as the files of the rooks.
    fn shredder_fen(&self) -> String {
        self.position().shredder_fen()
    }

    /// The FEN without its counters, and then the `operations`, as in `epd(bm="Nf3", id="first")`.
    ///
    /// An operand is None, a number, text, a move, or a list of these. The moves of `pv` follow each
    /// other.
    #[pyo3(signature = (**operations))]
    fn epd(&self, operations: Option<&Bound<'_, PyDict>>) -> Fallible<String> {
        operations.map_or_else(|| Ok(self.position().epd()), |it| epd::write(self.position(), it))
    }

    /// A 64-bit hash of what counts for repetition, which the counters do not. Another release may
    /// give other numbers, so store `epd()` instead.
    fn key(&self) -> u64 {
        self.position().key()
    }

    /// The board as `uint8` planes of 0 and 1, top rank first: White's types of piece, then Black's.
    /// In chess the shape is (12, 8, 8), in the order PNBRQKpnbrqk.
    fn planes<'py>(&self, py: Python<'py>) -> Object<'py> {
        let mut planes = Vec::new();
        self.position().extend_planes(&mut planes);
        Ok(PyArray1::from_vec(py, planes).reshape(plane_shape(self.position()))?.into_any())
    }

    /// What shows that no game can lead here, as sentences: a missing king, and the like.
    fn problems(&self) -> Vec<String> {
        self.position().problems().iter().map(ToString::to_string).collect()
    }

    /// Whether there are no `problems`.
    fn is_valid(&self) -> bool {
        self.position().problems().is_empty()
    }

    /// The position as SFEN, in shogi and its variants.
    fn sfen(&self) -> Fallible<String> {
        Ok(self.position().sfen()?)
    }

    /// How many pieces `side` holds, by their capital letter.
    fn hand(&self, side: SideArg) -> BTreeMap<String, usize> {
        self.position().hand(side.0).iter().map(|(role, count)| (role.to_string(), count)).collect()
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
        Ok(self.one_move(py, legal)?)
    }

    /// A legal move in "san", "uci", "usi", "iccs", "wxf" or "chinese".
    fn write_move(&self, r#move: &Bound<'_, PyAny>, notation: &str) -> Fallible<String> {
        Ok(self.position().write_move(self.resolve(r#move)?, notation.parse()?)?)
    }

    /// The legal move that `san` names. Long algebraic notation and UCI are read too.
    fn parse_san<'py>(&self, san: &Bound<'py, PyString>) -> Object<'py> {
        self.one_move(san.py(), self.resolve(san)?)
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
        // This spares the exception that `resolve` would make.
        let parse =
            |text: Bound<'_, PyString>| self.position().parse_move(text.to_str().ok()?).ok();
        values::move_text(r#move).ok().and_then(parse).is_some_and(|it| it.kind() != MoveKind::Null)
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &Bound<'_, PyAny>) -> Fallible<bool> {
        Ok(self.position().gives_check(self.resolve(r#move)?)?)
    }

    /// Whether a legal move captures.
    fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> Fallible<bool> {
        Ok(self.resolve(r#move)?.is_capture())
    }

    /// The piece that a legal move captures, or None.
    fn captured_piece<'py>(
        &self,
        r#move: &Bound<'py, PyAny>,
    ) -> Fallible<Option<Bound<'py, PyAny>>> {
        Ok(self.one_piece(r#move.py(), self.position().captured_piece(self.resolve(r#move)?)?)?)
    }

    /// The piece on `square`, or None.
    fn piece_at<'py>(
        &self,
        py: Python<'py>,
        square: SquareArg,
    ) -> Fallible<Option<Bound<'py, PyAny>>> {
        Ok(self.one_piece(py, self.on(square)?)?)
    }

    /// All pieces, by the name of their square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (map, mut pieces) = (PyDict::new(py), Vec::from_iter(self.position().pieces()));
        pieces.sort_unstable_by_key(|piece| by_name(piece.square()));
        for piece in pieces {
            map.set_item(
                square_name(py, piece.square()),
                self.variant.get().one_piece(py, piece)?,
            )?;
        }
        Ok(map)
    }

    /// The squares of the pieces of `side` that have the letter or the name `piece`.
    fn pieces<'py>(
        &self,
        py: Python<'py>,
        piece: &Bound<'_, PyAny>,
        side: SideArg,
    ) -> Fallible<List<'py>> {
        let piece = piece.extract().map_err(|_| {
            PyTypeError::new_err("a piece is a name or a letter, as in 'knight' or 'N'")
        })?;
        Ok(square_names(
            py,
            self.position().squares_of(side.0, self.position().variant().role(piece)?),
        )?)
    }

    /// The squares of all kings of `side` that can be in check. Those of antichess cannot.
    fn kings<'py>(&self, py: Python<'py>, side: SideArg) -> PyResult<List<'py>> {
        square_names(py, self.position().kings(side.0))
    }

    /// The square of the king of `side`, or None unless it has exactly one.
    fn king<'py>(&self, py: Python<'py>, side: SideArg) -> Option<Bound<'py, PyString>> {
        let [king] = self.position().kings(side.0)[..] else { return None };
        Some(square_name(py, king))
    }

    /// The squares that the piece on `square` attacks.
    fn attacks<'py>(&self, py: Python<'py>, square: SquareArg) -> Fallible<List<'py>> {
        Ok(square_names(py, self.position().attacks_from(square.square)?)?)
    }

    /// The pieces of `side` that attack `square`; with `xray`, then those lined up behind them. `in`
    /// also takes the name of a square.
    #[pyo3(signature = (side, square, *, xray=false))]
    fn attackers<'py>(
        &self,
        py: Python<'py>,
        side: SideArg,
        square: SquareArg,
        xray: bool,
    ) -> Fallible<Bound<'py, PyAny>> {
        let find = if xray { rules::Position::xray_attackers } else { rules::Position::attackers };
        Ok(self.variant.get().pieces(py, &find(self.position(), square.square, side.0)?)?)
    }

    /// Whether a piece of `side` attacks `square`.
    fn is_attacked_by(&self, side: SideArg, square: SquareArg) -> Fallible<bool> {
        Ok(!self.position().attackers(square.square, side.0)?.is_empty())
    }

    /// The pieces that give check to the side to move.
    fn checkers<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.variant.get().pieces(py, &self.position().checkers())
    }

    /// The pins against the kings of `side`.
    fn pins<'py>(&self, py: Python<'py>, side: SideArg) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let piece = |piece| self.variant.get().one_piece(py, piece);
        let pin = |it: Pin| {
            values::value(py, "Pin", (piece(it.pinned)?, piece(it.pinner)?, piece(it.king)?))
        };
        self.position().pins(side.0).into_iter().map(pin).collect()
    }

    /// Whether the piece on `square` is pinned to a king of `side`.
    fn is_pinned(&self, side: SideArg, square: SquareArg) -> Fallible<bool> {
        let is_pinned = |piece| self.position().pins(side.0).iter().any(|pin| pin.pinned == piece);
        Ok(self.on(square)?.is_some_and(is_pinned))
    }

    /// The number of attackers of `side` for each square, as an array with the top rank first.
    #[pyo3(signature = (side, *, xray=false))]
    fn control<'py>(
        &self,
        py: Python<'py>,
        side: SideArg,
        xray: bool,
    ) -> Fallible<Bound<'py, PyArray2<i64>>> {
        let (control, side) = (control(self.position(), xray), side.0);
        let rows = || control.rows(side).map(|row| row.iter().map(|&count| count.into()));
        arrays::of_rows(py, control.window(), rows)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().is_check()
    }

    /// Whether the side to move is in check and has no move.
    fn is_checkmate(&self) -> bool {
        self.position().is_checkmate()
    }

    /// Whether the side to move is not in check and has no move.
    fn is_stalemate(&self) -> bool {
        self.position().is_stalemate()
    }

    /// Whether neither side can ever win.
    fn is_insufficient_material(&self) -> bool {
        self.position().is_insufficient_material()
    }

    /// How the game has ended, or None. With `claim_draw`, endings that must be claimed count,
    /// even if that needs one more move.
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

const WINGS: [Wing; 2] = [Wing::Kingside, Wing::Queenside];

/// A key that orders squares as their names are ordered, in which `a10` comes before `a2`.
fn by_name(square: Square) -> (i64, i64) {
    (
        square.x(),
        if square.y() < 10 { 11 * square.y() } else { square.y() / 10 * 11 + square.y() % 10 + 1 },
    )
}

pub fn plane_shape(position: &rules::Position) -> [usize; 3] {
    let variant = position.variant();
    [2 * variant.piece_types().len(), variant.ranks() as usize, variant.files() as usize]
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
