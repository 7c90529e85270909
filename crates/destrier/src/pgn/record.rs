//! One game as it is written, and playing it.

use std::ops::Range;

use super::scan::Chunk;
use super::tags::Tags;
use crate::notation::Spelling;
use crate::rules::{Game, Move, Position};
use crate::{Error, Result};

/// One game of a PGN file, not yet played. Its comments and variations are read only for its
/// [`tree`](Self::tree).
#[derive(Clone, Debug)]
pub struct Record {
    number: u64,
    /// The line of its first tag or move, and where in the text that is.
    line: u64,
    line_offset: usize,
    text: String,
    tags: Tags,
    /// The words of the main line, and the result after them, within the text.
    moves: Vec<Range<u32>>,
    result: Option<Range<usize>>,
    is_position_line: bool,
    start: Result<Position>,
    spelling: Spelling,
    /// The first fault in the syntax, and where in the text it is.
    fault: Option<(usize, Error)>,
}

pub(super) fn lines_in(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}

impl Record {
    /// The record of a `chunk` of `text` that begins on `line`.
    pub(super) fn new(
        number: u64,
        line: u64,
        text: &str,
        chunk: Chunk,
        start: Result<Position>,
        spelling: Spelling,
    ) -> Self {
        let Chunk { tags, mut moves, result, is_position_line, fault, .. } = chunk;
        let first = chunk.start.unwrap_or(0);
        // A comment may open a game that has no tags. One before the tags belongs to no game.
        let blank = text.len() - text.trim_ascii_start().len();
        let begin = if tags.is_empty() && !is_position_line { blank.min(first) } else { first };
        for word in &mut moves {
            *word = word.start - begin as u32..word.end - begin as u32;
        }
        Self {
            number,
            line,
            line_offset: first - begin,
            text: text[begin..chunk.end.max(first)].to_owned(),
            tags,
            moves,
            result: result.map(|word| word.start - begin..word.end - begin),
            is_position_line,
            start,
            spelling,
            fault: fault.map(|(at, error)| (at.saturating_sub(begin), error)),
        }
    }

    /// The same record as the game `number` of a file, on `line`. That lets one that was read anew
    /// from its [`text`](Self::text) name the right place in its errors.
    // It serves the packages for other languages, which keep a record as its text.
    #[doc(hidden)]
    #[must_use]
    pub fn with_place(self, number: u64, line: u64) -> Self {
        Self { number, line, ..self }
    }

