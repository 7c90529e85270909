//! Progress on a terminal.

use std::io::{self, IsTerminal, Read};
use std::time::{Duration, Instant};

use destrier::graph::Graph;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Fallible;
use crate::output::Output;

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);

/// A bar on standard error, if that is a terminal. It is wiped away when this is dropped.
#[derive(Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    /// Counts bytes, out of `total` if that is known.
    pub fn bytes(total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {percent:>3}% of {total_bytes}, {eta} left",
            None => "{spinner} {bytes} read in {elapsed}",
        };
        match ProgressStyle::with_template(template) {
            Ok(style) if io::stderr().is_terminal() => {
                Self(total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style))
            }
            _ => Self::hidden(),
        }
    }

    /// A bar for work on a graph, which has to be [watched](Self::watch).
    pub fn fraction() -> Self {
        match ProgressStyle::with_template("{wide_bar} {percent:>3}% in {elapsed}") {
            Ok(style) if io::stderr().is_terminal() => {
                Self(ProgressBar::new(1000).with_style(style))
            }
            _ => Self::hidden(),
        }
    }

    /// A graph whose work moves the bar.
    pub fn watch(&self, graph: Graph) -> Graph {
        let (bar, start) = (self.0.clone(), Instant::now());
        graph.with_progress(move |share| {
            if start.elapsed() > QUIET {
                bar.set_position((share * 1000.0) as u64);
            }
        })
    }

    /// A reader that moves the bar.
    pub fn follow<R: Read>(&self, reader: R) -> impl Read + use<R> {
        self.0.wrap_read(reader)
    }

    /// Takes the bar away while `print` writes to the terminal.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    /// [Prints](Output::lines) users' text, with the bar out of its way.
    pub fn print(&self, lines: &[u8], out: &mut Output) -> Fallible {
        if out.terminal { self.above(|| out.lines(lines)) } else { out.lines(lines) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
