//! Finding games: each condition of a filter thins a segment's list of candidates.

mod comments;
mod explore;
mod page;
mod pattern;
mod suggest;
mod variations;

use app::library::{Filter, LaxDate, Outcome, Place, PositionFilter, Selection};
use rules::{Color, GameResult, Position};
use rusqlite::{Connection, Row};

use self::comments::Words;
pub use self::page::in_order;
use self::pattern::Pattern;
use crate::holdings::{self, GameSet, View};
use crate::index::{self, Columns, NameList, Reference};
use crate::material::Wanted;
use crate::moves::{MoveCode, PositionKey};
use crate::openings::OpeningNames;
use crate::query::{Found, Query};
use crate::record::RESULTS;
use crate::{Library, Result, games};

/// The games of a selection that someone holds.
pub fn resolve(db: &Connection, selection: &Selection) -> Result<GameSet> {
    match selection {
        Selection::Games(ids) => {
            let ids: GameSet = ids.iter().map(|id| id.0).collect();
            Ok(ids & holdings::load(db, None, View::Held)?)
        }
        Selection::MatchingExcept { filter, except } => {
            let except: GameSet = except.iter().map(|id| id.0).collect();
            Ok(resolve(db, &Selection::Matching(filter.clone()))? - except)
        }
        Selection::Matching(filter) => find(db, filter, View::Listed),
    }
}

pub fn find(db: &Connection, filter: &Filter, view: View) -> Result<GameSet> {
    let mut games = GameSet::new();
    for matches in Search::new(db, filter, view)?.run()? {
        let Matches { columns, games: found } = matches?;
        games.extend(found.into_iter().map(|game| columns.segment.id(game)));
    }
    Ok(games)
}

impl Library {
    /// How many games a filter finds, where the copies of a game are one.
    pub fn count(&self, filter: &Filter) -> Result<u32> {
        self.read(|db| {
            let search = Search::new(db, filter, View::Counted)?;
            search.run()?.map(|matches| Ok(matches?.games.len() as u32)).sum()
        })
    }
}

/// The games of one segment that a search found.
struct Matches<'db> {
    columns: Columns<'db>,
    /// Offsets, in rising order.
    games: Vec<u16>,
}

/// A filter with its texts and position parsed.
struct Search<'a> {
    db: &'a Connection,
    filter: &'a Filter,
    visible: GameSet,
    /// The query, and which of its words each opening has.
    text: Option<(Query, Vec<Found>)>,
    player: Option<Query>,
    event: Option<Query>,
    /// Whether each opening matches.
    openings: Option<Vec<bool>>,
    position: Option<Reached>,
    material: Option<Wanted>,
    /// It has the material too, which must be on the board at the same time.
    pattern: Option<Pattern>,
    words: Option<Words>,
}

type Condition<'a> = fn(&Search<'a>, &Columns, &mut Vec<u16>) -> Result<()>;

impl<'a> Search<'a> {
    fn new(db: &'a Connection, filter: &'a Filter, view: View) -> Result<Self> {
        let (text, opening) = (Query::parse(&filter.text)?, Query::parse(&filter.opening)?);
        let names =
            text.as_ref().or(opening.as_ref()).map(|_| OpeningNames::load(db)).transpose()?;
        let in_openings = |query: Query| {
            let found = names.as_ref()?.find(&query);
            Some((query, found))
        };
        let material = Wanted::of(filter)?;
        Ok(Self {
            db,
            filter,
            visible: holdings::load(db, filter.collection, view)?,
            text: text.and_then(in_openings),
            player: Query::parse(&filter.player)?,
            event: Query::parse(&filter.event)?,
            openings: opening.and_then(in_openings).map(|(query, found)| query.has_all(&found)),
            position: filter.position.as_ref().map(Reached::new).transpose()?,
            pattern: Pattern::of(filter, material.clone())?,
            material,
            words: Words::parse(&filter.comment)?,
        })
    }

