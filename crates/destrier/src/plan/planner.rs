use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::move_graph::{Care, MoveGraph};
use super::obstacles;
use crate::distance::{
    Arithmetic, DistanceMap, Exact, Explanation, Itinerary, Method, Modulus, Route, RouteCount,
    Routes, Run, Work, count_by_layers,
};
use crate::geometry::Window;
use crate::rules::{Move, PlacedPiece, Position};
use crate::{Board, Error, Interrupt, Result, Square};

/// The routes of one piece in a position, while all the others stand still.
///
/// The piece may be of either side. Each step is a move that would be legal if it were that side's
/// turn again, so pins and checks count. There is no castling, king's leap or en passant. Only the last
/// step may capture or promote. Forced captures and the end of the game are ignored.
///
/// # Errors
/// Each question fails if its square is off the board.
///
/// ```
/// use destrier::plan::Planner;
/// use destrier::{Position, Variant};
///
/// let position = Position::from_fen(&Variant::chess(), "8/8/8/3q4/8/8/8/7N w - - 0 1")?;
/// let (h1, b8) = ("h1".parse()?, "b8".parse()?);
/// assert_eq!(Planner::new(&position, h1)?.distance(b8)?, Some(5));
/// assert_eq!(Planner::safe(&position, h1)?.distance(b8)?, Some(7));
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Planner {
    position: Position,
    board: Board,
    piece: PlacedPiece,
    care: Care,
    graph: Arc<MoveGraph>,
}

impl Planner {
    /// Plans for the piece on `from`.
    ///
    /// # Errors
    /// No piece stands there.
    pub fn new(position: &Position, from: Square) -> Result<Self> {
        Self::taking(Care::Legal, position, from)
    }

    /// Plans routes on which the enemy attacks no square where the piece stops, the target included.
    ///
    /// Each is judged with the piece standing there, gone from where it began, and with a captured
    /// piece removed.
    ///
    /// # Errors
    /// No piece stands on `from`.
    pub fn safe(position: &Position, from: Square) -> Result<Self> {
        Self::taking(Care::Safe, position, from)
    }

    pub(super) fn taking(care: Care, position: &Position, from: Square) -> Result<Self> {
        let board = position.board();
        board.check(from)?;
        let piece = position.piece_at(from).ok_or_else(|| {
            Error::invalid(format!("there is no piece on {from}"))
                .with_help("in a position, a route starts on the square of the piece that moves")
        })?;
        let graph = Arc::new(MoveGraph::new(position, from, care));
        Ok(Self { position: position.clone(), board, piece, care, graph })
    }

    /// The piece that moves, where it starts.
    pub fn piece(&self) -> PlacedPiece {
        self.piece
    }

    /// The fewest moves to `to`, or `None` if there is no route.
    pub fn distance(&self, to: Square) -> Result<Option<u128>> {
        self.board.check(to)?;
        Ok(self.graph.distance(to).map(u128::from))
    }

    /// The distance, and for a square that cannot be reached, why not.
    pub fn explain(&self, to: Square) -> Result<Explanation> {
        let distance = self.distance(to)?;
        let working = obstacles::describe(&self.position, self.piece, to, self.care, distance);
        Ok(Explanation::new(distance, Method::Search, working))
    }

    /// One shortest route, the same every time, or `None` if there is no route.
    pub fn route(&self, to: Square) -> Result<Option<Route>> {
        self.board.check(to)?;
        let from = self.piece.square();
        let squares = |moves: Vec<Move>| {
            [from].into_iter().chain(moves.iter().map(|step| step.to())).collect()
        };
        let squares: Option<Vec<Square>> = self.graph.toward(to).first_route(from).map(squares);
        Ok(squares.map(|squares| Route::through(&squares).on(&self.board)))
    }

    /// A shortest route that stops on each square of `via`, in the best order. It ends on `to`, or
    /// without one on whichever square it visits last. `None` means that there is none.
    ///
    /// A capture or a promotion ends this route too, so it can visit only one enemy piece, last.
    ///
    /// # Errors
    /// Also if there are more than [20](crate::distance::MAX_VIA_SQUARES) squares to visit.
    pub fn route_via(&self, via: &[Square], to: Option<Square>) -> Result<Option<Route>> {
        via.iter().chain(&to).try_for_each(|&square| self.board.check(square))?;
        let from = self.piece.square();
        let itinerary = Itinerary::new(from, via, to)?;
        let mut approaches = FxHashMap::default();
        for (_, end) in itinerary.legs() {
            let both = || [false, true].map(|is_last| self.graph.approach(end, is_last));
            approaches.entry(end).or_insert_with(both);
        }
        let approach = |end, is_last| &approaches[&end][usize::from(is_last)];
        let length = |start, end, is_last| approach(end, is_last).distance(start).map(u128::from);
        let order = itinerary.best_order(&length, &Work::new(&Interrupt::new()))?;
        Ok(order.and_then(|order| {
            let mut squares = vec![from];
            for (leg, ends) in (2..).zip(order.windows(2)) {
                let moves = approach(ends[1], leg == order.len()).first_route(ends[0])?;
                squares.extend(moves.iter().map(|step| step.to()));
            }
            Some(Route::through(&squares).on(&self.board))
        }))
    }

    /// The same route as runs of one move.
    pub fn runs(&self, to: Square) -> Result<Option<Vec<Run>>> {
        self.route(to)?.map(Route::into_runs).transpose()
    }

    /// Every shortest route. Routes that differ only in what a pawn promotes to count as one.
    pub fn routes(&self, to: Square) -> Result<Routes> {
        let Some(moves) = self.distance(to)? else { return Ok(Routes::none()) };
        Ok(Routes::new(
            Box::new(self.graph.toward(to)),
            self.piece.square(),
            moves as u64,
            &Interrupt::new(),
        ))
    }

    /// How many shortest routes there are.
    pub fn count_routes(&self, to: Square) -> Result<RouteCount> {
        self.count(Exact, to)
    }

    /// The remainder of [`count_routes`](Self::count_routes).
    pub fn count_routes_mod(&self, to: Square, modulus: Modulus) -> Result<u64> {
        self.count(modulus, to)
    }

    pub(super) fn count<A: Arithmetic>(&self, arithmetic: A, to: Square) -> Result<A::Count> {
        let Some(moves) = self.distance(to)? else { return Ok(A::Count::default()) };
        let (graph, from) = (self.graph.toward(to), self.piece.square());
        count_by_layers(arithmetic, &graph, from, moves as u64, &Interrupt::new())
    }

    /// The distance to each square of `window`.
    pub fn map(&self, window: Window) -> Result<DistanceMap> {
        self.board.check(window.low())?;
        self.board.check(window.high())?;
        DistanceMap::from_fn(&[self.piece.square()], window, &self.board, |to| self.distance(to))
    }
}
