//! The top of a grid: tells titles and a map's header from the first rows.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::legend::{Legend, Symbol, is_variation_selector, without_decimals};
use super::{Size, too_large};
use crate::geometry::MAX_SQUARES;
use crate::input::{Decoder, MAX_TITLE_LINES};
use crate::text::quoted;
use crate::{Error, Result, Warning, WarningKind};

/// A line of more bytes is a row. It is never held whole, since it may have 2^28 squares.
const MAX_TITLE_BYTES: usize = 1 << 20;

/// About how much of a grid with named walls is looked at, to learn how its rows are written.
const SAMPLE_BYTES: usize = 1 << 14;

pub(super) struct Head {
    pub legend: Legend,
    /// What the header states.
    pub size: Size,
    /// The rows that were read while looking for titles.
    pub rows: Vec<Line>,
    /// The line on which the decoder's text begins.
    pub next_line: u64,
    pub warnings: Vec<Warning>,
}

pub(super) struct Line {
    pub number: u64,
    /// With its line end.
    pub text: String,
}

pub(super) fn read<R: Read>(decoder: &mut Decoder<R>, mut legend: Legend) -> Result<Head> {
    let (mut size, mut lines, mut number) = (Size::default(), Vec::new(), 1);
    let mut row_follows = false;
    while lines.len() <= MAX_TITLE_LINES && !row_follows {
        let Some(text) = short_line(decoder)? else {
            row_follows = !decoder.text().is_empty();
            break;
        };
        let line = Line { number, text };
        number += 1;
        if read_header(&line.text, &mut size, &mut legend).map_err(|e| e.at_line(line.number))? {
            row_follows = legend.is_map;
        } else if line.width(&legend) > 0 || (legend.walls.is_some() && line.text.contains(' ')) {
            let is_enough = match legend.walls {
                None => !line.is_prose(&legend, is_plain_square),
                Some(_) => lines.len() >= 8 && lines.len() * line.text.len() > SAMPLE_BYTES,
            };
            lines.push(line);
            if is_enough {
                break;
            }
        }
    }
    let first_row = match legend.walls {
        _ if legend.is_map => lines.len(),
        None => first_plain_row(&lines, &legend, row_follows),
        Some(_) => first_row_with_walls(&lines, &legend),
    };
    let rows = lines.split_off(first_row);
    // Read as a row, a title that is as wide as the grid would turn into marks.
    if let Some(line) = rows.first().filter(|line| rows.len() > 1 && line.has_word())
        && line.has_lowercase()
        && (legend.walls.is_none() || line.is_prose(&legend, known_below(&rows, &legend)))
    {
        let message = format!("{} could be a title or a row", quoted(line.text.trim()));
        return Err(Error::malformed(message).at_line(line.number).with_help(
            "remove it if it is a title; write marks that stand side by side in capitals",
        ));
    }
    if legend.walls.is_some() && size.height.is_none() && rows.len() > 1 {
        check_column_numbers(&lines, &rows[0], &legend)?;
    }
    let is_column = size.width.is_none_or(|width| width == 1) && is_decimal_column(&rows, &legend);
    legend.has_decimals = is_column || rows.last().is_some_and(|row| has_decimals(row, &legend));
    legend.space_is_free = space_is_free(&rows, &legend);
    let skipped = |title: &Line| {
        let message = format!("skipped {} above the grid", quoted(title.text.trim()));
        Warning::new(WarningKind::SkippedText, message).at_line(title.number)
    };
    let titles = lines.iter().filter(|line| line.width(&legend) > 0);
    let mut warnings: Vec<Warning> = titles.map(skipped).collect();
    if legend.space_is_free && rows.iter().all(|row| row.text.ends_with(" \n")) {
        let message = "the spaces at the ends of the rows are taken as free squares";
        warnings.push(Warning::new(WarningKind::GuessedColumns, message));
    }
    if is_column && size.width.is_none() {
        let message = "each line is taken as one number, and so as one square";
        warnings.push(Warning::new(WarningKind::GuessedColumns, message));
    }
    Ok(Head { legend, size, rows, next_line: number, warnings })
}

/// Takes the next line, unless there is none or it is too long for a title.
fn short_line<R: Read>(decoder: &mut Decoder<R>) -> Result<Option<String>> {
    let mut searched = 0;
    let length = loop {
        let text = decoder.text().as_bytes();
        if let Some(end) = memchr::memchr(b'\n', &text[searched..]) {
            break searched + end + 1;
        }
        searched = text.len();
        if searched > MAX_TITLE_BYTES || !decoder.fill()? {
            break searched;
        }
    };
    if length == 0 || length > MAX_TITLE_BYTES {
        return Ok(None);
    }
    let line = format!("{}\n", decoder.text()[..length].trim_end_matches('\n'));
    decoder.consume(length);
    Ok(Some(line.replace(is_variation_selector, "")))
}

