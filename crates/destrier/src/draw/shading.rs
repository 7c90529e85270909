//! The colour of each square, and the numbers behind it.

use std::cmp::Ordering;

use super::color_bar::ColorBar;
use super::layout::round_step;
use super::palette::{self, Color};
use super::{Diagram, Values};
use crate::distance::DistanceMap;
use crate::plan::Control;
use crate::rules::look::BoardStyle;
use crate::{Shade, Side, Square};

/// A value for every square, shown as its colour.
#[derive(Clone, Debug)]
pub(super) enum Shading {
    Distances(DistanceMap, Scale),
    Values(Values),
    Control(Control),
}

impl Shading {
    pub(super) fn distances(map: &DistanceMap) -> Self {
        Self::Distances(map.clone(), Scale::new(map.range()))
    }
}

/// The colours of the distances from `least` to `most`.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub(super) least: u128,
    pub(super) most: u128,
    /// Distances share a colour in runs of 2 to this power.
    shift: u32,
    colors: Vec<Color>,
}

impl Scale {
    fn new(range: Option<(u128, u128)>) -> Self {
        let (least, most) = range.unwrap_or_default();
        // The fewest bits to drop for the range to fit ten, which is 1,024 colours.
        let shift = (128 - (most - least).leading_zeros()).saturating_sub(10);
        let last = ((most - least) >> shift) as u32;
        let colors = (0..=last).map(|i| palette::heat(f64::from(i) / f64::from(last.max(1))));
        Self { least, most, shift, colors: range.map_or(Vec::new(), |_| colors.collect()) }
    }

    /// The scale for a legend that is `digits` wide, unless no square is reached.
    pub(super) fn color_bar(&self, digits: f64) -> Option<ColorBar> {
        let (least, most, span) = (self.least, self.most, self.most - self.least);
        let label = most.to_string().len() as f64 + 1.2;
        let lists_all = (span as f64 + 1.0) * label <= digits;
        let step = if lists_all { 1 } else { round_step(span as f64 * (label + 3.0) / digits) };
        let between = (least / step + 1..most.div_ceil(step)).map(|i| i * step);
        let distances = [least].into_iter().chain(between).chain((span > 0).then_some(most));
        let tick =
            |distance: u128| ((distance - least) as f64 / span.max(1) as f64, distance.to_string());
        let ticks = distances.map(tick).collect();
        (!self.colors.is_empty()).then_some(ColorBar { ticks, lists_all, logarithmic: false })
    }

    #[inline]
    pub(super) fn color(&self, distance: u128) -> Color {
        self.colors[((distance - self.least) >> self.shift) as usize]
    }
}

impl Diagram {
    #[inline]
    pub(super) fn distance(&self, square: Square) -> Option<u128> {
        match &self.shading {
            Some(Shading::Distances(map, _)) => map.get(square),
            _ => None,
        }
    }

    pub(super) fn has_values(&self) -> bool {
        matches!(self.shading, Some(Shading::Values(_)))
    }

    /// The distance or value on `square`. A value is rounded if it has more than `room` characters.
    pub(super) fn label(&self, square: Square, room: usize) -> Option<String> {
        match &self.shading {
            Some(Shading::Values(_)) if self.board.is_blocked(square) => None,
            Some(Shading::Values(values)) => values.table.label(square, room),
            _ => self.distance(square).map(|distance| distance.to_string()),
        }
    }

    /// White's and Black's attackers, if the diagram shows control.
    pub(super) fn attackers(&self, square: Square) -> Option<[u32; 2]> {
        match &self.shading {
            Some(Shading::Control(control)) => {
                Some(Side::BOTH.map(|side| control.count(side, square)))
            }
            _ => None,
        }
    }

    /// The colour of `square` where it has a value or is blocked.
    #[inline]
    pub(super) fn meaningful_color(&self, square: Square) -> Option<Color> {
        let shaded = match &self.shading {
            None => None,
            Some(Shading::Distances(map, scale)) => map.get(square).map(|d| scale.color(d)),
            Some(Shading::Values(_)) if self.board.is_blocked(square) => None,
            Some(Shading::Values(values)) => values.table.color(square),
            Some(Shading::Control(_)) => self.attackers(square).and_then(control_color),
        };
        shaded.or_else(|| self.board.is_blocked(square).then_some(palette::BLOCKED))
    }

    /// The colour of `square` where squares are large enough to be chequered.
    pub(super) fn color(&self, square: Square) -> Color {
        self.meaningful_color(square).unwrap_or_else(|| match (&self.shading, square.shade()) {
            (Some(_), Shade::Dark) => palette::UNREACHABLE,
            (Some(_), Shade::Light) => palette::UNREACHABLE.mix(palette::PAPER, 0.5),
            (None, _) if self.ruling.style != BoardStyle::Checkered => palette::WOOD
                .mix(palette::LAST_MOVE, if self.last_move.contains(&square) { 0.7 } else { 0.0 }),
            (None, shade) if self.last_move.contains(&square) => {
                palette::square(shade).mix(palette::LAST_MOVE, 0.5)
            }
            // Strong chequering would hide marks, or thin lines.
            (None, shade)
                if !self.marks.is_empty() || !self.is_small() || self.has_many_lines() =>
            {
                palette::square(shade).mix(palette::square(Shade::Light), 0.6)
            }
            (None, shade) => palette::square(shade),
        })
    }
}

fn control_color([white, black]: [u32; 2]) -> Option<Color> {
    match white.cmp(&black) {
        Ordering::Greater => Some(palette::control(Side::White, white - black)),
        Ordering::Less => Some(palette::control(Side::Black, black - white)),
        Ordering::Equal => (white > 0).then_some(palette::CONTESTED),
    }
}
