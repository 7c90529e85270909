//! PGN as sites, programs and people write it.

use std::io::Read;

use destrier::ErrorKind;
use destrier::notation::Catalog;
use destrier::pgn::{Reader, Record};
use destrier::rules::Variant;

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

/// Each game as its `Event` and its moves, or as its error, with the warnings in their places.
fn told(source: impl Read) -> Vec<String> {
    let (mut reader, mut all) = (Reader::new(source), Vec::new());
    loop {
        let record = reader.next();
        all.extend(reader.warnings().iter().map(|warning| format!("warning: {warning}")));
        let Some(record) = record.map(Result::unwrap) else { return all };
        assert_eq!(record.final_position(), record.game().map(|game| game.position().clone()));
        all.push(record.game().map_or_else(
            |error| error.to_string(),
            |game| {
                let moves = game.positions().zip(game.moves()).map(|(at, &played)| at.san(played));
                let event = record.tag("Event").map(|event| format!("{event}:"));
                event.into_iter().chain(moves).collect::<Vec<_>>().join(" ")
            },
        ));
    }
}

#[track_caller]
fn games(text: &str) -> Vec<String> {
    let whole = told(text.as_bytes());
    for step in [1, 3] {
        assert_eq!(told(Trickle(text.as_bytes(), step)), whole, "{text:?} in steps of {step}");
    }
    whole
}

fn first(text: &str) -> Record {
    Reader::new(text.as_bytes()).find_game(1).unwrap()
}

#[test]
fn cases_that_other_readers_get_wrong() {
    assert_eq!(games("[Event \"A\"]\n\n1. d4 *\n[Event \"B\"]\n\n1. c4 *\n"), ["A: d4", "B: c4"]);
    assert_eq!(games("[Event \"A\"]\n\n\n1. d4 Nf6 *\n"), ["A: d4 Nf6"]);
    assert_eq!(games("\u{feff}[Event \"Plan with b4\"]\n\n1. d4 *\n"), ["Plan with b4: d4"]);
    let castles = "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. 0-0 += 0-0 *";
    assert_eq!(games(castles), ["g3 g6 Bg2 Bg7 Nf3 Nf6 O-O O-O"]);
    assert_eq!(games("1. Nf3 (1. c4 e5 (1... c5)) 1. ... d5 *"), ["Nf3 d5"]);
}

#[test]
fn every_way_to_write_a_line_gives_the_same_moves() {
    for text in [
        "e4 e5 Nf3",
        "1.e4,e5,2.Nf3*",
        "1) e2-e4 e7e5 2) Ng1-f3 1–0",
        "1 e4 e5 2 ♘f3 ½-½",
        "1.\u{a0}e4\u{a0}1…e5 2.\u{a0}Nf3± 1/2",
        "{Start (} 1. e4!? $1 {[%clk 0:01:00] 1-0 { \n\n} 1... e5?! +/- 2. Nf3 N ∞ 0-1 {End}",
        "% skip 1. d4\n1. e4 ; d5 {\n[%eval 0.2] e5 [#] (1... c5 {)} 1-0) 2. Nf3 1-0 1-0\n",
        "1. e4 {as in\n[Event \"Paris\"]\n} e5 2. Nf3",
    ] {
        assert_eq!(games(text), ["e4 e5 Nf3"], "{text:?}");
    }
    let promotion = "[FEN \"8/P7/8/8/8/8/8/K6k w - - 0 1\"] 1. a8(R)(1. a8=Q+) *";
    assert_eq!(games(promotion), ["a8=R"]);
    assert_eq!(games("1. e4 -- 2. e5 d5 3. exd6 e.p. Z0"), ["e4 -- e5 d5 exd6 --"]);
}

#[test]
fn games_part_where_they_should() {
    for between in [" 1-0 ", "\n", " *\n\n\n{A remark}\n\n", " 0-1\r\n\u{feff}"] {
        let text = format!("[Event \"A\"]\n\n[Site \"?\"] 1. d4{between}[Event \"B\"]1. c4");
        assert_eq!(games(&text), ["A: d4", "B: c4"], "{text:?}");
    }
    assert_eq!(games("[Event \"A\"]\n[Event \"B\"]\n1. c4"), ["A:", "B: c4"]);
    assert_eq!(games("[Round \"1\"]\n\n[Event \"B\"]\n[Round \"2\"]\n1. c4"), ["", "B: c4"]);
    assert_eq!(games("1. d4 1-0\n1. c4 0-1"), ["d4", "c4"]);
    let warning = "warning: line 3: game 1 has no result; game 2 begins at 1.";
    assert_eq!(games("1. d4 d5\n\n1. c4 c5"), [warning, "d4 d5", "c4 c5"]);
    assert_eq!(games("1 d4 d5\n\n1 c4 c5"), [warning, "d4 d5", "c4 c5"]);
    let miscounted = "warning: line 2: game 1: a move number disagrees with the moves";
    assert_eq!(games("1. d4 d5\n3. c4"), [miscounted, "d4 d5 c4"]);
    assert_eq!(games("1. d4\n2. d5"), [miscounted, "d4 d5"]);
    assert!(games(" \n{Nothing here}\n").is_empty());
}

#[test]
fn text_between_games_is_skipped_with_a_warning() {
    let warning = |line, text| format!("warning: line {line}: skipped '{text}', which is no game");
    let text = "My best games (2024)\n\n[Event \"A\"]\n1. d4 *\nRound two\n1. c4 *\nThe end";
    let expected = [
        warning(1, "My best games (2024)"),
        "A: d4".into(),
        warning(5, "Round two"),
        "c4".into(),
        warning(7, "The end"),
    ];
    assert_eq!(games(text), expected);
}

