//! Reading variants.ini.

use destrier::notation::Catalog;
use destrier::rules::{Game, Variant};
use destrier::{ErrorKind, Result, WarningKind};

use crate::{legal_uci, public_file};

/// The variant `v` of `text`.
fn load(text: &str) -> Result<Variant> {
    Catalog::from_ini(text)?.get("v")
}

fn opening_moves(text: &str) -> usize {
    load(text).unwrap_or_else(|error| panic!("{error}")).start().legal_moves().len()
}

#[test]
fn built_in_variants_load_without_a_warning() {
    let (catalog, mut loaded) = (Catalog::builtin(), 0);
    for name in catalog.names() {
        match catalog.get(name) {
            Ok(variant) => {
                assert_eq!(variant.name(), name);
                assert!(!variant.start().legal_moves().is_empty(), "{name}");
                assert_eq!(variant.warnings(), [], "{name}");
                loaded += 1;
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}"),
        }
    }
    assert_eq!(loaded, 119);
}

#[test]
fn names_are_forgiving() {
    for (typed, name) in
        [("Standard", "chess"), ("Three-check", "3check"), ("Racing Kings", "racingkings")]
    {
        assert_eq!(Variant::builtin(typed).unwrap().name(), name);
    }
    assert_eq!(
        Variant::builtin("capablanka").unwrap_err().help(),
        Some("did you mean 'capablanca'?")
    );
    assert!(Variant::builtin("Ataxx").unwrap_err().message().contains("is not supported"));
}

#[test]
fn sections_inherit_in_any_order() {
    assert_eq!(opening_moves("[v:chess]\ndoubleStep = false"), 12);
    assert_eq!(opening_moves("[v:later]\nknight = n\n[later:chess]\ndoubleStep = false"), 12);
    assert_eq!(opening_moves("[p:chess]\npass = true\n[v:p]\npass = false"), 20);

    let replaced = Catalog::from_ini("[chess:chess]\ndoubleStep = false").unwrap();
    assert_eq!(replaced.names().filter(|&name| name == "chess").count(), 1);
    assert_eq!(replaced.get("chess").unwrap().start().legal_moves().len(), 12);
    assert_eq!(replaced.get("amazon"), Variant::builtin("amazon"));
}

#[test]
fn the_ways_people_save_files_are_harmless() {
    let clean = load("[v:chess]\ncastling = true\ndoubleStep = false\n");
    for text in [
        "\u{feff}[v:chess]\r\ncastling = true \r\ndoubleStep = false",
        "[v:chess]\rcastling = true\rdoubleStep = false\r",
        "# [x]\n  [ v : chess ]  ; mine\n\n\tcastling=True # yes\ndoubleStep\u{a0}=\u{a0}\"false\"\n\u{1a}",
        "[v:chess]\npieceValueMg = p:150\nvariantTemplate = fairy\npieceDrops = false\ndoubleStep = false",
    ] {
        assert_eq!(load(text), clean, "{text:?}");
    }
}

#[test]
fn the_case_of_a_key_does_not_matter() {
    let text = "[v:chess]\nmaxRank = 6\ncustomPiece1 = n:NN\npromotionPieceTypesWhite = n\n\
                mobilityRegionBlackCustomPiece1 = *1\nstartFen = k7/8/8/8/8/K7";
    let exact = load(text).unwrap();
    assert_eq!(exact.ranks(), 6);
    for change_case in [str::to_uppercase, str::to_lowercase] {
        let change_key = |line: &str| match line.split_once('=') {
            Some((key, value)) => format!("{}={value}\n", change_case(key)),
            None => format!("{line}\n"),
        };
        let changed = load(&text.lines().map(change_key).collect::<String>()).unwrap();
        assert_eq!((&changed, changed.warnings()), (&exact, exact.warnings()));
    }
}

#[test]
fn an_unsupported_key_that_cannot_change_play_is_harmless() {
    let text = "[v:chess]\nenclosingDrop = top";
    assert_eq!(load(text).unwrap(), load("[v:chess]").unwrap());
}

