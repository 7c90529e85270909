//! Whether the game is over, and what makes two positions the same.

use super::generate::Scope;
use super::{Bits, Engine, Found, Pattern, State};
use crate::piece::Piece;
use crate::rules::definition::TieBreak;
use crate::rules::{Ending, MoveKind, Outcome, Verdict};
use crate::{Shade, Side};

impl<B: Bits> Engine<B> {
    pub fn outcome(&self, state: &State<B>) -> Option<Outcome> {
        let (rules, us) = (&self.army.rules, state.meta.turn);
        if let Some(outcome) = self.sudden_end(state) {
            return Some(outcome);
        }
        let draw = |ending| Outcome::new(ending, us, Verdict::Draw);
        let moves_without_progress = state.meta.clock as usize / 2;
        let mut moves = Vec::with_capacity(96);
        self.list(state, &mut moves);
        let outcome = if moves.is_empty() {
            if self.checked(state, us).any() {
                return Some(Outcome::new(Ending::Checkmate, us, rules.checkmate));
            } else if rules.stalemate_by_count {
                let fewer = state.sides[1].count().cmp(&state.sides[0].count());
                Outcome::by_order(Ending::Stalemate, fewer, rules.stalemate)
            } else {
                Outcome::new(Ending::Stalemate, us, rules.stalemate)
            }
        } else if self.lacks_material(state) {
            draw(Ending::InsufficientMaterial)
        } else if rules.move_limit == 50 && moves_without_progress >= 75 {
            draw(Ending::SeventyFiveMoves)
        } else if rules.move_limit > 0 && moves_without_progress >= rules.move_limit {
            draw(Ending::MoveLimit)
        } else {
            return None;
        };
        Some(self.break_tie(state, outcome))
    }

    /// Gives a drawn game to a side, if the variant does that.
    pub fn break_tie(&self, state: &State<B>, outcome: Outcome) -> Outcome {
        match self.army.rules.tie_break.filter(|_| outcome.winner().is_none()) {
            None => outcome,
            Some(TieBreak::Side(side)) => Outcome::new(outcome.ending(), side, Verdict::Win),
            Some(TieBreak::MorePieces) => {
                let more = state.sides[0].count().cmp(&state.sides[1].count());
                Outcome::by_order(outcome.ending(), more, Verdict::Win)
            }
        }
    }

    /// The end that leaves no legal move, if a goal of the variant's own has been reached.
    #[inline(never)]
    pub fn sudden_end(&self, state: &State<B>) -> Option<Outcome> {
        let (rules, them) = (&self.army.rules, !state.meta.turn);
        let out_of_checks = rules.counts_checks && state.meta.checks[them as usize] == 0;
        self.extinction(state)
            .or_else(|| self.flag(state))
            .or_else(|| out_of_checks.then(|| Outcome::new(Ending::CheckCount, them, Verdict::Win)))
            .or_else(|| self.connection(state))
    }

    #[inline(always)]
    fn extinction(&self, state: &State<B>) -> Option<Outcome> {
        let (rules, us) = (&self.army.rules, state.meta.turn);
        let rule = &rules.extinction;
        // Pseudo-royal pieces are mated, not captured; only a blast removes them.
        let verdict = rule.verdict.filter(|_| !rule.pseudo_royal || rules.blast)?;
        let mut extinct = None;
        for &kinds in &self.endangered {
            let group = state.of(kinds);
            let (ours, theirs) =
                ((group & state.side(us)).count(), (group & state.side(!us)).count());
            if theirs <= rule.count && ours >= rule.opponent_count {
                return Some(Outcome::new(Ending::Extinction, !us, verdict));
            }
            if ours <= rule.count && theirs >= rule.opponent_count + usize::from(rule.claim) {
                extinct = Some(Outcome::new(Ending::Extinction, us, verdict));
            }
        }
        extinct
    }

    #[inline(always)]
    fn flag(&self, state: &State<B>) -> Option<Outcome> {
        let on_goal = |side: Side| self.sides[side as usize].flag_region & state.side(side);
        if (on_goal(Side::White) | on_goal(Side::Black)).any() { self.race(state) } else { None }
    }

    fn race(&self, state: &State<B>) -> Option<Outcome> {
        let (rule, us) = (&self.army.rules.flag, state.meta.turn);
        let king_races = |side: Side| self.sides[side as usize].flag_pieces == self.royal;
        let (we_are_there, they_are_there) = (self.has_flag(state, us), self.has_flag(state, !us));
        if we_are_there && (rule.reply || rule.safe) {
            // Black's king draws by arriving one move after White's.
            let can_tie = if rule.reply { us == Side::White && king_races(!us) } else { true };
            let verdict = if can_tie && they_are_there { Verdict::Draw } else { Verdict::Win };
            return Some(Outcome::new(Ending::Flag, us, verdict));
        }
        let we_may_reply = match (rule.reply, king_races(us)) {
            (false, _) => false,
            (true, false) => !rule.safe,
            (true, true) => they_are_there && us == Side::Black && self.king_can_arrive(state),
        };
        (they_are_there && !we_may_reply).then(|| Outcome::new(Ending::Flag, us, Verdict::Loss))
    }

