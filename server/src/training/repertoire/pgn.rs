//! A repertoire from PGN, and as PGN.

use std::collections::HashSet;
use std::io;

use app::training::{MAX_LINE_PLIES, MAX_REPERTOIRE_BYTES, MAX_REPERTOIRE_MOVES, TrainingFault};
use app::{Error, Result};
use rookery_library::{Progress, Reading, Sink, Source, read_games, unpack};
use rules::pgn::{PgnGame, Tags};
use rules::tree::{MoveTree, NodeId};
use rules::{Color, GameResult, Position, Variant};

use super::graph::{Graph, Key, Link, key};
use crate::library::fault;

const MAX_TITLE_CHARS: usize = 80;

pub fn title(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(MAX_TITLE_CHARS).collect()
}

/// One game's moves.
pub struct Part {
    title: String,
    start: Key,
    links: Vec<Link>,
}

impl Part {
    fn of(game: &PgnGame, untitled: &str) -> Self {
        let named = ["ChapterName", "Event"]
            .into_iter()
            .filter_map(|tag| game.tags.get(tag))
            .map(title)
            .find(|name| !["", "?", "-"].contains(&name.as_str()));
        let (title, tree, mut links) =
            (named.unwrap_or_else(|| untitled.to_owned()), &game.tree, Vec::new());
        let mut open = Vec::from_iter(
            (tree.start().variant() == Variant::Standard)
                .then(|| (NodeId::ROOT, tree.start().clone(), 0)),
        );
        while let Some((node, position, depth)) =
            open.pop().filter(|_| links.len() <= MAX_REPERTOIRE_MOVES)
        {
            for (child, played) in tree
                .children(node)
                .filter(|_| depth < MAX_LINE_PLIES)
                .filter_map(|child| Some((child, tree[child].played()?)))
            {
                links.push(Link {
                    from: key(&position),
                    uci: position.uci(played),
                    chapter: title.clone(),
                });
                open.push((child, position.after(played), depth + 1));
            }
        }
        Self { title, start: key(tree.start()), links }
    }
}

/// Counts a file's text as it is unpacked, and stops past the limit.
struct Measure(usize);

impl Sink for Measure {
    fn feed(&mut self, _: &str, text: &str) -> io::Result<()> {
        self.0 += text.len();
        if self.0 > MAX_REPERTOIRE_BYTES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
    }

    fn end(&mut self, _: &str, _: bool, _: bool) -> io::Result<bool> {
        Ok(true)
    }
}

/// It blocks. The file is read as an import reads it, in any encoding and packing.
pub fn read(file: &std::path::Path, untitled: &str) -> Result<Vec<Part>> {
    let mut measure = Measure(0);
    unpack(Source::file(file), &Progress::default(), &mut measure);
    if measure.0 > MAX_REPERTOIRE_BYTES {
        return Err(Error::TooLarge { limit: MAX_REPERTOIRE_BYTES as u64 });
    }
    let (mut parts, mut seen, mut refusal) = (Vec::new(), HashSet::new(), None);
    let (source, progress) = (Source::file(file).named("PGN"), Progress::default());
    let unpacked = read_games(
        source,
        &progress,
        || |game: &PgnGame| Part::of(game, untitled),
        |reading| {
            match reading {
                Reading::Game(mut part, _) => {
                    part.links.retain(|link| seen.insert(link.clone()));
                    parts.extend((!part.links.is_empty()).then_some(part));
                }
                Reading::Broken(problem) => {
                    _ = refusal.get_or_insert(TrainingFault::BadPgn(problem.error.to_string()))
                }
            }
            if seen.len() > MAX_REPERTOIRE_MOVES {
                refusal.get_or_insert(TrainingFault::RepertoireFull);
            }
            refusal.iter().for_each(|_| progress.cancel());
            Ok(())
        },
    );
    let unreadable = unpacked
        .map_err(fault)?
        .unreadable
        .first()
        .map(|problem| TrainingFault::BadPgn(problem.cause.to_string()));
    refusal.or(unreadable).map_or(Ok(parts), |refusal| Err(Error::from(refusal)))
}

/// The parts' links, and the titles of those that nothing leads to. A part that starts further on gets the
/// moves that lead there, so that it outlives the other chapters.
pub fn connect(side: Color, known: &[Link], parts: Vec<Part>) -> Result<(Vec<Link>, Vec<String>)> {
    let graph = Graph::of(side, known.iter().chain(parts.iter().flat_map(|part| &part.links)));
    let (mut links, mut unconnected, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for part in parts {
        match graph.find(part.start) {
            Some(start) => {
                let all =
                    Link::along(&graph.line_to(start), &part.title).into_iter().chain(part.links);
                links.extend(all.filter(|link| seen.insert(link.clone())));
            }
            None => unconnected.push(part.title),
        }
        if links.len() > MAX_REPERTOIRE_MOVES {
            return Err(TrainingFault::RepertoireFull.into());
        }
    }
    Ok((links, unconnected))
}

/// A position that is reached twice goes on only the first time.
pub fn write(graph: &Graph) -> String {
    let chapter = |(chapter, name): (usize, &String)| {
        let has_it = |&node: &usize| {
            graph.nodes[node].edges.iter().any(|edge| edge.chapters.contains(&chapter))
        };
        let (mut tree, mut seen, mut tags) =
            (MoveTree::new(Position::default()), HashSet::new(), Tags::new());
        for start in (0..graph.nodes.len()).filter(has_it) {
            if !seen.insert(start) {
                continue;
            }
            let mut open = vec![(
                start,
                graph
                    .line_to(start)
                    .moves()
                    .fold(NodeId::ROOT, |at, (_, played)| tree.add(at, played)),
            )];
            while let Some((node, at)) = open.pop() {
                for edge in
                    graph.nodes[node].edges.iter().filter(|edge| edge.chapters.contains(&chapter))
                {
                    let next = tree.add(at, edge.played);
                    open.extend(seen.insert(edge.to).then_some((edge.to, next)));
                }
            }
        }
        tags.set("Event", name);
        tags.set("Orientation", &graph.side.to_string());
        PgnGame::new(tags, tree, GameResult::Unknown).to_pgn()
    };
    graph.chapters.iter().enumerate().map(chapter).collect::<Vec<_>>().join("\n")
}
