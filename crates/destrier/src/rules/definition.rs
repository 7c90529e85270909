//! A variant as it is written. The builder and the ini reader fill this in.
//!
//! While it is being written, pieces come, go and change their letters, so the rules refer to them
//! by [`Slot`]. [`Ruleset::new`](super::Ruleset::new) then numbers the pieces that are left.

use litemap::LiteMap;

use super::board_size::{BoardSize, Region};
use super::look::Label;
use super::settings::Rules;
use crate::{Piece, Side};

/// The orthodox pawn, with its double step.
pub(crate) const PAWN: &str = "fmWfceFifmnD";

/// The place of a piece's definition. It outlives the piece's letter, which a variant may change.
pub(crate) type Slot = u8;

/// A set of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slots(pub u64);

impl Slots {
    pub const NONE: Self = Self(0);
    /// The slot that stands for all of a side's pieces together.
    pub const ANY: Slot = 63;

    pub const fn of(slot: Slot) -> Self {
        Self(1 << slot)
    }

    pub fn has(self, slot: Slot) -> bool {
        self.0 >> slot & 1 != 0
    }

    /// Whether `slot` is in the set, or the set stands for every piece.
    pub fn covers(self, slot: Slot) -> bool {
        self.has(slot) || self.has(Self::ANY)
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0 |= 1 << slot;
    }

    pub fn remove(&mut self, slot: Slot) {
        self.0 &= !(1 << slot);
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        (0..64).filter(move |&slot| self.has(slot))
    }
}

/// What the rules say of a piece beyond its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    Plain,
    /// May not be left attacked, and is never captured.
    King,
    /// The orthodox pawn: always promotes and captures en passant, may have a triple step, survives
    /// a blast beside it, and has no letter in SAN.
    Pawn,
    /// Keeps to its file until it reaches the soldiers' promotion rank.
    Soldier,
    /// Neither hops over nor captures another of its type.
    JanggiCannon,
    // The rest move by their steps alone, but a rule of some game speaks of them: what a piece is
    // worth, where it may be dropped, or how it may mate.
    Rook,
    Bishop,
    Knight,
    Fers,
    Wazir,
    Silver,
    Bers,
    ShogiPawn,
    Cannon,
    Horse,
    Elephant,
    JanggiElephant,
}

impl Nature {
    const BY_MOVES: [(&str, Self); 12] = [
        ("R", Self::Rook),
        ("B", Self::Bishop),
        ("N", Self::Knight),
        ("F", Self::Fers),
        ("W", Self::Wazir),
        ("FfW", Self::Silver),
        ("RF", Self::Bers),
        ("fW", Self::ShogiPawn),
        ("mRcpR", Self::Cannon),
        ("nN", Self::Horse),
        ("nA", Self::Elephant),
        ("nZ", Self::JanggiElephant),
    ];

    /// The nature of a piece that has no more to it than this Betza.
    pub fn of_betza(betza: &str) -> Self {
        Self::BY_MOVES.iter().find(|known| known.0 == betza).map_or(Self::Plain, |known| known.1)
    }

