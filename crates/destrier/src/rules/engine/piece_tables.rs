//! Where one side's piece of one type goes from each square.

use std::sync::OnceLock;

use super::bitboard::Bitboard;
use super::board_masks::{BoardMasks, BySquare};
use super::form_change::FormChange;
use super::listed::{ForEachSquare, WindingMoves};
use super::reach::{Line, Reach};
use crate::Offset;
use crate::piece::{Hurdle, Way};
use crate::rules::board_size::{BoardSize, Region};
use crate::rules::cell::{Cell, TypeId};
use crate::rules::definition::Nature;
use crate::rules::movement::Movement;
use crate::rules::moves::Move;
use crate::rules::ruleset::Ruleset;

/// The lines along which a piece rides or hops in one pair of directions.
struct LineTable<B: Bitboard> {
    hurdle: Option<Hurdle>,
    uses: Reach<B>,
    lines: BySquare<B, Line<B>>,
}

/// Targets that are reached if some squares on the way are empty, as with xiangqi's horse.
struct LameMoves<B> {
    must_be_empty: B,
    reach: Reach<B>,
}

/// Which table a path goes into.
#[derive(PartialEq, Eq)]
enum Shape {
    Leap,
    Line,
    /// A ride or a hop that a bend or a joined edge breaks into several rays.
    Winding,
    /// Any other path. Each of its ways is listed with the squares that it needs empty.
    Lame,
}

impl Shape {
    fn of(movement: &Movement, size: BoardSize) -> Self {
        let path = &movement.path;
        // The rank counts for more in a square's number than the file does.
        let is_joined =
            if path.jump.dy != 0 { size.wrap.joins_ranks() } else { size.wrap.joins_files() };
        if path.as_leap().is_some() {
            Self::Leap
        } else if movement.landings.is_some() {
            // A ray would not show the squares that may be passed but not landed on.
            if path.hops() { Self::Winding } else { Self::Lame }
        } else if path.is_straight() && !is_joined {
            Self::Line
        } else if path.legs.is_empty() && path.tail().is_empty() {
            Self::Winding
        } else {
            Self::Lame
        }
    }
}

/// Everywhere that a piece can get to from one square, in any number of moves, if nothing stops it.
#[derive(Clone, Copy)]
pub(super) struct Territory<B> {
    pub stands_on: B,
    pub attacks: B,
}

pub(super) struct PieceTables<B: Bitboard> {
    pub movements: Vec<Movement>,
    pub template: Move,
    leaps: BySquare<B, Reach<B>>,
    line_tables: Vec<LineTable<B>>,
    lame: ForEachSquare<LameMoves<B>>,
    winding: Option<Box<WindingMoves<B>>>,
    /// Whether its winding moves are just those of a rook round its rank, as on a cylinder.
    pub rides_round_rank: bool,
    /// For each target, the squares from which the piece might get there.
    pub sources: BySquare<B, B>,
    /// Where it may land.
    pub region: B,
    /// Where it may not land unpromoted.
    pub dead_ends: B,
    /// A move to or from these squares may be a promotion or a double step, or end in a dead end.
    pub special_targets: B,
    pub special_origins: B,
    /// What it may become as a pawn, if it promotes so.
    pub promotions: Option<Vec<TypeId>>,
    pub form_changes: Vec<FormChange<B>>,
    pub is_janggi_cannon: bool,
    /// The targets of its quiet moves on an empty board, without first moves. Only pieces that have
    /// a first move or reset the clock need this.
    ordinary_targets: Option<BySquare<B, B>>,
    /// By square. Only endgames need these, so each is worked out on first use.
    territories: Vec<OnceLock<Territory<B>>>,
}

impl<B: Bitboard> PieceTables<B> {
    /// About how many bitboards a movement adds to the tables for each square.
    pub fn bitboards_per_square(movement: &Movement, size: BoardSize) -> usize {
        let (path, ways) = (&movement.path, movement.path.range as usize);
        let side = |side: usize, is_joined: bool| if is_joined { side } else { 1 };
        // An attack is kept once for each place along an axis that wraps.
        let places =
            side(size.files, size.wrap.joins_files()) * side(size.ranks, size.wrap.joins_ranks());
        let laps =
            ways * size.periods().shortest(path.jump).span() as usize / size.files.min(size.ranks);
        let moves = match Shape::of(movement, size) {
            Shape::Leap => 0,
            Shape::Line => 2,
            Shape::Winding if !path.hops() => 5 * ways.min(1 + 2 * laps),
            Shape::Winding | Shape::Lame => 3 * ways,
        };
        moves + 4 * ways * places / size.squares()
    }

