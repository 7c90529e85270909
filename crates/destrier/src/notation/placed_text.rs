//! The end of a move's text that names its gated piece or its wall.

use super::move_text::is_mark;
use crate::Square;
use crate::rules::{Move, Ruleset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlacedText {
    Nothing,
    /// `/H`, and after castling `/He1`. The letter is a capital.
    Gated(u8, Option<Square>),
    /// `,e5` or `@e5`. UCI has the target of the move first: `,e4e5`.
    Wall(Option<Square>, Square),
}

impl PlacedText {
    /// The text of the bare move, and what it places.
    pub fn split<'a>(ruleset: &Ruleset, text: &'a [u8]) -> (&'a [u8], Self) {
        let unmarked =
            &text[..text.len() - text.iter().rev().take_while(|&&byte| is_mark(byte)).count()];
        let signs: &[u8] = if ruleset.rules.walling.is_some() { b",@" } else { b"/" };
        let split = unmarked.iter().rposition(|byte| signs.contains(byte)).and_then(|at| {
            let placed = match (unmarked[at], &unmarked[at + 1..]) {
                (b'/', [letter, rest @ ..]) if letter.is_ascii_alphabetic() => {
                    match squares(rest)?[..] {
                        [] => Self::Gated(letter.to_ascii_uppercase(), None),
                        [gate] => Self::Gated(letter.to_ascii_uppercase(), Some(gate)),
                        _ => return None,
                    }
                }
                (b'/', _) => return None,
                (_, rest) => match squares(rest)?[..] {
                    [wall] => Self::Wall(None, wall),
                    [target, wall] => Self::Wall(Some(target), wall),
                    _ => return None,
                },
            };
            Some((&unmarked[..at], placed))
        });
        split.unwrap_or((text, Self::Nothing))
    }

    pub fn fits(self, ruleset: &Ruleset, found: Move) -> bool {
        match self {
            Self::Nothing => !found.has_placement(),
            Self::Gated(letter, square) => found.gated().is_some_and(|gated| {
                let has_letter =
                    |id| [ruleset[id].rule.letter, ruleset[id].rule.san_letter].contains(&letter);
                ruleset.type_of(gated.role()).is_some_and(has_letter)
                    && square.is_none_or(|it| it == gated.square())
            }),
            Self::Wall(target, wall) => {
                let rook = found.rook_move().map(|(start, _)| ruleset.rules.size.square(start));
                // Where a side moves or places a wall, Fairy-Stockfish writes a1 for no wall.
                let is_filler =
                    ruleset.rules.wall_or_move && found.moves_a_piece() && wall == Square::at(1, 1);
                (found.wall() == Some(wall) || is_filler)
                    && target.is_none_or(|it| it == found.to() || Some(it) == rook)
            }
        }
    }
}

/// Squares that are written together, as in `e4e5`.
fn squares(text: &[u8]) -> Option<Vec<Square>> {
    let names = text.chunk_by(|_, next| next.is_ascii_digit());
    names.map(|name| str::from_utf8(name).ok()?.parse().ok()).collect()
}
