//! PGN as sites, programs and people write it.

use std::io::Read;

use destrier::notation::Catalog;
use destrier::pgn::{Reader, Record};
use destrier::rules::{Game, Variant};
use destrier::{ErrorKind, WarningKind};

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

fn san(game: &Game) -> Vec<String> {
    game.positions().zip(game.moves()).map(|(at, &played)| at.san(played)).collect()
}

/// The moves that `play_line` finds in `text`.
#[track_caller]
fn line(text: &str) -> String {
    let mut game = Game::new(Variant::chess());
    game.play_line(text).unwrap_or_else(|error| panic!("{error:#}"));
    san(&game).join(" ")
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
                let event = record.tag("Event").map(|event| format!("{event}:"));
                event.into_iter().chain(san(&game)).collect::<Vec<_>>().join(" ")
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
        "1 e4 $1 {best} e5 2 Nf3 ½–½",
        "01.e4 …e5 2.Nf3",
        "1.e4,e5,2.Nf3*",
        "1) e2-e4 e7e5 2) Ng1-f3 1–0",
        "1 e4 e5 2 ♘f3 ½-½",
        "1.\u{a0}e4\u{a0}1…e5 2.\u{a0}Nf3± 1/2",
        "{Start (} 1. e4!? $1 {[%clk 0:01:00] 1-0 { \n\n} 1... e5?! +/- 2. Nf3 N ∞ 0-1 {End}",
        "% skip 1. d4\n1. e4 ; not d5 {\n[%eval 0.2] e5 [#] (1... c5 {)} 1-0) 2. Nf3 1-0 1-0\n",
        "1. e4 {as in\n[Event \"Paris\"]\n} e5 2. Nf3",
    ] {
        assert_eq!(games(text), ["e4 e5 Nf3"], "{text:?}");
        assert_eq!(line(text), "e4 e5 Nf3", "{text:?}");
    }
    let promotion = "[FEN \"8/P7/8/8/8/8/8/K6k w - - 0 1\"] 1. a8(R)(1. a8=Q+) *";
    assert_eq!(games(promotion), ["a8=R"]);
    assert_eq!(games("1. e4 -- 2. e5 d5 3. exd6 e.p. Z0"), ["e4 -- e5 d5 exd6 --"]);
}

#[test]
fn signs_that_belong_to_a_move_stay_with_it() {
    for capture in
        ["exd6e.p.", "exd6e.p.!?", "exd6+e.p.", "exd6e.p.±", "exd6ep", "exd6 e.p.", ":d6", "×d6"]
    {
        let text = format!("1. e4 a6 2. e5 d5 3. {capture} *");
        assert_eq!(games(&text), ["e4 a6 e5 d5 exd6"], "{capture}");
        assert_eq!(line(&text), "e4 a6 e5 d5 exd6", "{capture}");
    }
    assert!(games("1. e4 e5 2. N f3 *")[0].contains("'N' is not a move"));
    assert!(games("1. @e4 *")[0].contains("is a drop"));

    let catalog = Catalog::from_ini("[v:chess]\npromotedPieceType = p:r").unwrap();
    let text = "[Variant \"v\"] [FEN \"8/4P3/8/8/8/8/8/K6k w\"] 1. e7e8+! *";
    let record = Reader::new(text.as_bytes()).with_catalog(catalog).find_game(1).unwrap();
    assert!(record.final_position().unwrap().fen().starts_with("4+P3/"));
}

#[test]
fn a_line_reads_each_move_as_it_is_read_alone() {
    let ready = Game::from_position(
        first("[FEN \"1n5k/P7/8/3pP3/8/8/8/R3K1NR w KQ d6\"] *").final_position().unwrap(),
    );
    let moves = "0-0-0 000 ooo O–O–O 0–0–0 -- –– Z0 0000 @@@@ a8(Q) a8(n) a8(♕) a8/Q a7a8q a8=♕ \
                 :b8Q xd6 e5:d6 exd6e.p. EXD6E.P. ♘f3 ♘\u{fe0f}f3 Ng1–f3 NF3 -e6";
    for written in moves.split(' ') {
        let mut alone = ready.clone();
        alone.play(written).unwrap();
        for before in ["", "1.", "1...", "…", ".", "007.", ",\u{2003}", "1-0 ", "e.p. "] {
            for after in ["", "!?", "#", "†", "\u{feff}", ",", "\u{a0}e.p.", " 2.½-½"] {
                let (mut game, text) = (ready.clone(), format!("{before}{written}{after}"));
                assert_eq!(game.play_line(&text), Ok(()), "{text}");
                assert_eq!(game, alone, "{text}");
            }
        }
    }
    assert_eq!(line("1. e4 1-0 e5 1. Nf3"), "e4 e5 Nf3");
}

