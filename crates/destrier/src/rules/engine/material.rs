//! Whether either side can still win with the pieces that are left.
//!
//! Material is insufficient only with a proof, which comes from the rules and not from a list of
//! endgames. It lets each piece stand anywhere in its [territory](Territory), or be captured, and
//! asks whether any such arrangement is a win. That is more than can arise in play, so a dead
//! position may go unnoticed, but a live one is never called dead.

use super::bitboard::Bitboard;
use super::piece_tables::Territory;
use super::reach::Reach;
use super::state::State;
use super::tables::Engine;
use crate::Side;
use crate::rules::cell::Cell;
use crate::rules::moves::Wing;
use crate::rules::outcome::Verdict;
use crate::rules::settings::TieBreak;
use crate::rules::special::{Goal, SpecialRule};

/// After so many looks at a piece the proof is given up, and play goes on.
const MAX_LOOKS: usize = 300_000;

pub(super) fn is_insufficient<B: Bitboard>(engine: &Engine<B>, state: &State<B>) -> bool {
    let ruleset = &engine.ruleset;
    // The proof does not follow promotion, en passant or a king's leap.
    if state.of(engine.promoting_or_double_stepping).any()
        || state.info.leap_rights != 0
        || castling_leaves_territory(engine, state)
    {
        return false;
    }
    // A position that lacks a king is a teaching position, and no game to be called off.
    let is_pseudo_royal = ruleset.rules.extinction.pseudo_royal;
    let lacks_king = Side::BOTH.iter().any(|&side| !engine.potential_royals(state, side).any());
    if lacks_king && (is_pseudo_royal || !engine.kings.is_empty()) {
        return false;
    }
    // The proof takes it that royal pieces are never captured, which such a set-up allows.
    if is_pseudo_royal && engine.checked(state, !state.info.turn).any() {
        return false;
    }
    let mut proof = Proof::new(engine, state);
    let can_win_by_mate =
        proof.matters(ruleset.rules.checkmate) && proof.can_trap_a_king(Trap::Mate);
    !can_win_by_mate && !ruleset.special.iter().any(|&rule| proof.can_win_by(rule))
}

/// Whether castling can take a piece to a square that its own moves could not.
fn castling_leaves_territory<B: Bitboard>(engine: &Engine<B>, state: &State<B>) -> bool {
    let leaves =
        |from: usize, to: usize| !engine.piece(state.cell(from)).territory(from).stands_on.has(to);
    engine.castling_rights(state).into_iter().enumerate().any(|(right, pair)| {
        let target = usize::from(engine.castle(state, right).king_target);
        pair.is_some_and(|(king, rook)| {
            leaves(king, target) || leaves(rook, Wing::toward((king, rook)).rook_target(target))
        })
    })
}

/// A piece on the board.
#[derive(Clone, Copy)]
struct Unit<B> {
    piece: Cell,
    territory: Territory<B>,
    /// Whether it is royal or pseudo-royal now, and whether it can ever be.
    is_royal: bool,
    can_be_royal: bool,
}

/// What the other pieces are to do to one piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trap {
    /// Attack it.
    Check,
    /// Attack it, and take all its flights.
    Mate,
    /// Take all its flights.
    Stalemate,
}

/// A piece that is to be trapped on one square.
#[derive(Clone, Copy)]
struct Victim<B> {
    unit: Unit<B>,
    square: usize,
    /// Where no royal enemy can stand meanwhile.
    barred: B,
}

struct Proof<'a, B: Bitboard> {
    engine: &'a Engine<B>,
    state: &'a State<B>,
    units: Vec<Unit<B>>,
    looks: usize,
}

impl<'a, B: Bitboard> Proof<'a, B> {
    fn new(engine: &'a Engine<B>, state: &'a State<B>) -> Self {
        let mut units = Vec::new();
        for side in Side::BOTH {
            let (royals, potential_royals) =
                (engine.royals(state, side), engine.potential_royals(state, side));
            units.extend(state.side(side).squares().map(|square| {
                let piece = state.cell(square);
                let mut territory = engine.piece(piece).territory(square);
                territory.stands_on &= !state.walls;
                Unit {
                    piece,
                    territory,
                    is_royal: royals.has(square),
                    can_be_royal: potential_royals.has(square),
                }
            }));
        }
        Self { engine, state, units, looks: 0 }
    }

