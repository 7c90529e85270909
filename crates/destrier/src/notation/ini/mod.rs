//! Fairy-Stockfish's `variants.ini`. `docs/variants.md` lists the keys.
//!
//! `source` splits the text into sections and lines, and `lookup` finds each line's key among
//! `keys` and `pieces`. A [`Draft`] then applies the sections of a variant, oldest ancestor first,
//! while `review` collects warnings.
//!
//! A new key needs a field in `Rules`, a row in `keys::KEYS` and an entry in `docs/variants.md`. If it
//! has no effect without another rule, it also needs a row in `review_refinements`.

mod builder;
mod draft;
mod keys;
mod look;
mod lookup;
mod pieces;
mod review;
mod source;
mod value;

pub(super) use draft::Draft;
pub(super) use source::{Section, Source};
