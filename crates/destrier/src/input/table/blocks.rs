//! Tables of blocked squares.

use std::io::Read;

use super::schema::{BLOCKS, folded};
use super::{QueryTable, Row};
use crate::geometry::Window;
use crate::text::quoted;
use crate::{Board, Error, Result, Warning, WarningKind};

/// `board` with the squares of a file blocked as well, and notes on what was skipped.
///
/// Each row has one [square or range](Board::parse_range), or the two columns `x,y`. The file is
/// read as a [`QueryTable`] is. Under a header that names the column `square`, or `x` and `y`, it
/// may have other columns. One named `blocked`, `wall`, `obstacle` or `free` says whether the
/// row counts: `1` or `0`, `true` or `false`, `yes` or `no`.
///
/// ```
/// use destrier::{Board, input::read_blocks};
///
/// let (board, _) = read_blocks("b3\n7,2\nc3:e5\n".as_bytes(), Board::standard())?;
/// assert_eq!(board.blocked().count(), 11);
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// # Errors
/// Reading fails, a row is bad, or [`Board::with_blocked_range`] refuses it.
pub fn read_blocks(reader: impl Read, mut board: Board) -> Result<(Board, Vec<Warning>)> {
    // The table needs only the marks. Sharing the blocked squares would make the board copy them.
    let mut table = QueryTable::about(reader, &BLOCKS, &board.cleared())?;
    let mut is_bare_header = table.header().is_some();
    let flag = Flag::among(table.other_columns())?;
    while let Some(rows) = table.read_rows()? {
        is_bare_header = false;
        for row in rows.iter() {
            let (corner, opposite) = row.query().map_err(Clone::clone)?;
            if let Some(flag) = &flag
                && !flag.blocks(&row)?
            {
                continue;
            }
            let blocked = board.with_blocked_range(Window::new(corner, opposite));
            board = blocked.map_err(|error| error.at_line(row.line()))?;
        }
    }
    if is_bare_header {
        table.warnings.push(Warning::new(WarningKind::NoData, "the file has no squares"));
    }
    Ok((board, table.warnings))
}

/// A column that says whether its row's square is blocked.
struct Flag {
    /// Its place among the other columns.
    place: usize,
    /// The value of a blocked square: true under `blocked`, false under `free`.
    blocking: bool,
}

impl Flag {
    fn among<'a>(names: impl Iterator<Item = &'a str>) -> Result<Option<Self>> {
        let mut flags = names.enumerate().filter_map(|(place, name)| {
            // A name that comes again has a number after it.
            match folded(name)
                .trim_start_matches("is")
                .trim_end_matches(char::is_numeric)
                .trim_end_matches('s')
            {
                "block" | "blocked" | "wall" | "obstacle" => Some(Self { place, blocking: true }),
                "free" => Some(Self { place, blocking: false }),
                _ => None,
            }
        });
        match (flags.next(), flags.next()) {
            (flag, None) => Ok(flag),
            _ => Err(Error::malformed("several columns say whether a square is blocked")
                .with_help("rename those that are not meant")),
        }
    }

    fn blocks(&self, row: &Row) -> Result<bool> {
        let (name, cell) = row.others().nth(self.place).unwrap_or_default();
        match cell.trim().to_lowercase().as_str() {
            "1" | "1.0" | "true" | "yes" => Ok(self.blocking),
            "0" | "0.0" | "false" | "no" => Ok(!self.blocking),
            _ => {
                let (cell, name) = (quoted(cell.trim()), quoted(name));
                Err(Error::malformed(format!("{cell} in the column {name} is neither yes nor no"))
                    .at_line(row.line())
                    .with_help("write 1 or 0, true or false, yes or no; or rename the column"))
            }
        }
    }
}
