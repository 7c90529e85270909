//! Standard output for answers, and standard error for everything else.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::AnsiColor;
use destrier::draw::TextStyle;
use destrier::printable;
use serde::{Serialize, Serializer};

use crate::failure::Fallible;

/// Buffered standard output, and what is known of where it leads.
#[derive(Debug)]
pub struct Output {
    writer: BufWriter<StdoutLock<'static>>,
    /// Whether `--json` was given.
    pub json: bool,
    /// Whether a person is looking: diagrams beside an answer appear only then.
    pub terminal: bool,
    /// Whether to use colour: on a terminal, unless `NO_COLOR` is set.
    pub color: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let stdout = io::stdout();
        let terminal = stdout.is_terminal();
        let color = terminal && AutoStream::choice(&stdout) != ColorChoice::Never;
        Self { writer: BufWriter::with_capacity(1 << 16, stdout.lock()), json, terminal, color }
    }

    pub fn line(&mut self, text: impl Display) -> Fallible {
        Ok(writeln!(self.writer, "{text}")?)
    }

    /// Writes users' text at once. On a terminal, control characters are escaped.
    pub fn lines(&mut self, text: &[u8]) -> Fallible {
        if self.terminal {
            String::from_utf8_lossy(text).lines().try_for_each(|it| self.line(printable(it)))?;
        } else {
            self.write_all(text)?;
        }
        Ok(self.flush()?)
    }

    /// The style for a diagram: in colour where that is welcome.
    pub fn text_style(&self) -> TextStyle {
        if self.color { TextStyle::Color } else { TextStyle::Plain }
    }

    /// Writes `value` as one line of JSON.
    pub fn json_line(&mut self, value: &impl Serialize) -> Fallible {
        serde_json::to_writer(&mut self.writer, value).map_err(io::Error::from)?;
        self.line("")
    }

    /// Lets the library write an answer.
    pub fn write_answer(
        &mut self,
        answer: impl FnOnce(&mut Self) -> destrier::Result<()>,
    ) -> Fallible {
        // The library's error does not tell a closed pipe from a full disk. A write that failed
        // left its bytes in the buffer, so one more try does.
        answer(self).or_else(|error| {
            self.flush()?;
            Err(error.into())
        })
    }

    pub fn finish(mut self) -> Fallible {
        Ok(self.writer.flush()?)
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A list that is written as it is produced, once.
pub struct Streamed<I>(Cell<Option<I>>);

impl<I> Streamed<I> {
    pub fn new(items: I) -> Self {
        Self(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// Reports an error. Like [`warn`] and [`note`], it takes text that is already safe for a terminal.
pub fn error(text: impl Display) {
    report(AnsiColor::Red, "error", text);
}

pub fn warn(text: impl Display) {
    report(AnsiColor::Yellow, "warning", text);
}

pub fn note(text: impl Display) {
    report(AnsiColor::Cyan, "note", text);
}

fn report(color: AnsiColor, label: &str, text: impl Display) {
    let style = color.on_default().bold();
    let line = format!("{style}{label}:{style:#} {text}\n");
    // There is nowhere left to report a failure of standard error itself.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
