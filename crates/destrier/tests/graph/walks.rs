use std::collections::BTreeMap;

use destrier::distance::{Modulus, RouteCount};
use destrier::geometry::Window;
use destrier::graph::{Graph, Walks};
use destrier::{Board, ErrorKind, Interrupt, Navigator, Square};
use fastrand::Rng;
use num_bigint::BigUint;

use crate::plain::{self, FAR, at};
use crate::small::{describe, graph, random_navigator};

type Counts = BTreeMap<Square, BigUint>;

/// For each length up to `length`, the walks to each square, played one move at a time.
fn plain_walks(navigator: &Navigator, window: Window, from: Square, length: u64) -> Vec<Counts> {
    let mut moves = BTreeMap::new();
    let mut all = vec![Counts::from([(from, 1_u8.into())])];
    for _ in 0..length {
        let mut next = Counts::new();
        for (&here, count) in all.last().unwrap() {
            let find = || plain::moves(navigator.piece(), navigator.board(), window, here);
            for &to in moves.entry(here).or_insert_with(find).iter() {
                *next.entry(to).or_default() += count;
            }
        }
        all.push(next);
    }
    all
}

fn big(count: &RouteCount) -> BigUint {
    BigUint::from_bytes_le(&count.to_le_bytes())
}

fn check(rng: &mut Rng, navigator: &Navigator, window: Window, from: Square, length: u64) {
    let expected = plain_walks(navigator, window, from, length);
    let near = Vec::from_iter(expected[rng.usize(..expected.len())].keys().copied());
    let to = rng.choice(near).unwrap_or(plain::random_square(rng, window));
    let modulus = [1, 2, 6, 1_000_000_007, 1 << 32, (1 << 32) + 1, (1 << 63) - 25, 1 << 63];
    let modulus = rng.choice(modulus).unwrap();
    for (to, modulus) in
        [(None, None), (Some(to), None), (None, Some(modulus)), (Some(to), Some(modulus))]
    {
        let case =
            format!("{}: {from} to {to:?} in {length}, mod {modulus:?}", describe(navigator));
        let mut walks = Graph::new(navigator).walks(from);
        walks = to.into_iter().fold(walks, Walks::to);
        walks = modulus.map(|it| Modulus::new(it).unwrap()).into_iter().fold(walks, Walks::modulo);
        let reduced = |count: BigUint| modulus.into_iter().fold(count, |count, it| count % it);
        let total = |counts: &Counts| {
            let wanted = || counts.iter().filter(|(square, _)| to.is_none_or(|to| to == **square));
            (reduced(wanted().map(|it| it.1).sum()), wanted().count() as u64)
        };
        let each: Vec<_> = walks.of_each_length(length).unwrap().map(Result::unwrap).collect();
        assert!(each.iter().map(|it| it.length()).eq(0..=length), "{case}");
        assert!(
            each.iter().map(|it| (big(it.count()), it.ends())).eq(expected.iter().map(total)),
            "{case}"
        );
        assert_eq!(walks.of_length(length).as_ref(), Ok(each.last().unwrap()), "{case}");
        let ends: Counts =
            walks.by_end(length).unwrap().iter().map(|(at, it)| (*at, big(it))).collect();
        let last = expected.last().unwrap().iter().map(|(at, it)| (*at, reduced(it.clone())));
        assert_eq!(ends, last.collect(), "{case}");
    }
}

#[test]
fn walks_on_finite_boards_match_plain_counting() {
    let mut rng = Rng::with_seed(1);
    // The tiny boards get powers of the matrix, and those past 512 squares a sweep.
    for (cases, most_squares, longest) in
        [(150, 9, 900), (150, 60, 50), (120, 2500, 7), (12, 1200, 50)]
    {
        for _ in 0..cases {
            let navigator = random_navigator(&mut rng, most_squares);
            let bounds = navigator.board().bounds().unwrap();
            let (from, length) = (plain::random_square(&mut rng, bounds), rng.u64(..=longest));
            if !navigator.board().is_blocked(from) {
                check(&mut rng, &navigator, bounds, from, length);
            }
        }
    }
}

#[test]
fn sweeps_of_leaps_and_rides_match_plain_counting() {
    let mut rng = Rng::with_seed(2);
    for piece in ["N", "Q", "NN", "fRbB", "R3", "BN", "RD", "sR", "leaps:1,2;3,-1"] {
        for share in [0.0, 0.2] {
            let from = at(9, 12);
            let board =
                Board::from_fn(27, 20, |square| square != from && rng.f64() < share).unwrap();
            let navigator = Navigator::new(piece.parse().unwrap(), board).unwrap();
            check(&mut rng, &navigator, navigator.board().bounds().unwrap(), from, 24);
        }
    }
}

