//! Routes in a position, against a plain twin that plays real moves and passes the turn back.

use std::collections::{BTreeSet, HashMap};

use destrier::distance::Modulus;
use destrier::plan::{Control, Planner, Router};
use destrier::rules::MoveKind;
use destrier::{Board, ErrorKind, Game, Navigator, Piece, Position, Side, Square, Variant};
use fastrand::Rng;

fn chess(fen: &str) -> Position {
    Position::from_fen(&Variant::chess(), fen).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// The position with `side` to move, and no right to castle or to capture en passant.
fn with_turn(position: &Position, side: Side) -> Position {
    let fen = position.fen();
    let turn = if side == Side::White { "w" } else { "b" };
    Position::from_fen(
        position.variant(),
        &format!("{} {turn} - - 0 1", fen.split(' ').next().unwrap()),
    )
    .unwrap()
}

/// For each square that the piece can reach: the distance and the number of shortest routes.
fn plain_search(position: &Position, from: Square, safe: bool) -> HashMap<Square, (u128, u128)> {
    let side = position.piece_at(from).unwrap().side();
    // A route places no walls.
    let bare = position.variant().to_builder("bare").set("wallingRule", "none");
    let bare = bare.build(&position.variant().start().fen()).unwrap();
    let position = &Position::from_fen(&bare, &position.fen()).unwrap();
    let mut found = HashMap::from([(from, (0, 1))]);
    let mut stood = BTreeSet::from([from]);
    let mut layer = HashMap::from([(from, (with_turn(position, side), 1))]);
    for distance in 1.. {
        let mut next: HashMap<Square, (Position, u128)> = HashMap::new();
        for (&here, (position, ways)) in &layer {
            let (mut ended, mut went_on) = (BTreeSet::new(), BTreeSet::new());
            for step in position.moves_from(here).unwrap() {
                if step.kind() == MoveKind::Pass {
                    continue;
                }
                let mut after = position.clone();
                after.play(step).unwrap();
                if safe && !after.attackers(step.to(), !side).unwrap().is_empty() {
                    continue;
                }
                let entry = found.entry(step.to()).or_insert((distance, 0));
                if entry.0 == distance && ended.insert(step.to()) {
                    entry.1 += ways;
                }
                let plain = matches!(step.kind(), MoveKind::Quiet | MoveKind::DoubleStep);
                if plain && !stood.contains(&step.to()) && went_on.insert(step.to()) {
                    next.entry(step.to()).or_insert((with_turn(&after, side), 0)).1 += ways;
                }
            }
        }
        if next.is_empty() {
            break;
        }
        stood.extend(next.keys());
        layer = next;
    }
    found
}

#[test]
fn routes_in_random_games() {
    let mut rng = Rng::with_seed(1);
    for name in [
        "chess",
        "chess",
        "chess",
        "grand",
        "xiangqi",
        "grasshopper",
        "nightrider",
        "berolina",
        "shako",
        "crazyhouse",
        "shogi",
        "kyotoshogi",
        "janggi",
        "seirawan",
        "duck",
        "amazons",
    ] {
        let mut game = Game::new(Variant::builtin(name).unwrap());
        for ply in 0..120 {
            let Some(step) = rng.choice(game.position().legal_moves()) else { break };
            game.play_move(step).unwrap();
            if ply % 6 != 5 {
                continue;
            }
            let position = game.position();
            let (from, safe) =
                (rng.choice(position.pieces().collect::<Vec<_>>()).unwrap().square(), rng.bool());
            let planner =
                if safe { Planner::safe(position, from) } else { Planner::new(position, from) }
                    .unwrap();
            let (found, bounds) =
                (plain_search(position, from, safe), position.board().bounds().unwrap());
            let map = planner.map(bounds).unwrap();
            for to in bounds.squares() {
                let case = format!("{name} {} from {from} to {to}, safe: {safe}", position.fen());
                let (distance, count) =
                    (found.get(&to).map(|f| f.0), found.get(&to).map_or(0, |f| f.1));
                assert_eq!(
                    (planner.distance(to).unwrap(), map.get(to)),
                    (distance, distance),
                    "{case}"
                );
                assert_eq!(planner.count_routes(to).unwrap(), count.into(), "{case}");
                let remainder = planner.count_routes_mod(to, Modulus::new(6).unwrap());
                assert_eq!(remainder.map(u128::from), Ok(count % 6), "{case}");
                if count < 200 {
                    let all: BTreeSet<Vec<Square>> =
                        planner.routes(to).unwrap().map(Result::unwrap).collect();
                    assert_eq!(all.len() as u128, count, "{case}");
                    let one = planner.route(to).unwrap().map(Iterator::collect::<Vec<_>>);
                    assert!(one.map_or(all.is_empty(), |route| all.contains(&route)), "{case}");
                }
                if distance.is_none() && rng.u8(..8) == 0 {
                    assert!(planner.explain(to).unwrap().working().len() > 1, "{case}");
                }
            }
        }
    }
}

#[test]
fn an_unreachable_target_is_explained() {
    for (fen, from, to, safe, reason) in [
        (
            "4k3/8/8/8/1b6/2N5/8/4K3 w",
            "c3",
            "d5",
            false,
            "pinned to the king on e1 by the black bishop on b4",
        ),
        (
            "4k3/8/8/8/8/8/3P4/1N2K3 w",
            "b1",
            "d2",
            false,
            "its own piece stands on the target: the white pawn",
        ),
        ("4k3/8/8/8/8/8/8/1N2K3 w", "b1", "e8", false, "a king is never captured"),
        (
            "8/8/8/3q4/8/8/8/7N w",
            "h1",
            "d1",
            true,
            "the target d1 is attacked by the black queen on d5",
        ),
        (
            "4k3/8/8/8/8/8/r7/4K3 w",
            "e1",
            "e4",
            false,
            "the king would be in check from the black rook on a2",
        ),
        (
            "4r2k/8/8/8/8/8/8/N3K3 w",
            "a1",
            "b3",
            false,
            "the king on e1 is in check from the black rook on e8",
        ),
        ("4k3/8/8/8/8/8/8/2B1K3 w", "c1", "c2", false, "even on an empty board"),
        ("4k3/8/8/8/8/8/1P1P4/2B1K3 w", "c1", "h6", false, "in this position"),
    ] {
        let plan = if safe { Planner::safe } else { Planner::new };
        let explanation = plan(&chess(fen), square(from)).unwrap().explain(square(to)).unwrap();
        assert!(
            explanation.distance().is_none() && explanation.to_string().contains(reason),
            "{explanation}"
        );
    }
}

#[test]
fn safety_is_judged_with_the_piece_gone_and_its_victim_removed() {
    let distance = |fen, from, to| {
        Planner::safe(&chess(fen), square(from)).unwrap().distance(square(to)).unwrap()
    };
    // The rook on a8 sees through the square that the white rook has left.
    assert_eq!(distance("r7/8/8/8/R7/8/8/8 w", "a4", "a1"), None);
    assert_eq!(distance("r7/8/8/8/R7/8/8/8 w", "a4", "a8"), Some(1));
    assert_eq!(distance("rr6/8/8/8/R7/8/8/8 w", "a4", "a8"), None);
}

#[test]
fn the_start_must_hold_a_piece() {
    let start = Variant::chess().start();
    assert_eq!(Planner::new(&start, square("e4")).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Planner::new(&start, square("i9")).unwrap_err().kind(), ErrorKind::OffBoard);
}

#[test]
fn control_counts_batteries_only_when_asked() {
    let position = chess("6k1/3p4/8/8/8/8/3R4/3Q2K1 w - - 0 1");
    let counts = [Control::new(&position), Control::xray(&position)]
        .map(|c| c.count(Side::White, square("d7")));
    assert_eq!(counts, [1, 2]);
    assert_eq!(Control::new(&position).rows(Side::Black).next().unwrap(), [0, 0, 0, 0, 0, 1, 0, 1]);
}

#[test]
fn a_router_in_a_position_answers_as_the_planner_of_each_piece() {
    let position = chess("4k3/2p5/8/3q4/8/8/4P3/4K2N w - - 0 1");
    let plans: [fn(&Position, Square) -> destrier::Result<Planner>; 2] =
        [Planner::new, Planner::safe];
    for (router, plan) in
        [Router::in_position(&position), Router::safe_in_position(&position)].iter().zip(plans)
    {
        assert_eq!(router.position(), Some(&position));
        // The knight comes twice, to be answered by the planner that was kept.
        for from in ["h1", "d5", "c7", "h1"].map(square) {
            let planner = plan(&position, from).unwrap();
            for to in position.bounds().squares() {
                let both = (planner.distance(to).unwrap(), planner.count_routes(to).unwrap());
                assert_eq!(router.distance_and_count(from, to), Ok(both));
                assert_eq!(router.runs(from, to), planner.runs(to));
                assert_eq!(router.explain(from, to), planner.explain(to));
            }
        }
        assert_eq!(router.piece(square("h1")), Ok(Piece::knight()));
        let pawn = router.piece(square("c7")).unwrap();
        assert!(pawn.moves().iter().all(|step| step.offset().dy < 0), "{pawn}");
        let refusal = |from| router.distance(square(from), square("a1")).unwrap_err().kind();
        assert_eq!((refusal("a2"), refusal("i1")), (ErrorKind::Invalid, ErrorKind::OffBoard));
    }
}

#[test]
fn a_router_on_a_board_answers_as_its_navigator() {
    let board = Board::standard().with_blocked([square("c2")]).unwrap();
    let navigator = Navigator::new("camel".parse().unwrap(), board.clone()).unwrap();
    let (router, from) = (Router::on_board(navigator.clone()), square("a1"));
    assert_eq!((router.board(), router.position()), (&board, None));
    for to in board.bounds().unwrap().squares() {
        let both =
            (navigator.distance(from, to).unwrap(), navigator.count_routes(from, to).unwrap());
        assert_eq!(router.distance_and_count(from, to), Ok(both));
        assert_eq!(router.runs(from, to), navigator.runs(from, to));
        assert_eq!(router.explain(from, to), navigator.explain(from, to));
    }
}
