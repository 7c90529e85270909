//! Which method answered, and its working.

use std::fmt;

use super::budget::Work;
use super::knight;
use super::solve::{Formula, Solver};
use crate::text::counted;
use crate::{Result, Square};

/// A way to find a distance. `docs/methods.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The target is the start, or is blocked, or is no sum of the piece's moves.
    Evident,
    /// The knight's formula, on the infinite board or a rectangle.
    KnightFormula,
    /// The closed form for one (p,q)-leaper.
    LeaperFormula,
    /// The table for a finite set of leaps.
    LeapTable,
    /// The fewest rides and leaps whose lattice holds the target.
    RiderLattice,
    /// The formula for a king, rook, bishop or queen on a rectangle.
    OrthodoxFormula,
    /// A search near the edges of a rectangle, with the closed form between.
    Gates,
    /// Repeated doubling along a narrow strip.
    Strip,
    /// A search near the blocked squares, with the closed form between.
    Ports,
    /// A search from square to square.
    Search,
}

impl Method {
    fn name_and_summary(self) -> (&'static str, &'static str) {
        match self {
            Self::Evident => ("evident", "no calculation is needed"),
            Self::KnightFormula => ("knight-formula", "the knight's closed form"),
            Self::LeaperFormula => ("leaper-formula", "the closed form for one (p,q)-leaper"),
            Self::LeapTable => {
                ("leap-table", "a closed form, from a table for each cone of the leaps' hull")
            }
            Self::RiderLattice => {
                ("rider-lattice", "a closed form, from the lattices that the rides span")
            }
            Self::OrthodoxFormula => {
                ("orthodox-formula", "the closed form for this piece on a rectangle")
            }
            Self::Gates => {
                ("gates", "the edges are explored near each end, and the closed form joins them")
            }
            Self::Strip => {
                ("strip", "distances across a stretch of the strip, doubled again and again")
            }
            Self::Ports => {
                ("ports", "single moves near the blocked squares, and the closed form between")
            }
            Self::Search => ("search", "squares are visited in order of distance"),
        }
    }
}

/// Writes a name that does not change between releases, such as `knight-formula`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_summary().0)
    }
}

/// A distance, with the method that found it and the working. It prints as those lines.
///
/// ```
/// use destrier::distance::Method;
/// use destrier::{Board, Navigator, Piece};
///
/// let knight = Navigator::new(Piece::knight(), Board::standard())?;
/// let explanation = knight.explain("a1".parse()?, "b2".parse()?)?;
/// assert_eq!((explanation.distance(), explanation.method()), (Some(4), Method::KnightFormula));
/// assert!(explanation.to_string().contains("corner"));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    distance: Option<u128>,
    method: Method,
    working: Vec<String>,
}

impl Explanation {
    pub(crate) fn new(distance: Option<u128>, method: Method, working: Vec<String>) -> Self {
        Self { distance, method, working }
    }

    /// The fewest moves, or `None` if there is no route.
    pub fn distance(&self) -> Option<u128> {
        self.distance
    }

    /// The method that found it.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The working, as lines for a person to read. The wording may change between releases.
    pub fn working(&self) -> &[String] {
        &self.working
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, summary) = self.method.name_and_summary();
        write!(f, "method: {name} ({summary})")?;
        self.working.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

pub(super) fn explain(
    solver: &Solver,
    from: Square,
    to: Square,
    work: &Work,
) -> Result<Explanation> {
    const MOST_RUNS: usize = 12;
    let solution = solver.solve(from, to, work)?;
    let (method, distance, offset) = (solution.method, solution.distance(), to - from);
    let mut working = vec![format!("offset: {offset}")];
    match (method, solver.formula) {
        (Method::Evident, _) => working.push(
            match distance {
                Some(_) => "the target is the start",
                None if solver.board.is_blocked(to) => "the target is blocked",
                None => "no sum of the piece's moves gives this offset",
            }
            .to_owned(),
        ),
        (Method::KnightFormula, formula) => {
            let (infinite, lines) = knight::working(offset);
            working.extend(lines);
            if let Some(Formula::Knight(board)) = formula {
                working.push(
                    match board.detour(from, to).map(|detour| (detour.cost(), detour.reason())) {
                        None => format!(
                            "the {} board needs no more moves than the infinite one",
                            solver.board
                        ),
                        Some((None, why)) => format!("the edges leave no route: {why}"),
                        Some((Some(cost), why)) => {
                            format!(
                                "an edge adds {cost} moves, since {why}: {infinite} + {cost} = {}",
                                infinite + u128::from(cost)
                            )
                        }
                    },
                );
            }
        }
        _ => {
            let unhindered =
                solver.plane.as_ref().and_then(|plane| plane.distance(offset, work).ok());
            let obstacle = if solver.board.has_blocked() { "the obstacles" } else { "the edges" };
            working.extend(match (unhindered, distance) {
                (Some(None), _) => {
                    Some("no route exists even on the empty infinite board".to_owned())
                }
                (Some(Some(least)), None) => Some(format!(
                    "the empty infinite board takes {}, but {obstacle} leave no route",
                    counted(least, "move")
                )),
                (Some(Some(least)), Some(moves)) if moves > least => Some(format!(
                    "{obstacle} add {} to the empty infinite board's {least}",
                    counted(moves - least, "move")
                )),
                _ => None,
            });
            let runs = match (solver.formula, &solver.plane) {
                (Some(Formula::Plane), Some(plane)) => plane.runs(offset, work).ok().flatten(),
                _ => solution.route(from).and_then(|route| route.into_runs().ok()),
            };
            if let Some(runs) = runs.filter(|runs| (1..=MOST_RUNS).contains(&runs.len())) {
                let terms: Vec<String> = runs.iter().map(ToString::to_string).collect();
                working.push(format!("moves: {} = {offset}", terms.join(" + ")));
            }
        }
    }
    Ok(Explanation::new(distance, method, working))
}
