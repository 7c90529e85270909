//! Following one piece through a game.

use super::tracker::{PieceId, Tracker, displacements};
use super::{Game, MoveKind, PlacedPiece, Role};
use crate::{Error, Result, Side, Square};

/// The life of one piece in a [`Game`]. It keeps its identity through castling and promotion, and
/// into a hand and out again. Of like pieces in a hand, the one that came first is dropped first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceHistory {
    origin: PlacedPiece,
    current: Option<PlacedPiece>,
    holder: Option<Side>,
    captures: Vec<usize>,
    moves: Vec<PieceMove>,
}

impl PieceHistory {
    /// The piece as it stood at the start of the game, or where it first came from a hand.
    pub fn origin(&self) -> PlacedPiece {
        self.origin
    }

    /// The piece as it stands now, if it is on the board.
    pub fn current(&self) -> Option<PlacedPiece> {
        self.current
    }

    /// The side that now has it in hand, if one does.
    pub fn holder(&self) -> Option<Side> {
        self.holder
    }

    /// The squares on which it has stood, in order, from its first.
    ///
    /// ```
    /// let mut game = destrier::Game::new(destrier::Variant::chess());
    /// game.play_line("Nf3 d5 Ne5")?;
    /// let knight = game.history("e5".parse()?)?;
    /// let route: Vec<String> = knight.route().map(|square| square.to_string()).collect();
    /// assert_eq!(route, ["g1", "f3", "e5"]);
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn route(&self) -> impl Iterator<Item = Square> + '_ {
        let is_first_drop = |step: &&PieceMove| {
            step.kind == MoveKind::Drop && self.captures.first().is_none_or(|&ply| ply >= step.ply)
        };
        let later = self.moves.iter().skip_while(is_first_drop).map(|step| step.to());
        std::iter::once(self.origin.square()).chain(later)
    }

    /// The ply, counted from 1, at which it was captured or blown up, unless it has come back since.
    pub fn captured_at(&self) -> Option<usize> {
        self.captures.last().copied().filter(|_| self.current.is_none())
    }

    /// Each ply at which it was captured or blown up. With drops there can be several.
    pub fn captured_plies(&self) -> &[usize] {
        &self.captures
    }

    /// Its moves, in order.
    pub fn moves(&self) -> &[PieceMove] {
        &self.moves
    }
}

/// One move in a [`PieceHistory`]. In castling, the king and the rook each have their own. A
/// gated piece enters by a [drop](MoveKind::Drop).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceMove {
    ply: usize,
    side: Side,
    from: Square,
    to: Square,
    traversed: Vec<Square>,
    kind: MoveKind,
    promotion: Option<Role>,
}

impl PieceMove {
    /// The move's place in the game, counted from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Whose the piece was. It changes sides by way of a hand.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The square that the piece left. In a drop it is the one on which it landed.
    pub fn from(&self) -> Square {
        self.from
    }

    /// The square on which it landed.
    pub fn to(&self) -> Square {
        self.to
    }

    /// The squares that it [passed](super::Position::traversed) on the way.
    pub fn traversed(&self) -> &[Square] {
        &self.traversed
    }

    /// What sort of move it was.
    pub fn kind(&self) -> MoveKind {
        self.kind
    }

    /// What the piece became, if it promoted or was demoted.
    pub fn promotion(&self) -> Option<Role> {
        self.promotion
    }
}

impl Game {
    /// The history of the piece that now stands on `square`.
    ///
    /// # Errors
    /// The square is off the board, or no piece stands on it.
    pub fn history(&self, square: Square) -> Result<PieceHistory> {
        let at = self.position().variant.size().locate(square)?;
        let mut tracker = Tracker::new(self.start());
        self.moves().iter().for_each(|&played| _ = tracker.play(played));
        let piece =
            tracker.on(at).ok_or_else(|| Error::invalid(format!("no piece stands on {square}")))?;
        Ok(self.follow(piece))
    }

    /// The history of the piece that stood on `square` at the start of the game.
    ///
    /// # Errors
    /// The square is off the board, or no piece stood on it.
    pub fn history_of_origin(&self, square: Square) -> Result<PieceHistory> {
        let at = self.position().variant.size().locate(square)?;
        let piece = Tracker::new(self.start()).on(at).ok_or_else(|| {
            Error::invalid(format!("no piece stood on {square} at the start of the game"))
        })?;
        Ok(self.follow(piece))
    }

    /// The history of a piece that is on the board at some time.
    fn follow(&self, piece: PieceId) -> PieceHistory {
        let (mut tracker, size) = (Tracker::new(self.start()), self.start().variant.size());
        let (mut origin, mut moves, mut captures) = (tracker.placed(piece), Vec::new(), Vec::new());
        for (ply, &played) in (1..).zip(self.moves()) {
            let own = displacements(played).find(|&(from, _)| tracker.on(from) == Some(piece));
            if let Some((from, to)) = own {
                let traversed = match from == played.origin() {
                    true => tracker.position().traversed(played),
                    false => tracker.position().along_rank((from, to)),
                };
                let (from, to) = (size.square(from), size.square(to));
                let promotion = played.promotion();
                moves.push(PieceMove {
                    ply,
                    side: played.side(),
                    from,
                    to,
                    traversed,
                    kind: played.kind(),
                    promotion,
                });
            }
            let changes = tracker.play(played);
            if let Some((_, entered)) = changes.entered.filter(|entered| entered.0 == piece) {
                let (from, to, side) = (entered.square(), entered.square(), played.side());
                moves.push(PieceMove {
                    ply,
                    side,
                    from,
                    to,
                    traversed: Vec::new(),
                    kind: MoveKind::Drop,
                    promotion: None,
                });
                origin = origin.or(Some(entered));
            }
            captures.extend(changes.removed.contains(&piece).then_some(ply));
        }
        PieceHistory {
            origin: origin.expect("it has been on the board"),
            current: tracker.placed(piece),
            holder: tracker.holder(piece),
            captures,
            moves,
        }
    }
}
