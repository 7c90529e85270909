//! A piece on a board: distances, routes, route counts and maps.
//!
//! [`Navigator`] answers every question, and picks the method by itself. The knight on the infinite
//! board needs no set-up: see [`knight_distance`].

// Imports point one way. From the top down:
//
// - `navigator` is the public face. `count`, `explain`, `many`, `mapping`, `shortest`, `summary`,
//   `via` and `within` serve its larger questions, with `far_map`, `plane_map`, `queries` and `shared_maps`.
// - `solve` picks the method for one pair of squares.
// - `corridor`, `scale`, `segments` and `unbounded` have the methods for boards too large to search
//   whole.
// - `problem` is a piece on a board, with what has been worked out about the two.
// - `formula`, `rectangle`, `plane` and `knight` are the closed forms; `strip` covers a narrow
//   board, `unrolled` one that wraps, and `search` a window.
// - The rest are the values that those share.

mod budget;
mod corridor;
mod count;
mod explain;
mod far_map;
mod fold;
mod formula;
mod knight;
mod listed;
mod many;
mod map;
mod mapping;
mod navigator;
mod order;
mod plane;
mod plane_map;
mod problem;
mod queries;
mod ray;
mod rays;
mod rectangle;
mod route;
mod route_graph;
mod routes;
mod scale;
mod search;
mod segments;
mod shared_maps;
mod shortest;
mod solution;
mod solve;
mod strip;
mod summary;
#[cfg(test)]
mod tests;
mod unbounded;
mod unrolled;
mod via;
mod winding;
mod within;

pub(crate) use budget::Work;
pub(crate) use count::{Arithmetic, Exact, count_by_layers};
pub use count::{Modulus, RouteCount};
pub use explain::Explanation;
pub use knight::{KnightRegion, knight_distance, knight_distances, knight_distances_i64};
pub use map::{DistanceMap, Summary};
pub use navigator::Navigator;
pub use route::{MAX_LISTED_MOVES, Route, Run};
pub(crate) use route_graph::{Onward, RouteGraph, Spend};
pub use routes::Routes;
pub use solution::Method;
pub use summary::SummaryWithin;
pub(crate) use via::Itinerary;
pub use via::MAX_VIA_SQUARES;
pub(crate) use within::{check_any, default_window};
