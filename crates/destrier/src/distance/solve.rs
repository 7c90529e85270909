//! The one place that picks a method for a pair of squares.
//!
//! A formula for the whole board comes first, and then the [`STRATEGIES`] in order. One that does
//! not apply, proves nothing or meets a limit hands over to the next.

use std::cell::OnceCell;

use super::budget::{METHOD_STEPS, Work};
use super::corridor::Corridors;
use super::order::{arranged, inside};
use super::plane::MAX_TABLED_LEAP;
use super::problem::Problem;
use super::rays::play;
use super::rectangle::{BishopCompound, Rider};
use super::route::impassable;
use super::scale::Scale;
use super::search::Search;
use super::segments::Slider;
use super::solution::{Attempt, Method, Solution};
use super::unbounded::{by_best_first, by_pockets, by_sightlines, by_windows};
use super::unrolled::{Flat, Unrolled};
use crate::geometry::Window;
use crate::piece::Path;
use crate::{Error, ErrorKind, Result, Square};

/// A window up to this size is searched without trying anything cleverer first.
const SMALL_AREA: u128 = 1 << 16;

/// The most runs of the empty board's route that are checked against the blocked squares.
const MAX_REPLAYED_RUNS: usize = 1 << 12;

/// The longest route for a best-first search, which visits every square of it.
const MAX_BEST_FIRST_MOVES: u128 = 1 << 21;

/// A search first tries along the straight line, if the ends are this many squares apart and the
/// route is short enough to hold.
const MIN_DIRECT_SPAN: u64 = 256;
const MAX_DIRECT_MOVES: u128 = 1 << 16;

/// The ways to try for an answer. Several may report the same [`Method`] to the user.
const STRATEGIES: &[Strategy] = &[
    evident,
    segments,
    early_search,
    ignoring_edges,
    ignoring_blocks,
    bishop_compound,
    one_rider,
    strip,
    long_leaps,
    corridor,
    late_search,
    scaled_down,
    sightlines,
    single_jumps,
    windows,
    best_first,
];

/// Those that hold where moves bend or the board wraps.
const WINDING_STRATEGIES: &[Strategy] =
    &[evident, unrolled, early_search, sightlines, late_search, single_jumps, windows, best_first];

/// One way to try for an answer. It gives `Undecided` where it does not apply, and a limit hands over
/// to the next. After [`evident`] the ends differ, both are free, and their offset is on the lattice.
///
/// A new method also needs a [`Method`], a row in `docs/methods.md`, and a test against
/// `Case::plain_search`.
type Strategy = fn(&Question) -> Result<Attempt>;

/// The distance, a route and the method, for two squares of the board where `from` is free.
pub(super) fn solve(problem: &Problem, from: Square, to: Square, work: &Work) -> Result<Solution> {
    match &problem.formula {
        Some(formula) => formula
            .solve(from, to, work)
            .or_else(|error| solve_after_formula(error, problem, from, to, work)),
        None => Question::new(problem, from, to, work).solve(),
    }
}

