//! The commands that go through the games of a file.

mod pgn;
mod replay;

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueHint};
use destrier::pgn::Record;
use serde::Serialize;

use crate::failure::{Failure, Fallible};
use crate::files::Source;
use crate::output::{self, Output};
use crate::position::VariantArgs;

#[derive(Debug, Subcommand)]
pub enum Command {
    Replay(replay::Replay),
    Pgn(pgn::Pgn),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Fallible {
        match self {
            Self::Replay(command) => command.run(out),
            Self::Pgn(command) => command.run(out),
        }
    }
}

#[derive(Debug, Args)]
struct GameFile {
    /// PGN or an engine's position lines, which may be compressed; - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    variant: VariantArgs,
}

impl GameFile {
    /// Prints `heading`, and what `answer` adds for each game, or for the `only` one. A game for which
    /// that fails is reported, and the others are still answered.
    fn answer_each(
        &self,
        only: Option<NonZeroU64>,
        heading: String,
        out: &mut Output,
        mut answer: impl FnMut(&Record, &mut String) -> destrier::Result<()>,
    ) -> Fallible {
        let (source, (mut games, progress)) =
            (Source::of(&self.file), self.variant.games(&self.file)?);
        let (mut text, mut count, mut failed) = (heading, 0, 0);
        let print = |text: &mut String, out: &mut Output| {
            progress.print(text.as_bytes(), out).map(|()| text.clear())
        };
        let unreadable = loop {
            let record = match only {
                Some(_) if count > 0 => break None,
                Some(number) => Some(games.find_game(number.get())),
                None => games.next(),
            };
            if !games.warnings().is_empty() {
                print(&mut text, out)?;
                progress.above(|| games.warnings().iter().for_each(|it| source.remark_on_game(it)));
            }
            let Some(Ok(record)) = record else { break record.and_then(Result::err) };
            let answered = text.len();
            count += 1;
            if let Err(error) = answer(&record, &mut text) {
                failed += 1;
                text.truncate(answered);
                print(&mut text, out)?;
                progress.above(|| source.report(format_args!("{error:#}")));
            }
            if text.len() >= 1 << 15 || (out.terminal && count < 100) {
                print(&mut text, out)?;
            }
        };
        print(&mut text, out)?;
        match unreadable {
            Some(error) => Err(source.failure(error)),
            None if count == 0 && !games.warnings().is_empty() => {
                Err(Failure::input("the file has no games").within(&source))
            }
            None if count == 0 => {
                progress.above(|| output::warn(format_args!("{source}: the file has no games")));
                Ok(())
            }
            None if failed > 0 => Err(Failure::Reported),
            None => Ok(()),
        }
    }
}

fn push_json(value: &impl Serialize, text: &mut String) {
    *text += &serde_json::to_string(value).expect("keys are text");
    text.push('\n');
}
