//! Perft with pieces in hand, beside shakmaty, haitaka and shunsai.

use std::ops::ControlFlow;

use destrier::rules::{Perft, Position, Variant};
use shakmaty::variant::Crazyhouse;
use shogi_usi_parser::FromUsi;

use crate::measure::{Target, in_turns, row};

const CRAZYHOUSE: [(&str, &str, u32); 2] = [
    ("from the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1", 6),
    ("with full hands", "2k5/8/8/8/8/8/8/4K3[QRBNPqrbnp] w - - 0 1", 4),
];

const SHOGI: [(&str, &str, u32); 2] = [
    ("from the start", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", 5),
    (
        "in a middle game",
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        4,
    ),
];

pub fn run() {
    for (name, fen, depth) in CRAZYHOUSE {
        let (position, setup): (_, shakmaty::fen::Fen) =
            (ours("crazyhouse", fen), fen.parse().expect("a FEN"));
        let theirs: Crazyhouse =
            setup.into_position(shakmaty::CastlingMode::Standard).expect("a legal position");
        // shakmaty lists the moves of the last ply, so we do too.
        let listed =
            || Perft::new(depth).with_listed_leaves().count(&position).expect("a depth in range");
        let [ours, theirs] = in_turns(2, [&listed, &|| shakmaty::perft(&theirs, depth)]);
        let work = format!("Perft {depth} of crazyhouse {name}, leaves listed");
        row(&work, "shakmaty", ours, theirs, Target::Faster(1.0));
    }
    for (name, sfen, depth) in SHOGI {
        let (position, board) =
            (ours("shogi", sfen), haitaka::Board::from_sfen(sfen).expect("an SFEN"));
        let partial =
            shogi_core::PartialPosition::from_usi(&format!("sfen {sfen}")).expect("an SFEN");
        let shunsai =
            || shunsai_perft(&mut shunsai::Position::new(partial.clone()), depth, &mut Vec::new());
        let haitaka = || haitaka_perft(&board, depth);
        let [ours, haitaka, shunsai] =
            in_turns(5, [&|| perft(&position, depth), &haitaka, &shunsai]);
        let work = format!("Perft {depth} of shogi {name}");
        row(&work, "haitaka", ours, haitaka, Target::Faster(1.0));
        row(&work, "shunsai", ours, shunsai, Target::Faster(1.0));
    }
}

fn ours(variant: &str, fen: &str) -> Position {
    Position::from_fen(&Variant::builtin(variant).expect("a built-in variant"), fen).expect("a FEN")
}

fn perft(position: &Position, depth: u32) -> u64 {
    position.perft(depth).expect("a depth in range")
}

fn haitaka_perft(board: &haitaka::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.into_iter().len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for chosen in moves {
                let mut next = board.clone();
                next.play_unchecked(chosen);
                nodes += haitaka_perft(&next, depth - 1);
            }
            false
        });
    }
    nodes
}

/// `stack` holds the moves of every ply on the way down.
fn shunsai_perft(
    position: &mut shunsai::Position,
    depth: u32,
    stack: &mut Vec<shogi_core::Move>,
) -> u64 {
    let (start, mut nodes) = (stack.len(), 0);
    if depth == 1 {
        let _ = position.generate_moves(|set| {
            nodes += set.len() as u64;
            ControlFlow::Continue(())
        });
        return nodes;
    }
    let _ = position.generate_moves(|set| {
        set.write_into(stack);
        ControlFlow::Continue(())
    });
    for at in start..stack.len() {
        let undo = position.do_move(stack[at]);
        nodes += shunsai_perft(position, depth - 1, stack);
        position.undo_move(stack[at], undo);
    }
    stack.truncate(start);
    nodes
}
