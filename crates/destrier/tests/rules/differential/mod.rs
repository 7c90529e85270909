//! Seeded random games, ply by ply against Fairy-Stockfish. `differential/run` runs these.

mod adjudication;
mod compare;
mod jocly;

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use destrier::notation::Catalog;
use destrier::rules::{Game, Position, Variant};
use fastrand::Rng;

use self::compare::{compare_game, their_uci};
use crate::public_file;
use crate::random::{Betza, Design, placement};
use crate::random_games::choose;

/// Rules that a random variant may have besides its pieces.
const EXTRA_RULES: [&str; 17] = [
    "pieceDrops = true\ncapturesToHand = true",
    "pieceDrops = true\ncapturesToHand = true\ndropLoop = true\ndropNoDoubled = a",
    "dropRegionWhite = *1 *2 *3\nfirstRankPawnDrops = true",
    "pass = true",
    "collinearN = 6",
    "mustCapture = true",
    "stalemateValue = loss",
    "checkmateValue = win",
    "nMoveRule = 5",
    "nFoldRule = 2\nnFoldValue = loss",
    "flagPiece = k\nflagRegion = c3 d3",
    "flagPiece = a\nflagRegionWhite = *4\nflagRegionBlack = *2\nflagPieceSafe = true",
    "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 2",
    "mandatoryPawnPromotion = false",
    "promotionLimit = a:1 r:2",
    "enPassantRegion = -",
    "connectN = 5",
];

fn rng() -> Rng {
    Rng::with_seed(std::env::var("DESTRIER_SEED").map_or(0, |seed| seed.parse().unwrap()))
}

/// So many times the usual number of games are played from each start.
fn scale() -> usize {
    std::env::var("DESTRIER_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn random_game(start: Position, plies: usize, rng: &mut Rng) -> Game {
    let mut game = Game::from_position(start);
    // Some games shuffle back and forth, so that positions repeat.
    let retreats = if rng.u8(..4) == 0 { 200 } else { 0 };
    for _ in 0..plies {
        // Sorted, so that a seed gives the same games in whatever order moves are generated.
        let mut moves = game.position().legal_moves();
        moves.sort_by_cached_key(|&it| game.position().uci(it));
        let last = game.moves().iter().rev().nth(1).filter(|_| rng.u8(..) < retreats);
        let back = last
            .and_then(|last| moves.iter().find(|m| (m.from(), m.to()) == (last.to(), last.from())));
        let Some(chosen) = back.copied().or_else(|| choose(&moves, rng)) else { break };
        game.play_move(chosen).unwrap();
    }
    game
}

/// Asks the oracle about every position of `games`, and fails with the first difference in each.
fn compare(label: &str, ini: &str, games: &[Game]) {
    let mut questions = String::new();
    for game in games {
        let (start, variant) = (game.start(), game.start().variant());
        let moves: Vec<String> =
            game.positions().zip(game.moves()).map(|(p, &m)| their_uci(&p, m)).collect();
        // Without a FEN the oracle starts from its own, which tests those of the built-in variants.
        let fen = match variant.is_chess960() {
            true => start.shredder_fen(),
            false if ini.is_empty() && *start == variant.start() => String::new(),
            false => start.fen(),
        };
        let castling = if variant.is_chess960() { "960" } else { "" };
        writeln!(questions, "{}\t{castling}\t{fen}\t{}", variant.name(), moves.join(" ")).unwrap();
    }
    let files = [("ini", ini), ("tsv", &questions)].map(|(extension, text)| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{label}.{extension}"));
        std::fs::write(&path, text).unwrap();
        path
    });
    let oracle = std::env::var_os("DESTRIER_ORACLE").expect("DESTRIER_ORACLE is set");
    let output = Command::new("node").arg(oracle).args(&files).stderr(Stdio::inherit()).output();
    let answers = String::from_utf8(output.unwrap().stdout).unwrap();
    let answers: Vec<&str> = answers.split_terminator("\n\n").collect();
    let mut differences = Vec::new();
    for (game, answer) in games.iter().zip(&answers) {
        let name = game.start().variant().name();
        differences.extend(compare_game(game, answer).err().map(|text| format!("{name}: {text}")));
    }
    let plies: usize = games.iter().map(|game| game.moves().len()).sum();
    println!("{label}: {} games, {plies} plies, {} differences", games.len(), differences.len());
    assert!(differences.is_empty(), "{}\nsee {files:?}", differences.join("\n"));
    assert_eq!(answers.len(), games.len(), "the oracle stopped early");
}

