//! Maps and pairs on large boards with blocked squares.

mod flat;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use destrier::distance::DistanceMap;
use destrier::geometry::Wrap;
use destrier::{Board, Navigator, Square, knight_distance};
use fastrand::Rng;
use pathfinding::prelude::{astar, dijkstra_all};

use crate::knight::KNIGHT;
use crate::measure::{Target, best_of, memory_row, row};
use crate::tools;
use flat::Flat;

const SIDE: u64 = 4000;

pub fn run() {
    let (board, from) = random_board(SIDE, 20);
    let (ours, map) = timed_map("knight", &board, from);
    let work = "Knight map, 4000², 20% blocked";
    let flat = Flat::new(&board);
    against_flat(work, "knight", &flat, KNIGHT, &map);
    against_pathfinding(work, ours, &map);
    let grid = grid_file(&board);
    let (peer, scipy) = ("SciPy `dijkstra`, graph prebuilt", scipy_seconds(&map));
    row(work, peer, ours, scipy, Target::Faster(40.0));
    let whole = "`map --summary`, 4000² grid file, 20% blocked, the whole process";
    row(whole, peer, summary_seconds(&grid, &map), scipy, Target::Faster(40.0));
    let bytes = peak_bytes(&grid, from) / (SIDE * SIDE) as f64;
    memory_row(&format!("{work}: peak memory of the whole command"), bytes, "bytes a square", 4.0);

    let (tenth, tenth_from) = random_board(1265, 20);
    let (small, small_map) = timed_map("knight", &tenth, tenth_from);
    check("knight", &small_map);
    row(work, "a tenth of the squares", ours, small, Target::Within(15.0));

    let empty = Board::rectangle(SIDE, SIDE).unwrap();
    let empty_flat = Flat::new(&empty);
    for (place, from) in [("centre", from), ("corner", Square::new(1, 1).unwrap())] {
        let work = format!("Knight map, 4000², empty, from the {place}");
        against_flat(&work, "knight", &empty_flat, KNIGHT, &map_of("knight", &empty, from));
    }

    leaper::<8>("zebra", &board, &flat, from);
    leaper::<16>("gnu", &board, &flat, from);
    leaper::<8>("camel", &board, &flat, from);
    leaper::<8>("giraffe", &board, &flat, from);
    leaper::<8>("king", &board, &flat, from);
    leaper::<4>("wazir", &board, &flat, from);
    leaper::<4>("ferz", &board, &flat, from);
    riders(1, &["queen", "nightrider"], 10.0);
    riders(1, &["R3", "pRW"], 5.0);
    riders(20, &["R3", "Q3", "pRW", "pB4W"], 5.0);
    griffin();
    torus(&board, from);
    pairs(&board);
}

/// A square board with `percent` of it blocked, and a free square at its centre.
pub fn random_board(side: u64, percent: u8) -> (Board, Square) {
    let (mut rng, centre) =
        (Rng::with_seed(1), Square::new(side as i64 / 2, side as i64 / 2).unwrap());
    let board = Board::from_fn(side, side, |square| rng.u8(..100) < percent && square != centre);
    (board.unwrap(), centre)
}

fn map_of(piece: &str, board: &Board, from: Square) -> DistanceMap {
    let navigator = Navigator::new(piece.parse().unwrap(), board.clone()).unwrap();
    navigator.map(from, board.bounds().unwrap()).unwrap()
}

pub fn timed_map(piece: &str, board: &Board, from: Square) -> (f64, DistanceMap) {
    best_of(7, || map_of(piece, board, from))
}

pub fn grid_file(board: &Board) -> PathBuf {
    let path = tools::scratch("blocked.grid");
    let right = board.bounds().unwrap().high().x();
    let cell = |square: Square| {
        let mark = if board.is_blocked(square) { '#' } else { '.' };
        [Some(mark), (square.x() == right).then_some('\n')]
    };
    let grid: String = board.bounds().unwrap().squares().flat_map(cell).flatten().collect();
    std::fs::write(&path, grid).unwrap();
    path
}

