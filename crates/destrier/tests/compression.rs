//! Compressed files.

#![cfg(feature = "compression")]

use std::io::{self, Read, Write};

use destrier::input::Unpacked;
use destrier::{Error, ErrorKind};

fn packed(text: &[u8]) -> [Vec<u8>; 3] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    gzip.write_all(text).and(bzip2.write_all(text)).unwrap();
    // The frame to be skipped is as in Lichess's files.
    let zstd = [b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec(), zstd::encode_all(text, 1).unwrap()];
    [gzip.finish().unwrap(), bzip2.finish().unwrap(), zstd.concat()]
}

fn unpacked(source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    Unpacked::new(source)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[test]
fn every_part_of_a_file_is_read() {
    for text in ["", "1", "BZh9 is no bzip2", &"1. e4 e5 *\n".repeat(50_000)].map(str::as_bytes) {
        assert_eq!(unpacked(text).unwrap(), text);
        for file in packed(text) {
            assert_eq!(
                unpacked(file[..1].chain(&file[1..]).chain(&file[..])).unwrap(),
                text.repeat(2)
            );
        }
    }
}

#[test]
fn a_damaged_file_is_bad_input_and_a_failed_read_is_not() {
    for file in packed("1. e4 e5 *\n".repeat(1000).as_bytes()) {
        let most = &file[..file.len() - 5];
        assert!(unpacked(most).unwrap_err().message().ends_with("file is cut short"));
        assert_eq!(
            unpacked(file[..].chain(&b"and other bytes"[..])).unwrap_err().kind(),
            ErrorKind::Malformed
        );
        assert_eq!(unpacked(most.chain(Broken)).unwrap_err().kind(), ErrorKind::Io);
    }
}
