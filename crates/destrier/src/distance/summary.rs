//! How many squares of a whole board lie at each distance, up to a greatest one.

use rustc_hash::FxHashSet;

use super::budget::{METHOD_STEPS, Work};
use super::map::{DistanceMap, Summary};
use super::problem::Problem;
use super::rays::rays;
use super::route::NAMEABLE;
use super::search::is_searchable;
use super::within::{default_window, map, reachable_window, round_all};
use crate::geometry::Window;
use crate::text::counted;
use crate::{Error, ErrorKind, Result, Square};

/// How many squares of a whole board lie at each distance, up to a greatest one.
///
/// ```
/// use destrier::{Board, Navigator, Piece};
///
/// let knight = Navigator::new(Piece::knight(), Board::infinite())?;
/// let within = knight.summary_within(&["0,0".parse()?], 6)?;
/// assert_eq!(within.summary().counts(), [1, 8, 32, 68, 96, 120, 148]);
/// assert!(!within.is_cut());
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SummaryWithin {
    summary: Summary,
    window: Window,
    is_cut: bool,
}

impl SummaryWithin {
    /// The summary of a map that has every square within its greatest distance.
    pub(crate) fn of(map: &DistanceMap) -> Result<Self> {
        Ok(Self { summary: map.summary()?, window: map.window(), is_cut: false })
    }

    /// The numbers for the squares of the [`window`](Self::window).
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The squares that were counted: a whole board of up to 2^28 squares, and otherwise a
    /// rectangle round all those within the distance, unless the summary [is cut](Self::is_cut).
    pub fn window(&self) -> Window {
        self.window
    }

    /// Whether squares within the distance may lie outside the window. That is so only on the
    /// infinite board, where they are too many or infinitely many.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }
}

/// How many squares of the board lie at each distance up to `most`.
pub(super) fn summary(
    problem: &Problem,
    starts: &[Square],
    most: u128,
    work: &Work,
) -> Result<SummaryWithin> {
    let of_window = |window| SummaryWithin::of(&map(problem, starts, window, most, work)?);
    let (default, reach) =
        (default_window(&problem.board, starts), reachable_window(problem, starts, most));
    if problem.board.bounds().is_some_and(is_searchable) {
        return of_window(default);
    }
    let is_infinite = problem.board.bounds().is_none();
    let least =
        if is_infinite { default } else { round_all(starts, |start| Window::new(start, start)) };
    let named = reach.overlap(NAMEABLE).unwrap_or(least);
    let window = least.joined(named);
    if is_searchable(window) && is_searchable(reach) {
        return of_window(window);
    }
    match scattered(problem, starts, most, least, work) {
        Err(error) if error.kind() == ErrorKind::Limit && is_infinite => {
            Ok(SummaryWithin { is_cut: true, ..of_window(default)? })
        }
        summary => summary,
    }
}

/// The summary of a few squares that lie far apart, by a search that keeps them in a hash table.
/// Its window grows from `window` to hold them.
fn scattered(
    problem: &Problem,
    starts: &[Square],
    most: u128,
    mut window: Window,
    work: &Work,
) -> Result<SummaryWithin> {
    let moves = counted(most, "move");
    let too_many = || {
        Error::limit(format!(
            "the squares within {moves} are too many for a summary: they fit no window of \
             2^28 squares, and listing them is past the work budget of 2^22 steps"
        ))
        .with_help("use a smaller greatest distance, or choose a window")
    };
    let mut seen = FxHashSet::default();
    let mut level: Vec<Square> = starts.iter().copied().filter(|&it| seen.insert(it)).collect();
    let mut counts = vec![level.len() as u64];
    let mut steps: u64 = 0;
    while (counts.len() as u128) <= most && !level.is_empty() {
        let mut next = Vec::new();
        for here in level {
            work.record(problem.cost_of_rays())?;
            for ray in rays(&problem.paths, &problem.board, here) {
                steps = steps.saturating_add(ray.len());
                if steps > METHOD_STEPS / 2 {
                    return Err(too_many());
                }
                next.extend(ray.squares().filter(|&square| seen.insert(square)));
            }
        }
        // A route may pass squares beyond the limit of the coordinates, but they are not counted.
        let named = || next.iter().copied().filter(|&square| NAMEABLE.contains(square));
        window = named().fold(window, Window::including);
        counts.push(named().count() as u64);
        level = next;
    }
    while counts.last() == Some(&0) {
        counts.pop();
    }
    let blocked = problem.board.blocked().filter(|&square| window.contains(square)).count();
    let others = window.area() - blocked as u128 - u128::from(counts.iter().sum::<u64>());
    let unreachable = u64::try_from(others).map_err(|_| {
        Error::limit(format!(
            "the squares within {moves} spread over more than the 2^64 that a summary can count"
        ))
        .with_help("use a smaller greatest distance or nearer starts, or choose a window")
    })?;
    let summary = Summary { first: Some(0), counts, unreachable };
    Ok(SummaryWithin { summary, window, is_cut: false })
}
