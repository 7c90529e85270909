use std::iter::Peekable;
use std::str::SplitWhitespace;

use super::castling::Castlers;
use super::sfen::Sfen;
use super::{gates, hands, impossible, king_leap, operations, placement};
use crate::notation::catalog::variants_that_fit;
use crate::rules::{
    Cell, Count, LastMove, Position, Ruleset, Setup, StateInfo, Variant, VariantInfo,
};
use crate::text::quoted;
use crate::{Error, Result, Side, Square, Warning, WarningKind};

const MAX_BYTES: usize = 4096;

impl Position {
    /// Reads a FEN of `variant`, and says nothing of what it had to repair; see
    /// [`from_fen_with_warnings`](Self::from_fen_with_warnings).
    ///
    /// # Errors
    /// The text is not a FEN of this variant's size and pieces, or is longer than 4 KiB.
    pub fn from_fen(variant: &Variant, fen: &str) -> Result<Self> {
        Ok(Self::from_fen_with_warnings(variant, fen)?.0)
    }

    /// Reads a FEN of `variant`, with a warning for each thing in it that no game can lead to.
    ///
    /// Every field after the pieces may be left out. Castling rights may be `KQkq`, X-FEN or
    /// Shredder-FEN. A trailing slash, a move number of 0 and dashes for the counters are harmless.
    /// Of the operations of EPD, `hmvc` and `fmvn` set the counters, `last` and `began` restore what
    /// [`full_fen`](Self::full_fen) adds, and the others are skipped.
    /// Any material loads, with any number of kings. The word `startpos` is the start position.
    ///
    /// Hands are in brackets after the board, or are one rank more, as Lichess writes them. In shogi
    /// and its variants the text may be an [SFEN](Self::sfen), and in xiangqi `r` is the first player.
    ///
    /// ```
    /// use destrier::rules::{Position, Variant};
    ///
    /// let fen = "4k3/8/8/8/8/8/8/4K2R w KQ -";
    /// let (position, warnings) = Position::from_fen_with_warnings(&Variant::chess(), fen)?;
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// assert_eq!(warnings.len(), 1);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is not a FEN of this variant's size and pieces, or is longer than 4 KiB.
    pub fn from_fen_with_warnings(variant: &Variant, fen: &str) -> Result<(Self, Vec<Warning>)> {
        if fen.trim() == "startpos" {
            return Ok((variant.start(), Vec::new()));
        }
        let (position, mut warnings) = with_repairs(variant, fen)?;
        warnings.extend(impossible::warnings(&position));
        Ok((position, warnings))
    }
}

/// Reads a FEN, and warns only of what it had to repair.
pub(super) fn with_repairs(variant: &Variant, fen: &str) -> Result<(Position, Vec<Warning>)> {
    let (setup, warnings, _) = Reader::read(variant.ruleset(), Some(variant), fen)?;
    Ok((Position::new(variant, &setup), warnings))
}

/// Reads a FEN, and gives the text of the operations that follow it.
pub(super) fn with_operations<'a>(
    variant: &'a Variant,
    fen: &'a str,
) -> Result<(Position, &'a str)> {
    let (setup, _, operations) = Reader::read(variant.ruleset(), Some(variant), fen)?;
    Ok((Position::new(variant, &setup), operations))
}

/// Reads the FEN that defines a variant's start position.
pub(in crate::notation) fn read_start(
    ruleset: &Ruleset,
    fen: &str,
) -> Result<(Setup, Vec<Warning>)> {
    Reader::read(ruleset, None, fen).map(|(setup, warnings, _)| (setup, warnings))
}

/// The text up to the semicolon that ends EPD's first operation. A semicolon counts only after the
/// fourth field or a counter. An earlier one is kept, so that the field which holds it is refused.
fn before_semicolon(text: &str) -> &str {
    let is_counter = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let has_enough = |fields: &&str| {
        fields
            .split_whitespace()
            .enumerate()
            .skip(2)
            .any(|(index, field)| index >= 3 || is_counter(field))
    };
    text.split(';').next().filter(has_enough).unwrap_or(text)
}

struct Reader<'a> {
    ruleset: &'a Ruleset,
    /// `None` while the variant's own start position is read.
    variant: Option<&'a Variant>,
    text: &'a str,
    /// The words before the first semicolon.
    fields: Peekable<SplitWhitespace<'a>>,
    /// The text without the spaces and quotes around it.
    bare: &'a str,
    warnings: Vec<Warning>,
    /// What follows the last field.
    operations: &'a str,
}

