use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::definition::{Nature, Rules, Slots};
use super::engine::{AnyEngine, Cell, Kinds, MAX_KINDS};
use super::{Grid, PieceType, Position, Role, Setup, VariantBuilder};
use crate::{Error, ErrorKind, Result, Side, Warning};

/// The rules of one game: its board, its pieces, its start position and how it ends.
///
/// Get one by [name](Self::builtin), from a [`Catalog`](crate::notation::Catalog) of variants.ini
/// text, or from a [builder](Self::builder). Clones share their tables, so they are cheap.
///
/// ```
/// use destrier::rules::Variant;
///
/// let xiangqi = Variant::builtin("xiangqi")?;
/// assert_eq!((xiangqi.files(), xiangqi.ranks()), (9, 10));
/// assert_eq!(xiangqi.start().legal_moves().len(), 44);
///
/// let general = xiangqi.start().piece_at("e1".parse()?).unwrap();
/// assert!(xiangqi[general.role()].is_royal());
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone)]
pub struct Variant {
    shared: Arc<Shared>,
    chess960: bool,
}

struct Shared {
    name: String,
    army: Arc<Army>,
    engine: AnyEngine,
    start: Setup,
    warnings: Vec<Warning>,
}

/// The rules, with their types of piece numbered from 0. Those numbers are the kinds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Army {
    pub rules: Rules,
    pub types: Vec<PieceType>,
    /// The kinds that each letter means in SAN, from A.
    pub by_san_letter: [Kinds; 26],
    /// The kinds that a move without a letter means.
    pub unlettered: Kinds,
}

impl Army {
    pub fn new(rules: Rules) -> Result<Self> {
        rules.grid.check()?;
        let piece_type = |role, slot| PieceType {
            role,
            slot,
            rule: rules.pieces[&slot].clone(),
            pawn: Side::BOTH.iter().any(|&side| rules.promotes(side, slot)),
        };
        let plain =
            rules.pieces.iter().map(|(&slot, rule)| piece_type(Role::of(rule.letter), slot));
        let forms = rules.promoted_forms.iter().filter_map(|(from, into)| {
            let role = Role::of(rules.pieces.get(from)?.letter).promoted();
            rules.pieces.contains_key(into).then(|| piece_type(role, *into))
        });
        let types: Vec<PieceType> = plain.chain(forms).collect();
        if types.is_empty() {
            return Err(Error::invalid("no pieces are defined"));
        }
        if types.len() > MAX_KINDS {
            return Err(Error::limit(format!(
                "{} types of piece, promoted forms included, are past the limit of {MAX_KINDS}",
                types.len()
            ))
            .with_help("leave out some promoted forms"));
        }
        if rules.blast && types.iter().any(PieceType::is_royal) {
            return Err(Error::new(ErrorKind::Unsupported, "a king cannot take part in blasts")
                .with_help("as atomic does, make it a commoner and set extinctionPseudoRoyal"));
        }
        let mut army = Self { rules, types, by_san_letter: [Kinds(0); 26], unlettered: Kinds(0) };
        army.by_san_letter = std::array::from_fn(|i| {
            let letter = b'A' + i as u8;
            let written = army.kinds_where(|kind| kind.rule.san_letter == letter);
            written.or_else(army.kinds_where(|kind| kind.rule.letter == letter))
        });
        let pawns = army.kinds_where(|kind| kind.rule.nature == Nature::Pawn);
        army.unlettered = pawns.or_else(army.by_san_letter[usize::from(b'P' - b'A')]);
        Ok(army)
    }

    pub fn kinds_where(&self, test: impl Fn(&PieceType) -> bool) -> Kinds {
        let chosen = self.types.iter().enumerate().filter(|(_, kind)| test(kind));
        Kinds(chosen.map(|(number, _)| 1 << number).sum())
    }

    pub fn kinds_in(&self, slots: Slots) -> Kinds {
        self.kinds_where(|kind| slots.covers(kind.slot))
    }

    pub fn kind_of(&self, role: Role) -> Option<usize> {
        self.types.iter().position(|kind| kind.role == role)
    }

    /// The type of the piece in `cell`, which must hold one.
    #[inline]
    pub fn type_in(&self, cell: Cell) -> &PieceType {
        &self.types[cell.kind()]
    }
}

impl Variant {
    /// Starts a variant on a board of `files` by `ranks`, each at most 26.
    pub fn builder(name: &str, files: u32, ranks: u32) -> VariantBuilder {
        VariantBuilder::new(name, Grid { files: files as usize, ranks: ranks as usize })
    }

    pub(crate) fn new(name: &str, army: Army, start: Setup) -> Result<Self> {
        let (chess960, army) = (army.rules.chess960, Arc::new(army));
        let engine = AnyEngine::new(&army)?;
        let shared = Shared { name: name.to_owned(), army, engine, start, warnings: Vec::new() };
        Ok(Self { shared: Arc::new(shared), chess960 })
    }

    /// Gives a variant that has just been made its warnings.
    pub(crate) fn with_warnings(mut self, warnings: Vec<Warning>) -> Self {
        Arc::get_mut(&mut self.shared).expect("no clone exists yet").warnings = warnings;
        self
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.shared.name
    }

    /// The board's width.
    pub fn files(&self) -> u32 {
        self.grid().files as u32
    }

    /// The board's height.
    pub fn ranks(&self) -> u32 {
        self.grid().ranks as u32
    }

    /// The start position.
    pub fn start(&self) -> Position {
        Position::new(self, &self.shared.start)
    }

    /// Every type of piece, promoted forms last.
    pub fn piece_types(&self) -> &[PieceType] {
        &self.army().types
    }

    /// The type of piece that `role` stands for, if the variant has it.
    pub fn piece_type(&self, role: Role) -> Option<&PieceType> {
        self.army().kind_of(role).map(|kind| &self.piece_types()[kind])
    }

    /// What is suspect in the definition, and which rules of adjudication are not applied.
    pub fn warnings(&self) -> &[Warning] {
        &self.shared.warnings
    }

    /// Whether castling follows Chess960.
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The same variant with Chess960 castling: king and rook may start on any file, and UCI writes
    /// the move as the king taking the rook.
    #[must_use]
    pub fn with_chess960(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), chess960: true }
    }

    #[inline]
    pub(crate) fn army(&self) -> &Army {
        &self.shared.army
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.army().rules
    }

    #[inline]
    pub(crate) fn grid(&self) -> Grid {
        self.rules().grid
    }

    pub(crate) fn start_setup(&self) -> &Setup {
        &self.shared.start
    }

    #[inline]
    pub(super) fn engine(&self) -> &AnyEngine {
        &self.shared.engine
    }
}

impl Index<Role> for Variant {
    type Output = PieceType;

    /// # Panics
    /// The role comes from another variant, and this one has no such piece.
    fn index(&self, role: Role) -> &PieceType {
        self.piece_type(role).unwrap_or_else(|| panic!("{} has no piece {role}", self.name()))
    }
}

/// Variants are equal if their names, rules and start positions are.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.shared, &other.shared);
        self.chess960 == other.chess960
            && (Arc::ptr_eq(a, b) || (a.name == b.name && a.army == b.army && a.start == b.start))
    }
}

impl Eq for Variant {}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({}, {}x{})", self.name(), self.files(), self.ranks())
    }
}
