//! Moves that put a second thing on the board, and the rights of pieces that have not moved.

use destrier::pgn::Reader;
use destrier::rules::{Position, Variant};

use crate::{game, legal_san, legal_uci, position, refusal, square, with_rules};

#[test]
fn a_piece_enters_on_the_square_that_a_move_leaves() {
    for text in ["Nf3/H", "g1f3h", "Nf3/h+"] {
        let played = game("seirawan", "", text);
        assert_eq!(
            played.position().fen(),
            "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKBHR[Eeh] b KQBCDFkqbcdfg - 1 1"
        );
        assert_eq!(
            played.moves()[0].gated().map(|it| (it.to_string(), it.square())),
            Some(("H".into(), square("g1")))
        );
    }
    let castler = position("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K");
    for (san, uci) in [("O-O", "e1g1"), ("O-O/He1", "e1g1h"), ("O-O/Hh1", "h1e1h")] {
        let found = castler.parse_move(san).unwrap();
        assert_eq!(
            (castler.san(found), castler.uci(found), castler.parse_move(uci)),
            (san.into(), uci.into(), Ok(found))
        );
    }
    assert!(refusal(&castler, "Rh2/E").contains("cannot bring in E"));
    // The new piece comes too late to take over a pin.
    assert!(!legal_san(&position("seirawan", "4k3/8/8/8/8/8/8/rN2K3[H] w B")).contains('N'));
}

#[test]
fn gates_and_chess960_rights_share_a_field() {
    let variant = Variant::builtin("seirawan").unwrap().with_chess960();
    for rights in ["GBCE", "GE", "C", "-"] {
        let read = Position::from_fen(&variant, &format!("4k3/8/8/8/8/8/8/RRN1K1RR[H] w {rights}"))
            .unwrap();
        assert!(read.shredder_fen().contains(&format!(" w {rights} ")), "{read}");
        assert_eq!(Position::from_fen(&variant, &read.fen()).unwrap(), read);
    }
}

#[test]
fn the_duck_moves_after_each_move() {
    let after = "rnbqkbnr/ppp1pppp/8/3p4/4P3/3*4/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    for line in ["e4,e5 d5,d3", "1. e2e4,e4e5 d7d5,d5d3", "e4@e5 d5@d3"] {
        assert_eq!(game("duck", "", line).position().fen(), after);
        let pgn = format!("[Variant \"Duck\"]\n{line} *");
        let mut reader = Reader::new(pgn.as_bytes());
        assert_eq!(reader.find_game(1).unwrap().final_position().unwrap().fen(), after);
        assert_eq!(reader.warnings(), []);
    }
    let opened = game("duck", "", "e4,e5");
    assert!(refusal(opened.position(), "d5").contains("must place the duck too"));
    assert!(refusal(opened.position(), "d5,e5").ends_with("to e5, where one stands already"));
    assert!(refusal(opened.position(), "d5,d5").ends_with("to d5, where a piece stands"));
    assert_eq!(opened.moves()[0].wall(), Some(square("e5")));
    assert!(Position::from_fen(opened.start().variant(), "k7/8/8/**6/8/8/8/K7 w").is_err());
}

#[test]
fn each_walling_rule_has_its_squares() {
    assert_eq!(Variant::builtin("amazons").unwrap().start().count_legal_moves(), 2176);
    assert_eq!(
        legal_uci(&Variant::builtin("snailtrail").unwrap().start()),
        "a1a2,a2a1 a1b1,b1a1 a1b2,b2a1"
    );
    let either = with_rules("wallingRule = edge\nwallOrMove = true", "7k/8/8/8/8/*7/8/K7 w");
    assert_eq!(either.count_legal_moves(), 3 + 26);
    assert!(either.parse_move("Ka1,b3").is_ok() && either.parse_move("Ka1,b4").is_err());
}

#[test]
fn a_piece_that_captures_turns_to_stone() {
    let fen = "r3k3/8/8/8/8/8/4p3/R3K3 w";
    assert!(game("petrified", fen, "Rxa8").position().fen().starts_with("*3k3/"));
    assert!(refusal(&position("petrified", fen), "Kxe2").contains("turn to stone"));
}

#[test]
fn cambodian_pieces_leap_at_their_first_move() {
    let fen = "4k2r/8/8/8/8/8/8/3KM3 w DE";
    assert_eq!(legal_san(&position("cambodian", fen)), "Kb2 Kc1 Kc2 Kd2 Ke2 Kf2 Md2 Me3 Mf2");
    assert!(!legal_san(game("cambodian", fen, "Mf2 Rh1 Me1 Rh8").position()).contains("Kb2"));
}

#[test]
fn a_sittuyin_pawn_promotes_by_a_move_of_its_own() {
    let start = position("sittuyin", "7k/8/5n2/8/3P4/8/8/K7[] w");
    assert_eq!(legal_san(&start), "Ka2 Kb1 Kb2 d4=F d4c3=F d4c5=F d4e3=F d5");
}