    /// The game as the file has it, with LF line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its place in the file, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line on which it begins, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The name and the value of each tag, in the order of the file.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// The value of the first tag called `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.named(name).next()
    }

    /// The number of moves in the main line, of both sides together.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// The game played to its end, with its history.
    ///
    /// # Errors
    /// Its text is faulty or past a limit, its variant is unknown, or a move cannot be played. The
    /// error has the game's number and the line.
    pub fn game(&self) -> Result<Game> {
        self.check_text(usize::MAX)?;
        self.game_until(self.plies())
    }

    /// The game after its first `plies` moves. A fault after them does no harm.
    ///
    /// # Errors
    /// As for [`game`](Self::game), or the game is shorter.
    pub fn game_until(&self, plies: usize) -> Result<Game> {
        let mut game = Game::from_position(self.start()?);
        self.play(plies, &mut game)?;
        Ok(game)
    }

    /// The game as far as it can be played, and the fault that stops it there, if any.
    ///
    /// ```
    /// use destrier::ErrorKind;
    /// use destrier::pgn::Reader;
    ///
    /// let record = Reader::new("1. e4 e5 2. Ke3 Nc6 *".as_bytes()).find_game(1)?;
    /// let (game, fault) = record.game_until_fault()?;
    /// assert_eq!(game.moves().len(), 2);
    /// assert_eq!(fault.unwrap().kind(), ErrorKind::IllegalMove);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The fault is in its variant, in its FEN, or in the text before its first move.
    pub fn game_until_fault(&self) -> Result<(Game, Option<Error>)> {
        let mut game = self.game_until(0)?;
        let played = self.play(self.plies_before_fault().unwrap_or(self.plies()), &mut game);
        Ok((game, played.and_then(|()| self.check_text(usize::MAX)).err()))
    }

    /// The position at the end. This is faster than [`game`](Self::game), as it keeps no history.
    ///
    /// # Errors
    /// As for [`game`](Self::game).
    pub fn final_position(&self) -> Result<Position> {
        self.check_text(usize::MAX)?;
        let mut position = self.start()?;
        for (ply, word) in self.moves.iter().enumerate() {
            position.make(self.parse_ply(&position, ply, word)?);
        }
        Ok(position)
    }

    /// The position before the first move.
    ///
    /// # Errors
    /// Its variant is unknown, or its FEN is faulty.
    pub fn start(&self) -> Result<Position> {
        self.start.clone().map_err(|error| self.locate(error, 0))
    }

    /// The first `plies` words of the main line, and where the text that belongs to them ends.
    pub(super) fn words(&self, plies: usize) -> Result<(&[Range<u32>], usize)> {
        let next = self.moves.get(plies).map(|next| next.start as usize);
        self.check_text(if next.is_some() { plies } else { usize::MAX })?;
        let fault = self.fault.as_ref().map(|&(at, _)| at);
        let end = next.into_iter().chain(fault).min().unwrap_or(self.text.len());
        Ok((self.first_words(plies)?, end))
    }

    fn first_words(&self, plies: usize) -> Result<&[Range<u32>]> {
        self.moves.get(..plies).ok_or_else(|| {
            let message = format!("there is no ply {plies}: the last is ply {}", self.plies());
            Error::invalid(message).context(format_args!("game {}", self.number))
        })
    }

    pub(super) fn result_after_moves(&self) -> Option<&str> {
        self.result.clone().map(|word| &self.text[word])
    }

    /// Whether a word that could be an annotation is the result. Some write a forfeit as `+/-`.
    pub(super) fn is_result(&self, word: Range<usize>) -> bool {
        self.result == Some(word.clone()) || self.tag("Result") == Some(&self.text[word])
    }

    /// Whether it is an engine's `position` command, and no PGN.
    pub(super) fn is_position_line(&self) -> bool {
        self.is_position_line
    }

    /// Adds the game's number to an error, and the line of the byte `at`.
    pub(super) fn locate(&self, error: Error, at: usize) -> Error {
        let before = self.text.get(self.line_offset..at).unwrap_or_default();
        error
            .at_line(self.line.saturating_add(lines_in(before)))
            .context(format_args!("game {}", self.number))
    }

    fn plies_before_fault(&self) -> Option<usize> {
        let (at, _) = self.fault.as_ref()?;
        Some(self.moves.partition_point(|word| (word.start as usize) < *at))
    }

    /// Makes sure that the text is sound for the first `plies` moves, and for the tags.
    fn check_text(&self, plies: usize) -> Result<()> {
        match self.fault.as_ref().filter(|_| self.plies_before_fault() < Some(plies.max(1))) {
            Some((at, fault)) => Err(self.locate(fault.clone(), *at)),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn parse(&self, position: &Position, word: Range<usize>) -> Result<Move> {
        self.spelling.parse(position, &self.text[word])
    }

    /// Reads the `word` of the main line that has `before` plies before it.
    #[inline]
    fn parse_ply(&self, position: &Position, before: usize, word: &Range<u32>) -> Result<Move> {
        let word = word.start as usize..word.end as usize;
        self.parse(position, word.clone()).map_err(|error| {
            self.locate(error.context(format_args!("ply {}", before + 1)), word.start)
        })
    }

    /// Plays the first `plies` moves, or as many as can be played.
    fn play(&self, plies: usize, game: &mut Game) -> Result<()> {
        self.check_text(plies)?;
        for (ply, word) in self.first_words(plies)?.iter().enumerate() {
            game.play_unchecked(self.parse_ply(game.position(), ply, word)?);
        }
        Ok(())
    }
}
