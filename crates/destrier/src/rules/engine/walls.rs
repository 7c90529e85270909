//! The walls that moves place: the duck, an amazon's arrow and their kin.

use super::bitboard::Bitboard;
use super::generate::move_sets;
use super::scope::Scope;
use super::sink::Sink;
use super::state::State;
use super::tables::Engine;
use crate::Offset;
use crate::processor::multiversioned;
use crate::rules::moves::Move;
use crate::rules::settings::Walling;

multiversioned!(
    /// Gives the moves in `scope` that leave `king` safe, each with every wall that it may place.
    pub(super) fn generate_with_walls<B: Bitboard, S: Sink>(
        engine: &Engine<B>,
        state: &State<B>,
        scope: Scope<B>,
        (walling, king): (Walling, Option<usize>),
        sink: &mut S,
    ) {
        let region = engine.wall_region(state, scope, walling);
        let walls = |bare| region & engine.room_for_wall(state, bare, walling);
        if engine.ruleset.rules.wall_or_move {
            move_sets(engine, state, scope, king, &mut |set| sink.take(set));
            let is_check =
                king.is_some_and(|king| !engine.is_safe(state, king, scope.side, state.occupied()));
            if let Some(pass) = engine.pass(state, &scope).filter(|_| !is_check) {
                sink.walled(pass, walls(pass));
            }
        } else {
            move_sets(engine, state, scope, king, &mut |set| {
                set.into_iter().for_each(|bare| sink.walled(bare, walls(bare)));
            });
        }
    }
);

impl<B: Bitboard> Engine<B> {
    /// Where the side may place a wall, whichever piece moves.
    #[inline(always)]
    fn wall_region(&self, state: &State<B>, scope: Scope<B>, walling: Walling) -> B {
        let region = self.side(scope.side).wall_region;
        if walling != Walling::Edge {
            return region;
        }
        let (size, places) = (self.board.size, &self.board.places);
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(Offset::from);
        B::of(region.squares().filter(|&square| {
            steps
                .iter()
                .any(|&by| size.beside(places[square], by).is_none_or(|it| state.walls.has(it)))
        }))
    }

    /// The squares that are empty after `bare`, and that its wall can get to. The duck's own square
    /// is not among them, so it has to move.
    #[inline(always)]
    fn room_for_wall(&self, state: &State<B>, bare: Move, walling: Walling) -> B {
        let (from, to) = (bare.origin(), bare.target());
        let (start, end) = bare.rook_move().unwrap_or((state.info.victim(bare), to));
        let occupied =
            (state.occupied() & !(B::bit(from) | B::bit(start))) | B::bit(to) | B::bit(end);
        !occupied
            & match walling {
                Walling::Arrow => self.piece(bare.piece()).reach(to, occupied).moves,
                Walling::Trail => B::bit(from),
                Walling::Anywhere | Walling::Duck | Walling::Edge => B::FULL,
            }
    }
}
