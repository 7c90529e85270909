//! A piece on a board as a graph: walks, tours, and facts about the whole board.
//!
//! The free squares are the vertices. Each move is an edge, directed from its start to its end.
//! [`Graph`] answers every question.

// `view` has the type, and `adjacency` lists its moves. `all_pairs` and `components` are shared
// algorithms. `edges`, `facts`, `tour` and `walks` each add methods to `Graph`.

mod adjacency;
mod all_pairs;
mod components;
mod edges;
mod facts;
mod tour;
mod view;
mod walks;

pub use edges::EdgeFormat;
pub use facts::Facts;
pub use tour::{NoTour, Tour, TourKind, TourOutcome};
pub use view::Graph;
pub use walks::{WalkCount, WalkCounts, Walks};