    /// Whether `rule` may yet give the game a result that a draw would not.
    fn can_win_by(&mut self, rule: SpecialRule) -> bool {
        let (engine, state) = (self.engine, self.state);
        let (rules, lists) = (&engine.ruleset.rules, &engine.ruleset.lists);
        match rule {
            SpecialRule::CheckedKingStays => {
                self.matters(rules.checkmate) && self.can_trap_a_king(Trap::Check)
            }
            SpecialRule::Blast
            | SpecialRule::Petrification
            | SpecialRule::PerpetualChase
            | SpecialRule::TieBreak(TieBreak::MorePieces | TieBreak::JanggiPoints) => {
                self.can_capture()
            }
            // The proof knows only the pieces on the board.
            SpecialRule::Hands => {
                let drops = &rules.drops;
                drops.free
                    || drops.two_boards
                    || Side::BOTH.iter().any(|&side| state.holds_any(side))
                    || (engine.captures_to_hand && self.can_capture())
            }
            SpecialRule::Gates => state.variant_info.gates != [0; 2],
            SpecialRule::KingLeaps => state.info.leap_rights != 0,
            // It does not follow these at all.
            SpecialRule::Walls
            | SpecialRule::MoveRepetition
            | SpecialRule::Goal(Goal::Castling) => true,
            SpecialRule::Goal(Goal::Extinction) => {
                rules.extinction.verdict.is_some_and(|verdict| self.matters(verdict))
                    && self.can_die_out()
            }
            SpecialRule::Goal(Goal::Flag) => {
                self.units.iter().any(|Unit { piece, territory, .. }| {
                    lists.side(piece.side()).flag.has(piece.piece_type())
                        && (territory.stands_on & engine.side(piece.side()).flag_region).any()
                })
            }
            SpecialRule::Goal(Goal::CheckCount) | SpecialRule::PerpetualCheck => {
                // The last check may have been given already, or the repetition be under way.
                engine.checked(state, state.info.turn).any() || self.can_trap_a_king(Trap::Check)
            }
            SpecialRule::Goal(Goal::Connection) => Side::BOTH.iter().any(|&side| {
                let (rule, [one, other]) = (&rules.connect, engine.side(side).connect_regions);
                let count = (state.of(lists.connect) & state.side(side)).count();
                let needed = [
                    rule.length,
                    rule.collinear,
                    rule.block * rule.block,
                    usize::from(one.any() && other.any()),
                ];
                needed.iter().any(|needed| (1..=count).contains(needed))
            }),
            SpecialRule::DecisiveStalemate => {
                Side::BOTH.into_iter().any(|side| self.can_be_stalemated(side))
            }
            SpecialRule::DecisiveRepetition => true,
            // The draw goes to the same side whenever it comes, so it can go there now.
            SpecialRule::TieBreak(TieBreak::Side(_)) => false,
            // These draw, or give the tie-break's result. A side in bikjang can always pass.
            SpecialRule::Goal(Goal::Passes | Goal::FullBoard)
            | SpecialRule::Passing
            | SpecialRule::Counting => false,
            SpecialRule::Bikjang => !Side::BOTH.iter().all(|&side| rules.may_pass(side)),
            // A knight's mate is lost, whatever a mate is worth.
            SpecialRule::ShatarMates => self.can_trap_a_king(Trap::Mate),
            // No piece is in hand, or `Hands` has said yes.
            SpecialRule::MustDrop | SpecialRule::NoDropChecks | SpecialRule::NoPawnDropMates => {
                false
            }
            // These win nothing themselves. The methods below allow for each of them.
            SpecialRule::MutualImmunity
            | SpecialRule::FacingKings
            | SpecialRule::NoChecks
            | SpecialRule::PseudoRoyal
            | SpecialRule::Mobility
            | SpecialRule::NoDeadEnds
            | SpecialRule::UnforeseenHurdles
            | SpecialRule::DrawnCheckmate => false,
            // Nothing that can promote is left. A forced capture is a move, so it rules out mate.
            SpecialRule::PromotionToKing
            | SpecialRule::Demotion
            | SpecialRule::SittuyinPromotion
            | SpecialRule::MustCapture => false,
        }
    }

    fn can_capture(&self) -> bool {
        self.units.iter().any(|unit| self.can_be_captured(unit))
    }

