//! A game with its tags, variations and annotations.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use smallvec::SmallVec;

use super::annotations::Annotations;
use super::header::Header;
use crate::rules::{Game, Move, Position};
use crate::{Error, Result};

/// A game with its tags, variations and annotations. It prints as PGN.
///
/// Each [`Node`] is a move, and the root stands for the start. A node's first child goes on with its
/// line, and the others begin variations. Index the tree with a node for its [`Annotations`].
///
/// ```
/// use destrier::pgn::Reader;
///
/// let text = "1. e4 {[%clk 0:02:59]} e5 (1... c5!? {Sicilian}) *";
/// let mut tree = Reader::new(text.as_bytes()).find_game(1)?.tree()?;
/// let e4 = tree.children(tree.root())[0];
/// assert_eq!(tree[e4].clock.unwrap().as_secs(), 179);
///
/// let sicilian = tree.children(e4)[1];
/// let reply = tree.add_move(sicilian, tree.position(sicilian).parse_move("Nf3")?)?;
/// tree[reply].set_comment("open");
/// tree.promote(sicilian);
/// assert!(tree.to_string().ends_with(
///     "\n1. e4 { [%clk 0:02:59] } 1... c5 $5 { Sicilian } (1... e5) 2. Nf3 { open } *\n"
/// ));
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// Trees are equal if their tags, moves and annotations are. What a tree prints reads back as an
/// equal one, except that text which looks like a command becomes one if its field is empty.
/// Changing the moves changes no tag: see [`reset_ending`](Self::reset_ending).
///
/// # Panics
/// A method may panic if it is given a node of another tree.
#[derive(Clone, Debug)]
pub struct GameTree {
    pub(super) header: Header,
    start: Position,
    /// The root comes first. A node that is removed keeps its place, but no parent has it as a child.
    nodes: Vec<Entry>,
}

/// A place in a [`GameTree`]: its start, or the position after one of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(u32);

#[derive(Clone, Debug, Default)]
struct Entry {
    /// The parent, and the move from there.
    origin: Option<(Node, Move)>,
    children: SmallVec<[Node; 2]>,
    annotations: Annotations,
    is_removed: bool,
}

impl GameTree {
    /// A game without moves, whose seven usual tags say that nothing is known.
    pub fn new(start: Position) -> Self {
        Self::with_header(Header::new(&start, [], None), start, 0)
    }

    pub(super) fn with_header(header: Header, start: Position, plies: usize) -> Self {
        let mut nodes = Vec::with_capacity(plies + 1);
        nodes.push(Entry::default());
        Self { header, start, nodes }
    }

