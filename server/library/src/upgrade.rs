//! Rebuilding an index that another version wrote, in steps that let other writers in.

use rusqlite::Connection;

use crate::{Library, Result, games, holdings, index, openings, twins};

impl Library {
    /// The percentage of the index that is rebuilt, unless all of it is current.
    pub fn upgrade_progress(&self) -> Result<Option<u8>> {
        self.read(index::upgrade_progress)
    }

    /// Meanwhile games can be opened and played games added, and all else is refused. An upgrade that
    /// is cut short goes on from where it was. `progress` is told the percentage after each step.
    pub fn upgrade(&self, mut progress: impl FnMut(u8)) -> Result<()> {
        if self.upgrade_progress()?.is_none() {
            return Ok(());
        }
        self.write(derive_sets)?;
        while let Some(segment) = self.read(index::first_outdated)? {
            // No game can change or go until the end, so the slow part needs no lock.
            let entries = self.read(|db| games::entries(db, segment.ids()))?;
            // Another process may be at the same work.
            self.write(|db| match index::first_outdated(db)? {
                Some(still) if still.ids() == segment.ids() => index::replace(db, segment, entries),
                _ => Ok(()),
            })?;
            progress(self.upgrade_progress()?.unwrap_or(100));
        }
        Ok(())
    }
}

/// All that is derived from the games, but for the segments.
pub fn derive_sets(db: &Connection) -> Result<()> {
    openings::rebuild_keys(db)?;
    twins::rebuild_all(db)?;
    holdings::rebuild_all(db)
}
