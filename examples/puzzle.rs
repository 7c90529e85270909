//! Solves a puzzle: which squares, when blocked, delay a leaper the most on its way from a1 to h8?
//!
//!     cargo run --release --example puzzle -- [PIECE] [BLOCKS]

use destrier::draw::Diagram;
use destrier::piece::Gait;
use destrier::{Board, Navigator, Piece, Result, Square};

/// The longest shortest route that up to `blocks` more blocked squares can force, with its board.
/// Cutting the target off altogether does not count.
fn hardest(
    piece: &Piece,
    board: Board,
    ends: [Square; 2],
    blocks: u32,
) -> Result<Option<(Vec<Square>, Board)>> {
    let navigator = Navigator::new(piece.clone(), board.clone())?;
    let Some(route) = navigator.route(ends[0], ends[1])? else { return Ok(None) };
    let route = route.into_squares()?;
    let mut best = (route.clone(), board.clone());
    // A block delays a leaper only if it lies on every shortest route, and so on this one.
    for &square in route.iter().filter(|square| blocks > 0 && !ends.contains(square)) {
        match hardest(piece, board.clone().with_blocked([square])?, ends, blocks - 1)? {
            Some(harder) if harder.0.len() > best.0.len() => best = harder,
            _ => {}
        }
    }
    Ok(Some(best))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let piece: Piece = args.next().as_deref().unwrap_or("knight").parse()?;
    if piece.moves().iter().any(|step| step.range() != Some(1) || step.gait() != Gait::Leap) {
        return Err("this puzzle is for leapers, which are blocked only where they land".into());
    }
    let blocks = args.next().map_or(Ok(6), |count| count.parse())?;
    match hardest(&piece, Board::standard(), ["a1".parse()?, "h8".parse()?], blocks)? {
        Some((route, board)) => {
            println!("{} moves, with {} squares blocked", route.len() - 1, board.blocked().count());
            print!("{}", Diagram::route(&piece, &board, route)?);
        }
        None => println!("{piece} cannot get there at all"),
    }
    Ok(())
}

#[test]
fn one_block_sends_the_knight_the_long_way_round_a_3x3_board() -> Result<()> {
    let found =
        hardest(&Piece::knight(), Board::rectangle(3, 3)?, ["a1".parse()?, "c1".parse()?], 1)?;
    let (route, board) = found.unwrap();
    assert_eq!((route.len() - 1, board.is_blocked("b3".parse()?)), (6, true));
    Ok(())
}
