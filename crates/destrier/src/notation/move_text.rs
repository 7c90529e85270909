//! What a written move says, before it meets a position.

use std::fmt;

use crate::Square;
use crate::rules::Wing;

/// A move in SAN, in long algebraic notation or as UCI's two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveText {
    Null,
    Castling(Wing),
    BoardMove(BoardMoveText),
    Drop(DropText),
}

/// The number that a text gives to the first rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstRank {
    One,
    /// As in ICCS, and as XBoard has it on a board of ten ranks.
    Zero,
}

impl FirstRank {
    pub(super) fn name(self, square: Square) -> String {
        let file = Square::file_letter(square.x()).unwrap_or('?');
        format!("{file}{}", square.y() - i64::from(self == Self::Zero))
    }
}

/// `N@f3`, `@e4` for a pawn, or `+P@e4` for a promoted form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DropText {
    pub piece: Option<u8>,
    pub is_promoted: bool,
    pub target: (u8, u8),
}

/// Files and ranks count from 0, and letters are capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BoardMoveText {
    pub piece: Option<u8>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub captures: bool,
    pub target: (u8, u8),
    pub promotion: Option<PromotionText>,
    /// A `+` or a `-` that follows. In UCI they ask for the promoted form and for demotion.
    pub sign: Option<u8>,
}

/// How a text names the piece that a promotion gives. Each holds a capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PromotionText {
    /// `=Q`: the letter in SAN, or failing that, in FEN.
    Capital(u8),
    /// `q`, as in UCI: the letter in FEN, or failing that, in SAN.
    Small(u8),
    /// `=+P`: the promoted form of this piece, as FEN writes it.
    Form(u8),
}

impl fmt::Display for PromotionText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Capital(letter) => write!(f, "{}", char::from(letter)),
            Self::Small(letter) => write!(f, "{}", char::from(letter.to_ascii_lowercase())),
            Self::Form(letter) => write!(f, "+{}", char::from(letter)),
        }
    }
}

impl BoardMoveText {
    pub fn names_origin(&self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }
}

/// Text that is read from its end, where the target square is.
struct Tail<'a>(&'a [u8]);

impl Tail<'_> {
    #[inline(always)]
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (&last, rest) = self.0.split_last().filter(|(last, _)| wanted(**last))?;
        self.0 = rest;
        Some(last)
    }

    #[inline(always)]
    fn file(&mut self) -> Option<u8> {
        self.take(|b| b.is_ascii_lowercase()).map(|letter| letter - b'a')
    }

    /// Rank 0 comes out as 255, which no board has.
    #[inline(always)]
    fn rank(&mut self) -> Option<u8> {
        let units = self.take(|b| b.is_ascii_digit())? - b'0';
        let tens = self.take(|b| matches!(b, b'1'..=b'9')).map_or(0, |digit| digit - b'0');
        Some((10 * tens + units).wrapping_sub(1))
    }
}

impl MoveText {
    #[inline(always)]
    pub fn read(text: &[u8]) -> Option<Self> {
        let (mut tail, mut sign) = (Tail(text), None);
        while let Some(mark) = tail.take(is_mark) {
            sign = (mark == b'+').then_some(mark);
        }
        let bare = tail.0;
        Self::step(tail, sign).map(Self::BoardMove).or_else(|| Self::unusual(bare))
    }

    /// The same move, if its text gave the first rank the number 0.
    pub fn one_rank_up(self) -> Self {
        let up = |(file, rank): (u8, u8)| (file, rank.wrapping_add(1));
        match self {
            Self::BoardMove(step) => Self::BoardMove(BoardMoveText {
                rank: step.rank.map(|rank| rank.wrapping_add(1)),
                target: up(step.target),
                ..step
            }),
            Self::Drop(drop) => Self::Drop(DropText { target: up(drop.target), ..drop }),
            Self::Null | Self::Castling(_) => self,
        }
    }

