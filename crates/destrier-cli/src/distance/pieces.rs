//! `pieces`.

use clap::Args;
use destrier::Piece;
use destrier::draw::Diagram;
use destrier::piece::NamedPiece;
use serde::Serialize;

use crate::failure::{Failure, Fallible};
use crate::output::Output;
use crate::picture::PictureArgs;

#[derive(Debug, Args)]
pub struct PiecesArgs {
    /// A name, Betza or one-way leaps, as for --piece
    name: Option<String>,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    betza: String,
    aliases: &'static [&'static str],
    description: &'static str,
}

impl From<&NamedPiece> for Entry {
    fn from(named: &NamedPiece) -> Self {
        let (name, betza) = (named.name().to_owned(), named.betza().to_owned());
        Self { name, betza, aliases: named.aliases(), description: named.description() }
    }
}

impl Entry {
    fn in_words(&self) -> String {
        match self.aliases {
            [] => self.description.to_owned(),
            aliases => format!("{} (also {})", self.description, aliases.join(", ")),
        }
    }
}

impl PiecesArgs {
    pub fn run(self, out: &mut Output) -> Fallible {
        let Some(typed) = &self.name else {
            if self.picture.wanted() {
                return Err(Failure::input("a picture shows one piece")
                    .help("name it, as in `pieces gnu -o gnu.svg`"));
            }
            let entries: Vec<Entry> = NamedPiece::all().iter().map(Entry::from).collect();
            if out.json {
                return out.json_line(&entries);
            }
            return entries.iter().try_for_each(|e| {
                out.line(format_args!("{:19}{:14}{}", e.name, e.betza, e.in_words()))
            });
        };
        let piece: Piece = typed.parse()?;
        let known = NamedPiece::find(typed).or_else(|| NamedPiece::of(&piece));
        let unnamed = || Entry {
            name: piece.to_string(),
            betza: piece.to_string(),
            aliases: &[],
            description: "",
        };
        let entry = known.map_or_else(unnamed, Entry::from);
        if self.picture.wanted() {
            self.picture.save(Diagram::piece(&piece)?)?;
        }
        if out.json {
            return out.json_line(&entry);
        }
        let diagram = Diagram::piece(&piece)?;
        match known {
            Some(_) => {
                out.line(format_args!("{} ({}): {}\n", entry.name, entry.betza, entry.in_words()))?
            }
            None => out.line(format_args!("{piece}\n"))?,
        }
        self.picture.print(diagram, out)
    }
}
