//! Games with variations and annotations: read, edited and written.

use std::time::Duration;

use destrier::notation::{Catalog, Notation};
use destrier::pgn::{Arrow, ArrowColor, Eval, GameTree, Node, Reader};
use destrier::{ErrorKind, Game, Variant};
use fastrand::Rng;

#[track_caller]
fn read(text: &str) -> GameTree {
    let mut reader = Reader::new(text.as_bytes());
    let tree = reader.find_game(1).and_then(|record| record.tree());
    assert!(reader.next().is_none(), "{text}");
    tree.unwrap_or_else(|error| panic!("{error:#}\n{text}"))
}

/// The moves of a tree as they are written, on one line.
fn moves(tree: &GameTree) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[track_caller]
fn rewritten(text: &str) -> String {
    let tree = read(text);
    assert_eq!(read(&tree.to_string()), tree);
    moves(&tree)
}

#[test]
fn annotations_go_to_their_moves() {
    for (text, expected) in [
        ("{intro} 1. e4!? += e5?? $201 N", "{ intro } 1. e4 $5 $14 e5 $4 $201 $146 *"),
        ("1. e4 {a}{b} (1. d4 {c}) {d} e5", "1. e4 { a b d } (1. d4 { c }) 1... e5 *"),
        ("1. e4 ({or} $142 1. d4 (1. c4)) e5", "1. e4 ( { or } 1. d4 $142) (1. c4) 1... e5 *"),
        ("1. e4 {a} 1... {b} e5", "1. e4 { a } 1... { b } e5 *"),
        ("1. e4 ({empty}) e5 2. {cut}", "1. e4 { empty } 1... e5 { cut } *"),
        ("1. e4 e5 1-0 {Black resigns}", "1. e4 e5 { Black resigns } 1-0"),
        (
            "1. e4 ; short\n% skipped\ne5 [%clk 5:00] ½-½",
            "1. e4 { short } 1... e5 { [%clk 0:05:00] } 1/2-1/2",
        ),
        ("1. e4 (1. Nf3 -- 2. g3 1-0) e5 +--", "1. e4 (1. Nf3 -- 2. g3) 1... e5 1-0"),
        ("[Variant \"Duck\"] 1. e4,e5 (1. d4,d5 a6,a5)", "1. e4,e5 (1. d4,d5 a6,a5) *"),
        ("1. e4 e5\n1-0\n{on time}\n", "1. e4 e5 { on time } 1-0"),
        ("[Result \"+/-\"] 1. Nf3 <=> =/= +/-", "1. Nf3 $132 *"),
        (
            "1. e4 d5 2. ed c6 3. dxc a6 4. cb h6 5. ba=Q",
            "1. e4 d5 2. exd5 c6 3. dxc6 a6 4. cxb7 h6 5. bxa8=Q *",
        ),
        ("position startpos moves e2e4 e7e5", "1. e4 e5 *"),
    ] {
        assert_eq!(rewritten(text), expected);
    }
}

#[test]
fn commands_become_fields_and_others_stay_text() {
    let tree = read(
        "1. e4 {good [%clk 1:02:03.5] [%eval #-3,20][%emt 0.25] [%csl Gd4] [%cal Re2e4, Ba1a10]
        [%clk 0:00:01] [%tqu x] [%cal nonsense]}",
    );
    let notes = &tree[tree.children(tree.root())[0]];
    assert_eq!(notes.clock, Some(Duration::from_millis(3_723_500)));
    assert_eq!(notes.elapsed, Some(Duration::from_millis(250)));
    assert_eq!(notes.eval, Some(Eval::from_mate(-3).with_depth(20)));
    let arrows = notes.arrows.iter().map(|it| format!("{} {}{}", it.color(), it.from(), it.to()));
    assert_eq!(Vec::from_iter(arrows), ["green d4d4", "red e2e4", "blue a1a10"]);
    assert_eq!(notes.comment(), "good [%clk 0:00:01] [%tqu x] [%cal nonsense]");
    assert_eq!(read(&tree.to_string()), tree);
}

