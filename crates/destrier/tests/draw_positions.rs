//! Diagrams of positions.

use std::collections::BTreeSet;

use destrier::Side;
use destrier::draw::{Diagram, TextStyle};
use destrier::notation::Catalog;
use destrier::plan::{Control, Planner};
use destrier::rules::{Game, Position, Variant};

fn played(moves: &str) -> Game {
    let mut game = Game::new(Variant::chess());
    game.play_line(moves).unwrap();
    game
}

#[test]
fn a_grid_is_rows_of_cells() {
    let mut text = Vec::new();
    Diagram::game(&played("e4")).write_text(&mut text, TextStyle::Grid).unwrap();
    let rows: Vec<&str> = std::str::from_utf8(&text).unwrap().lines().collect();
    assert_eq!(rows.len(), 8);
    assert_eq!(rows[4], "|   |   |   |   | P |   |   |   |");
    assert_eq!(rows[7], "| R | N | B | Q | K | B | N | R |");
}

#[test]
fn black_sees_the_board_turned() {
    let text = Diagram::game(&played("e4")).seen_from(Side::Black).to_string();
    assert!(text.starts_with("1 | R N B K Q B N R\n2 | P P P . P P P P\n"));
    assert!(text.ends_with("    h g f e d c b a\n"));
}

#[test]
fn check_and_the_last_move_are_marked() {
    let (quiet, check) = (played("e4 f5"), played("e4 f5 Qh5"));
    assert!(!Diagram::game(&quiet).to_svg().unwrap().contains("radialGradient"));
    assert!(Diagram::game(&check).to_svg().unwrap().contains("radialGradient"));
    assert_ne!(Diagram::game(&quiet).to_svg(), Diagram::position(quiet.position()).to_svg());
}

#[test]
fn control_is_white_then_black() {
    let game = played("e4 d5");
    let diagram = Diagram::game(&game).with_control(&Control::new(game.position()));
    assert!(diagram.to_string().contains("5 |   . 1/0   . 1/1   . 1/1   . 1/0\n"));
}

#[test]
fn a_map_leaves_the_pieces_that_it_does_not_reach() {
    let position = Position::from_fen(&Variant::chess(), "8/8/8/8/8/8/8/R1n1B3 w - - 0 1").unwrap();
    let diagram = Diagram::position(&position);
    let rook = Planner::new(&position, "a1".parse().unwrap()).unwrap();
    let map = rook.map(diagram.window()).unwrap();
    assert!(diagram.with_map(&map).to_string().contains("1 | 0 1 1 3 B 3 3 3\n"));
}

#[test]
fn no_two_kinds_of_piece_look_alike() {
    let catalog = Catalog::builtin();
    let mut compared = 0;
    for variant in catalog.names().filter_map(|name| catalog.get(name).ok()) {
        let rest = format!("/{}", variant.files()).repeat(variant.ranks() as usize - 1);
        let mut pictures = BTreeSet::new();
        for role in variant.piece_types().iter().map(|kind| kind.role().to_string()) {
            for letter in [role.to_lowercase(), role] {
                let fen = format!("{letter}{}{rest} w - - 0 1", variant.files() - 1);
                let diagram = Diagram::position(&Position::from_fen(&variant, &fen).unwrap());
                assert!(diagram.to_string().contains(&letter));
                assert!(pictures.insert(diagram.to_svg().unwrap()), "{} {letter}", variant.name());
                compared += 1;
            }
        }
    }
    assert!(compared > 500);
}

#[test]
fn a_hand_is_drawn_beside_the_board() {
    let crazyhouse = Variant::builtin("crazyhouse").unwrap();
    let with = |hand: &str| {
        let fen = format!("4k3/8/8/8/8/8/8/4K3[{hand}] w");
        Diagram::position(&Position::from_fen(&crazyhouse, &fen).unwrap())
    };
    assert!(with("Nq").to_string().starts_with("8 | . . . . k . . .  [q]\n"));
    let hands = ["", "N", "NN", "n", "Q"];
    let pictures: BTreeSet<String> = hands.iter().map(|it| with(it).to_svg().unwrap()).collect();
    assert_eq!(pictures.len(), hands.len());
}

#[test]
fn the_look_comes_from_the_data_of_a_variant() {
    let svg = |variant: &Variant| Diagram::position(&variant.start()).to_svg().unwrap();
    for (name, key, value) in [
        ("xiangqi", "riverRank", "-"),
        ("xiangqi", "boardStyle", "grid"),
        ("janggi", "pieceStyle", "discs"),
        ("shogi", "pieceCharacters", "p:兵"),
    ] {
        let variant = Variant::builtin(name).unwrap();
        let lettered = Diagram::position(&variant.start()).with_piece_letters();
        assert_ne!(lettered.to_svg().unwrap(), svg(&variant), "{name}");
        let (copy, fen) = (|| variant.to_builder("copy"), variant.start().fen());
        let changed = copy().set(key, value).build(&fen).unwrap();
        assert_ne!(svg(&changed), svg(&copy().build(&fen).unwrap()), "{key}");
    }
}

#[test]
fn the_legend_names_drops_and_passes() {
    let position = Variant::builtin("janggi").unwrap().start();
    let [empty, general] = ["e5", "e2"].map(|name| name.parse().unwrap());
    let height = |diagram: Diagram| {
        let svg = diagram.to_svg().unwrap();
        svg.split('"').skip_while(|part| !part.ends_with(" height=")).nth(1).unwrap().to_owned()
    };
    let with =
        |square| Diagram::position(&position).with_piece_letters().with_arrows([(square, square)]);
    assert_ne!(with(empty).to_svg().unwrap(), with(general).to_svg().unwrap());
    let crazyhouse = Diagram::position(&Variant::builtin("crazyhouse").unwrap().start());
    assert_ne!(height(crazyhouse.clone().with_arrows([(empty, empty)])), height(crazyhouse));
}
