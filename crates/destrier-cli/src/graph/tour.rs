//! `tour`.

use std::io::Write;

use clap::Args;
use destrier::draw::Diagram;
use destrier::geometry::SquareStyle;
use destrier::graph::{Graph, Tour, TourKind, TourOutcome};
use serde::Serialize;

use crate::board::{BoardArgs, square_on};
use crate::failure::Fallible;
use crate::output::{self, Output};
use crate::picture::PictureArgs;
use crate::progress::Progress;

#[derive(Debug, Args)]
pub struct TourArgs {
    /// Where the tour starts: g2 or 7,2 [default: anywhere]
    from: Option<String>,

    /// One more move must lead back to the start
    #[arg(long)]
    closed: bool,

    /// Print how many tours there are. A closed one counts once, whatever its start, and also
    /// whatever its direction if every move can be played back
    #[arg(long, conflicts_with = "output")]
    count: bool,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    board: BoardArgs,
}

impl TourArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        let navigator = self.board.navigator()?;
        let (piece, board) = (navigator.piece(), navigator.board());
        let from = self.from.as_deref().map(|typed| square_on(board, typed)).transpose()?;
        let style = self.from.as_ref().map_or(board.square_style(), |typed| board.style_for(typed));
        let kind = if self.closed { TourKind::Closed } else { TourKind::Open };
        let progress = Progress::fraction();
        let graph = progress.watch(Graph::new(&navigator));
        if self.count {
            let count = graph.count_tours(from, kind)?.to_string();
            drop(progress);
            return if out.json { out.json_line(&Counted { count }) } else { out.line(count) };
        }
        let outcome = graph.tour(from, kind)?;
        drop(progress);

        let diagram = || match &outcome {
            TourOutcome::Found(tour) => Diagram::tour(piece, board, tour),
            TourOutcome::Impossible(_) => Ok(Diagram::board(board).with_piece_name(piece)),
        };
        if self.picture.wanted() {
            self.picture.save(diagram()?.with_square_style(style))?;
        }
        match &outcome {
            TourOutcome::Found(tour) if out.json => {
                // Squares' names need no escapes, and there may be too many to build each as text.
                out.write_all(br#"{"route":[""#)?;
                write_squares(tour, style, r#"",""#, out)?;
                out.line(r#""],"reason":null}"#)
            }
            TourOutcome::Found(tour) => {
                write_squares(tour, style, " -> ", out)?;
                out.line("")?;
                if out.terminal && Diagram::board(board).is_small() {
                    out.line("")?;
                    self.picture.print(diagram()?.with_square_style(style), out)?;
                }
                Ok(())
            }
            TourOutcome::Impossible(reason) if out.json => {
                out.json_line(&Impossible { route: (), reason: reason.to_string() })
            }
            TourOutcome::Impossible(reason) => {
                out.line("none")?;
                out.flush()?;
                output::note(reason);
                Ok(())
            }
        }
    }
}

#[derive(Serialize)]
struct Counted {
    count: String,
}

#[derive(Serialize)]
struct Impossible {
    route: (),
    reason: String,
}

fn write_squares(tour: &Tour, style: SquareStyle, between: &str, out: &mut Output) -> Fallible {
    let mut digits = itoa::Buffer::new();
    for (place, square) in tour.squares().enumerate() {
        out.write_all(if place == 0 { b"" } else { between.as_bytes() })?;
        // Only a board with numbers is large, and `write!` would take most of its time.
        if style == SquareStyle::Numbers {
            out.write_all(digits.format(square.x()).as_bytes())?;
            out.write_all(b",")?;
            out.write_all(digits.format(square.y()).as_bytes())?;
        } else {
            write!(out, "{}", square.display(style))?;
        }
    }
    Ok(())
}
