//! Xiangqi's own moves: `C2=5` in the notation of the World Xiangqi Federation, or `炮二平五`.
//!
//! Both name a piece, its file, a direction and a number. Each player numbers the files from their
//! own right. The number is the new file, or for a move along the file, its length. Of like pieces on
//! one file, the front or the rear one is named in place of the file.

use std::cmp::Ordering;

use crate::rules::definition::Nature;
use crate::rules::{Matches, Move, MoveFilter, Position, Ruleset, TypeSet};
use crate::sort::Sort;
use crate::{Side, Square};

/// Each piece's letter in WXF, the other signs that are read for it, and the characters that are
/// written for Red and for Black.
const PIECES: [(u8, &str, [char; 2], &[Nature]); 7] = [
    (b'K', "帅帥将將", ['帅', '将'], &[Nature::King]),
    (b'A', "G仕士", ['仕', '士'], &[Nature::Fers, Nature::Wazir]),
    (b'E', "B相象", ['相', '象'], &[Nature::Elephant, Nature::JanggiElephant]),
    (b'H', "N马馬傌㐷", ['马', '马'], &[Nature::Horse]),
    (b'R', "车車俥伡", ['车', '车'], &[Nature::Rook]),
    (b'C', "炮砲包", ['炮', '炮'], &[Nature::Cannon, Nature::JanggiCannon]),
    (b'P', "S兵卒", ['兵', '卒'], &[Nature::Soldier]),
];

/// The digits from 1, as Red and as Black writes them in Chinese.
const NUMERALS: [&str; 2] = ["一二三四五六七八九", "１２３４５６７８９"];

/// WXF's signs, with the characters for them: as a direction, as a place on the file, and others.
const SIGNS: [(u8, char, char, &str); 3] =
    [(b'+', '进', '前', "進＋"), (b'-', '退', '后', "後－"), (b'=', '平', '中', ".＝")];

/// Which of several like pieces is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// The front, the rear or the middle one of a file, by WXF's sign.
    Sign(u8),
    /// Counted from 1, from the front, and where no file is named, file by file from the right.
    Nth(u8),
}

/// What a text says. Signs and letters are WXF's, and numbers are values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct XiangqiText {
    piece: Option<u8>,
    file: Option<u8>,
    place: Option<Place>,
    direction: u8,
    number: u8,
}

/// Whether `text` has the form of a move in WXF or in Chinese.
pub(crate) fn is_xiangqi_move(text: &str) -> bool {
    XiangqiText::read(text).is_some()
}

/// A character as WXF has it.
fn in_wxf(c: char) -> Option<u8> {
    let c = c.to_ascii_uppercase();
    let piece = PIECES.iter().find(|piece| piece.1.contains(c)).map(|piece| piece.0);
    let sign = SIGNS
        .iter()
        .find(|sign| [sign.1, sign.2].contains(&c) || sign.3.contains(c))
        .map(|sign| sign.0);
    let digit = NUMERALS
        .iter()
        .find_map(|digits| digits.chars().position(|it| it == c))
        .map(|at| b'1' + at as u8);
    piece.or(sign).or(digit).or(c.is_ascii().then_some(c as u8))
}

/// Whether `side` sees `to` ahead of `from`, behind it or beside it, and the number that goes with that.
fn direction_and_number(files: u32, played: Move) -> (u8, u8) {
    let (from, to) = (played.from(), played.to());
    let direction = match advance(played.side(), to).cmp(&advance(played.side(), from)) {
        Ordering::Greater => b'+',
        Ordering::Less => b'-',
        Ordering::Equal => b'=',
    };
    let length = from.y().abs_diff(to.y()) as u8;
    (
        direction,
        if from.x() == to.x() && length > 0 {
            length
        } else {
            file_number(files, played.side(), to)
        },
    )
}

fn advance(side: Side, square: Square) -> i64 {
    if side == Side::White { square.y() } else { -square.y() }
}

fn file_number(files: u32, side: Side, square: Square) -> u8 {
    (if side == Side::White { i64::from(files) + 1 - square.x() } else { square.x() }) as u8
}