/// Takes a line of a Moving AI header, or gives false for any other line.
fn read_header(line: &str, size: &mut Size, legend: &mut Legend) -> Result<bool> {
    let side = |number: &str| match number.bytes().all(|byte| byte.is_ascii_digit()) {
        true => Ok(Some(number.parse().unwrap_or(u64::MAX))),
        false => Err(Error::malformed(format!("{} is not a number of squares", quoted(number)))),
    };
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '=' | '"');
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let words: Vec<String> = words.take(3).map(str::to_lowercase).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["type", _] => {}
        ["height", number] => size.height = side(number)?,
        ["width", number] => size.width = side(number)?,
        ["map"] if size.height.or(size.width).is_some() => legend.is_map = true,
        _ => return Ok(false),
    }
    if size.width.unwrap_or(1).saturating_mul(size.height.unwrap_or(1)) > MAX_SQUARES {
        return Err(too_large("the size in the header"));
    }
    Ok(true)
}

fn is_plain_square(c: char) -> bool {
    matches!(c, '.' | '#')
}

/// Where the rows begin in a grid of `.` and `#`. All of `lines` but the last look like prose, but
/// so does a short row with marks: it is told by having squares, and being as wide as the grid.
fn first_plain_row(lines: &[Line], legend: &Legend, row_follows: bool) -> usize {
    let sure_row = lines.last().filter(|last| !last.is_prose(legend, is_plain_square));
    if sure_row.is_none() && row_follows {
        return lines.len();
    }
    let Some(model) = sure_row.or_else(|| lines.iter().rfind(|line| !line.has_word())) else {
        // Nothing but words. A row of capitals has a chance.
        return lines.iter().take_while(|line| line.has_lowercase()).count();
    };
    let width = model.width(legend);
    let is_row = |line: &Line| {
        let has_squares = line.text.contains(is_plain_square) && !line.text.starts_with("# ");
        line.width(legend) == width && (has_squares || (sure_row.is_none() && !line.has_word()))
    };
    lines.iter().position(|line| line.number == model.number || is_row(line)).unwrap_or(0)
}

/// Where the rows begin if any character may be a square. A title is made of characters that the
/// rows below do not use, and is not as wide as they are.
fn first_row_with_walls(lines: &[Line], legend: &Legend) -> usize {
    let Some(model) = lines.iter().rfind(|line| line.width(legend) > 0) else { return 0 };
    let (width, length) = (model.width(legend), model.length());
    let is_known = known_below(lines, legend);
    let cells = model.cells(legend).count();
    let is_mostly_known = |line: &Line| {
        2 * line.cells(legend).filter(|cell| cell.chars().all(&is_known)).count() >= cells
    };
    let is_foreign = |line: &Line| !line.text.contains(|c| legend.is_cell(c) && is_known(c));
    let is_size = |line: &Line| {
        let sides = line.cells(legend).flat_map(|cell| cell.split(|c| c == 'x' && !is_known(c)));
        let sides: Vec<usize> = sides.map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
        let has_width = sides.contains(&width) || sides.contains(&(length - 1));
        sides.len() == 2 && has_width && (cells == 1 || is_foreign(line))
    };
    // Where only spaces are free, a few letters or digits may be a row of a drawing.
    let shows_free_squares = lines[lines.len() / 2..]
        .iter()
        .any(|line| line.text.contains(|c| legend.symbol(c) == Symbol::Free));
    let has_digits = ('0'..='9').any(&is_known);
    let names_columns = |line: &Line| {
        let names = || line.cells(legend).flat_map(str::chars);
        let letters: FxHashSet<char> = names().filter(|c| c.is_alphabetic()).collect();
        letters.len() == names().count() || (!has_digits && names().all(|c| c.is_ascii_digit()))
    };
    let is_drawn = |line: &Line| line.length() == length && line.width(legend) < width;
    let is_title = |line: &Line| match line.width(legend) {
        0 => line.length() != length,
        _ if is_size(line) || (is_foreign(line) && line.has_word()) => true,
        2.. if is_foreign(line) && shows_free_squares && names_columns(line) && !is_drawn(line) => {
            true
        }
        // With as many cells as the rows, most of them squares, it is a row with a bad cell.
        _ if cells > 1 && line.cells(legend).count() == cells && is_mostly_known(line) => false,
        squares => squares != width && line.length() != length && line.is_prose(legend, &is_known),
    };
    lines.iter().take_while(|line| is_title(line)).count()
}