/// The time of `destrier map --summary` on a grid file. What it prints must agree with `map`.
fn summary_seconds(grid: &Path, map: &DistanceMap) -> f64 {
    let mut command = tools::destrier();
    command.args(["map", &map.origin().to_string(), "--summary", "--grid"]).arg(grid);
    let (seconds, table) = best_of(7, || tools::output(&mut command));
    let free = map.window().squares().filter(|&square| !map.board().is_blocked(square));
    let mut counts = BTreeMap::<u128, u64>::new();
    // The unreachable squares come last, as they do in the table.
    free.for_each(|square| *counts.entry(map.get(square).unwrap_or(u128::MAX)).or_default() += 1);
    counts.entry(u128::MAX).or_default();
    let printed = table.lines().skip(1).map(|line| line.split_whitespace().last()?.parse().ok());
    assert!(printed.eq(counts.into_values().map(Some)), "the summary differs from the map");
    seconds
}

/// The peak resident memory of `destrier map --summary` on a grid file.
fn peak_bytes(grid: &Path, from: Square) -> f64 {
    // A child of this process would inherit its peak, so a small one starts the command.
    let script = "import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    let mut python = std::process::Command::new("python3");
    python.args(["-c", script]).arg(tools::destrier().get_program());
    let kibibytes =
        tools::output(python.args(["map", &from.to_string(), "--summary", "--grid"]).arg(grid));
    kibibytes.trim().parse::<f64>().unwrap() * 1024.0
}

/// Times the making of `map` beside the flat search, in turns.
fn against_flat<const N: usize>(
    work: &str,
    piece: &str,
    flat: &Flat,
    leaps: [(i32, i32); N],
    map: &DistanceMap,
) {
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..5 {
        ours = ours.min(best_of(1, || map_of(piece, map.board(), map.origin())).0);
        theirs = theirs.min(best_of(1, || flat.search(leaps, map.origin())).0);
    }
    let distances = flat.search(leaps, map.origin());
    assert!(map.window().squares().all(|square| map.get(square) == flat.get(&distances, square)));
    row(work, "a tuned flat BFS", ours, theirs, Target::Faster(4.0));
}

fn leaper<const N: usize>(name: &str, board: &Board, flat: &Flat, from: Square) {
    let piece: destrier::Piece = name.parse().unwrap();
    let leaps = std::array::from_fn(|i| piece.moves()[i].offset())
        .map(|leap| (leap.dx as i32, leap.dy as i32));
    let work = format!("Map, 4000², 20% blocked: {name}");
    against_flat::<N>(&work, name, flat, leaps, &map_of(name, board, from));
}

/// The free squares in a table with a blocked border, for pathfinding to move a knight on.
struct Free(Vec<bool>);

impl Free {
    fn new(board: &Board) -> Self {
        let mut free = vec![false; (SIDE as usize + 4).pow(2)];
        for square in board.bounds().unwrap().squares() {
            free[Self::index(pair(square))] = !board.is_blocked(square);
        }
        Self(free)
    }

    fn index((x, y): (i32, i32)) -> usize {
        (y + 1) as usize * (SIDE as usize + 4) + (x + 1) as usize
    }

    fn onward(&self, (x, y): (i32, i32)) -> impl Iterator<Item = ((i32, i32), u32)> {
        let landings = KNIGHT.into_iter().map(move |(dx, dy)| ((x + dx, y + dy), 1));
        landings.filter(|next| self.0[Self::index(next.0)])
    }
}

fn pair(square: Square) -> (i32, i32) {
    (square.x() as i32, square.y() as i32)
}

fn against_pathfinding(work: &str, ours: f64, map: &DistanceMap) {
    let free = Free::new(map.board());
    let (theirs, found) = best_of(1, || dijkstra_all(&pair(map.origin()), |&at| free.onward(at)));
    let mut others = map.window().squares().filter(|&square| square != map.origin());
    assert!(
        others
            .all(|square| map.get(square) == found.get(&pair(square)).map(|found| found.1.into()))
    );
    row(work, "pathfinding `dijkstra_all`", ours, theirs, Target::Faster(100.0));
}

