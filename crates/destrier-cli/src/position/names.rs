//! Squares and pieces of a position, as the user writes and reads them.

use destrier::geometry::SquareStyle;
use destrier::rules::{PlacedPiece, Position, Role};
use destrier::{Side, Square};

use crate::failure::{Failure, Fallible};

/// A square that the user named.
pub struct TypedSquare {
    pub square: Square,
    /// Whose king it was named as.
    pub king: Option<Side>,
    style: SquareStyle,
    /// As the user wrote it, if that was in USI.
    usi: Option<String>,
}

impl TypedSquare {
    /// Reads a square of the position's board, `white-king` or `black-king`.
    pub fn read(typed: &str, position: &Position) -> Fallible<Self> {
        let words = typed.trim().to_lowercase().replace([' ', '_'], "-");
        let king = words.strip_suffix("-king").map(str::parse).transpose()?;
        let square = match king {
            Some(side) => only_king(side, position)?,
            None => position.variant().parse_square(typed)?,
        };
        let usi = (king.is_none() && typed.parse::<Square>().is_err()).then_some(words);
        Ok(Self { square, king, style: position.board().style_for(typed), usi })
    }

    /// Its name in a message.
    pub fn as_typed(&self) -> String {
        self.usi.clone().unwrap_or_else(|| self.name(self.square))
    }

    /// The name of any square, written as this one was.
    pub fn name(&self, square: Square) -> String {
        square.display(self.style).to_string()
    }
}

fn only_king(side: Side, position: &Position) -> Fallible<Square> {
    let failure = match position.kings(side)[..] {
        [king] => return Ok(king),
        [] => Failure::input(format_args!("{side} has no king")),
        ref kings => {
            let (count, squares) = (kings.len(), squares(kings).join(", "));
            Failure::input(format_args!("{side} has {count} kings: {squares}"))
        }
    };
    Err(failure.help("name a square"))
}

pub fn squares(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

pub fn role(position: &Position, role: Role) -> &str {
    position.variant()[role].name()
}

/// What players call a piece, safe for a terminal.
pub fn local(position: &Position, role: Role) -> String {
    destrier::printable(position.variant()[role].local_name()).to_string()
}

/// "white knight", safe for a terminal.
pub fn piece(position: &Position, piece: PlacedPiece) -> String {
    format!("{} {}", piece.side(), local(position, piece.role()))
}
