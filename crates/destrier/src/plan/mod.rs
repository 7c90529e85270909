//! Routes and control in a position: where distances and rules meet.

mod backend;
mod control;
mod move_graph;
mod obstacles;
mod planner;
mod router;

pub use control::Control;
pub use planner::Planner;
pub use router::Router;
