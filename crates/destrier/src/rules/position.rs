use std::hash::{Hash, Hasher};

use super::engine::{AnyState, Bits, Cell, Found, Meta, Pattern, Undo, with_engine};
use super::moves::tag;
use super::stride::Stride;
use super::{Move, Outcome, Perft, PlacedPiece, Setup, Variant};
use crate::geometry::Window;
use crate::{Board, Error, ErrorKind, Result, Side, Square};

/// What stands on each square, whose turn it is, and the rights and counters that go with that.
///
/// A position is a plain value: cheap to clone, and free to cross threads. It does not know how it
/// arose; a [`Game`](super::Game) does. Two positions are equal if their variants and their FENs
/// are.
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
        let grid = self.variant.grid();
        let walls = (0..grid.squares()).filter(|&index| self.cells()[index] == Cell::WALL);
        let board = grid.board().with_blocked(walls.map(|index| grid.square(index)));
        board.expect("walls are on the board")
    }

    /// All squares of the board, walls included.
    pub fn bounds(&self) -> Window {
        let grid = self.variant.grid();
        Window::new(grid.square(0), grid.square(grid.squares() - 1))
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.meta().turn
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.meta().clock
    }

    /// The number of the move that is about to be played, counted from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.meta().number
    }

    /// The piece on `square`. There is none on an empty square, on a wall, or off the board.
    pub fn piece_at(&self, square: Square) -> Option<PlacedPiece> {
        self.placed(self.variant.grid().index(square)?)
    }

    /// Every piece, rank by rank from a1.
    pub fn pieces(&self) -> impl Iterator<Item = PlacedPiece> + '_ {
        (0..self.variant.grid().squares()).filter_map(|index| self.placed(index))
    }

    /// Whether `square` is a wall.
    pub fn is_wall(&self, square: Square) -> bool {
        self.variant.grid().index(square).is_some_and(|index| self.cells()[index] == Cell::WALL)
    }

    /// Where `side`'s kings stand. Pieces that the variant guards like kings count as well.
    pub fn kings(&self, side: Side) -> Vec<Square> {
        with_engine!(&self, |engine, state| self.squares(engine.guarded(state, side)))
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
        let index = self.variant.grid().locate(at)?;
        Ok(with_engine!(&self, |engine, state| {
            let layers = engine.attack_layers(state, index, sides).take(most);
            layers.flat_map(Bits::squares).filter_map(|index| self.placed(index)).collect()
        }))
    }

    /// The legal moves, in no stated order. There are none once a variant's own goal is reached;
    /// repetition, the move count and a lack of material do not take them away.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(96);
        self.legal_moves_into(&mut moves);
        moves
    }

    /// Replaces what `moves` holds with the [legal moves](Self::legal_moves). A list that is used
    /// again and again spares the allocation.
    pub fn legal_moves_into(&self, moves: &mut Vec<Move>) {
        moves.clear();
        with_engine!(&self, |engine, state| engine.list(state, moves));
    }

    /// The legal moves of the piece on `square`: none if it is empty, or if it is not that piece's
    /// turn.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn moves_from(&self, square: Square) -> Result<Vec<Move>> {
        let grid = self.variant.grid();
        Ok(self.find(Pattern::leaving(grid.place(grid.locate(square)?))).into_vec())
    }

    /// Whether `candidate` is one of the legal moves.
    pub fn is_legal(&self, candidate: Move) -> bool {
        let grid = self.variant.grid();
        candidate.origin() < grid.squares()
            && self.find(Pattern::leaving(grid.place(candidate.origin()))).contains(&candidate)
    }

    /// The move that passes the turn. [`play`](Self::play) accepts it, though it is not legal.
    ///
    /// # Errors
    /// The side to move is in check.
    pub fn null_move(&self) -> Result<Move> {
        if self.is_check() {
            let message = format!("{} cannot pass while in check", self.turn());
            return Err(Error::new(ErrorKind::IllegalMove, message));
        }
        let (cell, role) = (Cell::new(0, self.turn()), self.variant.piece_types()[0].role());
        Ok(Move::template(self.variant.grid(), cell, role).tagged(tag::NULL))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// It is not legal here. The position stays as it was.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.check_playable(chosen)?;
        self.play_unchecked(chosen);
        Ok(())
    }

    /// The squares that a move of this position passes on its way, in order: those that a rider or
    /// a hopper crosses, a lame leaper's legs and the middle of a double step. A plain leap has
    /// none. For castling they are the king's.
    pub fn traversed(&self, played: Move) -> Vec<Square> {
        let (grid, ends) = (self.variant.grid(), (played.origin(), played.target()));
        if ends.0.max(ends.1) >= grid.squares() || self.cells()[ends.0] != played.mover() {
            return Vec::new();
        }
        if played.wing().is_some() {
            return self.along_rank(ends);
        }
        let kind = self.variant.army().type_in(played.mover());
        let strides = Stride::all(self.variant.rules(), kind, played.side());
        let fitting =
            strides.iter().filter(|s| if played.is_capture() { s.captures } else { s.moves });
        let is_occupied = |index: usize| self.cells()[index] != Cell::EMPTY;
        let way = fitting.filter_map(|s| s.passage(grid, ends, is_occupied)).min_by_key(Vec::len);
        way.into_iter().flatten().map(|index| grid.square(index)).collect()
    }

    /// How the game has ended, if this position alone shows it. Repetition needs a
    /// [`Game`](super::Game).
    pub fn outcome(&self) -> Option<Outcome> {
        with_engine!(&self, |engine, state| engine.outcome(state))
    }

    /// A hash of what counts for repetition: the pieces, the turn, the castling rights, a legal
    /// en passant capture and the checks that remain. It may change between releases.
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

    fn squares<B: Bits>(&self, set: B) -> Vec<Square> {
        set.squares().map(|index| self.variant.grid().square(index)).collect()
    }

    /// The squares strictly between two of one rank, in order.
    pub(super) fn along_rank(&self, (from, to): (usize, usize)) -> Vec<Square> {
        let way = (from + 1..to).chain((to + 1..from).rev());
        way.map(|index| self.variant.grid().square(index)).collect()
    }

    pub(super) fn placed(&self, index: usize) -> Option<PlacedPiece> {
        let cell = self.cells()[index];
        cell.is_piece().then(|| PlacedPiece {
            square: self.variant.grid().square(index),
            side: cell.side(),
            role: self.variant.army().type_in(cell).role(),
        })
    }

    pub(super) fn check_playable(&self, chosen: Move) -> Result<()> {
        if self.is_legal(chosen) || (chosen.tag() == tag::NULL && self.null_move()? == chosen) {
            return Ok(());
        }
        let message = format!("{}{} is not legal in this position", chosen.from(), chosen.to());
        Err(Error::new(ErrorKind::IllegalMove, message))
    }

    /// Plays a move that this position gave, of either side.
    #[inline]
    pub(crate) fn play_unchecked(&mut self, chosen: Move) -> Undo {
        with_engine!(&mut self, |engine, state| {
            Undo { meta: state.meta, debris: engine.make(state, chosen) }
        })
    }

    pub(super) fn take_back(&mut self, played: Move, undo: Undo) {
        with_engine!(&mut self, |engine, state| engine.unmake(state, played, undo));
    }

    /// The position after a move that this one gave, of either side.
    pub(crate) fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(chosen);
        next
    }

    /// The legal moves that fit `pattern`.
    #[inline]
    pub(crate) fn find(&self, pattern: Pattern) -> Found {
        let mut found = Found::new();
        with_engine!(&self, |engine, state| engine.find(state, pattern, &mut found));
        found
    }

    /// The moves of the piece on `square` that leave its kings safe, as if it were its side's turn.
    /// Castling, en passant, forced captures and the end of the game are left aside.
    pub(crate) fn piece_moves(&self, square: Square) -> Vec<Move> {
        let mut moves = self.unchecked_piece_moves(square);
        with_engine!(&self, |engine, state| engine.keep_safe(state, &mut moves));
        moves
    }

    /// As [`piece_moves`](Self::piece_moves), before the test for check.
    pub(crate) fn unchecked_piece_moves(&self, square: Square) -> Vec<Move> {
        let index = self.variant.grid().index(square).filter(|&at| self.cells()[at].is_piece());
        let Some(index) = index else { return Vec::new() };
        with_engine!(&self, |engine, state| engine.unchecked_moves_from(state, index))
    }

    /// The captures en passant, before the test for check.
    pub(crate) fn unchecked_en_passant(&self) -> Vec<Move> {
        with_engine!(&self, |engine, state| engine.unchecked_en_passant(state))
    }

    /// Whether side `by` has an [attacker](Self::attackers) of `square`.
    pub(crate) fn is_attacked(&self, square: Square, by: Side) -> bool {
        self.variant.grid().index(square).is_some_and(|index| {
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
        with_engine!(&self, |engine, state| engine.sudden_end(state).is_some())
    }

    /// What stands on each square. The slice may be longer than the board.
    #[inline]
    pub(crate) fn cells(&self) -> &[Cell] {
        with_engine!(&self, |_engine, state| state.cells.as_ref())
    }

    #[inline]
    pub(crate) fn meta(&self) -> Meta {
        with_engine!(&self, |_engine, state| state.meta)
    }

    /// The king and the rook of each right that remains, in the order of [`Setup::castling`].
    pub(crate) fn castling_rights(&self) -> [Option<(usize, usize)>; 4] {
        with_engine!(&self, |_engine, state| state.castling_rights())
    }

    /// The squares on which a capture en passant is legal.
    pub(crate) fn en_passant_targets(&self) -> Vec<usize> {
        with_engine!(&self, |engine, state| engine.en_passant_targets(state).squares().collect())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let counters = |position: &Self| Meta { passant: None, ..position.meta() };
        self.variant == other.variant
            && self.cells() == other.cells()
            && counters(self) == counters(other)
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