#[test]
fn an_empty_list_means_none() {
    let variant = load("[v:chess]\ndoubleStepRegionWhite =").unwrap();
    assert_eq!(variant.start().count_legal_moves(), 12);
}

/// These are rows of the manual's table of differences from Fairy-Stockfish.
#[test]
fn values_that_fairy_stockfish_drops_are_played() {
    let is_won = |pieces: &str, line: &str| {
        let keys = format!("flagPiece = {pieces}\nflagRegion = d2 e2");
        let text = format!("[v:chess]\n{keys}\nstartFen = 4k3/8/8/8/8/8/8/3QK3");
        let mut game = Game::new(load(&text).unwrap());
        game.play_line(line).unwrap();
        game.outcome().is_some()
    };
    assert!(is_won("kq", "Ke2") && is_won("kq", "Qd2"));
    assert!(!is_won("-", "Ke2"));

    let regions = |squares| format!("doubleStepRegionWhite = {squares}\ndoubleStepRegionBlack = -");
    assert_eq!(
        opening_moves(&format!("[p:chess]\n{}\n[v:p]\n{}", regions("-"), regions("*2"))),
        20
    );
}

#[test]
fn older_key_names_load() {
    let old = "[v:chess]\npromotionRank = 7\ndoubleStepRank = 3\ndoubleStepRankMin = 1\nwhiteFlag = d4\n\
               blackFlag = e5\ncastlingRookPiece = q";
    let new = "[v:chess]\npromotionRegionWhite = *7 *8\npromotionRegionBlack = *1 *2\n\
               doubleStepRegionWhite = *1 *2 *3\ndoubleStepRegionBlack = *6 *7 *8\n\
               flagRegionWhite = d4\nflagRegionBlack = e5\ncastlingRookPieces = q";
    assert_eq!(load(old).unwrap(), load(new).unwrap());
}

#[test]
fn each_fault_is_reported_with_its_line() {
    use ErrorKind::{Invalid, Limit, Malformed, UnknownName, Unsupported};
    for (text, line, kind, words) in [
        ("[v]\ndoubleStep = false", 1, Invalid, "no pieces are defined"),
        ("[v:chess]\ndoubleStep: false", 2, Malformed, "has no '='"),
        (
            "[v:chess]\nmaxRank = 13\nmaxFile = m",
            2,
            Invalid,
            "inherited startFen is 8x8, but the board is 13x13",
        ),
        ("[v:chess]\n\nstartFen = 8/8/8/8/8/8/8/9", 3, Malformed, "rank 1 has 9 squares"),
        (
            "[v:chess]\nqueen = -",
            1,
            Malformed,
            "inherited startFen: FEN: rank 8: 'q' is not a piece",
        ),
        ("[v:chess]\ndubleStep = false", 2, UnknownName, "did you mean 'doubleStep'?"),
        ("[v:chess]\nMAX_RANK = 8", 2, UnknownName, "did you mean 'maxRank'?"),
        ("[v:crazyhouse]\nDROPONTOP = true", 2, Unsupported, "dropOnTop is not supported"),
        ("[v:chess]\nwallingRule = goose", 2, Malformed, "'goose' is not static or duck"),
        ("[v:chess]\ncastlingWins = Kx", 2, Malformed, "some of the castling rights"),
        ("[v:shogi]\npieceCharacters = p:歩兵卒", 2, Malformed, "is not one character"),
        ("[v:chess]\ncheckmateValue = none", 2, Malformed, "'none' is not win or loss or draw"),
        ("[v:chess]\nnMoveRule = -1", 2, Malformed, "'-1' is not a number"),
        ("[v:atomic]\nblastImmuneTypes = *", 2, Malformed, "'*' is not a letter"),
        ("[v:chess]\npromotionRegion = *8", 2, UnknownName, "did you mean 'promotionRegionWhite'?"),
        ("[v:chess]\nmobilityRegionWhiteRok = *1", 2, UnknownName, "'mobilityRegionWhiteRook'?"),
        ("[v:chess]\ncastling = yes", 2, Malformed, "castling: 'yes' is not true or false"),
        ("[v:chess]\nflagRegion = d4 4d", 2, Malformed, "'4d' is not a square"),
        ("[v:chess]\npromotionPieceTypes = qz", 2, Invalid, "no piece has the letter 'z'"),
        ("[v:chess]\nmaxRank = 27", 2, Limit, "26x26"),
        ("[v:chess]\ncustomPiece1 = c:nC", 2, Malformed, "customPiece1: Betza"),
        ("[v:chess]\ncustomPiece1 = c", 2, Malformed, "cannot move"),
        ("[v:chess]\nknight = n:NN", 2, Malformed, "takes a letter alone"),
        (
            "[p:chess]\nflipEnclosedPieces = ataxx\n[v:p]",
            2,
            Unsupported,
            "flipEnclosedPieces is not",
        ),
        ("[v:chess]\nwallingRule = duck", 1, Unsupported, "a duck cannot have a king"),
        ("[v:chess]\nblastOnCapture = true", 1, Unsupported, "a king cannot take part in blasts"),
        ("\n[v:shogy]", 2, UnknownName, "its parent: unknown variant"),
        ("\n[v:ches]", 2, UnknownName, "its parent: unknown variant 'ches'"),
        ("[v:w]\n[w:v]", 2, Invalid, "cycle: v -> w -> v"),
        ("[v:v]", 1, Invalid, "cycle: v -> v"),
        ("[v:chess\ncastling = false", 1, Malformed, "not a section header"),
    ] {
        let catalog = Catalog::from_ini(&format!("{text}\n[fine:chess]")).unwrap();
        let error = catalog.get("v").unwrap_err();
        assert_eq!((error.line(), error.kind()), (Some(line), kind), "{error}");
        assert!(error.message().contains(words), "{error}");
        assert!(catalog.get("fine").is_ok());
    }
    assert_eq!(Catalog::from_ini("1. e4 e5").unwrap_err().kind(), Malformed);
}

