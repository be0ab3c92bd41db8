//! A place in an annotated game, and the ways to move from it.

mod edit;
mod game;
mod tags;
mod times;
mod wheel;

use std::time::Duration;

use rules::pgn::PgnGame;
use rules::tree::{MoveTree, NodeId, Notes};
use rules::{ByColor, Color, GameResult, Illegal, Line, Move, Position, Rules, UciMove};

pub use self::edit::{GLYPHS_OF_MOVES, GLYPHS_OF_POSITIONS};
pub use self::tags::{known_tag, named_side, title};
pub use self::times::{starting_clocks, time_used};
pub use self::wheel::Wheel;
use crate::scene::{Reach, Scene};
use crate::sheet::{notation, numbered};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    First,
    Back,
    Forward,
    /// To the end of the line that is being followed.
    Last,
    /// To the previous or next alternative at the nearest fork.
    Aside {
        down: bool,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    tree: MoveTree,
    /// Each node from the root to the current one, with the position after it.
    path: Vec<(NodeId, Position)>,
    /// The main line as it was opened, which reviews speak of whatever is edited later.
    game: Vec<Option<Move>>,
    result: GameResult,
    starting_clocks: ByColor<Option<Duration>>,
    edits: u32,
    /// The tree and the place before a deletion, until anything else is edited.
    before_deletion: Option<(MoveTree, NodeId)>,
    /// The tree before lines were added only to be looked at, until anything is edited.
    before_shown_lines: Option<MoveTree>,
}

impl Replay {
    pub fn new(PgnGame { tags, tree, result, .. }: &PgnGame) -> Self {
        Self {
            tree: tree.clone(),
            path: vec![(NodeId::ROOT, tree.start().clone())],
            game: tree.main_line().map(|node| tree[node].played()).collect(),
            result: *result,
            starting_clocks: starting_clocks(tags),
            edits: 0,
            before_deletion: None,
            before_shown_lines: None,
        }
    }

    pub const fn tree(&self) -> &MoveTree {
        &self.tree
    }

    /// The tree as the reader has made it, without lines that were only looked at.
    pub fn edited_tree(&self) -> &MoveTree {
        self.before_shown_lines.as_ref().unwrap_or(&self.tree)
    }

    fn current(&self) -> &(NodeId, Position) {
        self.path.last().expect("the root is always on the path")
    }

    pub fn node(&self) -> NodeId {
        self.current().0
    }

    pub fn position(&self) -> &Position {
        &self.current().1
    }

    pub fn notes(&self) -> &Notes {
        self.tree.notes(self.node())
    }

    /// How many moves led here.
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// The moves that led here, and on to the end of their line.
    pub fn followed(&self) -> Vec<NodeId> {
        let behind = self.path[1..].iter().map(|&(node, _)| node);
        behind.chain(self.tree.line_after(self.node())).collect()
    }

    /// Each of those moves with its number.
    pub fn followed_texts(&self) -> Vec<String> {
        let mut position = self.tree.start().clone();
        let write = |node| {
            let played = self.tree[node].played();
            let text = numbered(&position, &notation(&position, played));
            position.advance(played);
            text
        };
        self.followed().into_iter().map(write).collect()
    }

    /// The move that led here, with its number.
    pub fn move_text(&self) -> Option<String> {
        let [(_, before), (node, _)] = self.path.last_chunk()?;
        Some(numbered(before, &notation(before, self.tree[*node].played())))
    }

    /// The number of the move that is made at a ply, counted from 1.
    pub fn move_number(&self, ply: usize) -> u32 {
        let start = self.tree.start();
        let earlier = ply.saturating_sub(1) + usize::from(start.turn().is_black());
        start.fullmoves().get().saturating_add(earlier as u32 / 2)
    }

    /// What an engine needs to see repetitions: the moves that led here since any null move.
    pub fn line(&self) -> Line {
        let mut line = Line::new(self.tree.start().clone());
        for (node, after) in &self.path[1..] {
            match self.tree[*node].played() {
                Some(played) => line.push(played),
                None => line = Line::new(after.clone()),
            }
        }
        line
    }

    /// The moves that led here, each with the position it was played in. Null moves are left out.
    pub fn moves(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.path.windows(2).filter_map(|pair| Some((&pair[0].1, self.tree[pair[1].0].played()?)))
    }

