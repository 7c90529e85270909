//! The flat pieces of xiangqi, janggi and shogi, each with its character or its letter.

use super::canvas::{Canvas, Point, short};
use super::outlines::PIECE_CHARACTERS;
use super::palette::{self, Color};
use crate::Side;
use crate::rules::look::PieceStyle;

/// What a flat piece shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) style: PieceStyle,
    /// For White and for Black.
    pub(super) characters: Option<[char; 2]>,
    pub(super) san_letter: char,
    /// The letter of the piece that this is the promoted form of.
    pub(super) promoted_from: Option<char>,
}

/// A wedge that points up, in a square of side 1 round 0,0.
const WEDGE: [Point; 5] = [
    Point(0.0, -0.45),
    Point(0.29, -0.33),
    Point(0.39, 0.43),
    Point(-0.39, 0.43),
    Point(-0.29, -0.33),
];

const OCTAGON: [Point; 8] = [
    Point(0.18, -0.43),
    Point(0.43, -0.18),
    Point(0.43, 0.18),
    Point(0.18, 0.43),
    Point(-0.18, 0.43),
    Point(-0.43, 0.18),
    Point(-0.43, -0.18),
    Point(-0.18, -0.43),
];

impl Token {
    /// Draws it to fill a square of side `size`. A wedge points away from its side's edge.
    pub(super) fn draw(
        self,
        canvas: &mut Canvas,
        center: Point,
        size: f64,
        side: Side,
        viewer: Side,
    ) {
        let is_turned = self.style == PieceStyle::Wedges && side != viewer;
        let scale = if is_turned { -size } else { size };
        let ink = self.ink(side);
        let mut polygon = |corners: &[Point], rim: Color, width: f64| {
            let corners: Vec<String> =
                corners.iter().map(|&corner| (center + corner * scale).to_string()).collect();
            canvas.element(format_args!(
                r#"<path d="M{}z" fill="{}" stroke="{rim}" stroke-width="{}" stroke-linejoin="round"/>"#,
                corners.join("L"),
                palette::TOKEN,
                short(width * size)
            ));
        };
        let mut middle = center;
        match self.style {
            PieceStyle::Wedges => {
                polygon(&WEDGE, palette::LINE, 0.025);
                // A wedge is widest at its foot.
                middle = center + Point(0.0, 0.06) * scale;
            }
            PieceStyle::Octagons => polygon(&OCTAGON, ink, 0.035),
            PieceStyle::Discs | PieceStyle::Figures => {
                canvas.disc(center, 0.44 * size, palette::TOKEN, (palette::LINE, 0.02 * size));
                canvas.disc(center, 0.375 * size, palette::TOKEN, (ink, 0.02 * size));
            }
        }
        let character = self.characters.map(|both| both[side as usize]);
        let letter = character.filter(char::is_ascii).unwrap_or(self.san_letter).to_string();
        let outline = PIECE_CHARACTERS.iter().find(|known| Some(known.0) == character);
        match (outline, self.promoted_from) {
            (Some(&(character, path)), _) => {
                canvas.outline(middle, 0.54 * scale, character, path, ink)
            }
            (None, None) => canvas.text(middle, 0.52 * size, &letter, ink),
            // Several promoted forms can have one letter in SAN, so each says what it was.
            (None, Some(origin)) => {
                canvas.text(middle - Point(0.0, 0.11 * size), 0.44 * size, &letter, ink);
                canvas.text(
                    middle + Point(0.0, 0.2 * size),
                    0.22 * size,
                    &format!("+{origin}"),
                    ink,
                );
            }
        }
    }

    fn ink(self, side: Side) -> Color {
        match (self.style, side) {
            (PieceStyle::Wedges, _) if self.promoted_from.is_some() => palette::RED_INK,
            (PieceStyle::Discs, Side::White) | (PieceStyle::Octagons, Side::Black) => {
                palette::RED_INK
            }
            (PieceStyle::Octagons, Side::White) => palette::BLUE_INK,
            _ => palette::INK,
        }
    }
}
