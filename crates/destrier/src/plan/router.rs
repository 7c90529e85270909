use std::sync::Arc;

use super::backend::{Backend, Planners};
use super::move_graph::Care;
use crate::distance::{
    DistanceMap, Explanation, Modulus, Navigator, Route, RouteCount, Routes, Run, SummaryWithin,
    check_any,
};
use crate::geometry::Window;
use crate::rules::Position;
use crate::{Board, Piece, Result, Square};

/// Distances and routes either on a board or in a position, for a program that offers both.
///
/// On a board it asks a [`Navigator`]. In a position it asks a [`Planner`](super::Planner) for
/// the piece that stands on `from`, and keeps that planner for later questions. It is cheap to
/// clone, and can be shared between threads.
///
/// # Errors
/// Each question fails where the navigator's or the planner's does. In a position it also fails if
/// no piece stands on `from`.
///
/// ```
/// use destrier::plan::Router;
/// use destrier::{Board, Navigator, Piece, Position, Variant};
///
/// let knight = Navigator::new(Piece::knight(), Board::standard())?;
/// let position = Position::from_fen(&Variant::chess(), "8/8/8/3q4/8/8/8/7N w - - 0 1")?;
/// let (h1, b8) = ("h1".parse()?, "b8".parse()?);
/// assert_eq!(Router::on_board(knight).distance(h1, b8)?, Some(5));
/// assert_eq!(Router::safe_in_position(&position).distance(h1, b8)?, Some(7));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router(Arc<dyn Backend>);

impl Router {
    /// Routes the navigator's piece on its board.
    pub fn on_board(navigator: Navigator) -> Self {
        Self(Arc::new(navigator))
    }

    /// Routes the pieces of `position`, as [`Planner::new`](super::Planner::new) does.
    pub fn in_position(position: &Position) -> Self {
        Self(Arc::new(Planners::new(Care::Legal, position)))
    }

    /// Routes the pieces of `position` past attacked squares, as
    /// [`Planner::safe`](super::Planner::safe) does.
    pub fn safe_in_position(position: &Position) -> Self {
        Self(Arc::new(Planners::new(Care::Safe, position)))
    }

    /// The board. That of a position has its walls as blocked squares.
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    /// The position, if the routes are in one.
    pub fn position(&self) -> Option<&Position> {
        self.0.position()
    }

    /// The piece that would move from `from`, facing the way that it does there.
    pub fn piece(&self, from: Square) -> Result<Piece> {
        self.0.piece(from)
    }

    /// The fewest moves from `from` to `to`, or `None` if there is no route.
    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> Result<Option<u128>> {
        self.0.distance(from, to)
    }

    /// The distance, with the method that found it and the working, or why there is no route.
    pub fn explain(&self, from: Square, to: Square) -> Result<Explanation> {
        self.0.explain(from, to)
    }

    /// One shortest route, the same every time, or `None` if there is no route.
    pub fn route(&self, from: Square, to: Square) -> Result<Option<Route>> {
        self.0.route(from, to)
    }

    /// A shortest route that stops on each square of `via`, in the best order. It ends on `to`, or
    /// without one on whichever square it visits last. `None` means that there is none.
    pub fn route_via(
        &self,
        from: Square,
        via: &[Square],
        to: Option<Square>,
    ) -> Result<Option<Route>> {
        self.0.route_via(from, via, to)
    }

    /// One shortest route as runs of one move, in playing order, or `None` if there is no route.
    pub fn runs(&self, from: Square, to: Square) -> Result<Option<Vec<Run>>> {
        self.0.runs(from, to)
    }

    /// Every shortest route.
    pub fn routes(&self, from: Square, to: Square) -> Result<Routes> {
        self.0.routes(from, to)
    }

    /// The distance, and how many shortest routes there are. A count has to find the distance
    /// first, so it comes at no extra cost.
    pub fn distance_and_count(
        &self,
        from: Square,
        to: Square,
    ) -> Result<(Option<u128>, RouteCount)> {
        let distance = self.distance(from, to)?;
        Ok((distance, self.0.count(distance, from, to)?))
    }

    /// The distance, and the remainder of the number of shortest routes.
    pub fn distance_and_count_mod(
        &self,
        from: Square,
        to: Square,
        modulus: Modulus,
    ) -> Result<(Option<u128>, u64)> {
        let distance = self.distance(from, to)?;
        Ok((distance, self.0.count_mod(modulus, distance, from, to)?))
    }

    /// What a map shows if no window is chosen: the whole board, or on the infinite one, 8 squares
    /// round the starts. If that is too large to map, it is a rectangle round the squares within
    /// `max_distance`.
    pub fn default_window(&self, starts: &[Square], max_distance: Option<u128>) -> Result<Window> {
        check_any(starts)?;
        self.0.default_window(starts, max_distance)
    }

    /// The distance to each square of `window` from the nearest of `starts`. Squares farther than
    /// `max_distance` count as unreachable. In a position, each start has its own piece.
    pub fn map_nearest(
        &self,
        starts: &[Square],
        window: Window,
        max_distance: Option<u128>,
    ) -> Result<DistanceMap> {
        check_any(starts)?;
        self.0.map(starts, window, max_distance)
    }

    /// How many squares of the whole board lie at each distance from the nearest of `starts`, up to
    /// `max_distance`.
    pub fn summary_within(&self, starts: &[Square], max_distance: u128) -> Result<SummaryWithin> {
        self.0.summary_within(starts, max_distance)
    }
}