    /// The matches of each segment that has any, oldest first.
    fn run(&self) -> Result<impl Iterator<Item = Result<Matches<'a>>>> {
        let segments = index::segments(self.db)?.into_iter();
        Ok(segments.filter_map(|segment| {
            let columns = Columns::new(self.db, segment);
            let games = self.games(&columns);
            games.map(|games| (!games.is_empty()).then_some(Matches { columns, games })).transpose()
        }))
    }

    fn games(&self, columns: &Columns) -> Result<Vec<u16>> {
        let mut games = Vec::with_capacity(columns.segment.ids().len());
        columns.segment.runs(&self.visible).for_each(|run| games.extend(run));
        // Those that usually leave the fewest games come first, and those that read the games last.
        let conditions: [Condition; _] = [
            Self::by_player_and_result,
            Self::by_position,
            Self::by_material,
            Self::by_opening,
            Self::by_event,
            Self::by_date,
            Self::by_rating,
            Self::by_text,
            Self::by_pattern,
            Self::by_comment,
        ];
        for condition in conditions {
            if !games.is_empty() {
                condition(self, columns, &mut games)?;
            }
        }
        games.shrink_to_fit();
        Ok(games)
    }

    fn by_position(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Some(position) = &self.position else { return Ok(()) };
        let mut reached = vec![false; columns.segment.ids().len()];
        for continuation in columns.segment.reach(self.db, position.key)?.continuations {
            if position.next.admits(continuation.next) {
                continuation.games.iter().for_each(|&game| reached[usize::from(game)] = true);
            }
        }
        retain(games, |game| reached[game]);
        Ok(())
    }

    fn by_material(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        if let Some(wanted) = &self.material {
            let mut has_it = vec![false; columns.segment.ids().len()];
            columns.segment.mark_material(self.db, wanted, &mut has_it)?;
            retain(games, |game| has_it[game]);
        }
        Ok(())
    }

    fn by_pattern(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Some(pattern) = self.pattern.as_ref().filter(|it| it.needs_replay()) else {
            return Ok(());
        };
        let matches = |row: &Row| Ok(pattern.first_ply(row)?.is_some());
        games::retain(self.db, columns.segment, games, Pattern::COLUMNS, matches)
    }

    fn by_comment(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Some(words) = &self.words else { return Ok(()) };
        games::retain(self.db, columns.segment, games, "pgn", |row| words.are_in_row(row))
    }

    /// Where a game that was found first has the material or the pattern, or else the words.
    fn place(&self, id: u32) -> Result<Option<Place>> {
        if let Some(pattern) = &self.pattern {
            let mut select = self
                .db
                .prepare_cached(&format!("SELECT {} FROM game WHERE id = ?", Pattern::COLUMNS))?;
            let ply = select.query([id])?.next()?.map(|row| pattern.first_ply(row)).transpose()?;
            return Ok(ply.flatten().map(|ply| Place { ply, fen: None }));
        }
        self.words
            .as_ref()
            .map_or(Ok(None), |words| Ok(words.place(&games::game(self.db, id)?.tree)))
    }

    fn by_player_and_result(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Filter { color, outcome, .. } = *self.filter;
        // For each of the results, whether it suits the filter if the player had this side.
        let [as_white, as_black] = [Color::White, Color::Black].map(|side| {
            let suits = |result| outcome.is_none_or(|outcome| result == result_for(outcome, side));
            RESULTS.map(|result| color != Some(!side) && suits(result))
        });
        let Some(query) = &self.player else {
            if outcome.is_some() {
                let outcomes = columns.outcomes()?;
                let result = |game: usize| outcomes[game].result_code();
                retain(games, |game| as_white[result(game)] | as_black[result(game)]);
            }
            return Ok(());
        };

        let named = query.has_all(&columns.find(NameList::Players, query)?);
        if !named.contains(&true) {
            games.clear();
            return Ok(());
        }
        let [white, black] = columns.players(named.len())?;
        let is_named = |side: &[u16], game: usize| named[usize::from(side[game])];
        retain(games, |game| is_named(white, game) | is_named(black, game));
        if color.is_some() || outcome.is_some() {
            let outcomes = columns.outcomes()?;
            retain(games, |game| {
                let result = outcomes[game].result_code();
                is_named(white, game) & as_white[result] | is_named(black, game) & as_black[result]
            });
        }
        Ok(())
    }

    fn by_opening(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        if let Some(wanted) = &self.openings {
            let openings = columns.references(Reference::Opening, wanted.len())?;
            retain(games, |game| wanted[usize::from(openings[game])]);
        }
        Ok(())
    }

    fn by_event(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        if let Some(query) = &self.event {
            let wanted = query.has_all(&columns.find(NameList::Places, query)?);
            let events = columns.references(Reference::Event, wanted.len())?;
            retain(games, |game| wanted[usize::from(events[game])]);
        }
        Ok(())
    }

    fn by_date(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Filter { from, to, .. } = *self.filter;
        if from.is_some() || to.is_some() {
            let in_range = |date: LaxDate| {
                from.is_none_or(|from| date.could_be_on_or_after(from))
                    && to.is_none_or(|to| to.could_be_on_or_after(date))
            };
            let dates = columns.dates()?;
            retain(games, |game| LaxDate::from_number(dates[game]).is_some_and(in_range));
        }
        Ok(())
    }

    fn by_rating(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Filter { min_rating, max_rating, .. } = *self.filter;
        if min_rating.is_some() || max_rating.is_some() {
            let range = min_rating.unwrap_or(0).max(1)..=max_rating.unwrap_or(u16::MAX);
            let outcomes = columns.outcomes()?;
            retain(games, |game| range.contains(&outcomes[game].rating()));
        }
        Ok(())
    }

    fn by_text(&self, columns: &Columns, games: &mut Vec<u16>) -> Result<()> {
        let Some((query, in_openings)) = &self.text else { return Ok(()) };
        let in_players = &columns.find(NameList::Players, query)?;
        let in_places = &columns.find(NameList::Places, query)?;
        let anywhere = |found: &[Found]| found.iter().fold(0, |union, words| union | words);
        let all = query.all();
        let only_players = all & !(anywhere(in_places) | anywhere(in_openings));
        if only_players & !anywhere(in_players) != 0 {
            games.clear();
            return Ok(());
        }

        let words = |found: &[Found], column: &[u16], game: usize| found[usize::from(column[game])];
        let [white, black] = columns.players(in_players.len())?;
        let of_players = |game| words(in_players, white, game) | words(in_players, black, game);
        // Most searches have a player's name in them, which leaves few games to look at.
        if only_players != 0 {
            retain(games, |game| only_players & !of_players(game) == 0);
            if only_players == all || games.is_empty() {
                return Ok(());
            }
        }
        let events = columns.references(Reference::Event, in_places.len())?;
        let sites = columns.references(Reference::Site, in_places.len())?;
        let openings = columns.references(Reference::Opening, in_openings.len())?;
        retain(games, |game| {
            let of_places = words(in_places, events, game) | words(in_places, sites, game);
            of_players(game) | of_places | words(in_openings, openings, game) == all
        });
        Ok(())
    }
}

