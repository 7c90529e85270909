//! The ways to say where things are: ranges, files of blocks, marks and walls.

mod common;

use common::{answer, refusal, run_with_input};

/// Standard output and standard error of a command, with `input` as standard input.
fn piped(line: &str, input: &str) -> (String, String) {
    let run = run_with_input(&line.split(' ').collect::<Vec<_>>(), input.as_bytes());
    (run.stdout, run.stderr)
}

#[test]
fn a_block_is_a_square_a_rectangle_or_a_list() {
    assert_eq!(answer(&["distance", "a1", "h8", "--block", "b3 c2"]), "unreachable");
    assert_eq!(answer(&["distance", "a1", "h8", "-p", "K", "--block", "c3:e5"]), "10");
    let wall = ["distance", "0,0", "-2,0", "-b", "inf", "-p", "W", "--block", "-1,-2:-1,2"];
    assert_eq!(answer(&wall), "8");
    assert!(refusal(&["distance", "a1", "h8", "--block", "b3 c3:j5"]).contains("--board 10"));
    let vast = ["distance", "0,0", "0,1", "-b", "inf", "--block", "1,1:1000000,1000000"];
    assert!(refusal(&vast).contains("limit of 2^22"));
}

#[test]
fn blocks_come_from_a_file_too() {
    assert_eq!(piped("distance a1 h8 --block b3 --blocks -", "x;y\n3;2\n").0, "unreachable\n");
    let (_, error) = piped("distance a1 h8 --blocks -", "b3\nzz\n");
    assert!(error.starts_with("error: standard input: line 2: 'zz' is not a square"), "{error}");
    let (_, error) = piped("distance --batch - --blocks -", "");
    assert_eq!(error, "error: --batch and --blocks cannot both be standard input\n");
}

#[test]
fn marks_name_squares_everywhere() {
    let maze = "K#T\n.M.\n...\n";
    let note = "note: standard input: the marks are K = a3; M = b2; T = c3\n";
    assert_eq!(piped("route K T -p K --grid -", maze), ("a3 -> b2 -> c3\n".into(), note.into()));
    assert_eq!(piped("distance K T -p K --grid - --block M", maze).0, "4\n");
    assert_eq!(piped("neighbors K -p W --grid -", maze).0, "a2\n");
    let (map, _) = piped("map K -p K --grid - --window M:T --json", maze);
    assert!(map.contains(r#""window":["b2","c3"]"#), "{map}");
    assert!(piped("distance K Z --grid -", maze).1.ends_with("help: its marks are K, M, T\n"));

    let grid = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&grid, maze).unwrap();
    let batch = ["distance", "--batch", "-", "-p", "K", "--grid", grid.path().to_str().unwrap()];
    assert_eq!(run_with_input(&batch, b"K,T\nM,a1\n").stdout, "K,T,2\nM,a1,1\n");
}

#[test]
fn walls_are_named_by_the_option_and_by_the_refusal() {
    let numbers = "0 1 0\n0 0 0\n";
    assert_eq!(piped("distance a2 c2 -p W --grid - --walls 1", numbers).0, "4\n");
    assert!(piped("distance a2 c2 --grid -", numbers).1.contains("--walls"));
    for board in [&[][..], &["--board", "8"]] {
        let args = [&["distance", "a1", "b3", "--walls", "1"], board].concat();
        assert!(refusal(&args).contains("--walls"));
    }
}

#[test]
fn a_column_says_which_squares_are_blocked_under_any_of_its_names() {
    for header in ["x,y,wall", "x,y,walls", "x,y,block", "file,rank,blocked"] {
        let file = format!("{header}\n1,2,0\n2,1,1\n");
        assert_eq!(piped("neighbors a1 -p W --blocks -", &file).0, "a2\n", "{header}");
    }
}

#[test]
fn a_wall_with_a_sign_is_refused() {
    let (_, error) = piped("neighbors a1 --grid - --walls -1", "0,1,0\n0,0,0\n");
    assert!(error.contains("could be a number or several characters"), "{error}");
}
