//! The commands about a position, and `replay`.

mod common;

use std::fs;

use common::{answer, json, refusal, run, run_with_input};
use serde_json::json;

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/samples/games.pgn");
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const BATTERY: &str = "4k3/8/8/8/8/8/R7/R3K3 w - - 0 1";

#[test]
fn show_has_three_styles() {
    assert!(answer(&["show"]).ends_with("a b c d e f g h\nwhite to move"));
    assert!(answer(&["show", "--style", "grid"]).ends_with("\n| R | N | B | Q | K | B | N | R |"));
    assert_eq!(answer(&["show", "--style", "fen"]), START);
    let mate = json(&["show", "--moves", "1. f3 e5", "--moves", "g2g4 Qh4#"]);
    assert_eq!([&mate["turn"], &mate["outcome"], &mate["winner"]], ["white", "checkmate", "black"]);
    assert_eq!(mate["check"], true);
    assert_eq!(mate["kings"], json!({"white": ["e1"], "black": ["e8"]}));
}

#[test]
fn a_suspect_position_loads_with_a_warning() {
    let run = run(&["show", "--fen", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1"]);
    assert!(run.status == 0 && run.stderr.starts_with("warning: --fen: "), "{run:?}");
}

#[test]
fn messages_name_the_way_out() {
    let shuffled = "nbbrknrq/pppppppp/8/8/8/8/PPPPPPPP/NBBRKNRQ w KQkq - 0 1";
    assert!(run(&["show", "--fen", shuffled]).stderr.contains("add --chess960"));
    assert!(refusal(&["perft", "2", "--threads", "0"]).contains("from 1 up"));
    assert!(run(&["show", "-o", "no/such.svg"]).stderr.contains("its folder does not exist"));
}

#[test]
fn a_pgn_gives_any_game_and_ply_and_moves_come_last() {
    let fen = |options: &[&str]| answer(&[&["show", "--style", "fen"], options].concat());
    assert_eq!(fen(&["--pgn", GAMES, "--ply", "0"]), START);
    let chosen = ["--moves", "Be7", "--pgn", GAMES, "--game", "2", "--ply", "5"];
    assert_eq!(fen(&chosen), fen(&["--moves", "e4 e5 Nf3 d6 Bc4 Be7"]));
    assert!(refusal(&["show", "--pgn", GAMES, "--game", "3"]).contains("the last is game 2"));
    assert!(refusal(&["show", "--pgn", GAMES, "--ply", "34"]).contains("the last is ply 33"));
    assert!(refusal(&["show", "--pgn", GAMES, "--fen", START]).contains("cannot be used with"));
    assert!(refusal(&["show", "--ply", "1"]).contains("--pgn"));
}

#[test]
fn moves_come_in_san_uci_or_json() {
    assert_eq!(answer(&["moves"]).lines().count(), 20);
    assert_eq!(answer(&["moves", "g1"]), "Nf3\nNh3");
    assert_eq!(answer(&["moves", "7,1", "--uci"]), "g1f3\ng1h3");
    let double = json!({"san": "e4", "uci": "e2e4", "piece": "pawn", "side": "white", "from": "e2",
                        "to": "e4", "kind": "double-step", "promotion": null, "gated": null, "wall": null});
    assert_eq!(json(&["moves", "e2"])["moves"][1], double);
    let none = run(&["moves", "g8"]);
    assert_eq!((none.status, none.stdout.as_str()), (0, ""));
    assert!(none.stderr.contains("white's turn"));
    assert!(refusal(&["moves", "j9"]).contains("off the 8x8 board"));
}

#[test]
fn attackers_of_a_king_are_the_enemys() {
    assert_eq!(answer(&["attackers", "black-king", "--moves", "e4 f5 Qh5"]), "h5 white queen");
    assert_eq!(json(&["attackers", "white-king"])["attackers"], json!([]));
    assert_eq!(answer(&["attackers", "white-king", "--by", "white"]), "d1 white queen");
    let behind = answer(&["attackers", "a8", "--xray", "--fen", BATTERY]);
    assert_eq!(behind, "a2 white rook\na1 white rook (x-ray)");
    let two = ["attackers", "white-king", "--fen", "8/8/8/8/8/8/8/K6K w - - 0 1"];
    assert!(refusal(&two).contains("white has 2 kings: a1, h1"));
}

#[test]
fn history_follows_a_piece_to_its_capture() {
    let bishop = json(&["history", "c4", "--moves", "e4 e5 Bc4"]);
    assert_eq!([&bishop["piece"], &bishop["side"], &bishop["origin"]], ["bishop", "white", "f1"]);
    assert_eq!(bishop["moves"][0]["traversed"], json!(["e2", "d3"]));
    assert_eq!(
        answer(&["history", "g1", "--origin", "--moves", "Nf3 e5 Nxe5 d6 a3 dxe5"]),
        "white knight from g1\nply 1: g1 -> f3\nply 3: f3 -> e5 (capture)\nply 6: captured on e5"
    );
    assert!(refusal(&["history", "e4"]).contains("e4"));
}

#[test]
fn perft_ends_with_the_total() {
    assert_eq!(answer(&["perft", "4", "--threads", "2"]), "197281");
    assert_eq!(answer(&["perft", "0", "--divide"]), "1");
    let divided = answer(&["perft", "2", "--divide"]);
    assert!(divided.starts_with("a2a3: 20\n") && divided.ends_with("\n400"));
    assert_eq!(json(&["perft", "3", "--variant", "capablanca"])["nodes"], 25228);
}

#[test]
fn control_counts_top_rank_first() {
    assert_eq!(json(&["control"])["white"][5], json!([2, 2, 3, 2, 2, 3, 2, 2]));
    assert_eq!(json(&["control", "--fen", BATTERY])["white"][0][0], 1);
    assert_eq!(json(&["control", "--fen", BATTERY, "--xray"])["white"][0][0], 2);
}

#[test]
fn a_refused_variant_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("variants.ini");
    fs::write(
        &path,
        "[slow:chess]\r\ndoubleStep = false\r\n[drops:chess]\r\nflipEnclosedPieces = ataxx",
    )
    .unwrap();
    let path = path.to_str().unwrap();
    let list = json(&["variants", "--variants", path]);
    let entry = |name: &str| list.as_array().unwrap().iter().find(|v| v["name"] == name).unwrap();
    assert_eq!(
        (&entry("slow")["supported"], &entry("slow")["reason"]),
        (&json!(true), &json!(null))
    );
    assert!(entry("drops")["reason"].as_str().unwrap().contains("flipEnclosedPieces"));
    assert_eq!(answer(&["perft", "1", "--variants", path, "--variant", "slow"]), "12");
    let refused = refusal(&["moves", "--variants", path, "--variant", "drops"]);
    assert!(refused.contains("variants.ini: line 4: "), "{refused}");
    assert!(answer(&["variants", "capablanca"]).contains("archbishop"));
}

#[test]
fn show_ends_with_how_the_game_stands() {
    for (moves, status) in [
        ("1 e4 $1 {best} e5 ½–½", "white to move"),
        ("f3 e5 g4 Qh4", "black wins by checkmate"),
        ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "white to move; draw by repetition, if claimed"),
    ] {
        assert_eq!(answer(&["show", "--moves", moves]).lines().last(), Some(status));
    }
}

