//! The knight's formulas.

use destrier::distance::{KnightRegion, knight_distances, knight_distances_i64};
use destrier::geometry::Window;
use destrier::{ErrorKind, Offset, knight_distance};
use fastrand::Rng;

use crate::plain::{FAR, at, check_route, navigator, random_square, search};

fn check_every_pair(width: u64, height: u64) {
    let knight = navigator("knight", &format!("{width}x{height}"));
    let bounds = knight.board().bounds().unwrap();
    for from in bounds.squares() {
        let (found, map) = (search(&knight, bounds, from), knight.map(from, bounds).unwrap());
        let pairs: Vec<_> = bounds.squares().map(|to| (from, to)).collect();
        for (&(_, to), batched) in pairs.iter().zip(knight.distances(&pairs)) {
            let expected = found.get(&to).map(|found| found.0);
            let answers = (knight.distance(from, to).unwrap(), batched.unwrap(), map.get(to));
            assert_eq!(
                answers,
                (expected, expected, expected),
                "{from} to {to} on {width}x{height}"
            );
            if width * height <= 30 || (width, height) == (8, 8) {
                check_route(&knight, from, to, expected);
            }
        }
    }
}

#[test]
fn every_pair_on_every_board_up_to_12x12() {
    (1..=12).for_each(|width| (1..=12).for_each(|height| check_every_pair(width, height)));
}

#[test]
fn every_pair_on_long_strips() {
    for breadth in 1..=5 {
        check_every_pair(41, breadth);
        check_every_pair(breadth, 38);
    }
}

#[test]
fn long_routes_stay_on_the_board() {
    let mut rng = Rng::with_seed(1);
    for board in ["900x2", "3x900", "900x4", "5x900", "300x200"] {
        let knight = navigator("knight", board);
        let bounds = knight.board().bounds().unwrap();
        let found = search(&knight, bounds, bounds.low());
        for to in (0..30).map(|_| random_square(&mut rng, bounds)).chain([bounds.high()]) {
            check_route(&knight, bounds.low(), to, found.get(&to).map(|found| found.0));
        }
    }
}

#[test]
fn the_three_regions_agree_with_the_fast_formula() {
    let (knight, mut rng) = (navigator("knight", "infinite"), Rng::with_seed(2));
    let far = (0..2000)
        .map(|i| random_square(&mut rng, Window::around(at(0, 0), FAR as u64 >> (i % 60))));
    for to in Window::around(at(0, 0), 60).squares().chain(far) {
        let explanation = knight.explain(at(0, 0), to).unwrap();
        let last = explanation.working().last().unwrap();
        assert!(last.ends_with(&format!(" = {}", knight_distance(to.x(), to.y()))), "{to}: {last}");
    }
    let regions = [(2, -2), (-7, 7), (0, 9)].map(|offset| KnightRegion::of(Offset::from(offset)));
    assert_eq!(regions, [KnightRegion::Central, KnightRegion::LowerFan, KnightRegion::UpperFan]);
}

/// The textbook form, in numbers too wide to overflow.
fn textbook(dx: i64, dy: i64) -> u64 {
    let (dx, dy) = (i128::from(dx).abs(), i128::from(dy).abs());
    let (x, y) = (dx.max(dy), dx.min(dy));
    let n = ((x + 1) / 2).max((x + y + 2) / 3);
    (n + (n + x + y) % 2 + if [(1, 0), (2, 2)].contains(&(x, y)) { 2 } else { 0 }) as u64
}

#[test]
fn the_batch_calls_are_exact_over_the_whole_range() {
    let mut rng = Rng::with_seed(3);
    let mut values = vec![i32::MIN, i32::MIN + 1, i32::MAX, i32::MAX - 1, -2, -1, 0, 1, 2, 3];
    values.extend((0..61).map(|i| rng.i32(..) >> (i % 32)));
    let (dx, dy): (Vec<i32>, Vec<i32>) =
        values.iter().flat_map(|&x| values.iter().map(move |&y| (x, y))).unzip();
    let mut narrow = vec![0; dx.len()];
    knight_distances(&dx, &dy, &mut narrow).unwrap();
    for i in 0..dx.len() {
        assert_eq!(
            u64::from(narrow[i]),
            textbook(dx[i].into(), dy[i].into()),
            "{},{}",
            dx[i],
            dy[i]
        );
    }

    let widen = |offsets: Vec<i32>| offsets.into_iter().map(i64::from).collect::<Vec<_>>();
    let (mut dx, mut dy) = (widen(dx), widen(dy));
    (dx[300], dy[700], dx[1500], dy[1500], dy[2000]) =
        (1 << 31, i64::MAX, i64::MIN, i64::MIN, -(1 << 31) - 1);
    let mut wide = vec![0; dx.len()];
    knight_distances_i64(&dx, &dy, &mut wide).unwrap();
    for i in 0..dx.len() {
        assert_eq!(wide[i], textbook(dx[i], dy[i]), "{},{}", dx[i], dy[i]);
    }
    assert_eq!(knight_distances(&[1], &[], &mut [0]).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn published_values() {
    let (knight, zebra) = (navigator("knight", "infinite"), navigator("zebra", "infinite"));
    let origin = at(0, 0);
    // OEIS A018837, A018840, A018842 and A242591.
    let along =
        |piece: &destrier::Navigator| piece.map(origin, "0,0:9,0".parse().unwrap()).unwrap();
    assert!(along(&knight).rows().flatten().flatten().eq([0, 3, 2, 3, 2, 3, 4, 5, 4, 5]));
    assert!(along(&zebra).rows().flatten().flatten().eq([0, 5, 4, 5, 2, 5, 2, 5, 4, 5]));
    let rings =
        knight.map(origin, Window::around(origin, 12)).unwrap().truncated(6).summary().unwrap();
    assert_eq!(rings.counts(), [1, 8, 32, 68, 96, 120, 148]);
    let triangle = (0..4).flat_map(|x| (0..=x).map(move |y| at(x, y)));
    let counts = triangle.map(|to| knight.count_routes(origin, to).unwrap().to_u128().unwrap());
    assert!(counts.eq([1, 12, 2, 2, 1, 54, 6, 2, 9, 2]));
    assert_eq!(knight.count_routes(origin, at(77, 1)).unwrap().to_string(), "1220234181784800");
    assert_eq!([(1, 0), (2, 2), (4, 4), (7, 0)].map(|(x, y)| knight_distance(x, y)), [3, 4, 4, 5]);
}
