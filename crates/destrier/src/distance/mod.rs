//! A piece on a board: distances, routes, route counts and maps.
//!
//! [`Navigator`] answers every question, and picks the method by itself. The knight on the infinite
//! board needs no set-up: see [`knight_distance`].

mod budget;
mod count;
mod explain;
mod knight;
mod map;
mod mapping;
mod navigator;
mod order;
mod plane;
mod ports;
mod rectangle;
mod route;
mod routes;
mod search;
mod shortest;
mod solve;
mod strides;
#[cfg(test)]
mod tests;

pub use count::RouteCount;
pub use explain::{Explanation, Method};
pub use knight::{KnightRegion, knight_distance, knight_distances, knight_distances_i64};
pub use map::{DistanceMap, Summary};
pub use navigator::Navigator;
pub use route::{MAX_LISTED_MOVES, Route, Run};
pub use routes::Routes;
pub(crate) use routes::{Graph, count_routes};
