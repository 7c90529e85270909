//! Diagrams of boards, routes, tours, maps and positions, as text, SVG and PNG.
//!
//! A [`Diagram`] starts from one kind of answer, takes further layers and options, and is then
//! written in any of the three forms.

// `scene` stacks the layers, `layout` places the squares, `canvas` writes the elements of SVG, `image`
// writes the files, and `text` the tables. A new kind of picture is a constructor, as in `graphs`.

mod arrows;
mod canvas;
mod color_bar;
mod course;
mod figure;
mod graphs;
mod hands;
mod image;
mod layout;
mod legend;
mod lines;
mod number;
mod outlines;
mod palette;
mod pattern;
mod position;
mod regions;
mod route;
mod ruling;
mod scene;
mod seams;
mod shading;
mod text;
mod token;
mod values;

use rustc_hash::FxHashMap;
pub use text::TextStyle;
pub use values::Values;

use self::course::{Course, Mover};
use self::figure::Figure;
use self::hands::Hands;
use self::pattern::MoveSign;
use self::ruling::Ruling;
use self::shading::Shading;
use crate::distance::DistanceMap;
use crate::geometry::{SquareStyle, Window};
use crate::graph::{Tour, TourKind};
use crate::plan::Control;
use crate::{Board, Error, Piece, Result, Side, Square};

/// The longest side of a board that is shown whole, however little of it an answer uses.
const SMALL_SIDE: u64 = 26;

/// The most moves that are drawn: of a route, of many routes, or of a whole board.
const MAX_MOVES: usize = 1_000_000;

/// The most moves in one SVG path. A renderer is slow on a long path that crosses itself.
const MOVES_IN_A_PATH: usize = 500;

/// More arrows than this may crowd each other.
const FEW_ARROWS: usize = 8;

/// The most pieces that a legend names.
const MAX_NAMES: usize = 8;

/// Some squares of a board, and what is to be shown on them.
///
/// Pictures hold the outlines of their pieces and letters, so they need no fonts. How a diagram
/// looks may change between releases. `{}` prints it as [plain text](TextStyle::Plain).
///
/// ```
/// use destrier::draw::Diagram;
/// use destrier::{Board, Piece};
///
/// let board = Board::rectangle(4, 3)?.with_blocked(["c2".parse()?])?;
/// let route = ["a1".parse()?, "b3".parse()?, "d2".parse()?];
/// let diagram = Diagram::route(&Piece::knight(), &board, route)?;
/// assert_eq!(diagram.to_string(), "\
/// 3 | . 1 . .
/// 2 | . . # 2
/// 1 | N . . .
///   +--------
///     a b c d
/// ");
/// assert!(diagram.to_svg()?.starts_with("<svg"));
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// # Limits
/// A picture of a heat map has at most 65,536 squares a side and 2^28 in all, and one of a tour
/// 4,000 a side. A picture whose width is chosen is at most 65,536 pixels high.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    board: Board,
    window: Window,
    /// Whether the window stays as it is when something outside it is added.
    fixed: bool,
    shading: Option<Shading>,
    figures: FxHashMap<Square, Figure>,
    /// The pieces that the legend names.
    names: Vec<(Figure, String)>,
    /// The pieces whose moves may bend or cross a joined edge.
    movers: Vec<Mover>,
    /// The courses that some moves are known to have taken, by their ends.
    courses: Vec<((Square, Square), Course)>,
    is_position: bool,
    ruling: Ruling,
    hands: Option<Hands>,
    /// Whether flat pieces show their letters in place of their characters.
    has_letters: bool,
    promoted_pawns: Vec<Square>,
    /// It is not among the board's blocked squares.
    duck: Option<Square>,
    marks: FxHashMap<Square, Vec<MoveSign>>,
    last_move: Vec<Square>,
    checks: Vec<Square>,
    targets: Vec<Square>,
    route: Vec<Square>,
    /// The kind of tour that the route is, if it is one.
    tour: Option<TourKind>,
    arrows: Vec<(Square, Square)>,
    regions: bool,
    square_style: SquareStyle,
    viewer: Side,
    title: Option<String>,
    /// The chosen width of a picture, in pixels.
    width: Option<u32>,
}

