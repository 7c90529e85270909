//! SVG elements, with letters and pieces as outlines.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use super::figure::Figure;
use super::outlines::CHARACTERS;
use super::palette::{self, Color};
use crate::Side;

/// A place or a displacement in pixels, with y downward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point(pub(super) f64, pub(super) f64);

impl Point {
    pub(super) fn length(self) -> f64 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.0), short(self.1))
    }
}

/// A number that prints with at most so many decimal places. It is written as an integer would be,
/// since the code that prints floats is large.
#[derive(Clone, Copy)]
pub(super) struct Decimal(f64, u32);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut unit = 10u128.pow(self.1);
        let units = (self.0.abs() * unit as f64).round() as u128;
        if self.0 < 0.0 && units > 0 {
            f.write_char('-')?;
        }
        f.write_str(itoa::Buffer::new().format(units / unit))?;
        let mut rest = units % unit;
        if rest > 0 {
            f.write_char('.')?;
        }
        while rest > 0 {
            unit /= 10;
            f.write_char(char::from(b'0' + (rest / unit) as u8))?;
            rest %= unit;
        }
        Ok(())
    }
}

/// A length, rounded so that it prints in few digits.
pub(super) fn short(length: f64) -> Decimal {
    Decimal(length, 2)
}

/// `text`, cut after `most` characters and then ended with dots.
pub(super) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// The outline of a rectangle, as path data.
pub(super) fn rectangle(corner: Point, size: Point) -> String {
    format!("M{corner}h{}v{}h{}z", short(size.0), short(size.1), short(-size.0))
}

/// The index, width and outline of each character. Outlines cover printable ASCII. Any other
/// character becomes its look-alike there, or else `?`.
fn characters(text: &str) -> impl Iterator<Item = (usize, u16, &'static str)> {
    text.chars().map(|c| {
        let drawn = match c {
            ' '..='~' => c,
            '×' => 'x',
            '–' | '—' | '−' => '-',
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ => '?',
        };
        let index = drawn as usize - ' ' as usize;
        (index, CHARACTERS[index].0, CHARACTERS[index].1)
    })
}

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    characters(text).map(|(_, width, _)| f64::from(width)).sum::<f64>() * size / 1000.0
}

/// The elements drawn so far, and the outlines that they refer to.
///
/// An id always names the same outline, so several pictures can stand in one web page.
#[derive(Debug, Default)]
pub(super) struct Canvas {
    body: String,
    definitions: String,
    /// The ids that have a definition. There are at most about 170.
    defined: Vec<String>,
}

impl Canvas {
    pub(super) fn finish(self) -> String {
        format!("<defs>\n{}</defs>\n{}", self.definitions, self.body)
    }

    /// Adds the definition of `id`, unless it is there.
    fn define(&mut self, id: &str, definition: fmt::Arguments<'_>) {
        if !self.defined.iter().any(|known| known == id) {
            self.defined.push(id.to_owned());
            let _ = writeln!(self.definitions, "{definition}");
        }
    }

