//! Making variants in code.

use destrier::notation::Catalog;
use destrier::rules::{Castling, Game, Position, Variant, VariantBuilder, Verdict};
use destrier::{ErrorKind, Piece, Side, Square};

use crate::{legal_uci, square};

fn piece(name: &str) -> Piece {
    name.parse().unwrap()
}

fn kings(files: u32, ranks: u32) -> VariantBuilder {
    Variant::builder("test", files, ranks).king('K', piece("king"))
}

#[test]
fn chess_can_be_built() {
    let officers = [('Q', "queen"), ('R', "rook"), ('b', "bishop"), ('n', "knight")];
    let chess = officers
        .into_iter()
        .fold(kings(8, 8), |builder, (letter, name)| builder.piece(letter, name, piece(name)))
        .pawn('P', piece("pawn"))
        .promotions("QRBN")
        .castling(Castling::new('K', 'R'))
        .build(&Variant::chess().start().fen())
        .unwrap();
    let fen = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -";
    assert_eq!(Position::from_fen(&chess, fen).unwrap().perft(4), Ok(422_333));
    assert_eq!(chess.start().san(chess.start().parse_move("e2e4").unwrap()), "e4");
}

#[test]
fn regions_castling_and_stalemate_can_be_set() {
    let variant = kings(7, 6)
        .piece('R', "wazir", piece("wazir"))
        .pawn('P', piece("pawn"))
        .promotions("R")
        .promotion_region(Side::White, [square("a5")])
        .double_step_region(Side::White, [square("a3")])
        .mobility_region(Side::White, 'R', [square("g1")])
        .mobility_region(Side::White, 'K', [square("d1")])
        .mobility_region(Side::Black, 'K', [])
        .castling(Castling::new('K', 'R').with_rank(2).with_king_targets(2, 6))
        .stalemate(Verdict::Loss)
        .build("6k/7/7/P6/3K2R/7 w K")
        .unwrap();
    let mut position = variant.start();
    assert_eq!(legal_uci(&position), "a3a4 a3a5r d2d1 d2f2 g2g1");
    position.play_text("O-O").unwrap();
    assert_eq!(position.outcome().unwrap().winner(), Some(Side::White));
}

#[test]
fn faults_come_out_of_build() {
    let far = [Square::new(9, 1).unwrap()];
    for (builder, kind) in [
        (kings(27, 1), ErrorKind::Limit),
        (kings(u32::MAX, u32::MAX), ErrorKind::Limit),
        (kings(0, 0).castling(Castling::new('K', 'K')), ErrorKind::Invalid),
        (Variant::builder("empty", 2, 1), ErrorKind::Invalid),
        (kings(2, 1).piece('k', "again", piece("rook")), ErrorKind::Invalid),
        (kings(2, 1).piece('é', "accent", piece("rook")), ErrorKind::Invalid),
        (kings(2, 1).promotions("Q"), ErrorKind::Invalid),
        (kings(2, 1).promotion_region(Side::White, far), ErrorKind::OffBoard),
        (kings(2, 1).castling(Castling::new('K', 'K')), ErrorKind::OffBoard),
        (kings(3, 1), ErrorKind::Malformed),
    ] {
        assert_eq!(builder.build("K1").unwrap_err().kind(), kind);
    }
}

#[test]
fn leaps_longer_than_the_board_are_never_made() {
    let variant =
        kings(26, 1).piece('X', "far", piece("(1000000000,1)(25,0)R999999999")).build("X*24");
    assert_eq!(legal_uci(&variant.unwrap().start()), "a1z1");
}

#[test]
fn tables_past_the_memory_limit_are_refused() {
    let atoms = (1..=12).flat_map(|p| (0..=p).map(move |q| format!("({p},{q})0")));
    let everywhere = piece(&atoms.collect::<String>());
    let fen = "26/".repeat(26);
    let with = |letters: &str| {
        let add =
            |builder: VariantBuilder, letter| builder.piece(letter, "rider", everywhere.clone());
        letters.chars().fold(kings(26, 26), add).build(&fen)
    };
    assert!(with("A").is_ok());
    assert_eq!(with("ABCDEFGHIJ").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_builder_can_say_all_that_the_ini_can() {
    let ini = include_str!("../../src/notation/builtin.ini");
    let (catalog, mut rng) = (Catalog::builtin(), fastrand::Rng::with_seed(1));
    let mut rebuilt_from_keys = 0;
    for section in ini.split("\n[").skip(1) {
        let (header, keys) = section.split_once("]\n").unwrap();
        let (name, parent) = header.split_once(':').unwrap_or((header, ""));
        let Ok(variant) = catalog.get(name) else { continue };
        let mut copies = vec![variant.to_builder(name)];
        // Where a section changes no piece and not the board, its keys are set one by one.
        let keys = keys
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|it| it.split_once(" = "));
        let keys = keys.filter(|(key, _)| *key != "startFen");
        if let Ok(parent) = catalog.get(parent) {
            let builder =
                keys.fold(parent.to_builder(name), |builder, (key, value)| builder.set(key, value));
            match builder.clone().build(&variant.start().fen()) {
                Err(error) => assert!(error.to_string().contains("is set by"), "{name}: {error}"),
                Ok(_) => copies.push(builder),
            }
        }
        rebuilt_from_keys += copies.len() - 1;
        for copy in copies {
            let copy = copy.build(&variant.start().fen()).unwrap();
            let roles = |it: &Variant| Vec::from_iter(it.piece_types().iter().map(|it| it.role()));
            assert_eq!(roles(&copy), roles(&variant), "{name}");
            let (mut game, mut twin) = (Game::new(variant.clone()), Game::new(copy));
            for _ in 0..150 {
                let moves = crate::legal_uci(game.position());
                assert_eq!(crate::legal_uci(twin.position()), moves, "{name}");
                assert_eq!(
                    (twin.outcome(), twin.position().fen()),
                    (game.outcome(), game.position().fen())
                );
                let Some(chosen) = rng.choice(Vec::from_iter(moves.split_whitespace())) else {
                    break;
                };
                game.play(chosen).and(twin.play(chosen)).unwrap();
            }
        }
    }
    assert!(rebuilt_from_keys > 15, "{rebuilt_from_keys}");
}

#[test]
fn a_builder_refuses_a_key_with_its_cause() {
    for (key, value, cause) in [
        ("mustCaptur", "true", "did you mean 'mustCapture'"),
        ("mustCapture", "yes", "true or false"),
        ("flagPiece", "x", "no piece has the letter"),
        ("flipEnclosedPieces", "reversi", "not supported"),
        ("maxRank", "9", "Variant::builder"),
    ] {
        let error = Variant::chess().to_builder("mine").set(key, value).build("8/8/8/8/8/8/8/8 w");
        assert!(error.as_ref().unwrap_err().to_string().contains(cause), "{key}: {error:?}");
    }
}

#[test]
fn soldiers_and_janggi_cannons_keep_their_own_rules() {
    let variant = Variant::builder("eastern", 3, 5)
        .soldier('S', "fsW".parse().unwrap())
        .janggi_cannon('C', "pR".parse().unwrap())
        .set("soldierPromotionRank", "3")
        .build("3/3/1Sc/S2/C1C w")
        .unwrap();
    // The soldier on a2 keeps to its file, and the cannon on c1 may not hop over the one on c3.
    let moves = ["a1a3", "a1a4", "a1a5", "a2a3", "b3a3", "b3b4", "b3c3"];
    assert_eq!(crate::legal_uci(&variant.start()), moves.join(" "));
}
