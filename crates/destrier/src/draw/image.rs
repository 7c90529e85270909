//! Writes pictures as SVG and PNG.

use std::io::{self, BufWriter, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use super::Diagram;
use super::canvas::Point;
use super::layout::Layout;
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
    /// A map has more than 65,536 squares a side, or `out` fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let scene = Scene::of(self)?;
        Ok(self.write_document(&scene, &mut out)?)
    }

    /// The document that [`write_svg`](Self::write_svg) writes.
    ///
    /// # Errors
    /// A map has more than 65,536 squares a side.
    pub fn to_svg(&self) -> Result<String> {
        let mut svg = Vec::new();
        self.write_svg(&mut svg)?;
        Ok(String::from_utf8(svg).expect("only text is written"))
    }

    fn write_document(&self, scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "{}", opening_tag(scene.size))?;
        if let Some(title) = &self.title {
            writeln!(out, "<title>{}</title>", escaped(title))?;
        }
        writeln!(out, r#"<rect width="100%" height="100%" fill="{}"/>"#, palette::PAPER)?;
        let layout = &scene.layout;
        if !layout.detailed {
            let (Point(x, y), Point(width, height)) = (layout.corner, layout.size);
            write!(out, r#"<image x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
            write!(out, r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated" "#)?;
            write!(out, r#"xlink:href="data:image/png;base64,"#)?;
            let mut encoded = EncoderWriter::new(&mut out, &BASE64_STANDARD);
            write_rows(&mut encoded, layout.size, |y, row| self.paint_row(layout, y, row))?;
            writeln!(encoded.finish()?, r#""/>"#)?;
        }
        writeln!(out, "{}</svg>", scene.elements)?;
        out.flush()
    }

    /// Colours row `y` of the board's pixels, where squares are blocks of pixels or smaller.
    fn paint_row(&self, layout: &Layout, y: usize, pixels: &mut [[u8; 3]]) {
        let empty = match self.shading {
            Some(_) => palette::UNREACHABLE,
            None => palette::square(Shade::Light),
        };
        let index =
            |pixel: usize, count: u64| (((pixel as f64 + 0.5) / layout.cell) as u64).min(count - 1);
        let row = index(y, self.window.height());
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let square = self.square_at(index(x, self.window.width()), row);
            *pixel = self.meaningful_color(square).unwrap_or(empty).0;
        }
    }

    /// Writes the diagram as a PNG image, a band of rows at a time, so memory stays small.
    ///
    /// Up to 100 squares a side it has twice the size of the SVG. Each square of a map has at
    /// least one pixel. This needs the feature `png`.
    ///
    /// # Errors
    /// A map has more than 65,536 squares a side, or `out` fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, mut out: impl Write) -> Result<()> {
        use resvg::tiny_skia::{Pixmap, Transform};
        use resvg::usvg::{Options, Resolvers, Tree};

        const BAND_PIXELS: usize = 1 << 22;

        let Scene { layout, size, elements } = Scene::of(self)?;
        let document = format!("{}{elements}</svg>", opening_tag(size));
        let tree = Tree::from_str(&document, &Options::default(), &Resolvers::default())
            .map_err(io::Error::other)?;
        let zoom = if layout.detailed { 2.0 } else { 1.0 };
        let size = size * f64::from(zoom);
        let (width, height) = (size.0 as usize, size.1 as usize);
        let rows = (BAND_PIXELS / width).clamp(1, height);
        let mut band = Pixmap::new(width as u32, rows as u32).expect("a band is small");

        let (left, top) = (layout.corner.0 as usize, layout.corner.1 as usize);
        let board_rows = top..top + layout.size.1 as usize;
        Ok(write_rows(&mut out, size, |y, row| {
            if y % rows == 0 {
                band.data_mut().fill(0);
                let place = Transform::from_scale(zoom, zoom).post_translate(0.0, -(y as f32));
                resvg::render(&tree, place, &mut band.as_mut());
            }
            row.fill(palette::PAPER.0);
            if !layout.detailed && board_rows.contains(&y) {
                self.paint_row(&layout, y - top, &mut row[left..][..layout.size.0 as usize]);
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

fn opening_tag(Point(width, height): Point) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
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
