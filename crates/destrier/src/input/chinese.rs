//! Games of xiangqi in GBK or Big5.
//!
//! Nothing in such bytes says that they are not Windows-1252, so a file is taken for Chinese only if
//! it then shows moves, or has xiangqi's `Game` tag.

use encoding_rs::{BIG5, Encoding, GBK};

/// One of the two encodings.
#[derive(Clone, Copy)]
pub(super) struct Chinese(&'static Encoding);

impl Chinese {
    /// The encoding in which `bytes` are a game of xiangqi, if any.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        let moves = |encoding: &'static Encoding| {
            let text: Vec<char> = encoding.decode_without_bom_handling(bytes).0.chars().collect();
            let ends_move = |pair: &&[char]| {
                "进進退平".contains(pair[0])
                    && "一二三四五六七八九１２３４５６７８９123456789".contains(pair[1])
            };
            text.windows(2).filter(ends_move).count()
        };
        let (in_gbk, in_big5) = (moves(GBK), moves(BIG5));
        let has_tag = memchr::memmem::find(bytes, b"[Game \"Chinese Chess\"]").is_some();
        (in_gbk + in_big5 > 0 || has_tag).then_some(Self(if in_big5 > in_gbk { BIG5 } else { GBK }))
    }

    /// Reads each line in this encoding, unless it is Chinese in UTF-8, as in files that were joined.
    pub fn decode(self, bytes: &[u8]) -> String {
        let mut text = String::with_capacity(2 * bytes.len());
        for line in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            match str::from_utf8(line) {
                Ok(line) if line.chars().all(|c| c.len_utf8() != 2) => text += line,
                _ => text += &self.0.decode_without_bom_handling(line).0,
            }
        }
        text
    }
}
