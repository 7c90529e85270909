//! The legend below a picture.

use super::arrows::{StillMove, spots};
use super::canvas::{Canvas, Point, rectangle, short, text_width};
use super::figure::Figure;
use super::layout::Layout;
use super::palette::{self, Color};
use super::pattern::MoveSign;
use super::regions::REGIONS;
use super::scene::draw_mark;
use super::shading::Shading;
use super::{Diagram, route, seams};
use crate::Side;
use crate::graph::TourKind;

/// What an entry of the legend shows beside its words.
enum Sample {
    Square(Color),
    Outline(Color),
    MoveSign(MoveSign),
    Count(Side),
    Figure(Figure),
    PromotedPawn,
    StillMove(StillMove),
    End(Color),
    Seam,
}

/// Draws the legend, if there is one, with the discs on the `ends` of a route. Gives its right edge
/// and the foot of the picture.
pub(super) fn draw(
    diagram: &Diagram,
    layout: &Layout,
    canvas: &mut Canvas,
    ends: &[(Color, &str)],
) -> Point {
    let (font, left) = (layout.font, layout.corner.0);
    let mut end = Point(left, layout.corner.1 + layout.size.1 + 2.2 * font);
    let mut width = layout.size.0.max(20.0 * font);
    let bar = match &diagram.shading {
        // A digit is under 0.6 of the font wide, and the caption takes some room.
        Some(Shading::Distances(_, scale)) => {
            scale.color_bar((width / font - 3.6) / 0.6).map(|bar| (bar, "moves"))
        }
        Some(Shading::Values(values)) => Some((values.table.color_bar(), &*values.caption)),
        _ => None,
    };
    if let Some((bar, caption)) = bar {
        end = bar.draw(caption, end + Point(0.0, 0.3 * font), width, font, canvas);
        width = width.max(end.0 - left);
    }
    let mut entries = piece_entries(diagram);
    entries.extend(
        diagram.promoted_pawns.first().map(|_| (Sample::PromotedPawn, "was a pawn".into())),
    );
    entries.extend(ends.iter().map(|&(color, words)| (Sample::End(color), words.into())));
    if let Some(Shading::Values(values)) = &diagram.shading {
        let beyond = values.table.beyond().into_iter();
        entries.extend(beyond.map(|(color, label)| (Sample::Square(color), label)));
    }
    entries
        .extend(square_entries(diagram).into_iter().map(|(sample, words)| (sample, words.into())));
    let has_seam = !seams::edges(diagram, layout).is_empty();
    entries.extend(has_seam.then(|| (Sample::Seam, "joined edges".into())));
    let mut pen = Point(left, end.1 + 0.9 * font);
    for (sample, words) in &entries {
        let words_width = text_width(words, 0.9 * font);
        if pen.0 > left && pen.0 + 1.6 * font + words_width > left + width {
            pen = Point(left, pen.1 + 1.7 * font);
        }
        draw_sample(diagram, sample, pen + Point(0.55 * font, 0.0), font, canvas);
        pen.0 = canvas.words(pen + Point(1.6 * font, 0.0), 0.9 * font, words);
        end = Point(end.0.max(pen.0), pen.1 + 1.5 * font);
        pen.0 += 1.3 * font;
    }
    end
}

/// The name of each piece. The first is the one that makes a tour.
fn piece_entries(diagram: &Diagram) -> Vec<(Sample, String)> {
    let mut entries: Vec<_> = diagram
        .names
        .iter()
        .map(|(figure, name)| (Sample::Figure(*figure), name.clone()))
        .collect();
    if let (Some(kind), Some((_, words))) = (diagram.tour, entries.first_mut()) {
        *words += if kind == TourKind::Closed { ": a closed tour of " } else { ": a tour of " };
        *words += &crate::text::counted(diagram.route.len() as u64, "square");
    }
    entries
}

fn square_entries(diagram: &Diagram) -> Vec<(Sample, &'static str)> {
    let mut entries: Vec<_> =
        diagram.mark_key().map(|mark| (Sample::MoveSign(mark), mark.meaning())).collect();
    for spot in [StillMove::Drop, StillMove::InPlace] {
        let is_shown = spots(diagram).any(|(_, shown)| shown == spot);
        entries.extend(is_shown.then_some((Sample::StillMove(spot), spot.meaning())));
    }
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
        Some(Shading::Values(_)) => {
            let blocked = diagram.window.squares().any(|square| diagram.board.is_blocked(square));
            entries.extend(blocked.then_some((Sample::Square(palette::BLOCKED), "blocked")));
        }
        None => {}
    }
    if diagram.region_origin().is_some() {
        entries.extend(REGIONS.map(|(_, name, color)| (Sample::Outline(color), name)));
    }
    entries
}

fn draw_sample(diagram: &Diagram, sample: &Sample, center: Point, font: f64, canvas: &mut Canvas) {
    let square = |side: f64| rectangle(center - Point(side, side) * 0.5, Point(side, side));
    match *sample {
        Sample::Square(color) => canvas.fill(&square(1.1 * font), color),
        Sample::Outline(color) => {
            canvas.fill(&square(1.2 * font), palette::heat(0.35));
            canvas.stroke(&square(0.75 * font), color, 0.19 * font);
        }
        Sample::MoveSign(MoveSign::Leg) => draw_mark(canvas, center, 1.7 * font, MoveSign::Leg),
        Sample::MoveSign(mark) => draw_mark(canvas, center, 2.2 * font, mark),
        Sample::Figure(figure) => {
            let side = if figure.token.is_some() { diagram.viewer } else { figure.side };
            diagram.draw_figure(canvas, center, 1.7 * font, Figure { side, ..figure });
        }
        Sample::PromotedPawn => canvas.badge(center, 0.55 * font, "P", palette::PAPER),
        Sample::StillMove(StillMove::Drop) => StillMove::Drop.draw(canvas, center, 3.5 * font),
        Sample::StillMove(StillMove::InPlace) => {
            StillMove::InPlace.draw(canvas, center, 1.1 * font)
        }
        Sample::End(color) => route::draw_end(canvas, center, font, color),
        Sample::Seam => seams::draw(
            canvas,
            &format!("M{}h{}", center - Point(0.6 * font, 0.0), short(1.2 * font)),
            font,
        ),
        Sample::Count(side) => canvas.badge(center, 0.55 * font, "1", palette::side(side)),
    }
}
