//! The small letters before an atom.

use std::ops::Range;

use super::bent::unsupported;
use super::cursor::Cursor;
use super::directions::{self, Selector};
use crate::piece::Gait;
use crate::{Error, Result};

pub(super) type Directions = Vec<(Selector, Range<usize>)>;

#[derive(Default)]
pub(super) struct Modifiers {
    /// Where the first one that needs an atom stands.
    pub start: Option<usize>,
    pub moves: bool,
    pub captures: bool,
    pub first_move: bool,
    pub en_passant: bool,
    pub gait: Option<(Gait, usize)>,
    /// Those of the first leg, or of the whole move.
    pub directions: Directions,
    /// What each `a` adds.
    pub again: Vec<Again>,
}

/// One more leg, as XBetza's `a` writes it.
pub(super) struct Again {
    /// Whether it turns by 45 degrees. Otherwise it goes straight on.
    pub turns: bool,
    /// Whether `y` makes a ride of it after a leap, or a leap after a ride.
    pub toggles: bool,
}

pub(super) fn double_capture() -> Error {
    unsupported("a capture on the way, such as the lion's double capture,")
        .with_help("a move captures only where it ends")
}

impl Modifiers {
    pub fn read(cursor: &mut Cursor<'_>) -> Result<Self> {
        let mut found = Self::default();
        // The place of a `y` in this leg, and of the `a` that began it with the directions since.
        let (mut toggle, mut leg) = (None, None::<(usize, String)>);
        while let Some(letter) = cursor.peek() {
            let (at, mut length) = (cursor.at, 1);
            match (letter, &mut leg) {
                (' ' | '\t', _) => {}
                ('e', _) => found.en_passant = true,
                ('m', _) => found.moves = true,
                ('c', _) => found.captures = true,
                ('i', _) => found.first_move = true,
                ('y', _) => toggle = Some(at),
                ('a', _) if found.captures => {
                    return Err(cursor.place(double_capture(), at..at + 1));
                }
                ('a', _) => {
                    found.end_leg(leg.replace((at, String::new())), cursor)?;
                    found.again.push(Again { turns: false, toggles: toggle.take().is_some() });
                    // An m before the a spoke only of the leg that has just ended.
                    found.moves = false;
                }
                (_, Some((_, letters))) if directions::LETTERS.contains(letter) => {
                    letters.push(letter)
                }
                _ if directions::LETTERS.contains(letter) => {
                    let selector;
                    (selector, length) = Selector::read(cursor.rest().as_bytes());
                    found.directions.push((selector, at..at + length));
                }
                _ => match Gait::of_letter(letter) {
                    Some(gait) => found.set_gait(gait, cursor)?,
                    None => break,
                },
            }
            if !" \te".contains(letter) {
                found.start.get_or_insert(at);
            }
            cursor.at += length;
        }
        found.end_leg(leg, cursor)?;
        match toggle {
            Some(at) => Err(cursor
                .fault(at..at + 1, "y changes the next leg, but there is none")
                .with_help("write it before an a, as in yafsF")),
            None => Ok(found),
        }
    }

    fn set_gait(&mut self, gait: Gait, cursor: &Cursor<'_>) -> Result<()> {
        if self.gait.replace((gait, cursor.at)).is_some_and(|(other, _)| other != gait) {
            return Err(cursor
                .fault(cursor.at..cursor.at + 1, "only one of n, p, g, q and z can change an atom")
                .with_help("for both kinds of move, repeat the atom, as in pRgR"));
        }
        Ok(())
    }

    /// Takes in the directions of the leg that the `a` at some place began.
    fn end_leg(&mut self, leg: Option<(usize, String)>, cursor: &Cursor<'_>) -> Result<()> {
        let (Some((at, letters)), Some(again)) = (leg, self.again.last_mut()) else {
            return Ok(());
        };
        again.turns = match &*letters {
            "f" => false,
            "fs" | "sf" => true,
            _ => {
                let error = unsupported("a leg that does not go on outward, as the lion's may,")
                    .with_help("after a, write f to go straight on, or fs to turn by 45 degrees");
                return Err(cursor.place(error, at..at + 1));
            }
        };
        Ok(())
    }
}
