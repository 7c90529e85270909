//! The types of value that keys take.

use litemap::LiteMap;

use crate::rules::definition::{PieceRule, Slot, Slots};
use crate::rules::{MAX_SIDE, Region, Verdict};
use crate::text::quoted;
use crate::{Error, Result};

type Pieces = LiteMap<Slot, PieceRule>;

/// The text after a key's `=`.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(pub &'a str);

impl<'a> Value<'a> {
    pub fn is_not(self, what: &str) -> Error {
        Error::malformed(format!("{} is not {what}", quoted(self.0)))
    }

    /// Whether the value is the one that switches a rule off, whatever its type.
    pub fn is_off(self) -> bool {
        ["-", "0", "false", "none"].iter().any(|off| self.0.eq_ignore_ascii_case(off))
    }

    pub fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.0));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            self.is_not(&choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" or "))
        })
    }

    /// As [`one_of`](Self::one_of), for a rule that can be switched off.
    pub fn one_or_none<T: Copy>(self, choices: &[(&str, T)]) -> Result<Option<T>> {
        if self.is_off() { Ok(None) } else { self.one_of(choices).map(Some) }
    }

    pub fn switch(self) -> Result<bool> {
        self.one_of(&[("true", true), ("false", false)])
    }

    pub fn verdict(self) -> Result<Verdict> {
        self.one_of(&[("win", Verdict::Win), ("loss", Verdict::Loss), ("draw", Verdict::Draw)])
    }

    pub fn number(self) -> Result<usize> {
        self.0.parse::<u16>().map(usize::from).map_err(|_| self.is_not("a number from 0 to 65535"))
    }

    /// A rank, counted from 0.
    pub fn rank(self) -> Result<usize> {
        self.coordinate("a rank: they count from 1")
    }

    /// A file by letter or by number, counted from 0.
    pub fn file(self) -> Result<usize> {
        match self.0.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Ok((letter.to_ascii_lowercase() - b'a').into())
            }
            _ => self.coordinate("a file: a letter, or a number from 1"),
        }
    }

    fn coordinate(self, what: &str) -> Result<usize> {
        match self.0.parse::<u128>() {
            Ok(0) | Err(_) => Err(self.is_not(what)),
            Ok(number) if number <= MAX_SIDE as u128 => Ok(number as usize - 1),
            Ok(number) => {
                Err(Error::limit(format!("{number} is past the limit of 26x26 for boards"))
                    .with_help("distances and routes of a single piece work on boards of any size"))
            }
        }
    }

    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.0
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !["", "-"].contains(word))
    }

    /// Squares such as `d4`, ranks such as `*8` and files such as `a*`.
    pub fn region(self) -> Result<Region> {
        let mut region = Region::NONE;
        for word in self.words() {
            let not_a_square =
                || Value(word).is_not("a square like d4, a rank like *8 or a file like a*");
            let (file, rank) = word.split_at_checked(1).ok_or_else(not_a_square)?;
            let is_letter = file.as_bytes()[0].is_ascii_alphabetic();
            match (file, rank) {
                ("*", _) => region.add_rank(Value(rank).rank().map_err(|_| not_a_square())?),
                (_, "*") if is_letter => region.add_file(Value(file).file()?),
                _ if is_letter => {
                    region
                        .add(Value(file).file()?, Value(rank).rank().map_err(|_| not_a_square())?);
                }
                _ => return Err(not_a_square()),
            }
        }
        Ok(region)
    }

    pub fn letter(self) -> Result<u8> {
        match self.0.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Ok(letter.to_ascii_uppercase()),
            _ => Err(self.is_not("a letter from a to z")),
        }
    }

    /// A piece's name, in which an underscore stands for a space.
    pub fn name(self) -> Result<String> {
        let is_allowed = |c: char| c.is_alphanumeric() || "-_'".contains(c);
        if !(1..=40).contains(&self.0.chars().count()) || !self.0.chars().all(is_allowed) {
            return Err(self.is_not("a name of up to 40 letters, digits, hyphens and underscores"));
        }
        Ok(self.0.replace('_', " "))
    }

    /// The piece that has this letter.
    pub fn piece(self, pieces: &Pieces) -> Result<Slot> {
        let letter = self.letter()?;
        let found = pieces.iter().find(|(_, rule)| rule.letter == letter);
        found.map(|(&slot, _)| slot).ok_or_else(|| {
            let letters: String = pieces.values().map(|rule| char::from(rule.letter)).collect();
            Error::invalid(format!("no piece has the letter {}", quoted(self.0)))
                .with_help(format!("the pieces are {}", quoted(&letters.to_lowercase())))
        })
    }

    /// Letters of pieces, written together as in `qrbn`.
    pub fn pieces(self, pieces: &Pieces) -> Result<Slots> {
        let mut slots = Slots::NONE;
        for letter in self.words().flat_map(|word| word.split_inclusive(|_| true)) {
            slots.insert(Value(letter).piece(pieces)?);
        }
        Ok(slots)
    }

    /// As [`pieces`](Self::pieces), with `*` for all of them together.
    pub fn pieces_or_all(self, pieces: &Pieces) -> Result<Slots> {
        let mut slots = Value(&self.0.replace('*', "")).pieces(pieces)?;
        if self.0.contains('*') {
            slots.insert(Slots::ANY);
        }
        Ok(slots)
    }

    /// Words such as `q:1`: a piece, and a value for it.
    pub fn pairs(self, pieces: &Pieces) -> Result<Vec<(Slot, Self)>> {
        let pair = |word: &'a str| match word.split_once(':') {
            Some((letter, value)) => Ok((Value(letter).piece(pieces)?, Value(value))),
            None => Err(Value(word).is_not("a piece's letter, a colon and a value")),
        };
        self.words().map(pair).collect()
    }
}
