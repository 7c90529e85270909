//! Variants by name.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use super::fen::measure;
use super::ini::{Draft, Section, Source};
use crate::rules::Variant;
use crate::text::{closest, quoted};
use crate::{Error, ErrorKind, Result, Warning, WarningKind};

const MAX_BYTES: usize = 16 << 20;
const MAX_ANCESTORS: usize = 100;

static BUILT_IN: LazyLock<Source> = LazyLock::new(|| Source::built_in(include_str!("builtin.ini")));

/// Other names of built-in variants, as PGN files and other programs have them. They are written
/// as they are compared: in lower case, without spaces or hyphens.
const ALIASES: [(&str, &str); 19] = [
    ("chess", "standard normal orthodox classical fromposition illegal"),
    (
        "fischerandom",
        // The wild games of the Free Internet Chess Server are chess from other starts.
        "chess960 960 fischerrandom fischerrandomchess frc \
         wild/0 wild/1 wild/2 wild/3 wild/4 wild/5 wild/6 wild/7 wild/8 wild/8a",
    ),
    ("3check", "threecheck threecheckchess"),
    ("5check", "fivecheck"),
    ("antichess", "anti"),
    ("atomic", "atom atomicchess"),
    ("crazyhouse", "house zh"),
    ("giveaway", "giveawaychess"),
    ("horde", "hordechess"),
    ("kingofthehill", "koth"),
    ("racingkings", "race racing"),
    ("suicide", "suicidechess"),
    ("xiangqi", "chinesechess cchess"),
    ("janggi", "koreanchess"),
    ("shogi", "japanesechess"),
    ("seirawan", "schess seirawanchess"),
    ("duck", "duckchess"),
    ("cambodian", "oukchaktrang oukchatrang"),
    ("micro", "microshogi"),
];

/// The built-in variants, and those of a Fairy-Stockfish `variants.ini`.
///
/// A variant that cannot be played is refused when it is asked for, with the key and the line at
/// fault. The others in the same text are not affected.
///
/// ```
/// use destrier::notation::Catalog;
///
/// let catalog = Catalog::from_ini("[camelchess:chess]\ncustomPiece1 = n:CC\n[bad:chess]\nflipEnclosedPieces = reversi")?;
/// assert_eq!(catalog.get("camelchess")?.start().legal_moves().len(), 22);
/// assert_eq!(catalog.get("bad").unwrap_err().line(), Some(4));
/// assert_eq!(catalog.get("King of the Hill")?.name(), "kingofthehill");
/// # Ok::<(), destrier::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Catalog {
    own: Arc<Source>,
}

/// A section, with the text that it is part of.
type Entry<'a> = (&'a Source, &'a Section);

/// The first few built-in variants that start on a board of the size of `board`, the first field of
/// a FEN, and with all the letters that it has.
pub(super) fn variants_that_fit(board: &str) -> Vec<&'static str> {
    static STARTS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| BUILT_IN.starts().collect());
    let size = measure(board);
    let fits = |start: &str| {
        let pieces = start.split(' ').next().unwrap_or(start).to_ascii_lowercase();
        let is_known = |letter: char| pieces.contains(letter.to_ascii_lowercase());
        measure(start) == size && board.chars().filter(char::is_ascii_alphabetic).all(is_known)
    };
    STARTS.iter().filter(|(_, start)| fits(start)).map(|&(name, _)| name).take(3).collect()
}

impl Catalog {
    /// The built-in variants alone.
    pub fn builtin() -> Self {
        Self::default()
    }

