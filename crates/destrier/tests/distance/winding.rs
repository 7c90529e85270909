//! Moves that bend and boards that wrap.

use destrier::distance::Method;
use destrier::geometry::{Window, Wrap};
use destrier::{Board, ErrorKind, Navigator, Piece, Square};
use fastrand::Rng;

use crate::plain::{self, FAR, at, navigator};

fn wrapped(piece: &str, (width, height): (i64, i64), wrap: Wrap) -> Navigator {
    let board = Board::rectangle(width as u64, height as u64).unwrap().with_wrap(wrap).unwrap();
    Navigator::new(piece.parse().unwrap(), board).unwrap()
}

/// A piece that bends, or a board that wraps, or both, with a free square.
fn random_case(rng: &mut Rng, side: u64) -> (Navigator, Square) {
    let (width, height) = (rng.u64(1..=side), rng.u64(1..=side));
    let from = at(rng.i64(1..=width as i64), rng.i64(1..=height as i64));
    let share = rng.choice([0.0, 0.02, 0.1, 0.3]).unwrap();
    let mut board = Board::from_fn(width, height, |it| it != from && rng.f64() < share).unwrap();
    if rng.bool() {
        board = Board::rectangle(width, height).unwrap().with_blocked(board.blocked()).unwrap();
    }
    let wrap = plain::random_wrap(rng);
    let piece = match wrap == Wrap::Neither || rng.bool() {
        true => plain::random_bent_piece(rng),
        false => plain::random_piece(rng),
    };
    (Navigator::new(piece, board.with_wrap(wrap).unwrap()).unwrap(), from)
}

fn check_against_search(rng: &mut Rng, navigator: &Navigator, from: Square) {
    let (board, bounds) = (navigator.board(), navigator.board().bounds().unwrap());
    let case = plain::describe(navigator, from, from);
    let moves = plain::moves(navigator.piece(), board, bounds, from);
    assert_eq!(navigator.neighbors(from).unwrap(), Vec::from_iter(moves), "{case}");

    let found = plain::search(navigator, bounds, from);
    let expected = |to| found.get(&to).map(|found| found.0);
    let (map, most) = (navigator.map(from, bounds).unwrap(), rng.u128(..4));
    let near = navigator.map_nearest(&[from], bounds, Some(most)).unwrap();
    for to in bounds.squares() {
        assert_eq!(map.get(to), expected(to), "{case}: {to}");
        assert_eq!(near.get(to), expected(to).filter(|&moves| moves <= most), "{case}: {to}");
    }
    for to in [(); 3].map(|()| plain::random_square(rng, bounds)) {
        plain::check_route(navigator, from, to, expected(to));
        plain::check_all_routes(navigator, from, to, found.get(&to).copied());
    }
    // Many starts with one target are answered by a search backwards.
    let to = plain::random_square(rng, bounds);
    let starts = bounds.squares().filter(|&it| !board.is_blocked(it)).take(40);
    let pairs: Vec<_> = starts.map(|start| (start, to)).collect();
    let one_by_one = pairs.iter().map(|&(start, to)| navigator.distance(start, to));
    assert!(one_by_one.eq(navigator.distances(&pairs)), "{case}: to {to}");
}

#[test]
fn small_boards_agree_with_plain_search() {
    let mut rng = Rng::with_seed(plain::seed());
    for side in [[4; 500], [9; 500], [14; 500]].concat() {
        let (navigator, from) = random_case(&mut rng, side);
        check_against_search(&mut rng, &navigator, from);
    }
}

#[test]
fn boards_of_many_tiles_agree_with_plain_search() {
    let mut rng = Rng::with_seed(plain::seed());
    for _ in 0..100 {
        let (navigator, from) = random_case(&mut rng, 45);
        if navigator.board().wrap() != Wrap::Both || navigator.board().blocked_count() > 20 {
            check_against_search(&mut rng, &navigator, from);
        }
    }
}

#[test]
fn the_squares_of_each_bent_piece_from_d4() {
    for (forms, squares) in [
        ("[F?R] FyafsF griffin gryphon eagle", 24),
        ("[W?B] WyafsW manticore rhinoceros aanca", 24),
        ("[D?B] osprey", 16),
        ("[N?B]", 20),
        ("[F-R] yafsF", 20),
        ("[F-B] yafF picket", 9),
        ("v[F?R] ship", 14),
        ("v[W?B] snake", 12),
        ("[W-F] afsW mao nN", 8),
        ("[F-W] afsF moa", 8),
        ("[F-W-W-R] afsafyafF tamerlane-giraffe", 4),
    ] {
        let pieces: Vec<Piece> = forms.split(' ').map(|form| form.parse().unwrap()).collect();
        assert!(pieces.iter().all(|piece| *piece == pieces[0]), "{forms}: {pieces:?}");
        let navigator = Navigator::new(pieces[0].clone(), Board::standard()).unwrap();
        assert_eq!(navigator.neighbors(at(4, 4)).unwrap().len(), squares, "{forms}");
    }
    assert_eq!(navigator("rose", "infinite").neighbors(at(0, 0)).unwrap().len(), 32);
    assert_eq!("giraffe".parse(), Piece::leaper(4, 1));
}

