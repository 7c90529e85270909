//! The two ways to make all walks one move longer, and what each can afford.

use std::ops::Range;

use super::powers;
use super::question::Question;
use super::sweep::Sweep;
use crate::graph::adjacency::Adjacency;
use crate::{Error, Result, Square};

/// Counts are kept in planes, each of which has one digit of this size for every square.
pub(super) const DIGIT_BITS: u32 = 32;

const MAX_ADDITIONS: u128 = 1 << 37;

/// The most cells in all planes together, which take 1 GiB.
const MAX_CELLS: u128 = 1 << 27;

/// What one move costs besides its additions, in additions.
const OVERHEAD: u128 = 64;

/// An addition by lists, one at a time, costs as much as this many in a sweep's vector code.
const LISTED_COST: u128 = 3;

/// How a move is played. Either way, each square that a walk can reach has one cell in every plane of
/// the tally.
pub(super) enum Moves {
    Sweep(Sweep),
    Lists(Adjacency),
}

impl Moves {
    /// The faster way for walks of up to `length` moves.
    pub fn choose(question: &Question, length: u64) -> Result<Self> {
        let Question { graph, from, to, modulus } = question;
        graph.navigator.begin(*from, to.unwrap_or(*from))?;
        let is_large = |sweep: &Sweep| sweep.window.area() > powers::MAX_SQUARES as u128;
        let sweep = Sweep::new(question, length).filter(is_large).map(Self::Sweep);
        let refusal = match sweep.map(|it| it.check_limits(question, length).map(|()| it)) {
            Some(Ok(sweep)) => return Ok(sweep),
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        // Lists hold only the squares that are reached, which may be few in a large window. Their
        // search stops once they have too many moves to be played so often.
        let rounds = u128::from(length.max(1)) * planes(question, length, 2) * LISTED_COST;
        let by_powers = if modulus.is_some() { powers::MAX_SQUARES.pow(2) as u64 } else { 0 };
        let most_moves = by_powers.max((MAX_ADDITIONS / rounds) as u64);
        match Adjacency::around(graph, *from, length, most_moves)? {
            Some(lists) => Ok(Self::Lists(lists)),
            None if graph.navigator.rays(*from).any(|ray| ray.is_endless()) => {
                Err(Error::limit("this piece reaches infinitely many squares in one move")
                    .with_help("use a finite board, or limit its rides, as in R4"))
            }
            None if most_moves < 1 << 22 => Err(past_limit(question, "2^37 additions")),
            None => Err(refusal.unwrap_or_else(|| {
                past_limit(question, "2^37 additions, or 2^22 squares with 2^26 listed moves")
            })),
        }
    }

    /// Refuses walks of `length` moves, if playing them one by one takes too long or too much.
    pub fn check_limits(&self, question: &Question, length: u64) -> Result<()> {
        let planes = planes(question, length, self.most_moves());
        if self.cost(length).saturating_mul(planes) > MAX_ADDITIONS {
            return Err(past_limit(question, "2^37 additions"));
        }
        // A spare plane takes the sums.
        if self.cells() as u128 * (planes + 1) > MAX_CELLS {
            return Err(past_limit(question, "1 GiB of memory"));
        }
        Ok(())
    }

    /// About how many additions `length` moves take in one plane.
    pub fn cost(&self, length: u64) -> u128 {
        const SAMPLES: u128 = 16;
        let length = u128::from(length);
        let of_one = match self {
            Self::Sweep(_) if length == 0 => 0,
            Self::Sweep(sweep) => {
                let played = (0..SAMPLES).map(|i| (length * (2 * i + 1) / (2 * SAMPLES)) as u64);
                played.map(|played| sweep.cost(played)).sum::<u128>() / SAMPLES
            }
            Self::Lists(lists) => (lists.len() + lists.move_count()) as u128 * LISTED_COST,
        };
        (of_one + OVERHEAD) * length
    }

    /// No more moves than this end on one square. It is at least 1.
    pub fn most_moves(&self) -> u64 {
        let most = match self {
            Self::Sweep(sweep) => sweep.most_moves(),
            Self::Lists(lists) => {
                let mut arriving = vec![0; lists.len()];
                lists.moves().for_each(|(_, to)| arriving[to as usize] += 1);
                arriving.into_iter().max().unwrap_or(0)
            }
        };
        most.max(1)
    }

    pub fn cells(&self) -> usize {
        match self {
            Self::Sweep(sweep) => sweep.window.area() as usize,
            Self::Lists(lists) => lists.len(),
        }
    }

    /// The cells that count after `played` moves. All others hold stale numbers.
    pub fn live_cells(&self, played: u64) -> Vec<Range<usize>> {
        match self {
            Self::Sweep(sweep) => sweep.live_cells(played),
            Self::Lists(lists) => Vec::from_iter(Some(0..lists.len())),
        }
    }

    pub fn cell_of(&self, square: Square) -> Option<usize> {
        match self {
            Self::Sweep(Sweep { window, .. }) => {
                window.contains(square).then(|| window.index_of(square))
            }
            Self::Lists(lists) => lists.number_of(square).map(|number| number as usize),
        }
    }

    pub fn square_of(&self, cell: usize) -> Square {
        match self {
            Self::Sweep(sweep) => sweep.window.square_at(cell),
            Self::Lists(lists) => lists.squares()[cell],
        }
    }

    /// Sets each live cell of `after` to the sum of the cells of `before` that have a move to it.
    pub fn play(&self, played: u64, before: &[u64], after: &mut [u64]) {
        match self {
            Self::Sweep(sweep) => sweep.play(played, before, after),
            Self::Lists(lists) => {
                after.fill(0);
                for (from, &count) in (0..).zip(before).filter(|(_, count)| **count != 0) {
                    lists.moves_from(from).iter().for_each(|&to| after[to as usize] += count);
                }
            }
        }
    }
}

/// The most planes that a count takes after `length` moves, each of which multiplies it by at most
/// `most_moves`.
fn planes(question: &Question, length: u64, most_moves: u64) -> u128 {
    let exact = 1 + (length as f64 * (most_moves as f64).log2()) as u128 / u128::from(DIGIT_BITS);
    match question.modulus {
        Some(modulus) => exact.min(1 + u128::from(modulus.get() > 1 << DIGIT_BITS)),
        None => exact,
    }
}

fn past_limit(question: &Question, limit: &str) -> Error {
    Error::limit(format!("counting these walks is past the limit of {limit}")).with_help(
        match question.modulus {
            Some(_) => {
                "ask about shorter walks; one count on up to 512 squares may have any length"
            }
            None => "ask about shorter walks, or count them modulo a number",
        },
    )
}
