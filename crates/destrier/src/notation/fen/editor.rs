//! Setting up a position by hand.

use crate::rules::{Cell, LastMove, Position, Role, Setup, Variant, Wing};
use crate::text::quoted;
use crate::{Error, ErrorKind, Result, Side, Square, Warning};

/// A position that is being changed. [`Position::edit`] gives one.
///
/// A castling right or a gate goes with its piece, and any change of the pieces or the turn ends a
/// capture en passant.
///
/// ```
/// use destrier::{Side, Variant};
///
/// let chess = Variant::chess();
/// let mut editor = chess.start().edit();
/// editor.remove("h1".parse()?)?.put("e4".parse()?, Side::White, chess.role("Q")?)?;
/// let position = editor.set_turn(Side::Black).finish()?.0;
/// assert_eq!(position.fen(), "rnbqkbnr/pppppppp/8/8/4Q3/8/PPPPPPPP/RNBQKBN1 b Qkq - 0 1");
/// assert_eq!(position.problems(), []);
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionEditor {
    variant: Variant,
    setup: Setup,
    /// Fields of a FEN that were given. They are read once all the pieces stand.
    castling: Option<String>,
    en_passant: Option<Square>,
}

impl Position {
    /// Begins to change a copy of the position.
    pub fn edit(&self) -> PositionEditor {
        let (variant, setup) = (self.variant().clone(), self.setup());
        PositionEditor { variant, setup, castling: None, en_passant: None }
    }

    /// The position seen in a mirror between the two sides: the ranks run the other way, and the
    /// sides have changed pieces, hands, rights and the turn.
    ///
    /// ```
    /// let position = destrier::Position::from_fen(&destrier::Variant::chess(), "4k3/8/8/8/8/8/P7/4K2R w K")?;
    /// assert_eq!(position.mirrored().fen(), "4k2r/p7/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn mirrored(&self) -> Self {
        let (size, mut setup) = (self.variant().size(), self.setup());
        let flip =
            |square: usize| size.at(size.place(square).0, size.ranks - 1 - size.place(square).1);
        for (square, &cell) in self.cells()[..size.squares()].iter().enumerate() {
            setup.cells[flip(square)] =
                if cell.is_piece() { Cell::new(cell.piece_type(), !cell.side()) } else { cell };
        }
        setup.promoted_pawns.iter_mut().for_each(|square| *square = flip(*square));
        setup.castling =
            setup.castling.map(|right| right.map(|(king, rook)| (flip(king), flip(rook))));
        setup.castling.rotate_left(2);
        setup.hands.reverse();
        setup.variant_info.gates.reverse();
        let info = &mut setup.info;
        info.turn = !info.turn;
        info.checks_left.reverse();
        info.leap_rights = info.leap_rights >> 1 | (info.leap_rights & 1) << 1;
        let flip = |square: u16| flip(square.into()) as u16;
        info.double_step = info.double_step.map(|(from, to)| (flip(from), flip(to)));
        // Where the sides have different rules, a right may not carry over. Reading drops it.
        let unchecked = Self::new(self.variant(), &setup);
        Self::from_fen(self.variant(), &unchecked.full_fen()).unwrap_or(unchecked)
    }
}

impl PositionEditor {
    /// Puts a piece on `square`, in place of whatever is there.
    ///
    /// # Errors
    /// The square is off the board, or the variant has no such piece.
    pub fn put(&mut self, square: Square, side: Side, role: Role) -> Result<&mut Self> {
        self.set_cell(square, self.cell(side, role)?)
    }

    /// Puts on `square` what `symbol` stands for in a FEN: a capital is White's, `Q~` was a pawn, and
    /// `*` is a wall.
    ///
    /// # Errors
    /// The square is off the board, or the variant has no such piece.
    pub fn put_symbol(&mut self, square: Square, symbol: &str) -> Result<&mut Self> {
        let role = symbol.strip_suffix('~').unwrap_or(symbol);
        let side = if role.ends_with(char::is_lowercase) { Side::Black } else { Side::White };
        match symbol {
            "*" => self.put_wall(square),
            _ if role == symbol => self.put(square, side, role.parse()?),
            _ => self.put(square, side, role.parse()?)?.mark_as_pawn(square),
        }
    }

    /// Marks the piece on `square` as one that [was a pawn](Position::was_pawn).
    ///
    /// # Errors
    /// The square is off the board, or no piece stands on it.
    pub fn mark_as_pawn(&mut self, square: Square) -> Result<&mut Self> {
        let at = self.variant.size().locate(square)?;
        if !self.setup.cells[at].is_piece() {
            return Err(Error::invalid(format!("no piece stands on {square}")));
        }
        self.setup.promoted_pawns.push(at);
        Ok(self)
    }

