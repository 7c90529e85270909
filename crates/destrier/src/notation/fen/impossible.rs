//! What no game can lead to, although a FEN may say it.

use crate::geometry::Wrap;
use crate::rules::definition::Nature;
use crate::rules::{Cell, PlacedPiece, Position, TypeSet};
use crate::{Piece, Side, Warning, WarningKind};

impl Position {
    /// What shows that no game of the variant can lead here, such as a missing king, a pawn on the
    /// last rank, or a check against the side that is not to move.
    ///
    /// An empty list is no proof that a game can. Any position may be played on.
    pub fn problems(&self) -> Vec<Warning> {
        let causes = Side::BOTH.into_iter().flat_map(|side| wrong_material(self, side));
        warnings(self).chain(causes.chain(too_many_checkers(self)).map(warning)).collect()
    }
}

/// What the reader of FEN warns of. It takes any material, which problems and studies may well have.
pub(super) fn warnings(position: &Position) -> impl Iterator<Item = Warning> {
    let causes = [
        stranded_pawn(position).or_else(|| misplaced_piece(position)),
        doubled_pawns(position),
        king_in_hand(position),
        false_mark(position),
    ];
    opposite_check(position).into_iter().chain(causes.into_iter().flatten().map(warning))
}

fn warning(cause: String) -> Warning {
    Warning::new(WarningKind::ImpossiblePosition, format!("this position cannot arise: {cause}"))
}

pub(in crate::notation) fn opposite_check(position: &Position) -> Option<Warning> {
    let waiting = !position.turn();
    let in_check = position.is_in_check(waiting) && !position.is_decided();
    in_check.then(|| warning(format!("{waiting} is in check, but is not to move")))
}

/// A pawn that should have promoted, or that is further back than any starts.
fn stranded_pawn(position: &Position) -> Option<String> {
    let (ruleset, size) = (position.variant().ruleset(), position.variant().size());
    let start = &position.variant().start_setup().cells;
    let is_pawn = |cell: Cell| cell.is_piece() && ruleset.type_in(cell).rule.nature == Nature::Pawn;
    let (square, _) = position.cells().iter().enumerate().find(|&(square, &cell)| {
        is_pawn(cell) && {
            let rank = size.place(square).1;
            let promotes = ruleset.rules.regions(cell.side()).promotion.has(size.place(square));
            let is_home_rank =
                size.rank_for(cell.side(), 0) == Some(rank) && !size.wrap.joins_ranks();
            let (rules, drops) = (&ruleset.rules, &ruleset.rules.drops);
            let stays =
                rules.sittuyin_promotion || (drops.allowed && drops.pawns_in_promotion_region);
            ((promotes && rules.pawns_must_promote && !stays)
                || (is_home_rank && !(drops.allowed && drops.pawns_on_first_rank)))
                && !start[size.at(0, rank)..size.at(0, rank + 1)].contains(&cell)
        }
    })?;
    Some(format!("a pawn stands on {}", size.square(square)))
}

/// A piece outside its region, or where it could never move again.
fn misplaced_piece(position: &Position) -> Option<String> {
    let variant = position.variant();
    let start = &variant.start_setup().cells;
    let square = position.misplaced().into_iter().find(|&at| position.cells()[at] != start[at])?;
    let name = variant.ruleset().type_in(position.cells()[square]).local_name();
    Some(format!("the {name} on {} may not stand there", variant.size().square(square)))
}

/// Shogi's nifu. Such pawns keep to their files, so only a drop could have doubled them.
fn doubled_pawns(position: &Position) -> Option<String> {
    let (ruleset, size) = (position.variant().ruleset(), position.variant().size());
    let pawn = ruleset
        .lists
        .never_doubled
        .iter()
        .find(|&id| ruleset[id].rule.nature == Nature::ShogiPawn && !ruleset.rules.demotion)?;
    let start = &position.variant().start_setup().cells;
    let has_too_many = |side, file| {
        let count = |cells: &[Cell]| {
            (0..size.ranks)
                .filter(|&rank| cells[size.at(file, rank)] == Cell::new(pawn, side))
                .count()
        };
        count(position.cells()) > ruleset.rules.drops.most_on_file.max(count(start))
    };
    let side = Side::BOTH
        .into_iter()
        .find(|&side| (0..size.files).any(|file| has_too_many(side, file)))?;
    Some(format!("{side} has too many pawns on one file"))
}

