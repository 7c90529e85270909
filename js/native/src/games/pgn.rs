//! Games from PGN files.

use destrier::pgn::{self, Ply};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::tree::Tree;
use super::variant::{Catalog, Variant};
use crate::convert::{Source, json};
use crate::failure::{Failure, Fallible, warn};

#[wasm_bindgen]
pub struct Reader(pgn::Reader<Source>);

#[wasm_bindgen]
impl Reader {
    /// With `is_certain`, `variant` is known to be that of each game, whatever its tags say.
    #[wasm_bindgen(constructor)]
    pub fn new(
        file: Source,
        catalog: &Catalog,
        variant: &Variant,
        letters: Option<String>,
        is_certain: bool,
    ) -> Fallible<Self> {
        let (catalog, variant) = (&catalog.0, &variant.0);
        let mut reader = pgn::Reader::new(file).with_catalog(catalog.clone());
        if let Some(letters) = letters {
            reader = reader.with_letters(letters.parse()?);
        }
        if is_certain {
            return Ok(Self(reader.with_variant_for_all(variant.clone())));
        }
        // A variant that was given Chess960 castling passes it on to all games.
        if variant.is_chess960() && catalog.get(variant.name()).is_ok_and(|own| !own.is_chess960())
        {
            reader = reader.with_chess960();
        }
        Ok(Self(reader.with_variant(variant.clone())))
    }

    pub fn advance(&mut self) -> Fallible<Option<Record>> {
        let record = self.0.next().transpose()?;
        warn(self.0.warnings());
        Ok(record.map(Record))
    }

    /// The one game of a text that was cut from a file, with the place that it had there.
    pub fn only(&mut self, number: f64, line: f64) -> Fallible<Record> {
        Ok(Record(self.0.find_game(1)?.with_place(number as u64, line as u64)))
    }
}

#[wasm_bindgen]
pub struct Record(pgn::Record);

/// The cells of a ply, in the order of `Ply::COLUMNS` after the game's number.
#[derive(Serialize)]
struct Row(
    usize,
    String,
    String,
    String,
    Option<f64>,
    Option<f64>,
    Option<i32>,
    Vec<u16>,
    Option<String>,
);

#[wasm_bindgen]
impl Record {
    /// Its number, line, plies and tags, and the name of its variant and whether that castles as in
    /// Chess960, unless it has no start position.
    pub fn describe(&self) -> String {
        let (record, start) = (&self.0, self.0.start().ok());
        let variant = start.as_ref().map(|it| (it.variant().name(), it.variant().is_chess960()));
        json(&(
            record.number(),
            record.line(),
            record.plies(),
            Vec::from_iter(record.tags()),
            variant,
        ))
    }

    pub fn is_in(&self, variant: &Variant) -> bool {
        self.0.start().is_ok_and(|start| *start.variant() == variant.0)
    }

    pub fn text(&self) -> String {
        self.0.text().to_owned()
    }

    pub fn game(&self, ply: Option<usize>) -> Fallible<Game> {
        Ok(Game(ply.map_or_else(|| self.0.game(), |ply| self.0.game_until(ply))?))
    }

    pub fn final_position(&self) -> Fallible<Game> {
        Ok(Game::at(self.0.final_position()?))
    }

    /// How many plies can be played, and what stops the rest.
    pub fn fault(&self) -> Option<String> {
        let (plies, fault) = match self.0.game_until_fault() {
            Ok((game, fault)) => (Some(game.moves().len()), fault?),
            Err(fault) => (None, fault),
        };
        Some(json(&(plies, Failure::from(fault))))
    }

    pub fn tree(&self, variations: bool) -> Fallible<Tree> {
        Ok(Tree::of(if variations { self.0.tree() } else { self.0.tree_without_variations() }?))
    }

    pub fn tree_until(&self, ply: usize) -> Fallible<Tree> {
        Ok(Tree::of(self.0.tree_until(ply)?))
    }

    pub fn rows(&self) -> Fallible<String> {
        let row = |ply: Ply<'_>| {
            Row(
                ply.number,
                ply.before.san(ply.played),
                ply.before.uci(ply.played),
                ply.after.fen(),
                ply.clock_seconds(),
                ply.pawns(),
                ply.mate(),
                ply.annotations.nags.clone(),
                ply.comment().map(str::to_owned),
            )
        };
        Ok(json(&Vec::from_iter(self.0.tree_without_variations()?.main_line().map(row))))
    }
}
