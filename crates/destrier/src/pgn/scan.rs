//! Finds where a game ends, and its tags and main line.

use std::ops::Range;

use memchr::{memchr, memchr2, memmem};
use rustc_hash::FxHashSet;

use super::tags::{self, Tag, Tags};
use super::words::{self, ENDS_WORD, Word};
use crate::Error;
use crate::text::quoted;

const MAX_NESTING: usize = 1000;

/// One game's share of the text, or a stretch between games. Places are bytes of that text.
#[derive(Default)]
pub(super) struct Scanned {
    /// Where its first tag or word is, and where the next stretch begins.
    pub start: Option<usize>,
    pub end: usize,
    pub tags: Tags,
    pub moves: Vec<Range<u32>>,
    pub has_result: bool,
    pub first_number: Option<u64>,
    /// Only the numbering shows that another game follows.
    pub is_cut_by_number: bool,
    /// Where a move number first disagrees with the moves before it.
    pub wrong_number: Option<usize>,
    pub fault: Option<(usize, Error)>,
}

/// Scans the first stretch of `text`. Gives `None` if it may go on in text yet to be read, which is
/// never so when `is_all`.
pub(super) fn scan(text: &str, is_all: bool) -> Option<Scanned> {
    let mut scanner = Scanner { text, is_all, ..Scanner::default() };
    scanner.found.moves.reserve(128);
    while scanner.step()? == Flow::GoOn {}
    if let Some(&opened) = scanner.variations.first() {
        scanner.fail(opened, Error::malformed("a variation is never closed").with_help("add a )"));
    }
    Some(Scanned { end: scanner.at, ..scanner.found })
}

#[derive(PartialEq)]
enum Flow {
    GoOn,
    EndOfGame,
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    is_all: bool,
    at: usize,
    found: Scanned,
    /// Where each open variation begins.
    variations: Vec<usize>,
    /// The tags so far are known to be one game's, up to a gap at this place and count.
    gap: (usize, usize),
    names_before_gap: FxHashSet<&'a str>,
    names_since_gap: Vec<&'a str>,
    has_event: bool,
    /// The ply that the first move number gave to the first move.
    first_ply: Option<u64>,
}

impl<'a> Scanner<'a> {
    fn fail(&mut self, at: usize, error: Error) {
        self.found.start.get_or_insert(at);
        self.found.fault.get_or_insert((at, error));
    }

    /// The place of something that was searched for from here; failing that, the end of the input.
    fn reach(&self, distance: Option<usize>) -> Option<usize> {
        distance.map(|distance| self.at + distance).or(self.is_all.then_some(self.text.len()))
    }

    fn line_end(&self) -> Option<usize> {
        self.reach(memchr(b'\n', &self.text.as_bytes()[self.at..]))
    }

    fn follows_empty_line(&self) -> bool {
        let before = self.text[..self.at].bytes().rev().take_while(u8::is_ascii_whitespace);
        before.filter(|&byte| byte == b'\n').count() > 1
    }

    fn has_movetext(&self) -> bool {
        self.found.first_number.is_some() || !self.found.moves.is_empty()
    }

    /// Whether the words since the last tag merely interrupt the tags, and so end no game.
    fn has_only_stray_text(&self) -> bool {
        (!self.found.tags.is_empty() || self.found.fault.is_some())
            && self.found.first_number.is_none()
            && !self.follows_empty_line()
            && self.found.is_prose(self.text)
    }

    #[inline]
    fn step(&mut self) -> Option<Flow> {
        let bytes = self.text.as_bytes();
        while bytes.get(self.at).is_some_and(|&byte| byte <= b' ') {
            self.at += 1;
        }
        let Some(&byte) = bytes.get(self.at) else { return self.is_all.then_some(Flow::EndOfGame) };
        match byte {
            b'{' => return self.comment(),
            b'[' => return self.bracket(),
            b';' => self.at = self.line_end()?,
            b'%' if self.at == 0 || bytes[self.at - 1] == b'\n' => self.at = self.line_end()?,
            b'$' => {
                self.at +=
                    1 + bytes[self.at + 1..].iter().take_while(|b| b.is_ascii_digit()).count()
            }
            b',' => self.at += 1,
            b'(' | b')' | b'}' => self.nesting(byte),
            b'*' => return Some(self.result(self.at + 1)),
            _ => return self.word(),
        }
        Some(Flow::GoOn)
    }