    pub(super) fn element(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.body, "{element}");
    }

    pub(super) fn fill(&mut self, path: &str, color: Color) {
        self.element(format_args!(r#"<path d="{path}" fill="{color}"/>"#));
    }

    pub(super) fn stroke(&mut self, path: &str, color: Color, width: f64) {
        let width = short(width);
        self.element(format_args!(
            r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>"#
        ));
    }

    /// A disc, with a rim of the given colour and width.
    pub(super) fn disc(&mut self, center: Point, radius: f64, color: Color, rim: (Color, f64)) {
        self.pill(center, Point(radius, radius), color, rim);
    }

    /// A disc stretched sideways, which reaches `half` from its centre.
    pub(super) fn pill(&mut self, center: Point, half: Point, color: Color, rim: (Color, f64)) {
        let corner = center - half;
        let [x, y, width, height, radius, rim_width] =
            [corner.0, corner.1, 2.0 * half.0, 2.0 * half.1, half.1, rim.1].map(short);
        self.element(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{color}" stroke="{}" stroke-width="{rim_width}"/>"#,
            rim.0
        ));
    }

    /// Short text on a disc, which grows sideways if it must.
    pub(super) fn badge(&mut self, center: Point, radius: f64, text: &str, color: Color) {
        let size = radius * if text.len() == 1 { 1.35 } else { 1.1 };
        let half = Point(radius.max(text_width(text, size) / 2.0 + radius * 0.25), radius);
        self.pill(center, half, color, (color.contrast(), radius * 0.13));
        self.text(center, size, text, color.contrast());
    }

    /// A badge in the top right corner of a square that a piece fills.
    pub(super) fn corner_badge(&mut self, center: Point, cell: f64, text: &str, color: Color) {
        let right = (0.3 - 0.05 * text.len().saturating_sub(2) as f64).max(0.0);
        self.badge(center + Point(right, -0.3) * cell, 0.18 * cell, text, color);
    }

    /// Text of the legend, which starts at `left`. Gives its right edge.
    pub(super) fn words(&mut self, left: Point, size: f64, text: &str) -> f64 {
        let width = text_width(text, size);
        self.text(left + Point(width / 2.0, 0.0), size, text, palette::LABEL);
        left.0 + width
    }

    pub(super) fn text(&mut self, center: Point, size: f64, text: &str, color: Color) {
        let start = center - Point(text_width(text, size) / 2.0, 0.0);
        let scale = Decimal(size / 1000.0, 5);
        let _ = write!(
            self.body,
            r#"<g transform="translate({start}) scale({scale})" fill="{color}">"#
        );
        let mut x = 0;
        for (index, width, path) in characters(text) {
            if !path.is_empty() {
                let id = format!("destrier-{index}");
                let _ = write!(self.body, r##"<use xlink:href="#{id}" x="{x}"/>"##);
                self.define(&id, format_args!(r#"<path id="{id}" d="{path}"/>"#));
            }
            x += u32::from(width);
        }
        self.body += "</g>\n";
    }

    /// A character whose `path` is centred on 0,0. A negative size turns it upside down.
    pub(super) fn outline(
        &mut self,
        center: Point,
        size: f64,
        character: char,
        path: &str,
        color: Color,
    ) {
        let (id, scale) =
            (format!("destrier-u{:x}", u32::from(character)), Decimal(size / 1000.0, 5));
        self.element(format_args!(
            r##"<use xlink:href="#{id}" transform="translate({center}) scale({scale})" fill="{color}"/>"##
        ));
        self.define(&id, format_args!(r#"<path id="{id}" d="{path}"/>"#));
    }

    /// The duck of duck chess, which fills a square of side `size`.
    pub(super) fn duck(&mut self, center: Point, size: f64) {
        let (yellow, rim) = (palette::LAST_MOVE, (palette::INK, 0.025 * size));
        let at = |x, y| center + Point(x, y) * size;
        self.pill(at(-0.27, -0.14), Point(0.13, 0.05) * size, palette::BEAK, rim);
        self.pill(at(0.04, 0.16), Point(0.33, 0.2) * size, yellow, rim);
        self.disc(at(-0.1, -0.17), 0.17 * size, yellow, rim);
        self.disc(at(-0.14, -0.2), 0.015 * size, palette::INK, rim);
    }

    /// A piece that fills a square of side `size`.
    pub(super) fn figure(&mut self, center: Point, size: f64, figure: Figure) {
        let (body, detail) = (palette::side(figure.side), palette::side(!figure.side));
        let letter = figure.label();
        let Some(icon) = figure.icon else {
            let rim = if figure.side == Side::White { detail } else { body };
            self.disc(center, size * 0.39, body, (rim, size * 0.035));
            self.disc(center, size * 0.325, body, (detail, size * 0.018));
            let label = figure.leap.map_or(letter, |(p, q)| format!("{p},{q}"));
            let font = (0.5 / text_width(&label, 1.0)).min(0.44);
            return self.text(center, size * font, &label, detail);
        };
        let id = format!("destrier-{}-{}", figure.side, icon.artwork.name);
        let [silhouette, ink] = icon.artwork.paths[figure.side as usize];
        let scale = Decimal(size / 1000.0, 5);
        let upright = Decimal(if icon.upside_down { -scale.0 } else { scale.0 }, 5);
        self.element(format_args!(
            r##"<use xlink:href="#{id}" transform="translate({center}) scale({scale} {upright})"/>"##
        ));
        self.define(
            &id,
            format_args!(
                "<g id=\"{id}\"><path d=\"{silhouette}\" fill=\"{paper}\" stroke=\"{paper}\" \
                 stroke-width=\"36\" stroke-opacity=\".45\" stroke-linejoin=\"round\"/>\
                 <path d=\"{ink}\" fill=\"{}\"/></g>",
                palette::INK,
                paper = palette::PAPER,
            ),
        );
        if icon.symbols.is_none() {
            self.badge(center + Point(-0.33, 0.33) * size, size * 0.14, &letter, body);
        }
    }

    /// A red glow, as behind a king in check.
    pub(super) fn glow(&mut self, corner: Point, size: f64) {
        let (id, red) = ("destrier-glow", palette::CHECK);
        self.define(
            id,
            format_args!(
                "<radialGradient id=\"{id}\" r=\".68\"><stop offset=\".3\" stop-color=\"{red}\"/>\
             <stop offset=\"1\" stop-color=\"{red}\" stop-opacity=\"0\"/></radialGradient>"
            ),
        );
        let path = rectangle(corner, Point(size, size));
        self.element(format_args!(r#"<path d="{path}" fill="url(#{id})"/>"#));
    }
}