#[test]
fn a_faulty_line_is_pointed_at_and_plays_nothing() {
    for (text, message, part) in [
        ("e4 {a} e5 (c5) 2.Ke3!? $2", "ply 3: 'Ke3!?' is illegal", "Ke3!?"),
        ("e4 {open e5", "ply 2: a comment is never closed", "{open e5"),
        ("e4 (d4 (c4) e5", "ply 2: a variation is never closed", "("),
        ("e4; e5; Nf3", "ply 2: '; e5; Nf3' is not a move", "; e5; Nf3"),
        ("1. e4 e5; 2. Nf3", "ply 3: '; 2. Nf3' is not a move", "; 2. Nf3"),
        ("e4 e5 N f3", "ply 3: 'N' is not a move", "N"),
        ("5254 5755", "ply 1: '5254' is not a move", "5254"),
        ("e4 e5) Nf3", "ply 3: ')' closes nothing", ")"),
        ("[FEN \"8/8 w\"] e4", "ply 1: '[FEN \"8/8 w\"]' is not a move", "[FEN \"8/8 w\"]"),
    ] {
        let mut game = Game::new(Variant::chess());
        let error = game.play_line(text).unwrap_err();
        assert!(error.message().starts_with(message), "{error}");
        assert_eq!(&text[error.span().unwrap()], part);
        assert_eq!(game, Game::new(Variant::chess()));
    }
}

/// After these moves White may castle.
const ITALIAN: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";

#[test]
fn every_result_ends_its_game_and_is_no_move() {
    let (wins, halves, losses) = (["1", "+"], ["½", "1/2"], ["0", "-", "–", "—"]);
    let points: [(&[&str], &[&str]); 6] = [
        (&wins, &losses),
        (&losses, &wins),
        (&halves, &halves),
        (&halves, &losses),
        (&losses, &halves),
        (&losses, &losses),
    ];
    let mut results = ["WHITEWIN", "BLACKWIN", "DRAW", "0.5-0.5"].map(String::from).to_vec();
    for (whites, blacks) in points {
        for (white, black) in whites.iter().flat_map(|w| blacks.iter().map(move |b| (w, b))) {
            results.extend(["-", "–", "—", "_", ":"].map(|sign| format!("{white}{sign}{black}")));
        }
    }
    for result in results {
        let tag = format!("[Result \"{result}\"]");
        let text = format!("{tag}\n{ITALIAN} {result} {{late}}\n{tag} {result}\n\n1. d4 *");
        assert_eq!(games(&text), ["e4 e5 Nf3 Nf6 Bc4 Bc5", "", "d4"], "{result}");
    }
    assert_eq!(games("1. d4 +--\n1. c4 1/2-0\n1. f4"), ["d4", "c4", "f4"]);
    assert_eq!(games("1. e4 --+ 2. d4 e5 3. --+ *"), ["e4 -- d4 e5 --"]);
    assert_eq!(line("e4 --+"), "e4 --");
}

#[test]
fn castling_and_signs_within_a_game_are_no_result() {
    for (tag, end, moves) in [
        ("0-0", "0-0", ""),
        ("-:-", "0–0 (both absent)\n\n---", ""),
        ("0-0", "4. 0-0", " O-O"),
        ("0-0", "4. 0-0 0-0", " O-O"),
        ("0-0", "0-0 {safe} 0-0 0-0", " O-O O-O"),
        ("0-0", "4. 0-0 0-0 5. d3 0-0", " O-O O-O d3"),
        ("0-0", "0-0 *", " O-O"),
        ("0-0", "0-0!", " O-O"),
        ("1-0", "4. 0-0 0-0", " O-O O-O"),
        ("*", "0-0", " O-O"),
        ("+--", "+-- 4. d3 -:+ d6 --- -- +--", " d3 d6 --"),
    ] {
        let text = format!("[Result \"{tag}\"]\n\n{ITALIAN} {end}\n");
        assert_eq!(games(&text), [format!("e4 e5 Nf3 Nf6 Bc4 Bc5{moves}")], "{text}");
    }
    assert_eq!(line(&format!("{ITALIAN} 0-0 0-0")), "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O");
    assert_eq!(games("---\n[Event \"A\"]\n---\n1. e4 *\n\n\n---\n\n1. d4 *"), ["A: e4", "d4"]);
    let before_prose = games(&format!("[Result \"0-0\"] {ITALIAN} 0-0\n\nRound two"));
    assert_eq!(before_prose[0], "e4 e5 Nf3 Nf6 Bc4 Bc5");
}

