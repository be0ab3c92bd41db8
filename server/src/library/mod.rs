//! The library as a service: its blocking calls off the async threads, for the calling person.

mod downloads;
mod edits;
mod import_route;
mod imports;
mod routes;
mod search;
mod turns;
mod upgrade;
mod upload;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use app::library::{Collection, ListedCollection, Owner};
use app::{Error, PersonId, Result};
use rookery_library::Library;
use tokio::sync::Notify;
use tokio::time::timeout;

pub use routes::routes;
pub use turns::LibraryTurns;
pub use upgrade::open;
pub use upload::shown_name;

use crate::database::{Database, blocking, failure};
use crate::limits::Limits;
use crate::people::persons;
use crate::per_person::PerPerson;
use crate::policy::Policy;
use crate::resources::Resources;
use imports::Imports;

const MAX_CALLS: usize = 16;
/// Chunks of downloads being read at once.
const MAX_EXPORTS: usize = 4;
/// Searches that read the games themselves, and renamings. Each keeps a core busy.
const MAX_SCANS: usize = 2;
const DOWNLOADS_EACH: usize = 8;
const PURGE_EVERY: Duration = Duration::from_secs(3600);

pub struct LibraryService {
    pub imports: Imports,
    database: Database,
    calls: LibraryTurns,
    exports: LibraryTurns,
    scans: LibraryTurns,
    /// A person has one of the scans at a time.
    scanners: PerPerson,
    /// Each holds some chunks in memory, so a person's further ones wait.
    downloads: PerPerson,
    limits: Arc<Limits>,
    policy: Policy,
    purge: Arc<Notify>,
}

impl LibraryService {
    pub fn start(resources: &Resources) -> Self {
        let Resources { library, database, limits, data, policy, .. } = resources.clone();
        let (purged, purge) = (library.clone(), Arc::new(Notify::new()));
        let wanted = Arc::clone(&purge);
        tokio::spawn(async move {
            loop {
                let library = purged.clone();
                // A failure is logged, and the next round tries again.
                drop(blocking(move || library.purge(SystemTime::now()).map_err(fault)).await);
                timeout(PURGE_EVERY, wanted.notified()).await.ok();
            }
        });
        Self {
            calls: LibraryTurns::new(&library, MAX_CALLS),
            exports: LibraryTurns::new(&library, MAX_EXPORTS),
            scans: LibraryTurns::new(&library, MAX_SCANS),
            scanners: PerPerson::new(1),
            imports: Imports::new(library, data.uploads()),
            downloads: PerPerson::new(DOWNLOADS_EACH),
            database,
            limits,
            policy,
            purge,
        }
    }

    /// Runs work on the games that a filter finds, which waits for a scan's turn if it is slow.
    async fn search<T: Send + 'static>(
        &self,
        caller: PersonId,
        is_slow: bool,
        work: impl FnOnce(&Library) -> rookery_library::Result<T> + Send + 'static,
    ) -> Result<T> {
        if !is_slow {
            return self.calls.run(work).await;
        }
        let turn = self.scanners.wait(caller).await;
        self.scans
            .run(move |library| {
                let _turn = turn;
                work(library)
            })
            .await
    }

    async fn listed_collections(&self) -> Result<Vec<ListedCollection>> {
        let collections = self.calls.run(Library::collections).await?;
        let all = self.database.read(move |db| {
            let listed = |collection: Collection| {
                let owner = match collection.owner {
                    Owner::Person(id) => Some(persons::get(db, id)?),
                    Owner::Club => None,
                };
                Ok(ListedCollection { collection, owner })
            };
            collections.into_iter().map(listed).collect()
        });
        all.await
    }
}

pub fn fault(error: rookery_library::Error) -> Error {
    use rookery_library::Error as From;
    match error {
        From::Refused(fault) => fault.into(),
        From::NoSuchGame => Error::NoSuchGame,
        From::BadPosition(fault) => Error::BadFen(fault),
        From::Export(_) => Error::Unreachable,
        From::Folder(..)
        | From::Open(_)
        | From::Database(_)
        | From::Damaged(_)
        | From::IndexReplaced => failure(error),
    }
}
