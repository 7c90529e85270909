//! Arrows and targets in a picture.

use rustc_hash::FxHashSet;

use super::canvas::{Canvas, Point, rectangle, short};
use super::layout::Layout;
use super::palette::{self, Color};
use super::{Diagram, lines};
use crate::Square;
use crate::geometry::Window;

pub(super) fn draw_targets(diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
    for &square in diagram.targets.iter().filter(|&&square| diagram.window.contains(square)) {
        let side = if layout.detailed { 0.9 * layout.cell } else { layout.font.max(layout.cell) };
        let size = Point(side, side);
        let frame = rectangle(layout.center_of(square) - size * 0.5, size);
        canvas.stroke(&frame, palette::PAPER, 0.11 * side);
        canvas.stroke(&frame, palette::WARM, 0.07 * side);
    }
}

/// Whether a move has a length, and may cross the window.
pub(super) fn is_in_sight(diagram: &Diagram, (from, to): (Square, Square)) -> bool {
    from != to && Window::new(from, to).overlap(diagram.window).is_some()
}

/// The mark of a move that ends where it starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StillMove {
    /// A dot on an empty square.
    Drop,
    /// A ring round the piece.
    InPlace,
}

impl StillMove {
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Drop => "a drop",
            Self::InPlace => "a pass, or another move in place",
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, center: Point, cell: f64) {
        match self {
            Self::Drop => {
                canvas.disc(center, 0.11 * cell, palette::COOL, (palette::PAPER, 0.025 * cell));
            }
            Self::InPlace => {
                let (radius, left) = (short(0.47 * cell), center - Point(0.47 * cell, 0.0));
                let half = |to: Point| format!("A{radius} {radius} 0 0 0 {to}");
                let ring =
                    format!("M{left}{}{}", half(center + Point(0.47 * cell, 0.0)), half(left));
                canvas.stroke(&ring, palette::COOL, (0.05 * cell).max(2.0));
            }
        }
    }
}

/// The squares in sight on which a move of a position ends where it starts, each once.
pub(super) fn spots(diagram: &Diagram) -> impl Iterator<Item = (Square, StillMove)> {
    let mut seen = FxHashSet::default();
    diagram.arrows.iter().filter_map(move |&(from, to)| {
        let spot =
            if diagram.figures.contains_key(&to) { StillMove::InPlace } else { StillMove::Drop };
        (from == to && diagram.is_position && diagram.window.contains(to) && seen.insert(to))
            .then_some((to, spot))
    })
}

/// Draws the arrows that have no numbers. Two opposite ones make one plain line.
pub(super) fn draw(diagram: &Diagram, layout: &Layout, canvas: &mut Canvas) {
    for (square, spot) in spots(diagram) {
        spot.draw(canvas, layout.center_of(square), layout.cell);
    }
    let all = diagram.unrolled(diagram.arrows.iter().copied());
    let mut left: FxHashSet<(Square, Square)> = all.iter().copied().collect();
    let (mut arrows, mut plain) = (Vec::new(), Vec::new());
    for (from, to) in all {
        if left.remove(&(from, to)) && is_in_sight(diagram, (from, to)) {
            let has_head = !left.remove(&(to, from)) && layout.detailed;
            if has_head { &mut arrows } else { &mut plain }.push((from, to));
        }
    }
    let width = if layout.detailed { (0.024 * layout.cell).max(1.0) } else { 0.22 * layout.font };
    lines::draw(layout, canvas, &plain, palette::COOL, width);
    if layout.detailed {
        draw_vertices(layout, canvas, &plain);
    }

    // A web of arrows, as for all shortest routes, needs thin ones that end apart.
    let is_web = !plain.is_empty()
        || (arrows.len() > super::FEW_ARROWS
            && arrows.iter().any(|arrow| arrow.0 != arrows[0].0 && arrow.1 != arrows[0].1));
    let mut style = ArrowStyle { gap: 0.0, weight: boldness(layout), edged: true };
    if is_web {
        let crowding = lines::crowding(layout, &arrows);
        let weight = (0.45 * style.weight).min(1.1 / crowding).max(0.2);
        style = ArrowStyle { gap: 0.14, weight, edged: layout.shaded || crowding < 2.0 };
    } else if !diagram.targets.is_empty() {
        arrows = chained(&arrows);
    }
    if diagram.has_values() {
        style.gap = 0.3;
    }
    draw_arrows(diagram, layout, canvas, &arrows, palette::COOL, style);
}

