//! Facts about the whole board, and its matrix of distances.

use super::adjacency::Adjacency;
use super::all_pairs::{self, Level, count_pairs};
use super::components::components;
use super::view::Graph;
use crate::{Error, Result};

/// The most free squares of a board whose distances are held as a matrix, which then takes 1 GiB.
const MAX_MATRIX_SIDE: u128 = 1 << 14;

/// The most free squares of a board that is described.
const MAX_DESCRIBED: u128 = 1 << 20;

/// Numbers that describe a piece on a whole board.
///
/// ```
/// use destrier::graph::Graph;
/// use destrier::{Board, Navigator, Piece};
///
/// let facts = Graph::new(&Navigator::new(Piece::knight(), Board::standard())?).facts()?;
/// assert_eq!((facts.moves, facts.mobility(), facts.diameter), (336, 5.25, 6));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Facts {
    /// The free squares.
    pub squares: u64,
    /// The ordered pairs of squares that one move joins.
    pub moves: u64,
    /// The strongly connected components: the largest sets of squares that all reach each other.
    pub components: u64,
    /// The greatest distance between two squares that have a route.
    pub diameter: u64,
    /// The ordered pairs of different squares that have a route.
    pub connected_pairs: u64,
    /// The sum of their distances.
    pub total_distance: u64,
}

impl Facts {
    /// The mean number of moves from a square, or 0 if there is no square.
    pub fn mobility(&self) -> f64 {
        self.moves as f64 / self.squares.max(1) as f64
    }

    /// The mean distance of the [connected pairs](Self::connected_pairs), or 0 if there are none.
    pub fn mean_distance(&self) -> f64 {
        self.total_distance as f64 / self.connected_pairs.max(1) as f64
    }
}

impl Graph {
    /// The facts about a finite board.
    ///
    /// # Errors
    /// As for [`Graph`], and if there are more than 2^20 free squares, or the distances are forecast
    /// to take more than 2^35 steps, as the knight's are from about 550×550.
    pub fn facts(&self) -> Result<Facts> {
        const QUESTION: &str = "describing the whole board";
        if self.free_squares(QUESTION)? > MAX_DESCRIBED {
            return Err(Error::limit(format!("{QUESTION} is past the limit of 2^20 free squares"))
                .with_help("use a smaller board, or ask for the map from one square"));
        }
        let lists = Adjacency::of_board(self, QUESTION)?;
        let (mut diameter, mut connected_pairs, mut total_distance) = (0, 0, 0);
        all_pairs::search(self, &lists, &mut |Level { distance, reached, .. }| {
            let pairs = if distance == 0 { 0 } else { count_pairs(reached) };
            diameter = u64::from(distance).max(diameter);
            connected_pairs += pairs;
            total_distance += pairs * u64::from(distance);
        })?;
        let components = components(&lists).into_iter().max().map_or(0, |last| u64::from(last) + 1);
        let (squares, moves) = (lists.len() as u64, lists.move_count() as u64);
        Ok(Facts { squares, moves, components, diameter, connected_pairs, total_distance })
    }

    /// The distances between all [`squares`](Self::squares): a row for each start, with a cell for
    /// each target, and -1 for unreachable. The rows follow one another, as in an array of NumPy.
    ///
    /// # Errors
    /// As for [`Graph`], and if there are more than 2^14 free squares.
    pub fn distance_matrix(&self) -> Result<Vec<i32>> {
        const QUESTION: &str = "a matrix of distances";
        if self.free_squares(QUESTION)? > MAX_MATRIX_SIDE {
            return Err(Error::limit(format!("{QUESTION} is past the limit of 2^14 free squares"))
                .with_help("use a smaller board, or ask for the map from each square in turn"));
        }
        let lists = Adjacency::of_board(self, QUESTION)?;
        let mut cells = vec![-1; lists.len() * lists.len()];
        all_pairs::search(self, &lists, &mut |Level { starts, distance, reached }| {
            for &(square, words) in reached {
                for (starts, mut word) in starts.chunks(64).zip(words) {
                    while word != 0 {
                        let row = starts[word.trailing_zeros() as usize] as usize;
                        cells[row * lists.len() + square as usize] = distance as i32;
                        // This clears the lowest bit that is set.
                        word &= word - 1;
                    }
                }
            }
        })?;
        Ok(cells)
    }
}
