//! Many distances at once, in vector code, for any piece that only leaps.
//!
//! In the cone (u, v), with Δ = u × v, a target has the coordinates α = t × v and β = u × t. It
//! holds α / Δ copies of u and β / Δ copies of v. Past the cone's [depth](Plane::depth) each copy
//! adds exactly one move. So the kernel counts those copies, and looks up what is left in a table.
//!
//! Vector units cannot multiply or divide 64-bit integers. So each coordinate is cut into two
//! digits, held as `f64`, in which every sum and product here is a whole number below 2^53 and so
//! is exact.

use multiversion::target::target_cfg_f;

use super::closed_form::Plane;
use crate::distance::budget::Work;
use crate::geometry::cross;
use crate::processor::multiversioned;
use crate::{Offset, Result};

/// How many offsets go through each stage together.
pub(in crate::distance) const LANES: usize = 64;

/// The most entries in a table, which then takes 4 MB.
const MAX_TABLE: u128 = 1 << 20;

/// The most cones that a target is tested against.
const MAX_CONES: usize = 8;

const DIGIT_BITS: u32 = 31;
const RADIX: f64 = (1_u64 << DIGIT_BITS) as f64;

/// Adding 1.5 × 2^52 to a smaller number pushes its fraction out of the `f64`. That rounds it, and
/// leaves it in the low bits as an integer. Casts to and from `i64` would go one lane at a time.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// A piece's cones, and the layout of their table.
#[derive(Debug)]
pub(in crate::distance) struct KernelPlan {
    /// Whether every mirror image of a leap is a leap. Targets are then folded into x ≥ y ≥ 0.
    is_symmetric: bool,
    /// The u and v of each cone that a target can be in, anticlockwise.
    cones: Vec<(Offset, Offset)>,
    /// The greatest depth of those cones.
    depth: u64,
}

#[derive(Debug)]
pub(in crate::distance) struct Kernel {
    is_symmetric: bool,
    /// Whether it is symmetric with at most two cones, as most named pieces are.
    is_simple: bool,
    /// The last cone repeats to fill the array.
    cones: [Cone; MAX_CONES],
    depth: f64,
    /// A square of distances for each cone, by α and then by β, with -1 for unreachable. Entry 0 is
    /// for targets in no cone. The length is a power of two, so that a mask keeps an index inside.
    table: Vec<i32>,
}

/// One cone, as the vector code reads it.
#[derive(Clone, Copy, Debug)]
struct Cone {
    /// What x and y are multiplied by to give α.
    alpha: [f64; 2],
    beta: [f64; 2],
    delta: f64,
    inverse: f64,
    /// Where its square starts in the table.
    first: f64,
}

impl KernelPlan {
    /// The plan, if the piece only leaps, its table is small, and its distances fit an `i64`.
    pub fn new(plane: &Plane, work: &Work) -> Result<Option<Self>> {
        let leaps = plane.hull_points();
        // A flip and a quarter turn generate all eight symmetries.
        let images = |leap: &Offset| [(leap.dx, -leap.dy).into(), (-leap.dy, leap.dx).into()];
        let is_symmetric = leaps.iter().flat_map(images).all(|image| leaps.contains(&image));
        let mut plan = Self { is_symmetric, cones: Vec::new(), depth: 0 };
        for (index, (u, v)) in plane.cones().into_iter().enumerate() {
            let meets_fold = cross(Offset::new(1, 0), v) > 0 && cross(u, Offset::new(1, 1)) > 0;
            if is_symmetric && !meets_fold {
                continue;
            }
            // An offset is at most 2×10^18, so four moves for each square still fit.
            let is_slow = i128::from((v.dx - u.dx).abs() + (v.dy - u.dy).abs()) > 4 * cross(u, v);
            if is_slow || cross(u, v) > MAX_TABLE.isqrt() as i128 || plan.cones.len() == MAX_CONES {
                return Ok(None);
            }
            plan.depth = plane.depth(index, work)?.max(plan.depth);
            plan.cones.push((u, v));
        }
        let entries: u128 = plan.cones.iter().map(|&cone| u128::from(plan.side(cone)).pow(2)).sum();
        Ok((1..MAX_TABLE).contains(&entries).then_some(plan))
    }

