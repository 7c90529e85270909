//! The one list of the ways in which a variant can depart from chess.
//!
//! A new rule cannot be forgotten. [`SpecialRule::in_force`] names every field of the rules, so a
//! new field fails to compile until it is classed there. A new [`SpecialRule`] then fails to compile
//! until four matches have dealt with it:
//!
//! - [`SpecialRule::switches`]: which code that chess skips does it need?
//! - [`SpecialRule::trial`]: must moves be played to see whether they are legal?
//! - `engine/judge.rs`: does a move break the rule, and for what [reason](super::Illegal)?
//! - `engine/material.rs`: can a side still win by it?

use super::cell::{TypeId, TypeSet};
use super::definition::{Nature, PieceLists, SideLists};
use super::outcome::Verdict;
use super::piece_type::PieceType;
use super::settings::{
    CastlingRule, Connect, Drops, Extinction, Flag, Gates, Regions, Rules, TieBreak,
};
use crate::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpecialRule {
    /// A piece cannot capture its own type.
    MutualImmunity,
    /// A king in check moves only to capture its lone checker.
    CheckedKingStays,
    /// The kings may not see each other.
    FacingKings,
    /// Giving check is illegal.
    NoChecks,
    /// The last pieces of some types may not be left attacked.
    PseudoRoyal,
    /// A piece can promote to a king.
    PromotionToKing,
    MustCapture,
    Blast,
    /// A piece is confined to part of the board.
    Mobility,
    /// A piece may not land where it could never move again.
    NoDeadEnds,
    /// Pieces can come from a hand, or from nowhere.
    Hands,
    MustDrop,
    NoDropChecks,
    NoPawnDropMates,
    /// Pieces that have not moved have rights of their own.
    Gates,
    /// A king that has not moved may leap.
    KingLeaps,
    Walls,
    /// A capture can leave a wall.
    Petrification,
    /// What a move leaves on the board can be a hurdle where the check masks expect none: a gated
    /// piece, a wall, or a janggi cannon that comes or goes by promotion or castling.
    UnforeseenHurdles,
    Passing,
    Bikjang,
    Demotion,
    SittuyinPromotion,
    Goal(Goal),
    /// Checkmate is a draw.
    DrawnCheckmate,
    /// Stalemate has a winner.
    DecisiveStalemate,
    /// Repetition has a winner.
    DecisiveRepetition,
    PerpetualCheck,
    PerpetualChase,
    MoveRepetition,
    Counting,
    ShatarMates,
    TieBreak(TieBreak),
}

/// A rule that ends the game at once, and leaves no legal move. `engine/goals.rs` tests for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Extinction,
    Flag,
    Castling,
    CheckCount,
    Connection,
    /// Two passes in a row, or one in bikjang.
    Passes,
    FullBoard,
}

/// Code that chess skips, and that the engine runs only if a rule needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Switch {
    /// `engine/generate.rs` adds moves that the pieces' tables lack.
    ExtraMoves,
    /// `engine/dispatch.rs` looks at each position for a reason to use another generator.
    Dispatch,
    /// `engine/duties.rs` forbids some moves because others are legal.
    Duties,
    /// `engine/side_effects.rs` runs after each move.
    SideEffects,
}

/// Which moves must be played to see whether they are legal. Each level includes the one before.
/// Other quiet moves are never tried, so a rule that forbids one must remove it in the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trial {
    /// None: the generator's masks are enough.
    Never,
    /// Captures, promotions, castling, and each move that may change an attack on one's own king.
    OwnKings,
    /// Also each move that may give check.
    BothKings,
}