/// A dot on each end of `lines`, which tells it from a place where lines cross.
fn draw_vertices(layout: &Layout, canvas: &mut Canvas, lines: &[(Square, Square)]) {
    if lines.is_empty() || layout.shaded {
        return;
    }
    let mut seen = FxHashSet::default();
    let mut dots = String::new();
    for square in lines.iter().flat_map(|&(from, to)| [from, to]) {
        if seen.insert(square) {
            dots += &format!("M{}h.01", layout.center_of(square));
        }
    }
    canvas.element(format_args!(r#"<g stroke-linecap="round">"#));
    canvas.stroke(&dots, palette::INK, 0.16 * layout.cell);
    canvas.element(format_args!("</g>"));
}

/// Ends each arrow at the start of the next one on its way to the same square, so that a piece in a
/// battery points at the one before it and hides nothing.
fn chained(arrows: &[(Square, Square)]) -> Vec<(Square, Square)> {
    let shortened = |&(from, to): &(Square, Square)| {
        let on_the_way = |&&(start, end): &&(Square, Square)| {
            let (part, whole) = (start - from, to - from);
            let in_line = i128::from(part.dx) * i128::from(whole.dy)
                == i128::from(part.dy) * i128::from(whole.dx);
            end == to && start != from && in_line && Window::new(from, to).contains(start)
        };
        let ahead = arrows.iter().filter(on_the_way).map(|arrow| arrow.0);
        (from, ahead.min_by_key(|&start| (start - from).span()).unwrap_or(to))
    };
    arrows.iter().map(shortened).collect()
}

/// How much bolder than usual arrows are, so that they show on small squares.
pub(super) fn boldness(layout: &Layout) -> f64 {
    (32.0 / layout.cell).max(1.0)
}

#[derive(Clone, Copy)]
pub(super) struct ArrowStyle {
    /// How far an arrow's ends stay from the centre of an empty square, in squares. A piece gets
    /// more.
    pub(super) gap: f64,
    /// The thickness, where 1 is the usual.
    pub(super) weight: f64,
    /// Whether a white edge sets the arrow off from what is under it.
    pub(super) edged: bool,
}

pub(super) fn draw_arrows(
    diagram: &Diagram,
    layout: &Layout,
    canvas: &mut Canvas,
    arrows: &[(Square, Square)],
    color: Color,
    ArrowStyle { gap, weight, edged }: ArrowStyle,
) {
    let gap_at = |square| match square {
        _ if diagram.figures.contains_key(&square) => 0.3,
        _ if diagram.targets.contains(&square) => gap.max(0.2),
        _ => gap,
    };
    let shape = |&(from, to): &(Square, Square)| {
        let periods = diagram.board.periods();
        let course = diagram.course(periods.fold(from), periods.fold(to));
        let turns = course[..course.len() - 1].iter().map(|&turn| from.plus(turn));
        let points: Vec<Point> =
            [from].into_iter().chain(turns).chain([to]).map(|it| layout.center_of(it)).collect();
        let along = |leg: usize| {
            let line = points[leg + 1] - points[leg];
            line * (layout.cell / line.length())
        };
        // At a turn, each leg starts a little early, which fills the corner.
        let tail = |leg: usize| {
            points[leg] + along(leg) * if leg == 0 { gap_at(from) } else { -0.03 * weight }
        };
        let last = points.len() - 2;
        let legs = (0..last).map(|leg| {
            let (shaft, end) =
                (Point(-along(leg).1, along(leg).0) * (0.045 * weight), points[leg + 1]);
            format!("M{}L{}L{}L{}z", tail(leg) + shaft, end + shaft, end - shaft, tail(leg) - shaft)
        });
        let (legs, tail, along) = (legs.collect::<String>(), tail(last), along(last));
        let (across, tip) = (Point(-along.1, along.0), points[last + 1] - along * gap_at(to));
        // A thin arrow keeps a head that can be seen.
        let head = weight.max(0.3 + 0.4 * weight);
        let neck = tip - along * (0.26 * head).min(0.44);
        let (shaft, head) = (across * (0.045 * weight), across * (0.075 * (weight + head)));
        let corners = [neck + shaft, neck + head, tip, neck - head, neck - shaft, tail - shaft];
        format!("{legs}M{}{}z", tail + shaft, corners.map(|corner| format!("L{corner}")).concat())
    };
    for part in arrows.chunks(super::MOVES_IN_A_PATH) {
        let path: String = part.iter().map(shape).collect();
        if edged {
            canvas.element(format_args!(
                r#"<path d="{path}" fill="none" stroke="{}" stroke-opacity=".85" stroke-width="{}" stroke-linejoin="round"/>"#,
                palette::PAPER,
                short(0.04 * weight.min(1.0) * layout.cell),
            ));
        }
        canvas.fill(&path, color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_battery_is_a_chain() {
        let [a1, a2, a4, a8, h1] = ["a1", "a2", "a4", "a8", "h1"].map(|name| name.parse().unwrap());
        let arrows = chained(&[(a1, a8), (a2, a8), (a4, a8), (h1, a8)]);
        assert_eq!(arrows, [(a1, a2), (a2, a4), (a4, a8), (h1, a8)]);
    }
}
