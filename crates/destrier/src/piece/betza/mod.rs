//! Betza notation. `docs/pieces.md` states what each letter means.
//!
//! A new gait needs its letter in `Gait::of_letter`. The compiler then stops at each match that must
//! know it, down to its paths in `path/of_step.rs`, from which everything else follows.

mod atom;
mod bent;
mod cursor;
mod directions;
mod modifiers;
mod read;
mod write;

pub(super) use atom::read_pair;
pub(super) use read::read;
pub(super) use write::write;

use crate::{Error, Result};

pub(super) const MAX_BYTES: usize = 1024;

/// The letters that stand for one leap. The first letter of a leap is the one that is written.
const ATOMS: [(char, (i64, i64)); 11] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
    ('L', (3, 1)),
    ('J', (3, 2)),
];

pub(super) fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_BYTES {
        return Err(Error::limit("the piece is past the limit of 1 KiB (1024 bytes) of Betza")
            .with_help("leave out repeated atoms, or give it fewer leaps"));
    }
    Ok(())
}
