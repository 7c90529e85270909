//! Writing moves as SAN and UCI.

use super::move_text::PromotionText;
use super::notations::Notation;
use crate::rules::definition::Nature;
use crate::rules::{Matches, Move, MoveFilter, MoveKind, Position, Role};
use crate::{Result, Square};

/// The number of the file whose letter is also the mark of a capture.
const X_FILE: i64 = 24;

/// What may be so of a move, and has to be found out before it is written.
#[derive(Clone, Copy)]
struct Doubts {
    /// Another piece with its letter can go to its target.
    rival: bool,
    /// It gives check.
    check: bool,
}

impl Position {
    /// A legal move in Standard Algebraic Notation: `Nbd2`, `exd6`, `a10=Q+`, `O-O`. A drop is
    /// `N@f3`, gating is `Nf3/H`, a wall follows a comma, and a pass is a move on the spot.
    ///
    /// Where two moves would read the same, a promoted form is written as in FEN: `e8=+P`.
    /// The null move is `--`. A move that is not legal here has no SAN, and comes out as its two
    /// squares.
    pub fn san(&self, played: Move) -> String {
        if played.kind() == MoveKind::Null {
            return "--".to_owned();
        }
        if !self.is_legal(played) {
            return played.squares_text();
        }
        let mut san = String::with_capacity(8);
        self.push_san(played, Doubts { rival: true, check: true }, &mut san);
        san
    }

    /// Appends all [legal moves](Self::legal_moves) to `text` in their order, with a space between
    /// each two. In SAN that saves work, since rivals and checks are sought once for all moves.
    ///
    /// ```
    /// use destrier::notation::Notation;
    /// use destrier::{Position, Variant};
    ///
    /// let (position, mut text) = (Position::from_fen(&Variant::chess(), "8/8/8/8/1k6/8/P7/K7 w")?, String::new());
    /// position.write_legal_moves(Notation::San, &mut text)?;
    /// assert!(text.split(' ').any(|san| san == "a3+"));
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// The notation is not one of this variant.
    pub fn write_legal_moves(&self, notation: Notation, text: &mut String) -> Result<()> {
        notation.check(self.variant())?;
        let (moves, ruleset) = (self.move_list(), self.variant().ruleset());
        if notation != Notation::San {
            let written = moves.iter().map(|&legal| self.write_move(legal, notation));
            *text += &written.collect::<Result<Vec<_>>>()?.join(" ");
            return Ok(());
        }
        let (moves, may_check) = (&moves[..], self.may_check(&moves));
        // For each target, a bit for each letter with which one move ends there, and with which
        // several do. Only those need to be told apart.
        let letters = &mut vec![[0u32; 2]; ruleset.rules.size.squares()][..];
        let bit = |legal: Move| 1 << (ruleset.type_in(legal.piece()).rule.san_letter - b'A');
        for &legal in moves {
            let [one, several] = &mut letters[legal.target()];
            (*one, *several) = (*one | bit(legal), *several | *one & bit(legal));
        }
        for (index, &legal) in moves.iter().enumerate() {
            if index > 0 {
                text.push(' ');
            }
            let rival = letters[legal.target()][1] & bit(legal) != 0;
            self.push_san(legal, Doubts { rival, check: may_check[index] }, text);
        }
        Ok(())
    }

    fn push_san(&self, played: Move, doubts: Doubts, san: &mut String) {
        match played.wing() {
            Some(wing) => *san += ["O-O", "O-O-O"][wing as usize],
            None if played.is_drop() => *san += &self.san_of_drop(played),
            None => self.push_step(played, doubts, san),
        }
        if played.has_placement() {
            if let Some(gated) = played.gated() {
                san.extend(['/', gated.role().letter()]);
                san.extend(played.wing().map(|_| gated.square().to_string()));
            }
            san.extend(played.wall().map(|wall| format!(",{wall}")));
        }
        if doubts.check {
            let after = self.after(played);
            if after.is_check() {
                san.push(if after.count_legal_moves() == 0 { '#' } else { '+' });
            }
        }
    }

    fn san_of_drop(&self, drop: Move) -> String {
        let letter = self.variant().ruleset().type_in(drop.piece()).rule.san_letter;
        let has_letter = |other: &Move| {
            self.variant().ruleset().type_in(other.piece()).rule.san_letter == letter
        };
        let has_rival = || {
            self.find(MoveFilter::dropping(drop.target()))
                .iter()
                .any(|other| *other != drop && has_letter(other))
        };
        match drop.role().is_promoted() && has_rival() {
            true => drop.squares_text(),
            false => format!("{}@{}", char::from(letter), drop.to()),
        }
    }

