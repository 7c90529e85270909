//! What each character of a grid stands for.

use crate::text::quoted;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Free,
    Blocked,
    /// A free square, and its name if the letter stands only once.
    Letter,
    /// What ends a cell, as a comma does.
    Separator,
    /// Spaces and quotes.
    Padding,
    Unknown,
}

#[derive(Default)]
pub(super) struct Legend {
    /// The blocked characters, if the user has named them.
    pub walls: Option<Vec<char>>,
    /// Whether the grid is a Moving AI map.
    pub is_map: bool,
    pub space_is_free: bool,
    /// Whether the squares are written as `1.0` or `1.000e+00`.
    pub has_decimals: bool,
}

impl Legend {
    pub fn with_walls(walls: &str) -> Result<Self> {
        let typed = walls.replace(is_variation_selector, "");
        // In `1,2` and `1 2` the comma and the space only separate. Alone, each is a wall.
        let is_gap =
            |c: char| (c.is_whitespace() || matches!(c, ',' | ';')) && typed.len() > c.len_utf8();
        let mut walls = Vec::new();
        for part in typed.split(is_gap) {
            walls.extend(without_decimals(part)?.chars());
        }
        if walls.is_empty() {
            return Err(Error::invalid("no character is named as a wall")
                .with_help("name the grid's blocked characters, such as 1 or X"));
        }
        Ok(Self { walls: Some(walls), ..Self::default() })
    }

    #[inline]
    pub fn symbol(&self, c: char) -> Symbol {
        match (c, &self.walls) {
            ('\n', _) => Symbol::Padding,
            (_, Some(walls)) if walls.contains(&c) => Symbol::Blocked,
            ('.', _) => Symbol::Free,
            ('#', None) => Symbol::Blocked,
            (',' | ';' | '\t' | '|', _) => Symbol::Separator,
            (' ' | '\u{a0}', _) if self.space_is_free => Symbol::Free,
            _ if c.is_whitespace() || matches!(c, '"' | '\'' | '`') => Symbol::Padding,
            _ if !self.is_map && c.is_alphabetic() => Symbol::Letter,
            (_, Some(_)) => Symbol::Free,
            _ => match c.to_ascii_uppercase() {
                'G' | 'S' if self.is_map => Symbol::Free,
                '@' | 'O' | 'T' | 'W' if self.is_map => Symbol::Blocked,
                _ => Symbol::Unknown,
            },
        }
    }

    /// Whether `c` is meant as a square, rather than as something between squares.
    pub fn is_cell(&self, c: char) -> bool {
        !matches!(self.symbol(c), Symbol::Separator | Symbol::Padding)
    }
}

/// Whether `c` only chooses the look of the character before it, as it does after many emoji.
pub(super) fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe00}'..='\u{fe0f}')
}

/// `1` for `1.0` or `1.000e+00`, as in a grid. What is no decimal number stays as it is.
pub(super) fn without_decimals(wall: &str) -> Result<&str> {
    match (wall.parse::<f64>(), wall.as_bytes()) {
        (Ok(number), [digit @ b'0'..=b'9', b'.', b'0', ..])
            if number == f64::from(digit - b'0') =>
        {
            Ok(&wall[..1])
        }
        (Ok(_), _) if wall.contains(['.', '-', '+']) => {
            let message =
                format!("the wall {} could be a number or several characters", quoted(wall));
            Err(Error::invalid(message)
                .with_help("name each wall by one character, with commas between them"))
        }
        _ => Ok(wall),
    }
}
