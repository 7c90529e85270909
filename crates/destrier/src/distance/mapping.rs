//! Picks the way to fill a map.

use std::f64::consts::{E, SQRT_2};

use super::budget::{SURVEY_STEPS, Work};
use super::formula::Formula;
use super::map::{DistanceMap, Storage};
use super::problem::Problem;
use super::search::{Reached, check_searchable};
use super::{far_map, plane_map, solve};
use crate::geometry::Window;
use crate::piece::Path;
use crate::{ErrorKind, Offset, Result, Square};

/// The largest window that is searched on the chance that it proves enough.
const MAX_TRIAL_AREA: u128 = 1 << 25;

/// How many squares forecast the cost of a map that is answered square by square.
const SAMPLES: u64 = 64;

/// The map from one square. Squares that are farther than `most` moves may be left without a distance.
pub(super) fn map(
    problem: &Problem,
    from: Square,
    window: Window,
    most: u128,
    work: &Work,
) -> Result<DistanceMap> {
    check_searchable(window)?;
    let with = |storage| Ok(DistanceMap::new(&[from], window, &problem.board, storage));
    if let Some(listed) = plane_map::cells(problem, from, window, work)? {
        return with(Storage::Listed(listed));
    }
    // A search takes a few nanoseconds a square, and most formulas take some tens.
    let search = problem.exact_search(window.including(from));
    let is_near = search.is_some_and(|it| it.window.area() <= 64 * window.area().max(1 << 16));
    if !is_near && problem.formula.is_none() {
        match far_map::map(problem, from, window, work) {
            Ok(Some(map)) => return Ok(map),
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => {}
        }
    }
    match search.filter(|s| problem.formula.is_none() || s.window.area() <= 8 * window.area()) {
        Some(search) => with(Storage::Searched(search.map(from, work)?)),
        None => square_by_square(problem, from, window, most, work),
    }
}

/// The map from the nearest of `starts`: one search from them all, or else a map from each.
pub(super) fn nearest(
    problem: &Problem,
    starts: &[Square],
    window: Window,
    most: u128,
    work: &Work,
) -> Result<DistanceMap> {
    check_searchable(window)?;
    let most_searched = 64 * window.area().max(1 << 16) * starts.len() as u128;
    let core = starts.iter().copied().fold(window, Window::including);
    match problem
        .exact_search(core)
        .filter(|it| starts.len() > 1 && it.window.area() <= most_searched)
    {
        Some(search) => {
            let reached = search.map_within(starts, u32::MAX, work)?;
            Ok(DistanceMap::new(starts, window, &problem.board, Storage::Searched(reached)))
        }
        None => {
            DistanceMap::nearest(starts, window, |start| map(problem, start, window, most, work))
        }
    }
}

fn square_by_square(
    problem: &Problem,
    from: Square,
    window: Window,
    most: u128,
    work: &Work,
) -> Result<DistanceMap> {
    let nearby =
        if problem.formula.is_some() { None } else { search_nearby(problem, from, window, work)? };
    let distance = |square| {
        work.record(1)?;
        if let Some((reached, proven)) = &nearby
            && let Some(moves) = reached.get(square).map(u128::from)
            && (moves <= *proven || Some(moves) == problem.at_least(from, square, work)?)
        {
            return Ok(Some(moves));
        }
        // A route of `most` moves or fewer would have been found above.
        let is_too_far = nearby.as_ref().is_some_and(|&(_, proven)| most < proven)
            || problem.plane.is_none() && problem.at_least(from, square, work)? > Some(most);
        if is_too_far { Ok(None) } else { solve::distance(problem, from, square, work) }
    };
    // The riders' closed form may search. Other formulas take constant time, and need no budget.
    let may_search = match &problem.formula {
        Some(Formula::Plane(plane, _)) => plane.has_rides(),
        formula => formula.is_none(),
    };
    if !may_search {
        return DistanceMap::from_fn(&[from], window, &problem.board, distance);
    }

    // A few squares forecast the cost of all, so that a refusal does not come after minutes.
    const TASK: &str = "this map, which is answered square by square,";
    let (forecast, mut steps) = (work.budget(SURVEY_STEPS, TASK), 0);
    for square in samples(window) {
        // The first time may build tables, which the other squares share.
        distance(square)?;
        let before = work.spent();
        distance(square)?;
        steps += u128::from(work.spent() - before);
        if steps * window.area() > u128::from(SURVEY_STEPS * SAMPLES) {
            return Err(forecast.exhausted());
        }
    }
    let budget = work.budget(4 * SURVEY_STEPS, TASK);
    DistanceMap::from_fn(&[from], window, &problem.board, |square| {
        budget.spend(0)?;
        distance(square)
    })
}

/// Squares that are spread over a large `window`. A small one needs no forecast, and has none.
fn samples(window: Window) -> impl Iterator<Item = Square> {
    // Multiples of two irrational shares never fall into step with a piece's lattice.
    let along = |side: u64, turns: f64| (side as f64 * turns.fract()) as i64;
    (1..=SAMPLES).filter(move |_| window.area() > 4 * u128::from(SAMPLES)).map(move |i| {
        let turns = [SQRT_2, E].map(|share| i as f64 * share);
        window
            .low()
            .plus(Offset::new(along(window.width(), turns[0]), along(window.height(), turns[1])))
    })
}

/// A search round the window and the origin, and the distance up to which it is certainly right: no
/// route can leave what was searched and come back to the window in fewer moves.
fn search_nearby(
    problem: &Problem,
    from: Square,
    window: Window,
    work: &Work,
) -> Result<Option<(Reached, u128)>> {
    if problem.board.wraps() {
        return Ok(None);
    }
    let core = window.including(from);
    let generous = (core.width().max(core.height()) + 64 * problem.longest_jump()).min(1 << 14);
    let margins = (0..8).map(|halvings| generous >> halvings);
    // A move that strays must have room to.
    let least = problem.paths.iter().filter(|path| path.strays()).map(Path::span).max();
    let margins = margins.map(|margin| margin.max(2 * least.unwrap_or(0)));
    let mut trials = margins.map(|margin| (margin, problem.clipped(core.widened(margin))));
    let Some((margin, around)) = trials.find(|(_, around)| around.area() <= MAX_TRIAL_AREA) else {
        return Ok(None);
    };
    // Even a rider needs a move to leave and one to come back.
    let proven = 2 * (problem.reach.map_or(0, |reach| margin / reach.max(1)) + 1);
    Ok(Some((problem.search(around).map(from, work)?, proven.into())))
}
