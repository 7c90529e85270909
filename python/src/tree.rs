//! Games with their variations and annotations.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use destrier::pgn::{self, Annotations, Arrow, Eval};
use destrier::rules;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use rustc_hash::FxBuildHasher;

use crate::base_position::{BasePosition, resolve};
use crate::convert::{Object, SquareArg, Whole, listed, reduced, repr};
use crate::errors::{Failure, Fallible};
use crate::game::Game;
use crate::position::Position;
use crate::values::value;
use crate::variant::Variant;

/// What all the nodes of a tree share.
struct Shared {
    tree: Mutex<pgn::GameTree>,
    variant: Py<Variant>,
}

/// A move of a `GameTree`, with its annotations and the moves that follow it.
#[pyclass(frozen, subclass, module = "destrier")]
pub struct Node {
    shared: Arc<Shared>,
    place: pgn::Node,
}

impl Node {
    /// No Python code may run while this lives, since it could ask for the tree again.
    fn tree(&self) -> MutexGuard<'_, pgn::GameTree> {
        self.shared.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn annotations<T>(&self, work: impl FnOnce(&mut Annotations) -> T) -> T {
        work(&mut self.tree()[self.place])
    }

    /// The object for another node of the tree. The root is a `GameTree`.
    fn other<'py>(&self, py: Python<'py>, place: pgn::Node) -> Object<'py> {
        let (node, root) = (Self { shared: Arc::clone(&self.shared), place }, self.tree().root());
        Ok(match place == root {
            true => {
                Bound::new(py, PyClassInitializer::from(node).add_subclass(GameTree))?.into_any()
            }
            false => Bound::new(py, node)?.into_any(),
        })
    }

    fn others<'py>(
        &self,
        py: Python<'py>,
        places: Vec<pgn::Node>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        places.into_iter().map(|place| self.other(py, place)).collect()
    }

    fn here(&self) -> rules::Position {
        self.tree().position(self.place)
    }

    /// The move that leads here, unless this is the root.
    fn origin(&self) -> Option<(pgn::Node, rules::Move)> {
        let tree = self.tree();
        tree.parent(self.place).zip(tree.move_at(self.place))
    }

    fn written(&self, write: fn(&rules::Position, rules::Move) -> String) -> Fallible<String> {
        let (parent, played) = self.origin().ok_or_else(no_move)?;
        Ok(write(&self.tree().position(parent), played))
    }
}

fn no_move() -> Failure {
    Failure::invalid("the root of a tree has no move")
}

fn duration(seconds: Option<f64>) -> Fallible<Option<Duration>> {
    // A float that stands for 59.9 lies a little beside it, so it is rounded to microseconds.
    let time = |seconds: f64| {
        let time = Duration::try_from_secs_f64(seconds + 0.5e-6).ok().filter(|_| seconds >= 0.0)?;
        Some(Duration::new(time.as_secs(), 1000 * time.subsec_micros()))
    };
    seconds
        .map(|it| time(it).ok_or_else(|| Failure::invalid("a time is seconds, from 0 up")))
        .transpose()
}

fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