#[test]
fn traps_are_warned_of_with_their_line() {
    use WarningKind::{DroppedCastlingRight, NoEffect, Redefined, SuspectRule};
    let tall = "[v:chess]\nmaxRank = 9\nstartFen = k7/8/8/8/8/8/8/P7/K7";
    for (text, line, kind, words) in [
        (tall, 2, SuspectRule, "promotionRegionWhite does not follow maxRank"),
        (tall, 2, SuspectRule, "doubleStepRegionBlack does not follow maxRank"),
        ("[v:chess]\npromotionRegionWhite = *9", 2, NoEffect, "'*9' is off the 8x8 board"),
        ("[v:chess]\nflagRegionWhite = d4 j9", 2, NoEffect, "flagRegionWhite: 'j9' is off"),
        ("[v:chess]\nmobilityRegionBlackRook = a* i*", 2, NoEffect, "'i*' is off"),
        ("[v:chess]\nmobilityRegionWhiteCannon = *1", 2, NoEffect, "there is no cannon"),
        ("[v:losalamos]\ndoubleStep = true", 2, SuspectRule, "doubleStep has no effect"),
        (
            "[v:chess]\ncustomPiece1 = x:(9,1)",
            2,
            SuspectRule,
            "customPiece1 cannot move on the 8x8 board",
        ),
        ("[v:chess]\ncustomPiece1 = x:", 2, SuspectRule, "customPiece1 cannot move"),
        ("[v:chess]\nfers = x\nwazir = x", 3, Redefined, "wazir takes the letter x from fers"),
        ("[v:chess]\nnMoveRule = 9\nnMoveRule = 8", 2, Redefined, "nMoveRule is skipped"),
        ("[v:chess]\nmustDrop = true", 2, NoEffect, "mustDrop has no effect without pieceDrops"),
        ("[v:chess]\ndropNoDoubled = p", 2, NoEffect, "dropNoDoubled has no effect"),
        ("[v:chess]\ndropRegionWhite = *1", 2, NoEffect, "dropRegionWhite has no effect"),
        ("[v:chess]\nwallingRegion = *4", 2, NoEffect, "no effect without wallingRule"),
        ("[v:chess]\nconnectRegion1White = *1", 2, NoEffect, "without connectRegion2"),
        ("[v:chess]\nchasingRule = axf\nnFoldRule = 0", 2, NoEffect, "without nFoldRule"),
        ("[v:chess]\nriverRank = 8", 2, NoEffect, "riverRank has no effect"),
        ("[v:chess]\ncapturesToHand = true", 2, NoEffect, "no effect without pieceDrops"),
        (
            "[v:chess]\nstartFen = 4k3/8/8/8/8/8/8/4K3 w K",
            2,
            DroppedCastlingRight,
            "castling right K is dropped",
        ),
        ("[v:chess]\ncustomPiece1 = n:NN", 2, SuspectRule, "pawns no longer promote to n"),
    ] {
        let variant = load(text).unwrap();
        let found = variant.warnings().iter().find(|warning| warning.message().contains(words));
        assert_eq!(
            found.map(|warning| (warning.line(), warning.kind())),
            Some((Some(line), kind)),
            "{:?}",
            variant.warnings()
        );
    }
    let catalog = Catalog::from_ini("stray\n[v:chess]\n[v:amazon]\n[]").unwrap();
    let lines: Vec<_> = catalog.warnings().iter().flat_map(|warning| warning.line()).collect();
    assert_eq!(lines, [1, 3, 4]);
}