    /// The same for a piece that is given by its steps.
    pub fn of_piece(piece: &Piece) -> Self {
        let is_it = |betza| Piece::from_betza(betza).is_ok_and(|known| known == *piece);
        Self::BY_MOVES.iter().find(|known| is_it(known.0)).map_or(Self::Plain, |known| known.1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PieceRule {
    /// A hand lists its pieces by this, highest first. It is the slot in which it was first defined.
    pub order: Slot,
    /// A capital.
    pub letter: u8,
    pub san_letter: u8,
    pub name: String,
    pub piece: Piece,
    pub nature: Nature,
    /// For the piece itself, and for its promoted form.
    pub labels: [Label; 2],
}

impl PieceRule {
    pub fn new(order: Slot, letter: u8, name: String, piece: Piece, nature: Nature) -> Self {
        Self { order, letter, san_letter: letter, name, piece, nature, labels: Default::default() }
    }
}

/// The pieces that each rule names. `Set` is [`Slots`] as written, and a `TypeSet` once loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceLists<Set> {
    pub sides: [SideLists<Set>; 2],
    /// The pieces that survive a blast.
    pub blast_immune: Set,
    /// The pieces that cannot capture their own type.
    pub mutually_immune: Set,
    /// The pieces that must not die out.
    pub extinction: Set,
    /// The pieces that count toward a row.
    pub connect: Set,
    /// The pieces that turn into a wall when they capture.
    pub petrifying: Set,
    /// The pieces that must be dropped first, where drops are forced.
    pub must_drop: Set,
    /// The pieces that are not dropped on a file that has enough of their type.
    pub never_doubled: Set,
}

/// The lists that may differ between White and Black.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideLists<Set> {
    /// The pieces that promote as pawns do, and what they may become.
    pub promoting: Set,
    pub promotions: Set,
    pub en_passant_capturers: Set,
    /// The pieces whose irreversible moves reset the halfmove clock.
    pub clock_resetters: Set,
    pub castling_kings: Set,
    pub castling_rooks: Set,
    pub flag: Set,
}

impl<Set> PieceLists<Set> {
    #[inline]
    pub fn side(&self, side: Side) -> &SideLists<Set> {
        &self.sides[side as usize]
    }

    /// The same lists, each changed alike.
    pub fn map<New>(&self, change: impl Fn(&Set) -> New) -> PieceLists<New> {
        let side = |side: &SideLists<Set>| SideLists {
            promoting: change(&side.promoting),
            promotions: change(&side.promotions),
            en_passant_capturers: change(&side.en_passant_capturers),
            clock_resetters: change(&side.clock_resetters),
            castling_kings: change(&side.castling_kings),
            castling_rooks: change(&side.castling_rooks),
            flag: change(&side.flag),
        };
        PieceLists {
            sides: self.sides.each_ref().map(side),
            blast_immune: change(&self.blast_immune),
            mutually_immune: change(&self.mutually_immune),
            extinction: change(&self.extinction),
            connect: change(&self.connect),
            petrifying: change(&self.petrifying),
            must_drop: change(&self.must_drop),
            never_doubled: change(&self.never_doubled),
        }
    }
}

/// All that a variant says, apart from its name and its start position.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub rules: Rules,
    pub pieces: LiteMap<Slot, PieceRule>,
    pub lists: PieceLists<Slots>,
    /// For each side, where each confined piece may land.
    pub mobility: [LiteMap<Slot, Region>; 2],
    /// What a piece may turn into, as in shogi.
    pub promoted_forms: LiteMap<Slot, Slot>,
    pub promotion_limits: LiteMap<Slot, usize>,
}

impl Definition {
    /// The rules of chess on `size`, without any pieces.
    pub fn new(size: BoardSize) -> Self {
        let all = Slots::of(Slots::ANY);
        let side = |_| SideLists { flag: all, ..SideLists::default() };
        Self {
            rules: Rules::new(size),
            pieces: LiteMap::new(),
            lists: PieceLists {
                sides: Side::BOTH.map(side),
                connect: all,
                must_drop: all,
                ..Default::default()
            },
            mobility: Default::default(),
            promoted_forms: LiteMap::new(),
            promotion_limits: LiteMap::new(),
        }
    }

    /// Takes a piece away, and out of every rule.
    pub fn remove(&mut self, slot: Slot) {
        self.pieces.remove(&slot);
        self.lists = self.lists.map(|slots| Slots(slots.0 & !Slots::of(slot).0));
        self.mobility.iter_mut().for_each(|side| _ = side.remove(&slot));
        self.promoted_forms.retain(|&from, &into| from != slot && into != slot);
        self.promotion_limits.remove(&slot);
    }

    /// Whether the piece in `slot` promotes as a pawn does.
    pub fn promotes(&self, side: Side, slot: Slot) -> bool {
        match self.pieces[&slot].nature {
            Nature::King => false,
            Nature::Pawn => true,
            _ => self.lists.side(side).promoting.has(slot),
        }
    }
}
