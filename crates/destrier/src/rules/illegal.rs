//! Why a move is illegal, although the piece could make it.

use super::outcome::Outcome;
use crate::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    GameOver(Outcome),
    LeavesCheck,
    KingsWouldFace,
    GivesCheck,
    CheckedKingMoves,
    CastlesThroughCheck,
    LeapRightLost,
    LeapsThroughCheck,
    BlowsUpOwnKing,
    CapturesOwnType,
    CapturesKing,
    MustCapture,
    LeavesRegion,
    DeadEnd,
    NothingToPromoteTo,
    PetrifiesOwnKing,
    CannonOnCannon,
    MustDrop,
    NotInHand,
    DropOnOccupiedSquare,
    DropOutsideRegion,
    DropDoubles,
    DropLeavesBishopsAlike,
    DropGivesCheck,
    PawnDropMates,
    PromotionGivesCheck,
    KingsStillFace,
    PassesWithMoveLeft,
}

impl Illegal {
    /// The reason as a clause, for a move by `side`.
    pub fn describe(self, side: Side) -> String {
        let clause = match self {
            Self::GameOver(outcome) => return format!("the game is over ({outcome})"),
            Self::LeavesCheck => return format!("it would leave {side} in check"),
            Self::MustCapture => return format!("{side} must capture"),
            Self::MustDrop => return format!("{side} must first drop a piece from the hand"),
            Self::NotInHand => return format!("{side} has no such piece in hand"),
            Self::DropDoubles => {
                return format!("{side} may not have one more such piece on that file");
            }
            Self::PetrifiesOwnKing => "a king may not capture, since it would turn to stone",
            Self::CannonOnCannon => "a cannon may neither hop over nor capture another",
            Self::DropOnOccupiedSquare => "a piece is dropped on an empty square only",
            Self::DropOutsideRegion => "the piece may not be dropped on that square",
            Self::DropLeavesBishopsAlike => "the bishops must end up on both shades",
            Self::DropGivesCheck => "a drop may not give check",
            Self::PawnDropMates => "the drop of a pawn may not give mate",
            Self::PromotionGivesCheck => "a promotion may not give check",
            Self::KingsStillFace => "the kings face each other, so it must part them or be a pass",
            Self::PassesWithMoveLeft => "only a side that has no other move may pass",
            Self::KingsWouldFace => "the kings would face each other",
            Self::GivesCheck => "it would give check, which this variant forbids",
            Self::CheckedKingMoves => "a king in check may move only to capture its one checker",
            Self::CastlesThroughCheck => "the king would castle out of check or through it",
            Self::LeapRightLost => "only a king that has not moved may leap",
            Self::LeapsThroughCheck => "the king would leap out of check, through it or into it",
            Self::BlowsUpOwnKing => return format!("the blast would destroy {side}'s own king"),
            Self::CapturesOwnType => "these two pieces cannot capture each other",
            Self::CapturesKing => "a king is never captured",
            Self::LeavesRegion => "the piece may not stand on that square",
            Self::DeadEnd => "the piece could never move again from there",
            Self::NothingToPromoteTo => {
                "the piece must promote there, and has nothing to promote to"
            }
        };
        clause.to_owned()
    }
}
