//! `color` and `neighbors`.

use clap::Args;
use destrier::{Board, Square};
use serde::Serialize;

use crate::board::{BoardArgs, square_on};
use crate::failure::Fallible;
use crate::output::Output;

#[derive(Debug, Args)]
pub struct ColorArgs {
    /// A square of any board: g2 or 7,2
    square: String,

    /// Also check that the square is on this board: WxH, N or infinite
    #[arg(long, short, value_name = "SIZE")]
    board: Option<String>,
}

impl ColorArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        #[derive(Serialize)]
        struct Answer {
            square: String,
            color: String,
        }
        let board: Option<Board> = self.board.map(|size| size.parse()).transpose()?;
        let square: Square = match &board {
            Some(board) => square_on(board, &self.square)?,
            None => self.square.parse()?,
        };
        if !out.json {
            return out.line(square.shade());
        }
        let style = board.unwrap_or_default().style_for(&self.square);
        out.json_line(&Answer {
            square: square.display(style).to_string(),
            color: square.shade().to_string(),
        })
    }
}

#[derive(Debug, Args)]
pub struct NeighborsArgs {
    /// Where the piece stands: g2 or 7,2
    square: String,

    #[command(flatten)]
    board: BoardArgs,
}

impl NeighborsArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        #[derive(Serialize)]
        struct Answer {
            square: String,
            neighbors: Vec<String>,
        }
        let navigator = self.board.navigator()?;
        let square = square_on(navigator.board(), &self.square)?;
        let style = navigator.board().style_for(&self.square);
        let name = |square: Square| square.display(style).to_string();
        let mut neighbors = navigator.neighbors(square)?.into_iter().map(name);
        if out.json {
            return out.json_line(&Answer { square: name(square), neighbors: neighbors.collect() });
        }
        neighbors.try_for_each(|neighbor| out.line(neighbor))
    }
}
