//! The squares between those that have had their turn and those that nothing has touched yet.

use super::question::Question;
use super::state::{SLOTS, Slots, State};
use super::turn::{Need, Turn};

/// The vertices that have met a neighbour in its turn, and still wait for their own.
pub(super) struct Frontier<'a> {
    question: &'a Question<'a>,
    members: Vec<Member>,
    /// Whether each vertex is, or has been, on the frontier.
    met: Vec<bool>,
    unmet: usize,
}

struct Member {
    vertex: u32,
    slot: u32,
    /// How many of its moves, out and in, are still undecided.
    undecided: [usize; 2],
}

impl<'a> Frontier<'a> {
    /// The frontier and its one state before the first turn.
    pub fn new(question: &'a Question<'a>) -> (Self, State) {
        let unmet = question.lists.len() + usize::from(question.hub().is_some());
        let mut frontier = Self { question, members: Vec::new(), met: vec![false; unmet], unmet };
        let slots = frontier.meet(question.hub().into_iter().chain(question.start));
        let mut state = State::COMPLETE.with_bare(slots);
        if let [hub, start] = &frontier.members[..] {
            state =
                state.join(hub.slot, start.slot, question.is_directed()).expect("both are bare");
        }
        (frontier, state)
    }

    /// Gives a slot to each of these vertices that is new.
    fn meet(&mut self, vertices: impl Iterator<Item = u32>) -> Slots {
        let known = self.members.len();
        for vertex in vertices {
            if !std::mem::replace(&mut self.met[vertex as usize], true) {
                let is_free = |&slot: &u32| self.members.iter().all(|it| it.slot != slot);
                let slot = (0..SLOTS as u32).find(is_free).expect("the order is narrow enough");
                self.members.push(Member {
                    vertex,
                    slot,
                    undecided: self.question.degrees(vertex),
                });
                self.unmet -= 1;
            }
        }
        self.members[known..].iter().map(|it| it.slot).collect()
    }

    /// The slots that a vertex has moves to, and from.
    fn neighbours(&self, vertex: u32) -> [Vec<u32>; 2] {
        let exits = self.members.iter().filter(|it| self.question.has_move(vertex, it.vertex));
        let entries = self.members.iter().filter(|it| self.question.has_move(it.vertex, vertex));
        [exits.map(|it| it.slot).collect(), entries.map(|it| it.slot).collect()]
    }

    /// Moves the frontier past a square.
    pub fn pass(&mut self, square: u32) -> Turn {
        let (question, directed) = (self.question, self.question.is_directed());
        let entering = self.meet(question.neighbours(square).chain([square]));
        let place = self.members.iter().position(|it| it.vertex == square).expect("it was met");
        let slot = self.members.swap_remove(place).slot;
        let [exits, entries] = self.neighbours(square);
        for member in &mut self.members {
            member.undecided[0] -= usize::from(entries.contains(&member.slot));
            member.undecided[1] -= usize::from(exits.contains(&member.slot));
        }

        let mut needs = Vec::new();
        for member in &self.members {
            for (side, within) in self.neighbours(member.vertex).into_iter().enumerate() {
                let beyond = member.undecided[side] - within.len();
                // In the order of `Part`: inner, bare, first, last. Side 0 is the moves out.
                let least = match (directed, side, beyond) {
                    (false, 0, 0) => [0, 2, 1, 1],
                    (false, 0, 1) => [0, 1, 0, 0],
                    (true, 0, 0) => [0, 1, 0, 1],
                    (true, 1, 0) => [0, 1, 1, 0],
                    _ => continue,
                };
                let among = Slots::from_iter(within);
                needs.push(Need { slot: member.slot, among, least, inward: side == 1 });
            }
        }
        Turn { directed, slot, entering, exits, entries, may_close: self.unmet == 0, needs }
    }
}
