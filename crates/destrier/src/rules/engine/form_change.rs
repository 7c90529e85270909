//! Where a piece turns into its promoted form, as in shogi, or back again.

use super::bitboard::Bitboard;
use crate::rules::cell::TypeId;
use crate::rules::moves::Move;
use crate::rules::ruleset::Ruleset;

#[derive(Clone, Copy)]
pub(super) struct FormChange<B> {
    pub template: Move,
    /// The promoted form, if a side may have only so many of it.
    pub limited: Option<TypeId>,
    zone: B,
    /// From these squares every move may change the form. A piece does so on leaving the zone too,
    /// unless it is an orthodox pawn.
    pub origins: B,
    /// All squares if a move need not capture to change the form, and otherwise none.
    if_quiet: B,
    /// All squares if the piece must change form where it can, and otherwise none.
    pub forced: B,
}

impl<B: Bitboard> FormChange<B> {
    /// The changes of the piece whose moves are made from `template`. A promoted form can have two:
    /// onward, if the piece that it moves as promotes too, and back.
    pub fn all(ruleset: &Ruleset, template: Move, zone: B) -> Vec<Self> {
        let (id, rules) = (template.piece().piece_type(), &ruleset.rules);
        let (is_pawn, unpromoted) = (ruleset.orthodox_pawns.has(id), ruleset[id].unpromoted);
        let change = |template, limited| Self {
            template,
            limited,
            zone,
            origins: zone & B::full_if(!is_pawn),
            if_quiet: B::full_if(!rules.promotion_needs_capture),
            forced: B::full_if(rules.pieces_must_promote && !is_pawn),
        };
        let promotion = ruleset[id].promoted_form.map(|form| {
            let limited = ruleset[form].promotion_limit.map(|_| form);
            change(template.promoting(ruleset[form].role), limited)
        });
        let demotion = (rules.demotion && unpromoted != id)
            .then(|| change(template.demoting(ruleset[unpromoted].role), None));
        promotion.into_iter().chain(demotion).collect()
    }

    /// Those of `targets` on which the piece from `from` may change form.
    #[inline(always)]
    pub fn among(&self, from: usize, targets: B, occupied: B) -> B {
        targets & (self.zone | B::full_if(self.origins.has(from))) & (occupied | self.if_quiet)
    }
}