#[test]
fn a_tag_may_be_spread_over_lines() {
    for tag in [
        "[FEN\n\"k7/8/8/8/8/8/8/K7 w - - 0 1\"]",
        "[\nFEN \"k7/8/8/8/8/8/8/K7 w - - 0 1\"]",
        "[FEN \"k7/8/8/8/8/8/8/K7 w - - 0 1\"\n]",
        "[FEN \"k7/8/8/8/8/8/8/K7 w\n  - - 0 1\"]",
        "[\r\n FEN\r\n\r\n\t\"k7/8/8/8/8/8/8/K7 w - - 0 1\"\r\n]",
    ] {
        let text = format!("[Event \"A\"]\n{tag}1. Kb2\n{tag}\n[Event \"B\"]\n\n1. Ka2 *");
        assert_eq!(games(&text), ["A: Kb2", "B: Ka2"], "{tag}");
        assert_eq!(first(&text).tag("FEN"), Some("k7/8/8/8/8/8/8/K7 w - - 0 1"));
    }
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
        ("[FEN\nk7/8/8/8/8/8/8/K7 w - - 0 1]\n[Round \"1\"]\n*", "line 3: game 1: '[FEN\\nk7/8"),
        ("stray\n[Round \"1\"]\n*", "line 3: game 1: this line among the tags is not a tag"),
        ("[Variant \"Ataxx\"]\n1. d4 *", "line 1: game 1: "),
        ("[FEN \"8/8 w\"]\n1. d4 *", "line 1: game 1: its FEN tag: "),
    ] {
        for next in ["1. c4 *", "1. c4 {fine} *"] {
            let all = games(&format!("[Event \"A\"]\n\n{movetext}\n\n[Event \"B\"]\n\n{next}\n"));
            assert!(all[0].starts_with(fault), "{all:?}");
            assert_eq!(all[1..], ["B: c4"]);
        }
    }
    let late = games("[Round \"1\"]\n\n[Site \"?\"] ) [Round \"2\"]");
    assert_eq!(late, ["", "line 3: game 2: ')' closes nothing"]);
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
fn variants_go_by_the_names_that_other_programs_use() {
    let start = |name: &str| first(&format!("[Variant \"{name}\"] *")).final_position();
    for (variant, names) in [
        ("chess", "Standard,Classical,Normal,Illegal"),
        ("fischerandom", "Chess 960,Fischer Random,wild/0,wild/8a"),
        ("atomic", "Atomic Chess,atom"),
        ("antichess", "Anti,Anti chess"),
        ("giveaway", "Give away,Giveaway Chess"),
        ("suicide", "Suicide Chess"),
        ("horde", "Horde Chess"),
        ("racingkings", "Race,Racing,Racing Kings"),
        ("3check", "3-check,Three Check Chess"),
        ("crazyhouse", "Crazy House,House,ZH,Crazyhouse960"),
        ("kingofthehill", "KOTH,King of the Hill"),
    ] {
        for name in names.split(',') {
            assert_eq!(start(name).unwrap().variant().name(), variant);
        }
    }
    assert_eq!(start("Flipello").unwrap_err().kind(), ErrorKind::Unsupported);
    assert!(start("Crazyhouse960").unwrap().variant().is_chess960());
}

