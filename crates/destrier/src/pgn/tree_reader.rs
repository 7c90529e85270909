//! From the text of a game to its tree.
//!
//! The scan has found the moves of the main line. All else stands in the gaps between them, and is
//! read only here.

use std::ops::Range;

use super::annotations::nags_of;
use super::dialect;
use super::header::Header;
use super::lexer::{Lexer, Token};
use super::record::Record;
use super::tree::{GameTree, Node};
use super::words::Word;
use crate::rules::{Game, Move};
use crate::text::quoted;
use crate::{Error, Result};

impl Record {
    /// The game with its variations and annotations.
    ///
    /// # Errors
    /// As for [`game`](Self::game), in the variations too.
    pub fn tree(&self) -> Result<GameTree> {
        self.tree_until(self.plies())
    }

    /// The [tree](Self::tree) of the first `plies` moves of the main line. A fault after them does no
    /// harm. If that cuts the game short, its ending is [reset](GameTree::reset_ending).
    ///
    /// # Errors
    /// As for `tree`, or the game is shorter.
    pub fn tree_until(&self, plies: usize) -> Result<GameTree> {
        let mut tree = TreeReader::read(self, plies, true)?;
        if plies < self.plies() {
            tree.reset_ending();
        }
        Ok(tree)
    }

    /// The [tree](Self::tree) of the main line alone. An illegal move in a variation does no harm.
    ///
    /// # Errors
    /// As for [`game`](Self::game).
    pub fn tree_without_variations(&self) -> Result<GameTree> {
        TreeReader::read(self, self.plies(), false)
    }
}

struct TreeReader<'a> {
    record: &'a Record,
    wants_variations: bool,
    tree: GameTree,
    /// The last move that was read in the current line, and the game up to there.
    node: Node,
    game: Game,
    /// For each open variation, the line that it interrupts.
    interrupted: Vec<Interrupted>,
    /// The comments since the last move, which belong to `node`.
    comments: String,
    /// What belongs to the next move, since it follows that move's number or opens its variation.
    upcoming: Option<Upcoming>,
}

struct Interrupted {
    /// The move that the variation replaces, with the plies before it and its comments so far.
    node: Node,
    plies: usize,
    comments: String,
}

#[derive(Default)]
struct Upcoming {
    comments: String,
    nags: Vec<u16>,
}

impl<'a> TreeReader<'a> {
    fn read(record: &'a Record, plies: usize, wants_variations: bool) -> Result<GameTree> {
        let (words, last_gap_end) = record.words(plies)?;
        let start = record.start()?;
        let header = Header::new(&start, record.tags(), record.result_after_moves());
        let tree = GameTree::with_header(header, start.clone(), words.len());
        let mut reader = Self {
            record,
            wants_variations,
            node: tree.root(),
            tree,
            game: Game::from_position(start),
            interrupted: Vec::new(),
            comments: String::new(),
            upcoming: None,
        };
        let mut end = 0;
        for word in words.iter().map(|word| word.start as usize..word.end as usize) {
            reader.read_gap(end..word.start)?;
            end = word.end;
            reader.add_move(word)?;
        }
        reader.read_gap(end..last_gap_end)?;
        // The text ends early at a fault, which may lie in a variation.
        while !reader.interrupted.is_empty() {
            reader.close_variation();
        }
        reader.settle_upcoming();
        reader.settle_comments();
        Ok(reader.tree)
    }

    fn read_gap(&mut self, gap: Range<usize>) -> Result<()> {
        let text = self.record.text();
        if self.record.is_position_line() || gap.len() == 1 && text.as_bytes()[gap.start] <= b' ' {
            return Ok(());
        }
        let mut lexer = Lexer::within(text, gap);
        loop {
            let token = lexer.next_token().expect("the text is complete");
            let is_in_variation = lexer.open_variation().is_some();
            match token {
                Token::End => return Ok(()),
                _ if is_in_variation && !self.wants_variations => {}
                Token::Comment => self.add_comment(&text[lexer.span()]),
                Token::Number(_) => _ = self.upcoming.get_or_insert_default(),
                Token::Word(Word::Move | Word::MoveOrResult) if is_in_variation => {
                    self.add_move(dialect::with_wall(self.game.position(), text, &mut lexer))?;
                }
                Token::Word(Word::Annotation | Word::AnnotationOrResult) => {
                    self.add_nags(lexer.span())?;
                }
                Token::VariationStart => self.open_variation(lexer.span().start)?,
                Token::VariationEnd if self.wants_variations => self.close_variation(),
                // The scan has dealt with these.
                Token::VariationEnd | Token::Tag(_) | Token::Word(_) | Token::Fault(_) => {}
            }
        }
    }