/// Unlike `Vec::retain` it does not branch on the answer, which is unpredictable.
fn retain(games: &mut Vec<u16>, is_wanted: impl Fn(usize) -> bool) {
    let (candidates, mut kept) = (games.as_mut_slice(), 0);
    for at in 0..candidates.len() {
        let game = candidates[at];
        candidates[kept] = game;
        kept += usize::from(is_wanted(usize::from(game)));
    }
    games.truncate(kept);
}

/// The result that `outcome` means to the player of `side`.
fn result_for(outcome: Outcome, side: Color) -> GameResult {
    match outcome {
        Outcome::WhiteWins => GameResult::WhiteWins,
        Outcome::BlackWins => GameResult::BlackWins,
        Outcome::Draw => GameResult::Draw,
        Outcome::Unfinished => GameResult::Unknown,
        Outcome::Won => GameResult::win_for(side),
        Outcome::Lost => GameResult::win_for(!side),
    }
}

struct Reached {
    key: PositionKey,
    next: Next,
}

enum Next {
    Any,
    Only(MoveCode),
    Illegal,
}

impl Reached {
    fn new(filter: &PositionFilter) -> Result<Self> {
        let position = Position::from_fen(&filter.fen, filter.variant)?;
        let next = match filter.next.map(|uci| uci.to_move(&position)) {
            None => Next::Any,
            Some(Ok(legal)) => Next::Only(MoveCode::new(Some(legal))),
            Some(Err(_)) => Next::Illegal,
        };
        Ok(Self { key: PositionKey::of(&position), next })
    }
}

impl Next {
    fn admits(&self, played: MoveCode) -> bool {
        match self {
            Self::Any => true,
            Self::Only(wanted) => *wanted == played,
            Self::Illegal => false,
        }
    }
}
