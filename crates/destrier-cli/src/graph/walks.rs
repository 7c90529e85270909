//! `walks`.

use std::io::Write;

use clap::Args;
use destrier::distance::Modulus;
use destrier::draw::Diagram;
use destrier::graph::{Graph, WalkCount, Walks};
use serde::Serialize;

use crate::board::{BoardArgs, square_on};
use crate::failure::Fallible;
use crate::numbers::modulus;
use crate::output::Output;
use crate::picture::PictureArgs;
use crate::progress::Progress;

#[derive(Debug, Args)]
pub struct WalksArgs {
    /// Where the walks start: g2 or 7,2
    from: String,

    /// Where they end [default: anywhere]
    to: Option<String>,

    /// The number of moves in each walk
    #[arg(long, value_name = "N", value_parser = length, allow_negative_numbers = true)]
    length: u64,

    /// Print the count for each length from 0 to N, one a line
    #[arg(long)]
    each: bool,

    /// Print the remainder modulo M, any number from 1 to 2^63
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<Modulus>,

    /// Print the number of squares on which walks end, in place of the number of walks
    #[arg(long)]
    ends: bool,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    board: BoardArgs,
}

fn length(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "a length is a whole number from 0 to 2^64 - 1, in digits")
}

#[derive(Serialize)]
struct Answer<'a> {
    from: &'a str,
    to: Option<&'a str>,
    length: u64,
    count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    modulus: Option<String>,
    ends: u64,
}

impl WalksArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        let navigator = self.board.navigator()?;
        let (board, style) = (navigator.board(), navigator.board().style_for(&self.from));
        let from = square_on(board, &self.from)?;
        let to = self.to.as_deref().map(|typed| square_on(board, typed)).transpose()?;
        // Lines that come one by one on a terminal show the progress themselves.
        let progress =
            if self.each && out.terminal { Progress::hidden() } else { Progress::fraction() };
        let walks = progress.watch(Graph::new(&navigator)).walks(from);
        let walks = to.into_iter().fold(walks, Walks::to);
        let mut walks = self.modulus.into_iter().fold(walks, Walks::modulo);
        if self.picture.wanted() {
            self.picture.save(Diagram::walks(&walks, self.length)?.with_square_style(style))?;
        }
        if self.ends && !out.json {
            // The ends are the same with any modulus, and a small one saves the large numbers.
            walks = walks.modulo(Modulus::new(1)?);
        }

        let (from, to) =
            (from.display(style).to_string(), to.map(|it| it.display(style).to_string()));
        let mut print = |walks: WalkCount| {
            let (length, count, ends) = (walks.length(), walks.count().to_string(), walks.ends());
            match (out.json, self.ends) {
                (true, _) => {
                    let (to, modulus) = (to.as_deref(), self.modulus.map(|it| it.to_string()));
                    out.json_line(&Answer { from: &from, to, length, count, modulus, ends })
                }
                (false, true) => out.line(ends),
                (false, false) => out.line(count),
            }?;
            if out.terminal { Ok(out.flush()?) } else { Ok(()) }
        };
        if self.each {
            return walks.of_each_length(self.length)?.try_for_each(|count| print(count?));
        }
        let count = walks.of_length(self.length)?;
        drop(progress);
        print(count)
    }
}
