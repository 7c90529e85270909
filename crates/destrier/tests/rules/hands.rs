//! Hands and drops.

use destrier::rules::{Ending, MoveKind, Position, Variant};
use destrier::{ErrorKind, Side};

use crate::{game, legal_san, position, refusal, square, with_rules};

#[test]
fn hands_are_read_as_lichess_and_pychess_write_them() {
    for fen in [
        "4k3/8/8/8/8/8/8/4K3/Pn w - - 0 1",
        "4k3/8/8/8/8/8/8/4K3[Pn] w - - 0 1",
        "4k3/8/8/8/8/8/8/4K3[nP]",
    ] {
        for drop in ["@e4", "P@e4", "p@e4", "1. @e4!"] {
            assert_eq!(
                game("crazyhouse", fen, drop).position().fen(),
                "4k3/8/8/8/4P3/8/8/4K3[n] b - - 0 1"
            );
        }
    }
    for empty in ["", "/", "[]", "[-]"] {
        assert!(
            position("crazyhouse", &format!("4k3/8/8/8/8/8/8/4K3{empty} w"))
                .hand(Side::White)
                .is_empty()
        );
    }
}

#[test]
fn faulty_hands_are_pointed_at() {
    let variant = Variant::builtin("crazyhouse").unwrap();
    for (hands, cause, part) in [
        ("[QX]", "'X' is not a piece", "X"),
        ("[Q~]", "cannot be promoted", "~"),
        ("[Q2]", "no piece follows", "2"),
        ("[Q", "do not end with ]", "[Q"),
        ("[256Q]", "limit of 255", "Q"),
    ] {
        let fen = format!("4k3/8/8/8/8/8/8/4K3{hands} w");
        let error = Position::from_fen(&variant, &fen).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(&fen[error.span().unwrap()], part);
    }
    assert!(Position::from_fen(&variant, "4k3/8/8/8/8/8/8/4K3[200Q55q]").is_ok());
    assert_eq!(
        Position::from_fen(&variant, "3qk3/8/8/8/8/8/8/4K3[200Q55q]").unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn a_promoted_pawn_goes_into_the_hand_as_a_pawn() {
    let fen = "1r2k3/P7/8/8/8/8/8/4K3[] w - - 0 1";
    assert_eq!(
        game("crazyhouse", fen, "a8=Q").position().fen(),
        "Q~r2k3/8/8/8/8/8/8/4K3[] b - - 0 1"
    );
    assert!(game("crazyhouse", fen, "a8=Q Kf7 Qa1").position().was_pawn(square("a1")));
    assert_eq!(game("crazyhouse", fen, "a8=Q Rxa8").position().hand(Side::Black).to_string(), "p");
    assert_eq!(game("loop", fen, "a8=Q Rxa8").position().hand(Side::Black).to_string(), "q");
    assert!(game("bughouse", fen, "a8=Q Rxa8").position().hand(Side::Black).is_empty());
}

#[test]
fn a_drop_is_a_move_that_starts_where_it_ends() {
    let position = position("crazyhouse", "4k3/8/8/8/8/8/8/r3K3[N] w");
    assert_eq!(legal_san(&position), "Kd2 Ke2 Kf2 N@b1 N@c1 N@d1");
    let drop = position.parse_move("N@c1").unwrap();
    assert_eq!((drop.kind(), drop.from(), drop.to()), (MoveKind::Drop, square("c1"), square("c1")));
    let mut origins = Vec::new();
    position.for_each_move_set(|set| origins.push(set.from()));
    origins.sort();
    assert_eq!(origins, [None, Some(square("e1"))]);
}

#[test]
fn an_illegal_drop_is_told_why() {
    for (variant, fen, drop, cause) in [
        ("chess", "4k3/8/8/8/8/8/8/4K3 w", "N@f3", "chess has none"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "N@f3", "no such piece in hand"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "@a8", "may not be dropped on that square"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w", "N@e8", "on an empty square only"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/r3K3[N] w", "N@e4", "leave white in check"),
        ("placement", "8/pppppppp/8/8/8/8/PPPPPPPP/B7[KBk] w", "B@c1", "on both shades"),
        ("placement", "8/pppppppp/8/8/8/8/PPPPPPPP/B7[KBk] w", "e4", "must first drop"),
        ("shogi", "4k4/9/9/9/9/9/4P4/9/4K4[PN] w", "P@e5", "on that file"),
        ("shogi", "4k4/9/9/9/9/9/4P4/9/4K4[PN] w", "N@a8", "never move again"),
        ("supply", "3k5/9/9/9/9/9/9/9/9/4K4[R] w", "R@d1", "may not give check"),
    ] {
        let message = refusal(&position(variant, fen), drop);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn dropped_pieces_may_castle_where_the_variant_says_so() {
    let mut played =
        game("placement", "8/pppppppp/8/8/8/8/PPPPPPPP/8[KRkr] w", "K@e1 R@a8 R@h1 K@d8");
    assert!(played.position().fen().contains(" w K - "));
    played.play("O-O").unwrap();
    (0..3).for_each(|_| _ = played.undo());
    assert!(played.position().fen().contains(" w - - "));
}

#[test]
fn repetition_counts_the_hands_and_looks_back_past_captures() {
    let (fen, lap) = ("4k3/8/8/2r5/8/8/2R5/4K3[] w", "Kd1 Kd8 Ke1 Ke8");
    assert_eq!(game("crazyhouse", fen, lap).repetitions(), 2);
    // The knight goes through both hands, and back to its square.
    let exchange =
        game("crazyhouse", "k7/8/8/8/8/8/n7/K7[] w", "Kxa2 Kb8 N@b7 Kxb7 Kb1 Ka8 Ka1 N@a2");
    assert_eq!(exchange.repetitions(), 2);
    let gift = game("crazyhouse", "k7/8/8/8/8/8/8/K7[N] w", "N@b7 Kxb7 Kb1 Kb8 Kb2 Ka7 Ka1 Ka8");
    assert_eq!((gift.repetitions(), gift.position().fen().contains("[n] w")), (1, true));
}

#[test]
fn a_history_follows_a_piece_into_the_hand_and_out_again() {
    let mut played = game("crazyhouse", "", "e4 d5 exd5 Qxd5");
    let pawn = played.history_of_origin(square("d7")).unwrap();
    assert_eq!(
        (pawn.holder(), pawn.captured_at(), pawn.current()),
        (Some(Side::White), Some(3), None)
    );

    played.play_line("@e4 Qxe4+ Be2 @h3 Nc3 @g4").unwrap();
    // Black holds the e-pawn first, and so drops it first.
    assert_eq!(played.history(square("h3")).unwrap().origin().square(), square("e2"));
    let pawn = played.history(square("g4")).unwrap();
    assert_eq!(pawn, played.history_of_origin(square("d7")).unwrap());
    assert_eq!(
        (pawn.captured_plies(), pawn.captured_at(), pawn.holder()),
        (&[3, 6][..], None, None)
    );
    let steps: Vec<String> =
        pawn.moves().iter().map(|it| format!("{} {} {}", it.side(), it.kind(), it.to())).collect();
    assert_eq!(steps, ["black double-step d5", "white drop e4", "black drop g4"]);

    let hawk = game("seirawan", "", "Nf3/H e5 Hh3").history(square("h3")).unwrap();
    assert_eq!(hawk.route().collect::<Vec<_>>(), [square("g1"), square("h3")]);
    assert_eq!(hawk.moves()[0].kind(), MoveKind::Drop);
}

#[test]
fn material_in_hand_is_material() {
    let ending = |fen| position("crazyhouse", fen).outcome().map(|it| it.ending());
    assert_eq!(ending("4k3/8/8/8/8/8/8/4K3[]"), Some(Ending::InsufficientMaterial));
    assert_eq!(ending("4k3/8/8/8/8/8/8/4K3[r]"), None);
    let extinct =
        "commoner = k\npieceDrops = true\nextinctionValue = loss\nextinctionPieceTypes = q";
    assert_eq!(with_rules(extinct, "3qk3/8/8/8/8/8/8/4K3[Q] w").outcome(), None);
}

#[test]
fn a_mark_must_follow_its_piece() {
    let crazyhouse = destrier::Variant::builtin("crazyhouse").unwrap();
    let error = destrier::Position::from_fen(&crazyhouse, "4k3/8/8/8/8/8/4~q3/4K3[] w");
    assert!(error.unwrap_err().message().contains("follows no piece"));
}
