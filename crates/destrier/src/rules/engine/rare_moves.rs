//! The pass, the leaps of pieces that have not moved, and sittuyin's promotion.

use super::attacks::Mover;
use super::bitboard::Bitboard;
use super::scope::Scope;
use super::sink::{Sink, Visitor};
use super::state::State;
use super::tables::Engine;
use crate::rules::definition::Nature;
use crate::rules::moves::{Move, Tag};
use crate::{Offset, Side};

impl<B: Bitboard> Engine<B> {
    /// The pass, if it is in `scope`. As in Fairy-Stockfish, it is written as a move of the king to its
    /// own square. Without a king, or to place a wall, it is the side's first piece that stays.
    #[inline(always)]
    pub(super) fn pass(&self, state: &State<B>, scope: &Scope<B>) -> Option<Move> {
        let kings = self.kings_of(state, scope.side) & B::full_if(!self.ruleset.rules.wall_or_move);
        let at = if kings.any() { kings } else { state.side(scope.side) }.squares().next()?;
        (scope.passing && (scope.origins & scope.targets).has(at))
            .then(|| self.piece(state.cell(at)).template.leaving(at).landing(at).tagged(Tag::Pass))
    }

    /// Gives the leaps and the promotions in `scope` that leave `king` safe.
    #[inline(never)]
    pub(super) fn rare_moves(
        &self,
        state: &State<B>,
        scope: &Scope<B>,
        king: Option<usize>,
        sink: Visitor<'_>,
    ) {
        let (rules, us) = (&self.ruleset.rules, scope.side);
        let (pieces, free) = (state.side(us) & scope.origins, scope.targets & !state.occupied());
        if state.info.leap_rights >> us as u8 & 1 != 0 {
            self.king_leaps(state, state.of(self.kings) & pieces, free, sink);
        }
        if rules.gates.allow_leaps {
            self.cambodian_leaps(state, self.gates(state, us) & pieces, free, king, sink);
        }
        if rules.sittuyin_promotion {
            self.sittuyin_promotions(state, scope, sink);
        }
    }

    /// Those of `targets` that the piece on `from` may stand on, and that are not among its moves.
    fn out_of_reach(&self, state: &State<B>, from: usize, targets: B) -> B {
        let tables = self.piece(state.cell(from));
        targets & tables.region & !tables.reach(from, state.occupied()).moves
    }

    /// Gives the leaps to `free` squares of a king among `kings`, which has the right.
    ///
    /// As in castling, it may not be in check, nor cross or land on an attacked square. A knight's
    /// leap crosses either of two squares, and one of them must be safe.
    fn king_leaps(&self, state: &State<B>, kings: B, free: B, mut sink: Visitor<'_>) {
        let Some(from) = kings.squares().next() else { return };
        let (king, free) = (state.cell(from), self.out_of_reach(state, from, free));
        let beside = |by| self.board.size.beside(self.board.places[from], by);
        let is_safe = |square| self.is_safe(state, square, king.side(), state.occupied() ^ kings);
        let mut leaps = B::EMPTY;
        for leap @ Offset { dx, dy } in self.ruleset.rules.king_leaps(king.side()) {
            let Some(to) = beside(leap).filter(|&to| free.has(to)) else { continue };
            let crossed = [Offset::new(dx.signum(), dy.signum()), Offset::new(dx / 2, dy / 2)];
            if is_safe(to) && crossed.into_iter().filter_map(beside).any(is_safe) {
                leaps |= B::bit(to);
            }
        }
        if leaps.any() && is_safe(from) {
            sink.piece(self.piece(king).template.leaving(from), leaps, B::EMPTY);
        }
    }

    /// Gives the leaps of the `unmoved` pieces to `free` squares. A king that is not in check leaps
    /// as a knight to the next rank, and a fers two squares ahead.
    fn cambodian_leaps(
        &self,
        state: &State<B>,
        unmoved: B,
        free: B,
        king: Option<usize>,
        mut sink: Visitor<'_>,
    ) {
        for from in unmoved.squares() {
            let (piece, vacated) = (state.cell(from), state.occupied() ^ B::bit(from));
            let ahead = if piece.side() == Side::White { 1 } else { -1 };
            let leap =
                |dx, dy: i64| self.board.moved(B::bit(from), Offset::new(dx, dy * ahead)) & free;
            let is_safe = |&square: &usize| self.is_safe(state, square, piece.side(), vacated);
            let leaps = match self.ruleset.type_in(piece).rule.nature {
                Nature::King if is_safe(&from) => {
                    B::of((leap(-2, 1) | leap(2, 1)).squares().filter(is_safe))
                }
                Nature::Fers => {
                    let mask = |king| self.check_mask(state, king, vacated, Mover::Ordinary);
                    leap(0, 2) & king.map_or(B::FULL, mask)
                }
                _ => continue,
            };
            sink.piece(
                self.piece(piece).template.leaving(from),
                self.out_of_reach(state, from, leaps),
                B::EMPTY,
            );
        }
    }

    /// A pawn in the promotion region, or a side's last pawn anywhere, promotes where it stands or
    /// with a move of its new piece. It may not capture, nor attack a piece. These moves are all
    /// tried, so no king matters here.
    fn sittuyin_promotions(&self, state: &State<B>, scope: &Scope<B>, mut sink: Visitor<'_>) {
        let (us, own) = (scope.side, self.side(scope.side));
        let pawns = state.of(self.ruleset.orthodox_pawns) & state.side(us);
        for from in (pawns & scope.origins & (own.promotion_region | B::full_if(!pawns.several())))
            .squares()
        {
            let (pawn, vacated) = (self.piece(state.cell(from)), state.occupied() ^ B::bit(from));
            for &id in
                pawn.promotions.iter().flatten().filter(|&&id| self.is_offered(state, us, id))
            {
                let piece = &own.pieces[id.index()];
                let attacks = |from| piece.reach(from, vacated).captures & piece.region;
                let targets = ((attacks(from) & !state.occupied()) | B::bit(from)) & scope.targets;
                let peaceful =
                    B::of(targets.squares().filter(|&to| !(attacks(to) & state.side(!us)).any()));
                sink.piece(
                    pawn.template.leaving(from).promoting(self.ruleset[id].role),
                    peaceful,
                    B::EMPTY,
                );
            }
        }
    }
}