#[test]
fn bent_riders_on_the_empty_plane() {
    let mut rng = Rng::with_seed(1);
    for (piece, far) in [("griffin", Some(2)), ("manticore", Some(3)), ("osprey", None)] {
        let rider = navigator(piece, "infinite");
        assert_eq!(rider.distance(at(0, 0), at(FAR, 12345)), Ok(far), "{piece}");
        let found = plain::search(&rider, Window::around(at(0, 0), 24), at(0, 0));
        let near = Window::around(at(0, 0), 9);
        let map = rider.map(at(0, 0), near).unwrap();
        for to in near.squares() {
            let expected = found.get(&to).map(|found| found.0);
            assert_eq!(map.get(to), expected, "{piece} to {to}");
            plain::check_route(&rider, at(0, 0), to, expected);
        }
        let everywhere = Window::around(at(0, 0), FAR as u64);
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| plain::random_square(&mut rng, everywhere));
            let expected = match (piece, from.shade() == to.shade()) {
                ("griffin", _) | (_, true) => Some(2),
                _ => far,
            };
            let route = rider.route(from, to).unwrap();
            assert_eq!(route.as_ref().map(|it| it.distance()), expected, "{piece}: {from} to {to}");
            let squares = route.map_or(Vec::new(), |route| route.into_squares().unwrap());
            for pair in squares.windows(2) {
                let step = pair[1] - pair[0];
                let (x, y) = (step.dx.abs(), step.dy.abs());
                let is_move = match piece {
                    "griffin" => x.min(y) == 1,
                    "manticore" => x.abs_diff(y) == 1,
                    _ => x.abs_diff(y) == 2,
                };
                assert!(is_move, "{piece}: {pair:?}");
            }
        }
    }
}

#[test]
fn on_the_infinite_board_an_answer_is_that_of_a_wide_search() {
    let (mut rng, mut answered) = (Rng::with_seed(plain::seed()), 0);
    let near = Window::around(at(0, 0), 4);
    for _ in 0..40 {
        let blocked: Vec<_> =
            near.squares().filter(|&it| it != at(0, 0) && rng.u8(..8) == 0).collect();
        let board = Board::infinite().with_blocked(blocked).unwrap();
        let piece = format!("{}W", plain::random_bent_piece(&mut rng)).replace("WW", "W");
        let navigator = Navigator::new(piece.parse().unwrap(), board).unwrap();
        let found = plain::search(&navigator, Window::around(at(0, 0), 25), at(0, 0));
        let to = plain::random_square(&mut rng, near);
        match navigator.distance(at(0, 0), to) {
            Err(error) => assert_eq!(error.kind(), ErrorKind::Limit),
            Ok(_) => {
                plain::check_route(&navigator, at(0, 0), to, found.get(&to).map(|found| found.0));
                answered += 1;
            }
        }
    }
    assert!(answered > 30, "{answered}");
}

#[test]
fn the_ship_takes_a_move_for_each_file() {
    plain::check_route(&navigator("ship", "infinite"), at(0, 0), at(300, 1), Some(300));
}

#[test]
fn the_knight_on_the_torus() {
    let knight = wrapped("N", (8, 8), Wrap::Both);
    let explanation = knight.explain(at(1, 1), at(8, 8)).unwrap();
    assert_eq!((explanation.distance(), explanation.method()), (Some(2), Method::Unrolled));
    let map = knight.map(at(1, 1), knight.board().bounds().unwrap()).unwrap();
    assert_eq!(map.summary().unwrap().counts(), [1, 8, 26, 24, 5]);
}

