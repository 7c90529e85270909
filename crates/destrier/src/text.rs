//! Users' text inside messages.

use std::borrow::Cow;

/// Makes text safe to show on a terminal.
///
/// Control characters, and the marks that reorder bidirectional text, become visible escapes.
///
/// ```
/// assert_eq!(destrier::printable("red\x1b[31m"), "red\\u{1b}[31m");
/// assert_eq!(destrier::printable("a\u{200f}\u{2028}"), "a\\u{200f}\\u{2028}");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_active(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

fn is_active(c: char) -> bool {
    // Unicode's Bidi_Control characters, and its separators of lines and paragraphs.
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Users' text for a message: in quotes, printable, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("'{}…'", printable(&text[..end])),
        None => format!("'{}'", printable(text)),
    }
}

/// The name that `word` is most likely a misspelling of, if any is close.
pub(crate) fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 100 {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 3).max(1);
    names
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, name)| name)
}

/// A number with its noun: "1 move", "2 moves".
pub(crate) fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
