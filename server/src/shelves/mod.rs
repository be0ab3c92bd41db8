//! The library as a service: its blocking calls off the async threads, for the calling person.

mod desk;
mod imports;
mod upload;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use app::library::{
    Collection, CollectionId, Exploration, Filter, ImportId, ImportReport, ImportStatus, LibraryId,
    NameKind, Opening, Owner, Page, Removal, Restorable, Scope, Selection, Shelf, StoredGame,
    Suggestion, UndoToken,
};
use app::services::LibraryService;
use app::{Error, PersonId, Result};
use async_trait::async_trait;
use library::Library;
use rules::game::Refusal;
use rules::{Line, Position, UciMove, Variant};
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

pub use desk::Desk;
pub use imports::{Imports, Order};
pub use upload::Upload;

use crate::data::DataFolder;
use crate::limits::{Activity, Limits};
use crate::per_person::PerPerson;
use crate::store::{Store, blocking, failure, people};

const MAX_CALLS: usize = 16;
/// Chunks of downloads being read at once.
const MAX_EXPORTS: usize = 4;
const DOWNLOADS_EACH: usize = 8;
/// A reader who takes nothing for this long is dropped.
const STALLED: Duration = Duration::from_secs(60);
const PURGE_EVERY: Duration = Duration::from_secs(3600);
/// No opening has a name this far into a game.
const OPENING_PLIES: usize = 60;

pub struct Shelves {
    pub imports: Imports,
    store: Store,
    calls: Desk,
    exports: Desk,
    /// Each holds some chunks in memory, so a person's further ones wait.
    pub downloads: PerPerson,
    limits: Arc<Limits>,
    purge: Arc<Notify>,
}

impl Shelves {
    pub fn start(library: Library, store: Store, limits: Arc<Limits>, data: &DataFolder) -> Self {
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
            calls: Desk::new(&library, MAX_CALLS),
            exports: Desk::new(&library, MAX_EXPORTS),
            imports: Imports::new(library, data.uploads()),
            downloads: PerPerson::new(DOWNLOADS_EACH),
            store,
            limits,
            purge,
        }
    }

    /// Waiting for the reader takes no turn, so a slow one holds up nobody else.
    pub async fn export(&self, games: Selection, out: &Pipe) -> Result<()> {
        let mut export = self.exports.run(move |library| library.begin_export(&games)).await?;
        loop {
            let read = self.exports.run(move |library| Ok((export.next_chunk(library)?, export)));
            let (Some(text), rest) = read.await? else { return Ok(()) };
            out.send(text).await?;
            export = rest;
        }
    }
}

/// Carries text to a response, at the reader's pace.
pub struct Pipe(pub mpsc::Sender<Result<String>>);

impl Pipe {
    pub async fn send(&self, text: String) -> Result<()> {
        self.0.send_timeout(Ok(text), STALLED).await.map_err(|_| Error::Unreachable)
    }
}

pub fn fault(error: library::Error) -> Error {
    use library::Error as From;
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

#[async_trait]
impl LibraryService for Shelves {
    async fn collections(&self) -> Result<Vec<Shelf>> {
        let collections = self.calls.run(Library::collections).await?;
        let shelves = self.store.read(move |db| {
            let shelf = |collection: Collection| {
                let keeper = match collection.owner {
                    Owner::Person(id) => Some(people::get(db, id)?),
                    Owner::Club => None,
                };
                Ok(Shelf { collection, keeper })
            };
            collections.into_iter().map(shelf).collect()
        });
        shelves.await
    }

    async fn page(&self, filter: Filter) -> Result<Page> {
        self.calls.run(move |library| library.page(&filter)).await
    }

    async fn game(&self, id: LibraryId) -> Result<StoredGame> {
        self.calls.run(move |library| library.game(id)).await
    }

    async fn suggest(&self, kind: NameKind, typed: String) -> Result<Vec<Suggestion>> {
        self.calls.run(move |library| library.suggest(kind, &typed)).await
    }

    async fn explore(&self, fen: String, variant: Variant, scope: Scope) -> Result<Exploration> {
        let position = Position::from_fen(&fen, variant)?;
        self.calls.run(move |library| library.explore(&position, &scope)).await
    }

    async fn opening(&self, moves: Vec<UciMove>) -> Result<Option<Opening>> {
        let mut line = Line::default();
        for uci in moves.into_iter().take(OPENING_PLIES) {
            line.push(line.position().judge(uci).map_err(Refusal::from)?);
        }
        // The first call loads the list of names.
        blocking(move || Ok(library::opening(&line))).await
    }

    async fn create_collection(&self, caller: PersonId, name: String) -> Result<Collection> {
        self.limits.check(Activity::Import, caller)?;
        self.calls.run(move |library| library.create_collection(Owner::Person(caller), &name)).await
    }

    async fn rename_collection(
        &self,
        caller: PersonId,
        id: CollectionId,
        name: String,
    ) -> Result<()> {
        self.calls
            .run(move |library| library.rename_collection(Owner::Person(caller), id, &name))
            .await
    }

    async fn delete_collection(&self, caller: PersonId, id: CollectionId) -> Result<Removal> {
        self.calls.run(move |library| library.delete_collection(Owner::Person(caller), id)).await
    }

    async fn add_games(&self, caller: PersonId, to: CollectionId, games: Selection) -> Result<u32> {
        self.calls.run(move |library| library.add_games(Owner::Person(caller), to, &games)).await
    }

    async fn remove_games(
        &self,
        caller: PersonId,
        from: Option<CollectionId>,
        games: Selection,
    ) -> Result<Removal> {
        self.calls.run(move |library| library.remove(Owner::Person(caller), from, &games)).await
    }

    async fn undo(&self, caller: PersonId, token: UndoToken) -> Result<()> {
        self.calls.run(move |library| library.undo(Owner::Person(caller), token)).await
    }

    async fn removals(&self, caller: PersonId) -> Result<Vec<Restorable>> {
        self.calls.run(move |library| library.removals(Owner::Person(caller))).await
    }

    async fn delete_for_good(&self, caller: PersonId, token: UndoToken) -> Result<()> {
        self.calls.run(move |library| library.finalise(Owner::Person(caller), token)).await?;
        self.purge.notify_one();
        Ok(())
    }

    async fn imports(&self, caller: PersonId) -> Result<Vec<ImportStatus>> {
        Ok(self.imports.of(caller))
    }

    async fn import_report(&self, caller: PersonId, id: ImportId) -> Result<ImportReport> {
        self.imports.report(caller, id).await
    }

    async fn cancel_import(&self, caller: PersonId, id: ImportId) -> Result<()> {
        self.imports.cancel(caller, id)
    }
}
