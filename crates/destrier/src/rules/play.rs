//! A position's moves: listing them, judging them and playing them.

use super::cell::{Cell, TypeId};
use super::engine::with_engine;
use super::move_list::fill;
use super::moves::Tag;
use super::{Illegal, Matches, Move, MoveFilter, MoveList, MoveSet, Position, Undo};
use crate::{Error, ErrorKind, Result, Side, Square};

/// A new list has room for the moves of nearly any position that arises in play.
const USUAL_MOVES: usize = 72;

impl Position {
    /// The legal moves, in no stated order. There are none once a variant's own goal is reached;
    /// repetition, the move count and a lack of material do not take them away.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        self.legal_moves_into(&mut moves);
        moves
    }

    /// Replaces what `moves` holds with the [legal moves](Self::legal_moves). A list that is used
    /// again and again spares the allocation.
    #[inline]
    pub fn legal_moves_into(&self, moves: &mut Vec<Move>) {
        fill(moves, USUAL_MOVES, |buffer| self.write_moves(buffer));
    }

    /// The [legal moves](Self::legal_moves), in a list that lives on the stack.
    ///
    /// ```
    /// use destrier::{Position, Variant};
    ///
    /// fn perft(position: &mut Position, depth: u32) -> usize {
    ///     if depth == 1 {
    ///         return position.count_legal_moves();
    ///     }
    ///     let mut leaves = 0;
    ///     for chosen in position.move_list() {
    ///         let undo = position.play_unchecked(chosen);
    ///         leaves += perft(position, depth - 1);
    ///         position.undo_unchecked(undo);
    ///     }
    ///     leaves
    /// }
    ///
    /// assert_eq!(perft(&mut Variant::chess().start(), 3), 8902);
    /// ```
    #[inline]
    pub fn move_list(&self) -> MoveList {
        MoveList::new(|buffer| self.write_moves(buffer))
    }

    /// How many [legal moves](Self::legal_moves) there are. It builds no list.
    ///
    /// ```
    /// assert_eq!(destrier::Variant::chess().start().count_legal_moves(), 20);
    /// ```
    pub fn count_legal_moves(&self) -> usize {
        with_engine!(&self, |engine, state| engine.count(state))
    }

    /// Shows the [legal moves](Self::legal_moves) to `visit`, a piece's targets at a time. No set
    /// is empty, and each move is in one set.
    ///
    /// ```
    /// use destrier::{Position, Variant};
    ///
    /// let position = Position::from_fen(&Variant::chess(), "4k3/8/8/2p1p3/8/3N4/8/4K3 w")?;
    /// let (mut knight_moves, mut captures) = (0, Vec::new());
    /// position.for_each_move_set(|set| {
    ///     knight_moves += if set.role().letter() == 'N' { set.len() } else { 0 };
    ///     captures.extend(set.captures().into_iter().map(|capture| position.san(capture)));
    /// });
    /// assert_eq!((knight_moves, captures), (7, vec!["Nxc5".into(), "Nxe5".into()]));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn for_each_move_set(&self, mut visit: impl FnMut(MoveSet)) {
        self.visit_sets(&mut visit);
    }

    /// The legal moves of the piece on `square`: none if it is empty, or if it is not that piece's
    /// turn.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn moves_from(&self, square: Square) -> Result<Vec<Move>> {
        let size = self.variant.size();
        Ok(self.find(MoveFilter::leaving(size.place(size.locate(square)?))).into_vec())
    }

    /// Whether `candidate` is one of the legal moves.
    pub fn is_legal(&self, candidate: Move) -> bool {
        with_engine!(&self, |engine, state| engine.is_legal(state, candidate))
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
        let any_piece = Cell::new(TypeId::new(0), self.turn());
        let role = self.variant.ruleset().type_in(any_piece).role();
        Ok(Move::template(self.variant.size(), any_piece, role).tagged(Tag::Null))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// It is not legal here. The position stays as it was.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.check_playable(chosen)?;
        self.make(chosen);
        Ok(())
    }

    /// Plays a move that is known to be legal here, without testing it again. The result lets
    /// [`undo_unchecked`](Self::undo_unchecked) take it back. [`move_list`](Self::move_list) has an example.
    ///
    /// # Panics
    /// In a debug build, if [`play`](Self::play) would refuse the move. In a release build such a
    /// move leaves a position that makes no sense, and later calls on it may panic.
    #[inline]
    pub fn play_unchecked(&mut self, chosen: Move) -> Undo {
        debug_assert_eq!(self.check_playable(chosen), Ok(()));
        self.make(chosen)
    }

    /// Takes back the move that gave `undo`. It must be the last one that is still played on this
    /// position; any other leaves a position that makes no sense, as an illegal move does.
    #[inline]
    pub fn undo_unchecked(&mut self, undo: Undo) {
        self.unmake(&undo);
    }

    /// Plays a move that this position gave, of either side.
    pub(crate) fn make(&mut self, chosen: Move) -> Undo {
        with_engine!(&mut self, |engine, state| engine.make(state, chosen))
    }

    pub(super) fn unmake(&mut self, undo: &Undo) {
        with_engine!(&mut self, |engine, state| engine.unmake(state, undo));
    }

    /// The position after a move that this one gave, of either side.
    pub(crate) fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.make(chosen);
        next
    }

    fn write_moves(&self, buffer: &mut [Move]) -> usize {
        with_engine!(&self, |engine, state| engine.list(state, buffer))
    }

    fn visit_sets(&self, visit: &mut dyn FnMut(MoveSet)) {
        with_engine!(&self, |engine, state| engine.for_each_set(state, visit));
    }

    /// The legal moves that fit `filter`.
    #[inline]
    pub(crate) fn find(&self, filter: MoveFilter) -> Matches {
        let mut found = Matches::new();
        self.find_into(filter, &mut found);
        found
    }

    /// Appends them, which spares a copy of the list where every move of a game is looked up.
    #[inline]
    pub(crate) fn find_into(&self, filter: MoveFilter, found: &mut Matches) {
        with_engine!(&self, |engine, state| engine.find(state, &filter, found));
    }

    #[inline]
    pub(super) fn check_playable(&self, chosen: Move) -> Result<()> {
        if self.is_legal(chosen) || (chosen.tag() == Tag::Null && self.null_move()? == chosen) {
            return Ok(());
        }
        Err(self.not_playable(chosen))
    }

    #[cold]
    fn not_playable(&self, chosen: Move) -> Error {
        let mut message = format!("{} is not legal in this position", chosen.squares_text());
        if self.pseudo_legal_moves(self.turn(), MoveFilter::ANY).contains(&chosen)
            && let Err(reason) = self.legality(chosen)
        {
            message += &format!(": {}", reason.describe(self.turn()));
        }
        Error::new(ErrorKind::IllegalMove, message)
    }

    /// The moves of `side` that fit `filter`, with no regard for check, forced captures or the end
    /// of the game.
    pub(crate) fn pseudo_legal_moves(&self, side: Side, filter: MoveFilter) -> Vec<Move> {
        with_engine!(&self, |engine, state| engine.pseudo_legal_moves(state, side, filter))
    }

    /// Why a pseudo-legal move of the side to move is illegal, if it is.
    pub(crate) fn legality(&self, played: Move) -> Result<(), Illegal> {
        with_engine!(&self, |engine, state| engine.legality(state, played))
    }

    /// What the rules about kings have against a pseudo-legal move, as if it were that side's turn.
    pub(crate) fn objection(&self, played: Move) -> Option<Illegal> {
        with_engine!(&self, |engine, state| engine.objection(state, played))
    }

    /// Why the piece on `from` has no pseudo-legal move to `to`, if its steps would allow one.
    pub(crate) fn why_not_generated(&self, from: usize, to: usize) -> Option<Illegal> {
        with_engine!(&self, |engine, state| engine.why_not_generated(state, from, to))
    }

    /// Why the side to move has no pseudo-legal drop of `piece` on `to`.
    pub(crate) fn why_not_dropped(&self, piece: Cell, to: usize) -> Option<Illegal> {
        with_engine!(&self, |engine, state| engine.why_not_dropped(state, piece, to))
    }

    /// The pseudo-legal moves of the piece on `square`, of either side, that take it elsewhere by its
    /// own steps: no castling, first leap or en passant, and no gated piece or wall.
    pub(crate) fn piece_moves(&self, square: Square) -> Vec<Move> {
        if self.info().leap_rights != 0 || self.variant_info().gates != [0; 2] {
            let mut without = self.clone();
            with_engine!(&mut without, |_engine, state| (
                state.info.leap_rights,
                state.variant_info.gates
            ) = (0, [0; 2]));
            return without.piece_moves(square);
        }
        let Some(piece) = self.piece_at(square) else { return Vec::new() };
        let place = (square.x() as usize - 1, square.y() as usize - 1);
        let filter =
            MoveFilter { castling: false, placements: false, ..MoveFilter::leaving(place) };
        let mut moves = self.pseudo_legal_moves(piece.side(), filter);
        moves.retain(|found| found.tag() != Tag::EnPassant && found.origin() != found.target());
        moves
    }
}