impl<'a> Reader<'a> {
    fn read(
        ruleset: &'a Ruleset,
        variant: Option<&'a Variant>,
        text: &'a str,
    ) -> Result<(Setup, Vec<Warning>, &'a str)> {
        if text.len() > MAX_BYTES {
            return Err(Error::limit("the FEN is past the limit of 4 KiB (4096 bytes)")
                .with_help("give one position, without comments"));
        }
        let bare = text.trim().trim_start_matches('\u{feff}');
        let unquoted = ['"', '\''].iter().find_map(|&q| bare.strip_prefix(q)?.strip_suffix(q));
        let bare = unquoted.unwrap_or(bare);
        let fields = before_semicolon(bare).split_whitespace().peekable();
        let mut reader =
            Reader { ruleset, variant, text, fields, bare, warnings: Vec::new(), operations: "" };
        let setup = reader.setup().map_err(|error| error.context("FEN"))?;
        Ok((setup, reader.warnings, reader.operations))
    }

    /// Adds to `error` the variants that `board` may belong to, if it has another size than ours.
    fn naming_variants(&self, board: &str, error: Error) -> Error {
        let ours = (self.ruleset.rules.size.files, self.ruleset.rules.size.ranks);
        let other =
            placement::measure(board).filter(|&size| size != ours && self.variant.is_some());
        match other.map(|size| (size, variants_that_fit(board))) {
            Some(((files, ranks), names)) if !names.is_empty() => error.with_help(format!(
                "choose its variant: {files}x{ranks} with these pieces fits {}",
                names.join(", ")
            )),
            _ => error,
        }
    }

    /// Marks `part`, a slice of the text, as the fault.
    fn at(&self, part: &str, error: Error) -> Error {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        error.pointing_at(self.text, start..start + part.len())
    }

    fn setup(&mut self) -> Result<Setup> {
        if let Some(sfen) = Sfen::split(self.ruleset, self.bare) {
            return self.sfen(&sfen);
        }
        let field = self.fields.next().ok_or_else(|| Error::malformed("it is empty"))?;
        if field == "sfen" || (field == "position" && self.fields.peek() == Some(&"sfen")) {
            let error = Error::malformed("it is no SFEN of this variant");
            return Err(error.with_help("if it is one of shogi, name that variant"));
        } else if ["position", "startpos"].contains(&field) {
            let error = Error::malformed("it is an engine's command");
            return Err(error.with_help("give the position alone, or read the line as a game"));
        }
        let (board, hands) = placement::split_hands(self.ruleset, field)
            .map_err(|(e, span)| self.at(&field[span], e))?;
        let mut setup = self.pieces(board, hands)?;
        setup.info.turn = match self.fields.next() {
            // Xiangqi's first player is red.
            Some("r" | "R") if self.ruleset.is_like_xiangqi() => Side::White,
            Some(field) => field.parse().map_err(|error: Error| {
                self.at(field, error.with_help("after the pieces comes w or b, the side to move"))
            })?,
            None => Side::White,
        };
        if let Some(field) = self.word() {
            self.rights(&mut setup, field).map_err(|error| self.at(field, error))?;
        }
        let mut limit = None;
        if let Some(field) = self.word() {
            let step = self.en_passant(&setup, field);
            setup.info.double_step = step.map_err(|error| self.at(field, error))?;
        } else if self.ruleset.rules.counting.is_some() && self.numbers_left() == 3 {
            limit = self.fields.next();
        }
        self.counters(&mut setup.info)?;
        if let Some(field) = limit {
            self.count(&mut setup, field)?;
        }
        self.operations(&mut setup)?;
        Ok(setup)
    }

    /// The first move of a game, with these pieces and no rights.
    fn pieces(&self, board: &str, hands: &str) -> Result<Setup> {
        let (cells, promoted_pawns) = placement::read(self.ruleset, board)
            .map_err(|(e, span)| self.at(&board[span], self.naming_variants(board, e)))?;
        let setup = Setup {
            cells,
            promoted_pawns,
            hands: hands::read(self.ruleset, hands)
                .map_err(|(e, span)| self.at(&hands[span], e))?,
            castling: [None; 4],
            info: StateInfo::new(Side::White),
            variant_info: VariantInfo::default(),
        };
        hands::check_room(self.ruleset, &setup)?;
        Ok(setup)
    }

