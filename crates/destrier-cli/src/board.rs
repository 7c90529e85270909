//! The options that choose a piece and a board.

use std::path::{Path, PathBuf};

use clap::Args;
use destrier::{Board, Navigator, Piece, Side, Square, input};

use crate::failure::{Failure, Fallible};
use crate::files::{self, Source};

#[derive(Debug, Args)]
#[command(next_help_heading = "Piece and board")]
pub struct BoardArgs {
    /// A name (see `destrier pieces`), Betza such as BN, or one-way leaps such as "leaps:1,2;0,-1"
    /// [default: knight]
    #[arg(long, short)]
    piece: Option<String>,

    /// WxH, N for a square board, or infinite [default: 8x8]
    #[arg(long, short, value_name = "SIZE", conflicts_with = "grid")]
    board: Option<String>,

    /// Squares that cannot be landed on: b3, the rectangle c3:e5, or several, as in "b3 c2"
    #[arg(long, value_name = "SQUARE")]
    block: Vec<String>,

    /// A file of blocked squares or rectangles, one a row
    #[arg(long, value_name = "FILE")]
    blocks: Vec<PathBuf>,

    /// A file with the board: rows of . (free) and # (blocked), or a Moving AI map. A letter that
    /// stands once names its square
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,

    /// The grid's blocked characters, such as 1 or X; all others are then free
    // Clap waives `requires` beside a flag that conflicts with the required one, so that is named too.
    #[arg(long, value_name = "CHARS", requires = "grid", conflicts_with = "board")]
    #[arg(allow_hyphen_values = true)]
    walls: Option<String>,

    /// Join opposite edges: files or ranks for a cylinder, both for a torus
    #[arg(long, value_name = "EDGES")]
    wrap: Option<String>,

    /// Whose piece it is: white moves forward toward the higher ranks, black toward the lower
    #[arg(long)]
    side: Option<String>,
}

impl BoardArgs {
    pub fn piece(&self) -> Fallible<Piece> {
        let piece = self.piece.as_deref().map_or(Ok(Piece::knight()), str::parse)?;
        Ok(piece.for_side(self.side()?))
    }

    pub fn has_piece(&self) -> bool {
        self.piece.is_some()
    }

    pub fn side(&self) -> Fallible<Side> {
        Ok(self.side.as_deref().map_or(Ok(Side::White), str::parse)?)
    }

    /// The board, if any option speaks of it.
    pub fn board(&self) -> Fallible<Option<Board>> {
        self.check_stdin(None)?;
        let mut board = match (&self.grid, &self.board) {
            (Some(path), _) => self.read_grid(path)?,
            (None, Some(size)) => size.parse()?,
            (None, None)
                if self.block.is_empty() && self.blocks.is_empty() && self.wrap.is_none() =>
            {
                return Ok(None);
            }
            (None, None) => Board::standard(),
        };
        for typed in &self.block {
            board = with_blocked(board, typed).map_err(|failure| failure.within("--block"))?;
        }
        for path in &self.blocks {
            board = files::read_board(path, |file| input::read_blocks(file, board))?;
        }
        if let Some(typed) = &self.wrap {
            let wrapped = typed.parse().and_then(|wrap| board.with_wrap(wrap));
            board = wrapped.map_err(|error| Failure::from(error).within("--wrap"))?;
        }
        Ok(Some(board))
    }

    fn read_grid(&self, path: &Path) -> Fallible<Board> {
        let board = files::read_board(path, |file| match &self.walls {
            Some(walls) => input::read_grid_with_walls(file, walls),
            None => input::read_grid(file),
        })?;
        let style = board.square_style();
        let marks = board.marks().iter();
        let marks: Vec<String> =
            marks.map(|(letter, square)| format!("{letter} = {}", square.display(style))).collect();
        if !marks.is_empty() {
            Source::of(path).note(format_args!("the marks are {}", marks.join("; ")));
        }
        Ok(board)
    }

    /// Makes sure that no two files are standard input, among the board's and the `batch`.
    pub fn check_stdin(&self, batch: Option<&Path>) -> Fallible {
        let blocks = self.blocks.iter().map(|path| ("--blocks", Some(path.as_path())));
        let all = [("--batch", batch), ("--grid", self.grid.as_deref())].into_iter().chain(blocks);
        let mut piped = all.filter(|(_, path)| path.is_some_and(files::is_stdin));
        match (piped.next(), piped.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(Failure::input(format!("{first} and {second} cannot both be standard input")))
            }
            _ => Ok(()),
        }
    }

    pub fn navigator(&self) -> Fallible<Navigator> {
        Ok(Navigator::new(self.piece()?, self.board()?.unwrap_or_default())?)
    }

    pub fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("--piece", self.piece.is_some()),
            ("--board", self.board.is_some()),
            ("--grid", self.grid.is_some()),
            ("--block", !self.block.is_empty()),
            ("--blocks", !self.blocks.is_empty()),
            ("--wrap", self.wrap.is_some()),
            ("--side", self.side.is_some()),
        ];
        options.into_iter().find_map(|(name, given)| given.then_some(name))
    }
}

fn with_blocked(mut board: Board, typed: &str) -> Fallible<Board> {
    for range in board.parse_ranges(typed)? {
        check_on(&board, range.low())?;
        check_on(&board, range.high())?;
        board = board.with_blocked_range(range)?;
    }
    Ok(board)
}

/// Reads a square or a mark of a board that the options chose.
pub fn square_on(board: &Board, typed: &str) -> Fallible<Square> {
    let square = board.parse_square(typed)?;
    check_on(board, square)?;
    Ok(square)
}

pub fn check_on(board: &Board, square: Square) -> Fallible {
    board.check(square).map_err(|error| {
        Failure::from(error).help(match (square.x().min(square.y()), square.x().max(square.y())) {
            (1.., side) => {
                format!("use a larger board, such as --board {side}, or --board infinite")
            }
            _ => "for 0,0 and negative squares, use --board infinite".to_owned(),
        })
    })
}
