//! `distance --batch`.

mod navigators;

use std::io::{Read, Write};
use std::path::Path;

use destrier::geometry::SquareStyle;
use destrier::input::{QueryTable, Row};
use destrier::{Board, Error, ErrorKind, Navigator, printable};
use serde::{Serialize, Serializer};

use self::navigators::Navigators;
use crate::board::BoardArgs;
use crate::failure::{Failure, Fallible};
use crate::files::{self, Source};
use crate::output::Output;

const UNUSED_PIECES: &str = "the column 'piece' is only carried through; \
                             --piece-column piece gives each row its own piece";

/// Answers each row of the file at `path`. If the options give no board, the columns choose one.
pub fn run(
    path: &Path,
    options: &BoardArgs,
    piece_column: Option<&str>,
    out: &mut Output,
) -> Fallible {
    options.check_stdin(Some(path))?;
    let (piece, given) = (options.piece()?, options.board()?);
    let (source, (reader, progress)) = (Source::of(path), files::open(path)?);
    let table = QueryTable::on_board(reader, given.as_ref().unwrap_or(&Board::infinite()));
    let mut table = table.map_err(|error| source.failure(error))?;
    progress.above(|| table.warnings().iter().for_each(|skipped| source.note(skipped)));
    let mut faults = Faults { source: &source, board_is_default: given.is_none(), help: None };
    let board = board_for(given, &table)?;
    let lettered = board.square_style() == SquareStyle::Letters;
    let mut navigators = match piece_column {
        Some(name) => {
            let column = only_column_of(name, &table).map_err(|failure| failure.within(&source))?;
            Navigators::by_column(
                column,
                options.has_piece().then_some(piece),
                options.side()?,
                board,
            )
        }
        None => {
            if column_of("piece", &table).is_ok() {
                progress.above(|| source.warn(UNUSED_PIECES));
            }
            Navigators::One(Navigator::new(piece, board)?)
        }
    };
    let (mut text, mut bad_rows, mut all_answered) = (Vec::new(), Vec::new(), true);
    if let Some(header) = table.header().filter(|_| !out.json) {
        writeln!(text, "{header},distance")?;
        progress.print(&text, out)?;
        text.clear();
    }
    while let Some(rows) = table.read_rows().map_err(|error| source.failure(error))? {
        let distances = navigators.distances(rows);
        let mut distances = distances.iter();
        for row in rows.iter() {
            let answer = row.query().and_then(|_| {
                distances.next().expect("one answer for each good row").as_ref().copied()
            });
            if out.json {
                write_json(row, answer, lettered, &mut text);
            } else {
                write_csv(row, answer, &mut text);
            }
            if let Err(error) = answer {
                bad_rows.push((row.line(), error.clone()));
            }
        }
        progress.print(&text, out)?;
        text.clear();
        if !bad_rows.is_empty() {
            all_answered = false;
            progress.above(|| bad_rows.drain(..).for_each(|(line, e)| faults.report(line, &e)));
        }
    }
    if all_answered { Ok(()) } else { Err(Failure::Reported) }
}

fn board_for(given: Option<Board>, table: &QueryTable<impl Read>) -> Fallible<Board> {
    let (holds_offsets, is_finite) =
        (table.holds_offsets(), given.as_ref().and_then(Board::bounds).is_some());
    if let Some(map) = table.scenario_map().filter(|_| !is_finite) {
        return Err(Failure::input("a scenario needs its map").help(format!("add --grid {map}")));
    }
    match given {
        Some(board) if holds_offsets && is_finite => Err(Failure::input(format!(
            "the columns dx,dy give no start square, which the {board} board needs"
        ))
        .help("use --board infinite, or the columns x1,y1,x2,y2")),
        Some(board) => Ok(board),
        None if holds_offsets => Ok(Board::infinite()),
        None => Ok(Board::standard()),
    }
}

