//! Compressed files, and the forms for `serde`.

use std::io::Read;

use destrier::input::Unpacked;
use destrier::rules::PlacedPiece;
use destrier::{Board, Piece, Position};

use crate::{Trickle, accepted};

pub fn stored(data: &[u8]) {
    if let Some(file) = accepted(Unpacked::new(Trickle(data))) {
        let read = std::io::copy(&mut file.take(1 << 20), &mut std::io::sink());
        accepted(read.map_err(Into::into));
    }
    macro_rules! reads_back {
        ($($kind:ty),*) => {$(
            if let Ok(value) = serde_json::from_slice::<$kind>(data) {
                let again = serde_json::from_str::<$kind>(&serde_json::to_string(&value).unwrap());
                assert_eq!(again.unwrap(), value);
            }
        )*};
    }
    reads_back!(Board, Piece, PlacedPiece, Position);
}
