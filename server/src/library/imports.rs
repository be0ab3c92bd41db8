//! Imports of uploaded files. They outlive the page that started them, and run one at a time,
//! since each uses every core. People take turns.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use app::library::{ImportId, ImportReport, ImportStage, ImportStatus, LibraryFault, Owner};
use app::{Error, PersonId, Result};
use rookery_library::{Encoding, Library, Progress, Source};
use tokio::sync::{Semaphore, watch};

use super::fault;
use super::upload::Upload;
use crate::database::{blocking, failure};
use crate::per_person::PerPerson;
use crate::random;

/// One person's files on disk at once: being received, waiting or being imported.
const MAX_UPLOADS: usize = 50;
/// For each person, and in all. A report can be a few megabytes.
const REPORTS_EACH: usize = 50;
const REPORTS_IN_ALL: usize = 300;

/// What to do with an upload.
pub struct Order {
    pub file: String,
    pub collection: String,
    pub encoding: Option<Encoding>,
}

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
    /// Only one of a person's imports waits for the turn at a time.
    places_in_line: PerPerson,
    places: PerPerson,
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
            places_in_line: PerPerson::new(1),
            places: PerPerson::new(MAX_UPLOADS),
        }
    }

    /// A file to receive an upload in. It is in the data folder because `/tmp` may be memory.
    pub fn spool(&self, owner: PersonId, expected_bytes: u64) -> Result<Upload> {
        if expected_bytes > self.library.spare_bytes() {
            return Err(LibraryFault::DiskNearlyFull.into());
        }
        let place = self.places.try_take(owner).ok_or(LibraryFault::TooManyImports)?;
        Upload::new(&self.uploads, self.library.clone(), place).map_err(failure)
    }

    pub fn start(
        &self,
        owner: PersonId,
        upload: Upload,
        Order { file, collection, encoding }: Order,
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
        make_room(&mut jobs, owner);
        jobs.push(Arc::clone(&job));
        let (library, turn) = (self.library.clone(), Arc::clone(&self.turn));
        let line = self.places_in_line.clone();
        tokio::spawn(async move {
            let _turn = tokio::select! {
                turn = async { (line.wait(owner).await, turn.acquire().await) } => turn,
                _cancelled = job.outcome() => return,
            };
            if !job.state.send_if_modified(|state| leave_queue(state, State::Running)) {
                return;
            }
            let running = Arc::clone(&job);
            let outcome = blocking(move || {
                let source = Source::file(upload.path()).named(&running.file).encoded(encoding);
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

/// Forgets a report if there are too many: the newcomer's oldest, or else the oldest of whoever has most.
fn make_room(jobs: &mut Vec<Arc<Job>>, newcomer: PersonId) {
    let is_ended = |job: &Job| job.stage() == ImportStage::Ended;
    let mut reports = HashMap::<PersonId, usize>::new();
    for job in jobs.iter().filter(|job| is_ended(job)) {
        *reports.entry(job.owner).or_default() += 1;
    }
    let loser = if reports.get(&newcomer).is_some_and(|&own| own >= REPORTS_EACH) {
        Some(newcomer)
    } else {
        let most = reports.iter().max_by_key(|&(&owner, &count)| (count, owner == newcomer));
        most.map(|(&owner, _)| owner).filter(|_| reports.values().sum::<usize>() >= REPORTS_IN_ALL)
    };
    if let Some(oldest) = jobs.iter().position(|job| Some(job.owner) == loser && is_ended(job)) {
        jobs.remove(oldest);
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
