//! All the tables of one variant, which are built when it loads.

use std::sync::Arc;

use super::attack_tables::AttackTables;
use super::bitboard::Bitboard;
use super::board_masks::{BoardMasks, Stencil};
use super::castle::{Castle, Castles};
use super::drop_tables::DropTable;
use super::groups::Groups;
use super::piece_tables::PieceTables;
use super::state::State;
use crate::rules::cell::{Cell, TypeSet};
use crate::rules::definition::Nature;
use crate::rules::movement::Movement;
use crate::rules::moves::Move;
use crate::rules::ruleset::Ruleset;
use crate::rules::setup::{CastlingRights, Setup};
use crate::rules::special::{Goal, SpecialRule, Switch, Trial};
use crate::{Error, Result, Side};

/// The most memory that one variant's tables may take.
const MAX_TABLE_BYTES: usize = 512 << 20;

/// The move generator of one variant. The other files of this folder give it its methods.
pub(in crate::rules) struct Engine<B: Bitboard> {
    pub(super) ruleset: Arc<Ruleset>,
    pub(super) board: BoardMasks<B>,
    pub(super) sides: [SideTables<B>; 2],
    pub(super) castles: Castles<B>,
    /// By displacement: the squares that a direct attack passes, seen from the attacker.
    pub(super) usual_between: Vec<Stencil<B>>,
    // What follows is derived from the rules, so that each costs one test where it does not apply.
    pub(super) kings: TypeSet,
    pub(super) trial: Trial,
    pub(super) janggi_cannons: TypeSet,
    /// Whether some position needs more than the generator: a trial of its moves, or walls or
    /// gated pieces for them.
    pub(super) needs_more_than_masks: bool,
    /// Whether a side may have to capture or to drop, or may pass only if it must.
    pub(super) has_duties: bool,
    /// Whether there are drops, passes, or moves of pieces that have not moved yet.
    pub(super) has_extra_moves: bool,
    /// Whether pieces can be in a hand or come from one, which free drops count as.
    pub(super) uses_hands: bool,
    pub(super) goals: Vec<Goal>,
    /// Whether a move does more than move pieces: one of the next three holds.
    pub(super) changes_more_than_board: bool,
    pub(super) captures_to_hand: bool,
    pub(super) marks_promoted_pawns: bool,
    /// Whether `side_effects.rs` has anything to do.
    pub(super) has_side_effects: bool,
    /// Whether there are indirect attacks, or kings may not face each other.
    pub(super) has_indirect_attacks: bool,
    /// Whether an attack that passes a square would also have reached it. Hoppers, lame leapers and
    /// confined pieces break this.
    pub(super) attacks_reach_what_they_pass: bool,
    /// The types that promote, or that have a first move and so can be captured en passant.
    pub(super) promoting_or_double_stepping: TypeSet,
}

pub(super) struct SideTables<B: Bitboard> {
    /// By type.
    pub pieces: Vec<PieceTables<B>>,
    pub groups: Groups<B>,
    pub attacks: AttackTables<B>,
    pub drops: Vec<DropTable<B>>,
    pub wall_region: B,
    pub connect_regions: [B; 2],
    /// The first square of the rank on which it castles and has its gates.
    pub home: usize,
    pub promotion_region: B,
    pub en_passant_region: B,
    pub flag_region: B,
    pub en_passant_capturers: TypeSet,
    /// The types whose quiet moves reset the halfmove clock: always, or unless they could move back.
    pub always_reset_clock: TypeSet,
    pub may_reset_clock: TypeSet,
    /// The types that only advance, and that nothing promotes to. None does if the ranks wrap.
    pub one_way: TypeSet,
}

