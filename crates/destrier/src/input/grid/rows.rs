//! From the rows of a grid to a board.

use std::collections::BTreeMap;

use super::legend::{Legend, Symbol, is_variation_selector};
use super::{Size, too_large};
use crate::geometry::{MAX_SQUARES, TileWriter};
use crate::processor::multiversioned;
use crate::text::{counted, quoted};
use crate::{Board, Error, Result, Square};

const WALLS_HELP: &str = "write . for a free square and # for a blocked one, or name the blocked \
                          characters with --walls (in a program, with the argument `walls`)";

pub(super) struct RowReader {
    legend: Legend,
    /// What the header states. The first row gives the width if that does not.
    size: Size,
    /// The empty cells before each row.
    indent: Option<u64>,
    tiles: TileWriter,
    rows: u64,
    row: Row,
    /// Each letter's column and row, from 0 at the top left, or `None` once it has come again.
    letters: BTreeMap<char, Option<(u64, u64)>>,
    recent: Recent,
}

/// What is known of the row that is being read.
#[derive(Default)]
struct Row {
    squares: u64,
    indent: u64,
    /// What has come since the last square.
    separators: u64,
    after_gap: bool,
    after_point: bool,
    /// Whether some neighbouring squares have anything between them, and whether some have nothing.
    has_gaps: bool,
    has_runs: bool,
    has_empty_cell: bool,
}

/// The last two characters met for each kind of square. Most grids use no others, so nearly all
/// squares are read by comparing with these four, many at a time.
#[derive(Clone, Copy)]
struct Recent {
    free: [u8; 2],
    blocked: [u8; 2],
}

impl RowReader {
    pub fn new(legend: Legend, size: Size) -> Self {
        const NOT_IN_UTF8: u8 = 0xff;
        Self {
            legend,
            size,
            indent: None,
            tiles: TileWriter::default(),
            rows: 0,
            row: Row::default(),
            letters: BTreeMap::new(),
            recent: Recent { free: [NOT_IN_UTF8; 2], blocked: [NOT_IN_UTF8; 2] },
        }
    }

    /// Reads the line `number`, or the next part of it.
    pub fn take(&mut self, part: &str, number: u64) -> Result<()> {
        self.take_part(part).map_err(|error| error.at_line(number))
    }

    fn take_part(&mut self, part: &str) -> Result<()> {
        let mut chars = part.chars();
        while let Some(c) = chars.next() {
            self.take_char(c)?;
            if self.row.has_runs && !self.row.after_gap {
                let rest = chars.as_str();
                let run = take_run(rest.as_bytes(), self.recent, &mut self.tiles);
                self.row.squares += run as u64;
                chars = rest[run..].chars();
            }
        }
        if self.rows * self.size.width.unwrap_or(0) + self.row.squares > MAX_SQUARES {
            return Err(too_large("the grid"));
        }
        if part.ends_with('\n') { self.end_row() } else { Ok(()) }
    }

    #[inline]
    fn take_char(&mut self, c: char) -> Result<()> {
        if is_variation_selector(c) {
            return Ok(());
        }
        let symbol = self.legend.symbol(c);
        let row = &mut self.row;
        if self.legend.has_decimals && row.squares > 0 && !row.after_gap {
            row.after_point |= c == '.';
            if row.after_point && matches!(c, '.' | '0' | 'e' | 'E' | '+') {
                return Ok(());
            }
        }
        match symbol {
            Symbol::Free => remember(&mut self.recent.free, c),
            Symbol::Blocked => remember(&mut self.recent.blocked, c),
            Symbol::Letter => self.take_letter(c)?,
            Symbol::Unknown => return Err(self.refusal(c, "is not a square")),
            Symbol::Separator | Symbol::Padding => {
                self.row.separators += u64::from(symbol == Symbol::Separator);
                self.row.after_gap = true;
                return Ok(());
            }
        }
        self.tiles.extend(std::iter::once(symbol == Symbol::Blocked));
        let row = &mut self.row;
        if row.squares == 0 {
            row.indent = row.separators;
        } else {
            row.has_empty_cell |= row.separators > 1;
            row.has_gaps |= row.after_gap;
            row.has_runs |= !row.after_gap;
        }
        (row.separators, row.after_gap, row.after_point) = (0, false, false);
        row.squares += 1;
        Ok(())
    }

