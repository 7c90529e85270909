//! Games that are steered toward the rules which random play seldom meets.

use destrier::rules::{Ending, Game, Move, Position, Variant};
use fastrand::Rng;

use super::{compare, random_game, rng};
use crate::random::placement;

fn count_endings(games: &[Game], ending: Ending) -> usize {
    let has_it = |game: &&Game| {
        let mut game = (*game).clone();
        std::iter::from_fn(|| Some(game.outcome()).filter(|_| game.undo().is_some()))
            .flatten()
            .any(|it| it.ending() == ending)
    };
    let count = games.iter().filter(has_it).count();
    println!("{ending}: {count} games");
    count
}

/// The legal moves that capture nothing, in an order that does not depend on the generator.
fn quiet_moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|it| !it.is_capture());
    moves.sort_by_cached_key(|&it| position.uci(it));
    moves
}

fn attacked_pieces(position: &Position) -> Vec<String> {
    let own = position.pieces().filter(|piece| piece.side() == position.turn());
    let attacks = own.flat_map(|piece| {
        let attackers = position.attackers(piece.square(), !piece.side()).unwrap();
        attackers.into_iter().map(move |by| format!("{}{}", piece.square(), by.square()))
    });
    attacks.collect()
}

/// `game` with a move of each side, played to and fro `laps` times. More often than not the first
/// one makes a new attack, and the second moves the piece that is attacked.
fn with_cycle(mut game: Game, laps: usize, rng: &mut Rng) -> Option<Game> {
    let first = rng.choice(quiet_moves(game.position()))?;
    let mut passed = game.position().clone();
    passed.play(passed.null_move().ok()?).ok()?;
    game.play_move(first).unwrap();
    let mut new = attacked_pieces(game.position());
    new.retain(|attack| !attacked_pieces(&passed).contains(attack));
    let mut replies = quiet_moves(game.position());
    if rng.u8(..10) > 0 {
        replies.retain(|reply| {
            new.iter().any(|attack| attack.starts_with(&reply.from().to_string()))
                || (!new.is_empty() && rng.u8(..8) == 0)
        });
    }
    let reply = rng.choice(replies)?;
    game.play_move(reply).unwrap();
    let squares = [
        (first.to(), first.from()),
        (reply.to(), reply.from()),
        (first.from(), first.to()),
        (reply.from(), reply.to()),
    ];
    for (from, to) in squares.into_iter().cycle().take(4 * laps) {
        game.play(format!("{from}{to}")).ok()?;
    }
    Some(game)
}

fn cycles(variant: &str, count: usize, laps: usize) -> Vec<Game> {
    let (mut rng, variant, mut games) = (rng(), Variant::builtin(variant).unwrap(), Vec::new());
    while games.len() < count {
        let played = random_game(variant.start(), 120, &mut rng);
        for position in played.positions().skip(10).filter(|it| !it.full_fen().contains(';')) {
            let game = Game::from_position(Position::from_fen(&variant, &position.fen()).unwrap());
            games.extend((0..4).filter_map(|_| with_cycle(game.clone(), laps, &mut rng)));
        }
    }
    games
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn chases() {
    let games = cycles("xiangqi", 3000, 2);
    compare("chases", "", &games);
    assert!(count_endings(&games, Ending::PerpetualChase) > 20);
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn repeated_moves() {
    let games =
        [cycles("janggimodern", 200, 3), cycles("janggi", 100, 2), cycles("minishogi", 100, 4)]
            .concat();
    compare("repeated", "", &games);
    assert!(count_endings(&games, Ending::MoveRepetition) > 20);
}

/// Games from random positions of the two kings and up to six of `pieces`.
fn endings(variant: &str, pieces: &str, (count, plies): (usize, usize)) -> Vec<Game> {
    let (mut rng, variant, mut games) = (rng(), Variant::builtin(variant).unwrap(), Vec::new());
    while games.len() < count {
        let mut cells = vec!['K', 'k'];
        cells.extend(
            (0..rng.usize(1..=6))
                .flat_map(|_| rng.choice(pieces.as_bytes()))
                .map(|&c| char::from(c)),
        );
        cells.resize(64, ' ');
        rng.shuffle(&mut cells);
        let ranks: Vec<Vec<char>> = cells.chunks(8).map(<[char]>::to_vec).collect();
        let (start, doubts) =
            Position::from_fen_with_warnings(&variant, &placement(&ranks)).unwrap();
        if doubts.is_empty() && start.checked_kings().is_empty() {
            games.push(random_game(start, plies, &mut rng));
        }
    }
    games
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn counts() {
    let sets = [
        ("makruk", "RRSSNNMPp"),
        ("cambodian", "RRSSNNMPpm"),
        ("asean", "RBBNNQPp"),
        ("sittuyin", "RSNFPPpp"),
    ];
    let games: Vec<Game> =
        sets.iter().flat_map(|(name, pieces)| endings(name, pieces, (60, 140))).collect();
    compare("counts", "", &games);
    assert!(count_endings(&games, Ending::Counting) > 20);
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn shatar_mates() {
    let mut games = Vec::new();
    // Each mate in one that a random game passes, after the moves before it.
    for mut game in endings("shatar", "JRBBNNNPpp", (4000, 40)) {
        while game.undo().is_some() {
            let mates = game
                .position()
                .legal_moves()
                .into_iter()
                .filter(|&it| game.position().san(it).ends_with('#'));
            for mate in mates.take(2) {
                let recent = game.moves().len().saturating_sub(4);
                let mut short = Game::from_position(game.positions().nth(recent).unwrap());
                game.moves()[recent..]
                    .iter()
                    .chain([&mate])
                    .for_each(|&it| short.play_move(it).unwrap());
                games.push(short);
            }
        }
    }
    compare("shatar", "", &games);
    for ending in [Ending::Checkmate, Ending::Niol, Ending::KnightMate] {
        assert!(count_endings(&games, ending) > 0);
    }
}
