//! The library as WebAssembly. This is no public interface: `js/src` checks the arguments, and gives
//! the answers their types.
//!
//! Squares, sides and moves come in as text. Values go out as JSON, and counts in hexadecimal.

#![allow(clippy::new_without_default, reason = "JavaScript calls the constructors")]

#[cfg(feature = "boards")]
pub mod boards;
pub mod convert;
pub mod failure;
#[cfg(feature = "games")]
pub mod games;
pub mod map;
pub mod picture;
pub mod router;

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::wasm_bindgen;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// The bytes in use, by which `js/src/runtime.ts` knows when to free objects.
#[wasm_bindgen]
pub fn allocated() -> usize {
    ALLOCATOR.allocated()
}
