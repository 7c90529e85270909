//! Proofs that there is no tour, each put into one sentence.

use super::clash::Clash;
use super::outcome::{NoTour, TourKind};
use super::pockets::pockets;
use super::request::Request;
use crate::graph::adjacency::Adjacency;
use crate::text::counted;

impl Request<'_> {
    /// A proof that takes only a few passes over the moves. `component` has each square's strong
    /// component.
    pub fn simple_proof(&self, component: &[u32]) -> Option<NoTour> {
        let reason = (self.by_size())
            .or_else(|| self.by_components(component))
            .or_else(|| self.by_colors())
            .or_else(|| self.is_symmetric.then(|| self.by_pockets())?);
        reason.map(NoTour)
    }

    fn by_size(&self) -> Option<String> {
        match (self.lists.len(), self.kind) {
            (0, _) => Some("the board has no free square".into()),
            (1, TourKind::Closed) => {
                Some("no move leads from the only free square to itself".into())
            }
            _ => None,
        }
    }

    /// A tour cannot come back to a strong component, so it takes them from the highest number down.
    pub fn by_components(&self, component: &[u32]) -> Option<String> {
        let top = *component.iter().max()?;
        let member =
            |level| self.name(component.iter().take_while(|&&it| it != level).count() as u32);
        let mut leads_on = vec![false; top as usize];
        for (from, to) in self.lists.moves().filter(|_| !self.is_symmetric) {
            if component[from as usize] == component[to as usize] + 1 {
                leads_on[component[to as usize] as usize] = true;
            }
        }
        if let Some(gap) = leads_on.iter().position(|&it| !it) {
            let (one, other) = (member(gap as u32), member(gap as u32 + 1));
            return Some(format!("no route joins {one} and {other} in either direction"));
        }
        let from = match self.kind {
            TourKind::Closed => (top > 0).then(|| member(0))?,
            TourKind::Open => self.name(self.start.filter(|&it| component[it as usize] != top)?),
        };
        Some(format!("no route leads from {from} to {}", member(top)))
    }

    /// If the moves take some colours in turn, the numbers of squares of each colour must fit.
    fn by_colors(&self) -> Option<String> {
        // Colours are counted from that of the start.
        let root = self.start.unwrap_or(0);
        let sizes = color_sizes(self.lists, root, self.is_symmetric)?;
        let (colors, squares, name) = (sizes.len(), self.lists.len(), self.name(root));
        let fits_from = |first: usize| {
            (0..colors).all(|i| sizes[(first + i) % colors] == (squares + colors - 1 - i) / colors)
        };
        let rise = (0..colors).find(|&it| sizes[it] > sizes[(it + colors - 1) % colors])?;
        let need = match (self.kind, self.start) {
            (TourKind::Closed, _) => "a closed tour needs equal numbers",
            _ if !fits_from(rise) => "no route that takes them in turn uses them all",
            (_, Some(_)) if rise != 0 => "a tour must start on another colour",
            _ => return None,
        };
        Some(if let [own, other] = sizes[..] {
            format!(
                "every move changes between two colours, with {} of {name}'s colour and {other} of \
                 the other, but {need}",
                counted(own as u64, "square")
            )
        } else {
            let (fewest, most) = (sizes.iter().min()?, sizes.iter().max()?);
            format!(
                "the moves go through {colors} colours in turn, with {fewest} to {most} squares \
                 each and {} of {name}'s colour, but {need}",
                sizes[0]
            )
        })
    }

    /// Each pocket must hold an end of the tour.
    fn by_pockets(&self) -> Option<String> {
        let lists = self.lists;
        let seen_from = |root| pockets(lists.len(), |it| lists.moves_from(it), root).ok();
        let mut found = seen_from(self.start.unwrap_or(0))?;
        let first = *found.first()?;
        let (most, limit) = match (self.kind, self.start) {
            (TourKind::Closed, _) => (0, "a closed tour has no end".into()),
            (_, Some(start)) => {
                (1, format!("a tour from {} has only one other end", self.name(start)))
            }
            (_, None) => {
                // The root may lie in a pocket itself, which shows from inside another.
                found = seen_from(first.inside)?;
                found.insert(0, first);
                (2, "a tour has only two ends".into())
            }
        };
        let found = found.get(..=most)?;
        let insides = self.names(found.iter().map(|it| it.inside));
        let (has, lies) = if most == 0 { ("has", "lies") } else { ("each have", "each lie") };
        Some(if found.iter().all(|it| lists.moves_from(it.inside).len() == 1) {
            format!("{insides} {has} only one neighbour, but {limit}")
        } else {
            let mut gates: Vec<u32> = found.iter().map(|it| it.gate).collect();
            gates.dedup();
            let gates = self.names(gates.into_iter());
            format!(
                "{insides} {lies} in a dead end with one square as its way in ({gates}), but {limit}"
            )
        })
    }

    /// Words a clash that took no guess.
    pub fn proof_by(&self, clash: &Clash) -> NoTour {
        let mut squares: Vec<u32> =
            clash.vertices().iter().filter_map(|&it| self.square_of(it)).collect();
        squares.sort_unstable();
        squares.dedup();
        let names = self.names(squares.iter().copied());
        let forced = "the moves that a tour is forced to make";
        NoTour(match clash {
            Clash::ShortCycle(_) if self.is_open() => {
                format!("{forced} close a loop, or end it, before it has visited every square")
            }
            Clash::Crowded(_) if squares.is_empty() => format!("{forced} give it too many ends"),
            _ if squares.is_empty() => format!("{forced} leave it no way to join its two ends"),
            Clash::Crowded(_) => format!("{forced} would use {names} twice"),
            Clash::Starved(_) => format!("{forced} leave no way through {names}"),
            Clash::ShortCycle(_) => format!("{forced} close a loop through {names} too soon"),
            Clash::TooFewNeighbors(_) => {
                format!("too few neighbours are left for a tour to enter and leave {names}")
            }
            Clash::OddExits(_) => {
                format!("{forced} enter the region of {names} more often than they leave it")
            }
            Clash::CutOff(_) => format!(
                "the need to enter and leave every square rules out so many moves that no tour can \
                 join {names} to all the rest"
            ),
        })
    }
}

/// Colours the squares with as many colours as possible, so that each move leads to the next colour
/// in a cycle, and gives the number of squares of each. `root` has the first.
/// All squares must be joined, one way or the other.
fn color_sizes(lists: &Adjacency, root: u32, is_symmetric: bool) -> Option<Vec<usize>> {
    // A square's height is the moves forwards less the moves backwards on some way to it. Two ways
    // to one square must differ by a multiple of the number of colours.
    let backwards = (!is_symmetric).then(|| lists.reversed());
    let (mut heights, mut stack, mut colors) = (vec![None; lists.len()], vec![(root, 0_i32)], 0);
    heights[root as usize] = Some(0);
    while let Some((here, height)) = stack.pop() {
        let behind = backwards.as_ref().map_or(&[][..], |it| it.moves_from(here));
        for (ends, height) in [(lists.moves_from(here), height + 1), (behind, height - 1)] {
            for &next in ends {
                match heights[next as usize] {
                    Some(known) if (height - known).checked_rem(colors) == Some(0) => {}
                    Some(known) => colors = num_integer::gcd(colors, height - known),
                    None => {
                        heights[next as usize] = Some(height);
                        stack.push((next, height));
                    }
                }
            }
        }
    }
    let mut sizes = (colors > 1).then(|| vec![0; colors as usize])?;
    heights.iter().flatten().for_each(|height| sizes[height.rem_euclid(colors) as usize] += 1);
    Some(sizes)
}
