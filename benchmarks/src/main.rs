//! Times Destrier beside its peers on the same work, and checks that the answers agree.

mod batch;
mod graph;
mod hands;
mod javascript;
mod knight;
mod many;
mod maps;
mod measure;
mod moves;
mod python;
mod replay;
mod tools;
mod variants;

use std::process::ExitCode;

const SUITES: [(&str, fn()); 11] = [
    ("knight", knight::run),
    ("batch", batch::run),
    ("many", many::run),
    ("maps", maps::run),
    ("graph", graph::run),
    ("moves", moves::run),
    ("hands", hands::run),
    ("variants", variants::run),
    ("replay", replay::run),
    ("python", python::run),
    ("javascript", javascript::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names = SUITES.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("unknown suite '{unknown}'; the suites are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in SUITES {
        if wanted.is_empty() || wanted.iter().any(|w| w == name) {
            measure::heading(name);
            run();
        }
    }
    ExitCode::SUCCESS
}
