//! Files as people save them: text in any usual encoding, grids, lists of blocked squares, and
//! tables of queries.
//!
//! Every reader in this crate takes UTF-8 and UTF-16, with or without a byte-order mark, and reads
//! bytes that are not UTF-8 as Windows-1252, which covers Latin-1. Games of xiangqi may be in GBK or
//! Big5 too, with the default feature `chinese`. Lines may end in LF, CRLF or CR.
//! The readers buffer their input themselves. With the feature `compression`, `Unpacked` lets them
//! read gzip, Zstandard and bzip2.

#[cfg(feature = "chinese")]
mod chinese;
#[cfg(feature = "compression")]
mod compression;
mod decoder;
mod grid;
mod table;

#[cfg(feature = "compression")]
pub use compression::Unpacked;
pub use decoder::decode;
pub(crate) use decoder::{Decoder, decode_mixed};
pub use grid::{read_grid, read_grid_with_walls};
pub(crate) use table::write_cell;
pub use table::{QueryTable, Row, Rows, read_blocks};

/// The most lines of title that are skipped above the data of a file.
const MAX_TITLE_LINES: usize = 100;
