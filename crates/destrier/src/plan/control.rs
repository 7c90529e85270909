use crate::geometry::Window;
use crate::rules::{PlacedPiece, Position};
use crate::{Result, Side, Square};

/// How many pieces of each side attack each square of a position.
///
/// ```
/// use destrier::plan::Control;
/// use destrier::{Side, Variant};
///
/// let control = Control::new(&Variant::chess().start());
/// assert_eq!(control.count(Side::White, "f3".parse()?), 3);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    window: Window,
    /// For each side, in reading order.
    counts: [Vec<u32>; 2],
}

impl Control {
    /// Counts the direct attackers.
    pub fn new(position: &Position) -> Self {
        Self::counting(position, Position::attackers)
    }

    /// Counts the pieces lined up behind an attacker as well.
    pub fn xray(position: &Position) -> Self {
        Self::counting(position, Position::xray_attackers)
    }

    fn counting(
        position: &Position,
        attackers: fn(&Position, Square, Side) -> Result<Vec<PlacedPiece>>,
    ) -> Self {
        let window = position.bounds();
        let count =
            |square, side| attackers(position, square, side).map_or(0, |all| all.len() as u32);
        Self {
            window,
            counts: Side::BOTH.map(|side| window.squares().map(|s| count(s, side)).collect()),
        }
    }

    /// The squares of the board.
    pub fn window(&self) -> Window {
        self.window
    }

    /// How many pieces of `side` attack `square`: 0 if it is off the board.
    pub fn count(&self, side: Side, square: Square) -> u32 {
        if self.window.contains(square) {
            self.counts[side as usize][self.window.index_of(square)]
        } else {
            0
        }
    }

    /// The counts of `side` rank by rank, top rank first, each from left to right.
    pub fn rows(&self, side: Side) -> impl Iterator<Item = &[u32]> {
        self.counts[side as usize].chunks(self.window.width() as usize)
    }
}
