//! Variants, positions, legal moves, attacks and games.