    /// What is left of α and of β in a cone is less than this.
    fn side(&self, (u, v): (Offset, Offset)) -> u64 {
        (self.depth + 1) * cross(u, v) as u64
    }

    /// How many distances the table holds. Only one pair of α and β in Δ is a square of the board.
    pub fn table_size(&self) -> u64 {
        self.cones.iter().map(|&cone| (self.depth + 1) * self.side(cone)).sum()
    }

    pub fn build(self, plane: &Plane, work: &Work) -> Result<Kernel> {
        let (mut cones, mut table) = (Vec::new(), vec![-1]);
        for &(u, v) in &self.cones {
            let (delta, side) = (cross(u, v) as i64, self.side((u, v)) as i64);
            cones.push(Cone {
                alpha: [v.dy as f64, -v.dx as f64],
                beta: [-u.dy as f64, u.dx as f64],
                delta: delta as f64,
                inverse: 1.0 / delta as f64,
                first: table.len() as f64,
            });
            for (alpha, beta) in (0..side).flat_map(|a| (0..side).map(move |b| (a, b))) {
                work.record(1)?;
                let (x, y) = (alpha * u.dx + beta * v.dx, alpha * u.dy + beta * v.dy);
                let distance = match (x % delta, y % delta) {
                    (0, 0) => plane.distance(Offset::new(x / delta, y / delta), work)?,
                    _ => None,
                };
                table.push(distance.map_or(-1, |moves| moves as i32));
            }
        }
        table.resize(table.len().next_power_of_two(), -1);
        Ok(Kernel {
            is_symmetric: self.is_symmetric,
            is_simple: self.is_symmetric && cones.len() <= 2,
            cones: std::array::from_fn(|i| cones[i.min(cones.len() - 1)]),
            depth: self.depth as f64,
            table,
        })
    }
}

multiversioned!(
    fn run(kernel: &Kernel, dx: &[i64; LANES], dy: &[i64; LANES], distances: &mut [i64; LANES]) {
        const FUSED: bool = target_cfg_f!(target_feature = "fma");
        match kernel.is_simple {
            true => kernel.stages::<true, FUSED>(dx, dy, distances),
            false => kernel.stages::<false, FUSED>(dx, dy, distances),
        }
    }
);

impl Kernel {
    /// The distances, with -1 for unreachable, for offsets of at most 2×10^18.
    pub fn distances(&self, dx: &[i64; LANES], dy: &[i64; LANES], distances: &mut [i64; LANES]) {
        run(self, dx, dy, distances);
    }

    /// Each stage is a loop without branches over arrays of one field each, which the compiler
    /// turns into vector code. One long loop would wait on its own results.
    #[inline(always)]
    fn stages<const SIMPLE: bool, const FUSED: bool>(
        &self,
        dx: &[i64; LANES],
        dy: &[i64; LANES],
        distances: &mut [i64; LANES],
    ) {
        let [mut alpha_high, mut alpha_low, mut beta_high, mut beta_low] = [[0.0; LANES]; 4];
        let [mut deltas, mut inverses, mut firsts] = [[0.0; LANES]; 3];
        for i in 0..LANES {
            let (a, b) = (dx[i].wrapping_abs(), dy[i].wrapping_abs());
            let is_folded = SIMPLE || self.is_symmetric;
            let (x, y) = if is_folded { (a.max(b), a.min(b)) } else { (dx[i], dy[i]) };
            let target = [Digits::<FUSED>::of(x), Digits::of(y)];
            let mut cone = self.cones[0];
            for &next in &self.cones[1..if SIMPLE { 2 } else { MAX_CONES }] {
                // A folded target that is past the first of two cones is in the second.
                let is_inside = (Digits::dot(next.beta, target).rounded() >= 0.0)
                    & (SIMPLE || Digits::dot(next.alpha, target).rounded() >= 0.0);
                cone = cone.or_if(is_inside, next);
            }
            Digits { high: alpha_high[i], low: alpha_low[i] } = Digits::dot(cone.alpha, target);
            Digits { high: beta_high[i], low: beta_low[i] } = Digits::dot(cone.beta, target);
            (deltas[i], inverses[i], firsts[i]) = (cone.delta, cone.inverse, cone.first);
        }

        let mut places = [0; LANES];
        for i in 0..LANES {
            let (delta, inverse) = (deltas[i], inverses[i]);
            let alpha = Digits::<FUSED> { high: alpha_high[i], low: alpha_low[i] };
            let beta = Digits::<FUSED> { high: beta_high[i], low: beta_low[i] };
            let (a, alpha) = alpha.strip(delta, inverse, self.depth);
            let (b, beta) = beta.strip(delta, inverse, self.depth);
            let side = (self.depth + 1.0) * delta;
            let place = to_integer(mul_add::<FUSED>(alpha, side, beta + firsts[i]));
            // A target that is in no cone has been given the first.
            places[i] = if SIMPLE || (alpha >= 0.0) & (beta >= 0.0) { place } else { 0 };
            let (high, low) = (to_integer(a.high + b.high), to_integer(a.low + b.low));
            distances[i] = (high << DIGIT_BITS).wrapping_add(low);
        }

        let Some(mask) = self.table.len().checked_sub(1) else { return };
        let mut rests = [0; LANES];
        for (rest, &place) in rests.iter_mut().zip(&places) {
            *rest = self.table[place as usize & mask];
        }
        for (distance, &rest) in distances.iter_mut().zip(&rests) {
            *distance = if rest < 0 { -1 } else { distance.wrapping_add(rest.into()) };
        }
    }
}

