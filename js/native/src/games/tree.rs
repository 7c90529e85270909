//! Games with their variations and annotations. JavaScript knows each node by a number.

use std::time::Duration;

use destrier::pgn::{Annotations, Arrow, Eval, GameTree, Node};
use destrier::rules::{self, Position};
use rustc_hash::FxHashMap;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::values::Move;
use crate::convert::json;
use crate::failure::{Failure, Fallible};

#[wasm_bindgen]
pub struct Tree {
    inner: GameTree,
    /// Nodes are numbered as they come into being, so a tree that is made again in the same way gives
    /// them the same numbers.
    nodes: Vec<Node>,
    numbers: FxHashMap<Node, usize>,
    /// The position that was last asked for, from which a walk along a line takes one move a step.
    last: (Node, Position),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Notes<'a> {
    comment: &'a str,
    starting_comment: &'a str,
    nags: &'a [u16],
    clock: Option<f64>,
    emt: Option<f64>,
    eval: Option<(Option<f64>, Option<i32>, Option<u32>)>,
    arrows: Vec<[String; 3]>,
}

impl Tree {
    pub(crate) fn of(inner: GameTree) -> Self {
        let (root, start) = (inner.root(), inner.start().clone());
        let mut tree =
            Self { inner, nodes: Vec::new(), numbers: FxHashMap::default(), last: (root, start) };
        tree.number_from(root);
        tree
    }

    /// Numbers `first` and all that follows it.
    fn number_from(&mut self, first: Node) {
        let mut waiting = vec![first];
        while let Some(node) = waiting.pop() {
            self.numbers.insert(node, self.nodes.len());
            self.nodes.push(node);
            waiting.extend(self.inner.children(node));
        }
    }

    /// Numbers what has been added after the node `parent`, and gives the number of `last`.
    fn added(&mut self, parent: usize, last: Node) -> usize {
        for child in self.inner.children(self.nodes[parent]).to_vec() {
            if !self.numbers.contains_key(&child) {
                self.number_from(child);
            }
        }
        self.numbers[&last]
    }

    fn position_at(&mut self, node: Node) -> &Position {
        let (known, position) = &mut self.last;
        match self.inner.move_at(node) {
            _ if node == *known => {}
            Some(played) if self.inner.parent(node) == Some(*known) => {
                position.play(played).expect("it is a move of the tree");
            }
            _ => *position = self.inner.position(node),
        }
        *known = node;
        position
    }

    /// The move that leads to a node, and the position before it.
    fn step(&mut self, node: usize) -> Fallible<(&Position, rules::Move)> {
        let node = self.nodes[node];
        let origin = self.inner.parent(node).zip(self.inner.move_at(node));
        let (parent, played) =
            origin.ok_or_else(|| Failure::invalid("the root of a tree has no move"))?;
        Ok((self.position_at(parent), played))
    }

    fn notes(&mut self, node: usize) -> &mut Annotations {
        &mut self.inner[self.nodes[node]]
    }
}