fn king_in_hand(position: &Position) -> Option<String> {
    let variant = position.variant();
    if !variant.has_hands() {
        return None;
    }
    let side = Side::BOTH.into_iter().find(|&side| {
        variant.ruleset().kings.iter().any(|king| {
            let at_start = variant.start_setup().hands[side as usize][king.index()];
            position.hand(side).count(variant.ruleset()[king].role()) > at_start.into()
        })
    })?;
    Some(format!("{side} has a king in hand"))
}

/// A `~` on a piece that no pawn becomes.
fn false_mark(position: &Position) -> Option<String> {
    let (ruleset, size) = (position.variant().ruleset(), position.variant().size());
    let square = position.promoted_pawns().into_iter().find(|&at| {
        let piece = position.cells()[at];
        let unpromoted = ruleset.type_in(piece).unpromoted;
        !ruleset.lists.side(piece.side()).promotions.has(unpromoted)
    })?;
    Some(format!("the piece on {} is marked with ~, but no pawn becomes one", size.square(square)))
}

/// Kings that differ from those at the start, or more pieces than `side` began with.
fn wrong_material(position: &Position, side: Side) -> Option<String> {
    let (start, ruleset) = (position.variant().start(), position.variant().ruleset());
    let (rules, lists) = (&ruleset.rules, ruleset.lists.side(side));
    let count = |position: &Position, types: TypeSet| -> usize {
        let roles = types.iter().map(|id| ruleset[id].role());
        let hand = position.hand(side);
        roles.map(|role| position.squares_of(side, role).len() + hand.count(role)).sum()
    };
    let change = |types| count(position, types).cmp(&count(&start, types));
    let promoted_to: TypeSet =
        lists.promotions | ruleset.type_ids().filter_map(|id| ruleset[id].promoted_form).collect();
    let mut kings = ruleset.kings;
    if rules.extinction.pseudo_royal && !position.is_decided() {
        kings = kings | ruleset.lists.extinction;
    }
    let may_crown = rules.drops.free || kings.iter().any(|king| promoted_to.has(king));
    let may_gain = rules.captures_to_hand() || rules.drops.two_boards || rules.drops.free;
    Some(if count(position, kings) == 0 && change(kings).is_lt() {
        format!("{side} has no king")
    } else if change(kings).is_gt() && !may_crown {
        format!("{side} has too many kings")
    } else if may_gain {
        return None;
    } else if change(ruleset.orthodox_pawns).is_gt() && !rules.demotion {
        format!("{side} has too many pawns")
    } else if change(ruleset.type_ids().collect()).is_gt() {
        format!("{side} has too many pieces")
    } else {
        return None;
    })
}

/// Among the pieces of chess, a move checks with itself and uncovers at most one more.
fn too_many_checkers(position: &Position) -> Option<String> {
    let (variant, checkers) = (position.variant(), position.checkers());
    let is_orthodox = |piece: &PlacedPiece| {
        let piece = variant[piece.role()].piece();
        variant.ruleset().orthodox_pawns.iter().any(|pawn| variant.ruleset()[pawn].piece() == piece)
            || ["N", "B", "R", "Q"]
                .iter()
                .any(|betza| Piece::from_betza(betza).as_ref() == Ok(piece))
    };
    let is_plain = !variant.rules().blast
        && !variant.rules().has_placements()
        && variant.wrap() == Wrap::Neither
        && position.kings(position.turn()).len() == 1;
    (checkers.len() > 2 && is_plain && checkers.iter().all(is_orthodox))
        .then(|| format!("{} pieces give check at once", checkers.len()))
}
