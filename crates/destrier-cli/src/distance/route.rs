//! `route`.

use std::cell::Cell;

use clap::Args;
use destrier::Square;
use destrier::distance::{MAX_LISTED_MOVES, Modulus, Route};
use destrier::draw::Diagram;
use serde::Serialize;

use super::mover::{Mover, MoverArgs};
use super::query::Working;
use super::via;
use crate::failure::{Failure, Fallible};
use crate::numbers::modulus;
use crate::output::{self, Output};
use crate::picture::PictureArgs;

#[derive(Debug, Args)]
pub struct RouteArgs {
    /// Where the piece starts: g2 or 7,2
    from: String,

    /// The target. With --via it may be left out: the route then ends where it has visited them all
    #[arg(required_unless_present = "via")]
    to: Option<String>,

    /// Up to 20 squares to stop on, in whichever order is shortest: b3, or the rectangle c3:e5.
    /// It takes all the squares that follow it, so TO comes first
    #[arg(long, value_name = "SQUARE", num_args = 1..)]
    #[arg(conflicts_with_all = ["all", "count", "explain", "limit", "modulus"])]
    via: Vec<String>,

    /// Print every shortest route, one a line
    #[arg(long, group = "form")]
    all: bool,

    /// With --all, stop after this many routes
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["count", "runs", "explain"])]
    limit: Option<usize>,

    /// Print how many shortest routes there are
    #[arg(long, group = "form")]
    count: bool,

    /// With --count, print the remainder modulo M, any number from 1 to 2^63
    #[arg(long = "mod", value_name = "M", value_parser = modulus, requires = "count")]
    #[arg(conflicts_with_all = ["all", "runs", "explain"])]
    modulus: Option<Modulus>,

    /// Print the route as runs of one move, in playing order
    #[arg(long, group = "form")]
    runs: bool,

    /// Also print the method and its working, or why there is no route
    #[arg(long, group = "form")]
    explain: bool,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    mover: MoverArgs,
}

/// What every answer in JSON starts with.
#[derive(Serialize)]
struct Answer<T> {
    from: String,
    to: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    via: Vec<String>,
    distance: Option<u128>,
    #[serde(flatten)]
    rest: T,
}

#[derive(Serialize)]
struct Listed<'a> {
    route: Option<Vec<String>>,
    #[serde(flatten)]
    working: Option<Working<'a>>,
}

/// One question, and where its answer goes.
struct Question<'a> {
    mover: Mover,
    to: Option<Square>,
    via: Vec<Square>,
    out: &'a mut Output,
    /// A picture beside `--runs` asks for the route a second time.
    has_told_why: Cell<bool>,
}

impl RouteArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        let mover = self.mover.mover(&self.from)?;
        let to = self.to.as_deref().map(|typed| mover.target(typed)).transpose()?;
        let via = via::read(&mover, &self.via).map_err(|failure| failure.within("--via"))?;
        let mut question = Question { mover, to, via, out, has_told_why: Cell::new(false) };
        let limit = self.limit.unwrap_or(usize::MAX);
        if self.picture.wanted() && self.all {
            self.picture.save(question.diagram_of_all(limit)?)?;
        } else if self.picture.wanted() && (self.count || self.runs) {
            let route = question.route()?;
            let help = "leave out -o, since so long a route cannot be drawn";
            self.picture.save(question.diagram(listed(route, help)?.as_deref())?)?;
        }
        if self.all {
            question.all(limit)
        } else if self.count {
            question.count(self.modulus)
        } else if self.runs {
            question.runs()
        } else {
            self.one_route(question)
        }
    }

    fn one_route(&self, mut question: Question) -> Fallible {
        let squares = listed(question.route()?, "--runs prints it as runs of one move")?;
        if self.picture.wanted() {
            self.picture.save(question.diagram(squares.as_deref())?)?;
        }
        let (router, (from, to)) = (&question.mover.router, question.ends());
        let explanation = self.explain.then(|| router.explain(from, to)).transpose()?;
        question.print(squares.as_deref(), explanation.as_ref().map(Working::from))?;
        if question.out.json {
            return Ok(());
        }
        explanation.map_or(Ok(()), |explanation| question.out.line(explanation))?;
        if question.out.terminal
            && squares.is_some()
            && let Some(diagram) =
                question.diagram(squares.as_deref()).ok().filter(Diagram::is_small)
        {
            question.out.line("")?;
            self.picture.print(diagram, question.out)?;
        }
        Ok(())
    }
}

