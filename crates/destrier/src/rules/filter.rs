//! Asking for some of the legal moves.

use smallvec::SmallVec;

use super::cell::TypeSet;
use super::moves::Move;

/// What is known of the moves that are wanted. Files and ranks count from 0, and are on the board.
#[derive(Clone, Copy)]
pub(crate) struct MoveFilter {
    pub types: TypeSet,
    /// The file and the rank of the origin.
    pub file: Option<usize>,
    pub rank: Option<usize>,
    pub target: Option<usize>,
    /// Whether castling is wanted too, wherever it lands.
    pub castling: bool,
    /// Whether drops are wanted too, of any type.
    pub drops: bool,
    /// Whether moves come with their gated pieces and walls, or bare.
    pub placements: bool,
}

impl MoveFilter {
    pub const ANY: Self = Self {
        types: TypeSet::ALL,
        file: None,
        rank: None,
        target: None,
        castling: true,
        drops: true,
        placements: true,
    };

    /// The moves of the pieces on the board.
    pub const NO_DROPS: Self = Self { drops: false, ..Self::ANY };

    pub fn leaving((file, rank): (usize, usize)) -> Self {
        Self { file: Some(file), rank: Some(rank), ..Self::NO_DROPS }
    }

    pub fn dropping(target: usize) -> Self {
        Self { types: TypeSet::NONE, target: Some(target), castling: false, ..Self::ANY }
    }
}

/// The few moves that fit a filter.
pub(crate) type Matches = SmallVec<[Move; 4]>;
