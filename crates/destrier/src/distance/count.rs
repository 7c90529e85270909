//! Numbers of routes.

use std::fmt;

use num_bigint::BigUint;

use super::budget::{SURVEY_STEPS, Work};
use super::plane::Leaper;
use crate::{Offset, Result};

/// An exact number of routes, of any size. It prints in decimal.
///
/// ```
/// use destrier::{Board, Navigator, Piece};
///
/// let knight = Navigator::new(Piece::knight(), Board::standard())?;
/// let count = knight.count_routes("h1".parse()?, "a8".parse()?)?;
/// assert_eq!(count.to_u128(), Some(108));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteCount(pub(super) BigUint);

impl RouteCount {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The number in base 256, least significant byte first, for other big-integer libraries.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl From<u128> for RouteCount {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A single leaper's routes of `moves` moves on the empty infinite board: every order of every
/// shortest set of moves.
pub(super) fn by_multinomials(
    leaper: &Leaper,
    target: Offset,
    moves: u64,
    work: &Work,
) -> Result<RouteCount> {
    let budget = work.budget(SURVEY_STEPS, "counting the routes");
    let sets = leaper.optimal_counts(target, &budget)?;
    if sets.len() as u64 * moves > SURVEY_STEPS {
        return Err(budget.exhausted());
    }
    let primes = primes_up_to(moves);
    let mut total = BigUint::ZERO;
    for counts in sets {
        work.record(moves)?;
        let power = |&prime: &u64| {
            let below: u32 =
                counts.iter().map(|&count| times_in_factorial(prime, count as u64)).sum();
            BigUint::from(prime).pow(times_in_factorial(prime, moves) - below)
        };
        total += product(&primes.iter().map(power).collect::<Vec<_>>());
    }
    Ok(RouteCount(total))
}

fn primes_up_to(limit: u64) -> Vec<u64> {
    let mut composite = vec![false; limit as usize + 1];
    let mut primes = Vec::new();
    for n in 2..=limit {
        if !composite[n as usize] {
            primes.push(n);
            (n * n..=limit)
                .step_by(n as usize)
                .for_each(|multiple| composite[multiple as usize] = true);
        }
    }
    primes
}

/// How often `prime` divides n!.
fn times_in_factorial(prime: u64, n: u64) -> u32 {
    let quotients = std::iter::successors(Some(n / prime), |&q| (q >= prime).then(|| q / prime));
    quotients.sum::<u64>() as u32
}

/// Multiplies halves of like size, which is much faster than one factor at a time.
fn product(factors: &[BigUint]) -> BigUint {
    if factors.len() <= 8 {
        return factors.iter().product();
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product(low) * product(high)
}
