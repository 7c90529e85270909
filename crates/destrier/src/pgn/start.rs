//! The position that a game's tags make it start from.

use rustc_hash::FxHashMap;

use super::tags::Tags;
use crate::notation::Catalog;
use crate::rules::{Position, Variant};
use crate::{Error, Result, Warning};

const MAX_KNOWN: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Starts {
    catalog: Option<Catalog>,
    default: Option<Variant>,
    /// What each `Variant` tag has meant: building a variant costs as much as many games.
    known: FxHashMap<String, Result<Variant>>,
}

impl Starts {
    pub fn set_catalog(&mut self, catalog: Catalog) {
        self.catalog = Some(catalog);
        self.known.clear();
    }

    pub fn set_default(&mut self, variant: Variant) {
        self.default = Some(variant);
    }

    pub fn of(&mut self, tags: &Tags) -> Result<(Position, Vec<Warning>)> {
        let variant = self.variant(only(tags, "Variant")?)?;
        match only(tags, "FEN")? {
            Some(fen) => Position::from_fen_with_warnings(&variant, fen)
                .map_err(|error| error.context("its FEN tag")),
            None => Ok((variant.start(), Vec::new())),
        }
    }

    fn variant(&mut self, tag: Option<&str>) -> Result<Variant> {
        let Some(name) = tag.filter(|name| !name.eq_ignore_ascii_case("From Position")) else {
            return Ok(self.default.get_or_insert_with(Variant::chess).clone());
        };
        if let Some(known) = self.known.get(name) {
            return known.clone();
        }
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        let variant = self.catalog.get_or_insert_with(Catalog::builtin).get(name);
        if name.len() < 100 {
            self.known.insert(name.to_owned(), variant.clone());
        }
        variant
    }
}

/// The value of a tag that must not have two. An empty or unknown value counts as none.
fn only<'a>(tags: &'a Tags, name: &str) -> Result<Option<&'a str>> {
    let mut values = tags.named(name).map(str::trim).filter(|value| !["", "?"].contains(value));
    let first = values.next();
    if values.any(|other| Some(other) != first) {
        return Err(Error::malformed(format!("it has two {name} tags that differ")));
    }
    Ok(first)
}
