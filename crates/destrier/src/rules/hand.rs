//! The pieces that a side holds.

use std::cmp::Reverse;
use std::fmt;

use super::engine::with_engine;
use super::{Hands, Position, Role};
use crate::Side;
use crate::sort::Sort;

/// The pieces that one side holds, to drop them or to bring them in through a gate.
///
/// It prints as its part of a FEN: `QNPP`, or `qnpp` for Black.
///
/// ```
/// use destrier::{Game, Side, Variant};
///
/// let mut game = Game::new(Variant::builtin("crazyhouse")?);
/// game.play_line("e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2")?;
/// let hand = game.position().hand(Side::White);
/// assert_eq!((hand.to_string(), hand.len()), ("QP".into(), 2));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    side: Side,
    counts: Vec<(Role, usize)>,
}

impl Hand {
    /// Each type of piece that is held, with how many there are, in the order of a FEN.
    pub fn iter(&self) -> impl Iterator<Item = (Role, usize)> + '_ {
        self.counts.iter().copied()
    }

    /// How many pieces of one type are held.
    pub fn count(&self, role: Role) -> usize {
        self.iter().find(|held| held.0 == role).map_or(0, |held| held.1)
    }

    /// How many pieces are held in all.
    pub fn len(&self) -> usize {
        self.iter().map(|(_, count)| count).sum()
    }

    /// Whether no piece is held.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for (role, count) in self.iter() {
            (0..count).try_for_each(|_| role.write(self.side, &mut text))?;
        }
        f.pad(&text)
    }
}

impl Position {
    /// The pieces that `side` holds. There are none in a variant
    /// [without hands](super::Variant::has_hands).
    pub fn hand(&self, side: Side) -> Hand {
        let (counts, types) = (self.hands()[side as usize], self.variant.piece_types());
        let mut held: Vec<_> = types.iter().zip(counts).filter(|&(_, count)| count > 0).collect();
        held.order_by_key(|(piece, _)| Reverse(piece.rule.order));
        Hand {
            side,
            counts: held.into_iter().map(|(piece, count)| (piece.role, count.into())).collect(),
        }
    }

    pub(crate) fn hands(&self) -> Hands {
        with_engine!(&self, |_engine, state| state.hands())
    }
}
