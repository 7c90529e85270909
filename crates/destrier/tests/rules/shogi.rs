//! Shogi and its notations.

use destrier::notation::Notation;
use destrier::pgn::Reader;
use destrier::rules::{MoveKind, Position, Variant};
use destrier::{ErrorKind, Side};

use crate::{game, legal_uci, position, refusal};

const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

#[test]
fn the_middle_game_has_its_published_counts() {
    let position = position("shogi", MIDDLE_GAME);
    assert_eq!([1, 2, 3].map(|depth| position.perft(depth).unwrap()), [207, 28_684, 4_809_015]);
}

#[test]
fn a_pawn_may_not_be_dropped_to_mate() {
    let mating = position("shogi", "8k/9/7+R1/9/9/9/9/9/K8 b P 1");
    assert_eq!(mating.legal_moves().len(), 92);
    assert!(refusal(&mating, "P*1b").contains("may not give mate"));
    // The pawn is not protected, or its only taker is free to move.
    assert!(position("shogi", "7nk/7p1/9/9/9/9/9/9/K8 b P 1").parse_move("P*1b").is_ok());
    assert!(position("shogi", "R6gk/7p1/7G1/9/9/9/9/9/K8 b P 1").parse_move("P*1b").is_err());
    assert!(position("shogi", "7gk/7p1/7G1/9/9/9/9/9/K8 b P 1").parse_move("P*1b").is_ok());
    // A mating problem has no king for the attacker.
    assert!(position("shogi", "8k/9/7+R1/9/9/9/9/9/9 b P 1").parse_move("P*1b").is_err());
}

