//! Finds the schema of a table from its first lines, and tells titles from faulty rows.

use std::io::Read;

use super::cells::{BLANKS, CellList};
use super::schema::{BLOCKS, Form, QUERIES, Schema, Subject, folded, synonym};
use super::{MAX_ROW, row_too_long, scenario};
use crate::input::{Decoder, MAX_TITLE_LINES};
use crate::text::quoted;
use crate::{Board, Error, Result, Square, Warning, WarningKind};

/// Under a header, a tab separates cells that may hold spaces. Without one it is just a blank.
const HEADER_SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', BLANKS];
const BARE_SEPARATORS: [u8; 5] = [b';', b',', b'|', BLANKS, b'\t'];

/// What stands at the top of a table.
pub(super) struct Head {
    pub schema: Schema,
    /// The lines, from the first on, that hold titles and the header.
    pub skipped: Vec<u64>,
    pub warnings: Vec<Warning>,
}

/// Looks ahead without consuming anything but leading empty lines, which it counts in `first_line`.
pub(super) fn read<R: Read>(
    decoder: &mut Decoder<R>,
    first_line: &mut u64,
    subject: &Subject,
    board: &Board,
) -> Result<Head> {
    let header = |line: &str| header(line, subject, board);
    let bare_schemas = |line: &str| bare_schemas(line, subject, board);
    let mut lines = Lookahead { decoder, at: 0, number: *first_line, first_line };
    let mut above: Vec<(u64, String)> = Vec::new();
    let mut warnings = Vec::new();
    let mut next = lines.next()?;
    while let Some((number, line)) = next.take().filter(|_| above.len() <= MAX_TITLE_LINES) {
        let after_version = above.last().is_some_and(|(_, line)| scenario::is_version(line));
        if let Some((mut schema, unused)) = header(&line).map_err(|error| error.at_line(number))? {
            // A sentence such as "Moves from here to there" is a header only if the next row fits
            // it.
            let may_be_prose = schema.width == 1
                || (schema.separator == BLANKS && schema.others().next().is_some());
            next = if may_be_prose { lines.next()? } else { None };
            // NumPy and gnuplot write the header as a comment.
            if let (Some((_, row)), Some(names)) = (&next, line.strip_prefix("# "))
                && split(row, BLANKS).used() < schema.width
                && let Ok(Some((uncommented, _))) = header(names)
            {
                schema = uncommented;
            }
            if next.as_ref().is_none_or(|(_, row)| confirms_header(&schema, row)) {
                if *subject == BLOCKS {
                    above.iter().try_for_each(|title| check_holds_no_square(title, board))?;
                }
                // In `b3,wall` the word is a remark, not the name of a column.
                if schema.form == Form::Range {
                    check_holds_no_square(&(number, line), &board.clone().without_marks())?;
                }
                warnings.extend(above.iter().map(skipped));
                warnings.extend(unused.map(|warning| warning.at_line(number)));
                let skipped = above.iter().map(|line| line.0).chain([number]).collect();
                return Ok(Head { schema, skipped, warnings });
            }
        } else if let Some(schema) = bare_schemas(&line).find(|bare| reads(bare, &line)) {
            // Two numbers above a header, or above rows of another form, are no offset.
            next = if schema.form == Form::Offset { lines.next()? } else { None };
            if next.as_ref().is_none_or(|(_, row)| !starts_other_table(row, board)) {
                return without_header(schema, &above, subject);
            }
        } else if *subject == QUERIES
            && let Some(schema) = scenario::schema(&line, after_version, board)
        {
            let titles = above.iter().filter(|(_, line)| !scenario::is_version(line));
            let warnings = titles.map(skipped).collect();
            return Ok(Head {
                schema,
                skipped: above.iter().map(|line| line.0).collect(),
                warnings,
            });
        } else {
            next = lines.next()?;
        }
        above.push((number, line));
    }
    // No row is valid. The one that comes nearest gives the schema, so that each gets its error.
    let nearest = above.iter().find_map(|(_, line)| {
        let misfit = |schema: &Schema| split(line, schema.separator).used().abs_diff(schema.width);
        bare_schemas(line).filter(|schema| is_faulty_row(schema, line)).min_by_key(misfit)
    });
    match (nearest, above.first()) {
        (Some(schema), _) => without_header(schema, &above, subject),
        (None, None) => {
            let schema = Schema::bare(b',', subject.forms[0], &CellList::default(), board);
            let empty =
                Warning::new(WarningKind::NoData, format!("the file has no {}", subject.many));
            Ok(Head { schema, skipped: Vec::new(), warnings: vec![empty] })
        }
        (None, Some((number, line))) => {
            let (line, one) = (quoted(line.trim()), subject.one);
            let message = format!("{line} is neither a header nor a {one}");
            Err(Error::malformed(message).at_line(*number).with_help(subject.help))
        }
    }
}

