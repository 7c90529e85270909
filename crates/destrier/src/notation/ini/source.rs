//! Splitting ini text into sections, and a section into keys and values.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use crate::text::quoted;
use crate::{Error, Result, Warning, WarningKind};

/// The most warnings that are kept about one text, or about one variant.
pub(super) const MAX_WARNINGS: usize = 100;

/// The text of one file. A section's lines are read only when its variant is wanted.
#[derive(Default)]
pub(in crate::notation) struct Source {
    text: Cow<'static, str>,
    pub is_built_in: bool,
    sections: Vec<Section>,
    by_name: HashMap<String, usize>,
    by_key: HashMap<String, usize>,
    pub warnings: Vec<Warning>,
}

pub(in crate::notation) struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: u64,
    /// The bytes of the text that follow the header's line.
    body: Range<usize>,
    /// What is wrong with the header.
    fault: Option<Error>,
}

/// One `key = value`.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub key: &'a str,
    pub value: &'a str,
    /// `None` in the built-in text, whose lines mean nothing to users.
    pub line: Option<u64>,
}

impl Setting<'_> {
    pub fn fault(&self, error: Error) -> Error {
        let error = error.context(self.key);
        match self.line {
            Some(line) => error.at_line(line),
            None => error,
        }
    }
}

/// Each line without its comment and outer spaces, with the offsets of its start and its end.
fn lines(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, text.get(at..).filter(|rest| !rest.is_empty())?);
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        at = text.len().min(at + length + if rest[length..].starts_with("\r\n") { 2 } else { 1 });
        let comment = memchr::memchr2(b'#', b';', &rest.as_bytes()[..length]).unwrap_or(length);
        let blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
        Some((rest[..comment].trim_matches(blank), start..at))
    })
}

impl Source {
    pub fn built_in(text: &'static str) -> Self {
        Self { is_built_in: true, ..Self::read(Cow::Borrowed(text)).expect("a test reads it") }
    }

    pub fn read(text: Cow<'static, str>) -> Result<Self> {
        let (mut source, mut first_skipped) = (Self::default(), None);
        let mut sections: Vec<Section> = Vec::new();
        for (number, (line, span)) in (1..).zip(lines(&text)) {
            if line.starts_with('[') || (line.ends_with(']') && !line.contains('=')) {
                if let Some(last) = sections.last_mut() {
                    last.body.end = span.start;
                }
                sections.push(Section::new(line, number, span.end..text.len()));
            } else if sections.is_empty() && !line.is_empty() {
                first_skipped = first_skipped.or(Some(number));
            }
        }
        if let Some(line) = first_skipped {
            if sections.is_empty() {
                return Err(Error::malformed("there is no section, so no variant is defined")
                    .at_line(line)
                    .with_help("begin each variant with a line such as [mygame:chess]"));
            }
            source.warn(
                WarningKind::SkippedText,
                "the text before the first section is skipped".to_owned(),
                line,
            );
        }
        sections.into_iter().for_each(|section| source.add(section));
        Ok(Self { text, ..source })
    }

    fn add(&mut self, section: Section) {
        if section.name.is_empty() {
            return self.warn(
                WarningKind::SkippedText,
                "a section without a name is skipped".to_owned(),
                section.line,
            );
        }
        match self.by_name.entry(section.name.clone()) {
            Entry::Occupied(first) => {
                let (name, first) = (quoted(&section.name), self.sections[*first.get()].line);
                self.warn(
                    WarningKind::Redefined,
                    format!("{name} is skipped: line {first} has defined it"),
                    section.line,
                );
            }
            Entry::Vacant(free) => {
                free.insert(self.sections.len());
                self.by_key.entry(Self::key(&section.name)).or_insert(self.sections.len());
                self.sections.push(section);
            }
        }
    }

    fn warn(&mut self, kind: WarningKind, message: String, line: u64) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning::new(kind, message).at_line(line));
        }
    }

    /// A name in small letters, without its spaces, hyphens and underscores.
    pub fn key(name: &str) -> String {
        name.chars().filter(|c| !" -_".contains(*c)).flat_map(char::to_lowercase).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| section.name.as_str())
    }

    pub fn exactly(&self, name: &str) -> Option<&Section> {
        self.by_name.get(name).map(|&at| &self.sections[at])
    }

    pub fn loosely(&self, name: &str) -> Option<&Section> {
        self.by_key.get(&Self::key(name)).map(|&at| &self.sections[at])
    }

    /// Gives `error` its line, unless that is in the built-in text.
    pub fn place(&self, error: Error, line: u64) -> Error {
        if self.is_built_in { error } else { error.at_line(line) }
    }

    /// The name and the start position of each section that has one of its own.
    pub fn starts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sections.iter().filter_map(|section| {
            let settings = self.settings(section).ok()?;
            let start = settings.iter().find(|setting| setting.key == "startFen")?;
            Some((section.name.as_str(), start.value))
        })
    }

    pub(super) fn settings(&self, section: &Section) -> Result<Vec<Setting<'_>>> {
        if let Some(fault) = &section.fault {
            return Err(fault.clone());
        }
        let numbered = (section.line + 1..).zip(lines(&self.text[section.body.clone()]));
        let settings =
            numbered.filter(|(_, (line, _))| !line.is_empty()).map(|(number, (line, _))| {
                let (key, value) = line.split_once('=').ok_or_else(|| {
                    let error =
                        Error::malformed(format!("{} has no '='", quoted(line))).at_line(number);
                    error.with_help("write key = value, as in doubleStep = false")
                })?;
                let value = value.trim();
                let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                let line = (!self.is_built_in).then_some(number);
                Ok(Setting { key: key.trim(), value: unquoted.unwrap_or(value), line })
            });
        settings.collect()
    }
}

impl Section {
    fn new(header: &str, line: u64, body: Range<usize>) -> Self {
        let inside = header.trim_start_matches('[').split(']').next().unwrap_or_default();
        let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
        let fault = (header.len() != inside.len() + 2
            || !header.starts_with('[')
            || !header.ends_with(']'))
        .then(|| {
            Error::malformed(format!("{} is not a section header", quoted(header)))
                .at_line(line)
                .with_help("write [name] or [name:parent] on a line of its own")
        });
        let parent = Some(parent.trim().to_owned()).filter(|parent| !parent.is_empty());
        Self { name: name.trim().to_owned(), parent, line, body, fault }
    }
}
