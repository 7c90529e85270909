//! Pieces whose jumps have a common factor, on the smaller board of the squares that they can use.

use num_integer::Integer;

use super::problem::Problem;
use super::solution::Solution;
use crate::geometry::Window;
use crate::piece::Path;
use crate::{Board, Offset, Result, Square};

/// Every `factor`th file and rank, through the start of a question.
pub(super) struct Scale {
    factor: i64,
    /// The real square that is 1,1 on the smaller board.
    corner: Square,
}

impl Scale {
    /// The scale for a piece on `from`, if it is more than 1.
    pub fn new(problem: &Problem, from: Square) -> Option<Self> {
        let jumps = problem.paths.iter().map(|path| path.jump);
        let factor = jumps.fold(0, |factor, jump| jump.dx.gcd(&jump.dy).gcd(&factor));
        // Legs would lie between the squares. A ride without an edge to stop it could be too long
        // to scale back.
        let is_bounded = problem.reach.is_some() || problem.board.bounds().is_some();
        (factor > 1 && is_bounded && problem.paths.iter().all(Path::is_straight)).then(|| {
            let first = |at: i64| (at - 1).rem_euclid(factor) + 1;
            Self { factor, corner: Square::at(first(from.x()), first(from.y())) }
        })
    }

    /// The square of the smaller board that is at or just before `square`.
    pub fn square(&self, square: Square) -> Square {
        let Offset { dx, dy } = square - self.corner;
        Square::at(dx.div_euclid(self.factor) + 1, dy.div_euclid(self.factor) + 1)
    }

    pub fn problem(&self, problem: &Problem) -> Result<Problem> {
        let Self { factor, corner } = *self;
        let board = match problem.board.bounds().map(Window::high).map(|it| self.square(it)) {
            Some(high) => Board::rectangle(high.x() as u64, high.y() as u64)?,
            None => Board::infinite(),
        };
        let is_used = |&square: &Square| {
            let Offset { dx, dy } = square - corner;
            dx % factor == 0 && dy % factor == 0
        };
        let blocked = problem.board.blocked().filter(is_used).map(|square| self.square(square));
        let shorter =
            |path: &Path| path.with_jump(Offset::new(path.jump.dx / factor, path.jump.dy / factor));
        let paths = problem.paths.iter().map(shorter).collect();
        Ok(Problem::of_paths(paths, board.with_blocked(blocked)?))
    }

    /// A solution from the smaller board, on the real one.
    pub fn restored(&self, solution: Solution) -> Solution {
        solution.scaled(self.factor as u64)
    }
}
