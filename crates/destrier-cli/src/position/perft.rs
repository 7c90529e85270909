//! `perft`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use clap::Args;
use destrier::rules;
use serde::Serialize;

use super::args::PositionArgs;
use crate::failure::Fallible;
use crate::numbers::from_one;
use crate::output::Output;

/// Count the sequences of legal moves of a given length
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier perft 6 --threads 2
  destrier perft 3 --divide --variant grand")]
pub struct Perft {
    /// The number of half-moves
    depth: u32,

    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,

    /// How many threads share the work
    #[arg(long, value_name = "N", default_value = "1", value_parser = from_one::<NonZeroUsize>)]
    threads: NonZeroUsize,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct Json {
    depth: u32,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<BTreeMap<String, u64>>,
}

impl Perft {
    pub fn run(self, out: &mut Output) -> Fallible {
        let game = self.position.game()?;
        let (position, depth) = (game.position(), self.depth);
        let perft = rules::Perft::new(depth).with_threads(self.threads);
        let parts = if self.divide && depth > 0 { perft.divide(position)? } else { Vec::new() };
        let nodes = match parts[..] {
            [] => perft.count(position)?,
            _ => parts.iter().map(|(_, nodes)| nodes).sum(),
        };
        let mut divide = BTreeMap::new();
        for (first, nodes) in parts {
            *divide.entry(position.uci(first)).or_default() += nodes;
        }
        if out.json {
            return out.json_line(&Json { depth, nodes, divide: self.divide.then_some(divide) });
        }
        divide.iter().try_for_each(|(first, nodes)| out.line(format_args!("{first}: {nodes}")))?;
        out.line(nodes)
    }
}
