//! Legality by playing each move, for the rules that masks cannot express.

use super::generate::Scope;
use super::{Bits, Engine, State, Undo};
use crate::Side;
use crate::rules::Move;

impl<B: Bits> Engine<B> {
    #[inline(never)]
    pub(super) fn legal_by_trial(&self, state: &State<B>, scope: Scope<B>) -> Vec<Move> {
        if !self.army.rules.must_capture {
            let mut moves = self.unchecked(state, scope);
            self.keep_safe(state, &mut moves);
            return moves;
        }
        // Whether a capture is forced depends on all the moves, not only on those in scope.
        let mut moves = self.unchecked(state, Scope::everything(state));
        self.keep_safe(state, &mut moves);
        let forced = moves.iter().any(|found| found.is_capture());
        moves.retain(|&found| scope.admits(found) && found.is_capture() == forced);
        moves
    }

    /// The moves of the piece on `from`, with no regard for check, the turn or special moves.
    pub fn unchecked_moves_from(&self, state: &State<B>, from: usize) -> Vec<Move> {
        let scope = Scope {
            side: state.cell(from).side(),
            origins: B::bit(from),
            targets: B::FULL,
            castling: false,
            en_passant: false,
        };
        self.unchecked(state, scope)
    }

    /// Drops the moves, all of one side, that the rules about kings forbid.
    pub fn keep_safe(&self, state: &State<B>, moves: &mut Vec<Move>) {
        let rules = &self.army.rules;
        let slot = |cell| self.army.type_in(cell).slot;
        moves.retain(|found| {
            let attacker = slot(found.mover());
            !(rules.mutually_immune.has(attacker)
                && found.is_capture()
                && slot(found.captured()) == attacker)
        });
        if self.royal.0 == 0 && !rules.extinction.pseudo_royal {
            return;
        }
        let mut after = state.clone();
        moves.retain(|&found| {
            let undo = Undo { meta: state.meta, debris: self.make(&mut after, found) };
            let is_safe = self.spares_kings(state, &after, found)
                && (!rules.extinction.pseudo_royal
                    || self.spares_last_pieces(state, &after, found));
            self.unmake(&mut after, found, undo);
            is_safe
        });
    }

    fn spares_kings(&self, before: &State<B>, after: &State<B>, played: Move) -> bool {
        let (rules, us) = (&self.army.rules, played.side());
        if rules.checked_king_stays && self.royal.has(played.mover().kind()) {
            let checkers = self.attackers(before, played.origin(), !us, before.occupied());
            if checkers.any() && checkers != B::bit(played.target()) {
                return false;
            }
        }
        !self.exposed_kings(after, us).any()
            && (rules.checks_allowed || !self.attacked_kings(after, !us).any())
    }

    /// Whether a move keeps the pseudo-royal pieces safe. Which they are is settled before it.
    fn spares_last_pieces(&self, before: &State<B>, after: &State<B>, played: Move) -> bool {
        let (us, from, to) = (played.side(), played.origin(), played.target());
        let (ours, theirs) = (self.pseudo_royals(before, us), self.pseudo_royals(before, !us));
        if played.wing().is_some() && ours.has(from) {
            let vacated = before.occupied() ^ B::bit(from);
            let mut way = (from.min(to)..=from.max(to)).filter(|&at| at != to || at == from);
            if way.any(|square| self.is_menaced(before, square, (!us, theirs), vacated)) {
                return false;
            }
        }
        let rook = played.rook_move().unwrap_or((from, to));
        let carried = [(from, to), rook].into_iter().filter(|&(start, _)| ours.has(start));
        let mut ours = (ours & !B::of([from, rook.0])) | B::of(carried.map(|(_, end)| end));
        let new_type = self.army.type_in(played.placed());
        let extinction = &self.army.rules.extinction;
        if played.promotion().is_some_and(|role| !role.is_promoted())
            && extinction.pieces.has(new_type.slot)
        {
            let peers = before.of(self.army.kinds_where(|kind| kind.slot == new_type.slot));
            let is_plenty = (peers & before.side(us)).count() > extinction.count;
            ours = if is_plenty { ours & !peers } else { ours | B::bit(to) };
        }
        if (ours & !after.side(us)).any() {
            return false;
        }
        (theirs & !after.side(!us)).any() || !self.menaced(after, us, ours, theirs).any()
    }

    /// The pieces of `side` that are the last of a kind that must not die out.
    fn pseudo_royals(&self, state: &State<B>, side: Side) -> B {
        let extinction = &self.army.rules.extinction;
        if !extinction.pseudo_royal {
            return B::EMPTY;
        }
        let groups = self.endangered.iter().map(|&kinds| state.of(kinds) & state.side(side));
        let last = groups.filter(|group| group.count() <= extinction.count.saturating_add(1));
        last.fold(B::EMPTY, |all, group| all | group)
    }

    /// Whether a pseudo-royal piece on `square` is in danger from side `by`, whose own are
    /// `theirs`. Beside one of those it is safe from blasts.
    fn is_menaced(
        &self,
        state: &State<B>,
        square: usize,
        (by, theirs): (Side, B),
        occupied: B,
    ) -> bool {
        self.attackers(state, square, by, occupied).any()
            && !(self.army.rules.blast && (self.layout.ring(square) & theirs).any())
    }

    /// The pieces of `side` that are in check as pseudo-royal ones, or all together.
    fn menaced(&self, state: &State<B>, side: Side, ours: B, theirs: B) -> B {
        let in_danger = |&at: &usize| self.is_menaced(state, at, (!side, theirs), state.occupied());
        let mut menaced = B::of(ours.squares().filter(in_danger));
        if self.army.rules.extinction.duple_check {
            let all = self.endangered.iter().fold(B::EMPTY, |all, &kinds| all | state.of(kinds));
            let all = all & state.side(side);
            menaced |= all & B::full_if(all.squares().all(|square| in_danger(&square)));
        }
        menaced
    }

    /// `side`'s kings and pseudo-royal pieces.
    pub fn guarded(&self, state: &State<B>, side: Side) -> B {
        (state.of(self.royal) & state.side(side)) | self.pseudo_royals(state, side)
    }

    pub(super) fn attacked_kings(&self, state: &State<B>, side: Side) -> B {
        let kings = (state.of(self.royal) & state.side(side)).squares();
        B::of(kings.filter(|&king| self.attackers(state, king, !side, state.occupied()).any()))
    }

    /// The kings of `side` that are attacked, or that face an enemy king where that is forbidden.
    fn exposed_kings(&self, state: &State<B>, side: Side) -> B {
        let (enemies, occupied) = ((!side, state.side(!side)), state.occupied());
        let kings = (state.of(self.royal) & state.side(side)).squares();
        B::of(kings.filter(|&king| self.is_exposed(state, king, enemies, occupied)))
    }

    /// The pieces of `side` that are in check.
    pub fn checked(&self, state: &State<B>, side: Side) -> B {
        let mut checked = self.exposed_kings(state, side);
        if self.army.rules.extinction.pseudo_royal {
            let (ours, theirs) =
                (self.pseudo_royals(state, side), self.pseudo_royals(state, !side));
            checked |= self.menaced(state, side, ours, theirs);
        }
        checked
    }
}
