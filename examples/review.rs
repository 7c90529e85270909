//! Reviews a game: finds each knight's route to its best safe square.
//!
//!     cargo run --release --example review -- FILE.pgn [PLY]

use std::cmp::Reverse;
use std::fs::File;

use destrier::plan::Planner;
use destrier::rules::PlacedPiece;
use destrier::{Navigator, Piece, Position, Result, Side, Square, pgn};

/// The safe route to the square from which the knight sees most of the enemy's half of the board.
/// Of equally good squares it takes the nearest.
fn best_route(position: &Position, knight: PlacedPiece) -> Result<Vec<Square>> {
    let planner = Planner::safe(position, knight.square())?;
    let sight = Navigator::new(Piece::knight(), position.board())?;
    let bounds = position.bounds();
    let in_enemy_half =
        |square: &&Square| (square.y() > bounds.high().y() / 2) == (knight.side() == Side::White);
    let mut best = (0, Reverse(0), knight.square());
    for square in bounds.squares() {
        if let Some(moves) = planner.distance(square)? {
            best = best.max((
                sight.neighbors(square)?.iter().filter(in_enemy_half).count(),
                Reverse(moves),
                square,
            ));
        }
    }
    Ok(planner.route(best.2)?.into_iter().flatten().collect())
}

fn review(position: &Position) -> Result<Vec<String>> {
    let knights = position
        .pieces()
        .filter(|piece| *position.variant()[piece.role()].piece() == Piece::knight());
    let line = |knight: PlacedPiece| {
        let names: Vec<String> =
            best_route(position, knight)?.iter().map(Square::to_string).collect();
        Ok(format!("{} knight: {}", knight.side(), names.join(" -> ")))
    };
    knights.map(line).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let file = File::open(args.next().ok_or("name a PGN file, such as docs/samples/games.pgn")?)?;
    let ply: usize = args.next().map_or(Ok(20), |ply| ply.parse())?;
    for record in pgn::Reader::new(file) {
        let record = record?;
        let player = |side| destrier::printable(record.tag(side).unwrap_or("?"));
        let ply = ply.min(record.plies());
        println!("{} - {}, after {ply} plies", player("White"), player("Black"));
        for line in review(record.game_until(ply)?.position())? {
            println!("  {line}");
        }
    }
    Ok(())
}

#[test]
fn the_knight_reaches_a_square_that_sees_six_of_the_enemys() -> Result<()> {
    let position = Position::from_fen(&destrier::Variant::chess(), "7k/1p2p3/8/8/8/8/8/K5N1 w")?;
    let route = best_route(&position, position.piece_at("g1".parse()?).unwrap())?;
    assert_eq!((route.len() - 1, route.last()), (3, Some(&"f7".parse()?)));
    Ok(())
}