struct Lookahead<'a, R> {
    decoder: &'a mut Decoder<R>,
    at: usize,
    number: u64,
    first_line: &'a mut u64,
}

impl<R: Read> Lookahead<'_, R> {
    /// The next line that holds anything, with its number.
    fn next(&mut self) -> Result<Option<(u64, String)>> {
        while self.at <= 4 * MAX_ROW {
            let rest = &self.decoder.text()[self.at..];
            let (mut length, end) = (rest.len(), rest.find('\n'));
            if end.unwrap_or(length) > MAX_ROW {
                return Err(row_too_long().at_line(self.number));
            }
            match end {
                Some(end) => length = end + 1,
                None if self.decoder.fill()? => continue,
                None if length == 0 => break,
                None => {}
            }
            let line = &self.decoder.text()[self.at..][..length];
            self.number += 1;
            if !is_empty_row(line) {
                self.at += length;
                return Ok(Some((self.number - 1, line.to_owned())));
            } else if self.at == 0 {
                self.decoder.consume(length);
                *self.first_line += 1;
            } else {
                self.at += length;
            }
        }
        Ok(None)
    }
}

pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '`'))
}

fn split(line: &str, separator: u8) -> CellList {
    let mut cells = CellList::default();
    cells.split(line, separator, true);
    cells
}

fn reads(schema: &Schema, line: &str) -> bool {
    schema.query(&split(line, schema.separator)).is_ok()
}

fn starts_other_table(line: &str, board: &Board) -> bool {
    matches!(header(line, &QUERIES, board), Ok(Some((schema, _))) if schema.separator != BLANKS || schema.is_plain())
        || bare_schemas(line, &QUERIES, board)
            .any(|bare| bare.form != Form::Offset && reads(&bare, line))
}

/// Whether a line is two squares with the wrong separator or none, as `g2-a8` is.
fn is_two_squares(line: &str) -> bool {
    let joined = folded(line);
    let second = joined.rfind(char::is_alphabetic).unwrap_or(0);
    joined[..second].parse::<Square>().is_ok() && joined[second..].parse::<Square>().is_ok()
}

fn confirms_header(schema: &Schema, row: &str) -> bool {
    let cells = split(row, schema.separator);
    schema.places.iter().any(|&place| schema.is_value(cells.get(place)))
        && cells.used() + 1 >= schema.width
}

/// The schema that `line` names, if it is a header, and a warning if it names a second one too.
fn header(
    line: &str,
    subject: &Subject,
    board: &Board,
) -> Result<Option<(Schema, Option<Warning>)>> {
    for separator in HEADER_SEPARATORS {
        let cells = split(line, separator);
        let mut names: Vec<String> = cells.iter().take(1 << 16).map(folded).collect();
        let has = |column: &str| names.iter().any(|name| name == column);
        if has("x0") && has("y0") && !has("x2") {
            for (old, new) in [("x1", "x2"), ("y1", "y2"), ("x0", "x1"), ("y0", "y1")] {
                names.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.into());
            }
        }
        let named = |column: &str| names.iter().position(|name| name == column);
        let implied = |column: &str| names.iter().position(|name| synonym(name) == Some(column));
        let places = |form: Form, find: &dyn Fn(&str) -> Option<usize>| {
            let places = form.columns().iter().map(|column| find(column));
            places.collect::<Option<Vec<usize>>>().map(|places| (form, places))
        };
        let forms = || subject.forms.iter().copied();
        let mut exact = forms().filter_map(|form| places(form, &named));
        let loose = |form| places(form, &|column| named(column).or_else(|| implied(column)));
        // Of loose matches the fullest is taken: in `file,rank,blocked` the last column has no squares.
        let fullest = || forms().filter_map(loose).rev().max_by_key(|(_, places)| places.len());
        let Some((form, places)) = exact.next().or_else(fullest) else {
            continue;
        };
        // One name is weak evidence: it may be a word of a title, or a row split at the wrong mark.
        let is_doubtful = |place: usize| {
            cells.get(place).contains([',', ';', '|'])
                || (separator == BLANKS && names[place] != "square")
        };
        if form == Form::Range && is_doubtful(places[0]) {
            continue;
        }
        let is_twice = |&&place: &&usize| names[place + 1..].contains(&names[place]);
        if let Some(&place) = places.iter().find(is_twice).filter(|_| separator != BLANKS) {
            let name = quoted(cells.get(place).trim());
            return Err(Error::malformed(format!("the header has the column {name} twice"))
                .with_help("rename the one that is not meant"));
        }
        let unused = exact.next().map(|(other, _)| {
            let (used, other) = (form.columns().join(","), other.columns().join(","));
            Warning::new(
                WarningKind::GuessedColumns,
                format!("the {} are read from {used}, not from {other}", subject.many),
            )
        });
        let (width, header, board) = (cells.len(), Some(cells), board.clone());
        let schema = Schema { separator, form, places, width, header, board, map: None };
        return Ok(Some((schema, unused)));
    }
    Ok(None)
}

