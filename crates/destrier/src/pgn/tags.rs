//! The tag pairs of a game.

use std::ops::Range;

use memchr::memchr2;

use super::tag_pair::{CLOSING_QUOTES, TagPair};

/// Names and values, in the order of the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Tags {
    /// All names and values, end to end.
    text: String,
    /// Where each name ends, and where its value does.
    ends: Vec<(u32, u32)>,
}

impl Tags {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Where each name and its value are in the text.
    fn spans(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let mut start = 0;
        self.ends.iter().map(move |&(name_end, value_end)| {
            let (name_end, value_end) = (name_end as usize, value_end as usize);
            (std::mem::replace(&mut start, value_end)..name_end, name_end..value_end)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.spans().map(|(name, value)| (&self.text[name], &self.text[value]))
    }

    /// The values of the tags called `wanted`, in any letter case.
    pub fn named(&self, wanted: &str) -> impl Iterator<Item = &str> {
        // Every game is searched several times, and the length alone rules out most names.
        self.spans()
            .filter(|(name, _)| {
                name.len() == wanted.len() && self.text[name.clone()].eq_ignore_ascii_case(wanted)
            })
            .map(|(_, value)| &self.text[value])
    }

    /// Adds a tag, with its escapes undone and a space for each line break in its value.
    pub fn push(&mut self, tag: &TagPair<'_>) {
        self.text.push_str(tag.name);
        let name_end = self.text.len() as u32;
        let mut rest = tag.value;
        while let Some(at) = memchr2(b'\\', b'\n', rest.as_bytes()) {
            let (plain, special) = rest.split_at(at);
            let (meant, after) = match special.as_bytes() {
                [b'\n', ..] => (" ", special.trim_start()),
                [b'\\', b'"' | b'\\', ..] => (&special[1..2], &special[2..]),
                _ if special[1..].starts_with(CLOSING_QUOTES) => ("", &special[1..]),
                _ => special.split_at(1),
            };
            self.text.extend([plain, meant]);
            rest = after;
        }
        self.text.push_str(rest);
        self.ends.push((name_end, self.text.len() as u32));
    }

    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        self.text.truncate(self.ends.last().map_or(0, |&(_, end)| end as usize));
    }
}
