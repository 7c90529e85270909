//! One square's turn: it takes the moves that it still needs, and leaves the frontier.

use super::state::{Part, Slots, State};

/// All that is needed to find the successors of a state in one turn.
pub(super) struct Turn {
    pub directed: bool,
    /// The slot of the square whose turn it is.
    pub slot: u32,
    /// The slots of the squares that come onto the frontier.
    pub entering: Slots,
    /// The slots that its undecided moves lead to, and come from.
    pub exits: Vec<u32>,
    pub entries: Vec<u32>,
    /// Whether all vertices have been met, so that a cycle can hold them all.
    pub may_close: bool,
    pub needs: Vec<Need>,
}

/// A square with so few moves beyond the frontier that it depends on neighbours within it.
pub(super) struct Need {
    pub slot: u32,
    pub among: Slots,
    /// How many of those must be able to take a move, by the square's [`Part`].
    pub least: [u32; 4],
    /// Whether the moves in question lead into the square.
    pub inward: bool,
}

impl Turn {
    /// Calls `found` for each way to give the square both its moves, except plain dead ends.
    #[inline]
    pub fn successors(&self, state: State, mut found: impl FnMut(State)) {
        let state = state.with_bare(self.entering);
        let mut offer = |state: State| {
            if let Some(state) = self.with_forced_moves(state)
                && (self.may_close || state != State::COMPLETE)
            {
                found(state);
            }
        };
        let leave = |state: State, to: u32| state.join(self.slot, to, self.directed);
        let enter = |state: State, from: u32| state.join(from, self.slot, self.directed);
        match state.part(self.slot) {
            Part::Inner => offer(state),
            Part::First => self.entries.iter().filter_map(|&it| enter(state, it)).for_each(offer),
            Part::Last => self.exits.iter().filter_map(|&it| leave(state, it)).for_each(offer),
            Part::Bare => {
                for (i, &to) in self.exits.iter().enumerate() {
                    let Some(state) = leave(state, to) else { continue };
                    // Without directions the two lists are the same, and each pair counts once.
                    let entries = if self.directed { &self.entries } else { &self.entries[..i] };
                    entries.iter().filter_map(|&it| enter(state, it)).for_each(&mut offer);
                }
            }
        }
    }

    /// The state after the moves of squares that have no choice left, unless a square has too few
    /// neighbours. Playing these moves early makes states meet, and shows dead ends sooner.
    ///
    /// No such move is played again in its square's turn: that would close a cycle of two squares.
    #[inline]
    fn with_forced_moves(&self, mut state: State) -> Option<State> {
        loop {
            let before = state;
            for need in &self.needs {
                let least = need.least[state.part(need.slot) as usize];
                let mut available = state.available(need.among);
                if available.len() > least || least == 0 {
                    continue;
                }
                for _ in 0..least {
                    let other = available.pop()?;
                    let (from, to) =
                        if need.inward { (other, need.slot) } else { (need.slot, other) };
                    state = state.join(from, to, self.directed)?;
                }
            }
            if state == before {
                return Some(state);
            }
        }
    }
}
