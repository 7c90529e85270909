//! Distance maps.

use destrier::ErrorKind;
use destrier::distance::{DistanceMap, Summary};
use destrier::geometry::SquareStyle;
use wasm_bindgen::prelude::*;

use crate::convert::{check_listed, json, spaced, spaced_distances};
use crate::failure::{Failure, Fallible, warn};
use crate::picture::Picture;
use crate::router::Router;

#[wasm_bindgen]
pub struct Map {
    pub(crate) inner: DistanceMap,
    pub(crate) maker: Router,
    pub(crate) max_distance: Option<u128>,
    pub(crate) is_default_window: bool,
}

pub(crate) fn summary(of: &Summary) -> String {
    json(&(of.first().map(|first| first.to_string()), of.counts(), of.unreachable()))
}

#[wasm_bindgen]
impl Map {
    /// The starts, in the style of the square `like`.
    pub fn origins(&self, like: &str) -> Fallible<String> {
        spaced(self.inner.origins().iter().copied(), self.inner.board().style_for(like))
    }

    pub fn window(&self) -> Fallible<String> {
        spaced([self.inner.window().low(), self.inner.window().high()], SquareStyle::Numbers)
    }

    pub fn get(&self, square: &str) -> Fallible<String> {
        let (square, window) = (self.inner.board().parse_square(square)?, self.inner.window());
        if !window.contains(square) {
            let message = format!("{square} is outside the map's window, {window}");
            return Err(Failure::new(ErrorKind::OffBoard, message));
        }
        Ok(spaced_distances([self.inner.get(square)]))
    }

    /// A line for each rank.
    pub fn rows(&self) -> Fallible<String> {
        check_listed(self.inner.window().area())?;
        Ok(Vec::from_iter(self.inner.rows().map(spaced_distances)).join("\n"))
    }

    pub fn cells(&self) -> Fallible<Vec<i32>> {
        if self.inner.window().area() > 1 << 28 {
            return Err(Failure::limit("the map is past the limit of 2^28 squares for an array"));
        }
        if self.inner.range().is_some_and(|(_, most)| most > i32::MAX as u128) {
            return Err(Failure::limit("a distance does not fit an Int32Array\nhelp: use rows()"));
        }
        let mut cells = Vec::with_capacity(self.inner.window().area() as usize);
        cells.extend(self.inner.rows().flatten().map(|cell| cell.map_or(-1, |moves| moves as i32)));
        Ok(cells)
    }

    pub fn summary(&self) -> Fallible<String> {
        let window = self.inner.window();
        if self.is_default_window && self.inner.board().bounds() != Some(window) {
            if let Some(most) = self.max_distance {
                return self.maker.summary_within(self.inner.origins(), most);
            }
            let remedy = "give the map a window or a maxDistance";
            warn(&[format!("the default window, {window}, cuts this summary: {remedy}")]);
        }
        Ok(summary(&self.inner.summary()?))
    }

    pub fn picture(&self, regions: bool) -> Fallible<Picture> {
        let scene = (self.maker.scene)(&self.maker.inner, self.inner.origins(), Vec::new())?;
        let scene = if regions { scene.with_regions() } else { scene };
        Ok(Picture::new(scene.with_map(&self.inner), self.inner.board()))
    }
}