#[test]
fn walks_on_the_infinite_board_match_plain_counting() {
    let mut rng = Rng::with_seed(3);
    for case in 0..60 {
        let longest = [3, 3, 100_000][case % 3];
        let from = at(rng.i64(-9..9), FAR - 1_000_000);
        let blocked =
            (0..case % 7).map(|_| plain::random_square(&mut rng, Window::around(from, 4)));
        let board = Board::infinite().with_blocked(blocked.filter(|&it| it != from)).unwrap();
        let navigator = Navigator::new(plain::random_leaps(&mut rng, longest), board).unwrap();
        check(&mut rng, &navigator, Window::around(from, 900_000), from, case as u64 % 9);
    }
}

fn each(walks: &Walks, length: u64) -> Vec<(u128, u64)> {
    let counts = walks.of_each_length(length).unwrap().map(Result::unwrap);
    counts.map(|it| (it.count().to_u128().unwrap(), it.ends())).collect()
}

#[test]
fn published_counts() {
    let corner = graph("knight", "8").walks(at(1, 1));
    assert!(each(&corner, 5).iter().map(|it| it.0).eq([1, 2, 12, 64, 404, 2352]), "A025599");
    let back = each(&corner.to(at(1, 1)), 8);
    assert!(back.iter().map(|it| it.0).eq([1, 0, 2, 0, 16, 0, 264, 0, 6828]), "A025600");
    let free = each(&graph("knight", "infinite").walks(at(0, 0)), 4);
    assert!(free.iter().map(|it| it.1).eq([1, 8, 33, 76, 129]), "A118312");
    assert_eq!(each(&graph("zebra", "infinite").walks(at(0, 0)).to(at(0, 0)), 8)[8].0, 190_120);
}

#[test]
fn a_remainder_may_be_of_any_length() {
    // A rook on 3×3 always has four moves, and 4^(10^18) is 1 modulo 3 and 6 modulo 10.
    let walks = graph("rook", "3").walks(at(1, 1));
    for (modulus, remainder) in [(3, 1), (10, 6), (1 << 63, 0)] {
        let count =
            walks.clone().modulo(Modulus::new(modulus).unwrap()).of_length(FAR as u64).unwrap();
        assert_eq!((count.count().to_u128(), count.ends()), (Some(remainder), 9));
    }
}

#[test]
fn far_targets_are_counted_as_shortest_routes() {
    let rook = graph("rook", "infinite").walks(at(0, 0)).to(at(5, FAR));
    assert_eq!(
        [1, 2].map(|length| rook.of_length(length).unwrap().count().to_u128()),
        [Some(0), Some(2)]
    );
    assert!(rook.of_length(3).unwrap_err().message().contains("infinitely many"));
}

#[test]
fn refusals() {
    let modulus = Modulus::new(7).unwrap();
    let too_long = [
        graph("knight", "8").walks(at(1, 1)).of_length(u64::MAX),
        graph("knight", "infinite").walks(at(1, 1)).of_length(100_000),
        graph("knight", "100").walks(at(1, 1)).modulo(modulus).of_length(FAR as u64),
    ];
    assert!(too_long.into_iter().all(|it| it.unwrap_err().kind() == ErrorKind::Limit));
    let each = graph("knight", "8").walks(at(1, 1)).modulo(modulus).of_each_length(FAR as u64);
    assert_eq!(each.unwrap_err().kind(), ErrorKind::Limit);
    let off = graph("knight", "8").walks(at(1, 1)).to(at(9, 9)).of_length(1);
    assert_eq!(off.unwrap_err().kind(), ErrorKind::OffBoard);

    let stopped = plain::navigator("knight", "100").with_interrupt(Interrupt::from_fn(|| true));
    let error = Graph::new(&stopped).walks(at(1, 1)).of_length(100).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn a_piece_that_only_goes_forward_has_no_long_walks() {
    let walks = |piece: &str| {
        let navigator = Navigator::new(piece.parse().unwrap(), Board::standard()).unwrap();
        Graph::new(&navigator).walks(at(1, 1)).of_length(1 << 40)
    };
    assert_eq!(walks("fN").unwrap().count().to_u128(), Some(0));
    assert_eq!(walks("fNbW").unwrap_err().kind(), ErrorKind::Limit);
}
