//! Making a variant in code.

use super::definition::{Definition, Nature, PAWN, PieceRule, Slot, Slots};
use super::{BoardSize, Region, Ruleset, Verdict};
use crate::geometry::Wrap;
use crate::text::quoted;
use crate::{Error, Piece, Result, Side, Square, Warning};

/// Describes a [`Variant`](super::Variant) step by step. Any fault is reported by `build`.
///
/// Unless told otherwise, pawns step twice from their second rank and promote on their last, nobody
/// castles, and games end as in chess. [`set`](Self::set) takes any rule that has no method of its
/// own, and [`Variant::to_builder`](super::Variant::to_builder) starts from another variant.
///
/// ```
/// use destrier::rules::Variant;
///
/// let variant = Variant::builder("camel-chess", 5, 6)
///     .king('K', "K".parse()?)
///     .pawn('P', "pawn".parse()?)
///     .piece('C', "camelrider", "CC".parse()?)
///     .promotions("C")
///     .build("c1k1c/ppppp/5/5/PPPPP/C1K1C w")?;
/// assert_eq!(variant.start().legal_moves().len(), 14);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct VariantBuilder {
    name: String,
    /// Each piece's slot is the number of its letter.
    pub(crate) definition: Definition,
    pub(crate) warnings: Vec<Warning>,
    /// The pieces that rules have named, which must be defined by the end.
    named: Slots,
    fault: Option<Error>,
}

/// How a variant castles. Files and ranks count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Castling {
    king: char,
    rook: char,
    king_targets: Option<[u32; 2]>,
    rank: u32,
}

impl Castling {
    /// The pieces with these letters castle on their first rank. The king lands on the second file
    /// from the right or the third from the left, and the rook beside it, toward the middle.
    pub fn new(king: char, rook: char) -> Self {
        Self { king, rook, king_targets: None, rank: 1 }
    }

    /// Sets the files on which the king lands.
    pub fn with_king_targets(self, queenside: u32, kingside: u32) -> Self {
        Self { king_targets: Some([kingside, queenside]), ..self }
    }

    /// Sets the rank, counted from each side's own edge.
    pub fn with_rank(self, rank: u32) -> Self {
        Self { rank, ..self }
    }
}

impl VariantBuilder {
    pub(super) fn new(name: &str, size: BoardSize) -> Self {
        let mut definition = Definition::new(size);
        definition.rules.castling.allowed = false;
        Self { fault: size.check().err(), ..Self::with_definition(name, definition) }
    }

    pub(super) fn with_definition(name: &str, definition: Definition) -> Self {
        let (name, warnings) = (name.to_owned(), Vec::new());
        Self { name, definition, warnings, named: Slots::NONE, fault: None }
    }

