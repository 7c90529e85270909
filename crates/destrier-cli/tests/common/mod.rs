//! Runs the binary as a user would.
#![allow(dead_code, reason = "each test file uses a part of this")]

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(args: &[&str]) -> Run {
    run_with_input(args, b"")
}

pub fn run_with_input(args: &[&str], input: &[u8]) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_destrier"))
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading before the end.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().expect("killed by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Standard output of a command that must succeed, without its last line end.
#[track_caller]
pub fn answer(args: &[&str]) -> String {
    let run = run(args);
    assert_eq!(run.status, 0, "{args:?}: {run:?}");
    run.stdout.trim_end_matches('\n').to_owned()
}

/// The answer of a command with `--json` added.
#[track_caller]
pub fn json(args: &[&str]) -> serde_json::Value {
    serde_json::from_str(&answer(&[args, &["--json"]].concat())).unwrap()
}

/// Standard error of a command that must refuse its input and print no answer.
#[track_caller]
pub fn refusal(args: &[&str]) -> String {
    let run = run(args);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args:?}: {run:?}");
    run.stderr
}
