//! From the bytes of a file to text with LF line ends.

use std::io::{self, Read};
use std::{fmt, mem};

#[cfg(feature = "chinese")]
use super::chinese::Chinese;
use crate::{Error, ErrorKind, Result};

const CHUNK: usize = 1 << 16;

/// Windows-1252 from 0x80 on, as far as it differs from Latin-1. A crate for encodings would bring
/// the tables of all the others into the WebAssembly build.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The first bytes of files that people mistake for text, with what they are and what to do.
const NOT_TEXT: [(&[u8], &str, &str); 9] = [
    (b"\x1f\x8b", "compressed with gzip", "unpack it first, as with gzip -dc"),
    (b"\x28\xb5\x2f\xfd", "compressed with Zstandard", "unpack it first, as with zstd -dc"),
    (b"\x50\x2a\x4d\x18", "compressed with Zstandard", "unpack it first, as with zstd -dc"),
    (b"BZh91AY", "compressed with bzip2", "unpack it first, as with bzip2 -dc"),
    (b"\xfd7zXZ", "compressed with xz", "unpack it first, as with xz -dc"),
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document", "save it as plain text or CSV"),
    (b"\xff\xfe\0\0", "in UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32", "save it as UTF-8"),
];

/// The text of a whole file, with LF line ends and no byte-order mark.
///
/// ```
/// assert_eq!(destrier::input::decode(b"R\xe9ti\r\n")?, "Réti\n");
/// assert_eq!(destrier::input::decode(b"\xff\xfee\x004\x00")?, "e4");
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// # Errors
/// The bytes are a compressed file, an archive or an office document.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut decoder = Decoder::for_games(bytes);
    while decoder.fill()? {}
    Ok(decoder.text)
}

/// A window on the text of a stream: [`fill`](Self::fill) grows it at the end, and
/// [`consume`](Self::consume) shrinks it at the start.
pub(crate) struct Decoder<R> {
    reader: R,
    encoding: Encoding,
    /// Its first `pending` bytes are read but not decoded.
    raw: Vec<u8>,
    pending: usize,
    /// Decoded text whose line ends are not yet normalized.
    decoded: String,
    text: String,
    start: usize,
    after_cr: bool,
    ended: bool,
    /// Whether the text may be games of xiangqi in a Chinese encoding.
    #[cfg_attr(not(feature = "chinese"), expect(dead_code))]
    may_be_chinese: bool,
}

