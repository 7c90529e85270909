//! Diagrams as text.

use std::fmt;
use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Diagram;
use super::palette::{Color, terminal};
use super::route::Visits;
use super::shading::Shading;
use crate::geometry::MAX_SQUARES;
use crate::{Error, Shade, Square};

/// How a diagram is written as text. Each style puts the top rank first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextStyle {
    /// ASCII with coordinates. White is in capitals, `#` is blocked, and `.` is empty or
    /// unreachable.
    #[default]
    Plain,
    /// For a terminal: coordinates, chess symbols and 256 colours.
    Color,
    /// Rows of cells without coordinates, as in `| R | N |   |`.
    Grid,
}

/// File labels longer than this do not widen the columns: only some files are labelled instead.
const WIDEST_LABEL: usize = 4;

/// Text is handed to the writer in pieces of about this size, since one row can take gigabytes.
const CHUNK: usize = 1 << 15;

impl Diagram {
    /// Writes the diagram as lines of text, in constant memory.
    ///
    /// # Errors
    /// Those of `out`, unchanged. More than 2^28 squares are refused with
    /// [`InvalidInput`](io::ErrorKind::InvalidInput), which converts to an [`Error`] of the kind
    /// [`Limit`](crate::ErrorKind::Limit).
    pub fn write_text(&self, mut out: impl Write, style: TextStyle) -> io::Result<()> {
        if self.window.area() > MAX_SQUARES.into() {
            let error = Error::limit("the diagram is past the limit of 2^28 squares for text");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, error));
        }
        TextTable::new(self, style, &mut out).write()
    }
}

/// Writes [plain text](TextStyle::Plain), or the reason why there is too much of it.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        match self.write_text(&mut text, TextStyle::Plain) {
            Ok(()) => f.write_str(&String::from_utf8_lossy(&text)),
            Err(error) => writeln!(f, "{error}"),
        }
    }
}

struct TextTable<'a> {
    diagram: &'a Diagram,
    style: TextStyle,
    visits: FxHashMap<Square, Visits>,
    arrow_ends: FxHashSet<Square>,
    /// The characters in a cell, without the space round it.
    width: usize,
    out: &'a mut dyn Write,
    pending: String,
}

impl<'a> TextTable<'a> {
    fn new(diagram: &'a Diagram, style: TextStyle, out: &'a mut dyn Write) -> Self {
        let values = match &diagram.shading {
            Some(Shading::Distances(_, scale)) => scale.most.to_string().len(),
            Some(Shading::Control(_)) => diagram
                .window
                .squares()
                .filter_map(|square| diagram.attackers(square))
                .map(|counts| control_text(counts).len())
                .max()
                .unwrap_or(1),
            Some(Shading::Values(_)) => {
                let labels =
                    diagram.window.squares().filter_map(|at| diagram.label(at, usize::MAX));
                labels.map(|label| label.len()).max().unwrap_or(1)
            }
            None => diagram.route_number_width(),
        };
        let values =
            diagram.figures.values().map(|figure| figure.label().len()).fold(values, usize::max);
        let values = diagram.marks.values().map(Vec::len).fold(values, usize::max);
        let labels = diagram.file_label_width();
        let fits = style != TextStyle::Grid && labels <= WIDEST_LABEL;
        let width = if fits { values.max(labels) } else { values };
        let arrow_ends = diagram.arrows.iter().flat_map(|&(from, to)| [from, to]).collect();
        Self {
            diagram,
            style,
            visits: diagram.visits(),
            arrow_ends,
            width,
            out,
            pending: String::new(),
        }
    }

    fn write(mut self) -> io::Result<()> {
        let diagram = self.diagram;
        let margin = diagram.rank_label_width();
        let mut content = String::new();
        for row in 0..diagram.window.height() {
            let rank = diagram.square_at(0, row).y();
            self.pending += &match self.style {
                TextStyle::Plain => format!("{rank:>margin$} |"),
                TextStyle::Color => format!("{rank:>margin$} "),
                TextStyle::Grid => "|".to_owned(),
            };
            for column in 0..diagram.window.width() {
                let square = diagram.square_at(column, row);
                content.clear();
                self.describe(square, &mut content);
                self.cell(square, &content)?;
            }
            self.pending += if self.style == TextStyle::Color { "\x1b[0m" } else { "" };
            self.hands(row);
            self.pending.push('\n');
        }
        if self.style != TextStyle::Grid {
            self.file_labels(margin)?;
        }
        for (i, mark) in diagram.mark_key().enumerate() {
            let gap = if i == 0 { "\n" } else { "" };
            self.pending += &format!("{gap}{} {}\n", mark.sign(), mark.meaning());
        }
        self.out.write_all(self.pending.as_bytes())
    }

