//! Boards with blocked squares.

use destrier::distance::RouteCount;
use destrier::draw::{Diagram, Values};
use destrier::geometry::{SquareStyle, Window};
use destrier::{Piece, Side, Square, input};
use wasm_bindgen::prelude::*;

use crate::convert::{Source, check_listed, json, places, places_on, spaced};
use crate::failure::{Failure, Fallible, warn};
use crate::picture::Picture;

#[wasm_bindgen]
pub fn color(square: &str) -> Fallible<String> {
    Ok(square.parse::<Square>()?.shade().to_string())
}

#[wasm_bindgen]
pub struct Board(pub(crate) destrier::Board);

impl Board {
    fn bounds(&self) -> Fallible<Window> {
        self.0.bounds().ok_or_else(|| Failure::invalid("an infinite board has no list of squares"))
    }

    /// `values` and `route` on the part of the board that they use, and `piece` at the route's start.
    fn draw(
        &self,
        values: Option<Values>,
        route: &[String],
        piece: Option<String>,
    ) -> Fallible<Picture> {
        let route = places_on(&self.0, route)?;
        let (start, piece) =
            (route.first().copied(), piece.map(|it| it.parse::<Piece>()).transpose()?);
        let diagram = match values {
            Some(values) => Diagram::values(&self.0, values)?.with_route(route),
            None if route.is_empty() => Diagram::board(&self.0),
            None => Diagram::route_on(&self.0, route)?,
        };
        let diagram = match (piece, start) {
            (Some(piece), Some(start)) => diagram.with_piece(start, &piece, Side::White),
            (Some(piece), None) => diagram.with_piece_name(&piece),
            (None, _) => diagram,
        };
        Ok(Picture::new(diagram, &self.0))
    }
}

#[wasm_bindgen]
impl Board {
    pub fn of_size(size: &str) -> Fallible<Self> {
        Ok(Self(size.parse()?))
    }

    pub fn of_mask(files: u32, ranks: u32, cells: &[u8]) -> Fallible<Self> {
        Ok(Self(destrier::Board::from_mask(files.into(), ranks.into(), cells)?))
    }

    pub fn of_file(file: Source, walls: Option<String>) -> Fallible<Self> {
        let (board, skipped) = match walls {
            Some(walls) => input::read_grid_with_walls(file, &walls),
            None => input::read_grid(file),
        }?;
        warn(&skipped);
        Ok(Self(board))
    }

    /// A copy with more `blocked` squares and ranges, and with a letter of `marks` on each `marked`.
    pub fn changed(
        &self,
        blocked: Vec<String>,
        wrap: Option<String>,
        marks: &str,
        marked: Vec<String>,
    ) -> Fallible<Self> {
        let mut board = self.0.clone();
        for text in blocked {
            for range in board.parse_ranges(&text)? {
                board = board.with_blocked_range(range)?;
            }
        }
        if let Some(wrap) = wrap {
            board = board.with_wrap(wrap.parse()?)?;
        }
        for (letter, square) in marks.chars().zip(places(&self.0, &marked)?) {
            board = board.with_mark(letter, square)?;
        }
        Ok(Self(board))
    }

    pub fn size(&self) -> String {
        json(&self.0.bounds().map(|all| [all.width().to_string(), all.height().to_string()]))
    }

    pub fn wrap(&self) -> String {
        self.0.wrap().to_string()
    }

    pub fn marks(&self) -> String {
        let name = |square: Square| square.display(self.0.square_style()).to_string();
        json(&Vec::from_iter(self.0.marks().iter().map(|&(letter, at)| (letter, name(at)))))
    }

    pub fn blocked(&self) -> Fallible<String> {
        check_listed(self.0.blocked_count().into())?;
        let mut blocked = Vec::from_iter(self.0.blocked());
        blocked.sort_unstable();
        spaced(blocked, self.0.square_style())
    }

    pub fn is_blocked(&self, square: &str) -> Fallible<bool> {
        Ok(self.0.is_blocked(self.0.parse_square(square)?))
    }

    pub fn has(&self, square: &str) -> Fallible<bool> {
        Ok(self.0.contains(self.0.parse_square(square)?))
    }

    pub fn name(&self, square: String) -> Fallible<String> {
        spaced(places_on(&self.0, &[square])?, self.0.square_style())
    }

    pub fn coordinates(&self, square: &str) -> Fallible<String> {
        spaced([self.0.parse_square(square)?], SquareStyle::Numbers)
    }

    pub fn squares(&self) -> Fallible<String> {
        check_listed(self.bounds()?.area())?;
        spaced(self.bounds()?.squares(), self.0.square_style())
    }

    pub fn mask(&self) -> Fallible<Vec<u8>> {
        check_listed(self.bounds()?.area())?;
        Ok(self.bounds()?.squares().map(|square| self.0.is_blocked(square).into()).collect())
    }

    pub fn picture(&self, route: Vec<String>, piece: Option<String>) -> Fallible<Picture> {
        self.draw(None, &route, piece)
    }

    /// Each of `squares` has one of `numbers`, or else one of `counts`, in hexadecimal.
    pub fn values_picture(
        &self,
        route: Vec<String>,
        piece: Option<String>,
        squares: Vec<String>,
        numbers: Vec<f64>,
        counts: Vec<String>,
        caption: String,
    ) -> Fallible<Picture> {
        let count = |digits: &String| {
            let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
            RouteCount::from_le_bytes(&Vec::from_iter(
                digits.as_bytes().rchunks(2).filter_map(byte),
            ))
        };
        let squares = places(&self.0, &squares)?.into_iter();
        let values = match counts.is_empty() {
            true => Values::numbers(squares.zip(numbers)),
            false => Values::counts(squares.zip(counts.iter().map(count))),
        }?;
        self.draw(Some(values.with_caption(caption)), &route, piece)
    }
}
