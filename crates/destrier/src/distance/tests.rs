//! The methods for huge boards, run on boards small enough to search. The public tests cannot do
//! this, since a navigator would pick the search.

use std::sync::Arc;

use fastrand::Rng;

use super::budget::Work;
use super::ports::Ports;
use super::rectangle::{Strip, by_gates};
use super::search::{by_best_first, by_compression, by_pockets};
use super::solve::{Solution, Solver};
use super::strides::rays;
use crate::geometry::Window;
use crate::{Board, Interrupt, Offset, Piece, Square};

fn solver(piece: &str, board: Board) -> Solver {
    Solver::new(&piece.parse::<Piece>().unwrap(), board)
}

fn leaps(solver: &Solver) -> Vec<Offset> {
    solver.strides.iter().map(|stride| stride.offset).collect()
}

/// A square of `window`, half of whose coordinates are near an edge.
fn square_in(rng: &mut Rng, window: Window) -> Square {
    let mut pick = |low: i64, high: i64| match rng.u8(..4) {
        0 => (low + rng.i64(0..4)).min(high),
        1 => (high - rng.i64(0..4)).max(low),
        _ => rng.i64(low..=high),
    };
    let (low, high) = (window.low(), window.high());
    Square::at(pick(low.x(), high.x()), pick(low.y(), high.y()))
}

/// Compares a solution with a search of `window`, and replays its route.
#[track_caller]
fn check(solver: &Solver, window: Window, from: Square, to: Square, solution: Solution) {
    let case = format!("{:?} on {:?} from {from} to {to}", solver.strides, solver.board);
    let searched = solver.search(window).map(from, &Work::new(&Interrupt::new())).unwrap().get(to);
    assert_eq!(solution.distance(), searched.map(u128::from), "{case}");
    let Some(route) = solution.route(from) else { return };
    let squares: Vec<Square> = route.collect();
    assert_eq!(
        (squares.len() - 1, squares.last()),
        (searched.unwrap() as usize, Some(&to)),
        "{case}"
    );
    for pair in squares.windows(2) {
        let mut moves = rays(&solver.strides, &solver.board, pair[0]);
        assert!(moves.any(|ray| ray.contains(pair[1])), "{pair:?} in {case}");
    }
}

#[test]
fn gates_agree_with_search() {
    let (mut rng, interrupt) = (Rng::with_seed(1), Interrupt::new());
    for piece in ["F", "A", "N", "C", "Z", "(4,1)", "(4,2)", "(4,3)", "(5,2)", "NZ", "CZ"] {
        for _ in 0..40 {
            let least = 6 * solver(piece, Board::infinite()).reach.unwrap();
            let board =
                Board::rectangle(least + rng.u64(..90), least + rng.u64(..3).pow(4)).unwrap();
            let (bounds, solver) = (board.bounds().unwrap(), solver(piece, board));
            let (from, to) = (square_in(&mut rng, bounds), square_in(&mut rng, bounds));
            let (plane, work) = (solver.plane.as_ref().unwrap(), Work::new(&interrupt));
            let solution = by_gates(plane, &leaps(&solver), bounds, (from, to), &work).unwrap();
            check(&solver, bounds, from, to, solution);
        }
    }
}

#[test]
fn strips_agree_with_search() {
    let (mut rng, interrupt) = (Rng::with_seed(2), Interrupt::new());
    let work = Work::new(&interrupt);
    for piece in ["F", "C", "Z", "(4,1)", "(4,3)", "NC", "WfF", "leaps:3,1;-2,-1;0,1;1,-2"] {
        for _ in 0..8 {
            let (breadth, length) = (rng.u64(1..10), rng.u64(10..150));
            let (width, height) = if rng.bool() { (breadth, length) } else { (length, breadth) };
            let board = Board::rectangle(width, height).unwrap();
            let (bounds, solver) = (board.bounds().unwrap(), solver(piece, board));
            assert!(Strip::suits(&leaps(&solver), bounds));
            let strip = Arc::new(Strip::new(&leaps(&solver), bounds, &work).unwrap());
            for _ in 0..12 {
                let (from, to) = (square_in(&mut rng, bounds), square_in(&mut rng, bounds));
                check(&solver, bounds, from, to, strip.solve(from, to, &work).unwrap());
            }
        }
    }
}

/// Two free squares, and an infinite board with clumps of blocked squares round and between them.
fn obstacle_course(rng: &mut Rng, apart: i64) -> (Square, Square, Board) {
    let from = Square::at(0, 0);
    let to = Square::at(rng.i64(-apart..=apart), rng.i64(-apart..=apart) * rng.i64(0..2));
    let mut blocked = Vec::new();
    for part in [0, 4, rng.i64(1..4)] {
        let center = Square::at(to.x() * part / 4, to.y() * part / 4);
        let (radius, percent) = (rng.u64(1..4), [0, 30, 70, 95][rng.usize(..4)]);
        blocked
            .extend(Window::around(center, radius).squares().filter(|_| rng.u8(..100) < percent));
    }
    blocked.retain(|square| ![from, to].contains(square));
    (from, to, Board::infinite().with_blocked(blocked).unwrap())
}

#[test]
fn ports_agree_with_search() {
    let (mut rng, interrupt) = (Rng::with_seed(3), Interrupt::new());
    let mut unreachable = 0;
    for piece in ["W", "K", "N", "nN", "C", "Z", "WfF", "fN", "ffbsN", "R2", "NC"] {
        for _ in 0..14 {
            let (from, to, board) = obstacle_course(&mut rng, 120);
            let (solver, work) = (solver(piece, board), Work::new(&interrupt));
            let (plane, reach) = (solver.plane.as_ref().unwrap(), solver.reach.unwrap());
            let ports = Ports { plane, strides: &solver.strides, reach, board: &solver.board };
            let solution = ports.solve(from, to, &work).unwrap().unwrap();
            unreachable += usize::from(solution.way.is_none());
            let window = Window::new(from, to).widened(60);
            check(&solver, window, from, to, solution);
            if let Some(walled_in) = by_pockets(&solver, from, to, &work).unwrap() {
                check(&solver, window, from, to, walled_in);
            }
        }
    }
    assert!((20..110).contains(&unreachable), "{unreachable} of the cases have no route");
}

#[test]
fn best_first_agrees_with_search() {
    let (mut rng, interrupt) = (Rng::with_seed(4), Interrupt::new());
    for piece in ["K", "N", "nN", "WfF", "R3", "W(17,2)", "gQ"] {
        for _ in 0..20 {
            let (from, to, board) = obstacle_course(&mut rng, 12);
            let solver = solver(piece, board);
            let solution = by_best_first(&solver, from, to, &Work::new(&interrupt)).unwrap();
            check(&solver, Window::around(from, 170), from, to, solution);
        }
    }
}

#[test]
fn compression_agrees_with_search() {
    let (mut rng, interrupt) = (Rng::with_seed(5), Interrupt::new());
    for _ in 0..200 {
        let (from, to, board) = obstacle_course(&mut rng, 40);
        let solver = solver("R", board);
        let solution = by_compression(&solver, from, to, &Work::new(&interrupt)).unwrap();
        check(&solver, Window::around(from, 50), from, to, solution);
    }
}
