//! Counts the leaves of the move tree, as a chess engine would on top of the library.
//!
//!     cargo run --release --example perft -- [DEPTH] [VARIANT] [FEN]

use destrier::{Position, Variant};

/// The number of sequences of `depth` legal moves. Each list of moves lives on the stack.
pub fn perft(position: &mut Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves() as u64,
        _ => {
            let mut leaves = 0;
            for &chosen in &position.move_list() {
                let undo = position.play_unchecked(chosen);
                leaves += perft(position, depth - 1);
                position.undo_unchecked(undo);
            }
            leaves
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let depth = args.next().map_or(Ok(5), |depth| depth.parse())?;
    let variant = Variant::builtin(args.next().as_deref().unwrap_or("chess"))?;
    let mut position = match args.next() {
        Some(fen) => Position::from_fen(&variant, &fen)?,
        None => variant.start(),
    };
    println!("{}", perft(&mut position, depth));
    Ok(())
}

#[test]
fn it_gives_the_published_counts() -> destrier::Result<()> {
    for (variant, leaves) in [("chess", 197_281), ("atomic", 197_326), ("racingkings", 296_242)] {
        assert_eq!(perft(&mut Variant::builtin(variant)?.start(), 4), leaves);
    }
    Ok(())
}
