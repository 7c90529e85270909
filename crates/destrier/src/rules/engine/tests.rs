//! Each fast path against its plain twin: the tables against the walker, and the masks against
//! playing every move.

use fastrand::Rng;

use super::bitboard::Bitboard;
use super::state::State;
use super::tables::Engine;
use crate::notation::Catalog;
use crate::rules::{Cell, Move, MoveFilter, Position, Variant};
use crate::{ErrorKind, Offset, Side};

const PIECES: &str =
    "K N Q R2 BN NN DD fmWfcF fsW mRcpR pQ4 gQ gNN nN nZ nAA nNN RcpRnN ifmnDfK (4,1)0";

const RULES: [&str; 26] = [
    "pieceDrops = true\ncapturesToHand = true",
    "pieceDrops = true\ncapturesToHand = true\ndropPromoted = true\ndropNoDoubled = a\ndropLoop = true",
    "dropChecks = false",
    "mustDrop = true\nmustDropType = a",
    "shogiPawn = b\nshogiPawnDropMateIllegal = true",
    "janggiCannon = c",
    "diagonalLines = a1 b2 c3 a3 c1 d4 e5",
    "pass = true\nbikjangRule = true",
    "passOnStalemate = true",
    "gating = true\nseirawanGating = true",
    "wallingRule = past",
    "petrifyOnCaptureTypes = ar",
    "pieceDemotion = true\npromotedPieceType = c:r",
    "sittuyinPromotion = true",
    "checking = false",
    "mustCapture = true",
    "makpongRule = true",
    "flyingGeneral = true",
    "mutuallyImmuneTypes = ap",
    "promotionPieceTypes = ka",
    "promotedPieceType = a:b p:r",
    "immobilityIllegal = true\nmandatoryPawnPromotion = false",
    "mobilityRegionWhiteCustomPiece1 = *1 *2 *3 a*",
    "extinctionPieceTypes = a\nextinctionPseudoRoyal = true\nextinctionValue = loss",
    "extinctionPieceTypes = kb\nextinctionPseudoRoyal = true\ndupleCheck = true",
    "king = -\ncommoner = k\nblastOnCapture = true\nextinctionPieceTypes = k\nextinctionPseudoRoyal = true",
];

/// A variant with three random pieces and some special rules, from a random start.
fn random_variant(rng: &mut Rng, (files, ranks): (usize, usize)) -> Variant {
    let mut ini =
        format!("[v:nocastle]\nmaxFile = {files}\nmaxRank = {ranks}\npromotionRank = {ranks}\n");
    for (number, letter) in (1..).zip(['a', 'b', 'c']) {
        let betza = rng.choice(PIECES.split(' ').collect::<Vec<_>>()).unwrap();
        ini += &format!("customPiece{number} = {letter}:{betza}\n");
    }
    // Each rule is a section, so that a later one can take a letter from an earlier.
    for (number, rule) in RULES.iter().filter(|_| rng.u8(..8) == 0).enumerate() {
        ini = ini.replace("[v:", &format!("[v{number}:")) + &format!("[v:v{number}]\n{rule}\n");
    }
    let hands =
        if ini.contains("pieceDrops") || ini.contains("gating") { "[ABCPabcp]" } else { "" };
    let mut cells: Vec<char> = "KkAaBbCcRrPPPppp*".chars().collect();
    cells.extend("KkAaBbCcRrPp".chars().cycle().skip(rng.usize(..4)).take(files * ranks / 12));
    cells.resize(files * ranks, '.');
    rng.shuffle(&mut cells);
    let rank = |row: &[char]| -> String {
        let runs = row.chunk_by(|&a, &b| a == '.' && b == '.');
        runs.map(|run| if run[0] == '.' { run.len().to_string() } else { run[0].into() }).collect()
    };
    ini += &format!(
        "startFen = {}{hands} w ABCabc",
        cells.chunks(files).map(rank).collect::<Vec<_>>().join("/")
    );
    match Catalog::from_ini(&ini).unwrap().get("v") {
        Ok(variant) => variant,
        // Some rules cannot be played together.
        Err(error) if error.kind() == ErrorKind::Unsupported => random_variant(rng, (files, ranks)),
        Err(error) => panic!("{error:#}\n{ini}"),
    }
}