    fn sfen(&mut self, sfen: &Sfen<'a>) -> Result<Setup> {
        let mut setup = self.pieces(sfen.board, sfen.hands)?;
        let last = sfen.ply.unwrap_or(sfen.hands);
        let ply: u32 = sfen.ply.unwrap_or("1").parse().map_err(|_| {
            self.at(last, Error::malformed(format!("{} is not the number of a ply", quoted(last))))
        })?;
        let rest =
            self.bare[last.as_ptr().addr() - self.bare.as_ptr().addr() + last.len()..].trim();
        if !rest.is_empty() {
            let error = Error::malformed(format!("{} is not expected after an SFEN", quoted(rest)));
            return Err(self.at(rest, error.with_help("give the moves apart from the position")));
        }
        let (before, is_blacks) = (ply.max(1) - 1, sfen.turn == Side::Black);
        setup.variant_info.black_began = (before % 2 == 1) != is_blacks;
        setup.info.fullmove_number = 1 + (before + u32::from(setup.variant_info.black_began)) / 2;
        setup.info.turn = sfen.turn;
        setup.info.checks_left =
            self.variant.map_or([1; 2], |it| it.start_setup().info.checks_left);
        Ok(setup)
    }

    /// Reads the castling field, which in some variants holds other rights.
    fn rights(&mut self, setup: &mut Setup, field: &str) -> Result<()> {
        let fixed = self.variant.filter(|v| !v.is_chess960()).map(Variant::start_setup);
        let castlers = Castlers { ruleset: self.ruleset, cells: &setup.cells, fixed };
        if !self.ruleset.rules.king_leaps.is_empty() {
            setup.info.leap_rights =
                king_leap::read(self.ruleset, &setup.cells, field, &mut self.warnings)?;
        } else if self.ruleset.rules.gates.exist {
            (setup.castling, setup.variant_info.gates) =
                gates::read(&castlers, setup, field, &mut self.warnings)?;
        } else {
            setup.castling = castlers.read(field, &mut self.warnings)?;
        }
        Ok(())
    }

    /// How many numbers are left before the first opcode of EPD, leaving out a count of checks.
    fn numbers_left(&self) -> usize {
        let fields =
            self.fields.clone().take_while(|field| !field.starts_with(char::is_alphabetic));
        fields.filter(|field| !field.contains('+')).count()
    }

    /// Starts makruk's count. Its `limit` stands in place of the en passant square, and its plies in
    /// place of the halfmove clock.
    fn count(&self, setup: &mut Setup, limit: &str) -> Result<()> {
        let too_large = || {
            self.at(limit, Error::malformed("the count and its limit must be numbers up to 65535"))
        };
        let limit = limit.parse().map_err(|_| too_large())?;
        if limit > 0 {
            let plies = std::mem::take(&mut setup.info.halfmove_clock)
                .try_into()
                .map_err(|_| too_large())?;
            setup.variant_info.count = Count { limit, plies };
        }
        Ok(())
    }

