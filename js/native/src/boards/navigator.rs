//! What only a piece on a board answers, beside the questions of its `Router`.

use destrier::draw::Diagram;
use destrier::{Side, Square, plan};
use wasm_bindgen::prelude::*;

use super::board::Board;
use super::graph::Graph;
use crate::convert::{places, spaced, spaced_distances};
use crate::failure::Fallible;
use crate::router::Router;

#[wasm_bindgen]
pub struct Navigator(destrier::Navigator);

fn scene(
    router: &plan::Router,
    starts: &[Square],
    route: Vec<Square>,
) -> destrier::Result<Diagram> {
    let (piece, board) = (router.piece(starts[0])?, router.board());
    let stand = |diagram: Diagram, &start| diagram.with_piece(start, &piece, Side::White);
    match route.is_empty() {
        true => Ok(starts.iter().fold(Diagram::board(board), stand)),
        false => Diagram::route(&piece, board, route),
    }
}

#[wasm_bindgen]
impl Navigator {
    #[wasm_bindgen(constructor)]
    pub fn new(betza: &str, board: &Board) -> Fallible<Self> {
        Ok(Self(destrier::Navigator::new(betza.parse()?, board.0.clone())?))
    }

    pub fn router(&self) -> Router {
        Router { inner: plan::Router::on_board(self.0.clone()), scene }
    }

    pub fn graph(&self) -> Graph {
        Graph(destrier::graph::Graph::new(&self.0))
    }

    pub fn neighbors(&self, square: &str) -> Fallible<String> {
        let board = self.0.board();
        spaced(self.0.neighbors(board.parse_square(square)?)?, board.style_for(square))
    }

    /// A list of one square goes with each square of the other.
    pub fn distances(&self, starts: Vec<String>, targets: Vec<String>) -> Fallible<String> {
        let (starts, targets) =
            (places(self.0.board(), &starts)?, places(self.0.board(), &targets)?);
        let pairs = starts.iter().copied().cycle().zip(targets.iter().copied().cycle());
        let pairs = Vec::from_iter(pairs.take(starts.len().max(targets.len())));
        Ok(spaced_distances(self.0.distances(&pairs).into_iter().collect::<Result<Vec<_>, _>>()?))
    }
}
