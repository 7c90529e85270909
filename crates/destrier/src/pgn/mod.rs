//! Games in Portable Game Notation.
