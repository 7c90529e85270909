//! Tests of the rules and their notations.

mod adjudication;
mod builder;
mod differential;
mod fen;
mod game;
mod hands;
mod illegal;
mod ini;
mod material;
mod moves;
mod perft;
mod placements;
mod plain;
mod queries;
mod random;
mod random_games;
mod shogi;
#[path = "../common/walk.rs"]
mod walk;
mod winding;
mod xiangqi;

use std::path::PathBuf;

use destrier::Square;
use destrier::notation::Catalog;
use destrier::rules::{Game, Position, Variant};

fn public_file(name: &str) -> String {
    let folder = std::env::var_os("DESTRIER_PUBLIC_DATA").expect("DESTRIER_PUBLIC_DATA is set");
    std::fs::read_to_string(PathBuf::from(folder).join(name)).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// A position of a built-in variant.
fn position(variant: &str, fen: &str) -> Position {
    Position::from_fen(&Variant::builtin(variant).unwrap(), fen).unwrap()
}

/// A position of chess with more `rules`, which are lines of ini text.
fn with_rules(rules: &str, fen: &str) -> Position {
    let variant = Catalog::from_ini(&format!("[v:chess]\n{rules}")).unwrap().get("v").unwrap();
    Position::from_fen(&variant, fen).unwrap()
}

/// A game of a built-in variant, from its start if `fen` is empty.
fn game(variant: &str, fen: &str, moves: &str) -> Game {
    let start = Variant::builtin(variant).unwrap().start();
    let mut game = Game::from_position(if fen.is_empty() { start } else { position(variant, fen) });
    game.play_line(moves).unwrap_or_else(|error| panic!("{error:#}"));
    game
}

/// Why `text` is no legal move.
fn refusal(position: &Position, text: &str) -> String {
    position.parse_move(text).unwrap_err().message().to_owned()
}

fn sorted(words: impl IntoIterator<Item = impl ToString>) -> String {
    let mut words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    words.sort();
    words.join(" ")
}

fn legal_san(position: &Position) -> String {
    sorted(position.legal_moves().into_iter().map(|found| position.san(found)))
}

fn legal_uci(position: &Position) -> String {
    sorted(position.legal_moves().into_iter().map(|found| position.uci(found)))
}