    /// Joins opposite edges of the board.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.definition.rules.size.wrap = wrap;
        self
    }

    /// Adds a piece. `letter` stands for it in FEN and SAN, and its case does not matter.
    ///
    /// One that moves exactly as a predefined piece, such as the rook, counts as that piece in each
    /// rule that names it, such as counting and chases. A `customPiece` of variants.ini does not.
    pub fn piece(self, letter: char, name: &str, piece: Piece) -> Self {
        let nature = Nature::of_piece(&piece);
        self.add(letter, name, piece, nature)
    }

    /// Adds a king: a piece that may not be left attacked.
    pub fn king(self, letter: char, piece: Piece) -> Self {
        self.add(letter, "king", piece, Nature::King)
    }

    /// Adds a pawn: a piece that promotes, and whose advance resets the 50-move count.
    pub fn pawn(self, letter: char, piece: Piece) -> Self {
        let is_first = self.definition.pieces.values().all(|rule| rule.nature != Nature::Pawn);
        let orthodox = is_first && Piece::from_betza(PAWN).is_ok_and(|pawn| pawn == piece);
        let nature = if orthodox { Nature::Pawn } else { Nature::Plain };
        self.add(letter, "pawn", piece, nature).attempt(|builder| {
            let slot = builder.slot(letter)?;
            for side in &mut builder.definition.lists.sides {
                side.promoting.insert(slot);
                side.clock_resetters.insert(slot);
            }
            Ok(())
        })
    }

    /// Adds a soldier: a piece that keeps to its file until it reaches `soldierPromotionRank`.
    pub fn soldier(self, letter: char, piece: Piece) -> Self {
        self.add(letter, "soldier", piece, Nature::Soldier)
    }

    /// Adds janggi's cannon: a hopper that neither hops over nor captures another of its type.
    pub fn janggi_cannon(self, letter: char, piece: Piece) -> Self {
        self.add(letter, "cannon", piece, Nature::JanggiCannon)
    }

    /// Takes the piece with this letter away, and out of every rule.
    pub fn without(self, letter: char) -> Self {
        self.attempt(|builder| {
            let slot = builder.slot(letter)?;
            // A piece that is missing stays named, which `build` reports.
            if builder.definition.pieces.contains_key(&slot) {
                builder.definition.remove(slot);
                builder.named.remove(slot);
            }
            Ok(())
        })
    }

    /// Sets the letters of the pieces that a pawn may become, such as `"QRBN"`.
    pub fn promotions(self, letters: &str) -> Self {
        self.attempt(|builder| {
            let mut slots = Slots::NONE;
            for letter in letters.chars() {
                slots.insert(builder.slot(letter)?);
            }
            builder.definition.lists.sides.iter_mut().for_each(|side| side.promotions = slots);
            Ok(())
        })
    }

    /// Sets the squares on which `side`'s pawns promote.
    pub fn promotion_region(self, side: Side, squares: impl IntoIterator<Item = Square>) -> Self {
        self.attempt(|builder| {
            builder.definition.rules.regions[side as usize].promotion = builder.region(squares)?;
            Ok(())
        })
    }

    /// Sets the squares from which `side` may make first-move steps, such as the double step.
    pub fn double_step_region(self, side: Side, squares: impl IntoIterator<Item = Square>) -> Self {
        self.attempt(|builder| {
            builder.definition.rules.regions[side as usize].double_step =
                builder.region(squares)?;
            Ok(())
        })
    }

    /// Confines `side`'s pieces with this letter: they land and attack on these squares only.
    pub fn mobility_region(
        self,
        side: Side,
        letter: char,
        squares: impl IntoIterator<Item = Square>,
    ) -> Self {
        self.attempt(|builder| {
            let (slot, region) = (builder.slot(letter)?, builder.region(squares)?);
            builder.definition.mobility[side as usize].insert(slot, region);
            Ok(())
        })
    }

    /// Allows castling, where a position has the right.
    pub fn castling(self, castling: Castling) -> Self {
        self.attempt(|builder| {
            let (king, rook) = (builder.slot(castling.king)?, builder.slot(castling.rook)?);
            let Definition { rules, lists, .. } = &mut builder.definition;
            let (size, rule) = (rules.size, &mut rules.castling);
            let targets = castling.king_targets.unwrap_or([size.files as u32 - 1, 3]);
            for (file, target) in targets.into_iter().zip(&mut rule.king_targets) {
                let index = size.locate(Square::at(file.into(), castling.rank.into()));
                (*target, rule.rank) = size.place(index.map_err(|e| e.context("castling"))?);
            }
            rule.allowed = true;
            for side in &mut lists.sides {
                (side.castling_kings, side.castling_rooks) = (Slots::of(king), Slots::of(rook));
            }
            Ok(())
        })
    }

    /// Sets what stalemate means for the side that cannot move.
    pub fn stalemate(mut self, verdict: Verdict) -> Self {
        self.definition.rules.stalemate = verdict;
        self
    }

    pub(crate) fn attempt(mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Self {
        if self.fault.is_none() {
            self.fault = change(&mut self).err();
        }
        self
    }

    fn slot(&mut self, letter: char) -> Result<Slot> {
        if !letter.is_ascii_alphabetic() {
            let letter = quoted(&letter.to_string());
            return Err(Error::invalid(format!("{letter} is not a piece letter from A to Z")));
        }
        let slot = letter.to_ascii_uppercase() as u8 - b'A';
        self.named.insert(slot);
        Ok(slot)
    }

    fn region(&self, squares: impl IntoIterator<Item = Square>) -> Result<Region> {
        let (size, mut region) = (self.definition.rules.size, Region::NONE);
        for square in squares {
            let (file, rank) = size.place(size.locate(square)?);
            region.add(file, rank);
        }
        Ok(region)
    }

    fn add(self, letter: char, name: &str, piece: Piece, nature: Nature) -> Self {
        self.attempt(|builder| {
            let slot = builder.slot(letter)?;
            if piece.captures_en_passant() {
                builder
                    .definition
                    .lists
                    .sides
                    .iter_mut()
                    .for_each(|s| s.en_passant_capturers.insert(slot));
            }
            let (letter, name) = (b'A' + slot, name.to_owned());
            let rule = PieceRule::new(slot, letter, name, piece, nature);
            match builder.definition.pieces.insert(slot, rule) {
                Some(_) => {
                    Err(Error::invalid(format!("two pieces have the letter {}", letter as char)))
                }
                None => Ok(()),
            }
        })
    }

    /// The name, the rules and the warnings, or the first fault.
    pub(crate) fn finish(self) -> Result<(String, Ruleset, Vec<Warning>)> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        if let Some(slot) =
            self.named.iter().find(|slot| !self.definition.pieces.contains_key(slot))
        {
            let letter = char::from(b'A' + slot);
            return Err(Error::invalid(format!(
                "a rule names {letter}, but no piece has that letter"
            )));
        }
        Ok((self.name, Ruleset::new(self.definition)?, self.warnings))
    }
}
