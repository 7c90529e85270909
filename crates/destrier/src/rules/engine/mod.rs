//! The move generator, written once for bit sets of any width. `docs/engine.md` explains it.

mod attacks;
mod bits;
mod ends;
mod generate;
mod layout;
mod mover;
mod plan;
mod play;
mod sink;
mod special;
mod state;
mod trial;
mod walk;

use std::sync::Arc;

use attacks::Threats;
pub(super) use bits::Bits;
use bits::Wide;
pub(crate) use generate::Pattern;
use layout::Layout;
use mover::Mover;
use plan::Plan;
pub(crate) use play::Undo;
pub(crate) use sink::Found;
use state::State;
pub(crate) use state::{Cell, Kinds, MAX_KINDS, Meta};
pub(super) use walk::Walk;

use super::definition::{Nature, Slots};
use super::stride::Stride;
use super::{Army, PieceType, Setup};
use crate::{Error, Result, Side};

/// The most memory that one variant's tables may take.
const MAX_TABLE_BYTES: usize = 512 << 20;

/// One variant's tables.
pub(super) struct Engine<B: Bits> {
    army: Arc<Army>,
    layout: Layout<B>,
    /// By the code of a cell.
    movers: Vec<Mover<B>>,
    threats: Threats<B>,
    sides: [SideTables<B>; 2],
    royal: Kinds,
    /// Each group of kinds that can die out.
    endangered: Vec<Kinds>,
    has_sudden_ends: bool,
    /// Whether a move can do more than shift pieces: set off a blast, or use up a check.
    has_aftermath: bool,
    /// Whether moves must be played to see if they are legal.
    needs_trial: bool,
}

struct SideTables<B: Bits> {
    plan: Plan<B>,
    promotion_region: B,
    en_passant_region: B,
    en_passant_capturers: Kinds,
    flag_region: B,
    flag_pieces: Kinds,
}

impl<B: Bits> Engine<B> {
    fn new(army: &Arc<Army>) -> Result<Self> {
        let (rules, kinds) = (&army.rules, army.types.len());
        let cells = || (0..2 * kinds).map(Cell::from_code);
        let strides: Vec<Vec<Stride>> =
            cells().map(|cell| Stride::all(rules, army.type_in(cell), cell.side())).collect();
        let sets: usize = strides.iter().flatten().map(Mover::<B>::sets_per_square).sum();
        if (sets * size_of::<B>()).saturating_mul(size_of::<B::Cells>()) > MAX_TABLE_BYTES {
            return Err(Error::limit("the pieces' tables are past the limit of 512 MiB")
                .with_help("give the pieces fewer directions to ride in, or use a smaller board"));
        }
        let layout = Layout::new(rules.grid);
        let movers: Vec<Mover<B>> =
            cells().map(|cell| Mover::new(army, &layout, cell, &strides[cell.code()])).collect();
        let royal = army.kinds_where(PieceType::is_royal);
        let crowns = |mover: &Mover<B>| mover.becomes().any(|cell| royal.has(cell.kind()));
        let side_tables = |side| {
            let own = rules.side(side);
            SideTables {
                plan: Plan::new(&layout, &movers, &strides, side, royal),
                promotion_region: layout.set(&own.promotion_region),
                en_passant_region: layout.set(&own.en_passant_region),
                en_passant_capturers: army.kinds_where(|kind| {
                    kind.rule.nature == Nature::Pawn || own.en_passant_capturers.has(kind.slot)
                }),
                flag_region: layout.set(&own.flag_region),
                flag_pieces: army.kinds_in(own.flag_pieces),
            }
        };
        Ok(Self {
            army: Arc::clone(army),
            threats: Threats::new(rules, &layout, &movers, &strides),
            sides: Side::BOTH.map(side_tables),
            royal,
            endangered: rules
                .extinction
                .pieces
                .iter()
                .map(|s| army.kinds_in(Slots::of(s)))
                .collect(),
            has_sudden_ends: rules.has_sudden_ends(),
            has_aftermath: rules.blast || rules.counts_checks,
            needs_trial: rules.must_capture
                || !rules.checks_allowed
                || rules.checked_king_stays
                || rules.extinction.pseudo_royal
                || rules.mutually_immune != Slots::NONE
                || movers.iter().any(crowns),
            layout,
            movers,
        })
    }

    #[inline(always)]
    fn mover(&self, cell: Cell) -> &Mover<B> {
        &self.movers[cell.code()]
    }
}

/// On the web, the size of the code matters more than its speed, so only the widest sets are built.
pub(super) const ALL_WIDTHS: bool = !cfg!(target_family = "wasm");

type Quad = Wide<4, 256>;
type Full = Wide<11, 704>;

/// An engine of the narrowest width that holds the board.
pub(super) enum AnyEngine {
    Word(Box<Engine<u64>>),
    Pair(Box<Engine<u128>>),
    Quad(Box<Engine<Quad>>),
    Full(Box<Engine<Full>>),
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "boards of common sizes clone without allocating")]
pub(super) enum AnyState {
    Word(State<u64>),
    Pair(State<u128>),
    Quad(Box<State<Quad>>),
    Full(Box<State<Full>>),
}

impl AnyEngine {
    pub fn new(army: &Arc<Army>) -> Result<Self> {
        Ok(match army.rules.grid.squares() {
            ..=64 if ALL_WIDTHS => Self::Word(Box::new(Engine::new(army)?)),
            65..=128 if ALL_WIDTHS => Self::Pair(Box::new(Engine::new(army)?)),
            129..=256 if ALL_WIDTHS => Self::Quad(Box::new(Engine::new(army)?)),
            _ => Self::Full(Box::new(Engine::new(army)?)),
        })
    }

    pub fn state(&self, setup: &Setup) -> AnyState {
        match self {
            Self::Word(engine) if ALL_WIDTHS => {
                AnyState::Word(State::new(&engine.army.rules, setup))
            }
            Self::Pair(engine) if ALL_WIDTHS => {
                AnyState::Pair(State::new(&engine.army.rules, setup))
            }
            Self::Quad(engine) if ALL_WIDTHS => {
                AnyState::Quad(Box::new(State::new(&engine.army.rules, setup)))
            }
            Self::Full(engine) => AnyState::Full(Box::new(State::new(&engine.army.rules, setup))),
            _ => unreachable!("no narrow engine is made"),
        }
    }
}

/// Evaluates `$body` with a position's engine and state, at their width.
macro_rules! with_engine {
    (&mut $position:expr, |$engine:ident, $state:ident| $body:expr) => {
        with_engine!(@ $position.variant.engine(), &mut $position.state, $engine, $state, $body)
    };
    (&$position:expr, |$engine:ident, $state:ident| $body:expr) => {
        with_engine!(@ $position.variant.engine(), &$position.state, $engine, $state, $body)
    };
    (@ $any_engine:expr, $any_state:expr, $engine:ident, $state:ident, $body:expr) => {{
        use $crate::rules::engine::{ALL_WIDTHS, AnyEngine, AnyState};
        match ($any_engine, $any_state) {
            (AnyEngine::Word($engine), AnyState::Word($state)) if ALL_WIDTHS => $body,
            (AnyEngine::Pair($engine), AnyState::Pair($state)) if ALL_WIDTHS => $body,
            (AnyEngine::Quad($engine), AnyState::Quad($state)) if ALL_WIDTHS => $body,
            (AnyEngine::Full($engine), AnyState::Full($state)) => $body,
            _ => unreachable!("a state is as wide as the engine that made it"),
        }
    }};
}

pub(super) use with_engine;
