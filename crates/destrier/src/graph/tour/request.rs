//! A request for a tour, with its squares numbered.

use super::outcome::TourKind;
use crate::geometry::SquareStyle;
use crate::graph::Graph;
use crate::graph::adjacency::Adjacency;
use crate::text::counted;

/// What is asked for. Squares go by their numbers in `lists`.
pub(super) struct Request<'a> {
    pub lists: &'a Adjacency,
    pub start: Option<u32>,
    pub kind: TourKind,
    /// Whether each move can be played back.
    pub is_symmetric: bool,
    style: SquareStyle,
}

impl<'a> Request<'a> {
    pub fn new(graph: &Graph, lists: &'a Adjacency, start: Option<u32>, kind: TourKind) -> Self {
        let style = graph.board().square_style();
        Self { lists, start, kind, is_symmetric: lists.is_symmetric(), style }
    }

    pub fn is_open(&self) -> bool {
        self.kind == TourKind::Open
    }

    pub fn name(&self, square: u32) -> String {
        self.lists.squares()[square as usize].display(self.style).to_string()
    }

    /// "a1", "a1 and b2", or "a1, b2, c3 and 5 other squares".
    pub fn names(&self, squares: impl ExactSizeIterator<Item = u32>) -> String {
        let others = squares.len().saturating_sub(3) as u64;
        let mut names: Vec<String> = squares.take(3).map(|it| self.name(it)).collect();
        names.extend((others > 0).then(|| counted(others, "other square")));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }
}
