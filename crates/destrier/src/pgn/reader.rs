//! From a stream to its games.

use std::io::Read;

use super::dialect;
use super::lexer::Incomplete;
use super::record::{Record, lines_in};
use super::scan::Chunk;
use super::score;
use super::shogi_formats;
use super::start::StartRules;
use super::tag_pair;
use crate::input::Decoder;
use crate::notation::{Catalog, FirstRank, Letters, Spelling};
use crate::rules::Variant;
use crate::text::quoted;
use crate::{Error, Result, Warning, WarningKind};

/// The most bytes in one game.
const MAX_GAME: usize = 16 << 20;

/// The bytes past which a game counts as long.
const LONG_GAME: usize = 1 << 16;

/// The most warnings about text between two games.
const MAX_WARNINGS: usize = 100;

/// The games of a PGN stream, one at a time, in constant memory.
///
/// A game that is faulty is still an item, whose [`Record::game`] gives the error. The iterator
/// itself gives an error only if the stream cannot be read, and then ends.
///
/// ```
/// use destrier::pgn::Reader;
///
/// let text = "[White \"Greco\"]\n\n1. e4 {best by test} e5 (1... c5) 2. Nf3!? *\n\n1. e5 *";
/// let records = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].tag("White"), Some("Greco"));
/// assert_eq!(records[0].game()?.moves().len(), 3);
/// assert_eq!(records[1].game().unwrap_err().line(), Some(5));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    decoder: Decoder<R>,
    start_rules: StartRules,
    letters: Option<Letters>,
    /// The line on which the decoder's text begins.
    line: u64,
    /// How many games have been read.
    games: u64,
    /// The decoder has no more text to add.
    ended: bool,
    /// The text begins within a game that was too long.
    in_long_game: bool,
    warnings: Vec<Warning>,
}

impl<R: Read> Reader<R> {
    /// A reader for orthodox chess and the built-in variants.
    pub fn new(reader: R) -> Self {
        Self {
            decoder: Decoder::for_games(reader),
            start_rules: StartRules::default(),
            letters: None,
            line: 1,
            games: 0,
            ended: false,
            in_long_game: false,
            warnings: Vec::new(),
        }
    }

    /// Looks up `Variant` tags in `catalog`.
    #[must_use]
    pub fn with_catalog(mut self, catalog: Catalog) -> Self {
        self.start_rules.set_catalog(catalog);
        self
    }

    /// Plays the games that name no variant in `variant`.
    #[must_use]
    pub fn with_variant(mut self, variant: Variant) -> Self {
        self.start_rules.set_default(variant);
        self
    }

    /// Plays every game in `variant`, whatever its tags say.
    #[must_use]
    pub fn with_variant_for_all(mut self, variant: Variant) -> Self {
        self.start_rules.set_fixed(variant);
        self
    }

    /// Reads the moves with another language's letters for the pieces.
    #[must_use]
    pub fn with_letters(mut self, letters: Letters) -> Self {
        self.letters = Some(letters);
        self
    }

    /// Plays every game with [Chess960 castling](Variant::with_chess960), in any variant.
    ///
    /// ```
    /// use destrier::pgn::Reader;
    ///
    /// let text = r#"[Variant "Atomic"] [FEN "k7/8/8/8/8/8/8/5KR1 w K - 0 1"] 1. O-O *"#;
    /// let record = Reader::new(text.as_bytes()).with_chess960().find_game(1)?;
    /// assert_eq!(record.final_position()?.fen(), "k7/8/8/8/8/8/8/5RK1 b - - 1 1");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    #[must_use]
    pub fn with_chess960(mut self) -> Self {
        self.start_rules.set_chess960();
        self
    }

    /// What the last call of `next` skipped, or found suspect in its game.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Reads on to the game with this `number`, counted from 1, without playing those before it.
    ///
    /// # Errors
    /// Reading fails, or there is no such game ahead.
    pub fn find_game(&mut self, number: u64) -> Result<Record> {
        while self.games < number {
            match self.next().transpose()? {
                Some(record) if record.number() == number => return Ok(record),
                Some(_) => {}
                None if self.games == 0 => return Err(Error::invalid("the file has no games")),
                None => {
                    let message =
                        format!("there is no game {number}: the last is game {}", self.games);
                    return Err(Error::invalid(message));
                }
            }
        }
        Err(Error::invalid(format!(
            "there is no game {number}: the next is game {}",
            self.games + 1
        )))
    }

    fn consume(&mut self, bytes: usize) {
        self.line += lines_in(&self.decoder.text()[..bytes]);
        self.decoder.consume(bytes);
    }

    /// Reads more text. A chunk is scanned from its start each time, so a long one waits until
    /// its text has doubled, which keeps the work linear.
    fn fill(&mut self) -> Result<()> {
        let had = self.decoder.text().len();
        let wanted = if had < LONG_GAME { had + 1 } else { (2 * had).min(MAX_GAME + LONG_GAME) };
        while !self.ended && self.decoder.text().len() < wanted {
            self.ended = !self.decoder.fill()?;
        }
        Ok(())
    }

