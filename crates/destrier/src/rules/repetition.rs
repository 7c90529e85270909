//! Positions and moves that repeat, and who is to blame.

use super::engine::{Bitboard, with_engine};
use super::moves::Tag;
use super::{Ending, Game, Move, Outcome, Verdict};
use crate::Side;

/// How often a position has stood before, when it stands for the third and for the fifth time.
const THREEFOLD: usize = 2;
const FIVEFOLD: usize = 4;

impl Game {
    /// How many times the current position has stood in this game, this time included.
    pub fn repetitions(&self) -> usize {
        self.recurrences(usize::MAX).len() + 1
    }

    /// How many plies ago the current position stood, for up to `most` times, latest first.
    fn recurrences(&self, most: usize) -> Vec<usize> {
        let (now, mut position) = (self.position(), self.position().clone());
        let (key, mut found) = (now.key(), Vec::new());
        // The halfmove clock is no guide here: a variant may reset it for a move that can be undone.
        for (plies, undo) in (1..).zip(self.undos.iter().rev()) {
            if found.len() == most
                || with_engine!(&now, |engine, _state| engine.is_irreversible(undo.played))
            {
                break;
            }
            position.unmake(undo);
            if position.cells() == now.cells() && position.key() == key {
                found.push(plies);
            }
        }
        found
    }

    pub(super) fn outcome_by_repetition(&self) -> Option<Outcome> {
        let (rules, turn) = (self.position().variant.rules(), self.position().turn());
        let needed = rules.repetition_limit.checked_sub(1)?.max(1);
        if rules.move_repetition_loses && self.last_mover_shuttles() {
            return Some(Outcome::new(Ending::MoveRepetition, turn, Verdict::Win));
        }
        let earlier = self.recurrences(needed.max(FIVEFOLD));
        let plies = *earlier.get(needed - 1)?;
        // The side that suffers wins. If both do, neither is to blame.
        let offence = |ending, is_forbidden: bool, suffers: fn(&Self, Side, usize) -> bool| {
            let [white, black] = Side::BOTH.map(|side| is_forbidden && suffers(self, side, plies));
            (white || black).then(|| Outcome::by_order(ending, white.cmp(&black), Verdict::Win))
        };
        let outcome =
            offence(Ending::PerpetualCheck, rules.perpetual_check_loses, Self::is_always_checked)
                .or_else(|| {
                    offence(
                        Ending::PerpetualChase,
                        rules.perpetual_chase_loses,
                        Self::is_always_chased,
                    )
                })
                .unwrap_or_else(|| {
                    let fivefold = needed == THREEFOLD && earlier.len() >= FIVEFOLD;
                    let ending =
                        if fivefold { Ending::FivefoldRepetition } else { Ending::Repetition };
                    let side = if rules.repetition_for_white { Side::White } else { turn };
                    Outcome::new(ending, side, rules.repetition)
                });
        Some(with_engine!(&self.position(), |engine, state| engine.break_tie(state, outcome)))
    }

    /// Whether `side` has been in check at each of its turns in the last `plies`.
    fn is_always_checked(&self, side: Side, plies: usize) -> bool {
        self.positions_backward()
            .take(plies)
            .all(|position| position.turn() != side || position.is_check())
    }

    /// Whether one piece of `side` has been chased at each of its turns, since `plies` ago.
    fn is_always_chased(&self, side: Side, plies: usize) -> bool {
        // The squares of the pieces that were chased at all later turns.
        let mut victims: Option<Vec<usize>> = None;
        for (position, undo) in
            self.positions_backward().zip(self.undos.iter().rev()).take(plies + 1)
        {
            if position.turn() == side {
                let mut chased: Vec<usize> = with_engine!(&position, |engine, state| engine
                    .chased(state, undo)
                    .squares()
                    .collect());
                chased.retain(|square| victims.as_ref().is_none_or(|later| later.contains(square)));
                if chased.is_empty() {
                    return false;
                }
                victims = Some(chased);
            } else if undo.played.moves_a_piece() {
                let fled =
                    victims.iter_mut().flatten().filter(|square| **square == undo.played.target());
                fled.for_each(|square| *square = undo.played.origin());
            }
        }
        victims.is_some()
    }

    /// Whether the side that has just moved has brought one piece to the same square a third time,
    /// by going to and fro. One pass before the last move does not break the series. A side in
    /// check, and a piece that is confined away from the enemy king, may do so.
    fn last_mover_shuttles(&self) -> bool {
        // The side's own moves, latest first.
        let mut own: Vec<Move> = self.moves().iter().rev().step_by(2).take(6).copied().collect();
        let mut plies = 8;
        if own.get(1).is_some_and(|it| it.tag() == Tag::Pass) {
            own.remove(1);
            plies += 2;
        }
        let [last, _, _, second, first, ..] = own[..] else { return false };
        let turns_back = |pair: &[Move]| {
            pair.iter().all(|it| it.is_normal() && !it.is_capture())
                && (pair[0].origin(), pair[0].target()) == (pair[1].target(), pair[1].origin())
        };
        let goes_to_and_fro = own[..4].windows(2).all(turns_back)
            && first.target() == second.origin()
            && !first.is_capture();
        let position = self.position();
        let quiet_plies = (position.halfmove_clock() as usize).min(self.moves().len());
        let mut own_turns =
            self.positions_backward().skip(1).take(quiet_plies.min(plies + 1)).step_by(2);
        goes_to_and_fro
            && quiet_plies >= plies
            && with_engine!(&position, |engine, _state| engine.can_meet_enemy_king(last.piece()))
            && !own_turns.any(|it| it.is_check())
    }
}