    /// The built-in variants and those that `text` defines. A section may inherit from any other,
    /// and takes the place of a built-in variant of the same name.
    ///
    /// # Errors
    /// The text is longer than 16 MiB, or has content but no section at all.
    pub fn from_ini(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::limit("the text is past the limit of 16 MiB for variants")
                .with_help("split it into several files"));
        }
        Ok(Self { own: Arc::new(Source::read(Cow::Owned(text.to_owned()))?) })
    }

    /// Every name, once: the built-in ones, then the text's in their order. Those that
    /// [`get`](Self::get) refuses are among them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        BUILT_IN.names().filter(|name| self.own.exactly(name).is_none()).chain(self.own.names())
    }

    /// What is suspect in the text outside any one variant. Each variant has
    /// [its own](Variant::warnings) too.
    pub fn warnings(&self) -> &[Warning] {
        &self.own.warnings
    }

    /// Builds the variant of this name. Case, spaces and hyphens do not matter.
    ///
    /// # Errors
    /// There is no such variant, or it needs a rule that is not supported, or its definition is at
    /// fault. The error has the [line](Error::line), if that is in the caller's text.
    pub fn get(&self, name: &str) -> Result<Variant> {
        let entry = self.find(name, None)?;
        let name = &entry.1.name;
        self.build(entry).map_err(|error| error.context(format_args!("variant {}", quoted(name))))
    }

    fn build(&self, entry: Entry<'_>) -> Result<Variant> {
        let mut lineage = vec![entry];
        while let Some(&(source, child)) = lineage.last()
            && let Some(parent) = &child.parent
        {
            let found = match source.is_built_in {
                true => Ok(Self::find_built_in(parent).expect("a test loads them all")),
                false => self.find(parent, Some(child)),
            };
            let next =
                found.map_err(|error| source.place(error.context("its parent"), child.line))?;
            let is_cycle = lineage.iter().any(|(_, section)| std::ptr::eq(*section, next.1));
            lineage.push(next);
            if is_cycle {
                let names: Vec<&str> = lineage.iter().map(|(_, section)| &*section.name).collect();
                let message = format!("the parents form a cycle: {}", names.join(" -> "));
                return Err(source.place(Error::invalid(message), child.line));
            }
            if lineage.len() > MAX_ANCESTORS + 1 {
                let error =
                    Error::limit(format!("it is past the limit of {MAX_ANCESTORS} ancestors"));
                return Err(entry.0.place(error.with_help("merge some of them"), entry.1.line));
            }
        }
        let mut draft = Draft::new();
        if !entry.0.is_built_in && BUILT_IN.exactly(&entry.1.name).is_some() {
            let message = "this section replaces the built-in variant of its name";
            let warning = Warning::new(WarningKind::Redefined, message);
            draft.warnings.push(warning.at_line(entry.1.line));
        }
        for &(source, section) in lineage.iter().rev() {
            draft.apply(source, section)?;
        }
        draft.finish(&entry.1.name)
    }

    /// The section that `name` means. A `child` that names itself means the built-in variant.
    fn find(&self, name: &str, child: Option<&Section>) -> Result<Entry<'_>> {
        let own = self.own.exactly(name);
        let own =
            own.or_else(|| self.own.loosely(name).filter(|_| BUILT_IN.exactly(name).is_none()));
        let own = own.map(|section| (&*self.own, section));
        if let Some(own) = own.filter(|own| !child.is_some_and(|child| std::ptr::eq(child, own.1)))
        {
            return Ok(own);
        }
        Self::find_built_in(name).or(own).ok_or_else(|| {
            let error =
                Error::new(ErrorKind::UnknownName, format!("unknown variant {}", quoted(name)));
            // A long list would make every missing parent slow.
            match closest(name, self.names().take(1000)) {
                Some(near) => error.with_help(format!("did you mean {}?", quoted(near))),
                None => error,
            }
        })
    }

    fn find_built_in(name: &str) -> Option<Entry<'static>> {
        let key = Source::key(name);
        let alias = ALIASES.iter().find(|(_, names)| names.split(' ').any(|other| other == key));
        BUILT_IN.loosely(alias.map_or(&key, |alias| alias.0)).map(|section| (&*BUILT_IN, section))
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Catalog").field(&self.own.names().collect::<Vec<_>>()).finish()
    }
}

impl Variant {
    /// Orthodox chess.
    pub fn chess() -> Self {
        static CHESS: LazyLock<Variant> =
            LazyLock::new(|| Variant::builtin("chess").expect("a test loads it"));
        CHESS.clone()
    }

    /// Builds the built-in variant of this name, such as `capablanca` or `xiangqi`. A [`Catalog`]
    /// lists the names.
    ///
    /// # Errors
    /// There is no such variant, or it needs a rule that is not supported.
    pub fn builtin(name: &str) -> Result<Self> {
        Catalog::builtin().get(name)
    }
}
