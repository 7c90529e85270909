//! `replay` beside pgn-reader and python-chess, all validating each move and printing each FEN.

use std::fmt::Write;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;
use std::path::Path;

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};

use crate::measure::{Target, best_of, in_turns, row};
use crate::tools::{destrier, output, python, scratch};

const GAMES: usize = 20_000;

/// So many of them are given to python-chess.
const FEW_GAMES: usize = 2000;

const PYTHON: &str = "
import sys, chess.pgn
with open(sys.argv[1]) as file:
    while (board := chess.pgn.read_game(file, Visitor=chess.pgn.BoardBuilder)) is not None:
        print(board.fen())
";

pub fn run() {
    let (all, part) = (scratch("games.pgn"), scratch("some-games.pgn"));
    for (what, with_clocks) in [("bare moves", false), ("a clock after each move", true)] {
        let games: Vec<String> = (0..GAMES as u64).map(|seed| game(seed, with_clocks)).collect();
        fs::write(&all, games.concat()).unwrap();
        fs::write(&part, games[..FEW_GAMES].concat()).unwrap();
        let work = format!("`replay`, 20,000 games, {what}");
        let [ours, theirs] = in_turns(
            25,
            [&|| digest(&output(destrier().arg("replay").arg(&all))), &|| {
                digest(&replay_with_shakmaty(&all))
            }],
        );
        row(&work, "pgn-reader with shakmaty", ours, theirs, Target::Faster(1.0));

        let (ours, fens) = best_of(3, || output(destrier().arg("replay").arg(&part)));
        let mut peer = python(&["chess"]);
        let (theirs, expected) = best_of(1, || output(peer.args(["-c", PYTHON]).arg(&part)));
        assert!(fens == expected, "the final positions differ from python-chess's");
        let work = format!("`replay`, 2,000 games, {what}");
        row(&work, "python-chess", ours, theirs, Target::Faster(30.0));
    }
}

fn digest(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

/// A game of up to 80 random plies, laid out as an export from a site is.
fn game(seed: u64, with_clocks: bool) -> String {
    let mut text = String::new();
    for name in ["Event", "Site", "Date", "Round", "White", "Black", "WhiteElo", "BlackElo", "ECO"]
    {
        writeln!(text, "[{name} \"{name} {seed}\"]").unwrap();
    }
    text.push_str("[Result \"*\"]\n\n");
    let (mut rng, mut position) = (fastrand::Rng::with_seed(seed), Chess::default());
    for ply in 0..80 {
        let Some(chosen) = rng.choice(position.legal_moves()) else { break };
        if ply % 2 == 0 || with_clocks {
            write!(text, "{}{} ", ply / 2 + 1, [".", "..."][ply % 2]).unwrap();
        }
        write!(text, "{} ", SanPlus::from_move_and_play_unchecked(&mut position, chosen)).unwrap();
        if with_clocks {
            write!(text, "{{ [%clk 0:02:{:02}] }} ", rng.u8(..60)).unwrap();
        }
    }
    text + "*\n\n"
}

fn replay_with_shakmaty(path: &Path) -> String {
    let (mut reader, mut fens) = (Reader::new(File::open(path).unwrap()), String::new());
    while let Some(position) = reader.read_game(&mut Player).unwrap() {
        writeln!(fens, "{}", Fen::from_position(&position, EnPassantMode::Legal)).unwrap();
    }
    fens
}

struct Player;

impl Visitor for Player {
    type Tags = ();
    type Movetext = Chess;
    type Output = Chess;

    fn begin_tags(&mut self) -> ControlFlow<Chess> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Chess, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<Chess> {
        position.play_unchecked(written.san.to_move(position).expect("a legal move"));
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> Chess {
        position
    }
}
