//! A piece on a board as a graph: walks, tours and facts.

use destrier::draw::Diagram;
use destrier::graph::{self, TourKind, TourOutcome, WalkCount, Walks};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{check_listed, hexadecimal, json, modulus, optional_place, spaced};
use crate::failure::{Failure, Fallible};
use crate::picture::Picture;

#[wasm_bindgen]
pub struct Graph(pub(crate) graph::Graph);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts {
    squares: u64,
    moves: u64,
    mobility: f64,
    components: u64,
    diameter: u64,
    connected_pairs: u64,
    total_distance: u64,
    mean_distance: f64,
}

fn kind(closed: bool) -> TourKind {
    if closed { TourKind::Closed } else { TourKind::Open }
}

fn walk_count(walks: &WalkCount) -> String {
    json(&(walks.length().to_string(), hexadecimal(walks.count()), walks.ends()))
}

impl Graph {
    fn question(&self, from: &str, to: Option<String>, modulo: Option<u64>) -> Fallible<Walks> {
        let walks = self.0.walks(self.0.board().parse_square(from)?);
        let walks = optional_place(self.0.board(), to)?.into_iter().fold(walks, Walks::to);
        Ok(modulus(modulo)?.into_iter().fold(walks, Walks::modulo))
    }
}

#[wasm_bindgen]
impl Graph {
    pub fn walks(
        &self,
        from: &str,
        to: Option<String>,
        length: u64,
        modulo: Option<u64>,
    ) -> Fallible<String> {
        Ok(walk_count(&self.question(from, to, modulo)?.of_length(length)?))
    }

    pub fn walks_each(
        &self,
        from: &str,
        to: Option<String>,
        length: u64,
        modulo: Option<u64>,
    ) -> Fallible<WalkCounts> {
        Ok(WalkCounts(self.question(from, to, modulo)?.of_each_length(length)?))
    }

    pub fn walk_ends(&self, from: &str, length: u64, modulo: Option<u64>) -> Fallible<String> {
        let style = self.0.board().style_for(from);
        let ends = self.question(from, None, modulo)?.by_end(length)?;
        check_listed(ends.len() as u128)?;
        let ends =
            ends.iter().map(|(end, count)| [end.display(style).to_string(), hexadecimal(count)]);
        Ok(json(&Vec::from_iter(ends)))
    }

    pub fn walks_picture(&self, from: &str, length: u64, modulo: Option<u64>) -> Fallible<Picture> {
        Ok(Picture::new(
            Diagram::walks(&self.question(from, None, modulo)?, length)?,
            self.0.board(),
        ))
    }

    pub fn tour(&self, from: Option<String>, closed: bool) -> Fallible<Tour> {
        let outcome = self.0.tour(optional_place(self.0.board(), from)?, kind(closed))?;
        Ok(Tour { graph: self.0.clone(), outcome })
    }

    pub fn count_tours(&self, from: Option<String>, closed: bool) -> Fallible<String> {
        Ok(hexadecimal(&self.0.count_tours(optional_place(self.0.board(), from)?, kind(closed))?))
    }

    pub fn facts(&self) -> Fallible<String> {
        let facts = self.0.facts()?;
        Ok(json(&Facts {
            squares: facts.squares,
            moves: facts.moves,
            mobility: facts.mobility(),
            components: facts.components,
            diameter: facts.diameter,
            connected_pairs: facts.connected_pairs,
            total_distance: facts.total_distance,
            mean_distance: facts.mean_distance(),
        }))
    }

    pub fn squares(&self) -> Fallible<String> {
        spaced(self.0.squares()?, self.0.board().square_style())
    }

    pub fn edges(&self) -> Fallible<Vec<u32>> {
        Ok(self.0.numbered_edges()?.into_flattened())
    }

    pub fn distance_matrix(&self) -> Fallible<Vec<i32>> {
        Ok(self.0.distance_matrix()?)
    }

    pub fn picture(&self) -> Fallible<Picture> {
        Ok(Picture::new(Diagram::graph(&self.0)?, self.0.board()))
    }
}

#[wasm_bindgen]
pub struct WalkCounts(graph::WalkCounts);

#[wasm_bindgen]
impl WalkCounts {
    pub fn advance(&mut self) -> Fallible<Option<String>> {
        Ok(self.0.next().transpose()?.as_ref().map(walk_count))
    }
}

#[wasm_bindgen]
pub struct Tour {
    graph: graph::Graph,
    outcome: TourOutcome,
}

#[wasm_bindgen]
impl Tour {
    /// The squares, in the style of the square `like`.
    pub fn route(&self, like: &str) -> Fallible<Option<String>> {
        let TourOutcome::Found(tour) = &self.outcome else { return Ok(None) };
        check_listed(tour.squares().len() as u128)?;
        spaced(tour.squares(), self.graph.board().style_for(like)).map(Some)
    }

    pub fn reason(&self) -> Option<String> {
        let TourOutcome::Impossible(reason) = &self.outcome else { return None };
        Some(reason.to_string())
    }

    pub fn picture(&self) -> Fallible<Picture> {
        let (piece, board) = (self.graph.piece(), self.graph.board());
        match &self.outcome {
            TourOutcome::Found(tour) => Ok(Picture::new(Diagram::tour(piece, board, tour)?, board)),
            TourOutcome::Impossible(why) => {
                Err(Failure::invalid(format!("there is no tour: {why}")))
            }
        }
    }
}
