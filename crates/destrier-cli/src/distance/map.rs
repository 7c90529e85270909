//! `map`.

use clap::Args;
use destrier::distance::{DistanceMap, Summary};
use destrier::draw::Diagram;
use destrier::geometry::{MAX_SQUARES, Window};
use serde::Serialize;

use super::mover::{Mover, MoverArgs};
use crate::failure::{Failure, Fallible};
use crate::output::{self, Output, Streamed};
use crate::picture::PictureArgs;

#[derive(Debug, Args)]
pub struct MapArgs {
    /// Where the piece starts: g2 or 7,2
    from: String,

    /// More starts: each square gets its distance from the nearest
    #[arg(value_name = "FROM")]
    others: Vec<String>,

    /// The squares to map, by two opposite corners; routes may leave it [default: the whole board,
    /// or 8 squares round FROM on the infinite one]
    #[arg(long, value_name = "SQUARE:SQUARE")]
    window: Option<String>,

    /// Count squares that take more moves than this as unreachable; without --window, --summary
    /// then covers all the others, on any board
    #[arg(long, value_name = "N")]
    max_distance: Option<u128>,

    /// Print how many squares lie at each distance
    #[arg(long)]
    summary: bool,

    /// In the picture, outline the knight's central region and two fans on the infinite board
    #[arg(long)]
    regions: bool,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    mover: MoverArgs,
}

impl MapArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        let mover = self.mover.mover(&self.from)?.with_others(&self.others)?;
        if self.regions && !(self.picture.wanted() && mover.is_knight_on_empty_plane()) {
            return Err(Failure::input(
                "--regions is for a picture of the knight on the empty infinite board",
            )
            .help("use it with --board infinite and -o FILE, and without --piece or --block"));
        }
        if self.regions && !self.others.is_empty() {
            return Err(Failure::input("--regions is for a map from one square"));
        }
        if self.summary
            && let (None, Some(most)) = (&self.window, self.max_distance)
        {
            return self.summarize_board(&mover, most, out);
        }
        let map = self.map(&mover)?;
        if self.picture.wanted() {
            self.draw(&mover, &map)?;
        }
        if self.summary {
            let window = map.window();
            if self.window.is_none() && mover.board().bounds().is_none() {
                output::note(format_args!(
                    "only the squares of {window} are counted; --window or --max-distance chooses \
                     others"
                ));
            }
            self.print_summary(&mover, window, &map.summary()?, out)
        } else if out.json {
            rows_as_json(&mover, &map, out)
        } else if self.picture.wanted() && !mover.map_table(&map).is_small() {
            output::note(
                "the table is too large to print beside the picture; leave out -o to get it",
            );
            Ok(())
        } else {
            self.picture.print(mover.map_table(&map), out)
        }
    }

    fn map(&self, mover: &Mover) -> Fallible<DistanceMap> {
        Ok(mover.router.map_nearest(&mover.starts, self.window(mover)?, self.max_distance)?)
    }

    fn draw(&self, mover: &Mover, map: &DistanceMap) -> Fallible {
        let diagram = mover.map_picture(map);
        self.picture.save(if self.regions { diagram.with_regions() } else { diagram })
    }

    fn window(&self, mover: &Mover) -> Fallible<Window> {
        let Some(typed) = &self.window else {
            let window = mover.router.default_window(&mover.starts, self.max_distance)?;
            if window.area() > MAX_SQUARES.into() {
                let part = match mover.board().bounds() {
                    Some(_) => format!("the {} board", mover.board()),
                    None => "the rectangle round the starts".to_owned(),
                };
                return Err(Failure::input(format!(
                    "{part} is past the limit of 2^28 squares for a map"
                ))
                .help(
                    "choose a part of it with --window, as in --window 1,1:20,20, \
                     or with a small --max-distance",
                ));
            }
            return Ok(window);
        };
        let window: Window =
            if typed.contains(':') { mover.board().parse_range(typed)? } else { typed.parse()? };
        for corner in [window.low(), window.high()] {
            mover.check(corner).map_err(|failure| failure.within("--window"))?;
        }
        Ok(window)
    }

    /// The summary of every square within `most` moves, and the picture of its window.
    fn summarize_board(&self, mover: &Mover, most: u128, out: &mut Output) -> Fallible {
        let within = mover.router.summary_within(&mover.starts, most)?;
        let window = within.window();
        if self.picture.wanted() {
            // A few squares that lie far apart have a summary, but are past a picture's limits.
            if !Diagram::fits_heat_map(window) {
                let map = self.map(mover)?;
                self.draw(mover, &map)?;
                output::note(format_args!("the picture shows only {}", map.window()));
            } else {
                self.draw(mover, &mover.router.map_nearest(&mover.starts, window, Some(most))?)?;
            }
        }
        if within.is_cut() {
            output::note(format_args!(
                "too many squares lie within that distance, so the window {window} cuts the \
                 summary; --window chooses another"
            ));
        } else if mover.board().bounds() != Some(window) && !out.json {
            output::note(format_args!("the last row counts only the squares of {window}"));
        }
        self.print_summary(mover, window, within.summary(), out)
    }

    fn print_summary(
        &self,
        mover: &Mover,
        window: Window,
        summary: &Summary,
        out: &mut Output,
    ) -> Fallible {
        #[derive(Serialize)]
        struct Answer<'a> {
            #[serde(flatten)]
            place: Place,
            first: Option<u128>,
            counts: &'a [u64],
            unreachable: u64,
        }
        let (first, counts, unreachable) =
            (summary.first(), summary.counts(), summary.unreachable());
        if out.json {
            let place = Place::new(mover, window);
            return out.json_line(&Answer { place, first, counts, unreachable });
        }
        let rest =
            if self.max_distance.is_some() { "farther or unreachable" } else { "unreachable" };
        let first = first.unwrap_or(0);
        let width = (first + counts.len() as u128).to_string().len().max(rest.len());
        out.line(format_args!("{:>width$}  squares", "distance"))?;
        for (distance, count) in (first..).zip(counts) {
            out.line(format_args!("{distance:>width$}  {count:>7}"))?;
        }
        out.line(format_args!("{rest:>width$}  {unreachable:>7}"))
    }
}

/// What every answer in JSON starts with.
#[derive(Serialize)]
struct Place {
    from: String,
    /// All the starts, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<String>>,
    window: [String; 2],
}

impl Place {
    fn new(mover: &Mover, window: Window) -> Self {
        let starts = mover.starts.iter().map(|&start| mover.name(start));
        Self {
            from: mover.name(mover.from),
            starts: (starts.len() > 1).then(|| starts.collect()),
            window: [window.low(), window.high()].map(|corner| mover.name(corner)),
        }
    }
}

fn rows_as_json(mover: &Mover, map: &DistanceMap, out: &mut Output) -> Fallible {
    #[derive(Serialize)]
    struct Answer<Rows> {
        #[serde(flatten)]
        place: Place,
        rows: Rows,
    }
    let rows = Streamed::new(map.rows().map(Streamed::new));
    out.json_line(&Answer { place: Place::new(mover, map.window()), rows })
}
