//! The words of movetext, told apart without a position.

use std::ops::Range;

/// Whether a byte ends a word.
pub(super) const ENDS_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte] = matches!(
            byte as u8,
            0..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'*' | b','
        );
        byte += 1;
    }
    table
};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A move, or something that stands where one should, without the signs round it.
    Move(Range<usize>),
    /// A move number, and the length of it with its dots. More may follow without a space.
    Number(u64, usize),
    Result,
    Annotation,
}

#[inline]
pub(super) fn classify(word: &str) -> Word {
    match word.as_bytes() {
        [b'a'..=b'z' | b'A'..=b'Z', .., b'0'..=b'9']
        | [b'a'..=b'z' | b'A'..=b'Z', .., b'0'..=b'9', b'+' | b'#'] => Word::Move(0..word.len()),
        [b'1'..=b'9', ..] => move_number(word).unwrap_or_else(|| classify_rare(word)),
        _ => classify_rare(word),
    }
}

#[inline]
fn move_number(word: &str) -> Option<Word> {
    let (bytes, mut number, mut length) = (word.as_bytes(), 0u64, 0);
    while let Some(digit @ b'0'..=b'9') = bytes.get(length) {
        number = number.saturating_mul(10).saturating_add((digit - b'0').into());
        length += 1;
    }
    match bytes[length..] {
        [] | [b'a'..=b'z' | b'A'..=b'Z', ..] => {}
        [b'.', ..] => length += bytes[length..].iter().take_while(|&&byte| byte == b'.').count(),
        _ if word[length..].starts_with('…') => length += '…'.len_utf8(),
        _ => return None,
    }
    Some(Word::Number(number, length))
}

fn classify_rare(word: &str) -> Word {
    let unmarked = word.trim_end_matches(['!', '?', '+', '#']);
    if matches!(unmarked, "O-O" | "O-O-O" | "--" | "@@@@") {
        return Word::Move(0..unmarked.len());
    }
    let is_sign = |c: char| !(c.is_alphanumeric() || ('♔'..='♟').contains(&c)) || c == 'Δ';
    let core = word.trim_start_matches(is_sign);
    let start = word.len() - core.len();
    let core = core.trim_end_matches(is_sign);
    if matches!(core, "" | "e.p" | "ep" | "N" | "TN" | "D" | "RR" | "mate") {
        return Word::Annotation;
    }
    let is_score = match core.split_once(['-', '–', '—', '‑', '−', ':']) {
        Some(("1", "0") | ("0", "1")) => true,
        Some((white, black)) => white == black && ["1/2", "½", "0.5"].contains(&white),
        None => core == "1/2" || core == "½",
    };
    if is_score { Word::Result } else { Word::Move(start..start + core.len()) }
}

/// Whether a word has the look of a move: it is short, and names a square or castles.
pub(super) fn looks_like_move(word: &str) -> bool {
    let names_square = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit();
    let castles = ["O-O", "0-0", "o-o"].iter().any(|castling| word.starts_with(castling));
    word.len() <= 12 && (castles || word.as_bytes().windows(2).any(names_square))
}