/// Refuses the column numbers that pandas writes, where they cannot be told from squares: as the
/// first row, or one too few, which shows that each row begins with its own number.
fn check_column_numbers(titles: &[Line], first_row: &Line, legend: &Legend) -> Result<()> {
    let counts_up = |line: &&Line| {
        let counts_from = |first: usize| {
            line.cells(legend).zip(first..).all(|(cell, number)| cell.parse() == Ok(number))
        };
        line.cells(legend).count() >= 3 && (counts_from(0) || counts_from(1))
    };
    let is_indexed =
        |line: &&Line| line.cells(legend).count() + 1 == first_row.cells(legend).count();
    match titles.iter().filter(is_indexed).chain([first_row]).find(counts_up) {
        None => Ok(()),
        Some(line) => {
            let message = format!("{} could be column numbers or a row", quoted(line.text.trim()));
            Err(Error::malformed(message).at_line(line.number).with_help(
                "remove the numbers of columns and rows (in pandas, header=False, index=False); \
                 if it is a row, put the line `height N` above the N rows",
            ))
        }
    }
}

/// A test for the walls and the characters in the lower half of `lines`, where no title stands.
fn known_below(lines: &[Line], legend: &Legend) -> impl Fn(char) -> bool {
    let lower_half = lines[lines.len() / 2..].iter().flat_map(|line| line.text.chars());
    let known: FxHashSet<char> = lower_half.chain(legend.walls.iter().flatten().copied()).collect();
    move |c| known.contains(&c)
}

/// Whether `row` has several cells, and each is a digit with a decimal point, as NumPy writes them.
fn has_decimals(row: &Line, legend: &Legend) -> bool {
    let is_decimal = |cell: &str| matches!(cell.as_bytes(), [b'0'..=b'9', b'.', ..]);
    legend.walls.is_some() && row.cells(legend).count() > 1 && row.cells(legend).all(is_decimal)
}

/// Whether each row is one whole number such as `1.0`, which would else be read as three squares.
fn is_decimal_column(rows: &[Line], legend: &Legend) -> bool {
    let is_whole = |cell: &str| without_decimals(cell).is_ok_and(|digit| digit != cell);
    let is_number = |row: &Line| row.cells(legend).count() == 1 && row.cells(legend).all(is_whole);
    let has_points = legend.walls.as_ref().is_some_and(|walls| !walls.contains(&'.'));
    has_points && !rows.is_empty() && rows.iter().all(is_number)
}

/// Whether spaces are squares, as in a drawing of a maze, rather than what stands between them.
fn space_is_free(rows: &[Line], legend: &Legend) -> bool {
    let Some(walls) = legend.walls.as_ref().filter(|_| !rows.is_empty()) else { return false };
    let all = || rows.iter().flat_map(|row| row.text.trim().chars().chain(['\n']));
    if all().any(|c| legend.symbol(c) == Symbol::Separator) {
        return false;
    }
    let mut letters = FxHashSet::default();
    let has_other_free_squares = all().any(|c| match legend.symbol(c) {
        Symbol::Letter => !letters.insert(c),
        symbol => symbol == Symbol::Free,
    });
    let is_spaced_out = walls.iter().any(char::is_ascii_digit)
        || !all().zip(all().skip(1)).any(|(a, b)| legend.is_cell(a) && legend.is_cell(b));
    !has_other_free_squares || (!is_spaced_out && all().any(|c| c == ' '))
}

impl Line {
    /// The number of squares, if it is a row in which spaces are none.
    fn width(&self, legend: &Legend) -> usize {
        self.text.chars().filter(|&c| legend.is_cell(c)).count()
    }

    /// The parts between separators, spaces and quotes.
    fn cells(&self, legend: &Legend) -> impl Iterator<Item = &str> {
        self.text.split(|c| !legend.is_cell(c)).filter(|cell| !cell.is_empty())
    }

    fn length(&self) -> usize {
        self.text.chars().count()
    }

    /// Whether half of it is not squares, or three letters or digits in a row are not.
    fn is_prose(&self, legend: &Legend, is_square: impl Fn(char) -> bool) -> bool {
        let others = self.text.chars().filter(|&c| legend.is_cell(c) && !is_square(c)).count();
        let mut runs = self.text.split(|c: char| !c.is_alphanumeric() || is_square(c));
        2 * others >= self.width(legend) || runs.any(|run| run.len() >= 3)
    }

    /// Whether it has a run of letters with three different ones, as no run of walls has.
    fn has_word(&self) -> bool {
        let mut runs = self.text.split(|c: char| !c.is_alphabetic());
        runs.any(|run| run.chars().collect::<FxHashSet<char>>().len() >= 3)
    }

    fn has_lowercase(&self) -> bool {
        self.text.contains(char::is_lowercase)
    }
}