fn games_of(variants: impl Iterator<Item = Variant>, each: usize) -> Vec<Game> {
    let mut rng = rng();
    let starts = variants.flat_map(|variant| vec![variant.start(); each * scale()]);
    starts.map(|start| random_game(start, 240, &mut rng)).collect()
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn built_in_variants() {
    let catalog = Catalog::builtin();
    let shared =
        catalog.names().filter(|&name| name != "omega" && !jocly::VARIANTS.contains(&name));
    compare("built-in", "", &games_of(shared.flat_map(|name| catalog.get(name)), 8));
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn chess960() {
    let (mut rng, variant) = (rng(), Variant::chess().with_chess960());
    let mut games = Vec::new();
    while games.len() < 100 {
        let mut rank: Vec<char> = "rnbqkbnr".chars().collect();
        rng.shuffle(&mut rank);
        let rank: String = rank.into_iter().collect();
        if rank.replace(['n', 'b', 'q'], "") == "rkr" {
            let fen = format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq", rank.to_uppercase());
            games.push(random_game(Position::from_fen(&variant, &fen).unwrap(), 80, &mut rng));
        }
    }
    compare("chess960", "", &games);
}

/// Games from the start position seldom get as far as insufficient material.
#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn chess_endings() {
    let (mut rng, variant, mut games) = (rng(), Variant::chess(), Vec::new());
    while games.len() < 200 {
        let mut cells = vec!['K', 'k'];
        cells.extend(
            (0..rng.usize(..=4))
                .flat_map(|_| rng.choice("BBNRbbnr".as_bytes()))
                .map(|&c| char::from(c)),
        );
        cells.resize(64, ' ');
        rng.shuffle(&mut cells);
        let ranks: Vec<Vec<char>> = cells.chunks(8).map(<[char]>::to_vec).collect();
        let start = Position::from_fen(&variant, &placement(&ranks));
        if let Some(start) = start.ok().filter(|start| start.checked_kings().is_empty()) {
            games.push(random_game(start, 30, &mut rng));
        }
    }
    compare("endings", "", &games);
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn random_variants() {
    let (mut rng, mut ini, mut games) = (rng(), String::new(), Vec::new());
    while games.len() < 400 {
        let size = (rng.i64(4..=10), rng.i64(4..=9));
        let name = format!("random{}", games.len());
        let mut text = Design::random(&mut rng, size, Betza::Shared).ini(&name);
        for rule in EXTRA_RULES.iter().filter(|_| rng.u8(..8) == 0) {
            writeln!(text, "{rule}").unwrap();
        }
        let variant = Catalog::from_ini(&text).unwrap().get(&name).unwrap();
        if variant.start().checked_kings().is_empty() {
            games.push(random_game(variant.start(), 100, &mut rng));
            ini += &text;
        }
    }
    compare("random", &ini, &games);
}

#[test]
#[ignore = "needs the oracle, and the public files that DESTRIER_PUBLIC_DATA names"]
fn public_variants() {
    // Their one piece with a lame camel's leap cannot move, and we refuse such a leap.
    let ini = public_file("variants.ini").replace("customPiece1 = o:nC", "immobile = o");
    let catalog = Catalog::from_ini(&ini).unwrap();
    let names = catalog.names().skip(Catalog::builtin().names().count());
    compare("public", &ini, &games_of(names.flat_map(|name| catalog.get(name)), 6));
}
