//! Xiangqi's notations and files, and janggi's moves.

use destrier::notation::Notation;
use destrier::pgn::Reader;
use destrier::rules::{MoveKind, Variant};
use destrier::{ErrorKind, Side, WarningKind};

use crate::{game, legal_uci, position, refusal, sorted, square};

const OPENED: &str = "rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w - - 4 3";

/// The final position of a file's first game, and the kinds of its warnings.
fn read(file: &[u8]) -> (String, Vec<WarningKind>) {
    let mut reader = Reader::new(file);
    let fen = reader.find_game(1).unwrap().final_position().unwrap().fen();
    (fen, reader.warnings().iter().map(|it| it.kind()).collect())
}

#[test]
fn one_opening_in_every_notation() {
    for moves in [
        "1. C2=5 H8+7 2. H2+3 R9=8",
        "c2.5 n8+7 n2+3 r9.8",
        "1. 炮二平五 马８进７ 2. 马二进三 车９平８",
        "1．炮二平五\u{3000}馬8進7 2．傌二進三 車9平8",
        "1. Che3 Hg8 2. Hg3 Rh10",
        "h3e3 h10g8 h1g3 i10h10",
    ] {
        assert_eq!(game("xiangqi", "", moves).position().fen(), OPENED);
        assert_eq!(
            read(format!("[Game \"Chinese Chess\"]\n{moves}").as_bytes()),
            (OPENED.into(), vec![])
        );
    }
    let played = game("xiangqi", "", "C2=5 H8+7");
    for (notation, expected) in [
        (Notation::Iccs, "H2-E2 H9-G7"),
        (Notation::Wxf, "C2=5 H8+7"),
        (Notation::Chinese, "炮二平五 马８进７"),
    ] {
        let texts = played
            .positions()
            .zip(played.moves())
            .map(|(it, &next)| it.write_move(next, notation).unwrap());
        assert_eq!(texts.collect::<Vec<_>>().join(" "), expected);
    }
    assert_eq!(Notation::Wxf.check(&Variant::chess()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_format_tag_decides_how_ranks_count_and_else_legality_does() {
    let iccs = "1. H2-E2 H9-G7 2. H0-G2 I9-H9";
    let tagged = format!("[Game \"Chinese Chess\"] [Format \"ICCS\"] {iccs}");
    assert_eq!(read(tagged.as_bytes()), (OPENED.into(), vec![]));
    let guessed = format!("[Game \"Chinese Chess\"] {iccs}");
    assert_eq!(read(guessed.as_bytes()), (OPENED.into(), vec![WarningKind::RanksFromZero]));
    let (fen, warnings) = read(b"[Variant \"xiangqi\"] 1. Cbe2 Hg7 2. Hc2");
    assert!(fen.starts_with("rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/2N1C2C1/9/R1BAKABNR b"));
    assert_eq!(warnings, [WarningKind::RanksFromZero]);

    // This move is legal either way.
    assert!(read(b"[Variant \"xiangqi\"] 1. Ra2").0.contains("/1C5C1/R8/"));
    assert!(read(b"[Variant \"xiangqi\"] [Format \"ICCS\"] 1. Ra2").0.contains("/RC5C1/9/"));
    // A fault is reported in the reading that gets further.
    let error = game("xiangqi", "", "").play_line("h2e2 h9g7 h0h5").unwrap_err();
    assert!(error.to_string().starts_with("ply 3: 'h0h5' is illegal"), "{error}");
    assert!(
        Variant::builtin("xiangqi")
            .unwrap()
            .start()
            .parse_move("H2-E2")
            .unwrap_err()
            .help()
            .unwrap()
            .contains("ICCS")
    );
}

#[test]
fn like_pieces_on_one_file_are_named_by_their_place() {
    let position = position("xiangqi", "3k5/9/2P3P2/2P3P2/2P6/9/R8/3A5/R8/3AK4 r");
    assert_eq!(position.turn(), Side::White);
    for (uci, wxf, chinese, others) in [
        ("a4b4", "R+=8", "前车平八", "+R=8 前俥平八"),
        ("a2a3", "R-+1", "后车进一", "-R+1 後車進一"),
        ("d3e2", "A6-5", "仕六退五", "A+-5 前仕退五"),
        ("c7d7", "27=6", "中七平六", "中兵平六 四兵平六"),
        ("g8g9", "13+1", "前三进一", "+3+1 一兵进一"),
    ] {
        let meant = position.parse_move(uci).unwrap();
        assert_eq!(
            [Notation::Wxf, Notation::Chinese].map(|it| position.write_move(meant, it).unwrap()),
            [wxf, chinese]
        );
        for text in [wxf, chinese].into_iter().chain(others.split(' ')) {
            assert_eq!(
                game("xiangqi", &position.fen(), &format!("1. {text}")).last_move(),
                Some(meant),
                "{text}"
            );
        }
    }
    assert_eq!(position.parse_move("R9=8").unwrap_err().kind(), ErrorKind::AmbiguousMove);
    assert_eq!(refusal(&position, "R5+1"), "'R5+1' is illegal: no white chariot can move so");
    assert!(refusal(&position, "K5=6").contains("illegal"));
}

#[test]
fn files_in_gbk_and_big5_read_like_clean_ones() {
    let gbk: &[u8] = b"[Game \"Chinese Chess\"]\r\n[Red \"\xba\xfa\xc8\xd9\xbb\xaa\"]\r\n\r\n1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5 \xf1\x52\xa3\xb8\xdf\x4d\xa3\xb7\r\n";
    let big5: &[u8] = b"[Variant \"xiangqi\"]\n[Red \"\xad\x4a\xba\x61\xb5\xd8\"]\n1. \xac\xb6\xa4\x47\xa5\xad\xa4\xad \xb0\xa8\xa2\xb7\xb6\x69\xa2\xb6";
    for (file, name) in [(gbk, "胡荣华"), (big5, "胡榮華")] {
        // The names come before the moves that show the encoding, and may come in a read of their own.
        for cut in 0..file.len() {
            let record =
                Reader::new(std::io::Read::chain(&file[..cut], &file[cut..])).find_game(1).unwrap();
            assert_eq!(record.tag("Red"), Some(name), "{cut}");
            assert_eq!(record.game().unwrap(), game("xiangqi", "", "C2=5 H8+7"));
        }
    }
    let icelandic = Reader::new(&b"[White \"Gu\xf0r\xed\xf0ur\"] 1. e4"[..]).find_game(1).unwrap();
    assert_eq!(icelandic.tag("White"), Some("Guðríður"));
}

#[test]
fn janggi_pieces_follow_the_lines_of_the_palace() {
    let targets = |fen, from| {
        sorted(
            position("janggi", fen).moves_from(square(from)).unwrap().into_iter().map(|it| it.to()),
        )
    };
    assert_eq!(targets("5k3/9/9/9/9/9/9/9/9/3K5 w", "d1"), "d1 d2 e1 e2");
    assert_eq!(targets("5k3/9/9/9/9/9/9/9/9/4K4 w", "e1"), "d1 e1 e2 f1");
    assert_eq!(targets("4k4/9/3P5/9/9/9/9/9/9/3K5 w", "d8"), "c8 d9 e8 e9");
    assert_eq!(targets("9/4k4/9/9/9/9/9/9/3KA4/3C5 w", "d1"), "d10 d3 d4 d5 d6 d7 d8 d9 f3");
}

#[test]
fn a_janggi_cannon_neither_hops_over_nor_takes_another() {
    let position = position("janggi", "5k3/9/9/9/c8/9/p8/9/9/C1cK5 w");
    assert_eq!(
        sorted(position.moves_from(square("a1")).unwrap().into_iter().map(|it| it.to())),
        "a5"
    );
    assert!(refusal(&position, "Cxa6").contains("neither hop over nor capture"));
    // Only a cannon can step between without becoming the hurdle.
    let aimed = crate::position("janggi", "3c1k3/9/9/9/9/R8/CP7/9/9/3K5 w");
    assert!(legal_uci(&aimed).contains("a4d4") && !legal_uci(&aimed).contains("a5d5"));
}

#[test]
fn a_pass_is_a_move_on_the_spot() {
    let start = Variant::builtin("janggi").unwrap().start();
    let pass = start.parse_move("e2e2").unwrap();
    assert_eq!((pass.kind(), start.san(pass)), (MoveKind::Pass, "Ke2".into()));
    for text in ["Ke2", "pass", "--", "0000"] {
        assert_eq!(start.parse_move(text), Ok(pass));
    }
    assert!(refusal(&Variant::chess().start(), "pass").contains("may not pass"));
}

#[test]
fn the_long_form_keeps_both_its_place_and_its_file() {
    let fen = "3k5/9/2P1P4/2P1P4/9/9/R8/R8/9/5K3 w";
    let mut played = game("xiangqi", fen, "");
    assert!(played.play_line("1. -R9+1").is_err() && played.play_line("1. +R9-1").is_err());
    for line in ["1. +P7=8", "前兵七平八"] {
        assert_eq!(game("xiangqi", fen, line), game("xiangqi", fen, "c8b8"));
    }
}

#[test]
fn names_tell_the_encoding_where_the_moves_do_not() {
    let names: [(&[u8], &str); 3] = [
        (b"Jos\xe9 M\xfcller", "José Müller"),
        (b"\xd0\xed\xd2\xf8\xb4\xa8", "许银川"),
        (b"\xa7\x64\xb6\x51\xc1\x7b\xa5\xfe\xb0\xea", "吳貴臨全國"),
    ];
    for (bytes, name) in names {
        let file = [b"[Game \"Chinese Chess\"]\n[Red \"", bytes, b"\"]\n1. Che3 Hg8 *"].concat();
        let record = Reader::new(&file[..]).find_game(1).unwrap();
        assert_eq!(record.tag("Red"), Some(name));
    }
}

#[test]
fn the_ranks_of_janggi_are_never_counted_from_zero() {
    assert!(game("janggi", "9/4k4/9/9/9/9/9/9/3K5/R8 w", "").play_line("Ra9+ pass").is_err());
}

#[test]
fn a_record_may_have_chinese_punctuation_and_results() {
    let file = "[Format \"WXF\"]\n1、炮二平五马８进７\n2、马二进三!，车9平8；\n红胜。\n";
    assert_eq!(read(file.as_bytes()), (OPENED.to_owned(), Vec::new()));
}

#[test]
fn a_refusal_counts_ranks_as_the_move_does() {
    let error = position("xiangqi", "startpos").parse_move_in("a3a5", Notation::Iccs).unwrap_err();
    assert!(error.message().ends_with("on a3 cannot go to a5"), "{error}");
}
