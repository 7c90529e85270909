//! Fairy-Stockfish's `variants.ini`. `docs/variants.md` lists the keys.

mod draft;
mod keys;
mod pieces;
mod source;
mod value;

pub(super) use draft::Draft;
pub(super) use source::{Section, Source};
