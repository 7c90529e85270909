//! What a game's variant changes in how its words are read.

use std::ops::Range;

use super::lexer::Lexer;
use super::tags::Tags;
use crate::notation::{FirstRank, Notation};
use crate::rules::Position;
use crate::{Warning, WarningKind};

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

/// What a `Format` tag calls a notation, if a game in it needs the tag.
pub(super) fn format_name(notation: Notation) -> Option<&'static str> {
    match notation {
        Notation::San | Notation::Uci | Notation::Usi => None,
        Notation::Iccs => Some("ICCS"),
        Notation::Wxf => Some("WXF"),
        Notation::Chinese => Some("Chinese"),
    }
}

fn is_among(names: &[&str], value: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(value.trim()))
}

/// How a `Format` tag numbers the ranks, if it says.
pub(super) fn stated_first_rank(start: &Position, tags: &Tags) -> Option<FirstRank> {
    let format = tags.named("Format").find(|_| start.variant().ruleset().is_like_xiangqi())?;
    is_among(&["ICCS", "UCCI"], format).then_some(FirstRank::Zero).or(is_among(
        &["UCI", "SAN"],
        format,
    )
    .then_some(FirstRank::One))
}

/// The variant that a `Game` or a `Format` tag implies. Programs for chess use these tags for other
/// things.
pub(super) fn implied_variant((name, value): (&str, &str)) -> Option<&'static str> {
    let says = |tag: &str, values| tag.eq_ignore_ascii_case(name) && is_among(values, value);
    if says("Game", &["Chinese Chess", "Xiangqi", "象棋", "中国象棋", "中國象棋"])
        || says("Format", &["ICCS", "UCCI", "WXF"])
    {
        Some("xiangqi")
    } else {
        says("Game", &["Shogi", "将棋"]).then_some("shogi")
    }
}

/// Lichess gives this as the `Variant` of a game from a FEN. It says nothing of the rules.
pub(super) fn is_from_position(variant: &str) -> bool {
    variant.eq_ignore_ascii_case("From Position")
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