#[pymethods]
impl Node {
    /// The node before, or None for the root.
    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.origin().map(|(parent, _)| self.other(py, parent)).transpose()
    }

    /// The move that leads here, or None for the root.
    #[getter]
    fn r#move<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some((parent, played)) = self.origin() else { return Ok(None) };
        self.shared.variant.get().one_move(py, played, || self.tree().position(parent)).map(Some)
    }

    /// The nodes that follow, as a new list. The first goes on with this line.
    #[getter]
    fn variations<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let children = self.tree().children(self.place).to_vec();
        self.others(py, children)
    }

    /// The next node of this line, or None.
    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let next = self.tree().children(self.place).first().copied();
        next.map(|next| self.other(py, next)).transpose()
    }

    /// The nodes of this line from the next one on, as a new list.
    fn mainline<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let line = self.tree().line_after(self.place).collect();
        self.others(py, line)
    }

    /// The moves of `mainline`.
    fn mainline_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Option<Bound<'py, PyAny>>>> {
        let line: Vec<_> = self.tree().line_after(self.place).collect();
        line.into_iter()
            .map(|place| Self { shared: Arc::clone(&self.shared), place }.r#move(py))
            .collect()
    }

    /// The last node of this line.
    fn end<'py>(&self, py: Python<'py>) -> Object<'py> {
        let last = self.tree().end_of_line(self.place);
        self.other(py, last)
    }

    /// The tree that it belongs to.
    fn root<'py>(&self, py: Python<'py>) -> Object<'py> {
        let root = self.tree().root();
        self.other(py, root)
    }

    /// The number of moves that lead here, of both sides together.
    fn ply(&self) -> usize {
        self.tree().moves_to(self.place).len()
    }

    /// Its move in SAN.
    fn san(&self) -> Fallible<String> {
        self.written(rules::Position::san)
    }

    /// Its move in UCI.
    fn uci(&self) -> Fallible<String> {
        self.written(rules::Position::uci)
    }

    /// The position after its move.
    fn position(&self, py: Python<'_>) -> PyResult<Py<Position>> {
        Position::wrap(py, self.here(), &self.shared.variant)
    }

    /// The moves that lead here, as a `Game` of its own.
    fn board(&self, py: Python<'_>) -> PyResult<Py<Game>> {
        let game = self.tree().game(self.place);
        Game::wrap(py, BasePosition { game, variant: self.shared.variant.clone_ref(py) })
    }

    /// The comment after the move, without clock, eval and arrows. If a new one holds `[%clk]`,
    /// `[%eval]` or arrows, those are set too.
    #[getter]
    fn comment(&self) -> String {
        self.annotations(|it| it.comment().to_owned())
    }

    #[setter]
    fn set_comment(&self, text: &str) {
        self.annotations(|it| it.set_comment(text));
    }

    /// The comment before the move.
    #[getter]
    fn starting_comment(&self) -> String {
        self.annotations(|it| it.comment_before().to_owned())
    }

    #[setter]
    fn set_starting_comment(&self, text: &str) -> PyResult<()> {
        self.origin().ok_or_else(no_move)?;
        self.annotations(|it| it.set_comment_before(text));
        Ok(())
    }

    /// The numbers of its glyphs, such as 1 for "!", as a tuple. Assign to change them.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.annotations(|it| it.nags.clone()))
    }

    #[setter]
    fn set_nags(&self, nags: &Bound<'_, PyAny>) -> PyResult<()> {
        let nags = listed(nags, |nag| Ok(nag.extract::<Whole<u16>>()?.0))?;
        self.annotations(|it| it.nags = nags);
        Ok(())
    }

    /// The seconds left after the move, or None.
    fn clock(&self) -> Option<f64> {
        self.annotations(|it| it.clock.map(seconds))
    }

    /// Sets that time, or with None removes it.
    fn set_clock(&self, seconds: Option<f64>) -> Fallible<()> {
        duration(seconds).map(|time| self.annotations(|it| it.clock = time))
    }

    /// The seconds that the move took, or None.
    fn emt(&self) -> Option<f64> {
        self.annotations(|it| it.elapsed.map(seconds))
    }

    /// Sets that time, or with None removes it.
    fn set_emt(&self, seconds: Option<f64>) -> Fallible<()> {
        duration(seconds).map(|time| self.annotations(|it| it.elapsed = time))
    }

    /// An engine's `Eval` from White's side, or None.
    fn eval<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let eval = self.annotations(|it| it.eval);
        eval.map(|it| value(py, "Eval", (it.pawns(), it.mate(), it.depth()))).transpose()
    }

    /// Sets an `Eval`, or a number of pawns, or None.
    fn set_eval(&self, eval: Option<&Bound<'_, PyAny>>) -> Fallible<()> {
        let eval = eval.map(eval_of).transpose()?;
        self.annotations(|it| it.eval = eval);
        Ok(())
    }

    /// Its arrows and marked squares.
    fn arrows<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let fields =
            |it: Arrow| (it.from().to_string(), it.to().to_string(), it.color().to_string());
        let arrows = self.annotations(|it| it.arrows.clone());
        arrows.into_iter().map(|arrow| value(py, "Arrow", fields(arrow))).collect()
    }

    /// Sets them, each an `Arrow` or a pair of squares.
    fn set_arrows(&self, arrows: &Bound<'_, PyAny>) -> Fallible<()> {
        let arrows = listed(arrows, arrow_of)?;
        self.annotations(|it| it.arrows = arrows);
        Ok(())
    }

    /// Adds a move after the others that follow, and returns its node.
    #[pyo3(signature = (r#move, *, comment=""))]
    fn add_variation<'py>(&self, r#move: &Bound<'py, PyAny>, comment: &str) -> Object<'py> {
        let legal = resolve(&self.here(), r#move)?;
        let added = self.tree().add_move(self.place, legal);
        let added = added.map_err(Failure::from)?;
        self.tree()[added].set_comment(comment);
        self.other(r#move.py(), added)
    }

    /// Adds moves one after another, and returns the node of the last. They are a list, or one text,
    /// which may have comments and variations.
    fn add_line<'py>(&self, moves: &Bound<'py, PyAny>) -> Fallible<Bound<'py, PyAny>> {
        let last = match moves.extract::<&str>() {
            Ok(line) => self.tree().add_line(self.place, line, None),
            Err(_) => {
                let mut game = rules::Game::from_position(self.here());
                listed(moves, |it| Ok(game.play_move(resolve(game.position(), it)?)?))?;
                self.tree().add_moves(self.place, game.moves().iter().copied())
            }
        };
        Ok(self.other(moves.py(), last.map_err(Failure::of_move)?)?)
    }

    /// Makes its move the first of those that follow its parent.
    fn promote(&self) {
        self.tree().promote(self.place);
    }

    /// Takes its move, and all that follow, out of the tree.
    fn remove(&self) -> Fallible<()> {
        self.origin().ok_or_else(no_move)?;
        self.tree().remove(self.place);
        Ok(())
    }

    /// Nodes are equal if they are one place in one tree, and trees if they would print the same.
    fn __eq__(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.shared, &other.shared) {
            return self.place == other.place;
        }
        let ours =
            (self.origin().is_none() && other.origin().is_none()).then(|| self.tree().clone());
        ours.is_some_and(|ours| ours == *other.tree())
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(self.place)
    }

    fn __repr__(&self) -> Fallible<String> {
        Ok(format!("<Node at ply {}: {}>", self.ply(), self.san()?))
    }
}

