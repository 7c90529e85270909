//! The course of a move in a picture: where it bends, and which way round the board it goes.

use super::Diagram;
use crate::geometry::{Periods, Window, cross};
use crate::piece::{Path, Way};
use crate::rules::{MoveKind, PieceHistory, PieceMove};
use crate::{Offset, Piece, Square};

/// The most laps that a picture shows of one move.
const MAX_LAPS: u64 = 8;

/// A ride of more jumps than this is not checked for obstacles.
const MAX_WALKED_JUMPS: u64 = 1 << 16;

/// A move with more corners than this is drawn straight.
const MAX_CORNERS: usize = 64;

/// The squares at which a move turns, and then the one on which it lands, from its start. On a
/// board that wraps they may lie outside it.
pub(super) type Course = Vec<Offset>;

/// A piece whose moves are drawn.
#[derive(Clone, Debug)]
pub(super) struct Mover {
    /// `None` if it may move from anywhere.
    square: Option<Square>,
    /// Each with whether it is drawn with its turns.
    paths: Vec<(Path, bool)>,
}

impl Diagram {
    /// Joins the squares of a piece's history by numbered arrows, along the ways that it took. Of a
    /// piece that has been in a hand, the last time on the board is numbered, and earlier moves are plain arrows.
    pub fn with_history(mut self, history: &PieceHistory) -> Self {
        let periods = self.board.periods();
        for step in history.moves().iter().filter(|step| !step.traversed().is_empty()) {
            let (mut last, mut offset) = (step.from(), Offset::ZERO);
            let squares = step.traversed().iter().copied().chain([step.to()]).map(|square| {
                offset =
                    offset.plus(periods.shortest(square - std::mem::replace(&mut last, square)));
                offset
            });
            self.courses.push(((step.from(), step.to()), corners(squares)));
        }
        // The piece that made the other moves may be gone, and they are leaps.
        self.movers.clear();
        match history.moves().iter().rposition(|step| step.kind() == MoveKind::Drop) {
            Some(drop) => {
                let (earlier, last) = history.moves().split_at(drop);
                let earlier = earlier.iter().filter(|step| step.from() != step.to());
                self.with_arrows(earlier.map(|step| (step.from(), step.to())))
                    .with_route(last.iter().map(PieceMove::to))
            }
            None => self.with_route(history.route()),
        }
    }

    /// Notes a piece, unless all its moves are drawn straight in any case.
    pub(super) fn add_mover(&mut self, square: Option<Square>, piece: &Piece) {
        let steps = || piece.moves().iter().chain(piece.captures());
        if self.board.wraps() || steps().any(|step| step.gait().bends()) {
            let paths = steps()
                .flat_map(|step| step.paths().into_iter().map(|it| (it, step.gait().bends())));
            self.movers.push(Mover { square, paths: paths.collect() });
        }
    }

    /// The course of the move from `from` to `to`: the known one, or else the shortest that is
    /// open, or else a straight line.
    pub(super) fn course(&self, from: Square, to: Square) -> Course {
        if let Some((_, known)) = self.courses.iter().find(|course| course.0 == (from, to)) {
            return known.clone();
        }
        let periods = self.board.periods();
        // The piece of a route stands on its start.
        let place = self.route.first().copied().unwrap_or(from);
        let mover = self.movers.iter().find(|it| it.square == Some(place));
        let mover = mover
            .or_else(|| self.movers.iter().find(|it| it.square.is_none() || !self.is_position));
        let is_occupied = |offset| {
            let square = periods.fold(from.plus(offset));
            self.board.is_blocked(square)
                || self.is_position && square != place && self.figures.contains_key(&square)
        };
        let ways = mover.into_iter().flat_map(|mover| &mover.paths).filter_map(|(path, bends)| {
            let way =
                path.way_to(to - from, periods).filter(|&way| has_few_laps(path, way, periods))?;
            (way.jumps() > MAX_WALKED_JUMPS || way.is_open(is_occupied)).then_some((way, *bends))
        });
        // Of two that are as short, the one that crosses no edge is taken.
        match ways
            .min_by_key(|(way, _)| (way.landing().span(), way.jumps(), way.landing() != to - from))
        {
            Some((way, true)) if way.jumps() <= MAX_WALKED_JUMPS => corners(way.squares()),
            Some((way, _)) => vec![way.landing()],
            None => vec![periods.shortest(to - from)],
        }
    }

