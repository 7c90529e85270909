//! The keys of variants.ini, for a variant that is made in code.

use super::draft::Draft;
use super::lookup::Key;
use super::source::Setting;
use super::value::Value;
use crate::rules::VariantBuilder;
use crate::{Error, ErrorKind};

impl VariantBuilder {
    /// Sets any rule by its key and value in variants.ini, which `docs/variants.md` lists. The
    /// pieces that the value names must have been added.
    ///
    /// The board's size, the pieces, their mobility regions and the start position are not set this
    /// way, but by their own methods.
    ///
    /// ```
    /// use destrier::rules::Variant;
    ///
    /// let variant = Variant::chess()
    ///     .to_builder("greedy-griffins")
    ///     .without('Q')
    ///     .piece('G', "griffin", "[F?R]".parse()?)
    ///     .set("mustCapture", "true")
    ///     .build("4k3/8/8/1p6/8/8/8/G3K3 w")?;
    /// assert_eq!(variant.start().legal_moves().len(), 1);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn set(self, key: &str, value: &str) -> Self {
        self.attempt(|builder| {
            let setting = Setting { key, value: value.trim(), line: None };
            let found = Key::find(key).ok_or_else(|| Key::unknown(key))?;
            let method = match found {
                Key::Piece(_) => Some("piece, king, pawn, soldier or janggi_cannon"),
                Key::Mobility(..) => Some("mobility_region"),
                _ if found.has_stem("maxFile") || found.has_stem("maxRank") => {
                    Some("Variant::builder")
                }
                // It means nothing without the `doubleStepRank` of the same section.
                _ if found.has_stem("doubleStepRankMin") => Some("double_step_region"),
                _ if found.has_stem("startFen") => Some("build"),
                Key::Unsupported(name) if !Value(setting.value).is_off() => {
                    return Err(Error::new(
                        ErrorKind::Unsupported,
                        format!("{name} is not supported"),
                    ));
                }
                _ => None,
            };
            if let Some(method) = method {
                return Err(Error::invalid(format!("in a builder, {key} is set by {method}")));
            }
            let mut draft = Draft::new();
            draft.definition = builder.definition.clone();
            draft.set(found, &setting).map_err(|error| setting.fault(error))?;
            draft.apply_double_step_switch();
            builder.definition = draft.definition;
            builder.warnings.extend(draft.warnings);
            Ok(())
        })
    }
}