    fn has_flag(&self, state: &State<B>, side: Side) -> bool {
        let (rule, own) = (&self.army.rules.flag, &self.sides[side as usize]);
        let arrived = own.flag_region & state.of(own.flag_pieces) & state.side(side);
        let is_full = !(own.flag_region & !state.occupied()).any();
        let must_be_safe =
            rule.safe && (!rule.reply || side != state.meta.turn) && arrived.count() == rule.count;
        let is_attacked = |square| self.attackers(state, square, !side, state.occupied()).any();
        arrived.any()
            && (arrived.count() >= rule.count || (rule.blocked_win && is_full))
            && !(must_be_safe && arrived.squares().any(is_attacked))
    }

    fn king_can_arrive(&self, state: &State<B>) -> bool {
        let us = state.meta.turn;
        let (origins, targets) = (state.of(self.royal), self.sides[us as usize].flag_region);
        let scope = Scope { origins, targets, castling: false, ..Scope::everything(state) };
        !self.attacked_kings(state, us).any() && !self.legal_by_trial(state, scope).is_empty()
    }

    #[inline(always)]
    fn connection(&self, state: &State<B>) -> Option<Outcome> {
        let (rule, them) = (&self.army.rules.connect, !state.meta.turn);
        (rule.length > 0 && self.has_row(state, them))
            .then(|| Outcome::new(Ending::Connection, them, rule.verdict))
    }

    fn has_row(&self, state: &State<B>, side: Side) -> bool {
        let (rule, layout) = (&self.army.rules.connect, &self.layout);
        let pieces = state.of(self.army.kinds_in(rule.pieces)) & state.side(side);
        let lines = [(rule.horizontal, 1, 0), (rule.vertical, 0, 1)];
        let lines = lines.into_iter().chain([(rule.diagonal, 1, 1), (rule.diagonal, 1, -1)]);
        lines.filter(|line| line.0).any(|(_, dx, dy)| {
            pieces.squares().any(|start| {
                let nth = |n: isize| layout.grid.beside(layout.places[start], (n * dx, n * dy));
                (0..).take(rule.length).all(|n| nth(n).is_some_and(|square| pieces.has(square)))
            })
        })
    }

    /// Whether two orthodox kings have at most one knight between them, or bishops of one shade, in
    /// a variant that only mate can win.
    fn lacks_material(&self, state: &State<B>) -> bool {
        let (rules, kings) = (&self.army.rules, state.of(self.royal));
        let others = (state.sides[0] | state.sides[1]) ^ kings;
        let square = |index| self.layout.grid.square(index);
        let on = |shade: Shade| others.squares().any(|index| square(index).shade() == shade);
        let all_are = |pieces: B, betza: &str| {
            let cells = || pieces.squares().map(|index| state.cell(index));
            let piece = Piece::from_betza(betza);
            cells().all(|cell| piece.as_ref() == Ok(self.army.type_in(cell).piece()))
                && cells().all(|cell| self.mover(cell).becomes().next().is_none())
        };
        let is_one_shade = !(on(Shade::Dark) && on(Shade::Light));
        is_one_shade
            && !self.has_sudden_ends
            && !rules.facing_kings_illegal
            && !rules.extinction.pseudo_royal
            && !state.walls.any()
            && (rules.stalemate, rules.repetition) == (Verdict::Draw, Verdict::Draw)
            && rules.tie_break.is_none()
            && rules.sides.iter().all(|side| side.mobility.is_empty())
            && rules.grid.files.min(rules.grid.ranks) >= 4
            && state.sides.iter().all(|&side| (side & kings).count() == 1)
            && (all_are(others, "B") || (!others.several() && all_are(others, "N")))
            && all_are(kings, "K")
    }

    /// The squares on which a capture en passant is legal.
    pub fn en_passant_targets(&self, state: &State<B>) -> B {
        let kinds = self.sides[state.meta.turn as usize].en_passant_capturers;
        B::of(self.passed(state).squares().filter(|&target| {
            let pattern = Pattern { kinds, target: Some(target), castling: false, ..Pattern::ANY };
            let mut found = Found::new();
            self.find(state, pattern, &mut found);
            found.iter().any(|found| found.kind() == MoveKind::EnPassant)
        }))
    }

    pub fn key(&self, state: &State<B>) -> u64 {
        let meta = state.meta;
        let rooks = B::of(state.castling_rights().into_iter().flatten().map(|(_, rook)| rook));
        let sets = [state.sides[0], state.walls, rooks, self.en_passant_targets(state)];
        let words =
            sets.iter().chain(&state.kinds[..self.army.types.len()]).flat_map(|set| set.words());
        let first = u32::from_le_bytes([meta.turn as u8, meta.checks[0], meta.checks[1], 1]);
        words.fold(scramble(first.into()), |key, word| scramble(key ^ word))
    }
}

/// A one-to-one map in which every bit of the input bears on every bit of the output.
fn scramble(mut word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    for _ in 0..2 {
        word = (word ^ word >> 32).wrapping_add(ODD).wrapping_mul(ODD);
    }
    word ^ word >> 29
}
