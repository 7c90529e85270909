//! Puts the moves of a shortest route in an order that the board allows.

use num_bigint::BigUint;

use super::route::{PASSABLE, Run, Runs};
use crate::geometry::Window;
use crate::{Offset, Square};

/// Where a run leads from a square, if it can be played there.
pub(super) trait Play: Fn(Square, Run) -> Option<Square> {}

impl<F: Fn(Square, Run) -> Option<Square>> Play for F {}

/// Allows the runs that end inside `window`.
pub(super) fn inside(window: Window) -> impl Play + Send + Sync {
    move |from, run: Run| run.end(from, window)
}

/// An order in which whole `runs` can be played, if one is easily found.
pub(super) fn arranged(runs: &[Run], from: Square, play: &impl Play) -> Option<Vec<Run>> {
    if runs.is_empty() {
        return Some(Vec::new());
    }
    let first_fits = (0..runs.len()).filter_map(|i| Some((i, play(from, runs[i])?)));
    // The last five runs are tried in every order. Until then, the first run that fits is taken.
    first_fits.take(if runs.len() > 5 { 1 } else { 5 }).find_map(|(i, end)| {
        let mut order = arranged(&[&runs[..i], &runs[i + 1..]].concat(), end, play)?;
        order.insert(0, runs[i]);
        Some(order)
    })
}

/// How far the finest order of [`along_tube`] deviates from the straight line, along either axis.
pub(super) fn tube_radius(runs: &[Run]) -> u64 {
    let sum = |side: fn(&Run) -> i64| runs.iter().map(|run| side(run).unsigned_abs()).sum::<u64>();
    sum(|run| run.step.dx).max(sum(|run| run.step.dy)).div_ceil(2)
}

/// The moves of `runs` in a few long runs, given that nothing is in the way near the straight line.
///
/// Copy j of a move that is played k times is due at time (2j+1)/2k. In that order each move's
/// count stays within a half of its share, which keeps within [`tube_radius`] of the line. A stretch
/// of time is played as whole runs if `play` allows it, and is otherwise halved, so the runs are
/// short only near an obstacle. Where the move that is due would leave `bounds`, the next one that
/// leads away from that edge is played early.
pub(super) fn along_tube(
    runs: Vec<Run>,
    from: Square,
    bounds: Window,
    play: impl Play + Send + Sync + 'static,
) -> Runs {
    // Time is counted in copies of the commonest move.
    let whole = runs.iter().map(|run| run.times).max().unwrap_or(1);
    let mut timetable = Timetable { played: vec![0; runs.len()], runs, whole };
    let (mut now, mut here, mut ends) = (0, from, vec![whole]);
    let stretches = std::iter::from_fn(move || {
        loop {
            let end = *ends.last()?;
            let order = match arranged(&timetable.owed(end), here, &play) {
                Some(order) => {
                    now = ends.pop()?;
                    order
                }
                None if end - now > 1 => {
                    ends.push(now + (end - now) / 2);
                    continue;
                }
                None => vec![timetable.next_move(here, bounds)?],
            };
            here = order.iter().try_fold(here, |at, run| run.end(at, PASSABLE))?;
            order.iter().for_each(|&run| timetable.record(run));
            return Some(order);
        }
    });
    Box::new(stretches.flatten())
}

/// Runs with distinct steps, spread evenly over the time from 0 to `whole`.
struct Timetable {
    runs: Vec<Run>,
    played: Vec<u128>,
    whole: u128,
}

impl Timetable {
    /// What is due by `time`, and has not been played.
    fn owed(&self, time: u128) -> Vec<Run> {
        let owed = self.runs.iter().zip(&self.played).map(|(run, &played)| {
            Run::new(run.step, share(run.times, time, self.whole).saturating_sub(played))
        });
        owed.filter(|run| run.times > 0).collect()
    }

    /// The move that is due next, among those that are `wanted`.
    fn earliest(&self, wanted: impl Fn(Offset) -> bool) -> Option<Offset> {
        let left = self.runs.iter().zip(&self.played);
        let left = left.filter(|(run, played)| **played < run.times && wanted(run.step));
        let due = |played: u128, other: &Run| BigUint::from(2 * played + 1) * other.times;
        let first =
            left.min_by(|(a, a_played), (b, b_played)| due(**a_played, b).cmp(&due(**b_played, a)));
        first.map(|(run, _)| run.step)
    }

    /// The single move to play from `here`. It leaves `bounds` only if there is no help for it.
    fn next_move(&self, here: Square, bounds: Window) -> Option<Run> {
        let due = self.earliest(|_| true)?;
        let fits = |dx, dy| bounds.contains(here.plus(Offset::new(dx, dy)));
        let makes_room = |step: Offset| {
            let opposes = |a: i64, b: i64| a.signum() == -b.signum();
            fits(step.dx, step.dy)
                && (!fits(due.dx, 0) && opposes(step.dx, due.dx)
                    || !fits(0, due.dy) && opposes(step.dy, due.dy))
        };
        Some(Run::new(self.earliest(makes_room).unwrap_or(due), 1))
    }

    fn record(&mut self, played: Run) {
        let kind = self.runs.iter().position(|run| run.step == played.step);
        kind.into_iter().for_each(|kind| self.played[kind] += played.times);
    }
}

/// `times` × `part` / `whole` to the nearest whole number, where both are at most `whole`.
fn share(times: u128, part: u128, whole: u128) -> u128 {
    match u64::try_from(whole) {
        Ok(_) => (times * part + whole / 2) / whole,
        Err(_) => {
            u128::try_from((BigUint::from(times) * part + whole / 2) / whole).unwrap_or(times)
        }
    }
}
