//! What happens at open tables. Each change is one transaction on the one writer, so of two people
//! who reach for a seat, one gets it.

use app::club::{Chair, ClubFault, Invitee, NewTable, News, OpenTable, TableState};
use app::play::{Player, Terms};
use app::{GameId, PersonId};
use rusqlite::Connection;

use super::{seating, tables};
use crate::database::Abort;
use crate::notifier::Notifier;
use crate::play::games;
use crate::play::setup::{Begun, Starter, new_id};
use crate::time;

const MAX_TABLES: u32 = 20;

/// One transaction at the tables, and what must be done once it is committed.
pub struct Change<'a> {
    db: &'a Connection,
    starter: Starter,
    pub aftermath: Aftermath,
}

#[derive(Default)]
pub struct Aftermath {
    pub news: Vec<(PersonId, News)>,
    pub begun: Option<Begun>,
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
    pub fn begin(db: &'a Connection, starter: Starter) -> Result<Self, Abort> {
        tables::remove_expired(db)?;
        Ok(Self { db, starter, aftermath: Aftermath::default() })
    }

    pub fn open(&mut self, host: PersonId, wish: NewTable) -> Result<GameId, Abort> {
        let table = seating::lay(self.db, new_id(), host, wish)?;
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
        let id = table.id;
        self.settle(table).map(|_| id)
    }

    /// Those who have joined a match keep their seats while it stays one, but must agree to new terms.
    pub fn change(&mut self, caller: PersonId, id: GameId, wish: NewTable) -> Result<(), Abort> {
        let old = self.hosted(caller, id)?;
        let mut table =
            OpenTable { revision: old.revision + 1, ..seating::lay(self.db, id, caller, wish)? };
        if old.is_match() && table.is_match() {
            let ask_again = |chair| match chair {
                Chair::Taken(Player::Person(guest))
                    if guest.id != caller && old.terms != table.terms =>
                {
                    Chair::Reserved(guest)
                }
                chair => chair,
            };
            table.chairs = old.chairs.iter().cloned().map(ask_again).collect();
        }
        for guest in old.people().filter(|&person| person != caller) {
            if table.people().all(|person| person != guest) {
                self.aftermath.news.push((guest, News::Unseated(id)));
            } else if old.terms != table.terms {
                self.aftermath.news.push((guest, News::TermsChanged(id)));
            }
        }
        self.settle(table).map(drop)
    }

    pub fn assign(
        &mut self,
        caller: PersonId,
        id: GameId,
        place: usize,
        to: Invitee,
    ) -> Result<(), Abort> {
        let mut table = self.hosted(caller, id)?;
        let chair = table.chairs.get_mut(place).ok_or(ClubFault::BadSeating)?;
        // Someone may have sat down just now. Taking their seat is a step of its own.
        if chair.person().is_some() && to != Invitee::Anyone {
            return Err(ClubFault::NoFreeSeat.into());
        }
        let unseated = chair.person().map(|holder| holder.id).filter(|&holder| holder != caller);
        self.aftermath.news.extend(unseated.map(|holder| (holder, News::Unseated(id))));
        *chair = seating::chair(self.db, caller, to)?;
        self.settle(table).map(drop)
    }

    pub fn join(
        &mut self,
        caller: PersonId,
        id: GameId,
        place: Option<usize>,
        seen: Option<u32>,
    ) -> Result<TableState, Abort> {
        match self.still_open(caller, id)? {
            Some(table) if seen.is_some_and(|seen| seen != table.revision) => {
                Err(ClubFault::TermsChanged.into())
            }
            Some(mut table) => {
                seating::sit(self.db, &mut table, caller, place)?;
                self.settle(table)
            }
            None => Ok(TableState::Started),
        }
    }

    pub fn start(&mut self, caller: PersonId, id: GameId) -> Result<(), Abort> {
        match self.still_open(caller, id)? {
            Some(table) if table.seats(caller) => self.begin_game(&table),
            Some(_) => Err(ClubFault::NotAtTable.into()),
            None => Ok(()),
        }
    }

    pub fn leave(&mut self, caller: PersonId, id: GameId) -> Result<(), Abort> {
        let table = tables::get(self.db, id)?.ok_or(ClubFault::NoSuchTable)?;
        if table.people().all(|person| person != caller) {
            return Err(ClubFault::NotAtTable.into());
        }
        self.notify(&table);
        if table.challenges(caller) {
            self.aftermath.news.push((table.host.id, News::Declined(id)));
        }
        Ok(tables::leave(self.db, table, caller, time::timestamp())?)
    }

    /// Gives an heir the tables of someone who goes, and leaves those that are not passed on.
    pub fn hand_over(&mut self, person: PersonId, heir: Option<PersonId>) -> Result<(), Abort> {
        heir.map_or(Ok(()), |heir| tables::hand_over(self.db, person, heir))?;
        tables::of(self.db, person)?.into_iter().try_for_each(|table| self.leave(person, table.id))
    }

    pub fn pair(
        &mut self,
        caller: PersonId,
        terms: Terms,
        notifier: &Notifier,
    ) -> Result<GameId, Abort> {
        let is_waiting = |table: &OpenTable| {
            table.chairs.contains(&Chair::Empty)
                && table.host.id != caller
                && table.people().all(|person| notifier.is_here(person))
        };
        if let Some(table) = tables::for_pairing(self.db, &terms)?.into_iter().find(is_waiting) {
            return self.join(caller, table.id, None, None).map(|_| table.id);
        }
        let mut seats = vec![Invitee::Anyone; 2 * terms.variant.boards()];
        seats[0] = Invitee::Me;
        self.open(caller, NewTable { terms, seats, random_colors: true, listed: true })
    }

    /// A table that its host is about to change, which those now at it will hear of.
    fn hosted(&mut self, caller: PersonId, id: GameId) -> Result<OpenTable, Abort> {
        let table = tables::get(self.db, id)?.ok_or(ClubFault::NoSuchTable)?;
        self.notify(&table);
        if table.host.id == caller { Ok(table) } else { Err(ClubFault::NotHost.into()) }
    }

    /// `None` if the caller's game has started there, as when a request is sent twice.
    fn still_open(&self, caller: PersonId, id: GameId) -> Result<Option<OpenTable>, Abort> {
        match state(self.db, id)? {
            TableState::Open(table) => Ok(Some(*table)),
            TableState::Started if games::info(self.db, id)?.seat_of(caller).is_some() => Ok(None),
            TableState::Started => Err(ClubFault::NoFreeSeat.into()),
        }
    }

    /// Keeps a changed table, or starts its game if nothing is left to wait for.
    fn settle(&mut self, table: OpenTable) -> Result<TableState, Abort> {
        seating::check(self.db, &table, &self.starter.engines)?;
        if table.is_full() && !table.waits_for_start() {
            self.begin_game(&table).map(|()| TableState::Started)
        } else {
            self.save(&table).map(|()| TableState::Open(Box::new(table)))
        }
    }

    fn begin_game(&mut self, table: &OpenTable) -> Result<(), Abort> {
        let draft = seating::draft(table).ok_or(ClubFault::NotFull)?;
        tables::remove(self.db, table.id)?;
        self.notify(table);
        self.aftermath.begun = Some(draft.start(self.db, &self.starter)?);
        Ok(())
    }

    fn save(&mut self, table: &OpenTable) -> Result<(), Abort> {
        self.notify(table);
        Ok(tables::save(self.db, table, time::timestamp())?)
    }

    fn notify(&mut self, table: &OpenTable) {
        self.aftermath.news.extend(table.people().map(|person| (person, News::Inbox)));
    }
}