    pub fn new(
        ruleset: &Ruleset,
        board: &BoardMasks<B>,
        piece: Cell,
        movements: Vec<Movement>,
    ) -> Self {
        let (id, side) = (piece.piece_type(), piece.side());
        let (piece_type, lists) = (&ruleset[id], ruleset.lists.side(side));
        let targets = |movement: &Movement, from: usize| {
            B::of(movement.ways_from(board.size, board.places[from]).map(|(_, to)| to))
        };
        let shaped = |shape: Shape| -> Vec<&Movement> {
            movements.iter().filter(|it| Shape::of(it, board.size) == shape).collect()
        };
        let leaping = shaped(Shape::Leap);
        let leaps = |from| {
            let mut reach = Reach::NONE;
            for leap in &leaping {
                reach.add(Reach::uses_of(leap), targets(leap, from));
            }
            reach
        };
        let quiet = || movements.iter().filter(|movement| movement.moves);
        let ordinary = || quiet().filter(|movement| !movement.is_first_move);
        // A soldier's steps count from every square here, since it keeps them once it has them.
        let ordinary_targets = |from: usize| {
            ordinary().fold(B::EMPTY, |all, it| {
                let ways = it.ways_on_board(board.size, board.places[from]).map(|(_, to)| to);
                all | if it.landings.is_some() { targets(it, from) } else { B::of(ways) }
            })
        };
        let first_move_origins = quiet()
            .filter(|movement| movement.is_first_move)
            .fold(B::EMPTY, |all, movement| all | board.set(&movement.origins));
        let can_leave = |from: usize| {
            // A hopper is not at a dead end while there is room for its hurdle.
            let has_room =
                |it: &Movement| board.size.beside(board.places[from], it.path.jump).is_some();
            ordinary_targets(from).any() || ordinary().any(|it| it.path.hops() && has_room(it))
        };
        let dead_ends =
            board.squares_where(|from| ruleset.rules.dead_ends_illegal && !can_leave(from));
        let promotions: Option<Vec<TypeId>> = lists.promoting.has(id).then(|| {
            ruleset.type_ids().rev().filter(|&choice| lists.promotions.has(choice)).collect()
        });
        let zone = board.set(&ruleset.rules.regions(side).promotion);
        let template = Move::template(board.size, piece, piece_type.role);
        let form_changes = FormChange::all(ruleset, template, zone);
        let promotes_on_arrival = promotions.is_some() && !ruleset.promotes_in_place(id);
        Self {
            template,
            leaps: BySquare::new(board.size, leaps),
            line_tables: line_tables(board, shaped(Shape::Line)),
            lame: lame_moves(board, &shaped(Shape::Lame)),
            winding: WindingMoves::new(board, &shaped(Shape::Winding)).map(Box::new),
            rides_round_rank: is_ride_round_rank(&shaped(Shape::Winding), board.size),
            sources: sources(board, &movements),
            region: board.set(piece_type.mobility[side as usize].as_ref().unwrap_or(&Region::ALL)),
            dead_ends,
            special_targets: dead_ends
                | (zone & B::full_if(promotes_on_arrival || !form_changes.is_empty())),
            special_origins: first_move_origins
                | form_changes.first().map_or(B::EMPTY, |it| it.origins),
            promotions,
            form_changes,
            is_janggi_cannon: piece_type.rule.nature == Nature::JanggiCannon,
            ordinary_targets: (first_move_origins.any() || lists.clock_resetters.has(id))
                .then(|| BySquare::new(board.size, ordinary_targets)),
            territories: vec![OnceLock::new(); board.places.len()],
            movements,
        }
    }

    /// Where the piece goes from `from` among `occupied`, before its region is applied.
    #[inline(always)]
    pub fn reach(&self, from: usize, occupied: B) -> Reach<B> {
        let mut reach = self.leaps[from];
        for table in &self.line_tables {
            reach.add(table.uses, table.lines[from].ride_or_hop(table.hurdle, occupied));
        }
        for lame in self.lame.at(from) {
            reach.add(lame.reach, B::full_if(!(lame.must_be_empty & occupied).any()));
        }
        if let Some(winding) = &self.winding {
            reach.add(winding.reach(from, occupied), B::FULL);
        }
        reach
    }

    /// All that the piece could reach from `from` if the other pieces stood just right, and no less.
    pub fn widest_reach(&self, from: usize) -> Reach<B> {
        let mut reach = self.leaps[from];
        for table in &self.line_tables {
            reach.add(table.uses, table.lines[from].slide(B::EMPTY));
        }
        for lame in self.lame.at(from) {
            reach.add(lame.reach, B::FULL);
        }
        if let Some(winding) = &self.winding {
            reach.add(winding.widest_reach(from), B::FULL);
        }
        Reach { moves: reach.moves & self.region, captures: reach.captures & self.region }
    }

    pub fn territory(&self, from: usize) -> Territory<B> {
        *self.territories[from].get_or_init(|| {
            let mut found = Territory { stands_on: B::bit(from), attacks: B::EMPTY };
            let mut unexplored = found.stands_on;
            while unexplored.any() {
                let reach = self.widest_reach(unexplored.pop());
                unexplored |= (reach.moves | reach.captures) & !found.stands_on;
                found.stands_on |= unexplored;
                found.attacks |= reach.captures;
            }
            found
        })
    }

    /// Where a quiet move that is not a first move can lead from `from`, or more.
    #[inline(always)]
    pub fn ordinary_targets(&self, from: usize) -> B {
        self.ordinary_targets.as_ref().map_or(B::FULL, |targets| targets[from])
    }

