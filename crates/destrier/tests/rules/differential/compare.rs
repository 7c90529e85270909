//! One game against the oracle's answers.
//!
//! Each difference that is excused here is listed in `docs/variants.md`.

use std::cmp::Ordering;
use std::fmt::Display;

use destrier::notation::Notation;
use destrier::rules::{Ending, Game, Move, Outcome, PlacedPiece, Position};
use destrier::{ErrorKind, Side, Square};

use crate::{sorted, square};

const DRAW: &str = "1/2-1/2";

/// What Fairy-Stockfish says of one position.
struct Answer<'a> {
    fen: &'a str,
    moves: &'a str,
    /// The SAN of the game's next move.
    san: &'a str,
    /// The same in WXF.
    wxf: &'a str,
    is_check: bool,
    lacks_material: bool,
    /// The score if nobody claims anything, or `*`.
    result: &'a str,
    /// The score if a player claims what can be claimed, or `*`.
    claimed_result: &'a str,
}

impl<'a> Answer<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [fen, moves, san, wxf, check, lacks_material, result, claimed_result] = fields[..]
        else {
            return None;
        };
        let (is_check, lacks_material) = (check.parse().ok()?, lacks_material.parse().ok()?);
        Some(Self { fen, moves, san, wxf, is_check, lacks_material, result, claimed_result })
    }

    fn fen_fields(&self) -> Vec<&'a str> {
        self.fen.split(' ').collect()
    }

    /// What makes two positions the same for Fairy-Stockfish. It hashes each en passant square by
    /// its file, usable or not, so two on one file cancel. Gates and the marks of former pawns do not
    /// count, and nor does makruk's count.
    fn identity(&self, is_chess960: bool) -> (String, u32) {
        let mut fields = self.fen_fields();
        fields.truncate(fields.len() - 2);
        let files = fields.remove(3).bytes().filter(u8::is_ascii_lowercase);
        let mut rights = fields.remove(2).to_owned();
        rights.retain(|letter| is_chess960 || "KQkq".contains(letter));
        (
            fields.concat().replace('~', "") + &rights,
            files.fold(0, |odd, file| odd ^ 1 << (file - b'a')),
        )
    }
}

/// The first difference, if there is one.
type Comparison = Result<(), String>;

fn same<T: PartialEq + Display>(what: &str, ours: T, theirs: T) -> Comparison {
    if ours == theirs {
        Ok(())
    } else {
        Err(format!("{what}\n  ours:   {ours}\n  theirs: {theirs}"))
    }
}

/// Compares every ply of `game` with the lines that the oracle printed for it.
pub fn compare_game(game: &Game, lines: &str) -> Comparison {
    let answers: Vec<Answer> = lines.lines().map_while(Answer::read).collect();
    let mut replay = Game::from_position(game.start().clone());
    for ply in 0..=game.moves().len() {
        let (position, next) = (replay.position(), game.moves().get(ply).copied());
        let answer = answers.get(ply).ok_or_else(|| format!("no answer for {position}"))?;
        if parts_ways(&replay, answer) {
            break;
        }
        compare_position(position, answer)
            .and_then(|()| compare_result(&replay, &answers))
            .and_then(|()| next.map_or(Ok(()), |next| compare_texts(position, next, answer)))
            .map_err(|difference| format!("ply {ply}, {position}: {difference}"))?;
        if let Some(next) = next {
            replay.play_move(next).unwrap();
        }
    }
    Ok(())
}

/// Whether Fairy-Stockfish is known to go wrong here in a way that ends the comparison.
fn parts_ways(game: &Game, answer: &Answer) -> bool {
    let position = game.position();
    // They follow a chain to the right and upward only, so they play on after one that winds.
    let is_missed_chain = position.variant().name() == "gale"
        && game.outcome().is_some_and(|it| it.ending() == Ending::Connection)
        && answer.result == "*";
    // After a blast they test for check without the new stone, or a duck on the capturer's origin.
    let is_unseen_shield: fn(&Position, Move) -> bool = match position.variant().name() {
        "nuclear" => may_shield_with_stone,
        "atomicduck" => |_, it| it.wall() == Some(it.from()) && are_neighbours(it.from(), it.to()),
        _ => return is_missed_chain,
    };
    let lacks = |it: &Move| it.is_capture() && !answer.moves.contains(&position.uci(*it));
    position.legal_moves().into_iter().filter(lacks).any(|it| is_unseen_shield(position, it))
}