/// The pieces that are like the one that moves, as its side sees them.
struct Likes {
    /// The file of the piece that moves, and its place there from the front, from 1.
    file: u8,
    nth: u8,
    /// The like pieces on that file, front first.
    on_file: Vec<Square>,
    /// How many stand on other files that have several: to the right, and in all.
    doubled_to_the_right: u8,
    doubled_elsewhere: usize,
}

impl Likes {
    fn of(position: &Position, played: Move) -> Self {
        let (side, files) = (played.side(), position.variant().files());
        let likes = position.pieces().filter(|it| (it.side(), it.role()) == (side, played.role()));
        let likes: Vec<(u8, Square)> =
            likes.map(|it| (file_number(files, side, it.square()), it.square())).collect();
        let on = |file: u8| likes.iter().filter(move |it| it.0 == file).map(|it| it.1);
        let file = file_number(files, side, played.from());
        let mut on_file: Vec<Square> = on(file).collect();
        on_file.order_by_key(|&square| -advance(side, square));
        let doubled = || likes.iter().filter(|it| it.0 != file && on(it.0).count() > 1);
        Self {
            file,
            nth: on_file
                .iter()
                .position(|&square| square == played.from())
                .map_or(0, |at| at as u8 + 1),
            on_file,
            doubled_to_the_right: doubled().filter(|it| it.0 < file).count() as u8,
            doubled_elsewhere: doubled().count(),
        }
    }

    /// The sign for its place, if it has one.
    fn sign(&self) -> Option<u8> {
        match (usize::from(self.nth), self.on_file.len()) {
            (_, ..=1) => None,
            (1, _) => Some(b'+'),
            (nth, count) if nth == count => Some(b'-'),
            (_, count) => (count == 3).then_some(b'='),
        }
    }
}

impl XiangqiText {
    pub fn read(text: &str) -> Option<Self> {
        let mut signs = text.trim_end_matches(['!', '?', '#', '+', '！', '？']).chars().map(in_wxf);
        let [first, second, mut direction, mut number] =
            [signs.next()??, signs.next()??, signs.next()??, signs.next()??];
        let (piece, file, place) = match (first, second) {
            // The long form has both the place and the file: `+P7=8`.
            (b'+' | b'-' | b'=', b'A'..=b'Z') if matches!(direction, b'1'..=b'9') => {
                let file = direction - b'0';
                (direction, number) = (number, signs.next()??);
                (Some(second), Some(file), Some(Place::Sign(first)))
            }
            (b'A'..=b'Z', b'1'..=b'9') => (Some(first), Some(second - b'0'), None),
            (piece @ b'A'..=b'Z', sign @ (b'+' | b'-' | b'='))
            | (sign @ (b'+' | b'-' | b'='), piece @ b'A'..=b'Z') => {
                (Some(piece), None, Some(Place::Sign(sign)))
            }
            (b'1'..=b'9', b'A'..=b'Z') => (Some(second), None, Some(Place::Nth(first - b'0'))),
            (b'+' | b'-' | b'=', b'1'..=b'9') => {
                (None, Some(second - b'0'), Some(Place::Sign(first)))
            }
            (b'1'..=b'9', b'1'..=b'9') => {
                (None, Some(second - b'0'), Some(Place::Nth(first - b'0')))
            }
            _ => return None,
        };
        (signs.next().is_none() && b"+-=".contains(&direction) && matches!(number, b'1'..=b'9'))
            .then(|| Self { piece, file, place, direction, number: number - b'0' })
    }

    fn types(self, ruleset: &Ruleset) -> TypeSet {
        self.piece.map_or(TypeSet::ALL, |letter| {
            match PIECES.iter().find(|piece| piece.0 == letter) {
                Some(piece) => ruleset.of_nature(piece.3),
                None => ruleset.with_san_letter(letter),
            }
        })
    }

    fn fits(self, position: &Position, played: Move) -> bool {
        played.moves_a_piece()
            && direction_and_number(position.variant().files(), played)
                == (self.direction, self.number)
            && {
                let likes = Likes::of(position, played);
                self.file.is_none_or(|file| file == likes.file)
                    && self.place.is_none_or(|place| match place {
                        Place::Sign(sign) => likes.sign() == Some(sign),
                        Place::Nth(nth) if self.file.is_some() => {
                            likes.on_file.len() > 1 && nth == likes.nth
                        }
                        Place::Nth(nth) => {
                            likes.on_file.len() > 1 && nth == likes.doubled_to_the_right + likes.nth
                        }
                    })
            }
    }

