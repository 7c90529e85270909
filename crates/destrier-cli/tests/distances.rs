//! The commands about distances, as the command line's contract states them.

mod common;

use std::io::Read;
use std::process::{Command, Stdio};

use common::{refusal, run_with_input};
use serde_json::json;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
fn answer(line: &str) -> String {
    common::answer(&words(line))
}

#[track_caller]
fn json(line: &str) -> serde_json::Value {
    common::json(&words(line))
}

#[test]
fn answers_in_one_line() {
    for (line, expected) in [
        ("color d3", "light"),
        ("colour G5", "dark"),
        ("color -3,5", "dark"),
        ("color z1000", "dark"),
        ("distance g2 a8", "4"),
        ("distance g2 g2", "0"),
        ("distance a1 b2", "4"),
        ("distance a1 b2 --board 3x3", "unreachable"),
        ("distance --board infinite -3,5 (-4,5)", "3"),
        (
            "distance 0,0 1000000000000000000,1000000000000000000 --board infinite",
            "666666666666666668",
        ),
        ("distance d4 e2 --piece shogi-knight --side black", "1"),
        ("distance a1 c2 --piece horse --block b1 --block a2", "unreachable"),
        ("distance 0,0 -2,-1 --board infinite --block -2,-1", "unreachable"),
        ("route g2 a8", "g2 -> e3 -> d5 -> c7 -> a8"),
        ("route 1,1 b3", "1,1 -> 2,3"),
        ("route a1 b3 --board 27x8", "1,1 -> 2,3"),
        ("route a1 b3 --board infinite", "1,1 -> 2,3"),
        ("route a1 a1", "a1"),
        ("route a1 b2 --board 3 --all", "unreachable"),
        ("route a1 b2 --board 3 --count", "0"),
        ("route h1 a8 --count", "108"),
        ("route h1 a8 --count --mod 100", "8"),
        ("route h1 a8 --count --mod 9223372036854775808", "108"),
        ("route g1 e4 --moves e3 --count --mod 1", "0"),
        ("route 0,0 77,1 --board infinite --count", "1220234181784800"),
        (
            "route 0,0 1000000000000000000,500000000000000000 --board infinite --runs",
            "500000000000000000 x (2,1)",
        ),
        ("neighbors g2", "e1\ne3\nf4\nh4"),
        ("distance h1 b8 --fen 8/8/8/3q4/8/8/8/7N", "5"),
        ("distance h1 b8 --fen 8/8/8/3q4/8/8/8/7N --safe", "7"),
        ("route white-king e3 --moves e4", "e1 -> e2 -> e3"),
        ("route g8 e4 --moves e4", "g8 -> f6 -> e4"),
    ] {
        assert_eq!(answer(line), expected, "{line}");
    }
}

#[test]
fn all_routes_are_streamed() {
    assert!(answer("route g2 h2 --all").lines().any(|line| line == "g2 -> e3 -> f1 -> h2"));
    assert_eq!(answer("route h1 a8 --all").lines().count(), 108);
    let first = answer("route 0,0 4001,3 --board infinite --all --limit 3 --json");
    let distance =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["distance"].clone();
    assert_eq!(first.lines().map(distance).collect::<Vec<_>>(), [2002; 3]);
}

