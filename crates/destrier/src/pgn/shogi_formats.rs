//! Tells shogi's own file formats, which are not read, from PGN.

use crate::{Error, ErrorKind, Result};

/// How lines of KIF begin: with its mark, or with the date, the handicap, a player or the heading of
/// the moves. After each word in UTF-8 comes the same in Shift JIS.
const KIF: [&[u8]; 11] = [
    b"#KIF",
    "開始日時".as_bytes(),
    b"\x8a\x4a\x8e\x6e\x93\xfa\x8e\x9e",
    "手合割".as_bytes(),
    b"\x8e\xe8\x8d\x87\x8a\x84",
    "先手：".as_bytes(),
    b"\x90\xe6\x8e\xe8\x81\x46",
    "後手の持駒".as_bytes(),
    b"\x8c\xe3\x8e\xe8\x82\xcc\x8e\x9d\x8b\xee",
    "手数--".as_bytes(),
    b"\x8e\xe8\x90\x94--",
];

/// Refuses the start of a file that holds a game of shogi in one of that game's own formats.
pub(super) fn refuse_shogi_formats(text: &str) -> Result<()> {
    let head = || text.lines().map(str::trim).take(100).take_while(|line| !line.starts_with('['));
    // Shift JIS has come through the decoder as other letters, so the words must do the same.
    let is_kif = |word: &&[u8]| {
        let word =
            String::from_utf8(word.to_vec()).unwrap_or_else(|_| crate::input::decode_mixed(word));
        head().any(|line| line.starts_with(&word))
    };
    let is_csa = |line: &str| match line.as_bytes() {
        [b'V', b'2' | b'3', b'.', b'0'..=b'9']
        | b"PI"
        | [b'P', b'1', b'-', b'A'..=b'Z', b'A'..=b'Z', ..] => true,
        [b'+' | b'-', squares @ .., b'A'..=b'Z', b'A'..=b'Z'] => {
            squares.len() == 4 && squares.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    let format = match () {
        () if KIF.iter().any(is_kif) => "KIF",
        () if head().any(is_csa) => "CSA",
        () => return Ok(()),
    };
    Err(Error::new(
        ErrorKind::Unsupported,
        format!("the file is a shogi record in {format}, which is not read"),
    )
    .with_help("write its moves alone in USI, as 7g7f 3c3d, and name the variant shogi"))
}
