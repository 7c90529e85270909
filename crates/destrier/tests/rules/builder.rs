//! Making variants in code.

use destrier::rules::{Castling, Position, Variant, VariantBuilder, Verdict};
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
