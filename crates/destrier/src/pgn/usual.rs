//! The tokens that nearly all movetext is made of, each after one space or line end.
//!
//! These take what the lexer would, in a fraction of its time, and leave all else to it. Each gives
//! the end of its token, which begins right after the byte `at`.

use memchr::memchr2;

use super::lexer::MoveNumber;
use crate::Side;

/// The bytes after the separator `at`, or none if there is no separator.
#[inline(always)]
fn token(text: &[u8], at: usize) -> &[u8] {
    match text.get(at..) {
        Some([b' ' | b'\n', rest @ ..]) => rest,
        _ => &[],
    }
}

/// `12.` or `12...` before a move, up to 99. A `1.` may begin another game, so it is not usual.
#[inline(always)]
pub(super) fn number(text: &[u8], at: usize) -> Option<(MoveNumber, usize)> {
    let (number, digits, rest) = match token(text, at) {
        [ones @ b'2'..=b'9', b'.', rest @ ..] => (ones - b'0', 1, rest),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', rest @ ..] => {
            (10 * (tens - b'0') + (ones - b'0'), 2, rest)
        }
        _ => return None,
    };
    let (side, dots) = match rest {
        [b' ', b'A'..=b'Z' | b'a'..=b'z', ..] => (Side::White, 1),
        [b'.', b'.', b' ', ..] => (Side::Black, 3),
        _ => return None,
    };
    Some((MoveNumber { number: number.into(), side, is_bare: false }, at + 1 + digits + dots))
}

/// A move of up to seven bytes that ends in its square, or in a sign of check after that.
#[inline(always)]
pub(super) fn word(text: &[u8], at: usize) -> Option<usize> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let bytes: &[u8; 8] = token(text, at).first_chunk()?;
    // Subtracting sets the top bit of the first byte that is below `0`, as spaces, brackets and signs
    // of check are. The other ends of a word are `;`, `[`, `{`, `}` and what is not ASCII.
    let word = u64::from_le_bytes(*bytes);
    let below = |word: u64, limit: u8| word.wrapping_sub(EACH * u64::from(limit)) & !word;
    let equal = |word: u64, byte: u8| below(word ^ (EACH * u64::from(byte)), 1);
    let ends = below(word, b'0')
        | equal(word, b';')
        | equal(word | (EACH * 0x20), b'{')
        | equal(word, b'}')
        | word;
    let length = (ends & (EACH * 0x80)).trailing_zeros() as usize / 8;
    let end = length + usize::from(matches!(bytes.get(length)?, b'+' | b'#'));
    let is_move = matches!(bytes[0], b'a'..=b'h' | b'A'..=b'Z')
        & bytes[length.wrapping_sub(1) % 8].is_ascii_digit()
        & matches!(bytes.get(end)?, b' ' | b'\n');
    is_move.then_some(at + 1 + end)
}

/// A comment in braces that has no other brace in it.
#[inline(always)]
pub(super) fn comment(text: &[u8], at: usize) -> Option<usize> {
    let [b'{', inside @ ..] = token(text, at) else { return None };
    let length = memchr2(b'{', b'}', inside).filter(|&brace| inside[brace] == b'}')?;
    Some(at + 3 + length)
}