    fn can_be_captured(&self, prey: &Unit<B>) -> bool {
        let ruleset = &self.engine.ruleset;
        let (id, has_blasts) = (prey.piece.piece_type(), ruleset.rules.blast);
        // Pieces that survive blasts can capture, and be captured, beside a pseudo-royal piece.
        let royals_are_safe = !has_blasts || ruleset.lists.blast_immune.is_empty();
        let captures_it = |hunter: &Unit<B>| {
            let is_immune = ruleset.lists.mutually_immune.has(id)
                && ruleset[id].family.has(hunter.piece.piece_type());
            let would_blow_up = has_blasts && royals_are_safe && hunter.is_royal;
            hunter.piece.side() != prey.piece.side()
                && (hunter.territory.attacks & prey.territory.stands_on).any()
                && !(is_immune || would_blow_up)
        };
        !(prey.is_royal && royals_are_safe) && self.units.iter().any(captures_it)
    }

    fn can_die_out(&self) -> bool {
        let (ruleset, state) = (&self.engine.ruleset, self.state);
        let rule = &ruleset.rules.extinction;
        // A side that has run out may have one more move, in which it cannot draw level.
        let has_run_out = |side: Side| {
            ruleset.extinction_groups.iter().any(|&types| {
                let count = |side| (state.of(types) & state.side(side)).count();
                count(side) <= rule.count && count(!side) >= rule.opponent_count
            })
        };
        let is_counted = |unit: &&Unit<B>| ruleset.lists.extinction.has(unit.piece.piece_type());
        Side::BOTH.into_iter().any(has_run_out)
            || self.units.iter().filter(is_counted).any(|unit| self.can_be_captured(unit))
    }

    /// Whether an ending with this verdict differs from the draw. With a tie-break even a drawn
    /// checkmate or goal does, since the tie-break does not apply to those.
    fn matters(&self, verdict: Verdict) -> bool {
        verdict != Verdict::Draw || self.engine.ruleset.rules.tie_break.is_some()
    }

    fn can_trap_a_king(&mut self, trap: Trap) -> bool {
        (0..self.units.len()).any(|index| {
            let unit = self.units[index];
            let may_be_checked = self.engine.ruleset.rules.checks_allowed
                || !self.engine.kings.has(unit.piece.piece_type());
            // Where a side has several kings, any check may be mate: a flight by one may expose another.
            let trap = if self.has_several_kings(unit.piece.side()) { Trap::Check } else { trap };
            unit.can_be_royal && may_be_checked && self.can_trap(index, trap)
        })
    }

    /// A side always has a move if one piece of it can neither be captured nor be shut in. Where
    /// there is a king, any other piece may be pinned, so only the king will do.
    fn can_be_stalemated(&mut self, side: Side) -> bool {
        if self.has_several_kings(side) || !self.engine.ruleset.rules.checks_allowed {
            return true;
        }
        let has_king = self.engine.potential_royals(self.state, side).any();
        (0..self.units.len()).all(|index| {
            let unit = self.units[index];
            unit.piece.side() != side
                || (has_king && !unit.can_be_royal)
                || self.can_be_captured(&unit)
                || self.can_trap(index, Trap::Stalemate)
        })
    }

    fn has_several_kings(&self, side: Side) -> bool {
        self.engine.potential_royals(self.state, side).several()
    }

    /// Whether the other pieces can trap one unit on some square.
    fn can_trap(&mut self, index: usize, trap: Trap) -> bool {
        let (engine, mut others) = (self.engine, self.units.clone());
        let unit = others.swap_remove(index);
        unit.territory.stands_on.squares().any(|square| {
            let uncovered = match trap {
                Trap::Check => B::bit(square),
                Trap::Mate => self.flights(unit.piece, square) | B::bit(square),
                Trap::Stalemate => self.flights(unit.piece, square),
            };
            // The enemy has just moved, so its king is not in check. With blasts it may stand next
            // to the victim, but then there is no check either way.
            let barred = match engine.ruleset.rules.blast {
                true => engine.board.neighbours[square] & B::full_if(trap != Trap::Stalemate),
                false => self.sure_steps(unit.piece, square).captures,
            };
            self.can_cover(Victim { unit, square, barred }, uncovered, B::bit(square), &mut others)
        })
    }

    /// Squares to which `piece` can move from `from` if they are empty.
    fn flights(&self, piece: Cell, from: usize) -> B {
        self.sure_steps(piece, from).moves & !self.state.walls & !self.engine.piece(piece).dead_ends
    }

