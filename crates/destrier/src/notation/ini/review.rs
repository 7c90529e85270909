//! Warnings about a variant that loads, but may not be what its author meant.
//!
//! Nothing here changes the rules.

use super::draft::{Draft, Settings};
use super::lookup::Key;
use super::pieces;
use super::source::{MAX_WARNINGS, Setting};
use super::value::Value;
use crate::WarningKind::{self, DroppedCastlingRight, NoEffect, Redefined, SuspectRule};
use crate::piece::Step;
use crate::rules::definition::{Definition, Nature, Slot, Slots};
use crate::rules::{BoardSize, Region};
use crate::text::quoted;
use crate::{Side, Warning};

impl Draft {
    fn warn(&mut self, kind: WarningKind, line: Option<u64>, message: String) {
        if self.warnings.len() < MAX_WARNINGS {
            let warning = Warning::new(kind, message);
            self.warnings.push(line.into_iter().fold(warning, Warning::at_line));
        }
    }

    fn line_of(&self, key: &str) -> Option<u64> {
        self.origin(&[key]).and_then(|origin| origin.line)
    }

    /// Reviews one line. `earlier` is a line of the same section that has the same key.
    pub(super) fn review_setting(&mut self, setting: &Setting<'_>, earlier: Option<&Setting<'_>>) {
        if let Some(earlier) = earlier.filter(|earlier| earlier.value != setting.value) {
            let message = format!("{} is skipped, because it is set again", earlier.key);
            self.warn(Redefined, earlier.line, message);
        }
    }

    /// Warns if `setting` takes its letter from a piece that the same section defines.
    pub(super) fn review_taken_letter(&mut self, setting: &Setting<'_>, letter: u8, holder: Slot) {
        if self.origins.get(&Key::Piece(holder)).is_some_and(|origin| origin.depth == self.depth) {
            let (holder, letter) = (pieces::key(holder), char::from(letter.to_ascii_lowercase()));
            let message = format!("{} takes the letter {letter} from {holder}", setting.key);
            self.warn(Redefined, setting.line, message);
        }
    }

    /// Reviews a section that has just been applied. `inherited_promotions` is what
    /// [`promotion_letters`](Self::promotion_letters) gave before it.
    pub(super) fn review_section(&mut self, settings: &Settings<'_>, inherited_promotions: &[u8]) {
        for (&key, setting) in settings {
            if let Key::Mobility(slot, side) = key
                && self.definition.mobility[side as usize].contains_key(&slot)
                && !self.definition.pieces.contains_key(&slot)
            {
                let (key, piece) = (setting.key, pieces::key(slot));
                self.warn(
                    NoEffect,
                    setting.line,
                    format!("{key} has no effect: there is no {piece}"),
                );
            }
            if key.takes_squares() {
                self.review_squares(setting);
            }
        }
        if !settings.keys().any(|key| key.has_stem("promotionPieceTypes")) {
            self.review_promotions(inherited_promotions);
        }
    }

    /// Warns of a part of a region that lies off the board of the section that sets it.
    fn review_squares(&mut self, setting: &Setting<'_>) {
        let size = self.definition.rules.size;
        let is_off = |word: &&str| Value(word).region().is_ok_and(|part| !part.meets(size));
        if let Some(word) = Value(setting.value).words().find(is_off) {
            let (key, word, board) = (setting.key, quoted(word), size.board());
            self.warn(NoEffect, setting.line, format!("{key}: {word} is off the {board} board"));
        }
    }

    /// The letters of the pieces that a pawn of either side may become.
    pub(super) fn promotion_letters(&self) -> Vec<u8> {
        let Definition { pieces, lists, .. } = &self.definition;
        let is_offered = |slot| lists.sides.iter().any(|side| side.promotions.has(slot));
        let offered = pieces.iter().filter(|&(&slot, _)| is_offered(slot));
        offered.map(|(_, rule)| rule.letter).collect()
    }

    /// Warns of letters that pawns could promote to until a new piece took them.
    fn review_promotions(&mut self, inherited: &[u8]) {
        let offered = self.promotion_letters();
        for &letter in inherited.iter().filter(|letter| !offered.contains(letter)) {
            if let Some((&slot, _)) =
                self.definition.pieces.iter().find(|(_, r)| r.letter == letter)
            {
                let letter = char::from(letter.to_ascii_lowercase());
                let message = format!(
                    "pawns no longer promote to {letter}, unless promotionPieceTypes is set again"
                );
                self.warn(SuspectRule, self.line_of_piece(slot), message);
            }
        }
    }

    /// Reviews the rules once every section has been applied.
    pub(super) fn review_rules(&mut self) {
        self.review_switches();
        self.review_refinements();
        self.review_pieces();
        self.review_regions();
    }

    /// Warns of rules that need another to have any effect.
    fn review_switches(&mut self) {
        let rules = &self.definition.rules;
        let idle = [
            ("capturesToHand", rules.drops.captures_to_hand && !rules.has_hands(), "pieceDrops"),
            ("seirawanGating", rules.gates.admit_pieces && !rules.gates.exist, "gating"),
            ("cambodianMoves", rules.gates.allow_leaps && !rules.gates.exist, "gating"),
            ("wallOrMove", rules.wall_or_move && rules.walling.is_none(), "wallingRule"),
        ];
        for (key, _, needed) in idle.into_iter().filter(|it| it.1) {
            self.warn(NoEffect, self.line_of(key), format!("{key} has no effect without {needed}"));
        }
    }