fn eval_of(given: &Bound<'_, PyAny>) -> Fallible<Eval> {
    if !given.hasattr("pawns")? {
        return Ok(Eval::from_pawns(given.extract()?)?);
    }
    let eval = match (given.getattr("pawns")?.extract()?, given.getattr("mate")?.extract()?) {
        (Some(pawns), None) => Eval::from_pawns(pawns)?,
        (None, Some(moves)) => Eval::from_mate(moves),
        _ => return Err(Failure::invalid("an Eval has either pawns or mate")),
    };
    let depth: Option<Whole<u32>> = given.getattr("depth")?.extract()?;
    Ok(depth.map_or(eval, |depth| eval.with_depth(depth.0)))
}

fn arrow_of(given: &Bound<'_, PyAny>) -> Fallible<Arrow> {
    let ([tail, head], color): ([SquareArg; 2], _) = match given.getattr_opt("color")? {
        Some(color) => {
            let ends = [given.getattr("tail")?.extract()?, given.getattr("head")?.extract()?];
            (ends, color.extract::<&str>()?.parse()?)
        }
        None => (given.extract()?, pgn::ArrowColor::Green),
    };
    Ok(Arrow::new(tail.square, head.square, color)?)
}

/// A game with its tags, variations and annotations, and the `Node` of its start. `str` gives its PGN.
///
/// It begins with the moves of `game`, or at a position, or at the start of chess.
#[pyclass(frozen, extends = Node, module = "destrier")]
pub struct GameTree;