    /// Puts a wall, or the duck, on `square`.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn put_wall(&mut self, square: Square) -> Result<&mut Self> {
        self.set_cell(square, Cell::WALL)
    }

    /// Empties `square`.
    ///
    /// # Errors
    /// It is off the board.
    pub fn remove(&mut self, square: Square) -> Result<&mut Self> {
        self.set_cell(square, Cell::EMPTY)
    }

    /// Empties the board. The hands stay.
    pub fn clear(&mut self) -> &mut Self {
        (0..self.setup.cells.len()).for_each(|square| self.replace(square, Cell::EMPTY));
        self
    }

    /// Sets how many pieces of one type `side` holds.
    ///
    /// # Errors
    /// The variant has no hands or no such piece, or the piece is a promoted form.
    pub fn set_hand(&mut self, side: Side, role: Role, count: u8) -> Result<&mut Self> {
        let id = self.cell(side, role)?.piece_type();
        if !self.variant.has_hands() {
            return Err(Error::new(ErrorKind::Unsupported, "this variant has no pieces in hand"));
        } else if role.is_promoted() {
            return Err(Error::invalid("a piece in hand cannot be promoted"));
        }
        self.setup.hands[side as usize][id.index()] = count;
        Ok(self)
    }

    /// Sets the side to move.
    pub fn set_turn(&mut self, side: Side) -> &mut Self {
        if std::mem::replace(&mut self.setup.info.turn, side) != side {
            self.forget_last_move();
        }
        self
    }

    /// Sets the castling rights, and any gates, as a FEN has them: `KQkq`, `HAha` or `-`.
    pub fn set_castling(&mut self, rights: &str) -> &mut Self {
        self.castling = Some(if rights.trim().is_empty() { "-" } else { rights.trim() }.to_owned());
        self
    }

    /// Sets the square that a pawn has just passed. It counts only where a capture there is legal.
    pub fn set_en_passant(&mut self, square: Option<Square>) -> &mut Self {
        (self.en_passant, self.setup.info.double_step) = (square, None);
        self
    }

    /// Sets the plies since the last capture or pawn move, and the number of the move.
    pub fn set_counters(&mut self, halfmove_clock: u32, fullmove_number: u32) -> &mut Self {
        let info = &mut self.setup.info;
        (info.halfmove_clock, info.fullmove_number) = (halfmove_clock, fullmove_number);
        self
    }

    /// The position, with a warning for each right that was set but cannot be held there.
    /// [`Position::problems`] tells whether a game can lead to it.
    ///
    /// # Errors
    /// The castling rights cannot be read, the en passant square is off the board, or no FEN of the
    /// variant could hold the pieces, as with two ducks.
    pub fn finish(&self) -> Result<(Position, Vec<Warning>)> {
        // The reader of FEN knows which rights the pieces bear out.
        let fen = Position::new(&self.variant, &self.setup).full_fen();
        let mut fields: Vec<String> = fen.split(' ').map(str::to_owned).collect();
        if let Some(rights) = &self.castling {
            if !rights.chars().all(|c| c.is_ascii_alphabetic() || "-[]".contains(c)) {
                let message = format!("{} is not a list of castling rights", quoted(rights));
                return Err(Error::malformed(message));
            }
            fields[2].clone_from(rights);
        }
        if let Some(square) = self.en_passant {
            self.variant.size().locate(square)?;
            fields[3] = square.to_string();
        }
        super::read::with_repairs(&self.variant, &fields.join(" "))
    }

    fn cell(&self, side: Side, role: Role) -> Result<Cell> {
        let id = self.variant.ruleset().type_of(role);
        id.map(|id| Cell::new(id, side))
            .ok_or_else(|| Error::invalid(format!("this variant has no piece {role}")))
    }

    fn set_cell(&mut self, square: Square, cell: Cell) -> Result<&mut Self> {
        self.replace(self.variant.size().locate(square)?, cell);
        Ok(self)
    }

    fn replace(&mut self, square: usize, cell: Cell) {
        let (ruleset, setup) = (self.variant.ruleset(), &mut self.setup);
        let old = std::mem::replace(&mut setup.cells[square], cell);
        setup.promoted_pawns.retain(|&marked| marked != square);
        if old == cell {
            return;
        } else if old.is_piece() {
            let (side, size) = (old.side(), ruleset.rules.size);
            for right in Wing::BOTH.map(|wing| wing.right(side)) {
                setup.castling[right].take_if(|&mut (king, rook)| square == king || square == rook);
            }
            let (file, rank) = size.place(square);
            if size.rank_for(side, ruleset.rules.castling.rank) == Some(rank) {
                setup.variant_info.gates[side as usize] &= !(1 << file);
            }
            setup.info.leap_rights &=
                !(u8::from(ruleset.kings.has(old.piece_type())) << side as u8);
        }
        self.forget_last_move();
    }

    fn forget_last_move(&mut self) {
        (self.setup.info.double_step, self.setup.variant_info.last_move) =
            (None, LastMove::Ordinary);
    }
}
