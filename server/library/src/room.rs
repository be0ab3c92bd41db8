//! How much more may be stored: each person has a quota, and the disk keeps a floor of free space
//! so that games can still be played.

use std::path::Path;

use app::library::{LibraryFault, Owner, QUOTA_BYTES};
use rusqlite::Connection;

use crate::holdings::{self, GameSet, View};
use crate::index::{self, Columns};
use crate::{Library, Result, collections, removal};

/// A tenth of a small disk is left free, and this much of a larger one.
const FLOOR_BYTES: u64 = 500_000_000;

#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    /// For each person. The club has none.
    pub quota_bytes: u64,
    /// `None` lets the disk's size decide.
    pub floor_bytes: Option<u64>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { quota_bytes: QUOTA_BYTES, floor_bytes: None }
    }
}

impl Allowance {
    /// What the disk has above its floor. One that cannot be asked is left to refuse for itself.
    pub fn spare_bytes(self, folder: &Path) -> u64 {
        fs4::statvfs(folder).map_or(u64::MAX, |disk| {
            let floor = self.floor_bytes.unwrap_or(FLOOR_BYTES.min(disk.total_space() / 10));
            disk.available_space().saturating_sub(floor)
        })
    }
}

/// What one owner may still add in one transaction.
pub struct Room {
    /// The games that they are already charged for.
    charged: GameSet,
    quota: u64,
    disk: u64,
}

impl Room {
    /// Refuses a game that might not fit.
    pub fn check(&self, bytes: u32) -> Result<(), LibraryFault> {
        match u64::from(bytes) {
            bytes if bytes > self.disk => Err(LibraryFault::DiskNearlyFull),
            bytes if bytes > self.quota => Err(LibraryFault::QuotaReached),
            _ => Ok(()),
        }
    }

    pub fn charge(&mut self, id: u32, bytes: u32) {
        if self.charged.insert(id) {
            self.quota = self.quota.saturating_sub(bytes.into());
            self.disk = self.disk.saturating_sub(bytes.into());
        }
    }
}

impl Library {
    /// What the data folder's disk has free above the floor that uploads and imports stop at.
    pub fn spare_bytes(&self) -> u64 {
        self.allowance.spare_bytes(&self.shared.folder)
    }

    /// A person is charged for every game that they hold or could restore.
    pub(crate) fn room(&self, db: &Connection, owner: Owner) -> Result<Room> {
        let unused =
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size";
        let unused = db.query_row(unused, [], |row| row.get::<_, i64>(0))?.unsigned_abs();
        // New pages are written twice, to the log and then to the file.
        let disk = self.spare_bytes().saturating_add(unused) / 2;
        if owner == Owner::Club {
            return Ok(Room { charged: GameSet::new(), quota: u64::MAX, disk });
        }
        let mut charged = removal::restorable(db, owner, true)?;
        for collection in collections::of(db, owner)? {
            charged |= holdings::load(db, Some(collection.id), View::Held)?;
        }
        let mut used = 0;
        for segment in index::segments(db)? {
            if charged.range_cardinality(segment.ids()) > 0 {
                let sizes = Columns::new(db, segment).sizes()?;
                let games = segment.runs(&charged).flatten();
                used += games.map(|game| u64::from(sizes[usize::from(game)])).sum::<u64>();
            }
        }
        Ok(Room { charged, quota: self.allowance.quota_bytes.saturating_sub(used), disk })
    }
}
