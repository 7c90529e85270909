use super::cell::Cell;
use super::moves::Move;
use super::setup::{StateInfo, VariantInfo};

/// What it takes to take a move back. [`Position::play_unchecked`](super::Position::play_unchecked)
/// gives one, and [`Position::undo_unchecked`](super::Position::undo_unchecked) takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undo {
    pub(super) played: Move,
    /// As it was before the move.
    pub(super) info: StateInfo,
    pub(super) captured: Cell,
    /// Whether the piece that moved, and the one that it captured, had been pawns.
    pub(super) were_pawns: [bool; 2],
    pub(super) effects: Option<Effects>,
}

/// What the side effects of a move have overwritten.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Effects {
    pub variant_info: VariantInfo,
    /// What a blast removed from the squares that touch it, lowest square first, and then from
    /// its centre.
    pub blasted: [Cell; 9],
    /// One bit for each of those that had been a pawn.
    pub blasted_pawns: u16,
    /// Where the duck stood.
    pub duck: Option<u16>,
}