impl Diagram {
    /// A board with its blocked squares: the whole of a rectangle, or the squares round 0,0 of the
    /// infinite board.
    pub fn board(board: &Board) -> Self {
        Self::blank(board, board.bounds().unwrap_or(Window::around(Square::at(0, 0), 8)))
    }

    /// `piece` on the first square of `route`, with the moves numbered.
    ///
    /// A board of up to 26×26 is shown whole, and of a larger one the part round the route.
    ///
    /// # Errors
    /// The route is empty, leaves the board, or has more than 10^6 moves.
    pub fn route(
        piece: &Piece,
        board: &Board,
        route: impl IntoIterator<Item = Square>,
    ) -> Result<Self> {
        let diagram = Self::route_on(board, route)?;
        let start = diagram.route[0];
        Ok(diagram.with_piece(start, piece, Side::White))
    }

    /// As [`route`](Self::route), for any squares and without a piece.
    ///
    /// # Errors
    /// The same.
    pub fn route_on(board: &Board, route: impl IntoIterator<Item = Square>) -> Result<Self> {
        let route: Vec<Square> = route.into_iter().take(MAX_MOVES + 2).collect();
        if route.len() > MAX_MOVES + 1 {
            return Err(Error::limit("the route is past the limit of 10^6 moves for a diagram")
                .with_help("draw a part of it"));
        }
        route.iter().try_for_each(|&square| board.check(square))?;
        let &start = route.first().ok_or_else(|| Error::invalid("the route has no squares"))?;
        let window = board.bounds().filter(|&bounds| is_small(bounds));
        let diagram = Self::blank(board, window.unwrap_or(Window::new(start, start)));
        Ok(diagram.with_route(route))
    }

    /// The whole board with a tour of `piece`. As text it is the table of visits, counted from 1.
    /// A picture has a thin line, with the numbers while they fit.
    ///
    /// # Errors
    /// The tour leaves the board, or has more than 10^6 squares.
    pub fn tour(piece: &Piece, board: &Board, tour: &Tour) -> Result<Self> {
        let (kind, squares) = (tour.kind(), tour.squares());
        if squares.len() > MAX_MOVES {
            return Err(Error::limit("the tour is past the limit of 10^6 squares for a diagram")
                .with_help("draw a tour of a board up to 1000x1000"));
        }
        let diagram = Self::route(piece, board, squares)?;
        Ok(Self { window: board.bounds().unwrap_or(diagram.window), tour: Some(kind), ..diagram })
    }

    /// Counts or other numbers: a table as text, and a heat map with a legend as a picture.
    ///
    /// A board of up to 26×26 is shown whole, and of a larger one the part that has values.
    ///
    /// # Errors
    /// A value is off the board.
    pub fn values(board: &Board, values: Values) -> Result<Self> {
        values.table.check(board)?;
        let window = board.bounds().filter(|&bounds| is_small(bounds)).or(values.window);
        let diagram =
            window.map_or_else(|| Self::board(board), |window| Self::blank(board, window));
        Ok(diagram.with_values(values))
    }

    /// The distances of `map`: a table as text, and a heat map with a legend as a picture.
    pub fn map(map: &DistanceMap) -> Self {
        Self::blank(map.board(), map.window()).with_map(map)
    }

    fn blank(board: &Board, window: Window) -> Self {
        Self {
            board: board.clone(),
            window,
            fixed: false,
            shading: None,
            figures: FxHashMap::default(),
            names: Vec::new(),
            movers: Vec::new(),
            courses: Vec::new(),
            is_position: false,
            ruling: Ruling::default(),
            hands: None,
            has_letters: false,
            promoted_pawns: Vec::new(),
            duck: None,
            marks: FxHashMap::default(),
            last_move: Vec::new(),
            checks: Vec::new(),
            targets: Vec::new(),
            route: Vec::new(),
            tour: None,
            arrows: Vec::new(),
            regions: false,
            square_style: board.square_style(),
            viewer: Side::White,
            title: None,
            width: None,
        }
    }

