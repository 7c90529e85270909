//! How a game ends.

use std::cmp::Ordering;
use std::fmt;

use crate::Side;

/// What a rule gives to the side that it applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// That side wins.
    Win,
    /// That side loses.
    Loss,
    /// Nobody wins.
    Draw,
}

/// The rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No legal move, in check.
    Checkmate,
    /// No legal move, and no check.
    Stalemate,
    /// Neither side can ever win. In chess: bare kings, one knight, or bishops all on one shade.
    InsufficientMaterial,
    /// The position has stood three times, or as often as the variant says. A player must claim it.
    Repetition,
    /// The position has stood five times.
    FivefoldRepetition,
    /// A repetition in which one side gave check at every move. A player must claim it.
    PerpetualCheck,
    /// The 50-move rule, or the variant's own count. A player must claim it.
    MoveLimit,
    /// The 75-move rule.
    SeventyFiveMoves,
    /// A side has run out of the pieces that the variant counts.
    Extinction,
    /// A piece has reached the variant's goal squares.
    Flag,
    /// A side has given the last of the checks that the variant counts.
    CheckCount,
    /// A side has made a row, a block or a chain of its pieces.
    Connection,
    /// A repetition in which one side chased a piece at every move, as xiangqi forbids. A player
    /// must claim it.
    PerpetualChase,
    /// A side has moved one piece to and fro, as modern janggi forbids. A player must claim it.
    MoveRepetition,
    /// The count of makruk or one of its kin has run out. A player must claim it.
    Counting,
    /// In sittuyin, a side's only moves are promotions, which it need not make. A player must
    /// claim it.
    DeclinedPromotion,
    /// In janggi, a side has passed while the kings faced each other.
    Bikjang,
    /// Both sides have passed.
    TwoPasses,
    /// No square is empty.
    FullBoard,
    /// A side has castled where that wins, or has lost the right to.
    Castling,
    /// In shatar, a mate after no check by a rook, a bers or a knight. It draws.
    Niol,
    /// In shatar, a mate by a knight. The side that gives it loses.
    KnightMate,
}

impl Ending {
    /// Its name for programs, and the phrase for people that follows "wins by" or "draw by".
    fn name_and_phrase(self) -> (&'static str, &'static str) {
        match self {
            Self::Checkmate => ("checkmate", "checkmate"),
            Self::Stalemate => ("stalemate", "stalemate"),
            Self::InsufficientMaterial => ("insufficient-material", "insufficient material"),
            Self::Repetition => ("repetition", "repetition"),
            Self::FivefoldRepetition => ("fivefold-repetition", "fivefold repetition"),
            Self::PerpetualCheck => ("perpetual-check", "perpetual check"),
            Self::MoveLimit => ("move-limit", "move limit"),
            Self::SeventyFiveMoves => ("seventy-five-moves", "seventy-five moves"),
            Self::Extinction => ("extinction", "extinction"),
            Self::Flag => ("flag", "flag"),
            Self::CheckCount => ("check-count", "check count"),
            Self::Connection => ("connection", "connection"),
            Self::PerpetualChase => ("perpetual-chase", "perpetual chase"),
            Self::MoveRepetition => ("move-repetition", "move repetition"),
            Self::Counting => ("counting", "the counting rule"),
            Self::DeclinedPromotion => ("declined-promotion", "declined promotion"),
            Self::Bikjang => ("bikjang", "bikjang"),
            Self::TwoPasses => ("two-passes", "two passes"),
            Self::FullBoard => ("full-board", "full board"),
            Self::Castling => ("castling", "the castling rule"),
            Self::Niol => ("niol", "niol"),
            Self::KnightMate => ("knight-mate", "forbidden knight's mate"),
        }
    }
}

/// Writes the name in lower case, with hyphens: `insufficient-material`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, _) = self.name_and_phrase();
        f.pad(name)
    }
}

/// Who has won, and by which rule. It prints as `white wins by checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Side>,
    ending: Ending,
}

impl Outcome {
    pub(super) fn new(ending: Ending, side: Side, verdict: Verdict) -> Self {
        let winner = match verdict {
            Verdict::Win => Some(side),
            Verdict::Loss => Some(!side),
            Verdict::Draw => None,
        };
        Self { winner, ending }
    }

    /// `verdict` goes to White if `order` is `Greater`, and to Black if it is `Less`.
    pub(super) fn by_order(ending: Ending, order: Ordering, verdict: Verdict) -> Self {
        match order {
            Ordering::Greater => Self::new(ending, Side::White, verdict),
            Ordering::Less => Self::new(ending, Side::Black, verdict),
            Ordering::Equal => Self { winner: None, ending },
        }
    }

    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        self.winner
    }

    /// The rule that ends the game.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// Whether the game ends only if a player claims it, as with threefold repetition.
    pub fn must_be_claimed(self) -> bool {
        use Ending::{
            Counting, DeclinedPromotion, MoveLimit, MoveRepetition, PerpetualChase, PerpetualCheck,
            Repetition,
        };
        matches!(
            self.ending,
            Repetition
                | PerpetualCheck
                | PerpetualChase
                | MoveRepetition
                | MoveLimit
                | Counting
                | DeclinedPromotion
        )
    }

    /// The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn score(self) -> &'static str {
        match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, rule) = self.ending.name_and_phrase();
        let claim = if self.must_be_claimed() { ", if claimed" } else { "" };
        match self.winner {
            Some(side) => f.pad(&format!("{side} wins by {rule}{claim}")),
            None => f.pad(&format!("draw by {rule}{claim}")),
        }
    }
}
