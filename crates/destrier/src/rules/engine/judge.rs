//! What the rules have against a move, found by playing it.

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::processor::multiversioned;
use crate::rules::illegal::Illegal;
use crate::rules::moves::{Move, Tag};
use crate::rules::settings::Walling;
use crate::rules::setup::LastMove;
use crate::rules::special::SpecialRule;

/// Judges one side's pseudo-legal moves in one position.
pub(super) struct Judge<'a, B: Bitboard> {
    engine: &'a Engine<B>,
    before: &'a State<B>,
    /// A copy on which each move is made and unmade.
    after: State<B>,
    /// The pseudo-royal pieces. Which they are is settled before the move.
    ours: B,
    theirs: B,
}

impl<'a, B: Bitboard> Judge<'a, B> {
    #[inline(always)]
    pub fn new(engine: &'a Engine<B>, before: &'a State<B>, side: Side) -> Self {
        let (ours, theirs) =
            (engine.pseudo_royals(before, side), engine.pseudo_royals(before, !side));
        Self { engine, before, after: before.clone(), ours, theirs }
    }

    /// Why a move is illegal, leaving aside forced captures and the end of the game.
    pub fn objection(&mut self, played: Move) -> Option<Illegal> {
        objection(self, played)
    }

    #[inline(never)]
    fn leaves_king_attacked(&mut self, played: Move) -> bool {
        let undo = self.engine.make(&mut self.after, played);
        let is_attacked = self.engine.has_attacked_king(&self.after, played.side());
        self.engine.unmake(&mut self.after, &undo);
        is_attacked
    }

    /// What one rule has against `played`, which has been made.
    #[inline(always)]
    fn breach(&self, rule: SpecialRule, played: Move) -> Option<Illegal> {
        let Self { engine, before, after, .. } = self;
        let (us, id) = (played.side(), played.piece().piece_type());
        match rule {
            SpecialRule::MutualImmunity => {
                let family = engine.ruleset[id].family;
                let takes_its_like = played.is_capture()
                    && engine.ruleset.lists.mutually_immune.has(id)
                    && before.of(family).has(before.info.victim(played));
                takes_its_like.then_some(Illegal::CapturesOwnType)
            }
            SpecialRule::CheckedKingStays if engine.kings.has(id) && played.moves_a_piece() => {
                let checkers = engine.attackers(before, played.origin(), !us, before.occupied());
                (checkers.any() && checkers != B::bit(played.target()))
                    .then_some(Illegal::CheckedKingMoves)
            }
            SpecialRule::CheckedKingStays => None,
            SpecialRule::FacingKings => {
                let faces =
                    |king| engine.faces_a_king(after, king, after.side(!us), after.occupied());
                engine.kings_of(after, us).squares().any(faces).then_some(Illegal::KingsWouldFace)
            }
            SpecialRule::NoChecks => {
                engine.has_attacked_king(after, !us).then_some(Illegal::GivesCheck)
            }
            SpecialRule::NoDropChecks => (played.is_drop() && engine.has_attacked_king(after, !us))
                .then_some(Illegal::DropGivesCheck),
            SpecialRule::SittuyinPromotion => {
                let promotes = played.promotion().is_some_and(|role| !role.is_promoted());
                (promotes && engine.has_attacked_king(after, !us))
                    .then_some(Illegal::PromotionGivesCheck)
            }
            SpecialRule::Bikjang => {
                (played.tag() != Tag::Pass && engine.kings_face(before) && engine.kings_face(after))
                    .then_some(Illegal::KingsStillFace)
            }
            SpecialRule::PseudoRoyal => self.endangers_pseudo_royals(played),
            // The new king is on the board by now, and is tested like any other.
            SpecialRule::PromotionToKing | SpecialRule::UnforeseenHurdles => None,
            // A blast has been played out, and `PseudoRoyal` looks at what it left.
            SpecialRule::Blast | SpecialRule::Petrification => None,
            // These depend on all the other moves, so `duties.rs` applies them.
            SpecialRule::MustCapture | SpecialRule::MustDrop | SpecialRule::Passing => None,
            // Such moves are never generated, except castling, which ignores regions.
            // `why_not_generated` and `why_not_dropped` name the reason.
            SpecialRule::Mobility | SpecialRule::NoDeadEnds | SpecialRule::NoPawnDropMates => None,
            // These add moves, and forbid none.
            SpecialRule::Hands
            | SpecialRule::Gates
            | SpecialRule::Walls
            | SpecialRule::KingLeaps
            | SpecialRule::Demotion => None,
            // These end the game, and forbid no move.
            SpecialRule::Goal(_)
            | SpecialRule::DrawnCheckmate
            | SpecialRule::DecisiveStalemate
            | SpecialRule::DecisiveRepetition
            | SpecialRule::PerpetualCheck
            | SpecialRule::PerpetualChase
            | SpecialRule::MoveRepetition
            | SpecialRule::Counting
            | SpecialRule::ShatarMates
            | SpecialRule::TieBreak(_) => None,
        }
    }