/// The time that SciPy takes for the same map.
fn scipy_seconds(map: &DistanceMap) -> f64 {
    // The script reads our map, in which -1 is unreachable and -2 blocked, and checks it.
    let path = tools::scratch("knight-map.i16");
    let mut file = std::io::BufWriter::new(std::fs::File::create(&path).unwrap());
    for square in map.window().squares() {
        let cell = map
            .get(square)
            .map_or(-1 - i16::from(map.board().is_blocked(square)), |moves| moves as i16);
        file.write_all(&cell.to_le_bytes()).unwrap();
    }
    file.flush().unwrap();
    let script = tools::root().join("benchmarks/src/maps/scipy_dijkstra.py");
    let seconds = tools::output(tools::python(&["numpy", "scipy"]).arg(script).arg(path));
    seconds.trim().parse().unwrap()
}

/// Maps for pieces whose moves can all be played backwards, beside the knight's on the same board.
fn riders(percent: u8, names: &[&str], most: f64) {
    let (board, from) = random_board(2000, percent);
    let (knight, _) = timed_map("knight", &board, from);
    for name in names {
        let (ours, map) = timed_map(name, &board, from);
        check(name, &map);
        row(
            &format!("Map, 2000², {percent}% blocked: {name}"),
            "the knight's map",
            ours,
            knight,
            Target::Within(most),
        );
    }
}

fn griffin() {
    let (board, from) = random_board(2000, 1);
    let (ours, map) = timed_map("griffin", &board, from);
    check("F[R-F]", &map);
    let (work, queen) = ("Map, 2000², 1% blocked: griffin", timed_map("queen", &board, from).0);
    row(work, "the queen's map", ours, queen, Target::Within(3.0));
}

fn torus(flat: &Board, from: Square) {
    let (ours, map) = timed_map("knight", &flat.clone().with_wrap(Wrap::Both).unwrap(), from);
    check("knight", &map);
    let (work, flat) = ("Knight map, 4000² torus, 20% blocked", timed_map("knight", flat, from).0);
    row(work, "the flat board's map", ours, flat, Target::Within(1.5));
}

/// Each distance must be one more than the least of its neighbours'. `backward` is the piece that
/// undoes the moves.
fn check(backward: &str, map: &DistanceMap) {
    let piece = Navigator::new(backward.parse().unwrap(), map.board().clone()).unwrap();
    let is_wanted = |&square: &Square| square != map.origin() && !map.board().is_blocked(square);
    for square in map.window().squares().step_by(97).filter(is_wanted) {
        let neighbours = piece.neighbors(square).unwrap().into_iter();
        let least = neighbours.filter_map(|other| map.get(other)).min();
        assert_eq!(map.get(square), least.map(|moves| moves + 1));
    }
}

fn pairs(board: &Board) {
    let knight = Navigator::new(destrier::Piece::knight(), board.clone()).unwrap();
    let (mut rng, free) = (Rng::with_seed(2), Free::new(board));
    let squares = std::iter::repeat_with(|| {
        Square::new(rng.i64(1..=SIDE as i64), rng.i64(1..=SIDE as i64)).unwrap()
    });
    let ends: Vec<Square> =
        squares.filter(|&square| !board.is_blocked(square)).take(2 * 41).collect();
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for ends in ends.chunks(2) {
        let (from, to) = (ends[0], ends[1]);
        let estimate = |&(x, y): &(i32, i32)| {
            knight_distance(to.x() - i64::from(x), to.y() - i64::from(y)) as u32
        };
        let (seconds, found) = best_of(2, || {
            astar(&pair(from), |&at| free.onward(at), estimate, |&at| at == pair(to))
        });
        theirs.push(seconds);
        // The peer gives the route, so we do too.
        let (seconds, route) = best_of(2, || knight.route(from, to).unwrap().map(Iterator::count));
        ours.push(seconds);
        assert_eq!(route, found.map(|found| found.0.len()));
    }
    let [ours, theirs] = [ours, theirs].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    row(
        "One knight route, 4000², 20% blocked (median)",
        "pathfinding `astar`",
        ours,
        theirs,
        Target::Faster(8.0),
    );
}
