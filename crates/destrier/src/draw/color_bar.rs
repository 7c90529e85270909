//! The scale of a heat map's colours, in the legend.

use super::canvas::{Canvas, Point, rectangle, shortened, text_width};
use super::palette;

/// The most characters of a caption that are drawn.
const MAX_CAPTION: usize = 200;

/// The strips of colour in a bar.
const BANDS: u32 = 128;

/// Some values, and the colours that stand for them.
#[derive(Debug)]
pub(super) struct ColorBar {
    /// Each value's place on the scale, from 0 to 1, and its label. They rise from end to end.
    pub(super) ticks: Vec<(f64, String)>,
    /// Whether no square has a value between two ticks.
    pub(super) lists_all: bool,
    pub(super) logarithmic: bool,
}

impl ColorBar {
    /// Draws the caption and the scale, about `width` wide. Gives their bottom right corner.
    pub(super) fn draw(
        &self,
        caption: &str,
        mut start: Point,
        mut width: f64,
        font: f64,
        canvas: &mut Canvas,
    ) -> Point {
        let (size, mut right) = (0.9 * font, start.0);
        let mut caption = shortened(caption.trim(), MAX_CAPTION);
        if self.logarithmic {
            caption +=
                if caption.is_empty() { "logarithmic scale" } else { " (logarithmic scale)" };
        }
        let caption_width = text_width(&caption, size);
        if caption_width > 4.0 * font {
            for line in wrapped(&caption, width / size) {
                right = right.max(canvas.words(start + Point(0.0, 0.5 * font), size, &line));
                start.1 += 1.3 * font;
            }
        } else if !caption.is_empty() {
            canvas.words(start + Point(0.0, 0.75 * font), size, &caption);
            start.0 += caption_width + 0.7 * font;
            width -= caption_width + 0.7 * font;
        }
        let widest = self.ticks.iter().map(|tick| text_width(&tick.1, size)).fold(0.0, f64::max);
        let (widest, count) = (widest + 0.7 * font, self.ticks.len() as f64);
        let width = width.max(2.0 * widest);
        let end = if self.lists_all && count * widest <= width {
            self.draw_swatches(start, (width / count).min(widest.max(3.5 * font)), font, canvas)
        } else {
            self.draw_bar(start, width, font, canvas)
        };
        Point(end.0.max(right), end.1)
    }

    fn draw_swatches(&self, mut corner: Point, step: f64, font: f64, canvas: &mut Canvas) -> Point {
        for (fraction, label) in &self.ticks {
            let (color, swatch) = (palette::heat(*fraction), Point(step, 1.5 * font));
            canvas.fill(&rectangle(corner, swatch - Point(0.1 * font, 0.0)), color);
            canvas.text(corner + swatch * 0.5, 0.9 * font, label, color.contrast());
            corner.0 += step;
        }
        corner + Point(0.0, 2.1 * font)
    }

    /// A bar with its ends labelled, and as many of the other ticks as stand clear.
    fn draw_bar(&self, start: Point, width: f64, font: f64, canvas: &mut Canvas) -> Point {
        let (size, band_width) = (0.9 * font, width / f64::from(BANDS));
        canvas.element(format_args!(r#"<g shape-rendering="crispEdges">"#));
        for band in 0..BANDS {
            let corner = start + Point(f64::from(band) * band_width, 0.25 * font);
            // Each band runs on under the next, so that no seam shows.
            let length = if band + 1 < BANDS { 2.0 * band_width } else { band_width };
            let color = palette::heat(f64::from(band) / f64::from(BANDS - 1));
            canvas.fill(&rectangle(corner, Point(length, font)), color);
        }
        canvas.element(format_args!("</g>"));
        let last_label = width - self.ticks.last().map_or(0.0, |tick| text_width(&tick.1, size));
        let mut free_from = 0.0;
        for (i, (fraction, label)) in self.ticks.iter().enumerate() {
            let (x, label_width) = (0.5 + fraction * (width - 1.0), text_width(label, size));
            let left = (x - label_width / 2.0).max(0.0).min(width - label_width);
            let next_free = left + label_width + 0.8 * font;
            if i == 0 || i + 1 == self.ticks.len() || (left >= free_from && next_free <= last_label)
            {
                let tick = start + Point(x, 1.25 * font);
                let tick = format!("M{tick}L{}", tick + Point(0.0, 0.25 * font));
                canvas.stroke(&tick, palette::LABEL, font / 16.0);
                canvas.words(start + Point(left, 2.1 * font), size, label);
                free_from = next_free;
            }
        }
        start + Point(width, 3.1 * font)
    }
}

/// `text` in lines that are at most `width` wide at size 1, except for a longer word.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), 1.0) <= width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