    /// The first jump of each leap and ride, which nothing on another square can stop.
    fn sure_steps(&self, piece: Cell, from: usize) -> Reach<B> {
        let (board, tables) = (&self.engine.board, self.engine.piece(piece));
        let mut reach = Reach::NONE;
        for movement in tables.movements.iter().filter(|movement| movement.path.is_plain()) {
            let first = movement
                .ways_from(board.size, board.places[from])
                .filter(|(way, _)| way.jumps() == 1);
            reach.add(Reach::uses_of(movement), B::of(first.map(|(_, to)| to)) & tables.region);
        }
        reach
    }

    /// Whether some of `free` can be placed so that each of `uncovered` is taken from the victim.
    /// `occupied` are the squares of the pieces that have been placed.
    fn can_cover(
        &mut self,
        victim: Victim<B>,
        uncovered: B,
        occupied: B,
        free: &mut [Unit<B>],
    ) -> bool {
        self.looks += 1 + free.len();
        if self.looks > MAX_LOOKS {
            return true;
        }
        // Starting with the square that the fewest pieces can cover keeps the search small.
        let helpers = |&square: &usize| {
            free.iter().filter(|unit| self.origins(victim, unit, square).any()).count()
        };
        let Some(square) = uncovered.squares().min_by_key(helpers) else { return true };
        (0..free.len()).any(|index| {
            free.swap(0, index);
            let (unit, rest) = free.split_first_mut().expect("it has this index");
            let is_covered = self.origins(victim, unit, square).squares().any(|origin| {
                let mut left = uncovered & !self.covered(victim, unit, origin);
                // Without a king nothing is pinned, so a friend that blocks the victim must itself be blocked.
                if !victim.unit.can_be_royal && unit.piece.side() == victim.unit.piece.side() {
                    left |= self.flights(unit.piece, origin) & !occupied;
                }
                self.can_cover(victim, left, occupied | B::bit(origin), rest)
            });
            free.swap(0, index);
            is_covered
        })
    }

    /// Where `unit` can stand to take `square` from the victim: on it, or attacking it.
    fn origins(&self, victim: Victim<B>, unit: &Unit<B>, square: usize) -> B {
        let engine = self.engine;
        let mut origins = B::bit(square);
        if Self::attacks_matter(victim, unit) {
            origins |=
                engine.side(unit.piece.side()).attacks.origins(unit.piece.piece_type(), square);
            origins &= !self.harmless_to(unit, square);
            origins |= self.faced_from(victim, unit, square) & B::full_if(square != victim.square);
        }
        if unit.is_royal && unit.piece.side() != victim.unit.piece.side() {
            origins &= !victim.barred;
        }
        origins & unit.territory.stands_on & !B::bit(victim.square)
    }

    /// The squares that `unit` takes from the victim when it stands on `origin`.
    fn covered(&self, victim: Victim<B>, unit: &Unit<B>, origin: usize) -> B {
        let mut covered = B::bit(origin);
        if Self::attacks_matter(victim, unit) {
            covered |= self.engine.piece(unit.piece).widest_reach(origin).captures
                & !self.harmless_to(unit, origin);
            // The kings never face each other after a legal move, so that is no check.
            covered |= self.faced_from(victim, unit, origin) & !B::bit(victim.square);
        }
        covered
    }

    fn attacks_matter(victim: Victim<B>, unit: &Unit<B>) -> bool {
        victim.unit.can_be_royal && unit.piece.side() != victim.unit.piece.side()
    }

    /// With blasts, two pseudo-royal pieces on `square` and on one of these cannot hurt each other.
    fn harmless_to(&self, unit: &Unit<B>, square: usize) -> B {
        self.engine.board.neighbours[square]
            & B::full_if(self.engine.ruleset.rules.blast && unit.is_royal)
    }

    /// The squares that face `square`, if `unit` and the victim are kings that must not.
    fn faced_from(&self, victim: Victim<B>, unit: &Unit<B>, square: usize) -> B {
        let engine = self.engine;
        let are_kings =
            [victim.unit, *unit].iter().all(|unit| engine.kings.has(unit.piece.piece_type()));
        engine.board.file_and_rank(square)
            & B::full_if(are_kings && engine.ruleset.rules.facing_kings_illegal)
    }
}
