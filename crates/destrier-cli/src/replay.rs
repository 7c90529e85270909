use clap::Subcommand;

use crate::failure::Outcome;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _out: &mut Output) -> Outcome {
        match self {}
    }
}