    /// The next field, unless the counters have begun.
    fn word(&mut self) -> Option<&'a str> {
        self.fields.next_if(|field| !field.starts_with(|c: char| c.is_ascii_digit() || c == '+'))
    }

    /// The double step that the field points to: the squares passed, and perhaps its end.
    fn en_passant(&mut self, setup: &Setup, field: &str) -> Result<Option<(u16, u16)>> {
        if field == "-" {
            return Ok(None);
        }
        let size = self.ruleset.rules.size;
        let mut named = Vec::new();
        for name in field.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
            let square = String::from_utf8_lossy(name).parse::<Square>().map_err(|_| {
                Error::malformed(format!("{} is not an en passant square", quoted(field)))
                    .with_help("write the square that a pawn has just passed, or -")
            });
            named.push(size.locate(square?)?);
        }
        let (passed, ends): (Vec<usize>, Vec<usize>) =
            named.iter().partition(|&&square| setup.cells[square] == Cell::EMPTY);
        let mut steps = self.ruleset.double_steps_over(&setup.cells, !setup.info.turn, &passed);
        steps.retain(|(_, to)| !passed.is_empty() && ends.iter().all(|end| end == to));
        // The end of a double step is left out only for the orthodox pawn.
        let is_pawn = |&(_, to): &(usize, usize)| {
            self.ruleset.orthodox_pawns.has(setup.cells[to].piece_type())
        };
        if steps.iter().any(is_pawn) {
            steps.retain(is_pawn);
        }
        let cause = match steps[..] {
            [] => "no double step can just have passed it",
            [(from, to), ..] if steps.iter().all(|step| step.1 == to) => {
                return Ok(Some((from as u16, to as u16)));
            }
            _ => "several pieces can have passed it; add the square of the one that did",
        };
        let message = format!("the en passant square {field} is dropped: {cause}");
        self.warnings.push(Warning::new(WarningKind::DroppedEnPassant, message));
        Ok(None)
    }

    fn counters(&mut self, info: &mut StateInfo) -> Result<()> {
        let at_start = self.variant.map(|variant| variant.start_setup().info.checks_left);
        let mut checks = self.checks(at_start)?;
        for counter in [&mut info.halfmove_clock, &mut info.fullmove_number] {
            let is_counter = |f: &&str| *f == "-" || f.bytes().all(|b| b.is_ascii_digit());
            if let Some(field) = self.fields.next_if(is_counter).filter(|&field| field != "-") {
                let too_large = || {
                    Error::limit(format!(
                        "{} is past the limit of 2^32 - 1 for a counter",
                        quoted(field)
                    ))
                };
                *counter = field.parse().map_err(|_| self.at(field, too_large()))?;
            }
        }
        info.fullmove_number = info.fullmove_number.max(1);
        if checks.is_none() {
            checks = self.checks(at_start)?;
        }
        match (self.ruleset.rules.counts_checks, checks.or(at_start)) {
            (true, Some(checks)) => info.checks_left = checks,
            (true, None) => {
                info.checks_left = [1, 1];
                let message = "there is no count such as 3+3, so the first check wins";
                self.warnings.push(Warning::new(WarningKind::CheckCount, message));
            }
            (false, _) if checks.is_some() => {
                let message = "the count of checks is dropped: this variant has none";
                self.warnings.push(Warning::new(WarningKind::CheckCount, message));
            }
            (false, _) => {}
        }
        Ok(())
    }

    /// Reads the checks that remain, as `3+3`, or those given, as `+0+0`.
    fn checks(&mut self, at_start: Option<[u8; 2]>) -> Result<Option<[u8; 2]>> {
        let is_count =
            |f: &&str| f.contains('+') && f.bytes().all(|b| b == b'+' || b.is_ascii_digit());
        let Some(field) = self.fields.next_if(is_count) else { return Ok(None) };
        let given = field.strip_prefix('+');
        let pair = given.unwrap_or(field).split_once('+');
        let pair = pair.and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?]));
        let pair: [u8; 2] = pair.ok_or_else(|| {
            let error = Error::malformed(format!("{} is not a count of checks", quoted(field)));
            self.at(field, error.with_help("write two numbers up to 255, as in 3+3"))
        })?;
        let full = at_start.unwrap_or([3, 3]);
        Ok(Some(if given.is_some() {
            [0, 1].map(|i| full[i].saturating_sub(pair[i]))
        } else {
            pair
        }))
    }

    /// Reads what is left as the operations of EPD.
    fn operations(&mut self, setup: &mut Setup) -> Result<()> {
        let (rules, info) = (&self.ruleset.rules, &mut setup.info);
        let next_word =
            self.fields.next().map(|word| word.as_ptr().addr() - self.bare.as_ptr().addr());
        let Some(start) = next_word.or_else(|| self.bare.find(';')) else { return Ok(()) };
        self.operations = &self.bare[start..];
        let counters = operations::read(self.operations, &mut self.warnings)
            .map_err(|(part, error)| self.at(part, error))?;
        info.halfmove_clock = counters.halfmove_clock.unwrap_or(info.halfmove_clock);
        info.fullmove_number = counters.fullmove_number.unwrap_or(info.fullmove_number).max(1);
        let is_possible = match counters.last_move {
            LastMove::WinningCastling => rules.castling.winning_rights != 0,
            _ => rules.may_pass(!info.turn),
        };
        setup.variant_info.last_move =
            if is_possible { counters.last_move } else { LastMove::Ordinary };
        setup.variant_info.black_began = counters.black_began;
        Ok(())
    }
}
