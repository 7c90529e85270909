//! Each method against a plain search that walks every move with [`Path::ways`].
//!
//! The methods for huge boards run here on boards small enough for that. The public tests cannot do
//! this, since a navigator would pick the search.

use std::collections::VecDeque;

use fastrand::Rng;

use super::budget::Work;
use super::corridor::Corridors;
use super::fold::enclosure;
use super::map::DistanceMap;
use super::problem::Problem;
use super::ray::Ray;
use super::rays::{rays, reversed};
use super::scale::Scale;
use super::solution::{Attempt, Solution};
use super::solve::solve;
use super::strip::Slabs;
use super::unbounded::{by_best_first, by_pockets, by_sightlines, by_windows};
use crate::geometry::Window;
use crate::piece::{Path, Way};
use crate::{Board, Interrupt, Offset, Piece, Square};

/// A piece on a board, both as the methods see it and as it was defined.
pub(super) struct Case {
    pub problem: Problem,
    /// The piece's paths, before they were simplified for the board.
    paths: Vec<Path>,
    name: String,
}

impl Case {
    pub fn new(piece: &str, board: Board) -> Self {
        let name = format!("{piece} on {board} without {:?}", board.blocked().collect::<Vec<_>>());
        let piece: Piece = piece.parse().unwrap();
        let paths = piece.moves().iter().flat_map(|step| step.paths()).collect();
        Self { problem: Problem::new(&piece, board), paths, name }
    }

