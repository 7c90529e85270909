//! The squares that castling needs, for each place where a king and a rook may start.

use super::bitboard::Bitboard;
use crate::Side;
use crate::rules::moves::{Move, Wing};
use crate::rules::ruleset::Ruleset;
use crate::rules::setup::CastlingRights;

/// One way to castle.
#[derive(Clone, Copy)]
pub(super) struct Castle<B> {
    pub king: u16,
    pub rook: u16,
    pub king_target: u16,
    rook_file: u8,
    /// Whether the rook is at the end of its rank, where it can shield the king from nothing.
    pub rook_is_cornered: bool,
    /// The squares that must be empty.
    pub must_be_empty: B,
    /// The squares that the king stands on, crosses and lands on.
    pub king_path: B,
}

impl<B> Castle<B> {
    /// The move, given the king's template.
    #[inline(always)]
    pub fn played(&self, template: Move, wing: Wing) -> Move {
        let step = template.leaving(self.king.into()).landing(self.king_target.into());
        step.castling(wing, self.rook_file.into())
    }
}

/// Every way to castle, so that a position holds a small index for each right instead of its masks.
pub(super) struct Castles<B> {
    files: usize,
    /// By side, the king's file and the rook's file.
    all: Vec<Castle<B>>,
    /// The king and the rook of each right that a drop can give.
    pub by_drop: CastlingRights,
}

impl<B: Bitboard> Castles<B> {
    pub fn new(ruleset: &Ruleset) -> Self {
        let (size, rule) = (ruleset.rules.size, &ruleset.rules.castling);
        let unused = Castle {
            king: 0,
            rook: 0,
            king_target: 0,
            rook_file: 0,
            rook_is_cornered: false,
            must_be_empty: B::EMPTY,
            king_path: B::EMPTY,
        };
        let mut castles = Self {
            files: size.files,
            by_drop: [None; 4],
            all: vec![unused; 2 * size.files * size.files],
        };
        for side in Side::BOTH {
            let Some(rank) = size.rank_for(side, rule.rank).filter(|_| rule.allowed) else {
                continue;
            };
            let home = size.at(0, rank)..size.at(0, rank + 1);
            for (king, rook) in
                home.clone().flat_map(|king| home.clone().map(move |rook| (king, rook)))
            {
                let wing = Wing::toward((king, rook));
                if !ruleset.has_room_to_castle(wing) {
                    continue;
                }
                let king_target = size.at(rule.king_targets[wing as usize], rank);
                let span = |a: usize, b: usize| B::of(a.min(b)..=a.max(b));
                let (king_path, rook_path) =
                    (span(king, king_target), span(rook, wing.rook_target(king_target)));
                let is_cornered = rook == home.start || rook + 1 == home.end;
                let is_usual = is_cornered && king != rook && king == home.start + rule.king_file;
                if is_usual && ruleset.rules.drops.gives_castling {
                    castles.by_drop[wing.right(side)] = Some((king, rook));
                }
                let index = castles.index(side, (king, rook));
                castles.all[usize::from(index)] = Castle {
                    king: king as u16,
                    rook: rook as u16,
                    king_target: king_target as u16,
                    rook_file: (rook - home.start) as u8,
                    rook_is_cornered: is_cornered && !size.periods().wraps(),
                    must_be_empty: (king_path | rook_path) & !B::of([king, rook]),
                    king_path,
                };
            }
        }
        castles
    }

    /// The index of the way in which `side` castles with the pieces on these squares.
    pub fn index(&self, side: Side, (king, rook): (usize, usize)) -> u16 {
        let files = self.files;
        ((side as usize * files + king % files) * files + rook % files) as u16
    }

    #[inline(always)]
    pub fn get(&self, index: u16) -> &Castle<B> {
        &self.all[usize::from(index)]
    }
}