enum Encoding {
    Unknown,
    /// Decided sequence by sequence, because joined files mix UTF-8 with Windows-1252.
    Bytes,
    /// With the function that reads one unit in its byte order.
    Utf16(fn([u8; 2]) -> u16),
    #[cfg(feature = "chinese")]
    Chinese(Chinese),
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            encoding: Encoding::Unknown,
            raw: vec![0; CHUNK],
            pending: 0,
            decoded: String::new(),
            text: String::new(),
            start: 0,
            after_cr: false,
            ended: false,
            may_be_chinese: false,
        }
    }

    /// A decoder that knows the encodings of xiangqi's games as well.
    pub fn for_games(reader: R) -> Self {
        Self { may_be_chinese: true, ..Self::new(reader) }
    }

    /// The text that has been read and not consumed.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text[self.start..]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Adds more text, or gives false at the end of the stream. An error ends the stream.
    pub fn fill(&mut self) -> Result<bool> {
        self.text.drain(..self.start);
        self.start = 0;
        let before = self.text.len();
        while self.text.len() == before && !self.ended {
            self.advance().inspect_err(|_| self.ended = true)?;
        }
        Ok(self.text.len() > before)
    }

    fn advance(&mut self) -> Result<()> {
        let count = match self.reader.read(&mut self.raw[self.pending..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            count => count?,
        };
        self.ended = count == 0;
        self.pending += count;
        let raw = &self.raw[..self.pending];
        if let Encoding::Unknown = self.encoding {
            // One whole line is enough to judge by, so that a pipe is answered as it is fed.
            let whole_line = raw.len() >= 4 && raw.contains(&b'\n');
            if !(self.ended || whole_line || raw.len() >= 1024) {
                return Ok(());
            }
            self.encoding = sniff(raw)?;
        }
        #[cfg(feature = "chinese")]
        if self.may_be_chinese && self.advance_in_chinese() {
            return Ok(());
        }
        let raw = &self.raw[..self.pending];
        if let Encoding::Utf16(unit) = self.encoding {
            self.decoded.clear();
            let mut pairs = raw.as_chunks().0;
            if !self.ended && pairs.last().is_some_and(|&last| unit(last) & 0xfc00 == 0xd800) {
                // The first half of a surrogate pair waits for the second.
                pairs = &pairs[..pairs.len() - 1];
            }
            let chars = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
            self.decoded.extend(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
            if self.ended && raw.len() % 2 == 1 && raw.last() != Some(&b'\n') {
                self.decoded.push(char::REPLACEMENT_CHARACTER);
            }
            let used = 2 * pairs.len();
            self.raw.copy_within(used..self.pending, 0);
            self.pending -= used;
        } else {
            // The buffers change places, so that UTF-8 is never copied.
            let used = if self.ended { raw.len() } else { whole_sequences(raw) };
            let mut bytes = mem::replace(&mut self.raw, mem::take(&mut self.decoded).into_bytes());
            self.raw.resize(CHUNK, 0);
            self.pending -= used;
            self.raw[..self.pending].copy_from_slice(&bytes[used..][..self.pending]);
            bytes.truncate(used);
            self.decoded =
                String::from_utf8(bytes).unwrap_or_else(|not| decode_mixed(not.as_bytes()));
        }
        self.normalize();
        Ok(())
    }

    /// Deals with the pending bytes if they are in a Chinese encoding, or may turn out to be.
    #[cfg(feature = "chinese")]
    fn advance_in_chinese(&mut self) -> bool {
        /// How far a game's first moves may be from the names in its tags.
        const LOOK_AHEAD: usize = 4096;
        let raw = &self.raw[..self.pending];
        if let Encoding::Bytes = self.encoding
            && !raw.is_ascii()
        {
            let whole = if self.ended { raw } else { &raw[..whole_sequences(raw)] };
            let Err(fault) = str::from_utf8(whole) else { return false };
            let waits = !self.ended && raw.len() < CHUNK.min(fault.valid_up_to() + LOOK_AHEAD);
            let Some(chinese) = Chinese::detect(raw, waits) else { return waits };
            self.encoding = Encoding::Chinese(chinese);
        }
        let Encoding::Chinese(chinese) = self.encoding else { return false };
        // No byte of a character in these encodings is as low as a line end or a space.
        let last = |highest: u8| raw.iter().rposition(|&byte| byte <= highest).map(|at| at + 1);
        let used = match last(b'\r') {
            _ if self.ended => raw.len(),
            None if raw.len() == CHUNK => last(b' ').unwrap_or(CHUNK),
            line_end => line_end.unwrap_or(0),
        };
        self.decoded = chinese.decode(&raw[..used]);
        self.raw.copy_within(used..self.pending, 0);
        self.pending -= used;
        self.normalize();
        true
    }

    /// Moves `decoded` to `text` with LF line ends, and without the marks that begin and end files.
    fn normalize(&mut self) {
        const BOM_LEAD: u8 = 0xef;
        const DOS_END: u8 = 0x1a;
        let (decoded, mut from) = (self.decoded.as_str(), 0);
        if decoded.is_empty() {
            return;
        }
        if self.after_cr && decoded.starts_with('\n') {
            from = 1;
        }
        self.after_cr = decoded.ends_with('\r');
        for at in memchr::memchr3_iter(b'\r', BOM_LEAD, DOS_END, decoded.as_bytes()) {
            let (length, replacement) = match decoded.as_bytes()[at..] {
                [b'\r', b'\n', ..] | [DOS_END, ..] => (1, ""),
                [b'\r', ..] => (1, "\n"),
                [BOM_LEAD, 0xbb, 0xbf, ..] => (3, ""),
                _ => continue,
            };
            self.text.push_str(&decoded[from..at]);
            self.text.push_str(replacement);
            from = at + length;
        }
        if from == 0 && self.text.is_empty() {
            mem::swap(&mut self.text, &mut self.decoded);
        } else {
            self.text.push_str(&decoded[from..]);
        }
    }
}

impl<R> fmt::Debug for Decoder<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").finish_non_exhaustive()
    }
}

