//! Variants, and the catalogs that they come from.

use destrier::{input, notation, rules};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{json, texts};
use crate::failure::{Fallible, warn};

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Fallible<String> {
    Ok(input::decode(bytes)?)
}

#[wasm_bindgen]
pub struct Catalog(pub(crate) notation::Catalog);

#[wasm_bindgen]
impl Catalog {
    #[wasm_bindgen(constructor)]
    pub fn new(ini: Option<String>) -> Fallible<Self> {
        let catalog = ini.map(|ini| notation::Catalog::from_ini(&ini)).transpose()?;
        let catalog = catalog.unwrap_or_default();
        warn(catalog.warnings());
        Ok(Self(catalog))
    }

    pub fn warnings(&self) -> String {
        json(&texts(self.0.warnings()))
    }

    /// Those that are refused too.
    pub fn names(&self) -> String {
        json(&texts(self.0.names()))
    }

    pub fn get(&self, name: &str, chess960: bool) -> Fallible<Variant> {
        let variant = self.0.get(name)?;
        warn(variant.warnings());
        Ok(Variant(if chess960 { variant.with_chess960() } else { variant }))
    }

    pub fn refusal(&self, name: &str) -> Option<String> {
        self.0.get(name).err().map(|error| format!("{error:#}"))
    }
}

#[wasm_bindgen]
pub struct Variant(pub(crate) rules::Variant);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PieceType<'a> {
    letter: String,
    name: &'a str,
    piece: String,
    royal: bool,
    local_name: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Description<'a> {
    name: &'a str,
    files: u32,
    ranks: u32,
    chess960: bool,
    starting_fen: String,
    piece_types: Vec<PieceType<'a>>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Variant {
    pub fn describe(&self) -> String {
        let piece_types = self.0.piece_types().iter().map(|kind| PieceType {
            letter: kind.role().to_string(),
            name: kind.name(),
            piece: kind.piece().to_string(),
            royal: kind.is_royal(),
            local_name: kind.local_name(),
        });
        json(&Description {
            name: self.0.name(),
            files: self.0.files(),
            ranks: self.0.ranks(),
            chess960: self.0.is_chess960(),
            starting_fen: self.0.start().fen(),
            piece_types: piece_types.collect(),
            warnings: texts(self.0.warnings()),
        })
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    pub fn chess960_fen(&self, number: u32) -> Fallible<String> {
        Ok(self.0.chess960_start(number)?.full_fen())
    }
}