    pub fn is_on_main_line(&self) -> bool {
        self.path.windows(2).all(|pair| self.tree[pair[0].0].next() == Some(pair[1].0))
    }

    /// The time that a side had after its latest move, or before its first, if the file says.
    pub fn clock(&self, color: Color) -> Option<Duration> {
        let latest = self.path.windows(2).rev().find(|pair| pair[0].1.turn() == color);
        latest.map_or(self.starting_clocks[color], |pair| self.tree.notes(pair[1].0).clock)
    }

    pub fn scene(&self) -> Scene {
        let reach = Reach::Moves(self.position().clone());
        Scene { reach, ..Scene::of(self.position(), self.tree[self.node()].played()) }
    }

    pub fn step(&mut self, step: Step) {
        let here = self.node();
        let target = match step {
            Step::First => Some(NodeId::ROOT),
            Step::Back => self.tree[here].parent(),
            Step::Forward => self.tree[here].next(),
            Step::Last => self.tree.line_after(here).last(),
            Step::Aside { down } => self.alternative(down),
        };
        self.go_to(target.unwrap_or(here));
    }

    /// Goes to the node that a score sheet's entry names.
    pub fn pick(&mut self, index: usize) {
        let node = self.tree.ids().nth(index);
        self.go_to(node.unwrap_or(self.node()));
    }

    /// Follows a move, which becomes a variation if the game does not have it.
    pub fn play(&mut self, attempt: UciMove) -> Result<(), Illegal> {
        let legal = self.position().judge(attempt)?;
        let known = self.tree.node_count();
        let parent = self.branching_point();
        let node = self.tree.add(parent, legal);
        if self.tree.node_count() > known {
            self.count_edit();
        }
        self.go_to(node);
        Ok(())
    }

    /// Plays moves from here for as long as they are legal, and stands after `shown` of them.
    pub fn play_all(&mut self, moves: &[UciMove], shown: usize) {
        let mut stand = self.node();
        for (count, &attempt) in (1..).zip(moves) {
            if self.play(attempt).is_err() {
                break;
            }
            if count <= shown {
                stand = self.node();
            }
        }
        self.go_to(stand);
    }

    /// Goes to where the main line first reaches `wanted`, or else to where a variation does.
    pub fn seek(&mut self, wanted: &Position) {
        let mut open = vec![(NodeId::ROOT, self.tree.start().clone())];
        while let Some((node, position)) = open.pop() {
            if position.board() == wanted.board() && position.turn() == wanted.turn() {
                return self.go_to(node);
            }
            let children: Vec<_> = self.tree.children(node).collect();
            open.extend(children.into_iter().rev().map(|child| {
                let mut after = position.clone();
                after.advance(self.tree[child].played());
                (child, after)
            }));
        }
    }

    /// Goes to the position after that many moves of the line that is being followed.
    pub fn go_to_depth(&mut self, depth: usize) {
        self.go_to(self.followed().into_iter().take(depth).next_back().unwrap_or(NodeId::ROOT));
    }

    /// Goes back to the game's own move at the point where the current variation left it.
    pub fn leave_variation(&mut self) {
        let fork = self
            .path
            .windows(2)
            .find_map(|pair| self.tree[pair[0].0].next().filter(|&main| main != pair[1].0));
        self.go_to(fork.unwrap_or(self.node()));
    }

    fn alternative(&self, down: bool) -> Option<NodeId> {
        self.path.windows(2).rev().find_map(|pair| {
            let siblings: Vec<_> = self.tree.children(pair[0].0).collect();
            let index = siblings.iter().position(|&sibling| sibling == pair[1].0)?;
            // On the main line, only a fork at the current move counts as near.
            let is_near = index > 0 || pair[1].0 == self.node() && siblings.len() > 1;
            let step = if down { 1 } else { siblings.len() - 1 };
            is_near.then(|| siblings[(index + step) % siblings.len()])
        })
    }

    pub fn go_to(&mut self, target: NodeId) {
        let route = self.tree.path_to(target);
        let shared =
            self.path[1..].iter().zip(&route).take_while(|((old, _), new)| old == *new).count();
        self.path.truncate(shared + 1);
        for &node in &route[shared..] {
            let mut position = self.position().clone();
            position.advance(self.tree[node].played());
            self.path.push((node, position));
        }
    }
}

#[cfg(test)]
mod tests;
