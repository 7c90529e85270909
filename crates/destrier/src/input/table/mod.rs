//! Tables of distance queries, and of blocked squares.

mod blocks;
mod cells;
mod head;
mod number;
mod plain;
mod rows;
mod scenario;
mod schema;

use std::io::Read;

use rustc_hash::FxHashSet;

pub use self::blocks::read_blocks;
pub(crate) use self::cells::write_cell;
use self::cells::{BLANKS, CellList, Extent};
use self::rows::RowInfo;
pub use self::rows::{Row, Rows};
use self::schema::{Form, QUERIES, Query, Schema, Subject};
use super::Decoder;
use crate::geometry::SquareStyle;
use crate::{Board, Error, Result, Warning};

/// The most bytes in one row.
const MAX_ROW: usize = 1 << 20;

/// Rows are handed out when they take this many bytes, so that they stay in the cache.
const BATCH_BYTES: usize = 1 << 16;

/// A table of queries, read in constant memory.
///
/// The columns are `from,to`, or `x1,y1,x2,y2`, or `dx,dy`, with or without a header. Under a
/// header they may stand in any order, among other columns. Cells may be quoted, and are separated
/// by commas, semicolons, tabs, bars or spaces. Empty rows and repeats of the header are ignored. A
/// title or a row count above the data is skipped with a warning. A bad row keeps its place, and
/// does not spoil the others.
///
/// A Moving AI scenario is read too. Its rows keep their text, and their queries are converted from
/// its coordinates, whose 0,0 is the top left.
///
/// ```
/// use destrier::input::QueryTable;
///
/// let mut table = QueryTable::new("Name;From;To\r\n=far;G2;A8\r\nbad;g2;?\r\n".as_bytes())?;
/// assert_eq!(table.header(), Some("Name,From,To"));
/// let rows = table.read_rows()?.expect("two rows");
/// assert_eq!(rows.queries(), [("g2".parse()?, "a8".parse()?)]);
/// let rows: Vec<_> = rows.iter().collect();
/// assert_eq!(rows[0].csv(), "'=far,G2,A8");
/// assert_eq!(rows[1].query().unwrap_err().to_string(), "line 3: '?' is not a square");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Debug)]
pub struct QueryTable<R> {
    decoder: Decoder<R>,
    schema: Schema,
    header: Option<String>,
    warnings: Vec<Warning>,
    /// The line on which the decoder's text begins.
    line: u64,
    ended: bool,
    /// The text begins within a row that was too long.
    in_long_row: bool,
    cells: CellList,
    rows: Rows,
}

impl<R: Read> QueryTable<R> {
    /// Reads as far as the header or the first valid row, which give the columns.
    ///
    /// # Errors
    /// Reading fails, or the first lines hold neither a usable header nor a query.
    pub fn new(reader: R) -> Result<Self> {
        Self::on_board(reader, &Board::infinite())
    }

