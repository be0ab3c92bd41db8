//! The stored ratings, and the one place where they change.

use std::cmp::Reverse;
use std::collections::HashMap;

use app::play::{GameInfo, ShownRating, Timestamp};
use app::ratings::{Category, Leaderboard, Ranking, RatedEntry, RatingHistory, RatingPoint};
use app::{GameId, PersonId};
use rules::clock::TimeControl;
use rules::game::Seat;
use rules::{ByColor, Color, Ending, GameResult, Variant};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use skillratings::Outcomes;

use crate::database::column::Text;
use crate::glicko::Glicko;
use crate::people::persons;
use crate::time;

/// What a game of this kind would start from. `None` for a guest, who cannot play rated games.
pub fn rating(
    db: &Connection,
    person: PersonId,
    variant: Variant,
    control: Option<TimeControl>,
) -> Result<Option<ShownRating>> {
    let current = current(db, person, Category::of(variant, control), time::timestamp())?;
    Ok(persons::get(db, person)?.has_account.then(|| current.shown()))
}

/// Rates a rated game in the transaction that ends it, and returns each seat's change in points.
///
/// A game counts once: after that this returns the same changes and makes none. Nothing is rated
/// without a result, with a bot in any seat, or with one person on both sides.
pub fn settle(
    db: &Connection,
    info: &GameInfo,
    ending: Ending,
    at: Timestamp,
) -> Result<Vec<(Seat, i16)>> {
    let Some(teams) = teams(info).filter(|_| ending.result != GameResult::Unknown) else {
        return Ok(Vec::new());
    };
    let id = Text(info.id);
    if !db.prepare_cached("SELECT 1 FROM rating_change WHERE game_id = ?")?.exists([&id])? {
        rate(db, info, &teams, ending.result, at)?;
    }
    let mut changes = Vec::new();
    for (seat, player) in info.seats() {
        let change = player.person().map(|person| change(db, info.id, person)).transpose()?;
        changes.extend(change.flatten().map(|points| (seat, points)));
    }
    Ok(changes)
}

/// What a game did to someone's rating, if it was rated.
pub fn change(db: &Connection, game: GameId, person: PersonId) -> Result<Option<i16>> {
    let mut query = db.prepare_cached(
        "SELECT new_points - old_points FROM rating_change WHERE game_id = ? AND person_id = ?",
    )?;
    query.query_row(params![Text(game), person.0], |row| row.get(0)).optional()
}

pub fn forget(db: &Connection, person: PersonId) -> Result<()> {
    db.execute("DELETE FROM rating WHERE person_id = ?", [person.0])?;
    db.execute("DELETE FROM rating_change WHERE person_id = ?", [person.0]).map(drop)
}

/// The people of each side, each once, by the colour that the side has on the first board.
fn teams(info: &GameInfo) -> Option<ByColor<Vec<PersonId>>> {
    let mut teams = ByColor::<Vec<_>>::default();
    for (seat, player) in info.seats() {
        let (side, person) = (seat.team(), player.person()?);
        if teams[!side].contains(&person) {
            return None;
        }
        if !teams[side].contains(&person) {
            teams[side].push(person);
        }
    }
    Some(teams)
}

fn rate(
    db: &Connection,
    info: &GameInfo,
    teams: &ByColor<Vec<PersonId>>,
    result: GameResult,
    at: Timestamp,
) -> Result<()> {
    let category = Category::of(info.variant, info.rated_clock());
    let load = |side: Color| -> Result<Vec<_>> {
        teams[side].iter().map(|&person| current(db, person, category, at)).collect()
    };
    let before = ByColor { white: load(Color::White)?, black: load(Color::Black)? };
    for side in Color::ALL {
        let outcome = match result.winner() {
            None => Outcomes::DRAW,
            Some(winner) if winner == side => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
        };
        for (place, person) in teams[side].iter().enumerate() {
            let mut partners = before[side].clone();
            let old = partners.remove(place);
            let new = old.after(outcome, &partners, &before[!side]);
            db.prepare_cached(
                "INSERT INTO rating VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6) ON CONFLICT DO UPDATE
                 SET value = ?3, deviation = ?4, volatility = ?5, games = games + 1, rated_at = ?6",
            )?
            .execute(params![
                person.0,
                Text(category),
                new.value,
                new.deviation,
                new.volatility,
                at.0
            ])?;
            let (old, new) = (old.shown().points, new.shown().points);
            db.prepare_cached("INSERT INTO rating_change VALUES (NULL, ?, ?, ?, ?, ?, ?)")?
                .execute(params![Text(info.id), person.0, Text(category), old, new, at.0])?;
        }
    }
    Ok(())
}

