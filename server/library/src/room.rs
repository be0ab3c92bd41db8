//! How much more may be stored: each person has a quota, and the disk keeps a floor of free space
//! so that games can still be played.

use std::path::Path;
use std::sync::atomic::Ordering;

use app::library::{LibraryFault, Owner};
use rusqlite::Connection;

use crate::holdings::{self, GameSet, View};
use crate::index::{self, Columns, Segment};
use crate::{Library, Result, collections, removal};

/// A tenth of a small disk is left free, and this much of a larger one.
const FLOOR_BYTES: u64 = 500_000_000;

/// What a disk has above its floor. One that cannot be asked is left to refuse for itself.
pub fn spare_bytes(folder: &Path, floor_bytes: Option<u64>) -> u64 {
    fs4::statvfs(folder).map_or(u64::MAX, |disk| {
        let floor = floor_bytes.unwrap_or(FLOOR_BYTES.min(disk.total_space() / 10));
        disk.available_space().saturating_sub(floor)
    })
}

/// What each game takes.
pub struct Sizes(Vec<(Segment, Vec<u32>)>);

impl Sizes {
    /// Of all games, or at least of these.
    pub fn load(db: &Connection, wanted: Option<&GameSet>) -> Result<Self> {
        let is_wanted = |segment: &Segment| {
            wanted.is_none_or(|games| games.range_cardinality(segment.ids()) > 0)
        };
        let segments = index::segments(db)?.into_iter().filter(is_wanted);
        segments
            .map(|segment| Ok((segment, Columns::new(db, segment).sizes()?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn of(&self, games: &GameSet) -> u64 {
        let in_segment = |(segment, sizes): &(Segment, Vec<u32>)| {
            segment
                .runs(games)
                .flatten()
                .map(|game| u64::from(sizes[usize::from(game)]))
                .sum::<u64>()
        };
        self.0.iter().map(in_segment).sum()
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
        spare_bytes(&self.shared.folder, self.floor_bytes)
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
        let used = Sizes::load(db, Some(&charged))?.of(&charged);
        Ok(Room {
            charged,
            quota: self.shared.quota_bytes.load(Ordering::Relaxed).saturating_sub(used),
            disk,
        })
    }
}