    /// Appends each side's hand to the row at its end of the board.
    fn hands(&mut self, row: u64) {
        let diagram = self.diagram;
        let ends = [(0, !diagram.viewer), (diagram.window.height() - 1, diagram.viewer)];
        for (_, side) in
            ends.into_iter().filter(|end| end.0 == row && self.style != TextStyle::Grid)
        {
            // The terminal's own colours lie behind a hand, so chess symbols would not show its side.
            self.pending
                .extend(diagram.hands.as_ref().map(|hands| format!("  {}", hands.text(side))));
        }
    }

    /// Appends the most important thing about `square`.
    fn describe(&self, square: Square, text: &mut String) {
        let diagram = self.diagram;
        if let Some(distance) = diagram.distance(square) {
            let mut digits = itoa::Buffer::new();
            return text.push_str(digits.format(distance));
        }
        if diagram.board.is_blocked(square) || diagram.duck == Some(square) {
            return text.push('#');
        }
        if let Some(value) = diagram.label(square, usize::MAX) {
            return text.push_str(&value);
        }
        if let Some(counts) = diagram.attackers(square).filter(|&counts| counts != [0, 0]) {
            return text.push_str(&control_text(counts));
        }
        let stop = self.visits.get(&square).map(|visits| visits.last);
        let stop = stop.or((diagram.route.first() == Some(&square)).then_some(0));
        let stop = stop.filter(|_| diagram.shading.is_none());
        let figure = diagram.figures.get(&square);
        let figure = figure.filter(|_| diagram.attackers(square).is_none());
        match (stop, figure, diagram.marks.get(&square)) {
            (None | Some(0), Some(figure), _) if self.style == TextStyle::Color => {
                text.push_str(&figure.symbol());
            }
            (None | Some(0), Some(figure), _) => text.push_str(&figure.cased_label()),
            (Some(number), ..) => text.push_str(itoa::Buffer::new().format(number)),
            (.., Some(marks)) => text.extend(marks.iter().map(|mark| mark.sign())),
            _ if diagram.targets.contains(&square) => text.push('x'),
            _ if self.style == TextStyle::Plain => text.push('.'),
            _ if self.style == TextStyle::Color && diagram.shading.is_some() => text.push('.'),
            _ => {}
        }
    }

    fn cell(&mut self, square: Square, content: &str) -> io::Result<()> {
        if self.style == TextStyle::Color {
            let paper = self.paper(square);
            let mut digits = itoa::Buffer::new();
            for (start, color) in [("\x1b[38;5;", paper.contrast()), (";48;5;", paper)] {
                self.pending += start;
                self.pending += digits.format(color.ansi());
            }
            self.pending.push('m');
        }
        self.repeat(' ', 1 + self.width.saturating_sub(content.chars().count()))?;
        self.pending += content;
        self.pending += match self.style {
            TextStyle::Plain => "",
            TextStyle::Color => " ",
            TextStyle::Grid => " |",
        };
        Ok(())
    }

    fn paper(&self, square: Square) -> Color {
        let diagram = self.diagram;
        let tint = if diagram.shading.is_some() || diagram.board.is_blocked(square) {
            return diagram.color(square);
        } else if diagram.checks.contains(&square) {
            terminal::CHECK
        } else if self.visits.contains_key(&square)
            || diagram.route.first() == Some(&square)
            || diagram.targets.contains(&square)
        {
            terminal::ROUTE
        } else if self.arrow_ends.contains(&square) {
            terminal::ARROW
        } else if diagram.last_move.contains(&square) {
            terminal::LAST_MOVE
        } else {
            terminal::SQUARE
        };
        tint[usize::from(square.shade() == Shade::Dark)]
    }

    fn file_labels(&mut self, margin: usize) -> io::Result<()> {
        let diagram = self.diagram;
        let files = diagram.window.width();
        let plain = self.style == TextStyle::Plain;
        let pitch = self.width + if plain { 1 } else { 2 };
        if plain {
            self.repeat(' ', margin + 1)?;
            self.pending.push('+');
            (0..files).try_for_each(|_| self.repeat('-', pitch))?;
            self.pending.push('\n');
        }
        // A label that is wider than its column starts under the column's last character.
        let longest = diagram.file_label_width();
        let stride = if longest <= self.width { 1 } else { (longest + 2).div_ceil(pitch) };
        let mut gap = margin + if plain { 3 } else { 2 };
        for column in (0..files).step_by(stride) {
            let label = diagram.file_label(diagram.square_at(column, 0).x());
            let indent = self.width - if longest <= self.width { label.len() } else { 1 };
            self.repeat(' ', gap + indent)?;
            self.pending += &label;
            gap = (stride * pitch).saturating_sub(indent + label.len());
        }
        self.pending.push('\n');
        Ok(())
    }

    /// Appends `count` copies of `filler`, after writing out the text that has piled up.
    fn repeat(&mut self, filler: char, count: usize) -> io::Result<()> {
        if self.pending.len() >= CHUNK {
            self.out.write_all(self.pending.as_bytes())?;
            self.pending.clear();
        }
        self.pending.extend(std::iter::repeat_n(filler, count));
        Ok(())
    }
}

fn control_text([white, black]: [u32; 2]) -> String {
    format!("{white}/{black}")
}
