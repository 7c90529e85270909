//! The pieces in hand, beside the board.

use super::Diagram;
use super::canvas::{Canvas, Point, rectangle, short};
use super::figure::Figure;
use super::layout::Layout;
use super::palette;
use crate::Side;

#[derive(Clone, Debug)]
pub(super) struct Hands {
    /// For each side, its types of piece with their numbers.
    pub(super) held: [Vec<(Figure, usize)>; 2],
    /// The types that there is room for, so that the pictures of one game all have one size.
    pub(super) room: usize,
}

impl Hands {
    /// Draws a tray for each side to the right of `edge`, at that side's end. Gives their right edge.
    pub(super) fn draw(
        &self,
        diagram: &Diagram,
        layout: &Layout,
        edge: f64,
        canvas: &mut Canvas,
    ) -> f64 {
        let gap = 0.6 * layout.font;
        let half = (layout.size.1 - gap) / 2.0;
        let room = self.held.iter().map(Vec::len).fold(self.room, usize::max).max(1);
        // The pieces shrink a little to fit in one column, and take more columns after that.
        let slot = (half / room as f64).clamp(0.6 * layout.cell, 0.85 * layout.cell).min(half);
        let rows = ((half / slot + 0.01) as usize).clamp(1, room);
        let tray = Point(room.div_ceil(rows) as f64, rows as f64) * slot;
        let left = edge + gap;
        for (side, held) in Side::BOTH.into_iter().zip(&self.held) {
            let is_near = side == diagram.viewer;
            let top = layout.corner.1 + if is_near { layout.size.1 - tray.1 } else { 0.0 };
            canvas.fill(&rectangle(Point(left, top), tray), palette::TRAY);
            for (at, &(figure, count)) in held.iter().enumerate() {
                let row = if is_near { rows - 1 - at % rows } else { at % rows };
                let center =
                    Point(left, top) + Point((at / rows) as f64 + 0.5, row as f64 + 0.5) * slot;
                diagram.draw_figure(canvas, center, 0.92 * slot, figure);
                // The web page finds the piece by this element.
                let (place, symbol) = (center - Point(0.5, 0.5) * slot, figure.cased_label());
                let (x, y, side) = (short(place.0), short(place.1), short(slot));
                canvas.element(format_args!(
                    r#"<rect data-held="{symbol}" x="{x}" y="{y}" width="{side}" height="{side}" fill="none"/>"#
                ));
                if count > 1 {
                    canvas.badge(
                        center + Point(0.3, 0.3) * slot,
                        0.17 * slot,
                        &count.to_string(),
                        palette::PAPER,
                    );
                }
            }
        }
        left + tray.0
    }

    /// One side's pieces as text, each type with its number if there are several: `[Q 3P]`.
    pub(super) fn text(&self, side: Side) -> String {
        let word = |&(figure, count): &(Figure, usize)| {
            if count > 1 {
                format!("{count}{}", figure.cased_label())
            } else {
                figure.cased_label()
            }
        };
        format!("[{}]", self.held[side as usize].iter().map(word).collect::<Vec<_>>().join(" "))
    }
}
