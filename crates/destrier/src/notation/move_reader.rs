//! Finding the move that a text means.

use super::move_text::{FirstRank, MoveText, untypeset};
use super::placed_text::PlacedText;
use super::refusal::{Miss, SquareNames, illegal};
use super::usi;
use super::xiangqi::XiangqiText;
use crate::Result;
use crate::rules::{Game, Matches, Move, MoveFilter, MoveKind, Position};

impl Position {
    /// Reads a move in SAN (`Nf3`), long algebraic notation (`Ng1-f3`) or UCI (`g1f3`).
    ///
    /// Marks such as `x`, `+`, `!?` and `e.p.` may be there or not. Castling may have zeros,
    /// promotion may lack its `=`, a pawn's capture its rank (`ed`), and pieces may be figurines. `--`, `Z0` and `0000` are the
    /// [null move](Self::null_move), or the pass where that is legal.
    ///
    /// Drops are `N@f3` or `@e4`, gating is `Nf3/H` or `g1f3h`, and a wall follows a comma: `e4,e5`.
    /// In their own games USI, WXF and Chinese notation are read too. ICCS looks like UCI, so it needs
    /// [`parse_move_in`](Self::parse_move_in).
    ///
    /// ```
    /// use destrier::ErrorKind;
    /// use destrier::rules::{Position, Variant};
    ///
    /// let position = Position::from_fen(&Variant::chess(), "4k3/8/8/8/8/8/8/1N2KN2 w")?;
    /// assert_eq!(position.parse_move("Nbd2")?, position.parse_move("b1d2")?);
    ///
    /// let kind = |text| position.parse_move(text).unwrap_err().kind();
    /// assert_eq!(kind("Nd"), ErrorKind::Malformed);
    /// assert_eq!(kind("Nd4"), ErrorKind::IllegalMove);
    /// assert_eq!(kind("Nd2"), ErrorKind::AmbiguousMove);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is not a move, or no legal move fits it, or several do.
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Move> {
        self.parse_bytes(text.as_ref(), FirstRank::One)
    }

    /// [Reads](Self::parse_move) a move and plays it. This is the fastest way to replay a game.
    ///
    /// # Errors
    /// As for reading it. The position stays as it was.
    pub fn play_text(&mut self, text: impl AsRef<[u8]>) -> Result<Move> {
        let chosen = self.parse_move(text)?;
        self.make(chosen);
        Ok(chosen)
    }

    #[inline]
    pub(crate) fn parse_bytes(&self, text: &[u8], first_rank: FirstRank) -> Result<Move> {
        // USI's `6h7g` would also pass for SAN: from rank 6 to h7, promoting to G.
        if !text.first().is_some_and(u8::is_ascii_digit)
            && let Ok(found) = self.resolve(text, first_rank)
        {
            return Ok(found);
        }
        self.parse_in_any_notation(text, first_rank)
    }