#[wasm_bindgen]
impl Tree {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game) -> Self {
        Self::of((&game.0).into())
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.inner.parent(self.nodes[node]).map(|parent| self.numbers[&parent])
    }

    pub fn children(&self, node: usize) -> Vec<usize> {
        self.inner.children(self.nodes[node]).iter().map(|child| self.numbers[child]).collect()
    }

    pub fn line_after(&self, node: usize) -> Vec<usize> {
        self.inner.line_after(self.nodes[node]).map(|next| self.numbers[&next]).collect()
    }

    pub fn ply(&self, node: usize) -> usize {
        self.inner.moves_to(self.nodes[node]).len()
    }

    pub fn move_at(&mut self, node: usize) -> Fallible<String> {
        self.step(node).map(|(before, played)| json(&Move::new(before, played)))
    }

    pub fn san(&mut self, node: usize) -> Fallible<String> {
        self.step(node).map(|(before, played)| before.san(played))
    }

    pub fn position(&mut self, node: usize) -> Game {
        Game::at(self.position_at(self.nodes[node]).clone())
    }

    pub fn game(&self, node: usize) -> Game {
        Game(self.inner.game(self.nodes[node]))
    }

    pub fn annotations(&self, node: usize) -> String {
        let notes = &self.inner[self.nodes[node]];
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        let arrow =
            |it: &Arrow| [it.from().to_string(), it.to().to_string(), it.color().to_string()];
        json(&Notes {
            comment: notes.comment(),
            starting_comment: notes.comment_before(),
            nags: &notes.nags,
            clock: notes.clock.map(seconds),
            emt: notes.elapsed.map(seconds),
            eval: notes.eval.map(|eval| (eval.pawns(), eval.mate(), eval.depth())),
            arrows: notes.arrows.iter().map(arrow).collect(),
        })
    }

    pub fn set_comment(&mut self, node: usize, text: &str) {
        self.notes(node).set_comment(text);
    }

    pub fn set_starting_comment(&mut self, node: usize, text: &str) -> Fallible<()> {
        self.step(node)?;
        self.notes(node).set_comment_before(text);
        Ok(())
    }

    pub fn set_nags(&mut self, node: usize, nags: Vec<u16>) {
        self.notes(node).nags = nags;
    }

    pub fn set_clock(&mut self, node: usize, microseconds: Option<u64>) {
        self.notes(node).clock = microseconds.map(Duration::from_micros);
    }

    pub fn set_emt(&mut self, node: usize, microseconds: Option<u64>) {
        self.notes(node).elapsed = microseconds.map(Duration::from_micros);
    }

    pub fn set_eval(
        &mut self,
        node: usize,
        pawns: Option<f64>,
        mate: Option<i32>,
        depth: Option<u32>,
    ) -> Fallible<()> {
        let eval = pawns.map(Eval::from_pawns).transpose()?.or(mate.map(Eval::from_mate));
        self.notes(node).eval = eval.map(|eval| depth.map_or(eval, |depth| eval.with_depth(depth)));
        Ok(())
    }

    /// `fields` has the tail, the head and the colour of each arrow in turn.
    pub fn set_arrows(&mut self, node: usize, fields: Vec<String>) -> Fallible<()> {
        let arrow = |[tail, head, color]: &[String; 3]| {
            Arrow::new(tail.parse()?, head.parse()?, color.parse()?)
        };
        self.notes(node).arrows =
            fields.as_chunks().0.iter().map(arrow).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub fn add_moves(&mut self, node: usize, moves: Vec<String>) -> Fallible<usize> {
        let mut position = self.position_at(self.nodes[node]).clone();
        let moves: Result<Vec<_>, _> = moves.iter().map(|text| position.play_text(text)).collect();
        let last = self.inner.add_moves(self.nodes[node], moves?)?;
        Ok(self.added(node, last))
    }

    pub fn add_text(&mut self, node: usize, line: &str) -> Fallible<usize> {
        let last = self.inner.add_line(self.nodes[node], line, None)?;
        Ok(self.added(node, last))
    }

    pub fn promote(&mut self, node: usize) {
        self.inner.promote(self.nodes[node]);
    }

    pub fn remove(&mut self, node: usize) -> Fallible<()> {
        self.step(node)?;
        self.inner.remove(self.nodes[node]);
        Ok(())
    }

    pub fn tags(&self) -> String {
        json(&Vec::from_iter(self.inner.tags()))
    }

    pub fn set_tag(&mut self, name: &str, value: Option<String>) -> Fallible<()> {
        Ok(match value {
            Some(value) => self.inner.set_tag(name, &value),
            None => self.inner.remove_tag(name),
        }?)
    }

    pub fn pgn(&self, comments: bool, notation: &str) -> Fallible<String> {
        if comments {
            return Ok(self.inner.to_pgn(notation.parse()?)?);
        }
        let mut bare = self.inner.clone();
        bare.remove_comments();
        Ok(bare.to_pgn(notation.parse()?)?)
    }
}
