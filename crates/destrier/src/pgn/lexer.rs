//! From text to the tokens of PGN. Files and single lines of moves are both read through this.
//!
//! The lexer knows no position and no game. It may be given the beginning of a stream, and then
//! answers [`Incomplete`] wherever the text that is still to come could change a token.

use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::tag_pair::{self, TagPair};
use super::words::{self, Word};
use crate::notation::is_usi;
use crate::text::quoted;
use crate::{Error, Side};

const MAX_NESTING: usize = 1000;

/// What stands between a move number and its move.
const DOTS: [char; 4] = ['.', '…', '．', '、'];

/// More text is needed to tell what comes next.
#[derive(Debug)]
pub(super) struct Incomplete;

/// One unit of PGN. Its place in the text is [`Lexer::span`].
pub(super) enum Token<'a> {
    Tag(TagPair<'a>),
    Number(MoveNumber),
    Word(Word),
    /// A comment in braces or after `;`, a `%` line, or a command such as `[%clk 0:01:00]`.
    Comment,
    VariationStart,
    VariationEnd,
    Fault(Fault),
    End,
}

/// `12.`, `12...`, `12)` or a bare `12`.
#[derive(Clone, Copy)]
pub(super) struct MoveNumber {
    pub number: u64,
    /// Black if it has more than one dot.
    pub side: Side,
    /// It has no dot and no bracket, so it may be any number in a line of prose.
    pub is_bare: bool,
}

/// Text that breaks the syntax. The lexer can go on after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    UnclosedComment,
    UnclosedVariation,
    ClosesNothing,
    NestedTooDeep,
    NotATag,
}

impl Fault {
    /// The error for this fault, which is `written` in the text.
    #[cold]
    pub fn error(self, written: &str) -> Error {
        match self {
            Self::UnclosedComment => {
                Error::malformed("a comment is never closed").with_help("add a }")
            }
            Self::UnclosedVariation => {
                Error::malformed("a variation is never closed").with_help("add a )")
            }
            Self::ClosesNothing => Error::malformed(format!("{} closes nothing", quoted(written))),
            Self::NestedTooDeep => {
                Error::limit("variations are nested past the limit of 1,000 deep")
                    .with_help("export the main line only")
            }
            Self::NotATag => Error::malformed(format!("{} is not a tag", quoted(written)))
                .with_help("write a name and a quoted value, as in [Round \"1\"]"),
        }
    }
}

