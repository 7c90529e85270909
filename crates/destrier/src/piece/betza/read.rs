use std::num::IntErrorKind;
use std::ops::Range;

use super::directions::{self, Selector};
use super::{ATOMS, check_length};
use crate::piece::{Gait, MAX_LEAP, Piece, Step, check_leap, too_long};
use crate::text::quoted;
use crate::{Error, ErrorKind, Offset, Result};

/// The longest lame leap. Every square on its way is looked at on every move.
const MAX_LAME_LEAP: i64 = 32;

pub(in crate::piece) fn read(text: &str) -> Result<Piece> {
    check_length(text.len())?;
    let mut reader = Reader { text, at: 0, en_passant: false };
    let (mut moves, mut captures) = (Vec::new(), Vec::new());
    loop {
        let modifiers = reader.modifiers()?;
        if reader.peek().is_none() {
            let Some(start) = modifiers.start else {
                return Ok(Piece::new(moves, captures, reader.en_passant));
            };
            return Err(reader
                .fault(start..text.len(), "these modifiers have no atom after them")
                .with_help("modifiers go before the capital letter that they change, as in fN"));
        }
        let steps = reader.steps(&modifiers)?;
        if modifiers.moves || !modifiers.captures {
            moves.extend(&steps);
        }
        if modifiers.captures || !(modifiers.moves || modifiers.first_move) {
            captures.extend(&steps);
        }
    }
}

/// Reads `dx,dy`.
pub(in crate::piece) fn read_pair(text: &str) -> Result<Offset> {
    let not_a_leap = || {
        Error::malformed(format!("{} is not a leap", quoted(text)))
            .with_help("a leap is two whole numbers with a comma between them")
    };
    let number = |digits: &str| {
        digits.trim().parse::<i64>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => too_long(text),
            _ => not_a_leap(),
        })
    };
    let (dx, dy) = text.split_once(',').ok_or_else(not_a_leap)?;
    Ok(Offset::new(number(dx)?, number(dy)?))
}

#[derive(Default)]
struct Modifiers {
    /// Where the first one that needs an atom stands.
    start: Option<usize>,
    moves: bool,
    captures: bool,
    first_move: bool,
    gait: Option<(Gait, usize)>,
    directions: Vec<(Selector, Range<usize>)>,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    en_passant: bool,
}

