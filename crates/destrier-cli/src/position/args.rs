//! The options that choose a variant and a position.

use std::io::Read;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use destrier::notation::{Catalog, Letters, Notation};
use destrier::pgn::{GameTree, Reader, Record};
use destrier::rules::{Game, Position, Variant};
use destrier::{Error, ErrorKind};

use crate::failure::{Failure, Fallible};
use crate::files::{self, Source};
use crate::numbers::from_one;
use crate::output;
use crate::progress::Progress;

const HEADING: &str = "Position";

/// The most mebibytes in a variants.ini file.
const MAX_INI: u64 = 16;

pub fn notation() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(["san", "uci", "usi", "iccs", "wxf", "chinese"])
        .try_map(|name| name.parse::<Notation>())
}

#[derive(Debug, Args)]
pub struct CatalogArgs {
    /// Read more variants from a Fairy-Stockfish variants.ini file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = HEADING)]
    variants: Option<PathBuf>,
}

impl CatalogArgs {
    pub fn catalog(&self) -> Fallible<Catalog> {
        let Some(path) = &self.variants else { return Ok(Catalog::builtin()) };
        let source = Source::of(path);
        let catalog = Catalog::from_ini(&files::read_text(path, MAX_INI)?);
        let catalog = catalog.map_err(|error| source.failure(error))?;
        catalog.warnings().iter().for_each(|doubt| source.warn(doubt));
        Ok(catalog)
    }

    /// The variant called `name`, after telling of its warnings.
    pub fn variant(&self, catalog: &Catalog, name: &str) -> Fallible<Variant> {
        let variant = catalog.get(name).map_err(|error| self.failure(error))?;
        for doubt in variant.warnings() {
            match &self.variants {
                Some(path) if doubt.line().is_some() => Source::of(path).warn(doubt),
                _ => output::warn(doubt),
            }
        }
        Ok(variant)
    }

    fn failure(&self, error: Error) -> Failure {
        match &self.variants {
            Some(path) if error.line().is_some() => Source::of(path).failure(error),
            _ if error.kind() == ErrorKind::UnknownName => Failure::from(error)
                .help("'destrier variants' lists the variants, and --variants FILE adds more"),
            _ => error.into(),
        }
    }
}

#[derive(Debug, Args)]
pub struct VariantArgs {
    /// The game to play [default: chess]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    variant: Option<String>,

    #[command(flatten)]
    catalog: CatalogArgs,

    /// Castle as in Chess960, from any start
    #[arg(long, help_heading = HEADING)]
    chess960: bool,

    /// Read moves with these letters for king, queen, rook, bishop and knight, as in KDTLS
    #[arg(long, help_heading = HEADING)]
    letters: Option<Letters>,
}

impl VariantArgs {
    fn variant(&self, catalog: &Catalog) -> Fallible<Variant> {
        let variant = self.catalog.variant(catalog, self.variant.as_deref().unwrap_or("chess"))?;
        Ok(if self.chess960 { variant.with_chess960() } else { variant })
    }

    /// The games of a PGN file. Those that name no variant are played in this one.
    pub fn games(&self, path: &Path) -> Fallible<(Reader<impl Read + use<>>, Progress)> {
        if files::is_stdin(path) && self.catalog.variants.as_deref().is_some_and(files::is_stdin) {
            return Err(Failure::input(
                "standard input cannot give both the variants and the games",
            ));
        }
        let catalog = self.catalog.catalog()?;
        let (variant, (file, progress)) = (self.variant(&catalog)?, files::open(path)?);
        let reader = Reader::new(file).with_catalog(catalog).with_variant(variant);
        let reader = self.letters.clone().into_iter().fold(reader, Reader::with_letters);
        Ok((if self.chess960 { reader.with_chess960() } else { reader }, progress))
    }
}

#[derive(Debug, Args)]
pub struct PositionArgs {
    #[command(flatten)]
    variant: VariantArgs,

    /// Start from this position, in FEN or SFEN, in place of the variant's own start
    #[arg(long, conflicts_with = "pgn", help_heading = HEADING)]
    fen: Option<String>,

    /// Start from a game of this PGN file, or - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = HEADING)]
    pgn: Option<PathBuf>,

