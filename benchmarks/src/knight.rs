//! Single questions and batches of them, by formula.

use std::hint::black_box;

use destrier::distance::knight_distances;
use destrier::{Board, Navigator, Piece, Square, knight_distance};
use fastrand::Rng;
use pathfinding::prelude::bfs;

use crate::measure::{Target, best_of, row};

pub const KNIGHT: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn run() {
    batch();
    small_board();
    for (piece, target) in [("knight", 2.0), ("zebra", 3.0), ("(1000000000,999999999)", 3.0)] {
        far_and_near(piece, target);
    }
    for piece in ["king", "gnu", "gold-general", "nightrider", "archbishop"] {
        far_and_near(piece, 3.0);
    }
}

fn batch() {
    const COUNT: usize = 16 << 20;
    let mut rng = Rng::with_seed(1);
    let [dx, dy] = [(); 2].map(|()| (0..COUNT).map(|_| rng.i32(..)).collect::<Vec<_>>());
    let mut out = vec![1_u32; COUNT];
    let (copy, ()) = best_of(15, || {
        for ((out, dx), dy) in black_box(&mut out).iter_mut().zip(&dx).zip(&dy) {
            *out = (dx ^ dy) as u32;
        }
    });
    let (ours, ()) = best_of(15, || knight_distances(&dx, &dy, black_box(&mut out)).unwrap());
    assert!((0..COUNT).all(|i| u64::from(out[i]) == knight_distance(dx[i].into(), dy[i].into())));
    row(
        "16M i32 offsets, batch call",
        "a loop that moves the same bytes",
        ours,
        copy,
        Target::Within(1.3),
    );
}

/// The time of one question, over `rounds` passes through `pairs`, and the sum of one pass.
fn per_query(navigator: &Navigator, pairs: &[(Square, Square)], rounds: usize) -> (f64, u128) {
    let pass = || {
        let distance = |&(from, to)| navigator.distance(from, to).unwrap().unwrap_or(0);
        black_box(pairs).iter().map(distance).sum::<u128>()
    };
    let (seconds, total) = best_of(9, || (0..rounds).map(|_| pass()).sum::<u128>());
    (seconds / (rounds * pairs.len()) as f64, total / rounds as u128)
}

fn small_board() {
    let knight = Navigator::new(Piece::knight(), Board::standard()).unwrap();
    let squares: Vec<Square> = knight.board().bounds().unwrap().squares().collect();
    let mut pairs: Vec<_> =
        squares.iter().flat_map(|&a| squares.iter().map(move |&b| (a, b))).collect();
    Rng::with_seed(2).shuffle(&mut pairs);
    let (theirs, distances) = best_of(5, || {
        let by_search = |&(from, to): &(Square, Square)| {
            let [from, to] = [from, to].map(|square| (square.x() as i32, square.y() as i32));
            let onward = |&(x, y): &(i32, i32)| {
                let on_board = |&(x, y): &(i32, i32)| (1..=8).contains(&x) && (1..=8).contains(&y);
                KNIGHT.into_iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(on_board)
            };
            bfs(&from, onward, |&square| square == to).map(|route| route.len() as u128 - 1)
        };
        pairs.iter().map(by_search).collect::<Vec<_>>()
    });
    assert!(pairs.iter().map(|&(from, to)| knight.distance(from, to).unwrap()).eq(distances));
    let (ours, _) = per_query(&knight, &pairs, 200);
    row(
        "One 8×8 query",
        "pathfinding `bfs`",
        ours,
        theirs / pairs.len() as f64,
        Target::Faster(200.0),
    );
}

fn far_and_near(piece: &str, most: f64) {
    let navigator = Navigator::new(piece.parse().unwrap(), Board::infinite()).unwrap();
    let [near, far] = [1000, 10_i64.pow(18)].map(|size| {
        let (mut rng, origin) = (Rng::with_seed(3), Square::new(0, 0).unwrap());
        let mut target = || Square::new(rng.i64(-size..=size), rng.i64(-size..=size)).unwrap();
        let pairs: Vec<_> = (0..4096).map(|_| (origin, target())).collect();
        let (seconds, total) =
            per_query(&navigator, &pairs, if piece == "knight" { 200 } else { 4 });
        // The route is found apart from the distance, and must be as long and end on the target.
        let mut moves = 0;
        for &(from, to) in &pairs {
            let runs = navigator.runs(from, to).unwrap().unwrap();
            let sum = |side: fn(destrier::Offset) -> i64| {
                runs.iter().map(|run| i128::from(side(run.step)) * run.times as i128).sum::<i128>()
            };
            assert_eq!((sum(|step| step.dx), sum(|step| step.dy)), (to.x().into(), to.y().into()));
            moves += runs.iter().map(|run| run.times).sum::<u128>();
        }
        assert_eq!(moves, total);
        seconds
    });
    row(
        &format!("One query at 10^18: {piece}"),
        "the same at 10^3",
        far,
        near,
        Target::Within(most),
    );
}
