//! `distance --batch` beside `cut`, which only copies the same columns.

use std::fmt::Write;
use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{Command, Stdio};

use destrier::distance::knight_distance;

use crate::measure::{Target, best_of, memory_row, row};
use crate::tools::{destrier, output, scratch};

const ROWS: usize = 2_000_000;

pub fn run() {
    let input = scratch("queries.csv");
    for (board, range) in [("infinite", -1_000_000..=1_000_000), ("8x8", 1..=8)] {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut text = String::new();
        for _ in 0..ROWS {
            let [a, b, c, d] = [(); 4].map(|()| rng.i64(range.clone()));
            writeln!(text, "{a},{b},{c},{d}").unwrap();
        }
        fs::write(&input, &text).unwrap();
        let mut ours = destrier();
        ours.args(["distance", "--board", board, "--batch"]).arg(&input);
        check(&text, &output(&mut ours), board);
        let mut cut = Command::new("cut");
        cut.args(["-d,", "-f1,2,3,4"]).arg(&input);
        let time = |command: &mut Command| {
            best_of(5, || assert!(command.stdout(Stdio::null()).status().unwrap().success())).0
        };
        let work = format!("`--batch`, 2M rows of four numbers, {board} board");
        row(&work, "`cut -d, -f1,2,3,4`", time(&mut ours), time(&mut cut), Target::Within(1.5));
    }
    if let Some(megabytes) = peak_megabytes(File::open(input).unwrap()) {
        memory_row("`--batch`, 2M rows, peak memory", megabytes, "MB", 50.0);
    }
}

/// Every row comes back with its distance. On 8×8 a corner can add two moves.
fn check(input: &str, answers: &str, board: &str) {
    assert_eq!(answers.lines().count(), ROWS);
    for (query, answer) in input.lines().zip(answers.lines()) {
        let (copied, distance) = answer.rsplit_once(',').unwrap();
        assert_eq!(copied, query);
        let n: Vec<i64> = query.split(',').map(|number| number.parse().unwrap()).collect();
        let (dx, dy) = (n[2] - n[0], n[3] - n[1]);
        let in_corner = |square: &[i64]| square.iter().all(|&c| c == 1 || c == 8);
        let cramped = board == "8x8" && n.chunks(2).any(in_corner) && [dx * dx, dy * dy] == [1, 1];
        assert_eq!(distance, (knight_distance(dx, dy) + if cramped { 2 } else { 0 }).to_string());
    }
}

/// The program's peak memory, read from Linux while it waits for more input after the last row.
fn peak_megabytes(mut input: impl Read) -> Option<f64> {
    let mut command = destrier();
    command.args(["distance", "--batch", "-"]).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    io::copy(&mut input, child.stdin.as_mut().unwrap()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
    assert!(child.wait().unwrap().success());
    let peak = status.ok()?.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>();
    Some(peak.ok()? * 1024.0 / 1e6)
}
