//! The diagram of how a piece moves and captures.

use rustc_hash::FxHashMap;

use super::Diagram;
use crate::geometry::Window;
use crate::piece::{ENDLESS, Path, Way};
use crate::{Board, Error, Piece, Result, Side, Square};

/// The farthest that the diagram reaches from the piece.
const MAX_RADIUS: u64 = 40;

/// Where the piece stands.
const HOME: Square = Square::at(0, 0);

/// What a square means to the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveSign {
    Leg,
    FirstMove,
    Move,
    Capture,
    MoveOrCapture,
    Hurdle,
}

impl MoveSign {
    /// Every mark, the most important first.
    const ALL: [Self; 6] =
        [Self::Hurdle, Self::MoveOrCapture, Self::Capture, Self::Move, Self::FirstMove, Self::Leg];

    pub(super) fn sign(self) -> char {
        match self {
            Self::Leg => '+',
            Self::FirstMove => 'i',
            Self::Move => 'o',
            Self::Capture => 'x',
            Self::MoveOrCapture => '*',
            Self::Hurdle => '#',
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Leg => "must be empty on the way",
            Self::FirstMove => "first move only",
            Self::Move => "moves only",
            Self::Capture => "captures only",
            Self::MoveOrCapture => "moves or captures",
            Self::Hurdle => "a hurdle, as an example",
        }
    }
}

impl Diagram {
    /// Where `piece` moves and captures from 0,0, with a key.
    ///
    /// A hopper is shown with a hurdle on each of its lines, and a lame leaper with the squares
    /// that must be empty. A ride that reaches the edge of the diagram goes on.
    ///
    /// ```
    /// use destrier::draw::Diagram;
    ///
    /// let text = Diagram::piece(&"cannon".parse()?)?.to_string();
    /// assert!(text.contains("x  x  #  o  C  o  #  x  x"));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The diagram would have to reach more than 40 squares from the piece.
    pub fn piece(piece: &Piece) -> Result<Self> {
        let paths = || piece.moves().iter().chain(piece.captures()).flat_map(|step| step.paths());
        let radius = paths().map(|path| radius_for(&path)).max().unwrap_or(1);
        if radius > MAX_RADIUS {
            return Err(Error::limit(format!(
                "the moves of {piece} are past the limit of {MAX_RADIUS} squares for a diagram"
            )));
        }
        let window = Window::around(HOME, radius);
        let hurdles: Vec<Square> = paths().filter_map(|path| hurdle_for(&path)).collect();

        let mut marks = FxHashMap::<Square, Vec<MoveSign>>::default();
        let mut put = |square, mark| marks.entry(square).or_default().push(mark);
        for (steps, usual) in
            [(piece.moves(), MoveSign::Move), (piece.captures(), MoveSign::Capture)]
        {
            for &step in steps {
                let mark = if step.is_first_move() { MoveSign::FirstMove } else { usual };
                let paths = step.paths();
                for way in paths.iter().flat_map(|path| open_ways(path, window, &hurdles)) {
                    put(HOME.plus(way.landing()), mark);
                    for leg in way.legs() {
                        put(HOME.plus(leg), MoveSign::Leg);
                    }
                }
            }
        }
        for &square in &hurdles {
            put(square, MoveSign::Hurdle);
        }
        marks.values_mut().for_each(|all| *all = shown(all));

        let diagram = Self::blank(&Board::infinite(), window).with_piece(HOME, piece, Side::White);
        Ok(Self { window, marks, ..diagram })
    }

    /// The kinds of mark that appear.
    pub(super) fn mark_key(&self) -> impl Iterator<Item = MoveSign> {
        MoveSign::ALL.into_iter().filter(|mark| self.marks.values().any(|all| all.contains(mark)))
    }
}

/// The marks that together say what `all` do.
fn shown(all: &[MoveSign]) -> Vec<MoveSign> {
    let mut marks: Vec<MoveSign> =
        MoveSign::ALL.into_iter().filter(|mark| all.contains(mark)).collect();
    match marks.as_slice() {
        [MoveSign::Hurdle, ..] => {
            marks.retain(|mark| matches!(mark, MoveSign::Hurdle | MoveSign::Leg))
        }
        [MoveSign::Capture, MoveSign::Move, ..] => {
            drop(marks.splice(..2, [MoveSign::MoveOrCapture]))
        }
        _ => {}
    }
    if all.contains(&MoveSign::Move) && all.contains(&MoveSign::Capture) {
        marks.retain(|&mark| mark != MoveSign::FirstMove);
    }
    marks
}

/// How far the diagram must reach to show what `path` does, and where a limited ride ends.
fn radius_for(path: &Path) -> u64 {
    let span = path.jump.span();
    match path.range {
        1 => path.span().max(2),
        ENDLESS if path.is_bent() => (path.span() + span).max(4),
        ENDLESS if span == 1 => 4,
        ENDLESS if path.hops() => span * 3,
        ENDLESS => span * 2,
        range => path.span() + span * range,
    }
}

/// Where a hopper's example hurdle stands: two squares out if there is room, and else one jump.
fn hurdle_for(path: &Path) -> Option<Square> {
    let has_room = path.jump.span() == 1 && path.range > 2;
    path.hops().then(|| HOME.plus(path.jump.times(if has_room { 2 } else { 1 })))
}

/// The moves along `path` that end on an empty square of `window`.
fn open_ways<'a>(
    path: &'a Path,
    window: Window,
    hurdles: &[Square],
) -> impl Iterator<Item = Way<'a>> {
    let is_hurdle = |offset| hurdles.contains(&HOME.plus(offset));
    let ways = path.ways().take_while(move |way| window.contains(HOME.plus(way.landing())));
    // The hurdles are only examples, so one that stands on a leg does not hide the lame leap.
    ways.filter(move |way| {
        let is_in_the_way = |offset| is_hurdle(offset) && way.legs().all(|leg| leg != offset);
        !is_hurdle(way.landing()) && way.is_open(is_in_the_way)
    })
}