/// A place in a text. A clone looks ahead without moving the original.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// No more text will follow.
    is_complete: bool,
    /// Where the last token begins, and where it ends.
    start: usize,
    end: usize,
    /// Where each variation that is open here begins.
    variations: Vec<usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, is_complete: bool) -> Self {
        Self { text, is_complete, start: 0, end: 0, variations: Vec::new() }
    }

    /// A lexer for a part of a complete text, which must begin between two tokens.
    pub fn within(text: &'a str, part: Range<usize>) -> Self {
        Self { start: part.start, end: part.start, ..Self::new(&text[..part.end], true) }
    }

    /// Goes on after the byte `end`, at which a token of the main line has ended.
    pub fn skip_to(&mut self, end: usize) {
        (self.start, self.end) = (end, end);
    }

    /// Where the line of the last token ends.
    pub fn line_end(&self) -> Result<usize, Incomplete> {
        self.place_of(memchr(b'\n', self.rest()))
    }

    /// The end of the comments that follow the last token, or of that token. One in braces may stand
    /// on the next line, but none after an empty one.
    pub fn end_of_comments(&self) -> Result<usize, Incomplete> {
        let mut ahead = Self { variations: Vec::new(), ..*self };
        loop {
            let (end, blank) = (ahead.end, |byte: &u8| matches!(byte, b' ' | b'\t'));
            let next = ahead.place_of(ahead.rest().iter().position(|byte| !blank(byte)))?;
            let is_comment = match self.text.as_bytes()[next..] {
                [b'{' | b';', ..] | [b'\n', b'{', ..] => true,
                [b'\n'] if !self.is_complete => return Err(Incomplete),
                _ => false,
            };
            if !(is_comment && matches!(ahead.next_token()?, Token::Comment)) {
                return Ok(end);
            }
        }
    }

    /// The next token, in a variation or not.
    #[inline(never)]
    pub fn next_token(&mut self) -> Result<Token<'a>, Incomplete> {
        self.next()
    }

    /// The bytes of the last token.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Where the outermost variation that is still open begins.
    pub fn open_variation(&self) -> Option<usize> {
        self.variations.first().copied()
    }

    /// The next token, leaving out the numbers and words of variations.
    #[inline(always)]
    pub fn next_in_main_line(&mut self) -> Result<Token<'a>, Incomplete> {
        if !self.variations.is_empty() {
            self.skip_words();
        }
        self.next()
    }

    /// The next token.
    #[inline(always)]
    fn next(&mut self) -> Result<Token<'a>, Incomplete> {
        let bytes = self.text.as_bytes();
        while bytes.get(self.end).is_some_and(|&byte| byte <= b' ' || byte == b',') {
            self.end += 1;
        }
        self.start = self.end;
        let Some(&byte) = bytes.get(self.start) else {
            return self.place_of(None).map(|_| Token::End);
        };
        match byte {
            b'a'..=b'z' | b'A'..=b'Z' => self.word().map(Token::Word),
            b'0'..=b'9' => match self.move_number()? {
                Some(number) => Ok(Token::Number(number)),
                None => self.word().map(Token::Word),
            },
            b'{' => self.comment(),
            b'[' => self.square_bracket(),
            b';' => self.line_comment(),
            b'%' if self.is_escape(self.start) => self.line_comment(),
            b'(' | b')' | b'}' => Ok(self.nesting(byte)),
            _ => self.sign().map(Token::Word),
        }
    }

    /// The text from the end of the token so far.
    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.end..]
    }

    /// The place of what a search of [`rest`](Self::rest) has found. If it found nothing, that is
    /// the end of a complete text.
    #[inline]
    fn place_of(&self, found: Option<usize>) -> Result<usize, Incomplete> {
        match found {
            Some(distance) => Ok(self.end + distance),
            None if self.is_complete => Ok(self.text.len()),
            None => Err(Incomplete),
        }
    }

    /// Whether the byte `at` is a `%` that begins a line, which makes PGN readers skip that line.
    fn is_escape(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        bytes[at] == b'%' && (at == 0 || bytes[at - 1] == b'\n')
    }

    /// Moves on to the next bracket or comment.
    fn skip_words(&mut self) {
        while let Some(byte) = self.rest().first()
            && !matches!(byte, b'(' | b')' | b'{' | b'}' | b'[' | b';')
            && !self.is_escape(self.end)
        {
            self.end += 1;
        }
    }

    #[inline(always)]
    fn word(&mut self) -> Result<Word, Incomplete> {
        self.end = self.place_of(words::length(self.text, self.start))?;
        if self.end - self.start <= 2
            && self.rest().first() == Some(&b'*')
            && self.starred_drop()?
        {
            return Ok(Word::Move);
        }
        let (word, core) = words::classify(&self.text[self.start..self.end]);
        if word == Word::Move {
            let ends_word = self.start + core.end == self.end;
            (self.start, self.end) = (self.start + core.start, self.start + core.end);
            if ends_word && self.rest().first() == Some(&b'(') {
                self.promotion_in_brackets()?;
            }
        }
        Ok(word)
    }

    /// Reads a drop in USI, such as `P*5e`, whose star is no result.
    #[cold]
    fn starred_drop(&mut self) -> Result<bool, Incomplete> {
        let end = self.place_of(words::length(self.text, self.end + 1).map(|length| length + 1))?;
        let is_drop = is_usi(&self.text[self.start..end]);
        self.end = if is_drop { end } else { self.end };
        Ok(is_drop)
    }

    /// Adds `(Q)` to a move such as `e8(Q)`, where it is a promotion and no variation.
    #[cold]
    fn promotion_in_brackets(&mut self) -> Result<(), Incomplete> {
        let inside = &self.text[self.end + 1..];
        let mut chars = inside.char_indices();
        match (chars.next(), chars.next()) {
            (Some((_, piece)), Some((close, ')'))) if words::can_name_piece(piece) => {
                self.end += close + 2;
            }
            (_, None) if !self.is_complete => return Err(Incomplete),
            _ => {}
        }
        Ok(())
    }

    /// Reads what begins with neither a letter, a digit nor a bracket.
    fn sign(&mut self) -> Result<Word, Incomplete> {
        let rest = &self.text[self.start..];
        let (word, after) = match rest.as_bytes()[0] {
            b'*' => (Word::Result, &rest[1..]),
            b'$' => (Word::Annotation, rest[1..].trim_start_matches(|c: char| c.is_ascii_digit())),
            _ if rest.starts_with(DOTS) => (Word::Annotation, rest.trim_start_matches(DOTS)),
            // Outside ASCII: a space, such as the no-break space of web pages, or Chinese punctuation.
            _ => match rest.strip_prefix(words::ends_word) {
                Some(after) => (Word::Annotation, after),
                None => return self.word(),
            },
        };
        self.end = self.text.len() - after.len();
        Ok(word)
    }

    /// Reads a move number, unless these digits begin something else, such as `1-0` or `0000`. The
    /// move may follow without a space.
    #[inline(always)]
    fn move_number(&mut self) -> Result<Option<MoveNumber>, Incomplete> {
        let (bytes, mut number, mut digits) = (self.rest(), 0u64, 0);
        while let Some(digit @ b'0'..=b'9') = bytes.get(digits) {
            number = number.saturating_mul(10).saturating_add((digit - b'0').into());
            digits += 1;
        }
        // The usual forms, as in `12. Nf3` and `12... Nf6`, need none of the care below.
        let usual = match bytes[digits..] {
            [b'.', b' ', next, ..] if next.is_ascii_alphabetic() => Some((1, Side::White)),
            [b'.', b'.', b'.', b' ', ..] => Some((3, Side::Black)),
            _ => None,
        };
        if let Some((dots, side)) = usual {
            self.end += digits + dots;
            return Ok(Some(MoveNumber { number, side, is_bare: false }));
        }
        let after_digits = &self.text[self.start + digits..];
        let after_dots = after_digits.trim_start_matches(DOTS);
        let dots = &after_digits[..after_digits.len() - after_dots.len()];
        let bracketed = after_dots.strip_prefix(')').filter(|_| self.variations.is_empty());
        let after = bracketed.unwrap_or(after_dots);
        let next_word = after.trim_start();
        if next_word.is_empty() && !self.is_complete {
            return Err(Incomplete);
        }
        let is_bare = after.len() == after_digits.len();
        // A move in USI begins with a digit: `7g7f`.
        if is_bare && after.starts_with(|c: char| c.is_ascii_lowercase()) {
            let length = words::length(self.text, self.start);
            if is_usi(&self.text[self.start..self.place_of(length)?]) {
                return Ok(None);
            }
        }
        // Castling, null moves and results begin with 0 too, and `0.5-0.5` even has a dot.
        let is_number = if bytes[0] == b'0' {
            !dots.is_empty() && !bytes.starts_with(b"0.5")
        } else {
            !is_bare
                || after
                    .chars()
                    .next()
                    .is_none_or(|c| c.is_ascii_alphabetic() || words::ends_word(c))
        };
        if !is_number {
            return Ok(None);
        }
        self.end = self.text.len() - after.len();
        let is_black = !["", ".", "．", "、"].contains(&dots) || next_word.starts_with(DOTS);
        let side = if is_black { Side::Black } else { Side::White };
        Ok(Some(MoveNumber { number, side, is_bare }))
    }

    fn nesting(&mut self, bracket: u8) -> Token<'a> {
        self.end += 1;
        match bracket {
            b'(' => {
                self.variations.push(self.start);
                if self.variations.len() == MAX_NESTING + 1 {
                    return Token::Fault(Fault::NestedTooDeep);
                }
                Token::VariationStart
            }
            b')' if self.variations.pop().is_some() => Token::VariationEnd,
            _ => Token::Fault(Fault::ClosesNothing),
        }
    }

    fn line_comment(&mut self) -> Result<Token<'a>, Incomplete> {
        self.end = self.place_of(memchr(b'\n', self.rest()))?;
        Ok(Token::Comment)
    }

    /// Reads a comment in braces. If another game begins before the next brace, and that brace does
    /// not close the comment, then the comment was left open. It must not swallow that game.
    #[inline(always)]
    fn comment(&mut self) -> Result<Token<'a>, Incomplete> {
        loop {
            self.end += 1;
            let brace = self.place_of(memchr2(b'{', b'}', self.rest()))?;
            if self.text.as_bytes().get(brace) == Some(&b'}') {
                self.end = brace + 1;
                return Ok(Token::Comment);
            }
            let inside = &self.text[self.end..brace];
            let next_game = tag_pair::next_line_with_tag(inside)
                .or_else(|| memmem::find(inside.as_bytes(), b"\n\n1."));
            self.end = next_game.map_or(brace, |distance| self.end + distance);
            if next_game.is_some() || brace == self.text.len() {
                return Ok(Token::Fault(Fault::UnclosedComment));
            }
        }
    }

    #[inline(always)]
    fn square_bracket(&mut self) -> Result<Token<'a>, Incomplete> {
        let rest = &self.text[self.start..];
        // A command or a diagram mark that stands outside its comment.
        if rest.starts_with("[%") || rest.starts_with("[#]") {
            self.end = self.place_of(memchr2(b']', b'\n', self.rest()).map(|last| last + 1))?;
            return Ok(Token::Comment);
        }
        if let Some(tag) = tag_pair::read_closed(rest) {
            self.end += tag.length;
            return Ok(Token::Tag(tag));
        }
        let lines = &self.text[self.start..self.place_of(tag_pair::greatest_length(rest))?];
        let tag = tag_pair::read(lines);
        self.end += tag.as_ref().map_or_else(|| tag_pair::faulty_length(lines), |tag| tag.length);
        Ok(tag.map_or(Token::Fault(Fault::NotATag), Token::Tag))
    }
}
