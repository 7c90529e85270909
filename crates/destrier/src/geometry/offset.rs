use std::fmt;

/// A displacement: `dx` files to the right and `dy` ranks up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Files to the right.
    pub dx: i64,
    /// Ranks up.
    pub dy: i64,
}

impl Offset {
    /// The displacement of `dx` files and `dy` ranks.
    pub const fn new(dx: i64, dy: i64) -> Self {
        Self { dx, dy }
    }

    /// The same displacement backwards. Offsets inside the library never hold `i64::MIN`.
    pub(crate) const fn reversed(self) -> Self {
        Self::new(-self.dx, -self.dy)
    }

    /// The larger of the two absolute coordinates.
    pub(crate) fn span(self) -> u64 {
        self.dx.unsigned_abs().max(self.dy.unsigned_abs())
    }

    /// The absolute coordinates, larger first: the (p,q) of the leaper that has this leap.
    pub(crate) fn shape(self) -> (i64, i64) {
        let (x, y) = (self.dx.abs(), self.dy.abs());
        (x.max(y), x.min(y))
    }
}

impl From<(i64, i64)> for Offset {
    fn from((dx, dy): (i64, i64)) -> Self {
        Self::new(dx, dy)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.dx, self.dy)
    }
}
