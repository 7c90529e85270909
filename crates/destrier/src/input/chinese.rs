//! Games of xiangqi in GBK or Big5.
//!
//! Nothing in such bytes says that they are not Windows-1252, so a file is taken for Chinese only if
//! it then shows moves, or if it has a tag of xiangqi and its bytes come in runs.

use encoding_rs::{BIG5, Encoding, GBK};

/// One of the two encodings.
#[derive(Clone, Copy)]
pub(super) struct Chinese(&'static Encoding);

impl Chinese {
    /// The encoding in which `bytes` are a game of xiangqi, if any. While `more_may_come`, only
    /// moves decide.
    pub fn detect(bytes: &[u8], more_may_come: bool) -> Option<Self> {
        let moves = |encoding: &'static Encoding| {
            let text: Vec<char> = encoding.decode_without_bom_handling(bytes).0.chars().collect();
            let ends_move = |pair: &&[char]| {
                "进進退平".contains(pair[0])
                    && "一二三四五六七八九１２３４５６７８９123456789".contains(pair[1])
            };
            text.windows(2).filter(ends_move).count()
        };
        let (in_gbk, in_big5) = (moves(GBK), moves(BIG5));
        if in_gbk + in_big5 > 0 {
            return Some(Self(if in_big5 > in_gbk { BIG5 } else { GBK }));
        }
        let tags = ["[Game \"Chinese Chess\"]", "[Format \"ICCS\"]", "[Format \"WXF\"]"];
        let has_tag = tags.iter().any(|tag| memchr::memmem::find(bytes, tag.as_bytes()).is_some());
        // The last run may be cut short.
        let whole = &bytes[..bytes.iter().rposition(u8::is_ascii)?];
        Self::by_runs(whole).filter(|_| has_tag && !more_may_come)
    }

    /// Judges by the runs of bytes outside ASCII. Accented letters stand alone or in twos. Common
    /// characters are two such bytes in GBK, but in Big5 the second is often ASCII, which leaves a
    /// run of odd length. Big5 has no bytes from 0x80 to 0xA0.
    fn by_runs(bytes: &[u8]) -> Option<Self> {
        let runs = || bytes.split(u8::is_ascii).map(<[u8]>::len);
        let in_long_runs: usize = runs().filter(|&length| length > 2).sum();
        let is_big5 = runs().any(|length| length % 2 == 1)
            && !bytes.iter().any(|byte| (0x80..=0xA0).contains(byte));
        (3 * in_long_runs > runs().sum()).then_some(Self(if is_big5 { BIG5 } else { GBK }))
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
