//! The count of makruk and its kin: the weaker side draws if it is not mated in time.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::cell::Cell;
use crate::rules::definition::Nature::{self, Knight, Rook, Silver};
use crate::rules::moves::{Move, Tag};
use crate::rules::settings::Counting;
use crate::rules::setup::Count;

/// The moves that a bare king must last: by the first row whose pieces the other side has.
const MAKRUK: [(Nature, usize, u16); 5] =
    [(Rook, 2, 8), (Rook, 1, 16), (Silver, 2, 22), (Knight, 2, 32), (Silver, 1, 44)];
const ASEAN: [(Nature, usize, u16); 3] = [(Rook, 1, 16), (Silver, 1, 44), (Knight, 1, 64)];

/// Makruk's limit against any other force, and for a side that has more than its king.
const LONGEST: u16 = 64;

impl<B: Bitboard> Engine<B> {
    /// Carries the count on after `played`, or starts it.
    pub(super) fn keep_count(
        &self,
        state: &mut State<B>,
        rule: Counting,
        played: Move,
        captured: Cell,
    ) {
        let (mover, mut count) = (played.side(), state.variant_info.count);
        let is_bare = |side: Side| state.side(side).count() == 1;
        let pieces = (state.side(mover) | state.side(!mover)).count() as u16;
        let start = |side, plies| {
            self.count_limit(state, rule, side).map(|limit| Count { limit: 2 * limit, plies })
        };
        if count.limit > 0 {
            count.plies = count.plies.saturating_add(1);
        }
        // A bare king that takes the last pawn starts the count with that move.
        let takes_pawn =
            played.is_capture() && self.ruleset.orthodox_pawns.has(captured.piece_type());
        if takes_pawn && is_bare(mover) && rule != Counting::Asean {
            count = start(mover, 2 * pieces - 1).unwrap_or(count);
        }
        // Against a bare king the limit is set anew when the other side's force changes.
        let changes_force = played.is_capture()
            || (played.tag() == Tag::Promotion
                && played.promotion().is_some_and(|role| !role.is_promoted()));
        if count.limit == 0 || (changes_force && is_bare(!mover)) {
            // A bare king counts on from the number of pieces on the board.
            let plies = if is_bare(!mover) && rule != Counting::Asean { 2 * pieces } else { 0 };
            count = start(!mover, plies).unwrap_or(count);
        }
        state.variant_info.count = count;
    }

    /// The moves after which `side` has its draw, if it may count.
    fn count_limit(&self, state: &State<B>, rule: Counting, side: Side) -> Option<u16> {
        let (ours, theirs) = (state.side(side).count(), state.side(!side).count());
        let has_pawns = state.of(self.ruleset.orthodox_pawns).any();
        let by_force = |rows: &[(Nature, usize, u16)]| {
            let has = |nature, least| {
                (state.of(self.ruleset.of_nature(&[nature])) & state.side(!side)).count() >= least
            };
            rows.iter().find(|&&(nature, least, _)| has(nature, least)).map(|&(_, _, limit)| limit)
        };
        let makruk = || if ours > 1 { LONGEST } else { by_force(&MAKRUK).unwrap_or(LONGEST) };
        match rule {
            Counting::Makruk => (!has_pawns && theirs != 1).then(makruk),
            Counting::Cambodian => {
                (ours <= 3 && theirs != 1 && (ours > 1 || !has_pawns)).then(|| makruk() - 1)
            }
            Counting::Asean => (!has_pawns && ours <= 1).then(|| by_force(&ASEAN))?,
        }
    }
}
