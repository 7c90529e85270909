//! Which picture and which symbol stand for a piece.

use super::canvas::shortened;
use super::outlines::{self, Artwork};
use super::token::Token;
use crate::piece::NamedPiece;
use crate::{Piece, Side};

/// The most characters of Betza notation in a legend.
const MAX_BETZA: usize = 24;

/// A piece as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    /// Without one, the piece is a disc with its letter.
    pub(super) icon: Option<&'static Icon>,
    /// In upper case.
    pub(super) letter: char,
    /// What the disc of a leaper without a name shows in place of the letter.
    pub(super) leap: Option<(u32, u32)>,
    pub(super) promoted: bool,
    pub(super) side: Side,
    /// With one, a picture shows a flat piece in place of the icon or the disc.
    pub(super) token: Option<Token>,
}

/// The customary picture of a well-known piece.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Icon {
    /// The name of the piece.
    name: &'static str,
    letter: char,
    pub(super) artwork: &'static Artwork,
    /// As problemists print the nightrider and the grasshopper.
    pub(super) upside_down: bool,
    /// White's and Black's, for the orthodox pieces: terminal fonts seldom have the others.
    pub(super) symbols: Option<[char; 2]>,
}

static ICONS: [Icon; 11] = [
    Icon::orthodox(&outlines::KING, 'K', ['♔', '♚']),
    Icon::orthodox(&outlines::QUEEN, 'Q', ['♕', '♛']),
    Icon::orthodox(&outlines::ROOK, 'R', ['♖', '♜']),
    Icon::orthodox(&outlines::BISHOP, 'B', ['♗', '♝']),
    Icon::orthodox(&outlines::KNIGHT, 'N', ['♘', '♞']),
    Icon::orthodox(&outlines::PAWN, 'P', ['♙', '♟']),
    Icon::fairy(&outlines::AMAZON, 'A'),
    Icon::fairy(&outlines::CHANCELLOR, 'C'),
    Icon::fairy(&outlines::ARCHBISHOP, 'A'),
    Icon { name: "nightrider", upside_down: true, ..Icon::fairy(&outlines::KNIGHT, 'N') },
    Icon { name: "grasshopper", upside_down: true, ..Icon::fairy(&outlines::QUEEN, 'G') },
];

impl Icon {
    const fn fairy(artwork: &'static Artwork, letter: char) -> Self {
        Self { name: artwork.name, letter, artwork, upside_down: false, symbols: None }
    }

    const fn orthodox(artwork: &'static Artwork, letter: char, symbols: [char; 2]) -> Self {
        Self { symbols: Some(symbols), ..Self::fairy(artwork, letter) }
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        ICONS.iter().find(|icon| icon.name == name)
    }
}

/// The name of `piece`, whichever way it faces.
pub(super) fn name_of(piece: &Piece) -> Option<&'static str> {
    let facings = Side::BOTH.map(|side| piece.for_side(side));
    NamedPiece::all().iter().find(|named| facings.contains(&named.piece())).map(NamedPiece::name)
}

/// The two lengths of a piece's one leap, if it makes that in every direction and nothing else.
fn leap_of(piece: &Piece) -> Option<(u32, u32)> {
    let leap = piece.moves().first()?.offset();
    let [p, q] = [leap.dx, leap.dy].map(|length| length.unsigned_abs() as u32);
    (Piece::leaper(p, q).ok()? == *piece).then_some((p.min(q), p.max(q)))
}

/// What a legend calls `piece`.
pub(super) fn description(piece: &Piece) -> String {
    match (name_of(piece), leap_of(piece)) {
        (Some(name), _) => name.to_owned(),
        (None, Some((p, q))) => format!("({p},{q})-leaper"),
        _ if piece.moves().is_empty() && piece.captures().is_empty() => "immobile piece".to_owned(),
        _ => format!("fairy piece {}", shortened(&piece.to_string(), MAX_BETZA)),
    }
}

impl Figure {
    /// The figure of a piece that belongs to no variant, and so has no letter of its own.
    pub(super) fn of(piece: &Piece, side: Side) -> Self {
        let name = name_of(piece);
        let icon = name.and_then(Icon::named);
        let leap = leap_of(piece).filter(|_| name.is_none());
        // Without a name, it is L for "leaper" or F for "fairy piece".
        let unnamed = if leap.is_some() { 'L' } else { 'F' };
        let initial = name.and_then(|name| name.chars().next()).unwrap_or(unnamed);
        let letter = icon.map_or(initial.to_ascii_uppercase(), |icon| icon.letter);
        Self {
            icon,
            letter,
            leap: leap.filter(|leap| leap.1 < 100),
            promoted: false,
            side,
            token: None,
        }
    }

    /// The letter, after a plus sign if the piece is promoted.
    pub(super) fn label(self) -> String {
        format!("{}{}", if self.promoted { "+" } else { "" }, self.letter)
    }

    /// The label, with Black's in lower case.
    pub(super) fn cased_label(self) -> String {
        match self.side {
            Side::White => self.label(),
            Side::Black => self.label().to_ascii_lowercase(),
        }
    }

    /// The chess symbol, or else the label.
    pub(super) fn symbol(self) -> String {
        let symbols = self.icon.and_then(|icon| icon.symbols);
        symbols.map_or_else(|| self.cased_label(), |symbols| symbols[self.side as usize].into())
    }
}