#[test]
fn no_comment_and_no_tag_breaks_the_file() {
    let mut tree = read("1. e4 e5");
    let e4 = tree.children(tree.root())[0];
    tree[e4].set_comment("a } 1... d5 {\n\n[Event \"b\"]");
    tree.set_tag("White", "\"]\n[Black \\ ”] x").unwrap();
    assert!(tree.to_string().ends_with("\n1. e4 ; a } 1... d5 { [Event \"b\"]\n1... e5 *\n"));
    assert_eq!(read(&tree.to_string()).tag("White"), Some("\"] [Black \\ ”] x"));
    for name in ["", "two words", "a\"", "FEN", "variant"] {
        assert_eq!(tree.set_tag(name, "x").unwrap_err().kind(), ErrorKind::Invalid, "{name}");
    }
}

#[test]
fn the_tags_lead_any_reader_to_the_same_game() {
    let xiangqi = "[Game \"Chinese Chess\"] [Format \"ICCS\"] [White \"A\"] 1. H2-E2 H9-G7 0-1";
    let written = read(xiangqi).to_string();
    assert_eq!(
        written,
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A\"]\n\
         [Black \"?\"]\n[Result \"0-1\"]\n[Game \"Chinese Chess\"]\n[Variant \"xiangqi\"]\n\n\
         1. Che3 Hg8 0-1\n"
    );
    for notation in [Notation::Uci, Notation::Iccs, Notation::Wxf, Notation::Chinese] {
        assert_eq!(read(&read(xiangqi).to_pgn(notation).unwrap()).to_string(), written);
    }
    let shuffled = GameTree::new(Variant::builtin("atomic").unwrap().chess960_start(0).unwrap());
    assert_eq!(shuffled.tag("Variant"), Some("atomic960"));
    assert_eq!(read(&shuffled.to_string()).start(), shuffled.start());

    let mut mate = Game::new(Variant::chess());
    mate.play_line("f3 e5 g4 Qh4").unwrap();
    assert_eq!(moves(&GameTree::from(&mate)), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn a_fault_in_a_variation_has_its_place_and_spares_the_main_line() {
    let record = Reader::new(&b"1. e4 e5\n(1... c5 2. Ke3) 2. Nf3"[..]).find_game(1).unwrap();
    let error = record.tree().unwrap_err();
    assert_eq!(error.line(), Some(2));
    assert!(
        error.message().starts_with("game 1: ply 3 of a variation: 'Ke3' is illegal"),
        "{error}"
    );
    assert_eq!(moves(&record.tree_without_variations().unwrap()), "1. e4 e5 2. Nf3 *");
    assert_eq!(moves(&record.tree_until(1).unwrap()), "1. e4 *");
    for text in ["(1. d4) 1. e4", "1. e4 ((1. d4) 1. c4)", "1. e4 $65536"] {
        assert!(Reader::new(text.as_bytes()).find_game(1).unwrap().tree().is_err(), "{text}");
    }
}

#[test]
fn a_fault_in_a_variation_loses_no_comment_before_it() {
    let mut reader = Reader::new("1. e4 {first} (1. d4 } d5) e5 *".as_bytes());
    let tree = reader.find_game(1).unwrap().tree_until(1).unwrap();
    assert_eq!(moves(&tree), "1. e4 { first } (1. d4) *");
}

#[test]
fn a_game_from_a_position_keeps_its_variant_whatever_other_tags_say() {
    let mut tree = read("[Variant \"From Position\"] [FEN \"k7/8/8/8/8/8/8/K7 w - - 0 1\"] Kb1");
    tree.set_tag("Game", "Shogi").unwrap();
    assert_eq!(read(&tree.to_string()).tag("Variant"), Some("chess"));
}

#[test]
fn tags_that_would_be_false_are_mended_or_warned_of() {
    let text = "[Result \"1-0\"] [PlyCount \"2\"] [FEN \"k7/8/8/8/8/8/8/K7 w KQ\"] Kb1 Kb8 0-1";
    let mut reader = Reader::new(text.as_bytes());
    let record = reader.find_game(1).unwrap();
    assert!(reader.warnings().iter().any(|it| it.message().contains("disagrees with its Result")));
    let mut tree = record.tree_until(1).unwrap();
    let tags = ["Result", "PlyCount", "FEN"].map(|name| tree.tag(name));
    assert_eq!(tags, [Some("*"), None, Some("k7/8/8/8/8/8/8/K7 w - - 0 1")]);
    record.tags().try_for_each(|(name, value)| tree.set_tag(name, value)).unwrap();
    assert!(
        tree.set_tag("Variant", "Standard").is_ok() && tree.set_tag("Variant", "Atomic").is_err()
    );
}

#[test]
fn a_tree_is_edited() {
    let mut tree = read("1. e4 {[%clk 0:01:00]} (1. d4! {x}) (1. c4) e5");
    let [e4, d4, c4] = tree.children(tree.root()).try_into().unwrap();
    let e5 = tree.move_at(tree.children(e4)[0]).unwrap();
    assert_eq!(tree.add_moves(d4, [e5, e5]).unwrap_err().kind(), ErrorKind::IllegalMove);
    let english = tree.add_move(c4, e5).unwrap();
    tree.promote(c4);
    tree.remove(e4);
    tree.remove_comments();
    assert_eq!(moves(&tree), "1. c4 (1. d4 $1) 1... e5 *");
    assert_eq!(tree.game(english).position(), &tree.position(english));
    assert!(tree.add_move(e4, e5).is_err() && tree.add_line(english, "g3 (g5)", None).is_err());
    let end = tree.add_line(english, "{then} g3! (Nc3 {or}) h6", None).unwrap();
    assert_eq!(
        moves(&tree),
        "1. c4 (1. d4 $1) 1... e5 2. { then } g3 $1 (2. Nc3 { or }) 2... h6 *"
    );
    assert_eq!(tree.line_after(tree.root()).last(), Some(end));
    let is_right = |(node, position): &(Node, _)| tree.position(*node) == *position;
    assert_eq!(tree.walk().filter(is_right).count(), 7);
}

#[test]
fn a_long_game_and_deep_variations_need_no_deep_stack() {
    let long = read(&"Nf3 Nf6 Ng1 Ng8 ".repeat(25_000));
    assert!(read(&long.to_string()) == long);
    let turn = "(Nf3 Nh6 (Nf6 Ne5 (Ng1 Nd5 (Ng8 e4 ";
    let deep = format!("e4 {}{}", turn.repeat(250), ")".repeat(1000));
    assert_eq!(rewritten(&deep).matches('(').count(), 1000);
    let wide = read(&format!("e4 {}", "{a} (d4) ".repeat(20_000)));
    assert_eq!(wide.children(wide.root()).len(), 20_001);
}

fn random_text(rng: &mut Rng) -> String {
    const PARTS: [&str; 24] = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "[%",
        "%",
        ";",
        "\"",
        "”",
        "\\",
        "\n",
        "\n\n1.",
        " ",
        " ",
        " ",
        "word",
        "é♞",
        "1-0",
        "[%clk 0:01:02]",
        "[Event \"x\"]",
        "\u{feff}",
        "a longer run of words",
    ];
    (0..rng.usize(..12)).map(|_| *rng.choice(&PARTS).unwrap()).collect()
}

fn annotate(tree: &mut GameTree, node: Node, rng: &mut Rng) {
    let squares: Vec<_> = tree.start().bounds().squares().take(3).collect();
    let has_move = node != tree.root();
    let notes = &mut tree[node];
    match rng.u8(..10) {
        0 | 1 => notes.set_comment(&random_text(rng)),
        2 if has_move => notes.set_comment_before(&random_text(rng)),
        3 => notes.nags.push(rng.u16(..300)),
        4 => notes.clock = Some(Duration::from_millis(rng.u64(..10_000_000))),
        5 => notes.elapsed = Some(Duration::from_nanos(rng.u64(..))),
        6 => notes.eval = Eval::from_pawns(f64::from(rng.i16(..)) / 1000.0).ok(),
        7 => notes.eval = Some(Eval::from_mate(rng.i32(-9..9)).with_depth(rng.u32(..40))),
        _ => {
            let [from, to] = [(); 2].map(|()| *rng.choice(&squares).unwrap());
            notes.arrows.push(Arrow::new(from, to, ArrowColor::Red).unwrap());
        }
    }
}

#[test]
fn what_is_written_reads_back_as_the_same_tree() {
    let (catalog, mut rng) = (Catalog::builtin(), Rng::with_seed(16));
    let names = catalog.names().chain(["chess"; 150]);
    for variant in names.filter_map(|name| catalog.get(name).ok()) {
        let mut start = variant.start();
        for _ in 0..rng.usize(..3) {
            rng.choice(start.legal_moves()).into_iter().for_each(|it| start.play(it).unwrap());
        }
        let mut tree = GameTree::new(start);
        let mut nodes = vec![tree.root()];
        for _ in 0..60 {
            let recent = nodes[rng.usize(nodes.len().saturating_sub(3)..nodes.len())];
            let chosen = rng.choice(tree.position(recent).legal_moves());
            nodes.extend(chosen.map(|chosen| tree.add_move(recent, chosen).unwrap()));
            annotate(&mut tree, *rng.choice(&nodes).unwrap(), &mut rng);
        }
        tree.promote(*rng.choice(&nodes).unwrap());
        for name in ["Event", "Annotator"] {
            tree.set_tag(name, &random_text(&mut rng)).unwrap();
        }
        let text = tree.to_string();
        let again = read(&text);
        assert!(again == tree, "{text}\n{again}");
        let movetext = text.split_once("\n\n").unwrap().1;
        let is_sound = |line: &str| line.len() < 80 && !line.starts_with(['%', '[']);
        assert!(movetext.lines().all(is_sound), "{movetext}");
    }
}

#[test]
fn other_languages_have_other_letters() {
    let in_letters = |letters: &str, text: &str| {
        let mut reader = Reader::new(text.as_bytes()).with_letters(letters.parse().unwrap());
        reader.find_game(1).unwrap().tree().map(|tree| moves(&tree))
    };
    let fen = "[FEN \"4k3/P7/8/8/8/8/8/RNB1K2R w K\"]";
    for (letters, line) in [
        ("KDTLS", "a8=D+ Ke7 O-O (Ta7+ Kd6 Lf4+) Kd6 Sc3"),
        ("RDTFC", "a8D Re7 O-O (Ta7 Rd6 Ff4) Rd6 Cc3"),
        ("Кр,Ф,Л,С,К", "a8Ф Крe7 O-O (Лa7 Крd6 Сf4) Крd6 Кc3"),
        ("KLVOR", "a8=L Ke7 O-O (Va7 Kd6 Of4) Kd6 Rc3"),
    ] {
        let expected = "1. a8=Q+ Ke7 2. O-O (2. Ra7+ Kd6 3. Bf4+) 2... Kd6 3. Nc3 *".to_owned();
        assert_eq!(in_letters(letters, &format!("{fen} {line}")), Ok(expected));
    }
    assert_eq!(in_letters("KDTLS", "1. e4 e5 2. Be2").unwrap_err().kind(), ErrorKind::Malformed);
    let error = Game::new(Variant::chess()).play_line("Sf3").unwrap_err();
    assert!(error.help().unwrap().contains("--letters KDTLS (German)"), "{error:#}");
    for letters in ["", "KDTL", "KDTLSB", "KDTLL", "kdtls", "KDTL1"] {
        assert!(letters.parse::<destrier::notation::Letters>().is_err(), "{letters}");
    }
}

#[test]
fn no_tag_makes_a_tree_read_back_as_another_game() {
    for (name, value) in [("Game", "Shogi"), ("Format", "WXF")] {
        let mut tree = GameTree::new(Variant::chess().start());
        tree.set_tag(name, value).unwrap();
        let again = Reader::new(tree.to_string().as_bytes()).find_game(1).unwrap().tree();
        assert_eq!(again, Ok(tree));
    }
    assert!(GameTree::new(Variant::chess().start()).set_tag("SetUp", "1").is_err());
}

#[test]
fn a_tag_may_name_a_default_variant_that_no_catalog_has() {
    let own = Variant::chess().to_builder("own").build("4k3/8/8/8/8/8/8/4K3 w").unwrap();
    let mut reader =
        Reader::new("[Variant \"own\"]\n1. Kd2 *".as_bytes()).with_variant(own.clone());
    assert_eq!(reader.find_game(1).unwrap().final_position().unwrap().variant(), &own);
}
