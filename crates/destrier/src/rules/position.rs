use std::hash::{Hash, Hasher};

use super::cell::Cell;
use super::engine::{AnyState, Bitboard, Past, with_engine};
use super::movement::Movement;
use super::{
    CastlingRights, Move, Outcome, Perft, PlacedPiece, Role, Setup, StateInfo, Variant,
    VariantInfo, Wing,
};
use crate::geometry::Window;
use crate::{Board, Result, Side, Square};

/// What stands on each square, whose turn it is, and the rights and counters that go with that.
///
/// A position is a plain value: cheap to clone, and free to cross threads. It does not know how it
/// arose; a [`Game`](super::Game) does. Two positions are equal if their variants and their FENs
/// are, and so is what the rules [remember of the last move](Self::full_fen).
///
/// ```
/// use destrier::Side;
/// use destrier::rules::{Position, Variant};
///
/// let position = Position::from_fen(&Variant::chess(), "4k3/8/8/8/7b/8/8/4K2R w K - 0 1")?;
/// let king = position.kings(Side::White)[0];
/// assert_eq!(position.attackers(king, Side::Black)?[0].square(), "h4".parse()?);
/// assert_eq!(position.legal_moves().len(), 5);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(super) variant: Variant,
    pub(super) state: AnyState,
}

impl Position {
    pub(crate) fn new(variant: &Variant, setup: &Setup) -> Self {
        Self { variant: variant.clone(), state: variant.engine().state(setup) }
    }

    /// The rules that the position is played by.
    #[inline]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The board without its pieces. Walls are its blocked squares.
    pub fn board(&self) -> Board {
        let size = self.variant.size();
        let walls = (0..size.squares()).filter(|&index| self.cells()[index] == Cell::WALL);
        let board = size.board().with_blocked(walls.map(|index| size.square(index)));
        board.expect("walls are on the board")
    }

    /// All squares of the board, walls included.
    pub fn bounds(&self) -> Window {
        let size = self.variant.size();
        Window::new(size.square(0), size.square(size.squares() - 1))
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.info().turn
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.info().halfmove_clock
    }

