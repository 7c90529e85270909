use super::bitboard::Bitboard;
use crate::Side;
use crate::rules::cell::TypeSet;

/// The moves to generate.
#[derive(Clone, Copy)]
pub(super) struct Scope<B> {
    pub side: Side,
    pub origins: B,
    pub targets: B,
    /// The targets of captures en passant, which land on empty squares.
    pub en_passant_targets: B,
    /// Whether castling is wanted, wherever it lands.
    pub castling: bool,
    /// The types in hand that may be dropped. `origins` does not bear on drops.
    pub drops: TypeSet,
    pub passing: bool,
    /// Whether moves come with their gated pieces and walls, or bare.
    pub placements: bool,
}

impl<B: Bitboard> Scope<B> {
    #[inline(always)]
    pub fn all(side: Side) -> Self {
        Self { drops: TypeSet::ALL, ..Self::between(side, B::FULL, B::FULL, true) }
    }

    /// The moves of the pieces on `origins` to `targets`.
    #[inline(always)]
    pub fn between(side: Side, origins: B, targets: B, castling: bool) -> Self {
        Self {
            side,
            origins,
            targets,
            en_passant_targets: targets,
            castling,
            drops: TypeSet::NONE,
            passing: true,
            placements: true,
        }
    }

    /// The part of this scope that drops a piece.
    #[inline(always)]
    pub fn dropping(self) -> Self {
        Self { origins: B::EMPTY, castling: false, ..self }
    }

    /// The part of this scope that captures one of `enemies`.
    #[inline(always)]
    pub fn capturing(self, enemies: B) -> Self {
        Self { targets: self.targets & enemies, castling: false, ..self }
    }
}
