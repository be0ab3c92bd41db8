//! The tables `tournament`, `entrant` and `pairing`.

use std::collections::HashMap;

use app::library::CollectionId;
use app::play::Timestamp;
use app::tournament::{Entrant, Listed, Stage, TournamentId, Who};
use app::{GameId, Person, PersonId};
use rusqlite::{Connection, OptionalExtension, Params, Result, params};

use super::state::{Head, Pairing, Progress, State, stage_before};
use crate::database::column::Text;
use crate::people::persons;

const LISTED: u32 = 100;
const ROWS_AT_ONCE: usize = 250;

pub fn load(db: &Connection, id: TournamentId) -> Result<Option<State>> {
    let mut query = db.prepare_cached(
        "SELECT owner_id, head, collection_id FROM tournament WHERE id = ? AND is_whole",
    )?;
    let found: Option<(_, Text<Head>, Option<_>)> =
        query.query_row([id.0], |row| row.try_into()).optional()?;
    let Some((owner, Text(mut head), collection)) = found else { return Ok(None) };

    let mut query =
        db.prepare_cached("SELECT facts, person_id FROM entrant WHERE tournament_id = ?")?;
    let entrants = query.query_map([id.0], |row| {
        let (Text(mut entrant), person): (Text<Entrant>, Option<i64>) = row.try_into()?;
        if let Some(person) = person.map(|id| persons::get(db, PersonId(id))).transpose()? {
            entrant.who = Who::Person(person);
        }
        Ok((entrant.id, entrant))
    })?;
    let mut entrants: HashMap<_, _> = entrants.collect::<Result<_>>()?;
    let entrants = std::mem::take(&mut head.seeding)
        .into_iter()
        .filter_map(|id| entrants.remove(&id))
        .collect();

    let mut query = db.prepare_cached(
        "SELECT facts, game.result, updated_at, result IS NULL AND state ->> '$.held' IS TRUE,
                ifnull((SELECT max(ply) FROM move WHERE move.game_id = game.id AND board = 0), 0)
         FROM pairing LEFT JOIN game ON game.id = game_id WHERE tournament_id = ? ORDER BY pairing.id",
    )?;
    let pairings = query.query_map([id.0], |row| {
        let (Text(pairing), result, changed_at, is_held, plies): (
            _,
            Option<Text<_>>,
            Option<i64>,
            _,
            _,
        ) = row.try_into()?;
        let progress = changed_at.map(|at| Progress {
            result: result.map(|it| it.0),
            plies,
            changed_at: Timestamp(at),
            is_held,
        });
        Ok(Pairing { progress, ..pairing })
    })?;
    let (pairings, collection) = (pairings.collect::<Result<_>>()?, collection.map(CollectionId));
    Ok(Some(State { id, owner: PersonId(owner), head, entrants, pairings, collection }))
}

/// Nobody sees one that is not whole, until [`mark_whole`].
pub fn create(
    db: &Connection,
    owner: PersonId,
    head: &Head,
    is_whole: bool,
) -> Result<TournamentId> {
    let insert = "INSERT INTO tournament (owner_id, head, is_whole) VALUES (?, ?, ?)";
    db.execute(insert, params![owner.0, Text(head), is_whole])?;
    Ok(TournamentId(db.last_insert_rowid()))
}

pub fn mark_whole(db: &Connection, id: TournamentId) -> Result<()> {
    db.execute("UPDATE tournament SET is_whole = TRUE WHERE id = ?", [id.0]).map(drop)
}

/// What a crash has left of an import.
pub fn delete_partial(db: &Connection) -> Result<()> {
    db.execute("DELETE FROM tournament WHERE NOT is_whole", []).map(drop)
}

fn head(state: &State) -> Head {
    Head { seeding: state.entrants.iter().map(|one| one.id).collect(), ..state.head.clone() }
}

/// The rows that differ. They are found before the writer is asked, which then has little to do.
#[derive(Default, PartialEq)]
pub struct Changes {
    head: Option<Head>,
    entrants: Vec<Entrant>,
    pairings: Vec<Pairing>,
    /// The ids of entrants and boards.
    gone: Vec<u32>,
}

impl Changes {
    /// A new tournament's head, and its rows in parts that no move waits long behind.
    pub fn of_new(state: State) -> (Head, Vec<Self>) {
        let entrants = state
            .entrants
            .chunks(ROWS_AT_ONCE)
            .map(|some| Self { entrants: some.to_vec(), ..Self::default() });
        let pairings = state
            .pairings
            .chunks(ROWS_AT_ONCE)
            .map(|some| Self { pairings: some.to_vec(), ..Self::default() });
        (head(&state), entrants.chain(pairings).collect())
    }

    pub fn between(before: &State, after: &State) -> Self {
        let mut entrants: HashMap<_, _> =
            before.entrants.iter().map(|one| (one.id.0, one)).collect();
        let mut pairings: HashMap<_, _> =
            before.pairings.iter().map(|one| (one.board.id.0, one)).collect();
        let is_renamed =
            |one: &&Entrant| entrants.get(&one.id.0).is_some_and(|old| old.who != one.who);
        let renamed: Vec<_> = after.entrants.iter().filter(is_renamed).map(|one| one.id).collect();
        Self {
            head: Some(head(after)).filter(|now| *now != head(before)),
            entrants: after
                .entrants
                .iter()
                .filter(|&one| entrants.remove(&one.id.0) != Some(one))
                .cloned()
                .collect(),
            pairings: after
                .pairings
                .iter()
                .filter(|&one| {
                    pairings.remove(&one.board.id.0) != Some(one)
                        || renamed.iter().any(|&id| one.board.side_of(id).is_some())
                })
                .cloned()
                .collect(),
            gone: entrants.into_keys().chain(pairings.into_keys()).collect(),
        }
    }

