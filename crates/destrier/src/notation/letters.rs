//! The letters for the pieces in other languages.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::move_reader::capitalised;
use super::move_text::{FirstRank, untypeset};
use crate::rules::{Move, Position};
use crate::text::quoted;
use crate::{Error, Result};

const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

/// For the errors that other letters would mend.
const LANGUAGES: [(&str, &str); 9] = [
    ("KDTLS", "German"),
    ("RDTFC", "French"),
    ("RDTAC", "Spanish or Italian"),
    ("RDTBC", "Portuguese"),
    ("KDTLP", "Dutch"),
    ("KHWGS", "Polish"),
    ("KDVSJ", "Czech"),
    ("KVBFH", "Hungarian"),
    ("КрФЛСК", "Russian"),
];

/// Another language's letters for king, queen, rook, bishop and knight, such as the German `KDTLS`.
/// Each is a capital, which small letters may follow: the Russian ones are `КрФЛСК`.
///
/// ```
/// use destrier::{Game, Variant};
///
/// let mut game = Game::new(Variant::chess());
/// game.play_line_with_letters("e4 e5 Sf3 Sc6 Lb5", Some(&"KDTLS".parse()?))?;
/// assert_eq!(game.position().piece_at("b5".parse()?).unwrap().to_string(), "B");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters(Arc<[String; 5]>);

impl Letters {
    #[inline(never)]
    fn parse_move(&self, position: &Position, text: &str, first_rank: FirstRank) -> Result<Move> {
        if let Some(found) = position.parse_regional(text, first_rank) {
            return found;
        }
        let english = self.translate(text)?;
        // The case is mended before the letter is translated: in French, `re2` moves the king.
        let mended = self.translate(&capitalised(text)).unwrap_or_default();
        position.parse_loosely(text, [&untypeset(&english), &untypeset(&mended)], first_rank)
    }

    /// `text` with English letters. One of those that this language lacks is an error: German's `B`
    /// would be a pawn. Other letters stay, since variants have more pieces.
    fn translate(&self, text: &str) -> Result<String> {
        let (mut english, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next() {
            let names = self.0.iter().zip(ENGLISH).filter(|(name, _)| rest.starts_with(*name));
            let (length, letter) = match names.max_by_key(|(name, _)| name.len()) {
                // In Estonian, `O` is the bishop.
                _ if text.starts_with("O-O") && first == 'O' => (1, first),
                Some((name, letter)) => (name.len(), letter),
                None if ENGLISH.contains(&first) => {
                    let message = format!("{} is not a move with the letters {self}", quoted(text));
                    return Err(Error::malformed(message));
                }
                None => (first.len_utf8(), first),
            };
            english.push(letter);
            rest = &rest[length..];
        }
        Ok(english)
    }
}

impl FromStr for Letters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut names: Vec<String> = Vec::new();
        for c in text.chars().filter(|c| !matches!(c, ',' | ' ')).take(20) {
            match names.last_mut() {
                Some(name) if c.is_lowercase() => name.push(c),
                _ => names.push(c.into()),
            }
        }
        let is_sound = |(at, name): (usize, &String)| {
            name.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
                && !names[..at].contains(name)
        };
        let are_sound = names.iter().enumerate().all(is_sound);
        names.try_into().ok().filter(|_| are_sound).map(Arc::new).map(Self).ok_or_else(|| {
            Error::malformed(format!("{} is not five different capitals", quoted(text)))
                .with_help("give those of king, queen, rook, bishop and knight, as in KDTLS")
        })
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.concat())
    }
}

/// What must be known of a game's moves beside their text.
#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    pub first_rank: FirstRank,
    pub letters: Option<Letters>,
}

impl Spelling {
    #[inline(always)]
    pub fn parse(&self, position: &Position, text: &str) -> Result<Move> {
        match &self.letters {
            None => (position.parse_bytes(text.as_bytes(), self.first_rank))
                .map_err(|error| suggest_letters(position, text, error)),
            Some(letters) => letters.parse_move(position, text, self.first_rank),
        }
    }
}

/// Adds the languages in which `text` would be a legal move to the `error` that it has given.
#[cold]
fn suggest_letters(position: &Position, text: &str, error: Error) -> Error {
    let mends = |letters: &str| {
        let english = letters.parse().and_then(|letters: Letters| letters.translate(text));
        english.is_ok_and(|english| position.parse_move(english).is_ok())
    };
    let fitting = LANGUAGES.iter().filter(|(letters, _)| mends(letters));
    let options: Vec<String> =
        fitting.map(|(letters, name)| format!("{letters} ({name})")).collect();
    if options.is_empty() {
        return error;
    }
    error.with_help(format!(
        "name the letters of its language, as with --letters {} (in a program, with the argument `letters`)",
        options.join(" or ")
    ))
}
