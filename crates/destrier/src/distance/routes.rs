//! Lists all shortest routes of any graph.

use std::fmt;
use std::iter::FusedIterator;

use rustc_hash::FxHashMap;

use super::budget::{METHOD_STEPS, SURVEY_STEPS, Work};
use super::plane::endless_routes;
use super::route_graph::{Onward, RayScan, RouteGraph};
use crate::{ErrorKind, Interrupt, Result, Square};

/// The most squares that wait to be tried, and the most dead ends that are remembered.
const MAX_KEPT: usize = 1 << 23;

/// Every shortest route between two squares, each with both ends, worked out as they are asked for.
///
/// They come in the same order every time. An error ends the iterator: the next route could not be
/// found within the work budget, or the work was interrupted.
///
/// ```
/// use destrier::{Board, Navigator, Piece};
///
/// let knight = Navigator::new(Piece::knight(), Board::standard())?;
/// let routes = knight.routes("a1".parse()?, "d4".parse()?)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(format!("{routes:?}"), "[[a1, b3, d4], [a1, c2, d4]]");
/// # Ok::<(), destrier::Error>(())
/// ```
pub struct Routes {
    search: Option<DepthFirst>,
    distance: Option<u64>,
}

/// A depth-first search, which stops at each route that it finds.
struct DepthFirst {
    graph: Box<dyn RouteGraph>,
    moves: u64,
    interrupt: Interrupt,
    route: Vec<Square>,
    /// For each square of the route, how many routes had been found when the search got there.
    found_before: Vec<u64>,
    found: u64,
    /// What is still to try, each with its place in the route.
    untried: Vec<(usize, Untried)>,
    /// Squares that lead nowhere, with the most moves left for which that is known.
    dead_ends: FxHashMap<Square, u64>,
}

enum Untried {
    Square(Square),
    /// The rest of the long rays from the square before.
    Rays(Box<RayScan>),
    /// Every move from the square before, except the one to this square.
    AllBut(Square),
}

impl Routes {
    pub(crate) fn new(
        graph: Box<dyn RouteGraph>,
        from: Square,
        moves: u64,
        interrupt: &Interrupt,
    ) -> Self {
        let search = DepthFirst {
            graph,
            moves,
            interrupt: interrupt.clone(),
            route: Vec::new(),
            found_before: Vec::new(),
            found: 0,
            untried: vec![(0, Untried::Square(from))],
            dead_ends: FxHashMap::default(),
        };
        Self { search: Some(search), distance: Some(moves) }
    }

    pub(crate) fn none() -> Self {
        Self { search: None, distance: None }
    }

    /// The number of moves in each route, or `None` if there is no route.
    pub fn distance(&self) -> Option<u128> {
        self.distance.map(u128::from)
    }
}

impl DepthFirst {
    fn next_route(&mut self) -> Result<Option<Vec<Square>>> {
        if self.found > 0 {
            let steps = if self.graph.is_exact() { SURVEY_STEPS } else { METHOD_STEPS * 2 };
            return self.search(steps);
        }
        // The first route gets a short search only, since the graph may know one.
        match self.search((METHOD_STEPS / 2 + 32 * self.moves).next_power_of_two()) {
            Err(error) if error.kind() == ErrorKind::Limit && error != endless_routes() => {
                let route = self.graph.known_route()?.ok_or(error)?;
                Ok(Some(self.start_again_from(route)))
            }
            first => first,
        }
    }

    /// Sets the search as if `route` were the first that it had tried, and gives that route.
    fn start_again_from(&mut self, route: Vec<Square>) -> Vec<Square> {
        self.untried = route.iter().copied().map(Untried::AllBut).enumerate().skip(1).collect();
        (self.found_before, self.found) = (vec![0; route.len()], 1);
        self.route.clone_from(&route);
        route
    }

    fn search(&mut self, steps: u64) -> Result<Option<Vec<Square>>> {
        let interrupt = self.interrupt.clone();
        let work = Work::new(&interrupt);
        let budget = work.budget(steps, "finding the next route");
        let spend = |steps| budget.spend(steps);
        let mut onward = Onward::default();
        while let Some((place, untried)) = self.untried.pop() {
            self.back_up(place);
            let left = self.moves - place as u64;
            let tried = match untried {
                Untried::Square(square) if self.is_dead_end(square, left) => continue,
                Untried::Square(square) => {
                    self.route.push(square);
                    self.found_before.push(self.found);
                    if left == 0 {
                        self.found += 1;
                        return Ok(Some(self.route.clone()));
                    }
                    None
                }
                Untried::Rays(mut scan) => {
                    if let Some(square) = scan.next(&*self.graph, &spend)? {
                        self.untried.push((place, Untried::Rays(scan)));
                        self.untried.push((place, Untried::Square(square)));
                    }
                    continue;
                }
                Untried::AllBut(square) => Some(square),
            };

            // Line up the moves from the end of the route, except one that has been tried.
            let place = self.route.len();
            let (here, left) = (self.route[place - 1], self.moves - place as u64);
            if let Some(mut scan) = onward.fill(&*self.graph, here, left, &spend)? {
                tried.into_iter().for_each(|square| scan.skip(square));
                self.untried.push((place, Untried::Rays(Box::new(scan))));
            }
            let squares = onward.squares.iter().rev().filter(|&&square| Some(square) != tried);
            self.untried.extend(squares.map(|&square| (place, Untried::Square(square))));
            if self.untried.len() > MAX_KEPT {
                return Err(budget.exhausted());
            }
        }
        Ok(None)
    }

    /// Cuts the route to `length` squares. One that led to no new route is a dead end.
    fn back_up(&mut self, length: usize) {
        if self.dead_ends.len() > MAX_KEPT {
            self.dead_ends.clear();
        }
        let abandoned = self.route.drain(length..).zip(self.found_before.drain(length..));
        for (played, (square, found_before)) in (length as u64..).zip(abandoned) {
            if found_before == self.found {
                self.dead_ends.insert(square, self.moves - played);
            }
        }
    }

    fn is_dead_end(&self, square: Square, left: u64) -> bool {
        self.dead_ends.get(&square).is_some_and(|&most| left <= most)
    }
}

impl Iterator for Routes {
    type Item = Result<Vec<Square>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.search.as_mut()?.next_route().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.search = None;
        }
        next
    }
}

impl FusedIterator for Routes {}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("distance", &self.distance).finish_non_exhaustive()
    }
}
