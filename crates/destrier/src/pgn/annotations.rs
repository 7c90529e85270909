//! What a game says about one move, beside the move itself.

use std::time::Duration;

use super::commands::{Arrow, Eval, Time, read_time};

/// The comments, NAGs and commands of one move. Those of a tree's root stand before the first move.
///
/// A comment is kept as PGN can hold it: on one line, with single spaces between its words.
///
/// ```
/// let mut notes = destrier::pgn::Annotations::default();
/// notes.set_comment("[%clk 0:02:59]  short\nof time");
/// assert_eq!(notes.comment(), "short of time");
/// assert_eq!(notes.clock.unwrap().as_secs(), 179);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    /// The Numeric Annotation Glyphs: 1 for `!`, 2 for `?`, 14 for `+=` and so on.
    pub nags: Vec<u16>,
    /// The time left after the move, from `%clk`.
    pub clock: Option<Duration>,
    /// The time that the move took, from `%emt`.
    pub elapsed: Option<Duration>,
    /// From `%eval`.
    pub eval: Option<Eval>,
    /// From `%cal` and `%csl`.
    pub arrows: Vec<Arrow>,
    comment: String,
    comment_before: String,
}

/// The signs that stand for NAGs. Of two that begin alike, the longer comes first.
#[rustfmt::skip]
const SIGNS: [(&str, u16); 40] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("!", 1), ("?", 2), ("□", 7), ("+/=", 14), ("=/+", 15), ("+/-", 16), ("-/+", 17),
    ("+--", 20), ("=/∞", 44), ("+=", 14), ("=+", 15), ("+-", 18), ("-+", 19), ("=", 10),
    ("∞", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("⨀", 22), ("⟳", 32), ("↑", 36),
    ("→", 40), ("⇆", 132), ("∆", 140), ("Δ", 140), ("⌓", 142), ("RR", 145), ("TN", 146),
    ("N", 146), ("D", 201), ("<=>", 132),
];

impl Annotations {
    /// The comment after the move, without the commands that have fields here.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// The comment before the move, such as one that opens a variation.
    pub fn comment_before(&self) -> &str {
        &self.comment_before
    }

    /// Replaces the comment. A command in `text` sets its field, as when a game is read.
    pub fn set_comment(&mut self, text: &str) {
        let (text, mut found) = (on_one_line(text), Self::default());
        let (mut rest, mut comment) = (text.as_str(), String::new());
        while let Some((before, inside)) = rest.split_once("[%")
            && let Some((command, after)) = inside.split_once(']')
        {
            if found.take_command(command).is_some() {
                comment.extend([
                    before,
                    if before.is_empty() && comment.is_empty() { "" } else { " " },
                ]);
            } else {
                comment += &rest[..rest.len() - after.len()];
            }
            rest = after;
        }
        comment += rest;
        self.comment = on_one_line(&comment);
        self.clock = found.clock.or(self.clock);
        self.elapsed = found.elapsed.or(self.elapsed);
        self.eval = found.eval.or(self.eval);
        if !found.arrows.is_empty() {
            self.arrows = found.arrows;
        }
    }

    /// Replaces the comment before the move. Commands in it stay text. A tree's root has no move, so
    /// there it is read back as part of the other comment.
    pub fn set_comment_before(&mut self, text: &str) {
        self.comment_before = on_one_line(text);
    }

    /// Fails on a command that is unknown, faulty, or the second of its kind. That one stays text.
    fn take_command(&mut self, command: &str) -> Option<()> {
        let (name, value) = command.split_once(' ')?;
        let value = value.trim();
        match name {
            "clk" if self.clock.is_none() => self.clock = Some(read_time(value)?),
            "emt" if self.elapsed.is_none() => self.elapsed = Some(read_time(value)?),
            "eval" if self.eval.is_none() => self.eval = Some(Eval::read(value)?),
            "cal" | "csl" => {
                let arrows = value.split(',').map(|arrow| Arrow::read(arrow.trim()));
                self.arrows.extend(arrows.collect::<Option<Vec<_>>>()?);
            }
            _ => return None,
        }
        Some(())
    }

    /// The fields as commands, in the order in which Lichess has them.
    pub(super) fn commands(&self) -> impl Iterator<Item = String> {
        let runs = self.arrows.chunk_by(|a, b| a.is_square() == b.is_square()).map(|run| {
            let arrows: Vec<String> = run.iter().map(|arrow| arrow.written()).collect();
            format!("[%{} {}]", if run[0].is_square() { "csl" } else { "cal" }, arrows.join(","))
        });
        (self.eval.map(|eval| format!("[%eval {eval}]")).into_iter())
            .chain(self.clock.map(|time| format!("[%clk {}]", Time(time))))
            .chain(self.elapsed.map(|time| format!("[%emt {}]", Time(time))))
            .chain(runs)
    }
}

/// The NAGs for signs such as `!?` or `!+=`. There are none unless all of the word is such signs.
pub(super) fn nags_of(word: &str) -> Vec<u16> {
    let (mut rest, mut nags) = (word.trim_matches(['.', ':']), Vec::new());
    while !rest.is_empty() {
        let Some(&(sign, nag)) = SIGNS.iter().find(|known| rest.starts_with(known.0)) else {
            return Vec::new();
        };
        nags.push(nag);
        rest = &rest[sign.len()..];
    }
    nags
}

/// Whether PGN has no room for `c` within a comment or a tag. A reader would drop a byte-order mark.
pub(super) fn is_unwritable(c: char) -> bool {
    c.is_control() || c == '\u{feff}'
}

fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c| c == ' ' || is_unwritable(c)).filter(|word| !word.is_empty()) {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}
