//! Move generation, beside shakmaty and cozy-chess.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use destrier::rules::{Game, Perft, Position, Variant};
use shakmaty::Position as _;
use shakmaty::variant::{Atomic, RacingKings};

use crate::measure::{Target, best_of, in_turns, row};
use crate::tools;

#[path = "../../examples/perft.rs"]
#[allow(dead_code, reason = "its `main` is not used here")]
mod example;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Morphy's Opera game, Anderssen's Immortal and Evergreen games, Byrne against Fischer in 1956,
/// Kasparov against Topalov in 1999, and the sixth game of Fischer against Spassky in 1972.
const GAMES: [&str; 6] = [
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 \
     O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#",
    "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4 Qg6 \
     h5 Qg5 Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6 Be7#",
    "e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O d3 Qb3 Qf6 e5 Qg6 Re1 Nge7 Ba3 b5 Qxb5 Rb8 \
     Qa4 Bb6 Nbd2 Bb7 Ne4 Qf5 Bxd3 Qh5 Nf6+ gxf6 exf6 Rg8 Rad1 Qxf3 Rxe7+ Nxe7 Qxd7+ Kxd7 Bf5+ \
     Ke8 Bd7+ Kf8 Bxe7#",
    "Nf3 Nf6 c4 g6 Nc3 Bg7 d4 O-O Bf4 d5 Qb3 dxc4 Qxc4 c6 e4 Nbd7 Rd1 Nb6 Qc5 Bg4 Bg5 Na4 Qa3 \
     Nxc3 bxc3 Nxe4 Bxe7 Qb6 Bc4 Nxc3 Bc5 Rfe8+ Kf1 Be6 Bxb6 Bxc4+ Kg1 Ne2+ Kf1 Nxd4+ Kg1 Ne2+ \
     Kf1 Nc3+ Kg1 axb6 Qb4 Ra4 Qxb6 Nxd1 h3 Rxa2 Kh2 Nxf2 Re1 Rxe1 Qd8+ Bf8 Nxe1 Bd5 Nf3 Ne4 Qb8 \
     b5 h4 h5 Ne5 Kg7 Kg1 Bc5+ Kf1 Ng3+ Ke1 Bb4+ Kd1 Bb3+ Kc1 Ne2+ Kb1 Nc3+ Kc1 Rc2#",
    "e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1 a6 \
     Nc1 O-O-O Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7 Rhe1 d4 Nd5 Nbxd5 exd5 \
     Qd6 Rxd4 cxd4 Re7+ Kb6 Qxd4+ Kxa5 b4+ Ka4 Qc3 Qxd5 Ra7 Bb7 Rxb7 Qc4 Qxf6 Kxa3 Qxa6+ Kxb4 \
     c3+ Kxc3 Qa1+ Kd2 Qb2+ Kd1 Bf1 Rd2 Rd7 Rxd7 Bxc4 bxc4 Qxh8 Rd3 Qa8 c3 Qa4+ Ke1 f4 f5 Kc1 \
     Rd2 Qa7",
    "c4 e6 Nf3 d5 d4 Nf6 Nc3 Be7 Bg5 O-O e3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 Rc1 Be6 Qa4 \
     c5 Qa3 Rc8 Bb5 a6 dxc5 bxc5 O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7 e5 Rb8 Bc4 Kh8 \
     Qh3 Nf8 b3 a5 f5 exf5 Rxf5 Nh7 Rcf1 Qd8 Qg3 Re7 h4 Rbb7 e6 Rbc7 Qe5 Qe8 a4 Qd8 R1f2 Qe8 \
     R2f3 Qd8 Bd3 Qe8 Qe4 Nf6 Rxf6 gxf6 Rxf6 Kg8 Bc4 Kh8 Qf4",
];

pub fn run() {
    for (name, fen, depth) in [("the start position", START, 6), ("Kiwipete", KIWIPETE, 5)] {
        perft(&format!("Perft {depth} of {name}"), fen, depth);
    }
    variant_perft("atomic", &Atomic::default());
    variant_perft("racingkings", &RacingKings::default());
    lists();
    threads();
    process();
}

fn ours(fen: &str) -> Position {
    Position::from_fen(&Variant::chess(), fen).expect("a FEN")
}

fn shakmaty(fen: &str) -> shakmaty::Chess {
    let fen: shakmaty::fen::Fen = fen.parse().expect("a FEN");
    fen.into_position(shakmaty::CastlingMode::Standard).expect("a legal position")
}

