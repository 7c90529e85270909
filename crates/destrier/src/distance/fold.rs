//! How much room a route needs round the squares that matter.
//!
//! On free squares, leaps can be played in any order. So a stretch of a route that wanders off can
//! be folded back: replayed in an order that keeps near the straight line between its ends. If a
//! band round some part of the board is wide enough for that and has no blocked square, nothing
//! beyond the band can shorten a route. `docs/methods.md` has the proof.

use crate::Board;
use crate::geometry::Window;

/// Keeps sums of a few margins from overflowing. No search has room for a margin this wide.
const WIDEST: u64 = 1 << 56;

/// Whether leaps of up to `reach` squares can be reordered on `board`. On a narrower strip there
/// are squares from which neither a leap up nor a leap down fits.
pub(super) fn is_roomy(board: &Board, reach: u64) -> bool {
    board.bounds().is_none_or(|bounds| bounds.width().min(bounds.height()) / 2 >= reach)
}

/// How far from the straight line the best order of some leaps may have to go, along either axis.
/// Next to an edge up to 2 × `reach` leaps are played early, to get away from it.
pub(super) fn deviation(reach: u64, is_near_edge: bool) -> u64 {
    let early = if is_near_edge { 2 * reach } else { 0 };
    reach.saturating_mul(2 + early).min(WIDEST)
}

/// Whether `window`, with `margin` round it, goes past an edge of `board`.
pub(super) fn is_near_edge(board: &Board, window: Window, margin: u64) -> bool {
    let wider = window.widened(margin.min(8 * WIDEST));
    board.bounds().is_some_and(|bounds| bounds.overlap(wider) != Some(wider))
}

/// A window that holds a shortest route between any two squares of `core`, if there is one of at
/// most `max_area` squares. It takes in the blocked squares that are near, and leaves out the rest.
pub(super) fn enclosure(
    board: &Board,
    reach: u64,
    mut core: Window,
    max_area: u128,
) -> Option<Window> {
    if !is_roomy(board, reach) {
        return None;
    }
    let mut spare = 0;
    loop {
        // Without blocked squares the whole route is folded at once. With them, it is folded from
        // above and below, which takes one deviation to keep clear of them, and then a leap and a
        // second deviation. Folding it from the sides adds a third.
        // Each fold runs along two edges
        // and meets only the other two, so the corners need no care here.
        let open = if board.has_blocked() { 7 * reach } else { 2 * reach }.min(WIDEST);
        let margin = match is_near_edge(board, core, open) {
            true => 2 * (deviation(reach, true) + reach).min(WIDEST),
            false => open,
        };
        let window = board.clipped(core.widened(margin));
        if window.area() > max_area {
            return None;
        }
        let with_blocks = board.blocked_in(window).fold(core, Window::including);
        if with_blocks == core {
            return Some(window);
        }
        // A long chain of blocked squares would take a round for each, so the steps get longer.
        core = board.clipped(with_blocks.widened(spare));
        spare += spare / 2 + reach;
    }
}
