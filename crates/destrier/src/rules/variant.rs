use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::engine::AnyEngine;
use super::settings::Rules;
use super::{BoardSize, PieceType, Position, Role, Ruleset, Setup, VariantBuilder};
use crate::geometry::Wrap;
use crate::text::{printable, quoted};
use crate::{Error, ErrorKind, Result, Warning};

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
    ruleset: Arc<Ruleset>,
    engine: AnyEngine,
    start: Setup,
    warnings: Vec<Warning>,
}

impl Variant {
    /// Starts a variant on a board of `files` by `ranks`, each at most 26.
    pub fn builder(name: &str, files: u32, ranks: u32) -> VariantBuilder {
        VariantBuilder::new(name, BoardSize::flat(files as usize, ranks as usize))
    }

    /// Starts a variant that has this one's board, pieces and rules, as a child does in variants.ini.
    pub fn to_builder(&self, name: &str) -> VariantBuilder {
        let mut definition = self.ruleset().definition();
        definition.rules.chess960 = self.chess960;
        VariantBuilder::with_definition(name, definition)
    }

    pub(crate) fn new(name: &str, ruleset: Ruleset, start: Setup) -> Result<Self> {
        let (chess960, ruleset) = (ruleset.rules.chess960, Arc::new(ruleset));
        let engine = AnyEngine::new(&ruleset)?;
        let shared = Shared { name: name.to_owned(), ruleset, engine, start, warnings: Vec::new() };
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
        self.size().files as u32
    }

    /// The board's height.
    pub fn ranks(&self) -> u32 {
        self.size().ranks as u32
    }

    /// Which edges of the board are joined.
    pub fn wrap(&self) -> Wrap {
        self.size().wrap
    }

    /// Whether its positions have [hands](Position::hand).
    pub fn has_hands(&self) -> bool {
        self.rules().has_hands()
    }

    /// The start position.
    pub fn start(&self) -> Position {
        Position::new(self, &self.shared.start)
    }

    /// Every type of piece, promoted forms last.
    pub fn piece_types(&self) -> &[PieceType] {
        &self.ruleset().types
    }

    /// The type of piece that `role` stands for, if the variant has it.
    pub fn piece_type(&self, role: Role) -> Option<&PieceType> {
        self.ruleset().type_of(role).map(|id| &self.ruleset()[id])
    }

    /// What is suspect in the definition.
    pub fn warnings(&self) -> &[Warning] {
        &self.shared.warnings
    }

    /// The type of piece that has this letter in a FEN, in either case, or this name.
    ///
    /// ```
    /// let shogi = destrier::Variant::builtin("shogi")?;
    /// assert_eq!(shogi.role("+p")?, shogi.role("tokin")?);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The variant has no such piece.
    pub fn role(&self, name: &str) -> Result<Role> {
        let types = self.piece_types();
        let by_letter = name.parse().ok().filter(|&role| self.piece_type(role).is_some());
        let named = |name_of: fn(&PieceType) -> &str| {
            types.iter().find(|it| name_of(it).eq_ignore_ascii_case(name)).map(PieceType::role)
        };
        by_letter
            .or_else(|| named(PieceType::name))
            .or_else(|| named(PieceType::local_name))
            .ok_or_else(|| {
                let letters: Vec<String> = types.iter().map(|it| it.role().to_string()).collect();
                let message = format!("{} has no piece {}", printable(self.name()), quoted(name));
                Error::new(ErrorKind::UnknownName, message)
                    .with_help(format!("it has {}", letters.join(" ")))
            })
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
    pub(crate) fn ruleset(&self) -> &Ruleset {
        &self.shared.ruleset
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.ruleset().rules
    }

    #[inline]
    pub(crate) fn size(&self) -> BoardSize {
        self.rules().size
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
            && (Arc::ptr_eq(a, b)
                || (a.name == b.name && a.ruleset == b.ruleset && a.start == b.start))
    }
}

impl Eq for Variant {}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({}, {}x{})", self.name(), self.files(), self.ranks())
    }
}
