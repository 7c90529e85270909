//! The result of a game, in the ways that people and tournament software write it.

use crate::notation::is_dash;

/// The points that each player gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Score {
    /// White's and Black's, in half points.
    halves: [u8; 2],
}

impl Score {
    /// Reads White's points, then a dash, `_` or `:`, then Black's points.
    ///
    /// They need not add up to one: arbiters also give `0-0` and `1/2-0`. A game that is won by
    /// forfeit has `+` for the point and `-` for none, which makes `+--` and `--+`.
    pub fn read(text: &str) -> Option<Self> {
        let halves = match text {
            // The words are those of the software for electronic boards, and of xiangqi.
            "WHITEWIN" | "红胜" | "紅勝" | "红方胜" | "红先胜" | "紅先勝" => [2, 0],
            "BLACKWIN" | "黑胜" | "黑勝" | "黑方胜" | "红先负" | "紅先負" => [0, 2],
            "DRAW" | "1/2" | "½" | "和棋" | "和局" | "红先和" | "紅先和" => [1, 1],
            _ => {
                let (white, rest) = half_points(text)?;
                let rest = rest.strip_prefix(|c| is_dash(c) || c == '_' || c == ':')?;
                let (black, "") = half_points(rest)? else { return None };
                [white, black]
            }
        };
        (halves[0] + halves[1] <= 2).then_some(Self { halves })
    }

    /// The score as PGN's standard writes it, unless the points do not add up to one.
    pub fn standard(self) -> Option<&'static str> {
        let [white, black] = self.halves;
        (white + black == 2).then(|| ["0-1", "1/2-1/2", "1-0"][usize::from(white)])
    }
}

/// One player's half points at the start of `text`, and the text after them.
fn half_points(text: &str) -> Option<(u8, &str)> {
    let half = ["1/2", "½", "0.5"].into_iter().find_map(|half| text.strip_prefix(half));
    let whole = || text.strip_prefix(['1', '+']).map(|rest| (2, rest));
    let none = || text.strip_prefix(|c| c == '0' || is_dash(c)).map(|rest| (0, rest));
    half.map(|rest| (1, rest)).or_else(whole).or_else(none)
}

/// Whether both texts are scores, and not the same one.
pub(super) fn differ(one: &str, other: &str) -> bool {
    one != other && Score::read(one.trim()).zip(Score::read(other)).is_some_and(|(a, b)| a != b)
}
