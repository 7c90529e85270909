use super::engine::{Past, with_engine};
use super::{Ending, Move, Outcome, Position, Undo, Variant};
use crate::Result;

/// A start position and the moves played from it.
///
/// ```
/// use destrier::Side;
/// use destrier::rules::{Game, Variant};
///
/// let mut game = Game::new(Variant::chess());
/// game.play_line("f3 e5 g4 Qh4#")?;
/// assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black));
///
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    pub(super) undos: Vec<Undo>,
}

impl Game {
    /// A game at the variant's start position.
    pub fn new(variant: Variant) -> Self {
        Self::from_position(variant.start())
    }

    /// A game that starts at `start`.
    pub fn from_position(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new(), undos: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The move that was played last.
    pub fn last_move(&self) -> Option<Move> {
        self.moves.last().copied()
    }

    /// The position before the last move.
    pub fn previous_position(&self) -> Option<Position> {
        self.positions_backward().nth(1)
    }

    /// The start position, and then the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |last| {
            Some(last.after(*moves.next()?))
        })
    }

    /// Plays a move of the current position.
    ///
    /// # Errors
    /// It is not legal. The game stays as it was.
    pub fn play_move(&mut self, chosen: Move) -> Result<()> {
        self.position.check_playable(chosen)?;
        self.play_unchecked(chosen);
        Ok(())
    }

    pub(crate) fn play_unchecked(&mut self, chosen: Move) {
        self.undos.push(self.position.make(chosen));
        self.moves.push(chosen);
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (played, undo) = self.moves.pop().zip(self.undos.pop())?;
        self.position.undo_unchecked(undo);
        Some(played)
    }

    /// How the game has ended, or how it ends if a player [claims](Outcome::must_be_claimed) it.
    pub fn outcome(&self) -> Option<Outcome> {
        let past = Past { excused_plies: self.excused_plies(), had_shak: self.had_shak() };
        let standing = with_engine!(&self.position, |engine, state| engine.outcome(state, past));
        if standing.is_some_and(|outcome| !outcome.must_be_claimed()) {
            return standing;
        }
        let repeated = self.outcome_by_repetition();
        repeated.filter(|outcome| !outcome.must_be_claimed()).or(standing).or(repeated)
    }

    /// The [outcome](Self::outcome), or else a draw that the side to move may claim with the move that it
    /// intends: one that repeats the position once too often, or reaches the limit of moves.
    ///
    /// ```
    /// let mut game = destrier::Game::new(destrier::Variant::chess());
    /// game.play_line("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")?;
    /// assert_eq!(game.outcome(), None);
    /// assert_eq!(game.claimable_outcome().unwrap().score(), "1/2-1/2");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn claimable_outcome(&self) -> Option<Outcome> {
        self.outcome().or_else(|| {
            let mut ahead = self.clone();
            self.position.move_list().into_iter().find_map(|intended| {
                ahead.play_unchecked(intended);
                let outcome = ahead.outcome();
                ahead.undo();
                outcome.filter(|it| {
                    it.winner().is_none()
                        && matches!(it.ending(), Ending::Repetition | Ending::MoveLimit)
                })
            })
        })
    }

    /// The result as PGN has it: the [score](Outcome::score) if the game has ended without need of a
    /// claim, and otherwise `*`.
    pub fn result(&self) -> &'static str {
        self.automatic_outcome().map_or("*", Outcome::score)
    }

    /// The [outcome](Self::outcome), unless a player would have to claim it.
    pub fn automatic_outcome(&self) -> Option<Outcome> {
        self.outcome().filter(|outcome| !outcome.must_be_claimed())
    }

    /// The current position, and then each earlier one.
    pub(super) fn positions_backward(&self) -> impl Iterator<Item = Position> + '_ {
        let mut undos = self.undos.iter().rev();
        std::iter::successors(Some(self.position.clone()), move |later| {
            let mut earlier = later.clone();
            earlier.unmake(undos.next()?);
            Some(earlier)
        })
    }

    /// Under xiangqi's rules, only ten of a side's checks count toward the move limit.
    fn excused_plies(&self) -> u32 {
        const COUNTED_CHECKS: u32 = 10;
        let (rules, clock) =
            (self.position.variant.rules(), self.position.halfmove_clock() as usize);
        if !rules.perpetual_chase_loses || rules.move_limit == 0 || clock < 2 * rules.move_limit {
            return 0;
        }
        let mut checks = [0; 2];
        for position in
            self.positions_backward().take(clock.min(self.moves.len()).next_multiple_of(2))
        {
            checks[position.turn() as usize] += u32::from(position.is_check());
        }
        2 * checks[0].max(checks[1]).saturating_sub(COUNTED_CHECKS)
    }

    /// Whether the side to move has been in check at each turn since a shak, as shatar asks.
    fn had_shak(&self) -> bool {
        self.position.variant.rules().shatar_mates && {
            let mut series = self.positions_backward().step_by(2).take_while(Position::is_check);
            series.any(|position| with_engine!(&position, |engine, state| engine.is_shak(state)))
        }
    }
}