    fn add_move(&mut self, word: Range<usize>) -> Result<()> {
        let played = self.parse(word.clone())?;
        self.settle_comments();
        self.game.play_unchecked(played);
        self.node = self.tree.add_unchecked(self.node, played);
        let annotations = &mut self.tree[self.node];
        if let Some(Upcoming { comments, nags }) = self.upcoming.take() {
            annotations.set_comment_before(&comments);
            annotations.nags = nags;
        }
        let word = &self.record.text()[word];
        let marks = word.find(['!', '?']).map_or("", |first| &word[first..]);
        let marks = marks.trim_end_matches(|c| !matches!(c, '!' | '?'));
        annotations.nags.extend(nags_of(marks));
        Ok(())
    }

    fn parse(&self, word: Range<usize>) -> Result<Move> {
        self.record.parse(self.game.position(), word.clone()).map_err(|error| {
            let place = if self.interrupted.is_empty() { "" } else { " of a variation" };
            let error = error.context(format_args!("ply {}{place}", self.game.moves().len() + 1));
            self.record.locate(error, word.start)
        })
    }

    fn add_comment(&mut self, written: &str) {
        let text = match written.split_at(1) {
            ("{", rest) => &rest[..rest.len() - 1],
            (";", rest) => rest,
            ("[", _) => written,
            // A line that begins with `%` is for programs, and no part of the game.
            _ => return,
        };
        let comments = self.upcoming.as_mut().map_or(&mut self.comments, |next| &mut next.comments);
        comments.extend([text, " "]);
    }

    fn add_nags(&mut self, word: Range<usize>) -> Result<()> {
        let written = &self.record.text()[word.clone()];
        let nags =
            self.upcoming.as_mut().map_or(&mut self.tree[self.node].nags, |next| &mut next.nags);
        match written.strip_prefix('$') {
            _ if self.record.is_result(word.clone()) => {}
            None => nags.extend(nags_of(written)),
            Some("") => {}
            Some(number) => nags.push(number.parse().map_err(|_| {
                let message = format!("{} is past the limit of 65535 for a NAG", quoted(written));
                self.record.locate(Error::limit(message), word.start)
            })?),
        }
        Ok(())
    }

    fn open_variation(&mut self, at: usize) -> Result<()> {
        let opens_another =
            self.interrupted.last().is_some_and(|open| open.plies == self.game.moves().len());
        let parent = self.tree.parent(self.node).filter(|_| !opens_another).ok_or_else(|| {
            let error = Error::malformed("a variation follows no move")
                .with_help("put it after the move that it replaces");
            self.record.locate(error, at)
        })?;
        self.settle_upcoming();
        self.game.undo();
        let (plies, comments) = (self.game.moves().len(), std::mem::take(&mut self.comments));
        self.interrupted.push(Interrupted { node: self.node, plies, comments });
        (self.node, self.upcoming) = (parent, Some(Upcoming::default()));
        Ok(())
    }

    fn close_variation(&mut self) {
        let Some(Interrupted { node, plies, comments }) = self.interrupted.pop() else { return };
        // What a variation without moves says goes to the move that it stands after.
        if self.game.moves().len() > plies {
            self.settle_upcoming();
            self.settle_comments();
        }
        while self.game.moves().len() > plies {
            self.game.undo();
        }
        self.tree.move_at(node).into_iter().for_each(|played| self.game.play_unchecked(played));
        (self.node, self.comments) = (node, comments);
        self.settle_upcoming();
    }

    /// No move follows after all, so what was kept for one goes to the last.
    fn settle_upcoming(&mut self) {
        if let Some(Upcoming { comments, nags }) = self.upcoming.take() {
            self.comments += &comments;
            self.tree[self.node].nags.extend(nags);
        }
    }

    fn settle_comments(&mut self) {
        if !self.comments.is_empty() {
            self.tree[self.node].set_comment(&self.comments);
            self.comments.clear();
        }
    }
}