#[test]
fn each_command_draws_its_own_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer.svg");
    let commands: [&[&str]; 6] = [
        &["show"],
        &["show", "--flip"],
        &["moves", "e8"],
        &["attackers", "e8"],
        &["history", "e6"],
        &["control"],
    ];
    let pictures = commands.map(|command| {
        let options = ["--pgn", GAMES, "--ply", "29", "-o", path.to_str().unwrap()];
        answer(&[command, &options].concat());
        fs::read_to_string(&path).unwrap()
    });
    assert_eq!(std::collections::HashSet::from(pictures).len(), commands.len());
}

#[test]
fn replay_goes_on_after_a_faulty_game() {
    let text =
        "[White \"A\"]\n1. e4 *\n\n1. e4 e5\n2. Ke3 *\n[Variant \"Ataxx\"] *\n\n[White \"B\"] *";
    let run = run_with_input(&["replay", "-", "--json"], text.as_bytes());
    let games: Vec<serde_json::Value> = run.stdout.lines().map(|l| l.parse().unwrap()).collect();
    assert_eq!((run.status, games.len(), &games[0]["plies"]), (2, 2, &json!(1)));
    assert_eq!(
        games[1],
        json!({"game": 4, "line": 8, "tags": {"White": "B"}, "plies": 0, "fen": START})
    );
    assert!(run.stderr.contains("line 5: game 2: ply 3: "), "{run:?}");
    assert!(run.stderr.contains("line 6: game 3: "), "{run:?}");
}

