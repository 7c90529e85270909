//! The castling field: `KQkq`, the files of Shredder-FEN, or X-FEN's mixture.

use crate::rules::{CastlingRights, Cell, Ruleset, Setup, Wing};
use crate::text::quoted;
use crate::{Error, Result, Side, Warning, WarningKind};

/// The letter of each [`Wing`].
const WINGS: [char; 2] = ['K', 'Q'];

/// How the rook of a right is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `K` or `Q` where that finds it, and otherwise its file.
    XFen,
    /// Always by its file.
    Shredder,
}

/// What the letters of a castling field are read against.
pub(super) struct Castlers<'a> {
    pub ruleset: &'a Ruleset,
    pub cells: &'a [Cell],
    /// The start position, if `K` and `Q` must mean its kings and rooks.
    pub fixed: Option<&'a Setup>,
}

impl Castlers<'_> {
    pub fn read(&self, field: &str, warnings: &mut Vec<Warning>) -> Result<CastlingRights> {
        let (mut rights, mut named_kings) = ([None; 4], [None; 2]);
        let mut letters = field.chars().filter(|&letter| letter != '-');
        while let Some(first) = letters.next() {
            // On wide boards K and Q are files too, which brackets show.
            let bracketed = first == '[';
            let letter = if bracketed { letters.next().unwrap_or(first) } else { first };
            if !letter.is_ascii_alphabetic() || (bracketed && letters.next() != Some(']')) {
                return Err(not_a_right(field));
            }
            let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
            let capital = letter.to_ascii_uppercase();
            let (king, file) = (&mut named_kings[side as usize], capital as usize - 'A' as usize);
            let pair = match Wing::BOTH
                .into_iter()
                .find(|&wing| WINGS[wing as usize] == capital && !bracketed)
            {
                Some(wing) => self.by_wing(side, *king, wing),
                None if file >= self.ruleset.rules.size.files => return Err(not_a_right(field)),
                None => {
                    let kings = self.ruleset.castling_kings(self.cells, side);
                    if let Some(&named) =
                        kings.iter().find(|&&at| kings.len() > 1 && self.file(at) == file)
                    {
                        *king = Some(named);
                        continue;
                    }
                    self.by_file(side, *king, file)
                }
            };
            let granted = pair.and_then(|pair| self.grant(&mut rights, side, pair));
            if let Err(cause) = granted {
                let message = format!("the castling right {letter} is dropped: {cause}");
                warnings.push(Warning::new(WarningKind::DroppedCastlingRight, message));
            }
        }
        Ok(rights)
    }

    /// Writes each side's rights, and then those of its `gates` that the rights do not imply.
    pub fn write(&self, rights: CastlingRights, gates: [u32; 2], style: Style, out: &mut String) {
        let start = out.len();
        for (side, rights) in Side::BOTH.into_iter().zip(rights.chunks(2)) {
            let (mut letters, mut gates) = (String::new(), gates[side as usize]);
            let has_gates = gates != 0;
            if let Some(&(king, _)) = rights.iter().flatten().next()
                && self.king(side, None) != Ok(king)
                && !has_gates
            {
                self.write_file(self.file(king), &mut letters);
            }
            // Among gates, a rook's file is a right only if neither right is written as a wing.
            let is_by_wing = |(wing, right): (Wing, &Option<(usize, usize)>)| {
                right.is_none_or(|pair| self.by_wing(side, None, wing) == Ok(pair))
            };
            let uses_wings = style == Style::XFen
                && (!has_gates || Wing::BOTH.into_iter().zip(rights).all(is_by_wing));
            for (wing, &right) in Wing::BOTH.into_iter().zip(rights) {
                let Some((king, rook)) = right else { continue };
                if uses_wings && self.by_wing(side, Some(king), wing) == Ok((king, rook)) {
                    letters.push(WINGS[wing as usize]);
                    gates &= !(1 << self.file(king));
                } else {
                    self.write_file(self.file(rook), &mut letters);
                }
                gates &= !(1 << self.file(rook));
            }
            while gates != 0 {
                self.write_file(gates.trailing_zeros() as usize, &mut letters);
                gates &= gates - 1;
            }
            *out += &if side == Side::White { letters } else { letters.to_ascii_lowercase() };
        }
        if out.len() == start {
            out.push('-');
        }
    }

    fn write_file(&self, file: usize, out: &mut String) {
        match char::from(b'A' + file as u8) {
            letter if WINGS.contains(&letter) => out.extend(['[', letter, ']']),
            letter => out.push(letter),
        }
    }

    fn file(&self, square: usize) -> usize {
        self.ruleset.rules.size.place(square).0
    }

    fn king(&self, side: Side, named: Option<usize>) -> Result<usize, String> {
        if !self.ruleset.rules.castling.allowed {
            return Err("this variant has no castling".to_owned());
        }
        let king = named.or_else(|| self.ruleset.castling_kings(self.cells, side).first().copied());
        king.ok_or_else(|| format!("no {side} king stands on the castling rank"))
    }

    fn by_wing(
        &self,
        side: Side,
        king: Option<usize>,
        wing: Wing,
    ) -> Result<(usize, usize), String> {
        let king = self.king(side, king)?;
        let rooks = self.ruleset.castling_rooks(self.cells, side);
        let edge = self.ruleset.rules.castling.rook_files[wing as usize];
        let outermost = match wing {
            Wing::Kingside => rooks.iter().rfind(|&&rook| rook > king && self.file(rook) <= edge),
            Wing::Queenside => rooks.iter().find(|&&rook| rook < king && self.file(rook) >= edge),
        };
        let square = |index| self.ruleset.rules.size.square(index);
        let unless = if outermost.is_some() { ", and this is not Chess960" } else { "" };
        match self.fixed.and_then(|start| start.castling[wing.right(side)]) {
            Some((home, _)) if home != king => {
                Err(format!("the {side} king is not on {}{unless}", square(home)))
            }
            Some((_, rook)) if rooks.contains(&rook) => Ok((king, rook)),
            Some((_, rook)) => Err(format!("no {side} rook stands on {}{unless}", square(rook))),
            None => outermost
                .map(|&rook| (king, rook))
                .ok_or_else(|| format!("no {side} rook stands on that side of the king")),
        }
    }

    fn by_file(
        &self,
        side: Side,
        king: Option<usize>,
        file: usize,
    ) -> Result<(usize, usize), String> {
        let king = self.king(side, king)?;
        let rook = king - self.file(king) + file;
        if rook == king || !self.ruleset.castling_rooks(self.cells, side).contains(&rook) {
            return Err(format!(
                "no {side} rook stands on {}",
                self.ruleset.rules.size.square(rook)
            ));
        }
        Ok((king, rook))
    }

    fn grant(
        &self,
        rights: &mut CastlingRights,
        side: Side,
        pair: (usize, usize),
    ) -> Result<(), String> {
        let wing = Wing::toward(pair);
        if !self.ruleset.has_room_to_castle(wing) {
            return Err("the king or the rook would land off the board".to_owned());
        }
        let mut earlier = Wing::BOTH.into_iter().filter_map(|wing| rights[wing.right(side)]);
        if earlier.any(|other| other.0 != pair.0 || (Wing::toward(other) == wing && other != pair))
        {
            return Err("it conflicts with an earlier one".to_owned());
        }
        rights[wing.right(side)] = Some(pair);
        Ok(())
    }
}

fn not_a_right(field: &str) -> Error {
    Error::malformed(format!("{} is not a list of castling rights", quoted(field)))
        .with_help("write some of KQkq, or the files of the rooks, or -")
}