fn are_neighbours(a: Square, b: Square) -> bool {
    (a.x() - b.x()).abs().max((a.y() - b.y()).abs()) == 1
}

/// Whether `played` leaves a stone on a line from the mover's king, where it may be a shield.
fn may_shield_with_stone(position: &Position, played: Move) -> bool {
    let mut after = position.clone();
    after.play(played).unwrap();
    after.is_wall(played.to())
        && after.kings(played.side()).iter().any(|king| {
            let (dx, dy) = (king.x() - played.to().x(), king.y() - played.to().y());
            dx == 0 || dy == 0 || dx.abs() == dy.abs()
        })
}

/// A move in UCI as Fairy-Stockfish has it. Where a side either moves or places a wall, that writes
/// a wall on a1 for none.
pub fn their_uci(position: &Position, played: Move) -> String {
    let (uci, filler) = (position.uci(played), format!(",{}a1", played.to()));
    let has_filler = position.variant().name() == "atlantis" && played.wall().is_none();
    if has_filler { uci + &filler } else { uci }
}

fn compare_position(position: &Position, answer: &Answer) -> Comparison {
    let variant = position.variant();
    let moves_of =
        |it: &Position| sorted(it.legal_moves().into_iter().map(|found| their_uci(it, found)));
    let moves = moves_of(position);
    let read = Position::from_fen(variant, answer.fen).map_err(|error| error.to_string())?;
    let is_refused_for =
        |uci: &str, cause| read.parse_move(uci).is_err_and(|error| error.message().contains(cause));
    let is_overlooked = |uci: &str| {
        // They let a capture en passant leave the kings facing each other.
        (uci.ends_with(answer.fen_fields()[3]) && is_refused_for(uci, "face each other"))
            // They play a pawn's drop that mates, and give the loss for it.
            || (uci.contains('@') && !moves.contains(uci) && is_refused_for(uci, "may not give mate"))
    };
    let theirs = sorted(answer.moves.split_whitespace().filter(|uci| !is_overlooked(uci)));
    if moves != theirs {
        let only = |these: &str, those: &str| {
            sorted(these.split(' ').filter(|uci| !those.split(' ').any(|it| it == *uci)))
        };
        return same("moves that only one has", only(&moves, &theirs), only(&theirs, &moves))
            .and(same("moves", &moves, &theirs));
    }
    let fen = if variant.is_chess960() { position.shredder_fen() } else { position.fen() };
    let (ours, theirs) = comparable_fens(&fen, answer.fen);
    same("FEN", ours, theirs)?;
    let whole =
        Position::from_fen(variant, &position.full_fen()).map_err(|error| error.to_string())?;
    same("the position after reading our FEN", &whole, position)?;
    if !position.full_fen().contains("last") {
        same("the position after reading their FEN", &read, position)?;
    }
    // They call it check when the kings touch, though neither may capture if it would turn to stone.
    let is_kings_touch =
        variant.name() == "petrified" && !position.is_check() && kings_touch(position);
    same("check", position.is_check() || is_kings_touch, answer.is_check)
}

fn kings_touch(position: &Position) -> bool {
    let attackers = |king| position.attackers(king, !position.turn()).unwrap();
    let enemies = position.kings(!position.turn());
    position
        .kings(position.turn())
        .into_iter()
        .flat_map(attackers)
        .any(|it| enemies.contains(&it.square()))
}

/// Compares how `next` is written, and reads each form of it back.
fn compare_texts(position: &Position, next: Move, answer: &Answer) -> Comparison {
    let notations = [
        Notation::San,
        Notation::Uci,
        Notation::Usi,
        Notation::Iccs,
        Notation::Wxf,
        Notation::Chinese,
    ];
    for notation in notations.into_iter().filter(|it| it.check(position.variant()).is_ok()) {
        let text = position.write_move(next, notation).unwrap();
        let read = position.parse_move_in(&text, notation);
        same(&text, format!("{read:?}"), format!("{:?}", Ok::<Move, ()>(next)))?;
        if notation == Notation::Wxf
            && position.parse_move(answer.wxf) == Ok(next)
            && text != position.san(next)
        {
            same("WXF", text.as_str(), answer.wxf)?;
        } else if notation == Notation::Wxf && position.variant().name() == "xiangqi" {
            return Err(format!("{} is not read as {text}", answer.wxf));
        }
    }
    compare_san(position, next, answer)
}

