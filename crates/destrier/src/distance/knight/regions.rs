//! A second formula for the infinite board: slower, and easier to follow by hand.

use std::fmt;

use crate::Offset;

/// One of the three parts of the infinite board in which a knight's distance has one formula.
///
/// The conditions are on the absolute offsets, with x ≤ y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KnightRegion {
    /// y < 3: the six nearest offsets, whose distances are looked up.
    Central,
    /// ⌊(y−1)/2⌋ ≤ x: round the diagonals, where each move can add 3 to x + y.
    LowerFan,
    /// Round the axes, where the target is too steep for that and sideways movement is wasted.
    UpperFan,
}

impl KnightRegion {
    /// The region of a target that is `offset` away.
    pub fn of(offset: Offset) -> Self {
        match sorted(offset) {
            (_, y) if y < 3 => Self::Central,
            (x, y) if (y - 1) / 2 <= x => Self::LowerFan,
            _ => Self::UpperFan,
        }
    }
}

impl fmt::Display for KnightRegion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Central => "central",
            Self::LowerFan => "lower fan",
            Self::UpperFan => "upper fan",
        })
    }
}

fn sorted(offset: Offset) -> (u128, u128) {
    (offset.dx.unsigned_abs().min(offset.dy.unsigned_abs()).into(), offset.span().into())
}

/// The distance by the region's formula, and the lines of its working.
pub(in crate::distance) fn working(offset: Offset) -> (u128, Vec<String>) {
    let (x, y) = sorted(offset);
    let region = KnightRegion::of(offset);
    let (distance, why, formula, filled) = match region {
        KnightRegion::Central => (
            [[0, 3, 2], [3, 2, 1], [2, 1, 4]][x as usize][y as usize],
            "y < 3".to_owned(),
            "table(x,y), with (0,0)=0 (0,1)=3 (1,1)=2 (0,2)=2 (1,2)=1 (2,2)=4",
            format!("table({x},{y})"),
        ),
        KnightRegion::LowerFan => (
            (x + y) % 3 + (x + y) / 3,
            format!("floor((y-1)/2) = {} <= x", (y - 1) / 2),
            "(x+y) mod 3 + floor((x+y)/3)",
            format!("({x}+{y}) mod 3 + floor(({x}+{y})/3) = {} + {}", (x + y) % 3, (x + y) / 3),
        ),
        KnightRegion::UpperFan => {
            let (k, twice) =
                ([3, 2, 3, 4][((y - 3 + 2 * (x % 2)) % 4) as usize], (y - 2 * x - 3) / 4 * 2);
            (
                k + twice + x,
                format!("floor((y-1)/2) = {} > x", (y - 1) / 2),
                "k[(y-3+2*(x mod 2)) mod 4] + 2*floor((y-2*x-3)/4) + x, with k = [3, 2, 3, 4]",
                format!(
                    "k[({y}-3+2*{}) mod 4] + 2*floor(({y}-2*{x}-3)/4) + {x} = {k} + {twice} + {x}",
                    x % 2
                ),
            )
        }
    };
    let lines = vec![
        format!("absolute offsets, smaller first: x = {x}, y = {y}"),
        format!("region: {region}, because {why}"),
        format!("formula: {formula}"),
        format!("{filled} = {distance}"),
    ];
    (distance, lines)
}
