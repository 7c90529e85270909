//! The main line of a game as the rows of a table.

use std::fmt::Write;

use super::annotations::Annotations;
use super::tree::GameTree;
use crate::input::write_cell;
use crate::rules::{Move, Position};

/// One move of a main line, with the positions round it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ply<'a> {
    /// Its place in the game, counted from 1.
    pub number: usize,
    /// The position in which it is played.
    pub before: Position,
    /// The move.
    pub played: Move,
    /// The position that it leads to.
    pub after: Position,
    /// What the game says of it.
    pub annotations: &'a Annotations,
}

impl GameTree {
    /// The moves of the main line.
    ///
    /// ```
    /// let text = "1. e4! {[%clk 0:02:59] =best} *";
    /// let tree = destrier::pgn::Reader::new(text.as_bytes()).find_game(1)?.tree()?;
    /// let mut row = String::new();
    /// tree.main_line().for_each(|ply| ply.write_csv(1, None, &mut row));
    /// assert!(row.starts_with("1,1,e4,e2e4,rnbqkbnr/") && row.ends_with(",179,,,1,'=best\n"));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn main_line(&self) -> impl Iterator<Item = Ply<'_>> {
        let mut position = self.start().clone();
        (1..).zip(self.line_after(self.root())).map(move |(number, node)| {
            let (before, played) =
                (position.clone(), self.move_at(node).expect("a child has a move"));
            position.make(played);
            Ply { number, before, played, after: position.clone(), annotations: &self[node] }
        })
    }
}

impl<'a> Ply<'a> {
    /// The names of the cells that [`write_csv`](Self::write_csv) writes.
    pub const COLUMNS: &'static [&'static str] =
        &["game", "ply", "san", "uci", "fen", "clock", "eval", "mate", "nags", "comment"];

    /// The time left after the move, in seconds.
    pub fn clock_seconds(&self) -> Option<f64> {
        // One division rounds once, so that 59.9 stays 59.9.
        self.annotations.clock.map(|clock| clock.as_nanos() as f64 / 1e9)
    }

    /// The evaluation in pawns for White, unless it is a mate or there is none.
    pub fn pawns(&self) -> Option<f64> {
        self.annotations.eval?.pawns()
    }

    /// The moves to the mate that the evaluation sees, negative if Black gives it.
    pub fn mate(&self) -> Option<i32> {
        self.annotations.eval?.mate()
    }

    /// The comment after the move, unless that is empty.
    pub fn comment(&self) -> Option<&'a str> {
        Some(self.annotations.comment()).filter(|comment| !comment.is_empty())
    }

    /// Adds a row of CSV for this ply of the game with the number `game`, and a last cell with
    /// `extra` if that is given. Text that a spreadsheet would run as a formula gets an apostrophe.
    pub fn write_csv(&self, game: u64, extra: Option<&str>, csv: &mut String) {
        fn write_number(number: Option<impl std::fmt::Display>, csv: &mut String) {
            number
                .map_or(Ok(()), |number| write!(csv, "{number}"))
                .expect("a string takes any text");
            csv.push(',');
        }
        let annotations = self.annotations;
        write_number(Some(game), csv);
        write_number(Some(self.number), csv);
        for text in [self.before.san(self.played), self.before.uci(self.played), self.after.fen()] {
            // The null move looks like a formula, but is none.
            if text == "--" {
                *csv += &text
            } else {
                write_cell(&text, csv)
            }
            csv.push(',');
        }
        write_number(self.clock_seconds(), csv);
        write_number(self.pawns(), csv);
        write_number(self.mate(), csv);
        *csv += &annotations.nags.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
        for text in [annotations.comment()].into_iter().chain(extra) {
            csv.push(',');
            write_cell(text, csv);
        }
        csv.push('\n');
    }
}
