//! The diagram of how a piece moves and captures.

use std::collections::{BTreeMap, BTreeSet};

use super::Diagram;
use crate::geometry::Window;
use crate::piece::{Gait, Step};
use crate::{Board, Error, Piece, Result, Side, Square};

/// The farthest that the diagram reaches from the piece.
const MAX_RADIUS: u64 = 40;

/// What a square means to the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Leg,
    FirstMove,
    Move,
    Capture,
    MoveOrCapture,
    Hurdle,
}

impl Mark {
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
        let steps = || piece.moves().iter().chain(piece.captures()).copied();
        let radius = steps().map(radius_for).max().unwrap_or(1);
        if radius > MAX_RADIUS {
            return Err(Error::limit(format!(
                "the moves of {piece} are past the limit of {MAX_RADIUS} squares for a diagram"
            )));
        }
        let home = Square::at(0, 0);
        let window = Window::around(home, radius);
        let hurdles: BTreeSet<Square> = steps().filter_map(hurdle_for).collect();

        let mut found = BTreeMap::<Square, BTreeSet<Mark>>::new();
        let mut put = |square, mark| found.entry(square).or_default().insert(mark);
        for (steps, usual) in [(piece.moves(), Mark::Move), (piece.captures(), Mark::Capture)] {
            for &step in steps {
                let mark = if step.is_first_move() { Mark::FirstMove } else { usual };
                for end in landings(step, window, &hurdles) {
                    put(end, mark);
                    let start = end - jumps(step, 1);
                    for leg in step.legs() {
                        put(Square::at(start.dx + leg.dx, start.dy + leg.dy), Mark::Leg);
                    }
                }
            }
        }
        for &square in &hurdles {
            put(square, Mark::Hurdle);
        }
        let marks = found.iter().map(|(&square, all)| (square, shown(all))).collect();

        let diagram = Self::blank(&Board::infinite(), window).with_piece(home, piece, Side::White);
        Ok(Self { window, marks, ..diagram })
    }

    /// The kinds of mark that appear.
    pub(super) fn mark_key(&self) -> impl Iterator<Item = Mark> {
        self.marks.values().flatten().copied().collect::<BTreeSet<_>>().into_iter().rev()
    }
}

/// The marks that together say what `all` do.
fn shown(all: &BTreeSet<Mark>) -> Vec<Mark> {
    let mut marks: Vec<Mark> = all.iter().rev().copied().collect();
    match marks.as_slice() {
        [Mark::Hurdle, ..] => marks.retain(|mark| matches!(mark, Mark::Hurdle | Mark::Leg)),
        [Mark::Capture, Mark::Move, ..] => drop(marks.splice(..2, [Mark::MoveOrCapture])),
        _ => {}
    }
    if all.contains(&Mark::Move) && all.contains(&Mark::Capture) {
        marks.retain(|&mark| mark != Mark::FirstMove);
    }
    marks
}

fn jumps(step: Step, count: i64) -> Square {
    Square::at(step.offset().dx * count, step.offset().dy * count)
}

/// How far the diagram must reach to show what `step` does, and where a limited ride ends.
fn radius_for(step: Step) -> u64 {
    let span = step.offset().span();
    match step.range() {
        Some(1) => span.max(2),
        Some(range) => span * (u64::from(range) + 1),
        None if span == 1 => 4,
        None if matches!(step.gait(), Gait::Cannon | Gait::Grasshopper) => span * 3,
        None => span * 2,
    }
}

fn hurdle_for(step: Step) -> Option<Square> {
    let has_room = step.offset().span() == 1 && step.range().is_none_or(|range| range > 2);
    matches!(step.gait(), Gait::Cannon | Gait::Grasshopper)
        .then(|| jumps(step, if has_room { 2 } else { 1 }))
}

/// The empty squares of `window` on which `step` can end.
fn landings(step: Step, window: Window, hurdles: &BTreeSet<Square>) -> Vec<Square> {
    let mut ride = (1..=step.range().map_or(i64::MAX, i64::from))
        .map(|count| jumps(step, count))
        .take_while(|&square| window.contains(square));
    let most = if step.gait() == Gait::Grasshopper { 1 } else { usize::MAX };
    if matches!(step.gait(), Gait::Cannon | Gait::Grasshopper) {
        ride.find(|square| hurdles.contains(square));
    }
    ride.take(most).take_while(|square| !hurdles.contains(square)).collect()
}
