//! The words of movetext, told apart without a position.

use std::ops::Range;

use super::score::Score;
use crate::notation::{is_dash, is_usi, is_xiangqi_move, untypeset};

/// What a word of movetext is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A move, or something that stands where one should.
    Move,
    /// A NAG such as `$1`, a sign such as `+=`, or a remark such as `e.p.`.
    Annotation,
    Result,
    /// `0-0`, which is castling, or `--+`, which is a null move with check. Each is also the result
    /// of a forfeited game.
    MoveOrResult,
    /// A result that can also stand within a game: `+--` also says that White is winning.
    AnnotationOrResult,
}

/// Words that books put after a move: en passant, novelty, diagram, editor's remark and the end.
const REMARKS: [&str; 10] = ["e.p", "E.P", "ep", "N", "TN", "D", "RR", "mate", "resign", "resigns"];

/// The signs of check, mate and judgement that a move may end with.
const MARKS: [char; 6] = ['+', '#', '!', '?', '†', '‡'];

pub(super) const fn ends_word(c: char) -> bool {
    matches!(
        c,
        '\0'..=' ' | '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*' | ',' | '，' | '；' | '。'
    ) || c.is_whitespace()
}

/// For each byte, whether it is an ASCII character that a word goes on with.
const CONTINUES_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = !ends_word(byte as char);
        byte += 1;
    }
    table
};

/// The length of the word that begins at `start`, or `None` if it runs to the end of the text.
#[inline(always)]
pub(super) fn length(text: &str, start: usize) -> Option<usize> {
    let bytes = &text.as_bytes()[start..];
    let ascii = bytes.iter().position(|&byte| !CONTINUES_WORD[usize::from(byte)])?;
    if bytes[ascii].is_ascii() { Some(ascii) } else { text[start..].find(ends_word) }
}

/// What `word` is. For a move, also its bytes without the annotation signs around it.
#[inline(always)]
pub(super) fn classify(word: &str) -> (Word, Range<usize>) {
    match word.as_bytes() {
        [b'a'..=b'z' | b'A'..=b'Z', .., b'0'..=b'9']
        | [b'a'..=b'z' | b'A'..=b'Z', .., b'0'..=b'9', b'+' | b'#']
        | b"O-O"
        | b"O-O-O" => (Word::Move, 0..word.len()),
        b"1-0" | b"0-1" | b"1/2-1/2" => (Word::Result, 0..word.len()),
        _ => classify_rare(word),
    }
}

fn classify_rare(word: &str) -> (Word, Range<usize>) {
    let whole = 0..word.len();
    if Score::read(word).is_some() {
        let kind = if is_castling_with_zeros(word) || is_null_move(word) {
            Word::MoveOrResult
        } else if word.contains(char::is_numeric) {
            Word::Result
        } else {
            Word::AnnotationOrResult
        };
        return (kind, whole);
    }
    if has_sign_of_its_own(word) {
        return (Word::Move, whole);
    }
    if let Some(end) = first_of_chinese_pair(word) {
        return (Word::Move, 0..end);
    }
    let from_core = word.trim_start_matches(is_sign);
    let core = from_core.trim_end_matches(is_sign);
    if core.is_empty() && is_null_move(word) {
        return (Word::Move, whole);
    }
    if core.is_empty() || REMARKS.contains(&core) {
        return (Word::Annotation, whole);
    }
    // A result with punctuation, as in `1-0!`.
    if core.starts_with(char::is_numeric)
        && Score::read(core).is_some()
        && !is_castling_with_zeros(core)
    {
        return (Word::Result, whole);
    }
    // Some signs are part of the move: `:d5` is a capture, `@e4` a drop, and `e7e8+` a promotion.
    let before = &word[..word.len() - from_core.len()];
    let start = before.strip_suffix([':', '×', '@']).unwrap_or(before).len();
    let after = &from_core[core.len()..];
    let marks = after.strip_prefix('.').filter(|_| core.ends_with("e.p")).unwrap_or(after);
    let has_only_marks = marks.trim_start_matches(MARKS).is_empty();
    (Word::Move, start..if has_only_marks { word.len() } else { word.len() - after.len() })
}

/// Where the first move ends, if `word` is two moves in Chinese. That is written without spaces, and
/// each move has four characters.
fn first_of_chinese_pair(word: &str) -> Option<usize> {
    let (end, _) = word.char_indices().nth(4).filter(|_| !word.is_ascii())?;
    let second = word[end..].trim_matches(MARKS);
    (is_xiangqi_move(&word[..end]) && is_xiangqi_move(second))
        .then(|| word.len() - word[end..].trim_start_matches(MARKS).len())
}

/// Whether `word` is a move that begins or ends with what would pass for an annotation: the front
/// piece in WXF, `+C=5`; the drop of a promoted form, `+P@e4`; a demotion, `a1a2-`; or a drop
/// that lacks its square, `N@`.
fn has_sign_of_its_own(word: &str) -> bool {
    match word.as_bytes() {
        [b'+', b'A'..=b'Z', b'@', ..]
        | [b'A'..=b'Z', b'@']
        | [b'a'..=b'z', b'0'..=b'9', .., b'a'..=b'z', b'0'..=b'9', b'-']
        | [b'a'..=b'z', b'0'..=b'9', .., b'1', b'0'..=b'9', b'-'] => true,
        [b'+' | b'-' | b'=', ..] => is_xiangqi_move(word),
        _ => is_usi(word),
    }
}

/// Whether `c` can be part of an annotation sign. The Greek delta means "with the idea".
fn is_sign(c: char) -> bool {
    !(c.is_alphanumeric() || can_name_piece(c)) || c == 'Δ'
}

/// Whether `c` is a letter or a figurine.
pub(super) fn can_name_piece(c: char) -> bool {
    c.is_ascii_alphabetic() || ('♔'..='♟').contains(&c)
}

fn is_castling_with_zeros(word: &str) -> bool {
    word.strip_prefix('0').and_then(|rest| rest.strip_prefix(is_dash)) == Some("0")
}

/// Whether `word` is one of the null moves that are written with signs alone.
fn is_null_move(word: &str) -> bool {
    matches!(untypeset(word).trim_end_matches(MARKS), "--" | "@@@@")
}

/// Whether a word has the look of a move: it is short, and names a square or castles, or it is in
/// a notation of shogi or xiangqi.
pub(super) fn looks_like_move(word: &str) -> bool {
    let names_square = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit();
    let castles = ["O-O", "0-0", "o-o"].iter().any(|castling| word.starts_with(castling));
    (word.len() <= 12 && (castles || word.as_bytes().windows(2).any(names_square)))
        || is_usi(word)
        || is_xiangqi_move(word)
}
