//! Writing moves as SAN and UCI.

use crate::rules::definition::Nature;
use crate::rules::engine::Pattern;
use crate::rules::{Move, MoveKind, Position};

/// The number of the file whose letter is also the mark of a capture.
const X_FILE: i64 = 24;

impl Position {
    /// A legal move in Standard Algebraic Notation: `Nbd2`, `exd6`, `a10=Q+`, `O-O`.
    ///
    /// The null move is `--`. A move that is not legal here has no SAN, and comes out as its two
    /// squares.
    pub fn san(&self, played: Move) -> String {
        if played.kind() == MoveKind::Null {
            return "--".to_owned();
        }
        if !self.is_legal(played) {
            return format!("{}{}", played.from(), played.to());
        }
        let mut san = match played.wing() {
            Some(wing) => ["O-O", "O-O-O"][wing].to_owned(),
            None => self.san_of_step(played),
        };
        let after = self.after(played);
        if after.is_check() {
            san.push(if after.legal_moves().is_empty() { '#' } else { '+' });
        }
        san
    }

    fn san_of_step(&self, played: Move) -> String {
        let army = self.variant().army();
        let (rule, from) = (&army.type_in(played.mover()).rule, played.from());
        let is_pawn = rule.nature == Nature::Pawn;
        let kinds = army.by_san_letter[usize::from(rule.san_letter - b'A')];
        let target = Some(played.target());
        let mut rivals = self.find(Pattern { kinds, target, castling: false, ..Pattern::ANY });
        rivals.retain(|rival| {
            rival.origin() != played.origin()
                && (!is_pawn || rival.is_capture() == played.is_capture())
        });
        let file_tells = rivals.iter().all(|rival| rival.from().x() != from.x())
            && (from.x() != X_FILE || played.is_capture());
        let rank_tells = rivals.iter().all(|rival| rival.from().y() != from.y());
        let origin = from.to_string();
        let origin = match () {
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
        if played.promotion().is_some() {
            san.extend(['=', char::from(army.type_in(played.placed()).rule.san_letter)]);
        }
        san
    }

    /// A move as the Universal Chess Interface writes it: `g1f3`, `a9a10q`, or `0000` for the null
    /// move. Turning into a promoted form adds `+`.
    ///
    /// Castling is the king's move. It is the king taking its rook in Chess960, and wherever an
    /// ordinary move of the king would read the same.
    pub fn uci(&self, played: Move) -> String {
        if played.kind() == MoveKind::Null {
            return "0000".to_owned();
        }
        let (from, mut to) = (played.from(), played.to());
        if let Some((rook, _)) = played.rook_move()
            && (self.variant().is_chess960()
                || from == to
                || self.unchecked_piece_moves(from).iter().any(|step| step.to() == to))
        {
            to = self.variant().grid().square(rook);
        }
        let mut uci = format!("{from}{to}");
        uci.extend(played.promotion().map(|role| match role.is_promoted() {
            true => '+',
            false => role.letter().to_ascii_lowercase(),
        }));
        uci
    }
}