    /// The moves from `from` that land in `window`, whether they are open or not.
    fn ways(&self, window: Window, from: Square) -> impl Iterator<Item = Way<'_>> {
        let lands_inside = move |way: &Way<'_>| window.contains(from.plus(way.landing()));
        self.paths.iter().flat_map(move |path| path.ways().take_while(lands_inside))
    }

    fn is_free(&self, from: Square, way: Way<'_>) -> bool {
        let is_blocked = |offset| self.problem.board.is_blocked(from.plus(offset));
        !is_blocked(way.landing()) && way.is_open(is_blocked)
    }

    fn has_move(&self, from: Square, to: Square) -> bool {
        let mut ways = self.ways(Window::new(from, to), from);
        ways.any(|way| way.landing() == to - from && self.is_free(from, way))
    }

    /// The distances within `window`, in reading order. The search stops once it has reached `to`.
    pub fn plain_search(
        &self,
        window: Window,
        from: Square,
        to: Option<Square>,
    ) -> Vec<Option<u32>> {
        let mut distances = vec![None; window.area() as usize];
        distances[window.index_of(from)] = Some(0);
        let mut queue = VecDeque::from([(from, 0)]);
        while to.is_none_or(|to| distances[window.index_of(to)].is_none())
            && let Some((here, moves)) = queue.pop_front()
        {
            for way in self.ways(window, here) {
                let there = here.plus(way.landing());
                let distance = &mut distances[window.index_of(there)];
                if distance.is_none() && self.is_free(here, way) {
                    *distance = Some(moves + 1);
                    queue.push_back((there, moves + 1));
                }
            }
        }
        distances
    }

    /// Compares a solution with a plain search of `window`, and replays its route.
    #[track_caller]
    pub fn check(&self, window: Window, from: Square, to: Square, solution: Solution) {
        let searched = self.plain_search(window, from, Some(to))[window.index_of(to)];
        assert_eq!(solution.distance(), searched.map(u128::from), "{self}: {from} to {to}");
        let Some(route) = solution.route(from) else { return };
        let squares: Vec<Square> = route.collect();
        assert_eq!(Some(squares.len() as u32 - 1), searched, "{self}: {squares:?}");
        assert_eq!(squares.last(), Some(&to), "{self}: {squares:?}");
        for pair in squares.windows(2) {
            let is_move = self.problem.board.contains(pair[1]) && self.has_move(pair[0], pair[1]);
            assert!(is_move, "{self}: {pair:?}");
        }
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

/// Pieces with every kind of path, alone and mixed.
pub(super) const PIECES: [&str; 20] = [
    "N", "K", "Z", "fN", "W(9,2)", "R", "Q", "NN", "BN", "nN", "nZ", "nAB", "R3", "B2N", "nNN",
    "pR", "pRW", "pB4F", "gQ", "gNNW",
];

/// A rectangle of up to `side` squares a side with some blocked, and a free square of it.
pub(super) fn blocked_rectangle(rng: &mut Rng, side: u64) -> (Board, Square) {
    let board = Board::rectangle(rng.u64(1..=side), rng.u64(1..=side)).unwrap();
    let bounds = board.bounds().unwrap();
    let (free, percent) = (square_in(rng, bounds), [0, 3, 15, 35][rng.usize(..4)]);
    let as_grid = rng.bool();
    let mut is_blocked = |square| square != free && rng.u8(..100) < percent;
    let board = match as_grid {
        true => Board::from_fn(bounds.width(), bounds.height(), is_blocked),
        false => board.with_blocked(bounds.squares().filter(|&square| is_blocked(square))),
    };
    (board.unwrap(), free)
}

/// A square of `window`, half of whose coordinates are near an edge.
pub(super) fn square_in(rng: &mut Rng, window: Window) -> Square {
    let mut pick = |low: i64, high: i64| match rng.u8(..4) {
        0 => (low + rng.i64(0..4)).min(high),
        1 => (high - rng.i64(0..4)).max(low),
        _ => rng.i64(low..=high),
    };
    let (low, high) = (window.low(), window.high());
    Square::at(pick(low.x(), high.x()), pick(low.y(), high.y()))
}

#[test]
fn rays_agree_with_the_walker_in_both_directions() {
    let mut rng = Rng::with_seed(6);
    for piece in PIECES.repeat(6) {
        let case = Case::new(piece, blocked_rectangle(&mut rng, 10).0);
        let Problem { paths, board, .. } = &case.problem;
        let backward = reversed(paths);
        let free = || board.bounds().unwrap().squares().filter(|&square| !board.is_blocked(square));
        let reached = |paths, from| {
            let mut squares: Vec<Square> =
                rays(paths, board, from).flat_map(Ray::squares).collect();
            squares.sort_unstable();
            squares.dedup();
            squares
        };
        for here in free() {
            let mut onward: Vec<Square> = free().filter(|&to| case.has_move(here, to)).collect();
            let mut before: Vec<Square> =
                free().filter(|&from| case.has_move(from, here)).collect();
            onward.sort_unstable();
            before.sort_unstable();
            assert_eq!(reached(paths, here), onward, "{case}: from {here}");
            assert_eq!(reached(&backward, here), before, "{case}: to {here}");
        }
    }
}

#[test]
fn formulas_agree_with_search() {
    let (mut rng, interrupt) = (Rng::with_seed(7), Interrupt::new());
    let work = Work::new(&interrupt);
    let check = |case: &Case, window, from, to| {
        let formula = case.problem.formula.as_ref().unwrap();
        let solution = formula.solve(from, to, &work).unwrap();
        assert_eq!(formula.distance(from, to, &work), Ok(solution.distance()), "{case}");
        case.check(window, from, to, solution);
    };
    for piece in ["N", "nN", "K", "R", "B", "Q", "Q14", "W", "D", "RpB"].repeat(60) {
        let case = Case::new(piece, Board::rectangle(rng.u64(1..15), rng.u64(1..15)).unwrap());
        let bounds = case.problem.board.bounds().unwrap();
        check(&case, bounds, square_in(&mut rng, bounds), square_in(&mut rng, bounds));
    }
    let origin = Square::at(0, 0);
    for piece in ["N", "nZ", "C", "K", "NC", "WfF", "fN", "R3", "B2N", "R", "BN", "vRN", "NN"] {
        let case = Case::new(piece, Board::infinite());
        for _ in 0..12 {
            let to = square_in(&mut rng, Window::around(origin, 7));
            check(&case, Window::around(origin, 30), origin, to);
        }
    }
}

/// A named leaper, a lame one, a short rider, or a few random leaps of up to four squares.
fn short_piece(rng: &mut Rng) -> String {
    let named =
        ["W", "F", "K", "N", "nN", "C", "Z", "nZ", "(4,1)", "(4,3)", "NC", "WfF", "R2", "fsW"];
    if rng.bool() {
        return rng.choice(named).unwrap().to_owned();
    }
    let (count, longest) = (rng.usize(2..7), rng.i64(1..=4));
    let mut side = || rng.i64(-longest..=longest);
    let leaps = std::iter::repeat_with(|| (side(), side())).filter(|&leap| leap != (0, 0));
    let leaps: Vec<String> = leaps.take(count).map(|(dx, dy)| format!("{dx},{dy}")).collect();
    format!("leaps:{}", leaps.join(";"))
}

/// Two free squares of a rectangle, with clumps and walls of blocked squares at and between them.
fn cluttered(rng: &mut Rng, long: u64, short: u64) -> (Square, Square, Board) {
    let (width, height) = if rng.bool() { (long, short) } else { (short, long) };
    let board = Board::rectangle(width, height).unwrap();
    let bounds = board.bounds().unwrap();
    let (from, to) = (square_in(rng, bounds), square_in(rng, bounds));
    let mut blocked = Vec::new();
    for _ in 0..rng.usize(..7) {
        let (part, Offset { dx, dy }) = (rng.i64(-2..=10).clamp(0, 8), to - from);
        let center = from.plus(Offset::new(dx * part / 8, dy * part / 8));
        let mut size = || Offset::new(rng.i64(0..4), rng.i64(0..4).pow(3));
        let clump = Window::new(center.plus(size().reversed()), center.plus(size()));
        let percent = [5, 20, 50, 100][rng.usize(..4)];
        blocked.extend(clump.squares().filter(|_| rng.u8(..100) < percent));
    }
    blocked.retain(|square| bounds.contains(*square) && ![from, to].contains(square));
    (from, to, board.with_blocked(blocked).unwrap())
}

/// Compares a map of the squares round `to` with a plain search of the whole board.
#[track_caller]
fn check_map(case: &Case, from: Square, to: Square, map: impl Fn(Window) -> DistanceMap) {
    let bounds = case.problem.board.bounds().unwrap();
    let window = case.problem.clipped(Window::around(to, (to.x() as u64 % 3).pow(3)));
    let (map, searched) = (map(window), case.plain_search(bounds, from, None));
    for square in window.squares() {
        let expected = searched[bounds.index_of(square)].map(u128::from);
        assert_eq!(map.get(square), expected, "{case}: {from} to {square}");
    }
}

/// `DESTRIER_SEED` picks other cases.
fn seeded(seed: u64) -> Rng {
    let extra: u64 = std::env::var("DESTRIER_SEED").map_or(0, |seed| seed.parse().unwrap());
    Rng::with_seed(seed + 100 * extra)
}

#[test]
fn corridors_agree_with_search_on_rectangles() {
    let (mut rng, interrupt) = (seeded(1), Interrupt::new());
    let (work, mut unreachable) = (Work::new(&interrupt), 0);
    for _ in 0..400 {
        let (long, short) = (rng.u64(8..900), 8 + rng.u64(..8).pow(3) / rng.u64(1..4));
        let (from, to, board) = cluttered(&mut rng, long, short);
        let (bounds, case) = (board.bounds().unwrap(), Case::new(&short_piece(&mut rng), board));
        let corridors = Corridors::new(&case.problem).unwrap();
        let solution = corridors.solve(from, to, &work).unwrap();
        unreachable += usize::from(solution.distance().is_none());
        case.check(bounds, from, to, solution);
        check_map(&case, from, to, |window| corridors.map(from, window, &work).unwrap());
    }
    assert!((60..300).contains(&unreachable), "{unreachable} of the cases have no route");
}

#[test]
fn an_enclosure_holds_a_shortest_route() {
    let (mut rng, interrupt) = (seeded(9), Interrupt::new());
    for _ in 0..150 {
        let short = 8 + rng.u64(..7).pow(3);
        let (from, to, board) = cluttered(&mut rng, 300, short);
        let (bounds, case) = (board.bounds().unwrap(), Case::new(&short_piece(&mut rng), board));
        let Problem { board, reach, .. } = &case.problem;
        let near = from.plus(Offset::new((to - from).dx % 7, (to - from).dy % 7));
        let window = enclosure(board, reach.unwrap(), Window::new(from, near), u128::MAX).unwrap();
        let found = case.problem.search(window).route(from, near, &Work::new(&interrupt));
        case.check(bounds, from, near, Solution::searched(found.unwrap()));
    }
}

#[test]
fn strips_agree_with_search() {
    let (mut rng, interrupt) = (seeded(2), Interrupt::new());
    let work = Work::new(&interrupt);
    for _ in 0..400 {
        let (long, short) = (rng.u64(30..400), rng.u64(1..8));
        let (from, to, board) = cluttered(&mut rng, long, short);
        let piece = match rng.u8(..4) {
            0 => rng.choice(["NN", "BN", "CC", "BW", "pBW", "gBF", "nNN"]).unwrap().to_owned(),
            _ => short_piece(&mut rng),
        };
        let (bounds, case) = (board.bounds().unwrap(), Case::new(&piece, board));
        let Some(slabs) = Slabs::new(&case.problem.paths, bounds) else { continue };
        let strip = case.problem.strip(slabs, &work).unwrap();
        case.check(bounds, from, to, strip.solve(from, to, &work).unwrap());
        check_map(&case, from, to, |window| strip.map(from, window, &work).unwrap());
    }
}

#[test]
fn a_scaled_board_agrees_with_search() {
    let (mut rng, interrupt) = (seeded(10), Interrupt::new());
    for piece in ["A", "DA", "(6,3)", "AA", "DpDD"].repeat(30) {
        let (long, short) = (rng.u64(1..40), rng.u64(1..20));
        let (from, to, board) = cluttered(&mut rng, long, short);
        let (bounds, case) = (board.bounds().unwrap(), Case::new(piece, board));
        let scale = Scale::new(&case.problem, from).unwrap();
        if case.problem.lattice.contains(to - from) {
            let smaller = scale.problem(&case.problem).unwrap();
            let ends = [from, to].map(|square| scale.square(square));
            let solution = solve(&smaller, ends[0], ends[1], &Work::new(&interrupt)).unwrap();
            case.check(bounds, from, to, scale.restored(solution));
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
fn corridors_agree_with_search_on_the_infinite_board() {
    let (mut rng, interrupt) = (Rng::with_seed(3), Interrupt::new());
    let mut unreachable = 0;
    for piece in ["W", "K", "N", "nN", "C", "Z", "WfF", "fN", "ffbsN", "R2", "NC"] {
        for _ in 0..14 {
            let (from, to, board) = obstacle_course(&mut rng, 120);
            let (case, work) = (Case::new(piece, board), Work::new(&interrupt));
            let solution = Corridors::new(&case.problem).unwrap().solve(from, to, &work).unwrap();
            unreachable += usize::from(solution.distance().is_none());
            let window = Window::new(from, to).widened(60);
            case.check(window, from, to, solution);
            if let Attempt::Solved(walled_in) = by_pockets(&case.problem, from, to, &work).unwrap()
            {
                case.check(window, from, to, walled_in);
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
            let case = Case::new(piece, board);
            let work = Work::new(&interrupt);
            let solution = by_best_first(&case.problem, from, to, 1 << 23, &work).unwrap();
            case.check(Window::around(from, 170), from, to, solution);
        }
    }
}

#[test]
fn sightlines_and_windows_agree_with_search_wherever_they_decide() {
    let (mut rng, interrupt) = (Rng::with_seed(8), Interrupt::new());
    let mut decided = [0; 2];
    for piece in ["B", "Q", "BN", "pRW", "gQ", "nNN"].repeat(8) {
        let (from, to, board) = obstacle_course(&mut rng, 8);
        let (case, work) = (Case::new(piece, board), Work::new(&interrupt));
        for (method, decided) in [by_sightlines, by_windows].into_iter().zip(&mut decided) {
            if from != to
                && case.problem.lattice.contains(to - from)
                && let Ok(Attempt::Solved(solution)) = method(&case.problem, from, to, 1, &work)
            {
                case.check(Window::around(from, 50), from, to, solution);
                *decided += 1;
            }
        }
    }
    assert!(decided.iter().all(|&count| count >= 15), "only {decided:?} were decided");
}
