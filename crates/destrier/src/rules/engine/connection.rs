//! The goals of games like gomoku: a row, a block, a line or a chain of a side's pieces.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Offset;
use crate::rules::board_size::MAX_SIDE;
use crate::rules::outcome::{Ending, Outcome};

impl<B: Bitboard> Engine<B> {
    #[inline(never)]
    pub(super) fn connection(&self, state: &State<B>) -> Option<Outcome> {
        let (rule, them) = (&self.ruleset.rules.connect, !state.info.turn);
        let pieces = state.of(self.ruleset.lists.connect) & state.side(them);
        let is_connected = self.directions().any(|by| {
            self.starts_of_rows(pieces, by, rule.length).any() || self.has_collinear(pieces, by)
        }) || self.has_block(pieces)
            || self.has_chain(pieces, self.side(them).connect_regions);
        is_connected.then(|| Outcome::new(Ending::Connection, them, rule.verdict))
    }

    /// One way along each line that counts.
    fn directions(&self) -> impl Iterator<Item = Offset> + use<B> {
        let rule = &self.ruleset.rules.connect;
        let lines = [
            (rule.horizontal, 1, 0),
            (rule.vertical, 0, 1),
            (rule.diagonal, 1, 1),
            (rule.diagonal, 1, -1),
        ];
        lines.into_iter().filter(|line| line.0).map(|(_, dx, dy)| Offset::new(dx, dy))
    }

    /// Those of `pieces` from which `length` of them stand in a row. A length of 0 is no rule.
    fn starts_of_rows(&self, pieces: B, by: Offset, length: usize) -> B {
        // A row that goes round the board counts each square once.
        let lap = self.board.size.periods().jumps_to(Offset::ZERO, by);
        if length == 0
            || length > MAX_SIDE * MAX_SIDE
            || lap.is_some_and(|lap| lap < length as u128)
        {
            return B::EMPTY;
        }
        (1..length).fold(pieces, |starts, _| pieces & self.board.moved(starts, by.reversed()))
    }

    fn has_block(&self, pieces: B) -> bool {
        let side = self.ruleset.rules.connect.block;
        self.starts_of_rows(
            self.starts_of_rows(pieces, Offset::new(1, 0), side),
            Offset::new(0, 1),
            side,
        )
        .any()
    }

    fn has_collinear(&self, pieces: B, by: Offset) -> bool {
        let wanted = self.ruleset.rules.connect.collinear;
        wanted > 0
            && pieces.squares().any(|start| {
                (self.spread(B::bit(start), &[by], B::FULL) & pieces).count() >= wanted
            })
    }

    fn has_chain(&self, pieces: B, [one, other]: [B; 2]) -> bool {
        (pieces & one).any() && (pieces & other).any() && {
            let steps: Vec<Offset> = self.directions().flat_map(|by| [by, by.reversed()]).collect();
            (self.spread(pieces & one, &steps, pieces) & other).any()
        }
    }

    /// All that can be reached from `reached` by `steps`, without leaving `within`.
    fn spread(&self, mut reached: B, steps: &[Offset], within: B) -> B {
        let mut new = reached;
        while new.any() {
            new = steps.iter().fold(B::EMPTY, |all, &by| all | self.board.moved(new, by))
                & within
                & !reached;
            reached |= new;
        }
        reached
    }
}
