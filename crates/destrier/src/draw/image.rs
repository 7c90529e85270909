//! Writes pictures as SVG and PNG.

use std::io::{self, BufWriter, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use super::Diagram;
use super::canvas::{Point, short};
use super::palette;
use super::scene::Scene;
use crate::{Result, Shade, printable};

impl Diagram {
    /// Writes the diagram as an SVG document that refers to nothing outside itself.
    ///
    /// Beyond 100 squares a side, the squares are an embedded image. Its rows are written as they
    /// are made, so memory stays small.
    ///
    /// # Errors
    /// The picture is past a [limit](Self#limits), or `out` fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let scene = Scene::of(self)?;
        Ok(self.write_document(&scene, &mut out)?)
    }

    /// The document that [`write_svg`](Self::write_svg) writes.
    ///
    /// # Errors
    /// The picture is past a [limit](Self#limits).
    pub fn to_svg(&self) -> Result<String> {
        let mut svg = Vec::new();
        self.write_svg(&mut svg)?;
        Ok(String::from_utf8(svg).expect("only text is written"))
    }

    fn write_document(&self, scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "{}", opening_tag(scene.size, scene.chosen.unwrap_or(scene.size)))?;
        if let Some(title) = &self.title {
            writeln!(out, "<title>{}</title>", escaped(title))?;
        }
        writeln!(out, r#"<rect width="100%" height="100%" fill="{}"/>"#, palette::PAPER)?;
        let layout = &scene.layout;
        let [x, y, width, height] = layout.board();
        if !layout.detailed && !layout.shaded && self.board.blocked_count() == 0 {
            let (place, color) = (format!(r#"x="{x}" y="{y}""#), palette::square(Shade::Light));
            writeln!(out, r#"<rect {place} width="{width}" height="{height}" fill="{color}"/>"#)?;
        } else if !layout.detailed {
            write!(out, r#"<image x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
            write!(out, r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated" "#)?;
            write!(out, r#"xlink:href="data:image/png;base64,"#)?;
            let mut encoded = EncoderWriter::new(&mut out, &BASE64_STANDARD);
            write_rows(&mut encoded, layout.size, |y, row| self.paint_row(layout.cell, y, row))?;
            writeln!(encoded.finish()?, r#""/>"#)?;
        }
        writeln!(out, "{}</svg>", scene.elements)?;
        out.flush()
    }

    /// Colours row `y` of the board's pixels, where squares are plain and `cell` pixels wide.
    fn paint_row(&self, cell: f64, y: usize, pixels: &mut [[u8; 3]]) {
        let empty = match self.shading {
            Some(_) => palette::UNREACHABLE,
            None => palette::square(Shade::Light),
        };
        let index =
            |pixel: usize, count: u64| (((pixel as f64 + 0.5) / cell) as u64).min(count - 1);
        let row = index(y, self.window.height());
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let square = self.square_at(index(x, self.window.width()), row);
            *pixel = self.meaningful_color(square).unwrap_or(empty).0;
        }
    }

    /// Writes the diagram as a PNG image, a band of rows at a time, so memory stays small.
    ///
    /// Unless its [width is chosen](Self::with_width), it has twice the size of the SVG up to 100
    /// squares a side, and each square of a map has at least one pixel. This needs the feature
    /// `png`.
    ///
    /// # Errors
    /// The picture is past a [limit](Self#limits), or `out` fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, mut out: impl Write) -> Result<()> {
        use resvg::tiny_skia::{Pixmap, Transform};
        use resvg::usvg::{Options, Resolvers, Tree};

        const BAND_PIXELS: usize = 1 << 22;

        let Scene { layout, size, chosen, elements } = Scene::of(self)?;
        let document = format!("{}{elements}</svg>", opening_tag(size, size));
        let tree = Tree::from_str(&document, &Options::default(), &Resolvers::default())
            .map_err(io::Error::other)?;
        let usual = size * if layout.detailed { 2.0 } else { 1.0 };
        let zoom = chosen.unwrap_or(usual).0 / size.0;
        let size = chosen.unwrap_or(usual);
        let (width, height) = (size.0 as usize, size.1 as usize);
        let rows = (BAND_PIXELS / width).clamp(1, height);
        let mut band = Pixmap::new(width as u32, rows as u32).expect("a band is small");

        let pixels = |start: f64, length: f64, most: usize| {
            let [start, end] = [start, start + length].map(|at| (at * zoom).round() as usize);
            start.min(most)..end.min(most)
        };
        let columns = pixels(layout.corner.0, layout.size.0, width);
        let board_rows = pixels(layout.corner.1, layout.size.1, height);
        Ok(write_rows(&mut out, size, |y, row| {
            if y % rows == 0 {
                band.data_mut().fill(0);
                let place = Transform::from_scale(zoom as f32, zoom as f32)
                    .post_translate(0.0, -(y as f32));
                resvg::render(&tree, place, &mut band.as_mut());
            }
            row.fill(palette::PAPER.0);
            if !layout.detailed && board_rows.contains(&y) {
                self.paint_row(layout.cell * zoom, y - board_rows.start, &mut row[columns.clone()]);
            }
            for (pixel, over) in row.iter_mut().zip(&band.pixels()[y % rows * width..]) {
                if over.alpha() != 0 {
                    let showing = u16::from(255 - over.alpha());
                    for (under, over) in
                        pixel.iter_mut().zip([over.red(), over.green(), over.blue()])
                    {
                        *under = over.saturating_add((u16::from(*under) * showing / 255) as u8);
                    }
                }
            }
        })?)
    }
}

/// The start of a document that is drawn at `size` and `shown` at another.
fn opening_tag(size: Point, shown: Point) -> String {
    let (width, height) = (short(shown.0), short(shown.1));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {size}" role="img">"#
    )
}

/// Text as the content of an element. Characters that XML forbids become visible escapes.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '\u{fffe}' | '\u{ffff}' => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe
}

/// Writes a PNG of `size` whose rows `paint` makes, from the top down.
fn write_rows(
    out: &mut dyn Write,
    size: Point,
    mut paint: impl FnMut(usize, &mut [[u8; 3]]),
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.0 as u32, size.1 as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    // Flat colours repeat exactly, and a filter would only hide that from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut row = vec![[0; 3]; size.0 as usize];
    for y in 0..size.1 as usize {
        paint(y, &mut row);
        stream.write_all(row.as_flattened())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
