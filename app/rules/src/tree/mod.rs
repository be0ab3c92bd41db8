//! A game with its variations and annotations.

mod edit;
mod notes;

use std::iter::successors;
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::Index;

use shakmaty::EnPassantMode;

pub use self::notes::{Brush, Eval, Nag, Notes, Shape};
use crate::{Color, Line, Move, Position, Rules};

/// Names a node of the tree that gave it out, for as long as that tree lives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start position, before any move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    /// A dense index below [`MoveTree::node_count`], for tables kept beside the tree.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// One move in a [`MoveTree`], or its root.
#[derive(Debug, Clone, Default)]
pub struct Node {
    played: Option<Move>,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: Option<Box<Notes>>,
}

impl Node {
    /// The move that leads here. The root and null moves have none.
    pub const fn played(&self) -> Option<Move> {
        self.played
    }

    pub const fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The move that continues this line.
    pub const fn next(&self) -> Option<NodeId> {
        self.first_child
    }

    /// The next alternative to this move.
    pub const fn next_sibling(&self) -> Option<NodeId> {
        self.next_sibling
    }

    pub fn notes(&self) -> &Notes {
        static NONE: Notes = Notes::new();
        self.notes.as_deref().unwrap_or(&NONE)
    }
}

/// Legal moves branching from a start position. A node's first child continues its line and the
/// others are variations. Index it with a [`NodeId`] to get the [`Node`].
///
/// Trees are equal when start, moves and notes are, in whatever order they were built.
#[derive(Debug, Clone)]
pub struct MoveTree {
    start: Position,
    nodes: Vec<Node>,
}

impl MoveTree {
    pub fn new(start: Position) -> Self {
        Self::with_capacity(start, 0)
    }

    pub(crate) fn with_capacity(start: Position, moves: usize) -> Self {
        let mut nodes = Vec::with_capacity(moves + 1);
        nodes.push(Node::default());
        Self { start, nodes }
    }

    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The moves of all lines, and the root.
    pub const fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node in the order it was added, the root first.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        successors(Some(NodeId::ROOT), |id| id.0.checked_add(1).map(NodeId)).take(self.nodes.len())
    }

    /// The moves played from a node, the main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].first_child, |&child| self[child].next_sibling)
    }

    /// The moves of the game itself, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_after(NodeId::ROOT)
    }

    /// The moves that follow a node to the end of its line.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].first_child, |&node| self[node].first_child)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The moves from the start up to and including a node, without the root.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&node| self[node].parent).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The position after a node's move, found by replaying the moves that lead to it.
    pub fn position_at(&self, id: NodeId) -> Position {
        let mut position = self.start.clone();
        for node in self.path_to(id) {
            position.advance(self[node].played);
        }
        position
    }

    /// The child of `parent` that plays a move known to be legal there, added if it is new.
    pub fn add(&mut self, parent: NodeId, legal: Move) -> NodeId {
        let known = self.children(parent).find(|&child| self[child].played == Some(legal));
        known.unwrap_or_else(|| self.append(parent, Some(legal)))
    }

    /// Gives `parent` a new last child, even if it has one with this move. `None` is a null move,
    /// which is legal for a side that is not in check.
    #[inline]
    pub fn append(&mut self, parent: NodeId, legal: Option<Move>) -> NodeId {
        self.nodes.push(Node { played: legal, parent: Some(parent), ..Node::default() });
        let id = NonZeroUsize::new(self.nodes.len())
            .and_then(|count| count.try_into().ok())
            .map(NodeId)
            .expect("a tree has between 1 and 2^32 nodes");
        match self.nodes[parent.index()].last_child.replace(id) {
            Some(elder) => self.nodes[elder.index()].next_sibling = Some(id),
            None => self.nodes[parent.index()].first_child = Some(id),
        }
        id
    }

    pub fn notes(&self, id: NodeId) -> &Notes {
        self[id].notes()
    }

    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.nodes[id.index()].notes.get_or_insert_default()
    }

    /// Whether there is anything beyond the main line's moves.
    pub fn is_annotated(&self) -> bool {
        self.nodes.iter().any(|node| {
            node.next_sibling.is_some() || node.notes.as_ref().is_some_and(|n| !n.is_empty())
        })
    }
}

impl Default for MoveTree {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl Index<NodeId> for MoveTree {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl From<&Line> for MoveTree {
    fn from(line: &Line) -> Self {
        let mut tree = Self::with_capacity(line.start().clone(), line.plies().len());
        line.plies().iter().fold(NodeId::ROOT, |last, ply| tree.append(last, Some(ply.played)));
        tree
    }
}

impl PartialEq for MoveTree {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = vec![(Some(NodeId::ROOT), Some(NodeId::ROOT))];
        while let Some(pair) = pairs.pop() {
            let (ours, theirs) = match pair {
                (Some(ours), Some(theirs)) => (&self[ours], &other[theirs]),
                (None, None) => continue,
                _ => return false,
            };
            if ours.played != theirs.played || ours.notes() != theirs.notes() {
                return false;
            }
            pairs.push((ours.next_sibling, theirs.next_sibling));
            pairs.push((ours.first_child, theirs.first_child));
        }
        self.start == other.start
    }
}

impl Eq for MoveTree {}

impl Position {
    /// Plays what a [`Node`] holds: a move known to be legal, or for `None` a null move.
    #[inline]
    pub fn advance(&mut self, legal: Option<Move>) {
        match legal {
            Some(legal) => self.play_unchecked(legal),
            None => {
                if let Some(passed) = self.after_null_move() {
                    *self = passed;
                }
            }
        }
    }

    /// The same board with the other side to move, unless the side to move is in check.
    pub fn after_null_move(&self) -> Option<Self> {
        let mut setup = self.to_setup(EnPassantMode::Legal);
        setup.halfmoves = setup.halfmoves.saturating_add(1);
        setup.fullmoves = setup.fullmoves.saturating_add(u32::from(setup.turn == Color::Black));
        setup.turn = !setup.turn;
        setup.ep_square = None;
        Self::from_setup(setup, self.variant()).ok()
    }
}
