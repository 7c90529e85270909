//! Numbers that several options take.

use std::str::FromStr;

use destrier::distance::Modulus;

/// Reads a number of a type that has no zero.
pub fn from_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("give a whole number from 1 up"))
}

pub fn modulus(text: &str) -> Result<Modulus, &'static str> {
    let modulus = text.parse().ok().and_then(|number| Modulus::new(number).ok());
    modulus.ok_or("a modulus is a whole number from 1 to 2^63, in digits, such as 1000000007")
}
