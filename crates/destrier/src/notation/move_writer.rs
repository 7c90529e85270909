//! Writing moves as SAN and UCI.

use super::move_text::PromotionText;
use crate::rules::definition::Nature;
use crate::rules::{Move, MoveFilter, MoveKind, Position, Role};

/// The number of the file whose letter is also the mark of a capture.
const X_FILE: i64 = 24;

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
        let mut san = match played.wing() {
            Some(wing) => ["O-O", "O-O-O"][wing as usize].to_owned(),
            None if played.is_drop() => self.san_of_drop(played),
            None => self.san_of_step(played),
        };
        if let Some(gated) = played.gated() {
            san.extend(['/', gated.role().letter()]);
            san.extend(played.wing().map(|_| gated.square().to_string()));
        } else if let Some(wall) = played.wall() {
            san += &format!(",{wall}");
        }
        let after = self.after(played);
        if after.is_check() {
            san.push(if after.count_legal_moves() == 0 { '#' } else { '+' });
        }
        san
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

    fn san_of_step(&self, played: Move) -> String {
        let ruleset = self.variant().ruleset();
        let (rule, from) = (&ruleset.type_in(played.piece()).rule, played.from());
        let is_pawn = rule.nature == Nature::Pawn;
        let types = ruleset.with_san_letter(rule.san_letter);
        let target = Some(played.target());
        let mut rivals =
            self.find(MoveFilter { types, target, castling: false, ..MoveFilter::NO_DROPS });
        let placed = |it: Move| (it.wall_square(), it.gate().map(|(role, _)| role));
        rivals.retain(|&mut rival| placed(rival) == placed(played));
        let promotion = played.promotion().map(|role| self.promotion_text(played, role, &rivals));
        // A text without a promotion means a move without one, if there is such a move.
        rivals.retain(|rival| {
            rival.origin() != played.origin()
                && rival.promotion().is_some() == promotion.is_some()
                && (!is_pawn || rival.is_capture() == played.is_capture())
        });
        let file_tells = rivals.iter().all(|rival| rival.from().x() != from.x())
            && (from.x() != X_FILE || played.is_capture());
        let rank_tells = rivals.iter().all(|rival| rival.from().y() != from.y());
        let origin = from.to_string();
        let steps_to_promote = promotion.is_some()
            && from != played.to()
            && ruleset.promotes_in_place(played.piece().piece_type());
        let origin = match () {
            () if steps_to_promote => &origin,
            () if rivals.is_empty() && !(is_pawn && played.is_capture()) => "",
            () if file_tells => &origin[..1],
            () if rank_tells && !is_pawn => &origin[1..],
            () => &origin,
        };
        let mut san = String::new();
        san.extend((!is_pawn).then_some(char::from(rule.san_letter)));
        san += origin;
        san.extend(played.is_capture().then_some('x'));
        san += &played.to().to_string();
        if let Some(promotion) = promotion {
            san += &format!("={promotion}");
        }
        san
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
        let mut uci = format!("{from}{to}");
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
