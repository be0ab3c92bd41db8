//! A place in an annotated game, and the ways to move from it.

use std::time::Duration;

use rules::tree::{MoveTree, NodeId};
use rules::{Color, Illegal, Move, Position, Rules, UciMove};

use crate::scene::{Reach, Scene};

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
}

impl Replay {
    pub fn new(tree: MoveTree) -> Self {
        Self { path: vec![(NodeId::ROOT, tree.start().clone())], tree }
    }

    pub const fn tree(&self) -> &MoveTree {
        &self.tree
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

    /// The moves that led here, each with the position it was played in. Null moves are left out.
    pub fn moves(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.path.windows(2).filter_map(|pair| Some((&pair[0].1, self.tree[pair[1].0].played()?)))
    }

    pub fn is_on_main_line(&self) -> bool {
        self.path.windows(2).all(|pair| self.tree[pair[0].0].next() == Some(pair[1].0))
    }

    /// The time that a side had after its latest move, if the file says.
    pub fn clock(&self, color: Color) -> Option<Duration> {
        let latest = self.path.windows(2).rev().find(|pair| pair[0].1.turn() == color)?;
        self.tree.notes(latest[1].0).clock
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
        let node = self.tree.add(self.node(), self.position().judge(attempt)?);
        self.go_to(node);
        Ok(())
    }

    /// Goes to where the main line first reaches `wanted`, if it does.
    pub fn seek(&mut self, wanted: &Position) {
        let mut position = self.tree.start().clone();
        let found = self.tree.main_line().find(|&node| {
            position.advance(self.tree[node].played());
            position.board() == wanted.board() && position.turn() == wanted.turn()
        });
        self.go_to(found.unwrap_or(NodeId::ROOT));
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

    fn go_to(&mut self, target: NodeId) {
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
mod tests {
    use super::*;

    fn replay() -> Replay {
        let pgn =
            "1. e4 {[%clk 0:01:00]} e5 (1... c5 2. Nf3) (1... e6) 2. Nf3 {[%clk 0:00:50]} Nc6 *";
        Replay::new(rules::pgn::read(pgn.as_bytes()).next().unwrap().unwrap().tree)
    }

    fn after(replay: &mut Replay, steps: &[Step]) -> String {
        steps.iter().for_each(|&step| replay.step(step));
        replay.moves().map(|(before, played)| before.san(played)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn steps_follow_the_line_and_switch_at_forks() {
        let (mut replay, down) = (replay(), Step::Aside { down: true });
        assert_eq!(
            after(&mut replay, &[Step::Back, Step::Last, Step::Forward, down]),
            "e4 e5 Nf3 Nc6"
        );
        assert_eq!(after(&mut replay, &[Step::Back, Step::Back, down, Step::Last]), "e4 c5 Nf3");
        assert_eq!(after(&mut replay, &[down]), "e4 e6");
        assert!(!replay.is_on_main_line());
        replay.leave_variation();
        assert_eq!(after(&mut replay, &[]), "e4 e5");
    }

    #[test]
    fn a_new_move_becomes_a_variation_and_a_known_one_does_not() {
        let mut replay = replay();
        let nodes = replay.tree().node_count();
        replay.play("e2e4".parse().unwrap()).unwrap();
        assert_eq!(replay.play("e7e4".parse().unwrap()), Err(Illegal::Geometry(rules::Role::Pawn)));
        replay.play("d7d5".parse().unwrap()).unwrap();
        assert_eq!((replay.tree().node_count(), replay.is_on_main_line()), (nodes + 1, false));
        let added = replay.node().index();
        replay.step(Step::First);
        replay.pick(added);
        assert_eq!(after(&mut replay, &[]), "e4 d5");
    }

    #[test]
    fn clocks_are_those_of_each_sides_latest_move() {
        let mut replay = replay();
        replay.step(Step::Last);
        assert_eq!(
            (replay.clock(Color::White), replay.clock(Color::Black)),
            (Some(Duration::from_secs(50)), None)
        );
        let wanted = replay.path[2].1.clone();
        replay.seek(&wanted);
        assert_eq!(replay.clock(Color::White), Some(Duration::from_secs(60)));
    }
}