impl Reader<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn place(&self, error: Error, span: Range<usize>) -> Error {
        let column = self.text[..span.start].chars().count() + 1;
        error
            .context(format_args!("Betza {}, character {column}", quoted(self.text)))
            .pointing_at(self.text, span)
    }

    fn fault(&self, span: Range<usize>, message: &str) -> Error {
        self.place(Error::malformed(message), span)
    }

    fn modifiers(&mut self) -> Result<Modifiers> {
        let mut found = Modifiers::default();
        while let Some(letter) = self.peek() {
            let (at, mut length) = (self.at, 1);
            match letter {
                ' ' | '\t' => {}
                'e' => self.en_passant = true,
                'm' => found.moves = true,
                'c' => found.captures = true,
                'i' => found.first_move = true,
                'n' | 'p' | 'g' => {
                    let gait = match letter {
                        'n' => Gait::Lame,
                        'p' => Gait::Cannon,
                        _ => Gait::Grasshopper,
                    };
                    if found.gait.replace((gait, at)).is_some_and(|(other, _)| other != gait) {
                        return Err(self
                            .fault(at..at + 1, "only one of n, p and g can change an atom")
                            .with_help("for both kinds of move, repeat the atom, as in pRgR"));
                    }
                }
                _ if directions::LETTERS.contains(letter) => {
                    let selector;
                    (selector, length) = Selector::read(self.rest().as_bytes());
                    found.directions.push((selector, at..at + length));
                }
                _ => break,
            }
            if !" \te".contains(letter) {
                found.start.get_or_insert(at);
            }
            self.at += length;
        }
        Ok(found)
    }

    /// Reads one atom with its range, and gives the steps that `modifiers` make of it.
    fn steps(&mut self, modifiers: &Modifiers) -> Result<Vec<Step>> {
        let start = self.at;
        let shapes = self.atom()?;
        let atom = &self.text[start..self.at];
        let doubled = self.rest().starts_with(atom);
        if doubled {
            self.at += atom.len();
        }
        let stated = self.range()?;
        let gait = modifiers.gait.map_or(Gait::Leap, |(gait, _)| gait);
        // Fairy-Stockfish keeps one number for a hopper: 1 is a grasshopper, and more is a range.
        let (gait, range) = match (gait, stated) {
            (Gait::Cannon | Gait::Grasshopper, Some(1)) => (Gait::Grasshopper, None),
            (Gait::Cannon | Gait::Grasshopper, None | Some(0)) => (gait, None),
            (Gait::Cannon | Gait::Grasshopper, range) => (Gait::Cannon, range),
            (_, Some(0)) => (gait, None),
            (_, None) if doubled || "RBQ".contains(atom) => (gait, None),
            (_, range) => (gait, range.or(Some(1))),
        };
        let mut steps = Vec::new();
        for &shape in &shapes {
            let gait = match modifiers.gait {
                Some((Gait::Lame, at)) => self.lame_gait(shape, at..self.at)?,
                _ => gait,
            };
            let offsets = directions::select(&modifiers.directions, shape, shapes.len() > 1)
                .map_err(|span| {
                    self.fault(span, &format!("this direction has no evident meaning for {atom}"))
                        .with_help("on a knight, f is narrow forward, fs wide forward, and fh both")
                })?;
            let first_move = modifiers.first_move;
            steps.extend(offsets.into_iter().map(|offset| Step {
                first_move,
                gait,
                offset,
                range,
            }));
        }
        Ok(steps)
    }

    fn lame_gait(&self, (p, q): (i64, i64), span: Range<usize>) -> Result<Gait> {
        match (p, q) {
            (1, _) => Ok(Gait::Leap),
            (2, 1) | (3, 2) => Ok(Gait::Lame),
            _ if q != 0 && q != p => Err(self
                .fault(
                    span,
                    &format!("it is not evident which squares block a lame ({p},{q}) leap"),
                )
                .with_help("n works on N, Z, and leaps along a rank, file or diagonal")),
            _ if p > MAX_LAME_LEAP => Err(self.place(
                Error::limit(format!("past the limit of {MAX_LAME_LEAP} squares for a lame leap")),
                span,
            )),
            _ => Ok(Gait::Lame),
        }
    }

    fn atom(&mut self) -> Result<Vec<(i64, i64)>> {
        let letter = self.peek().unwrap_or_default();
        let span = self.at..self.at + letter.len_utf8();
        self.at = span.end;
        match letter {
            'K' | 'Q' => Ok(vec![(1, 0), (1, 1)]),
            'R' => Ok(vec![(1, 0)]),
            'B' => Ok(vec![(1, 1)]),
            '(' => {
                let inside = self.rest().find(')');
                let inside =
                    inside.ok_or_else(|| self.fault(span.clone(), "'(' is never closed"))?;
                let leap = read_pair(&self.rest()[..inside]).and_then(check_leap);
                self.at += inside + 1;
                let span = span.start..self.at;
                match leap.map_err(|error| self.place(error, span.clone()))? {
                    leap if leap.dx < 0 || leap.dy < 0 => Err(self
                        .fault(span, "an atom leaps in every direction, so it takes no minus sign")
                        .with_help("for one-way leaps write leaps:1,2;-1,2")),
                    leap => Ok(vec![leap.shape()]),
                }
            }
            _ => match ATOMS.iter().find(|(atom, _)| *atom == letter) {
                Some(&(_, shape)) => Ok(vec![shape]),
                None => Err(self.place(unknown_letter(letter), span)),
            },
        }
    }

    fn range(&mut self) -> Result<Option<u32>> {
        let start = self.at;
        self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        match &self.text[start..self.at] {
            "" => Ok(None),
            digits => match digits.parse() {
                Ok(range) if range <= MAX_LEAP => Ok(Some(range)),
                _ => Err(self.place(too_long(digits), start..self.at)),
            },
        }
    }
}

fn unknown_letter(letter: char) -> Error {
    let name = quoted(&letter.to_string());
    let feature = match letter {
        'a' | 'y' => Some("moves in several legs"),
        'j' => Some("jumps that need a hurdle"),
        'o' => Some("cylinder moves"),
        't' => Some("tame moves"),
        'd' => Some("captures of own pieces"),
        'q' | 'z' => Some("bent riders"),
        'O' => Some("castling"),
        _ => None,
    };
    match feature {
        Some(what) => Error::new(ErrorKind::Unsupported, format!("{name} ({what}) is not supported")),
        None if letter.is_ascii_digit() => Error::malformed("a range must follow an atom, as in R4, and a leap takes brackets, as in (1,2)"),
        None => Error::malformed(format!("{name} is not an atom or a modifier")),
    }
    .with_help(
        "atoms are W F D N A H C Z G K R B Q and (p,q); modifiers are m c i e n p g and f b l r v s h",
    )
}
