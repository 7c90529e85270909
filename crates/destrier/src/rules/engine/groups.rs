//! One side's pieces, grouped by the quickest way in which their data lets them be moved.

use super::bitboard::Bitboard;
use super::board_masks::{BoardMasks, BySquare};
use super::form_change::FormChange;
use super::piece_tables::PieceTables;
use super::reach::Line;
use crate::rules::board_size::BoardSize;
use crate::rules::cell::{TypeId, TypeSet};
use crate::rules::movement::Movement;
use crate::rules::moves::{Move, Tag};

/// A move table copies a piece's lines, which is not worth the memory for a piece with very many.
const MAX_COPIED_LINES: usize = 8;

/// Each step costs a shift even when no piece can make it, so pawns have only a few.
const MAX_PAWN_STEPS: usize = 6;

/// One step that all pawns of a type make at once, by shifting their bitboard.
pub(super) struct PawnShift<B> {
    pub id: TypeId,
    pub template: Move,
    /// By how much the step raises a square's number.
    pub rise: isize,
    /// The squares from which the step stays on the board and is no special move.
    origins: B,
    /// The rise from the square that must be empty to the target, or 0 if there is no such square.
    leg_to_target: isize,
    /// All squares if the step may end on an empty square, and otherwise none.
    allowed_if_empty: B,
    /// All squares if the opposite holds for an occupied one, and otherwise none.
    differs_if_occupied: B,
}

impl<B: Bitboard> PawnShift<B> {
    /// Where `pawns` land by this step. That may be on their own side's pieces.
    #[inline(always)]
    pub fn targets(&self, pawns: B, occupied: B) -> B {
        let mut reached = (pawns & self.origins).shifted(self.rise);
        if self.leg_to_target != 0 {
            reached &= !occupied.shifted(self.leg_to_target);
        }
        // Start from the answer for empty squares, and flip it on the occupied ones. That leaves the
        // empty squares for a push, the occupied ones for a capture, and all for a step that is both.
        reached & (self.allowed_if_empty ^ (self.differs_if_occupied & occupied))
    }
}

/// One row for each square, with all that it takes to move a piece that captures as it moves. A
/// piece may have several such tables: a queen has a rook's and a bishop's.
pub(super) struct MoveTable<B: Bitboard, Row> {
    pub id: TypeId,
    pub template: Move,
    pub rows: BySquare<B, Row>,
}

pub(super) type LeaperTable<B> = MoveTable<B, B>;
pub(super) type RiderTable<B> = MoveTable<B, [Line<B>; 2]>;

impl<B: Bitboard, Row> MoveTable<B, Row> {
    fn new(board: &BoardMasks<B>, piece: &PieceTables<B>, row: impl Fn(usize) -> Row) -> Self {
        let (template, rows) = (piece.template, BySquare::new(board.size, row));
        Self { id: template.piece().piece_type(), template, rows }
    }
}

impl<B: Bitboard> RiderTable<B> {
    #[inline(always)]
    pub fn targets(&self, from: usize, occupied: B) -> B {
        let [one, other] = &self.rows[from];
        one.slide(occupied) | other.slide(occupied)
    }
}

/// A rider that may change its form on any move, as shogi's rook, bishop and lance do.
pub(super) struct PromotingRider<B: Bitboard> {
    pub table: RiderTable<B>,
    pub change: FormChange<B>,
    /// Where it may not land unchanged.
    pub dead_ends: B,
}

impl<B: Bitboard> PromotingRider<B> {
    fn of(board: &BoardMasks<B>, piece: &PieceTables<B>) -> Option<Self> {
        let &[change] = &piece.form_changes[..] else { return None };
        let suits = piece.is_simple(board)
            && !piece.rides_round_rank
            && piece.promotions.is_none()
            && change.limited.is_none()
            && piece.movements.iter().all(|it| !it.is_first_move && it.path.as_leap().is_none());
        let [table] = suits.then(|| rider_tables(board, piece))??.try_into().ok()?;
        Some(Self { table, change, dead_ends: piece.dead_ends })
    }
}

pub(super) struct Groups<B: Bitboard> {
    /// The only type of king, if it is a simple leaper.
    pub king: Option<LeaperTable<B>>,
    pub pawn_shifts: Vec<PawnShift<B>>,
    pub leapers: Vec<LeaperTable<B>>,
    pub riders: Vec<RiderTable<B>>,
    pub promoting_riders: Vec<PromotingRider<B>>,
    /// For the pieces that ride round their rank: that rank.
    pub rings: Vec<MoveTable<B, Line<B>>>,
    /// Each type that the above do not cover everywhere, with the squares on which they do not.
    pub others: Vec<(TypeId, B)>,
}

