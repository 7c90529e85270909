//! Playing a line of moves.

use std::ops::Range;

use super::dialect;
use super::lexer::{Fault, Lexer, Token};
use super::record::Record;
use super::scan::Chunk;
use super::tree::{GameTree, Node};
use super::words::{Word, looks_like_move};
use crate::notation::{FirstRank, Letters, Spelling};
use crate::rules::{Game, Position};
use crate::text::quoted;
use crate::{Error, Result, Warning};

impl Game {
    /// Plays the moves of a line, which is read as the movetext of [PGN](crate::pgn) is. Move
    /// numbers, commas, comments, annotations, variations and results are skipped.
    ///
    /// ```
    /// use destrier::{Game, Variant};
    ///
    /// let mut game = Game::new(Variant::chess());
    /// game.play_line("1. e4 {best by test} e5 (1... c5) 2. g1f3!? ½-½")?;
    /// assert_eq!(game.moves().len(), 3);
    ///
    /// assert_eq!(game.play_line("Nc6 Bb6").unwrap_err().span(), Some(4..7));
    /// assert_eq!(game.moves().len(), 3);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// One of the moves cannot be [played](Self::play), a bracket is unmatched, or the line has a
    /// tag or a mistyped move such as `N f3`. The error's [span](Error::span) is the part at fault. The game stays as it was before
    /// the line.
    pub fn play_line(&mut self, line: &str) -> Result<()> {
        self.play_line_with_letters(line, None).map(drop)
    }

    /// As [`play_line`](Self::play_line), with another language's `letters` for the pieces if they
    /// are given. It warns if a line of xiangqi is legal only with the ranks numbered from 0, and so
    /// was read like that.
    ///
    /// # Errors
    /// As for `play_line`.
    pub fn play_line_with_letters(
        &mut self,
        line: &str,
        letters: Option<&Letters>,
    ) -> Result<Vec<Warning>> {
        let Line { words, spelling, warning, fault } = Line::read(self.position(), line, letters)?;
        let before = self.moves().len();
        let mut spans = words.iter().map(|word| word.start as usize..word.end as usize);
        let played = spans.try_for_each(|span| {
            let chosen = spelling.parse(self.position(), &line[span.clone()]);
            self.play_unchecked(chosen.map_err(|error| error.pointing_at(line, span))?);
            Ok(())
        });
        played.and(fault).map(|()| warning.into_iter().collect()).map_err(|error| {
            let played = self.moves().len() - before;
            for _ in 0..played {
                self.undo();
            }
            error.context(format_args!("ply {}", played + 1))
        })
    }
}

impl GameTree {
    /// Adds a line that is written as for [`Game::play_line_with_letters`], with its comments and
    /// variations. Its first move becomes the last child of `node`. Gives the last move's node.
    ///
    /// # Errors
    /// As for [`Game::play_line`], in the variations too, or `node` has been removed. The tree stays as
    /// it was.
    pub fn add_line(&mut self, node: Node, line: &str, letters: Option<&Letters>) -> Result<Node> {
        let start = self.position(node);
        // This has the better errors for a line that a person has typed.
        Game::from_position(start.clone()).play_line_with_letters(line, letters)?;
        let Line { words, spelling, .. } = Line::read(&start, line, letters)?;
        let chunk = Chunk { moves: words, end: line.len(), ..Chunk::default() };
        self.graft(node, &Record::new(1, 1, line, chunk, Ok(start), spelling).tree()?)
    }
}

/// A line of moves, not yet played.
struct Line {
    words: Vec<Range<u32>>,
    spelling: Spelling,
    warning: Option<Warning>,
    /// What stops the reading after those words.
    fault: Result<()>,
}

impl Line {
    fn read(start: &Position, line: &str, letters: Option<&Letters>) -> Result<Self> {
        if u32::try_from(line.len()).is_err() {
            return Err(Error::limit("the line is past the limit of 4 GiB"));
        }
        let (mut words, fault) = words_up_to_fault(line);
        dialect::join_walls(start, line, &mut words);
        let warning = dialect::counts_from_zero(start, line, &words);
        let first_rank = if warning.is_some() { FirstRank::Zero } else { FirstRank::One };
        Ok(Self {
            words,
            spelling: Spelling { first_rank, letters: letters.cloned() },
            warning,
            fault,
        })
    }
}

/// The places of the moves in `line`, as far as its syntax is sound.
fn words_up_to_fault(line: &str) -> (Vec<Range<u32>>, Result<()>) {
    let (mut lexer, mut words) = (Lexer::new(line, true), Vec::new());
    loop {
        let token = lexer.next_in_main_line().expect("the text is complete");
        let (span, written) = (lexer.span(), &line[lexer.span()]);
        let error = match token {
            // Only a Result tag could make `0-0` or `--+` a result, and a line has no tags.
            Token::Word(Word::Move | Word::MoveOrResult) => {
                words.push(span.start as u32..span.end as u32);
                continue;
            }
            Token::Tag(_) | Token::Fault(Fault::NotATag) => {
                Error::malformed(format!("{} is not a move", quoted(written)))
                    .with_help("a game with tags must be read as PGN")
            }
            Token::Fault(fault) => fault.error(written),
            Token::End => break,
            _ if hides_a_move(&token, written, &line[span.end..]) => Error::malformed(format!(
                "{} is not a move",
                quoted(written)
            ))
            .with_help(
                "write moves as in Nf3 or g1f3, with spaces between them, and comments in braces",
            ),
            Token::Word(_)
            | Token::Number(_)
            | Token::Comment
            | Token::VariationStart
            | Token::VariationEnd => continue,
        };
        return (words, Err(error.pointing_at(line, span)));
    }
    let unclosed = |at| Err(Fault::UnclosedVariation.error("(").pointing_at(line, at..at + 1));
    (words, lexer.open_variation().map_or(Ok(()), unclosed))
}

/// Whether a token that PGN would skip is more likely part of a move that a person typed. `rest` is
/// the text after it.
fn hides_a_move(token: &Token<'_>, written: &str, rest: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let next = rest.split_whitespace().next().unwrap_or_default();
    match token {
        // `e4; e5`, where the semicolon was meant to separate the moves.
        Token::Comment => written.strip_prefix(';').is_some_and(|comment| {
            let mut words = comment.split([' ', ';']).filter(|word| !is_number(word));
            words.next().is_some_and(looks_like_move)
        }),
        // `N f3` or German's `D f3`, where the piece would pass for a novelty or a diagram.
        Token::Word(_) => matches!(written, "N" | "D") && next.starts_with(char::is_lowercase),
        // `5254 5755`, which are moves in the notation of correspondence chess.
        Token::Number(number) => number.is_bare && next.bytes().all(|byte| byte.is_ascii_digit()),
        _ => false,
    }
}