/// Checks each position of seeded random games, on boards of every width.
fn in_random_games(check: impl Fn(&Position)) {
    let mut rng = Rng::with_seed(1);
    for (size, games) in [((5, 5), 500), ((8, 8), 200), ((9, 10), 30), ((14, 13), 8), ((17, 17), 3)]
    {
        for _ in 0..games {
            let mut position = random_variant(&mut rng, size).start();
            for _ in 0..20 {
                check(&position);
                let Some(chosen) = rng.choice(position.legal_moves()) else { break };
                position.play(chosen).unwrap();
            }
        }
    }
}

fn compare_tables_with_the_walker<B: Bitboard>(engine: &Engine<B>, state: &State<B>) {
    let (board, occupied) = (&engine.board, state.occupied());
    for side in Side::BOTH {
        let mut attackers = vec![B::EMPTY; board.places.len()];
        for from in state.side(side).squares() {
            let (tables, place) = (engine.piece(state.cell(from)), board.places[from]);
            let cell = |by: Offset| state.cell(board.size.beside(place, by).unwrap());
            let is_occupied = |by| cell(by) != Cell::EMPTY;
            let is_cannon =
                |cell: Cell| cell.is_piece() && engine.janggi_cannons.has(cell.piece_type());
            let mut over_cannons = B::EMPTY;
            let (mut moves, mut captures) = (B::EMPTY, B::EMPTY);
            for movement in &tables.movements {
                let open = movement
                    .ways_from(board.size, place)
                    .filter(|(way, _)| way.is_open(is_occupied));
                let mut targets = B::EMPTY;
                for (way, to) in open {
                    targets |= B::bit(to);
                    let is_barred =
                        tables.is_janggi_cannon && way.passed().any(|(by, _)| is_cannon(cell(by)));
                    over_cannons |= B::bit(to) & B::full_if(is_barred);
                }
                moves |= targets & B::full_if(movement.moves);
                captures |= targets & B::full_if(movement.captures);
            }
            let reach = tables.reach(from, occupied);
            assert_eq!((reach.moves, reach.captures), (moves, captures));
            let widest = tables.widest_reach(from);
            assert!(
                !(((moves & !widest.moves) | (captures & !widest.captures)) & tables.region).any()
            );
            (captures & tables.region & !over_cannons)
                .squares()
                .for_each(|to| attackers[to] |= B::bit(from));
        }
        for (target, &expected) in attackers.iter().enumerate() {
            assert_eq!(engine.attackers(state, target, side, occupied), expected);
        }
    }
}

#[test]
fn the_tables_agree_with_the_walker() {
    in_random_games(|position| {
        with_engine!(&position, |engine, state| compare_tables_with_the_walker(engine, state));
    });
}

#[test]
fn groups_and_masks_agree_with_playing_every_move() {
    let sorted = |mut moves: Vec<Move>| {
        moves.sort_by_cached_key(|found| format!("{found:?}"));
        moves
    };
    in_random_games(|position| {
        let mut moves = position.pseudo_legal_moves(position.turn(), MoveFilter::ANY);
        moves.retain(|&found| {
            let is_legal = position.legality(found).is_ok();
            assert_eq!(position.is_legal(found), is_legal, "{found:?} in {position}");
            is_legal
        });
        assert_eq!(position.count_legal_moves(), moves.len(), "{position}");
        assert_eq!(sorted(position.legal_moves()), sorted(moves), "{position}");
    });
}

#[test]
fn every_move_is_taken_back_whole() {
    in_random_games(|position| {
        let mut copy = position.clone();
        for found in position.legal_moves() {
            let undo = copy.play_unchecked(found);
            copy.undo_unchecked(undo);
            assert_eq!((&copy, copy.key()), (position, position.key()), "{found:?}");
        }
    });
}

#[test]
fn every_move_and_position_is_read_as_it_is_written() {
    in_random_games(|position| {
        assert_eq!(
            &Position::from_fen(position.variant(), &position.full_fen()).unwrap(),
            position
        );
        for found in position.legal_moves().into_iter().step_by(3) {
            for text in [position.san(found), position.uci(found)] {
                assert_eq!(position.parse_move(&text), Ok(found), "{text} in {position}");
            }
        }
    });
}

#[test]
fn a_position_is_small() {
    assert!(size_of::<Position>() <= 336, "{} bytes", size_of::<Position>());
}
