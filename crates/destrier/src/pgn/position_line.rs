//! A game as engines are told it, on one line: `position startpos moves 7g7f 3c3d`.

use std::ops::Range;

use super::scan::Chunk;
use super::tag_pair::TagPair;
use crate::Error;

/// What an engine of shogi answers in place of a move, which ends the game.
const ENDINGS: [&str; 2] = ["resign", "win"];

/// Whether `line` is such a command. Collections of shogi games leave out the word `position`.
pub(super) fn is_one(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    match (words.next(), words.next()) {
        (Some("position"), Some("startpos" | "fen" | "sfen")) | (Some("startpos"), _) => true,
        (Some("sfen"), Some(board)) => board.contains('/'),
        _ => false,
    }
}

/// Scans the command on `line` of `text`. A start of its own becomes the game's FEN tag.
#[cold]
pub(super) fn scan(text: &str, line: Range<usize>) -> Chunk {
    let mut chunk = Chunk {
        start: Some(line.start),
        end: line.end,
        is_position_line: true,
        ..Chunk::default()
    };
    let mut words = text[line.clone()].split_ascii_whitespace();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    match setup.strip_prefix(&["position"]).unwrap_or(&setup) {
        ["startpos"] => {}
        ["startpos", ..] => {
            let error = Error::malformed("the word moves must follow startpos");
            chunk.fault = Some((line.start, error));
        }
        ["fen", fields @ ..] | fields => {
            let value = &fields.join(" ");
            chunk.tags.push(&TagPair { name: "FEN", value, is_quoted: false, length: 0 });
        }
    }
    if words.clone().next_back().is_some_and(|last| ENDINGS.contains(&last)) {
        words.next_back();
    }
    chunk.moves = words.map(|word| place_in(text, word)).collect();
    chunk
}

fn place_in(text: &str, word: &str) -> Range<u32> {
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    start as u32..(start + word.len()) as u32
}
