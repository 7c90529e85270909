//! Where each piece may be dropped, whatever else stands on the board.

use super::bitboard::Bitboard;
use super::board_masks::BoardMasks;
use super::piece_tables::PieceTables;
use crate::rules::cell::TypeId;
use crate::rules::definition::Nature;
use crate::rules::moves::{Move, Tag};
use crate::rules::ruleset::Ruleset;

/// One way to drop a type of piece: as it is, or in its promoted form.
pub(super) struct DropTable<B> {
    /// The type in the hand.
    pub held: TypeId,
    /// Its piece is the one that lands.
    pub template: Move,
    pub squares: B,
    /// Whether other pieces can rule out some of those squares. `drops.rs` then looks.
    pub has_limits: bool,
    /// Whether the piece may also come in behind one that leaves a gate.
    pub enters_by_gate: bool,
}

impl<B: Bitboard> DropTable<B> {
    /// The tables of the side whose `pieces` these are.
    pub fn all(ruleset: &Ruleset, board: &BoardMasks<B>, pieces: &[PieceTables<B>]) -> Vec<Self> {
        let (rules, side) = (&ruleset.rules, pieces[0].template.side());
        let (drops, regions) = (&rules.drops, rules.regions(side));
        if !drops.allowed && !rules.gates.admit_pieces {
            return Vec::new();
        }
        let first_rank = board.set(&board.size.zone(side, 0..=0));
        let mut tables = Vec::new();
        for held in ruleset.type_ids().filter(|&id| ruleset[id].unpromoted == id) {
            let mut squares = board.set(&regions.drop) & pieces[held.index()].region;
            match ruleset[held].rule.nature {
                Nature::Pawn => {
                    squares &= !first_rank | B::full_if(drops.pawns_on_first_rank);
                    squares &= !board.set(&regions.promotion)
                        | B::full_if(drops.pawns_in_promotion_region);
                }
                Nature::Rook if drops.rooks_on_first_rank_only => squares &= first_rank,
                _ => {}
            }
            let form = ruleset[held].promoted_form.filter(|_| drops.promoted);
            for id in [held].into_iter().chain(form) {
                let (piece, nature) = (&pieces[id.index()], ruleset[id].rule.nature);
                tables.push(Self {
                    held,
                    template: piece.template.tagged(Tag::Drop),
                    squares: squares & piece.region & !piece.dead_ends,
                    enters_by_gate: id == held && nature != Nature::King,
                    has_limits: ruleset.lists.never_doubled.has(held)
                        || drops.bishops_on_both_shades
                        || (drops.pawn_mate_illegal && nature == Nature::ShogiPawn)
                        || matches!(nature, Nature::King | Nature::JanggiCannon),
                });
            }
        }
        tables
    }
}
