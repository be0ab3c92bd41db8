//! Changing the tree at the current move.

use rules::tree::{MoveTree, Nag, NodeId, Notes};

use super::Replay;

/// The judgements of a move, from best to worst. A move has one at most.
pub const GLYPHS_OF_MOVES: [Nag; 6] =
    [Nag::BRILLIANT, Nag::GOOD, Nag::INTERESTING, Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER];
/// The judgements of a position, from won for White to won for Black. Likewise.
pub const GLYPHS_OF_POSITIONS: [Nag; 8] =
    [Nag(18), Nag(16), Nag(14), Nag(10), Nag(13), Nag(15), Nag(17), Nag(19)];

impl Replay {
    /// Rises whenever the tree changes, and only then.
    pub const fn edits(&self) -> u32 {
        self.edits
    }

    pub(super) fn count_edit(&mut self) {
        self.edits += 1;
        self.before_deletion = None;
        self.before_shown_lines = None;
    }

    /// Takes another tree of the same game, and goes to its start.
    pub fn replace_tree(&mut self, tree: MoveTree) {
        self.count_edit();
        self.path = vec![(NodeId::ROOT, tree.start().clone())];
        self.tree = tree;
    }

    /// Makes the current variation the main choice at the fork where it begins.
    pub fn promote(&mut self) {
        let is_fork = |pair: &&[(NodeId, _)]| self.tree[pair[0].0].next() != Some(pair[1].0);
        if let Some(head) = self.path.windows(2).rev().find(is_fork).map(|pair| pair[1].0) {
            self.count_edit();
            self.tree.promote(head);
        }
    }

    /// Deletes the current move and all that follows it, and steps back.
    pub fn delete(&mut self) {
        let doomed = self.node();
        let Some(parent) = self.tree[doomed].parent() else { return };
        self.count_edit();
        self.before_deletion = Some((self.tree.clone(), doomed));
        self.go_to(parent);
        self.tree.remove(doomed);
    }

    pub const fn can_undo_deletion(&self) -> bool {
        self.before_deletion.is_some()
    }

    pub fn undo_deletion(&mut self) {
        if let Some((tree, place)) = self.before_deletion.take() {
            self.replace_tree(tree);
            self.go_to(place);
        }
    }

    pub fn annotate(&mut self, change: impl FnOnce(&mut Notes)) {
        self.count_edit();
        let node = self.node();
        change(self.tree.notes_mut(node));
    }

    /// Removes the glyph if the move has it, and otherwise adds it in place of any of its kind.
    pub fn toggle_glyph(&mut self, glyph: Nag) {
        let kinds = [&GLYPHS_OF_MOVES[..], &GLYPHS_OF_POSITIONS[..]];
        let is_rival =
            |other: &Nag| kinds.iter().any(|kind| kind.contains(&glyph) && kind.contains(other));
        self.annotate(|Notes { glyphs, .. }| {
            let had_it = glyphs.contains(&glyph);
            glyphs.retain(|other| *other != glyph && !is_rival(other));
            glyphs.extend((!had_it).then_some(glyph));
            glyphs.sort_by_key(|glyph| glyph.0);
        });
    }
}