#[test]
fn each_warning_has_its_kind() {
    use WarningKind::{
        ConflictingTags, DroppedCastlingRight, MissingResult, SkippedText, WrongMoveNumber,
    };
    let usual = format!("[SetUp \"0\"] [FEN \"{}\"] *", Variant::chess().start().fen());
    for (text, kind) in [
        (r#"[SetUp "1"] 1. e4 *"#, Some(ConflictingTags)),
        (r#"[SetUp "1"] [FEN ""] 1. e4 *"#, Some(ConflictingTags)),
        (r#"[Variant "From Position"] 1. e4 *"#, Some(ConflictingTags)),
        (r#"[Variant "Chess960"] 1. e4 *"#, Some(ConflictingTags)),
        (r#"[SetUp "0"] [FEN "k7/8/8/8/8/8/8/K7 w"] 1. Kb2 *"#, Some(ConflictingTags)),
        (r#"[SetUp "1"] [FEN "k7/8/8/8/8/8/8/K7 w"] 1. Kb2 *"#, None),
        (r#"[SetUp "0"] [Variant "Atomic"] 1. e4 *"#, None),
        (&usual, None),
        (r#"[FEN "k7/8/8/8/8/8/8/K7 w K"] *"#, Some(DroppedCastlingRight)),
        ("A title\n\n1. e4 *", Some(SkippedText)),
        ("1. e4 e5 3. d4 *", Some(WrongMoveNumber)),
        ("1. e4 e5 1. d4 *", Some(MissingResult)),
    ] {
        let mut reader = Reader::new(text.as_bytes());
        reader.find_game(1).unwrap().game().unwrap();
        let kinds: Vec<_> = reader.warnings().iter().map(|warning| warning.kind()).collect();
        assert_eq!(kinds, kind.as_slice(), "{text}");
    }
}

#[test]
fn a_game_can_be_played_up_to_its_fault() {
    let record = first("1. e4 e5 2. Ke3 {open");
    assert_eq!(record.game_until(2).unwrap().moves().len(), 2);
    assert_eq!(record.game_until(3).unwrap_err().kind(), ErrorKind::IllegalMove);
    for (text, plies, fault) in [
        ("1. e4 e5 *", 2, None),
        ("1. e4 e5 2. Ke3 Nc6 {open", 2, Some(ErrorKind::IllegalMove)),
        ("1. e4 ) e5 2. Ke3", 1, Some(ErrorKind::Malformed)),
        ("1. e4 e5 {open", 2, Some(ErrorKind::Malformed)),
        ("1. e5", 0, Some(ErrorKind::IllegalMove)),
    ] {
        let (game, error) = first(text).game_until_fault().unwrap();
        assert_eq!((game.moves().len(), error.map(|error| error.kind())), (plies, fault), "{text}");
    }
    for text in ["[FEN \"8/8\"] 1. e4", "[FEN \"8/8\n1. e4"] {
        assert_eq!(first(text).game_until_fault().unwrap_err().kind(), ErrorKind::Malformed);
    }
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
        "+",
        "0-0",
        "0",
        "…",
        "[Result \"0-0\"]",
    ];
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..24)).map(|_| *rng.choice(&parts).unwrap()).collect();
        games(&text);
        if let Err(error) = Game::new(Variant::chess()).play_line(&text) {
            assert!(text.get(error.span().unwrap()).is_some(), "{text:?}");
        }
    }
}

#[test]
fn the_quick_way_through_usual_moves_reads_what_the_lexer_does() {
    let words = "Nf3 Nf6 Ng1+ Ng8# e4 Qa1xb2+ Qa1xb10 e8=Q O-O N e4! e4+- e4;5 e4[5 e4{5} e4}5 e(5) é4 e4é5 \
        E+ e4,e5 P*5e 1. 2. 2... 12. 12... 100. 02. 2.. 2.e4 ... 2 1-0 0-0 * {a} {{b} { } (e4) $1";
    let (words, mut rng) = (Vec::from_iter(words.split_whitespace()), fastrand::Rng::with_seed(16));
    for _ in 0..5000 {
        let chosen: Vec<&str> = (0..12).map(|_| *rng.choice(&words).unwrap()).collect();
        // After two spaces no token is usual.
        let [quick, plain] = [" ", "  "].map(|space| {
            let text =
                format!("[Event \"a\"] 1. a3 a6{space}{}\n{}", chosen.join(space), " ".repeat(8));
            let plies = Reader::new(text.as_bytes()).map(|record| record.unwrap().plies());
            let told = told(text.as_bytes())
                .into_iter()
                .filter(|line| !line.contains("skipped") && !line.contains("not a tag"));
            (Vec::from_iter(plies), Vec::from_iter(told))
        });
        assert_eq!(quick, plain, "{chosen:?}");
    }
}
