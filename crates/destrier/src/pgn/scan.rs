//! Finds where a game ends, and its tags and main line.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashSet;

use super::lexer::{Fault, Incomplete, Lexer, MoveNumber, Token};
use super::position_line;
use super::score::Score;
use super::tag_pair::TagPair;
use super::tags::Tags;
use super::usual;
use super::words::{self, Word};
use crate::{Error, Side};

/// One chunk of a file: a game, or text between two games. Places are bytes of the scanned text.
#[derive(Default)]
pub(super) struct Chunk {
    /// Where its first tag, move number, move, result or fault is.
    pub start: Option<usize>,
    /// Where the next chunk begins.
    pub end: usize,
    pub tags: Tags,
    /// The moves of the main line.
    pub moves: Vec<Range<u32>>,
    pub result: Option<Range<usize>>,
    /// It is an engine's `position` command, and so a game even without tags or moves.
    pub is_position_line: bool,
    pub first_number: Option<u64>,
    /// Only the numbering shows that another game follows.
    pub is_cut_by_number: bool,
    /// Where a move number first disagrees with the moves before it.
    pub wrong_number: Option<usize>,
    /// The first fault in its syntax, and where that is.
    pub fault: Option<(usize, Error)>,
}

impl Chunk {
    /// Scans the first chunk of `text`, which is the whole rest of the file if `is_complete`.
    pub fn scan(text: &str, is_complete: bool) -> Result<Self, Incomplete> {
        let mut scanner = Scanner {
            text,
            lexer: Lexer::new(text, is_complete),
            chunk: Self { moves: Vec::with_capacity(128), ..Self::default() },
            tag_names: TagNames::default(),
            first_ply: None,
            moves_before_number: None,
            is_surely_game: false,
            position_line: None,
        };
        let end = loop {
            if let ControlFlow::Break(end) = scanner.take_token()? {
                break end;
            }
        };
        if let Some(line) = scanner.position_line.take().filter(|_| scanner.chunk.start.is_none()) {
            return Ok(position_line::scan(text, line));
        }
        if let Some(at) = scanner.lexer.open_variation() {
            scanner.fail(at, Fault::UnclosedVariation.error("("));
        }
        // The scanner may have read into the next game's tags before it knew them for that.
        scanner.chunk.fault.take_if(|(at, _)| *at >= end);
        Ok(Self { end, ..scanner.chunk })
    }

    /// Whether most of the words that were taken for moves do not look like any.
    pub fn is_prose(&self, text: &str) -> bool {
        let words = self.moves.iter().map(|word| &text[word.start as usize..word.end as usize]);
        let likely = words.filter(|word| words::looks_like_move(word)).count();
        let is_numbered = self.first_number.is_some() && (likely > 0 || self.result.is_some());
        2 * likely < self.moves.len() && !is_numbered
    }

    fn has_movetext(&self) -> bool {
        self.first_number.is_some() || !self.moves.is_empty()
    }
}

/// Whether the chunk goes on, or else the place where it ends.
type Flow = ControlFlow<usize>;

const GO_ON: Flow = ControlFlow::Continue(());

/// The names of the tags so far, by which two games without moves are told apart.
#[derive(Default)]
struct TagNames<'a> {
    /// Where the tags went on after the last empty line, and how many stood before it.
    gap: (usize, usize),
    before_gap: FxHashSet<&'a str>,
    since_gap: Vec<&'a str>,
    has_event: bool,
}

