//! One fuzz target for each parser, chosen by the variable `TARGET`. Whatever parses is also used.
//!
//! A new target needs a function, a line in `TARGET`, and a folder in `fuzz/seeds`, by which
//! `fuzz/run` finds it.

#![no_main]

mod boards;
mod games;
mod stored;

use std::io::{self, Read};
use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("TARGET").as_deref() {
    Ok("squares") => boards::squares,
    Ok("betza") => boards::betza,
    Ok("grid") => boards::grid,
    Ok("blocks") => boards::blocks,
    Ok("batch") => boards::batch,
    Ok("fen") => games::fen,
    Ok("san") => games::san,
    Ok("pgn") => games::pgn,
    Ok("tree") => games::tree,
    Ok("ini") => games::ini,
    Ok("stored") => stored::stored,
    other => panic!("TARGET must name a folder of fuzz/seeds, not {other:?}"),
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));

/// The value, after making sure that an error can be shown and leaves a terminal alone.
fn accepted<T>(result: destrier::Result<T>) -> Option<T> {
    let check = |error: destrier::Error| {
        let message = format!("{error:#}");
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    };
    result.map_err(check).ok()
}

/// A file that comes a few bytes at a time, so that characters, rows and games are split between reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.0.len() % 23);
        self.0.read(&mut buffer[..most])
    }
}
