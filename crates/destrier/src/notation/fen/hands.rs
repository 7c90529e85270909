//! The pieces in hand: `[QPPn]` in a FEN, and `Q2Pn` in an SFEN.

use std::ops::Range;

use super::placement::{SpannedError, not_a_piece, piece, tokens};
use crate::rules::{Hands, Position, Role, Ruleset, Setup, TypeId};
use crate::sort::Sort;
use crate::text::quoted;
use crate::{Error, ErrorKind, Result, Side};

const MOST_OF_A_TYPE: usize = u8::MAX as usize;

/// The order in which SFEN lists shogi's pieces. Any others come after them.
const SFEN_ORDER: &str = "RBGSNLP";

/// Reads the letters of the pieces, each of which may have a count before it. `-` is no piece.
pub(super) fn read(ruleset: &Ruleset, text: &str) -> Result<Hands, SpannedError> {
    let (mut hands, mut count) = (Hands::default(), None::<(usize, Range<usize>)>);
    if ["", "-"].contains(&text) {
        return Ok(hands);
    } else if !ruleset.rules.has_hands() {
        let error = Error::new(ErrorKind::Unsupported, "this variant has no pieces in hand");
        return Err((error.with_help("name one that has, such as crazyhouse"), 0..text.len()));
    }
    for (at, token) in tokens(text) {
        let span = at..at + token.len();
        if token.starts_with(|c| matches!(c, '1'..='9')) {
            count = Some((token.parse().unwrap_or(usize::MAX), span));
            continue;
        } else if ["+", "~"].contains(&token) {
            let error = Error::malformed("a piece in hand cannot be promoted");
            return Err((error.with_help("write the piece that it was before"), span));
        }
        let cell = piece(ruleset, token, |role| role)
            .ok_or_else(|| (not_a_piece(ruleset, token), span.clone()))?;
        let held = &mut hands[cell.side() as usize][cell.piece_type().index()];
        let total = count.take().map_or(1, |count| count.0).saturating_add((*held).into());
        *held = total.try_into().map_err(|_| (too_many(), span))?;
    }
    match count {
        Some((_, span)) => Err((
            Error::malformed(format!("no piece follows {}", quoted(&text[span.clone()]))),
            span,
        )),
        None => Ok(hands),
    }
}

/// Makes sure that no hand can ever get more pieces of a type than it has room for.
pub(super) fn check_room(ruleset: &Ruleset, setup: &Setup) -> Result<()> {
    if !ruleset.rules.captures_to_hand() {
        return Ok(());
    }
    let mut totals: Vec<usize> = ruleset
        .type_ids()
        .map(|id| setup.hands.iter().map(|hand| usize::from(hand[id.index()])).sum())
        .collect();
    for (square, &cell) in setup.cells.iter().enumerate().filter(|(_, cell)| cell.is_piece()) {
        totals[ruleset.in_hand(cell, setup.promoted_pawns.contains(&square)).index()] += 1;
    }
    // A piece that promotes as a pawn does may end up as another type.
    let pawns = ruleset
        .lists
        .sides
        .iter()
        .map(|side| side.promoting)
        .reduce(|a, b| a | b)
        .unwrap_or_default();
    let changing: usize = pawns.iter().map(|id| totals[id.index()]).sum();
    let most = |id| if pawns.has(id) { changing } else { totals[TypeId::index(id)] + changing };
    if ruleset.type_ids().any(|id| most(id) > MOST_OF_A_TYPE) { Err(too_many()) } else { Ok(()) }
}

fn too_many() -> Error {
    Error::limit("a hand could get past the limit of 255 pieces of one type")
        .with_help("use fewer pieces")
}

impl Position {
    /// A hand in the order in which the game's players list it.
    pub(crate) fn hand_as_listed(&self, side: Side) -> Vec<(Role, usize)> {
        let mut held: Vec<_> = self.hand(side).iter().collect();
        if self.variant().ruleset().is_like_shogi() {
            held.order_by_key(|(role, _)| {
                SFEN_ORDER.find(role.letter()).unwrap_or(SFEN_ORDER.len())
            });
        }
        held
    }
}

pub(super) fn write_sfen(position: &Position, out: &mut String) {
    let start = out.len();
    for side in Side::BOTH {
        for (role, count) in position.hand_as_listed(side) {
            out.extend((count > 1).then(|| count.to_string()));
            role.write(side, out).expect("a string takes any text");
        }
    }
    out.extend((out.len() == start).then_some('-'));
}
