//! The moves of the Universal Shogi Interface: `7g7f`, `8h2b+` and `P*5e`.
//!
//! Files are numbered from the first player's right, and ranks lettered from the far edge.

use crate::rules::{BoardSize, Move, MoveKind, Ruleset};
use crate::{Error, ErrorKind, Result, Square};

/// A file's number and a rank's letter, and the text after them.
fn square(text: &str) -> Option<((usize, u8), &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let rank = text.as_bytes().get(digits).copied().filter(u8::is_ascii_lowercase)?;
    let file = text[..digits].parse().ok().filter(|_| digits <= 2)?;
    Some(((file, rank - b'a'), &text[digits + 1..]))
}

fn locate(BoardSize { files, ranks, .. }: BoardSize, (file, rank): (usize, u8)) -> Option<Square> {
    ((1..=files).contains(&file) && usize::from(rank) < ranks)
        .then(|| Square::at((files + 1 - file) as i64, (ranks - usize::from(rank)) as i64))
}

/// The move in UCI's form, with each square as `name` gives it.
fn translate(text: &str, name: impl Fn((usize, u8)) -> String) -> Option<String> {
    let (start, rest) = match text.split_once('*') {
        Some((piece, rest)) if matches!(piece.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z'] | [b'+', b'A'..=b'Z']) => {
            (format!("{}@", piece.to_ascii_uppercase()), rest)
        }
        _ => square(text).map(|(from, rest)| (name(from), rest))?,
    };
    let (to, suffix) = square(rest)?;
    // Shogi's books mark a move that declines to promote.
    let suffix = suffix.strip_prefix('=').unwrap_or(suffix);
    suffix
        .bytes()
        .all(|byte| b"+-!?".contains(&byte))
        .then(|| format!("{start}{}{suffix}", name(to)))
}

/// Whether `text` has the form of a move in USI.
pub(crate) fn is_usi(text: &str) -> bool {
    translate(text, |_| String::new()).is_some()
}

/// A move in USI as UCI has it. A square that is off the board stays off it.
pub(super) fn to_uci(ruleset: &Ruleset, text: &str) -> Option<String> {
    let name =
        |place| locate(ruleset.rules.size, place).map_or("a99".to_owned(), |it| it.to_string());
    translate(text, name).filter(|_| ruleset.is_like_shogi())
}

/// The square that `text` names, if it has the form of `7g` and the board is one of shogi.
pub(super) fn parse_square(ruleset: &Ruleset, text: &str) -> Option<Result<Square>> {
    let (size, lower) = (ruleset.rules.size, text.to_ascii_lowercase());
    let (place, "") = square(&lower).filter(|_| ruleset.is_like_shogi())? else { return None };
    let message = || format!("{text} is off the {} board", size.board());
    Some(locate(size, place).ok_or_else(|| Error::new(ErrorKind::OffBoard, message())))
}

pub(crate) fn name(size: BoardSize, square: Square) -> String {
    let rank = (size.ranks as i64 - square.y()).clamp(0, 25) as u8;
    format!("{}{}", size.files as i64 + 1 - square.x(), char::from(b'a' + rank))
}

pub(super) fn write(size: BoardSize, played: Move) -> String {
    let (from, to) = (name(size, played.from()), name(size, played.to()));
    match (played.kind(), played.promotion()) {
        (MoveKind::Null | MoveKind::Pass, _) => "pass".to_owned(),
        (MoveKind::Drop, _) => format!("{}*{to}", played.role()),
        (MoveKind::Demotion | MoveKind::DemotionCapture, _) => format!("{from}{to}-"),
        (_, Some(_)) => format!("{from}{to}+"),
        (_, None) => format!("{from}{to}"),
    }
}
