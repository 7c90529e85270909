//! Timing, and the table of ratios.

use std::hint::black_box;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::time::ClockId;

/// CPU seconds used so far, by this process and by the children that it has waited for.
fn cpu_seconds() -> f64 {
    let own = ClockId::CLOCK_PROCESS_CPUTIME_ID.now().expect("a CPU clock");
    let children = getrusage(UsageWho::RUSAGE_CHILDREN).expect("resource usage");
    let children = children.user_time() + children.system_time();
    own.num_nanoseconds() as f64 / 1e9 + children.num_microseconds() as f64 / 1e6
}

/// The least CPU time of `rounds` runs of `work`, in seconds, and its last answer.
pub fn best_of<T>(rounds: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let (mut best, mut answer) = (f64::INFINITY, None);
    for _ in 0..rounds {
        drop(answer.take());
        let start = cpu_seconds();
        answer = Some(black_box(work()));
        best = best.min(cpu_seconds() - start);
    }
    (best, answer.expect("at least one round"))
}

/// The least time of each of `works`, which must all give the same count. They take turns, so that
/// a slow spell of the machine falls on all of them.
pub fn in_turns<const N: usize>(rounds: usize, works: [&dyn Fn() -> u64; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        let round = works.map(|work| best_of(1, work));
        assert!(round.iter().all(|run| run.1 == round[0].1), "the counts differ: {round:?}");
        best = std::array::from_fn(|i| best[i].min(round[i].0));
    }
    best
}

/// What a row has to reach.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times the peer's speed.
    Faster(f64),
    /// At most this many times the peer's time.
    Within(f64),
}

pub fn heading(suite: &str) {
    println!("\n### {suite}\n");
    println!("| Work | Peer | Destrier | Peer's time | Ratio | Target |");
    println!("|---|---|---|---|---|---|");
}

/// Prints one row, from the seconds that we and the peer took for the same work.
pub fn row(work: &str, peer: &str, ours: f64, theirs: f64, target: Target) {
    let (ratio, unit) = match target {
        Target::Within(_) => (ours / theirs, "the time"),
        Target::Faster(_) => (theirs / ours, "the speed"),
    };
    let target = match target {
        Target::Faster(least) => format!("≥ {least}: {}", verdict(ratio >= least)),
        Target::Within(most) => format!("≤ {most}: {}", verdict(ratio <= most)),
    };
    let digits = if ratio >= 100.0 {
        0
    } else if ratio >= 10.0 {
        1
    } else {
        2
    };
    let (ours, theirs) = (duration(ours), duration(theirs));
    println!("| {work} | {peer} | {ours} | {theirs} | {ratio:.digits$}× {unit} | {target} |");
}

/// Prints a row for the peak memory, which has no peer.
pub fn memory_row(work: &str, amount: f64, unit: &str, most: f64) {
    println!("| {work} | | {amount:.2} {unit} | | | ≤ {most}: {} |", verdict(amount <= most));
}

/// The numbers on the line of `times` whose first word is `name`.
pub fn seconds_of<const N: usize>(times: &str, name: &str) -> [f64; N] {
    let line = times.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    let numbers = line.expect("a line of times").split_whitespace();
    Vec::from_iter(numbers.map(|it| it.parse().expect("a time"))).try_into().expect("each time")
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!(
        "{value:.*} {unit}",
        if value >= 100.0 {
            0
        } else if value >= 10.0 {
            1
        } else {
            2
        }
    )
}
