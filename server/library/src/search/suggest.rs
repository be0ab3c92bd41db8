use std::cmp::Reverse;
use std::collections::HashMap;

use app::library::{Filter, GameRow, NameKind, Suggestion};
use foldhash::fast::RandomState;
use rules::Color;

use super::{Matches, Search};
use crate::holdings::View;
use crate::index::{NameList, Reference};
use crate::names::name_of;
use crate::openings::OpeningNames;
use crate::query::{Names, Query};
use crate::{Library, Result, games};

const SUGGESTIONS: usize = 8;

/// Reads the proper spelling of a name from a game that has it.
type Spelling = fn(GameRow) -> Option<String>;
/// The columns in which a kind of name occurs.
type Sources = &'static [(Reference, Spelling)];

const PLAYERS: Sources = &[
    (Reference::Player(Color::White), |row| row.players.white.name),
    (Reference::Player(Color::Black), |row| row.players.black.name),
];
const EVENT: Sources = &[(Reference::Event, |row| row.event)];
const OPENING: Sources = &[(Reference::Opening, |row| Some(row.opening?.name))];

impl Library {
    /// The names with the most games among those that `typed` matches. Blank text matches all.
    pub fn suggest(&self, kind: NameKind, typed: &str) -> Result<Vec<Suggestion>> {
        let query = Query::parse(typed)?;
        self.read(|db| {
            let everything = Filter::default();
            let mut counts = Counts::default();
            let search = Search::new(db, &everything, View::Listed)?;
            let (list, columns) = match kind {
                NameKind::Player => (Some(NameList::Players), PLAYERS),
                NameKind::Event => (Some(NameList::Places), EVENT),
                NameKind::Opening => (None, OPENING),
            };
            match list {
                Some(list) => {
                    for matches in search.run()? {
                        let matches = matches?;
                        let found = query.as_ref().map(|query| {
                            matches.columns.find(list, query).map(|found| query.has_all(&found))
                        });
                        let wanted = found.transpose()?;
                        counts.add(
                            &matches,
                            matches.columns.names(list)?,
                            wanted.as_deref(),
                            columns,
                        )?;
                    }
                }
                None => {
                    let names = OpeningNames::load(db)?.names;
                    let wanted = query.as_ref().map(|query| query.has_all(&query.find_in(&names)));
                    for matches in search.run()? {
                        counts.add(&matches?, &names, wanted.as_deref(), columns)?;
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

#[derive(Default)]
struct Counts {
    names: HashMap<Vec<u8>, Count, RandomState>,
}

impl Counts {
    /// With no `wanted`, every name but the empty one is.
    fn add(
        &mut self,
        Matches { columns, games }: &Matches,
        names: &Names,
        wanted: Option<&[bool]>,
        sources: Sources,
    ) -> Result<()> {
        if wanted.is_some_and(|wanted| !wanted.contains(&true)) {
            return Ok(());
        }
        // The games of every name, and the first one's offset and source. Counting them all is
        // quicker than asking for each game whether its name is wanted.
        let mut counts = vec![(0_u16, 0_u16, 0_u8); names.len()];
        for (source, &(column, _)) in sources.iter().enumerate().rev() {
            let column = columns.references(column, names.len())?;
            for &game in games.iter().rev() {
                let count = &mut counts[usize::from(column[usize::from(game)])];
                *count = (count.0 + 1, game, source as u8);
            }
        }
        for (place, (games, first, source)) in counts.into_iter().enumerate() {
            let name = name_of(names.get(place));
            let is_wanted =
                wanted.map_or(!name.is_empty(), |wanted| wanted.get(place) == Some(&true));
            if !is_wanted || games == 0 {
                continue;
            }
            if let Some(known) = self.names.get_mut(name) {
                known.games += u32::from(games);
            } else {
                let (example, spelling) =
                    (columns.segment.id(first), sources[usize::from(source)].1);
                self.names.insert(name.to_vec(), Count { games: games.into(), example, spelling });
            }
        }
        Ok(())
    }
}
