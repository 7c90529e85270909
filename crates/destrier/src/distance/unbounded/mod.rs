//! Methods for boards that are infinite, or too large to search whole. Each answers only what it
//! can prove.

mod best_first;
mod pockets;
mod sightlines;
mod windows;

pub(super) use best_first::by_best_first;
pub(super) use pockets::by_pockets;
pub(super) use sightlines::by_sightlines;
pub(super) use windows::by_windows;
