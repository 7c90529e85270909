//! The `destrier` command: arguments, files and the terminal. All answers come from the library.

mod batch;
mod board;
mod distance;
mod failure;
mod files;
mod games;
mod graph;
mod manual;
mod numbers;
mod output;
mod picture;
mod position;
mod progress;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::{Failure, Fallible};
use crate::output::Output;

/// Any piece on any board: where it can go, what it attacks, how far each square is, and by which
/// route.
#[derive(Debug, Parser)]
// Without `bin_name`, usage lines would echo the name that the program was started under.
#[command(name = "destrier", bin_name = "destrier", version)]
#[command(after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the answer as JSON
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

const AFTER_HELP: &str = "\
Squares are written g2 or 7,2: file, then rank, with a1 = 1,1.

Examples:
  destrier route g2 a8
  destrier distance 0,0 1000000,-3 --board infinite --piece zebra
  destrier map d4 --block e6 --block c6
  destrier attackers black-king --moves \"e4 f5 Qh5\"

Exit status: 0 for an answer, \"unreachable\" included; 2 for bad input or a limit; 1 for a
failure to read or write.";

#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Distance(Box<distance::Command>),
    #[command(flatten)]
    Graph(Box<graph::Command>),
    #[command(flatten)]
    Position(position::Command),
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(std::env::args_os().map(shield_negative)) {
        Ok(cli) => run(cli),
        Err(refusal) if refusal.use_stderr() => Err(Failure::from(refusal)),
        // Clap also hands over the text of `--help` and `--version` as an error.
        Err(help) => help.print().and_then(|()| io::stdout().flush()).map_err(Failure::from),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Fallible {
    let mut out = Output::new(cli.json);
    let answered = match cli.command {
        Command::Distance(command) => command.run(&mut out),
        Command::Graph(command) => command.run(&mut out),
        Command::Position(command) => command.run(&mut out),
        Command::Games(command) => command.run(&mut out),
        Command::Manual(command) => command.run(Cli::command(), &mut out),
    };
    // What was answered before a failure is still written, and a failure to write it comes first.
    out.finish().and(answered)
}

/// Puts a space before a square such as `-3,5`, so that it is not taken for an option.
fn shield_negative(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', b'0'..=b'9', rest @ ..] if rest.contains(&b',') => {
            [" ".into(), argument].into_iter().collect()
        }
        _ => argument,
    }
}
