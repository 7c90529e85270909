//! Rules that cannot be played together.

use super::cell::TypeSet;
use super::definition::PieceLists;
use super::settings::{Rules, Walling};
use crate::{Error, ErrorKind, Result, Side};

pub(super) fn refuse_clashes(
    rules: &Rules,
    lists: &PieceLists<TypeSet>,
    kings: TypeSet,
) -> Result<()> {
    const NO_KING: &str = "as atomic does, make it a commoner and set extinctionPseudoRoyal";
    const ONE_OFF: &str = "switch one of them off";
    let (has_king, wraps) = (!kings.is_empty(), rules.size.periods().wraps());
    let (has_walls, has_duck) = (rules.walling.is_some(), rules.walling == Some(Walling::Duck));
    let has_king_leaps = !rules.king_leaps.is_empty();
    let petrifies = !lists.petrifying.is_empty() || (rules.blast && rules.blast_petrifies);
    let clashes = [
        (rules.blast && has_king, "a king cannot take part in blasts", NO_KING),
        (!(lists.petrifying & kings).is_empty(), "a king cannot be petrified", NO_KING),
        (has_duck && has_king, "a game with a duck cannot have a king", NO_KING),
        (has_duck && petrifies, "a game with a duck cannot have other walls", ONE_OFF),
        (
            has_walls && (rules.drops.allowed || rules.gates.admit_pieces),
            "wallingRule is not supported with pieces in hand",
            ONE_OFF,
        ),
        (
            has_walls && Side::BOTH.iter().any(|&side| rules.may_pass(side)),
            "wallingRule is not supported with passing",
            "wallOrMove lets a side place a wall without moving",
        ),
        (
            rules.wall_or_move && matches!(rules.walling, Some(Walling::Arrow | Walling::Trail)),
            "with wallOrMove no piece moves that the wall could come from",
            "set wallingRule to static, edge or duck",
        ),
        (
            rules.facing_kings_illegal && wraps,
            "flyingGeneral is not supported on a board that wraps",
            ONE_OFF,
        ),
        (rules.bikjang && wraps, "bikjangRule is not supported on a board that wraps", ONE_OFF),
        (
            has_king_leaps && !has_king,
            "kingLeap needs a king",
            "a commoner or a pseudo-royal piece does not leap",
        ),
        (
            has_king_leaps && rules.castling.allowed,
            "kingLeap takes the place of castling",
            "set castling = false",
        ),
        (has_king_leaps && rules.gates.exist, "kingLeap is not supported with gating", ONE_OFF),
    ];
    match clashes.into_iter().find(|clash| clash.0) {
        Some((_, message, help)) => {
            Err(Error::new(ErrorKind::Unsupported, message).with_help(help))
        }
        None => Ok(()),
    }
}
