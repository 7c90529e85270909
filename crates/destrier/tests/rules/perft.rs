//! Move generation against published node counts.

use std::num::NonZeroUsize;

use destrier::notation::Catalog;
use destrier::rules::{Perft, Position, Variant};
use destrier::{ErrorKind, Interrupt};

use crate::public_file;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn perft(variant: &Variant, fen: &str, depth: u32) -> u64 {
    let position = Position::from_fen(variant, fen).unwrap_or_else(|error| panic!("{error:#}"));
    position.perft(depth).unwrap()
}

#[test]
fn the_well_known_chess_positions() {
    for (fen, depth, nodes) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
    ] {
        assert_eq!(perft(&Variant::chess(), fen, depth), nodes, "{fen}");
    }
}

#[test]
fn the_well_known_chess960_positions() {
    for (fen, nodes) in [
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 326_672),
        ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe -", 667_366),
        ("b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE -", 273_318),
    ] {
        assert_eq!(perft(&Variant::chess().with_chess960(), fen, 4), nodes, "{fen}");
    }
}

#[test]
fn start_positions_of_variants() {
    for (name, depth, nodes) in [
        ("capablanca", 4, 805_128),
        ("grand", 3, 259_514),
        ("courier", 4, 500_337),
        ("shatranj", 4, 68_122),
        ("makruk", 4, 273_026),
        ("xiangqi", 4, 3_290_240),
        ("nightrider", 4, 419_019),
        ("grasshopper", 4, 635_298),
        ("horde", 4, 23_310),
        ("antichess", 4, 153_299),
        ("racingkings", 4, 296_242),
        ("atomic", 4, 197_326),
        ("shoshogi", 4, 445_372),
        ("crazyhouse", 5, 4_888_832),
        ("shogi", 4, 719_731),
        ("janggi", 4, 1_065_277),
        ("seirawan", 4, 782_599),
    ] {
        assert_eq!(Variant::builtin(name).unwrap().start().perft(depth), Ok(nodes), "{name}");
    }
}

#[test]
fn every_way_of_counting_agrees() {
    let position = Position::from_fen(&Variant::chess(), KIWIPETE).unwrap();
    for (depth, nodes) in [(0, 1), (1, 48), (2, 2039), (3, 97_862), (4, 4_085_603)] {
        let perft = Perft::new(depth).with_threads(NonZeroUsize::new(3).unwrap());
        assert_eq!(perft.count(&position), Ok(nodes));
        assert_eq!(perft.with_listed_leaves().count(&position), Ok(nodes));
    }
    for (first, nodes) in Perft::new(4).divide(&position).unwrap() {
        let mut next = position.clone();
        next.play(first).unwrap();
        assert_eq!(next.perft(3), Ok(nodes));
    }
}

#[test]
fn the_depth_limit_from_both_sides() {
    let stalemate = Position::from_fen(&Variant::chess(), "k7/8/1Q6/8/8/8/8/K7 b").unwrap();
    assert_eq!(stalemate.perft(100), Ok(0));
    assert_eq!(stalemate.perft(101).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_interrupt_stops_endless_work() {
    let interrupt = Interrupt::new();
    let perft = Perft::new(100).with_interrupt(interrupt.clone());
    let work = std::thread::spawn(move || perft.count(&Variant::chess().start()));
    interrupt.raise();
    assert_eq!(work.join().unwrap().unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
#[ignore = "reads public test files from the folder that DESTRIER_PUBLIC_DATA names"]
fn public_perft_files() {
    let mut checked = 0;
    for file in ["tricky", "3check", "antichess", "horde", "racingkings"] {
        let variant = Variant::builtin(if file == "tricky" { "chess960" } else { file }).unwrap();
        let (text, mut fen) = (public_file(&format!("perft/{file}.perft")), "");
        for line in text.lines() {
            fen = line.strip_prefix("epd ").unwrap_or(fen);
            if let Some((depth, nodes)) =
                line.strip_prefix("perft ").and_then(|l| l.split_once(' '))
            {
                assert_eq!(
                    perft(&variant, fen, depth.parse().unwrap()).to_string(),
                    nodes,
                    "{fen}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 80, "{checked}");
}

#[test]
#[ignore = "reads public test files from the folder that DESTRIER_PUBLIC_DATA names"]
fn public_perft_table_of_fairy_stockfish() {
    let (mut checked, mut wrong) = (0, Vec::new());
    for row in public_file("perft/fairy-stockfish-perft.tsv").lines().skip(1) {
        let [name, is_start, fen, depth, nodes, chess960] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let variant = match Catalog::builtin().get(name) {
            Ok(variant) if chess960 == "true" => variant.with_chess960(),
            Ok(variant) => variant,
            Err(error) if error.kind() == ErrorKind::Unsupported => continue,
            Err(error) => panic!("{error}"),
        };
        if is_start == "true" {
            assert_eq!(Position::from_fen(&variant, fen).unwrap(), variant.start());
        }
        let ours = perft(&variant, fen, depth.parse().unwrap());
        wrong.extend((ours.to_string() != nodes).then(|| format!("{row}: {ours}")));
        checked += 1;
    }
    assert_eq!(wrong, [""; 0]);
    assert!(checked > 100, "{checked}");
}
