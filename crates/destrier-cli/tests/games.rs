//! `pgn`, `replay --plies`, `show --style pgn`, and compressed files.

mod common;

use common::{answer, refusal, run, run_with_input};
use serde_json::{Value, json};

const ANNOTATED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/samples/annotated.pgn");

/// `1. e4 *` as one frame of Zstandard.
const PACKED: &[u8] = b"\x28\xb5\x2f\xfd\x20\x07\x39\x00\x001. e4 *";

fn moves(pgn: &str) -> String {
    pgn.trim().rsplit_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
fn pgn_leaves_out_what_it_is_told_to() {
    let bare = answer(&["pgn", ANNOTATED, "--no-comments", "--no-variations", "--game", "1"]);
    assert_eq!(moves(&bare), "1. e4 e5 2. Qh5 $6 Nc6 3. Bc4 Nf6 $4 4. Qxf7# 1-0");
    let whole = run(&["pgn", ANNOTATED]).stdout;
    assert_eq!(run_with_input(&["pgn", "-"], whole.as_bytes()).stdout, whole);
    assert!(refusal(&["pgn", ANNOTATED, "--game", "2"]).contains("there is no game 2"));
    assert!(refusal(&["pgn", ANNOTATED, "--notation", "usi"]).contains("is for shogi"));
}

#[test]
fn a_faulty_game_gives_no_rows_and_spoils_no_other() {
    let file = b"1. e4 e4 *\n\n1. d4 {=1+1, \"x\"} (1. d5) *";
    let csv = run_with_input(&["replay", "-", "--plies"], file);
    assert_eq!((csv.status, csv.stdout.lines().count()), (2, 2));
    assert!(csv.stdout.ends_with(" b KQkq - 0 1,,,,,\"'=1+1, \"\"x\"\"\"\n"), "{}", csv.stdout);
    let row = run_with_input(&["replay", "-", "--plies", "--json"], file).stdout;
    let row: Value = serde_json::from_str(&row).unwrap();
    assert_eq!(json!([row["game"], row["clock"], row["comment"]]), json!([2, null, "=1+1, \"x\""]));
}

#[test]
fn show_writes_the_chosen_game() {
    let show = |more: &[&str]| moves(&answer(&[&["show", "--style", "pgn"], more].concat()));
    assert_eq!(show(&["--moves", "f3 e5 g4 Dh4", "--letters", "KDTLS"]), "1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!(
        show(&["--pgn", ANNOTATED, "--ply", "1", "--moves", "c5!"]),
        "1. e4 { [%eval 0.30] [%clk 0:03:00] } 1... c5 $1 *"
    );
    assert!(show(&["--pgn", ANNOTATED]).ends_with("(3... g6 { holds }) 4. Qxf7# 1-0"));
}

#[test]
fn a_compressed_file_is_read_as_it_is() {
    assert!(run_with_input(&["replay", "-"], PACKED).stdout.contains("4P3"));
    let cut = run_with_input(&["replay", "-"], &PACKED[..12]);
    assert!(cut.status == 2 && cut.stderr.contains("cut short"), "{}", cut.stderr);
}

#[test]
fn what_is_written_is_read_back_without_a_warning() {
    let games = [
        ("[Variant \"janggi\"]\n\n1. a4a5 *", "iccs"),
        ("[Variant \"minixiangqi\"]\n\n1. a2a3 *", "iccs"),
        ("[SetUp \"1\"]\n\n1. e4 *", "san"),
    ];
    for (game, notation) in games {
        let written = run_with_input(&["pgn", "-", "--notation", notation], game.as_bytes()).stdout;
        let [first, again] =
            [game, &written].map(|it| run_with_input(&["replay", "-"], it.as_bytes()));
        assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()), "{written}");
    }
}

#[test]
fn a_fault_after_the_chosen_ply_does_no_harm() {
    let args = ["show", "--pgn", "-", "--ply", "1", "--style", "pgn"];
    assert_eq!(moves(&run_with_input(&args, b"1. e4 {first} } e5 *").stdout), "1. e4 { first } *");
}