struct Scanner<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    chunk: Chunk,
    tag_names: TagNames<'a>,
    /// The ply that the first move number gave to the first move.
    first_ply: Option<u64>,
    /// How many moves stood before the last move number.
    moves_before_number: Option<usize>,
    /// It has a move number, and has been found to be no prose. That is asked only once, since it
    /// takes a look at every word.
    is_surely_game: bool,
    /// The line of an engine's command that has ended the chunk.
    position_line: Option<Range<usize>>,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    fn take_token(&mut self) -> Result<Flow, Incomplete> {
        Ok(match self.lexer.next_in_main_line()? {
            Token::Word(Word::Move) if self.meets_position_line()? => self.end_before_token(),
            Token::Word(Word::Move) => self.take_move(),
            Token::Number(number) => self.take_number(number),
            Token::Word(Word::Result) => self.take_result()?,
            Token::Word(Word::MoveOrResult) if self.move_is_result()? => self.take_result()?,
            Token::Word(Word::MoveOrResult) => self.take_move(),
            Token::Word(Word::AnnotationOrResult) if self.annotation_is_result()? => {
                self.take_result()?
            }
            // A novelty or a diagram is marked after its move. Before one, `N` is a knight cut off from
            // its square, and `D` a German queen.
            Token::Word(Word::Annotation)
                if self.follows_number() && matches!(&self.text[self.lexer.span()], "N" | "D") =>
            {
                self.take_move()
            }
            Token::Word(Word::Annotation | Word::AnnotationOrResult)
            | Token::Comment
            | Token::VariationStart
            | Token::VariationEnd => GO_ON,
            Token::Tag(tag) => self.meet_tag(&tag),
            Token::Fault(fault) => self.meet_fault(fault),
            Token::End => self.end_after_token(),
        })
    }

    fn token_start(&self) -> usize {
        self.lexer.span().start
    }

    fn text_before_token(&self) -> &'a str {
        &self.text[..self.token_start()]
    }

    fn token_starts_line(&self) -> bool {
        self.text_before_token().trim_end_matches([' ', '\t']).ends_with('\n')
    }

    fn token_follows_empty_line(&self) -> bool {
        ends_with_empty_line(self.text_before_token())
    }

    /// Whether a move number has come since the last move.
    fn follows_number(&self) -> bool {
        self.moves_before_number == Some(self.chunk.moves.len())
    }

    fn end_before_token(&self) -> Flow {
        ControlFlow::Break(self.token_start())
    }

    fn end_after_token(&self) -> Flow {
        ControlFlow::Break(self.lexer.span().end)
    }

    /// Notes that the chunk has begun, if it had not yet.
    #[inline]
    fn begin(&mut self) {
        self.chunk.start.get_or_insert(self.lexer.span().start);
    }

    fn fail(&mut self, at: usize, error: Error) {
        self.chunk.start.get_or_insert(at);
        self.chunk.fault.get_or_insert((at, error));
    }

    /// Whether the token begins a line that is an engine's `position` command.
    #[inline(always)]
    fn meets_position_line(&mut self) -> Result<bool, Incomplete> {
        let start = self.token_start();
        if matches!(self.text.as_bytes()[start], b'p' | b's')
            && (self.token_starts_line() || self.text_before_token().trim_start().is_empty())
        {
            let line = start..self.lexer.line_end()?;
            self.position_line = position_line::is_one(&self.text[line.clone()]).then_some(line);
        }
        Ok(self.position_line.is_some())
    }

    #[inline]
    fn take_move(&mut self) -> Flow {
        let span = self.lexer.span();
        self.begin();
        self.chunk.moves.push(span.start as u32..span.end as u32);
        self.take_usual_moves(span.end);
        GO_ON
    }

    /// Takes the moves from `at` on, with their numbers and comments, while all have their usual form.
    #[inline(never)]
    fn take_usual_moves(&mut self, mut at: usize) {
        let text = self.text.as_bytes();
        loop {
            at = usual::comment(text, at).unwrap_or(at);
            if let Some((number, end)) = usual::number(text, at) {
                self.check_number(number, at + 1);
                at = end;
            }
            let Some(end) = usual::word(text, at) else { return self.lexer.skip_to(at) };
            self.chunk.moves.push(at as u32 + 1..end as u32);
            at = end;
        }
    }

    /// Ends the game, with the comments that follow its result at once.
    fn take_result(&mut self) -> Result<Flow, Incomplete> {
        self.begin();
        self.chunk.result = Some(self.lexer.span());
        Ok(ControlFlow::Break(self.lexer.end_of_comments()?))
    }

    /// `0-0` or `--+` is the result if the Result tag says so, no number announces it as a move, and it is
    /// the game's last word.
    fn move_is_result(&self) -> Result<bool, Incomplete> {
        Ok(!self.follows_number()
            && self.token_matches_result_tag()
            && self.token_is_last_word()?)
    }

    /// A word such as `+--` is the result if it is the game's last word. Without moves or a Result
    /// tag to show that there is a game, it may be a mere rule between two, as `---` is.
    fn annotation_is_result(&self) -> Result<bool, Incomplete> {
        let is_game = self.chunk.has_movetext() || self.token_matches_result_tag();
        Ok(is_game && self.token_is_last_word()?)
    }

    fn token_matches_result_tag(&self) -> bool {
        let score = Score::read(&self.text[self.lexer.span()]);
        self.chunk.tags.named("Result").any(|value| Score::read(value.trim()) == score)
    }

    /// Whether the main line ends with the token: what follows is another game, prose or nothing.
    #[cold]
    fn token_is_last_word(&self) -> Result<bool, Incomplete> {
        let mut ahead = self.lexer.clone();
        loop {
            let token = ahead.next_in_main_line()?;
            let before = &self.text[..ahead.span().start];
            return Ok(match token {
                Token::Word(Word::Annotation)
                | Token::Comment
                | Token::VariationStart
                | Token::VariationEnd => continue,
                Token::Number(next) => next.number == 1 && next.side == Side::White,
                Token::Word(Word::Move) => {
                    ends_with_empty_line(before)
                        && !words::looks_like_move(&self.text[ahead.span()])
                }
                Token::Word(Word::AnnotationOrResult) => ends_with_empty_line(before),
                Token::Word(Word::Result | Word::MoveOrResult) => false,
                Token::Tag(_) | Token::Fault(_) | Token::End => true,
            });
        }
    }

    #[inline]
    fn take_number(&mut self, written: MoveNumber) -> Flow {
        if written.number == 1 && self.numbering_starts_anew(written) {
            return self.end_before_token();
        }
        if !written.is_bare {
            self.begin();
        }
        self.check_number(written, self.token_start());
        GO_ON
    }

    /// Compares the move number that stands `at` with the moves before it.
    #[inline(always)]
    fn check_number(&mut self, written: MoveNumber, at: usize) {
        let moves = self.chunk.moves.len();
        self.moves_before_number = Some(moves);
        if !written.is_bare {
            self.chunk.first_number.get_or_insert(written.number);
            // Every number must imply the same ply for the first move. Only that sameness matters,
            // so the arithmetic may wrap.
            let ply = written.number.wrapping_mul(2) + u64::from(written.side == Side::Black);
            let first_ply = ply.wrapping_sub(moves as u64);
            if *self.first_ply.get_or_insert(first_ply) != first_ply {
                self.chunk.wrong_number.get_or_insert(at);
            }
        }
    }

    /// Whether this number 1 begins another game, or the first game after a title.
    #[cold]
    fn numbering_starts_anew(&mut self, one: MoveNumber) -> bool {
        if self.chunk.moves.is_empty() || (one.is_bare && !self.text_before_token().ends_with('\n'))
        {
            return false;
        }
        let follows_title =
            !self.is_surely_game && self.chunk.tags.is_empty() && self.chunk.is_prose(self.text);
        self.is_surely_game |= self.chunk.first_number.is_some();
        let is_late = self.chunk.moves.len() > 1 || self.token_follows_empty_line();
        self.chunk.is_cut_by_number = is_late && one.side == Side::White;
        follows_title || self.chunk.is_cut_by_number
    }

    /// Decides whether a tag is this game's, the next one's, or a stray bracket among the moves.
    fn meet_tag(&mut self, tag: &TagPair<'a>) -> Flow {
        if !self.chunk.has_movetext() && self.lexer.open_variation().is_none() {
            self.take_tag(tag)
        } else if tag.is_quoted && self.words_only_interrupt_tags() {
            let at = self.chunk.moves[0].start as usize;
            self.fail(at, Error::malformed("this line among the tags is not a tag"));
            self.chunk.moves.clear();
            self.take_tag(tag)
        } else if tag.is_quoted || self.token_follows_empty_line() {
            self.end_before_token()
        } else {
            self.meet_fault(Fault::NotATag)
        }
    }

    /// Whether the words since the last tag are stray text among the tags, and so end no game.
    fn words_only_interrupt_tags(&self) -> bool {
        (!self.chunk.tags.is_empty() || self.chunk.fault.is_some())
            && self.chunk.first_number.is_none()
            && !self.token_follows_empty_line()
            && self.chunk.is_prose(self.text)
    }

    /// Adds a tag, unless it shows that a game without moves has ended: its name has stood before
    /// an empty line, or it is a second `Event`.
    fn take_tag(&mut self, tag: &TagPair<'a>) -> Flow {
        let (start, follows_empty_line) = (self.token_start(), self.token_follows_empty_line());
        let names = &mut self.tag_names;
        if follows_empty_line {
            names.gap = (start, self.chunk.tags.len());
            names.before_gap.extend(names.since_gap.drain(..));
        }
        if names.before_gap.contains(tag.name) {
            let (end, tags) = names.gap;
            self.chunk.tags.truncate(tags);
            return ControlFlow::Break(end);
        }
        if tag.name == "Event" && std::mem::replace(&mut names.has_event, true) {
            return self.end_before_token();
        }
        names.since_gap.push(tag.name);
        self.begin();
        self.chunk.tags.push(tag);
        GO_ON
    }

    #[cold]
    fn meet_fault(&mut self, fault: Fault) -> Flow {
        // A faulty tag on a line after the moves belongs to the next game.
        if fault == Fault::NotATag && self.chunk.has_movetext() && self.token_starts_line() {
            return self.end_before_token();
        }
        self.fail(self.token_start(), fault.error(&self.text[self.lexer.span()]));
        if fault == Fault::UnclosedComment { self.end_after_token() } else { GO_ON }
    }
}

/// Whether the white space at the end of `text` holds an empty line.
fn ends_with_empty_line(text: &str) -> bool {
    let space = text.bytes().rev().take_while(u8::is_ascii_whitespace);
    space.filter(|&byte| byte == b'\n').count() > 1
}
