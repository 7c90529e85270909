//! The commands about one piece's way across a board.

mod map;
mod mover;
mod pieces;
mod query;
mod route;
mod squares;
mod via;

use clap::Subcommand;

use crate::failure::Fallible;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print a square's colour: light or dark
    #[command(
        visible_alias = "colour",
        after_help = "Examples:
  destrier color d3
  destrier color -3,5"
    )]
    Color(squares::ColorArgs),

    /// Print the fewest moves between two squares
    #[command(after_help = "Examples:
  destrier distance g2 a8
  destrier distance 0,0 1000000000000000000,12345 --board infinite --piece zebra --explain
  destrier distance --batch queries.csv
  destrier distance g1 f5 --moves \"e4 e5\" --safe")]
    Distance(query::DistanceArgs),

    /// Print a shortest route, all of them, their number, or one through several squares
    #[command(after_help = "Examples:
  destrier route g2 a8
  destrier route h1 a8 --count
  destrier route a8 --via e6 c4 b3
  destrier route 1,1 20000,20000 --board 20000 --count --mod 1000000007
  destrier route a1 h8 --piece nightrider --block c2 --all
  destrier route 0,0 1000000000000,7 --board infinite --runs
  destrier route h1 b8 --fen \"8/8/8/3q4/8/8/8/7N w\" --safe -o route.svg")]
    Route(route::RouteArgs),

    /// Print the distance to every square
    #[command(after_help = "Examples:
  destrier map d4
  destrier map b1 g1
  destrier map 0,0 --board infinite --window 0,0:7,7
  destrier map 1,1 --grid maze.txt --piece king --summary
  destrier map 0,0 --board infinite --regions -o regions.png")]
    Map(map::MapArgs),

    /// List the squares that a piece reaches in one move
    #[command(
        visible_alias = "neighbours",
        after_help = "Examples:
  destrier neighbors g2
  destrier neighbors d4 --piece horse --block d5"
    )]
    Neighbors(squares::NeighborsArgs),

    /// List the named pieces, or draw the moves of one
    #[command(after_help = "Examples:
  destrier pieces
  destrier pieces gnu
  destrier pieces mRcpR")]
    Pieces(pieces::PiecesArgs),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Fallible {
        match self {
            Self::Color(args) => args.run(out),
            Self::Distance(args) => args.run(out),
            Self::Route(args) => args.run(out),
            Self::Map(args) => args.run(out),
            Self::Neighbors(args) => args.run(out),
            Self::Pieces(args) => args.run(out),
        }
    }
}
