//! Defines a new variant on a 14×14 board, and plays it greedily.
//!
//!     cargo run --release --example variant

use destrier::draw::Diagram;
use destrier::rules::Castling;
use destrier::{Game, Result, Variant};

fn caravan() -> Result<Variant> {
    Variant::builder("caravan", 14, 14)
        .king('K', "king".parse()?)
        .pawn('P', "fmWfceFifmR3".parse()?)
        .piece('Q', "queen", "queen".parse()?)
        .piece('R', "rook", "rook".parse()?)
        .piece('B', "bishop", "bishop".parse()?)
        .piece('N', "knight", "knight".parse()?)
        .piece('C', "camelrider", "CC".parse()?)
        .piece('G', "giraffe", "(4,1)".parse()?)
        .piece('O', "cannon", "mRcpR".parse()?)
        .promotions("QC")
        .castling(Castling::new('K', 'R'))
        .build("rngcobqkbocgnr/pppppppppppppp/14/14/14/14/14/14/14/14/14/14/PPPPPPPPPPPPPP/RNGCOBQKBOCGNR w KQkq")
}

fn main() -> Result<()> {
    let mut game = Game::new(caravan()?);
    for depth in 1..=3 {
        println!("perft {depth}: {}", game.position().perft(depth)?);
    }
    while game.outcome().is_none() && game.moves().len() < 20 {
        let moves = game.position().legal_moves();
        let Some(&greediest) =
            moves.iter().max_by_key(|m| (m.is_capture(), (m.to() - m.from()).dy.abs()))
        else {
            break;
        };
        print!("{} ", game.position().san(greediest));
        game.play_move(greediest)?;
    }
    println!("\n\n{}", Diagram::game(&game));
    Ok(())
}

#[test]
fn the_opening_moves() -> Result<()> {
    let start = caravan()?.start();
    let from = |square: &str| Ok::<_, destrier::Error>(start.moves_from(square.parse()?)?.len());
    // A pawn, a knight, a giraffe, and a cannon that has only a pawn to shoot at.
    assert_eq!([from("a2")?, from("b1")?, from("c1")?, from("e1")?], [3, 2, 2, 1]);
    Ok(())
}
