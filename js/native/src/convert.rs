//! Squares, numbers and files, from JavaScript and for it.

use std::fmt::{Display, Write};
use std::io;

use destrier::distance::{Modulus, RouteCount};
use destrier::geometry::{SquareStyle, Window};
use destrier::{Board, Square};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Fallible};

/// The most squares or distances in one answer. A string of JavaScript can hold that many.
pub const MAX_LISTED: usize = 1 << 23;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are text")
}

pub fn texts(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub fn check_listed(count: u128) -> Fallible<()> {
    match count <= MAX_LISTED as u128 {
        true => Ok(()),
        false => Err(Failure::limit("the list is past the limit of 2^23 items")),
    }
}

/// The squares with spaces between them.
pub fn spaced(squares: impl IntoIterator<Item = Square>, style: SquareStyle) -> Fallible<String> {
    let mut text = String::new();
    for (count, square) in (1..).zip(squares) {
        check_listed(count)?;
        write!(text, "{} ", square.display(style)).expect("a string takes all text");
    }
    text.pop();
    Ok(text)
}

/// The distances with spaces between them, and `-` for unreachable.
pub fn spaced_distances(distances: impl IntoIterator<Item = Option<u128>>) -> String {
    let mut text = String::new();
    for distance in distances {
        match distance {
            Some(moves) => write!(text, "{moves} ").expect("a string takes all text"),
            None => text += "- ",
        }
    }
    text.pop();
    text
}

/// A count as `BigInt` reads it. Decimal digits would take far longer for a huge one.
pub fn hexadecimal(count: &RouteCount) -> String {
    let digits = count.to_le_bytes().into_iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
    "0x0".chars().chain(digits.filter_map(|digit| char::from_digit(digit.into(), 16))).collect()
}

pub fn modulus(given: Option<u64>) -> Fallible<Option<Modulus>> {
    Ok(given.map(Modulus::new).transpose()?)
}

/// Each text as a square or as a mark of `board`.
pub fn places(board: &Board, texts: &[String]) -> Fallible<Vec<Square>> {
    texts.iter().map(|text| Ok(board.parse_square(text)?)).collect()
}

pub fn optional_place(board: &Board, text: Option<String>) -> Fallible<Option<Square>> {
    Ok(text.map(|text| board.parse_square(&text)).transpose()?)
}

/// As `places`, and each must be on the board.
pub fn places_on(board: &Board, texts: &[String]) -> Fallible<Vec<Square>> {
    let squares = places(board, texts)?;
    squares.iter().try_for_each(|&square| board.check(square))?;
    Ok(squares)
}

/// The window between two corners, if there are any.
pub fn window(corners: &[Square]) -> Option<Window> {
    Some(Window::new(*corners.first()?, *corners.last()?))
}

#[wasm_bindgen]
extern "C" {
    /// The bytes of a file, from `js/src/files.ts`.
    pub type Source;

    /// At most `length` more bytes, and none at the end. It never throws: the source keeps its fault.
    #[wasm_bindgen(method, js_name = read)]
    fn next_bytes(this: &Source, length: usize) -> Option<Vec<u8>>;
}

impl io::Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.next_bytes(buffer.len());
        bytes.ok_or_else(|| io::Error::other("the file cannot be read"))?.as_slice().read(buffer)
    }
}
