//! Explore: a piece's map, and its routes to one square.

use destrier::distance::{DistanceMap, Navigator};
use destrier::draw::Diagram;
use destrier::geometry::{MAX_COORDINATE, Window};
use destrier::piece::NamedPiece;
use destrier::{Board, Piece, Result, Side, Square};
use serde::{Deserialize, Serialize};

use crate::picture::{Picture, key, optional_square, route_text};
use crate::{counted, explain};

/// The longest route that is drawn and listed.
const LONGEST_SHOWN: u128 = 5000;

/// The longest side of a board that is always shown whole.
const WHOLE_BOARD: u64 = 26;

#[derive(Deserialize)]
pub struct Question {
    piece: String,
    board: String,
    from: String,
    to: String,
    blocked: Vec<String>,
    center: String,
    span: u64,
}

/// As much as can be answered, and what is wrong with each field.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    picture: Option<Picture>,
    center: Option<String>,
    name: Option<&'static str>,
    definition: String,
    pattern: String,
    headline: String,
    route: String,
    has_route: bool,
    piece_problem: String,
    board_problem: String,
    square_problem: String,
}

#[derive(Default)]
pub struct Explorer {
    navigator: Option<Navigator>,
    /// The navigator's map from this square in this window, or its refusal.
    map: Option<(Square, Window, Result<DistanceMap>)>,
}

impl Question {
    /// Blocks that are off the board or under the piece are kept for later, and have no effect.
    fn board(&self) -> Result<Board> {
        let (board, from) = (self.board.parse::<Board>()?, self.from.parse().ok());
        let mut blocked =
            self.blocked.iter().map(|text| text.parse()).collect::<Result<Vec<_>>>()?;
        blocked.retain(|&square| board.contains(square) && Some(square) != from);
        board.with_blocked(blocked)
    }

    /// The squares in view: as near the wanted centre as the edges allow.
    fn window(&self, board: &Board) -> Result<Window> {
        let limit = MAX_COORDINATE;
        let (low, high) = match board.bounds() {
            Some(all) if all.width().max(all.height()) <= WHOLE_BOARD => return Ok(all),
            Some(all) => (all.low(), all.high()),
            None => (Square::new(-limit, -limit)?, Square::new(limit, limit)?),
        };
        let center = self.center.parse().or_else(|_| self.from.parse()).or(Square::new(0, 0))?;
        let reach = self.span.clamp(3, 301) as i64 - 1;
        let fit = |center: i64, low: i64, high: i64| {
            let start = (center - reach / 2).min(high - reach).max(low);
            (start, (start + reach).min(high))
        };
        let (x, y) = (fit(center.x(), low.x(), high.x()), fit(center.y(), low.y(), high.y()));
        Ok(Window::new(Square::new(x.0, y.0)?, Square::new(x.1, y.1)?))
    }
}

impl Explorer {
    pub fn explore(&mut self, question: &Question) -> Exploration {
        let mut answer = Exploration::default();
        let piece = noting(question.piece.parse::<Piece>(), &mut answer.piece_problem);
        if let Some(piece) = &piece {
            let named = NamedPiece::all().iter().find(|named| named.piece() == *piece);
            answer.name = named.map(NamedPiece::name);
            answer.definition = match named {
                Some(named) => format!("{piece}, {}", named.description()),
                None => piece.to_string(),
            };
            answer.pattern = Diagram::piece(piece).and_then(|it| it.to_svg()).unwrap_or_default();
        }
        let board = noting(question.board(), &mut answer.board_problem);
        if let (Some(piece), Some(board)) = (piece, board) {
            let drawn = self.draw(question, piece, board, &mut answer);
            answer.picture = noting(drawn, &mut answer.board_problem);
        }
        answer
    }

    fn draw(
        &mut self,
        question: &Question,
        piece: Piece,
        board: Board,
        answer: &mut Exploration,
    ) -> Result<Picture> {
        let window = question.window(&board)?;
        if board.bounds() != Some(window) {
            let middle = |low: i64, length: u64| low + (length as i64 - 1) / 2;
            let low = window.low();
            let (x, y) = (middle(low.x(), window.width()), middle(low.y(), window.height()));
            answer.center = Some(key(Square::new(x, y)?));
        }
        let style = board.style_for("");
        let mut diagram = Diagram::board(&board).with_window(window);
        let from = question.from.parse().and_then(|from| board.check(from).map(|()| from));
        let Some(from) = noting(from, &mut answer.square_problem) else {
            answer.headline = "Click a square to start from".into();
            return Picture::new(diagram, Side::White);
        };
        let title = answer.name.map_or_else(|| piece.to_string(), String::from);
        diagram = diagram
            .with_piece(from, &piece, Side::White)
            .with_title(format!("Distances of the {title} from {}", from.display(style)));

        let navigator = self.navigator(piece, board)?;
        answer.headline = "Point at a square for its route".into();
        let routed = optional_square(&question.to).and_then(|to| {
            let Some(to) = to else { return Ok(None) };
            let ends = format!("{} to {}", from.display(style), to.display(style));
            if navigator.board().is_blocked(to) {
                answer.headline = format!("{} is blocked", to.display(style));
                return Ok(None);
            }
            let distance = navigator.distance(from, to)?;
            let length = distance.map_or("unreachable".into(), |moves| counted(moves, "move"));
            (answer.headline, answer.has_route) = (format!("{ends}: {length}"), distance.is_some());
            let shown = distance.is_some_and(|moves| moves <= LONGEST_SHOWN);
            let route = if shown { navigator.route(from, to)? } else { None };
            Ok(Some((to, route.into_iter().flatten().collect::<Vec<_>>())))
        });
        if let Some((to, route)) = noting(routed, &mut answer.square_problem).flatten() {
            answer.route = route_text(&route, style);
            diagram =
                if route.is_empty() { diagram.with_target(to) } else { diagram.with_route(route) };
        }

        let kept = self.map.take().filter(|kept| (kept.0, kept.1) == (from, window));
        let navigator = self.navigator.as_ref().expect("it was made above");
        match &self
            .map
            .insert(kept.unwrap_or_else(|| (from, window, navigator.map(from, window))))
            .2
        {
            Ok(map) => diagram = diagram.with_map(map),
            Err(error) => answer.board_problem = explain(error.clone()),
        }
        Picture::new(diagram, Side::White)
    }

    fn navigator(&mut self, piece: Piece, board: Board) -> Result<&Navigator> {
        let kept = self.navigator.take();
        let navigator = match kept.filter(|kept| (kept.piece(), kept.board()) == (&piece, &board)) {
            Some(kept) => kept,
            None => {
                self.map = None;
                Navigator::new(piece, board)?
            }
        };
        Ok(self.navigator.insert(navigator))
    }

    /// How many shortest routes there are, in words.
    pub fn count(&mut self, question: &Question) -> Result<String, String> {
        let mut count = || {
            let navigator = self.navigator(question.piece.parse()?, question.board()?)?;
            navigator.count_routes(question.from.parse()?, question.to.parse()?)
        };
        let digits = count().map_err(|error| format!("No count: {error}"))?.to_string();
        Ok(match digits.len() {
            ..=100 => counted(digits, "shortest route"),
            length => format!("{}… shortest routes ({length} digits)", &digits[..20]),
        })
    }
}

/// The value, or else nothing and the explanation in `problem`.
fn noting<T>(result: Result<T>, problem: &mut String) -> Option<T> {
    result.map_err(|error| *problem = explain(error)).ok()
}
