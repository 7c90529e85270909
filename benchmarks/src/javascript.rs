//! The JavaScript package beside chess.js and ffish. A program for Node does the timing.

use std::process::Command;

use crate::measure::Target::Faster;
use crate::measure::{row, seconds_of};
use crate::tools::{output, root, scratch};

const WORK: [(&str, &str); 2] = [
    ("kiwipete", "Kiwipete's moves in SAN"),
    ("games", "The moves in SAN of 1,000 positions from random games"),
];

pub fn run() {
    output(&mut Command::new(root().join("js/build")));
    let peers = scratch("javascript");
    let mut install = Command::new("npm");
    install.args(["install", "--no-audit", "--no-fund", "--prefix"]).arg(&peers);
    output(install.args(["chess.js@1.4.0", "ffish@0.7.10"]));
    let script = root().join("benchmarks/javascript_peers.mjs");
    let times = output(Command::new("node").arg(script).arg(peers));
    for (name, work) in WORK {
        let [ours, chess_js, ffish] = seconds_of(&times, name);
        row(work, "chess.js", ours, chess_js, Faster(10.0));
        row(work, "ffish", ours, ffish, Faster(2.0));
    }
}
