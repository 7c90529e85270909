//! `-o FILE.svg`, `-o FILE.png` and `--flip`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use destrier::Side;
use destrier::draw::{Diagram, TextStyle};

use crate::failure::Fallible;
use crate::files;
use crate::output::Output;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// Also draw the answer in FILE.svg or FILE.png
    #[arg(
        short,
        long,
        value_name = "FILE",
        value_hint = clap::ValueHint::FilePath,
        value_parser = PathBufValueParser::new().try_map(PictureFile::new),
    )]
    output: Option<PictureFile>,

    /// Draw the board from Black's side
    #[arg(long)]
    flip: bool,

    /// In a picture, give the pieces of xiangqi, janggi and shogi letters in place of characters
    #[arg(long)]
    piece_letters: bool,
}

#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Png,
}

impl PictureFile {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Format::Svg,
            Some(extension) if extension.eq_ignore_ascii_case("png") => Format::Png,
            _ => return Err("the name of a picture must end in .svg or .png"),
        };
        Ok(Self { path, format })
    }

    pub fn save(&self, diagram: &Diagram) -> Fallible {
        files::write_answer(&self.path, |out| match self.format {
            Format::Svg => diagram.write_svg(out),
            Format::Png => diagram.write_png(out),
        })
    }
}

impl PictureArgs {
    /// Whether `-o` was given.
    pub fn wanted(&self) -> bool {
        self.output.is_some()
    }

    /// Writes the picture, if one is wanted.
    pub fn save(&self, diagram: Diagram) -> Fallible {
        let diagram = if self.piece_letters { diagram.with_piece_letters() } else { diagram };
        self.output.as_ref().map_or(Ok(()), |file| file.save(&turned(diagram, self.flip)))
    }

    /// Prints the diagram as text, in colour where that is welcome.
    pub fn print(&self, diagram: Diagram, out: &mut Output) -> Fallible {
        self.print_as(diagram, out.text_style(), out)
    }

    pub fn print_as(&self, diagram: Diagram, style: TextStyle, out: &mut Output) -> Fallible {
        Ok(turned(diagram, self.flip).write_text(out, style)?)
    }
}

/// The diagram as `--flip` leaves it.
pub fn turned(diagram: Diagram, flip: bool) -> Diagram {
    diagram.seen_from(if flip { Side::Black } else { Side::White })
}