#[test]
fn json_fields() {
    assert_eq!(json("color 4,3"), json!({"square": "4,3", "color": "light"}));
    assert_eq!(
        json("distance a1 b2 --board 3"),
        json!({"from": "a1", "to": "b2", "distance": null})
    );
    assert_eq!(json("distance a1 b2 --explain")["method"], "knight-formula");
    assert_eq!(
        json("route a1 b3"),
        json!({"from": "a1", "to": "b3", "distance": 1, "route": ["a1", "b3"]})
    );
    assert_eq!(json("route h1 a8 --count")["count"], "108");
    assert_eq!(json("route h1 a8 --count --mod 100")["count"], "8");
    assert_eq!(json("route a1 c5 --runs")["runs"], json!([{"step": [1, 2], "times": 2}]));
    assert_eq!(json("neighbors a1")["neighbors"], json!(["b3", "c2"]));
    assert_eq!(json("map a1 --board 3")["rows"], json!([[2, 1, 4], [3, null, 1], [0, 3, 2]]));
    assert_eq!(json("map a1 --board 3 --max-distance 1")["rows"][0], json!([null, 1, null]));
    assert_eq!(json("map 0,0 --board infinite")["window"], json!(["-8,-8", "8,8"]));
    let within = json("map 0,0 --board infinite --summary --max-distance 6");
    assert_eq!(within["counts"], json!([1, 8, 32, 68, 96, 120, 148]));
    let cut = json("map 0,0 --board infinite --piece rook --summary --max-distance 1");
    assert_eq!([&cut["counts"], &cut["window"]], [&json!([1, 32]), &json!(["-8,-8", "8,8"])]);
    let summary = json("map a1 --board 3 --block c3 --summary");
    assert_eq!(
        [&summary["first"], &summary["counts"], &summary["unreachable"]],
        [&json!(0), &json!([1, 2, 2, 2]), &json!(1)]
    );
    assert!(json("pieces").as_array().unwrap().iter().any(|piece| piece["name"] == "camel"));
    let beyond_u64 =
        "distance 0,0 -1000000000000000000,1000000000000000000 --board infinite --json";
    assert!(
        answer(&format!("{beyond_u64} --piece leaps:16,15;-15,-14"))
            .ends_with(":60000000000000000000}")
    );
}

#[test]
fn a_picture_of_all_routes_shows_more_than_that_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let [first, all] = ["--all --limit 1", "--all"].map(|options| {
        let (line, path) = (format!("route g2 h2 {options} -o"), folder.path().join("routes.svg"));
        common::answer(&[&words(&line)[..], &[path.to_str().unwrap()]].concat());
        std::fs::read_to_string(path).unwrap().matches('z').count()
    });
    assert!(all > first, "{all} and {first} shapes");
}

#[test]
fn a_grid_can_come_from_standard_input() {
    let run = run_with_input(&words("route a1 c1 --piece wazir --grid -"), b"...\r\n.#.\r\n");
    assert_eq!(run.stdout, "a1 -> a2 -> b2 -> c2 -> c1\n");
}

