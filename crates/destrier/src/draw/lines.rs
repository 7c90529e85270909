//! Moves as lines without heads, and how crowded they are.

use std::fmt::Write;

use super::canvas::{Canvas, Point};
use super::layout::Layout;
use super::palette::{self, Color};
use crate::Square;

/// The share of the paper that crowded lines may cover.
const INKED: f64 = 0.27;

/// The length of `moves` for each square of the rectangle round them, in squares. A knight's tour
/// has about 2.2.
pub(super) fn crowding(layout: &Layout, moves: &[(Square, Square)]) -> f64 {
    let Some(first) = moves.first() else { return 0.0 };
    let (mut low, mut high) = (layout.center_of(first.0), layout.center_of(first.0));
    let mut length = 0.0;
    for &(from, to) in moves {
        let (start, end) = (layout.center_of(from), layout.center_of(to));
        length += (end - start).length();
        for Point(x, y) in [start, end] {
            (low, high) = (Point(low.0.min(x), low.1.min(y)), Point(high.0.max(x), high.1.max(y)));
        }
    }
    // The margin keeps a straight line from crowding its own thin rectangle.
    let margin = layout.cell.max(2.0 * layout.font);
    length * layout.cell / ((high.0 - low.0 + margin) * (high.1 - low.1 + margin))
}

/// Draws `moves` as lines of the `usual` width, or thinner where they would fill the paper.
pub(super) fn draw(
    layout: &Layout,
    canvas: &mut Canvas,
    moves: &[(Square, Square)],
    color: Color,
    usual: f64,
) {
    if moves.is_empty() {
        return;
    }
    let room = INKED * layout.cell / crowding(layout, moves);
    let width = usual.min(room).max(0.25);
    let paths: Vec<String> =
        moves.chunks(super::MOVES_IN_A_PATH).map(|part| path(layout, part)).collect();
    canvas.element(format_args!(r#"<g stroke-linejoin="round" stroke-linecap="round">"#));
    // Where there is room, a white edge sets the line off from the squares.
    if room >= 1.6 * width && (layout.shaded || !layout.detailed) {
        paths.iter().for_each(|path| canvas.stroke(path, palette::PAPER, 1.6 * width));
    }
    paths.iter().for_each(|path| canvas.stroke(path, color, width));
    canvas.element(format_args!("</g>"));
}

fn path(layout: &Layout, moves: &[(Square, Square)]) -> String {
    let mut path = String::new();
    let (mut previous, mut pen) = (None, Point(0.0, 0.0));
    for (i, &(from, to)) in moves.iter().enumerate() {
        if previous != Some(from) {
            pen = layout.center_of(from);
            let _ = write!(path, "M{pen}");
        }
        previous = Some(to);
        let end = layout.center_of(to);
        // Moves within one pixel are left out of a line that goes on.
        let goes_on = moves.get(i + 1).is_some_and(|next| next.0 == to);
        if !goes_on || (end - pen).length() >= 1.0 {
            let _ = write!(path, "L{end}");
            pen = end;
        }
    }
    path
}
