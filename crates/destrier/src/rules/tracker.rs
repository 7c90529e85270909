//! Telling like pieces apart while a game is played.

use super::cell::{Cell, TypeId};
use super::moves::Tag;
use super::{Move, PlacedPiece, Position};
use crate::Side;

/// A piece, by its place in [`Tracker::held_as`].
pub(super) type PieceId = usize;

/// The start and the end of each piece that a move displaces: the mover first.
pub(super) fn displacements(played: Move) -> impl Iterator<Item = (usize, usize)> {
    let mover = played.moves_a_piece().then(|| (played.origin(), played.target()));
    mover.into_iter().chain(played.rook_move())
}

/// A position whose pieces each have a number.
pub(super) struct Tracker {
    position: Position,
    /// By square.
    board: Vec<Option<PieceId>>,
    /// The pieces in both hands, in the order in which they came.
    hands: Vec<(Side, PieceId)>,
    /// For each piece, the type that it is in a hand.
    held_as: Vec<TypeId>,
}

/// The pieces that one move has put on the board, and taken off it.
pub(super) struct Changes {
    pub entered: Option<(PieceId, PlacedPiece)>,
    pub removed: Vec<PieceId>,
}

impl Tracker {
    pub fn new(start: &Position) -> Self {
        let (ruleset, marked) = (start.variant.ruleset(), start.promoted_pawns());
        let mut tracker = Self {
            position: start.clone(),
            board: Vec::new(),
            hands: Vec::new(),
            held_as: Vec::new(),
        };
        for (square, &cell) in start.cells()[..ruleset.rules.size.squares()].iter().enumerate() {
            let piece = cell
                .is_piece()
                .then(|| tracker.add(ruleset.in_hand(cell, marked.contains(&square))));
            tracker.board.push(piece);
        }
        for (side, counts) in Side::BOTH.into_iter().zip(start.hands()) {
            for id in ruleset.type_ids().flat_map(|id| vec![id; counts[id.index()].into()]) {
                let piece = tracker.add(id);
                tracker.hands.push((side, piece));
            }
        }
        tracker
    }

    fn add(&mut self, held_as: TypeId) -> PieceId {
        self.held_as.push(held_as);
        self.held_as.len() - 1
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn on(&self, square: usize) -> Option<PieceId> {
        self.board[square]
    }

    pub fn placed(&self, piece: PieceId) -> Option<PlacedPiece> {
        self.position.placed(self.board.iter().position(|&there| there == Some(piece))?)
    }

    pub fn holder(&self, piece: PieceId) -> Option<Side> {
        self.hands.iter().find(|held| held.1 == piece).map(|held| held.0)
    }

    pub fn play(&mut self, played: Move) -> Changes {
        let (before, us) = (self.position.clone(), played.side());
        let (ruleset, mut removed) = (before.variant.ruleset(), Vec::new());
        self.position.make(played);
        if played.is_capture() {
            removed.extend(self.remove(before.info().victim(played), !us));
        }
        let lifted: Vec<_> =
            displacements(played).map(|(from, to)| (self.board[from].take(), to)).collect();
        lifted.into_iter().for_each(|(piece, to)| self.board[to] = piece);
        if let Some((role, piece)) = played.promotion().zip(self.board[played.target()]) {
            let is_marked = played.tag() == Tag::Promotion
                && !role.is_promoted()
                && ruleset.rules.marks_promoted_pawns();
            self.held_as[piece] = ruleset.in_hand(ruleset.arriving(played), is_marked);
        }
        let dropped = played.is_drop().then(|| PlacedPiece {
            square: played.to(),
            side: us,
            role: played.role(),
        });
        let entered = dropped.or(played.gated()).map(|placed| (self.enter(placed), placed));
        // What a blast has removed, or what has turned to stone.
        for square in 0..self.board.len() {
            if self.board[square].is_some() && !self.position.cells()[square].is_piece() {
                let is_theirs = square != played.target()
                    && before.cells()[square].is_piece()
                    && before.cells()[square].side() != us;
                removed.extend(self.remove(square, if is_theirs { !us } else { us }));
            }
        }
        Changes { entered, removed }
    }

    fn remove(&mut self, square: usize, owner: Side) -> Option<PieceId> {
        let piece = self.board[square].take()?;
        if self.position.variant.rules().captures_to_hand() {
            self.hands.push((!owner, piece));
        }
        Some(piece)
    }

    fn enter(&mut self, placed: PlacedPiece) -> PieceId {
        let ruleset = self.position.variant.ruleset();
        let id = ruleset.type_of(placed.role).expect("a legal move has the variant's pieces");
        let held_as = ruleset.in_hand(Cell::new(id, placed.side), false);
        let square = ruleset.rules.size.index(placed.square).expect("and its squares");
        let first = self
            .hands
            .iter()
            .position(|&(side, piece)| side == placed.side && self.held_as[piece] == held_as);
        // Where drops are free, there is no hand and each piece is new.
        let piece = first.map(|at| self.hands.remove(at).1).unwrap_or_else(|| self.add(held_as));
        self.board[square] = Some(piece);
        piece
    }
}