    /// Whether it only leaps and rides, and captures just as it moves.
    pub fn is_simple(&self, board: &BoardMasks<B>) -> bool {
        let captures_as_it_moves = |reach: Reach<B>| reach.moves == reach.captures;
        let is_ride =
            |table: &LineTable<B>| table.hurdle.is_none() && captures_as_it_moves(table.uses);
        self.lame.is_empty()
            && !self.is_janggi_cannon
            && (self.winding.is_none() || self.rides_round_rank)
            && self.line_tables.iter().all(is_ride)
            && (!self.rides() || self.region.count() == board.places.len())
            && (0..board.places.len()).all(|from| captures_as_it_moves(self.leaps[from]))
    }

    /// The squares from which it may change form, promote or reach a dead end.
    pub fn promotes_from(&self, board: &BoardMasks<B>) -> B {
        let leaving = self.form_changes.first().map_or(B::EMPTY, |change| change.origins);
        let arrives = |from| {
            let reach = self.widest_reach(from);
            ((reach.moves | reach.captures) & self.special_targets).any()
        };
        if self.special_targets.any() { leaving | board.squares_where(arrives) } else { leaving }
    }

    /// Whether a simple piece does more than leap.
    pub fn rides(&self) -> bool {
        self.rides_round_rank || !self.line_tables.is_empty()
    }

    pub fn line_count(&self) -> usize {
        self.line_tables.len()
    }

    /// Where a simple piece leaps.
    pub fn leaps(&self, from: usize) -> B {
        self.leaps[from].moves & self.region
    }

    /// Two lines of a simple piece, from number `first` on.
    pub fn two_lines(&self, from: usize, first: usize) -> [Line<B>; 2] {
        [first, first + 1].map(|number| {
            self.line_tables.get(number).map_or(Line::NONE, |table| table.lines[from])
        })
    }
}

fn is_ride_round_rank(movements: &[&Movement], size: BoardSize) -> bool {
    let rides_round = |it: &&Movement, dx| {
        (it.path.jump, it.origins) == (Offset::new(dx, 0), Region::ALL)
            && it.moves
            && it.captures
            && it.path.goes_round(size.periods())
    };
    matches!(movements, [a, b] if rides_round(a, -1) && rides_round(b, 1) || rides_round(a, 1) && rides_round(b, -1))
}

fn sources<B: Bitboard>(board: &BoardMasks<B>, movements: &[Movement]) -> BySquare<B, B> {
    BySquare::new(board.size, |to| {
        let mut sources = B::EMPTY;
        for movement in movements {
            let back = |way: Way<'_>| board.size.beside(board.places[to], way.landing().reversed());
            let starts = movement.path.ways().map(back);
            sources |=
                B::of(starts.take_while(|it| it.is_some() || movement.path.strays()).flatten());
        }
        sources
    })
}

/// Pairs each ride or hop with its opposite, where the piece has that too.
fn line_tables<B: Bitboard>(
    board: &BoardMasks<B>,
    mut waiting: Vec<&Movement>,
) -> Vec<LineTable<B>> {
    let size = board.size;
    // The longest way from a square passes all the others' squares.
    let ray = |movement: Option<&Movement>, from: usize| {
        let place = board.places[from];
        let Some((way, to)) = movement.and_then(|m| m.ways_from(size, place).last()) else {
            return B::EMPTY;
        };
        board.passed(from, way) | B::bit(to)
    };
    let mut tables = Vec::new();
    while let Some(movement) = waiting.pop() {
        let manner = |m: &Movement| (m.path.hurdle, m.moves, m.captures);
        let opposite = waiting.iter().position(|other| {
            manner(other) == manner(movement) && other.path.jump == movement.path.jump.reversed()
        });
        let (mut up, mut down) = (Some(movement), opposite.map(|at| waiting.remove(at)));
        let Offset { dx, dy } = movement.path.jump;
        if (dy, dx) < (0, 0) {
            (up, down) = (down, up);
        }
        tables.push(LineTable {
            hurdle: movement.path.hurdle,
            uses: Reach::uses_of(movement),
            lines: BySquare::new(size, |from| Line { up: ray(up, from), down: ray(down, from) }),
        });
    }
    tables
}

/// Each square's lame moves, with those that need the same squares together.
fn lame_moves<B: Bitboard>(
    board: &BoardMasks<B>,
    movements: &[&Movement],
) -> ForEachSquare<LameMoves<B>> {
    ForEachSquare::new(board, |from| {
        let mut all = Vec::<LameMoves<B>>::new();
        for movement in movements {
            for (way, to) in movement.ways_from(board.size, board.places[from]) {
                let must_be_empty = board.passed(from, way);
                let known = all.iter().position(|lame| lame.must_be_empty == must_be_empty);
                let at = known.unwrap_or(all.len());
                all.extend(
                    known.is_none().then_some(LameMoves { must_be_empty, reach: Reach::NONE }),
                );
                all[at].reach.add(Reach::uses_of(movement), B::bit(to));
            }
        }
        all
    })
}
