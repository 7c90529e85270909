//! Files that are compressed with gzip, Zstandard or bzip2.

use std::io::{self, BufReader, Chain, Cursor, Read};
use std::{error, fmt};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::{Error, Result};

/// The bytes of a stream, unpacked as they are read if it is compressed with gzip, Zstandard or bzip2.
///
/// The first bytes tell, and not the name of the file. Several compressed parts in a row are all
/// read. Zstandard may keep up to 128 MiB, and the others keep a few.
///
/// ```
/// use destrier::input::Unpacked;
/// use destrier::pgn::Reader;
///
/// let file = b"\x28\xb5\x2f\xfd\x20\x07\x39\0\01. e4 *";
/// assert_eq!(Reader::new(Unpacked::new(&file[..])?).find_game(1)?.plies(), 1);
/// # Ok::<(), destrier::Error>(())
/// ```
pub struct Unpacked<R>(Format<Source<R>>);

enum Format<R> {
    Plain(R),
    Gzip(Box<MultiGzDecoder<R>>),
    Zstandard(zstd::Decoder<'static, BufReader<R>>),
    Bzip2(MultiBzDecoder<R>),
}

impl<R: Read> Unpacked<R> {
    /// Looks at the first bytes of `reader`.
    ///
    /// # Errors
    /// They cannot be read.
    pub fn new(mut reader: R) -> Result<Self> {
        let (mut head, mut length) = (vec![0; 4096], 0);
        // A short line is enough to judge by, so that a pipe is answered as it is fed.
        while length < 5 && !head[..length].contains(&b'\n') {
            match reader.read(&mut head[length..]) {
                Ok(0) => break,
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        head.truncate(length);
        let source = Source(Cursor::new(head.clone()).chain(reader));
        Ok(Self(match head[..] {
            [0x1f, 0x8b, ..] => Format::Gzip(Box::new(MultiGzDecoder::new(source))),
            // The second form is a frame to be skipped, with which Lichess's files begin.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Format::Zstandard(zstd::Decoder::new(source)?)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => {
                Format::Bzip2(MultiBzDecoder::new(source))
            }
            _ => Format::Plain(source),
        }))
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (name, count) = match &mut self.0 {
            Format::Plain(source) => return source.0.read(buffer),
            Format::Gzip(decoder) => ("gzip", decoder.read(buffer)),
            Format::Zstandard(decoder) => ("Zstandard", decoder.read(buffer)),
            Format::Bzip2(decoder) => ("bzip2", decoder.read(buffer)),
        };
        count.map_err(|error| match error.downcast::<ReadFailure>() {
            Ok(ReadFailure(error)) => error,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                io::Error::other(Error::malformed(format!("the {name} file is cut short")))
            }
            Err(error) if error.to_string().contains("too much memory") => io::Error::other(
                Error::limit("the Zstandard file is past the limit of 128 MiB for its window")
                    .with_help("unpack it first, as with zstd -dc --long=31"),
            ),
            Err(error) => io::Error::other(Error::malformed(format!(
                "the {name} file cannot be unpacked: {error}"
            ))),
        })
    }
}

impl<R> fmt::Debug for Unpacked<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unpacked").finish_non_exhaustive()
    }
}

/// The whole stream. It marks its errors, which tells them from those of the data in it.
struct Source<R>(Chain<Cursor<Vec<u8>>, R>);

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), ReadFailure(error)))
    }
}

#[derive(Debug)]
struct ReadFailure(io::Error);

impl fmt::Display for ReadFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl error::Error for ReadFailure {}
