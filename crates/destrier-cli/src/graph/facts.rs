//! `graph`.

use std::io::BufWriter;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use destrier::draw::Diagram;
use destrier::graph::{EdgeFormat, Facts, Graph};
use serde::Serialize;

use crate::board::BoardArgs;
use crate::failure::Fallible;
use crate::files;
use crate::output::Output;
use crate::picture::{PictureFile, turned};
use crate::progress::Progress;

#[derive(Debug, Args)]
pub struct GraphArgs {
    /// Print every move as a row of from,to. With -o, write only that file
    #[arg(long)]
    edges: bool,

    /// Write every move to FILE.csv, FILE.dot or FILE.graphml, or draw them in FILE.svg or FILE.png
    #[arg(
        short,
        long,
        value_name = "FILE",
        value_hint = clap::ValueHint::FilePath,
        value_parser = PathBufValueParser::new().try_map(MovesFile::new),
        help_heading = "Picture",
    )]
    output: Option<MovesFile>,

    /// Draw the board from Black's side
    #[arg(long, help_heading = "Picture")]
    flip: bool,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Debug)]
enum MovesFile {
    Edges(PathBuf, EdgeFormat),
    Picture(PictureFile),
}

impl MovesFile {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Edges(path, EdgeFormat::Csv)),
            Some("dot" | "gv") => Ok(Self::Edges(path, EdgeFormat::Dot)),
            Some("graphml") => Ok(Self::Edges(path, EdgeFormat::GraphMl)),
            _ => PictureFile::new(path)
                .map(Self::Picture)
                .map_err(|_| "the name must end in .csv, .dot, .graphml, .svg or .png"),
        }
    }

    fn save(&self, graph: &Graph, flip: bool) -> Fallible {
        match self {
            Self::Edges(path, format) => {
                files::write_answer(path, |out| graph.write_edges(BufWriter::new(out), *format))
            }
            Self::Picture(file) => file.save(&turned(Diagram::graph(graph)?, flip)),
        }
    }
}

impl GraphArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        let prints_rows = self.edges && self.output.is_none();
        let progress =
            if prints_rows && out.terminal { Progress::hidden() } else { Progress::fraction() };
        let graph = progress.watch(Graph::new(&self.board.navigator()?));
        if prints_rows {
            return print_edges(&graph, out);
        }
        // The file goes first, since its refusal is quick and the facts may be slow.
        self.output.map_or(Ok(()), |file| file.save(&graph, self.flip))?;
        let facts = (!self.edges).then(|| graph.facts()).transpose()?;
        drop(progress);
        facts.map_or(Ok(()), |facts| print_facts(facts, out))
    }
}

fn print_edges(graph: &Graph, out: &mut Output) -> Fallible {
    #[derive(Serialize)]
    struct Edge {
        from: String,
        to: String,
    }
    if !out.json {
        return out.write_answer(|out| graph.write_edges(out, EdgeFormat::Csv));
    }
    let style = graph.board().square_style();
    graph.edges()?.try_for_each(|edge| {
        let [from, to] = <[_; 2]>::from(edge?).map(|square| square.display(style).to_string());
        out.json_line(&Edge { from, to })
    })
}

fn print_facts(facts: Facts, out: &mut Output) -> Fallible {
    #[derive(Serialize)]
    struct Answer {
        squares: u64,
        moves: u64,
        mobility: f64,
        components: u64,
        diameter: u64,
        connected_pairs: u64,
        total_distance: u64,
        mean_distance: f64,
    }
    let Facts { squares, moves, components, diameter, connected_pairs, total_distance, .. } = facts;
    let (mobility, mean_distance) = (facts.mobility(), facts.mean_distance());
    if out.json {
        return out.json_line(&Answer {
            squares,
            moves,
            mobility,
            components,
            diameter,
            connected_pairs,
            total_distance,
            mean_distance,
        });
    }
    let rounded = |mean: f64| (mean * 1e6).round() / 1e6;
    out.line(format_args!("squares: {squares}"))?;
    out.line(format_args!("moves: {moves}"))?;
    out.line(format_args!("mobility: {}", rounded(mobility)))?;
    out.line(format_args!("components: {components}"))?;
    out.line(format_args!("diameter: {diameter}"))?;
    out.line(format_args!("connected pairs: {connected_pairs}"))?;
    out.line(format_args!("total distance: {total_distance}"))?;
    out.line(format_args!("mean distance: {}", rounded(mean_distance)))
}
