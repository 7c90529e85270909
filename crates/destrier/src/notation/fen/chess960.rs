//! The start positions of Chess960, by Scharnagl's numbers.

use crate::rules::{Position, Variant};
use crate::{Error, ErrorKind, Result};

const USUAL: &str = "RNBQKBNR";

impl Variant {
    /// The start position with this `number` in Chess960, where 518 is the usual one. Its variant is
    /// this one [with Chess960 castling](Self::with_chess960).
    ///
    /// ```
    /// let start = destrier::Variant::chess().chess960_start(0)?;
    /// assert_eq!(start.fen(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The number is above 959, or the variant does not start with the back ranks of chess.
    pub fn chess960_start(&self, number: u32) -> Result<Position> {
        if number >= 960 {
            return Err(Error::invalid(format!(
                "Chess960 has the numbers 0 to 959, and no {number}"
            )));
        }
        let (fen, white, black) =
            (self.start().fen(), back_rank(number as usize), USUAL.to_lowercase());
        if self.files() != 8 || !fen.contains(USUAL) || !fen.contains(&black) {
            let message = "this variant does not start with the back ranks of chess";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let variant = self.with_chess960();
        let shuffled = fen.replace(USUAL, &white).replace(&black, &white.to_lowercase());
        let mut editor = Position::from_fen(&variant, &shuffled)?.edit();
        if self.rules().gates.exist {
            editor.set_castling("ABCDEFGHabcdefgh");
        }
        Ok(editor.finish()?.0)
    }
}

/// The number's digits, in the bases 4, 4, 6 and 10, place the bishops, the queen and the knights.
fn back_rank(number: usize) -> String {
    let mut rank = [None; 8];
    rank[2 * (number % 4) + 1] = Some('B');
    rank[2 * (number / 4 % 4)] = Some('B');
    let mut pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| (first, second)));
    let (first, second) = pairs.nth(number / 96).expect("there are ten pairs");
    // Each place counts the squares that are still free, so the later knight goes first.
    for (place, letter) in
        [(number / 16 % 6, 'Q'), (second, 'N'), (first, 'N'), (0, 'R'), (0, 'K'), (0, 'R')]
    {
        *rank.iter_mut().filter(|square| square.is_none()).nth(place).expect("a free square") =
            Some(letter);
    }
    rank.into_iter().flatten().collect()
}
