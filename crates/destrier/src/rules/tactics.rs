//! What pieces attack, pin and capture.

use super::engine::{Bitboard, with_engine};
use super::{Ending, Move, PlacedPiece, Position};
use crate::{Result, Side, Square};

/// A piece that shields its king: if it were lifted off the board, another would attack the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pin {
    /// The piece that is in the way.
    pub pinned: PlacedPiece,
    /// The enemy that it holds off.
    pub pinner: PlacedPiece,
    /// The king behind it.
    pub king: PlacedPiece,
}

impl Position {
    /// The squares that the piece on `square` [attacks](Self::attackers), rank by rank from a1. There
    /// are none if no piece stands there.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn attacks_from(&self, square: Square) -> Result<Vec<Square>> {
        let from = self.variant.size().locate(square)?;
        Ok(with_engine!(&self, |engine, state| self.squares(engine.attacks_from(state, from))))
    }

    /// The pieces that give check to the side to move, rank by rank from a1.
    pub fn checkers(&self) -> Vec<PlacedPiece> {
        with_engine!(&self, |engine, state| {
            let checkers = engine.all_checkers(state, self.turn());
            checkers.squares().filter_map(|square| self.placed(square)).collect()
        })
    }

    /// The pins against the kings of `side`. A piece on a horse's leg is pinned too, and so is each of
    /// two between a cannon and the king.
    ///
    /// ```
    /// use destrier::{Game, Side, Variant};
    ///
    /// let mut game = Game::new(Variant::chess());
    /// game.play_line("e4 d6 d4 Nc6 Bb5")?;
    /// let pin = game.position().pins(Side::Black)[0];
    /// assert_eq!([pin.pinner, pin.pinned].map(|it| it.square().to_string()), ["b5", "c6"]);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn pins(&self, side: Side) -> Vec<Pin> {
        let pins = with_engine!(&self, |engine, state| engine.pins(state, side));
        let pin = |squares: [usize; 3]| {
            let [pinned, pinner, king] = squares.map(|square| self.placed(square));
            Some(Pin { pinned: pinned?, pinner: pinner?, king: king? })
        };
        pins.into_iter().filter_map(pin).collect()
    }

    /// Whether a move gives check.
    ///
    /// # Errors
    /// It cannot be [played](Self::play).
    pub fn gives_check(&self, chosen: Move) -> Result<bool> {
        self.check_playable(chosen).map(|()| self.after(chosen).is_check())
    }

    /// For each of some legal moves, false if it certainly gives no check.
    pub(crate) fn may_check(&self, moves: &[Move]) -> Vec<bool> {
        with_engine!(&self, |engine, state| engine.may_check(state, moves))
    }

    /// Whether the game has ended in mate, of which shatar has two more kinds.
    pub fn is_checkmate(&self) -> bool {
        use Ending::{Checkmate, KnightMate, Niol};
        self.outcome()
            .is_some_and(|outcome| matches!(outcome.ending(), Checkmate | Niol | KnightMate))
    }

    /// Whether the game has ended in stalemate.
    pub fn is_stalemate(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.ending() == Ending::Stalemate)
    }

    /// The piece that a move captures. En passant, that does not stand on the move's target. Those
    /// that a blast takes with it do not count.
    ///
    /// # Errors
    /// It cannot be [played](Self::play).
    pub fn captured_piece(&self, chosen: Move) -> Result<Option<PlacedPiece>> {
        self.check_playable(chosen)?;
        Ok(self.placed(self.info().victim(chosen)).filter(|_| chosen.is_capture()))
    }
}
