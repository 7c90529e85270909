//! Pictures of answers.

use destrier::Side;
use destrier::draw::Diagram;
use pyo3::prelude::*;

use crate::convert::Whole;
use crate::errors::Fallible;
use crate::signals::detached;

/// A diagram: SVG in a notebook, text when printed.
#[pyclass(frozen, module = "destrier")]
pub struct Picture(pub Diagram);

#[pymethods]
impl Picture {
    /// The same picture from Black's side.
    fn flipped(&self) -> Self {
        Self(self.0.clone().seen_from(Side::Black))
    }

    /// The same picture, with letters in place of the characters of xiangqi, janggi and shogi.
    fn lettered(&self) -> Self {
        Self(self.0.clone().with_piece_letters())
    }

    /// The same picture, `width` pixels wide: from 64 to 16,384.
    fn resized(&self, width: Whole<u32>) -> Fallible<Self> {
        Ok(Self(self.0.clone().with_width(width.0)?))
    }

    /// The picture as an SVG document, which needs no fonts.
    fn svg(&self, py: Python<'_>) -> Fallible<String> {
        Ok(detached(py, || self.0.to_svg())?)
    }

    /// The picture as the bytes of a PNG file.
    fn png(&self, py: Python<'_>) -> Fallible<Vec<u8>> {
        let mut bytes = Vec::new();
        detached(py, || self.0.write_png(&mut bytes))?;
        Ok(bytes)
    }

    pub fn _repr_svg_(&self) -> Option<String> {
        self.0.to_svg().ok()
    }

    pub fn __str__(&self) -> String {
        if self.0.window().area() > 1 << 16 {
            return self.__repr__();
        }
        self.0.to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        let window = self.0.window();
        format!("<Picture of {}x{} squares>", window.width(), window.height())
    }
}