/// Where the column `name` stands among those that are carried through. Its case matters only if
/// two differ in nothing else.
fn column_of(name: &str, table: &QueryTable<impl Read>) -> Fallible<usize> {
    let (name, columns) = (name.trim(), table.other_columns().collect::<Vec<_>>());
    let exact = columns.iter().position(|&column| column == name);
    let any_case =
        || columns.iter().position(|column| column.to_lowercase() == name.to_lowercase());
    exact.or_else(any_case).ok_or_else(|| {
        Failure::input(format!("there is no column '{name}' for the pieces")).help(
            match columns[..] {
                [] => "add it, under a header such as piece,from,to".to_owned(),
                _ => format!("beside the query, the columns are {}", columns.join(", ")),
            },
        )
    })
}

/// [`column_of`], unless the header has the name twice.
fn only_column_of(name: &str, table: &QueryTable<impl Read>) -> Fallible<usize> {
    // The header keeps the names as written, whereas the other columns get distinct ones.
    let names = table.header().unwrap_or_default().split(',');
    if names.filter(|column| column.eq_ignore_ascii_case(name.trim())).count() > 1 {
        return Err(Failure::input(format!("the header has the column '{name}' twice"))
            .help("rename the one that is not meant"));
    }
    column_of(name, table)
}

type Answer<'a> = Result<Option<u128>, &'a Error>;

#[inline]
fn write_csv(row: Row<'_>, answer: Answer<'_>, text: &mut Vec<u8>) {
    text.extend_from_slice(row.csv().as_bytes());
    if let Ok(Some(moves @ ..10)) = answer {
        return text.extend_from_slice(&[b',', b'0' + moves as u8, b'\n']);
    }
    text.push(b',');
    match answer.map(|distance| distance.map(|moves| u64::try_from(moves).or(Err(moves)))) {
        Ok(Some(Ok(moves))) => text.extend(itoa::Buffer::new().format(moves).as_bytes()),
        Ok(Some(Err(moves))) => text.extend(itoa::Buffer::new().format(moves).as_bytes()),
        Ok(None) => text.extend(b"unreachable"),
        Err(_) => {}
    }
    text.push(b'\n');
}

#[derive(Serialize)]
struct RowJson<'a> {
    from: Option<String>,
    to: Option<String>,
    distance: Option<u128>,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "has_no_columns", serialize_with = "columns")]
    columns: Row<'a>,
}

fn has_no_columns(row: &Row<'_>) -> bool {
    row.others().next().is_none()
}

fn columns<S: Serializer>(row: &Row<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(row.others())
}

fn write_json(row: Row<'_>, answer: Answer<'_>, lettered: bool, text: &mut Vec<u8>) {
    let style = if lettered { row.style() } else { SquareStyle::Numbers };
    let names = row.query().map(|(from, to)| [from, to].map(|end| end.display(style).to_string()));
    let [from, to] = names.map_or([None, None], |names| names.map(Some));
    let (distance, error) = (answer.ok().flatten(), answer.err().map(Error::message));
    let json = RowJson { from, to, distance, line: row.line(), error, columns: row };
    serde_json::to_writer(&mut *text, &json).expect("a write to memory");
    text.push(b'\n');
}

/// Reports bad rows, without giving the same advice for row after row.
struct Faults<'a> {
    source: &'a Source,
    board_is_default: bool,
    help: Option<String>,
}

impl Faults<'_> {
    fn report(&mut self, line: u64, error: &Error) {
        let help = match error.kind() {
            ErrorKind::OffBoard if self.board_is_default => {
                Some("choose another board with --board WxH or --board infinite")
            }
            _ => error.help(),
        };
        let mut text = format!("line {line}: {}", printable(error.message()));
        if let Some(help) = help.filter(|&help| self.help.as_deref() != Some(help)) {
            text = format!("{text}\nhelp: {}", printable(help));
            self.help = Some(help.to_owned());
        }
        self.source.report(text);
    }
}
