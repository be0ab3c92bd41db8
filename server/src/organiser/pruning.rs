//! Forgetting guests who looked in once, and never played or saved anything.

use app::library::Owner;
use app::{PersonId, Result};
use rusqlite::{Connection, params};

use super::Organisers;
use crate::database::blocking;
use crate::database::column::Text;
use crate::library::fault;
use crate::people::sessions;
use crate::time;

const KEPT_MILLIS: i64 = 30 * 24 * 3_600_000;
/// So that the writer is soon free again.
const AT_ONCE: u32 = 200;

impl Organisers {
    pub(super) async fn prune_guests(&self) -> Result<()> {
        let library = self.resources.library.clone();
        let collections = blocking(move || library.collections().map_err(fault)).await?;
        let mut spared = self.trainer.trainees().await?;
        spared.extend(self.resources.notifier.present().keys());
        spared.extend(collections.iter().filter_map(|it| {
            if let Owner::Person(person) = it.owner { Some(person) } else { None }
        }));
        let kept = spared.clone();
        let idle = self.resources.database.read(move |db| idle_guests(db, &kept, None)).await?;
        if idle.is_empty() {
            return Ok(());
        }
        let prune = self.resources.database.write(move |db| {
            // One of them may have come back meanwhile.
            for guest in idle_guests(db, &spared, Some(&idle))? {
                sessions::end_all(db, guest)?;
                db.execute("DELETE FROM person WHERE id = ?", [guest.0])?;
            }
            Ok(())
        });
        prune.await
    }
}

fn idle_guests(
    db: &Connection,
    spared: &[PersonId],
    among: Option<&[PersonId]>,
) -> rusqlite::Result<Vec<PersonId>> {
    let mut query = db.prepare(
        "SELECT id FROM person
         WHERE password_hash IS NULL AND left_at IS NULL AND created_at < ?1 AND real_name IS NULL
           AND NOT (is_organiser OR is_muted OR is_name_locked)
           AND (?3 IS NULL OR id IN (SELECT value FROM json_each(?3)))
           AND NOT EXISTS (SELECT 1 FROM seat WHERE person_id = person.id)
           AND NOT EXISTS (SELECT 1 FROM game WHERE host_id = person.id)
           AND NOT EXISTS (SELECT 1 FROM chair WHERE person_id = person.id)
           AND id NOT IN (SELECT value FROM json_each(?2) UNION SELECT host_id FROM open_table
                          UNION SELECT person_id FROM friend UNION SELECT friend_id FROM friend
                          UNION SELECT author_id FROM chat_line UNION SELECT owner_id FROM tournament
                          UNION SELECT person_id FROM entrant WHERE person_id IS NOT NULL
                          UNION SELECT author_id FROM chat_report UNION SELECT reporter_id FROM chat_report
                          UNION SELECT heir_id FROM handover WHERE heir_id IS NOT NULL)
         LIMIT ?4",
    )?;
    let values = params![time::timestamp().0 - KEPT_MILLIS, Text(spared), among.map(Text), AT_ONCE];
    query.query_map(values, |row| row.get(0).map(PersonId))?.collect()
}
