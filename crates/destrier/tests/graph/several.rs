//! Several squares to visit, and several starts.

use std::collections::{HashSet, VecDeque};

use destrier::geometry::Window;
use destrier::plan::{Planner, Router};
use destrier::{Board, ErrorKind, Navigator, Position, Square, Variant};
use fastrand::Rng;

use crate::plain::{self, FAR, at};
use crate::small::{describe, random_navigator};

/// The fewest moves, by a search of each square with each set of visits. `moves` gives each end of
/// a move, and whether a route may go on from there.
fn plain_via(
    moves: impl Fn(Square) -> Vec<(Square, bool)>,
    from: Square,
    via: &[Square],
    to: Option<Square>,
) -> Option<u128> {
    let visits = |square| (0..via.len()).filter(|&i| via[i] == square).map(|i| 1 << i).sum::<u32>();
    let mut queue = VecDeque::from([((from, visits(from), true), 0)]);
    let mut seen = HashSet::new();
    while let Some(((here, visited, goes_on), distance)) = queue.pop_front() {
        if visited == (1 << via.len()) - 1 && to.is_none_or(|to| to == here) {
            return Some(distance);
        }
        if goes_on {
            let next = moves(here).into_iter().map(|(end, on)| (end, visited | visits(end), on));
            queue.extend(next.filter(|&state| seen.insert(state)).map(|it| (it, distance + 1)));
        }
    }
    None
}

fn random_stops(rng: &mut Rng, window: Window) -> (Vec<Square>, Option<Square>) {
    let via = (0..rng.usize(..6)).map(|_| plain::random_square(rng, window)).collect();
    (via, rng.bool().then(|| plain::random_square(rng, window)))
}

#[test]
fn routes_via_squares_match_plain_search() {
    let (mut rng, mut found) = (Rng::with_seed(1), 0);
    for _ in 0..600 {
        let navigator = random_navigator(&mut rng, 40);
        let (piece, board) = (navigator.piece(), navigator.board());
        let bounds = board.bounds().unwrap();
        let (from, (via, to)) =
            (plain::random_square(&mut rng, bounds), random_stops(&mut rng, bounds));
        if board.is_blocked(from) {
            continue;
        }
        let moves =
            |at| plain::moves(piece, board, bounds, at).into_iter().map(|it| (it, true)).collect();
        let route = navigator.route_via(from, &via, to).unwrap();
        let case = format!("{}: {from} via {via:?} to {to:?}", describe(&navigator));
        assert_eq!(
            route.as_ref().map(|it| it.distance()),
            plain_via(moves, from, &via, to),
            "{case}"
        );
        let Some((distance, route)) = route.map(|it| (it.distance(), it)) else { continue };
        let squares: Vec<Square> = route.collect();
        plain::check_squares(
            &navigator,
            &squares,
            from,
            to.unwrap_or(squares[squares.len() - 1]),
            distance,
        );
        assert!(via.iter().all(|square| squares.contains(square)), "{case}");
        found += 1;
    }
    assert!(found > 100);
}

fn squares(names: &str) -> Vec<Square> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn six_squares_twenty_and_far_ones() {
    let knight = plain::navigator("knight", "8");
    let route = knight.route_via(at(1, 8), &squares("e6 c4 b3 a2 b2 b1"), None);
    assert_eq!(route.unwrap().unwrap().distance(), 11);

    let line: Vec<Square> = (1..=21).map(|i| at(i * 8 % 23, 0)).collect();
    let wazir = plain::navigator("wazir", "infinite");
    assert_eq!(wazir.route_via(at(0, 0), &line[..20], None).unwrap().unwrap().distance(), 22);
    assert_eq!(wazir.route_via(at(0, 0), &line, None).unwrap_err().kind(), ErrorKind::Limit);

    let corners = [at(FAR, FAR), at(-FAR, FAR), at(FAR, -FAR), at(-FAR, -FAR)];
    let route = wazir.route_via(at(0, 0), &corners, Some(at(0, 0))).unwrap().unwrap();
    assert_eq!(route.distance(), 10 * FAR as u128);
    assert_eq!(
        route.into_runs().unwrap().iter().map(|run| run.times).sum::<u128>(),
        10 * FAR as u128
    );
}