fn sniff(head: &[u8]) -> Result<Encoding> {
    if let Some((_, what, help)) = NOT_TEXT.iter().find(|(magic, ..)| head.starts_with(magic)) {
        let message = format!("the file is {what}");
        return Err(Error::new(ErrorKind::Unsupported, message).with_help(*help));
    }
    // Without a mark, UTF-16 shows by the zero half of each ASCII character.
    let head = &head[..head.len().min(1024)];
    let zeros = |half| head.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |half: usize| zeros(half) > 2 * zeros(1 - half) && zeros(half) >= head.len() / 32;
    let unit = match head {
        [0xef, 0xbb, 0xbf, ..] => return Ok(Encoding::Bytes),
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ if mostly(1) => u16::from_le_bytes,
        _ if mostly(0) => u16::from_be_bytes,
        _ => return Ok(Encoding::Bytes),
    };
    Ok(Encoding::Utf16(unit))
}

/// The length of `bytes` without a UTF-8 sequence that the end cuts short.
fn whole_sequences(bytes: &[u8]) -> usize {
    // A sequence's first byte has as many leading ones as it has bytes. The others have one.
    let is_continuation = |at: usize| bytes[at].leading_ones() == 1;
    (bytes.len().saturating_sub(3)..bytes.len())
        .rfind(|&at| !is_continuation(at))
        .filter(|&at| bytes[at].leading_ones() as usize > bytes.len() - at)
        .unwrap_or(bytes.len())
}

/// Reads whatever is not UTF-8 as Windows-1252.
pub(crate) fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        // An invalid byte is at least 0x80, so its low seven bits index the table.
        text.extend(chunk.invalid().iter().map(|&byte| {
            WINDOWS_1252.get(usize::from(byte & 0x7f)).copied().unwrap_or(char::from(byte))
        }));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives its bytes a few at a time, as a pipe may.
    struct Trickle<'a>(&'a [u8], fastrand::Rng);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..self.1.usize(1..6)])
        }
    }

    fn trickled(bytes: &[u8], seed: u64) -> String {
        let mut decoder = Decoder::new(Trickle(bytes, fastrand::Rng::with_seed(seed)));
        let mut text = String::new();
        while decoder.fill().unwrap() {
            text.push_str(decoder.text());
            decoder.consume(decoder.text().len());
        }
        text
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let clean = "Réti – “Ёж” ♞🐴\n\nfrom,to\ng2,a8\n";
        for end in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = format!("{mark}{}", clean.replace('\n', end));
                let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.clone().into_bytes(), little, big] {
                    assert_eq!(decode(&bytes).unwrap(), clean);
                    (0..20).for_each(|seed| assert_eq!(trickled(&bytes, seed), clean));
                }
            }
        }
    }

    #[test]
    fn joined_files_may_differ_in_encoding() {
        let joined = b"R\xe9ti \x80\r\n\x1a\xef\xbb\xbfR\xc3\xa9ti\nCaf\xe9";
        assert_eq!(decode(joined).unwrap(), "Réti €\nRéti\nCafé");
    }

    #[test]
    fn where_a_read_ends_changes_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let pool = b"a\r\n\xc3\xa9\xe2\x99\x9e\xf0\x9f\xef\xbb\xbf";
        for seed in 0..2000 {
            let bytes: Vec<u8> = (0..40).map(|_| *rng.choice(pool).unwrap()).collect();
            assert_eq!(trickled(&bytes, seed), decode(&bytes).unwrap(), "{bytes:x?}");
        }
    }

    #[test]
    fn the_mark_of_utf_8_holds_against_stray_zeros() {
        assert_eq!(decode(b"\xef\xbb\xbfe4\0").unwrap(), "e4\0");
    }

    #[test]
    fn a_compressed_file_is_named_as_such() {
        let error = decode(b"\x28\xb5\x2f\xfd....").unwrap_err();
        assert_eq!(error.message(), "the file is compressed with Zstandard");
    }
}
