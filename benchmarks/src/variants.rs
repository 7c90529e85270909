//! Perft in chess variants, beside Fairy-Stockfish.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use destrier::notation::Catalog;
use destrier::rules::{Perft, Position, Variant};

use crate::measure::{Target, best_of, in_turns, row};
use crate::tools::{output, python, scratch};

/// The source package of pyffish holds the whole engine.
const PACKAGE: &str = "pyffish-0.0.90";

/// Each variant, with its depth.
const VARIANTS: [(&str, u32); 12] = [
    ("chess", 6),
    ("capablanca", 5),
    ("grand", 4),
    ("amazon", 5),
    ("shatranj", 6),
    ("nightrider", 5),
    ("grasshopper", 5),
    ("xiangqi", 4),
    ("shako", 4),
    ("janggi", 5),
    ("seirawan", 5),
    ("duck", 3),
];

const SIXTEEN: &str = "
[sixteen:capablanca]
maxFile = 16
maxRank = 16
customPiece1 = l:CC
promotionRegionWhite = *16
doubleStepRegionBlack = *15
castlingKingsideFile = o
startFen = rlnbacbqkbcabnlr/pppppppppppppppp/16/16/16/16/16/16/16/16/16/16/16/16/\
PPPPPPPPPPPPPPPP/RLNBACBQKBCABNLR w KQkq - 0 1";

pub fn run() {
    for (name, depth) in VARIANTS {
        let variant = Variant::builtin(name).expect("a built-in variant");
        let engine = fairy_stockfish(Build::smallest_for(&variant));
        // The peer's start-up is measured apart and taken off.
        let (start_up, _) = best_of(2, || their_perft(&engine, name, 1));
        let counted = Perft::new(depth);
        let listed = counted.clone().with_listed_leaves();
        let ours = |perft: &Perft| perft.count(&variant.start()).expect("a depth in range");
        let [counted, listed, time] = in_turns(
            3,
            [&|| ours(&counted), &|| ours(&listed), &|| their_perft(&engine, name, depth)],
        );
        for (how, our_time, target) in [("", counted, 10.0), (", leaves listed", listed, 2.0)] {
            let work = format!("Perft {depth} of {name}{how}");
            row(&work, "Fairy-Stockfish", our_time, time - start_up, Target::Faster(target));
        }
    }
    beside_our_own("Perft 4 on 16×16, with camelriders", ("sixteen", 4), ("capablanca", 5), 0.25);
    beside_our_own("Perft 6 of cylinder", ("cylinder", 6), ("chess", 6), 0.5);
    beside_our_own("Perft 4 of wildtamerlane", ("wildtamerlane", 4), ("shako", 4), 0.5);
}

fn our_perft(perft: &Perft, position: &Position) -> (f64, u64) {
    best_of(3, || perft.count(position).expect("a depth in range"))
}

/// No peer plays these variants fast; the tests compare them with a plain generator or with Jocly.
/// Each is timed against as many nodes of a similar variant.
fn beside_our_own(
    work: &str,
    (name, depth): (&str, u32),
    (like, its_depth): (&str, u32),
    least: f64,
) {
    let catalog = Catalog::from_ini(SIXTEEN).expect("ini text");
    let start = |name| catalog.get(name).expect("a variant").start();
    let (time, nodes) = our_perft(&Perft::new(depth), &start(name));
    assert!(nodes > 1_000_000);
    assert_eq!(Perft::new(depth).with_listed_leaves().count(&start(name)), Ok(nodes));
    let (its_time, its_nodes) = our_perft(&Perft::new(its_depth), &start(like));
    let scaled = its_time * nodes as f64 / its_nodes as f64;
    row(work, &format!("as many nodes of our {like}"), time, scaled, Target::Faster(least));
}

fn their_perft(engine: &Path, variant: &str, depth: u32) -> u64 {
    let mut command = Command::new(engine);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the peer");
    let script = format!(
        "uci\nsetoption name UCI_Variant value {variant}\nposition startpos\ngo perft {depth}\nquit\n"
    );
    child.stdin.take().expect("a pipe").write_all(script.as_bytes()).expect("the peer reads");
    let answer = child.wait_with_output().expect("the peer ends").stdout;
    let answer = String::from_utf8_lossy(&answer);
    let nodes = answer.lines().find_map(|line| line.strip_prefix("Nodes searched: "));
    nodes.and_then(|nodes| nodes.parse().ok()).expect("a node count")
}

/// The builds of the peer. Each is slower than the one before, and plays more variants.
#[derive(Clone, Copy)]
enum Build {
    Plain,
    /// With room for the many moves of games with walls.
    Walls,
    LargeBoards,
}

impl Build {
    fn smallest_for(variant: &Variant) -> Self {
        match variant.start().legal_moves().iter().any(|first| first.wall().is_some()) {
            _ if variant.files().max(variant.ranks()) > 8 => Self::LargeBoards,
            true => Self::Walls,
            false => Self::Plain,
        }
    }
}

/// Builds the engine for this processor, once.
fn fairy_stockfish(build: Build) -> PathBuf {
    let (name, flags): (&str, &[&str]) = match build {
        Build::Plain => ("fairy-stockfish", &[]),
        Build::Walls => ("fairy-stockfish-walls", &["-DALLVARS"]),
        Build::LargeBoards => ("fairy-stockfish-large", &["-DLARGEBOARDS", "-DPRECOMPUTED_MAGICS"]),
    };
    let engine = scratch(name);
    if engine.exists() {
        return engine;
    }
    let source = scratch(PACKAGE).join("src");
    if !source.exists() {
        let download = ["-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", "pyffish"];
        let mut pip = python(&["setuptools"]);
        output(pip.args(download).arg(PACKAGE.replace('-', "==")).arg("--dest").arg(scratch("")));
        let archive = format!("{PACKAGE}.tar.gz");
        output(Command::new("tar").args(["-xzf", &archive]).current_dir(scratch("")));
    }
    eprintln!("building {}", engine.display());
    let mut compiler = Command::new("c++");
    compiler.args([
        "-std=c++17",
        "-O3",
        "-flto",
        "-march=native",
        "-fno-exceptions",
        "-pthread",
        "-w",
    ]);
    compiler.args([
        "-DNDEBUG",
        "-DIS_64BIT",
        "-DUSE_PTHREADS",
        "-DNNUE_EMBEDDING_OFF",
        "-DUSE_POPCNT",
    ]);
    #[cfg(target_arch = "x86_64")]
    compiler.args(is_x86_feature_detected!("bmi2").then_some("-DUSE_PEXT"));
    compiler.args(flags);
    for folder in ["", "syzygy", "nnue", "nnue/features"] {
        let files = source.join(folder).read_dir().expect("the source").flatten();
        compiler.args(files.map(|file| file.path()).filter(|path| {
            let is_binding = path.ends_with("pyffish.cpp") || path.ends_with("ffishjs.cpp");
            path.extension().is_some_and(|extension| extension == "cpp") && !is_binding
        }));
    }
    output(compiler.arg("-o").arg(&engine));
    engine
}