    /// Reads SAN, UCI and what lies between them.
    #[inline]
    fn resolve(&self, text: &[u8], first_rank: FirstRank) -> Result<Move, Miss> {
        let ruleset = self.variant().ruleset();
        let has_placements = ruleset.rules.has_placements();
        let (text, placed) = if has_placements {
            PlacedText::split(ruleset, text)
        } else {
            (text, PlacedText::Nothing)
        };
        let mut written = MoveText::read(text).ok_or(Miss::Unreadable)?;
        if first_rank == FirstRank::Zero {
            written = written.one_rank_up();
        }
        let mut found = Matches::new();
        let keep_placed = |found: &mut Matches| {
            if has_placements {
                found.retain(|&mut found| placed.fits(ruleset, found));
            }
        };
        match written {
            MoveText::Null => {
                if ruleset.rules.may_pass(self.turn()) || ruleset.rules.wall_or_move {
                    self.find_into(MoveFilter::NO_DROPS, &mut found);
                    found.retain(|found| found.kind() == MoveKind::Pass);
                    keep_placed(&mut found);
                }
                if found.is_empty() && placed == PlacedText::Nothing && !text.starts_with(b"pass") {
                    found.extend(self.null_move());
                }
            }
            MoveText::Castling(wing) => {
                let king = self.castling_rights()[wing.right(self.turn())];
                let (king, _) = king.ok_or(Miss::Illegal(written, placed))?;
                let place = self.variant().size().place(king);
                self.find_into(
                    MoveFilter { target: Some(king), ..MoveFilter::leaving(place) },
                    &mut found,
                );
                found.retain(|found| found.wing() == Some(wing));
                keep_placed(&mut found);
            }
            MoveText::BoardMove(step) => {
                self.find_into(step.filter(ruleset).map_err(Miss::NoFilter)?, &mut found);
                keep_placed(&mut found);
                if !matches!(found[..], [only] if step.fits_plainly(only)) {
                    step.keep_best(ruleset, &mut found);
                }
                if step.sign == Some(b'+')
                    && matches!(found[..], [only] if self.plus_means_nothing(only))
                {
                    return Err(Miss::MeaninglessPlus);
                }
            }
            MoveText::Drop(drop) => {
                let (types, target) = drop.meaning(ruleset).map_err(Miss::NoFilter)?;
                self.find_into(MoveFilter::dropping(target), &mut found);
                keep_placed(&mut found);
                drop.keep_best(types, &mut found);
            }
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err(Miss::Illegal(written, placed)),
            _ => Err(Miss::Ambiguous(found)),
        }
    }

    /// Whether a `+` fits `found` neither as a check nor, where it can mean that, as a promotion.
    #[inline]
    fn plus_means_nothing(&self, found: Move) -> bool {
        let ruleset = self.variant().ruleset();
        ruleset.type_in(found.piece()).promoted_form.is_some()
            && found.promotion().is_none()
            && ruleset.is_like_shogi()
            && !self.after(found).is_check()
    }

    /// Tells the notation by the look of the text, and reads the move or says what is wrong.
    #[cold]
    fn parse_in_any_notation(&self, bytes: &[u8], first_rank: FirstRank) -> Result<Move> {
        let original = &*String::from_utf8_lossy(bytes);
        self.parse_regional(original, first_rank).unwrap_or_else(|| {
            let text = untypeset(original);
            self.parse_loosely(original, [&text, &capitalised(&text)], first_rank)
        })
    }

    /// Reads a move, if it has the look of a notation in which no language changes the letters.
    pub(super) fn parse_regional(
        &self,
        original: &str,
        first_rank: FirstRank,
    ) -> Option<Result<Move>> {
        let (text, ruleset) = (untypeset(original), self.variant().ruleset());
        if let Some(written) = XiangqiText::read(&text).filter(|_| ruleset.is_like_xiangqi()) {
            Some(match written.moves(self) {
                Ok(found) if found.len() == 1 => Ok(found[0]),
                Ok(found) => Err(self.ambiguity(original, &found)),
                Err(cause) => Err(illegal(original, &cause)),
            })
        } else if let Some(uci) = usi::to_uci(ruleset, &text) {
            Some(self.parse_usi(original, &uci))
        } else if is_iccs(&text) {
            let lower = text.to_ascii_lowercase();
            Some(self.parse_loosely(original, [&lower, &capitalised(&lower)], first_rank))
        } else {
            self.gating_in_uci(&text).map(Ok)
        }
    }

    fn parse_usi(&self, original: &str, uci: &str) -> Result<Move> {
        // In USI a `+` is never a check.
        let promotes = uci.trim_end_matches(['!', '?']).ends_with('+');
        match self.resolve(uci.as_bytes(), FirstRank::One) {
            Ok(found) if !promotes || found.promotion().is_some() => Ok(found),
            Ok(_) | Err(Miss::MeaninglessPlus) => {
                Err(illegal(original, "the piece cannot promote with that move"))
            }
            Err(miss) => Err(self.refusal(original, miss, SquareNames::Usi)),
        }
    }

