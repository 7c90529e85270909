//! Says what stands in the way of a route in a position.
//!
//! It finds the route that there would be with less care, and names what is wrong with it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::move_graph::{Care, MoveGraph};
use crate::piece::Gait;
use crate::rules::{Illegal, Move, PlacedPiece, Position};
use crate::text::counted;
use crate::{Board, Piece, Square};

pub(super) fn describe(
    position: &Position,
    piece: PlacedPiece,
    to: Square,
    care: Care,
    distance: Option<u128>,
) -> Vec<String> {
    let mover = name(position, piece);
    let mut lines = vec![format!("{mover} moves while all other pieces stand still")];
    let route = |care| {
        Arc::new(MoveGraph::new(position, piece.square(), care))
            .toward(to)
            .first_route(piece.square())
    };
    let is_shorter =
        |moves: &Vec<Move>| distance.is_none_or(|distance| (moves.len() as u128) < distance);
    let standing = position.piece_at(to).filter(|_| distance.is_none());
    if let Some(own) = standing.filter(|other| other.side() == piece.side()) {
        lines.push(format!("its own piece stands on the target: {}", name(position, own)));
    } else if let Some(king) = standing.filter(|other| position.kings(other.side()).contains(&to)) {
        lines.push(format!(
            "{} stands on the target, and a king is never captured",
            name(position, king)
        ));
    } else if position.is_wall(to) {
        lines.push(format!("{to} is a wall"));
    } else if let Some(moves) =
        route(Care::Legal).filter(|moves| care == Care::Safe && is_shorter(moves))
    {
        lines.push(format!(
            "a route of {} exists, but is not safe",
            counted(moves.len() as u64, "move")
        ));
        lines.extend(played(position, &moves).filter_map(|(_, step, after)| {
            let attackers =
                after.attackers(step.to(), !step.side()).ok().filter(|all| !all.is_empty())?;
            let place = if step.to() == to { "the target " } else { "" };
            Some(format!("{place}{} is attacked by {}", step.to(), names(&after, &attackers)))
        }));
    } else if let Some(moves) = route(Care::Reckless).filter(is_shorter) {
        lines.extend(
            played(position, &moves)
                .find_map(|(before, step, after)| why_illegal(&before, step, &after)),
        );
    } else if distance.is_none() {
        let moves = position.variant()[piece.role()].piece();
        let leads_there =
            |board: &Board| jumps_lead_to(board, &moves.for_side(piece.side()), piece.square(), to);
        let is_hopeless = moves.moves() == moves.captures()
            && moves.moves().iter().all(|step| step.gait() == Gait::Leap && !step.is_first_move())
            && !leads_there(&position.board());
        lines.push(match is_hopeless {
            true if leads_there(&position.board().cleared()) => {
                format!("the walls cut it off from {to}")
            }
            true => format!("no sequence of its moves leads to {to}, even on an empty board"),
            false => format!(
                "no sequence of its moves in this position leads to {to}, \
                 given that a capture or a promotion ends the route"
            ),
        });
    }
    lines
}

/// Whether single jumps of a leaper or a rider lead over the free squares of a small board from
/// `from` to `to`. A navigator could say, but would bring all its methods into a program for games.
fn jumps_lead_to(board: &Board, piece: &Piece, from: Square, to: Square) -> bool {
    let (mut seen, mut waiting) = (FxHashSet::from_iter([from]), vec![from]);
    while let Some(here) = waiting.pop() {
        let ends = piece.moves().iter().map(|step| board.periods().advance(here, step.offset(), 1));
        let is_free = |&end: &Square| board.contains(end) && !board.is_blocked(end);
        waiting.extend(ends.filter(is_free).filter(|&end| seen.insert(end)));
    }
    seen.contains(&to)
}

/// Each move with the positions before and after it.
fn played(position: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move, Position)> {
    moves.iter().scan(position.clone(), |position, &step| {
        let after = position.after(step);
        Some((std::mem::replace(position, after.clone()), step, after))
    })
}

fn why_illegal(before: &Position, step: Move, after: &Position) -> Option<String> {
    let (side, from, to, reason) = (step.side(), step.from(), step.to(), before.objection(step)?);
    let checks = after
        .kings(side)
        .into_iter()
        .filter_map(|king| Some((king, after.attackers(king, !side).ok()?)));
    let check = checks.into_iter().find(|(_, attackers)| !attackers.is_empty());
    let (Illegal::LeavesCheck, Some((king, attackers))) = (reason, check) else {
        return Some(format!("the step from {from} to {to} is illegal: {}", reason.describe(side)));
    };
    let attackers = names(after, &attackers);
    Some(if king == to {
        format!("on {to} the king would be in check from {attackers}")
    } else if before.is_attacked(king, !side) {
        format!(
            "the king on {king} is in check from {attackers}, and the step from {from} to {to} does not end that"
        )
    } else {
        format!(
            "on {from} it is pinned to the king on {king} by {attackers}, so it cannot go to {to}"
        )
    })
}

fn name(position: &Position, piece: PlacedPiece) -> String {
    format!(
        "the {} {} on {}",
        piece.side(),
        position.variant()[piece.role()].local_name(),
        piece.square()
    )
}

fn names(position: &Position, pieces: &[PlacedPiece]) -> String {
    pieces.iter().map(|&piece| name(position, piece)).collect::<Vec<_>>().join(" and ")
}