fn perft(work: &str, fen: &str, depth: u32) {
    let (position, theirs, board) = (ours(fen), shakmaty(fen), fen.parse().expect("a FEN"));
    let [built_in, listed, example, checked, shakmaty, cozy] = in_turns(
        5,
        [
            &|| position.perft(depth).expect("a depth in range"),
            &|| Perft::new(depth).with_listed_leaves().count(&position).expect("a depth in range"),
            &|| example::perft(&mut position.clone(), depth),
            &|| checked_perft(&position, depth),
            &|| shakmaty::perft(&theirs, depth),
            &|| cozy_perft(&board, depth),
        ],
    );
    row(work, "cozy-chess", built_in, cozy, Target::Faster(2.0));
    row(&format!("{work}, leaves listed"), "shakmaty", listed, shakmaty, Target::Faster(1.0));
    row(&format!("{work}, `examples/perft.rs`"), "cozy-chess", example, cozy, Target::Faster(1.0));
    let work = format!("{work}, with `legal_moves`, `clone` and `play`");
    row(&work, "shakmaty", checked, shakmaty, Target::Faster(0.8));
}

/// Perft as a newcomer writes it: a new list at every node, and every move checked again.
fn checked_perft(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    let below = |chosen| {
        let mut next = position.clone();
        next.play(chosen).expect("a legal move");
        checked_perft(&next, depth - 1)
    };
    moves.into_iter().map(below).sum()
}

fn variant_perft(name: &str, theirs: &(impl shakmaty::Position + Clone)) {
    const DEPTH: u32 = 5;
    let start = Variant::builtin(name).expect("a built-in variant").start();
    // shakmaty lists the moves of the last ply, so we do too.
    let ours = || Perft::new(DEPTH).with_listed_leaves().count(&start).expect("a depth in range");
    let [ours, theirs] = in_turns(5, [&ours, &|| shakmaty::perft(theirs, DEPTH)]);
    let work = format!("Perft {DEPTH} of {name}, leaves listed");
    row(&work, "shakmaty", ours, theirs, Target::Faster(1.0));
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for chosen in moves {
                let mut next = board.clone();
                next.play_unchecked(chosen);
                nodes += cozy_perft(&next, depth - 1);
            }
            false
        });
    }
    nodes
}

/// Every position of the games, and every position one move away from them: too many for the
/// processor to learn their branches by heart.
fn game_positions() -> Vec<Position> {
    let mut positions = Vec::new();
    for line in GAMES {
        let mut game = Game::new(Variant::chess());
        game.play_line(line).expect("a legal game");
        for position in game.positions() {
            positions.extend(position.legal_moves().into_iter().map(|chosen| {
                let mut next = position.clone();
                next.play(chosen).expect("a legal move");
                next
            }));
        }
    }
    fastrand::Rng::with_seed(1).shuffle(&mut positions);
    positions
}

fn lists() {
    const REPEATS: usize = 50;
    fn total<P>(positions: &[P], count: impl Fn(&P) -> usize) -> u64 {
        (0..REPEATS).flat_map(|_| positions).map(count).sum::<usize>() as u64
    }
    let positions = game_positions();
    let theirs: Vec<shakmaty::Chess> = positions.iter().map(|p| shakmaty(&p.fen())).collect();
    let [on_stack, on_heap, time] = in_turns(
        7,
        [
            &|| total(&positions, |p| black_box(&p.move_list()).len()),
            &|| total(&positions, |p| black_box(&p.legal_moves()).len()),
            &|| total(&theirs, |p| black_box(&p.legal_moves()).len()),
        ],
    );
    let work = format!("{} full move lists, in and beside master games", positions.len() * REPEATS);
    for (call, ours) in [("move_list", on_stack), ("legal_moves", on_heap)] {
        row(&format!("{work}: `{call}`"), "shakmaty", ours, time, Target::Faster(1.1));
    }
}

/// This row needs the wall clock, and so two idle cores.
fn threads() {
    let position = ours(KIWIPETE);
    let mut best = [f64::INFINITY; 2];
    for _ in 0..7 {
        for (threads, best) in (1..).filter_map(NonZeroUsize::new).zip(&mut best) {
            let start = Instant::now();
            assert_eq!(Perft::new(5).with_threads(threads).count(&position), Ok(193_690_690));
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    let work = "Perft 5 of Kiwipete on two threads, by the wall clock";
    row(work, "one thread", best[1], best[0], Target::Faster(1.8));
}

fn process() {
    const RUNS: u32 = 100;
    let time = |argument: &str, lines: usize| {
        let run = || tools::output(tools::destrier().arg(argument)).lines().count();
        let (time, all_right) = best_of(5, || (0..RUNS).all(|_| run() == lines));
        assert!(all_right, "destrier {argument} prints {lines} lines");
        time / f64::from(RUNS)
    };
    let (moves, version) = (time("moves", 20), time("--version", 1));
    row(
        "`destrier moves`, the whole process",
        "`destrier --version`",
        moves,
        version,
        Target::Within(3.0),
    );
}
