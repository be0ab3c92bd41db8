//! What happens at open tables. Each change is one transaction on the one writer, so of two people
//! who reach for a seat, one gets it.

use app::club::{Chair, ClubFault, Invitee, NewTable, News, OpenTable, TableState};
use app::play::{GameInfo, Terms, Timestamp};
use app::{GameId, PersonId};
use rusqlite::Connection;

use super::seating;
use crate::play::setup::new_id;
use crate::store::{Abort, games, tables};
use crate::switchboard::Switchboard;
use crate::time;

const MAX_TABLES: u32 = 20;

/// One transaction at the tables, and what must be done once it is committed.
pub struct Change<'a> {
    db: &'a Connection,
    has_stockfish: bool,
    pub aftermath: Aftermath,
}

#[derive(Default)]
pub struct Aftermath {
    pub news: Vec<(PersonId, News)>,
    pub begun: Option<GameInfo>,
}

pub fn state(db: &Connection, id: GameId) -> Result<TableState, Abort> {
    match tables::get(db, id)? {
        Some(table) => Ok(TableState::Open(Box::new(table))),
        None if games::exists(db, id)? => Ok(TableState::Started),
        None => Err(ClubFault::NoSuchTable.into()),
    }
}

impl<'a> Change<'a> {
    /// Clears away the tables that have waited too long.
    pub fn begin(db: &'a Connection, has_stockfish: bool) -> Result<Self, Abort> {
        let kept = i64::from(OpenTable::KEPT_DAYS) * 24 * 3_600_000;
        tables::remove_older(db, Timestamp(time::timestamp().0 - kept))?;
        Ok(Self { db, has_stockfish, aftermath: Aftermath::default() })
    }

    pub fn open(&mut self, host: PersonId, wish: NewTable) -> Result<GameId, Abort> {
        let table = seating::lay(self.db, new_id(), host, wish, self.has_stockfish)?;
        let mut hosted = tables::of(self.db, host)?;
        hosted.retain(|other| other.host.id == host);
        let is_same = |other: &&OpenTable| {
            **other == OpenTable { id: other.id, revision: other.revision, ..table.clone() }
        };
        if let Some(same) = hosted.iter().find(is_same) {
            return Ok(same.id);
        }
        if hosted.len() >= MAX_TABLES as usize {
            return Err(ClubFault::TooManyTables { limit: MAX_TABLES }.into());
        }
        self.save(&table)?;
        Ok(table.id)
    }

    pub fn change(&mut self, caller: PersonId, id: GameId, wish: NewTable) -> Result<(), Abort> {
        let old = tables::get(self.db, id)?.ok_or(ClubFault::NoSuchTable)?;
        if old.host.id != caller {
            return Err(ClubFault::NotHost.into());
        }
        let table = seating::lay(self.db, id, caller, wish, self.has_stockfish)?;
        self.notify(&old);
        self.save(&OpenTable { revision: old.revision + 1, ..table })
    }

    pub fn join(
        &mut self,
        caller: PersonId,
        id: GameId,
        seen: Option<u32>,
    ) -> Result<TableState, Abort> {
        match state(self.db, id)? {
            TableState::Open(table) if seen.is_some_and(|seen| seen != table.revision) => {
                Err(ClubFault::TermsChanged.into())
            }
            TableState::Open(table) => self.seat(caller, *table),
            // The same request, sent twice.
            TableState::Started if games::info(self.db, id)?.seat_of(caller).is_some() => {
                Ok(TableState::Started)
            }
            TableState::Started => Err(ClubFault::NoFreeSeat.into()),
        }
    }

    pub fn leave(&mut self, caller: PersonId, id: GameId) -> Result<(), Abort> {
        let mut table = tables::get(self.db, id)?.ok_or(ClubFault::NoSuchTable)?;
        self.notify(&table);
        if table.challenges(caller) {
            self.aftermath.news.push((table.host.id, News::Declined(id)));
        }
        if table.host.id != caller && seating::stand_up(&mut table, caller)? {
            self.save(&table)
        } else {
            Ok(tables::remove(self.db, id)?)
        }
    }

    pub fn leave_all(&mut self, person: PersonId) -> Result<(), Abort> {
        tables::of(self.db, person)?.into_iter().try_for_each(|table| self.leave(person, table.id))
    }

    pub fn pair(
        &mut self,
        caller: PersonId,
        terms: Terms,
        switchboard: &Switchboard,
    ) -> Result<GameId, Abort> {
        let is_match = |table: &OpenTable| {
            table.terms == terms
                && table.random_colors
                && !table.seats(caller)
                && table.chairs.contains(&Chair::Empty)
                && switchboard.is_here(table.host.id)
        };
        if let Some(table) = tables::listed(self.db)?.into_iter().find(is_match) {
            let id = table.id;
            return self.seat(caller, table).map(|_| id);
        }
        let seats = vec![Invitee::Me, Invitee::Anyone];
        self.open(caller, NewTable { terms, seats, random_colors: true, listed: true })
    }

    fn seat(&mut self, caller: PersonId, mut table: OpenTable) -> Result<TableState, Abort> {
        seating::sit(self.db, &mut table, caller)?;
        let Some(draft) = seating::draft(&table) else {
            self.save(&table)?;
            return Ok(TableState::Open(Box::new(table)));
        };
        tables::remove(self.db, table.id)?;
        let info = draft.start(self.db, self.has_stockfish)?;
        // Someone who has sat down to a clock must not be paired again meanwhile.
        for person in info.people().filter(|_| info.time_control.is_some()) {
            for other in tables::of(self.db, person)? {
                if other.listed && other.terms.time_control.is_some() && other.seats(person) {
                    self.leave(person, other.id)?;
                }
            }
        }
        self.aftermath.begun = Some(info);
        Ok(TableState::Started)
    }

    fn save(&mut self, table: &OpenTable) -> Result<(), Abort> {
        self.notify(table);
        Ok(tables::save(self.db, table, time::timestamp())?)
    }

    fn notify(&mut self, table: &OpenTable) {
        self.aftermath.news.extend(seating::people_at(table).map(|person| (person, News::Inbox)));
    }
}
