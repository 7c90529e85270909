//! Drops, and the limits that other pieces set to them.

use super::attacks::{KingSafety, Mover};
use super::bitboard::Bitboard;
use super::drop_tables::DropTable;
use super::scope::Scope;
use super::sink::Sink;
use super::state::State;
use super::tables::Engine;
use crate::rules::cell::TypeSet;
use crate::rules::definition::Nature;
use crate::rules::moves::Move;

impl<B: Bitboard> Engine<B> {
    /// Gives the drops in `scope` that leave `king` safe.
    #[inline(always)]
    pub(super) fn drops(
        &self,
        state: &State<B>,
        scope: &Scope<B>,
        (king, safety): (Option<usize>, KingSafety<B>),
        sink: &mut impl Sink,
    ) {
        let (us, is_free) = (scope.side, self.ruleset.rules.drops.free);
        if !state.holds_any(us) && !is_free {
            return;
        }
        let empty = scope.targets & !state.occupied();
        for table in &self.side(us).drops {
            let is_wanted =
                (state.held(us, table.held) > 0 || is_free) && scope.drops.has(table.held);
            if !table.has_limits {
                let targets = empty & table.squares & safety.check_mask & B::full_if(is_wanted);
                sink.piece(table.template, targets, B::EMPTY);
            } else if is_wanted {
                let mask = match (king, self.mover(table.template.piece().piece_type())) {
                    (Some(king), mover @ Mover::JanggiCannon) => {
                        self.check_mask(state, king, state.occupied(), mover)
                    }
                    _ => safety.check_mask,
                };
                let targets = self.within_limits(state, table, empty & table.squares & mask);
                sink.piece(table.template, targets, B::EMPTY);
            }
        }
    }

    /// Those of `targets` on which no limit forbids the drop.
    #[inline(always)]
    fn within_limits(&self, state: &State<B>, table: &DropTable<B>, mut targets: B) -> B {
        targets &= !(self.full_files(state, table) | self.barred_by_bishops(state, table));
        targets &= !self.unsafe_for_king(state, table, targets);
        targets & !self.mating_drops(state, table, targets)
    }

    /// The files that have enough pieces of a type that may not be doubled.
    #[inline(always)]
    pub(super) fn full_files(&self, state: &State<B>, table: &DropTable<B>) -> B {
        let (ruleset, mut full) = (&self.ruleset, B::EMPTY);
        if ruleset.lists.never_doubled.has(table.held) {
            let pieces = state.of(ruleset[table.held].family) & state.side(table.template.side());
            for &file in &self.board.files {
                full |=
                    file & B::full_if((file & pieces).count() >= ruleset.rules.drops.most_on_file);
            }
        }
        full
    }

    /// The squares on which a drop would keep the side's bishops from sharing the shades evenly.
    #[inline(always)]
    pub(super) fn barred_by_bishops(&self, state: &State<B>, table: &DropTable<B>) -> B {
        if !self.ruleset.rules.drops.bishops_on_both_shades {
            return B::EMPTY;
        }
        let (us, types) = (table.template.side(), self.ruleset.of_nature(&[Nature::Bishop]));
        let bishops = state.of(types) & state.side(us);
        let total = bishops.count() + state.held_of(us, types);
        let tables = self.side(us).drops.iter().filter(|other| types.has(other.held));
        let room = tables.fold(B::EMPTY, |all, other| all | other.squares) & !state.occupied();
        let barred = [self.board.dark, !self.board.dark].map(|shade| {
            let (placed, possible) =
                ((bishops & shade).count(), ((bishops | room) & shade).count());
            if types.has(table.held) {
                shade & B::full_if(placed >= total.div_ceil(2))
            } else {
                (shade & room & B::full_if(possible == total / 2))
                    | B::full_if(possible < total / 2)
            }
        });
        barred[0] | barred[1]
    }

    /// Those of `targets` on which a king that is dropped would be in check.
    #[inline(always)]
    pub(super) fn unsafe_for_king(&self, state: &State<B>, table: &DropTable<B>, targets: B) -> B {
        let piece = table.template.piece();
        if !self.kings.has(piece.piece_type()) {
            return B::EMPTY;
        }
        B::of(
            targets
                .squares()
                .filter(|&to| !self.is_safe(state, to, piece.side(), state.occupied())),
        )
    }

    /// Those of `targets` on which a shogi pawn would give mate, where that is forbidden.
    #[inline(always)]
    pub(super) fn mating_drops(&self, state: &State<B>, table: &DropTable<B>, targets: B) -> B {
        let (pawn, mut mating) = (table.template.piece(), B::EMPTY);
        if self.ruleset.rules.drops.pawn_mate_illegal
            && self.ruleset.type_in(pawn).rule.nature == Nature::ShogiPawn
        {
            for king in self.kings_of(state, !pawn.side()).squares() {
                let checking = self.side(pawn.side()).attacks.origins(pawn.piece_type(), king);
                for to in (checking & targets).squares() {
                    mating |= B::bit(to)
                        & B::full_if(self.mates(state, table.template.landing(to), king));
                }
            }
        }
        mating
    }

    /// Whether the drop of a pawn that checks `king` leaves no reply.
    #[inline(never)]
    fn mates(&self, state: &State<B>, drop: Move, king: usize) -> bool {
        let them = !drop.side();
        // The pawn attacks nothing else, so nearly always the king is seen at once to have a flight.
        if let Some(table) =
            self.side(them).groups.king.as_ref().filter(|_| self.masks_suffice(state, them))
        {
            let occupied = (state.occupied() ^ B::bit(king)) | B::bit(drop.target());
            let flights =
                table.rows[king] & !(state.side(them) | state.walls | state.of(self.kings));
            if flights.squares().any(|flight| self.is_safe(state, flight, them, occupied)) {
                return false;
            }
        }
        let mut after = state.clone();
        self.make(&mut after, drop);
        // No drop stops a check from the next square. Trying them would also ask this question
        // again for each pawn, and so on without bound where there are several kings.
        let replies = Scope { drops: TypeSet::NONE, ..Scope::all(them) };
        self.reached_goal(&after).is_none() && !self.has_safe_move(&after, replies)
    }
}