#[test]
fn refusals_name_the_cause_and_the_way_out() {
    for (line, parts) in [
        ("distance 0,0 100,100", &["count from 1,1", "--board infinite"][..]),
        ("distance a1 j10", &["j10", "--board 10"]),
        ("distance a1 zz", &["'zz' is not a square", "g2"]),
        ("distance 0,0 9223372036854775808,0 --board infinite", &["10^18"]),
        ("distance a1 b2 --piece knigt", &["did you mean 'knight'"]),
        ("distance a1 b2 --piece BxN", &["character 2", "\n   ^"]),
        ("distance a1 b2 --piece \x1b[31m", &["\\u{1b}"]),
        ("distance a1 b2 --block a1", &["blocked"]),
        ("distance a1 b2 --block a9", &["--block", "a9"]),
        ("distance a1 b2 --safe", &["--fen"]),
        ("distance g1 f3 --moves e4 --piece camel", &["--piece cannot be used with a position"]),
        ("distance e5 f3 --moves e4", &["no piece on e5"]),
        ("route 0,0 3000000,0 --board infinite", &["10^6", "--runs"]),
        ("route h1 a8 --count --mod 0", &["from 1 to 2^63"]),
        ("route h1 a8 --count --mod 9223372036854775809", &["from 1 to 2^63"]),
        ("map 1,1 --board 1000000000 --piece rook --summary --max-distance 1", &["too many"]),
        ("route h1 a8 --mod 7", &["--count"]),
        ("route 0,0 1,0 --board infinite --piece nightrider --count", &["infinitely many"]),
        ("map a1 --board 16385", &["2^28", "--window"]),
        ("map a1 --window a1:k9", &["--window", "off the 8x8 board"]),
        ("map a1 --regions", &["--board infinite"]),
    ] {
        let message = common::refusal(&words(line));
        assert!(parts.iter().all(|part| message.contains(part)), "{line}: {message}");
    }
    assert_eq!(common::run(&words("map a1 --grid no-such-file")).status, 1);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_destrier"));
    command.args(words("route 0,0 200,1 --board infinite --all"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(answer(&format!("completions {shell}")).contains("max-distance"), "{shell}");
    }
    let manual = answer("man");
    assert!(manual.contains(".TH destrier 1") && manual.contains("DESTRIER ROUTE"));
}

#[test]
fn the_picture_beside_a_summary_shows_its_window() {
    let folder = tempfile::tempdir().unwrap();
    let [summarized, chosen] = ["--summary", "--window -12,-12:12,12"].map(|options| {
        let line = format!("map 0,0 -b infinite --max-distance 6 {options} -o");
        let path = folder.path().join("map.svg");
        let run = run_with_input(&[&words(&line)[..], &[path.to_str().unwrap()]].concat(), b"");
        assert_eq!(run.status, 0, "{run:?}");
        std::fs::read_to_string(path).unwrap()
    });
    assert_eq!(summarized, chosen);
}

#[test]
fn every_question_about_a_board_takes_wrap() {
    for (command, expected) in [
        ("distance a1 h8 --wrap both", "2"),
        ("route a1 h3 --wrap files", "a1 -> h3"),
        ("route a1 h3 --wrap files --runs", "1 x (-1,2)"),
        ("route a1 c8 --wrap ranks --count", "1"),
        ("walks a1 --length 3 --wrap both", "512"),
        ("tour --closed --count --piece W --board 5x1 --wrap files", "1"),
    ] {
        assert_eq!(answer(command).trim(), expected, "{command}");
    }
    assert!(
        refusal(&["distance", "a1", "a2", "--wrap", "both", "--board", "infinite"])
            .contains("no edges")
    );
    assert!(
        refusal(&["route", "g1", "f3", "--wrap", "both", "--variant", "chess"]).contains("--wrap")
    );
}

#[test]
fn steps_that_coincide_on_an_empty_board_count_once() {
    // A forward mao and a forward moa are four leaps there, and not the knight's eight.
    for (ends, moves) in [("1,2 3,1", "3"), ("1,1 6,3", "3")] {
        for piece in ["BfhnNfafsF", "BfhN"] {
            let line = format!("distance {ends} -b 30000x4 -p {piece}");
            assert_eq!(common::answer(&words(&line)), moves, "{line}");
        }
    }
}

#[test]
fn squares_past_the_greatest_distance_need_no_exact_answer() {
    let rows = |line: &str| common::json(&words(line))["rows"].clone();
    let hopper = "map 0,0 -b infinite -p pRW --block 3,0 --max-distance 1 --window 0,0:5,1";
    assert_eq!(rows(hopper), json!([[1, null, null, null, null, null], [0, 1, null, null, 1, 1]]));
    let far = "map 1,1 -b 1000000 --wrap both -p K --block 5,5 --max-distance 1";
    assert_eq!(rows(&format!("{far} --window 500000,1:500001,1")), json!([[null, null]]));
}

#[test]
fn betza_that_spells_a_name_is_betza() {
    let reached = |piece| common::answer(&["neighbors", "d4", "-p", piece]);
    assert_eq!(reached("mANN"), reached("NNmA"));
    assert_eq!((reached("Mann"), reached("GoldGeneral")), (reached("K"), reached("gold-general")));
}

#[test]
fn a_route_is_drawn_with_the_piece_of_its_side() {
    let file = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
    let line = format!("route a8 a6 -p pawn --side black -o {}", file.path().display());
    common::answer(&words(&line));
    assert!(std::fs::read_to_string(&file).unwrap().contains("destrier-black-pawn"));
}

#[test]
fn walls_are_named_as_the_reason_why_there_is_no_route() {
    let fen = "8/8/8/********/8/8/8/R7 w";
    let why = common::answer(&["distance", "a1", "h8", "--explain", "--fen", fen]);
    assert!(why.contains("the walls cut it off from h8"), "{why}");
}
