//! The cells of one row: splitting them, and writing them as CSV.

use std::borrow::Cow;

use super::number::GROUP_MARKS;
use crate::Square;

/// The separator that stands for any run of spaces and tabs.
pub(super) const BLANKS: u8 = b' ';

/// The cells of a row, without their quotes.
#[derive(Debug, Default)]
pub(super) struct CellList {
    text: String,
    ends: Vec<u32>,
}

/// How much text a row took.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub bytes: usize,
    pub lines: u64,
    /// A quote was opened and never closed, so the row was cut at the end of that line.
    pub has_open_quote: bool,
}

impl CellList {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The cell at `index`. Those past the end are empty.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The number of cells up to the last that holds anything.
    pub fn used(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.get(index).trim().is_empty()).map_or(0, |i| i + 1)
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    /// Joins the cells from `last` on into one.
    pub fn join_from(&mut self, last: usize, separator: u8) {
        let tail: Vec<&str> = (last..self.used()).map(|index| self.get(index)).collect();
        let joined = tail.join(&char::from(separator).to_string());
        self.ends.truncate(last);
        self.text.truncate(self.ends.last().map_or(0, |&end| end as usize));
        self.push(&joined);
    }

    /// Splits the first row of `text`. Gives `None` if the row may go on in text yet to be read.
    /// `is_all` says that there is no more text.
    ///
    /// Quotes follow RFC 4180. Beyond that, `(7, 2)` is one cell, and a quote that is not closed
    /// spoils its own line only.
    pub fn split(&mut self, text: &str, separator: u8, is_all: bool) -> Option<Extent> {
        self.clear();
        let bytes = text.as_bytes();
        let is_blank = |byte: u8| byte == b' ' || (byte == b'\t' && separator != b'\t');
        let is_end =
            |byte: u8| byte == b'\n' || byte == separator || (separator == BLANKS && byte == b'\t');
        let skip_blanks = |at: usize| at + bytes[at..].iter().take_while(|&&b| is_blank(b)).count();
        let mut extent = Extent { bytes: 0, lines: 1, has_open_quote: false };
        let mut at = 0;
        loop {
            let start = if separator == BLANKS { skip_blanks(at) } else { at };
            let first = skip_blanks(start);
            let mut closed = None;
            if bytes.get(first) == Some(&b'"') {
                let close = closing_quote(bytes, first + 1);
                let after = close.map(|at| if separator == BLANKS { at } else { skip_blanks(at) });
                match after.map(|after| (after, bytes.get(after))) {
                    None | Some((_, None)) if !is_all => return None,
                    Some((after, next)) if next.is_none_or(|&next| is_end(next)) => {
                        closed = close.map(|close| (&text[first + 1..close - 1], after));
                    }
                    // Text that goes on after its quoted part, on the same line, is plain text.
                    Some((after, _)) if !bytes[first..after].contains(&b'\n') => {}
                    _ => extent.has_open_quote = true,
                }
            }
            if let Some((inside, after)) = closed {
                extent.lines += inside.bytes().filter(|&byte| byte == b'\n').count() as u64;
                let has_quotes = inside.contains('"');
                self.push(&if has_quotes {
                    inside.replace("\"\"", "\"").into()
                } else {
                    Cow::from(inside)
                });
                at = after;
            } else {
                at = first + bracketed_square(&text[first..]);
                at += bytes[at..].iter().take_while(|&&byte| !is_end(byte)).count();
                let ends_line = bytes.get(at).is_none_or(|&byte| byte == b'\n');
                if !(separator == BLANKS && at == start && ends_line) {
                    self.push(&text[start..at]);
                }
            }
            match bytes.get(at) {
                None => return is_all.then_some(Extent { bytes: at, ..extent }),
                Some(b'\n') => return Some(Extent { bytes: at + 1, ..extent }),
                Some(_) => at += 1,
            }
        }
    }
}

/// The place after the first quote from `at` on that is not doubled.
fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr(b'"', &bytes[at..])? + 1;
        if bytes.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}

/// The length of a square such as `(7, 2)` at the start of `text`, or 0.
fn bracketed_square(text: &str) -> usize {
    if !text.starts_with('(') {
        return 0;
    }
    let close = text.bytes().take(64).take_while(|&byte| byte != b'\n').position(|b| b == b')');
    close.map(|close| close + 1).filter(|&end| text[..end].parse::<Square>().is_ok()).unwrap_or(0)
}

/// Adds `cell` to a row of CSV, with an apostrophe if a spreadsheet would run it as a formula.
pub(crate) fn write_cell(cell: &str, csv: &mut String) {
    let needs_quotes = cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n'));
    let (quote, guard) = (if needs_quotes { "\"" } else { "" }, is_formula(cell));
    csv.push_str(quote);
    csv.push_str(if guard { "'" } else { "" });
    if needs_quotes {
        csv.push_str(&cell.replace('"', "\"\""));
    } else {
        csv.push_str(cell);
    }
    csv.push_str(quote);
}

fn is_formula(cell: &str) -> bool {
    let mut chars = cell.trim().chars();
    match chars.next() {
        Some('=' | '@' | '＝' | '＠' | '＋' | '－') => true,
        Some('+' | '-') => !is_number(chars.as_str()),
        _ => false,
    }
}

/// Whether `text` is an unsigned number in any usual spelling, or the rest of a square like
/// `-3,-5`.
fn is_number(text: &str) -> bool {
    let is_digits = |part: &str| {
        part.chars()
            .all(|c| c.is_ascii_digit() || matches!(c, '.' | ',') || GROUP_MARKS.contains(&c))
    };
    let text = text.strip_suffix('%').unwrap_or(text);
    match text.split_once(['e', 'E']) {
        Some((digits, power)) => {
            !digits.is_empty() && is_digits(digits) && power.parse::<i32>().is_ok()
        }
        None => is_digits(text) || text.parse::<Square>().is_ok_and(|_| text.contains(',')),
    }
}