    pub fn save(self, db: &Connection, id: TournamentId) -> Result<()> {
        if let Some(head) = self.head {
            db.execute("UPDATE tournament SET head = ? WHERE id = ?", params![Text(head), id.0])?;
        }
        for table in ["entrant", "pairing"].into_iter().filter(|_| !self.gone.is_empty()) {
            let delete = format!(
                "DELETE FROM {table} WHERE tournament_id = ? AND id IN (SELECT value FROM json_each(?))"
            );
            db.execute(&delete, params![id.0, Text(&self.gone)])?;
        }
        for mut entrant in self.entrants {
            let person = entrant.who.person();
            person.into_iter().for_each(|person| entrant.who = Who::Person(Person::guest(person)));
            db.prepare_cached(
                "INSERT INTO entrant VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET person_id = ?3, facts = ?4",
            )?
            .execute(params![
                id.0,
                entrant.id.0,
                person.map(|person| person.0),
                Text(&entrant)
            ])?;
        }
        self.pairings.iter().try_for_each(|pairing| save_pairing(db, id, pairing))
    }
}

pub fn save_pairing(db: &Connection, id: TournamentId, pairing: &Pairing) -> Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT INTO pairing (tournament_id, id, game_id, facts) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (tournament_id, id) DO UPDATE SET game_id = ?3, facts = ?4, unfiled = unfiled + 1",
    )?;
    insert
        .execute(params![id.0, pairing.board.id.0, pairing.board.game.map(Text), Text(pairing)])
        .map(drop)
}

pub fn strike_verdicts(db: &Connection, id: TournamentId) -> Result<()> {
    db.execute(
        "UPDATE tournament SET head = json_set(head, '$.verdicts', json('[]')) WHERE id = ?",
        [id.0],
    )
    .map(drop)
}

pub fn delete(db: &Connection, id: TournamentId) -> Result<()> {
    db.execute("DELETE FROM tournament WHERE id = ?", [id.0]).map(drop)
}

pub fn game_changed(db: &Connection, game: GameId) -> Result<()> {
    db.prepare_cached("UPDATE pairing SET unfiled = unfiled + 1 WHERE game_id = ?")?
        .execute([Text(game)])
        .map(drop)
}

/// Their boards that are filed with their old name are filed again.
pub fn person_changed(db: &Connection, person: PersonId) -> Result<()> {
    let update = "UPDATE pairing SET unfiled = unfiled + 1 FROM entrant
                  WHERE person_id = ? AND entrant.tournament_id = pairing.tournament_id
                    AND entrant.id IN (pairing.facts ->> '$.board.white', pairing.facts ->> '$.board.black')";
    db.prepare_cached(update)?.execute([person.0]).map(drop)
}

/// The entries are for [`State::hand_over`].
pub fn hand_over(
    db: &Connection,
    from: PersonId,
    heir: Option<PersonId>,
) -> Result<Vec<TournamentId>> {
    person_changed(db, from)?;
    if let Some(heir) = heir {
        db.execute("UPDATE tournament SET owner_id = ?2 WHERE owner_id = ?1", [from.0, heir.0])?;
    }
    ids(db, "SELECT tournament_id FROM entrant WHERE person_id = ?", [from.0])
}

fn ids(db: &Connection, sql: &str, values: impl Params) -> Result<Vec<TournamentId>> {
    db.prepare_cached(sql)?.query_map(values, |row| row.get(0).map(TournamentId))?.collect()
}

pub fn to_tend(db: &Connection) -> Result<Vec<TournamentId>> {
    ids(db, "SELECT id FROM tournament WHERE needs_tending", [])
}

pub fn with_unfiled(db: &Connection) -> Result<Vec<TournamentId>> {
    ids(db, "SELECT DISTINCT tournament_id FROM pairing WHERE unfiled > 0", [])
}

pub fn unfinished_of(db: &Connection, owner: PersonId) -> Result<u32> {
    db.query_row(
        "SELECT count(*) FROM tournament WHERE stage <> 'ended' AND owner_id = ?",
        [owner.0],
        |row| row.get(0),
    )
}

#[derive(Clone, Copy)]
pub enum Which {
    Unfinished,
    All,
    /// Those that have ended, of the ones that the viewer entered.
    Played,
}

pub fn list(db: &Connection, viewer: PersonId, which: Which) -> Result<Vec<Listed>> {
    let condition = match which {
        Which::Unfinished => "stage <> 'ended'",
        Which::All => "TRUE",
        Which::Played => "stage = 'ended' AND is_entered",
    };
    let mut query = db.prepare_cached(&format!(
        "SELECT id, head, id IN (SELECT tournament_id FROM entrant WHERE person_id = ?) AS is_entered
         FROM tournament WHERE is_whole AND {condition} ORDER BY stage = 'ended', head ->> '$.since' DESC LIMIT ?"
    ))?;
    let listed = query.query_map(params![viewer.0, LISTED], |row| {
        let (
            id,
            Text(Head { settings, stage, since, round, seeding, has_open_real_board, .. }),
            is_entered,
        ) = row.try_into()?;
        let stage = if stage == Stage::Draft { stage_before(round) } else { stage };
        Ok(Listed {
            id: TournamentId(id),
            name: settings.name,
            format: settings.format,
            stage,
            entrants: seeding.len() as u32,
            is_entered,
            has_open_real_board,
            since,
        })
    })?;
    listed.collect()
}
