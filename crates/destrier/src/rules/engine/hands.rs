//! What a move does to the hands, and to the marks of the pieces that were pawns.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::rules::cell::Cell;
use crate::rules::moves::{Move, Tag, Wing};

impl<B: Bitboard> Engine<B> {
    #[inline(always)]
    pub(super) fn drop_piece(&self, state: &mut State<B>, drop: Move) {
        state.put(drop.target(), drop.piece());
        self.take_from_hand(state, drop.piece(), 1);
        if self.ruleset.rules.drops.gives_castling {
            self.grant_castling(state, drop);
        }
    }

    #[inline(always)]
    pub(super) fn undrop_piece(&self, state: &mut State<B>, drop: Move) {
        state.take(drop.target(), drop.piece());
        self.take_from_hand(state, drop.piece(), -1);
    }

    /// Takes out of its side's hand `count` of what `piece` is there. A count of -1 puts it back.
    #[inline(always)]
    pub(super) fn take_from_hand(&self, state: &mut State<B>, piece: Cell, count: i8) {
        if !self.ruleset.rules.drops.free {
            state.change_hand(piece.side(), self.ruleset.type_in(piece).unpromoted, -count);
        }
    }

    /// Gives each right whose king or rook has just been dropped to join the other.
    fn grant_castling(&self, state: &mut State<B>, drop: Move) {
        let (us, lists) = (drop.side(), self.ruleset.lists.side(drop.side()));
        for right in Wing::BOTH.map(|wing| wing.right(us)) {
            let Some((king, rook)) = self.castles.by_drop[right] else { continue };
            let is_ready = [king, rook].contains(&drop.target())
                && state.castles[right] == self.castles.index(us, (king, rook))
                && (state.of(lists.castling_kings) & state.side(us)).has(king)
                && (state.of(lists.castling_rooks) & state.side(us)).has(rook);
            state.info.castling_rights |= u8::from(is_ready) << right;
        }
    }

    /// Gives a piece that has left the board to the other side, where the variant does that. A
    /// `count` of -1 takes it back.
    #[inline(always)]
    pub(super) fn pocket(&self, state: &mut State<B>, piece: Cell, was_pawn: bool, count: i8) {
        if self.captures_to_hand {
            state.change_hand(!piece.side(), self.ruleset.in_hand(piece, was_pawn), count);
        }
    }

    /// Moves the marks with `played`, and pockets what it has captured on `victim`. Returns whether
    /// the mover and the other piece of the move had been pawns.
    #[inline(always)]
    pub(super) fn fill_hand(
        &self,
        state: &mut State<B>,
        played: Move,
        (victim, captured): (usize, Cell),
    ) -> [bool; 2] {
        let mut were_pawns = [false; 2];
        if self.marks_promoted_pawns
            && (state.promoted_pawns.any() || played.tag() == Tag::Promotion)
        {
            were_pawns = move_marks(&mut state.promoted_pawns, played, victim);
        }
        if played.is_capture() {
            self.pocket(state, captured, were_pawns[1], 1);
        }
        were_pawns
    }

    #[inline(always)]
    pub(super) fn unfill_hand(
        &self,
        state: &mut State<B>,
        played: Move,
        (victim, captured): (usize, Cell),
        were_pawns: [bool; 2],
    ) {
        if played.is_capture() {
            self.pocket(state, captured, were_pawns[1], -1);
        }
        if state.promoted_pawns.any() || were_pawns != [false; 2] {
            restore_marks(&mut state.promoted_pawns, played, victim, were_pawns);
        }
    }
}

fn mark<B: Bitboard>(square: usize, is_marked: bool) -> B {
    B::bit(square) & B::full_if(is_marked)
}

/// The other piece of a move is the rook in castling, and else the one on `victim`.
#[inline(never)]
fn move_marks<B: Bitboard>(marks: &mut B, played: Move, victim: usize) -> [bool; 2] {
    if !played.moves_a_piece() {
        return [false; 2];
    }
    let (from, rook) = (played.origin(), played.rook_move());
    let other = rook.map_or(victim, |(start, _)| start);
    let were_pawns = [marks.has(from), marks.has(other)];
    let arrives_marked = match played.promotion() {
        Some(role) => played.tag() == Tag::Promotion && !role.is_promoted(),
        None => were_pawns[0],
    };
    *marks &= !B::of([from, other]);
    *marks |= mark::<B>(played.target(), arrives_marked);
    *marks |= rook.map_or(B::EMPTY, |(_, end)| mark(end, were_pawns[1]));
    were_pawns
}

#[inline(never)]
fn restore_marks<B: Bitboard>(marks: &mut B, played: Move, victim: usize, were_pawns: [bool; 2]) {
    if played.moves_a_piece() {
        let (start, end) = played.rook_move().unwrap_or((victim, played.target()));
        *marks &= !B::of([played.target(), end]);
        *marks |= mark::<B>(played.origin(), were_pawns[0]) | mark(start, were_pawns[1]);
    }
}