    /// Warns of keys that refine a rule which is off. Those of a parent pass, since a child may
    /// switch a rule off without clearing each of them.
    fn review_refinements(&mut self) {
        let Definition { rules, lists, .. } = &self.definition;
        let (drops, size) = (&rules.drops, rules.size);
        let lacks_drops = |is_set: bool| is_set && !drops.allowed;
        let lacks_repetition = |is_set: bool| is_set && rules.repetition_limit == 0;
        let lacks_end = |side: Side, end: usize| !rules.regions(side).connect[end].meets(size);
        let has_no_hands = !drops.allowed && !rules.gates.admit_pieces;
        let lacks_king = self.definition.pieces.values().all(|it| it.nature != Nature::King);
        let idle = [
            ("checkCounting", rules.counts_checks && lacks_king, "a king"),
            ("checking", !rules.checks_allowed && lacks_king, "a king"),
            ("mustDrop", lacks_drops(drops.forced), "pieceDrops"),
            ("freeDrops", lacks_drops(drops.free), "pieceDrops"),
            ("dropPromoted", lacks_drops(drops.promoted), "pieceDrops"),
            ("dropNoDoubled", lacks_drops(lists.never_doubled != Slots::NONE), "pieceDrops"),
            ("shogiPawnDropMateIllegal", lacks_drops(drops.pawn_mate_illegal), "pieceDrops"),
            ("dropRegion", has_no_hands, "pieceDrops"),
            ("whiteDropRegion", has_no_hands, "pieceDrops"),
            ("blackDropRegion", has_no_hands, "pieceDrops"),
            ("wallingRegion", rules.walling.is_none(), "wallingRule"),
            ("connectRegion1White", lacks_end(Side::White, 1), "connectRegion2White"),
            ("connectRegion2White", lacks_end(Side::White, 0), "connectRegion1White"),
            ("connectRegion1Black", lacks_end(Side::Black, 1), "connectRegion2Black"),
            ("connectRegion2Black", lacks_end(Side::Black, 0), "connectRegion1Black"),
            ("chasingRule", lacks_repetition(rules.perpetual_chase_loses), "nFoldRule"),
            ("perpetualCheckIllegal", lacks_repetition(rules.perpetual_check_loses), "nFoldRule"),
            (
                "riverRank",
                rules.look.river.is_some_and(|it| it + 1 >= size.ranks),
                "a rank on its far bank",
            ),
        ];
        for (stem, _, needed) in idle.into_iter().filter(|it| it.1) {
            for key in ["", "White", "Black"].map(|side| format!("{stem}{side}")) {
                if let Some(origin) = self.origin(&[&key]).filter(|it| it.depth == self.depth) {
                    let message = format!("{key} has no effect without {needed}");
                    self.warn(NoEffect, origin.line, message);
                }
            }
        }
    }

    /// Warns of pieces whose Betza gives no move that fits on the board.
    fn review_pieces(&mut self) {
        let size @ BoardSize { files, ranks, .. } = self.definition.rules.size;
        let fits =
            |step: &Step| step.paths().iter().any(|path| size.spans(path.start().plus(path.jump)));
        let mut stuck = Vec::new();
        for (&slot, rule) in &self.definition.pieces {
            let mut steps = rule.piece.moves().iter().chain(rule.piece.captures());
            if pieces::takes_betza(slot) && !steps.any(fits) {
                stuck.push(slot);
            }
        }
        for slot in stuck {
            let message = format!("{} cannot move on the {files}x{ranks} board", pieces::key(slot));
            self.warn(SuspectRule, self.line_of_piece(slot), message);
        }
    }

    /// Warns of regions that were left behind when the board's height or `doubleStep` changed.
    fn review_regions(&mut self) {
        if self.definition.pieces.keys().any(|&slot| self.definition.promotes(Side::White, slot)) {
            self.review_height(&["promotionRegionWhite", "promotionRank"]);
        }
        let mut steps = self.definition.pieces.values().flat_map(|rule| rule.piece.moves());
        if !self.double_step || !steps.any(|step| step.is_first_move()) {
            return;
        }
        if self.definition.rules.regions.iter().all(|regions| regions.double_step == Region::NONE) {
            let message = "doubleStep has no effect: doubleStepRegionWhite and \
                           doubleStepRegionBlack are empty";
            self.warn(SuspectRule, self.line_of("doubleStep"), message.to_owned());
        } else {
            self.review_height(&["doubleStepRegionBlack", "doubleStepRank", "doubleStepRankMin"]);
        }
    }

    /// Warns if the board had another height when a region was set. `keys` are the keys that can
    /// set it, and the warning names the first. The default regions are for eight ranks.
    fn review_height(&mut self, keys: &[&str]) {
        if self.origin(keys).map_or(8, |origin| origin.ranks) != self.definition.rules.size.ranks {
            let message =
                format!("{} does not follow maxRank, and is as it was inherited", keys[0]);
            self.warn(SuspectRule, self.line_of("maxRank"), message);
        }
    }

    /// Passes on what had to be repaired in the start position.
    pub(super) fn review_start(&mut self, repairs: &[Warning]) {
        for repair in repairs {
            // A child that switches castling off inherits a start position with castling rights.
            if repair.kind() != DroppedCastlingRight || self.definition.rules.castling.allowed {
                let message = format!("startFen: {}", repair.message());
                self.warn(repair.kind(), self.line_of("startFen"), message);
            }
        }
    }
}