    fn push_step(&self, played: Move, doubts: Doubts, san: &mut String) {
        let rule = &self.variant().ruleset().type_in(played.piece()).rule;
        let is_pawn = rule.nature == Nature::Pawn;
        if !is_pawn {
            san.push(char::from(rule.san_letter));
        }
        let mut promotion = None;
        if doubts.rival || !played.is_normal() || (is_pawn && played.is_capture()) {
            let rivals = if doubts.rival { self.rivals(played) } else { Matches::new() };
            promotion = played.promotion().map(|role| self.promotion_text(played, role, &rivals));
            self.push_origin(played, &rivals, san);
        }
        if played.is_capture() {
            san.push('x');
        }
        played.to().push_name(san);
        if let Some(promotion) = promotion {
            *san += &format!("={promotion}");
        }
    }

    /// The legal moves with the letter, the target and the placement of `played`, itself included.
    fn rivals(&self, played: Move) -> Matches {
        let ruleset = self.variant().ruleset();
        let types = ruleset.with_san_letter(ruleset.type_in(played.piece()).rule.san_letter);
        let target = Some(played.target());
        let mut rivals =
            self.find(MoveFilter { types, target, castling: false, ..MoveFilter::NO_DROPS });
        let placed = |it: Move| (it.wall_square(), it.gate().map(|(role, _)| role));
        rivals.retain(|&mut rival| placed(rival) == placed(played));
        rivals
    }

    /// Appends as much of the square that `played` starts on as tells it from its `rivals`.
    fn push_origin(&self, played: Move, rivals: &[Move], san: &mut String) {
        let (ruleset, from, promotes) =
            (self.variant().ruleset(), played.from(), played.promotion().is_some());
        let is_pawn = ruleset.type_in(played.piece()).rule.nature == Nature::Pawn;
        let (mut is_alone, mut rank_tells) = (true, true);
        let mut file_tells = from.x() != X_FILE || played.is_capture();
        for rival in rivals {
            // A text without a promotion means a move without one, if there is such a move.
            if rival.origin() != played.origin()
                && rival.promotion().is_some() == promotes
                && (!is_pawn || rival.is_capture() == played.is_capture())
            {
                is_alone = false;
                file_tells &= rival.from().x() != from.x();
                rank_tells &= rival.from().y() != from.y();
            }
        }
        let steps_to_promote = promotes
            && from != played.to()
            && ruleset.promotes_in_place(played.piece().piece_type());
        match () {
            () if steps_to_promote => from.push_name(san),
            () if is_alone && !(is_pawn && played.is_capture()) => {}
            () if file_tells => san.push(Square::file_letter(from.x()).expect("each file has one")),
            () if rank_tells && !is_pawn => *san += itoa::Buffer::new().format(from.y()),
            () => from.push_name(san),
        }
    }

    /// The new piece's letter in SAN, unless that would be read as another of `moves`.
    fn promotion_text(&self, played: Move, role: Role, moves: &[Move]) -> PromotionText {
        let ruleset = self.variant().ruleset();
        let usual = PromotionText::Capital(self.variant()[role].rule.san_letter);
        let own = usual.misfit(ruleset, played);
        let fits_as_well = |&other: &Move| {
            other != played
                && other.origin() == played.origin()
                && usual.misfit(ruleset, other).is_some_and(|misfit| Some(misfit) <= own)
        };
        match (moves.iter().any(fits_as_well), role.is_promoted()) {
            (false, _) => usual,
            (true, true) => PromotionText::Form(role.letter() as u8),
            (true, false) => PromotionText::Small(role.letter() as u8),
        }
    }

    /// A move as the Universal Chess Interface writes it: `g1f3`, `a9a10q`, or `0000` for the null
    /// move. Turning into a promoted form adds `+`, and turning back `-`. As in Fairy-Stockfish, a
    /// drop is `N@f3`, gating is `g1f3h`, and a move with its wall is `a2a3,a3b3`.
    ///
    /// Castling is the king's move. It is the king taking its rook in Chess960, and wherever an
    /// ordinary move of the king would read the same.
    pub fn uci(&self, played: Move) -> String {
        if played.kind() == MoveKind::Null {
            return "0000".to_owned();
        }
        if played.is_drop() {
            return played.squares_text();
        }
        let (mut from, mut to) = (played.from(), played.to());
        if let Some(gated) = played.gated().filter(|gated| gated.square() != from) {
            // A piece that enters on the rook's square makes it the rook's move.
            (from, to) = (gated.square(), from);
        } else if let Some((rook, _)) = played.rook_move()
            && (self.variant().is_chess960()
                || from == to
                || self.piece_moves(from).iter().any(|step| step.to() == to))
        {
            to = self.variant().size().square(rook);
        }
        let mut uci = String::with_capacity(8);
        from.push_name(&mut uci);
        to.push_name(&mut uci);
        uci.extend(played.promotion().map(|role| match role.is_promoted() {
            _ if matches!(played.kind(), MoveKind::Demotion | MoveKind::DemotionCapture) => '-',
            true => '+',
            false => role.letter().to_ascii_lowercase(),
        }));
        uci.extend(played.gated().map(|gated| gated.role().letter().to_ascii_lowercase()));
        uci.extend(played.wall().map(|wall| format!(",{to}{wall}")));
        uci
    }
}