fn compare_san(position: &Position, next: Move, answer: &Answer) -> Comparison {
    let san = position.san(next);
    let [(our_move, our_mark), (their_move, their_mark)] =
        [&san, answer.san].map(|san| san.split_at(san.trim_end_matches(['+', '#']).len()));

    // Fairy-Stockfish looks for rivals only among moves of the very same kind, so it can write two
    // moves alike: a capture en passant and another, or the drops of two promoted forms.
    let is_ambiguous = || match position.parse_move(their_move) {
        Ok(other) => other != next && other.to() == next.to(),
        Err(error) => error.kind() == ErrorKind::AmbiguousMove,
    };
    let without_filler =
        if next.wall().is_none() { their_move.trim_end_matches(",a1") } else { their_move };
    if our_move != without_filler && !is_ambiguous() {
        same("SAN", our_move, their_move)?;
    }

    // Whether there is a check is compared at the next ply, so the excuses below hide no wrong check.
    let mut after = position.clone();
    after.play(next).unwrap();
    let is_excused = match (after.is_check(), their_mark.is_empty()) {
        // They mark no check of a pseudo-royal piece.
        (true, true) => {
            let mut checked =
                after.checked_kings().into_iter().flat_map(|king| after.piece_at(king));
            !checked.any(|piece| is_royal(&after, piece)) || gives_missed_check(&after, next)
        }
        // They mark an attack on a king that stands outside the attacker's mobility region.
        (false, false) => aims_at_king(&after, next),
        _ => false,
    };
    same("SAN has a mark", !our_mark.is_empty(), after.is_check())?;
    if is_excused { Ok(()) } else { same("the mark in SAN", our_mark, their_mark) }
}

fn is_royal(position: &Position, piece: PlacedPiece) -> bool {
    position.variant()[piece.role()].is_royal()
}

/// Whether `played` gives only checks that Fairy-Stockfish can miss: by a king that hops, or over
/// the square that the checker has just left.
fn gives_missed_check(after: &Position, played: Move) -> bool {
    let (from, to) = (played.from(), played.to());
    let is_missed = |king: Square| {
        let is_over_origin = (to.x() + king.x(), to.y() + king.y()) == (2 * from.x(), 2 * from.y());
        let mut checkers = after.attackers(king, played.side()).unwrap().into_iter();
        checkers.all(|piece| is_royal(after, piece) || (piece.square() == to && is_over_origin))
    };
    after.is_check() && after.checked_kings().into_iter().all(is_missed)
}

/// Whether the piece that has just moved could capture the king if the board were otherwise empty
/// and had no mobility regions, taking every step to be a ride.
fn aims_at_king(after: &Position, played: Move) -> bool {
    let piece = after.variant()[played.promotion().unwrap_or(played.role())].piece();
    let forward = if played.side() == Side::White { 1 } else { -1 };
    after.kings(after.turn()).into_iter().any(|king| {
        let (dx, dy) = (king.x() - played.to().x(), king.y() - played.to().y());
        piece.captures().iter().map(|step| step.offset()).any(|step| {
            (1..26).any(|jumps| (jumps * step.dx, jumps * step.dy) == (forward * dx, forward * dy))
        })
    })
}

