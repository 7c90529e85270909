//! The tags of a game as they are written: the usual seven first, and true to its start position.

use super::annotations::is_unwritable;
use super::dialect::{implied_variant, is_from_position};
use super::score::Score;
use super::tag_pair;
use crate::rules::{Position, Variant};
use crate::text::quoted;
use crate::{Error, Result};

/// The tags that every game has, each with the value that says that nothing is known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header(Vec<(String, String)>);

impl Header {
    /// The header of a game that was read with these `tags`, and whose moves end in `result`.
    pub fn new<'a>(
        start: &Position,
        tags: impl IntoIterator<Item = (&'a str, &'a str)>,
        result: Option<&str>,
    ) -> Self {
        let mut others: Vec<(&str, &str)> = tags.into_iter().collect();
        // The moves are written anew, so the tag that says how they were written is out of date.
        others.retain(|tag| !names_notation(start, tag.0));
        let roster = ROSTER.map(|(name, unknown)| {
            let at = (others.iter().position(|tag| tag.0 == name))
                .or_else(|| others.iter().position(|tag| tag.0.eq_ignore_ascii_case(name)));
            (name, at.map_or(unknown, |at| others.remove(at).1))
        });
        let tags = roster.into_iter().chain(others);
        let mut header = Self(tags.map(|(name, value)| (name.into(), writable(value))).collect());
        header.settle_result(result);
        header.state_start(start);
        header
    }

    /// The `Result` tag is used if it is a score, and otherwise the result after the moves.
    fn settle_result(&mut self, after_moves: Option<&str>) {
        let tidy =
            |text: &str| Some(Score::read(text.trim())?.standard().unwrap_or(text).to_owned());
        if let Some(result) = self.get("Result").and_then(tidy).or_else(|| tidy(after_moves?)) {
            self.put("Result", &result);
        }
    }

    /// Makes sure that the tags lead a reader to `start`, whatever options it was read with.
    fn state_start(&mut self, start: &Position) {
        let variant = start.variant();
        if let Some(name) = better_name(variant, self.known("Variant")) {
            self.put("Variant", &name);
        }
        self.overrule_implied_variant(variant);
        let fen = start.full_fen();
        // One that is whole and sound stays as it was written.
        let will_do = |written: &str| {
            written.split(' ').count() == fen.split(' ').count()
                && !written.contains(|c: char| c == ';' || c.is_whitespace() && c != ' ')
                && Position::from_fen_with_warnings(variant, written)
                    .is_ok_and(|it| it.1.is_empty())
        };
        let written = self.known("FEN");
        if written.is_some() || variant.is_chess960() || *start != variant.start() {
            let fen = written.filter(|written| will_do(written)).unwrap_or(&fen).to_owned();
            self.put("SetUp", "1");
            self.put("FEN", &fen);
        } else {
            self.0.retain(|tag| !(tag.0.eq_ignore_ascii_case("SetUp") && tag.1.trim() == "1"));
        }
    }

    /// Names even chess, where another tag would lead a reader to shogi or xiangqi.
    fn overrule_implied_variant(&mut self, variant: &Variant) {
        let is_unnamed = self.known("Variant").is_none_or(is_from_position);
        if is_unnamed && self.iter().any(|tag| implied_variant(tag).is_some()) {
            self.put("Variant", variant.name());
        }
    }

    /// Takes back what the tags say of how the game ended.
    pub fn reset_ending(&mut self) {
        self.put("Result", "*");
        self.0.retain(|tag| {
            !["PlyCount", "Termination"].iter().any(|it| it.eq_ignore_ascii_case(&tag.0))
        });
    }

    /// Whether a tag that follows from the game could have `value`.
    fn agrees(&self, start: &Position, name: &str, value: &str) -> bool {
        let names_variant = || {
            let name = value.strip_suffix("960").filter(|name| !name.eq_ignore_ascii_case("chess"));
            let named = Variant::builtin(name.unwrap_or(value));
            is_from_position(value)
                || named.is_ok_and(|named| {
                    let ours = start.variant();
                    named.name() == ours.name() || (named.is_chess960() && ours.is_chess960())
                })
        };
        self.get(name) == Some(value)
            || match &*name.to_ascii_lowercase() {
                "fen" => Position::from_fen(start.variant(), value).as_ref() == Ok(start),
                "variant" => names_variant(),
                "setup" => value == if self.known("FEN").is_some() { "1" } else { "0" },
                _ => true,
            }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    fn known(&self, name: &str) -> Option<&str> {
        let named = self.iter().filter(|tag| tag.0.eq_ignore_ascii_case(name));
        named.map(|tag| tag.1.trim()).find(|value| !["", "?"].contains(value))
    }

    /// What ends the moves.
    pub fn result(&self) -> &'static str {
        self.get("Result").and_then(|text| Score::read(text)?.standard()).unwrap_or("*")
    }

    /// Sets a tag at a user's request, or with no `value` removes it.
    pub fn set(&mut self, start: &Position, name: &str, value: Option<&str>) -> Result<()> {
        let is_named = |other: &str| other.eq_ignore_ascii_case(name);
        if !tag_pair::is_name(name) {
            return Err(Error::invalid(format!("{} cannot be the name of a tag", quoted(name)))
                .with_help("use letters, digits and underscores"));
        } else if ["Variant", "FEN", "SetUp"].into_iter().any(is_named)
            || names_notation(start, name)
        {
            if value.is_some_and(|value| self.agrees(start, name, value)) {
                return Ok(());
            }
            return Err(Error::invalid(format!("the {name} tag follows from the game itself"))
                .with_help("make a game from the position that you want"));
        }
        let unknown = ROSTER.iter().find(|tag| is_named(tag.0)).map(|tag| tag.1);
        match value.or(unknown) {
            Some(value) => self.put(name, &writable(value)),
            None => self.0.retain(|tag| !is_named(&tag.0)),
        }
        self.settle_result(None);
        self.overrule_implied_variant(start.variant());
        Ok(())
    }

    /// Gives a tag `value`, and no other.
    fn put(&mut self, name: &str, value: &str) {
        let mut is_new = true;
        self.0.retain_mut(|tag| {
            !tag.0.eq_ignore_ascii_case(name) || {
                value.clone_into(&mut tag.1);
                std::mem::take(&mut is_new)
            }
        });
        self.0.extend(is_new.then(|| (name.to_owned(), value.to_owned())));
    }
}

/// The value that the `Variant` tag needs, unless the one that is `written` will do.
fn better_name(variant: &Variant, written: Option<&str>) -> Option<String> {
    let is_shuffled = variant.is_chess960() && !variant.rules().chess960;
    let will_do = |name: &str| {
        !is_from_position(name)
            && (!is_shuffled || name.ends_with("960") || name.starts_with("wild/"))
    };
    match (variant.name(), is_shuffled) {
        _ if written.is_some_and(will_do) => None,
        (name, false) => (name != DEFAULT_VARIANT).then(|| name.to_owned()),
        (DEFAULT_VARIANT, true) => Some("Chess960".to_owned()),
        (name, true) => Some(format!("{name}960")),
    }
}

/// What a game without a `Variant` tag is played as.
const DEFAULT_VARIANT: &str = "chess";

/// Whether `tag` says how the moves of such a game are written.
fn names_notation(start: &Position, tag: &str) -> bool {
    tag.eq_ignore_ascii_case("Format") && start.variant().ruleset().is_like_xiangqi()
}

fn writable(value: &str) -> String {
    value.replace(is_unwritable, " ")
}
