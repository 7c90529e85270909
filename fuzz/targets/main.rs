//! One fuzz target for each parser, chosen by the variable `TARGET`. Whatever parses is also used.

#![no_main]

mod boards;
mod games;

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
