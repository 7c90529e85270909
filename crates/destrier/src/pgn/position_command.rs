//! A game as engines are told it, on one line: `position startpos moves 7g7f 3c3d`.

use std::ops::Range;

use super::lexer::Incomplete;
use super::scan::Chunk;
use super::tag_pair::TagPair;
use crate::Error;

/// How such a line begins. Collections of shogi games leave out the word `position`.
const BEGINNINGS: [&str; 5] =
    ["position startpos", "position fen ", "position sfen ", "startpos", "sfen "];

/// What an engine of shogi answers in place of a move, which ends the game.
const ENDINGS: [&str; 2] = ["resign", "win"];

pub(super) fn begins(text: &str) -> bool {
    let text = text.trim_ascii_start();
    BEGINNINGS.iter().any(|beginning| text.starts_with(beginning))
}

/// Scans the command that `text` [`begins`] with. A start of its own becomes the game's FEN tag.
#[cold]
pub(super) fn scan(text: &str, is_complete: bool) -> Result<Chunk, Incomplete> {
    let start = text.len() - text.trim_ascii_start().len();
    let length = text[start..].find('\n').or(is_complete.then_some(text.len() - start));
    let line = &text[start..][..length.ok_or(Incomplete)?];
    let (setup, moves) = line.split_once(" moves").unwrap_or((line, ""));
    let mut chunk =
        Chunk { start: Some(start), end: start + line.len(), is_command: true, ..Chunk::default() };

    let setup = setup.trim_start_matches("position").trim();
    if setup.starts_with("startpos") {
        if setup != "startpos" {
            let error = Error::malformed("the word moves must follow startpos");
            chunk.fault = Some((start, error));
        }
    } else {
        let value = setup.strip_prefix("fen ").unwrap_or(setup);
        chunk.tags.push(&TagPair { name: "FEN", value, is_quoted: false, length: 0 });
    }

    let mut words = moves.split_ascii_whitespace();
    if words.clone().next_back().is_some_and(|last| ENDINGS.contains(&last)) {
        words.next_back();
    }
    chunk.moves = words.map(|word| place_in(text, word)).collect();
    Ok(chunk)
}

fn place_in(text: &str, word: &str) -> Range<u32> {
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    start as u32..(start + word.len()) as u32
}
