//! Maps and summaries up to a greatest distance.

use destrier::geometry::Window;
use destrier::{Board, ErrorKind, Navigator};
use fastrand::Rng;

use crate::plain::*;

const PIECES: [&str; 12] =
    ["N", "nN", "K", "Z", "fN", "R3", "R", "B", "NN", "WpR", "gQ", "leaps:1,2;2,1"];

/// The number of squares at each distance up to `most`, by the plain search of `window`.
fn plain_counts(navigator: &Navigator, window: Window, from: (i64, i64), most: u128) -> Vec<u64> {
    let found = search(navigator, window, at(from.0, from.1));
    let at_distance = |moves| found.values().filter(|found| found.0 == moves).count() as u64;
    (0..=most).map(at_distance).take_while(|&count| count > 0).collect()
}

#[test]
fn a_bounded_map_is_the_whole_map_truncated() {
    let mut rng = Rng::with_seed(5);
    let whole = Window::new(at(1, 1), at(90, 30));
    for (piece, blocks) in PIECES.iter().flat_map(|piece| [(piece, 0), (piece, 300)]) {
        let from = random_square(&mut rng, whole);
        let squares = (0..blocks).map(|_| random_square(&mut rng, whole));
        let board = Board::rectangle(90, 30).unwrap().with_blocked(squares.filter(|&s| s != from));
        let navigator = Navigator::new(piece.parse().unwrap(), board.unwrap()).unwrap();
        let found = search(&navigator, whole, from);
        for most in [0, 1, 2, 5, 20, u128::MAX] {
            let part = Window::new(random_square(&mut rng, whole), random_square(&mut rng, whole));
            for window in [whole, part] {
                let case = format!("{piece} from {from} within {most} in {window}");
                let map = navigator.map_nearest(&[from], window, Some(most)).unwrap();
                let plain = |to| found.get(&to).map(|found| found.0).filter(|&moves| moves <= most);
                assert!(map.rows().flatten().eq(window.squares().map(plain)), "{case}");
                let truncated = navigator.map(from, window).unwrap().truncated(most);
                assert_eq!(map.summary(), truncated.summary(), "{case}");
                assert_eq!(map.range(), truncated.range(), "{case}");
                assert_eq!(map.clone().truncated(1).summary(), truncated.truncated(1).summary());
                check_copy(&map);
            }
        }
    }
}

#[test]
fn a_summary_covers_every_square_within_the_distance() {
    let counts = |navigator: &Navigator, from: (i64, i64), most| {
        let within = navigator.summary_within(&[at(from.0, from.1)], most).unwrap();
        let (summary, blocked) = (within.summary(), navigator.board().blocked());
        let blocked = blocked.filter(|&square| within.window().contains(square)).count() as u64;
        let counted = summary.counts().iter().sum::<u64>() + summary.unreachable() + blocked;
        assert_eq!((u128::from(counted), within.is_cut()), (within.window().area(), false));
        summary.counts().to_vec()
    };
    assert_eq!(counts(&navigator("N", "infinite"), (0, 0), 6), [1, 8, 32, 68, 96, 120, 148]);
    for side in ["16000", "1000000000", "1000000000000000000"] {
        assert_eq!(counts(&navigator("N", side), (1, 1), 3), [1, 2, 9, 20]);
    }
    // These squares lie too far apart for a window that is searched whole.
    assert_eq!(counts(&navigator("(200000,100000)", "infinite"), (0, 0), 4), [1, 8, 32, 68, 96]);
    assert_eq!(counts(&navigator("R", "100000"), (5, 5), 1), [1, 199_998]);
    assert_eq!(counts(&navigator("W", "infinite"), (FAR, FAR), 2), [1, 2, 3]);

    for piece in ["N", "nN", "K", "fN", "R3", "gQ", "WgR"] {
        for (board, low) in [("infinite", -30), ("1000000000", 1)] {
            let blocks = [at(4, 4), at(3, 2), at(5, 3), at(6, 7), at(900_000, 123_456)];
            let board = board.parse::<Board>().unwrap().with_blocked(blocks).unwrap();
            let navigator = Navigator::new(piece.parse().unwrap(), board).unwrap();
            let plain = plain_counts(&navigator, Window::new(at(low, low), at(40, 40)), (3, 3), 7);
            assert_eq!(counts(&navigator, (3, 3), 7), plain, "{piece}");
        }
    }
}

#[test]
fn too_many_squares_are_refused_or_on_the_infinite_board_cut() {
    for (piece, most) in [("R", 1), ("N", 1_000_000), ("K", u128::MAX)] {
        let error = navigator(piece, "1000000000").summary_within(&[at(1, 1)], most).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains("too many"));
        let (navigator, window) = (navigator(piece, "infinite"), Window::around(at(0, 0), 8));
        let within = navigator.summary_within(&[at(0, 0)], most).unwrap();
        let shown = navigator.map(at(0, 0), window).unwrap().truncated(most).summary().unwrap();
        assert_eq!((within.is_cut(), within.window(), within.summary()), (true, window, &shown));
    }
}

#[test]
fn a_window_out_of_reach_needs_no_method() {
    // Nothing could give the distances to this window.
    let far = Window::around(at(FAR / 2, 7), 8000);
    let map = navigator("N(20,1)", "infinite").map_nearest(&[at(0, 0)], far, Some(1000)).unwrap();
    let summary = map.summary().unwrap();
    assert_eq!((summary.first(), u128::from(summary.unreachable())), (None, far.area()));
}