    /// Scans the next chunk, which begins at the start of the decoder's text.
    fn scan(&mut self) -> Result<Option<Chunk>> {
        loop {
            let text = self.decoder.text();
            let blank = text.len() - text.trim_ascii_start().len();
            if blank > LONG_GAME || (self.ended && blank == text.len()) {
                self.consume(blank);
            }
            let text = self.decoder.text();
            if self.ended && text.is_empty() {
                return Ok(None);
            }
            let is_full = text.len() >= MAX_GAME + LONG_GAME;
            match Chunk::scan(text, self.ended || is_full) {
                Ok(mut chunk) => {
                    let start = chunk.start.unwrap_or(0);
                    self.in_long_game = is_full && chunk.end == text.len();
                    if self.in_long_game || text[start..chunk.end].trim_end().len() > MAX_GAME {
                        let error = Error::limit("the game is past the limit of 16 MiB")
                            .with_help("export it without comments and variations");
                        chunk.fault = Some((start, error));
                        chunk.moves.clear();
                    }
                    return Ok(Some(chunk));
                }
                Err(Incomplete) => self.fill()?,
            }
        }
    }

    /// Skips what is left of a game that was too long: all before the next line with a tag.
    fn skip_long_game(&mut self) -> Result<()> {
        while self.in_long_game {
            let text = self.decoder.text();
            let next = tag_pair::next_line_with_tag(text);
            let last_line =
                text.rfind('\n').filter(|at| !self.ended && text.len() - at < LONG_GAME);
            self.in_long_game = next.is_none() && !self.ended;
            self.consume(next.or(last_line).unwrap_or(text.len()));
            if self.in_long_game {
                self.fill()?;
            }
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Option<Record>> {
        self.warnings.clear();
        self.skip_long_game()?;
        while let Some(chunk) = self.scan()? {
            if self.games == 0 && chunk.tags.is_empty() && self.line == 1 {
                shogi_formats::refuse_shogi_formats(self.decoder.text())?;
            }
            let (line, end) = (self.line_at(chunk.start.unwrap_or(0)), chunk.end);
            let record = self.is_game(&chunk, line).then(|| self.record(chunk, line));
            self.consume(end);
            if record.is_some() {
                return Ok(record);
            }
        }
        Ok(None)
    }

    /// The line of the byte `at` in the decoder's text.
    fn line_at(&self, at: usize) -> u64 {
        self.line + lines_in(&self.decoder.text()[..at])
    }

    fn warn(&mut self, kind: WarningKind, line: u64, message: String) {
        self.warnings.push(Warning::new(kind, message).at_line(line));
    }

    /// Whether a chunk that begins on `line` is a game. Warns if it is prose.
    fn is_game(&mut self, chunk: &Chunk, line: u64) -> bool {
        if !chunk.tags.is_empty() || chunk.is_position_line {
            return true;
        }
        let text = &self.decoder.text()[..chunk.end];
        if chunk.is_prose(text) {
            if self.warnings.len() < MAX_WARNINGS {
                let before = &text[..chunk.start.unwrap_or(0)];
                let first_line = before.rfind('\n').map_or(0, |end| end + 1);
                let message =
                    format!("skipped {}, which is no game", quoted(text[first_line..].trim()));
                self.warn(WarningKind::SkippedText, line, message);
            }
            return false;
        }
        // A lone result is a game without moves, unless it only repeats the one just before it.
        let follows_result = self.games > 0 && line <= self.line + 1;
        !chunk.moves.is_empty()
            || chunk.fault.is_some()
            || (chunk.result.is_some() && !follows_result)
    }

    /// Makes the next game of a chunk that begins on `line`, and warns of what is suspect in it.
    fn record(&mut self, mut chunk: Chunk, line: u64) -> Record {
        self.games += 1;
        let game = self.games;
        if let Some(number @ 2..) = chunk.first_number
            && chunk.tags.is_empty()
        {
            let error = Error::malformed(format!("it begins with move {number}"))
                .with_help("give its FEN tag, or remove a result that stands too early");
            chunk.fault.get_or_insert((chunk.start.unwrap_or(0), error));
        }
        let mut start = self.start_rules.position(&chunk.tags);
        let mut first_rank = None;
        if let Ok((position, warnings)) = &mut start {
            let text = self.decoder.text();
            if dialect::join_walls(position, text, &mut chunk.moves) {
                // The scan took each wall for a move.
                chunk.wrong_number = None;
            }
            first_rank = dialect::stated_first_rank(position, &chunk.tags).or_else(|| {
                warnings.push(dialect::counts_from_zero(position, text, &chunk.moves)?);
                Some(FirstRank::Zero)
            });
        }
        if let Some(at) = chunk.wrong_number.filter(|_| chunk.fault.is_none()) {
            let message = format!("game {game}: a move number disagrees with the moves");
            self.warn(WarningKind::WrongMoveNumber, self.line_at(at), message);
        }
        if let Some(word) = chunk.result.clone()
            && let Some(tag) = chunk.tags.named("Result").next()
            && score::differ(tag, &self.decoder.text()[word.clone()])
        {
            let message = format!("game {game}: its result disagrees with its Result tag");
            self.warn(WarningKind::ConflictingTags, self.line_at(word.start), message);
        }
        if chunk.is_cut_by_number {
            let message = format!("game {game} has no result; game {} begins at 1.", game + 1);
            self.warn(WarningKind::MissingResult, self.line_at(chunk.end), message);
        }
        let start = start.map(|(position, warnings)| {
            for warning in warnings {
                self.warn(warning.kind(), line, format!("game {game}: {}", warning.message()));
            }
            position
        });
        let first_rank = first_rank.unwrap_or(FirstRank::One);
        let spelling = Spelling { first_rank, letters: self.letters.clone() };
        Record::new(game, line, self.decoder.text(), chunk, start, spelling)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read();
        if record.is_err() {
            // The game in hand may be cut short, so it must not be read as a whole one.
            self.ended = true;
            self.decoder.consume(self.decoder.text().len());
        }
        record.transpose()
    }
}
