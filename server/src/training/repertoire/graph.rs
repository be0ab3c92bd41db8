//! A repertoire as the positions that its moves reach from the usual start, so transpositions meet.

use std::collections::{HashMap, HashSet};

use app::training::{Departure, MAX_LINE_PLIES, Side};
use rules::shakmaty::EnPassantMode;
use rules::shakmaty::zobrist::Zobrist64;
use rules::{Color, Line, Move, Position, Rules, UciMove};
use serde::{Deserialize, Serialize};

pub type Key = i64;

pub fn key(position: &Position) -> Key {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0.cast_signed()
}

/// One stored move. This JSON is also stored, with homework.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link {
    pub from: Key,
    pub uci: UciMove,
    pub chapter: String,
}

impl Link {
    pub fn along(line: &Line, chapter: &str) -> Vec<Self> {
        line.moves()
            .map(|(before, played)| Self {
                from: key(before),
                uci: before.uci(played),
                chapter: chapter.to_owned(),
            })
            .collect()
    }
}

pub struct Edge {
    pub played: Move,
    pub to: usize,
    pub chapters: Vec<usize>,
}

pub struct Node {
    pub position: Position,
    pub key: Key,
    /// By the shortest way there.
    parent: Option<(usize, Move)>,
    depth: usize,
    pub edges: Vec<Edge>,
}

pub struct Graph {
    pub side: Color,
    /// Nearest first, so the start is the first.
    pub nodes: Vec<Node>,
    pub chapters: Vec<String>,
    places: HashMap<Key, usize>,
}

impl Graph {
    pub fn of<'a>(side: Color, links: impl IntoIterator<Item = &'a Link>) -> Self {
        let mut graph =
            Self { side, nodes: Vec::new(), chapters: Vec::new(), places: HashMap::new() };
        let (mut from, mut chapters) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for link in links {
            let chapter = *chapters.entry(&link.chapter).or_insert_with(|| {
                graph.chapters.push(link.chapter.clone());
                graph.chapters.len() - 1
            });
            from.entry(link.from).or_default().push((link.uci, chapter));
        }
        graph.reach(Position::default(), None);
        let mut at = 0;
        while let Some(node) = graph.nodes.get(at) {
            let position = node.position.clone();
            for (uci, chapter) in
                from.remove(&node.key).filter(|_| node.depth < MAX_LINE_PLIES).unwrap_or_default()
            {
                let Ok(played) = position.judge(uci) else { continue };
                let to = graph.reach(position.after(played), Some((at, played)));
                let edges = &mut graph.nodes[at].edges;
                match edges.iter_mut().find(|edge| edge.played == played) {
                    Some(edge) => edge.chapters.push(chapter),
                    None => edges.push(Edge { played, to, chapters: vec![chapter] }),
                }
            }
            at += 1;
        }
        graph
    }

    fn reach(&mut self, position: Position, parent: Option<(usize, Move)>) -> usize {
        let key = key(&position);
        *self.places.entry(key).or_insert_with(|| {
            let depth = parent.map_or(0, |(parent, _)| self.nodes[parent].depth + 1);
            self.nodes.push(Node { position, key, parent, depth, edges: Vec::new() });
            self.nodes.len() - 1
        })
    }

    pub fn find(&self, key: Key) -> Option<usize> {
        self.places.get(&key).copied()
    }

    pub fn line_to(&self, node: usize) -> Line {
        let parents = std::iter::successors(self.nodes[node].parent, |&(parent, _)| {
            self.nodes[parent].parent
        });
        let mut line = Line::default();
        parents.collect::<Vec<_>>().into_iter().rev().for_each(|(_, played)| line.push(played));
        line
    }

    /// Whether the owner is to move there, and has a move.
    pub fn is_question(&self, node: usize) -> bool {
        self.nodes[node].position.turn() == self.side && !self.nodes[node].edges.is_empty()
    }

    pub fn questions(&self, chapter: Option<usize>) -> impl Iterator<Item = usize> {
        let is_in = move |node: &Node| {
            chapter.is_none_or(|chapter| {
                node.edges.iter().any(|edge| edge.chapters.contains(&chapter))
            })
        };
        (0..self.nodes.len())
            .filter(move |&node| self.is_question(node) && is_in(&self.nodes[node]))
    }

    /// These nodes, and all from which one of them can be reached.
    pub fn leading_to(&self, wanted: &HashSet<usize>) -> HashSet<usize> {
        let mut parents = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            node.edges.iter().for_each(|edge| parents[edge.to].push(from));
        }
        let (mut found, mut open) = (wanted.clone(), Vec::from_iter(wanted.iter().copied()));
        while let Some(node) = open.pop() {
            open.extend(parents[node].iter().filter(|&&parent| found.insert(parent)));
        }
        found
    }

    /// Where a game was last in the repertoire. `None` if it never left, or did not start there.
    pub fn departure(&self, game: &Line) -> Option<(usize, Departure)> {
        if *game.start() != Position::default() || self.nodes.len() == 1 {
            return None;
        }
        let (ply, node) = (0..=game.plies().len())
            .rev()
            .find_map(|ply| Some((ply, self.find(key(game.position_at(ply)))?)))?;
        let Node { position, edges, .. } = &self.nodes[node];
        let (played, expected) = (
            position.san(game.plies().get(ply)?.played),
            edges.iter().map(|edge| position.san(edge.played)).collect(),
        );
        Some((node, Departure { side: Side(self.side), ply: ply + 1, played, expected }))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn line(moves: &str) -> Line {
        let mut line = Line::default();
        moves
            .split(' ')
            .for_each(|san| line.push(rules::notation::read_move(line.position(), san).unwrap()));
        line
    }

    #[test]
    fn a_game_that_transposes_back_has_not_left() {
        let graph = Graph::of(Color::White, &Link::along(&line("d4 Nf6 c4 e6 Nc3 Bb4 e3"), ""));
        let left = |moves| {
            graph
                .departure(&line(moves))
                .map(|(_, it)| (it.ply, it.is_own_slip(), it.expected.join(" ")))
        };
        assert_eq!(left("c4 e6 d4 Nf6 Nf3"), Some((5, true, "Nc3".into())));
        assert_eq!(left("d4 d5 c4"), Some((2, false, "Nf6".into())));
        assert_eq!(left("d4 Nf6 c4 e6 Nc3 Bb4 e3 c5"), Some((8, false, String::new())));
        assert_eq!(left("d4 Nf6"), None);
    }
}