#[test]
fn routes_via_squares_in_a_position_match_plain_search() {
    // No king, pin or rider of the enemy makes a move depend on where the knight came from.
    let position =
        Position::from_fen(&Variant::chess(), "k7/2p5/5n2/3p4/8/1P6/8/K6N w - - 0 1").unwrap();
    let (from, bounds) = (at(8, 1), position.bounds());
    let knight = plain::navigator("knight", "8");
    let attacked = squares("a7 b7 b8 b6 d6 c4 e4 d5 d7 e8 g8 h7 h5 g4");
    let mut rng = Rng::with_seed(2);
    for is_safe in (0..200).map(|case| case % 2 == 0) {
        let planner = if is_safe { Planner::safe } else { Planner::new }(&position, from).unwrap();
        let may_stop =
            |it: &Square| !(squares("a8 a1 b3").contains(it) || is_safe && attacked.contains(it));
        let moves = |at| -> Vec<(Square, bool)> {
            let ends = knight.neighbors(at).unwrap().into_iter().filter(may_stop);
            ends.map(|end| (end, !squares("c7 f6 d5").contains(&end))).collect()
        };
        let (via, to) = random_stops(&mut rng, bounds);
        let route: Option<Vec<Square>> =
            planner.route_via(&via, to).unwrap().map(Iterator::collect);
        let expected = plain_via(moves, from, &via, to);
        assert_eq!(route.as_ref().map(|it| it.len() as u128 - 1), expected, "{via:?} to {to:?}");
        if let Some(route) = route {
            assert!(route.windows(2).all(|pair| moves(pair[0]).iter().any(|it| it.0 == pair[1])));
            assert!(via.iter().all(|square| route.contains(square)));
        }
    }
}

#[test]
fn a_map_from_several_starts_is_the_least_of_their_maps() {
    let mut rng = Rng::with_seed(3);
    for case in 0..300 {
        let (navigator, area) = match case % 10 {
            0 => (
                Navigator::new(plain::random_leaps(&mut rng, 3), Board::infinite()).unwrap(),
                Window::around(at(0, 0), 20),
            ),
            1 => (plain::navigator("zebra", "infinite"), Window::around(at(0, 0), 1 << 40)),
            _ => {
                let navigator = random_navigator(&mut rng, 400);
                (navigator.clone(), navigator.board().bounds().unwrap())
            }
        };
        let mut starts: Vec<Square> =
            (0..4).map(|_| plain::random_square(&mut rng, area)).collect();
        starts.retain(|&start| !navigator.board().is_blocked(start));
        let corner = plain::random_square(&mut rng, area);
        let other = plain::random_square(&mut rng, Window::around(corner, 9));
        let window = Window::new(corner, if area.contains(other) { other } else { corner });
        let window = navigator.board().bounds().filter(|_| rng.bool()).unwrap_or(window);
        let most = rng.bool().then(|| rng.u128(..6));
        let Ok(map) = navigator.map_nearest(&starts, window, most) else {
            assert!(starts.is_empty(), "{}", describe(&navigator));
            continue;
        };
        let singles: Vec<_> =
            starts.iter().map(|&start| navigator.map(start, window).unwrap()).collect();
        let least = |square| singles.iter().filter_map(|map| map.get(square)).min();
        let expected =
            window.squares().map(|it| least(it).filter(|&it| most.is_none_or(|most| it <= most)));
        let expected: Vec<_> = expected.collect();
        assert!(map.rows().flatten().eq(expected.iter().copied()), "{}", describe(&navigator));
        let summary = map.summary().unwrap();
        let at_distance =
            |(it, _)| expected.iter().filter(|&&other| other == Some(it)).count() as u64;
        let counted = (summary.first().unwrap_or(0)..).zip(summary.counts()).map(at_distance);
        assert!(counted.eq(summary.counts().iter().copied()));
        assert_eq!(summary.counts().iter().sum::<u64>(), expected.iter().flatten().count() as u64);
        assert_eq!(map.origins(), starts);
    }
}

#[test]
fn several_starts_far_apart_and_in_a_position() {
    let knight = plain::navigator("knight", "infinite");
    let within = knight.summary_within(&[at(0, 0), at(1 << 40, 0), at(0, 0)], 2).unwrap();
    assert_eq!(within.summary().counts(), [2, 16, 64]);

    let position = Position::from_fen(&Variant::chess(), "7k/8/8/8/8/8/8/KR5N w - - 0 1").unwrap();
    let map = Router::in_position(&position)
        .map_nearest(&squares("b1 h1"), position.bounds(), None)
        .unwrap();
    assert_eq!(
        squares("b8 g3 c3").into_iter().map(|it| map.get(it).unwrap()).collect::<Vec<_>>(),
        [1, 1, 2]
    );
}
