//! Facts about a whole board, walks and tours. `peers.py` times igraph and SciPy.

use std::process::Stdio;

use destrier::graph::{Graph, TourKind, TourOutcome};
use destrier::{Board, Navigator, Piece, Square};

use crate::maps::{grid_file, random_board, timed_map};
use crate::measure::{Target, best_of, row};
use crate::tools::{destrier, output, python, root};

pub fn run() {
    facts();
    walks();
    tours();
}

/// The seconds that a peer takes, and its answer.
fn peer(arguments: &[&str]) -> (f64, String) {
    let script = root().join("benchmarks/src/graph/peers.py");
    let line = output(python(&["igraph", "numpy", "scipy"]).arg(script).args(arguments));
    let (seconds, answer) = line.trim().split_once(' ').expect("a time and an answer");
    (seconds.parse().unwrap(), answer.to_owned())
}

fn facts() {
    let grid = grid_file(&random_board(100, 10).0);
    let (theirs, diameter) = peer(&["diameter", grid.to_str().unwrap()]);
    let (ours, facts) = best_of(7, || output(destrier().args(["graph", "--grid"]).arg(&grid)));
    assert!(facts.contains(&format!("\ndiameter: {diameter}\n")), "{facts} against {diameter}");
    let work = "`graph`, knight, 100², 10% blocked, the whole process";
    row(work, "igraph `diameter`, graph prebuilt", ours, theirs, Target::Faster(10.0));
}

fn walks() {
    const MODULUS: &str = "1000000007";
    // Shorter walks would flatter us: they reach only part of the board, and the peer works on all.
    let length = "500";
    let (theirs, expected) = peer(&["walks", "1000", length, MODULUS]);
    let mut command = destrier();
    command.args(["walks", "500,500", "--board", "1000", "--length", length, "--mod", MODULUS]);
    let (ours, count) = best_of(5, || output(&mut command));
    assert_eq!(count.trim(), expected);
    let work = format!("`walks --mod`, knight, 1000², {length} moves, the whole process");
    row(&work, "SciPy's sparse products, matrix prebuilt", ours, theirs, Target::Faster(3.0));
}

fn tours() {
    let (board, from) = random_board(4000, 20);
    let (map, peer) = (timed_map("knight", &board, from).0, "a knight's map, 20% blocked");
    let (work, ours) =
        ("A closed knight's tour of 4000², with one pass over its squares", tour_seconds(4000));
    row(work, peer, ours, map, Target::Within(10.0));
    row(work, "a tenth of the squares", ours, tour_seconds(1264), Target::Within(15.0));

    let mut command = destrier();
    command.args(["tour", "--closed", "--board", "4000"]);
    let printed = output(&mut command);
    check(printed.trim().split(" -> ").map(|name| name.parse().unwrap()), 4000);
    command.stdout(Stdio::null());
    let (ours, ()) = best_of(3, || assert!(command.status().unwrap().success()));
    row("`tour --closed`, 4000², the whole process", peer, ours, map, Target::Within(10.0));
}

/// The time to make a tour and pass over its squares. The tour is checked step by step.
fn tour_seconds(side: u64) -> f64 {
    let (seconds, (tour, _)) = best_of(7, || {
        let knight = Navigator::new(Piece::knight(), Board::rectangle(side, side).unwrap());
        let outcome = Graph::new(&knight.unwrap()).tour(None, TourKind::Closed).unwrap();
        let TourOutcome::Found(tour) = outcome else { panic!("{outcome:?}") };
        let sum: i64 = tour.squares().map(|square| square.x() ^ square.y()).sum();
        (tour, sum)
    });
    check(tour.squares(), side as usize);
    seconds
}

fn check(tour: impl Iterator<Item = Square> + Clone, side: usize) {
    let mut is_visited = vec![false; side * side];
    let place = |square: Square| (square.y() as usize - 1) * side + square.x() as usize - 1;
    for (from, to) in tour.clone().zip(tour.cycle().skip(1)) {
        assert_eq!(((to - from).dx * (to - from).dy).abs(), 2);
        assert!(!std::mem::replace(&mut is_visited[place(from)], true));
    }
    assert!(is_visited.iter().all(|&it| it));
}
