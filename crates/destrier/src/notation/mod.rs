//! Positions, moves and variants as text.