impl Cone {
    /// `other` if `condition` holds. Choosing field by field keeps the choice in vector registers.
    #[inline(always)]
    fn or_if(self, condition: bool, other: Self) -> Self {
        let pick = |own: f64, other: f64| std::hint::select_unpredictable(condition, other, own);
        Self {
            alpha: [pick(self.alpha[0], other.alpha[0]), pick(self.alpha[1], other.alpha[1])],
            beta: [pick(self.beta[0], other.beta[0]), pick(self.beta[1], other.beta[1])],
            delta: pick(self.delta, other.delta),
            inverse: pick(self.inverse, other.inverse),
            first: pick(self.first, other.first),
        }
    }
}

/// The whole number `high` × [`RADIX`] + `low`. Either digit may be negative or past the radix.
#[derive(Clone, Copy)]
struct Digits<const FUSED: bool> {
    high: f64,
    low: f64,
}

impl<const FUSED: bool> Digits<FUSED> {
    #[inline(always)]
    fn of(number: i64) -> Self {
        let (high, low) = ((number >> DIGIT_BITS) as i32, number as i32 & i32::MAX);
        Self { high: high.into(), low: low.into() }
    }

    /// a·x + b·y.
    #[inline(always)]
    fn dot([a, b]: [f64; 2], [x, y]: [Self; 2]) -> Self {
        let high = mul_add::<FUSED>(a, x.high, b * y.high);
        Self { high, low: mul_add::<FUSED>(a, x.low, b * y.low) }
    }

    /// The value: exact if it is small, and always with the right sign.
    #[inline(always)]
    fn rounded(self) -> f64 {
        mul_add::<FUSED>(self.high, RADIX, self.low)
    }

    /// Takes away all but `depth` copies of `delta`, by long division. Gives how many were taken,
    /// and what is left. `inverse` is 1 / `delta`.
    #[inline(always)]
    fn strip(self, delta: f64, inverse: f64, depth: f64) -> (Self, f64) {
        let divide = |number: f64| mul_add::<FUSED>(number, inverse, ROUNDER) - ROUNDER;
        let high = divide(self.high);
        let rest = Self { high: mul_add::<FUSED>(-high, delta, self.high), ..self }.rounded();
        // The shift turns rounding to the nearest into rounding down, and leaves no tie.
        let low = divide(rest - 0.5 * (delta - 1.0)) - depth;
        // With fewer copies than the depth, none is taken.
        let none = -RADIX * high;
        let low = if low > none { low } else { none };
        (Self { high, low }, mul_add::<FUSED>(-low, delta, rest))
    }
}

/// a·b + c, in one instruction where the processor has one. Elsewhere `f64::mul_add` is very slow.
#[inline(always)]
fn mul_add<const FUSED: bool>(a: f64, b: f64, c: f64) -> f64 {
    if FUSED { a.mul_add(b, c) } else { a * b + c }
}

#[inline(always)]
fn to_integer(number: f64) -> i64 {
    (number + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}
