//! The rules that decide who has won. `differential/run` has many more cases of each.

use destrier::rules::{Game, Position};

use crate::{game, position, with_rules};

fn result(game: &Game) -> String {
    game.outcome().map_or("none".into(), |outcome| outcome.to_string())
}

fn after(rules: &str, fen: &str, moves: &str) -> String {
    let mut game = Game::from_position(with_rules(rules, fen));
    game.play_line(moves).unwrap();
    result(&game)
}

#[test]
fn a_perpetual_chase_loses() {
    let fen = "2bakabnr/9/r1n1c4/2p1p1p1p/PP7/9/4P1P1P/2C3NC1/9/1NBAKAB1R w - - 0 1";
    let chase = game("xiangqi", fen, "c3a3 a8b8 a3b3 b8a8 b3a3 a8b8 a3b3 b8a8 b3a3");
    assert_eq!(result(&chase), "black wins by perpetual chase, if claimed");
    // A chariot may chase a horse that is protected.
    let (fen, lap) = ("3k5/9/9/9/9/2n6/9/9/R8/4K4 w", "a2c2 c5a6 c2a2 a6c5 ".repeat(2));
    assert_eq!(result(&game("xiangqi", fen, &lap)), "black wins by perpetual chase, if claimed");
    assert_eq!(
        result(&game("xiangqi", &fen.replace("3k5", "2rk5"), &lap)),
        "draw by repetition, if claimed"
    );
}

#[test]
fn checks_past_ten_do_not_count_toward_the_move_limit_of_xiangqi() {
    let mut played = game("xiangqi", "3k5/9/9/9/9/9/9/9/9/R4K3 w - - 76 60", "");
    let checks =
        "Ra10 Kd9 Ra9 Kd8 Ra8 Kd9 ".to_owned() + &"Ra9 Kd10 Ra10 Kd9 Ra9 Kd8 Ra8 Kd9 ".repeat(2);
    played.play_line(&format!("{checks} Rb8 Kd10")).unwrap();
    assert_eq!((played.position().halfmove_clock(), result(&played)), (100, "none".into()));
    assert!(played.position().outcome().is_some());
}

#[test]
fn makruk_counts_and_its_fen_keeps_the_count() {
    let counted = game("makruk", "8/8/8/4k3/8/8/8/RR2K3 b - 16 15 60", "e5e6 a1a2 e6e5");
    assert_eq!(result(&counted), "draw by the counting rule, if claimed");
    assert_eq!(counted.position().fen(), "8/8/8/4k3/8/8/R7/1R2K3 w - 16 18 62");
    let counting = game("makruk", "8/8/8/4k3/8/8/8/RR2K3 b - 16 9 60", "");
    assert_eq!(counting.status().to_string(), "black to move; the count is at 9 of 16 plies");
    // The last piece falls, and the bare king counts from the four that are left.
    assert!(
        game("makruk", "8/8/8/4k3/8/8/n7/RR2K3 w", "Rxa2")
            .position()
            .fen()
            .ends_with(" b - 16 8 1")
    );
}

#[test]
fn shatar_wants_a_shak_and_no_knight() {
    assert_eq!(
        result(&game("shatar", "6rk/6pp/8/6N1/8/8/8/K7 w", "Nf7")),
        "black wins by forbidden knight's mate"
    );
    let fen = "7k/5K1p/7B/8/8/8/8/R7 w";
    assert_eq!(result(&game("shatar", fen, "Bg7")), "draw by niol");
    assert_eq!(result(&game("shatar", fen, "Ra8")), "white wins by checkmate");
    // The same mate by a bishop wins only if a knight's check began the series.
    let alone = game("shatar", "5K1k/8/8/p5N1/8/6B1/8/8 w", "Be5");
    assert_eq!(result(&alone), "draw by niol");
    let after_shak = game("shatar", "5K2/7k/8/p7/4N3/6B1/8/8 w", "Ng5 Kh8 Be5");
    assert_eq!(result(&after_shak), "white wins by checkmate");
}

#[test]
fn janggi_ends_by_bikjang_and_by_two_passes() {
    let facing = "4k4/9/9/9/9/9/9/9/R8/4K4 w";
    let moves = position("janggi", facing).legal_moves().len();
    assert_eq!(moves, 4, "Kd1, Kf1, Re2 and the pass");
    assert_eq!(result(&game("janggi", facing, "pass")), "white wins by bikjang");
    assert_eq!(result(&game("janggitraditional", facing, "pass")), "draw by bikjang");
    let passed = game("janggi", "", "pass pass");
    assert_eq!(
        (result(&passed).as_str(), passed.position().count_legal_moves()),
        ("black wins by two passes", 0)
    );
    assert!(passed.status().to_string().ends_with("(on points: white 72.0, black 73.5)"));
    let fen = passed.position().full_fen();
    assert!(fen.ends_with(" 2 2 last second-pass;"), "{fen}");
    assert_eq!(&Position::from_fen(passed.start().variant(), &fen).unwrap(), passed.position());
}

#[test]
fn modern_janggi_forbids_a_third_time_on_one_square() {
    let line = "Ra2 Ra9 Ra3 Rb9 Ra2 Rc9 Ra3 Rd9";
    assert_eq!(result(&game("janggimodern", "", line)), "none");
    assert_eq!(
        result(&game("janggimodern", "", &format!("{line} Ra2"))),
        "black wins by move repetition, if claimed"
    );
}

#[test]
fn sittuyin_need_not_promote() {
    assert_eq!(result(&game("sittuyin", "8/8/8/3p4/3P4/1r6/2k5/K7[] w", "")), "none");
    assert_eq!(
        result(&game("sittuyin", "8/8/8/3p4/3P4/8/2k4r/K7[] b", "Kb3 Kb1 Rc2 Ka1 Rb2")),
        "draw by declined promotion, if claimed"
    );
}

#[test]
fn the_other_goals() {
    let castlers = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq";
    assert_eq!(after("castlingWins = q", castlers, "O-O-O"), "black wins by the castling rule");
    assert_eq!(after("castlingWins = q", castlers, "O-O"), "white wins by the castling rule");
    let pieces = "7k/8/8/8/8/1N6/NN3N2/2N4K w";
    assert_eq!(
        after("connectNxN = 2", "7k/8/8/1N6/8/1N6/NN6/7K w", "Na3"),
        "white wins by connection"
    );
    assert_eq!(
        after("collinearN = 4\nconnectDiagonal = false", pieces, "Ne2"),
        "white wins by connection"
    );
    assert_eq!(after("collinearN = 4\nconnectDiagonal = false", pieces, "Kg1"), "none");
    // The chain goes down as well as up.
    let chain = "connectRegion1White = a*\nconnectRegion2White = c*\nconnectDiagonal = false";
    assert_eq!(after(chain, "7k/8/8/8/8/NN6/1N6/1R5K w", "Rc1"), "none");
    assert_eq!(after(chain, "7k/8/8/8/8/NN6/1N6/2R4K w", "Rc2"), "white wins by connection");
    let full = "pieceDrops = true\nfreeDrops = true\nadjudicateFullBoard = true\nmaterialCounting = unweighted";
    assert_eq!(
        after(
            full,
            "k*******/********/********/********/********/********/********/K*1***** w",
            "N@c1"
        ),
        "white wins by full board"
    );
}