#[test]
fn sfen_is_written_as_it_is_read() {
    for sfen in [MIDDLE_GAME, "4k4/9/9/9/9/9/9/9/4K4 b RB2G18Psn 24", "4k4/9/9/9/9/9/9/9/4K4 w - 8"]
    {
        for prefix in ["", "sfen ", "position sfen "] {
            let read = position("shogi", &format!("{prefix}{sfen}"));
            assert_eq!(read.sfen().unwrap(), sfen);
            assert_eq!(position("shogi", &read.full_fen()).sfen().unwrap(), sfen);
        }
    }
    assert_eq!(position("shogi", MIDDLE_GAME).turn(), Side::Black);
    assert!(
        game("shogi", MIDDLE_GAME, "P*5e").position().sfen().unwrap().ends_with(" b RGgsn4p 2")
    );
    // In a FEN, w is the first player.
    for rest in ["[] w", " w - - 0 1", " w 0 1", "[-] w 0 1", " b -"] {
        assert_eq!(position("shogi", &format!("4k4/9/9/9/9/9/9/9/4K4{rest}")).turn(), Side::White);
    }
    let shogi = Variant::builtin("shogi").unwrap();
    let error = Position::from_fen(&shogi, "4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*5e").unwrap_err();
    assert!(error.message().contains("'moves P*5e' is not expected"), "{error}");
    assert_eq!(Variant::chess().start().sfen().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn usi_is_read_in_lines_and_files() {
    let line = "7g7f 3c3d 8h2b+ 3a2b B*4e";
    let played = game("shogi", "", line);
    assert_eq!(
        played.position().sfen().unwrap(),
        "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6"
    );
    let written: Vec<String> = played
        .positions()
        .zip(played.moves())
        .map(|(it, &next)| it.write_move(next, Notation::Usi).unwrap())
        .collect();
    assert_eq!(written.join(" "), line);
    for text in [line, "1.7g7f 3c3d 2.8h2b+ 3a2b 3.B*4e *", "1. Pc4 Pg6 2. Bxh8=H Sxh8 3. B@f5 *"] {
        let record = Reader::new(text.as_bytes())
            .with_variant(played.start().variant().clone())
            .find_game(1);
        assert_eq!(record.unwrap().game().unwrap(), played);
    }
    assert_eq!(
        Variant::chess().start().parse_move("7g7f").unwrap_err().help(),
        Some("if it is one of shogi, name that variant")
    );
}

#[test]
fn kif_and_csa_are_refused_by_name() {
    let files: [(&[u8], &str); 5] = [
        ("# ---- Kifu ----\n手合割：平手\n手数----指手--\n   1 ７六歩(77)\n".as_bytes(), "KIF"),
        (b"\x8e\xe8\x8d\x87\x8a\x84\x81\x46\x95\xbd\x8e\xe8\r\n", "KIF"),
        (b"#KIF version=2.0 encoding=UTF-8\n", "KIF"),
        (b"V2.2\nN+Habu\nPI\n+\n+7776FU\n", "CSA"),
        (b"'comment\n+7776FU\n-3334FU\n", "CSA"),
    ];
    for (file, format) in files {
        let error = Reader::new(file).next().unwrap().unwrap_err();
        assert!(
            error.message().contains(format) && error.kind() == ErrorKind::Unsupported,
            "{error}"
        );
    }
}

#[test]
fn kyoto_pieces_turn_over_at_every_move() {
    let played = game("kyotoshogi", "2k2/5/5/5/+L1K2[NL] w", "a1a2- Kb5 +L@e1");
    assert_eq!(played.position().fen(), "1k3/5/5/L4/2K1+L[N] b - - 0 2");
    assert_eq!(played.moves()[0].kind(), MoveKind::Demotion);
    // Both forms move as a gold, so SAN's G does not tell them apart.
    let start = played.start();
    assert_eq!(start.san(start.parse_move("+N@e1").unwrap()), "+N@e1");
    assert_eq!(start.parse_move("G@e1").unwrap_err().kind(), ErrorKind::AmbiguousMove);
    assert!(legal_uci(&position("micro", "k3/4/p3/P3/3K[] w")).starts_with("a2a3+ d1"));
}

#[test]
fn usi_is_never_taken_for_san() {
    // As SAN, this would be the pawn's move from rank 6 to h7, promoting to a gold.
    let played = game("shogi", "4k4/9/9/7P1/9/9/9/3G5/4K4 b - 1", "6h7g");
    assert_eq!(played.position().sfen().unwrap(), "4k4/9/9/7P1/9/9/2G6/9/4K4 w - 2");
    let mut opened = game("shogi", "", "7g7f 3c3d");
    assert_eq!(opened.position().parse_move("8h2b=").unwrap().promotion(), None);
    for line in ["2g2f+", "6i5h+", "8h2b+ 3a2b B*4e+"] {
        assert!(opened.play_line(line).unwrap_err().message().contains("cannot promote"), "{line}");
    }
    opened.play_line("8h2b+ 3a2b b*4e").unwrap();
}

#[test]
fn an_sfen_without_hands_reads_back() {
    let start = Variant::builtin("shoshogi").unwrap().start();
    let again = destrier::Position::from_fen(start.variant(), &start.sfen().unwrap());
    assert_eq!(again.unwrap(), start);
}

#[test]
fn each_position_command_is_a_game() {
    let shogi = Variant::builtin("shogi").unwrap();
    let opened = game("shogi", "", "7g7f 3c3d").position().sfen().unwrap();
    let file = "position startpos moves 7g7f 3c3d resign\r\n\n\
        position sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2 moves 3c3d\n\
        startpos moves 7g7f 3c3e\nposition startpos 7g7f\nposition startpos";
    let records: Vec<_> = Reader::new(file.as_bytes()).with_variant(shogi.clone()).collect();
    let ends = records.iter().map(|record| record.as_ref().unwrap().final_position());
    let ends: Vec<_> =
        ends.map(|end| end.and_then(|it| it.sfen()).map_err(|it| it.line())).collect();
    let start = shogi.start().sfen().unwrap();
    assert_eq!(ends, [Ok(opened.clone()), Ok(opened), Err(Some(4)), Err(Some(5)), Ok(start)]);
    assert_eq!(position("shogi", "startpos"), shogi.start());

    let log =
        "usi\nposition  startpos\tmoves 7g7f\ngo depth 9\n; more\nposition startpos moves 2g2f";
    let records = Reader::new(log.as_bytes()).with_variant(shogi);
    assert_eq!(
        records.map(|it| it.unwrap().game().unwrap().moves().len()).collect::<Vec<_>>(),
        [1, 1]
    );

    let in_chess = "position fen k7/8/8/8/8/8/8/K7 b - - 0 1 moves a8b8";
    let end = Reader::new(in_chess.as_bytes()).find_game(1).unwrap().final_position().unwrap();
    assert_eq!(end.fen(), "1k6/8/8/8/8/8/8/K7 w - - 1 2");
}

#[test]
fn the_game_tag_names_shogi() {
    let record = Reader::new(&b"[Game \"Shogi\"]\n7g7f resign 1-0"[..]).find_game(1).unwrap();
    assert_eq!(&record.final_position().unwrap(), game("shogi", "", "7g7f").position());
}

#[test]
fn a_plus_that_neither_checks_nor_promotes_is_refused() {
    let opened = game("shogi", "", "7g7f 3c3d");
    for text in ["c4c5+", "Bxh8+"] {
        assert!(refusal(opened.position(), text).contains("neither gives check nor"), "{text}");
    }
    assert!(refusal(opened.position(), "7f7e+").contains("cannot promote"));
    let checking = opened.position().parse_move("Bg7+").unwrap();
    assert_eq!(checking.promotion(), None);
}

#[test]
fn refusals_name_squares_as_the_move_does() {
    let start = position("shogi", "startpos");
    assert!(refusal(&start, "7g7e").ends_with("the pawn on 7g cannot go to 7e"));
    assert!(refusal(&start, "c3c5").ends_with("the pawn on c3 cannot go to c5"));
    let holding = position("shogi", "4k4/9/9/9/9/9/4P4/9/4K4 b P 1");
    assert!(refusal(&holding, "P*5e").ends_with("one more such piece on that file"));
    assert!(refusal(&holding, "+P*4e").ends_with("dropped unpromoted only"));
    assert!(game("crazyhouse", "", "").play_line("e4 N@").is_err());
}

#[test]
fn positions_that_cannot_arise_are_warned_of() {
    for (variant, fen, cause) in [
        ("shogi", "4k4/9/9/9/9/P8/P8/9/4K4 b - 1", "white has too many pawns on one file"),
        ("shogi", "4k4/N8/9/9/9/9/9/9/4K4 b - 1", "the knight on a8 may not stand there"),
        ("shogi", "4k4/9/9/9/9/9/9/9/9 b k 1", "black has a king in hand"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/K8 w", "the general on a1 may not stand there"),
        ("crazyhouse", "k7/8/8/8/8/8/8/K~7 w", "a1 is marked with ~, but no pawn becomes one"),
    ] {
        let variant = Variant::builtin(variant).unwrap();
        let (_, warnings) = Position::from_fen_with_warnings(&variant, fen).unwrap();
        assert!(matches!(&warnings[..], [only] if only.message().ends_with(cause)), "{warnings:?}");
    }
}
