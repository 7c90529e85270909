use std::fmt::{self, Write};

use super::castling::{Castlers, Style};
use super::king_leap;
use super::operations::LAST_MOVES;
use crate::Side;
use crate::rules::definition::Nature;
use crate::rules::{Cell, Position};
use crate::sort::Sort;

impl Position {
    /// The position as a FEN.
    ///
    /// It names an en passant square only if the capture is legal. A castling right is `K` or `Q`
    /// where that finds its rook, and otherwise the rook's file, as in X-FEN.
    pub fn fen(&self) -> String {
        self.fen_in(Style::XFen)
    }

    /// The position as a Shredder-FEN, in which every castling right is the file of its rook.
    pub fn shredder_fen(&self) -> String {
        self.fen_in(Style::Shredder)
    }

    /// The [FEN](Self::fen), and after it, as operations of EPD, what the rules remember and a FEN
    /// does not hold. [`from_fen`](Self::from_fen) reads it back whole.
    ///
    /// Nearly always there is nothing to add. `last pass;` and the like follow a pass, and castling
    /// that wins. `hmvc` is the halfmove clock while makruk's count stands in its place. `began b;`
    /// says that Black moved first, which SFEN's ply number needs.
    pub fn full_fen(&self) -> String {
        let (mut fen, more) = (self.fen(), self.variant_info());
        if more.count.limit > 0 && self.halfmove_clock() > 0 {
            fen += &format!(" hmvc {};", self.halfmove_clock());
        }
        if let Some((name, _)) = LAST_MOVES.iter().find(|known| known.1 == more.last_move) {
            fen += &format!(" last {name};");
        }
        if more.black_began {
            fen += " began b;";
        }
        fen
    }

    /// The [FEN](Self::fen) without the two counters, as EPD begins. Positions that count as the same
    /// for repetition have the same one, so it suits the keys of an opening tree.
    pub fn epd(&self) -> String {
        let mut fen = self.fen();
        // Makruk's limit is a counter too, and stands in place of the en passant square.
        let is_counting = self.variant_info().count.limit > 0;
        let kept = fen.rmatch_indices(' ').nth(1 + usize::from(is_counting));
        fen.truncate(kept.map_or(0, |(at, _)| at));
        fen + if is_counting { " -" } else { "" }
    }

    fn fen_in(&self, style: Style) -> String {
        let mut fen = String::with_capacity(96);
        self.write_fen(style, &mut fen).expect("a string takes any text");
        fen
    }

    pub(super) fn write_board(&self, out: &mut String) -> fmt::Result {
        let (ruleset, size, marked) =
            (self.variant().ruleset(), self.variant().size(), self.promoted_pawns());
        let mut number = itoa::Buffer::new();
        for (rank, row) in self.cells()[..size.squares()].chunks(size.files).enumerate().rev() {
            let mut square = size.at(0, rank);
            for run in row.chunk_by(|&a, &b| a == Cell::EMPTY && b == Cell::EMPTY) {
                match run[0] {
                    Cell::EMPTY => *out += number.format(run.len()),
                    Cell::WALL => out.push('*'),
                    cell => ruleset.type_in(cell).role.write(cell.side(), out)?,
                }
                if marked.contains(&square) {
                    out.push('~');
                }
                square += run.len();
            }
            if rank > 0 {
                out.push('/');
            }
        }
        Ok(())
    }

    fn write_fen(&self, style: Style, out: &mut String) -> fmt::Result {
        let (variant, cells, info, more) =
            (self.variant(), self.cells(), self.info(), self.variant_info());
        let (ruleset, size) = (variant.ruleset(), variant.size());
        self.write_board(out)?;
        if variant.has_hands() {
            write!(out, "[{}{}]", self.hand(Side::White), self.hand(Side::Black))?;
        }
        *out += if info.turn == Side::White { " w " } else { " b " };
        let fixed = (!variant.is_chess960()).then(|| variant.start_setup());
        match info.leap_rights {
            0 => Castlers { ruleset, cells, fixed }.write(
                self.castling_rights(),
                more.gates,
                style,
                out,
            ),
            rights => king_leap::write(rights, out),
        }
        out.push(' ');
        let mut squares = self.en_passant_targets();
        match info.double_step.map(|(_, end)| usize::from(end)) {
            _ if more.count.limit > 0 => {
                squares.clear();
                write!(out, "{}", more.count.limit)?;
            }
            _ if squares.is_empty() => out.push('-'),
            // Where a piece other than the orthodox pawn stands does not follow from what it passed.
            Some(end) if ruleset.type_in(cells[end]).rule.nature != Nature::Pawn => {
                squares.push(end)
            }
            _ => {}
        }
        squares.order();
        squares.into_iter().try_for_each(|square| write!(out, "{}", size.square(square)))?;
        if ruleset.rules.counts_checks {
            write!(out, " {}+{}", info.checks_left[0], info.checks_left[1])?;
        }
        let clock =
            if more.count.limit > 0 { more.count.plies.into() } else { info.halfmove_clock };
        for counter in [clock, info.fullmove_number] {
            out.extend([" ", itoa::Buffer::new().format(counter)]);
        }
        Ok(())
    }
}

/// Writes the [FEN](Position::fen).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}, {self})", self.variant().name())
    }
}