    /// The name and the value of each tag. The seven that every game has come first.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.iter()
    }

    /// The value of the first tag called `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.header.get(name)
    }

    /// Sets a tag. A line break in `value` becomes a space.
    ///
    /// # Errors
    /// `name` cannot be the name of a tag, or it is `FEN` or `Variant` and disagrees with the game.
    /// Those two follow from the start position, and never change.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.header.set(&self.start, name, Some(value))
    }

    /// Removes a tag. One of the usual seven goes back to saying that nothing is known.
    ///
    /// # Errors
    /// As for [`set_tag`](Self::set_tag).
    pub fn remove_tag(&mut self, name: &str) -> Result<()> {
        self.header.set(&self.start, name, None)
    }

    /// Sets `Result` to `*`, and removes `PlyCount` and `Termination`, as befits a game whose main line
    /// has been changed.
    pub fn reset_ending(&mut self) {
        self.header.reset_ending();
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The node of the start position.
    pub fn root(&self) -> Node {
        Node(0)
    }

    /// The node before `node`. The root has none.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.entry(node).origin.map(|(parent, _)| parent)
    }

    /// The move that leads to `node`. The root has none.
    pub fn move_at(&self, node: Node) -> Option<Move> {
        self.entry(node).origin.map(|(_, played)| played)
    }

    /// The moves from `node`: the one that goes on with its line, and then the variations.
    pub fn children(&self, node: Node) -> &[Node] {
        &self.entry(node).children
    }

    /// The nodes after `node`, by first children. After the root, that is the main line.
    pub fn line_after(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let next = |&node: &Node| self.children(node).first().copied();
        std::iter::successors(next(&node), next)
    }

    /// The last node of the line through `node`.
    pub fn end_of_line(&self, node: Node) -> Node {
        self.line_after(node).last().unwrap_or(node)
    }

    /// Every node with its position: the root, and then each child with all that follows it.
    pub fn walk(&self) -> impl Iterator<Item = (Node, Position)> + '_ {
        // Each node that is yet to come, with the position before its move.
        let mut waiting = vec![(self.root(), Arc::new(self.start.clone()))];
        std::iter::from_fn(move || {
            let (node, before) = waiting.pop()?;
            let mut position = Arc::unwrap_or_clone(before);
            self.move_at(node).into_iter().for_each(|played| _ = position.make(played));
            let shared = Arc::new(position.clone());
            waiting.extend(self.children(node).iter().rev().map(|&it| (it, Arc::clone(&shared))));
            Some((node, position))
        })
    }

    /// The moves from the start to `node`.
    pub fn moves_to(&self, node: Node) -> Vec<Move> {
        let nodes = std::iter::successors(Some(node), |&node| self.parent(node));
        let mut moves: Vec<Move> = nodes.filter_map(|node| self.move_at(node)).collect();
        moves.reverse();
        moves
    }

    /// The position at `node`. It is found by playing the moves that lead there, so for all nodes
    /// [`walk`](Self::walk) is quicker.
    pub fn position(&self, node: Node) -> Position {
        let mut position = self.start.clone();
        self.moves_to(node).into_iter().for_each(|played| _ = position.make(played));
        position
    }

    /// The line from the start to `node`, as a game.
    pub fn game(&self, node: Node) -> Game {
        let mut game = Game::from_position(self.start.clone());
        self.moves_to(node).into_iter().for_each(|played| game.play_unchecked(played));
        game
    }

    /// Adds a move as the last child of `node`. That takes its [position](Self::position), so for a long
    /// line [`add_moves`](Self::add_moves) is quicker.
    ///
    /// # Errors
    /// It is not legal there, or `node` has been removed.
    pub fn add_move(&mut self, node: Node, chosen: Move) -> Result<Node> {
        self.add_moves(node, [chosen])
    }

    /// Adds moves one after another, the first as the last child of `node`. Gives the last one's node.
    ///
    /// # Errors
    /// One of them is not legal, or `node` has been removed. The tree stays as it was.
    pub fn add_moves(&mut self, node: Node, moves: impl IntoIterator<Item = Move>) -> Result<Node> {
        let (moves, mut position) = (Vec::from_iter(moves), self.position(node));
        moves.iter().try_for_each(|&chosen| position.play(chosen))?;
        self.check_room(node, moves.len())?;
        Ok(moves.into_iter().fold(node, |node, played| self.add_unchecked(node, played)))
    }

    /// Adds the moves of `other`, which starts from the position at `node`, with their annotations.
    /// Gives the node at the end of its main line.
    pub(super) fn graft(&mut self, node: Node, other: &Self) -> Result<Node> {
        self.check_room(node, other.nodes.len())?;
        let mut copies = vec![node];
        for entry in &other.nodes[1..] {
            let (parent, played) = entry.origin.expect("only the root has no move");
            copies.push(self.add_unchecked(copies[parent.0 as usize], played));
            self[copies[copies.len() - 1]] = entry.annotations.clone();
        }
        // What stood before the first move stays before it.
        if let Some(&first) = copies.get(1) {
            let comments = [other[other.root()].comment(), self[first].comment_before()].join(" ");
            self[first].set_comment_before(&comments);
        }
        Ok(copies[other.end_of_line(other.root()).0 as usize])
    }

    fn check_room(&self, node: Node, moves: usize) -> Result<()> {
        let mut ancestors = std::iter::successors(Some(node), |&node| self.parent(node));
        if ancestors.any(|node| self.entry(node).is_removed) {
            Err(Error::invalid("the move has been removed from its game"))
        } else if u32::try_from(self.nodes.len() + moves).is_err() {
            Err(Error::limit("the game is past the limit of 2^32 moves"))
        } else {
            Ok(())
        }
    }

    pub(super) fn add_unchecked(&mut self, parent: Node, played: Move) -> Node {
        let node = Node(self.nodes.len() as u32);
        self.nodes.push(Entry { origin: Some((parent, played)), ..Entry::default() });
        self.nodes[parent.0 as usize].children.push(node);
        node
    }

    /// Makes `node` the first child of its parent.
    pub fn promote(&mut self, node: Node) {
        if let Some((siblings, at)) = self.place_among_siblings(node) {
            siblings[..=at].rotate_right(1);
        }
    }

    /// Removes `node` and all that follows it. The root cannot be removed.
    pub fn remove(&mut self, node: Node) {
        if let Some((siblings, at)) = self.place_among_siblings(node) {
            siblings.remove(at);
            self.nodes[node.0 as usize].is_removed = true;
        }
    }

    /// Removes every comment and command. The NAGs stay.
    pub fn remove_comments(&mut self) {
        for entry in &mut self.nodes {
            let nags = std::mem::take(&mut entry.annotations).nags;
            entry.annotations.nags = nags;
        }
    }

    fn entry(&self, node: Node) -> &Entry {
        &self.nodes[node.0 as usize]
    }

    fn place_among_siblings(&mut self, node: Node) -> Option<(&mut SmallVec<[Node; 2]>, usize)> {
        let parent = self.parent(node)?;
        let siblings = &mut self.nodes[parent.0 as usize].children;
        let at = siblings.iter().position(|&sibling| sibling == node)?;
        Some((siblings, at))
    }
}

/// The game as a main line. If it has ended without need of a claim, that gives the `Result` tag.
impl From<&Game> for GameTree {
    fn from(game: &Game) -> Self {
        let header = Header::new(game.start(), [], Some(game.result()));
        let mut tree = Self::with_header(header, game.start().clone(), game.moves().len());
        game.moves().iter().fold(tree.root(), |node, &played| tree.add_unchecked(node, played));
        tree
    }
}

impl Index<Node> for GameTree {
    type Output = Annotations;

    fn index(&self, node: Node) -> &Annotations {
        &self.entry(node).annotations
    }
}

impl IndexMut<Node> for GameTree {
    fn index_mut(&mut self, node: Node) -> &mut Annotations {
        &mut self.nodes[node.0 as usize].annotations
    }
}

impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        // The tags name the variant and the start. A list takes the place of recursion, for which a
        // long game is too deep.
        let mut pairs = vec![(self.root(), other.root())];
        while let Some((ours, theirs)) = pairs.pop() {
            let children = (self.children(ours), other.children(theirs));
            if self.move_at(ours) != other.move_at(theirs)
                || self[ours] != other[theirs]
                || children.0.len() != children.1.len()
            {
                return false;
            }
            pairs.extend(children.0.iter().copied().zip(children.1.iter().copied()));
        }
        self.header == other.header
    }
}
