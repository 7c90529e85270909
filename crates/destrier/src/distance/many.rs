//! Picks the way to answer many queries at once: vector code, shared maps, or one by one.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::budget::Work;
use super::formula::Formula;
use super::knight::{KnightBoard, knight_distances_i64};
use super::plane::{Kernel, KernelPlan, LANES, Plane};
use super::problem::Problem;
use super::queries::{Answers, Queries};
use super::rectangle::Orthodox;
use super::route::NAMEABLE;
use super::shared_maps::{SharedMaps, Sharing};
use super::solve;
use crate::geometry::Window;
use crate::processor::multiversioned;
use crate::{ErrorKind, Interrupt, Result, Square};

/// Fewer queries than this are not worth a look at every cone of the piece.
const MIN_PLANNED: u64 = 1 << 10;

/// What a navigator keeps from one call with many queries to the next.
#[derive(Debug, Default)]
pub(super) struct Many {
    /// How many queries have been asked while there was no kernel.
    asked: AtomicU64,
    /// `None` inside means that the piece can have none.
    kernel: OnceLock<Option<Kernel>>,
    maps: Mutex<SharedMaps>,
}

/// Vector code for a whole board.
enum Vector<'a> {
    Knight(Option<&'a KnightBoard>),
    Leaps(&'a Kernel),
}

impl Many {
    pub fn answer(
        &self,
        problem: &Problem,
        interrupt: &Interrupt,
        queries: &(impl Queries + ?Sized),
        answers: &mut impl Answers,
    ) -> Result<()> {
        let (count, query) = (queries.count(), |at| queries.pair(at));
        if let (None, Some(search)) = (&problem.formula, problem.whole_board()) {
            // The maps are taken out, so that another thread starts afresh and does not wait.
            let lock = || self.maps.lock().unwrap_or_else(PoisonError::into_inner);
            let mut maps = std::mem::take(&mut *lock());
            let outcome = Sharing::new(&mut maps, problem, search, interrupt, query)
                .answer(count, |at, answer| answers.put(at, answer));
            *lock() = maps;
            return outcome;
        }
        let vector = self.vector(problem, count, &Work::new(interrupt));
        let squares = problem.clipped(NAMEABLE);
        let [mut dx, mut dy, mut distances] = [[0; LANES]; 3];
        for first in (0..count).step_by(LANES) {
            let length = LANES.min(count - first);
            let are_on_board =
                offsets(queries.pairs(first..first + length), squares, &mut dx, &mut dy);
            match vector.as_ref().filter(|_| are_on_board) {
                Some(Vector::Leaps(kernel)) => kernel.distances(&dx, &dy, &mut distances),
                Some(Vector::Knight(edges)) => {
                    let mut infinite = [0; LANES];
                    knight_distances_i64(&dx[..length], &dy[..length], &mut infinite[..length])?;
                    distances = infinite.map(u64::cast_signed);
                    if let Some(edges) = edges {
                        for i in (0..length).filter(|&i| edges.may_matter(dx[i], dy[i])) {
                            let (from, to) = query(first + i);
                            distances[i] = edges.distance(from, to).map_or(-1, u64::cast_signed);
                        }
                    }
                }
                None => {
                    for at in first..first + length {
                        let ((from, to), work) = (query(at), Work::new(interrupt));
                        let distance = |()| solve::distance(problem, from, to, &work);
                        answers.put(at, problem.check_ends(from, to).and_then(distance))?;
                    }
                    continue;
                }
            }
            answers.put_all(first, &distances[..length])?;
        }
        Ok(())
    }

    fn vector<'a>(&'a self, problem: &'a Problem, count: usize, work: &Work) -> Option<Vector<'a>> {
        match problem.formula.as_ref()? {
            Formula::Knight(edges) => Some(Vector::Knight(Some(edges))),
            formula if formula.is_knight_without_edges() => Some(Vector::Knight(None)),
            // A few queries would leave most of the lanes empty.
            Formula::Plane(..) | Formula::Orthodox(Orthodox::King, _) if count >= LANES / 4 => {
                self.kernel(problem.plane.as_deref()?, count as u64, work).map(Vector::Leaps)
            }
            _ => None,
        }
    }

    /// The kernel, which is built once the queries outnumber the squares of its table.
    fn kernel(&self, plane: &Plane, count: u64, work: &Work) -> Option<&Kernel> {
        if let Some(known) = self.kernel.get() {
            return known.as_ref();
        }
        let asked = self.asked.fetch_add(count, Ordering::Relaxed) + count;
        if asked < MIN_PLANNED {
            return None;
        }
        let kernel = match KernelPlan::new(plane, work) {
            Ok(Some(plan)) if asked < plan.table_size() => return None,
            plan => plan.and_then(|plan| plan.map(|plan| plan.build(plane, work)).transpose()),
        };
        match kernel {
            Err(error) if error.kind() == ErrorKind::Interrupted => None,
            // After any other error, each query meets that limit by itself or finds a way round.
            kernel => self.kernel.get_or_init(|| kernel.ok().flatten()).as_ref(),
        }
    }
}

multiversioned!(
    /// Writes the offset of each pair, and tells whether all their squares are inside `window`.
    fn offsets<Pairs: Iterator<Item = (Square, Square)>>(
        pairs: Pairs,
        window: Window,
        dx: &mut [i64; LANES],
        dy: &mut [i64; LANES],
    ) -> bool {
        let (low, high, mut signs) = (window.low(), window.high(), 0);
        // A coordinate outside the window makes one of the two differences negative.
        let margins = |c: i64, low: i64, high: i64| c.wrapping_sub(low) | high.wrapping_sub(c);
        let inside =
            |s: Square| margins(s.x(), low.x(), high.x()) | margins(s.y(), low.y(), high.y());
        for ((dx, dy), (from, to)) in dx.iter_mut().zip(dy).zip(pairs) {
            signs |= inside(from) | inside(to);
            (*dx, *dy) = (to.x().wrapping_sub(from.x()), to.y().wrapping_sub(from.y()));
        }
        signs >= 0
    }
);
