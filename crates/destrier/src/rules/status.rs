//! How a game stands, in words.

use std::fmt;

use super::engine::with_engine;
use super::settings::TieBreak;
use super::{Count, Ending, Game, Outcome};
use crate::Side;

/// How a game stands, to be shown to people: whose turn it is, or how it has ended.
///
/// The wording may change between releases. Programs should ask [`Game::outcome`] and the position.
///
/// ```
/// use destrier::{Game, Variant};
///
/// let mut game = Game::new(Variant::chess());
/// game.play_line("e4 f5 Qh5")?;
/// assert_eq!(game.status().to_string(), "black to move, in check");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    turn: Side,
    is_check: bool,
    outcome: Option<Outcome>,
    count: Count,
    /// White's and Black's, if they have decided the outcome.
    half_points: Option<[usize; 2]>,
}

impl Game {
    /// How the game stands, to be shown to people.
    pub fn status(&self) -> Status {
        use Ending::{Bikjang, MoveLimit, Repetition, TwoPasses};
        let (position, outcome) = (self.position(), self.outcome());
        let is_on_points = position.variant.rules().tie_break == Some(TieBreak::JanggiPoints)
            && matches!(
                outcome.map(Outcome::ending),
                Some(Bikjang | TwoPasses | Repetition | MoveLimit)
            );
        Status {
            turn: position.turn(),
            is_check: position.is_check(),
            outcome,
            count: position.variant_info().count,
            half_points: is_on_points
                .then(|| with_engine!(&position, |engine, state| engine.janggi_half_points(state))),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let check = if self.is_check { ", in check" } else { "" };
        let turn = format!("{} to move{check}", self.turn);
        let mut text = match (self.outcome, self.count) {
            (None, Count { limit: 0, .. }) => turn,
            (None, Count { limit, plies }) => {
                format!("{turn}; the count is at {plies} of {limit} plies")
            }
            // Until a player claims the outcome, the game goes on.
            (Some(outcome), _) if outcome.must_be_claimed() => format!("{turn}; {outcome}"),
            (Some(outcome), _) => outcome.to_string(),
        };
        if let Some(halves) = self.half_points {
            let [white, black] = halves.map(|it| format!("{}{}", it / 2, [".0", ".5"][it % 2]));
            text += &format!(" (on points: white {white}, black {black})");
        }
        f.pad(&text)
    }
}
