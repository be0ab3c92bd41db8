//! What organisers do from `/organiser`. Each deed is logged in the transaction that does it, or just before.

mod backups;
mod class;
pub mod deeds;
mod games;
mod people;
mod pruning;
mod upkeep;

use std::sync::Arc;

use app::calls::organiser::{ChangeSettings, GetLog};
use app::club::News;
use app::organiser::{Deed, LogEntry};
use app::policy::ClubSettings;
use app::{Error, PersonId, Result};
use serde_json::Value;
use tokio::sync::{Mutex, watch};

use crate::database::failure;
use crate::people::{People, log};
use crate::play::Play;
use crate::policy;
use crate::resources::Resources;
use crate::routes::Routes;
use crate::training::Trainer;
use crate::wall::Wall;

pub struct Organisers {
    resources: Resources,
    people: Arc<People>,
    play: Arc<Play>,
    trainer: Arc<Trainer>,
    wall: Arc<Wall>,
    /// Held by whatever reads or rewrites a whole database.
    disk: Arc<Mutex<()>>,
    /// Why the last backup was not made.
    backup_failure: watch::Sender<Option<Error>>,
}

pub fn routes() -> Routes<Organisers> {
    let areas =
        [people::calls(), class::calls(), games::calls(), upkeep::calls(), backups::calls()];
    Routes(areas.into_iter().flat_map(|Routes(routes)| routes).collect())
        .call(Organisers::change_settings)
        .call(Organisers::log)
}

impl Organisers {
    pub fn start(
        resources: &Resources,
        people: Arc<People>,
        play: Arc<Play>,
        trainer: Arc<Trainer>,
        wall: Arc<Wall>,
    ) -> Arc<Self> {
        let organisers = Arc::new(Self {
            resources: resources.clone(),
            people,
            play,
            trainer,
            wall,
            disk: Arc::default(),
            backup_failure: watch::Sender::default(),
        });
        organisers.apply_quota();
        tokio::spawn(Arc::clone(&organisers).keep_house());
        organisers
    }

    fn apply_quota(&self) {
        self.resources
            .library
            .set_quota(u64::from(self.resources.policy.settings().quota_mb) << 20);
    }

    /// For a deed that is not done in the club's database.
    async fn note(&self, organiser: PersonId, subject: Option<PersonId>, deed: Deed) -> Result<()> {
        self.resources
            .database
            .write(move |db| log::note(db, Some(organiser), subject, &deed))
            .await
    }

    /// Only what the organiser changed is applied, so that two of them do not undo each other.
    async fn change_settings(
        self: Arc<Self>,
        caller: PersonId,
        ChangeSettings { before, after }: ChangeSettings,
    ) -> Result<()> {
        let fields = |settings: &ClubSettings| match serde_json::to_value(settings) {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("settings are a struct of plain values"),
        };
        let (before, mut changed) = (fields(&before), fields(&after));
        changed.retain(|key, value| before.get(key) != Some(value));
        let write = self.resources.database.try_write(move |db| {
            let mut all = fields(&policy::stored(db)?);
            changed.retain(|key, value| {
                all.insert(key.clone(), value.clone()).as_ref() != Some(value)
            });
            if !changed.is_empty() {
                log::note(
                    db,
                    Some(caller),
                    None,
                    &Deed::ChangedSettings(changed.keys().cloned().collect()),
                )?;
            }
            Ok(policy::store(db, &serde_json::from_value(all.into()).map_err(failure)?)?)
        });
        write.await?;
        self.resources.policy.reload()?;
        self.apply_quota();
        self.resources.notifier.tell_everyone(News::Inbox);
        Ok(())
    }

    async fn log(self: Arc<Self>, _: PersonId, GetLog { before }: GetLog) -> Result<Vec<LogEntry>> {
        self.resources.database.read(move |db| log::page(db, before)).await
    }
}
