//! Pictures, and the layers that users add to them.

use destrier::draw::Diagram;
use destrier::geometry::SquareStyle;
use destrier::{Board, Side};
use wasm_bindgen::prelude::*;

use crate::convert::{places_on, spaced};
use crate::failure::{Failure, Fallible};

#[wasm_bindgen]
pub struct Picture {
    diagram: Diagram,
    board: Board,
}

impl Picture {
    pub(crate) fn new(diagram: Diagram, board: &Board) -> Self {
        Self { diagram, board: board.clone() }
    }

    fn with(&self, layer: impl FnOnce(Diagram) -> Diagram) -> Self {
        Self::new(layer(self.diagram.clone()), &self.board)
    }
}

#[wasm_bindgen]
impl Picture {
    pub fn flipped(&self) -> Self {
        self.with(|diagram| diagram.seen_from(Side::Black))
    }

    pub fn lettered(&self) -> Self {
        self.with(Diagram::with_piece_letters)
    }

    pub fn resized(&self, width: u32) -> Fallible<Self> {
        Ok(Self::new(self.diagram.clone().with_width(width)?, &self.board))
    }

    pub fn with_title(&self, title: String) -> Self {
        self.with(|diagram| diagram.with_title(title))
    }

    pub fn with_route(&self, squares: Vec<String>) -> Fallible<Self> {
        let route = places_on(&self.board, &squares)?;
        Ok(self.with(|diagram| diagram.with_route(route)))
    }

    /// `ends` has the start and the end of each arrow in turn.
    pub fn with_arrows(&self, ends: Vec<String>) -> Fallible<Self> {
        let ends = places_on(&self.board, &ends)?;
        let arrows = ends.as_chunks().0.iter().map(|&[from, to]| (from, to));
        Ok(self.with(|diagram| diagram.with_arrows(arrows)))
    }

    pub fn with_targets(&self, squares: Vec<String>) -> Fallible<Self> {
        let targets = places_on(&self.board, &squares)?;
        Ok(self.with(|diagram| targets.into_iter().fold(diagram, Diagram::with_target)))
    }

    pub fn with_piece(&self, square: String, piece: &str, side: &str) -> Fallible<Self> {
        let (square, piece) = (places_on(&self.board, &[square])?[0], piece.parse()?);
        let side = side.parse()?;
        Ok(self.with(|diagram| diagram.with_piece(square, &piece, side)))
    }

    pub fn with_window(&self, corners: Vec<String>) -> Fallible<Self> {
        let window = crate::convert::window(&places_on(&self.board, &corners)?);
        Ok(self.with(|diagram| window.into_iter().fold(diagram, Diagram::with_window)))
    }

    pub fn window(&self) -> Fallible<String> {
        spaced([self.diagram.window().low(), self.diagram.window().high()], SquareStyle::Numbers)
    }

    pub fn svg(&self) -> Fallible<String> {
        Ok(self.diagram.to_svg()?)
    }

    pub fn text(&self) -> Fallible<String> {
        if self.diagram.window().area() > 1 << 16 {
            return Err(Failure::limit("the picture is past the limit of 2^16 squares for text"));
        }
        Ok(self.diagram.to_string().trim_end().to_owned())
    }
}