    /// Reads SAN or UCI, if need be with the wrong case mended or a missing rank supplied.
    /// `capitalised` is what `text` means if its first letter is a piece.
    pub(super) fn parse_loosely(
        &self,
        original: &str,
        [text, capitalised]: [&str; 2],
        first_rank: FirstRank,
    ) -> Result<Move> {
        let miss = match self.resolve(text.as_bytes(), first_rank) {
            Ok(found) => return Ok(found),
            Err(miss) => miss,
        };
        if matches!(miss, Miss::Unreadable | Miss::NoFilter(_)) {
            let lower = text.to_ascii_lowercase().into_bytes();
            let mut found: Matches =
                ([lower, capitalised.into()].into_iter().chain(self.with_each_rank(text)))
                    .flat_map(|text| self.resolve(&text, first_rank))
                    .collect();
            found.dedup();
            match found[..] {
                [only] => return Ok(only),
                [] => {}
                _ => return Err(self.ambiguity(original, &found)),
            }
        }
        let error = self.refusal(original, miss, SquareNames::Lettered(first_rank));
        Err(if usi::is_usi(original) {
            error.with_help("if it is one of shogi, name that variant")
        } else if first_rank == FirstRank::One
            && self.may_count_from_zero()
            && self.resolve(text.as_bytes(), FirstRank::Zero).is_ok()
        {
            error.with_help("it would be legal in ICCS, which numbers the ranks from 0")
        } else {
            error
        })
    }

    /// What a pawn's capture may stand for, if it names only the two files: `ed`, `exd` or `ed=Q`.
    fn with_each_rank(&self, text: &str) -> Vec<Vec<u8>> {
        let ([from @ b'a'..=b'z', b'x' | b':', to @ b'a'..=b'z', rest @ ..]
        | [from @ b'a'..=b'z', to @ b'a'..=b'z', rest @ ..]) = text.as_bytes()
        else {
            return Vec::new();
        };
        let ranks = (1..=self.variant().ranks()).filter(|_| !rest.iter().any(u8::is_ascii_digit));
        let ranks = ranks.filter(|_| !rest.first().is_some_and(u8::is_ascii_lowercase));
        ranks
            .map(|rank| [&[*from, b'x', *to], rank.to_string().as_bytes(), rest].concat())
            .collect()
    }

    /// Whether other programs number this board's ranks from 0.
    pub(crate) fn may_count_from_zero(&self) -> bool {
        let variant = self.variant();
        // Janggi has xiangqi's board and pieces, but lets its kings face each other.
        variant.ranks() == 10
            && variant.rules().facing_kings_illegal
            && variant.ruleset().is_like_xiangqi()
    }

    /// UCI writes a gated piece as it does a promotion, and after castling may swap the squares.
    fn gating_in_uci(&self, text: &str) -> Option<Move> {
        let moves = self.variant().rules().gates.admit_pieces.then(|| self.legal_moves())?;
        moves
            .into_iter()
            .find(|&found| found.has_placement() && self.uci(found).eq_ignore_ascii_case(text))
    }
}

/// `text` with a capital first, and small letters after it.
pub(super) fn capitalised(text: &str) -> String {
    let mut mended = text.to_ascii_lowercase();
    mended.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    mended
}

/// Whether `text` is two squares in capitals, as in `H2-E2`. Its first letter is then no piece.
fn is_iccs(text: &str) -> bool {
    let is_square = |name: &str| {
        name.len() > 1
            && name.starts_with(|c: char| c.is_ascii_uppercase())
            && name[1..].bytes().all(|b| b.is_ascii_digit())
    };
    text.split_once('-').is_some_and(|(from, to)| is_square(from) && is_square(to))
}

impl Game {
    /// [Reads](Position::parse_move) a move and plays it.
    ///
    /// # Errors
    /// The text is not a move, or no legal move fits it, or several do. The game stays as it was.
    pub fn play(&mut self, text: impl AsRef<[u8]>) -> Result<Move> {
        let chosen = self.position().parse_move(text)?;
        self.play_unchecked(chosen);
        Ok(chosen)
    }
}
