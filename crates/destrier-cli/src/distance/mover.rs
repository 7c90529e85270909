//! A piece on its square, on a board or in a position.

use clap::Args;
use destrier::distance::DistanceMap;
use destrier::draw::Diagram;
use destrier::geometry::SquareStyle;
use destrier::plan::Router;
use destrier::{Board, Game, Piece, Result, Side, Square};

use crate::board::{BoardArgs, check_on, square_on};
use crate::failure::{Failure, Fallible};
use crate::position::{PositionArgs, TypedSquare};

#[derive(Debug, Args)]
pub struct MoverArgs {
    #[command(flatten)]
    pub board: BoardArgs,

    #[command(flatten)]
    pub position: PositionArgs,

    /// In a position, stop only on squares that the enemy does not attack
    #[arg(long, help_heading = "Position")]
    pub safe: bool,
}

/// A piece on its square, with how its answers are written and drawn.
pub struct Mover {
    pub router: Router,
    pub from: Square,
    /// `from`, and any other starts of a map.
    pub starts: Vec<Square>,
    piece: Piece,
    side: Side,
    style: SquareStyle,
    /// The game that led to the position, if the piece stands in one.
    game: Option<Game>,
}

impl MoverArgs {
    pub fn mover(&self, typed: &str) -> Fallible<Mover> {
        let game = self.game()?;
        let router = match &game {
            Some(game) if self.safe => Router::safe_in_position(game.position()),
            Some(game) => Router::in_position(game.position()),
            None => Router::on_board(self.board.navigator()?),
        };
        let from = read_square(&router, typed)?;
        let (piece, side) = (router.piece(from)?, self.board.side()?);
        let (style, starts) = (router.board().style_for(typed), vec![from]);
        Ok(Mover { router, from, starts, piece, side, style, game })
    }

    /// The game, if the options choose a position.
    fn game(&self) -> Fallible<Option<Game>> {
        match (self.position.is_given(), self.board.first_given()) {
            (true, None) => Ok(Some(self.position.game()?)),
            (true, Some(option)) => Err(Failure::input(format!(
                "{option} cannot be used with a position"
            ))
            .help("a position brings its own board, and the piece that stands on FROM moves")),
            (false, _) if self.safe => {
                Err(Failure::input("--safe needs a position, to know what is attacked")
                    .help("give one with --fen, --pgn, --moves or --variant"))
            }
            (false, _) => Ok(None),
        }
    }
}

fn read_square(router: &Router, typed: &str) -> Fallible<Square> {
    match router.position() {
        Some(position) => Ok(TypedSquare::read(typed, position)?.square),
        None => square_on(router.board(), typed),
    }
}

impl Mover {
    /// The same piece with more starts.
    pub fn with_others(mut self, typed: &[String]) -> Fallible<Self> {
        for typed in typed {
            self.starts.push(self.target(typed)?);
        }
        Ok(self)
    }

    pub fn board(&self) -> &Board {
        self.router.board()
    }

    pub fn check(&self, square: Square) -> Fallible {
        match self.game {
            Some(_) => Ok(self.board().check(square)?),
            None => check_on(self.board(), square),
        }
    }

    pub fn target(&self, typed: &str) -> Fallible<Square> {
        read_square(&self.router, typed)
    }

    /// The square as the answer writes it.
    pub fn name(&self, square: Square) -> String {
        square.display(self.style).to_string()
    }

    pub fn route_diagram(&self, squares: &[Square]) -> Result<Diagram> {
        let diagram = match &self.game {
            Some(game) => Diagram::game(game).with_route(squares.iter().copied()),
            None => {
                self.stand(Diagram::route_on(self.board(), squares.iter().copied())?, self.from)
            }
        };
        Ok(diagram.with_square_style(self.style))
    }

    /// The map as a table of numbers alone.
    pub fn map_table(&self, map: &DistanceMap) -> Diagram {
        Diagram::map(map).with_square_style(self.style)
    }

    /// The map with the pieces on it.
    pub fn map_picture(&self, map: &DistanceMap) -> Diagram {
        match &self.game {
            Some(game) => Diagram::game(game).with_map(map).with_square_style(self.style),
            None => self.starts.iter().fold(self.map_table(map), |all, &at| self.stand(all, at)),
        }
    }

    fn stand(&self, diagram: Diagram, square: Square) -> Diagram {
        // A figure is chosen by White's moves, so Black's piece is turned back.
        diagram.with_piece(square, &self.piece.for_side(self.side), self.side)
    }

    /// Whether this is the one case that the knight's regions describe.
    pub fn is_knight_on_empty_plane(&self) -> bool {
        self.piece.moves() == Piece::knight().moves() && *self.board() == Board::infinite()
    }
}
