//! Writes a piece as Betza that reads back the same.

use litemap::LiteMap;

use super::{ATOMS, bent, directions};
use crate::Offset;
use crate::piece::{Gait, Piece, Step};
use crate::sort::Sort;

/// What the steps of one term share, apart from their shape and directions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Manner {
    first_move: bool,
    /// `m` sorts before `c`, and both after a step that does both.
    only: Option<Use>,
    gait: Gait,
    range: Option<u32>,
    /// Whether a bent step's ride is its first leg.
    rides_first: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Move,
    Capture,
}

/// The steps that differ only in direction, by their manner and the shape of each leg.
type Groups = LiteMap<(Manner, Vec<(i64, i64)>), Vec<Step>>;

/// An atom, or several in brackets, with their modifiers.
struct Term {
    manner: Manner,
    directions: String,
    atoms: String,
}

pub(in crate::piece) fn write(piece: &Piece) -> String {
    let mut groups = Groups::new();
    let mut add = |step: Step, only| groups.entry(key(step, only)).or_default().push(step);
    for step in &piece.moves {
        add(*step, piece.captures.binary_search(step).is_err().then_some(Use::Move));
    }
    for step in piece.captures.iter().filter(|step| piece.moves.binary_search(step).is_err()) {
        add(*step, Some(Use::Capture));
    }
    let bent_terms = take_bent_terms(&mut groups);

    let mut terms: Vec<Term> = Vec::new();
    for ((manner, shapes), steps) in groups.into_iter().filter(|group| !group.1.is_empty()) {
        let directions = spell(steps.iter().map(|step| step.offset));
        let turns = matches!(manner.gait, Gait::Crooked | Gait::Circular);
        let whole_wazir = |term: &&mut Term| {
            term.manner == manner
                && term.directions.is_empty()
                && term.atoms == atom(Some((1, 0)), manner.range, false)
        };
        match terms.last_mut().filter(whole_wazir) {
            Some(wazir) if shapes[0] == (1, 1) && directions.is_empty() && !turns => {
                wazir.atoms = atom(None, manner.range, false);
            }
            _ => terms.push(Term {
                manner,
                directions,
                atoms: atom(Some(shapes[0]), manner.range, turns),
            }),
        }
    }
    terms.extend(bent_terms);
    // Bare atoms go first: after a term with the same letter, one would read as a doubled letter.
    terms.order_by_key(|term| !term.modifiers(false).is_empty());

    let captures = |term: &Term| term.manner.only != Some(Use::Move);
    let en_passant = terms.iter().position(captures).filter(|_| piece.en_passant);
    let written =
        terms.iter().enumerate().map(|(i, t)| t.modifiers(en_passant == Some(i)) + &t.atoms);
    written.collect()
}

fn key(step: Step, only: Option<Use>) -> (Manner, Vec<(i64, i64)>) {
    let Step { first_move, gait, range, .. } = step;
    let rides_first = gait == Gait::Bent && step.after().next().is_some();
    let jumps = if gait == Gait::Bent { step.jumps() } else { vec![step.offset] };
    let shapes = jumps.into_iter().map(Offset::shape).collect();
    (Manner { first_move, only, gait, range, rides_first }, shapes)
}

/// Takes the bent steps out of `groups`, along with the shorter steps that a `?` stands for.
fn take_bent_terms(groups: &mut Groups) -> Vec<Term> {
    let (all, mut terms) = (groups.clone(), Vec::new());
    let mut bent: Vec<_> = all.keys().filter(|key| key.0.gait == Gait::Bent).collect();
    bent.order_by_key(|key| std::cmp::Reverse(key.1.len()));
    for group @ &(manner, ref shapes) in bent {
        let Some(steps) = groups.remove(group).filter(|steps| !steps.is_empty()) else { continue };
        let ride = if manner.rides_first { 0 } else { shapes.len() - 1 };
        let mut atoms = "[".to_owned();
        for (leg, &shape) in shapes.iter().enumerate() {
            atoms += &atom(Some(shape), if leg == ride { manner.range } else { Some(1) }, false);
            if leg + 1 == shapes.len() {
                break;
            }
            let range = if manner.rides_first { manner.range } else { Some(1) };
            let stopping = |step: &Step| {
                let mut shorter = Step::bent(&step.jumps()[..=leg], manner.rides_first, range);
                shorter.first_move = manner.first_move;
                (key(shorter, manner.only), shorter)
            };
            let stops: Vec<_> = steps.iter().map(stopping).collect();
            let may_stop =
                stops.iter().all(|(key, stop)| all.get(key).is_some_and(|it| it.contains(stop)));
            atoms.push(if may_stop { '?' } else { '-' });
            for (key, stop) in stops.into_iter().filter(|_| may_stop) {
                groups.entry(key).and_modify(|steps| steps.retain(|&step| step != stop));
            }
        }
        let directions = spell(steps.iter().map(|step| bent::heading(&step.jumps())));
        terms.push(Term { manner, directions, atoms: atoms + "]" });
    }
    terms
}

/// The direction modifiers that select `leaps`, which have one shape.
fn spell(leaps: impl Iterator<Item = Offset>) -> String {
    let mut leaps: Vec<Offset> = leaps.collect();
    leaps.order();
    leaps.dedup();
    directions::spell(&leaps)
}

impl Term {
    fn modifiers(&self, en_passant: bool) -> String {
        let Manner { first_move, only, gait, .. } = self.manner;
        let only = match only {
            Some(Use::Move) => "m",
            Some(Use::Capture) => "c",
            None if first_move => "mc",
            None => "",
        };
        let gait = String::from_iter(gait.letter());
        let flag = |letter, set| if set { letter } else { "" };
        [flag("i", first_move), &self.directions, only, flag("e", en_passant), &gait].concat()
    }
}

/// An atom with its range. The shape is `None` for `K` and `Q`. After `q` or `z` it `always_rides`.
fn atom(shape: Option<(i64, i64)>, range: Option<u32>, always_rides: bool) -> String {
    let (name, rides) = match (shape, range == Some(1)) {
        (None, true) => ("K".to_owned(), false),
        (None, false) => ("Q".to_owned(), true),
        (Some((1, 0)), false) => ("R".to_owned(), true),
        (Some((1, 1)), false) => ("B".to_owned(), true),
        (Some((p, q)), _) => match ATOMS.iter().find(|atom| atom.1 == (p, q)) {
            Some((letter, _)) => (letter.to_string(), false),
            None => (format!("({p},{q})"), false),
        },
    };
    match range {
        Some(1) => name,
        Some(range) => format!("{name}{range}"),
        None if rides || always_rides => name,
        None if name.len() == 1 => name.repeat(2),
        None => name + "0",
    }
}
