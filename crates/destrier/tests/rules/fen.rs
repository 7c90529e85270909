//! Reading and writing FEN.

use destrier::rules::{Position, Variant};
use destrier::{Error, ErrorKind, Side, WarningKind};

use crate::{legal_san, position, square};

fn read(variant: &str, fen: &str) -> (String, Vec<String>) {
    let variant = Variant::builtin(variant).unwrap();
    let (position, warnings) = Position::from_fen_with_warnings(&variant, fen).unwrap();
    (position.fen(), warnings.iter().map(ToString::to_string).collect())
}

fn refusal(fen: &str) -> Error {
    Position::from_fen(&Variant::chess(), fen).unwrap_err()
}

#[test]
fn harmless_slips_are_read_without_a_warning() {
    let clean = "6k1/8/8/8/8/2N5/8/6K1 w - - 0 1";
    for fen in [
        "6k1/8/8/8/8/2N5/8/6K1/ w - - 0 0",
        "6k1/8/8/8/8/2N5/8/6K1 w - - - -",
        "6k1/8/8/8/8/2N5/8/6K1 w - -",
        "6k1/8/8/8/8/2N5/8/6K1",
        "6k1/8/8/8/8/2N~5/8/6K1[] W 0 1",
        "\u{feff}\"6k1/8/8/8/8/2N5/8/6K1\tw\u{a0}-  - 0 1\"\r\n",
        "6k1/8/8/8/8/2N5/8/6K1 w - - bm Nd5+; id \"a b\";",
    ] {
        assert_eq!(read("chess", fen), (clean.to_owned(), vec![]), "{fen}");
    }
    assert_eq!(position("chess", clean).legal_moves().len(), 13);
    assert_eq!(read("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 b").0, "3k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1");
    assert_eq!(
        read("xiangqi", "3k5/9/9/9/9/9/9/9/9/1HE1K4").0,
        "3k5/9/9/9/9/9/9/9/9/1NB1K4 w - - 0 1"
    );
}

