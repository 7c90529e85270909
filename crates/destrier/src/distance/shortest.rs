//! The graph of a piece's shortest routes between two squares.

use std::sync::Arc;

use super::budget::Work;
use super::formula::Formula;
use super::plane::{Plane, endless_routes, maybe_endless_routes};
use super::problem::Problem;
use super::ray::Ray;
use super::rays::{meetings, rays, reversed};
use super::route::{PASSABLE, Route, Run, impassable};
use super::route_graph::{Onward, RouteGraph, Spend};
use super::search::{Reached, Search};
use super::solve::solve;
use crate::{ErrorKind, Interrupt, Offset, Result, Square};

/// The squares of a longer ray than this are tried only as they are needed.
const LONG_RAY: u64 = 1 << 16;

/// More blocked squares than this may form a maze, in which routes spread unevenly.
const FEW_BLOCKED: u64 = 1024;

pub(super) struct ShortestMoves {
    problem: Arc<Problem>,
    interrupt: Interrupt,
    from: Square,
    to: Square,
    /// The squares from which one move reaches the target.
    arriving: Vec<Ray>,
    /// The distances to the target, where they were searched for.
    reached: Option<Reached>,
    /// For a rider on a board too large to try every ride: the moves that a shortest route can use.
    useful_moves: Option<Vec<Offset>>,
}

impl ShortestMoves {
    /// For ends that are `moves` apart.
    pub fn new(
        problem: &Arc<Problem>,
        from: Square,
        to: Square,
        moves: u64,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let work = Work::new(interrupt);
        let backward = reversed(&problem.paths);
        let reached = match problem.whole_board().filter(|_| problem.formula.is_none()) {
            Some(search) => Some(Search { paths: &backward, ..search }.toward(to, from, &work)?),
            None => None,
        };
        let mut useful_moves = None;
        if let Some(Plane::Rides(rides)) = problem.plane.as_deref()
            && moves > 2
            && reached.is_none()
        {
            let is_empty_plane = problem.board.bounds().is_none() && !problem.board.has_blocked();
            let optimal = rides.distance(to - from, &work).and_then(|least| {
                let is_unhindered = least == Some(moves.into());
                is_unhindered.then(|| rides.optimal_moves(to - from, &work)).transpose()
            });
            useful_moves = match optimal {
                Err(error) if is_empty_plane && error == endless_routes() => {
                    return Err(error);
                }
                // Edges or blocked squares may leave few of the plane's infinitely many.
                Err(error) if error.kind() == ErrorKind::Limit => None,
                moves => moves?,
            };
        }
        let arriving = rays(&backward, &problem.board, to).collect();
        Ok(Self {
            problem: Arc::clone(problem),
            interrupt: interrupt.clone(),
            from,
            to,
            arriving,
            reached,
            useful_moves,
        })
    }

    /// False only if the target is certainly more than `left` moves from `square`.
    #[inline]
    fn is_near(&self, square: Square, left: u64, work: &Work) -> Result<bool> {
        let at_least = match (&self.reached, self.formula()) {
            (Some(reached), _) => reached.get(square).map(u128::from),
            (None, Some(formula)) => formula.distance(square, self.to, work)?,
            (None, None) => self.problem.at_least(square, self.to, work)?,
        };
        Ok(at_least.is_some_and(|moves| moves <= left.into()))
    }

    /// The formula for the board without its blocked squares, which only a hopper gains from.
    fn formula(&self) -> Option<&Formula> {
        match self.problem.board.has_blocked() && self.problem.plane.is_some() {
            true => self.problem.cleared().formula.as_ref(),
            false => self.problem.formula.as_ref(),
        }
    }
}

impl RouteGraph for ShortestMoves {
    fn onward(&self, here: Square, left: u64, onward: &mut Onward, spend: Spend) -> Result<()> {
        let Problem { paths, board, reach, .. } = &*self.problem;
        if left == 0 {
            onward
                .squares
                .extend(self.arriving.iter().any(|ray| ray.contains(here)).then_some(self.to));
            return spend(self.arriving.len() as u64 / 4);
        }
        if reach.is_none() {
            spend(self.problem.cost_of_rays())?;
        }
        // The tables of a closed form have budgets of their own.
        let work = Work::new(&self.interrupt);
        for ray in rays(paths, board, here) {
            if left == 1 && ray.len() > 1 {
                // On a grid, the end of the ray was found by walking along it.
                let walked = if board.grid().is_some() { ray.len() / 16 } else { 0 };
                spend(walked + self.arriving.len() as u64)?;
                for other in &self.arriving {
                    match meetings(&ray, other)? {
                        Some(turns) if turns.is_endless() => return Err(endless_routes()),
                        Some(turns) if turns.len() > LONG_RAY => onward.long_rays.push(turns),
                        Some(turns) => {
                            spend(16 * turns.len())?;
                            onward.squares.extend(turns.squares());
                        }
                        None => {}
                    }
                }
            } else if let Some(moves) = &self.useful_moves {
                spend(self.cost_of_trying(moves.len() as u64))?;
                for &step in moves.iter().filter(|&&step| ray.has_move(step)) {
                    let end = Run::new(step, 1).end(here, PASSABLE).ok_or_else(impassable)?;
                    onward.squares.extend(self.is_near(end, left, &work)?.then_some(end));
                }
            } else if ray.is_endless() {
                return Err(maybe_endless_routes());
            } else if ray.len() > LONG_RAY {
                onward.long_rays.push(ray);
            } else {
                spend(self.cost_of_trying(ray.len()))?;
                for end in ray.squares() {
                    onward.squares.extend(self.is_near(end, left, &work)?.then_some(end));
                }
            }
        }
        Ok(())
    }

    fn may_arrive(&self, square: Square, left: u64) -> Result<bool> {
        self.is_near(square, left, &Work::new(&self.interrupt))
    }

    fn cost_of_trying(&self, squares: u64) -> u64 {
        let is_lookup =
            self.reached.is_some() || self.problem.board.bounds().is_some() && self.is_exact();
        match (is_lookup, self.problem.is_plane_rider()) {
            (true, _) => squares.div_ceil(2),
            (false, true) => squares.saturating_mul(8),
            (false, false) => squares,
        }
    }

    fn is_exact(&self) -> bool {
        self.reached.is_some() || self.problem.formula.is_some()
    }

    fn spreads_evenly(&self) -> bool {
        let has_few_blocked = self.problem.board.listed_count().is_some_and(|n| n <= FEW_BLOCKED);
        has_few_blocked || self.reached.is_none()
    }

    fn known_route(&self) -> Result<Option<Vec<Square>>> {
        let solution = solve(&self.problem, self.from, self.to, &Work::new(&self.interrupt))?;
        let route = solution.route(self.from).map(|route| route.on(&self.problem.board));
        route.map(Route::into_squares).transpose()
    }
}