    fn take_letter(&mut self, letter: char) -> Result<()> {
        let is_wall_of_map = matches!(letter.to_ascii_uppercase(), 'O' | 'T' | 'W');
        if is_wall_of_map && self.size.height.is_some() && self.legend.walls.is_none() {
            return Err(self.refusal(letter, "could be a mark or a map's wall").with_help(
                "end the header of a Moving AI map with the line `map`; for marks, remove the header",
            ));
        }
        let place = (self.row.squares, self.rows);
        let known = self.letters.entry(letter).and_modify(|place| *place = None);
        if known.or_insert(Some(place)).is_none() {
            if self.legend.walls.is_none() {
                return Err(self.refusal(letter, "is not a square, and a mark stands only once"));
            }
            remember(&mut self.recent.free, letter);
        }
        Ok(())
    }

    fn refusal(&self, c: char, fault: &str) -> Error {
        let (character, column) = (quoted(&c.to_string()), self.row.squares + 1);
        Error::malformed(format!("{character} in column {column} {fault}")).with_help(WALLS_HELP)
    }

    fn end_row(&mut self) -> Result<()> {
        let row = std::mem::take(&mut self.row);
        if row.squares == 0 {
            return Ok(());
        }
        if row.has_empty_cell || *self.indent.get_or_insert(row.indent) != row.indent {
            return Err(Error::malformed("this row has an empty cell")
                .with_help("write . for a free square"));
        }
        let has_cells = self.legend.has_decimals || (self.legend.walls.is_some() && row.has_gaps);
        if has_cells && row.has_runs {
            return Err(Error::malformed("this row has a cell of several characters")
                .with_help("write each square as one character"));
        }
        let width = *self.size.width.get_or_insert(row.squares);
        if row.squares != width {
            let other = if self.rows == 0 { "the header says" } else { "the rows above have" };
            let squares = counted(row.squares, "square");
            return Err(Error::malformed(format!("this row has {squares}, but {other} {width}"))
                .with_help(
                    "make all rows equally long; if spaces are free squares, name the blocked \
                     characters with --walls (in a program, with the argument `walls`)",
                ));
        }
        self.tiles.end_row();
        self.rows += 1;
        match self.size.height {
            Some(height) if self.rows > height => Err(wrong_height(height, "more")),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Result<Board> {
        let Some(width) = self.size.width.filter(|_| self.rows > 0) else {
            return Err(Error::malformed("the grid has no rows").with_help(WALLS_HELP));
        };
        if let Some(height) = self.size.height.filter(|&height| height != self.rows) {
            return Err(wrong_height(height, &self.rows.to_string()));
        }
        let mut board = Board::rectangle(width, self.rows)?.with_tiles(self.tiles.finish());
        for (letter, place) in self.letters {
            if let Some((column, row)) = place {
                let square = Square::at(column as i64 + 1, (self.rows - row) as i64);
                board = board.with_mark(letter, square)?;
            }
        }
        Ok(board)
    }
}

#[inline]
fn remember(recent: &mut [u8; 2], c: char) {
    if c.is_ascii() && recent[0] != c as u8 {
        *recent = [c as u8, recent[0]];
    }
}

multiversioned!(
    /// Writes the squares that `bytes` begins with, as far as they are `recent`, and counts them.
    fn take_run(bytes: &[u8], recent: Recent, tiles: &mut TileWriter) -> usize {
        const BLOCK: usize = 64;
        // These give 0 for a match. Unlike `||` and `all`, arithmetic has no early exits, and so
        // becomes vector code.
        let unlike = |byte: u8, [a, b]: [u8; 2]| (byte ^ a).min(byte ^ b);
        let unlike_all = move |byte| unlike(byte, recent.free).min(unlike(byte, recent.blocked));
        let mut length = 0;
        for block in bytes.as_chunks::<BLOCK>().0 {
            if block.iter().fold(0, |any, &byte| any | unlike_all(byte)) != 0 {
                break;
            }
            length += BLOCK;
        }
        length += bytes[length..].iter().take_while(|&&byte| unlike_all(byte) == 0).count();
        tiles.extend(bytes[..length].iter().map(move |&byte| unlike(byte, recent.blocked) == 0));
        length
    }
);

fn wrong_height(stated: u64, found: &str) -> Error {
    Error::malformed(format!("the header says {}, but there are {found}", counted(stated, "row")))
}
