//! The game's own moves, among whatever has been added to them.

use rules::tree::NodeId;
use rules::{GameResult, UciMove};

use super::Replay;

impl Replay {
    /// The node of each of the game's moves, as far as they have not been deleted.
    pub fn game_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.game.iter().scan(NodeId::ROOT, |last, &played| {
            *last = self.tree.children(*last).find(|&child| self.tree[child].played() == played)?;
            Some(*last)
        })
    }

    /// How many of the game's moves led here, before any variation.
    pub fn ply(&self) -> usize {
        let taken = self.path[1..].iter().map(|&(node, _)| self.tree[node].played());
        taken.zip(&self.game).take_while(|(taken, played)| taken == *played).count()
    }

    pub fn is_on_game(&self) -> bool {
        self.ply() == self.depth()
    }

    /// Goes to the position after that many of the game's moves, or as near to it as there is.
    pub fn go_to_ply(&mut self, ply: usize) {
        self.go_to(self.game_nodes().take(ply).last().unwrap_or(NodeId::ROOT));
    }

    /// Like [`Self::play_all`], from a position of the game, but no edit until another follows.
    pub fn play_line(&mut self, ply: usize, moves: &[UciMove], shown: usize) {
        self.go_to_ply(ply);
        if self.depth() == ply {
            let edited = self.edited_tree().clone();
            self.play_all(moves, shown);
            self.before_shown_lines = Some(edited);
        }
    }

    /// Whether the main line is still the game that was opened.
    pub fn is_game_intact(&self) -> bool {
        self.tree.main_line().map(|node| self.tree[node].played()).eq(self.game.iter().copied())
    }

    /// The game's result, which says nothing about another main line.
    pub fn result(&self) -> GameResult {
        if self.is_game_intact() { self.result } else { GameResult::Unknown }
    }

    pub const fn set_result(&mut self, result: GameResult) {
        self.result = result;
    }

    /// The node that a move played here follows. A finished game must not grow, so what might have
    /// come after its last move goes into a variation that repeats that move.
    pub(super) fn branching_point(&mut self) -> NodeId {
        let here = self.node();
        let is_over = self.result() != GameResult::Unknown && here == self.tree.end();
        let Some(parent) = self.tree[here].parent().filter(|_| is_over) else { return here };
        let last = self.tree[here].played();
        let repeat = self.tree.children(parent).skip(1).find(|&n| self.tree[n].played() == last);
        repeat.unwrap_or_else(|| self.tree.append(parent, last))
    }
}