fn current(
    db: &Connection,
    person: PersonId,
    category: Category,
    now: Timestamp,
) -> Result<Glicko> {
    let mut query =
        db.prepare_cached("SELECT * FROM rating WHERE person_id = ? AND category = ?")?;
    let stored = query.query_row(params![person.0, Text(category)], |row| glicko(row, now));
    Ok(stored.optional()?.unwrap_or(Glicko::NEWCOMER))
}

fn glicko(row: &Row, now: Timestamp) -> Result<Glicko> {
    let stored = Glicko {
        value: row.get("value")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    };
    Ok(stored.rested(Timestamp(row.get("rated_at")?), now))
}

pub fn rankings(db: &Connection, now: Timestamp) -> Result<Vec<Ranking>> {
    let mut query = db.prepare_cached(
        "SELECT rating.* FROM rating JOIN person ON id = person_id WHERE left_at IS NULL",
    )?;
    let (mut rows, mut categories) = (query.query([])?, HashMap::<Category, Vec<_>>::new());
    while let Some(row) = rows.next()? {
        categories.entry(row.get::<_, Text<_>>("category")?.0).or_default().push(RatedEntry {
            person: persons::get(db, PersonId(row.get("person_id")?))?,
            rating: glicko(row, now)?.shown(),
            games: row.get("games")?,
        });
    }
    let rank = |(category, mut entries): (_, Vec<RatedEntry>)| {
        entries.sort_by_key(|RatedEntry { person, rating, games }| {
            (rating.provisional, Reverse((rating.points, *games)), person.id)
        });
        entries.truncate(Leaderboard::MAX_ENTRIES);
        Ranking { category, entries }
    };
    let mut rankings: Vec<_> = categories.into_iter().map(rank).collect();
    rankings.sort_by_key(|ranking| ranking.category.order());
    Ok(rankings)
}

pub fn histories(db: &Connection, person: PersonId, now: Timestamp) -> Result<Vec<RatingHistory>> {
    let mut query = db.prepare_cached("SELECT * FROM rating WHERE person_id = ?")?;
    let histories = query.query_map([person.0], |row| {
        let Text(category) = row.get("category")?;
        let (rating, games) = (glicko(row, now)?.shown(), row.get("games")?);
        Ok(RatingHistory { category, rating, games, history: history(db, person, category)? })
    })?;
    let mut histories = histories.collect::<Result<Vec<_>>>()?;
    histories.sort_by_key(|history| history.category.order());
    Ok(histories)
}

fn history(db: &Connection, person: PersonId, category: Category) -> Result<Vec<RatingPoint>> {
    let mut query = db.prepare_cached(
        "SELECT rated_at, old_points, new_points FROM rating_change
         WHERE person_id = ? AND category = ? ORDER BY id DESC LIMIT ?",
    )?;
    let values = params![person.0, Text(category), RatingHistory::MAX_GAMES];
    let changes: Vec<(i64, u16, u16)> =
        query.query_map(values, |row| row.try_into())?.collect::<Result<_>>()?;
    let first = changes.last().map(|&(at, old, _)| (at, old));
    let points = first.into_iter().chain(changes.iter().rev().map(|&(at, _, new)| (at, new)));
    Ok(points.map(|(at, points)| RatingPoint { at: Timestamp(at), points }).collect())
}

#[cfg(test)]
mod tests {
    use rules::Reason;

    use super::*;
    use crate::play::testing;

    /// Settles a win for the first board's White, twice over. Seat 0 is a bot.
    fn changes(boards: &[[i64; 2]]) -> Result<Vec<i16>> {
        let db = Connection::open_in_memory()?;
        db.execute_batch("PRAGMA foreign_keys = off")?;
        db.execute_batch(include_str!("../../migrations/001/ratings.sql"))?;
        let info = testing::info(boards);
        let win = || settle(&db, &info, Ending::win(Color::White, Reason::Checkmate), Timestamp(0));
        let first = win()?;
        assert_eq!(win()?, first);
        assert!(!db.prepare("SELECT 1 FROM rating WHERE games > 1")?.exists([])?);
        Ok(first.into_iter().map(|(_, points)| points).collect())
    }

    #[test]
    fn partners_play_opposite_colours_and_each_person_is_rated_once() {
        assert_eq!(changes(&[[1, 2]]), Ok(vec![241, -241]));
        assert_eq!(changes(&[[1, 2], [3, 4]]), Ok(vec![241, -241, -241, 241]));
        assert_eq!(changes(&[[1, 2], [2, 1]]), Ok(vec![241, -241, -241, 241]));
    }

    #[test]
    fn nothing_is_won_from_oneself_or_beside_a_bot() {
        for boards in [&[[1, 1]][..], &[[1, 0]], &[[1, 2], [1, 3]], &[[1, 2], [3, 0]]] {
            assert_eq!(changes(boards), Ok(Vec::new()), "{boards:?}");
        }
    }
}