    /// A table in which the [marks](Board::marks) of `board` name squares too. A scenario's row is
    /// bad if it is for a map of another size.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn on_board(reader: R, board: &Board) -> Result<Self> {
        Self::about(reader, &QUERIES, board)
    }

    fn about(reader: R, subject: &Subject, board: &Board) -> Result<Self> {
        let (mut decoder, mut line) = (Decoder::new(reader), 1);
        let head::Head { schema, skipped, warnings } =
            head::read(&mut decoder, &mut line, subject, board)?;
        while skipped.last().is_some_and(|&last| line <= last) {
            let text = decoder.text();
            decoder.consume(text.find('\n').map_or(text.len(), |end| end + 1));
            line += 1;
        }
        let mut rows = Rows::default();
        let header = schema.header.as_ref().map(|names| {
            let mut taken = FxHashSet::default();
            for place in schema.others() {
                let mut name = names.get(place).trim().to_owned();
                while !taken.insert(name.clone()) {
                    name = format!("{name}_{}", place + 1);
                }
                rows.names.push(&name);
            }
            let mut csv = String::new();
            write_row(names.iter().map(str::trim), &mut csv);
            csv
        });
        let cells = CellList::default();
        Ok(Self {
            decoder,
            schema,
            header,
            warnings,
            line,
            ended: false,
            in_long_row: false,
            cells,
            rows,
        })
    }

    /// What was skipped above the data.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The header, if there is one, in the form of [`Row::csv`].
    pub fn header(&self) -> Option<&str> {
        self.header.as_deref()
    }

    /// Whether the columns are `dx,dy`. Each query then starts from 0,0.
    pub fn holds_offsets(&self) -> bool {
        self.schema.form == Form::Offset
    }

    /// The name of the map, if the table is a Moving AI scenario.
    pub fn scenario_map(&self) -> Option<&str> {
        self.schema.map.as_deref()
    }

    /// The names of the columns that [`Row::others`] gives.
    pub fn other_columns(&self) -> impl Iterator<Item = &str> {
        self.rows.names.iter()
    }

    /// The next rows, or `None` at the end. It waits for input only while it has no row to give.
    ///
    /// # Errors
    /// Reading fails.
    pub fn read_rows(&mut self) -> Result<Option<&Rows>> {
        self.rows.clear();
        while self.rows.csv.len() < BATCH_BYTES {
            if self.schema.is_plain() && !self.in_long_row {
                match self.schema.form {
                    Form::Squares => self.read_plain_rows(Form::Squares),
                    Form::Coordinates => self.read_plain_rows(Form::Coordinates),
                    Form::Offset => self.read_plain_rows(Form::Offset),
                    Form::Point => self.read_plain_rows(Form::Point),
                    Form::Scenario | Form::Range => {}
                }
            }
            if !self.read_any_row() {
                if self.ended || !self.rows.infos.is_empty() {
                    break;
                }
                self.ended = !self.decoder.fill()?;
            }
        }
        Ok(Some(&self.rows).filter(|rows| !rows.infos.is_empty()))
    }

    /// Takes plain rows for as long as they come. It is inlined to make one loop for each form.
    #[inline(always)]
    fn read_plain_rows(&mut self, form: Form) {
        let (text, separator, rows) = (self.decoder.text(), self.schema.separator, &mut self.rows);
        let text = &text.as_bytes()[..text.len().min(BATCH_BYTES + plain::ROW_BYTES)];
        let style = if form == Form::Squares { SquareStyle::Letters } else { SquareStyle::Numbers };
        let (mut at, mut line, before) = (0, self.line, rows.csv.len());
        while let Some(bytes) = text[at..].first_chunk()
            && let Some((query, length)) = plain::row(bytes, form, separator)
        {
            at += length;
            rows.queries.push(query);
            rows.infos.push(RowInfo { line, end: (before + at) as u32, style });
            line += 1;
        }
        let taken = &self.decoder.text()[..at];
        if separator == b',' {
            rows.csv.push_str(taken);
        } else {
            rows.csv.push_str(&taken.replace(char::from(separator), ","));
        }
        self.decoder.consume(at);
        self.line = line;
    }

    /// Takes one row of any kind. It gives false if the text does not hold a whole row yet.
    fn read_any_row(&mut self) -> bool {
        let text = self.decoder.text();
        if text.is_empty() {
            return false;
        }
        if self.in_long_row {
            let end = text.find('\n');
            self.decoder.consume(end.map_or(text.len(), |end| end + 1));
            self.line += u64::from(end.is_some());
            self.in_long_row = end.is_none();
            return true;
        }
        let is_all = self.ended || text.len() > MAX_ROW + 1;
        let Some(Extent { bytes, lines, has_open_quote }) =
            self.cells.split(text, self.schema.separator, is_all)
        else {
            return false;
        };
        let row = text[..bytes].strip_suffix('\n');
        let is_whole = row.is_some();
        let row = row.unwrap_or(&text[..bytes]);
        if row.len() > MAX_ROW {
            self.in_long_row = !is_whole;
            self.cells.clear();
            self.push(Err(row_too_long()));
        } else if !head::is_empty_row(row) {
            let query = if has_open_quote { Err(open_quote()) } else { self.query() };
            if query.is_ok() || !self.schema.repeats_header(&self.cells) {
                self.push(query);
            }
        }
        self.decoder.consume(bytes);
        self.line += lines - u64::from(self.in_long_row);
        true
    }

    fn query(&mut self) -> Result<Query> {
        let (schema, last) = (&self.schema, self.schema.width - 1);
        // Where spaces separate the cells, a remark in the last column may have several words.
        if schema.separator == BLANKS && !schema.places.contains(&last) && self.cells.len() > last {
            self.cells.join_from(last, BLANKS);
        }
        schema.query(&self.cells)
    }

    fn push(&mut self, query: Result<Query>) {
        let (schema, cells, rows) = (&self.schema, &mut self.cells, &mut self.rows);
        match query {
            Ok(query) => rows.queries.push(query),
            Err(fault) => {
                rows.faults.push((rows.infos.len(), fault.at_line(self.line)));
                if cells.used() > schema.width {
                    cells.join_from(schema.width - 1, schema.separator);
                }
            }
        }
        let shown = (0..schema.width).map(|place| match cells.get(place) {
            cell if schema.places.contains(&place) => cell.trim(),
            cell => cell,
        });
        write_row(shown, &mut rows.csv);
        rows.csv.push('\n');
        schema.others().for_each(|place| rows.others.push(cells.get(place)));
        let lettered = schema.form == Form::Squares && !cells.get(schema.places[0]).contains(',');
        let style = if lettered { SquareStyle::Letters } else { SquareStyle::Numbers };
        rows.infos.push(RowInfo { line: self.line, end: rows.csv.len() as u32, style });
    }
}

fn write_row<'a>(cells: impl Iterator<Item = &'a str>, csv: &mut String) {
    for cell in cells {
        write_cell(cell, csv);
        csv.push(',');
    }
    csv.pop();
}

fn row_too_long() -> Error {
    Error::limit("this row is past the limit of 1 MiB").with_help("put one query on each line")
}

fn open_quote() -> Error {
    Error::malformed("a quote in this row is never closed")
        .with_help("close it, and write a quote within quotes twice")
}