    /// Shades the squares by the distances of `map`, in place of any earlier shading, and shows
    /// exactly the map's window.
    pub fn with_map(mut self, map: &DistanceMap) -> Self {
        (self.window, self.fixed) = (map.window(), true);
        self.shading = Some(Shading::distances(map));
        self
    }

    /// Shades the squares by `values`, in place of any earlier shading. Values that are off the
    /// board or on blocked squares are not shown.
    pub fn with_values(mut self, values: Values) -> Self {
        if let Some(window) = values.window {
            self.widen(window);
        }
        self.shading = Some(Shading::Values(values));
        self
    }

    /// Shows how many pieces of each side attack each square, in place of any earlier shading. As
    /// text, a square is White's count, a slash, and Black's.
    pub fn with_control(mut self, control: &Control) -> Self {
        (self.window, self.fixed) = (control.window(), true);
        self.shading = Some(Shading::Control(control.clone()));
        self
    }

    /// Shows only the squares of `window` that the board, or the map, has. If it has none of them,
    /// nothing changes.
    pub fn with_window(mut self, window: Window) -> Self {
        let known = match &self.shading {
            Some(Shading::Distances(map, _)) => Some(map.window()),
            Some(Shading::Control(control)) => Some(control.window()),
            Some(Shading::Values(_)) | None => self.board.bounds(),
        };
        if let Some(window) = known.map_or(Some(window), |known| known.overlap(window)) {
            (self.window, self.fixed) = (window, true);
        }
        self
    }

    /// Stands `piece` on `square`, in the colour of `side`, and names it in a picture's legend.
    pub fn with_piece(mut self, square: Square, piece: &Piece, side: Side) -> Self {
        let figure = Figure::of(piece, side);
        self.figures.insert(square, figure);
        self.name(piece, figure);
        self.add_mover(Some(square), piece);
        self.show([square]);
        self
    }

    /// Names `piece` in a picture's legend, without standing it on a square.
    pub fn with_piece_name(mut self, piece: &Piece) -> Self {
        self.name(piece, Figure::of(piece, Side::White));
        self.add_mover(None, piece);
        self
    }

    /// Joins the squares of a route by numbered arrows, in place of any
    /// earlier route. Arrows get thinner as there are more, and a long or crowded route is a line.
    pub fn with_route(mut self, route: impl IntoIterator<Item = Square>) -> Self {
        let route: Vec<Square> = route.into_iter().collect();
        self.show(route.iter().copied());
        (self.route, self.tour) = (route, None);
        self
    }

    /// Adds an arrow without a number for each pair of start and end, as for moves or attacks.
    /// Two opposite arrows make one plain line, and all get thinner as they crowd.
    ///
    /// A move that ends where it starts, such as a drop, is a dot, or a ring round its piece. Text
    /// has no arrows; in colour it tints their ends.
    pub fn with_arrows(mut self, arrows: impl IntoIterator<Item = (Square, Square)>) -> Self {
        for (from, to) in arrows {
            self.show([from, to]);
            self.arrows.push((from, to));
        }
        self
    }

    /// Frames `square` as one that the question is about.
    pub fn with_target(mut self, square: Square) -> Self {
        self.targets.push(square);
        self.show([square]);
        self
    }

    /// Outlines, in a picture of a map, the [regions](crate::distance::KnightRegion) round its
    /// origin. They describe the knight on the empty infinite board.
    pub fn with_regions(mut self) -> Self {
        self.regions = true;
        self
    }

    /// Labels the files in `style`. The default is letters where every file of the board has one.
    pub fn with_square_style(mut self, style: SquareStyle) -> Self {
        self.square_style = style;
        self
    }