    fn nesting(&mut self, byte: u8) {
        if byte == b'(' {
            if self.variations.len() == MAX_NESTING {
                let error = Error::limit("variations are nested past the limit of 1,000 deep");
                self.fail(self.at, error.with_help("export the main line only"));
            }
            self.variations.push(self.at);
        } else if byte == b'}' || self.variations.pop().is_none() {
            let message = format!("'{}' closes nothing", char::from(byte));
            self.fail(self.at, Error::malformed(message));
        }
        self.at += 1;
    }

    fn result(&mut self, end: usize) -> Flow {
        self.found.start.get_or_insert(self.at);
        self.at = end;
        self.found.has_result = self.variations.is_empty();
        if self.found.has_result { Flow::EndOfGame } else { Flow::GoOn }
    }

    /// Skips a comment. One that meets the next `{` or the end with a game in between was never
    /// closed, and must not swallow that game.
    fn comment(&mut self) -> Option<Flow> {
        let (opened, bytes) = (self.at, self.text.as_bytes());
        loop {
            self.at += 1;
            let brace = self.reach(memchr2(b'{', b'}', &bytes[self.at..]))?;
            if bytes.get(brace) == Some(&b'}') {
                self.at = brace + 1;
                return Some(Flow::GoOn);
            }
            let inside = &self.text[self.at..brace];
            let game = tags::next_line_with_tag(inside)
                .or_else(|| memmem::find(inside.as_bytes(), b"\n\n1."));
            self.at = game.map_or(brace, |game| self.at + game);
            if game.is_some() || brace == bytes.len() {
                self.fail(
                    opened,
                    Error::malformed("a comment is never closed").with_help("add a }"),
                );
                return Some(Flow::EndOfGame);
            }
        }
    }

    fn bracket(&mut self) -> Option<Flow> {
        let rest = &self.text[self.at..];
        let tag = tags::read(rest);
        if tag
            .as_ref()
            .is_none_or(|tag| !rest[..tag.length].ends_with("\"]") || tag.value.ends_with('\\'))
        {
            self.line_end()?;
        }
        let starts_line = || self.text[..self.at].trim_end_matches([' ', '\t']).ends_with('\n');
        match tag {
            Some(tag) if !self.has_movetext() && self.variations.is_empty() => {
                return Some(self.tag(&tag));
            }
            Some(tag) if tag.is_quoted && self.has_only_stray_text() => {
                let at = self.found.moves[0].start as usize;
                self.fail(at, Error::malformed("this line among the tags is not a tag"));
                self.found.moves.clear();
                return Some(self.tag(&tag));
            }
            Some(tag) if tag.is_quoted || (starts_line() && self.follows_empty_line()) => {
                return Some(Flow::EndOfGame);
            }
            // A command such as [%clk 0:01:00], or a diagram mark, outside a comment.
            _ if rest.starts_with("[%") || rest.starts_with("[#]") => {
                self.at = self.reach(memchr2(b']', b'\n', rest.as_bytes()).map(|end| end + 1))?;
            }
            _ if self.has_movetext() && starts_line() => return Some(Flow::EndOfGame),
            _ => {
                let end = self.line_end()?;
                let message = format!("{} is not a tag", quoted(&self.text[self.at..end]));
                let help = "write a name and a quoted value on one line, as in [Round \"1\"]";
                self.fail(self.at, Error::malformed(message).with_help(help));
                self.at = end;
            }
        }
        Some(Flow::GoOn)
    }

    /// Takes a tag. A name that comes again after an empty line, or a second `Event`, shows that a
    /// game without moves has ended.
    fn tag(&mut self, tag: &Tag<'a>) -> Flow {
        if self.follows_empty_line() {
            self.gap = (self.at, self.found.tags.len());
            self.names_before_gap.extend(self.names_since_gap.drain(..));
        }
        if self.names_before_gap.contains(tag.name) {
            self.at = self.gap.0;
            self.found.tags.truncate(self.gap.1);
            return Flow::EndOfGame;
        }
        if tag.name == "Event" && std::mem::replace(&mut self.has_event, true) {
            return Flow::EndOfGame;
        }
        self.found.start.get_or_insert(self.at);
        self.names_since_gap.push(tag.name);
        self.found.tags.push(tag);
        self.at += tag.length;
        Flow::GoOn
    }

