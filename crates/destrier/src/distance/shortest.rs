//! The graph of a piece's shortest routes between two squares.

use std::sync::Arc;

use super::budget::Work;
use super::plane::{Plane, endless_routes, out_of_reach};
use super::route::{IN_REACH, Run};
use super::routes::Graph;
use super::search::{Field, Search, meetings};
use super::solve::Solver;
use super::strides::{Ray, rays, reversed};
use crate::{Interrupt, Offset, Result, Square};

pub(super) struct Shortest {
    solver: Arc<Solver>,
    interrupt: Interrupt,
    to: Square,
    /// The squares from which one move reaches the target.
    arriving: Vec<Ray>,
    /// The distances to the target, where they were searched for.
    field: Option<Field>,
    /// For a rider on a board too large to try every ride: all that a shortest route can use.
    useful_moves: Option<Vec<Offset>>,
}

impl Shortest {
    /// For ends that are `moves` apart.
    pub fn new(
        solver: &Arc<Solver>,
        from: Square,
        to: Square,
        moves: u64,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let work = Work::new(interrupt);
        let backward = reversed(&solver.strides);
        let field = match solver.whole_board().filter(|_| solver.formula.is_none()) {
            Some(search) => Some(Search { strides: &backward, ..search }.toward(to, from, &work)?),
            None => None,
        };
        let mut useful_moves = None;
        if let Some(Plane::Rides(rides)) = &solver.plane
            && moves > 2
            && field.is_none()
            && rides.distance(to - from, &work)? == Some(moves.into())
        {
            useful_moves = match rides.optimal_moves(to - from, &work) {
                // Edges or blocked squares may leave few enough.
                Err(_) if solver.board.bounds().is_some() || solver.board.has_blocked() => None,
                moves => Some(moves?),
            };
        }
        let arriving = rays(&backward, &solver.board, to).collect();
        Ok(Self {
            solver: Arc::clone(solver),
            interrupt: interrupt.clone(),
            to,
            arriving,
            field,
            useful_moves,
        })
    }

    fn may_arrive(&self, square: Square, left: u64, work: &Work) -> Result<bool> {
        let at_least = match &self.field {
            Some(field) => field.get(square).map(u128::from),
            None => match self.solver.by_formula(square, self.to, work)? {
                Some(exact) => exact,
                None => self.solver.at_least(square, self.to, work)?,
            },
        };
        Ok(at_least.is_some_and(|moves| moves <= left.into()))
    }
}

impl Graph for Shortest {
    fn onward(
        &self,
        here: Square,
        left: u64,
        onward: &mut Vec<Square>,
        spend: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let work = Work::new(&self.interrupt);
        let is_rider = matches!(self.solver.plane, Some(Plane::Rides(_)));
        let lookup =
            self.field.is_some() || self.solver.board.bounds().is_some() && self.is_exact();
        let cost = |squares: u64| match (lookup, is_rider) {
            (true, _) => squares.div_ceil(2),
            (false, true) => squares.saturating_mul(8),
            (false, false) => squares,
        };
        for ray in rays(&self.solver.strides, &self.solver.board, here) {
            if left == 0 {
                onward.extend(ray.contains(self.to).then_some(self.to));
            } else if left == 1 && ray.len() > 1 {
                spend(self.arriving.len() as u64)?;
                for other in &self.arriving {
                    let Some(turns) = meetings(&ray, other)? else { continue };
                    if turns.is_endless() {
                        return Err(endless_routes("has"));
                    }
                    spend(turns.len().saturating_mul(16))?;
                    onward.extend(turns.squares());
                }
            } else if let Some(moves) = &self.useful_moves {
                spend(cost(moves.len() as u64))?;
                for &step in moves.iter().filter(|&&step| ray.has_move(step)) {
                    let end = Run::new(step, 1).end(here, IN_REACH).ok_or_else(out_of_reach)?;
                    onward.extend(self.may_arrive(end, left, &work)?.then_some(end));
                }
            } else if ray.is_endless() {
                return Err(endless_routes("may have"));
            } else {
                spend(cost(ray.len()))?;
                for end in ray.squares() {
                    onward.extend(self.may_arrive(end, left, &work)?.then_some(end));
                }
            }
        }
        Ok(())
    }

    fn is_even(&self) -> bool {
        self.solver.formula.is_some()
    }

    fn is_exact(&self) -> bool {
        self.field.is_some() || self.solver.formula.is_some()
    }
}