/// The distance that [`solve`] gives, without the cost of a route where that can be saved.
#[inline]
pub(super) fn distance(
    problem: &Problem,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Option<u128>> {
    match &problem.formula {
        Some(formula) => formula
            .distance(from, to, work)
            .or_else(|error| Ok(solve_after_formula(error, problem, from, to, work)?.distance())),
        None => {
            let question =
                Question { wants_route: false, ..Question::new(problem, from, to, work) };
            Ok(question.solve()?.distance())
        }
    }
}

/// [`solve`], for a caller that has asked the formula itself, and got `error`.
#[cold]
pub(super) fn solve_after_formula(
    error: Error,
    problem: &Problem,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Solution> {
    let question = Question::new(problem, from, to, work);
    if error != impassable() {
        // The lower bound is the same formula's distance, and would use up the same budget.
        question.lower_bound.get_or_init(|| 0);
    }
    question.hand_over(error)?;
    question.solve()
}

/// One pair of squares, with what its strategies share.
struct Question<'a> {
    problem: &'a Problem,
    from: Square,
    to: Square,
    work: &'a Work<'a>,
    /// If not, a solution may come without its moves.
    wants_route: bool,
    lower_bound: OnceCell<u128>,
    /// The first limit that a strategy met, which a refusal names.
    first_limit: OnceCell<Error>,
}

impl<'a> Question<'a> {
    fn new(problem: &'a Problem, from: Square, to: Square, work: &'a Work<'a>) -> Self {
        let (lower_bound, first_limit) = Default::default();
        Self { problem, from, to, work, wants_route: true, lower_bound, first_limit }
    }

    #[inline(never)]
    fn solve(&self) -> Result<Solution> {
        for strategy in if self.problem.winds { WINDING_STRATEGIES } else { STRATEGIES } {
            match strategy(self) {
                Ok(Attempt::Solved(solution)) => return Ok(solution),
                Ok(Attempt::Undecided) => {}
                Err(error) => self.hand_over(error)?,
            }
        }
        Err(self.refusal())
    }

    /// Notes that a strategy met a limit, so that the next can be tried. Any other error is final.
    fn hand_over(&self, error: Error) -> Result<()> {
        if error.kind() != ErrorKind::Limit {
            return Err(error);
        }
        self.first_limit.get_or_init(|| error);
        Ok(())
    }

    fn searched(&self, search: Search) -> Result<Solution> {
        let Self { problem, from, to, work, .. } = *self;
        // Short leaps have a closed form that is quick to set up, and room along a thin line.
        let is_short = problem.plane.is_some() && problem.reach.is_some_and(|reach| reach <= 4);
        if is_short
            && (to - from).span() >= MIN_DIRECT_SPAN
            && let least @ 1..=MAX_DIRECT_MOVES = self.lower_bound()?
            && let Some(squares) = search.direct_route(from, to, least as u32, work)?
        {
            return Ok(Solution::through(Method::Search, squares));
        }
        if self.wants_route {
            return Ok(Solution::searched(search.route(from, to, work)?));
        }
        // Without a route to trace, the search need not record what it reaches.
        Ok(match search.distance(from, to, work)? {
            Some(moves) => Solution::without_route(Method::Search, moves.into()),
            None => Solution::unreachable(Method::Search),
        })
    }

    /// The board, if it is a rectangle with no square blocked.
    fn empty_rectangle(&self) -> Option<Window> {
        self.problem.board.bounds().filter(|_| !self.problem.board.has_blocked())
    }

    fn rides(&self) -> bool {
        self.problem.paths.iter().any(|path| path.range > 1)
    }

    /// [`Problem::at_least`], or 0 where that is itself past a limit or finds no route.
    fn lower_bound(&self) -> Result<u128> {
        if let Some(&known) = self.lower_bound.get() {
            return Ok(known);
        }
        let bound = match self.problem.at_least(self.from, self.to, self.work) {
            Err(error) if error.kind() == ErrorKind::Limit => 0,
            bound => bound?.unwrap_or(0),
        };
        Ok(*self.lower_bound.get_or_init(|| bound))
    }

    /// Says why no strategy had an answer.
    fn refusal(&self) -> Error {
        let gap = match (&self.problem.plane, self.problem.board.has_blocked()) {
            _ if self.problem.hops() => "hoppers have no closed form".to_owned(),
            _ if self.problem.unrolled.is_some() => "unrolling the board proves nothing".to_owned(),
            _ if self.problem.board.wraps() => {
                "on a board that wraps, only a leaper with no square blocked has a closed form"
                    .to_owned()
            }
            _ if self.problem.winds => "no closed form covers these moves that bend".to_owned(),
            (None, _) => format!(
                "closed forms stop at leaps of {MAX_TABLED_LEAP} squares and at limited rides of as \
                 many jumps, except for a single leaper"
            ),
            (Some(_), true) => "no closed form gets past these blocked squares".to_owned(),
            (Some(_), false) => "no closed form covers this piece on this board".to_owned(),
        };
        let met = self.first_limit.get().map_or(String::new(), |it| format!(" ({})", it.message()));
        Error::limit(format!(
            "no exact answer can be had: {gap}, and a search cannot prove one within the limit of \
             2^28 squares{met}"
        ))
        .with_help("use a finite board of at most 2^28 squares, or ask about nearer squares")
    }
}

/// Solves with what a strategy needs, and is undecided without it.
fn given<T>(needed: Option<T>, solve: impl FnOnce(T) -> Result<Solution>) -> Result<Attempt> {
    needed.map_or(Ok(Attempt::Undecided), |needed| solve(needed).map(Attempt::Solved))
}

/// For an attempt whose limits are no reason for a refusal: it only samples, or asks another
/// question, whose refusal would be about that one.
fn on_the_side(attempt: Result<Attempt>) -> Result<Attempt> {
    match attempt {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(Attempt::Undecided),
        attempt => attempt,
    }
}

/// The target is the start, or is blocked, or is no sum of the piece's moves.
fn evident(&Question { problem, from, to, .. }: &Question) -> Result<Attempt> {
    Ok(if from == to {
        Solution::through(Method::Evident, vec![to]).into()
    } else if problem.board.is_blocked(to) || !problem.lattice.contains(to - from) {
        Solution::unreachable(Method::Evident).into()
    } else {
        Attempt::Undecided
    })
}

/// The flat board's answer for the nearest copy of the target. On a small board, only a single short
/// leap needs no tables that take longer than a search.
fn unrolled(&Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    let is_small = problem.board.bounds().is_some_and(|bounds| bounds.area() <= SMALL_AREA);
    let is_quick =
        |it: &&Unrolled| it.plane.single_leaper().is_some() && problem.longest_jump() <= 4;
    given(problem.unrolled.as_ref().filter(|it| !is_small || is_quick(it)), |unrolled| {
        let strip = |flat: Flat| problem.on_strip(unrolled, flat.breadth.unwrap_or(1));
        let on_strip = |flat: Flat| distance(strip(flat), flat.from, flat.to, work);
        let solution = match unrolled.nearest_copy((from, to), &on_strip, work)? {
            None => Solution::unreachable(Method::Unrolled),
            Some(flat) if flat.breadth.is_some() => solve(strip(flat), flat.from, flat.to, work)?,
            Some(flat) => {
                let runs = unrolled.plane.runs(flat.to - flat.from, work)?;
                Solution::playing(Method::Unrolled, runs.unwrap_or_default())
            }
        };
        let mut solution = solution.scaled(unrolled.factor as u64);
        solution.method = Method::Unrolled;
        Ok(solution)
    })
}

/// A search over the lines of a rook, bishop or queen, cut into segments by the blocked squares.
fn segments(&Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    given(Slider::of(problem).filter(|it| it.beats_search()), |it| it.solve(from, to, work))
}

/// An exact search, where it is small or nothing is likely to be faster.
fn early_search(question @ &Question { problem, from, to, .. }: &Question) -> Result<Attempt> {
    let may_be_beaten = problem.plane.is_some() && !problem.board.has_blocked();
    let search = match problem.is_huge() {
        true => problem.local_search(Window::new(from, to), SMALL_AREA),
        false => {
            problem.whole_board().filter(|it| !may_be_beaten || it.window.area() <= SMALL_AREA)
        }
    };
    given(search, |search| question.searched(search))
}

/// The infinite board's answer, if it is "unreachable" or its route fits the rectangle.
fn ignoring_edges(question @ &Question { from, to, work, .. }: &Question) -> Result<Attempt> {
    let (Some(plane), Some(bounds)) = (&question.problem.plane, question.empty_rectangle()) else {
        return Ok(Attempt::Undecided);
    };
    let Some(runs) = plane.runs(to - from, work)? else {
        return Ok(Solution::unreachable(plane.method()).into());
    };
    given(arranged(&runs, from, &inside(bounds)), |runs| {
        Ok(Solution::playing(plane.method(), runs))
    })
}

/// The empty board's answer, if it is "unreachable" or its route meets no blocked square.
fn ignoring_blocks(&Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    if !problem.board.has_blocked() || problem.plane.is_none() {
        return Ok(Attempt::Undecided);
    }
    on_the_side(solve(problem.cleared(), from, to, work).and_then(|solution| {
        let method = solution.method;
        let Some(all) = solution.into_runs() else {
            return Ok(Solution::unreachable(method).into());
        };
        let (mut here, mut runs) = (from, Vec::new());
        for run in all.filter(|run| run.times > 0).take(MAX_REPLAYED_RUNS) {
            work.record(problem.cost_of_rays())?;
            let Some(end) = play(&problem.paths, &problem.board, here, run) else { break };
            here = end;
            runs.push(run);
        }
        given((here == to).then_some(runs), |runs| Ok(Solution::playing(method, runs)))
    }))
}

/// The bishop's formula, with a leap before or after it.
fn bishop_compound(question @ &Question { problem, from, to, .. }: &Question) -> Result<Attempt> {
    let piece = question.empty_rectangle().and_then(|it| BishopCompound::of(&problem.paths, it));
    given(piece, |piece| Ok(piece.solve(from, to)))
}

/// A search over the lines of one rider on an empty rectangle.
fn one_rider(question @ &Question { from, to, work, .. }: &Question) -> Result<Attempt> {
    let rider = question.empty_rectangle().and_then(|it| Rider::of(&question.problem.paths, it));
    given(rider, |rider| rider.solve(from, to, work))
}

/// Repeated doubling along a narrow strip.
fn strip(&Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    given(problem.narrow_slabs(), |slabs| problem.strip(slabs, work)?.solve(from, to, work))
}

/// A short A*. Leaps this long make a corridor slow, and may well make a route short.
fn long_leaps(question @ &Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    let is_long = problem.plane.is_some() && problem.reach.is_some_and(|it| it > 32);
    if !is_long || question.lower_bound()? > MAX_BEST_FIRST_MOVES / 64 {
        return Ok(Attempt::Undecided);
    }
    on_the_side(by_best_first(problem, from, to, METHOD_STEPS / 8, work).map(Attempt::Solved))
}

/// Single moves near the blocked squares and the corners, and the closed form between them.
fn corridor(&Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    given(Corridors::new(problem).filter(|_| problem.is_huge()), |it| it.solve(from, to, work))
}

/// The exact search that was put off in the hope of something faster.
fn late_search(question @ &Question { problem, from, to, .. }: &Question) -> Result<Attempt> {
    given(problem.exact_search(Window::new(from, to)), |search| question.searched(search))
}

/// The same question on a smaller board, for a piece whose jumps have a common factor.
fn scaled_down(&Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    on_the_side(given(Scale::new(problem, from), |scale| {
        let smaller = scale.problem(problem)?;
        Ok(scale.restored(solve(&smaller, scale.square(from), scale.square(to), work)?))
    }))
}

/// Short routes at any distance, where the rays of the two ends cross.
fn sightlines(question @ &Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    if !question.rides() {
        return Ok(Attempt::Undecided);
    }
    on_the_side(by_sightlines(problem, from, to, question.lower_bound()?, work))
}

/// There is no route by rides if there is none by their single jumps.
fn single_jumps(question @ &Question { from, to, work, .. }: &Question) -> Result<Attempt> {
    let Some(jumping) = question.rides().then(|| question.problem.by_single_jumps()).flatten()
    else {
        return Ok(Attempt::Undecided);
    };
    on_the_side(solve(&jumping, from, to, work).map(|solution| match solution.distance() {
        None => solution.into(),
        Some(_) => Attempt::Undecided,
    }))
}

/// Searches of ever larger windows, until no route that leaves one can be shorter.
fn windows(question @ &Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    // A move that wraps or strays can leave a window and land inside it.
    if problem.board.wraps() || problem.paths.iter().any(Path::strays) {
        return Ok(Attempt::Undecided);
    }
    by_windows(problem, from, to, question.lower_bound()?, work)
}

/// A* from both ends. Where the target is too far for that, either end may still be walled in.
fn best_first(question @ &Question { problem, from, to, work, .. }: &Question) -> Result<Attempt> {
    match question.lower_bound()? > MAX_BEST_FIRST_MOVES {
        true => by_pockets(problem, from, to, work),
        false => by_best_first(problem, from, to, METHOD_STEPS, work).map(Attempt::Solved),
    }
}