#[test]
fn a_leaper_that_is_unrolled_agrees_with_the_search() {
    let mut rng = Rng::with_seed(plain::seed());
    let pieces = "N C Z W F D A G K NC WfF fN (4,2) (6,3) (7,2) (10,0) (9,8) (40,13) R3 nN qN";
    for piece in pieces.split(' ').cycle().take(63) {
        let short = rng.choice([1, 2, 3, 5, 8, 30, 255, 256]).unwrap();
        let mut sides = [short, 66_000 / short + rng.i64(1..9)];
        rng.shuffle(&mut sides);
        let wrap = rng.choice([Wrap::Files, Wrap::Ranks, Wrap::Both]).unwrap();
        let leaper = wrapped(piece, sides.into(), wrap);
        let bounds = leaper.board().bounds().unwrap();
        let from = plain::random_square(&mut rng, bounds);
        let map = leaper.map(from, bounds).unwrap();
        for to in [(); 4].map(|()| plain::random_square(&mut rng, bounds)) {
            match map.get(to) {
                Some(..300) | None => plain::check_route(&leaper, from, to, map.get(to)),
                far => assert_eq!(leaper.distance(from, to), Ok(far), "{leaper:?}: {from} to {to}"),
            }
        }
    }
}

#[test]
fn a_leaper_needs_no_search_on_the_largest_boards_that_wrap() {
    let mut rng = Rng::with_seed(2);
    for piece in "N C Z W F D A G K NC (4,2) (10,5) (7,0) (1000,999)".split(' ') {
        let plane = navigator(piece, "infinite");
        for (side, wrap) in
            [(FAR, Wrap::Both), (FAR - 1, Wrap::Both), (FAR, Wrap::Files), (FAR - 1, Wrap::Ranks)]
        {
            let leaper = wrapped(piece, (side, side), wrap);
            let bounds = leaper.board().bounds().unwrap();
            for _ in 0..4 {
                let [from, to] = [(); 2].map(|()| plain::random_square(&mut rng, bounds));
                let case = format!("{leaper:?}: {from} to {to}");
                let runs = leaper.runs(from, to).unwrap_or_else(|error| panic!("{case}: {error}"));
                let moves = runs.as_ref().map(|runs| runs.iter().map(|run| run.times).sum());
                assert_eq!(leaper.distance(from, to), Ok(moves), "{case}");
                assert!(
                    plane.distance(from, to).unwrap().is_none_or(|flat| moves.unwrap() <= flat)
                );
                let Some(runs) = runs else { continue };
                let arrives = |along: fn(destrier::Offset) -> i64, wraps: bool| {
                    let gone =
                        runs.iter().map(|run| i128::from(along(run.step)) * run.times as i128);
                    let missed = gone.sum::<i128>() - i128::from(along(to - from));
                    missed == 0 || wraps && missed % i128::from(side) == 0
                };
                assert!(arrives(|it| it.dx, wrap.joins_files()), "{case}");
                assert!(arrives(|it| it.dy, wrap.joins_ranks()), "{case}");
            }
        }
    }
    for piece in ["shogi-knight", "crab", "gold", "copper"] {
        let leaper = wrapped(piece, (FAR - 1, FAR - 1), Wrap::Both);
        for _ in 0..20 {
            let to = plain::random_square(&mut rng, leaper.board().bounds().unwrap());
            assert!(leaper.distance(at(1, 5), to).unwrap().is_some(), "{piece} to {to}");
        }
    }
    let knight = wrapped("N", (FAR, FAR), Wrap::Both);
    assert_eq!(knight.distance(at(1, 1), at(FAR, FAR)), Ok(Some(2)));
    assert_eq!(knight.distance(at(1, 1), at(FAR / 2 + 1, 1)), Ok(Some(FAR as u128 / 4)));
    let route = knight.route(at(1, 1), at(FAR, FAR - 1)).unwrap().unwrap();
    assert_eq!(route.into_squares().unwrap(), [at(1, 1), at(FAR, FAR - 1)]);
    assert_eq!(wrapped("N", (FAR, 2), Wrap::Files).distance(at(1, 1), at(5, 2)), Ok(None));
}

#[test]
fn a_rider_on_a_huge_torus() {
    let torus = |piece| wrapped(piece, (FAR, FAR), Wrap::Both);
    assert_eq!(torus("R").distance(at(1, 1), at(FAR, 7)), Ok(Some(2)));
    assert_eq!(torus("B").distance(at(1, 5), at(FAR, 4)), Ok(Some(1)));
    assert_eq!(torus("B").distance(at(1, 1), at(1, 2)), Ok(None));
    let spiral = Board::rectangle(FAR as u64, 3).unwrap().with_wrap(Wrap::Both).unwrap();
    assert_eq!(Navigator::new("B".parse().unwrap(), spiral).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Board::infinite().with_wrap(Wrap::Files).unwrap_err().kind(), ErrorKind::Invalid);
}
