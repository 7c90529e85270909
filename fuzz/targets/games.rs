//! FEN, SAN, PGN and variants.ini.

use std::sync::LazyLock;

use destrier::draw::Diagram;
use destrier::notation::{Catalog, Epd, Letters, Notation};
use destrier::pgn::{GameTree, Reader};
use destrier::plan::Planner;
use destrier::{Game, Position, Variant};

use crate::{Trickle, accepted};

static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let names = "chess fischerandom berolina xiangqi grand atomic 3check antichess horde shako \
        cylinder metamachy wildtamerlane omega crazyhouse shogi janggi seirawan duck makruk";
    names.split(' ').map(|name| Variant::builtin(name).unwrap()).collect()
});

const NOTATIONS: [Notation; 6] = {
    use Notation::{Chinese, Iccs, San, Uci, Usi, Wxf};
    [San, Uci, Usi, Iccs, Wxf, Chinese]
};

/// The fields of a FEN that must read back. Seirawan's rights need not: from a made-up position, a
/// rook may have its gate without its right to castle, which FEN cannot always say.
fn lasting(position: &Position) -> Vec<String> {
    let mut fields: Vec<String> = position.fen().split(' ').map(String::from).collect();
    if position.variant().name() == "seirawan" {
        fields.remove(2);
    }
    fields
}

/// Plays a few moves that `choices` pick, and checks that each survives being written and read.
pub fn play(start: Position, choices: &[u8]) {
    let mut game = Game::from_position(start);
    for &choice in choices.iter().rev().take(12) {
        let position = game.position();
        let again = Position::from_fen(position.variant(), &position.fen());
        assert_eq!(again.map(|again| lasting(&again)), Ok(lasting(position)));
        let moves = position.legal_moves();
        assert_eq!(position.perft(1), Ok(moves.len() as u64));
        let Some(&chosen) = moves.get(usize::from(choice) % moves.len().max(1)) else { break };
        for notation in NOTATIONS {
            let Ok(text) = position.write_move(chosen, notation) else { continue };
            let read = position.parse_move_in(&text, notation);
            assert_eq!(read, Ok(chosen), "{text} in {}", position.fen());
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

/// The first line names the variant. Any other text there picks one by its length.
fn variant_and_text(data: &[u8]) -> (&'static Variant, String) {
    let text = String::from_utf8_lossy(data);
    let (name, text) = text.split_once('\n').unwrap_or(("", &text));
    let named = VARIANTS.iter().find(|variant| variant.name() == name);
    (named.unwrap_or(&VARIANTS[name.len() % VARIANTS.len()]), text.to_owned())
}

pub fn fen(data: &[u8]) {
    let (variant, text) = variant_and_text(data);
    if let Some(position) = accepted(Position::from_fen(variant, &text)) {
        position.problems();
        assert_eq!(position.edit().finish().map(|it| lasting(&it.0)), Ok(lasting(&position)));
        position.mirrored().legal_moves();
        if let Some(epd) = accepted(Epd::parse(variant, &text)) {
            accepted(epd.values());
            let again = Epd::parse(variant, &epd.to_string()).map(|it| it.position().epd());
            assert_eq!(again, Ok(position.epd()), "{epd}");
        }
        play(position, data);
    }
    let mut editor = variant.start().edit();
    accepted(editor.put_symbol(variant.start().bounds().low(), &text).map(drop));
    accepted(editor.set_castling(&text).finish());
}

pub fn san(data: &[u8]) {
    let (variant, text) = variant_and_text(data);
    let mut game = Game::new(variant.clone());
    // The last line may be another language's letters.
    let (line, last) = text.rsplit_once('\n').unwrap_or((&text, ""));
    let letters = accepted(last.parse::<Letters>());
    accepted(last.parse::<Notation>());
    accepted(variant.parse_square(last));
    accepted(game.play_line_with_letters(line, letters.as_ref()));
    let mut tree = GameTree::new(variant.start());
    if let Some(end) = accepted(tree.add_line(tree.root(), line, letters.as_ref())) {
        assert_eq!(&tree.position(end), game.position());
    }
    let (name, value) = last.split_once(' ').unwrap_or_default();
    accepted(tree.set_tag(name, value));
    let again =
        Reader::new(format!("\u{feff}{tree}").as_bytes()).find_game(1).and_then(|it| it.tree());
    assert!(again.as_ref() == Ok(&tree), "{tree}\n{again:?}");
    play(game.position().clone(), &data[..data.len().min(2)]);
}

pub fn pgn(data: &[u8]) {
    let reader = Reader::new(Trickle(data));
    let reader = match data.len() % 8 {
        0 => reader.with_chess960(),
        1 => reader.with_letters("KDTLS".parse().unwrap()),
        2 => reader.with_variant(VARIANTS[data.len() / 8 % VARIANTS.len()].clone()),
        _ => reader,
    };
    for record in reader.filter_map(accepted) {
        accepted(record.tree_until(record.plies() / 2));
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
