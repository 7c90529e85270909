//! The tag pairs of a game.

use memchr::{memchr, memchr2};

/// Names and values, in the order of the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Tags {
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

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut start = 0;
        self.ends.iter().map(move |&(name, value)| {
            let (name, value) = (name as usize, value as usize);
            (&self.text[std::mem::replace(&mut start, value)..name], &self.text[name..value])
        })
    }

    /// The values of the tags called `name`, in any letter case.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &str> {
        self.iter().filter(|tag| tag.0.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn push(&mut self, tag: &Tag<'_>) {
        self.text.push_str(tag.name);
        let name_end = self.text.len() as u32;
        let mut rest = tag.value;
        while let Some(at) = memchr(b'\\', rest.as_bytes()) {
            let is_escape = rest[at + 1..].starts_with(['"', '\\']);
            self.text.push_str(&rest[..at]);
            self.text.push_str(&rest[at + usize::from(is_escape)..][..1]);
            rest = &rest[at + 1 + usize::from(is_escape)..];
        }
        self.text.push_str(rest);
        self.ends.push((name_end, self.text.len() as u32));
    }

    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        self.text.truncate(self.ends.last().map_or(0, |&(_, end)| end as usize));
    }
}

/// One tag as it is written, with its escapes.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_quoted: bool,
    pub length: usize,
}

/// Reads the tag at the start of `text`, which must hold its first `]` or the end of its line.
///
/// Quotes within the value need no backslash, the quotes round it may be curly or missing, and the
/// last bracket may be missing at the end of a line.
pub(super) fn read(text: &str) -> Option<Tag<'_>> {
    let named = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+#=:".contains(byte);
    let (name, rest) = named.split_at(named.bytes().take_while(is_name).count());
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let rest = rest.trim_start_matches([' ', '\t', '\u{a0}']);
    let tag = |value, is_quoted, length| Tag { name, value, is_quoted, length };
    let (offset, quoted) = (text.len() - rest.len(), rest.strip_prefix(['"', '“', '„']));
    let Some(quoted) = quoted else {
        let end = memchr2(b']', b'\n', rest.as_bytes()).filter(|&end| &rest[end..=end] == "]")?;
        return Some(tag(rest[..end].trim().trim_matches('\''), false, offset + end + 1));
    };
    let (offset, mut from, mut escaped) = (text.len() - quoted.len(), 0, None);
    loop {
        let end =
            memchr2(b']', b'\n', &quoted.as_bytes()[from..]).map_or(quoted.len(), |n| from + n);
        let is_bracket = quoted[end..].starts_with(']');
        let length = offset + end + usize::from(is_bracket);
        if let Some(value) = quoted[..end].trim_end().strip_suffix(['"', '”', '“']) {
            if value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0 {
                return Some(tag(value, true, length));
            }
            // With no later quote, the backslash was part of the value, as in "C:\".
            escaped = Some(tag(value, true, length));
        }
        if !is_bracket {
            return escaped;
        }
        from = end + 1;
    }
}

/// The start of the first line of `text`, other than its first, that holds a tag in quotes.
pub(super) fn next_line_with_tag(text: &str) -> Option<usize> {
    let starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
    starts.into_iter().find(|&start| {
        read(text[start..].trim_start_matches([' ', '\t'])).is_some_and(|tag| tag.is_quoted)
    })
}
