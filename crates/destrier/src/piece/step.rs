use std::fmt;

use smallvec::SmallVec;

use crate::Offset;
use crate::sort::Sort;

/// The longest lame leap, and the longest jump of a move that bends. Every square on the way is
/// looked at on every move.
pub(super) const MAX_SHORT_LEAP: i64 = 32;

/// The most jumps that a bent move lists.
pub(super) const MAX_JUMPS: usize = 6;

/// What a step does about the squares on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Gait {
    /// Jumps over everything. A ride of such jumps ends at the first occupied square that it meets.
    Leap,
    /// As a leap, but the [legs](Step::legs) of each jump must be empty. Betza's `n`.
    Lame,
    /// Rides to the first occupied square, the hurdle, and lands anywhere on the ride beyond it.
    /// Betza's `p`.
    Cannon,
    /// Rides to the first occupied square and lands one jump beyond it. Betza's `g`.
    Grasshopper,
    /// As a leap, with other jumps [before](Step::before) or [after](Step::after) it in the same
    /// move. Each jump but the last must end on an empty square. Betza's `[F-R]`.
    Bent,
    /// Rides by its jump and the one [after](Step::after) it in turn. Betza's `z`.
    Crooked,
    /// Rides round a circle, by its jump, the one [after](Step::after) it, and on through the other
    /// directions of the same leap. It stops before the circle closes. Betza's `q`.
    Circular,
}

impl Gait {
    /// The modifier that Betza has for it.
    pub(super) const fn letter(self) -> Option<char> {
        match self {
            Self::Leap | Self::Bent => None,
            Self::Lame => Some('n'),
            Self::Cannon => Some('p'),
            Self::Grasshopper => Some('g'),
            Self::Crooked => Some('z'),
            Self::Circular => Some('q'),
        }
    }

    pub(super) fn of_letter(letter: char) -> Option<Self> {
        [Self::Lame, Self::Cannon, Self::Grasshopper, Self::Crooked, Self::Circular]
            .into_iter()
            .find(|gait| gait.letter() == Some(letter))
    }

    /// Whether a move changes its direction on the way.
    pub(crate) const fn bends(self) -> bool {
        match self {
            Self::Leap | Self::Lame | Self::Cannon | Self::Grasshopper => false,
            Self::Bent | Self::Crooked | Self::Circular => true,
        }
    }
}

/// Writes a name that does not change between releases, such as `lame`.
impl fmt::Display for Gait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Leap => "leap",
            Self::Lame => "lame",
            Self::Cannon => "cannon",
            Self::Grasshopper => "grasshopper",
            Self::Bent => "bent",
            Self::Crooked => "crooked",
            Self::Circular => "circular",
        })
    }
}

/// One direction in which a piece moves or captures: a jump, how often it repeats within one move,
/// and what can stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub(super) first_move: bool,
    pub(super) gait: Gait,
    pub(super) offset: Offset,
    pub(super) range: Option<u32>,
    others: OtherJumps,
}

/// The jumps of a step besides its own, packed so that a step stays a plain value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct OtherJumps {
    come_after: bool,
    /// The places that are not used hold 0,0.
    jumps: [[i8; 2]; MAX_JUMPS - 1],
}

impl OtherJumps {
    fn new(come_after: bool, offsets: &[Offset]) -> Self {
        let mut others = Self { come_after, ..Self::default() };
        for (packed, offset) in others.jumps.iter_mut().zip(offsets) {
            *packed = [offset.dx as i8, offset.dy as i8];
        }
        others
    }

    fn on_side(self, after: bool) -> impl Iterator<Item = Offset> + Clone {
        let used =
            self.jumps.into_iter().filter(move |&it| it != [0; 2] && after == self.come_after);
        used.map(|[dx, dy]| Offset::new(dx.into(), dy.into()))
    }
}

impl Step {
    /// One jump, with forward toward the higher ranks. It is never zero.
    pub const fn offset(self) -> Offset {
        self.offset
    }

    /// The most jumps in one move: 1 for a leaper, `None` for no limit. For a cannon they are
    /// counted from where it stands, not from the hurdle. A grasshopper has no limit.
    pub const fn range(self) -> Option<u32> {
        self.range
    }

    /// What the step does about the squares on its way.
    pub const fn gait(self) -> Gait {
        self.gait
    }

    /// Whether the step is allowed from the variant's double-step region only. Betza's `i`.
    pub const fn is_first_move(self) -> bool {
        self.first_move
    }

