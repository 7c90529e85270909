//! The first field of a FEN: what stands on each square.

use std::ops::Range;

use crate::rules::settings::Walling;
use crate::rules::{Cell, Role, Ruleset};
use crate::text::{counted, quoted};
use crate::{Error, Side};

/// An error, and the bytes of the field that it is about.
pub(super) type SpannedError = (Error, Range<usize>);

/// The first field without its hands, and the hands: in brackets, or as Lichess has them, as one
/// rank more.
pub(super) fn split_hands<'a>(
    ruleset: &Ruleset,
    field: &'a str,
) -> Result<(&'a str, &'a str), SpannedError> {
    if let Some((board, rest)) = field.split_once('[').filter(|(_, rest)| !rest.contains('/')) {
        let unclosed =
            || (Error::malformed("the hands do not end with ]"), board.len()..field.len());
        return Ok((board, rest.strip_suffix(']').ok_or_else(unclosed)?));
    }
    let is_hand = |last: &str| {
        ruleset.rules.has_hands()
            && field.split('/').count() == ruleset.rules.size.ranks + 1
            && !last.contains(|c: char| c.is_ascii_digit())
    };
    Ok(field
        .rsplit_once('/')
        .filter(|(_, last)| is_hand(last))
        .unwrap_or((field, &field[field.len()..])))
}

/// The board's ranks, top first, without a trailing slash.
fn ranks(board: &str) -> impl Iterator<Item = &str> {
    board.strip_suffix('/').unwrap_or(board).split('/')
}

/// Splits a rank into numbers and single characters, each with its offset.
pub(super) fn tokens(rank: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let digits = rank[at..].bytes().take_while(u8::is_ascii_digit).count();
        let start = at;
        at += digits.max(rank[at..].chars().next()?.len_utf8());
        Some((start, &rank[start..at]))
    })
}

fn width(rank: &str) -> usize {
    let squares = |token: &str| match token.as_bytes()[0] {
        b'+' | b'~' => 0,
        b'0'..=b'9' => token.parse().unwrap_or(usize::MAX),
        _ => 1,
    };
    tokens(rank).fold(0, |sum: usize, (_, token)| sum.saturating_add(squares(token)))
}

/// The files and ranks of a FEN's board, if all its ranks are equally wide.
pub(in crate::notation) fn measure(fen: &str) -> Option<(usize, usize)> {
    let widths: Vec<usize> =
        ranks(fen.split_whitespace().next()?.split('[').next()?).map(width).collect();
    widths.iter().all(|&other| other == widths[0]).then(|| (widths[0], widths.len()))
}

/// What stands on each square, and the squares of the pieces that are marked as former pawns.
pub(super) fn read(
    ruleset: &Ruleset,
    field: &str,
) -> Result<(Vec<Cell>, Vec<usize>), SpannedError> {
    let size = ruleset.rules.size;
    let rows: Vec<&str> = ranks(field).collect();
    if rows.len() != size.ranks {
        let fault = match size.ranks.checked_sub(rows.len()) {
            Some(missing) => format!("it stops before rank {missing}"),
            None => "it goes on past rank 1".to_owned(),
        };
        let has = counted(rows.len() as u64, "rank");
        let error = Error::malformed(format!("it has {has}, not {}: {fault}", size.ranks));
        return Err((
            error.with_help("list the ranks from the top, with / between them"),
            0..field.len(),
        ));
    }
    let (mut cells, mut marked, mut start) = (vec![Cell::EMPTY; size.squares()], Vec::new(), 0);
    for (row, rank) in rows.into_iter().zip((0..size.ranks).rev()) {
        let place = |error: Error, span: Range<usize>| {
            (error.context(format_args!("rank {}", rank + 1)), start + span.start..start + span.end)
        };
        let pieces = read_rank(ruleset, row).map_err(|(error, span)| place(error, span))?;
        if width(row) != size.files {
            let has = counted(width(row) as u64, "square");
            let error =
                Error::malformed(format!("rank {} has {has}, not {}", rank + 1, size.files));
            return Err((error, start..start + row.len()));
        }
        for (file, cell, is_marked) in pieces {
            cells[size.at(file, rank)] = cell;
            marked.extend(is_marked.then(|| size.at(file, rank)));
        }
        start += row.len() + 1;
    }
    if ruleset.rules.walling == Some(Walling::Duck)
        && cells.iter().filter(|&&cell| cell == Cell::WALL).count() > 1
    {
        let error = Error::invalid("it has several walls, but the duck is this variant's only one");
        return Err((error, 0..field.len()));
    }
    Ok((cells, marked))
}

/// The pieces and walls of one rank, each with its file and whether it was a pawn.
fn read_rank(ruleset: &Ruleset, rank: &str) -> Result<Vec<(usize, Cell, bool)>, SpannedError> {
    let (mut found, mut file) = (Vec::new(), 0usize);
    let mut tokens = tokens(rank);
    while let Some((at, token)) = tokens.next() {
        let cell = match token {
            "~" if ruleset.rules.marks_promoted_pawns()
                && !rank[..at].ends_with(|c: char| c.is_ascii_alphabetic()) =>
            {
                let error = Error::malformed("'~' follows no piece")
                    .with_help("write it after a piece that was a pawn, as in Q~");
                return Err((error, at..at + 1));
            }
            "~" => continue,
            "*" => Some(Cell::WALL),
            "+" => tokens.next().and_then(|(_, letter)| piece(ruleset, letter, Role::promoted)),
            _ if token.starts_with(|c| matches!(c, '1'..='9')) => {
                file = file.saturating_add(width(token));
                continue;
            }
            _ => piece(ruleset, token, |role| role),
        };
        let Some(cell) = cell else {
            let end = tokens.next().map_or(rank.len(), |(next, _)| next);
            return Err((not_a_piece(ruleset, &rank[at..end]), at..end));
        };
        // The mark of a promoted pawn matters only where it returns to a hand.
        let is_marked =
            rank[at + token.len()..].starts_with('~') && ruleset.rules.marks_promoted_pawns();
        found.push((file, cell, is_marked && cell.is_piece()));
        file = file.saturating_add(1);
    }
    Ok(found)
}

pub(super) fn piece(ruleset: &Ruleset, token: &str, form: fn(Role) -> Role) -> Option<Cell> {
    let letter = *token.as_bytes().first().filter(|letter| letter.is_ascii_alphabetic())?;
    let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
    let capital = letter.to_ascii_uppercase();
    let by_san = || ruleset.types.iter().find(|piece| piece.rule.san_letter == capital);
    let id = ruleset.type_of(form(Role::of(capital)));
    Some(Cell::new(id.or_else(|| ruleset.type_of(form(by_san()?.role)))?, side))
}

pub(super) fn not_a_piece(ruleset: &Ruleset, text: &str) -> Error {
    let letters: Vec<String> = ruleset.types.iter().map(|piece| piece.role.to_string()).collect();
    Error::malformed(format!("{} is not a piece", quoted(text)))
        .with_help(format!("this variant has {}", letters.join(" ")))
}
