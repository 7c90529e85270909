//! What answers a router's questions: a navigator, or the planners of a position.

use std::fmt::Debug;
use std::sync::OnceLock;

use super::move_graph::Care;
use super::planner::Planner;
use crate::distance::{
    DistanceMap, Exact, Explanation, Modulus, Navigator, Route, RouteCount, Routes, Run,
    SummaryWithin, check_any, default_window,
};
use crate::geometry::Window;
use crate::rules::Position;
use crate::{Board, Piece, Result, Square};

type Distance = Option<u128>;

/// A trait rather than an enum, so that a program which makes only one kind of router is linked
/// without the other. The two halves of the JavaScript package rely on that.
pub(super) trait Backend: Debug + Send + Sync {
    fn board(&self) -> &Board;
    fn position(&self) -> Option<&Position>;
    fn piece(&self, from: Square) -> Result<Piece>;
    fn distance(&self, from: Square, to: Square) -> Result<Option<u128>>;
    fn explain(&self, from: Square, to: Square) -> Result<Explanation>;
    fn route(&self, from: Square, to: Square) -> Result<Option<Route>>;
    fn runs(&self, from: Square, to: Square) -> Result<Option<Vec<Run>>>;
    fn routes(&self, from: Square, to: Square) -> Result<Routes>;
    fn route_via(&self, from: Square, via: &[Square], to: Option<Square>) -> Result<Option<Route>>;
    fn count(&self, distance: Distance, from: Square, to: Square) -> Result<RouteCount>;
    fn count_mod(&self, by: Modulus, distance: Distance, from: Square, to: Square) -> Result<u64>;
    fn default_window(&self, starts: &[Square], most: Distance) -> Result<Window>;
    fn map(&self, starts: &[Square], window: Window, most: Distance) -> Result<DistanceMap>;
    fn summary_within(&self, starts: &[Square], most: u128) -> Result<SummaryWithin>;
}

impl Backend for Navigator {
    fn board(&self) -> &Board {
        self.board()
    }

    fn position(&self) -> Option<&Position> {
        None
    }

    fn piece(&self, _: Square) -> Result<Piece> {
        Ok(self.piece().clone())
    }

    fn distance(&self, from: Square, to: Square) -> Result<Option<u128>> {
        self.distance(from, to)
    }

    fn explain(&self, from: Square, to: Square) -> Result<Explanation> {
        self.explain(from, to)
    }

    fn route(&self, from: Square, to: Square) -> Result<Option<Route>> {
        self.route(from, to)
    }

    fn runs(&self, from: Square, to: Square) -> Result<Option<Vec<Run>>> {
        self.runs(from, to)
    }

    fn routes(&self, from: Square, to: Square) -> Result<Routes> {
        self.routes(from, to)
    }

    fn route_via(&self, from: Square, via: &[Square], to: Option<Square>) -> Result<Option<Route>> {
        self.route_via(from, via, to)
    }

    fn count(&self, distance: Distance, from: Square, to: Square) -> Result<RouteCount> {
        self.count(Exact, distance, from, to)
    }

    fn count_mod(&self, by: Modulus, distance: Distance, from: Square, to: Square) -> Result<u64> {
        self.count(by, distance, from, to)
    }

    fn default_window(&self, starts: &[Square], most: Distance) -> Result<Window> {
        match most {
            Some(most) => self.default_window_within(starts, most),
            None => Ok(default_window(self.board(), starts)),
        }
    }

    fn map(&self, starts: &[Square], window: Window, most: Distance) -> Result<DistanceMap> {
        self.map_nearest(starts, window, most)
    }

    fn summary_within(&self, starts: &[Square], most: u128) -> Result<SummaryWithin> {
        self.summary_within(starts, most)
    }
}

/// A planner for each piece of a position, made when it is first needed.
#[derive(Debug)]
pub(super) struct Planners {
    position: Position,
    board: Board,
    care: Care,
    by_square: Vec<OnceLock<Box<Planner>>>,
}

impl Planners {
    pub fn new(care: Care, position: &Position) -> Self {
        let by_square = position.bounds().squares().map(|_| OnceLock::new()).collect();
        Self { position: position.clone(), board: position.board(), care, by_square }
    }

    fn get(&self, from: Square) -> Result<&Planner> {
        self.board.check(from)?;
        let kept = &self.by_square[self.position.bounds().index_of(from)];
        if let Some(planner) = kept.get() {
            return Ok(planner);
        }
        let planner = Box::new(Planner::taking(self.care, &self.position, from)?);
        Ok(kept.get_or_init(|| planner))
    }
}

impl Backend for Planners {
    fn board(&self) -> &Board {
        &self.board
    }

    fn position(&self) -> Option<&Position> {
        Some(&self.position)
    }

    fn piece(&self, from: Square) -> Result<Piece> {
        let placed = self.get(from)?.piece();
        Ok(self.position.variant()[placed.role()].piece().for_side(placed.side()))
    }

    fn distance(&self, from: Square, to: Square) -> Result<Option<u128>> {
        self.get(from)?.distance(to)
    }

    fn explain(&self, from: Square, to: Square) -> Result<Explanation> {
        self.get(from)?.explain(to)
    }

    fn route(&self, from: Square, to: Square) -> Result<Option<Route>> {
        self.get(from)?.route(to)
    }

    fn runs(&self, from: Square, to: Square) -> Result<Option<Vec<Run>>> {
        self.get(from)?.runs(to)
    }

    fn routes(&self, from: Square, to: Square) -> Result<Routes> {
        self.get(from)?.routes(to)
    }

    fn route_via(&self, from: Square, via: &[Square], to: Option<Square>) -> Result<Option<Route>> {
        self.get(from)?.route_via(via, to)
    }

    fn count(&self, _: Distance, from: Square, to: Square) -> Result<RouteCount> {
        self.get(from)?.count(Exact, to)
    }

    fn count_mod(&self, by: Modulus, _: Distance, from: Square, to: Square) -> Result<u64> {
        self.get(from)?.count(by, to)
    }

    fn default_window(&self, starts: &[Square], _: Distance) -> Result<Window> {
        Ok(default_window(&self.board, starts))
    }

    fn map(&self, starts: &[Square], window: Window, most: Distance) -> Result<DistanceMap> {
        let map = DistanceMap::nearest(starts, window, |start| self.get(start)?.map(window))?;
        Ok(map.truncated(most.unwrap_or(u128::MAX)))
    }

    fn summary_within(&self, starts: &[Square], most: u128) -> Result<SummaryWithin> {
        check_any(starts)?;
        SummaryWithin::of(&self.map(starts, self.position.bounds(), Some(most))?)
    }
}
