//! Putting ratings right when a result has been corrected, or two people have been merged. Every
//! later rating rests on that, so the category is worked out again from its games.

use std::collections::HashSet;

use app::play::{GameInfo, RatingChange, Timestamp};
use app::ratings::Category;
use app::{GameId, PersonId};
use rules::{Ending, GameResult};
use rusqlite::{Connection, Result, params};

use super::ledger;
use crate::database::column::Text;
use crate::play::games;

/// Returns the corrected game's own changes. The others' are stored with them.
pub fn correct(db: &Connection, game: &GameInfo) -> Result<Vec<RatingChange>> {
    replay(db, Category::of(game.variant, game.rated_clock()), Some(game.id))
}

/// After the seats of `from` have gone to their heir.
pub fn merge(db: &Connection, from: PersonId) -> Result<()> {
    let mut query = db.prepare_cached("SELECT category FROM rating WHERE person_id = ?")?;
    let categories: Vec<Text<Category>> =
        query.query_map([from.0], |row| row.get(0))?.collect::<Result<_>>()?;
    categories.into_iter().try_for_each(|Text(category)| replay(db, category, None).map(drop))
}

fn replay(
    db: &Connection,
    category: Category,
    corrected: Option<GameId>,
) -> Result<Vec<RatingChange>> {
    // By the game's own record, since a person who leaves takes their rows of the ledger along.
    let mut query = db.prepare(
        "SELECT id, result, updated_at FROM game
         WHERE id = ? OR rated AND result IS NOT NULL AND json_array_length(state, '$.rating_changes') > 0
         ORDER BY updated_at, (SELECT min(id) FROM rating_change WHERE game_id = game.id)",
    )?;
    let rated = query.query_map([corrected.map(Text)], |row| row.try_into())?;
    let rated: Vec<(Text<GameId>, Text<GameResult>, i64)> = rated.collect::<Result<_>>()?;
    db.execute("DELETE FROM rating WHERE category = ?", [Text(category)])?;
    db.execute("DELETE FROM rating_change WHERE category = ?", [Text(category)])?;
    let (mut own, mut people) = (Vec::new(), HashSet::new());
    for (Text(id), Text(result), at) in rated {
        let info = games::info(db, id)?;
        if Category::of(info.variant, info.rated_clock()) != category {
            continue;
        }
        let changes =
            ledger::settle(db, &info, Ending { result, ..Ending::ABORTED }, Timestamp(at))?;
        let changes: Vec<_> =
            changes.into_iter().map(|(seat, points)| RatingChange { seat, points }).collect();
        db.prepare_cached(
            "UPDATE game SET state = json_set(state, '$.rating_changes', json(?)) WHERE id = ?",
        )?
        .execute(params![Text(&changes), Text(id)])?;
        people.extend(info.people());
        if Some(id) == corrected {
            own = changes;
        }
    }
    for person in people {
        if crate::people::persons::joined_at(db, person)?.is_none() {
            ledger::forget(db, person)?;
        }
    }
    Ok(own)
}
