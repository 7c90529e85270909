//! The lines of a board that is not checkered: shogi's grid, and xiangqi's river and palaces.

use super::Diagram;
use super::canvas::{Canvas, Point, rectangle, short};
use super::layout::Layout;
use super::palette;
use crate::geometry::Window;
use crate::notation::usi_name;
use crate::rules::look::BoardStyle;
use crate::rules::{BoardSize, Region, Ruleset};
use crate::{Offset, Side, Square};

/// What a variant draws on its board.
#[derive(Clone, Debug, Default)]
pub(super) struct Ruling {
    pub(super) style: BoardStyle,
    /// The rank on White's bank of the river.
    river: Option<i64>,
    /// Lines between the middles of squares that touch at a corner.
    diagonals: Vec<(Square, Square)>,
    /// The board's size, if its players number the files and letter the ranks, as USI does.
    usi: Option<BoardSize>,
}

impl Ruling {
    pub(super) fn of(ruleset: &Ruleset) -> Self {
        let (size, look) = (ruleset.rules.size, ruleset.rules.look);
        let squares = |region: Region| {
            (0..size.squares())
                .filter(move |&at| region.has(size.place(at)))
                .map(move |at| size.square(at))
        };
        let mut ends: Vec<Square> = squares(ruleset.rules.diagonal_lines).collect();
        // A king that is confined to three by three squares has a palace, with a cross in it.
        let homes = ruleset
            .kings
            .iter()
            .flat_map(|king| Side::BOTH.map(|side| ruleset[king].mobility[side as usize]));
        for home in homes.flatten().filter(|_| look.board == BoardStyle::Lines) {
            let home: Vec<Square> = squares(home).collect();
            if home.len() == 9 && home[8] - home[0] == Offset::new(2, 2) {
                ends.extend(home.into_iter().step_by(2));
            }
        }
        let is_link =
            |&(from, to): &(Square, Square)| (to - from).dy == 1 && (to - from).dx.abs() == 1;
        let pairs = ends.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
        Self {
            style: look.board,
            river: look.river.map(|rank| rank as i64 + 1),
            diagonals: pairs.filter(is_link).collect(),
            usi: (look.board == BoardStyle::Grid && ruleset.is_like_shogi()).then_some(size),
        }
    }

    /// Labels the top and the right edge as USI does, where that is used. Gives the right edge of
    /// the board with these labels.
    pub(super) fn draw_usi_labels(
        &self,
        diagram: &Diagram,
        layout: &Layout,
        canvas: &mut Canvas,
    ) -> f64 {
        let (edge, font, low) =
            (layout.corner.0 + layout.size.0, layout.font, diagram.window.low());
        let Some(size) = self.usi else { return edge };
        for square in diagram.window.squares() {
            let (center, mut file) = (layout.center_of(square), usi_name(size, square));
            let rank = file.split_off(file.len() - 1);
            if square.y() == low.y() {
                canvas.text(
                    Point(center.0, layout.corner.1 - 0.65 * font),
                    0.85 * font,
                    &file,
                    palette::WARM,
                );
            }
            if square.x() == low.x() {
                canvas.text(Point(edge + 0.7 * font, center.1), 0.85 * font, &rank, palette::WARM);
            }
        }
        edge + 0.8 * font
    }

    /// Draws the lines over the colours of the squares.
    pub(super) fn draw(&self, diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
        let (window, mut path) = (diagram.window, String::new());
        let mut join = |from: Square, to: Square| {
            if window.contains(from) && window.contains(to) {
                path += &format!("M{}L{}", layout.center_of(from), layout.center_of(to));
            }
        };
        self.diagonals.iter().for_each(|&(from, to)| join(from, to));
        let edges =
            diagram.board.bounds().map_or([0; 2], |all: Window| [all.low().x(), all.high().x()]);
        for square in window.squares().filter(|_| self.style == BoardStyle::Lines) {
            let (x, y) = (square.x(), square.y());
            join(square, Square::at(x + 1, y));
            if self.river != Some(y) || edges.contains(&x) {
                join(square, Square::at(x, y + 1));
            }
        }
        if self.style == BoardStyle::Grid {
            path += &grid(window, layout);
        }
        if !path.is_empty() {
            canvas.stroke(&path, palette::LINE, (0.02 * layout.cell).max(1.0));
        }
    }

    /// Tints the river, between the lines of its banks.
    pub(super) fn draw_river(&self, diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
        let (low, high) = (diagram.window.low(), diagram.window.high());
        if let Some(bank) = self
            .river
            .filter(|bank| self.style == BoardStyle::Lines && (low.y()..high.y()).contains(bank))
        {
            let start = layout.center_of(Square::at(low.x(), bank));
            let size = layout.center_of(Square::at(high.x(), bank + 1)) - start;
            canvas.fill(&rectangle(start, size), palette::RIVER);
        }
    }
}

/// The lines between the squares, as path data.
pub(super) fn grid(window: Window, layout: &Layout) -> String {
    let (corner, cell, width, height) =
        (layout.corner, layout.cell, short(layout.size.0), short(layout.size.1));
    let files =
        (1..window.width()).map(|i| format!("M{}v{height}", corner + Point(i as f64 * cell, 0.0)));
    let ranks =
        (1..window.height()).map(|i| format!("M{}h{width}", corner + Point(0.0, i as f64 * cell)));
    files.chain(ranks).collect()
}
