//! Where the squares and their coordinates stand in a picture.

use super::Diagram;
use super::canvas::{Canvas, Decimal, Point, short, text_width};
use super::palette;
use crate::geometry::{MAX_SQUARES, Window};
use crate::{Error, Result, Side, Square};

/// The longest side on which squares are drawn as shapes. Beyond it they are blocks of pixels.
const MAX_DETAILED_SIDE: u64 = 100;

/// The longest side of a picture of a map.
const MAX_MAP_SIDE: u64 = 1 << 16;

/// About the longer side, in pixels, of a board whose squares are blocks of pixels.
const PIXEL_BOARD: u64 = 2000;

/// The longest side of a picture of a tour.
const MAX_TOUR_SIDE: u64 = 4000;

/// The least side of a square, in pixels, on which a tour's line can be followed.
const TOUR_CELL: u64 = 6;

/// The least size at which text is still worth drawing.
const LEGIBLE: f64 = 7.0;

#[derive(Debug)]
pub(super) struct Layout {
    /// Whether squares are large enough for pieces, numbers and chequering.
    pub(super) detailed: bool,
    /// The side of a square. It is a whole number, or below 1 for a long route.
    pub(super) cell: f64,
    /// The top left corner of the board, on a whole pixel.
    pub(super) corner: Point,
    /// The size of the board, in whole pixels.
    pub(super) size: Point,
    /// The size of the coordinates and of the legend's text.
    pub(super) font: f64,
    /// The least size of text on a square. It is less in a picture that is to be enlarged.
    pub(super) legible: f64,
    /// Whether the squares' colours stand for values.
    pub(super) shaded: bool,
    top_left: Square,
    viewer: Side,
}

impl Diagram {
    /// Whether a picture of a heat map over `window` is within the [limits](Self#limits).
    pub fn fits_heat_map(window: Window) -> bool {
        window.width().max(window.height()) <= MAX_MAP_SIDE && window.area() <= MAX_SQUARES.into()
    }
}

impl Layout {
    pub(super) fn of(diagram: &Diagram) -> Result<Self> {
        let (files, ranks) = (diagram.window.width(), diagram.window.height());
        let side = files.max(ranks);
        let shaded = diagram.shading.is_some();
        if shaded && !Diagram::fits_heat_map(diagram.window) {
            return Err(Error::limit(format!(
                "a {files}x{ranks} map is past the limit of 65,536 squares a side, or 2^28 in all, \
                 for a picture"
            ))
            .with_help("draw a smaller window, or ask about nearer squares"));
        }
        if diagram.tour.is_some() && side > MAX_TOUR_SIDE {
            return Err(Error::limit(format!(
                "a {files}x{ranks} tour is past the limit of 4,000 squares a side for a picture"
            ))
            .with_help("draw a smaller window of it"));
        }
        let detailed = side <= MAX_DETAILED_SIDE;
        let cell = match side {
            _ if detailed => (800 / side).clamp((1200 / side).min(36), 72) as f64,
            _ if diagram.tour.is_some() => (2 * PIXEL_BOARD / side).max(TOUR_CELL) as f64,
            _ if shaded || side <= PIXEL_BOARD => (PIXEL_BOARD / side).max(1) as f64,
            _ => PIXEL_BOARD as f64 / side as f64,
        };
        let pixels = |squares: u64| (squares as f64 * cell).round().max(1.0);
        let size = Point(pixels(files), pixels(ranks));
        let font = ((size.0 * size.1).sqrt() / 56.0).max(16.0).round();
        let labels = text_width(&"0".repeat(diagram.rank_label_width()), font);
        let corner = Point((labels + 1.4 * font).round(), (1.25 * font).round());
        let (top_left, viewer) = (diagram.square_at(0, 0), diagram.viewer);
        let zoom = diagram.width.map_or(1.0, |width| f64::from(width) / size.0.max(20.0 * font));
        let legible = LEGIBLE / (zoom / 2.0).max(1.0);
        Ok(Self { detailed, cell, corner, size, font, legible, shaded, top_left, viewer })
    }

    /// The board's left, top, width and height.
    pub(super) fn board(&self) -> [Decimal; 4] {
        [self.corner.0, self.corner.1, self.size.0, self.size.1].map(short)
    }

    /// The top left corner of `square`, which may lie outside the window.
    pub(super) fn corner_of(&self, square: Square) -> Point {
        let offset = square - self.top_left;
        let turn = if self.viewer == Side::White { self.cell } else { -self.cell };
        self.corner + Point(offset.dx as f64, -offset.dy as f64) * turn
    }

    pub(super) fn center_of(&self, square: Square) -> Point {
        self.corner_of(square) + Point(0.5, 0.5) * self.cell
    }

    /// Labels as many files and ranks as there is room for. Gives the right edge of the labels.
    pub(super) fn draw_coordinates(&self, diagram: &Diagram, canvas: &mut Canvas) -> f64 {
        let (low, high, font) = (diagram.window.low(), diagram.window.high(), self.font);
        // Where every square can have a label, it gets one; otherwise the labels stand well apart.
        let room = |tight: f64| if tight <= self.cell { 1.0 } else { (tight + font) / self.cell };
        let widest = text_width(&"0".repeat(diagram.file_label_width()), font);
        let mut right = 0.0f64;
        for x in round_numbers(low.x(), high.x(), room(widest + 0.25 * font)) {
            let label = diagram.file_label(x);
            let half = text_width(&label, font) / 2.0;
            let center = self.center_of(Square::at(x, low.y())).0.max(half);
            let below = self.corner.1 + self.size.1 + font;
            canvas.text(Point(center, below), font, &label, palette::LABEL);
            right = right.max(center + half);
        }
        for y in round_numbers(low.y(), high.y(), room(1.3 * font)) {
            let label = y.to_string();
            let left = self.corner.0 - 0.6 * font - text_width(&label, font) / 2.0;
            let center = Point(left, self.center_of(Square::at(low.x(), y)).1);
            canvas.text(center, font, &label, palette::LABEL);
        }
        right
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(super) fn round_step(least: f64) -> u128 {
    let mut steps = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u128::MAX)
}

/// Round numbers from `low` to `high`, at least `apart` from each other; or else `low` alone.
fn round_numbers(low: i64, high: i64, apart: f64) -> Vec<i64> {
    let step = i64::try_from(round_step(apart)).unwrap_or(i64::MAX);
    let first = low.checked_add((-low).rem_euclid(step));
    let numbers = std::iter::successors(first, |number| number.checked_add(step));
    let numbers: Vec<i64> = numbers.take_while(|&number| number <= high).collect();
    if numbers.is_empty() { vec![low] } else { numbers }
}