impl Question<'_> {
    /// The start and the target of a question without `--via`, which always has a target.
    fn ends(&self) -> (Square, Square) {
        (self.mover.from, self.to.unwrap_or(self.mover.from))
    }

    fn route(&self) -> Fallible<Option<Route>> {
        let (router, (from, to)) = (&self.mover.router, self.ends());
        if self.via.is_empty() {
            return Ok(router.route(from, to)?);
        }
        let route = router.route_via(from, &self.via, self.to)?;
        if route.is_none() && !self.has_told_why.replace(true) {
            output::note(via::obstacle(&self.mover, &self.via, self.to)?);
        }
        Ok(route)
    }

    fn targets(&self) -> impl Iterator<Item = Square> {
        self.via.iter().copied().chain(self.to)
    }

    /// The route, with a frame on each target that it does not show.
    fn diagram(&self, squares: Option<&[Square]>) -> Fallible<Diagram> {
        let diagram = self.mover.route_diagram(squares.unwrap_or(&[self.mover.from]))?;
        let is_framed = squares.is_none() || !self.via.is_empty();
        Ok(self.targets().filter(|_| is_framed).fold(diagram, Diagram::with_target))
    }

    /// The first `limit` routes.
    fn diagram_of_all(&self, limit: usize) -> Fallible<Diagram> {
        let (from, to) = self.ends();
        let routes = self.mover.router.routes(from, to)?.take(limit);
        self.diagram(None)?.with_routes(routes).map_err(|error| match error.help() {
            Some(_) => error.into(),
            None => Failure::from(error).help("draw the first few with --limit"),
        })
    }

    fn json(&mut self, distance: Option<u128>, rest: impl Serialize) -> Fallible {
        let name = |square| self.mover.name(square);
        let (from, to) = (name(self.mover.from), self.to.map(name));
        let via = self.via.iter().copied().map(name).collect();
        self.out.json_line(&Answer { from, to, via, distance, rest })
    }

    fn print(&mut self, squares: Option<&[Square]>, working: Option<Working>) -> Fallible {
        let route: Option<Vec<String>> =
            squares.map(|all| all.iter().map(|&s| self.mover.name(s)).collect());
        if self.out.json {
            return self.json(squares.map(|all| all.len() as u128 - 1), Listed { route, working });
        }
        self.out.line(route.map_or("unreachable".to_owned(), |names| names.join(" -> ")))
    }

    fn all(&mut self, limit: usize) -> Fallible {
        let (from, to) = self.ends();
        let routes = self.mover.router.routes(from, to)?;
        if routes.distance().is_none() {
            return self.print(None, None);
        }
        routes.take(limit).try_for_each(|route| self.print(Some(&route?), None))
    }

    fn count(&mut self, modulus: Option<Modulus>) -> Fallible {
        #[derive(Serialize)]
        struct Counted {
            count: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            modulus: Option<String>,
        }
        let (router, (from, to)) = (&self.mover.router, self.ends());
        let (distance, count) = match modulus {
            Some(modulus) => {
                let (distance, remainder) = router.distance_and_count_mod(from, to, modulus)?;
                (distance, u128::from(remainder).into())
            }
            None => router.distance_and_count(from, to)?,
        };
        if self.out.json {
            let modulus = modulus.map(|it| it.to_string());
            return self.json(distance, Counted { count: count.to_string(), modulus });
        }
        self.out.line(count)
    }

    fn runs(&mut self) -> Fallible {
        #[derive(Serialize)]
        struct InRuns {
            runs: Option<Vec<Run>>,
        }
        #[derive(Serialize)]
        struct Run {
            step: [i64; 2],
            times: u128,
        }
        let runs = match (self.via.is_empty(), self.ends()) {
            (true, (from, to)) => self.mover.router.runs(from, to)?,
            (false, _) => self.route()?.map(Route::into_runs).transpose()?,
        };
        if self.out.json {
            let distance = runs.as_ref().map(|runs| runs.iter().map(|run| run.times).sum());
            let plain = |run: &destrier::distance::Run| Run {
                step: [run.step.dx, run.step.dy],
                times: run.times,
            };
            return self.json(
                distance,
                InRuns { runs: runs.map(|runs| runs.iter().map(plain).collect()) },
            );
        }
        match runs {
            Some(runs) => runs.iter().try_for_each(|run| self.out.line(run)),
            None => self.print(None, None),
        }
    }
}

/// The squares of a route, or a refusal with `help` if they are too many.
fn listed(route: Option<Route>, help: &str) -> Fallible<Option<Vec<Square>>> {
    let Some(route) = route else { return Ok(None) };
    let moves = route.distance();
    if moves > MAX_LISTED_MOVES.into() {
        let message = format!("the route has {moves} moves, past the limit of 10^6 for listing");
        return Err(Failure::input(message).help(help));
    }
    Ok(Some(route.into_squares()?))
}
