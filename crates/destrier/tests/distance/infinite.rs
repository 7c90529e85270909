//! The infinite board near the origin, against a plain search of a wide window.

use destrier::geometry::Window;
use destrier::{Board, ErrorKind, Navigator, Piece};
use fastrand::Rng;

use crate::plain::*;

/// Checks each target within `radius`, with `margin` more squares for the search.
fn check_near(navigator: &Navigator, radius: u64, margin: u64) {
    let (origin, near) = (at(0, 0), Window::around(at(0, 0), radius));
    let found = search(navigator, Window::around(origin, radius + margin), origin);
    let map = navigator.map(origin, near).unwrap();
    for to in near.squares() {
        let expected = found.get(&to).map(|found| found.0);
        assert_eq!(map.get(to), expected, "{}", describe(navigator, origin, to));
        check_route(navigator, origin, to, expected);
    }
}

#[test]
fn single_leapers() {
    for p in 1..=8 {
        for q in 0..=p {
            let navigator =
                Navigator::new(Piece::leaper(p, q).unwrap(), Board::infinite()).unwrap();
            check_near(&navigator, 12, 2 * u64::from(p));
        }
    }
}

#[test]
fn sets_of_leaps() {
    for piece in [
        "king",
        "gnu",
        "gold",
        "silver",
        "shogi-knight",
        "crab",
        "wizard",
        "pawn",
        "R4",
        "sWsH",
        "cK",
    ] {
        check_near(&navigator(piece, "infinite"), 10, 8);
    }
    let mut rng = Rng::with_seed(1);
    for longest in [1, 2, 3, 5, 8, 16, 20] {
        for _ in 0..if longest < 16 { 25 } else { 4 } {
            let navigator =
                Navigator::new(random_leaps(&mut rng, longest), Board::infinite()).unwrap();
            check_near(&navigator, 7, 2 * longest as u64);
        }
    }
}

#[test]
fn riders() {
    for piece in [
        "R", "B", "Q", "NN", "CC", "BN", "RN", "QN", "DD", "BfW", "DDHH", "AAN", "fR", "fQ",
        "vRsW", "fBbR",
    ] {
        check_near(&navigator(piece, "infinite"), 5, 45);
    }
}

#[test]
fn leaps_beside_one_line_of_rides() {
    let mut rng = Rng::with_seed(3);
    for line in ["vR", "sDD", "frblB", "frblAA", "rflbNN"] {
        for _ in 0..5 {
            let piece = format!("{}{line}", random_leaps(&mut rng, 2));
            check_near(&navigator(&piece, "infinite"), 6, 70);
        }
    }
}

#[test]
fn counts_on_the_empty_board() {
    for piece in ["W", "F", "N", "C", "Z", "(4,1)", "K", "NC", "WfF", "fN"] {
        let (navigator, origin) = (navigator(piece, "infinite"), at(0, 0));
        let found = search(&navigator, Window::around(origin, 45), origin);
        for to in Window::new(at(-2, -3), at(7, 6)).squares() {
            check_all_routes(&navigator, origin, to, found.get(&to).copied());
        }
    }
}

#[test]
fn a_count_of_rides_is_refused_exactly_when_it_grows_with_the_board() {
    let mut refused = 0;
    for piece in ["R", "B", "Q", "NN", "BN", "DDW"] {
        let (navigator, origin) = (navigator(piece, "infinite"), at(0, 0));
        let [small, large] =
            [40, 60].map(|radius| search(&navigator, Window::around(origin, radius), origin));
        for to in Window::new(origin, at(7, 4)).squares() {
            if small.get(&to) == large.get(&to) {
                check_all_routes(&navigator, origin, to, large.get(&to).copied());
            } else {
                let error = navigator.count_routes(origin, to).unwrap_err();
                assert!(error.message().contains("has infinitely many"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn any_piece_among_blocked_squares_is_right_or_refused() {
    let (mut rng, origin, near) = (Rng::with_seed(2), at(0, 0), Window::around(at(0, 0), 4));
    let (mut answered, mut refused) = (0, 0);
    for piece in
        ["N", "nN", "K", "Z", "WfF", "R3", "R", "B", "Q", "NN", "BN", "gQ", "pR", "WpB", "fR"]
    {
        for percent in [8, 30, 60] {
            let blocked =
                near.squares().filter(|&square| square != origin && rng.u8(..100) < percent);
            let board = Board::infinite().with_blocked(blocked).unwrap();
            let navigator = Navigator::new(piece.parse().unwrap(), board).unwrap();
            let found = search(&navigator, Window::around(origin, 45), origin);
            for _ in 0..8 {
                let to = random_square(&mut rng, Window::around(origin, 5));
                if let Err(error) = navigator.distance(origin, to) {
                    assert_eq!(error.kind(), ErrorKind::Limit);
                    assert!(navigator.piece().moves().iter().any(|step| step.range().is_none()));
                    refused += 1;
                    continue;
                }
                answered += 1;
                check_route(&navigator, origin, to, found.get(&to).map(|found| found.0));
                if navigator.count_routes(origin, to).is_ok() {
                    check_all_routes(&navigator, origin, to, found.get(&to).copied());
                }
            }
            if let Ok(map) = navigator.map(origin, Window::around(origin, 2)) {
                assert!(
                    map.window()
                        .squares()
                        .all(|to| map.get(to) == found.get(&to).map(|found| found.0))
                );
            }
        }
    }
    assert!(refused * 20 < answered, "{refused} refused and {answered} answered");
}