impl<B: Bitboard> Engine<B> {
    pub(super) fn new(ruleset: &Arc<Ruleset>) -> Result<Self> {
        let movements: [Vec<Vec<Movement>>; 2] = Side::BOTH.map(|side| {
            ruleset.type_ids().map(|id| Movement::all(ruleset, Cell::new(id, side))).collect()
        });
        let all_movements = || movements.iter().flatten().flatten();
        let size = ruleset.rules.size;
        let bitboards: usize =
            all_movements().map(|it| PieceTables::<B>::bitboards_per_square(it, size)).sum();
        if (bitboards * size_of::<B>()).saturating_mul(size_of::<B::Cells>()) > MAX_TABLE_BYTES {
            return Err(Error::limit("the pieces' tables are past the limit of 512 MiB")
                .with_help("give the pieces fewer directions to ride in, or use a smaller board"));
        }
        all_movements().try_for_each(|movement| movement.check_first_move(size))?;
        let has = |rule| ruleset.special.contains(&rule);
        let attacks_reach_what_they_pass = !has(SpecialRule::Mobility)
            && all_movements()
                .all(|it| !it.captures || (it.path.is_plain() && it.landings.is_none()));

        let board = BoardMasks::new(size);
        let mut usual_between = vec![None; board.displacements()];
        let [white, black] = movements;
        let sides = [(Side::White, white), (Side::Black, black)].map(|(side, movements)| {
            SideTables::new(ruleset, &board, side, movements, &mut usual_between)
        });
        let promotes_or_double_steps = |piece: &PieceTables<B>| {
            piece.promotions.is_some()
                || !piece.form_changes.is_empty()
                || piece.movements.iter().any(|movement| movement.is_first_move)
        };
        let goal = |rule: &SpecialRule| {
            if let SpecialRule::Goal(goal) = *rule { Some(goal) } else { None }
        };
        let rules = &ruleset.rules;
        let needs = |switch| ruleset.special.iter().any(|it| it.switches(rules).contains(&switch));
        let trial = ruleset.special.iter().map(|rule| rule.trial()).max().unwrap_or(Trial::Never);
        let has_side_effects = needs(Switch::SideEffects);
        Ok(Self {
            ruleset: Arc::clone(ruleset),
            castles: Castles::new(ruleset),
            usual_between: usual_between
                .into_iter()
                .map(|way| way.unwrap_or(Stencil::EMPTY))
                .collect(),
            kings: ruleset.kings,
            trial,
            janggi_cannons: ruleset.of_nature(&[Nature::JanggiCannon]),
            needs_more_than_masks: trial != Trial::Never || needs(Switch::Dispatch),
            has_duties: needs(Switch::Duties),
            has_extra_moves: needs(Switch::ExtraMoves),
            uses_hands: has(SpecialRule::Hands) || rules.captures_to_hand(),
            goals: ruleset.special.iter().filter_map(goal).collect(),
            changes_more_than_board: has_side_effects
                || rules.captures_to_hand()
                || rules.marks_promoted_pawns(),
            captures_to_hand: rules.captures_to_hand(),
            marks_promoted_pawns: rules.marks_promoted_pawns(),
            has_side_effects,
            has_indirect_attacks: has(SpecialRule::FacingKings)
                || sides.iter().any(|side| !side.attacks.indirect.is_empty()),
            attacks_reach_what_they_pass,
            promoting_or_double_stepping: ruleset
                .type_ids()
                .filter(|id| {
                    sides.iter().any(|side| promotes_or_double_steps(&side.pieces[id.index()]))
                })
                .collect(),
            board,
            sides,
        })
    }

    pub(super) fn state(&self, setup: &Setup) -> State<B> {
        State::new(setup, &self.castles)
    }

    #[inline(always)]
    pub(super) fn side(&self, side: Side) -> &SideTables<B> {
        &self.sides[side as usize]
    }

    #[inline(always)]
    pub(super) fn piece(&self, piece: Cell) -> &PieceTables<B> {
        &self.side(piece.side()).pieces[piece.piece_type().index()]
    }

    /// How a right castles, whether or not it has been lost.
    #[inline(always)]
    pub(super) fn castle(&self, state: &State<B>, right: usize) -> &Castle<B> {
        self.castles.get(state.castles[right % 4])
    }

    pub fn castling_rights(&self, state: &State<B>) -> CastlingRights {
        std::array::from_fn(|right| {
            let castle = self.castle(state, right);
            (state.info.castling_rights >> right & 1 != 0)
                .then_some((castle.king.into(), castle.rook.into()))
        })
    }

    /// Whether no position from before `played` can ever stand again.
    pub fn is_irreversible(&self, played: Move) -> bool {
        let rules = &self.ruleset.rules;
        let pieces_come_back = self.captures_to_hand || (rules.drops.allowed && rules.drops.free);
        let one_way = self.side(played.side()).one_way.has(played.piece().piece_type());
        !pieces_come_back
            && (played.is_capture() || (played.is_normal() && one_way && !rules.demotion))
    }
}

impl<B: Bitboard> SideTables<B> {
    fn new(
        ruleset: &Ruleset,
        board: &BoardMasks<B>,
        side: Side,
        movements: Vec<Vec<Movement>>,
        usual_between: &mut [Option<Stencil<B>>],
    ) -> Self {
        let (regions, lists) = (ruleset.rules.regions(side), ruleset.lists.side(side));
        let tables =
            |(id, movements)| PieceTables::new(ruleset, board, Cell::new(id, side), movements);
        let pieces: Vec<PieceTables<B>> = ruleset.type_ids().zip(movements).map(tables).collect();
        let advancing: TypeSet = ruleset
            .type_ids()
            .filter(|id| {
                pieces[id.index()].movements.iter().all(|movement| movement.advance(side) > 0)
            })
            .collect();
        let promoted_to = lists.promotions
            | ruleset.type_ids().filter_map(|id| ruleset[id].promoted_form).collect();
        Self {
            groups: Groups::new(board, &pieces, ruleset.kings),
            attacks: AttackTables::new(board, &pieces, usual_between),
            drops: DropTable::all(ruleset, board, &pieces),
            wall_region: board.set(&regions.wall),
            connect_regions: regions.connect.each_ref().map(|region| board.set(region)),
            home: board
                .size
                .at(0, board.size.rank_for(side, ruleset.rules.castling.rank).unwrap_or(0)),
            promotion_region: board.set(&regions.promotion),
            en_passant_region: board.set(&regions.en_passant),
            flag_region: board.set(&regions.flag),
            en_passant_capturers: lists.en_passant_capturers,
            always_reset_clock: lists
                .clock_resetters
                .iter()
                .filter(|&id| advancing.has(id))
                .collect(),
            may_reset_clock: lists
                .clock_resetters
                .iter()
                .filter(|&id| !advancing.has(id))
                .collect(),
            one_way: advancing
                .iter()
                .filter(|&id| !promoted_to.has(id) && !board.size.wrap.joins_ranks())
                .collect(),
            pieces,
        }
    }
}
