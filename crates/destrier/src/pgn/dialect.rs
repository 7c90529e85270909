//! What a game's variant changes in how its words are read.

use std::ops::Range;

use super::lexer::Lexer;
use super::tags::Tags;
use crate::notation::FirstRank;
use crate::rules::Position;
use crate::{Error, ErrorKind, Result, Warning, WarningKind};

/// Joins each move to the square of its wall, where a comma without a space stands between them.
/// Returns whether it has joined any.
pub(super) fn join_walls(start: &Position, text: &str, words: &mut Vec<Range<u32>>) -> bool {
    let count = words.len();
    if start.variant().rules().walling.is_some() {
        words.dedup_by(|next, word| {
            let is_bare = !text[word.start as usize..word.end as usize].contains(',');
            let joins = is_bare && &text[word.end as usize..next.start as usize] == ",";
            word.end = if joins { next.end } else { word.end };
            joins
        });
    }
    words.len() < count
}

/// The move that `lexer` has just read, with the square of its wall if that follows in the same way.
pub(super) fn with_wall(position: &Position, text: &str, lexer: &mut Lexer<'_>) -> Range<usize> {
    let word = lexer.span();
    let is_joined = position.variant().rules().walling.is_some()
        && text[word.end..].strip_prefix(',').is_some_and(|it| it.starts_with(char::is_lowercase));
    if is_joined {
        _ = lexer.next_token();
    }
    word.start..lexer.span().end
}

/// How a `Format` tag numbers the ranks, if it says.
pub(super) fn stated_first_rank(start: &Position, tags: &Tags) -> Option<FirstRank> {
    let format = start.may_count_from_zero().then(|| tags.named("Format").next())??.trim();
    let is_among = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(format));
    is_among(["ICCS", "UCCI"])
        .then_some(FirstRank::Zero)
        .or(is_among(["UCI", "SAN"]).then_some(FirstRank::One))
}

/// A warning if `words` must be read with the ranks numbered from 0. A game that is not legal either
/// way is read in the way that gets further.
pub(super) fn counts_from_zero(
    start: &Position,
    text: &str,
    words: &[Range<u32>],
) -> Option<Warning> {
    let legal_plies = |first_rank| {
        let mut position = start.clone();
        let words =
            words.iter().map(|word| &text.as_bytes()[word.start as usize..word.end as usize]);
        words
            .map_while(|word| {
                position.parse_bytes(word, first_rank).ok().map(|found| position.make(found))
            })
            .count()
    };
    let from_one = start.may_count_from_zero().then(|| legal_plies(FirstRank::One))?;
    (from_one < words.len() && legal_plies(FirstRank::Zero) > from_one).then(|| {
        Warning::new(
            WarningKind::RanksFromZero,
            "the ranks are read as numbered from 0, as in ICCS and XBoard",
        )
    })
}

/// How lines of KIF begin: with its mark, or with the date, the handicap, a player or the heading of
/// the moves. After each word in UTF-8 comes the same in Shift JIS.
const KIF: [&[u8]; 11] = [
    b"#KIF",
    "開始日時".as_bytes(),
    b"\x8a\x4a\x8e\x6e\x93\xfa\x8e\x9e",
    "手合割".as_bytes(),
    b"\x8e\xe8\x8d\x87\x8a\x84",
    "先手：".as_bytes(),
    b"\x90\xe6\x8e\xe8\x81\x46",
    "後手の持駒".as_bytes(),
    b"\x8c\xe3\x8e\xe8\x82\xcc\x8e\x9d\x8b\xee",
    "手数--".as_bytes(),
    b"\x8e\xe8\x90\x94--",
];

/// Refuses the start of a file that holds a game of shogi in one of that game's own formats.
pub(super) fn refuse_shogi_formats(text: &str) -> Result<()> {
    let head = || text.lines().map(str::trim).take(100).take_while(|line| !line.starts_with('['));
    // Shift JIS has come through the decoder as other letters, so the words must do the same.
    let is_kif = |word: &&[u8]| {
        let word =
            String::from_utf8(word.to_vec()).unwrap_or_else(|_| crate::input::decode_mixed(word));
        head().any(|line| line.starts_with(&word))
    };
    let is_csa = |line: &str| match line.as_bytes() {
        [b'V', b'2' | b'3', b'.', b'0'..=b'9']
        | b"PI"
        | [b'P', b'1', b'-', b'A'..=b'Z', b'A'..=b'Z', ..] => true,
        [b'+' | b'-', squares @ .., b'A'..=b'Z', b'A'..=b'Z'] => {
            squares.len() == 4 && squares.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    let format = match () {
        () if KIF.iter().any(is_kif) => "KIF",
        () if head().any(is_csa) => "CSA",
        () => return Ok(()),
    };
    Err(Error::new(
        ErrorKind::Unsupported,
        format!("the file is a shogi record in {format}, which is not read"),
    )
    .with_help("write its moves alone in USI, as 7g7f 3c3d, and name the variant shogi"))
}
