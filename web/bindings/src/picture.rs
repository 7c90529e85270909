//! Pictures, and squares as the page and its users write them.

use destrier::draw::Diagram;
use destrier::geometry::SquareStyle;
use destrier::{Result, Side, Square};
use serde::Serialize;

/// An SVG, and what the page needs to tell which square is where.
#[derive(Serialize)]
pub struct Picture {
    svg: String,
    left: String,
    top: String,
    files: u64,
    ranks: u64,
    flipped: bool,
}

impl Picture {
    pub fn new(diagram: Diagram, viewer: Side) -> Result<Self> {
        let window = diagram.window();
        let (left, top) = match viewer {
            Side::White => (window.low().x(), window.high().y()),
            Side::Black => (window.high().x(), window.low().y()),
        };
        Ok(Self {
            svg: diagram.seen_from(viewer).to_svg()?,
            left: left.to_string(),
            top: top.to_string(),
            files: window.width(),
            ranks: window.height(),
            flipped: viewer == Side::Black,
        })
    }
}

/// The form in which the page compares squares.
pub fn key(square: Square) -> String {
    square.display(SquareStyle::Numbers).to_string()
}

/// A square that may be left out.
pub fn optional_square(text: &str) -> Result<Option<Square>> {
    (!text.trim().is_empty()).then(|| text.parse()).transpose()
}

/// A route in words. The middle of a long one is left out.
pub fn route_text(route: &[Square], style: SquareStyle) -> String {
    let join = |squares: &[Square]| {
        let names: Vec<_> =
            squares.iter().map(|square| square.display(style).to_string()).collect();
        names.join(" → ")
    };
    match route.len() {
        ..=60 => join(route),
        length => format!("{} → … → {}", join(&route[..20]), join(&route[length - 5..])),
    }
}