impl SpecialRule {
    /// The special rules of a variant. Where a move breaks two, the earlier one is named.
    pub(super) fn in_force(
        rules: &Rules,
        lists: &PieceLists<TypeSet>,
        types: &[PieceType],
    ) -> Vec<Self> {
        // No pattern here may have `..`. A field that is bound to `_` is either the same kind of
        // thing in chess, such as a region, or only refines a rule that another field switches on.
        let Rules {
            size,
            look: _,
            regions,
            pawns_must_promote: _,
            pieces_must_promote: _,
            promotion_needs_capture: _,
            demotion,
            sittuyin_promotion,
            diagonal_lines: _,
            dead_ends_illegal,
            soldier_promotion_rank: _,
            castling:
                CastlingRule {
                    allowed: _,
                    rank: _,
                    king_targets: _,
                    king_file: _,
                    rook_files: _,
                    opposite: _,
                    winning_rights,
                },
            chess960: _,
            king_leaps,
            drops:
                Drops {
                    allowed: drops,
                    captures_to_hand: _,
                    two_boards: _,
                    free: _,
                    forced,
                    may_give_check,
                    keeps_promotion: _,
                    promoted: _,
                    pawns_on_first_rank: _,
                    pawns_in_promotion_region: _,
                    rooks_on_first_rank_only: _,
                    bishops_on_both_shades: _,
                    gives_castling: _,
                    most_on_file: _,
                    pawn_mate_illegal,
                },
            gates: Gates { exist: has_gates, admit_pieces, allow_leaps: _ },
            walling,
            wall_or_move: _,
            passing: _,
            passing_on_stalemate: _,
            checks_allowed,
            must_capture,
            facing_kings_illegal,
            bikjang,
            checked_king_stays,
            blast,
            blast_petrifies,
            checkmate,
            shatar_mates,
            stalemate,
            stalemate_by_count: _,
            counts_checks,
            extinction:
                Extinction {
                    verdict,
                    count: _,
                    opponent_count: _,
                    claim: _,
                    pseudo_royal,
                    duple_check: _,
                },
            flag: Flag { count: _, blocked_win: _, reply: _, safe: _ },
            connect:
                Connect {
                    length,
                    block,
                    collinear,
                    horizontal: _,
                    vertical: _,
                    diagonal: _,
                    verdict: _,
                },
            move_limit: _,
            repetition_limit,
            repetition,
            repetition_for_white: _,
            perpetual_check_loses,
            tie_break,
            perpetual_chase_loses,
            move_repetition_loses,
            counting,
            full_board_ends,
        } = rules;
        let PieceLists {
            sides,
            blast_immune: _,
            mutually_immune,
            extinction: _,
            connect: _,
            petrifying,
            must_drop: _,
            never_doubled: _,
        } = lists;
        let (mut has_flag, mut has_chains) = (false, false);
        for side in regions {
            let Regions {
                promotion: _,
                double_step: _,
                triple_step: _,
                en_passant: _,
                flag,
                drop: _,
                wall: _,
                connect,
            } = side;
            has_flag |= flag.meets(*size);
            has_chains |= connect.iter().all(|end| end.meets(*size));
        }
        let (mut is_confined, mut crowns) = (false, false);
        for piece in types {
            let PieceType {
                role: _,
                rule: _,
                label: _,
                promotes_as_pawn: _,
                family: _,
                mobility,
                promoted_form,
                unpromoted: _,
                promotion_limit: _,
            } = piece;
            is_confined |= mobility.iter().any(Option::is_some);
            crowns |= promoted_form.is_some_and(|form| types[form.index()].is_royal());
        }
        for side in sides {
            let SideLists {
                promoting,
                promotions,
                en_passant_capturers: _,
                clock_resetters: _,
                castling_kings: _,
                castling_rooks: _,
                flag: _,
            } = side;
            crowns |=
                !promoting.is_empty() && promotions.iter().any(|id| types[id.index()].is_royal());
        }
        let has_king = types.iter().any(PieceType::is_royal);
        let passes = Side::BOTH.iter().any(|&side| rules.may_pass(side));
        let switches = [
            (Self::MutualImmunity, !mutually_immune.is_empty()),
            (Self::CheckedKingStays, *checked_king_stays),
            (Self::FacingKings, *facing_kings_illegal),
            (Self::NoChecks, !checks_allowed),
            (Self::PseudoRoyal, *pseudo_royal),
            (Self::PromotionToKing, crowns),
            (Self::MustCapture, *must_capture),
            (Self::Blast, *blast),
            (Self::Mobility, is_confined),
            (Self::NoDeadEnds, *dead_ends_illegal),
            (Self::Hands, *drops || *admit_pieces),
            (Self::MustDrop, *drops && *forced),
            (Self::NoDropChecks, *drops && !may_give_check && has_king),
            (Self::NoPawnDropMates, *drops && *pawn_mate_illegal),
            (Self::Gates, *has_gates),
            (Self::KingLeaps, !king_leaps.is_empty()),
            (Self::Walls, walling.is_some()),
            (Self::Petrification, !petrifying.is_empty() || (*blast && *blast_petrifies)),
            (Self::UnforeseenHurdles, has_king && has_unforeseen_hurdles(rules, lists, types)),
            (Self::Passing, passes),
            (Self::Bikjang, *bikjang),
            (Self::Demotion, *demotion),
            (Self::SittuyinPromotion, *sittuyin_promotion),
            // Pseudo-royal pieces are mated, not captured. Only a blast can make them die out.
            (Self::Goal(Goal::Extinction), verdict.is_some() && (!pseudo_royal || *blast)),
            (Self::Goal(Goal::Flag), has_flag),
            (Self::Goal(Goal::Castling), *winning_rights != 0),
            (Self::Goal(Goal::CheckCount), *counts_checks),
            (Self::Goal(Goal::Connection), length + block + collinear > 0 || has_chains),
            (Self::Goal(Goal::Passes), passes),
            (Self::Goal(Goal::FullBoard), *full_board_ends),
            (Self::DrawnCheckmate, *checkmate == Verdict::Draw),
            (Self::DecisiveStalemate, *stalemate != Verdict::Draw),
            (Self::DecisiveRepetition, *repetition_limit > 0 && *repetition != Verdict::Draw),
            (Self::PerpetualCheck, *repetition_limit > 0 && *perpetual_check_loses),
            (Self::PerpetualChase, *repetition_limit > 0 && *perpetual_chase_loses),
            (Self::MoveRepetition, *repetition_limit > 0 && *move_repetition_loses),
            (Self::Counting, counting.is_some()),
            (Self::ShatarMates, *shatar_mates),
        ];
        let switched_on = switches.into_iter().filter_map(|(rule, is_on)| is_on.then_some(rule));
        switched_on.chain(tie_break.map(Self::TieBreak)).collect()
    }