    /// The number of the move that is about to be played, counted from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.info().fullmove_number
    }

    /// The piece on `square`. There is none on an empty square, on a wall, or off the board.
    pub fn piece_at(&self, square: Square) -> Option<PlacedPiece> {
        self.placed(self.variant.size().index(square)?)
    }

    /// Every piece, rank by rank from a1.
    pub fn pieces(&self) -> impl Iterator<Item = PlacedPiece> + '_ {
        (0..self.variant.size().squares()).filter_map(|index| self.placed(index))
    }

    /// Where the pieces of one type and side stand, rank by rank from a1.
    pub fn squares_of(&self, side: Side, role: Role) -> Vec<Square> {
        let Some(id) = self.variant.ruleset().type_of(role) else { return Vec::new() };
        with_engine!(&self, |_engine, state| self.squares(state.pieces(Cell::new(id, side))))
    }

    /// Adds the board to `planes` as planes of 0 and 1, each with its top rank first. There is one for
    /// each of White's [types of piece](Variant::piece_types), and then one for each of Black's. In
    /// chess those are 12 of 8×8, in the order `PNBRQKpnbrqk`.
    pub fn extend_planes(&self, planes: &mut Vec<u8>) {
        let (size, types, start) =
            (self.variant.size(), self.variant.piece_types().len(), planes.len());
        planes.resize(start + 2 * types * size.squares(), 0);
        let rows = self.cells()[..size.squares()].chunks(size.files).rev();
        for (place, cell) in rows.flatten().enumerate().filter(|(_, cell)| cell.is_piece()) {
            let plane = cell.side() as usize * types + cell.piece_type().index();
            planes[start + plane * size.squares() + place] = 1;
        }
    }

    /// The square of the rook with which `side` still has the right to castle on `wing`.
    pub fn castling_rook(&self, side: Side, wing: Wing) -> Option<Square> {
        self.castling_rights()[wing.right(side)].map(|(_, rook)| self.variant.size().square(rook))
    }

    /// The squares on which a capture en passant is legal. There are two only after a triple step.
    pub fn en_passant_squares(&self) -> Vec<Square> {
        with_engine!(&self, |engine, state| self.squares(engine.en_passant_targets(state)))
    }

    /// Whether the piece on `square` was a pawn, and goes into a hand as one. A FEN marks it with `~`.
    /// Only a variant in which that matters keeps track of it.
    pub fn was_pawn(&self, square: Square) -> bool {
        self.variant
            .size()
            .index(square)
            .is_some_and(|index| self.promoted_pawns().contains(&index))
    }

    /// Whether `square` is a wall.
    pub fn is_wall(&self, square: Square) -> bool {
        self.variant.size().index(square).is_some_and(|index| self.cells()[index] == Cell::WALL)
    }

    /// Where `side`'s kings stand. Pieces that the variant guards like kings count as well.
    pub fn kings(&self, side: Side) -> Vec<Square> {
        with_engine!(&self, |engine, state| self.squares(engine.royals(state, side)))
    }

    /// The kings that are in check, of either side.
    pub fn checked_kings(&self) -> Vec<Square> {
        with_engine!(&self, |engine, state| {
            self.squares(engine.checked(state, Side::White) | engine.checked(state, Side::Black))
        })
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.is_in_check(self.turn())
    }

    /// The pieces of side `by` that attack `square`, rank by rank from a1.
    ///
    /// A piece attacks a square if it could capture an enemy there, pinned or not. What stands on
    /// the square makes no difference, but nothing attacks a wall.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn attackers(&self, square: Square, by: Side) -> Result<Vec<PlacedPiece>> {
        self.attackers_in_layers(square, &[by], 1)
    }

    /// The [attackers](Self::attackers), then the pieces of that side that would attack once those
    /// were gone, and so on: each battery from front to back.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn xray_attackers(&self, square: Square, by: Side) -> Result<Vec<PlacedPiece>> {
        self.attackers_in_layers(square, &[by], usize::MAX)
    }

    /// As [`xray_attackers`](Self::xray_attackers) for both sides at once, so that a piece behind an
    /// enemy attacker is listed too: all that could take part in an exchange on the square.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn all_xray_attackers(&self, square: Square) -> Result<Vec<PlacedPiece>> {
        self.attackers_in_layers(square, &Side::BOTH, usize::MAX)
    }

    fn attackers_in_layers(
        &self,
        at: Square,
        sides: &[Side],
        most: usize,
    ) -> Result<Vec<PlacedPiece>> {
        let index = self.variant.size().locate(at)?;
        Ok(with_engine!(&self, |engine, state| {
            let layers = engine.attack_layers(state, index, sides).take(most);
            layers.flat_map(Bitboard::squares).filter_map(|index| self.placed(index)).collect()
        }))
    }

    /// The squares that a move of this position passes on its way, in order: those that a rider or
    /// a hopper crosses, a lame leaper's legs and the middle of a double step. A plain leap has
    /// none. For castling they are the king's.
    pub fn traversed(&self, played: Move) -> Vec<Square> {
        let (size, ends) = (self.variant.size(), (played.origin(), played.target()));
        if !played.moves_a_piece()
            || ends.0.max(ends.1) >= size.squares()
            || self.cells()[ends.0] != played.piece()
        {
            return Vec::new();
        }
        if played.wing().is_some() {
            return self.along_rank(ends);
        }
        let movements = Movement::all(self.variant.ruleset(), played.piece());
        let fitting =
            movements.iter().filter(|m| if played.is_capture() { m.captures } else { m.moves });
        let way = fitting.filter_map(|m| m.passage(size, ends, self.cells())).min_by_key(Vec::len);
        way.into_iter().flatten().map(|index| size.square(index)).collect()
    }

    /// How the game has ended, if this position alone shows it. Repetition needs a
    /// [`Game`](super::Game). So do shatar's earlier checks and xiangqi's excused ones: alone, a
    /// position may report a niol or a move limit where its game does not.
    ///
    /// Material is insufficient if the variant's rules prove that no arrangement of the pieces that
    /// are left is a win for either side.
    pub fn outcome(&self) -> Option<Outcome> {
        with_engine!(&self, |engine, state| engine.outcome(state, Past::default()))
    }

    /// Whether the material is [insufficient](Self::outcome), even if it is also stalemate.
    pub fn is_insufficient_material(&self) -> bool {
        with_engine!(&self, |engine, state| engine.lacks_material(state))
    }

    /// A hash of what counts for repetition: the pieces, the hands, the turn, the castling rights
    /// and gates, a legal en passant capture and the checks that remain. It may change between releases.
    pub fn key(&self) -> u64 {
        with_engine!(&self, |engine, state| engine.key(state))
    }

    /// How many sequences of `depth` legal moves start here. [`Perft`] has more options.
    ///
    /// # Errors
    /// The depth is above 100.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        Perft::new(depth).count(self)
    }

    pub(super) fn squares<B: Bitboard>(&self, set: B) -> Vec<Square> {
        set.squares().map(|index| self.variant.size().square(index)).collect()
    }

    /// The squares strictly between two of one rank, in order.
    pub(super) fn along_rank(&self, (from, to): (usize, usize)) -> Vec<Square> {
        let way = (from + 1..to).chain((to + 1..from).rev());
        way.map(|index| self.variant.size().square(index)).collect()
    }

    pub(super) fn placed(&self, index: usize) -> Option<PlacedPiece> {
        let cell = self.cells()[index];
        cell.is_piece().then(|| PlacedPiece {
            square: self.variant.size().square(index),
            side: cell.side(),
            role: self.variant.ruleset().type_in(cell).role(),
        })
    }

    /// Whether side `by` has an [attacker](Self::attackers) of `square`.
    pub(crate) fn is_attacked(&self, square: Square, by: Side) -> bool {
        self.variant.size().index(square).is_some_and(|index| {
            with_engine!(&self, |engine, state| {
                engine.attack_layers(state, index, &[by]).next().is_some()
            })
        })
    }

    pub(crate) fn is_in_check(&self, side: Side) -> bool {
        with_engine!(&self, |engine, state| engine.checked(state, side).any())
    }

    /// Whether a goal of the variant's own has been reached, which leaves no legal move.
    pub(crate) fn is_decided(&self) -> bool {
        with_engine!(&self, |engine, state| engine.reached_goal(state).is_some())
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup {
            cells: self.cells()[..self.variant.size().squares()].to_vec(),
            castling: self.castling_rights(),
            info: self.info(),
            variant_info: self.variant_info(),
            hands: self.hands(),
            promoted_pawns: self.promoted_pawns(),
        }
    }

    /// What stands on each square. The slice may be longer than the board.
    #[inline]
    pub(crate) fn cells(&self) -> &[Cell] {
        with_engine!(&self, |_engine, state| state.cells.as_ref())
    }

    #[inline]
    pub(crate) fn info(&self) -> StateInfo {
        with_engine!(&self, |_engine, state| state.info)
    }

    pub(crate) fn variant_info(&self) -> VariantInfo {
        with_engine!(&self, |_engine, state| state.variant_info)
    }

    /// The squares of the pieces that were pawns, where the variant cares.
    pub(crate) fn promoted_pawns(&self) -> Vec<usize> {
        with_engine!(&self, |_engine, state| state.promoted_pawns.squares().collect())
    }

    /// The squares of the pieces that no move could have brought there.
    pub(crate) fn misplaced(&self) -> Vec<usize> {
        with_engine!(&self, |engine, state| engine.misplaced(state).squares().collect())
    }

    pub(crate) fn castling_rights(&self) -> CastlingRights {
        with_engine!(&self, |engine, state| engine.castling_rights(state))
    }

    /// The numbers of the [`en_passant_squares`](Self::en_passant_squares).
    pub(crate) fn en_passant_targets(&self) -> Vec<usize> {
        with_engine!(&self, |engine, state| engine.en_passant_targets(state).squares().collect())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let counters = |position: &Self| {
            let (info, more) = (position.info(), position.variant_info());
            // While a count runs, a FEN has it in place of the halfmove clock.
            let halfmove_clock = if more.count.limit > 0 { 0 } else { info.halfmove_clock };
            (
                StateInfo { double_step: None, halfmove_clock, ..info },
                VariantInfo { black_began: false, ..more },
            )
        };
        self.variant == other.variant
            && self.cells() == other.cells()
            && counters(self) == counters(other)
            && self.hands() == other.hands()
            && self.promoted_pawns() == other.promoted_pawns()
            && self.castling_rights() == other.castling_rights()
            && self.en_passant_targets() == other.en_passant_targets()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