#[test]
fn operations_of_epd_end_at_semicolons_outside_quotes() {
    let fields = "4k3/8/8/8/8/8/8/4K2R w K -";
    for (rest, counters) in [
        (" hmvc 7;fmvn 30;", "7 30"),
        (" hmvc 7 ; fmvn 30", "7 30"),
        (" bm O-O;;hmvc \"7\";fmvn 0;", "7 1"),
        (" hmvc 7", "7 1"),
        (" bm O-O", "0 1"),
        (" bm O-O hmvc 7 fmvn 30;", "7 30"),
        (" id hmvc; fmvn 30;", "0 30"),
        (r#" c0 "x; hmvc 9; é"; fmvn 30;"#, "0 30"),
        (r#" c0 "a \" ; hmvc 9;";fmvn 30;"#, "0 30"),
        (r#" id "never closed; hmvc 7;"#, "7 1"),
        (r#" c0 "C:\"; hmvc 9; id "x";"#, "9 1"),
        (" hmvc -; fmvn 30;", "0 30"),
        (";hmvc 7;", "7 1"),
        (" 7 30;D1 15 ;D2 66", "7 30"),
    ] {
        let expected = (format!("{fields} {counters}"), vec![]);
        assert_eq!(read("chess", &format!("{fields}{rest}")), expected, "{rest}");
    }
    assert!(read("makruk", "4k3/8/8/8/8/8/8/4K2R w - 32 6 70 id a;").0.ends_with(" 6 70"));
    for rest in ["hmvc x;", "fmvn -1;", "hmvc;", "hmvc 4294967296;"] {
        let (written, warnings) = read("chess", &format!("{fields} {rest}"));
        assert_eq!((written, warnings.len()), (format!("{fields} 0 1"), 1), "{rest}");
    }
    for fen in ["4k3/8/8/8/8/8/8/4K2R;b;K;-;3;9", "4k3/8/8/8/8/8/8/4K2R w; K - 3 9"] {
        assert!(fen[refusal(fen).span().unwrap()].contains(['/', ';']), "{fen}");
    }
}

#[test]
fn castling_rights_without_a_rook_are_dropped_with_a_warning() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1";
    let (written, warnings) = read("chess", fen);
    assert_eq!(written, "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(warnings.len(), 3);
    assert_eq!(warnings[0], "the castling right Q is dropped: no white rook stands on a1");
    let moves = legal_san(&position("chess", fen));
    assert_eq!(moves.split(' ').count(), 15);
    assert!(moves.contains("O-O ") && !moves.contains("O-O-O"));

    let (written, warnings) = read("chess", "4k3/8/8/8/8/8/8/3K3R w K");
    assert!(
        written.contains("w - -") && warnings[0].contains("not on e1, and this is not Chess960")
    );
}

#[test]
fn chess960_rights_name_their_rook() {
    let inner = position("chess960", "6k1/8/8/8/8/8/8/1K2R2R w E - 0 1");
    assert_eq!(inner.uci(inner.parse_move("O-O").unwrap()), "b1e1");
    assert_eq!(inner.fen(), "6k1/8/8/8/8/8/8/1K2R2R w E - 0 1");
    assert!(position("chess", &inner.fen()).parse_move("O-O").is_ok());

    let outer = position("chess960", "6k1/8/8/8/8/8/8/1K2R2R w K - 0 1");
    assert_eq!(outer.parse_move("O-O").unwrap_err().kind(), ErrorKind::IllegalMove);
    assert_eq!(outer.shredder_fen(), "6k1/8/8/8/8/8/8/1K2R2R w H - 0 1");
    assert_eq!(
        Variant::chess().start(),
        position("chess", &Variant::chess().start().shredder_fen())
    );
}

#[test]
fn teaching_positions_load() {
    let kingless = "8/8/3p4/8/8/8/8/1N6 w - - 0 1";
    assert_eq!(read("chess", kingless).1, [""; 0]);
    assert_eq!(legal_san(&position("chess", kingless)), "Na3 Nc3 Nd2");

    let two_kings = position("chess", "r6k/8/8/8/8/8/8/K3K3 w");
    assert_eq!(two_kings.kings(Side::White), [square("a1"), square("e1")]);
    assert_eq!(two_kings.checked_kings(), [square("a1")]);
    assert_eq!(legal_san(&two_kings), "Kb1 Kb2");
}

#[test]
fn a_position_that_cannot_arise_loads_with_its_cause() {
    use WarningKind::{CheckCount, DroppedEnPassant, ImpossiblePosition};
    for (fen, kind, cause) in [
        (
            "4k3/8/8/8/8/8/4R3/6K1 w - - 0 1",
            ImpossiblePosition,
            "black is in check, but is not to move",
        ),
        ("P3k3/8/8/8/8/8/8/6K1 w", ImpossiblePosition, "a pawn stands on a8"),
        ("4k3/8/8/8/8/8/8/P5K1 w", ImpossiblePosition, "a pawn stands on a1"),
        ("4k3/8/8/8/8/8/8/6K1 w - e6", DroppedEnPassant, "no double step can just have passed it"),
        ("4k3/8/8/8/8/8/8/6K1 w - - 3+3 0 1", CheckCount, "count of checks"),
    ] {
        let (_, warnings) = Position::from_fen_with_warnings(&Variant::chess(), fen).unwrap();
        assert!(warnings.len() == 1 && warnings[0].message().contains(cause), "{warnings:?}");
        assert_eq!(warnings[0].kind(), kind);
    }
    let exposed = position("chess", "4k3/8/8/8/8/8/4R3/6K1 w");
    assert!(exposed.legal_moves().iter().all(|found| !found.is_capture()));
}

#[test]
fn an_en_passant_square_is_written_only_if_the_capture_is_legal() {
    for (variant, fen, field) in [
        ("chess", "4k3/8/8/2pP4/8/8/8/4K3 w - c6 0 2", "c6"),
        ("chess", "4k3/8/8/2p5/8/8/8/4K3 w - c6 0 2", "-"),
        ("chess", "7k/8/8/K1pP3r/8/8/8/8 w - c6 0 2", "-"),
        ("berolina", "4k3/8/8/2pP4/8/8/8/4K3 w - d6c5 0 2", "c5d6"),
        ("berolina", "4k3/8/8/2pP4/8/8/8/4K3 w - d6 0 2", "c5d6"),
    ] {
        let (written, warnings) = read(variant, fen);
        assert_eq!((written.split(' ').nth(3), warnings), (Some(field), vec![]), "{fen}");
    }
}

#[test]
fn fields_of_variants() {
    let left = "4k3/8/8/8/8/8/8/4K2R w - - 1+3 1 39";
    assert_eq!(read("3check", "4k3/8/8/8/8/8/8/4K2R w - - 1 39 +2+0").0, left);
    assert_eq!(read("3check", left).0, left);
    assert!(read("3check", "4k3/8/8/8/8/8/8/4K2R w").0.contains(" 3+3 "));
    assert!(read("makruk", "4k3/8/8/8/8/8/8/4K2R w - 32 6 70").0.ends_with(" w - 32 6 70"));

    let promoted = position("shoshogi", "4k4/9/9/9/4+P4/9/9/9/4K4 w");
    let tokin = promoted.piece_at(square("e5")).unwrap();
    assert_eq!((tokin.to_string(), promoted.variant()[tokin.role()].name()), ("+P".into(), "gold"));
    let walled = Variant::builtin("gustav3").unwrap().start();
    assert_eq!(Some(walled.bounds()), walled.board().bounds());
    assert!(walled.is_wall(square("a2")) && walled.board().blocked().count() == 12);
}

#[test]
fn faults_are_named_and_pointed_at() {
    for (fen, message, part) in [
        ("8/8/8/8/8/8/7/8 w", "rank 2 has 7 squares, not 8", "7"),
        ("8/8/ppppppppp/8/8/8/8/8 w", "rank 6 has 9 squares, not 8", "ppppppppp"),
        ("8/8/8/8/8/8/8 w", "it has 7 ranks, not 8: it stops before rank 1", "8/8/8/8/8/8/8"),
        ("8/8/8/3é4/8/8/8/8 w", "rank 5: 'é' is not a piece", "é"),
        ("8/8/8/8/8/8/8/08 w", "rank 1: '08' is not a piece", "08"),
        ("8/8/8/8/8/8/8/7+ w", "rank 1: '+' is not a piece", "+"),
        ("8/8/8/8/8/8/8/8[Q] w", "this variant has no pieces in hand", "Q"),
        ("8/8/8/8/8/8/8/8 x", "'x' is not a side", "x"),
        ("8/8/8/8/8/8/8/8 w KZ", "'KZ' is not a list of castling rights", "KZ"),
        ("8/8/8/8/8/8/8/8 w - ee", "'ee' is not an en passant square", "ee"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 moves", "'moves' is not expected here", "moves"),
        ("8/8/8/8/8/8/8/8 w - - -1 1", "'-1' is not expected here", "-1"),
    ] {
        let error = refusal(fen);
        assert_eq!(
            (error.message(), &fen[error.span().unwrap()]),
            (&*format!("FEN: {message}"), part)
        );
    }
    assert_eq!(refusal(" ").kind(), ErrorKind::Malformed);
}

#[test]
fn limits_from_both_sides() {
    let fen = format!("{:4096}", "k7/8/8/8/8/8/8/KR6 b - - 4294967295 4294967295");
    let mut last = position("chess", &fen);
    last.play_text("Ka7").unwrap();
    assert_eq!((last.halfmove_clock(), last.fullmove_number()), (u32::MAX, u32::MAX));
    assert_eq!(refusal(&(fen + " ")).kind(), ErrorKind::Limit);
    assert_eq!(refusal("8/8/8/8/8/8/8/8 w - - 4294967296 1").kind(), ErrorKind::Limit);
}

#[test]
fn a_bare_en_passant_square_means_the_pawn_where_another_piece_could_have_passed_it() {
    let ini = "[leaper:chess]\ncustomPiece1 = x:im(5,0)\ndoubleStepRegionBlack = *7 *8";
    let variant = destrier::notation::Catalog::from_ini(ini).unwrap().get("leaper").unwrap();
    let fen = "k7/8/8/3Pp3/8/4x3/8/K7 w - e6 0 2";
    assert_eq!(Position::from_fen(&variant, fen).unwrap().fen(), fen);
}

#[test]
fn a_board_of_another_size_names_the_variants_that_it_fits() {
    let help = |fen: &str| refusal(fen).help().unwrap_or_default().to_owned();
    for name in ["xiangqi", "shogi", "capablanca"] {
        let help = help(&Variant::builtin(name).unwrap().start().fen().replace("[]", ""));
        assert!(help.contains(name), "{help}");
    }
    assert!(help("8/8/8 w").contains("list the ranks"));
}