    /// The legal moves that fit, or why none does.
    pub fn moves(self, position: &Position) -> Result<Matches, String> {
        let (us, ruleset) = (position.turn(), position.variant().ruleset());
        let filter =
            MoveFilter { types: self.types(ruleset), castling: false, ..MoveFilter::NO_DROPS };
        let mut found = position.find(filter);
        found.retain(|&mut found| self.fits(position, found));
        // A text without a piece is a soldier's move, if it can be.
        let is_soldiers =
            |found: &Move| ruleset.type_in(found.piece()).rule.nature == Nature::Soldier;
        if found.iter().any(is_soldiers) {
            found.retain(|found| is_soldiers(found));
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let moves = position
            .pseudo_legal_moves(us, filter)
            .into_iter()
            .filter(|&it| self.fits(position, it));
        let name = filter
            .types
            .iter()
            .next()
            .filter(|_| self.piece.is_some())
            .map_or("piece", |id| ruleset[id].local_name());
        let reason = position.why_no_move_is_legal().or_else(|| position.reason_against(moves));
        Err(reason.unwrap_or_else(|| format!("no {us} {name} can move so")))
    }
}

/// A legal move of a piece in WXF, as Fairy-Stockfish writes it.
pub(super) fn wxf(position: &Position, played: Move) -> String {
    let (variant, likes) = (position.variant(), Likes::of(position, played));
    let piece = variant.ruleset().type_in(played.piece());
    let letter = PIECES
        .iter()
        .find(|it| it.3.contains(&piece.rule.nature))
        .map_or(piece.rule.san_letter, |it| it.0);
    // The file is enough where the other piece could not make the same move on any board.
    let other_could = likes.on_file.iter().filter(|&&other| other != played.from()).any(|other| {
        let to = Square::at(played.to().x(), other.y() + played.to().y() - played.from().y());
        variant
            .size()
            .index(to)
            .is_some_and(|to| piece.may_stand_on(played.side(), variant.size().place(to)))
    });
    let start = match (likes.on_file.len(), likes.doubled_elsewhere, likes.sign()) {
        (3.., ..) | (2, 1.., _) => [b'0' + likes.nth, b'0' + likes.file],
        (_, _, Some(sign)) if other_could => [letter, sign],
        _ => [letter, b'0' + likes.file],
    };
    let (direction, number) = direction_and_number(variant.files(), played);
    start.into_iter().chain([direction, b'0' + number]).map(char::from).collect()
}

/// A legal move of a piece in simplified Chinese.
pub(super) fn chinese(position: &Position, played: Move) -> String {
    let (variant, likes, side) =
        (position.variant(), Likes::of(position, played), played.side() as usize);
    let rule = &variant.ruleset().type_in(played.piece()).rule;
    let piece = PIECES
        .iter()
        .find(|it| it.3.contains(&rule.nature))
        .map_or(char::from(rule.san_letter), |it| it.2[side]);
    let numeral = |side: usize, number: u8| {
        NUMERALS[side].chars().nth(usize::from(number) - 1).unwrap_or('十')
    };
    let signs = |sign: u8| SIGNS.iter().find(|it| it.0 == sign).expect("it is one of the three");
    // Two advisors or two elephants on a file never move the same way, so the file is enough.
    let file_is_enough = likes.on_file.len() == 1
        || (likes.on_file.len() == 2 && matches!(rule.nature, Nature::Fers | Nature::Elephant));
    let place = likes
        .sign()
        .filter(|_| likes.on_file.len() <= 3)
        .map_or(numeral(0, likes.nth), |sign| signs(sign).2);
    let start = match () {
        () if file_is_enough => [piece, numeral(side, likes.file)],
        () if likes.doubled_elsewhere > 0 => [place, numeral(side, likes.file)],
        () => [place, piece],
    };
    let (direction, number) = direction_and_number(variant.files(), played);
    start.into_iter().chain([signs(direction).1, numeral(side, number)]).collect()
}
