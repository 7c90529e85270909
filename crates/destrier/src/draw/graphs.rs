//! Diagrams of many routes, of walks, and of all moves on a board.

use rustc_hash::FxHashMap;

use super::{Diagram, MAX_MOVES, Values};
use crate::graph::{Graph, Walks};
use crate::sort::Sort;
use crate::text::counted;
use crate::{Error, Result, Square};

/// On a larger board a square is a pixel or less, so the few that routes stop on would not be seen.
const MAX_SHADED_SIDE: u64 = 1024;

impl Diagram {
    /// A heat map of how many of the `walks` with `length` moves end on each square.
    ///
    /// # Errors
    /// As for [`Walks::by_end`].
    pub fn walks(walks: &Walks, length: u64) -> Result<Self> {
        let question = walks.question();
        let mut caption = format!("Walks of {} that end on each square", counted(length, "move"));
        caption.extend(question.modulus.map(|modulus| format!(", modulo {modulus}")));
        let values = Values::counts(walks.by_end(length)?)?.with_caption(caption);
        let diagram = Self::route(question.graph.piece(), question.graph.board(), [question.from])?;
        let diagram = diagram.with_route([]).with_values(values);
        Ok(question.to.into_iter().fold(diagram, Self::with_target))
    }

    /// A whole board with every move of its piece.
    ///
    /// # Errors
    /// The board is infinite, or there are more than 10^6 moves.
    pub fn graph(graph: &Graph) -> Result<Self> {
        let moves: Vec<_> = graph.edges()?.take(MAX_MOVES + 1).collect::<Result<_>>()?;
        if moves.len() > MAX_MOVES {
            return Err(too_many_moves().with_help("use a smaller board"));
        }
        Ok(Self::board(graph.board()).with_piece_name(graph.piece()).with_arrows(moves))
    }

    /// Adds the moves of all `routes` as arrows, and shades each square by how many of them stop on
    /// it, unless the diagram is over 1,024 squares a side. If there are any, they replace an earlier
    /// route.
    ///
    /// # Errors
    /// One of them is an error, or they have more than 10^6 moves in all.
    pub fn with_routes(
        self,
        routes: impl IntoIterator<Item = Result<Vec<Square>>>,
    ) -> Result<Self> {
        let (mut moves, mut stops) = (Vec::new(), FxHashMap::<Square, u128>::default());
        for route in routes {
            let route = route?;
            moves.extend(route.windows(2).map(|pair| (pair[0], pair[1])));
            if moves.len() > MAX_MOVES {
                return Err(too_many_moves());
            }
            route.into_iter().for_each(|square| *stops.entry(square).or_default() += 1);
        }
        if stops.is_empty() {
            return Ok(self);
        }
        let values =
            Values::counts(stops.into_iter().map(|(square, count)| (square, count.into())))?;
        let values = values.with_caption("Drawn routes through each square");
        moves.order();
        moves.dedup();
        let diagram = self.with_route([]).with_arrows(moves);
        let side = diagram.window.width().max(diagram.window.height());
        Ok(if side <= MAX_SHADED_SIDE { diagram.with_values(values) } else { diagram })
    }
}

fn too_many_moves() -> Error {
    Error::limit("the moves are past the limit of 10^6 in one picture")
}
