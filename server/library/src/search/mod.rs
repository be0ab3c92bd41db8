//! Finding games: each condition of a filter thins a segment's mask of candidates.

mod explore;
mod page;
mod suggest;

use app::library::{Filter, LaxDate, Outcome, PositionFilter, Selection};
use rules::{ByColor, Color, GameResult, Position};
use rusqlite::Connection;

use crate::holdings::{self, GameSet, View};
use crate::index::{self, Columns};
use crate::moves::{MoveCode, PositionKey};
use crate::record::RESULTS;
use crate::text::{Found, Query};
use crate::{Result, openings};

/// The games of a selection that someone holds.
pub fn resolve(db: &Connection, selection: &Selection) -> Result<GameSet> {
    match selection {
        Selection::Games(ids) => {
            let ids: GameSet = ids.iter().map(|id| id.0).collect();
            Ok(ids & holdings::load(db, None, View::Held)?)
        }
        Selection::Matching(filter) => {
            let mut games = GameSet::new();
            for matches in Search::new(db, filter, View::Listed)?.run()? {
                games.extend(matches?.ids());
            }
            Ok(games)
        }
    }
}

/// The games of one segment that a search found.
struct Matches<'db> {
    columns: Columns<'db>,
    mask: Vec<bool>,
}

impl Matches<'_> {
    fn ids(&self) -> impl Iterator<Item = u32> {
        self.pick(self.columns.segment.ids())
    }

    /// The values of a column that belong to the games found.
    fn pick<T>(&self, column: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        column.into_iter().zip(&self.mask).filter_map(|(value, &found)| found.then_some(value))
    }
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
}

type Condition<'a> = fn(&Search<'a>, &Columns, &mut [bool]) -> Result<()>;

impl<'a> Search<'a> {
    fn new(db: &'a Connection, filter: &'a Filter, view: View) -> Result<Self> {
        let in_openings = |query: &Query| openings::find(db, query);
        let text = Query::parse(&filter.text)?
            .map(|query| in_openings(&query).map(|found| (query, found)))
            .transpose()?;
        let openings = match Query::parse(&filter.opening)? {
            Some(query) => Some(in_openings(&query)?.iter().map(|&f| f == query.all()).collect()),
            None => None,
        };
        Ok(Self {
            db,
            filter,
            visible: holdings::load(db, filter.collection, view)?,
            text,
            player: Query::parse(&filter.player)?,
            event: Query::parse(&filter.event)?,
            openings,
            position: filter.position.as_ref().map(Reached::new).transpose()?,
        })
    }

    /// The matches of each segment that has any, oldest first.
    fn run(&self) -> Result<impl Iterator<Item = Result<Matches<'a>>>> {
        let segments = index::segments(self.db)?.into_iter();
        Ok(segments.filter_map(|segment| self.matches(Columns::new(self.db, segment)).transpose()))
    }

    fn matches(&self, columns: Columns<'a>) -> Result<Option<Matches<'a>>> {
        let Some(mut mask) = columns.segment.mask(&self.visible) else { return Ok(None) };
        let conditions: [Condition; _] = [
            Self::by_position,
            Self::by_player_and_result,
            Self::by_opening,
            Self::by_date,
            Self::by_rating,
            Self::by_event,
            Self::by_text,
        ];
        for condition in conditions {
            condition(self, &columns, &mut mask)?;
            if !mask.contains(&true) {
                return Ok(None);
            }
        }
        Ok(Some(Matches { columns, mask }))
    }

    fn by_position(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        let Some(position) = &self.position else { return Ok(()) };
        let mut reached = vec![false; mask.len()];
        for continuation in columns.segment.continuations(self.db, position.key, mask)? {
            if position.next.admits(continuation.next) {
                continuation.games.iter().for_each(|&game| reached[usize::from(game)] = true);
            }
        }
        retain(mask, reached);
        Ok(())
    }

    fn by_player_and_result(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        let Filter { color, outcome, .. } = *self.filter;
        if self.player.is_none() && outcome.is_none() {
            return Ok(());
        }
        let named = match &self.player {
            Some(query) => Some(query.matches(columns.player_names()?)),
            None => None,
        };
        let standings = outcome.map(|_| columns.standings()).transpose()?;
        let mut on_side = ByColor::new_with(|side| vec![color != Some(!side); mask.len()]);
        for side in Color::ALL.into_iter().filter(|&side| color != Some(!side)) {
            if let Some(named) = &named {
                retain(&mut on_side[side], look_up(named, columns.players(side)?));
            }
            if let (Some(outcome), Some(standings)) = (outcome, &standings) {
                let wanted = RESULTS.map(|result| result == result_for(outcome, side));
                retain(&mut on_side[side], standings.iter().map(|game| wanted[game.result_code()]));
            }
        }
        retain(mask, on_side.white.iter().zip(&on_side.black).map(|(white, black)| white | black));
        Ok(())
    }

    fn by_opening(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        if let Some(wanted) = &self.openings {
            retain(mask, look_up(wanted, &columns.openings(wanted.len())?));
        }
        Ok(())
    }

    fn by_date(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        let Filter { from, to, .. } = *self.filter;
        if from.is_some() || to.is_some() {
            let in_range = |date: LaxDate| {
                from.is_none_or(|from| date.could_be_on_or_after(from))
                    && to.is_none_or(|to| to.could_be_on_or_after(date))
            };
            let dates = columns.dates()?.into_iter().map(LaxDate::from_number);
            retain(mask, dates.map(|date| date.is_some_and(in_range)));
        }
        Ok(())
    }

    fn by_rating(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        let Filter { min_rating, max_rating, .. } = *self.filter;
        if min_rating.is_some() || max_rating.is_some() {
            let range = min_rating.unwrap_or(0).max(1)..=max_rating.unwrap_or(u16::MAX);
            retain(mask, columns.standings()?.iter().map(|game| range.contains(&game.rating())));
        }
        Ok(())
    }

    fn by_event(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        if let Some(query) = &self.event {
            retain(mask, look_up(&query.matches(columns.place_names()?), &columns.events()?));
        }
        Ok(())
    }

    fn by_text(&self, columns: &Columns, mask: &mut [bool]) -> Result<()> {
        let Some((query, in_openings)) = &self.text else { return Ok(()) };
        let in_players = query.find_in(columns.player_names()?);
        let in_places = query.find_in(columns.place_names()?);
        let mut found = vec![0; mask.len()];
        let mut gather = |words: &[Found], column: &[u16]| {
            found.iter_mut().zip(look_up(words, column)).for_each(|(all, some)| *all |= some);
        };
        let any = |words: &[Found]| words.iter().any(|&found| found != 0);
        if any(&in_players) {
            gather(&in_players, columns.players(Color::White)?);
            gather(&in_players, columns.players(Color::Black)?);
        }
        if any(&in_places) {
            gather(&in_places, &columns.events()?);
            gather(&in_places, &columns.sites()?);
        }
        if any(in_openings) {
            gather(in_openings, &columns.openings(in_openings.len())?);
        }
        let all = query.all();
        retain(mask, found.into_iter().map(|words| words == all));
        Ok(())
    }
}

fn retain(mask: &mut [bool], wanted: impl IntoIterator<Item = bool>) {
    mask.iter_mut().zip(wanted).for_each(|(kept, wanted)| *kept &= wanted);
}

/// The value that each of a column's references points to.
fn look_up<T: Copy>(values: &[T], column: &[u16]) -> impl Iterator<Item = T> {
    column.iter().map(|&reference| values[usize::from(reference)])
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
