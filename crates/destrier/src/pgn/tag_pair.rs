//! Reading one tag pair, such as `[Round "1"]`.

use memchr::{memchr_iter, memchr2};

/// The most lines that one tag pair may be spread over.
const MAX_LINES: usize = 8;

const OPENING_QUOTES: [char; 3] = ['"', '“', '„'];
pub(super) const CLOSING_QUOTES: [char; 3] = ['"', '”', '“'];

/// One tag pair as it is written.
pub(super) struct TagPair<'a> {
    pub name: &'a str,
    /// With its escapes and line breaks.
    pub value: &'a str,
    pub is_quoted: bool,
    /// The bytes from its first bracket to its end.
    pub length: usize,
}

/// Reads the tag pair at the start of `text`, if it is closed on its first line so that no later
/// text can change it. Nearly all are.
#[inline]
pub(super) fn read_closed(text: &str) -> Option<TagPair<'_>> {
    read_on_one_line(text)
        .filter(|tag| text[..tag.length].ends_with(']') && !tag.value.ends_with('\\'))
}

/// The length of the lines that a tag pair at the start of `text` can reach, if all are there.
pub(super) fn greatest_length(text: &str) -> Option<usize> {
    memchr_iter(b'\n', text.as_bytes()).nth(MAX_LINES - 1)
}

/// Reads the tag pair at the start of `lines`, which are cut at its [`greatest_length`].
pub(super) fn read(lines: &str) -> Option<TagPair<'_>> {
    read_over_lines(lines).or_else(|| read_on_one_line(lines))
}

/// How much of `lines` belongs to a bracket that begins no tag pair. That is its line, and the next
/// ones if it is closed there, so that the rest of its value is not taken for moves.
pub(super) fn faulty_length(lines: &str) -> usize {
    let paragraph = lines.split_once("\n\n").map_or(lines, |(first, _)| first);
    let bracket = paragraph[1..].find(['[', ']']).map(|distance| 1 + distance);
    let last = bracket.filter(|&at| paragraph[at..].starts_with(']')).unwrap_or(0);
    paragraph[last..].find('\n').map_or(paragraph.len(), |distance| last + distance)
}

/// The start of the first line of `text`, other than its first, that begins a tag pair in quotes.
pub(super) fn next_line_with_tag(text: &str) -> Option<usize> {
    memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1).find(|&start| {
        let rest = text[start..].trim_start_matches([' ', '\t']);
        let lines = || &rest[..greatest_length(rest).unwrap_or(rest.len())];
        rest.starts_with('[') && read(lines()).is_some_and(|tag| tag.is_quoted)
    })
}

pub(super) fn is_name(text: &str) -> bool {
    split_name(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// Adds a tag pair as a line of its own. `value` has no line break.
pub(super) fn write(name: &str, value: &str, out: &mut String) {
    out.extend(["[", name, " \""]);
    for (at, c) in value.char_indices() {
        // A curly quote would end the value only before a bracket.
        let ends_value = || value[at + c.len_utf8()..].trim_start().starts_with(']');
        if matches!(c, '\\' | '"') || (CLOSING_QUOTES.contains(&c) && ends_value()) {
            out.push('\\');
        }
        out.push(c);
    }
    *out += "\"]\n";
}

/// The name at the start of `text`, and the text after it.
#[inline(always)]
fn split_name(text: &str) -> Option<(&str, &str)> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+#=:".contains(byte);
    let (name, rest) = text.split_at(text.bytes().take_while(is_in_name).count());
    name.starts_with(|c: char| c.is_ascii_alphanumeric()).then_some((name, rest))
}

/// Reads a tag pair that may have line breaks anywhere. Without the end of a line to go by, its
/// quotes, escapes and brackets must all be in order.
fn read_over_lines(text: &str) -> Option<TagPair<'_>> {
    let (name, rest) = split_name(text.strip_prefix('[')?.trim_start())?;
    let inside = rest.trim_start().strip_prefix(OPENING_QUOTES)?;
    let (end, quote) =
        inside.match_indices(CLOSING_QUOTES).find(|&(at, _)| !ends_in_escape(&inside[..at]))?;
    let after = inside[end + quote.len()..].trim_start().strip_prefix(']')?;
    Some(TagPair { name, value: &inside[..end], is_quoted: true, length: text.len() - after.len() })
}

/// Reads a tag pair within one line. Quotes in the value need no backslash, the quotes around it
/// may be curly or missing, and the last bracket may be missing at the end of the line.
fn read_on_one_line(text: &str) -> Option<TagPair<'_>> {
    let (name, rest) = split_name(text.strip_prefix('[')?.trim_start_matches([' ', '\t']))?;
    let rest = rest.trim_start_matches([' ', '\t', '\u{a0}']);
    let tag = |value, is_quoted, length| TagPair { name, value, is_quoted, length };
    let Some(inside) = rest.strip_prefix(OPENING_QUOTES) else {
        let end = memchr2(b']', b'\n', rest.as_bytes()).filter(|&end| &rest[end..=end] == "]")?;
        let value = rest[..end].trim().trim_matches('\'');
        return Some(tag(value, false, text.len() - rest.len() + end + 1));
    };
    // The value ends at the first quote that stands before a bracket or the end of the line.
    let (mut from, mut last_resort) = (0, None);
    loop {
        let distance = memchr2(b']', b'\n', &inside.as_bytes()[from..]);
        let end = distance.map_or(inside.len(), |distance| from + distance);
        let is_bracket = inside[end..].starts_with(']');
        let length = text.len() - inside.len() + end + usize::from(is_bracket);
        if let Some(value) = inside[..end].trim_end().strip_suffix(CLOSING_QUOTES) {
            if !ends_in_escape(value) {
                return Some(tag(value, true, length));
            }
            // With no later quote, the backslash was part of the value, as in "C:\".
            last_resort = Some(tag(value, true, length));
        }
        if !is_bracket {
            return last_resort;
        }
        from = end + 1;
    }
}

/// Whether `text` ends in a backslash that is not itself escaped.
fn ends_in_escape(text: &str) -> bool {
    text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}
