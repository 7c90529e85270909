//! Which pieces a move chases, by the rules of the Asian Xiangqi Federation.
//!
//! A chase is a new threat to win a piece. A side that repeats the position by chasing the same
//! piece at every move loses; `rules/repetition.rs` judges that. A threat by a king or a soldier is no
//! chase, and nor is one against a king, or against a soldier that has not crossed the river.

use super::attacks::Mover;
use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::board_size::MAX_SIDE;
use crate::rules::definition::Nature::{self, Cannon, Elephant, Fers, Horse, King, Rook, Soldier};
use crate::rules::moves::Move;
use crate::rules::undo::Undo;

impl<B: Bitboard> Engine<B> {
    /// The pieces that the last move chases. `undo` is that move's.
    pub fn chased(&self, after: &State<B>, undo: &Undo) -> B {
        let mut before = after.clone();
        self.unmake(&mut before, undo);
        let chase = Chase::new(self, after);
        chase.by_new_attacks(undo.played, before.occupied()) | chase.by_new_pins(&before)
    }

    /// The pieces, of either side, that uncover a check on `side`'s king by leaving their squares.
    fn shields(&self, state: &State<B>, side: Side) -> B {
        let (occupied, mut shields) = (state.occupied(), B::EMPTY);
        for king in self.kings_of(state, side).squares() {
            let checkers = self.attackers(state, king, !side, occupied);
            let uncovers = |&at: &usize| {
                (self.attackers(state, king, !side, occupied ^ B::bit(at)) & !checkers).any()
            };
            let candidates = self.king_safety(state, king, !side, occupied, Mover::Ordinary).pinned;
            shields |= B::of(candidates.squares().filter(uncovers));
        }
        shields
    }
}

/// A position, seen from the side that has just moved.
struct Chase<'a, B: Bitboard> {
    engine: &'a Engine<B>,
    state: &'a State<B>,
    hunter: Side,
    /// The other side's pieces whose chase counts.
    prey: B,
    /// The other side's pieces that protect nothing, since they may not move.
    pinned: B,
}

impl<'a, B: Bitboard> Chase<'a, B> {
    fn new(engine: &'a Engine<B>, state: &'a State<B>) -> Self {
        let (rules, them) = (&engine.ruleset.rules, state.info.turn);
        let of = |nature| state.of(engine.ruleset.of_nature(&[nature]));
        let across =
            engine.board.set(&rules.size.zone(them, rules.soldier_promotion_rank..=MAX_SIDE));
        let mut pinned = engine.shields(state, them);
        for king in engine.kings_of(state, !them).squares().filter(|_| rules.facing_kings_illegal) {
            let on_file = engine.board.files[engine.board.places[king].0] & state.side(them);
            let others = on_file & !of(King);
            pinned |= others & B::full_if(others != on_file && !others.several());
        }
        let prey = state.side(them) & !(of(King) | (of(Soldier) & !across));
        Self { engine, state, hunter: !them, prey, pinned }
    }

    fn of(&self, natures: &[Nature]) -> B {
        self.state.of(self.engine.ruleset.of_nature(natures))
    }

    fn attacks(&self, from: usize) -> B {
        self.engine.attacked_by(self.state, from, self.state.occupied())
    }

    /// The threats of the piece that has moved, and of those whose way it has opened.
    fn by_new_attacks(&self, played: Move, occupied_before: B) -> B {
        let Self { engine, state, .. } = *self;
        let mut chased = B::EMPTY;
        for from in (state.side(self.hunter) & !self.of(&[King, Soldier])).squares() {
            let mut new = !engine.attacked_by(state, from, occupied_before);
            if from == played.target() {
                // A rook or a cannon already attacked along the line on which it has moved.
                let keeps_line = played.moves_a_piece() && self.of(&[Rook, Cannon]).has(from);
                let line =
                    engine.board.file_and_rank(from) & engine.board.file_and_rank(played.origin());
                new |= !(line & B::full_if(keeps_line));
            }
            let targets = (self.attacks(from) & new & self.prey).squares();
            chased |= B::of(targets.filter(|&target| self.would_win(from, target)));
        }
        chased
    }

    /// Whether the attack from one square on another threatens to win the piece there.
    fn would_win(&self, from: usize, target: usize) -> bool {
        let Self { engine, state, .. } = *self;
        let nature = |square| engine.ruleset.type_in(state.cell(square)).rule.nature;
        let prey_is_worth_more = matches!(
            (nature(from), nature(target)),
            (Horse | Cannon, Rook) | (Elephant | Fers, Rook | Cannon | Horse)
        );
        // An attack on a piece of the same type offers an exchange, if that piece can take first.
        let is_offer = state.cell(from).piece_type() == state.cell(target).piece_type()
            && self.attacks(target).has(from)
            && !self.pinned.has(target);
        prey_is_worth_more
            || !(is_offer || self.is_protected(target, state.occupied() ^ B::bit(from)))
    }

    fn is_protected(&self, target: usize, occupied: B) -> bool {
        let Self { engine, state, hunter, .. } = *self;
        let protectors = engine.attackers(state, target, !hunter, occupied) & !self.pinned;
        let would_face = engine.faces_a_king(state, target, state.side(hunter), occupied);
        (protectors & !(self.of(&[King]) & B::full_if(would_face))).any()
    }

    /// The threats that come from new pins: a protector that may no longer move, and a capture that
    /// would uncover a check.
    fn by_new_pins(&self, before: &State<B>) -> B {
        let Self { engine, state, hunter, .. } = *self;
        let new = engine.shields(state, !hunter) & !engine.shields(before, !hunter);
        let (free_hunters, mut chased) = (!engine.shields(state, hunter), B::EMPTY);
        for protector in (new & state.side(!hunter)).squares() {
            let is_attacked = |&at: &usize| {
                (engine.attackers(state, at, hunter, state.occupied()) & free_hunters).any()
            };
            chased |= B::of((self.attacks(protector) & self.prey).squares().filter(is_attacked));
        }
        let kings = engine.kings_of(state, !hunter);
        for from in (new & state.side(hunter)).squares() {
            // The check must be answered, so only the king can take back.
            let is_lost = |&at: &usize| {
                !kings.squares().any(|king| self.attacks(king).has(at))
                    || engine
                        .attackers(state, at, hunter, state.occupied() ^ B::bit(from) ^ kings)
                        .any()
            };
            chased |= B::of((self.attacks(from) & state.side(!hunter)).squares().filter(is_lost));
        }
        chased
    }
}
