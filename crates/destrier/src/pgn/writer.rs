//! Writing a game in PGN's export format.

use std::fmt::{self, Write};

use super::annotations::Annotations;
use super::tag_pair;
use super::tree::{GameTree, Node};
use crate::notation::Notation;
use crate::rules::Game;
use crate::{Result, Side};

/// The most bytes in a line, unless one word is longer.
const WIDTH: usize = 79;

impl GameTree {
    /// The game as PGN, with its moves in `notation`. `{}` prints it in SAN.
    ///
    /// A comment that holds a `}` is written after a `;`, where that ends nothing.
    ///
    /// # Errors
    /// The notation does not [fit](Notation::check) the variant.
    pub fn to_pgn(&self, notation: Notation) -> Result<String> {
        notation.check(self.start().variant())?;
        let mut text = String::with_capacity(1024);
        let format = super::dialect::format_name(notation);
        for (name, value) in self.tags().chain(format.map(|format| ("Format", format))) {
            tag_pair::write(name, value, &mut text);
        }
        text.push('\n');
        let mut writer = Writer {
            tree: self,
            notation,
            game: Game::from_position(self.start().clone()),
            lines: Lines { line_start: text.len(), text },
            follows_move: false,
        };
        writer.write_moves()?;
        writer.lines.push(self.header.result());
        Ok(writer.lines.text + "\n")
    }
}

impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_pgn(Notation::San).expect("SAN fits every variant"))
    }
}

/// What is left to do. A list of these takes the place of recursion, for which a long game is too deep.
enum Task {
    /// Play the move of a node that has been written, and write what follows it.
    Follow(Node),
    OpenVariation(Node),
    /// With the number of plies before it.
    CloseVariation(usize),
}

struct Writer<'a> {
    tree: &'a GameTree,
    notation: Notation,
    game: Game,
    lines: Lines,
    /// Whether no comment or variation stands since the last move, so that Black's needs no number.
    follows_move: bool,
}

impl Writer<'_> {
    fn write_moves(&mut self) -> Result<()> {
        let (tree, root) = (self.tree, self.tree.root());
        self.write_comment([], tree[root].comment_before());
        self.write_annotations(&tree[root]);
        let mut tasks = vec![Task::Follow(root)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Follow(node) => {
                    tree.move_at(node).into_iter().for_each(|it| self.game.play_unchecked(it));
                    let Some((&next, variations)) = tree.children(node).split_first() else {
                        continue;
                    };
                    self.write_move(next, "")?;
                    tasks.push(Task::Follow(next));
                    for &variation in variations.iter().rev() {
                        tasks.push(Task::CloseVariation(self.game.moves().len()));
                        tasks.push(Task::OpenVariation(variation));
                    }
                }
                Task::OpenVariation(node) => {
                    self.follows_move = false;
                    self.write_move(node, "(")?;
                    tasks.push(Task::Follow(node));
                }
                Task::CloseVariation(plies) => {
                    while self.game.moves().len() > plies {
                        self.game.undo();
                    }
                    self.lines.attach(")");
                    self.follows_move = false;
                }
            }
        }
        Ok(())
    }

    /// Writes a move with its number and its annotations. `opening` goes right before it.
    fn write_move(&mut self, node: Node, opening: &str) -> Result<()> {
        let (annotations, position) = (&self.tree[node], self.game.position());
        let played = self.tree.move_at(node).expect("a child has a move");
        let (written, before) =
            (position.write_move(played, self.notation)?, annotations.comment_before());
        let mut number = String::new();
        if position.turn() == Side::White || !self.follows_move || !before.is_empty() {
            let dots = if position.turn() == Side::White { "." } else { "..." };
            write!(number, "{}{dots}", position.fullmove_number())
                .expect("a string takes any text");
        }
        // After a bracket or a number, a comment cannot be taken for one on the move before.
        match (opening, before) {
            (_, "") if number.is_empty() => self.lines.push(&written),
            (_, "") => self.lines.push_joined(&[opening, &number, " ", &written]),
            ("", _) => {
                self.lines.push(&number);
                self.write_comment([], before);
                self.lines.push(&written);
            }
            _ => {
                self.lines.push(opening);
                self.write_comment([], before);
                self.lines.push_joined(&[&number, " ", &written]);
            }
        }
        self.follows_move = true;
        self.write_annotations(annotations);
        Ok(())
    }

    fn write_annotations(&mut self, annotations: &Annotations) {
        for &nag in &annotations.nags {
            self.lines.push_joined(&["$", itoa::Buffer::new().format(nag)]);
        }
        self.write_comment(annotations.commands(), annotations.comment());
    }

    fn write_comment(&mut self, commands: impl IntoIterator<Item = String>, text: &str) {
        let (in_braces, after_semicolon) = if text.contains('}') { ("", text) } else { (text, "") };
        let commands: Vec<String> = commands.into_iter().collect();
        let mut words = commands.iter().map(String::as_str).chain(words(in_braces)).peekable();
        let mut opening = "{ ";
        while let Some(word) = words.next() {
            let closing = if words.peek().is_none() { " }" } else { "" };
            // Some readers skip a line that begins with `%`, or take one with `[` for a tag.
            if opening.is_empty()
                && word.starts_with(['%', '['])
                && !self.lines.has_room(word.len() + closing.len() + 3)
            {
                self.lines.text += " }";
                opening = "{ ";
            }
            self.lines.push_joined(&[std::mem::take(&mut opening), word, closing]);
            self.follows_move = false;
        }
        if !after_semicolon.is_empty() {
            self.lines.push_to_line_ends(after_semicolon);
            self.follows_move = false;
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator(' ')
}

/// Text that is broken into lines between its words.
struct Lines {
    text: String,
    line_start: usize,
}

impl Lines {
    fn has_room(&self, bytes: usize) -> bool {
        self.text.len() - self.line_start + bytes <= WIDTH
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn push(&mut self, word: &str) {
        self.push_joined(&[word]);
    }

    /// Adds `parts` as one word.
    fn push_joined(&mut self, parts: &[&str]) {
        if self.text.len() > self.line_start {
            // Two bytes are kept for the brace that may have to end the line.
            let length = 1 + parts.iter().map(|part| part.len()).sum::<usize>() + 2;
            if self.has_room(length) { self.text.push(' ') } else { self.end_line() }
        }
        self.text.extend(parts.iter().copied());
    }

    /// Adds `word` without a space.
    fn attach(&mut self, word: &str) {
        if !self.has_room(word.len()) {
            self.end_line();
        }
        self.text += word;
    }

    /// Adds a comment that begins with `;` on each line that it takes.
    fn push_to_line_ends(&mut self, comment: &str) {
        for (index, word) in words(comment).enumerate() {
            if index > 0 && self.has_room(1 + word.len()) {
                self.text.extend([" ", word]);
                continue;
            } else if index > 0 {
                self.end_line();
            }
            self.push_joined(&["; ", word]);
        }
        self.end_line();
    }
}
