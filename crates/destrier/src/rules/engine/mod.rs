//! The move generator, written once for bitboards of any width. `docs/engine.md` explains it.

// Each file imports only from those that stand before it here. The methods that they give `Engine`
// may call each other in either direction.
mod bitboard;

mod board_masks;
mod castle;
mod form_change;
mod reach;
mod scope;
mod sink;

mod listed;

mod piece_tables;
mod state;

mod attack_tables;
mod drop_tables;
mod groups;

mod tables;

mod attacks;

mod check;
mod chess_moves;
mod counting;
mod drops;
mod hands;
mod rare_moves;

mod generate;
mod pins;

mod gates;

mod side_effects;

mod play;
mod walls;

mod judge;

mod trial;

mod chase;
mod connection;
mod dispatch;
mod duties;
mod material;
mod tie_break;

mod goals;

mod legal;

mod ends;
mod key;
mod perft;
mod reasons;

use std::sync::Arc;

pub(super) use bitboard::Bitboard;
use bitboard::Wide;
pub(super) use ends::Past;
pub(super) use perft::LeafCounter;
use state::State;
use tables::Engine;

use super::ruleset::Ruleset;
use super::setup::Setup;
use crate::Result;

/// Each width is a copy of the engine, and WebAssembly is sent over a network. So it has only the
/// narrowest sets, which serve chess, and the widest, which serve everything else.
pub(super) const ALL_WIDTHS: bool = !cfg!(target_family = "wasm");

type Quad = Wide<4, 256>;
type Full = Wide<11, 704>;

/// An engine of the narrowest width that holds the board and the types of piece.
pub(super) enum AnyEngine {
    Word(Box<Engine<u64>>),
    Pair(Box<Engine<u128>>),
    Quad(Box<Engine<Quad>>),
    Full(Box<Engine<Full>>),
}

#[derive(Clone)]
// A plain tag is quicker to test than one that is hidden in the state's spare bits.
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "a chess position is cloned without allocating")]
pub(super) enum AnyState {
    Word(State<u64>),
    Pair(Box<State<u128>>),
    Quad(Box<State<Quad>>),
    Full(Box<State<Full>>),
}

impl AnyEngine {
    pub fn new(ruleset: &Arc<Ruleset>) -> Result<Self> {
        let has_few_types = ruleset.types.len() <= u64::MAX_TYPES;
        Ok(match ruleset.rules.size.squares() {
            ..=64 if has_few_types => Self::Word(Box::new(Engine::new(ruleset)?)),
            ..=128 if ALL_WIDTHS => Self::Pair(Box::new(Engine::new(ruleset)?)),
            ..=256 if ALL_WIDTHS => Self::Quad(Box::new(Engine::new(ruleset)?)),
            _ => Self::Full(Box::new(Engine::new(ruleset)?)),
        })
    }

    pub fn state(&self, setup: &Setup) -> AnyState {
        match self {
            Self::Word(engine) => AnyState::Word(engine.state(setup)),
            Self::Pair(engine) if ALL_WIDTHS => AnyState::Pair(Box::new(engine.state(setup))),
            Self::Quad(engine) if ALL_WIDTHS => AnyState::Quad(Box::new(engine.state(setup))),
            Self::Full(engine) => AnyState::Full(Box::new(engine.state(setup))),
            _ => unreachable!("no engine of a middle width is made"),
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
            (AnyEngine::Word($engine), AnyState::Word($state)) => $body,
            (AnyEngine::Pair($engine), AnyState::Pair($state)) if ALL_WIDTHS => $body,
            (AnyEngine::Quad($engine), AnyState::Quad($state)) if ALL_WIDTHS => $body,
            (AnyEngine::Full($engine), AnyState::Full($state)) => $body,
            _ => unreachable!("a state is as wide as the engine that made it"),
        }
    }};
}

pub(super) use with_engine;

#[cfg(test)]
mod tests;
