//! What a person's own games with one colour say about their repertoire.

use std::collections::{HashMap, HashSet};

use app::Result;
use app::library::GameRow;
use app::training::GameDeparture;
use rules::{Color, Line, Move, Position, Rules, Variant};

use super::graph::{Graph, Key, Link, key};
use super::store::Book;
use crate::insights::career::Appearance;
use crate::time;
use crate::training::{Trainer, cards};

/// Of a person's games, with either colour.
pub const LATEST: usize = 2000;
const OPENING_PLIES: usize = 60;
const PROPOSED_PLIES: usize = 16;

pub struct OwnGame {
    row: GameRow,
    /// Its opening.
    line: Line,
    /// The plies, from 1, that its review calls their mistakes.
    errors: Vec<usize>,
}

/// Latest first.
pub struct OwnGames(Vec<OwnGame>);

/// How often each move was played in each position.
pub type Counts = HashMap<Key, Vec<(Move, u32)>>;

impl Trainer {
    pub(super) async fn own_games(&self, all: &[Appearance], side: Color) -> Result<OwnGames> {
        let own = all
            .iter()
            .rev()
            .take(LATEST)
            .filter(|game| game.side == side && game.variant == Variant::Standard);
        let errors = |game: &Appearance| {
            game.showing.iter().flat_map(|showing| &showing.slips).map(|slip| slip.ply).collect()
        };
        let (ids, mut errors): (Vec<_>, HashMap<_, Vec<_>>) =
            own.map(|game| (game.id, (game.id, errors(game)))).unzip();
        let read = self.reviews.scans.run(move |library| {
            let mut games = Vec::new();
            library.outline(&ids, |mut game| {
                game.line.truncate(OPENING_PLIES);
                let errors = errors.remove(&game.row.id).unwrap_or_default();
                games.extend((*game.line.start() == Position::default()).then_some(OwnGame {
                    row: game.row,
                    line: game.line,
                    errors,
                }));
            })?;
            Ok(OwnGames(games))
        });
        read.await
    }

    /// Each game's departure. A slip of the owner's makes its position due, once for each game.
    pub(super) async fn departures(
        &self,
        book: Book,
        graph: &Graph,
        games: &OwnGames,
    ) -> Result<Vec<GameDeparture>> {
        let noted: HashSet<_> =
            self.database().read(move |db| book.slips(db)).await?.into_iter().collect();
        let (mut all, mut slips) = (Vec::new(), Vec::new());
        for game in &games.0 {
            let Some((node, departure)) = graph.departure(&game.line) else { continue };
            slips.extend(
                (departure.is_own_slip() && !noted.contains(&game.row.id))
                    .then(|| (game.row.id, book.card(graph.nodes[node].key))),
            );
            all.push(GameDeparture { game: game.row.clone(), departure });
        }
        if !slips.is_empty() {
            let note = move |db: &_| {
                slips.iter().try_for_each(|(game, card)| {
                    book.note_slip(db, *game)
                        .and_then(|()| cards::make_due(db, book.0, card, time::timestamp()))
                })
            };
            self.database().write(note).await?;
        }
        Ok(all)
    }
}

impl OwnGames {
    pub fn counts(&self) -> Counts {
        self.count(OPENING_PLIES, false)
    }

    fn count(&self, plies: usize, stops_at_error: bool) -> Counts {
        let mut counts = Counts::new();
        for game in &self.0 {
            let plies = game
                .errors
                .first()
                .filter(|_| stops_at_error)
                .map_or(plies, |&error| plies.min(error - 1));
            for (before, played) in game.line.moves().take(plies) {
                let moves = counts.entry(key(before)).or_default();
                match moves.iter_mut().find(|(other, _)| *other == played) {
                    Some((_, count)) => *count += 1,
                    None => moves.push((played, 1)),
                }
            }
        }
        counts
    }

    /// For each position, the games lost less those won of which it was the owner's last in the repertoire.
    pub fn deficits(&self, graph: &Graph) -> HashMap<usize, i32> {
        let mut deficits = HashMap::new();
        for game in &self.0 {
            let last = game
                .line
                .moves()
                .filter_map(|(before, _)| graph.find(key(before)))
                .filter(|&node| graph.is_question(node))
                .last();
            if let Some((node, winner)) = last.zip(game.row.result.winner()) {
                *deficits.entry(node).or_default() += if winner == graph.side { -1 } else { 1 };
            }
        }
        deficits
    }

    /// The owner's commonest move against each reply that they have met more than once, or with few games
    /// at all. A line stops before a mistake of theirs, and ends with their move.
    pub fn proposal(&self, side: Color, chapter: &str) -> Vec<Link> {
        let (counts, least) =
            (self.count(PROPOSED_PLIES, true), if self.0.len() < 10 { 1 } else { 2 });
        let (mut links, mut seen, mut open) = (Vec::new(), HashSet::new(), vec![Line::default()]);
        while let Some(line) = open.pop() {
            let position = line.position();
            let Some(moves) = counts.get(&key(position)) else { continue };
            if !seen.insert(key(position)) {
                // The owner's answer is there already, or will be, but not this way to it.
                links.extend(Link::along(&line, chapter).pop().filter(|_| position.turn() == side));
                continue;
            }
            // Of equals, the first is from the latest game.
            let favourite =
                moves.iter().rev().max_by_key(|(_, count)| count).map(|&(played, _)| played);
            for &(played, count) in moves {
                if position.turn() == side && Some(played) == favourite
                    || position.turn() != side && count >= least
                {
                    let mut longer = line.clone();
                    longer.push(played);
                    links.extend(
                        Link::along(&longer, chapter)
                            .into_iter()
                            .rev()
                            .take(2)
                            .rev()
                            .filter(|_| position.turn() == side),
                    );
                    open.push(longer);
                }
            }
        }
        links
    }
}
