//! A variant as its sections build it up, from the oldest ancestor down.

use litemap::LiteMap;

use super::keys::{Action, KEYS, TAKE_ALL_PIECES, changes_play};
use super::lookup::Key;
use super::pieces::{self, KING};
use super::source::{Section, Setting, Source};
use super::value::Value;
use crate::notation::{fen, variant};
use crate::piece::NamedPiece;
use crate::rules::definition::{Definition, PieceRule, Slot, Slots};
use crate::rules::{BoardSize, Region, Ruleset, Variant};
use crate::{Error, ErrorKind, Piece, Result, Side, Warning};

/// The keys of one section, in the order in which they take effect.
pub(super) type Settings<'a> = LiteMap<Key, Setting<'a>>;

/// Where a key was last set.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub line: Option<u64>,
    /// The board's height in that section.
    pub ranks: usize,
    /// The number of that section, counting the oldest ancestor as 1.
    pub depth: usize,
}

/// The rules so far, with the place where each key was set.
pub(in crate::notation) struct Draft {
    pub(super) definition: Definition,
    pub(super) start_fen: String,
    pub(super) double_step: bool,
    /// What `doubleStepRank` says in this section.
    pub(super) last_double_step_rank: usize,
    pub warnings: Vec<Warning>,
    pub(super) origins: LiteMap<Key, Origin>,
    /// The keys that are switched on and not supported, each with its line.
    unsupported: LiteMap<&'static str, Option<u64>>,
    /// The line of the latest section's header.
    line: Option<u64>,
    /// How many sections have been applied.
    pub(super) depth: usize,
}

/// Gives `error` its line, if there is one.
fn at(line: Option<u64>, error: Error) -> Error {
    line.into_iter().fold(error, Error::at_line)
}

impl Draft {
    /// Chess without any pieces.
    pub fn new() -> Self {
        let mut definition = Definition::new(BoardSize::flat(8, 8));
        let [pawn, rook] = ["pawn", "rook"].map(|key| Slots::of(pieces::predefined(key)));
        for side in &mut definition.lists.sides {
            (side.promoting, side.en_passant_capturers, side.clock_resetters) = (pawn, pawn, pawn);
            (side.castling_kings, side.castling_rooks) = (Slots::of(KING), rook);
        }
        Self {
            definition,
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".to_owned(),
            double_step: true,
            last_double_step_rank: 1,
            warnings: Vec::new(),
            origins: LiteMap::new(),
            unsupported: LiteMap::new(),
            line: None,
            depth: 0,
        }
    }

    /// Applies the keys of one section, on top of those of its ancestors.
    pub fn apply(&mut self, source: &Source, section: &Section) -> Result<()> {
        self.line = (!source.is_built_in).then_some(section.line);
        self.depth += 1;
        self.last_double_step_rank = 1;
        let mut settings = Settings::new();
        for setting in source.settings(section)? {
            let key = Key::find(setting.key)
                .ok_or_else(|| at(setting.line, Key::unknown(setting.key)))?;
            self.review_setting(&setting, settings.get(&key));
            settings.insert(key, setting);
        }
        let inherited_promotions = self.promotion_letters();
        for (&key, setting) in &settings {
            self.set(key, setting).map_err(|error| setting.fault(error))?;
            let origin = Origin {
                line: setting.line,
                ranks: self.definition.rules.size.ranks,
                depth: self.depth,
            };
            self.origins.insert(key, origin);
        }
        self.review_section(&settings, &inherited_promotions);
        self.apply_double_step_switch();
        Ok(())
    }

    /// As in Fairy-Stockfish, a child cannot bring the regions back with the switch alone.
    pub(super) fn apply_double_step_switch(&mut self) {
        for regions in self.definition.rules.regions.iter_mut().filter(|_| !self.double_step) {
            regions.double_step = Region::NONE;
        }
    }

    pub(super) fn set(&mut self, key: Key, setting: &Setting<'_>) -> Result<()> {
        let value = Value(setting.value);
        match key {
            Key::Piece(slot) => self.define_piece(slot, setting)?,
            Key::Mobility(slot, side) => {
                let mobility = &mut self.definition.mobility[side as usize];
                let region = value.region()?;
                if region == Region::NONE {
                    mobility.remove(&slot);
                } else {
                    mobility.insert(slot, region);
                }
            }
            Key::Listed(entry, form) => {
                let (stem, action) = KEYS[entry];
                let (_, sides) = action.forms().nth(form).expect("the form has been found");
                self.act(stem, action, sides, value)?;
            }
            Key::Unsupported(name) if value.is_off() => _ = self.unsupported.remove(name),
            Key::Unsupported(name) => _ = self.unsupported.insert(name, setting.line),
            Key::Ignored(_) => {}
        }
        Ok(())
    }

    fn act(&mut self, stem: &str, action: Action, sides: &[Side], value: Value<'_>) -> Result<()> {
        let Definition { rules, pieces, lists, .. } = &mut self.definition;
        let read =
            if TAKE_ALL_PIECES.contains(&stem) { Value::pieces_or_all } else { Value::pieces };
        match action {
            Action::Switch(field) => *field(rules) = value.switch()?,
            Action::SidedSwitch(field) => {
                let is_on = value.switch()?;
                sides.iter().for_each(|&side| field(rules)[side as usize] = is_on);
            }
            Action::List(field) => *field(lists) = read(value, pieces)?,
            Action::Number(field) => *field(rules) = value.number()?,
            Action::File(field) => *field(rules) = value.file()?,
            Action::Rank(field) => *field(rules) = value.rank()?,
            Action::Squares(_, field) => {
                let region = value.region()?;
                sides.iter().for_each(|&side| *field(&mut rules.regions[side as usize]) = region);
            }
            Action::Pieces(_, field) => {
                let slots = read(value, pieces)?;
                sides.iter().for_each(|&side| *field(&mut lists.sides[side as usize]) = slots);
            }
            Action::Other(set) => set(self, value)?,
        }
        Ok(())
    }