#[test]
fn boards_past_twelve_by_ten_play() {
    let thirteen =
        format!("[v:chess]\nmaxRank = 13\nmaxFile = m\nstartFen = k12/{}12K", "13/".repeat(11));
    assert_eq!(opening_moves(&thirteen), 3);
    let fen = format!("15k/{}C14K", "16/".repeat(14));
    let sixteen = load(&format!(
        "[v:chess]\nmaxRank = 16\nmaxFile = p\ncustomPiece1 = c:CC\nstartFen = {fen}"
    ));
    let mut game = Game::new(sixteen.unwrap());
    assert!(
        legal_uci(game.position())
            .starts_with("a1b4 a1c7 a1d10 a1d2 a1e13 a1f16 a1g3 a1j4 a1m5 a1p6")
    );
    game.play_line("Cf16 Ko15").unwrap();
}

#[test]
fn limits_from_both_sides() {
    let chain = |length: usize| {
        let links: String = (1..length).map(|n| format!("[{n}:{}]\n", n + 1)).collect();
        load(&format!("[v:1]\n{links}[{length}:chess]"))
    };
    assert!(chain(99).is_ok());
    assert_eq!(chain(100).unwrap_err().kind(), ErrorKind::Limit);

    let padded = |bytes: usize| load(&("[v:chess]\n#".to_owned() + &"x".repeat(bytes - 11)));
    assert!(padded(16 << 20).is_ok());
    assert_eq!(padded((16 << 20) + 1).unwrap_err().kind(), ErrorKind::Limit);

    let pieces = |forms: &str| {
        let keys: String =
            (1..).zip('a'..='z').map(|(n, c)| format!("customPiece{n} = {c}:K\n")).collect();
        load(&format!("[v]\n{keys}promotedPieceType = {forms}\nstartFen = 8/8/8/8/8/8/8/+F7"))
    };
    assert_eq!(pieces("a:z b:z c:z d:z e:z f:z").unwrap().start().perft(1), Ok(3));
    assert_eq!(pieces("a:z b:z c:z d:z e:z f:z g:z").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_manual_lists_every_key() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/variants.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let keys = include_str!("../../src/notation/ini/keys.rs").lines();
    for key in keys.filter_map(|line| line.strip_prefix("    (\"")?.split('"').next()) {
        assert!(manual.contains(&format!("`{key}")), "{key}");
    }
}

#[test]
#[ignore = "reads public test files from the folder that DESTRIER_PUBLIC_DATA names"]
fn the_variants_of_fairy_stockfish_load_or_name_a_missing_rule() {
    let catalog = Catalog::from_ini(&public_file("variants.ini")).unwrap();
    let mut loaded = 0;
    for name in catalog.names() {
        match catalog.get(name) {
            Ok(_) => loaded += 1,
            Err(error) if error.message().contains("'nC'") => {}
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}"),
        }
    }
    assert!(loaded >= 252, "{loaded}");
}