    #[inline(always)]
    fn endangers_pseudo_royals(&self, played: Move) -> Option<Illegal> {
        let Self { engine, before, ref after, theirs, .. } = *self;
        let (us, from, to) = (played.side(), played.origin(), played.target());
        if played.wing().is_some() && self.ours.has(from) {
            let mut vacated = before.occupied() ^ B::bit(from);
            // The king's way is judged with the wall where the move puts it.
            if let Some(wall) = played.wall_square() {
                let is_duck = engine.ruleset.rules.walling == Some(Walling::Duck);
                vacated = (vacated & !(before.walls & B::full_if(is_duck))) | B::bit(wall);
            }
            let mut crossed = (from.min(to)..=from.max(to)).filter(|&at| at != to || at == from);
            if crossed.any(|at| engine.threatens_pseudo_royal(before, at, (!us, theirs), vacated)) {
                return Some(Illegal::CastlesThroughCheck);
            }
        }
        let ours = self.our_pseudo_royals_after(played);
        if (ours & !after.side(us)).any() {
            let is_blast = engine.ruleset.rules.blast;
            return Some(if is_blast {
                Illegal::BlowsUpOwnKing
            } else {
                Illegal::PetrifiesOwnKing
            });
        }
        // A move that destroys one of theirs wins, so it may leave ours in check.
        let wins = (theirs & !after.side(!us)).any();
        (!wins && engine.checked_pseudo_royals(after, us, ours, theirs).any())
            .then_some(Illegal::LeavesCheck)
    }

    /// Where our pseudo-royal pieces stand after `played`, or would if there were no blast.
    #[inline(always)]
    fn our_pseudo_royals_after(&self, played: Move) -> B {
        let (from, to) = (played.origin(), played.target());
        if !played.moves_a_piece() {
            let is_royal = self.engine.ruleset.lists.extinction.has(played.piece().piece_type());
            return self.ours | (B::bit(to) & B::full_if(played.is_drop() && is_royal));
        }
        let (rook_from, rook_to) = played.rook_move().unwrap_or((from, to));
        let carried = |start, end| B::bit(end) & B::full_if(self.ours.has(start));
        let ours = (self.ours & !(B::bit(from) | B::bit(rook_from)))
            | carried(from, to)
            | carried(rook_from, rook_to);
        if played.tag() == Tag::Demotion || played.promotion().is_none_or(|role| role.is_promoted())
        {
            return ours;
        }
        // A pawn that promotes to a pseudo-royal type either joins the last pieces or relieves them.
        let ruleset = &self.engine.ruleset;
        let family = ruleset.type_in(ruleset.arriving(played)).family;
        if !ruleset.extinction_groups.contains(&family) {
            return ours;
        }
        let peers = self.before.of(family) & self.before.side(played.side());
        if peers.count() > ruleset.rules.extinction.count {
            ours & !peers
        } else {
            ours | B::bit(to)
        }
    }
}

multiversioned!(
    fn objection<B: Bitboard>(judge: &mut Judge<'_, B>, played: Move) -> Option<Illegal> {
        let engine = judge.engine;
        let undo = engine.make(&mut judge.after, played);
        let mut found = None;
        for &rule in &engine.ruleset.special {
            found = judge.breach(rule, played);
            if found.is_some() {
                break;
            }
        }
        // A pass in bikjang ends the game, so a check no longer matters.
        let is_over = judge.after.variant_info.last_move == LastMove::PassInBikjang;
        let mut is_in_check =
            found.is_none() && !is_over && engine.has_attacked_king(&judge.after, played.side());
        engine.unmake(&mut judge.after, &undo);
        // A gated piece or a wall comes too late to shield a king.
        if played.has_placement() && found.is_none() && !is_in_check && !engine.kings.is_empty() {
            is_in_check = judge.leaves_king_attacked(played.bare());
        }
        found.or(is_in_check.then_some(Illegal::LeavesCheck))
    }
);
