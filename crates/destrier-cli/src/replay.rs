//! `replay`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Subcommand, ValueHint};
use destrier::pgn::Record;
use serde::{Serialize, Serializer};

use crate::failure::{Failure, Fallible};
use crate::files::Source;
use crate::output::{self, Output};
use crate::position::VariantArgs;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play each game of a PGN file, and print its final FEN
    ///
    /// A game that cannot be played is reported with its number, line and cause, and the rest are
    /// still played; the exit status is then 2. A game's Variant tag comes before --variant,
    /// and --chess960 applies to every game.
    #[command(after_help = "\
Examples:
  destrier replay games.pgn
  zstd -dc lichess.pgn.zst | destrier replay - --json")]
    Replay {
        /// The PGN file, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,

        #[command(flatten)]
        variant: VariantArgs,
    },
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    line: u64,
    #[serde(serialize_with = "tags")]
    tags: &'a Record,
    plies: usize,
    fen: &'a str,
}

fn tags<S: Serializer>(record: &&Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(record.tags())
}

impl Command {
    pub fn run(self, out: &mut Output) -> Fallible {
        let Self::Replay { file, variant } = self;
        let (source, (mut games, progress)) = (Source::of(&file), variant.games(&file)?);
        let (mut text, mut count, mut failed) = (Vec::new(), 0, 0);
        let unreadable = loop {
            let record = games.next();
            if !games.warnings().is_empty() {
                progress.print(&mut text, out)?;
                progress.above(|| {
                    games.warnings().iter().for_each(|doubt| source.remark_on_game(doubt))
                });
            }
            let Some(Ok(record)) = record else { break record.and_then(Result::err) };
            count += 1;
            match record.final_position().map(|position| position.fen()) {
                Ok(fen) if out.json => {
                    let (game, line, plies) = (record.number(), record.line(), record.plies());
                    let json = GameJson { game, line, tags: &record, plies, fen: &fen };
                    serde_json::to_writer(&mut text, &json).expect("a write to memory");
                    text.push(b'\n');
                }
                Ok(fen) => writeln!(text, "{fen}")?,
                Err(error) => {
                    failed += 1;
                    progress.print(&mut text, out)?;
                    progress.above(|| source.report(format_args!("{error:#}")));
                }
            }
            if text.len() >= 1 << 15 || (out.terminal && count < 100) {
                progress.print(&mut text, out)?;
            }
        };
        progress.print(&mut text, out)?;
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
