//! `distance --batch`.