#[test]
fn chess960_holds_for_games_that_name_their_variant() {
    let fen = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1";
    let text = format!("[Variant \"Atomic\"] [FEN \"{fen}\"] 1. O-O *");
    let castled = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRRKN b kq - 1 1\n";
    for command in [&["replay", "-"][..], &["show", "--style", "fen", "--pgn", "-"]] {
        let run = run_with_input(&[command, &["--chess960"]].concat(), text.as_bytes());
        assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (castled, ""));
        assert_eq!(run_with_input(command, text.as_bytes()).status, 2);
    }
}

#[test]
fn replay_refuses_what_is_no_pgn() {
    assert_eq!(run_with_input(&["replay", "-"], b"").status, 0);
    assert_eq!(run_with_input(&["replay", "-"], b"Dear diary").status, 2);
    assert!(run_with_input(&["replay", "-"], b"\x1f\x8b\x08\0").stderr.contains("gzip"));
    assert_eq!(run(&["replay", "no-such-file.pgn"]).status, 1);
}

#[test]
fn hands_drops_gates_and_walls_are_in_json() {
    let line = ["--variant", "crazyhouse", "--moves", "e4 d5 exd5 Qxd5"];
    let shown = json(&[&["show"], &line[..]].concat());
    assert_eq!(shown["hands"], json!({"white": {"pawn": 1}, "black": {"pawn": 1}}));
    let moves = json(&[&["moves"], &line[..]].concat());
    let drop = moves["moves"].as_array().unwrap().iter().find(|it| it["san"] == "P@e4").unwrap();
    assert_eq!([&drop["kind"], &drop["from"], &drop["to"]], ["drop", "e4", "e4"]);
    assert_eq!(json(&[&["history", "e2", "--origin"], &line[..]].concat())["holder"], "black");
    assert_eq!(json(&["moves", "e2", "--variant", "duck"])["moves"][0]["wall"], "e2");
    assert!(!json(&["moves", "g1", "--variant", "seirawan"])["moves"][1]["gated"].is_null());
}

#[test]
fn a_notation_must_be_one_of_the_game() {
    assert_eq!(answer(&["moves", "a4", "--variant", "xiangqi", "--notation", "wxf"]), "P9+1");
    assert!(refusal(&["moves", "--notation", "usi"]).contains("shogi"));
    assert!(refusal(&["show", "--style", "sfen"]).contains("shogi"));
}

#[test]
fn ranks_from_zero_get_a_note() {
    let run = run_with_input(&["replay", "-", "--variant", "xiangqi"], b"1. h2e2 h9g7 *");
    assert!(run.status == 0 && run.stderr.starts_with("note: "), "{run:?}");
}

#[test]
fn a_pawn_drop_is_judged_quickly_among_many_kings() {
    let fen = "kkkkkkkk1/9/9/9/9/9/9/9/KKKKKKKK1[PPPPPPPPpppppppp] w";
    let moves = answer(&["moves", "--variant", "shogi", "--uci", "--fen", fen]);
    // Any king can take a pawn that checks it, so none of the 64 drops is mate.
    assert_eq!(moves.lines().filter(|it| it.starts_with("P@")).count(), 64);
}

#[test]
fn other_letters_leave_the_other_notations_alone() {
    let after = |variant, moves, letters: &[&str]| {
        answer(
            &[&["show", "--style", "fen", "--variant", variant, "--moves", moves], letters]
                .concat(),
        )
    };
    for (variant, moves) in [("shogi", "7g7f"), ("xiangqi", "C2=5"), ("seirawan", "g1f3h")] {
        assert_eq!(after(variant, moves, &["--letters", "KDTLS"]), after(variant, moves, &[]));
    }
    assert_eq!(
        after("chess", "e4 e5 re2", &["--letters", "RDTFC"]),
        after("chess", "e4 e5 Ke2", &[])
    );
    assert!(refusal(&["show", "--letters", "KDTLS", "--moves", "e4 e5 D f3"]).contains("'D'"));
}

#[test]
fn what_would_be_lost_beside_a_fen_is_named() {
    assert!(refusal(&["show", "--fen", "4k3/8/8/8/8/8/8/4K3 w - - 5x 9;"]).contains("'5x'"));
    assert!(run(&["show", "--fen", START, "--ply", "3"]).stderr.contains("no effect with --fen"));
}
