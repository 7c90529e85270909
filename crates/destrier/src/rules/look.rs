//! How a variant's board and pieces look, and what its players call them. No rule depends on this.

/// How the board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BoardStyle {
    #[default]
    Checkered,
    /// Squares of one colour, as in shogi.
    Grid,
    /// The pieces stand where lines cross, as in xiangqi.
    Lines,
}

/// The shape of the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PieceStyle {
    /// Those of chess, in white and black.
    #[default]
    Figures,
    /// Xiangqi's, in red and black.
    Discs,
    /// Janggi's, in blue and red.
    Octagons,
    /// Shogi's, which point at the enemy.
    Wedges,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub board: BoardStyle,
    pub pieces: PieceStyle,
    /// The rank, from 0, after which a river crosses the board.
    pub river: Option<usize>,
}

/// What players call one form of a piece, and the character that it carries for White and for Black.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label {
    pub name: Option<String>,
    pub characters: Option<[char; 2]>,
}
