//! The WebAssembly module for boards.

pub use destrier_js::boards;
