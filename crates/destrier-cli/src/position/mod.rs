//! The commands about a position.

mod args;
mod attackers;
mod control;
mod history;
mod moves;
mod names;
mod perft;
mod show;
mod variants;

use clap::Subcommand;

pub use self::args::{PositionArgs, VariantArgs, notation};
pub use self::names::TypedSquare;
use crate::failure::Fallible;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    Show(show::Show),
    Moves(moves::Moves),
    Attackers(attackers::Attackers),
    History(history::History),
    Control(control::Control),
    Perft(perft::Perft),
    Variants(variants::Variants),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Fallible {
        match self {
            Self::Show(command) => command.run(out),
            Self::Moves(command) => command.run(out),
            Self::Attackers(command) => command.run(out),
            Self::History(command) => command.run(out),
            Self::Control(command) => command.run(out),
            Self::Perft(command) => command.run(out),
            Self::Variants(command) => command.run(out),
        }
    }
}