    /// `moves` from start to end. One that crosses a joined edge is given once for each part of the
    /// board that it passes, with an end outside the board.
    pub(super) fn unrolled(
        &self,
        moves: impl Iterator<Item = (Square, Square)>,
    ) -> Vec<(Square, Square)> {
        if !self.board.wraps() {
            return moves.collect();
        }
        let (periods, mut lines) = (self.board.periods(), Vec::new());
        for (from, to) in moves {
            let course = self.course(from, to);
            let (end, passed) = (course[course.len() - 1], course.iter().map(|&it| from.plus(it)));
            let passed = passed.fold(Window::new(from, from), Window::including);
            // The shifts by whole periods that bring some of those squares onto the board.
            let shifts = |along: fn(Square) -> i64, period: i64| {
                let lap = move |square| (along(square) - 1).checked_div_euclid(period).unwrap_or(0);
                (lap(passed.low())..=lap(passed.high())).map(move |lap| -lap * period)
            };
            for dx in shifts(Square::x, periods.x) {
                let starts = shifts(Square::y, periods.y).map(|dy| from.plus(Offset::new(dx, dy)));
                lines.extend(starts.map(|start| (start, start.plus(end))));
            }
        }
        lines
    }
}

/// Whether `way` goes round the board seldom enough to be drawn, and to fit the coordinates.
fn has_few_laps(path: &Path, way: Way<'_>, periods: Periods) -> bool {
    let fits = |step: i64, period: i64| {
        let most = if period == 0 { u64::MAX } else { MAX_LAPS * period as u64 };
        step.unsigned_abs().saturating_mul(way.jumps()) <= most.min(1 << 61)
    };
    fits(path.jump.dx, periods.x) && fits(path.jump.dy, periods.y)
}

/// Those of a move's `squares` at which it turns or ends.
fn corners(squares: impl Iterator<Item = Offset>) -> Course {
    let mut corners = vec![Offset::ZERO];
    for square in squares {
        if let [.., before, last] = corners[..]
            && cross(last.minus(before), square.minus(last)) == 0
        {
            corners.pop();
        }
        corners.push(square);
    }
    corners.split_off(if corners.len() > MAX_CORNERS { corners.len() - 1 } else { 1 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Wrap;
    use crate::{Board, Game, Position, Variant};

    fn course(piece: &str, board: Board, [from, to, block]: [&str; 3]) -> Vec<(i64, i64)> {
        let [from, to, block] = [from, to, block].map(|name| name.parse().unwrap());
        let board = board.with_blocked([block]).unwrap();
        let diagram = Diagram::route(&piece.parse().unwrap(), &board, [from, to]).unwrap();
        diagram.course(from, to).into_iter().map(|it| (it.dx, it.dy)).collect()
    }

    #[test]
    fn a_move_is_drawn_along_its_open_way() {
        assert_eq!(course("griffin", Board::standard(), ["a1", "b5", "a2"]), [(1, 1), (1, 4)]);
        let ring = Board::rectangle(100, 3).unwrap().with_wrap(Wrap::Files).unwrap();
        assert_eq!(course("rook", ring.clone(), ["1,1", "80,1", "90,1"]), [(79, 0)]);
        assert_eq!(course("rook", ring, ["1,1", "80,1", "9,1"]), [(-21, 0)]);
    }

    #[test]
    fn a_history_keeps_the_way_that_was_open_at_the_time() {
        let cylinder = Variant::builtin("cylinder").unwrap();
        let start = Position::from_fen(&cylinder, "4k3/8/8/8/8/8/4K3/1R1N4 w").unwrap();
        let mut game = Game::from_position(start);
        game.play_line("Rf1 Ke7 Nc3").unwrap();
        let [b1, f1] = ["b1", "f1"].map(|name| name.parse().unwrap());
        let diagram = Diagram::game(&game).with_history(&game.history(f1).unwrap());
        let lines = diagram.unrolled([(b1, f1)].into_iter());
        assert_eq!(lines, [(Square::at(10, 1), f1), (b1, Square::at(-2, 1))]);
    }
}
