use std::cmp::Reverse;
use std::collections::HashMap;

use app::library::{Filter, GameRow, NameKind, Suggestion};
use rules::Color;

use super::{Matches, Search};
use crate::holdings::View;
use crate::text::{Names, Query};
use crate::{Library, Result, games, openings};

const SUGGESTIONS: usize = 8;

/// Reads the proper spelling of a name from a game that has it.
type Spelling = fn(GameRow) -> Option<String>;

impl Library {
    /// The names with the most games among those that `typed` matches.
    pub fn suggest(&self, kind: NameKind, typed: &str) -> Result<Vec<Suggestion>> {
        let Some(query) = Query::parse(typed)? else { return Ok(Vec::new()) };
        self.read(|db| {
            let everything = Filter::default();
            let search = Search::new(db, &everything, View::Listed)?;
            let found: Vec<Matches> = search.run()?.collect::<Result<_>>()?;
            let opening_names;
            let mut counts = Counts { query, names: HashMap::new() };
            match kind {
                NameKind::Player => found.iter().try_for_each(|matches| -> Result<()> {
                    let (columns, names) = (&matches.columns, matches.columns.player_names()?);
                    let white: Spelling = |row| row.players.white.name;
                    let black: Spelling = |row| row.players.black.name;
                    counts.add(matches, names, columns.players(Color::White)?, white);
                    counts.add(matches, names, columns.players(Color::Black)?, black);
                    Ok(())
                })?,
                NameKind::Event => found.iter().try_for_each(|matches| -> Result<()> {
                    let names = matches.columns.place_names()?;
                    counts.add(matches, names, &matches.columns.events()?, |row| row.event);
                    Ok(())
                })?,
                NameKind::Opening => {
                    opening_names = openings::names(db)?;
                    for matches in &found {
                        let column = matches.columns.openings(opening_names.len())?;
                        counts.add(matches, &opening_names, &column, |row| Some(row.opening?.name));
                    }
                }
            }

            let mut names: Vec<_> = counts.names.into_iter().collect();
            names.sort_unstable_by_key(|(name, count)| (Reverse(count.games), *name));
            let mut suggestions = Vec::new();
            for (_, Count { games, example, spelling }) in names.into_iter().take(SUGGESTIONS) {
                let name = spelling(games::row(db, example)?);
                suggestions.extend(name.map(|name| Suggestion { name, games }));
            }
            Ok(suggestions)
        })
    }
}

struct Count {
    games: u32,
    example: u32,
    spelling: Spelling,
}

struct Counts<'a> {
    query: Query,
    names: HashMap<&'a [u8], Count>,
}

impl<'a> Counts<'a> {
    fn add(&mut self, matches: &Matches, names: &'a Names, column: &[u16], spelling: Spelling) {
        let mut uses = vec![(0, 0); names.len()];
        for (&name, id) in matches.pick(column.iter().zip(matches.columns.segment.ids())) {
            let (games, example) = &mut uses[usize::from(name)];
            (*games, *example) = (*games + 1, id);
        }
        let wanted = self.query.matches(names);
        for (name, (games, example)) in uses.into_iter().enumerate() {
            if games > 0 && wanted[name] {
                let first = Count { games: 0, example, spelling };
                self.names.entry(names.get(name)).or_insert(first).games += games;
            }
        }
    }
}
