//! Who may sit where at an open table, and the game that a full one becomes.

use app::club::{Chair, ClubFault, Invitee, NewTable, OpenTable};
use app::play::Player;
use app::{GameId, Person, PersonId};
use rusqlite::Connection;

use crate::database::Abort;
use crate::people::persons;
use crate::play::setup::{self, Draft, Engines};
use crate::{random, ratings};

/// Someone who has not left the club.
pub fn person(db: &Connection, id: PersonId) -> Result<Person, Abort> {
    persons::joined_at(db, id)?.ok_or(ClubFault::NoSuchPerson)?;
    Ok(persons::get(db, id)?)
}

/// The table that `host` asks for. It is yet to be [`check`]ed.
pub fn lay(
    db: &Connection,
    id: GameId,
    host: PersonId,
    wish: NewTable,
) -> Result<OpenTable, Abort> {
    let NewTable { terms, seats, random_colors, listed } = wish;
    setup::check_seats(&terms, seats.len())?;
    let chairs = seats.into_iter().map(|seat| chair(db, host, seat)).collect::<Result<_, _>>()?;
    let (host, away) = (person(db, host)?, Vec::new());
    Ok(OpenTable { id, revision: 0, host, terms, chairs, random_colors, listed, away })
}

pub fn chair(db: &Connection, host: PersonId, meant_for: Invitee) -> Result<Chair, Abort> {
    Ok(match meant_for {
        Invitee::Me => Chair::Taken(Player::Person(person(db, host)?)),
        Invitee::Anyone => Chair::Empty,
        Invitee::Person(id) => Chair::Reserved(person(db, id)?),
        Invitee::Bot(bot) => Chair::Taken(Player::Bot(bot)),
    })
}

/// Refuses a table whose game could never be played.
pub fn check(db: &Connection, table: &OpenTable, engines: &Engines) -> Result<(), Abort> {
    let terms = &table.terms;
    setup::check(terms, taken(table), engines)?;
    let named: Vec<_> = table.people().collect();
    let has_repeats = (1..named.len()).any(|index| named[..index].contains(&named[index]));
    if has_repeats || !table.seats(table.host.id) {
        return Err(ClubFault::BadSeating.into());
    }
    for person in named.into_iter().filter(|_| terms.rated) {
        ratings::rating(db, person, terms.variant, terms.time_control)?
            .ok_or(ClubFault::NeedsAccount)?;
    }
    Ok(())
}

/// Seats `caller` if they do not sit yet, and then swaps them with whoever is at `place`.
pub fn sit(
    db: &Connection,
    table: &mut OpenTable,
    caller: PersonId,
    place: Option<usize>,
) -> Result<(), Abort> {
    let seated = table.chairs.iter().position(|chair| chair.is_taken_by(caller));
    let own = seated.or_else(|| table.chair_for(caller)).ok_or(ClubFault::NoFreeSeat)?;
    table.chairs[own] = Chair::Taken(Player::Person(person(db, caller)?));
    if let Some(place) = place.filter(|&place| place != own) {
        // A newcomer moves nobody, and between two the host has settled the colours.
        let is_allowed =
            |chair: &Chair| table.waits_for_start() && (seated.is_some() || *chair == Chair::Empty);
        if !table.chairs.get(place).is_some_and(is_allowed) {
            return Err(ClubFault::NoFreeSeat.into());
        }
        table.chairs.swap(own, place);
    }
    Ok(())
}

/// The game, once every chair is taken.
pub fn draft(table: &OpenTable) -> Option<Draft> {
    let mut players: Vec<_> = table.is_full().then(|| taken(table).cloned().collect())?;
    if table.random_colors && random::bytes::<1>()[0] & 1 == 1 {
        players.chunks_mut(2).for_each(<[_]>::reverse);
    }
    Some(Draft::first_game(table.id, table.host.id, table.terms.clone(), players))
}

fn taken(table: &OpenTable) -> impl Iterator<Item = &Player> {
    table
        .chairs
        .iter()
        .filter_map(|chair| if let Chair::Taken(player) = chair { Some(player) } else { None })
}