fn bare_schemas(line: &str, subject: &Subject, board: &Board) -> std::vec::IntoIter<Schema> {
    let mut schemas = Vec::new();
    for separator in BARE_SEPARATORS {
        let first = split(line, separator);
        schemas
            .extend(subject.forms.iter().map(|&form| Schema::bare(separator, form, &first, board)));
    }
    schemas.into_iter()
}

/// Whether a line above the first valid row is meant as a row, rather than a title or a count.
fn is_faulty_row(schema: &Schema, line: &str) -> bool {
    let cells = split(line, schema.separator);
    let filled = || cells.iter().filter(|cell| !cell.trim().is_empty());
    let values = filled().filter(|cell| schema.is_value(cell.trim_matches('"'))).count();
    let is_word = |cell: &str| cell.chars().filter(|c| c.is_alphabetic()).count() >= 4;
    match schema.form {
        _ if is_two_squares(line) => true,
        // Programming contests put the board's size and the number of rows on top.
        Form::Coordinates if schema.separator == BLANKS && filled().count() == 2 => false,
        Form::Squares if schema.separator == BLANKS => 2 * values >= filled().count().max(1),
        Form::Squares => values > 0,
        Form::Range => {
            let is_count = line.trim_matches(|c: char| !c.is_alphanumeric()).parse::<u64>().is_ok();
            values > 0 || (line.contains(char::is_numeric) && !is_count && !is_word(line))
        }
        _ => values >= 2 || (values == 1 && filled().count() > 1 && !filled().any(is_word)),
    }
}

fn without_header(schema: Schema, above: &[(u64, String)], subject: &Subject) -> Result<Head> {
    let mut head = Head { schema, skipped: Vec::new(), warnings: Vec::new() };
    for title in above {
        let (schema, (number, line)) = (&head.schema, title);
        // Half a header must not be skipped if it puts the columns in another order.
        let cells = split(line, schema.separator);
        let misplaces = |(&place, &column): (&usize, &&str)| {
            let name = folded(cells.get(place));
            let name = synonym(&name).unwrap_or(&name);
            name != column && schema.form.columns().contains(&name)
        };
        if cells.used() == schema.width
            && schema.places.iter().zip(schema.form.columns()).any(misplaces)
        {
            let message = format!("the header {} lacks a column", quoted(line.trim()));
            return Err(Error::malformed(message).at_line(*number).with_help(subject.help));
        }
        if *subject == BLOCKS && is_rows_and_columns(line) {
            let message =
                format!("the header {} does not say where rows count from", quoted(line.trim()));
            return Err(Error::malformed(message)
                .at_line(*number)
                .with_help("name the columns x and y, which count from 1,1 at the bottom left"));
        }
        if is_faulty_row(schema, line) {
            break;
        }
        if *subject == BLOCKS {
            check_holds_no_square(title, &schema.board)?;
        }
        head.skipped.push(*number);
        let mut warning = skipped(title);
        if cells.used() == schema.width && schema.width > 1 {
            let columns = schema.form.columns().join(",");
            let message = format!("{}; the columns are taken as {columns}", warning.message());
            warning = Warning::new(WarningKind::GuessedColumns, message).at_line(*number);
        }
        head.warnings.push(warning);
    }
    Ok(head)
}

/// Refuses to skip a line that names a square of the board, since that may be meant as blocked.
fn check_holds_no_square((number, line): &(u64, String), board: &Board) -> Result<()> {
    let is_square = |text: &str| board.parse_square(text).is_ok_and(|it| board.contains(it));
    let is_gap = |c: char| c.is_whitespace() || ",;|:\"()[]".contains(c);
    let cells: Vec<&str> = line.split(is_gap).filter(|cell| !cell.is_empty()).collect();
    if line.split(|c: char| !c.is_alphanumeric()).any(is_square)
        || cells.windows(2).any(|pair| is_square(&pair.join(",")))
    {
        let message = format!("{} holds a square among other text", quoted(line.trim()));
        return Err(Error::malformed(message).at_line(*number).with_help(BLOCKS.help));
    }
    Ok(())
}

fn is_rows_and_columns(line: &str) -> bool {
    ["rowcol", "colrow", "rowcolumn", "columnrow"].contains(&folded(line).as_str())
}

fn skipped((number, line): &(u64, String)) -> Warning {
    Warning::new(
        WarningKind::SkippedText,
        format!("skipped {} above the data", quoted(line.trim())),
    )
    .at_line(*number)
}
