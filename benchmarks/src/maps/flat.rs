//! The search that a careful programmer would write for one piece: a flat padded array, a queue that
//! never wraps, and the moves unrolled.

use destrier::{Board, Square};

const UNSEEN: u16 = u16::MAX;
const WALL: u16 = u16::MAX - 1;
const PAD: usize = 4;

pub struct Flat {
    pitch: usize,
    /// The board with a wall round it, ready to be copied.
    blank: Vec<u16>,
}

impl Flat {
    pub fn new(board: &Board) -> Self {
        let bounds = board.bounds().unwrap();
        let pitch = bounds.width() as usize + 2 * PAD;
        let mut flat =
            Self { pitch, blank: vec![WALL; pitch * (bounds.height() as usize + 2 * PAD)] };
        for square in bounds.squares().filter(|&square| !board.is_blocked(square)) {
            let index = flat.index(square);
            flat.blank[index] = UNSEEN;
        }
        flat
    }

    fn index(&self, square: Square) -> usize {
        (square.y() as usize - 1 + PAD) * self.pitch + square.x() as usize - 1 + PAD
    }

    pub fn search<const N: usize>(&self, leaps: [(i32, i32); N], from: Square) -> Vec<u16> {
        let steps = leaps.map(|(dx, dy)| dy as isize * self.pitch as isize + dx as isize);
        let mut distances = self.blank.clone();
        distances[self.index(from)] = 0;
        let (mut front, mut next, mut level) = (vec![self.index(from) as u32], Vec::new(), 0);
        while !front.is_empty() {
            level += 1;
            for &here in &front {
                for step in steps {
                    let there = (here as usize).wrapping_add_signed(step);
                    if distances[there] == UNSEEN {
                        distances[there] = level;
                        next.push(there as u32);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
            next.clear();
        }
        distances
    }

    pub fn get(&self, distances: &[u16], square: Square) -> Option<u128> {
        Some(distances[self.index(square)]).filter(|&moves| moves < WALL).map(u128::from)
    }
}
