//! Seeded random games with random pieces, against the plain twin.

use destrier::notation::Catalog;
use destrier::rules::{Game, Move, MoveKind, PlacedPiece, Position};
use destrier::{Side, Square};
use fastrand::Rng;

use crate::plain::{Plain, Rules, name};
use crate::random::{Betza, Design, placement};
use crate::{legal_uci, sorted, square};

/// Plays games on boards of one size, and gives the kinds of the moves that were legal in them.
fn play_on(size: (i64, i64), games: u64) -> Vec<MoveKind> {
    let offset: u64 = std::env::var("DESTRIER_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut kinds = Vec::new();
    for seed in offset * games..(offset + 1) * games {
        let mut rng = Rng::with_seed(seed * 1000 + (size.0 * 27 + size.1) as u64);
        let design = Design::random(&mut rng, size, Betza::Any);
        let (ini, rules) = (design.ini("random"), Rules::new(&design));
        let variant = Catalog::from_ini(&ini).unwrap().get("random");
        if variant.as_ref().is_err_and(|error| error.to_string().contains("half-way round")) {
            continue;
        }
        let mut game = Game::new(variant.unwrap_or_else(|error| panic!("{error:#}\n{ini}")));
        let (mut plain, mut seen) = (rules.start(), vec![game.position().clone()]);
        for _ in 0..30 {
            let position = game.position();
            let context = format!("{ini}\n{position}");
            let mut successors = plain.successors();
            assert_eq!(legal_uci(position), sorted(successors.keys()), "{context}");
            compare_attacks(position, &plain, &mut rng, &context);
            let moves = position.legal_moves();
            assert_eq!(position.perft(1), Ok(moves.len() as u64));
            compare_calls(position, &moves, &context);
            let fen = position.fen();
            assert_eq!(fen.split(' ').next().unwrap(), placement(&plain.cells), "{context}");
            for fen in [fen, position.shredder_fen()] {
                let read = Position::from_fen(position.variant(), &fen).unwrap();
                assert_eq!((&read, read.key()), (position, position.key()), "{context}");
            }
            let Some(chosen) = choose(&moves, &mut rng) else { break };
            for found in moves.iter().copied().filter(|&found| found == chosen || rng.u8(..8) == 0)
            {
                for text in [position.san(found), position.uci(found)] {
                    assert_eq!(position.parse_move(&text), Ok(found), "{text}\n{context}");
                }
            }
            if seen.len() % 10 == 0 {
                let replies = |&first| {
                    let mut next = position.clone();
                    next.play(first).unwrap();
                    next.legal_moves().len() as u64
                };
                assert_eq!(position.perft(2), Ok(moves.iter().map(replies).sum()), "{context}");
            }
            kinds.extend(moves.iter().map(|found| found.kind()));
            plain = successors.remove(&position.uci(chosen)).unwrap();
            game.play_move(chosen).unwrap();
            seen.push(game.position().clone());
            let key = game.position().key();
            assert_eq!(game.repetitions(), seen.iter().filter(|seen| seen.key() == key).count());
        }
        assert!(game.positions().eq(seen.iter().cloned()));
        compare_histories(&game);
        while let Some(expected) = seen.pop() {
            assert_eq!((game.position(), game.position().key()), (&expected, expected.key()));
            game.undo();
        }
    }
    kinds
}

/// A random move, which is often one of the rarer kinds if there is any.
pub fn choose(moves: &[Move], rng: &mut Rng) -> Option<Move> {
    let is_rare = |found: &&Move| !matches!(found.kind(), MoveKind::Quiet | MoveKind::Capture);
    let rare: Vec<&Move> = moves.iter().filter(is_rare).collect();
    rng.choice(rare).filter(|_| rng.u8(..3) == 0).or_else(|| rng.choice(moves)).copied()
}

/// The calls that allocate nothing give the same `moves`, and undoing one restores the position.
fn compare_calls(position: &Position, moves: &[Move], context: &str) {
    assert_eq!((&position.move_list()[..], position.count_legal_moves()), (moves, moves.len()));
    let mut written = String::new();
    position.write_legal_moves(destrier::notation::Notation::San, &mut written).unwrap();
    let one_by_one: Vec<String> = moves.iter().map(|&found| position.san(found)).collect();
    assert_eq!(written, one_by_one.join(" "), "{context}");
    let mut in_sets = Vec::new();
    position.for_each_move_set(|set| {
        let is_its_own =
            |found: Move| (Some(found.from()), found.role()) == (set.from(), set.role());
        assert!(!set.is_empty() && set.into_iter().all(is_its_own), "{set:?}\n{context}");
        assert!(set.captures().into_iter().eq(set.into_iter().filter(|found| found.is_capture())));
        in_sets.extend(set);
    });
    assert_eq!(in_sets.len(), moves.len(), "{context}");
    let mut played = position.clone();
    for &chosen in moves {
        assert!(in_sets.contains(&chosen), "{chosen:?}\n{context}");
        let undo = played.play_unchecked(chosen);
        played.undo_unchecked(undo);
    }
    assert_eq!(&played, position);
}

fn compare_attacks(position: &Position, plain: &Plain<'_>, rng: &mut Rng, context: &str) {
    assert_eq!(position.is_check(), plain.is_in_check(position.turn()), "{context}");
    let places: Vec<_> = plain.places().collect();
    for by in Side::BOTH {
        let place = *rng.choice(&places).unwrap();
        let target = square(&name(place));
        let places = |pieces: Vec<PlacedPiece>| -> Vec<_> {
            pieces.iter().map(|piece| (piece.square().x(), piece.square().y())).collect()
        };
        let ours = [
            position.attackers(target, by),
            position.xray_attackers(target, by),
            position.all_xray_attackers(target),
        ];
        let theirs = [
            plain.attackers(place, by),
            plain.xray_attackers(place, &[by]),
            plain.xray_attackers(place, &Side::BOTH),
        ];
        assert_eq!(ours.map(|found| places(found.unwrap())), theirs, "{target} {by}\n{context}");
    }
}

/// The pieces of the start that were never captured are exactly those of the end.
fn compare_histories(game: &Game) {
    let mut survivors = Vec::new();
    for piece in game.start().pieces() {
        let history = game.history_of_origin(piece.square()).unwrap();
        let follow = |at: Square, step: &destrier::rules::PieceMove| {
            assert_eq!(step.from(), at);
            step.to()
        };
        let end = history.moves().iter().fold(piece.square(), follow);
        if let Some(current) = history.current() {
            assert_eq!(game.history(end).unwrap(), history);
            survivors.push(current.square());
        }
    }
    assert_eq!(sorted(survivors), sorted(game.position().pieces().map(PlacedPiece::square)));
}

#[test]
fn boards_of_one_word() {
    let sizes =
        [(1, 1), (1, 9), (9, 1), (2, 3), (4, 4), (5, 5), (6, 6), (7, 5), (8, 8), (16, 4), (2, 26)];
    let kinds: Vec<MoveKind> = sizes.into_iter().flat_map(|size| play_on(size, 60)).collect();
    for kind in [MoveKind::EnPassant, MoveKind::Castling, MoveKind::PromotionCapture] {
        assert!(kinds.iter().filter(|&&seen| seen == kind).count() > 20, "too few of {kind}");
    }
}

#[test]
fn boards_of_two_words() {
    for size in [(13, 5), (5, 13), (9, 10), (16, 8), (8, 16)] {
        assert!(!play_on(size, 20).is_empty());
    }
}

#[test]
fn boards_of_four_words() {
    // No board has 129 squares; 130 is the first size past two words.
    for size in [(13, 10), (26, 5), (16, 16)] {
        assert!(!play_on(size, 8).is_empty());
    }
}

#[test]
fn the_widest_boards() {
    for size in [(20, 13), (26, 26)] {
        assert!(!play_on(size, 4).is_empty());
    }
}
