//! Gates in the castling field: `KQBCDFGkqbcdfg`.
//!
//! A file stands for the gate on it. `K` and `Q` are castling rights, whose king and rook have gates
//! too. Without those letters a side may castle if its king and a rook both have a gate.

use super::castling::Castlers;
use crate::rules::{CastlingRights, Ruleset, Setup, Wing};
use crate::{Result, Side, Warning, WarningKind};

/// Whether `side` can have gates. They all close once it has nothing left to bring in.
pub(super) fn are_open(ruleset: &Ruleset, hand: &[u8]) -> bool {
    let rules = &ruleset.rules;
    rules.gates.exist
        && (!rules.gates.admit_pieces
            || rules.captures_to_hand()
            || hand.iter().any(|&count| count > 0))
}

/// Reads the castling rights and the gates of a variant that has gates.
pub(super) fn read(
    castlers: &Castlers<'_>,
    setup: &Setup,
    field: &str,
    warnings: &mut Vec<Warning>,
) -> Result<(CastlingRights, [u32; 2])> {
    let (ruleset, size) = (castlers.ruleset, castlers.ruleset.rules.size);
    let is_open = |side: Side| are_open(ruleset, &setup.hands[side as usize]);
    let (mut gates, mut rights) = ([0; 2], String::new());
    for name in names(field) {
        let letter = name.trim_matches(['[', ']']).bytes().next().unwrap_or(0);
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        let file = usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A'));
        let is_wing = ruleset.rules.castling.allowed && ["K", "Q", "k", "q"].contains(&name);
        let rank = size
            .rank_for(side, ruleset.rules.castling.rank)
            .filter(|_| is_open(side) && !is_wing && file < size.files);
        match rank.map(|rank| size.at(file, rank)) {
            None => rights += name,
            Some(at) if setup.cells[at].is_piece() && setup.cells[at].side() == side => {
                gates[side as usize] |= 1 << file
            }
            Some(at) => {
                let message = format!(
                    "the gate {name} is dropped: no {side} piece stands on {}",
                    size.square(at)
                );
                warnings.push(Warning::new(WarningKind::DroppedCastlingRight, message));
            }
        }
    }
    let mut rights = castlers.read(&rights, warnings)?;
    for side in Side::BOTH.into_iter().filter(|&side| is_open(side)) {
        let bit = |square: usize| 1 << size.place(square).0;
        let has_gate = |&square: &usize| gates[side as usize] & bit(square) != 0;
        let own = Wing::BOTH.map(|wing| wing.right(side));
        let king = ruleset.castling_kings(&setup.cells, side).into_iter().find(has_gate);
        if let Some(king) = king.filter(|_| {
            ruleset.rules.castling.allowed && own.iter().all(|&it| rights[it].is_none())
        }) {
            for rook in ruleset.castling_rooks(&setup.cells, side).into_iter().filter(has_gate) {
                let wing = Wing::toward((king, rook));
                rights[wing.right(side)] =
                    Some((king, rook)).filter(|_| king != rook && ruleset.has_room_to_castle(wing));
            }
        }
        for (king, rook) in own.into_iter().filter_map(|right| rights[right]) {
            gates[side as usize] |= bit(king) | bit(rook);
        }
    }
    Ok((rights, gates))
}

/// The letters of the field, each with its brackets if it has any.
fn names(mut field: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bracketed = field.get(..3).filter(|name| name.starts_with('[') && name.ends_with(']'));
        let name = bracketed.or_else(|| field.split_inclusive(|_| true).next())?;
        field = &field[name.len()..];
        Some(name)
    })
}
