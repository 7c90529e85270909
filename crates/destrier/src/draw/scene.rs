//! Puts the layers of a picture together.

use super::canvas::{Canvas, Point, rectangle, text_width};
use super::layout::Layout;
use super::palette::{self, Color};
use super::pattern::MoveSign;
use super::route::Route;
use super::shading::Shading;
use super::{Diagram, arrows, legend, regions, ruling, seams};
use crate::{Error, Result, Side};

/// The greatest height, in pixels, of a picture whose width is chosen.
const MAX_HEIGHT: f64 = 65_536.0;

/// A picture, except for its background and for squares that are blocks of pixels.
#[derive(Debug)]
pub(super) struct Scene {
    pub(super) layout: Layout,
    /// In whole pixels.
    pub(super) size: Point,
    /// The size that the user chose, in whole pixels.
    pub(super) chosen: Option<Point>,
    pub(super) elements: String,
}

impl Scene {
    pub(super) fn of(diagram: &Diagram) -> Result<Self> {
        let layout = Layout::of(diagram)?;
        let mut canvas = Canvas::default();
        if layout.detailed {
            draw_squares(diagram, &layout, &mut canvas);
        }
        let [x, y, width, height] = layout.board();
        let rim = (layout.font / 16.0).round();
        let outside = Point(rim, rim);
        let frame = rectangle(layout.corner - outside * 0.5, layout.size + outside);
        canvas.stroke(&frame, palette::LABEL, rim);
        // The web page finds the squares by this element.
        let board = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
        canvas.element(format_args!(r#"<rect class="board" {board} fill="none"/>"#));

        seams::draw(&mut canvas, &seams::edges(diagram, &layout), layout.font);

        // A route may leave a fixed window, or a board that wraps. An inner <svg> cuts it off at the
        // edge.
        let clipped = (diagram.fixed || diagram.board.wraps())
            && !(diagram.route.is_empty() && diagram.arrows.is_empty());
        if clipped {
            canvas.element(format_args!(r#"<svg {board} viewBox="{x} {y} {width} {height}">"#));
        }
        regions::draw(diagram, &layout, &mut canvas);
        let route = Route::of(diagram, &layout);
        // Arrows go over pieces, but under values, which must stay readable.
        let arrows_go_below = diagram.has_values() || !layout.detailed;
        if arrows_go_below {
            arrows::draw(diagram, &layout, &mut canvas);
        }
        route.draw_below(&mut canvas);
        if layout.detailed {
            draw_contents(diagram, &layout, &mut canvas);
        }
        arrows::draw_targets(diagram, &layout, &mut canvas);
        if !arrows_go_below {
            arrows::draw(diagram, &layout, &mut canvas);
        }
        let ends = route.draw_above(&mut canvas);
        if clipped {
            canvas.element(format_args!("</svg>"));
        }

        let labels = layout.draw_coordinates(diagram, &mut canvas);
        let end = legend::draw(diagram, &layout, &mut canvas, &ends);
        let mut edge = diagram.ruling.draw_usi_labels(diagram, &layout, &mut canvas);
        if let Some(hands) = &diagram.hands {
            edge = hands.draw(diagram, &layout, edge, &mut canvas);
        }
        let board_right = edge + layout.corner.1;
        let right = board_right.max(labels.max(end.0) + layout.font / 2.0);
        let size = Point(right.ceil(), end.1.ceil());
        let chosen = diagram
            .width
            .map(f64::from)
            .map(|width| Point(width, (size.1 * width / size.0).ceil()));
        if chosen.is_some_and(|chosen| chosen.1 > MAX_HEIGHT) {
            return Err(Error::limit("the picture is past the limit of 65,536 pixels in height")
                .with_help("choose a smaller width"));
        }
        Ok(Self { layout, size, chosen, elements: canvas.finish() })
    }
}

fn draw_squares(diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
    let cell = layout.cell;
    let mut paths = Vec::<(Color, String)>::new();
    let mut crosses = String::new();
    for square in diagram.window.squares() {
        let path = rectangle(layout.corner_of(square), Point(cell, cell));
        let color = diagram.color(square);
        match paths.iter_mut().find(|known| known.0 == color) {
            Some(known) => known.1 += &path,
            None => paths.push((color, path)),
        }
        if diagram.board.is_blocked(square) {
            crosses += &cross(layout.center_of(square), 0.16 * cell);
        }
    }
    // Without this, a browser that scales the picture shows seams between the squares.
    canvas.element(format_args!(r#"<g shape-rendering="crispEdges">"#));
    for (color, path) in paths {
        canvas.fill(&path, color);
    }
    canvas.element(format_args!("</g>"));
    if diagram.shading.is_some() {
        let lines = ruling::grid(diagram.window, layout);
        canvas.element(format_args!(
            r#"<path d="{lines}" fill="none" stroke="{}" stroke-opacity=".3"/>"#,
            palette::PAPER
        ));
    } else {
        diagram.ruling.draw_river(diagram, layout, canvas);
    }
    // Lines would run through the numbers of a map.
    if matches!(diagram.shading, None | Some(Shading::Control(_))) {
        diagram.ruling.draw(diagram, layout, canvas);
    }
    if !crosses.is_empty() {
        canvas.stroke(&crosses, palette::HATCH, 0.05 * cell);
    }
}

/// Draws what stands on the squares.
fn draw_contents(diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
    let cell = layout.cell;
    for &square in diagram.checks.iter().filter(|&&square| diagram.window.contains(square)) {
        canvas.glow(layout.corner_of(square), cell);
    }
    for square in diagram.window.squares() {
        let center = layout.center_of(square);
        if let Some(&figure) = diagram.figures.get(&square) {
            diagram.draw_figure(canvas, center, cell, figure);
        }
        if diagram.promoted_pawns.contains(&square) {
            canvas.badge(center + Point(-0.33, -0.33) * cell, 0.13 * cell, "P", palette::PAPER);
        } else if diagram.duck == Some(square) {
            canvas.duck(center, cell);
        }
        for &mark in diagram.marks.get(&square).into_iter().flatten() {
            draw_mark(canvas, center, cell, mark);
        }
        for (side, count) in Side::BOTH.into_iter().zip(diagram.attackers(square).unwrap_or([0; 2]))
        {
            if count > 0 {
                let down = if side == diagram.viewer { 0.32 } else { -0.32 };
                let place = center + Point(0.32, down) * cell;
                canvas.badge(place, 0.15 * cell, &count.to_string(), palette::side(side));
            }
        }
    }
    draw_labels(diagram, layout, canvas);
}

/// Writes the distances or values in their squares, all in one size, if that can be read.
fn draw_labels(diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
    let cell = layout.cell;
    // A value is rounded before its digits would have to be tiny.
    let room = ((0.8 * cell / layout.legible) as usize).max(5);
    let labels = diagram.window.squares().filter_map(|at| Some((at, diagram.label(at, room)?)));
    let labels: Vec<_> = labels.collect();
    let widest = labels.iter().map(|label| text_width(&label.1, 1.0)).fold(0.0, f64::max);
    let size = (0.8 * cell / widest).min(0.42 * cell);
    if size < layout.legible {
        return;
    }
    for (square, label) in labels {
        let center = layout.center_of(square);
        if !diagram.figures.contains_key(&square) {
            canvas.text(center, size, &label, diagram.color(square).contrast());
        } else if diagram.distance(square) != Some(0) {
            canvas.corner_badge(center, cell, &label, palette::PAPER);
        }
    }
}

pub(super) fn draw_mark(canvas: &mut Canvas, center: Point, cell: f64, mark: MoveSign) {
    let (paper, cool) = (palette::PAPER, palette::COOL);
    match mark {
        MoveSign::MoveOrCapture => canvas.disc(center, 0.2 * cell, cool, (cool, 0.07 * cell)),
        MoveSign::Move => canvas.disc(center, 0.2 * cell, paper, (cool, 0.07 * cell)),
        MoveSign::FirstMove => {
            canvas.disc(center, 0.2 * cell, paper, (cool, 0.03 * cell));
            canvas.text(center, 0.28 * cell, "1", cool);
        }
        MoveSign::Capture => canvas.stroke(&cross(center, 0.18 * cell), palette::WARM, 0.1 * cell),
        MoveSign::Leg => {
            let half = Point(0.33, 0.33) * cell;
            canvas.stroke(&rectangle(center - half, half * 2.0), palette::LABEL, 0.035 * cell);
        }
        MoveSign::Hurdle => {
            let half = Point(0.27, 0.27) * cell;
            canvas.fill(&rectangle(center - half, half * 2.0), palette::BLOCKED);
        }
    }
}

/// An ×, as path data.
fn cross(center: Point, reach: f64) -> String {
    let (down, up) = (Point(reach, reach), Point(reach, -reach));
    format!("M{}L{}M{}L{}", center - down, center + down, center - up, center + up)
}
