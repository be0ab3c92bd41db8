//! The club as one person sees it.

use std::collections::HashMap;

use app::club::{Friendship, Inbox, Lobby, Member};
use app::play::Timestamp;
use app::{GameId, PersonId};
use rusqlite::{Connection, Result};

use super::{friends, tables};
use crate::people::persons;
use crate::play::history;
use crate::time;

/// A game with no move for this long is not worth a spectator's while.
const QUIET_MILLIS: i64 = 15 * 60_000;

pub fn lobby(
    db: &Connection,
    viewer: PersonId,
    present: &HashMap<PersonId, Option<GameId>>,
) -> Result<Lobby> {
    let friends = friends::of(db, viewer)?;
    let mut others: Vec<_> = present.keys().copied().filter(|&id| id != viewer).collect();
    let online = others.len() as u32;
    others.retain(|id| !friends.contains_key(id));
    others.sort_unstable();
    others.truncate(Lobby::PEOPLE_SHOWN);
    let member = |id: PersonId| {
        let playing = present.get(&id).copied().flatten();
        let is_running = playing.map(|game| history::is_running(db, game)).transpose()?;
        Ok(Member {
            person: persons::get(db, id)?,
            online: present.contains_key(&id),
            playing: playing.filter(|_| is_running == Some(true)),
            friendship: friends.get(&id).copied(),
        })
    };
    let mut people: Vec<_> =
        friends.keys().copied().chain(others).map(member).collect::<Result<_>>()?;
    people.sort_by_cached_key(|Member { person, online, .. }| {
        let name = person.name.as_ref().map(|name| name.as_str().to_lowercase());
        (!online, name.is_none(), name, person.id)
    });

    let mut tables = tables::listed(db)?;
    tables.retain(|table| present.contains_key(&table.host.id));
    tables.truncate(Lobby::TABLES_SHOWN);
    let since = Timestamp(time::timestamp().0 - QUIET_MILLIS);
    Ok(Lobby {
        online,
        people,
        tables,
        games: history::worth_watching(db, viewer, since, Lobby::GAMES_SHOWN)?,
    })
}

pub fn inbox(db: &Connection, person: PersonId) -> Result<Inbox> {
    let mut asking: Vec<_> = friends::of(db, person)?
        .into_iter()
        .filter_map(|(id, how)| (how == Friendship::Asking).then_some(id))
        .collect();
    asking.sort_unstable();
    let friend_requests =
        asking.into_iter().map(|id| persons::get(db, id)).collect::<Result<_>>()?;
    Ok(Inbox { tables: tables::of(db, person)?, friend_requests })
}
