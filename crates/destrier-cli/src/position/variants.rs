//! `variants`.

use clap::Args;
use destrier::draw::Diagram;
use destrier::geometry::Wrap;
use destrier::printable;
use destrier::rules::Variant;
use serde::{Serialize, Serializer};

use super::args::CatalogArgs;
use crate::failure::Fallible;
use crate::output::{Output, Streamed};

/// List the variants, or show the pieces and the start of one
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  destrier variants shako
  destrier variants --variants variants.ini")]
pub struct Variants {
    /// The variant to show
    name: Option<String>,

    #[command(flatten)]
    catalog: CatalogArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    supported: bool,
    reason: Option<String>,
    #[serde(flatten)]
    definition: Option<Definition<'a>>,
}

#[derive(Serialize)]
struct Definition<'a> {
    files: u32,
    ranks: u32,
    wrap: String,
    fen: String,
    pieces: Vec<PieceJson<'a>>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct PieceJson<'a> {
    letter: String,
    name: &'a str,
    local_name: &'a str,
    betza: String,
    royal: bool,
}

impl Variants {
    pub fn run(self, out: &mut Output) -> Fallible {
        let catalog = self.catalog.catalog()?;
        if let Some(name) = &self.name {
            return show(&self.catalog.variant(&catalog, name)?, out);
        }
        // One at a time: a file can hold more variants than the memory has room for.
        let mut all = catalog.names().map(|name| Listed(name, catalog.get(name)));
        if out.json {
            return out.json_line(&Streamed::new(all));
        }
        let width = catalog.names().map(|name| name.len().min(24)).max().unwrap_or(0);
        all.try_for_each(|Listed(name, found)| {
            let about = found.as_ref().map_or_else(|reason| format!("refused: {reason}"), size);
            out.line(format_args!("{:width$}  {about}", printable(name)))
        })
    }
}

/// A name of the catalogue, with its variant or the reason for refusing it.
struct Listed<'a>(&'a str, destrier::Result<Variant>);

impl Serialize for Listed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json(self.0, self.1.as_ref()).serialize(serializer)
    }
}

fn size(variant: &Variant) -> String {
    let wrap = match variant.wrap() {
        Wrap::Neither => String::new(),
        Wrap::Both => ", files and ranks wrap".to_owned(),
        wrap => format!(", {wrap} wrap"),
    };
    format!("{}x{}{wrap}", variant.files(), variant.ranks())
}

fn json<'a>(name: &'a str, found: Result<&'a Variant, &destrier::Error>) -> Json<'a> {
    let reason = found.err().map(ToString::to_string);
    Json { name, supported: found.is_ok(), reason, definition: found.ok().map(definition) }
}

fn definition(variant: &Variant) -> Definition<'_> {
    let pieces = variant.piece_types().iter().map(|kind| PieceJson {
        letter: kind.role().to_string(),
        name: kind.name(),
        local_name: kind.local_name(),
        betza: kind.piece().to_string(),
        royal: kind.is_royal(),
    });
    Definition {
        files: variant.files(),
        ranks: variant.ranks(),
        wrap: variant.wrap().to_string(),
        fen: variant.start().fen(),
        pieces: pieces.collect(),
        warnings: variant.warnings().iter().map(ToString::to_string).collect(),
    }
}

fn show(variant: &Variant, out: &mut Output) -> Fallible {
    if out.json {
        return out.json_line(&json(variant.name(), Ok(variant)));
    }
    let Definition { fen, pieces, .. } = definition(variant);
    out.line(format_args!("{}, {}\n", printable(variant.name()), size(variant)))?;
    let width = pieces.iter().map(|piece| piece.local_name.chars().count()).max().unwrap_or(0);
    for PieceJson { letter, local_name: name, betza, royal, .. } in pieces {
        let royal = if royal { " (royal)" } else { "" };
        out.line(format_args!("{letter:2} {:width$}  {betza}{royal}", printable(name)))?;
    }
    out.line("")?;
    let style = out.text_style();
    Diagram::position(&variant.start()).write_text(&mut *out, style)?;
    out.line(format_args!("\n{fen}"))
}
