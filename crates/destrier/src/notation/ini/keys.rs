//! Every key that does not define a piece, and what it sets.

use super::draft::Draft;
use super::look;
use super::value::Value;
use crate::geometry::Wrap;
use crate::piece::{Gait, Step};
use crate::rules::definition::{Definition, PieceLists, SideLists, Slots};
use crate::rules::look::Label;
use crate::rules::settings::{Counting, Regions, Rules, TieBreak, Walling};
use crate::rules::{MAX_SIDE, Region, Wing};
use crate::{Error, Piece, Result, Side};

/// What a key does with its value.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Switch(fn(&mut Rules) -> &mut bool),
    /// A switch that covers both sides, or one with `White` or `Black` appended.
    SidedSwitch(fn(&mut Rules) -> &mut [bool; 2]),
    Number(fn(&mut Rules) -> &mut usize),
    File(fn(&mut Rules) -> &mut usize),
    Rank(fn(&mut Rules) -> &mut usize),
    /// Sets some squares for each side that the key covers.
    Squares(Sides, fn(&mut Regions) -> &mut Region),
    /// Sets some pieces for each side that the key covers.
    Pieces(Sides, fn(&mut SideLists<Slots>) -> &mut Slots),
    /// Sets some pieces for both sides.
    List(fn(&mut PieceLists<Slots>) -> &mut Slots),
    Other(fn(&mut Draft, Value<'_>) -> Result<()>),
}

/// Which forms a key has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sides {
    /// It covers both sides, or one with `White` or `Black` appended.
    Either,
    /// It needs `White` or `Black` appended.
    Each,
    /// It always covers these.
    Fixed(&'static [Side]),
}

use Action::{File, List, Number, Other, Pieces, Rank, SidedSwitch, Squares, Switch};
use Sides::{Each, Either, Fixed};

/// Where two keys of one section set the same thing, the later in this list wins.
#[rustfmt::skip]
pub(super) const KEYS: &[(&str, Action)] = &[
    ("maxRank", Other(|d, v| v.rank().map(|rank| d.definition.rules.size.ranks = rank + 1))),
    ("maxFile", Other(|d, v| v.file().map(|file| d.definition.rules.size.files = file + 1))),
    ("wrapFiles", Other(|d, v| v.switch().map(|on| wrap(d, |old| Wrap::of(on, old.joins_ranks()))))),
    ("wrapRanks", Other(|d, v| v.switch().map(|on| wrap(d, |old| Wrap::of(old.joins_files(), on))))),
    ("startFen", Other(|d, v| { v.0.clone_into(&mut d.start_fen); Ok(()) })),
    ("chess960", Switch(|r| &mut r.chess960)),
    ("sanLetters", Other(san_letters)),
    ("pieceNames", Other(piece_names)),

    // Older names.
    ("promotionRank", Other(promotion_rank)),
    ("doubleStepRank", Other(|d, v| double_step_ranks(d, 1, v.rank()?))),
    ("doubleStepRankMin", Other(|d, v| double_step_ranks(d, v.rank()?, d.last_double_step_rank))),
    ("whiteFlag", Squares(Fixed(&[Side::White]), |s| &mut s.flag)),
    ("blackFlag", Squares(Fixed(&[Side::Black]), |s| &mut s.flag)),
    ("castlingRookPiece", Pieces(Fixed(&Side::BOTH), |s| &mut s.castling_rooks)),
    ("whiteDropRegion", Squares(Fixed(&[Side::White]), |s| &mut s.drop)),
    ("blackDropRegion", Squares(Fixed(&[Side::Black]), |s| &mut s.drop)),

    ("pawnTypes", Other(pawn_types)),
    ("promotionRegion", Squares(Each, |s| &mut s.promotion)),
    ("promotionPawnTypes", Pieces(Either, |s| &mut s.promoting)),
    ("promotionPieceTypes", Pieces(Either, |s| &mut s.promotions)),
    ("promotionLimit", Other(promotion_limits)),
    ("promotedPieceType", Other(promoted_forms)),
    ("mandatoryPawnPromotion", Switch(|r| &mut r.pawns_must_promote)),
    ("mandatoryPiecePromotion", Switch(|r| &mut r.pieces_must_promote)),
    ("piecePromotionOnCapture", Switch(|r| &mut r.promotion_needs_capture)),
    ("pieceDemotion", Switch(|r| &mut r.demotion)),
    ("sittuyinPromotion", Switch(|r| &mut r.sittuyin_promotion)),
    ("diagonalLines", Other(|d, v| v.region().map(|lines| d.definition.rules.diagonal_lines = lines))),
    ("immobilityIllegal", Switch(|r| &mut r.dead_ends_illegal)),
    ("soldierPromotionRank", Rank(|r| &mut r.soldier_promotion_rank)),

    ("doubleStep", Other(|d, v| v.switch().map(|on| d.double_step = on))),
    ("doubleStepRegion", Squares(Each, |s| &mut s.double_step)),
    ("tripleStepRegion", Squares(Each, |s| &mut s.triple_step)),
    ("enPassantRegion", Squares(Either, |s| &mut s.en_passant)),
    ("enPassantTypes", Pieces(Either, |s| &mut s.en_passant_capturers)),

    ("castling", Switch(|r| &mut r.castling.allowed)),
    ("castlingKingsideFile", File(|r| &mut r.castling.king_targets[0])),
    ("castlingQueensideFile", File(|r| &mut r.castling.king_targets[1])),
    ("castlingRank", Rank(|r| &mut r.castling.rank)),
    ("castlingKingFile", File(|r| &mut r.castling.king_file)),
    ("castlingKingPiece", Pieces(Either, |s| &mut s.castling_kings)),
    ("castlingRookKingsideFile", File(|r| &mut r.castling.rook_files[0])),
    ("castlingRookQueensideFile", File(|r| &mut r.castling.rook_files[1])),
    ("castlingRookPieces", Pieces(Either, |s| &mut s.castling_rooks)),
    ("oppositeCastling", Switch(|r| &mut r.castling.opposite)),
    ("kingLeap", Other(king_leap)),

    ("pieceDrops", Switch(|r| &mut r.drops.allowed)),
    ("capturesToHand", Switch(|r| &mut r.drops.captures_to_hand)),
    ("twoBoards", Switch(|r| &mut r.drops.two_boards)),
    ("freeDrops", Switch(|r| &mut r.drops.free)),
    ("mustDrop", Switch(|r| &mut r.drops.forced)),
    ("mustDropType", List(|l| &mut l.must_drop)),
    ("dropChecks", Switch(|r| &mut r.drops.may_give_check)),
    ("dropLoop", Switch(|r| &mut r.drops.keeps_promotion)),
    ("dropPromoted", Switch(|r| &mut r.drops.promoted)),
    ("dropRegion", Squares(Either, |s| &mut s.drop)),
    ("firstRankPawnDrops", Switch(|r| &mut r.drops.pawns_on_first_rank)),
    ("promotionZonePawnDrops", Switch(|r| &mut r.drops.pawns_in_promotion_region)),
    ("sittuyinRookDrop", Switch(|r| &mut r.drops.rooks_on_first_rank_only)),
    ("dropOppositeColoredBishop", Switch(|r| &mut r.drops.bishops_on_both_shades)),
    ("dropNoDoubled", List(|l| &mut l.never_doubled)),
    ("dropNoDoubledCount", Number(|r| &mut r.drops.most_on_file)),
    ("shogiPawnDropMateIllegal", Switch(|r| &mut r.drops.pawn_mate_illegal)),
    ("castlingDroppedPiece", Switch(|r| &mut r.drops.gives_castling)),

    ("gating", Switch(|r| &mut r.gates.exist)),
    ("seirawanGating", Switch(|r| &mut r.gates.admit_pieces)),
    ("cambodianMoves", Switch(|r| &mut r.gates.allow_leaps)),
    ("wallingRule", Other(walling_rule)),
    ("wallingRegion", Squares(Either, |s| &mut s.wall)),
    ("wallOrMove", Switch(|r| &mut r.wall_or_move)),
    ("pass", SidedSwitch(|r| &mut r.passing)),
    ("passOnStalemate", SidedSwitch(|r| &mut r.passing_on_stalemate)),

    ("checking", Switch(|r| &mut r.checks_allowed)),
    ("mustCapture", Switch(|r| &mut r.must_capture)),
    ("flyingGeneral", Switch(|r| &mut r.facing_kings_illegal)),
    ("bikjangRule", Switch(|r| &mut r.bikjang)),
    ("makpongRule", Switch(|r| &mut r.checked_king_stays)),
    ("blastOnCapture", Switch(|r| &mut r.blast)),
    ("blastImmuneTypes", List(|l| &mut l.blast_immune)),
    ("mutuallyImmuneTypes", List(|l| &mut l.mutually_immune)),
    ("petrifyOnCaptureTypes", List(|l| &mut l.petrifying)),
    ("petrifyBlastPieces", Switch(|r| &mut r.blast_petrifies)),

    ("checkmateValue", Other(|d, v| v.verdict().map(|verdict| d.definition.rules.checkmate = verdict))),
    ("stalemateValue", Other(|d, v| v.verdict().map(|verdict| d.definition.rules.stalemate = verdict))),
    ("stalematePieceCount", Switch(|r| &mut r.stalemate_by_count)),
    ("checkCounting", Switch(|r| &mut r.counts_checks)),
    ("nMoveRule", Number(|r| &mut r.move_limit)),
    ("nMoveRuleTypes", Pieces(Either, |s| &mut s.clock_resetters)),
    ("nFoldRule", Number(|r| &mut r.repetition_limit)),
    ("nFoldValue", Other(|d, v| v.verdict().map(|verdict| d.definition.rules.repetition = verdict))),
    ("nFoldValueAbsolute", Switch(|r| &mut r.repetition_for_white)),
    ("perpetualCheckIllegal", Switch(|r| &mut r.perpetual_check_loses)),
    ("chasingRule", Other(chasing_rule)),
    ("moveRepetitionIllegal", Switch(|r| &mut r.move_repetition_loses)),
    ("countingRule", Other(counting_rule)),
    ("shatarMateRule", Switch(|r| &mut r.shatar_mates)),
    ("castlingWins", Other(castling_wins)),
    ("adjudicateFullBoard", Switch(|r| &mut r.full_board_ends)),
    ("materialCounting", Other(material_counting)),

    ("extinctionValue", Other(extinction_value)),
    ("extinctionPieceTypes", List(|l| &mut l.extinction)),
    ("extinctionPieceCount", Number(|r| &mut r.extinction.count)),
    ("extinctionOpponentPieceCount", Number(|r| &mut r.extinction.opponent_count)),
    ("extinctionClaim", Switch(|r| &mut r.extinction.claim)),
    ("extinctionPseudoRoyal", Switch(|r| &mut r.extinction.pseudo_royal)),
    ("dupleCheck", Switch(|r| &mut r.extinction.duple_check)),

    ("flagPiece", Pieces(Either, |s| &mut s.flag)),
    ("flagRegion", Squares(Either, |s| &mut s.flag)),
    ("flagPieceCount", Number(|r| &mut r.flag.count)),
    ("flagPieceBlockedWin", Switch(|r| &mut r.flag.blocked_win)),
    ("flagMove", Switch(|r| &mut r.flag.reply)),
    ("flagPieceSafe", Switch(|r| &mut r.flag.safe)),

    ("connectN", Number(|r| &mut r.connect.length)),
    ("connectPieceTypes", List(|l| &mut l.connect)),
    ("connectNxN", Number(|r| &mut r.connect.block)),
    ("collinearN", Number(|r| &mut r.connect.collinear)),
    ("connectRegion1", Squares(Each, |s| &mut s.connect[0])),
    ("connectRegion2", Squares(Each, |s| &mut s.connect[1])),
    ("connectHorizontal", Switch(|r| &mut r.connect.horizontal)),
    ("connectVertical", Switch(|r| &mut r.connect.vertical)),
    ("connectDiagonal", Switch(|r| &mut r.connect.diagonal)),
    ("connectValue", Other(|d, v| v.verdict().map(|verdict| d.definition.rules.connect.verdict = verdict))),

    ("boardStyle", Other(look::board_style)),
    ("riverRank", Other(look::river_rank)),
    ("pieceStyle", Other(look::piece_style)),
    ("localNames", Other(look::local_names)),
    ("pieceCharacters", Other(look::piece_characters)),
];

/// The keys whose list of pieces may be `*`, for all of them.
pub(super) const TAKE_ALL_PIECES: [&str; 4] =
    ["flagPiece", "extinctionPieceTypes", "connectPieceTypes", "mustDropType"];

/// Keys for rules that the engine lacks: pieces that flip or enclose others. A variant in which one
/// is switched on is refused.
pub(super) const UNSUPPORTED: &str = "flipEnclosedPieces enclosingDrop dropOnTop";

/// Whether an unsupported key that is switched on makes a difference under these rules.
pub(super) fn changes_play(key: &str, rules: &Rules) -> bool {
    key == "flipEnclosedPieces" || rules.drops.allowed
}

/// Keys that tune an engine or its display, or that refine a rule that is not supported.
pub(super) const IGNORED: &str = "variantTemplate pieceToCharTable pocketSize pieceValueMg \
    pieceValueEg nnueAlias enclosingDropStart";

impl Action {
    /// The endings that the key's name may have, each with the sides that it then covers.
    pub fn forms(self) -> impl Iterator<Item = (&'static str, &'static [Side])> {
        let sides = match self {
            Squares(sides, _) | Pieces(sides, _) => sides,
            SidedSwitch(_) => Either,
            _ => Fixed(&Side::BOTH),
        };
        let bare = match sides {
            Fixed(sides) => Some(("", sides)),
            Either => Some(("", &Side::BOTH[..])),
            Each => None,
        };
        let sided = [("White", &[Side::White][..]), ("Black", &[Side::Black][..])];
        bare.into_iter().chain(sided.into_iter().filter(move |_| matches!(sides, Either | Each)))
    }
}

fn san_letters(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    for (slot, letter) in value.pairs(&draft.definition.pieces)? {
        let letter = letter.letter()?;
        draft.definition.pieces.entry(slot).and_modify(|rule| rule.san_letter = letter);
    }
    Ok(())
}

fn wrap(draft: &mut Draft, change: impl Fn(Wrap) -> Wrap) {
    let wrap = &mut draft.definition.rules.size.wrap;
    *wrap = change(*wrap);
}

fn piece_names(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    for (slot, name) in value.pairs(&draft.definition.pieces)? {
        let name = name.name()?;
        draft
            .definition
            .pieces
            .entry(slot)
            .and_modify(|rule| (rule.name, rule.labels[0].name) = (name, None));
    }
    Ok(())
}

fn king_leap(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    let leaps = Piece::from_betza(if value.is_off() { "" } else { value.0 })?;
    let is_two_away =
        |step: &Step| (step.gait(), step.range(), step.offset().span()) == (Gait::Leap, Some(1), 2);
    if !leaps.moves().iter().all(is_two_away)
        || leaps.captures().iter().any(|it| !leaps.moves().contains(it))
    {
        return Err(Error::invalid("a king leaps to a free square two steps away")
            .with_help("write some of D, N and A, as in DNA or fhN"));
    }
    draft.definition.rules.king_leaps = leaps.moves().iter().map(|step| step.offset()).collect();
    Ok(())
}

fn promotion_rank(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    for side in Side::BOTH {
        let zone = draft.definition.rules.size.zone(side, value.rank()?..=MAX_SIDE);
        draft.definition.rules.regions[side as usize].promotion = zone;
    }
    Ok(())
}

fn double_step_ranks(draft: &mut Draft, first: usize, last: usize) -> Result<()> {
    draft.last_double_step_rank = last;
    for side in Side::BOTH {
        draft.definition.rules.regions[side as usize].double_step =
            draft.definition.rules.size.zone(side, first..=last);
    }
    Ok(())
}

fn pawn_types(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    let pawns = value.pieces(&draft.definition.pieces)?;
    for side in &mut draft.definition.lists.sides {
        (side.promoting, side.en_passant_capturers, side.clock_resetters) = (pawns, pawns, pawns);
    }
    Ok(())
}

fn promotion_limits(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    for (slot, limit) in value.pairs(&draft.definition.pieces)? {
        match limit.number()? {
            0 => draft.definition.promotion_limits.remove(&slot),
            limit => draft.definition.promotion_limits.insert(slot, limit),
        };
    }
    Ok(())
}

fn promoted_forms(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    let Definition { pieces, promoted_forms, .. } = &mut draft.definition;
    for (slot, form) in value.pairs(pieces)? {
        // What the old form was called says nothing of the new one.
        pieces.entry(slot).and_modify(|rule| rule.labels[1] = Label::default());
        match form.0 {
            "-" => promoted_forms.remove(&slot),
            _ => promoted_forms.insert(slot, form.piece(pieces)?),
        };
    }
    Ok(())
}

fn material_counting(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.tie_break = value.one_of(&[
        ("none", None),
        ("unweighted", Some(TieBreak::MorePieces)),
        ("whitedrawodds", Some(TieBreak::Side(Side::White))),
        ("blackdrawodds", Some(TieBreak::Side(Side::Black))),
        ("janggi", Some(TieBreak::JanggiPoints)),
    ])?;
    Ok(())
}

fn walling_rule(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.walling = value.one_or_none(&[
        ("static", Walling::Anywhere),
        ("duck", Walling::Duck),
        ("arrow", Walling::Arrow),
        ("past", Walling::Trail),
        ("edge", Walling::Edge),
    ])?;
    Ok(())
}

fn chasing_rule(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.perpetual_chase_loses = value.one_or_none(&[("axf", ())])?.is_some();
    Ok(())
}

fn counting_rule(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.counting = value.one_or_none(&[
        ("makruk", Counting::Makruk),
        ("cambodian", Counting::Cambodian),
        ("asean", Counting::Asean),
    ])?;
    Ok(())
}

fn castling_wins(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    let mut rights = 0;
    for letter in value.words().filter(|_| !value.is_off()).flat_map(str::chars) {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        rights |= 1
            << match letter {
                'K' | 'k' => Wing::Kingside.right(side),
                'Q' | 'q' => Wing::Queenside.right(side),
                _ => return Err(value.is_not("some of the castling rights KQkq")),
            };
    }
    draft.definition.rules.castling.winning_rights = rights;
    Ok(())
}

fn extinction_value(draft: &mut Draft, value: Value<'_>) -> Result<()> {
    draft.definition.rules.extinction.verdict =
        if value.is_off() { None } else { Some(value.verdict()?) };
    Ok(())
}
