//! `destrier._native`: the library's types as Python classes. `destrier/__init__.py` exports them.

mod arrays;
mod base_position;
mod board;
mod columns;
mod convert;
mod epd;
mod errors;
mod game;
mod graph;
mod map;
mod memo;
mod navigator;
mod overlay;
mod pgn;
mod picture;
mod piece;
mod position;
mod signals;
mod tour;
mod tree;
mod values;
mod variant;

use pyo3::prelude::*;

use crate::convert::SquareArg;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::_coordinates,
        base_position::BasePosition,
        board::Board,
        color,
        columns::ply_columns,
        game::Game,
        graph::Graph,
        map::DistanceMap,
        navigator::{BaseNavigator, Navigator, Planner},
        pgn::{_record, Record, read_pgn},
        picture::Picture,
        piece::Piece,
        position::Position,
        tour::Tour,
        tree::{GameTree, Node},
        variant::{Catalog, Variant},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The colour of a square: "light" or "dark". a1 is dark.
#[pyfunction]
fn color(square: SquareArg) -> String {
    square.square.shade().to_string()
}
