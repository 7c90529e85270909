//! The WebAssembly module for games.

pub use destrier_js::games;
