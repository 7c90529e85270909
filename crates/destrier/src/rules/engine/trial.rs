//! Legal moves under the rules that masks cannot express: each doubtful move is tried.

use super::attacks::Mover;
use super::bitboard::Bitboard;
use super::judge::Judge;
use super::scope::Scope;
use super::sink::{Sink, from_behind};
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::move_set::MoveSet;
use crate::rules::moves::Move;
use crate::rules::special::Trial;

/// Takes pseudo-legal moves, and passes on the legal ones.
///
/// It tries those from `origins` and to `targets`. Any other normal move is legal: it captures
/// nothing, moves no king, uncovers none, and lands within every check mask.
struct Trying<'a, B: Bitboard, S> {
    engine: &'a Engine<B>,
    origins: B,
    targets: B,
    /// The enemy kings, if it matters whether a move attacks them.
    enemy_kings: B,
    judge: Judge<'a, B>,
    sink: &'a mut S,
}

impl<'a, B: Bitboard, S: Sink> Trying<'a, B, S> {
    #[inline(always)]
    fn new(engine: &'a Engine<B>, state: &'a State<B>, us: Side, sink: &'a mut S) -> Self {
        let (occupied, own_kings) = (state.occupied(), engine.potential_royals(state, us));
        let enemy_kings =
            engine.kings_of(state, !us) & B::full_if(engine.trial == Trial::BothKings);
        let (mut origins, mut targets) =
            (own_kings | B::full_if(engine.is_bikjang(state)), occupied);
        for king in own_kings.squares() {
            let safety = engine.king_safety(state, king, !us, occupied, Mover::Ordinary);
            origins |= safety.pinned;
            targets |= !safety.check_mask;
        }
        for king in enemy_kings.squares() {
            // Here a piece that is "pinned" is one of ours that may discover a check.
            let safety = engine.king_safety(state, king, us, occupied, Mover::Ordinary);
            origins |= safety.pinned | B::full_if(safety.check_mask != B::FULL);
        }
        Self { engine, origins, targets, enemy_kings, judge: Judge::new(engine, state, us), sink }
    }

    /// The targets on which a move like `template` has to be tried, wherever it comes from.
    #[inline(always)]
    fn doubtful_targets(&self, template: Move) -> B {
        let mut targets =
            self.targets | B::full_if(!template.is_normal() || template.has_placement());
        for king in self.enemy_kings.squares() {
            let attacks = &self.engine.side(template.side()).attacks;
            targets |= attacks.origins(template.piece().piece_type(), king);
        }
        targets
    }

    /// `set` without the illegal ones among `doubtful`. `finish` completes a move of the set.
    #[inline(always)]
    fn sift(&mut self, mut set: MoveSet, doubtful: B, finish: impl Fn(Move) -> Move) -> MoveSet {
        for bit in set.within(doubtful).targets.squares() {
            if self.judge.objection(finish(set.only(1 << bit).pop())).is_some() {
                set.targets ^= 1 << bit;
            }
        }
        set
    }
}

impl<B: Bitboard, S: Sink> Sink for Trying<'_, B, S> {
    #[inline(always)]
    fn take(&mut self, set: MoveSet) {
        let doubtful = self.doubtful_targets(set.template)
            | B::full_if(self.origins.has(set.template.origin()));
        let legal = self.sift(set, doubtful, |found| found);
        self.sink.take(legal);
    }

    #[inline(always)]
    fn take_shifted(&mut self, set: MoveSet, rise: isize) {
        let doubtful = self.doubtful_targets(set.template) | self.origins.shifted(rise);
        let legal = self.sift(set, doubtful, |step| from_behind(step, rise));
        self.sink.take_shifted(legal, rise);
    }
}

multiversioned!(
    /// Gives the legal moves in `scope`, leaving aside forced captures and the end of the game.
    pub(super) fn generate_by_trial<B: Bitboard, S: Sink>(
        engine: &Engine<B>,
        state: &State<B>,
        scope: Scope<B>,
        sink: &mut S,
    ) {
        let mut trying = Trying::new(engine, state, scope.side, sink);
        if !S::IS_INLINED || engine.ruleset.rules.has_placements() {
            engine.pseudo_legal(state, scope, &mut |set| trying.take(set));
        } else {
            engine.generate(state, scope, state.of(engine.kings), None, &mut trying);
        }
    }
);
