//! The tables `repertoire_move` and `repertoire_slip`.

use app::PersonId;
use app::library::LibraryId;
use app::training::{MAX_CHAPTERS, MAX_REPERTOIRE_MOVES, Side, TrainingFault};
use rules::{Color, UciMove};
use rusqlite::{Connection, Result, params};

use super::graph::{Graph, Key, Link};
use crate::database::Abort;
use crate::database::column::Text;

/// Whose repertoire, and for which colour.
#[derive(Clone, Copy)]
pub struct Book(pub PersonId, pub Color);

impl Book {
    pub fn links(self, db: &Connection) -> Result<Vec<Link>> {
        let mut query = db.prepare_cached("SELECT position, uci, chapter FROM repertoire_move WHERE person_id = ? AND color = ? ORDER BY rowid")?;
        query
            .query_map(params![self.0.0, Text(Side(self.1))], |row| {
                row.try_into().map(|(from, Text(uci), chapter)| Link { from, uci, chapter })
            })?
            .collect()
    }

    pub fn graph(self, db: &Connection) -> Result<Graph> {
        Ok(Graph::of(self.1, &self.links(db)?))
    }

    pub fn moves_at(self, db: &Connection, position: Key) -> Result<Vec<UciMove>> {
        let mut query = db.prepare_cached("SELECT uci FROM repertoire_move WHERE person_id = ? AND color = ? AND position = ? GROUP BY uci ORDER BY min(rowid)")?;
        query
            .query_map(params![self.0.0, Text(Side(self.1)), position], |row| {
                row.get(0).map(|Text(uci)| uci)
            })?
            .collect()
    }

    /// How many were new to their chapters.
    pub fn add(self, db: &Connection, links: &[Link]) -> Result<u32, Abort> {
        let (mut insert, mut added) =
            (db.prepare_cached("INSERT OR IGNORE INTO repertoire_move VALUES (?, ?, ?, ?, ?)")?, 0);
        for Link { from, uci, chapter } in links {
            added +=
                insert.execute(params![self.0.0, Text(Side(self.1)), from, Text(uci), chapter])?;
        }
        let count = "SELECT count(*), count(DISTINCT chapter) FROM repertoire_move WHERE person_id = ? AND color = ?";
        let (moves, chapters): (u32, u32) =
            db.query_row(count, params![self.0.0, Text(Side(self.1))], |row| row.try_into())?;
        if moves as usize > MAX_REPERTOIRE_MOVES || chapters as usize > MAX_CHAPTERS {
            return Err(app::Error::from(TrainingFault::RepertoireFull).into());
        }
        Ok(added as u32)
    }

    /// Those that match go, and with them whatever can no longer be reached. The cards stay.
    pub fn remove(self, db: &Connection, is_gone: impl Fn(&Link) -> bool) -> Result<()> {
        let links = self.links(db)?;
        let rest = Graph::of(self.1, links.iter().filter(|link| !is_gone(link)));
        let mut delete = db.prepare_cached("DELETE FROM repertoire_move WHERE person_id = ? AND color = ? AND position = ? AND uci = ? AND chapter = ?")?;
        for Link { from, uci, chapter } in
            links.iter().filter(|link| is_gone(link) || rest.find(link.from).is_none())
        {
            delete.execute(params![self.0.0, Text(Side(self.1)), from, Text(uci), chapter])?;
        }
        Ok(())
    }

    pub fn cards(self) -> String {
        format!("line {} ", self.1)
    }

    pub fn card(self, position: Key) -> String {
        format!("{}{position:x}", self.cards())
    }

    pub fn slips(self, db: &Connection) -> Result<Vec<LibraryId>> {
        db.prepare_cached("SELECT game_id FROM repertoire_slip WHERE person_id = ?")?
            .query_map([self.0.0], |row| row.get(0).map(LibraryId))?
            .collect()
    }

    pub fn note_slip(self, db: &Connection, game: LibraryId) -> Result<()> {
        db.prepare_cached("INSERT OR IGNORE INTO repertoire_slip VALUES (?, ?)")?
            .execute(params![self.0.0, game.0])
            .map(drop)
    }
}