    /// The squares that must be empty for one jump, in order, as offsets from where it starts.
    ///
    /// Only a lame step has any. It goes straight along its longer side first, then diagonally.
    pub fn legs(self) -> impl Iterator<Item = Offset> + Clone {
        let Offset { dx, dy } = self.offset;
        let length = if self.gait == Gait::Lame { self.offset.shape().0 } else { 0 };
        let along = move |side: i64, k: i64| side.signum() * (k - (length - side.abs())).max(0);
        (1..length).map(move |k| Offset::new(along(dx, k), along(dy, k)))
    }

    /// The jumps that a [bent](Gait::Bent) step makes, once each, before its own.
    pub fn before(self) -> impl Iterator<Item = Offset> + Clone {
        self.others.on_side(false)
    }

    /// The jumps that a [bent](Gait::Bent) step makes, once each, after its ride. For a crooked or
    /// circular step it is the second jump.
    pub fn after(self) -> impl Iterator<Item = Offset> + Clone {
        self.others.on_side(true)
    }

    pub(super) fn straight(gait: Gait, offset: Offset, range: Option<u32>) -> Self {
        Self { first_move: false, gait, offset, range, others: OtherJumps::default() }
    }

    pub(super) fn leap(offset: Offset) -> Self {
        Self::straight(Gait::Leap, offset, Some(1))
    }

    /// The crooked or circular step that starts with these two jumps.
    pub(super) fn turning(gait: Gait, [first, second]: [Offset; 2], range: Option<u32>) -> Self {
        Self { others: OtherJumps::new(true, &[second]), ..Self::straight(gait, first, range) }
    }

    /// The step that makes each of `jumps` in turn. The `range` is that of the first jump if it
    /// `rides_first`, and else that of the last.
    ///
    /// A move that a simpler step can describe becomes that step, so that equal pieces are equal.
    pub(super) fn bent(jumps: &[Offset], rides_first: bool, range: Option<u32>) -> Self {
        let (offset, others) = match (jumps, rides_first && range != Some(1)) {
            (&[only], _) => return Self::straight(Gait::Leap, only, range),
            ([first, rest @ ..], true) => (*first, OtherJumps::new(true, rest)),
            _ => (jumps[jumps.len() - 1], OtherJumps::new(false, &jumps[..jumps.len() - 1])),
        };
        let mut stops = stops(jumps.iter().copied());
        let lame = Self::straight(Gait::Lame, stops.pop().unwrap_or(offset), Some(1));
        if range == Some(1) && has_evident_legs(lame.offset.shape()) && lame.legs().eq(stops) {
            return lame;
        }
        Self { others, ..Self::straight(Gait::Bent, offset, range) }
    }

    /// Each jump of a bent step once, in order.
    pub(super) fn jumps(self) -> Vec<Offset> {
        self.before().chain([self.offset]).chain(self.after()).collect()
    }

    /// The same step, turned half round.
    pub(super) fn turned(self) -> Self {
        let jumps = self.others.jumps.map(|[dx, dy]| [-dx, -dy]);
        Self { offset: self.offset.reversed(), others: OtherJumps { jumps, ..self.others }, ..self }
    }

    /// Whether this step allows everything that `other` does, along the same jumps.
    pub(super) fn covers(self, other: Self) -> bool {
        (self.offset, self.others) == (other.offset, other.others)
            && (other.first_move || !self.first_move)
            && (self.gait == other.gait || (self.gait, other.gait) == (Gait::Leap, Gait::Lame))
            && self.range.is_none_or(|range| other.range.is_some_and(|less| less <= range))
    }
}

/// Whether it is agreed which squares block a lame leap of this shape.
pub(super) fn has_evident_legs((p, q): (i64, i64)) -> bool {
    matches!((p, q), (2, 1) | (3, 2)) || q == 0 || q == p
}

/// Where each of `jumps` ends, when they are made in turn.
pub(super) fn stops(jumps: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
    let mut here = Offset::default();
    let advance = |jump| {
        here = here.plus(jump);
        here
    };
    jumps.into_iter().map(advance).collect()
}

/// The distinct leaps of the (p,q)-leaper.
pub(crate) fn leaper_offsets(p: i64, q: i64) -> SmallVec<[Offset; 8]> {
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let both = |(sx, sy)| [Offset::new(sx * p, sy * q), Offset::new(sx * q, sy * p)];
    let mut offsets: SmallVec<[Offset; 8]> = signs.into_iter().flat_map(both).collect();
    offsets.order();
    offsets.dedup();
    offsets
}

/// The distinct leaps of the (p,q)-leaper, anticlockwise. p is the longer side.
pub(super) fn circle((p, q): (i64, i64)) -> Vec<Offset> {
    let quarters = [(p, q), (q, p), (-q, p), (-p, q), (-p, -q), (-q, -p), (q, -p), (p, -q)];
    let mut circle = Vec::from(quarters.map(Offset::from));
    circle.dedup();
    if q == 0 {
        circle.pop();
    }
    circle
}
