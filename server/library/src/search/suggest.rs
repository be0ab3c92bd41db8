use std::cmp::Reverse;
use std::collections::HashMap;

use app::library::{Filter, GameRow, NameKind, Suggestion};
use foldhash::fast::RandomState;
use rules::Color;

use super::{Matches, Search};
use crate::holdings::View;
use crate::openings::OpeningNames;
use crate::text::{Names, Query};
use crate::{Library, Result, games};

const SUGGESTIONS: usize = 8;

/// Reads the proper spelling of a name from a game that has it.
type Spelling = fn(GameRow) -> Option<String>;

impl Library {
    /// The names with the most games among those that `typed` matches. Blank text matches all.
    pub fn suggest(&self, kind: NameKind, typed: &str) -> Result<Vec<Suggestion>> {
        let query = Query::parse(typed)?;
        self.read(|db| {
            let everything = Filter::default();
            let openings = OpeningNames::load(db)?.names;
            let mut counts = Counts { query, names: HashMap::default() };
            for matches in Search::new(db, &everything, View::Listed)?.run()? {
                let matches = matches?;
                let columns = &matches.columns;
                match kind {
                    NameKind::Player => {
                        let sides: [(_, Spelling); 2] = [
                            (columns.players(Color::White)?, |row| row.players.white.name),
                            (columns.players(Color::Black)?, |row| row.players.black.name),
                        ];
                        counts.add(&matches, columns.player_names()?, &sides);
                    }
                    NameKind::Event => {
                        let events = columns.events()?;
                        counts.add(&matches, columns.place_names()?, &[(&events, |row| row.event)]);
                    }
                    NameKind::Opening => {
                        let ids = columns.openings(openings.len())?;
                        counts.add(&matches, &openings, &[(&ids, |row| Some(row.opening?.name))]);
                    }
                }
            }

            let mut names: Vec<_> = counts.names.iter().collect();
            let last = SUGGESTIONS.min(names.len());
            if last < names.len() {
                names.select_nth_unstable_by_key(last, rank);
            }
            names[..last].sort_unstable_by_key(rank);
            let mut suggestions = Vec::new();
            for &(_, &Count { games, example, spelling }) in &names[..last] {
                let name = spelling(games::row(db, example)?);
                suggestions.extend(name.map(|name| Suggestion { name, games }));
            }
            Ok(suggestions)
        })
    }
}

fn rank<'a>(&(name, count): &(&'a Vec<u8>, &Count)) -> (Reverse<u32>, &'a [u8]) {
    (Reverse(count.games), name)
}

#[derive(Clone, Copy)]
struct Count {
    games: u32,
    example: u32,
    spelling: Spelling,
}

struct Counts {
    query: Option<Query>,
    names: HashMap<Vec<u8>, Count, RandomState>,
}

impl Counts {
    fn add(&mut self, matches: &Matches, names: &Names, columns: &[(&[u16], Spelling)]) {
        let wanted = match &self.query {
            Some(query) => query.matches(names),
            None => (0..names.len()).map(|name| !names.get(name).is_empty()).collect(),
        };
        let mut counts: Vec<Option<Count>> = vec![None; names.len()];
        for &(column, spelling) in columns {
            for &game in &matches.games {
                let name = usize::from(column[usize::from(game)]);
                if wanted[name] {
                    let example = matches.columns.segment.id(game);
                    counts[name].get_or_insert(Count { games: 0, example, spelling }).games += 1;
                }
            }
        }
        for (name, count) in counts.into_iter().enumerate() {
            let Some(count) = count else { continue };
            match self.names.get_mut(names.get(name)) {
                Some(known) => known.games += count.games,
                None => _ = self.names.insert(names.get(name).to_vec(), count),
            }
        }
    }
}
