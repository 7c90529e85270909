//! Which moves fit what a text says of a step or a drop.

use super::move_text::{BoardMoveText, DropText, PromotionText};
use crate::rules::{Matches, Move, MoveFilter, MoveKind, Role, Ruleset, TypeSet};

/// Why a text can mean no move in any position of a variant.
pub(super) enum NoFilter {
    NoSuchPiece(u8),
    OffBoard,
}

impl BoardMoveText {
    /// Asks for the moves of the text's piece to its target.
    #[inline]
    pub fn filter(self, ruleset: &Ruleset) -> Result<MoveFilter, NoFilter> {
        let size = ruleset.rules.size;
        let (file, rank) = (self.file.map(usize::from), self.rank.map(usize::from));
        let (x, y) = (usize::from(self.target.0), usize::from(self.target.1));
        if x.max(file.unwrap_or(0)) >= size.files || y.max(rank.unwrap_or(0)) >= size.ranks {
            return Err(NoFilter::OffBoard);
        }
        let types = match self.piece {
            Some(letter) => match ruleset.with_san_letter(letter) {
                TypeSet::NONE => return Err(NoFilter::NoSuchPiece(letter)),
                types => types,
            },
            None if self.names_origin() => TypeSet::ALL,
            None => ruleset.unlettered(),
        };
        Ok(MoveFilter {
            types,
            file,
            rank,
            target: Some(size.at(x, y)),
            castling: self.names_origin(),
            ..MoveFilter::NO_DROPS
        })
    }

    /// Whether a move that passed the filter fits without any need to choose.
    #[inline]
    pub fn fits_plainly(self, found: Move) -> bool {
        self.promotion.is_none()
            && self.sign != Some(b'-')
            && found.wing().is_none()
            && self.fits_capture(found.is_capture())
    }

    /// Whether a move that passed the filter fits the text, leaving aside what it promotes to.
    pub fn fits_squares(self, ruleset: &Ruleset, found: Move) -> bool {
        let target = ruleset.rules.size.at(self.target.0.into(), self.target.1.into());
        let names_rook = found.rook_move().is_some_and(|(rook, _)| rook == target);
        (found.target() == target || names_rook) && self.fits_capture(found.is_capture())
    }

    /// A bare square is a pawn's push, never its capture; a bare `x` and a square is the capture.
    #[inline]
    pub fn fits_capture(self, is_capture: bool) -> bool {
        self.piece.is_some() || self.file.is_some() || self.captures == is_capture
    }

    /// Keeps those of the moves that passed the filter that fit the rest of the text best.
    pub fn keep_best(self, ruleset: &Ruleset, found: &mut Matches) {
        let misfit =
            |found: Move| self.fits_squares(ruleset, found).then(|| self.misfit(ruleset, found))?;
        let least = found.iter().filter_map(|&found| misfit(found)).min();
        found.retain(|&mut found| least.is_some() && misfit(found) == least);
    }

    /// How far a move is from the text's likeliest meaning, or `None` if it cannot be meant.
    fn misfit(self, ruleset: &Ruleset, found: Move) -> Option<u8> {
        if let Some(text) = self.promotion {
            return text.misfit(ruleset, found);
        }
        let uci_sign = self.sign.filter(|_| self.piece.is_none() && self.names_origin());
        let demotes = matches!(found.kind(), MoveKind::Demotion | MoveKind::DemotionCapture);
        Some(match found.promotion() {
            _ if uci_sign == Some(b'-') => return demotes.then_some(0),
            Some(role) if role.is_promoted() && uci_sign == Some(b'+') => 0,
            None if found.wing().is_none() => 1,
            _ => 2,
        })
    }
}

impl DropText {
    /// The types that may land, and the square.
    pub fn meaning(self, ruleset: &Ruleset) -> Result<(TypeSet, usize), NoFilter> {
        let (size, (file, rank)) =
            (ruleset.rules.size, (usize::from(self.target.0), usize::from(self.target.1)));
        if file >= size.files || rank >= size.ranks {
            return Err(NoFilter::OffBoard);
        }
        let types = match self.piece {
            None => ruleset.unlettered(),
            Some(letter) if self.is_promoted => {
                ruleset.type_of(Role::of(letter).promoted()).into_iter().collect()
            }
            // UCI has the letter of FEN, where SAN has another.
            Some(letter) => {
                ruleset.with_san_letter(letter)
                    | ruleset.type_of(Role::of(letter)).into_iter().collect()
            }
        };
        if types.is_empty() {
            return Err(NoFilter::NoSuchPiece(self.piece.unwrap_or(b'P')));
        }
        Ok((types, size.at(file, rank)))
    }

    /// Keeps the drops of `types`. The piece that has the text's letter in FEN comes before the
    /// promoted forms that move like it.
    pub fn keep_best(self, types: TypeSet, found: &mut Matches) {
        found.retain(|found| types.has(found.piece().piece_type()));
        let is_named = |found: &Move| Some(found.role()) == self.piece.map(Role::of);
        if found.iter().any(is_named) {
            found.retain(|found| is_named(found));
        }
    }
}

impl PromotionText {
    /// How far a move's promotion is from the likeliest meaning, or `None` if it cannot be meant.
    pub fn misfit(self, ruleset: &Ruleset, found: Move) -> Option<u8> {
        let role = found.promotion()?;
        let rule = &ruleset[ruleset.type_of(role)?].rule;
        let (letter, first_choice, second_choice) = match self {
            Self::Form(letter) => {
                return (role.is_promoted() && role.letter() == char::from(letter)).then_some(0);
            }
            Self::Capital(letter) => (letter, rule.san_letter, rule.letter),
            Self::Small(letter) => (letter, rule.letter, rule.san_letter),
        };
        // A promoted form answers to the letters of the piece that it moves like, but that piece
        // itself comes first.
        let choice = [first_choice, second_choice].iter().position(|&own| own == letter)?;
        Some(2 * choice as u8 + u8::from(role.is_promoted()))
    }
}