impl GameTree {
    fn initializer(tree: pgn::GameTree, variant: Py<Variant>) -> PyClassInitializer<Self> {
        let place = tree.root();
        let node = Node { shared: Arc::new(Shared { tree: Mutex::new(tree), variant }), place };
        PyClassInitializer::from(node).add_subclass(Self)
    }

    pub fn wrap(py: Python<'_>, tree: pgn::GameTree, variant: Py<Variant>) -> PyResult<Py<Self>> {
        Py::new(py, Self::initializer(tree, variant))
    }
}

#[pymethods]
impl GameTree {
    #[new]
    #[pyo3(signature = (game=None))]
    fn new(py: Python<'_>, game: Option<&Bound<'_, PyAny>>) -> Fallible<PyClassInitializer<Self>> {
        let of = |base: &BasePosition| {
            Self::initializer((&base.game).into(), base.variant.clone_ref(py))
        };
        let Some(game) = game else { return Ok(of(&BasePosition::new(py, None, None)?)) };
        let base = game.extract::<PyRef<'_, BasePosition>>().map_err(|_| {
            PyTypeError::new_err(
                "give a Game or a Position; PGN is read by read_pgn, and then tree()",
            )
        })?;
        Ok(of(&base))
    }

    /// Its tags, as a mapping that can be changed.
    #[getter]
    fn headers<'py>(this: &Bound<'py, Self>) -> Object<'py> {
        this.py().import("destrier._headers")?.call_method1("Headers", (this,))
    }

    fn _tags(this: PyRef<'_, Self>) -> PyResult<Bound<'_, PyDict>> {
        let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        let tags: Vec<_> = this.as_super().tree().tags().map(owned).collect();
        tags.into_py_dict(this.py())
    }

    fn _set_tag(this: PyRef<'_, Self>, name: &str, value: &str) -> Fallible<()> {
        let done = this.as_super().tree().set_tag(name, value);
        Ok(done?)
    }

    fn _remove_tag(this: PyRef<'_, Self>, name: &str) -> Fallible<()> {
        let done = this.as_super().tree().remove_tag(name);
        Ok(done?)
    }

    /// The game as PGN, with its moves in "san", "uci", "usi", "iccs", "wxf" or "chinese".
    #[pyo3(signature = (*, comments=true, notation="san"))]
    fn pgn(this: PyRef<'_, Self>, comments: bool, notation: &str) -> Fallible<String> {
        let notation = notation.parse()?;
        let text = if comments {
            this.as_super().tree().to_pgn(notation)
        } else {
            let mut bare = this.as_super().tree().clone();
            bare.remove_comments();
            bare.to_pgn(notation)
        };
        Ok(text?)
    }

    fn __str__(this: PyRef<'_, Self>) -> String {
        this.as_super().tree().to_string()
    }

    fn __repr__(this: PyRef<'_, Self>) -> PyResult<String> {
        let [white, black] = ["White", "Black"]
            .map(|side| this.as_super().tree().tag(side).unwrap_or("?").to_owned());
        Ok(format!("<GameTree: {} against {}>", repr(this.py(), &white)?, repr(this.py(), &black)?))
    }

    fn __reduce__(this: PyRef<'_, Self>) -> Object<'_> {
        let text = this.as_super().tree().to_string();
        reduced(this.py(), ("GameTree", text, &this.as_super().shared.variant))
    }
}
