//! Who gets a game that would be drawn.

use std::cmp::Ordering;

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::definition::Nature;
use crate::rules::outcome::{Ending, Outcome, Verdict};
use crate::rules::settings::TieBreak;

const JANGGI_POINTS: [(Nature, usize); 6] = [
    (Nature::Rook, 13),
    (Nature::JanggiCannon, 7),
    (Nature::Horse, 5),
    (Nature::JanggiElephant, 3),
    (Nature::Wazir, 3),
    (Nature::Soldier, 2),
];

/// Black moves second, and gets a point and a half for that.
const SECOND_PLAYERS_HALF_POINTS: usize = 3;

impl<B: Bitboard> Engine<B> {
    /// The result of a rule that draws, unless the variant gives draws to a side.
    pub fn drawn(&self, state: &State<B>, ending: Ending) -> Outcome {
        let order = match self.ruleset.rules.tie_break {
            None => Ordering::Equal,
            Some(TieBreak::Side(side)) => return Outcome::new(ending, side, Verdict::Win),
            Some(TieBreak::MorePieces) => white_to_black(state),
            Some(TieBreak::JanggiPoints) => {
                let [white, black] = self.janggi_half_points(state);
                white.cmp(&black)
            }
        };
        Outcome::by_order(ending, order, Verdict::Win)
    }

    /// Gives `outcome` to a side if it is a draw, and the variant does that.
    pub fn break_tie(&self, state: &State<B>, outcome: Outcome) -> Outcome {
        if outcome.winner().is_some() { outcome } else { self.drawn(state, outcome.ending()) }
    }

    /// What White's and Black's pieces are worth, in half points, with Black's bonus.
    pub fn janggi_half_points(&self, state: &State<B>) -> [usize; 2] {
        let [white, black] = Side::BOTH.map(|side| -> usize {
            let count =
                |nature| (state.of(self.ruleset.of_nature(&[nature])) & state.side(side)).count();
            JANGGI_POINTS.iter().map(|&(nature, points)| 2 * count(nature) * points).sum()
        });
        [white, black + SECOND_PLAYERS_HALF_POINTS]
    }
}

/// Compares the numbers of the two sides' pieces.
pub(super) fn white_to_black<B: Bitboard>(state: &State<B>) -> Ordering {
    state.side(Side::White).count().cmp(&state.side(Side::Black).count())
}
