//! Routes and control in a position: where distances and rules meet.

mod control;
mod obstacles;
mod planner;
mod tour;

pub use control::Control;
pub use planner::Planner;
