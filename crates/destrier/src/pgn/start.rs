//! The position that a game's tags make it start from.

use rustc_hash::FxHashMap;

use super::dialect;
use super::tags::Tags;
use crate::notation::Catalog;
use crate::rules::{Position, Variant};
use crate::{Error, Result, Warning, WarningKind};

/// Limits on the cache, so that a file with many or long `Variant` tags takes constant memory.
const MAX_CACHED: usize = 32;
const MAX_CACHED_NAME: usize = 100;

/// The choices that a reader was given for turning tags into start positions.
#[derive(Debug, Default)]
pub(super) struct StartRules {
    catalog: Option<Catalog>,
    default: Option<Variant>,
    /// The variant of every game, whichever it names.
    fixed: Option<Variant>,
    /// Every game castles as in Chess960, whichever variant it names.
    is_chess960: bool,
    /// What each `Variant` tag has meant: building a variant costs as much as many games.
    cache: FxHashMap<String, Result<Variant>>,
}

impl StartRules {
    pub fn set_catalog(&mut self, catalog: Catalog) {
        self.catalog = Some(catalog);
        self.cache.clear();
    }

    pub fn set_default(&mut self, variant: Variant) {
        self.default = Some(variant);
    }

    pub fn set_fixed(&mut self, variant: Variant) {
        self.fixed = Some(variant);
    }

    pub fn set_chess960(&mut self) {
        self.is_chess960 = true;
    }

    /// The start position of a game with these `tags`, and what is suspect in them.
    pub fn position(&mut self, tags: &Tags) -> Result<(Position, Vec<Warning>)> {
        let name = single_value(tags, "Variant")?;
        let is_from_position = name.is_some_and(dialect::is_from_position);
        let variant = match (&self.fixed, name.filter(|_| !is_from_position)) {
            (Some(fixed), _) => fixed.clone(),
            (None, Some(name)) => self.variant_named(name).or_else(|error| {
                // The default may be a variant that no catalog has.
                self.default.clone().filter(|it| it.name().eq_ignore_ascii_case(name)).ok_or(error)
            })?,
            (None, None) => match self.implied_variant(tags) {
                Some(name) => self.variant_named(name)?,
                None => self.default.get_or_insert_with(Variant::chess).clone(),
            },
        };
        let name_needs_fen = is_from_position || (name.is_some() && variant.is_chess960());
        let variant = if self.is_chess960 { variant.with_chess960() } else { variant };
        let set_up = tags.named("SetUp").next().map(str::trim);

        let Some(fen) = single_value(tags, "FEN")? else {
            let asks_for_fen = match set_up {
                Some("1") => Some("SetUp"),
                _ => name_needs_fen.then_some("Variant"),
            };
            return Ok((variant.start(), asks_for_fen.map(missing_fen).into_iter().collect()));
        };
        let (position, mut warnings) = Position::from_fen_with_warnings(&variant, fen)
            .map_err(|error| error.context("its FEN tag"))?;
        if set_up == Some("0") && position != variant.start() {
            let message = "its SetUp tag is 0, but it is played from its FEN tag";
            warnings.push(Warning::new(WarningKind::ConflictingTags, message));
        }
        Ok((position, warnings))
    }

    /// The variant that the tags imply, unless the default is one of its family.
    fn implied_variant(&self, tags: &Tags) -> Option<&'static str> {
        let name = tags.iter().find_map(dialect::implied_variant)?;
        let is_kin = |default: &Variant| match name {
            "shogi" => default.ruleset().is_like_shogi(),
            _ => default.ruleset().is_like_xiangqi(),
        };
        (!self.default.as_ref().is_some_and(is_kin)).then_some(name)
    }

    fn variant_named(&mut self, name: &str) -> Result<Variant> {
        if let Some(cached) = self.cache.get(name) {
            return cached.clone();
        }
        if self.cache.len() == MAX_CACHED {
            self.cache.clear();
        }
        let catalog = self.catalog.get_or_insert_with(Catalog::builtin);
        // Pychess has names such as Crazyhouse960.
        let shuffled = || Some(catalog.get(name.strip_suffix("960")?).ok()?.with_chess960());
        let variant = catalog.get(name).or_else(|error| shuffled().ok_or(error));
        if name.len() < MAX_CACHED_NAME {
            self.cache.insert(name.to_owned(), variant.clone());
        }
        variant
    }
}

fn missing_fen(tag: &str) -> Warning {
    let message = format!(
        "its {tag} tag calls for a FEN tag, but it has none; it is played from the usual start"
    );
    Warning::new(WarningKind::ConflictingTags, message)
}

/// The value of a tag that must not have two. An empty or unknown value counts as none.
fn single_value<'a>(tags: &'a Tags, name: &str) -> Result<Option<&'a str>> {
    let mut values = tags.named(name).map(str::trim).filter(|value| !["", "?"].contains(value));
    let first = values.next();
    if values.any(|other| Some(other) != first) {
        return Err(Error::malformed(format!("it has two {name} tags that differ")));
    }
    Ok(first)
}
