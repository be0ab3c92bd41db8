//! Reordering and removing lines.

use super::{MoveTree, Node, NodeId};

impl MoveTree {
    /// Makes a move the one that continues its parent's line, ahead of its alternatives.
    pub fn promote(&mut self, id: NodeId) {
        if let Some((parent, mut siblings)) = self.siblings_of(id) {
            siblings.insert(0, id);
            self.link(parent, &siblings);
        }
    }

    /// Removes a move and all that follows it. The ids of other nodes stay good, and those of the
    /// removed ones name empty nodes with no parent. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        let Some((parent, siblings)) = self.siblings_of(id) else { return };
        self.link(parent, &siblings);
        let mut doomed = vec![id];
        while let Some(node) = doomed.pop() {
            doomed.extend(self.children(node));
            self.nodes[node.index()] = Node::default();
        }
    }

    /// A move's parent and its alternatives.
    fn siblings_of(&self, id: NodeId) -> Option<(NodeId, Vec<NodeId>)> {
        let parent = self[id].parent?;
        Some((parent, self.children(parent).filter(|&child| child != id).collect()))
    }

    fn link(&mut self, parent: NodeId, children: &[NodeId]) {
        let node = &mut self.nodes[parent.index()];
        (node.first_child, node.last_child) = (children.first().copied(), children.last().copied());
        for (place, child) in children.iter().enumerate() {
            self.nodes[child.index()].next_sibling = children.get(place + 1).copied();
        }
    }
}
