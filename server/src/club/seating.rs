//! Who may sit where at an open table, and the game that a full one becomes.

use app::club::{Chair, ClubFault, Invitee, NewTable, OpenTable};
use app::play::Player;
use app::{Error, GameId, Person, PersonId};
use rusqlite::{Connection, OptionalExtension};

use crate::play::setup::{self, Draft};
use crate::store::{Abort, people};
use crate::{random, standing};

impl From<ClubFault> for Abort {
    fn from(fault: ClubFault) -> Self {
        Error::from(fault).into()
    }
}

pub fn person(db: &Connection, id: PersonId) -> Result<Person, Abort> {
    Ok(people::get(db, id).optional()?.ok_or(ClubFault::NoSuchPerson)?)
}

/// The table that `host` asks for, if its game could be played.
pub fn lay(
    db: &Connection,
    id: GameId,
    host: PersonId,
    wish: NewTable,
    has_stockfish: bool,
) -> Result<OpenTable, Abort> {
    let NewTable { terms, seats, random_colors, listed } = wish;
    let bots: Vec<_> = seats
        .iter()
        .filter_map(
            |seat| if let Invitee::Bot(level) = *seat { Some(Player::Bot(level)) } else { None },
        )
        .collect();
    setup::check(&terms, seats.len(), &bots, has_stockfish)?;
    let host = person(db, host)?;
    let chair = |&seat| {
        Ok::<_, Abort>(match seat {
            Invitee::Me => Chair::Taken(Player::Person(host.clone())),
            Invitee::Anyone => Chair::Empty,
            Invitee::Person(id) => Chair::Reserved(person(db, id)?),
            Invitee::Bot(level) => Chair::Taken(Player::Bot(level)),
        })
    };
    let chairs = seats.iter().map(chair).collect::<Result<_, _>>()?;
    let table = OpenTable { id, revision: 0, host, terms, chairs, random_colors, listed };
    let named: Vec<_> = people_at(&table).collect();
    let has_repeats = (1..named.len()).any(|index| named[..index].contains(&named[index]));
    if has_repeats || !table.seats(table.host.id) || players(&table).is_some() {
        return Err(ClubFault::BadSeating.into());
    }
    named.into_iter().try_for_each(|person| check_eligible(db, &table, person))?;
    Ok(table)
}

/// Seats `caller`, unless they sit there already.
pub fn sit(db: &Connection, table: &mut OpenTable, caller: PersonId) -> Result<(), Abort> {
    if !table.seats(caller) {
        let place = table.chair_for(caller).ok_or(ClubFault::NoFreeSeat)?;
        check_eligible(db, table, caller)?;
        table.chairs[place] = Chair::Taken(Player::Person(person(db, caller)?));
    }
    Ok(())
}

/// Frees the chair of someone who is not the host, and says whether the table is still wanted: a
/// challenge to one person is not an offer to everyone.
pub fn stand_up(table: &mut OpenTable, caller: PersonId) -> Result<bool, ClubFault> {
    let is_theirs = |chair: &&mut Chair| chair.person().is_some_and(|person| person.id == caller);
    *table.chairs.iter_mut().find(is_theirs).ok_or(ClubFault::NotAtTable)? = Chair::Empty;
    Ok(table.chairs.len() > 2)
}

/// Everyone who sits at the table or is challenged to.
pub fn people_at(table: &OpenTable) -> impl Iterator<Item = PersonId> {
    table.chairs.iter().filter_map(|chair| Some(chair.person()?.id))
}

/// The game, once every chair is taken.
pub fn draft(table: &OpenTable) -> Option<Draft> {
    let mut players = players(table)?;
    if table.random_colors && random::bytes::<1>()[0] & 1 == 1 {
        players.chunks_mut(2).for_each(<[_]>::reverse);
    }
    Some(Draft::first_round(table.id, table.host.id, table.terms.clone(), players))
}

fn players(table: &OpenTable) -> Option<Vec<Player>> {
    let player =
        |chair: &Chair| if let Chair::Taken(player) = chair { Some(player.clone()) } else { None };
    table.chairs.iter().map(player).collect()
}

fn check_eligible(db: &Connection, table: &OpenTable, person: PersonId) -> Result<(), Abort> {
    let terms = &table.terms;
    if terms.rated && standing::rating(db, person, terms.variant, terms.time_control)?.is_none() {
        return Err(ClubFault::NeedsAccount.into());
    }
    Ok(())
}
