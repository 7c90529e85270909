//! One game as it is written, and playing it.

use std::ops::Range;

use super::scan::Chunk;
use super::tags::Tags;
use crate::notation::FirstRank;
use crate::rules::{Game, Move, Position};
use crate::{Error, Result};

/// One game of a PGN file: its tags and its main line, not yet played.
#[derive(Clone, Debug)]
pub struct Record {
    number: u64,
    line: u64,
    /// Its text, up to the last move.
    text: String,
    tags: Tags,
    /// The words of the main line, within the text.
    moves: Vec<Range<u32>>,
    start: Result<Position>,
    first_rank: FirstRank,
    /// The first fault in the syntax, with the number of plies before it.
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
        first_rank: FirstRank,
    ) -> Self {
        let Chunk { tags, mut moves, fault, .. } = chunk;
        let begin = chunk.start.unwrap_or(0);
        let fault = fault.map(|(at, error)| {
            let plies = moves.partition_point(|word| (word.start as usize) < at);
            (plies, error.at_line(line + lines_in(&text[begin..at.max(begin)])))
        });
        for word in &mut moves {
            *word = word.start - begin as u32..word.end - begin as u32;
        }
        let text = text[begin..][..moves.last().map_or(0, |word| word.end as usize)].to_owned();
        Self { number, line, text, tags, moves, start, first_rank, fault }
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
        self.play(plies, |word| game.play_bytes(word.as_bytes(), self.first_rank))?;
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
        let plies = self.fault.as_ref().map_or(self.plies(), |&(plies_before, _)| plies_before);
        let played = self.play(plies, |word| game.play_bytes(word.as_bytes(), self.first_rank));
        Ok((game, played.and_then(|()| self.check_text(usize::MAX)).err()))
    }

    /// The position at the end. This is faster than [`game`](Self::game), as it keeps no history.
    ///
    /// # Errors
    /// As for [`game`](Self::game).
    pub fn final_position(&self) -> Result<Position> {
        self.check_text(usize::MAX)?;
        let mut position = self.start()?;
        self.play(self.plies(), |word| position.play_bytes(word.as_bytes(), self.first_rank))?;
        Ok(position)
    }

    fn start(&self) -> Result<Position> {
        self.start.clone().map_err(|error| self.with_game_number(error.at_line(self.line)))
    }

    fn with_game_number(&self, error: Error) -> Error {
        error.context(format_args!("game {}", self.number))
    }

    /// Makes sure that the text is sound for the first `plies` moves, and for the tags.
    fn check_text(&self, plies: usize) -> Result<()> {
        match &self.fault {
            Some((plies_before, fault)) if *plies_before < plies.max(1) => {
                Err(self.with_game_number(fault.clone()))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn play(&self, plies: usize, mut play: impl FnMut(&str) -> Result<Move>) -> Result<()> {
        self.check_text(plies)?;
        let Some(moves) = self.moves.get(..plies) else {
            let message = format!("there is no ply {plies}: the last is ply {}", self.plies());
            return Err(self.with_game_number(Error::invalid(message)));
        };
        for (ply, word) in moves.iter().enumerate() {
            let (start, end) = (word.start as usize, word.end as usize);
            if let Err(error) = play(&self.text[start..end]) {
                let error = error.at_line(self.line + lines_in(&self.text[..start]));
                return Err(self.with_game_number(error.context(format_args!("ply {}", ply + 1))));
            }
        }
        Ok(())
    }
}
