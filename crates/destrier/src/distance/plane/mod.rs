//! Closed forms for the empty infinite board.

mod closed_form;
mod cones;
mod hull;
mod kernel;
mod lattice;
mod leaper;
mod lone_ride;
mod multisets;
mod rides;

pub(super) use closed_form::{MAX_TABLED_LEAP, Plane};
pub(super) use hull::HullBound;
pub(super) use kernel::{Kernel, KernelPlan, LANES};
pub(super) use lattice::Lattice;
pub(super) use multisets::Multisets;
pub(super) use rides::{endless_routes, maybe_endless_routes};
