//! FEN, SAN, PGN and variants.ini.

use std::sync::LazyLock;

use destrier::draw::Diagram;
use destrier::notation::{Catalog, Epd};
use destrier::pgn::Reader;
use destrier::plan::Planner;
use destrier::{Game, Position, Variant};

use crate::accepted;

static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let names = "chess fischerandom berolina xiangqi grand atomic 3check antichess horde shako \
        cylinder metamachy wildtamerlane omega crazyhouse shogi janggi seirawan duck makruk";
    names.split(' ').map(|name| Variant::builtin(name).unwrap()).collect()
});

/// Plays a few moves that `choices` pick, and checks that each survives being written and read.
pub fn play(start: Position, choices: &[u8]) {
    let mut game = Game::from_position(start);
    for &choice in choices.iter().rev().take(12) {
        let position = game.position();
        let again = Position::from_fen(position.variant(), &position.fen());
        assert_eq!(again.map(|again| again.fen()), Ok(position.fen()));
        let moves = position.legal_moves();
        assert_eq!(position.perft(1), Ok(moves.len() as u64));
        let Some(&chosen) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        for text in [position.san(chosen), position.uci(chosen)] {
            assert_eq!(position.parse_move(&text), Ok(chosen), "{text} in {}", position.fen());
        }
        game.play_move(chosen).unwrap();
        game.outcome();
    }
    if let Some(piece) = game.position().pieces().last() {
        game.history(piece.square()).unwrap();
        let planner = Planner::safe(game.position(), piece.square()).unwrap();
        planner.explain(game.position().bounds().low()).unwrap();
    }
    Diagram::game(&game).to_string();
    while game.undo().is_some() {}
    assert_eq!(game.position(), game.start());
}

/// The first byte picks the variant.
fn variant_and_text(data: &[u8]) -> (&'static Variant, String) {
    let (first, rest) = data.split_first().unwrap_or((&0, &[]));
    let index = usize::from(first.wrapping_sub(b'0')) % VARIANTS.len();
    (&VARIANTS[index], String::from_utf8_lossy(rest).into_owned())
}

pub fn fen(data: &[u8]) {
    let (variant, text) = variant_and_text(data);
    if let Some(position) = accepted(Position::from_fen(variant, &text)) {
        position.problems();
        assert_eq!(position.edit().finish().map(|it| it.0.fen()), Ok(position.fen()));
        position.mirrored().legal_moves();
        let epd = Epd::parse(variant, &text);
        accepted(epd.and_then(|epd| Epd::parse(variant, &epd.to_string())));
        play(position, data);
    }
}

pub fn san(data: &[u8]) {
    let (variant, text) = variant_and_text(data);
    let mut game = Game::new(variant.clone());
    accepted(game.play_line(&text));
    play(game.position().clone(), &data[..data.len().min(2)]);
}

pub fn pgn(data: &[u8]) {
    for record in Reader::new(data).filter_map(accepted) {
        let game = accepted(record.game());
        assert_eq!(game.as_ref().map(Game::position), accepted(record.final_position()).as_ref());
    }
}

/// What is written reads back as one game with the same tree, and so does a record's own text.
pub fn tree(data: &[u8]) {
    for record in Reader::new(data).filter_map(accepted) {
        let Some(tree) = accepted(record.tree()) else { continue };
        let last = tree.end_of_line(tree.root());
        assert_eq!(Ok(tree.position(last)), record.final_position());
        for text in [tree.to_string(), format!("\u{feff}{}", record.text())] {
            let again: Vec<_> = Reader::new(text.as_bytes()).map(|it| it?.tree()).collect();
            assert!(matches!(&again[..], [Ok(only)] if *only == tree), "{text}\n{again:?}");
        }
    }
}

pub fn ini(data: &[u8]) {
    let Some(text) = accepted(destrier::input::decode(data)) else { return };
    let Some(catalog) = accepted(Catalog::from_ini(&text)) else { return };
    let is_own = |name: &&str| text.contains(&format!("[{name}"));
    for variant in
        catalog.names().filter(is_own).take(3).filter_map(|name| accepted(catalog.get(name)))
    {
        play(variant.start(), data);
    }
}