    fn remove_piece(&mut self, slot: Slot) {
        self.definition.pieces.remove(&slot);
        self.definition.lists.sides.iter_mut().for_each(|side| side.promotions.remove(slot));
    }

    fn define_piece(&mut self, slot: Slot, setting: &Setting<'_>) -> Result<()> {
        if setting.value == "-" {
            self.remove_piece(slot);
            return Ok(());
        }
        let (letter, betza) = match setting.value.split_once(':') {
            Some(_) if !pieces::takes_betza(slot) => {
                return Err(Error::malformed(
                    "this piece's moves are fixed, so it takes a letter alone",
                )
                .with_help("for other moves, define a custom piece, as in customPiece1 = n:NN"));
            }
            Some((letter, betza)) => (letter.trim(), Some(betza.trim())),
            None => (setting.value, pieces::betza(slot)),
        };
        let letter = Value(letter).letter()?;
        let piece = match (betza, self.definition.pieces.get(&slot)) {
            (Some(betza), _) => Piece::from_betza(betza)
                .or_else(|error| NamedPiece::find(betza).map(NamedPiece::piece).ok_or(error))?,
            (None, Some(inherited)) => inherited.piece.clone(),
            (None, None) => {
                return Err(Error::malformed("the piece cannot move, because it has no Betza")
                    .with_help("write its letter, a colon and its moves, as in c:CC"));
            }
        };
        let holder = self.definition.pieces.iter().find(|(_, rule)| rule.letter == letter);
        if let Some((&holder, _)) = holder {
            self.remove_piece(holder);
            self.review_taken_letter(setting, letter, holder);
        }
        if pieces::is_custom(slot) && piece.captures_en_passant() {
            self.definition
                .lists
                .sides
                .iter_mut()
                .for_each(|side| side.en_passant_capturers.insert(slot));
        }
        let (name, nature) = (pieces::name(slot, letter, &piece), pieces::nature(slot));
        self.definition.pieces.insert(slot, PieceRule::new(slot, letter, name, piece, nature));
        Ok(())
    }

    /// Where the latest of these keys was set.
    pub(super) fn origin(&self, keys: &[&str]) -> Option<Origin> {
        let origins = keys.iter().filter_map(|key| self.origins.get(&Key::find(key)?));
        origins.copied().max_by_key(|origin| origin.depth)
    }

    pub(super) fn line_of_piece(&self, slot: Slot) -> Option<u64> {
        self.origins.get(&Key::Piece(slot)).and_then(|origin| origin.line)
    }

    /// The variant, once every section has been applied.
    pub fn finish(mut self, name: &str) -> Result<Variant> {
        self.refuse_unsupported()?;
        if self.definition.pieces.is_empty() {
            let error = Error::invalid("no pieces are defined").with_help(
                "a section without a parent starts with none: name one, as in [mine:chess]",
            );
            return Err(at(self.line, error));
        }
        self.name_custom_pawn();
        self.review_rules();
        let ruleset =
            Ruleset::new(self.definition.clone()).map_err(|error| at(self.line, error))?;
        let (start, repairs) =
            fen::read_start(&ruleset, &self.start_fen).map_err(|e| self.start_fault(e))?;
        self.review_start(&repairs);
        variant::assemble(name, ruleset, start, self.warnings).map_err(|error| at(self.line, error))
    }

    /// Fails on the first line that asks for something that the engine cannot play.
    fn refuse_unsupported(&self) -> Result<()> {
        let keys = self.unsupported.iter().map(|(&key, &line)| (key, line));
        let first = keys
            .filter(|(key, _)| changes_play(key, &self.definition.rules))
            .min_by_key(|&(_, line)| line);
        first.map_or(Ok(()), |(key, line)| {
            Err(at(line, Error::new(ErrorKind::Unsupported, format!("{key} is not supported"))))
        })
    }

    /// A piece with moves of its own is called a pawn if it has the letter P and promotes,
    /// unless it has been given a name.
    fn name_custom_pawn(&mut self) {
        for (&slot, rule) in &mut self.definition.pieces {
            let promotes = self.definition.lists.sides.iter().any(|side| side.promoting.has(slot));
            let is_unnamed = || rule.name == pieces::name(slot, rule.letter, &rule.piece);
            if pieces::takes_betza(slot) && rule.letter == b'P' && promotes && is_unnamed() {
                "pawn".clone_into(&mut rule.name);
            }
        }
    }

    fn start_fault(&self, error: Error) -> Error {
        let own = self.origin(&["startFen"]).filter(|origin| origin.depth == self.depth);
        let BoardSize { files, ranks, .. } = self.definition.rules.size;
        match (own, fen::measure(&self.start_fen)) {
            (Some(own), _) => at(own.line, error.context("startFen")),
            (None, Some((wide, high))) if (wide, high) != (files, ranks) => {
                let line = self.origin(&["maxFile", "maxRank"]).and_then(|origin| origin.line);
                let message = format!(
                    "the inherited startFen is {wide}x{high}, but the board is {files}x{ranks}"
                );
                at(
                    line.or(self.line),
                    Error::invalid(message).with_help("add a startFen of that size"),
                )
            }
            (None, _) => at(self.line, error.context("the inherited startFen")),
        }
    }
}