    /// Names an SVG, for screen readers and tooltips. The title stays text, whatever it holds.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Makes an SVG or a PNG exactly `pixels` wide, legend included. The height follows. A wider
    /// picture has room for more numbers, up to 100 squares a side.
    ///
    /// # Errors
    /// The width is not from 64 to 16,384.
    pub fn with_width(mut self, pixels: u32) -> Result<Self> {
        if !(64..=16_384).contains(&pixels) {
            return Err(Error::limit(format!(
                "a width of {pixels} is outside the limits of 64 to 16,384 pixels for a picture"
            ))
            .with_help("choose a width such as 800"));
        }
        self.width = Some(pixels);
        Ok(self)
    }

    /// Shows the pieces of xiangqi, janggi and shogi with their letters in SAN, in place of their
    /// characters.
    pub fn with_piece_letters(mut self) -> Self {
        self.has_letters = true;
        self
    }

    /// Puts `side` at the bottom. The default is White.
    pub fn seen_from(mut self, side: Side) -> Self {
        self.viewer = side;
        self
    }

    /// The squares that are shown.
    pub fn window(&self) -> Window {
        self.window
    }

    /// Whether at most 26×26 squares are shown, so that the text fits a terminal.
    pub fn is_small(&self) -> bool {
        is_small(self.window)
    }

    fn name(&mut self, piece: &Piece, figure: Figure) {
        let name = figure::description(piece);
        if self.names.len() < MAX_NAMES && self.names.iter().all(|known| known.1 != name) {
            self.names.push((figure, name));
        }
    }

    /// Widens the window to hold `squares` with a margin, unless it is fixed.
    fn show(&mut self, squares: impl IntoIterator<Item = Square>) {
        squares.into_iter().for_each(|square| self.widen(Window::around(square, 2)));
    }

    /// Widens the window to hold what the board has of `part`, unless it is fixed.
    fn widen(&mut self, part: Window) {
        let part = self.board.bounds().map_or(Some(part), |all| all.overlap(part));
        if let Some(part) = part.filter(|_| !self.fixed) {
            self.window = self.window.including(part.low()).including(part.high());
        }
    }

    /// The square in `column` from the left and `row` from the top, as the viewer sees them.
    #[inline]
    fn square_at(&self, column: u64, row: u64) -> Square {
        let (low, high) = (self.window.low(), self.window.high());
        match self.viewer {
            Side::White => Square::at(low.x() + column as i64, high.y() - row as i64),
            Side::Black => Square::at(high.x() - column as i64, low.y() + row as i64),
        }
    }

    fn file_label(&self, x: i64) -> String {
        let (low, high) = (self.window.low(), self.window.high());
        let lettered = self.square_style == SquareStyle::Letters
            && low.x().min(low.y()) >= 1
            && Square::file_letter(high.x()).is_some();
        Square::file_letter(x).filter(|_| lettered).map_or_else(|| x.to_string(), String::from)
    }

    /// The characters in the longest file label.
    fn file_label_width(&self) -> usize {
        let ends = [self.window.low().x(), self.window.high().x()];
        ends.map(|x| self.file_label(x).len()).into_iter().max().unwrap_or(1)
    }

    /// The characters in the longest rank label.
    fn rank_label_width(&self) -> usize {
        let ends = [self.window.low().y(), self.window.high().y()];
        ends.map(|y| y.to_string().len()).into_iter().max().unwrap_or(1)
    }

    /// Whether there are so many moves that they may be drawn as thin lines.
    fn has_many_lines(&self) -> bool {
        // The legal moves of a position stay on bold squares.
        self.tour.is_some()
            || self.route.len() > route::FEW_MOVES + 1
            || (self.arrows.len() > FEW_ARROWS && !self.names.is_empty() && !self.is_position)
    }
}

fn is_small(window: Window) -> bool {
    window.width().max(window.height()) <= SMALL_SIDE
}
