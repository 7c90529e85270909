//! A number for each of some squares, to be shown as a heat map.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::color_bar::ColorBar;
use super::number::{Axis, Number};
use super::palette::{self, Color};
use crate::distance::RouteCount;
use crate::geometry::Window;
use crate::{Board, Error, Result, Square};

/// The most values in one heat map: 2048×2048.
const MAX_VALUES: usize = 1 << 22;

/// Up to this many different values, the legend lists each one.
const MAX_SWATCHES: usize = 8;

/// Counts or other numbers on squares, for a [heat map](super::Diagram::values).
///
/// A square that is not given has no value, and one that is given twice has the later. As text
/// each value is written in full. A picture shortens those that do not fit, as in `1.2e15`.
///
/// ```
/// use destrier::Board;
/// use destrier::draw::{Diagram, Values};
///
/// let values = Values::numbers([("a1".parse()?, -0.5), ("b2".parse()?, 3.0)])?;
/// let diagram = Diagram::values(&Board::rectangle(2, 2)?, values.with_caption("score"))?;
/// assert!(diagram.to_string().starts_with("2 |    .    3\n1 | -0.5    .\n"));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Values {
    pub(super) table: Arc<dyn Table>,
    pub(super) caption: String,
    /// The least window that holds every value.
    pub(super) window: Option<Window>,
}

impl Values {
    /// Exact counts of any size. The colours follow their logarithms if the greatest is more than
    /// 100 times the least that is not 0.
    ///
    /// # Errors
    /// There are more than 2^22 of them.
    pub fn counts(counts: impl IntoIterator<Item = (Square, RouteCount)>) -> Result<Self> {
        Self::new(&mut counts.into_iter())
    }

    /// Any numbers, on a linear scale. NaN is no value, and each infinity has a colour of its own.
    ///
    /// # Errors
    /// There are more than 2^22 of them, NaNs included.
    pub fn numbers(numbers: impl IntoIterator<Item = (Square, f64)>) -> Result<Self> {
        Self::new(&mut numbers.into_iter())
    }

    /// Says in a picture's legend what the values are. The caption stays text, whatever it holds.
    /// It is cut after 200 characters, and most of those outside ASCII are drawn as `?`.
    pub fn with_caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    fn new<N: Number>(given: &mut dyn Iterator<Item = (Square, N)>) -> Result<Self> {
        let refusal = || {
            Error::limit("the values are past the limit of 2^22 squares for a diagram")
                .with_help("draw a part of them")
        };
        let at_least = given.size_hint().0;
        if at_least > MAX_VALUES {
            return Err(refusal());
        }
        let mut numbers = FxHashMap::with_capacity_and_hasher(at_least, Default::default());
        for (i, (square, number)) in given.enumerate() {
            if i == MAX_VALUES {
                return Err(refusal());
            }
            if number.is_missing() {
                numbers.remove(&square);
            } else {
                numbers.insert(square, number);
            }
        }
        let mut window = None::<Window>;
        for &square in numbers.keys() {
            window = Some(window.unwrap_or(Window::new(square, square)).including(square));
        }
        Ok(Self { table: Arc::new(Numbers::new(numbers)), caption: String::new(), window })
    }
}

/// What a diagram asks of its values. Behind a trait object, the code for writing floats and big
/// integers stays out of a program that draws no values.
pub(super) trait Table: Debug + Send + Sync + RefUnwindSafe {
    fn color(&self, square: Square) -> Option<Color>;

    /// The value, which is rounded if it has more than `room` characters.
    fn label(&self, square: Square, room: usize) -> Option<String>;

    /// The scale of the colours.
    fn color_bar(&self) -> ColorBar;

    /// The values that lie beyond the ends of the scale.
    fn beyond(&self) -> Vec<(Color, String)>;

    /// Fails if a value is off `board`.
    fn check(&self, board: &Board) -> Result<()>;
}

#[derive(Debug)]
struct Numbers<N> {
    numbers: FxHashMap<Square, N>,
    axis: Axis,
    /// The least and the greatest number on the scale, each with its level.
    ends: Option<[(f64, N); 2]>,
    /// The different numbers in rising order, or else more than [`MAX_SWATCHES`] of them.
    different: Vec<(f64, N)>,
    /// A number below the scale and one above it, where there are such.
    beyond: [Option<N>; 2],
}

impl<N: Number> Numbers<N> {
    fn new(numbers: FxHashMap<Square, N>) -> Self {
        let axis = N::axis(numbers.values());
        let (mut ends, mut different, mut beyond) = (None, Vec::<(f64, N)>::new(), [None, None]);
        for number in numbers.values() {
            let level = number.level(axis);
            if level.is_infinite() {
                beyond[usize::from(level > 0.0)].get_or_insert_with(|| number.clone());
                continue;
            }
            let entry = || (level, number.clone());
            let [least, most] = ends.get_or_insert_with(|| [entry(), entry()]);
            if level < least.0 {
                *least = entry();
            } else if level > most.0 {
                *most = entry();
            }
            if different.len() <= MAX_SWATCHES && different.iter().all(|known| known.0 != level) {
                different.insert(different.partition_point(|known| known.0 < level), entry());
            }
        }
        Self { numbers, axis, ends, different, beyond }
    }

    /// Where `level` lies on the scale, from 0 to 1. Equal values lie in the middle.
    fn fraction(&self, level: f64) -> f64 {
        let [least, most] = self.ends.as_ref().map_or([0.0; 2], |ends| [ends[0].0, ends[1].0]);
        // The difference of two floats can overflow, but not that of their halves.
        let span = most / 2.0 - least / 2.0;
        if span > 0.0 { (level / 2.0 - least / 2.0) / span } else { 0.5 }
    }
}

impl<N: Number> Table for Numbers<N> {
    fn color(&self, square: Square) -> Option<Color> {
        let level = self.numbers.get(&square)?.level(self.axis);
        Some(match level.is_finite() {
            // Few colours keep an SVG small, since it has one path for each.
            true => palette::heat((self.fraction(level) * 256.0).round() / 256.0),
            false => palette::BEYOND[usize::from(level > 0.0)],
        })
    }

    fn label(&self, square: Square, room: usize) -> Option<String> {
        Some(self.numbers.get(&square)?.label(room))
    }

    fn color_bar(&self) -> ColorBar {
        let lists_all = self.different.len() <= MAX_SWATCHES;
        let shown = self.ends.as_ref().filter(|_| !lists_all).map_or(&*self.different, |ends| ends);
        // Numbers that would look the same when rounded get more room.
        let alike = shown.windows(2).any(|pair| pair[0].1.label(7) == pair[1].1.label(7));
        let room = if alike { 24 } else { 7 };
        let tick = |(level, number): &(f64, N)| (self.fraction(*level), number.label(room));
        let mut ticks: Vec<_> = shown.iter().map(tick).collect();
        if !lists_all {
            let round = self.axis.round_levels(shown[0].0, shown[1].0).into_iter();
            ticks.splice(1..1, round.map(|(level, label)| (self.fraction(level), label)));
        }
        ColorBar { ticks, lists_all, logarithmic: self.axis == Axis::Logarithmic }
    }

    fn beyond(&self) -> Vec<(Color, String)> {
        let colored = palette::BEYOND.into_iter().zip(&self.beyond);
        colored.filter_map(|(color, number)| Some((color, number.as_ref()?.label(7)))).collect()
    }

    fn check(&self, board: &Board) -> Result<()> {
        let stray = self.numbers.keys().filter(|&&square| !board.contains(square)).min();
        stray.map_or(Ok(()), |&square| board.check(square))
    }
}