    #[inline]
    fn word(&mut self) -> Option<Flow> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let mut end = self.reach(bytes[start..].iter().position(|&b| ENDS_WORD[usize::from(b)]))?;
        if !self.variations.is_empty() {
            self.at = end;
            return Some(Flow::GoOn);
        }
        let mut word = &self.text[start..end];
        if !word.is_ascii()
            && let Some((at, space)) = word.char_indices().find(|(_, c)| c.is_whitespace())
        {
            (word, end) = (&word[..at], start + at + space.len_utf8());
        }
        match words::classify(word) {
            Word::Move(mut core) => {
                if bytes.get(end) == Some(&b'(') && core.end == end - start {
                    // A promotion in the old style, as in e8(Q), is no variation.
                    match bytes[end + 1..] {
                        [b'A'..=b'Z', b')', ..] => (core.end, end) = (core.end + 3, end + 3),
                        [] | [_] if !self.is_all => return None,
                        _ => {}
                    }
                }
                self.found.start.get_or_insert(start);
                self.found.moves.push((start + core.start) as u32..(start + core.end) as u32);
            }
            Word::Number(number, length) => {
                let is_bracketed = bytes.get(start + length) == Some(&b')');
                end = start + length + usize::from(is_bracketed);
                if number == 1 && self.starts_anew(end)? {
                    return Some(Flow::EndOfGame);
                }
                if is_bracketed || word[..length].ends_with(['.', '…']) {
                    self.found.start.get_or_insert(start);
                    self.found.first_number.get_or_insert(number);
                    self.check_number(number, end)?;
                }
            }
            Word::Result => return Some(self.result(end)),
            Word::Annotation => {}
        }
        self.at = end;
        Some(Flow::GoOn)
    }

    /// Compares the move number from here to `end` with the count of the moves.
    #[inline]
    fn check_number(&mut self, number: u64, end: usize) -> Option<()> {
        let (written, rest) = self.text.split_at(end);
        if rest.len() < 2 && !self.is_all {
            return None;
        }
        let is_black = written.ends_with("..")
            || written.ends_with('…')
            || rest.starts_with(" .")
            || rest.starts_with(" …");
        let ply = number.wrapping_mul(2) + u64::from(is_black);
        let first_ply = ply.wrapping_sub(self.found.moves.len() as u64);
        if *self.first_ply.get_or_insert(first_ply) != first_ply {
            self.found.wrong_number.get_or_insert(self.at);
        }
        Some(())
    }

    /// Whether the number 1, from here to `end`, begins another game or ends a title.
    #[cold]
    fn starts_anew(&mut self, end: usize) -> Option<bool> {
        let is_marked = self.text[self.at..end].ends_with(['.', ')']);
        if self.found.moves.is_empty() || !(is_marked || self.text[..self.at].ends_with('\n')) {
            return Some(false);
        }
        let next = self.text[end..].trim_start();
        if next.is_empty() && !self.is_all {
            return None;
        }
        let is_black = self.text[..end].ends_with("..") || next.starts_with(['.', '…']);
        let is_title = self.found.tags.is_empty() && self.found.is_prose(self.text);
        let is_late = self.found.moves.len() > 1 || self.follows_empty_line();
        self.found.is_cut_by_number = is_late && !is_black;
        Some(is_title || self.found.is_cut_by_number)
    }
}

impl Scanned {
    /// Whether most of the words that were taken for moves do not look like any.
    pub fn is_prose(&self, text: &str) -> bool {
        let words = self.moves.iter().map(|word| &text[word.start as usize..word.end as usize]);
        let likely = words.filter(|word| words::looks_like_move(word)).count();
        let is_numbered = self.first_number.is_some() && (likely > 0 || self.has_result);
        2 * likely < self.moves.len() && !is_numbered
    }
}
