//! The key below a picture.

use super::Diagram;
use super::canvas::{Canvas, Point, rectangle, text_width};
use super::layout::{Layout, round_step};
use super::palette::{self, Color};
use super::pattern::Mark;
use super::regions::REGIONS;
use super::scene::draw_mark;
use super::shading::{Scale, Shading};
use crate::Side;

/// What an entry of the key shows beside its words.
enum Sample {
    Square(Color),
    Outline(Color),
    Mark(Mark),
    Count(Side),
}

/// Draws the key, if there is one. Gives its right edge and the foot of the picture.
pub(super) fn draw(diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) -> Point {
    let (font, left) = (layout.font, layout.corner.0);
    let mut end = Point(left, layout.corner.1 + layout.size.1 + 2.2 * font);
    let mut width = layout.size.0.max(20.0 * font);
    if let Some(Shading::Distances(_, scale)) = &diagram.shading
        && !scale.is_empty()
    {
        end = draw_scale(scale, end + Point(0.0, 0.3 * font), width, font, canvas);
        width = width.max(end.0 - left);
    }
    let entries = entries(diagram);
    let mut pen = Point(left, end.1 + 0.9 * font);
    for (sample, words) in &entries {
        let words_width = text_width(words, 0.9 * font);
        if pen.0 > left && pen.0 + 1.6 * font + words_width > left + width {
            pen = Point(left, pen.1 + 1.7 * font);
        }
        draw_sample(sample, pen + Point(0.55 * font, 0.0), font, canvas);
        let center = pen + Point(1.6 * font + words_width / 2.0, 0.0);
        canvas.text(center, 0.9 * font, words, palette::LABEL);
        pen.0 += 1.6 * font + words_width;
        end = Point(end.0.max(pen.0), pen.1 + 1.5 * font);
        pen.0 += 1.3 * font;
    }
    end
}

fn entries(diagram: &Diagram) -> Vec<(Sample, &'static str)> {
    let mut entries: Vec<_> =
        diagram.mark_key().map(|mark| (Sample::Mark(mark), mark.meaning())).collect();
    match &diagram.shading {
        Some(Shading::Distances(map, _)) => {
            let (mut unreachable, mut blocked) = (false, false);
            for square in diagram.window.squares().filter(|&square| map.get(square).is_none()) {
                *if diagram.board.is_blocked(square) { &mut blocked } else { &mut unreachable } =
                    true;
            }
            entries.extend(
                unreachable.then_some((Sample::Square(palette::UNREACHABLE), "not reached")),
            );
            entries.extend(blocked.then_some((Sample::Square(palette::BLOCKED), "blocked")));
        }
        Some(Shading::Control(_)) => entries.extend([
            (Sample::Count(Side::White), "White's attackers"),
            (Sample::Count(Side::Black), "Black's attackers"),
            (Sample::Square(palette::control(Side::White, 2)), "White has more"),
            (Sample::Square(palette::control(Side::Black, 2)), "Black has more"),
            (Sample::Square(palette::CONTESTED), "even"),
        ]),
        None => {}
    }
    if diagram.region_origin().is_some() {
        entries.extend(REGIONS.map(|(_, name, color)| (Sample::Outline(color), name)));
    }
    entries
}

fn draw_sample(sample: &Sample, center: Point, font: f64, canvas: &mut Canvas) {
    let square = |side: f64| rectangle(center - Point(side, side) * 0.5, Point(side, side));
    match *sample {
        Sample::Square(color) => canvas.fill(&square(1.1 * font), color),
        Sample::Outline(color) => {
            canvas.fill(&square(1.2 * font), palette::heat(0.35));
            canvas.stroke(&square(0.75 * font), color, 0.19 * font);
        }
        Sample::Mark(Mark::Leg) => draw_mark(canvas, center, 1.7 * font, Mark::Leg),
        Sample::Mark(mark) => draw_mark(canvas, center, 2.2 * font, mark),
        Sample::Count(side) => canvas.badge(center, 0.55 * font, "1", palette::side(side)),
    }
}

/// A row of numbered swatches where they fit, and otherwise a bar with round numbers under it.
fn draw_scale(scale: &Scale, start: Point, width: f64, font: f64, canvas: &mut Canvas) -> Point {
    let size = 0.9 * font;
    let caption = text_width("moves", size);
    canvas.text(start + Point(caption / 2.0, 0.75 * font), size, "moves", palette::LABEL);
    let start = start + Point(caption + 0.7 * font, 0.0);
    let label_width = text_width(&"0".repeat(scale.most.to_string().len()), size) + 0.7 * font;
    let width = (width - caption - 0.7 * font).max(2.0 * label_width);
    let span = scale.most - scale.least;

    if (span as f64 + 1.0) * label_width <= width {
        let step = (width / (span as f64 + 1.0)).min(label_width.max(3.5 * font));
        let mut corner = start;
        for distance in scale.least..=scale.most {
            let (color, swatch) = (scale.color(distance), Point(step, 1.5 * font));
            canvas.fill(&rectangle(corner, swatch - Point(0.1 * font, 0.0)), color);
            canvas.text(corner + swatch * 0.5, size, &distance.to_string(), color.contrast());
            corner.0 += step;
        }
        return corner + Point(0.0, 2.1 * font);
    }

    let bands = span.min(127);
    let band_width = width / (bands + 1) as f64;
    canvas.element(format_args!(r#"<g shape-rendering="crispEdges">"#));
    for band in 0..=bands {
        let distance = scale.least + span / bands * band + span % bands * band / bands;
        let corner = start + Point(band as f64 * band_width, 0.25 * font);
        canvas.fill(&rectangle(corner, Point(band_width, font)), scale.color(distance));
    }
    canvas.element(format_args!("</g>"));
    let along = |distance: u128| {
        band_width / 2.0 + (distance - scale.least) as f64 / span as f64 * (width - band_width)
    };
    let step = round_step(span as f64 * (label_width + 2.0 * font) / width);
    let round = (scale.least.div_ceil(step)..=scale.most / step).map(|i| i * step);
    let clear_of_ends = |&distance: &u128| {
        (1.5 * label_width..=width - 1.5 * label_width).contains(&along(distance))
    };
    for distance in round.filter(clear_of_ends).chain([scale.least, scale.most]) {
        let (label, x) = (distance.to_string(), along(distance));
        let tick = format!("M{}v{}", start + Point(x, 1.25 * font), 0.25 * font);
        canvas.stroke(&tick, palette::LABEL, font / 16.0);
        let half = text_width(&label, size) / 2.0;
        let center = start + Point(x.max(half).min(width - half), 2.1 * font);
        canvas.text(center, size, &label, palette::LABEL);
    }
    start + Point(width, 3.1 * font)
}