    fn drop(mut tail: Tail<'_>) -> Option<DropText> {
        let rank = tail.rank()?;
        let target = (tail.file()?, rank);
        tail.take(|b| b == b'@' || b == b'*')?;
        let piece =
            tail.take(|b| b.is_ascii_alphabetic()).map(|letter| letter.to_ascii_uppercase());
        let is_promoted = piece.is_some() && tail.take(|b| b == b'+').is_some();
        tail.0.is_empty().then_some(DropText { piece, is_promoted, target })
    }

    #[inline(always)]
    fn step(mut tail: Tail<'_>, sign: Option<u8>) -> Option<BoardMoveText> {
        let mut promotion = None;
        if !tail.0.last()?.is_ascii_digit() {
            tail.take(|b| b == b')');
            let letter = tail.take(|b| b.is_ascii_alphabetic())?;
            promotion = Some(match tail.take(|b| b == b'+') {
                Some(_) => PromotionText::Form(letter.to_ascii_uppercase()),
                None if letter.is_ascii_uppercase() => PromotionText::Capital(letter),
                None => PromotionText::Small(letter.to_ascii_uppercase()),
            });
            tail.take(|b| matches!(b, b'=' | b'(' | b'/'));
        }
        let target_rank = tail.rank()?;
        let target = (tail.file()?, target_rank);
        let captures = tail.take(|b| matches!(b, b'x' | b':' | b'-')).is_some_and(|b| b != b'-');
        let (rank, file) = (tail.rank(), tail.file());
        let piece = tail.take(|b| b.is_ascii_uppercase());
        tail.0.is_empty().then_some(BoardMoveText {
            piece,
            file,
            rank,
            captures,
            target,
            promotion,
            sign,
        })
    }

    fn unusual(text: &[u8]) -> Option<Self> {
        if matches!(text, b"--" | b"Z0" | b"0000" | b"@@@@" | b"pass") {
            return Some(Self::Null);
        } else if let Some(drop) = Self::drop(Tail(text)) {
            return Some(Self::Drop(drop));
        } else if let Some(demotion) = text.strip_suffix(b"-") {
            let step = Self::step(Tail(demotion), Some(b'-'));
            return step
                .filter(|step| step.piece.is_none() && step.names_origin())
                .map(Self::BoardMove);
        }
        let en_passant: [&[u8]; 3] = [b"e.p.", b"e.p", b"ep"];
        if let Some(capture) = en_passant.iter().find_map(|&suffix| text.strip_suffix(suffix)) {
            let marks = capture.iter().rev().take_while(|b| b" +#".contains(b)).count();
            return Self::step(Tail(&capture[..capture.len() - marks]), None).map(Self::BoardMove);
        }
        let ring = |b: &u8| matches!(b, b'O' | b'0' | b'o');
        match text {
            [a, b'-', b] | [a, b] if ring(a) && ring(b) => Some(Self::Castling(Wing::Kingside)),
            [a, b'-', b, b'-', c] | [a, b, c] if [a, b, c].into_iter().all(ring) => {
                Some(Self::Castling(Wing::Queenside))
            }
            _ => None,
        }
    }
}

/// Whether `byte` is a sign of check, mate or judgement.
#[inline(always)]
pub(super) fn is_mark(byte: u8) -> bool {
    matches!(byte, b'+' | b'#' | b'!' | b'?')
}

/// Whether `c` is a hyphen, a minus or one of the dashes of typeset text.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='—' | '−')
}

/// `text` with figurines, and the dashes and crosses of typeset text, as a keyboard has them.
pub(crate) fn untypeset(text: &str) -> String {
    let plain = |c: char| match c {
        '♔'..='♟' => Some(char::from(b"KQRBNP"[(c as usize - '♔' as usize) % 6])),
        _ if is_dash(c) => Some('-'),
        '×' => Some('x'),
        '†' | '‡' => Some('+'),
        '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect::<String>().trim().to_owned()
}
