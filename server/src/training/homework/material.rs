//! The tasks that homework is made of.

use std::collections::HashSet;

use app::library::{Excerpt, Filter, MAX_PRINTED, Selection};
use app::training::{Material, Side, Task, TrainingFault};
use app::{PersonId, Result};
use rules::pgn::{self, PgnGame};
use rules::tree::{Nag, NodeId};
use rules::{Color, Line, Rules, Variant};

use super::store::Contents;
use crate::training::Trainer;
use crate::training::repertoire::graph::{Graph, Link};
use crate::training::repertoire::store::Book;

/// What goes on for longer is a game, of which only the first move can be asked for.
const MAX_SOLUTION_PLIES: usize = 15;
const PRAISE: [Nag; 3] = [Nag::GOOD, Nag::BRILLIANT, Nag::INTERESTING];

/// A set-up position. If it is shown from the side that is not to move, the first move is the opponent's.
fn of_game(game: &PgnGame) -> Option<Task> {
    let start = Some(game.tree.start())
        .filter(|start| !start.is_initial() && start.variant() == Variant::Standard)?;
    let mut line = Line::new(start.clone());
    game.tree
        .main_line()
        .map_while(|node| game.tree[node].played())
        .for_each(|played| line.push(played));
    let is_opponents = game
        .tags
        .get("Orientation")
        .is_some_and(|side| side.eq_ignore_ascii_case(&(!start.turn()).to_string()))
        && line.plies().len() > 1;
    let mut moves = line.uci_moves();
    let last_move = is_opponents.then(|| moves.next()).flatten();
    let mut solution: Vec<_> = moves.collect();
    let own_moves =
        if solution.len() > MAX_SOLUTION_PLIES { 1 } else { solution.len().div_ceil(2) };
    solution.truncate((2 * own_moves).checked_sub(1)?);
    let (tree, position) = (&game.tree, line.position_at(is_opponents.into()));
    let turn = tree.main_line().next().filter(|_| is_opponents).unwrap_or(NodeId::ROOT);
    // A variation that is not praised is more likely to show a mistake.
    let is_praised =
        |&node: &NodeId| tree.notes(node).glyphs.iter().any(|glyph| PRAISE.contains(glyph));
    let others =
        tree.children(turn).skip(1).filter(is_praised).filter_map(|node| tree[node].played());
    let others = others.map(|played| position.uci(played)).collect();
    Some(Task { fen: start.fen(), last_move, solution, others })
}

/// With the moves that lead to any part of it that only another chapter reaches.
fn of_chapter(side: Color, all: &[Link], chapter: &str) -> Vec<Link> {
    let mut links: Vec<_> = all.iter().filter(|link| link.chapter == chapter).cloned().collect();
    let (whole, alone) = (Graph::of(side, all), Graph::of(side, &links));
    let mut reached: HashSet<_> = alone.nodes.iter().map(|node| node.key).collect();
    let place = whole.chapters.iter().position(|other| other == chapter);
    for (at, node) in whole.nodes.iter().enumerate() {
        for edge in
            node.edges.iter().filter(|edge| place.is_some_and(|it| edge.chapters.contains(&it)))
        {
            if reached.insert(node.key) {
                links.extend(Link::along(&whole.line_to(at), chapter));
            }
            reached.insert(whole.nodes[edge.to].key);
        }
    }
    let mut seen = HashSet::new();
    links.retain(|link| seen.insert(link.clone()));
    links
}

/// Line by line, as a book would give them.
fn of_repertoire(graph: &Graph) -> Vec<Task> {
    let mut lines: Vec<_> = graph.questions(None).map(|node| (graph.line_to(node), node)).collect();
    lines.sort_by_cached_key(|(line, _)| {
        line.uci_moves().map(|uci| uci.to_string()).collect::<String>()
    });
    let task = |(line, node): (Line, usize)| {
        let mut moves = graph.nodes[node].edges.iter().map(|edge| line.position().uci(edge.played));
        let fen = line.position_at(line.plies().len().saturating_sub(1)).fen();
        Task {
            fen,
            last_move: line.uci_moves().last(),
            solution: Vec::from_iter(moves.next()),
            others: moves.collect(),
        }
    };
    lines.into_iter().map(task).collect()
}

impl Trainer {
    pub(super) async fn contents(&self, giver: PersonId, material: Material) -> Result<Contents> {
        let tasks = match material {
            Material::Puzzles { theme, rating, count } => {
                let puzzles = self
                    .with_supply(move |_, supply| {
                        supply.series(theme, std::iter::repeat_n(rating.min(4000), count.into()))
                    })
                    .await?;
                if puzzles.len() < count.into() {
                    return Err(TrainingFault::TooFewPuzzles(puzzles.len()).into());
                }
                puzzles.into_iter().map(|puzzle| puzzle.task).collect()
            }
            Material::Collection(collection) => {
                let filter = Filter { collection: Some(collection), ..Filter::default() };
                let all = Excerpt::from(Selection::Matching(Box::new(filter.clone())));
                let games = self.reviews.scans.run(move |library| library.count(&filter)).await?;
                if games > MAX_PRINTED {
                    return Err(TrainingFault::TooManyTasks(games as usize).into());
                }
                let task = |text: &String| of_game(&pgn::read_exported(text).ok()?);
                self.reviews
                    .scans
                    .run(move |library| Ok(library.texts(&all)?.iter().filter_map(task).collect()))
                    .await?
            }
            Material::Repertoire { side: Side(side), chapter } => {
                let mut links = self.database().read(move |db| Book(giver, side).links(db)).await?;
                if let Some(chapter) = chapter {
                    links = of_chapter(side, &links, &chapter);
                }
                return Ok(Contents {
                    tasks: of_repertoire(&Graph::of(side, &links)),
                    repertoire: Some((Side(side), links)),
                });
            }
        };
        Ok(Contents { tasks, repertoire: None })
    }
}

impl Contents {
    pub fn check(self) -> Result<Self> {
        match self.tasks.len() {
            0 => Err(TrainingFault::NoTasks.into()),
            1..=app::training::MAX_TASKS => Ok(self),
            count => Err(TrainingFault::TooManyTasks(count).into()),
        }
    }
}