    /// Which game of the file, counted from 1 [default: 1]
    #[arg(
        long,
        value_name = "N",
        requires = "pgn",
        value_parser = from_one::<NonZeroU64>,
        help_heading = HEADING,
    )]
    game: Option<NonZeroU64>,

    /// Stop after N half-moves of the game; 0 is its start [default: its end]
    #[arg(long, value_name = "N", requires = "pgn", help_heading = HEADING)]
    ply: Option<usize>,

    /// Then play these moves, in any notation, as in "e4 e5 g1f3"
    #[arg(long, help_heading = HEADING)]
    moves: Vec<String>,
}

impl PositionArgs {
    /// Whether any option that chooses a position was given.
    pub fn is_given(&self) -> bool {
        let VariantArgs { variant, catalog, chess960, letters: _ } = &self.variant;
        *chess960
            || variant.is_some()
            || catalog.variants.is_some()
            || self.fen.is_some()
            || self.pgn.is_some()
            || !self.moves.is_empty()
    }

    /// The game that the options choose, after telling of anything suspect in it.
    pub fn game(&self) -> Fallible<Game> {
        Ok(self.game_and_record()?.0)
    }

    /// The same game, with the tags and annotations that its file has for it.
    pub fn tree(&self) -> Fallible<GameTree> {
        let (game, record) = self.game_and_record()?;
        let mut tree = match record.zip(self.pgn.as_ref()) {
            Some((record, path)) => (record.tree_until(self.ply.unwrap_or(record.plies())))
                .map_err(|error| Source::of(path).failure(error))?,
            None => GameTree::new(game.start().clone()),
        };
        let recorded_end = tree.end_of_line(tree.root());
        let mut end = recorded_end;
        for line in &self.moves {
            end = (tree.add_line(end, line, self.variant.letters.as_ref()))
                .map_err(|error| Failure::from(error).within("--moves"))?;
        }
        if end != recorded_end || self.pgn.is_none() {
            tree.reset_ending();
            tree.set_tag("Result", game.result())?;
        }
        Ok(tree)
    }

    fn game_and_record(&self) -> Fallible<(Game, Option<Record>)> {
        let (mut game, record) = match &self.pgn {
            Some(path) => self.recorded_game(path).map(|(game, record)| (game, Some(record)))?,
            None => (self.new_game()?, None),
        };
        for line in &self.moves {
            let doubts = game
                .play_line_with_letters(line, self.variant.letters.as_ref())
                .map_err(|error| Failure::from(error).within("--moves"))?;
            doubts.iter().for_each(|doubt| output::note(format_args!("--moves: {doubt}")));
        }
        Ok((game, record))
    }

    fn new_game(&self) -> Fallible<Game> {
        let variant = self.variant.variant(&self.variant.catalog.catalog()?)?;
        let Some(fen) = &self.fen else { return Ok(Game::new(variant)) };
        if self.game.is_some() || self.ply.is_some() {
            output::warn("--game and --ply choose from --pgn, and have no effect with --fen");
        }
        let (position, doubts) = Position::from_fen_with_warnings(&variant, fen)
            .map_err(|error| Failure::from(error).within("--fen"))?;
        doubts.iter().for_each(|doubt| output::warn(format_args!("--fen: {doubt}")));
        let suits_chess960 = || {
            let shuffled = Position::from_fen_with_warnings(&variant.with_chess960(), fen);
            shuffled.is_ok_and(|(_, left)| left.len() < doubts.len())
        };
        if !doubts.is_empty() && suits_chess960() {
            output::note("if this is a Chess960 position, add --chess960");
        }
        Ok(Game::from_position(position))
    }

    fn recorded_game(&self, path: &Path) -> Fallible<(Game, Record)> {
        let (source, (mut games, progress)) = (Source::of(path), self.variant.games(path)?);
        let record = games.find_game(self.game.map_or(1, NonZeroU64::get));
        drop(progress);
        games.warnings().iter().for_each(|doubt| source.remark_on_game(doubt));
        let record = record.map_err(|error| source.failure(error))?;
        let game = self.ply.map_or_else(|| record.game(), |plies| record.game_until(plies));
        let game = game.map_err(|error| source.failure(error))?;
        let played = game.position().variant();
        if self
            .variant
            .variant
            .as_ref()
            .is_some_and(|name| !name.eq_ignore_ascii_case(played.name()))
            && record.tag("Variant").is_some()
        {
            let name = destrier::printable(played.name());
            output::note(format_args!("the game is played as {name}, as its Variant tag says"));
        }
        Ok((game, record))
    }
}