impl<B: Bitboard> Groups<B> {
    pub fn new(board: &BoardMasks<B>, pieces: &[PieceTables<B>], kings: TypeSet) -> Self {
        let mut groups = Self {
            king: None,
            pawn_shifts: Vec::new(),
            leapers: Vec::new(),
            riders: Vec::new(),
            promoting_riders: Vec::new(),
            rings: Vec::new(),
            others: Vec::new(),
        };
        for piece in pieces {
            let (id, promoting) = (piece.template.piece().piece_type(), piece.promotes_from(board));
            let special = promoting | piece.special_origins;
            // A rider gets to the promotion region from nearly everywhere, so the tables that
            // leave such squares to the general code would not pay.
            let is_simple = piece.is_simple(board) && !(piece.rides() && special.any());
            let leaps = || MoveTable::new(board, piece, |from| piece.leaps(from));
            if kings.has(id) {
                let is_leaper = is_simple && !piece.rides() && !special.any();
                groups.king = (is_leaper && kings == TypeSet::of(id)).then(leaps);
            } else if suits_shifting(piece, board.size) {
                groups.others.push((id, promoting));
                groups.add_pawn(board, piece, promoting);
            } else if let Some(rider) = PromotingRider::of(board, piece) {
                groups.promoting_riders.push(rider);
            } else if let Some(tables) = is_simple.then(|| rider_tables(board, piece)).flatten() {
                groups.others.push((id, special));
                groups.riders.extend(tables);
                let ring = || MoveTable::new(board, piece, |from| ring(board, piece, from));
                groups.rings.extend(piece.rides_round_rank.then(ring));
                groups
                    .leapers
                    .extend(board.squares_where(|from| piece.leaps(from).any()).any().then(leaps));
            } else {
                groups.others.push((id, B::FULL));
            }
        }
        groups.others.retain(|(_, squares)| squares.any());
        groups
    }

    fn add_pawn(&mut self, board: &BoardMasks<B>, pawn: &PieceTables<B>, promoting: B) {
        let (size, id) = (board.size, pawn.template.piece().piece_type());
        let leading_to = |step: &Movement, targets: B| {
            board.squares_where(|from| {
                step.ways_from(size, board.places[from]).any(|(_, to)| targets.has(to))
            })
        };
        for step in &pawn.movements {
            let tag = if step.is_first_move { Tag::DoubleStep } else { Tag::Plain };
            let first = self.pawn_shifts.len();
            for from in (leading_to(step, pawn.region) & !promoting).squares() {
                let place = board.places[from];
                let rise_to =
                    |by| size.beside(place, by).map_or(0, |to| to as isize - from as isize);
                let rise = rise_to(step.path.jump);
                let leg_to_target = step.path.legs.first().map_or(0, |&leg| rise - rise_to(leg));
                // Across a joined edge, the same step is another shift.
                let mut known = self.pawn_shifts[first..].iter_mut();
                match known.find(|it| (it.rise, it.leg_to_target) == (rise, leg_to_target)) {
                    Some(shift) => shift.origins |= B::bit(from),
                    None => self.pawn_shifts.push(PawnShift {
                        id,
                        template: pawn.template.tagged(tag),
                        rise,
                        origins: B::bit(from),
                        leg_to_target,
                        allowed_if_empty: B::full_if(step.moves),
                        differs_if_occupied: B::full_if(step.moves != step.captures),
                    }),
                }
            }
        }
    }
}

/// The rank that `piece` rides round from `from`, or no squares if it has no such ride.
fn ring<B: Bitboard>(board: &BoardMasks<B>, piece: &PieceTables<B>, from: usize) -> Line<B> {
    let rank = board.ranks[board.places[from].1] & B::full_if(piece.rides_round_rank);
    Line {
        up: rank & !B::bit(from).through_lowest(),
        down: rank & !B::bit(from).onward_from_highest(),
    }
}

/// A simple piece's lines as tables of two, unless two tables or a leap would give the same move.
fn rider_tables<B: Bitboard>(
    board: &BoardMasks<B>,
    piece: &PieceTables<B>,
) -> Option<Vec<RiderTable<B>>> {
    if piece.line_count() > MAX_COPIED_LINES {
        return None;
    }
    let firsts = (0..piece.line_count()).step_by(2);
    let tables: Vec<RiderTable<B>> = firsts
        .map(|first| MoveTable::new(board, piece, |from| piece.two_lines(from, first)))
        .collect();
    let gives_each_move_once = |from: usize| {
        let given: usize = tables.iter().map(|table| table.targets(from, B::EMPTY).count()).sum();
        given + piece.leaps(from).count() + ring(board, piece, from).slide(B::EMPTY).count()
            == (piece.reach(from, B::EMPTY).moves & piece.region).count()
    };
    (0..board.places.len()).all(gives_each_move_once).then_some(tables)
}

/// Shifting pays for pieces that come in crowds, and those are the ones that never retreat.
fn suits_shifting<B: Bitboard>(piece: &PieceTables<B>, size: BoardSize) -> bool {
    let (steps, jump) =
        (&piece.movements, |step: &Movement| size.periods().shortest(step.path.jump));
    let is_one_shift = |(at, step): (usize, &Movement)| {
        step.advance(piece.template.side()) >= 0
            && step.path.only_way().is_some_and(|way| way.passed().count() <= 1)
            && !(step.is_first_move && step.captures)
            && steps[..at].iter().all(|earlier| jump(earlier) != jump(step))
    };
    steps.len() <= MAX_PAWN_STEPS
        && !piece.is_janggi_cannon
        && steps.iter().enumerate().all(is_one_shift)
}