    /// What this rule needs, given the `rules` that refine it.
    pub(super) fn switches(self, rules: &Rules) -> &'static [Switch] {
        use Switch::{Dispatch, Duties, ExtraMoves, SideEffects};
        match self {
            Self::MustCapture | Self::MustDrop => &[Duties],
            Self::Hands => match (rules.drops.allowed, rules.gates.admit_pieces) {
                (true, true) => &[ExtraMoves, Dispatch],
                (true, false) => &[ExtraMoves],
                (false, _) => &[Dispatch],
            },
            Self::Gates if rules.gates.allow_leaps => &[ExtraMoves, SideEffects],
            Self::Passing if rules.passing_on_stalemate.contains(&true) => {
                &[ExtraMoves, Duties, SideEffects]
            }
            Self::KingLeaps | Self::Passing => &[ExtraMoves, SideEffects],
            Self::SittuyinPromotion => &[ExtraMoves],
            Self::Walls => &[Dispatch, SideEffects],
            Self::Bikjang => &[Dispatch],
            Self::Gates
            | Self::Blast
            | Self::Petrification
            | Self::Counting
            | Self::Goal(Goal::CheckCount | Goal::Castling) => &[SideEffects],
            // The tables, a trial or the test for the game's end is enough for these.
            Self::MutualImmunity
            | Self::CheckedKingStays
            | Self::FacingKings
            | Self::NoChecks
            | Self::PseudoRoyal
            | Self::PromotionToKing
            | Self::Mobility
            | Self::NoDeadEnds
            | Self::NoDropChecks
            | Self::NoPawnDropMates
            | Self::UnforeseenHurdles
            | Self::Demotion
            | Self::Goal(
                Goal::Extinction | Goal::Flag | Goal::Connection | Goal::Passes | Goal::FullBoard,
            )
            | Self::DrawnCheckmate
            | Self::DecisiveStalemate
            | Self::DecisiveRepetition
            | Self::PerpetualCheck
            | Self::PerpetualChase
            | Self::MoveRepetition
            | Self::ShatarMates
            | Self::TieBreak(_) => &[],
        }
    }

    pub(super) fn trial(self) -> Trial {
        match self {
            Self::NoChecks | Self::NoDropChecks => Trial::BothKings,
            Self::MutualImmunity
            | Self::CheckedKingStays
            | Self::PseudoRoyal
            | Self::PromotionToKing
            | Self::UnforeseenHurdles
            | Self::SittuyinPromotion => Trial::OwnKings,
            // Moves are tried in the few positions in which the kings face each other.
            Self::Bikjang => Trial::Never,
            // The generator's tables and masks apply these. A blast can harm only a pseudo-royal
            // piece, since a variant with blasts has no kings.
            Self::FacingKings
            | Self::MustCapture
            | Self::Blast
            | Self::Mobility
            | Self::NoDeadEnds
            | Self::Hands
            | Self::MustDrop
            | Self::NoPawnDropMates
            | Self::Gates
            | Self::KingLeaps
            | Self::Walls
            | Self::Petrification
            | Self::Passing
            | Self::Demotion => Trial::Never,
            // These end the game, and forbid no move.
            Self::Goal(_)
            | Self::DrawnCheckmate
            | Self::DecisiveStalemate
            | Self::DecisiveRepetition
            | Self::PerpetualCheck
            | Self::PerpetualChase
            | Self::MoveRepetition
            | Self::Counting
            | Self::ShatarMates
            | Self::TieBreak(_) => Trial::Never,
        }
    }
}

fn has_unforeseen_hurdles(rules: &Rules, lists: &PieceLists<TypeSet>, types: &[PieceType]) -> bool {
    let hops = |piece: &PieceType| {
        piece.piece().captures().iter().any(|step| step.paths().iter().any(|path| path.hops()))
    };
    let is_cannon = |id: TypeId| types[id.index()].rule.nature == Nature::JanggiCannon;
    let cannon_changes = (0..types.len()).map(TypeId::new).any(|id| {
        let is_listed = |side: &SideLists<TypeSet>| {
            let special =
                side.promoting | side.promotions | side.castling_kings | side.castling_rooks;
            (special | lists.petrifying).has(id)
        };
        let form = types[id.index()].promoted_form;
        (is_cannon(id) && (form.is_some() || lists.sides.iter().any(is_listed)))
            || form.is_some_and(is_cannon)
    });
    cannon_changes || (rules.has_placements() && types.iter().any(hops))
}
