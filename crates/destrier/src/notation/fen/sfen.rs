//! SFEN, the FEN of shogi programs: the board, the side to move, the hands and the number of the ply.
//!
//! Its `b` is sente, who moves first and has the capitals. That side is White here.

use super::hands;
use crate::rules::{Position, Ruleset};
use crate::{Error, ErrorKind, Result, Side};

/// The fields of an SFEN.
pub(super) struct Sfen<'a> {
    pub board: &'a str,
    pub turn: Side,
    pub hands: &'a str,
    pub ply: Option<&'a str>,
}

impl<'a> Sfen<'a> {
    /// The fields of `text`, if it is an SFEN and no FEN. It may begin as USI's command does.
    pub fn split(ruleset: &Ruleset, text: &'a str) -> Option<Self> {
        if !ruleset.is_like_shogi() {
            return None;
        }
        let mut fields = text.split_whitespace().peekable();
        fields.next_if_eq(&"position");
        // Without hands there are no brackets by which to know a FEN.
        if fields.next_if_eq(&"sfen").is_none() && !ruleset.rules.has_hands() {
            return None;
        }
        let board = fields.next().filter(|board| !board.contains('['))?;
        let turn = [("b", Side::White), ("w", Side::Black)]
            .into_iter()
            .find(|it| Some(&it.0) == fields.peek())?
            .1;
        let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        let (hands, ply) = (fields.nth(1).filter(|hands| !is_number(hands))?, fields.next());
        // After pieces in hand it cannot be a FEN, so a fault is reported as one in an SFEN.
        let is_fen =
            hands == "-" && (!ply.is_none_or(is_number) || fields.next().is_some_and(is_number));
        (!is_fen).then_some(Self { board, turn, hands, ply })
    }
}

impl Position {
    /// The position as an SFEN, which shogi programs use. [`from_fen`](Self::from_fen) reads it too.
    /// In a game without hands it begins with the word `sfen`.
    ///
    /// ```
    /// let mut game = destrier::Game::new(destrier::Variant::builtin("minishogi")?);
    /// game.play_line("1e1b")?;
    /// assert_eq!(game.position().sfen()?, "rbsgk/4R/5/P4/KGSB1 w P 2");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The variant is not one of shogi: it lacks shogi's pawn.
    pub fn sfen(&self) -> Result<String> {
        if !self.variant().ruleset().is_like_shogi() {
            let message = format!(
                "SFEN is for shogi and its variants, and not for {}",
                self.variant().name()
            );
            return Err(Error::new(ErrorKind::Unsupported, message).with_help("use FEN"));
        }
        // Without hands it would read back as a FEN, whose `b` is the other side.
        let mut sfen = String::from(if self.variant().has_hands() { "" } else { "sfen " });
        self.write_board(&mut sfen).expect("a string takes any text");
        sfen += if self.turn() == Side::White { " b " } else { " w " };
        hands::write_sfen(self, &mut sfen);
        let ply = 2 * u64::from(self.fullmove_number()) - 1 + self.turn() as u64;
        Ok(format!("{sfen} {}", (ply - u64::from(self.variant_info().black_began)).max(1)))
    }
}
