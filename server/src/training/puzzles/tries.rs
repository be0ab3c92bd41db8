//! A person's first attempts, and the puzzle rating that follows from them.

use app::PersonId;
use app::play::Timestamp;
use app::ratings::{RatingHistory, RatingPoint};
use app::training::{Origin, Puzzle, PuzzleId};
use rusqlite::{Connection, OptionalExtension, Result, params};
use skillratings::Outcomes;

use crate::database::column::Text;
use crate::glicko::Glicko;

/// Lower than for games, so that a child's first puzzle is one that they can solve, and less
/// uncertain, so that one slip does not cost half of it.
const NEWCOMER: Glicko = Glicko { value: 1000.0, deviation: 250.0, ..Glicko::NEWCOMER };

pub fn rating(db: &Connection, person: PersonId, now: Timestamp) -> Result<Glicko> {
    let mut query = db.prepare_cached("SELECT rating, deviation, volatility, at FROM puzzle_try WHERE person_id = ? ORDER BY at DESC, rowid DESC LIMIT 1")?;
    let latest = query.query_row([person.0], |row| row.try_into()).optional()?;
    Ok(latest.map_or(NEWCOMER, |(value, deviation, volatility, at)| {
        Glicko { value, deviation, volatility }.rested(Timestamp(at), now)
    }))
}

fn after(before: Glicko, id: PuzzleId, rating: u16, is_solved: Option<bool>) -> Glicko {
    // An estimated rating says less about whoever solves it.
    let deviation = if id.0 == Origin::Lichess { 80.0 } else { 350.0 };
    let puzzle = Glicko { value: rating.into(), deviation, ..NEWCOMER };
    is_solved.map_or(before, |is_solved| {
        before.after(if is_solved { Outcomes::WIN } else { Outcomes::LOSS }, &[], &[puzzle])
    })
}

pub fn is_new(db: &Connection, person: PersonId, id: PuzzleId) -> Result<bool> {
    Ok(!db
        .prepare_cached("SELECT 1 FROM puzzle_try WHERE person_id = ? AND puzzle = ?")?
        .exists(params![person.0, Text(id)])?)
}

/// A later attempt changes nothing.
pub fn record(
    db: &Connection,
    person: PersonId,
    puzzle: &Puzzle,
    is_solved: Option<bool>,
    now: Timestamp,
) -> Result<()> {
    let Glicko { value, deviation, volatility } =
        after(rating(db, person, now)?, puzzle.id, puzzle.rating, is_solved);
    let themes = app::training::Theme::bits(&puzzle.themes);
    let values = params![
        person.0,
        Text(puzzle.id),
        now.0,
        is_solved,
        puzzle.rating,
        themes,
        value,
        deviation,
        volatility
    ];
    db.prepare_cached("INSERT OR IGNORE INTO puzzle_try VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(values)
        .map(drop)
}

/// After another's attempts have become theirs.
pub fn rate_again(db: &Connection, person: PersonId) -> Result<()> {
    let mut query = db.prepare("SELECT rowid, puzzle, puzzle_rating, is_solved, at FROM puzzle_try WHERE person_id = ? ORDER BY at, rowid")?;
    let tries: Vec<(i64, _, _, _, _)> =
        query.query_map([person.0], |row| row.try_into())?.collect::<Result<_>>()?;
    let (mut own, mut since) = (NEWCOMER, Timestamp(0));
    for (row, Text(id), rating, is_solved, at) in tries {
        (own, since) =
            (after(own.rested(since, Timestamp(at)), id, rating, is_solved), Timestamp(at));
        let mut update = db.prepare_cached(
            "UPDATE puzzle_try SET rating = ?, deviation = ?, volatility = ? WHERE rowid = ?",
        )?;
        update.execute(params![own.value, own.deviation, own.volatility, row])?;
    }
    Ok(())
}

pub fn history(db: &Connection, person: PersonId) -> Result<Vec<RatingPoint>> {
    let mut query = db.prepare_cached("SELECT at, rating FROM puzzle_try WHERE person_id = ? ORDER BY at DESC, rowid DESC LIMIT ?")?;
    let point =
        |(at, points): (i64, f64)| RatingPoint { at: Timestamp(at), points: points.round() as u16 };
    let mut points: Vec<_> = query
        .query_map(params![person.0, RatingHistory::MAX_GAMES], |row| row.try_into().map(point))?
        .collect::<Result<_>>()?;
    if points.len() < RatingHistory::MAX_GAMES as usize {
        points.extend(points.last().map(|first| point((first.at.0, NEWCOMER.value))));
    }
    points.reverse();
    Ok(points)
}

/// For each set of themes, how many were tried and how many solved.
pub fn by_themes(db: &Connection, person: PersonId) -> Result<Vec<(u32, u32, u32)>> {
    let mut query = db.prepare_cached("SELECT themes, count(*), sum(is_solved IS TRUE) FROM puzzle_try WHERE person_id = ? GROUP BY themes")?;
    query.query_map([person.0], |row| row.try_into())?.collect()
}
