//! Seeded random games, ply by ply against Fairy-Stockfish. `differential/run` runs these.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use destrier::notation::Catalog;
use destrier::rules::{Ending, Game, Position, Variant};
use fastrand::Rng;

use crate::random::{Betza, Design};
use crate::random_games::choose;
use crate::{legal_uci, public_file, sorted};

/// Rules that a random variant may have besides its pieces.
const EXTRA_RULES: [&str; 12] = [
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

fn random_game(start: Position, plies: usize, rng: &mut Rng) -> Game {
    let mut game = Game::from_position(start);
    // Some games shuffle back and forth, so that positions repeat.
    let retreats = if rng.u8(..4) == 0 { 200 } else { 0 };
    for _ in 0..plies {
        let moves = game.position().legal_moves();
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
            game.positions().zip(game.moves()).map(|(p, &m)| p.uci(m)).collect();
        // Without a FEN the oracle starts from its own, which tests those of the built-in variants.
        let fen = match variant.is_chess960() {
            true => start.shredder_fen(),
            false if ini.is_empty() => String::new(),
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

fn compare_game(game: &Game, answer: &str) -> Result<(), String> {
    let (mut replay, mut lines) = (Game::from_position(game.start().clone()), answer.lines());
    let warnings = game.start().variant().warnings();
    let lacks = |key: &str| warnings.iter().any(|warning| warning.message().contains(key));
    let mut follows_double_step = false;
    for next in game.moves().iter().map(Some).chain([None]) {
        let position = replay.position();
        let fields: Vec<&str> = lines.next().unwrap_or_default().split('\t').collect();
        let [fen, moves, san, check, lacks_material, result] = fields[..] else {
            return Err(format!("no answer for {position}"));
        };
        let same = |what: &str, ours: &str, theirs: &str| match ours == theirs {
            true => Ok(()),
            false => Err(format!("{what} in {position}\n  ours:   {ours}\n  theirs: {theirs}")),
        };
        same("moves", &legal_uci(position), &sorted(moves.split_whitespace()))?;
        let ours =
            if position.variant().is_chess960() { position.shredder_fen() } else { position.fen() };
        let (ours, theirs) = comparable_fens(&ours, fen, lacks("countingRule"));
        same("FEN", &ours, &theirs)?;
        let read =
            Position::from_fen(position.variant(), fen).map_err(|error| error.to_string())?;
        same("moves after reading their FEN", &legal_uci(&read), &legal_uci(position))?;
        same("check", &position.is_check().to_string(), check)?;
        let outcome = replay.outcome();
        let is_dead =
            outcome.is_some_and(|outcome| outcome.ending() == Ending::InsufficientMaterial);
        // The oracle does not see that a custom piece is a bishop or a knight.
        if is_dead && !position.variant().name().starts_with("random") {
            same("insufficient material", "true", lacks_material)?;
        }
        follows_double_step &= position.halfmove_clock() > 0;
        follows_double_step |= fen.split(' ').nth(3) != Some("-");
        // The oracle also adjudicates fairy material, chasing and counting. For repetition it does
        // not ask whether a capture en passant was legal.
        let is_unjudged =
            lacks_material == "true" || lacks("is not applied") || follows_double_step;
        if !(is_unjudged || is_dead)
            || (moves.is_empty() && lacks_material == "false" && !lacks("shatarMateRule"))
        {
            same("result", outcome.map_or("*", |outcome| outcome.score()), result)?;
        }
        if let Some(&next) = next {
            // The oracle's SAN overlooks a rival that captures en passant.
            let is_contested = fen.split(' ').nth(3).unwrap().contains(&next.to().to_string());
            // The oracle's marks miss pseudo-royal pieces and regions; check is compared above.
            let marks: &[char] =
                if position.variant().name() == "chess" { &[] } else { &['+', '#'] };
            if !is_contested || marks.is_empty() {
                same(
                    "SAN",
                    position.san(next).trim_end_matches(marks),
                    san.trim_end_matches(marks),
                )?;
            }
            replay.play_move(next).unwrap();
        }
    }
    Ok(())
}

/// Both FENs, without what differs on purpose: en passant squares that cannot be used, and counts.
fn comparable_fens(ours: &str, theirs: &str, has_count: bool) -> (String, String) {
    let (ours, mut theirs): (Vec<&str>, Vec<&str>) =
        (ours.split(' ').collect(), theirs.split(' ').collect());
    if has_count && theirs[3] != "-" {
        theirs[3..5].copy_from_slice(&ours[3..5]);
    }
    if ours[3] == "-" || theirs[3].contains(ours[3]) {
        theirs[3] = ours[3];
    }
    (ours.join(" "), theirs.join(" "))
}

fn games_of(variants: impl Iterator<Item = Variant>, each: usize) -> Vec<Game> {
    let mut rng = rng();
    let starts = variants.flat_map(|variant| vec![variant.start(); each]);
    starts.map(|start| random_game(start, 240, &mut rng)).collect()
}

#[test]
#[ignore = "needs the oracle that differential/run installs"]
fn built_in_variants() {
    let catalog = Catalog::builtin();
    compare("built-in", "", &games_of(catalog.names().flat_map(|name| catalog.get(name)), 8));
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
#[ignore = "needs the oracle that differential/run installs"]
fn public_variants() {
    if std::env::var_os("DESTRIER_PUBLIC_DATA").is_none() {
        return println!("public: skipped, because DESTRIER_PUBLIC_DATA is not set");
    }
    let ini = public_file("variants.ini");
    let catalog = Catalog::from_ini(&ini).unwrap();
    let names = catalog.names().skip(Catalog::builtin().names().count());
    compare("public", &ini, &games_of(names.flat_map(|name| catalog.get(name)), 6));
}
