//! Adding large data made by others, from the command line or an organiser's page.

mod nets;
mod puzzles;
mod source;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use app::add_ons::{AddOn, AddOnFault, Added, Job, UPLOAD_PATH};
use app::calls::Access;
use app::calls::add_ons::{FetchAddOn, GetAddOnJob};
use app::club::News;
use app::organiser::Deed;
use app::{PersonId, Result};
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::routing::post;
use axum::{Extension, Json};

pub use source::{Progress, Source};

use crate::data::DataFolder;
use crate::database::blocking;
use crate::library::{LibraryService, shown_name};
use crate::people::log;
use crate::resources::Resources;
use crate::routes::Routes;
use crate::routes::error::{Failure, bad_request};

/// It blocks. With no source, it fetches the add-on from its makers.
pub fn add(
    add_on: AddOn,
    data: &DataFolder,
    from: Option<Source>,
    progress: &Progress,
) -> Result<Added> {
    match add_on {
        AddOn::Maia => nets::add(data, from, progress),
        AddOn::Puzzles => puzzles::add(data, from, progress),
    }
}

pub struct AddOns {
    resources: Resources,
    library: Arc<LibraryService>,
    jobs: Mutex<HashMap<AddOn, Stage>>,
}

enum Stage {
    Running(Arc<Progress>),
    Ended(Result<Added>),
}

pub fn routes() -> Routes<AddOns> {
    Routes::new().call(AddOns::fetch).call(AddOns::job).stream(
        UPLOAD_PATH,
        Access::Organiser,
        post(upload),
    )
}

impl AddOns {
    pub fn new(resources: &Resources, library: Arc<LibraryService>) -> Self {
        Self { resources: resources.clone(), library, jobs: Mutex::default() }
    }

    async fn fetch(
        self: Arc<Self>,
        caller: PersonId,
        FetchAddOn { add_on }: FetchAddOn,
    ) -> Result<()> {
        self.start(caller, add_on, None, ())
    }

    async fn job(
        self: Arc<Self>,
        _: PersonId,
        GetAddOnJob { add_on }: GetAddOnJob,
    ) -> Result<Option<Job>> {
        Ok(self.jobs().get(&add_on).map(|stage| match stage {
            Stage::Running(progress) => Job::Running(progress.thousandths()),
            Stage::Ended(outcome) => Job::Ended(outcome.clone()),
        }))
    }

    /// The job outlives the request, and `kept` lasts as long as the job.
    fn start(
        self: Arc<Self>,
        organiser: PersonId,
        add_on: AddOn,
        from: Option<Source>,
        kept: impl Send + 'static,
    ) -> Result<()> {
        let (progress, mut jobs) = (Arc::<Progress>::default(), self.jobs());
        if let Some(Stage::Running(_)) = jobs.get(&add_on) {
            return Err(AddOnFault::Busy.into());
        }
        jobs.insert(add_on, Stage::Running(Arc::clone(&progress)));
        drop(jobs);
        tokio::spawn(async move {
            let Resources { data, database, notifier, .. } = self.resources.clone();
            let outcome = blocking(move || add(add_on, &data, from, &progress)).await;
            drop(kept);
            if outcome.as_ref().is_ok_and(|outcome| outcome.added > 0) {
                // A failure is logged, and the add-on is there all the same.
                database
                    .write(move |db| log::note(db, Some(organiser), None, &Deed::Added(add_on)))
                    .await
                    .ok();
                notifier.tell_everyone(News::Inbox);
            }
            self.jobs().insert(add_on, Stage::Ended(outcome));
        });
        Ok(())
    }

    fn jobs(&self) -> MutexGuard<'_, HashMap<AddOn, Stage>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(serde::Deserialize)]
struct Target {
    add_on: AddOn,
    file: String,
}

async fn upload(
    State(add_ons): State<Arc<AddOns>>,
    Extension(caller): Extension<PersonId>,
    target: Result<Query<Target>, QueryRejection>,
    body: Body,
) -> Result<Json<()>, Failure> {
    let Query(Target { add_on, file }) = target.map_err(bad_request)?;
    let upload = add_ons.library.receive(caller, body, add_on.max_bytes()).await?;
    let from = Source::File(upload.path().into(), shown_name(&file));
    Ok(Json(add_ons.start(caller, add_on, Some(from), upload)?))
}
