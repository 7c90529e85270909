//! The squares and the moves of a whole board, for other programs.

use std::io::Write;

use super::adjacency::Adjacency;
use super::view::Graph;
use crate::geometry::{MAX_SQUARES, SquareStyle};
use crate::{Error, Result, Square};

const QUESTION: &str = "listing the squares and moves";

/// A kind of file that lists a graph's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EdgeFormat {
    /// A row for each move, under the header `from,to`.
    Csv,
    /// Graphviz's language. Each square has its place on the board as `pos`, which `neato` follows.
    Dot,
    /// GraphML. Each square has its file and rank as `x` and `y`.
    GraphMl,
}

impl Graph {
    /// The free squares of a finite board in reading order: top rank first, each from left to right.
    ///
    /// # Errors
    /// As for [`Graph`], and if the board has more than 2^28 squares.
    pub fn squares(&self) -> Result<impl Iterator<Item = Square> + use<'_>> {
        let bounds = self.bounds(QUESTION)?;
        if bounds.area() > MAX_SQUARES.into() {
            return Err(Error::limit(format!("{QUESTION} is past the limit of 2^28 squares"))
                .with_help("use a smaller board"));
        }
        Ok(bounds.squares().filter(|&square| !self.board().is_blocked(square)))
    }

    /// Every move as its start and its end, worked out as they are asked for.
    ///
    /// # Errors
    /// As for [`squares`](Self::squares). An item is an error if the work was interrupted, or if one
    /// square has more than 2^24 moves.
    pub fn edges(&self) -> Result<impl Iterator<Item = Result<(Square, Square)>> + use<'_>> {
        let (work, squares) = (self.work(), self.free_squares(QUESTION)? as u64);
        Ok(self.squares()?.zip(0_u64..).flat_map(move |(from, done)| {
            if done % 4096 == 0 {
                self.report(done, squares);
            }
            let ends = work.record(1).and_then(|()| self.navigator.neighbors(from));
            let (ends, error) = ends.map_or_else(|it| (Vec::new(), Some(it)), |ends| (ends, None));
            ends.into_iter().map(move |to| Ok((from, to))).chain(error.map(Err))
        }))
    }

    /// Every move as the places of its start and its end among the [`squares`](Self::squares),
    /// sorted.
    ///
    /// # Errors
    /// As for [`Graph`], and if the board has more than 2^22 squares, or the piece more than 2^26 moves.
    pub fn numbered_edges(&self) -> Result<Vec<[u32; 2]>> {
        let lists = Adjacency::of_board(self, QUESTION)?;
        let mut edges = Vec::with_capacity(lists.move_count());
        edges.extend(lists.moves().map(<[u32; 2]>::from));
        Ok(edges)
    }

    /// Writes the [`edges`](Self::edges) as a directed graph. `out` should be buffered.
    ///
    /// ```
    /// use destrier::graph::{EdgeFormat, Graph};
    /// use destrier::{Navigator, Piece};
    ///
    /// let mut csv = Vec::new();
    /// let graph = Graph::new(&Navigator::new(Piece::knight(), "3x2".parse()?)?);
    /// graph.write_edges(&mut csv, EdgeFormat::Csv)?;
    /// assert_eq!(csv, b"from,to\na2,c1\nc2,a1\na1,c2\nc1,a2\n");
    /// # Ok::<(), destrier::Error>(())
    /// ```
    pub fn write_edges(&self, mut out: impl Write, format: EdgeFormat) -> Result<()> {
        let (style, work) = (self.board().square_style(), self.work());
        let (squares, edges) = (self.squares()?, self.edges()?);
        let (head, foot) = match format {
            EdgeFormat::Csv => ("from,to\n", ""),
            EdgeFormat::Dot => ("digraph {\n", "}\n"),
            EdgeFormat::GraphMl => (GRAPHML_HEAD, "  </graph>\n</graphml>\n"),
        };
        out.write_all(head.as_bytes())?;
        for square in squares.take_while(|_| format != EdgeFormat::Csv) {
            let (name, x, y) = (square.display(style), square.x(), square.y());
            work.record(1)?;
            match format {
                EdgeFormat::Dot => writeln!(out, r#"  "{name}" [pos="{x},{y}!"];"#),
                _ => writeln!(
                    out,
                    r#"    <node id="{name}"><data key="x">{x}</data><data key="y">{y}</data></node>"#
                ),
            }?;
        }
        for edge in edges {
            let [from, to] = <[Square; 2]>::from(edge?).map(|square| square.display(style));
            match format {
                EdgeFormat::Csv if style == SquareStyle::Letters => writeln!(out, "{from},{to}"),
                EdgeFormat::Csv => writeln!(out, r#""{from}","{to}""#),
                EdgeFormat::Dot => writeln!(out, r#"  "{from}" -> "{to}";"#),
                EdgeFormat::GraphMl => {
                    writeln!(out, r#"    <edge source="{from}" target="{to}"/>"#)
                }
            }?;
        }
        out.write_all(foot.as_bytes())?;
        Ok(out.flush()?)
    }
}

const GRAPHML_HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="x" for="node" attr.name="x" attr.type="int"/>
  <key id="y" for="node" attr.name="y" attr.type="int"/>
  <graph edgedefault="directed">
"#;
