//! Imports of uploaded files. They outlive the page that started them, and run one at a time,
//! since each uses every core.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use app::library::{ImportId, ImportReport, ImportStage, ImportStatus, LibraryFault, Owner};
use app::{Error, PersonId, Result};
use library::{Library, Progress, Source};
use tokio::sync::{Semaphore, watch};

use super::fault;
use super::upload::Upload;
use crate::random;
use crate::store::{blocking, failure};

/// Files on disk at once: being received, waiting or being imported.
const MAX_UPLOADS: usize = 50;
/// Of everyone's together. A report can be a few megabytes.
const REPORTS_KEPT: usize = 50;

#[derive(Clone)]
enum State {
    Waiting,
    Running,
    Ended(Result<ImportReport>),
}

struct Job {
    id: ImportId,
    owner: PersonId,
    file: String,
    progress: Progress,
    state: watch::Sender<State>,
}

impl Job {
    fn stage(&self) -> ImportStage {
        match *self.state.borrow() {
            State::Waiting => ImportStage::Waiting,
            State::Running => ImportStage::Running,
            State::Ended(_) => ImportStage::Ended,
        }
    }

    async fn outcome(&self) -> Result<ImportReport> {
        let mut state = self.state.subscribe();
        match state.wait_for(|state| matches!(state, State::Ended(_))).await.as_deref() {
            Ok(State::Ended(outcome)) => outcome.clone(),
            _ => Err(Error::Unreachable),
        }
    }
}

pub struct Imports {
    library: Library,
    uploads: PathBuf,
    /// Oldest first.
    jobs: Mutex<Vec<Arc<Job>>>,
    turn: Arc<Semaphore>,
    places: Arc<Semaphore>,
}

impl Imports {
    pub fn new(library: Library, uploads: PathBuf) -> Self {
        // Whatever is there belongs to imports that a crash cut short.
        std::fs::remove_dir_all(&uploads).ok();
        Self {
            library,
            uploads,
            jobs: Mutex::default(),
            turn: Arc::new(Semaphore::new(1)),
            places: Arc::new(Semaphore::new(MAX_UPLOADS)),
        }
    }

    /// A file to receive an upload in. It is in the data folder because `/tmp` may be memory.
    pub fn spool(&self) -> Result<Upload> {
        let place =
            Arc::clone(&self.places).try_acquire_owned().or(Err(LibraryFault::TooManyImports))?;
        Upload::new(&self.uploads, place).map_err(failure)
    }

    pub fn start(
        &self,
        owner: PersonId,
        upload: Upload,
        file: String,
        collection: String,
    ) -> ImportId {
        // Random, so that a page left open across a restart cannot name another import.
        let id = ImportId(u32::from_le_bytes(random::bytes()));
        let job = Arc::new(Job {
            id,
            owner,
            file,
            progress: Progress::default(),
            state: watch::Sender::new(State::Waiting),
        });
        let mut jobs = self.jobs();
        let ended = |job: &Arc<Job>| job.stage() == ImportStage::Ended;
        if jobs.iter().filter(|job| ended(job)).count() >= REPORTS_KEPT
            && let Some(oldest) = jobs.iter().position(ended)
        {
            jobs.remove(oldest);
        }
        jobs.push(Arc::clone(&job));
        let (library, turn) = (self.library.clone(), Arc::clone(&self.turn));
        tokio::spawn(async move {
            let _turn = tokio::select! {
                turn = turn.acquire() => turn,
                _cancelled = job.outcome() => return,
            };
            if !job.state.send_if_modified(|state| leave_queue(state, State::Running)) {
                return;
            }
            let running = Arc::clone(&job);
            let outcome = blocking(move || {
                let source = Source::file(upload.path()).named(&running.file);
                library
                    .import(source, Owner::Person(owner), &collection, &running.progress)
                    .map_err(fault)
            });
            job.state.send_replace(State::Ended(outcome.await));
        });
        id
    }

    pub fn of(&self, owner: PersonId) -> Vec<ImportStatus> {
        let status = |job: &Arc<Job>| ImportStatus {
            id: job.id,
            file: job.file.clone(),
            stage: job.stage(),
            progress: job.progress.get(),
        };
        self.jobs().iter().rev().filter(|job| job.owner == owner).map(status).collect()
    }

    /// Waits for the import to end.
    pub async fn report(&self, owner: PersonId, id: ImportId) -> Result<ImportReport> {
        self.find(owner, id)?.outcome().await
    }

    pub fn cancel(&self, owner: PersonId, id: ImportId) -> Result<()> {
        self.find(owner, id).map(|job| cancel(&job))
    }

    /// Stops every import, keeping the games that it has read.
    pub async fn shutdown(&self) {
        let jobs = self.jobs().clone();
        jobs.iter().for_each(|job| cancel(job));
        for job in jobs {
            drop(job.outcome().await);
        }
    }

    fn find(&self, owner: PersonId, id: ImportId) -> Result<Arc<Job>> {
        let found = self.jobs().iter().find(|job| job.id == id && job.owner == owner).cloned();
        found.ok_or(LibraryFault::NoSuchImport.into())
    }

    fn jobs(&self) -> MutexGuard<'_, Vec<Arc<Job>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cancel(job: &Job) {
    job.progress.cancel();
    let nothing_done =
        State::Ended(Ok(ImportReport { cancelled: true, ..ImportReport::default() }));
    job.state.send_if_modified(|state| leave_queue(state, nothing_done));
}

fn leave_queue(state: &mut State, next: State) -> bool {
    let was_waiting = matches!(state, State::Waiting);
    if was_waiting {
        *state = next;
    }
    was_waiting
}
