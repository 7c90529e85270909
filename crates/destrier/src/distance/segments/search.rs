//! Breadth-first search over lines: level n holds those along which move n can first be made.

use super::band::{Band, Direction, Extent, Family, Interval};
use super::unreached::Unreached;
use crate::distance::budget::Budget;
use crate::geometry::Window;
use crate::{Result, Square};

/// A rectangle with blocked squares, and two different free squares of it.
pub(super) struct Course {
    pub bounds: Window,
    pub blocked: Vec<Square>,
    pub from: Square,
    pub to: Square,
}

impl Course {
    /// The squares of a shortest route by rides in `directions`, if there is one.
    pub fn route(&self, directions: &[Direction], budget: &Budget) -> Result<Option<Vec<Square>>> {
        let mut unreached: Vec<Unreached> = self
            .families(directions)
            .map(|family| Unreached::new(family, self.bounds, &self.blocked, budget))
            .collect::<Result<_>>()?;
        let mut level = Vec::new();
        for lines in unreached.iter_mut().filter(|lines| lines.family.has(self.from)) {
            lines.take([Extent::of(self.from)].iter(), &mut level, budget)?;
        }
        let mut earlier = Vec::new();
        while !level.is_empty() {
            if let Some(&last) = level.iter().find(|band| band.contains(self.to)) {
                return self.trace(last, &earlier, budget).map(Some);
            }
            let mut next = Vec::new();
            for lines in &mut unreached {
                let family = lines.family;
                let crossing = level.iter().filter(|band| band.family.crosses(family));
                lines.take(crossing.map(|band| &band.extent), &mut next, budget)?;
            }
            earlier.push(std::mem::replace(&mut level, next));
        }
        Ok(None)
    }

    /// The families of lines that the piece could come to ride along.
    fn families(&self, directions: &[Direction]) -> impl Iterator<Item = Family> {
        let changes_shade = directions.contains(&Direction::File);
        directions.iter().filter(|direction| direction.fits(self.bounds)).flat_map(move |&it| {
            let family = Family::through(self.from, it);
            [family].into_iter().chain(family.other_shade().filter(|_| changes_shade))
        })
    }

    /// The route whose last move is in `band`, after one move in each of the `earlier` levels.
    fn trace(&self, mut band: Band, earlier: &[Vec<Band>], budget: &Budget) -> Result<Vec<Square>> {
        let mut here = self.to;
        let mut squares = vec![here];
        for level in earlier.iter().rev() {
            budget.spend(level.len() as u64)?;
            let ride = band.narrowed(here, self.bounds);
            (here, band) = level
                .iter()
                .filter_map(|before| Some((self.turn(before, &ride, here)?, *before)))
                .min_by_key(|&(turn, _)| (turn - self.from).span())
                .expect("each line of a level crosses the level before");
            squares.push(here);
        }
        squares.push(self.from);
        squares.reverse();
        Ok(squares)
    }

    /// A square where `before` crosses `ride`, which is one line through `here`. It is on the line
    /// nearest to the start, so that the route does not stray for nothing.
    fn turn(&self, before: &Band, ride: &Band, here: Square) -> Option<Square> {
        let Band { family, extent } = before;
        if !family.crosses(ride.family) || !extent.meets(&ride.extent) {
            return None;
        }
        let lines = family.among(before.lines().overlap(ride.extent.lines(family.direction)));
        let nearest = family.direction.line(self.from).clamp(lines.first, lines.last);
        let line = family.among(Interval::new(nearest, lines.last)).first;
        Some(ride.family.direction.crossing(here, family.direction, line))
    }
}