#[test]
fn a_faulty_game_spoils_no_other() {
    for (movetext, fault) in [
        ("1. d4 d5\n2. Ke3 *", "line 4: game 1: ply 3: "),
        ("1. d4 what *", "line 3: game 1: ply 2: "),
        ("1. d4 {open\n1-0", "line 3: game 1: a comment is never closed"),
        ("1. d4\n(1. e4 1-0", "line 4: game 1: a variation is never closed"),
        ("1. d4 d5) *", "line 3: game 1: ')' closes nothing"),
        ("[Site \"?\n1. d4 *", "line 3: game 1: '[Site \"?' is not a tag"),
        ("[Site \"New\nYork\"]\n[Round \"1\"]\n*", "line 3: game 1: '[Site \"New' is not a tag"),
        ("stray\n[Round \"1\"]\n*", "line 3: game 1: this line among the tags is not a tag"),
        ("[Variant \"Crazyhouse\"]\n1. d4 *", "line 1: game 1: "),
        ("[FEN \"8/8 w\"]\n1. d4 *", "line 1: game 1: its FEN tag: "),
    ] {
        for next in ["1. c4 *", "1. c4 {fine} *"] {
            let all = games(&format!("[Event \"A\"]\n\n{movetext}\n\n[Event \"B\"]\n\n{next}\n"));
            assert!(all[0].starts_with(fault), "{all:?}");
            assert_eq!(all[1..], ["B: c4"]);
        }
    }
    assert_eq!(games("1. e4 e5 1-0 2. d4"), ["e4 e5", "line 1: game 2: it begins with move 2"]);
}

#[test]
fn tags_are_read_as_they_were_meant() {
    let text = r#"[A "say \"hi\" \\ [x]"] [B "The "Big" one"]
        [ C  "C:\" ]
        [D 3]
        [E “curly”]
        [F "open"
        *"#;
    let values = [r#"say "hi" \ [x]"#, r#"The "Big" one"#, r"C:\", "3", "curly", "open"];
    assert_eq!(first(text).tags().map(|(_, value)| value).collect::<Vec<_>>(), values);
    let latin = Reader::new(&b"[White \"R\xe9ti\"] *"[..]).find_game(1).unwrap();
    assert_eq!(latin.tag("white"), Some("Réti"));
}

#[test]
fn tags_choose_the_variant_and_the_start() {
    let fen = |text: &str| first(text).final_position().unwrap().fen();
    let ending = "[Variant \"From Position\"][FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 40\"] 40... Kd7";
    assert_eq!(fen(ending), "8/3k4/8/8/8/8/8/4K3 w - - 1 41");
    let shuffled = "[Variant \"Chess960\"][FEN \"6kr/8/8/8/8/8/8/1R4KR w Kk - 0 1\"] 1. O-O";
    assert!(fen(shuffled).starts_with("6kr/8/8/8/8/8/8/1R3RK1 b "));
    let name = |record: Record| record.final_position().unwrap().variant().name().to_owned();
    assert_eq!(name(first("[Variant \"Three-check\"] 1. e4")), "3check");
    let reader = Reader::new("1. e4 * [Variant \"mine\"] 1. e4 *".as_bytes())
        .with_catalog(Catalog::from_ini("[mine:chess]\ncastling = false").unwrap())
        .with_variant(Variant::builtin("capablanca").unwrap());
    assert_eq!(reader.map(|game| name(game.unwrap())).collect::<Vec<_>>(), ["capablanca", "mine"]);
}

#[test]
fn a_game_can_be_played_up_to_its_fault() {
    let record = first("1. e4 e5 2. Ke3 {open");
    assert_eq!(record.game_until(2).unwrap().moves().len(), 2);
    assert_eq!(record.game_until(3).unwrap_err().kind(), ErrorKind::IllegalMove);
    let past = first("1. e4 e5").game_until(3).unwrap_err();
    assert_eq!(past.to_string(), "game 1: there is no ply 3: the last is ply 2");
    let missing = Reader::new("1. e4 *".as_bytes()).find_game(2).unwrap_err();
    assert_eq!(missing.to_string(), "there is no game 2: the last is game 1");
}

#[test]
fn the_limits_hold_from_both_sides() {
    let before_b = |game: String| told(format!("{game}\n\n[Event \"B\"]\n1. c4 *").as_bytes());
    let nested =
        |depth| before_b(format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(1000), ["e4", "B: c4"]);
    let deep = "line 1: game 1: variations are nested past the limit of 1,000 deep";
    assert_eq!(nested(1001), [deep, "B: c4"]);
    let long = |bytes: usize| before_b(format!("1. e4 {{{}}} *", "x".repeat(bytes - 10)));
    assert_eq!(long(16 << 20), ["e4", "B: c4"]);
    for bytes in [(16 << 20) + 1, 20 << 20] {
        assert_eq!(long(bytes), ["line 1: game 1: the game is past the limit of 16 MiB", "B: c4"]);
    }
}

#[test]
fn where_a_read_ends_changes_nothing() {
    let mut rng = fastrand::Rng::with_seed(6);
    let parts = [
        "[Event \"A\"]",
        "[Site \"",
        "\"]",
        "[",
        "]",
        "\\",
        "\n",
        "\n\n",
        " ",
        " ",
        "1.",
        "2",
        "..",
        "e4 ",
        "e5 ",
        "Nf3",
        "{",
        "}",
        "(",
        ")",
        "$1",
        "1-0",
        "*",
        ";",
        "%",
        "é",
        "\u{a0}",
        "--",
    ];
    for _ in 0..20_000 {
        games(&(0..rng.usize(..24)).map(|_| *rng.choice(&parts).unwrap()).collect::<String>());
    }
}