/// Compares the result of `game` as it stands. `answers` go on to the end of the whole game.
fn compare_result(game: &Game, answers: &[Answer]) -> Comparison {
    let (ply, variant, outcome) = (game.moves().len(), game.start().variant(), game.outcome());
    let (answer, ending) = (&answers[ply], outcome.map(Outcome::ending));
    let score = |outcome: Option<Outcome>| outcome.map_or("*", Outcome::score);
    let (claimed, unclaimed) = (score(outcome), score(outcome.filter(|o| !o.must_be_claimed())));

    // The two judge material differently, except in chess. But ours must be the only result
    // that is still possible: a draw, or the win of the side that has draw odds.
    if variant.name() != "chess" {
        if ending == Some(Ending::InsufficientMaterial) {
            let mut later = answers[ply..].iter().map(|later| later.claimed_result);
            let other = later.find(|result| !["*", DRAW, claimed].contains(result));
            return same("result after insufficient material", claimed, other.unwrap_or(claimed));
        }
        if answer.lacks_material && answer.result == DRAW {
            return Ok(());
        }
    }

    let ends_in_missed_check =
        || game.last_move().is_some_and(|last| gives_missed_check(game.position(), last));
    // A missed check makes a mate a stalemate.
    if ending == Some(Ending::Checkmate) && ends_in_missed_check() {
        return same("the game is over", true, answer.result != "*");
    }
    // Fairy-Stockfish has no draw without a claim after 75 moves or five repetitions.
    let is_overdue = matches!(ending, Some(Ending::SeventyFiveMoves | Ending::FivefoldRepetition));
    same("result", if is_overdue { "*" } else { unclaimed }, answer.result)?;
    // Nor does a fifth repetition come before their move limit.
    let is_first =
        ending == Some(Ending::FivefoldRepetition) && game.position().outcome().is_some();
    if is_first
        || claimed != answer.claimed_result
            && answer.result == "*"
            && claims_may_differ(game, answers)
    {
        return Ok(());
    }
    same("result if claimed", claimed, answer.claimed_result)
}

/// Whether a difference that the manual lists bears on what a player can claim here.
fn claims_may_differ(game: &Game, answers: &[Answer]) -> bool {
    use Ending::{FivefoldRepetition, PerpetualChase, PerpetualCheck, Repetition};
    let (ply, position) = (game.moves().len(), game.position());
    let answer = &answers[ply];
    let ending = game.outcome().map(Outcome::ending);
    let is_repetition =
        matches!(ending, Some(Repetition | FivefoldRepetition | PerpetualCheck | PerpetualChase));

    // Fairy-Stockfish has its own idea of the same position, and looks back only to the last move
    // that reset the halfmove clock. So it may count fewer repetitions, or more.
    // Where captured pieces go to a hand, it looks back all the way.
    let held = |it: &Position| Side::BOTH.map(|side| it.hand(side).len());
    let gains = game.positions().zip(game.positions().skip(1)).any(|(a, b)| held(&b) > held(&a));
    let reach = if gains { ply } else { position.halfmove_clock() as usize };
    let recent = &answers[ply.saturating_sub(reach)..=ply];
    let identity = |it: &Answer| it.identity(position.variant().is_chess960());
    let seen = recent.iter().filter(|earlier| identity(earlier) == identity(answer)).count();
    let counts_differ = match seen.cmp(&game.repetitions()) {
        Ordering::Less => is_repetition,
        Ordering::Equal => false,
        Ordering::Greater => answer.claimed_result != "*",
    };

    // They see no check of a pseudo-royal piece, so a perpetual one is a plain repetition.
    let mut kings = [Side::White, Side::Black].into_iter().flat_map(|side| position.kings(side));
    let is_unseen_perpetual = ending == Some(PerpetualCheck)
        && answer.claimed_result != "*"
        && !kings.any(|king| position.piece_at(king).is_some_and(|it| is_royal(position, it)));
    // Before the first move they see one that ended on a1, and count it toward a repetition of moves.
    let counts_phantom = position.variant().name() == "janggimodern"
        && ply == 8
        && game.moves()[1].from() == square("a1");
    counts_differ || counts_phantom || is_unseen_perpetual
}

/// Both FENs, without the en passant squares that cannot be used.
fn comparable_fens(ours: &str, theirs: &str) -> (String, String) {
    let (ours, mut theirs): (Vec<&str>, Vec<&str>) =
        (ours.split(' ').collect(), theirs.split(' ').collect());
    if theirs[3].starts_with(char::is_alphabetic) && (ours[3] == "-" || theirs[3].contains(ours[3]))
    {
        theirs[3] = ours[3];
    }
    (ours.join(" "), theirs.join(" "))
}
