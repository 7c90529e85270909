//! The Python package beside python-chess and SciPy. Two Python programs do the timing.

use std::path::PathBuf;

use crate::measure::Target::{self, Faster, Within};
use crate::measure::{row, seconds_of};
use crate::tools::{output, python, root};

const ROWS: [(&str, &str, &str, Target); 9] = [
    ("lists", "`legal_moves` as a list, 4,000 positions", "python-chess", Faster(20.0)),
    ("replay", "`push_san`, 200 games", "python-chess", Faster(20.0)),
    (
        "map",
        "Mask in, map out, 2000², 20% blocked",
        "SciPy `dijkstra`, graph prebuilt",
        Faster(50.0),
    ),
    ("array", "`distances`, zebra, 4M targets out to 10^18", "NumPy `x ^ y`", Within(8.0)),
    ("planes", "12×8×8 planes for each ply of a file", "python-chess", Faster(50.0)),
    ("hanging", "Hanging pieces at each ply of a file", "python-chess", Faster(5.0)),
    ("pins", "Pins at each ply of a file", "python-chess", Faster(5.0)),
    ("frame", "SAN, FEN and clock of each ply, into a DataFrame", "python-chess", Faster(30.0)),
    ("rewrite", "Read and write 100 annotated games", "python-chess", Faster(30.0)),
];

/// The calls that get a row each. Of the others that have a namesake, only the slowest does.
const CALLS: [&str; 3] = ["piece_at", "attackers", "piece_map"];

/// The files of PGN that `DESTRIER_GAMES` lists, as a `PATH` does.
fn real_games() -> Vec<PathBuf> {
    std::env::var_os("DESTRIER_GAMES").iter().flat_map(std::env::split_paths).collect()
}

pub fn run() {
    let mut install = python(&["numpy"]);
    install.args(["-m", "pip", "install", "--quiet", "--force-reinstall", "--no-deps"]).arg(root());
    output(install.env("CARGO_TARGET_DIR", root().join(".tools/python/target")));
    let run = |script: &str, files: Vec<PathBuf>| {
        let mut command = python(&["chess", "numpy", "pandas", "scipy"]);
        output(command.arg("-B").arg(root().join("benchmarks").join(script)).args(files))
    };
    let times = run("python_peers.py", Vec::new()) + &run("python_scripts.py", real_games());
    for (name, work, peer, target) in ROWS {
        let [ours, theirs] = seconds_of(&times, name);
        row(work, peer, ours, theirs, target);
    }
    let calls = times.lines().filter_map(|line| line.strip_prefix("call ")?.split(' ').next());
    let timed = |name| (name, seconds_of::<2>(&times, &format!("call {name}")));
    let (named, others): (Vec<_>, Vec<_>) =
        calls.map(timed).partition(|call| CALLS.contains(&call.0));
    for (name, [ours, theirs]) in named {
        row(&format!("`{name}`"), "python-chess", ours, theirs, Faster(1.0));
    }
    let ratio = |call: &(&str, [f64; 2])| call.1[1] / call.1[0];
    let (name, [ours, theirs]) =
        *others.iter().min_by(|a, b| ratio(a).total_cmp(&ratio(b))).expect("some calls");
    let work = format!("The slowest of {} more calls: `{name}`", others.len());
    row(&work, "python-chess", ours, theirs, Faster(1.0));
}
