//! The backups that the server makes, and its other daily chores.

use std::sync::Arc;
use std::time::Duration;

use app::calls::Access;
use app::calls::organiser::{BackUp, GetBackups};
use app::organiser::{BACKUP_PATH, BackupFile, Deed, OrganiserFault};
use app::play::Timestamp;
use app::{Error, PersonId, Result};
use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use jiff::ToSpan;
use jiff::tz::TimeZone;
use tokio::time::sleep;
use tokio_util::io::ReaderStream;

use super::Organisers;
use crate::database::failure;
use crate::play::games::{self, Duty};
use crate::routes::Routes;
use crate::routes::error::Failure;
use crate::time;

/// A backup is due when none has been made since this hour last struck. A machine that is off by
/// night makes it by day.
const NIGHT_HOUR: i64 = 3;
const LOOK_EVERY: Duration = Duration::from_secs(10 * 60);
/// It waits for a moment with no game in play, but no longer than this after the last one.
const OVERDUE_MILLIS: i64 = 48 * 3_600_000;

pub fn calls() -> Routes<Organisers> {
    Routes::new().call(Organisers::backups).call(Organisers::back_up).stream(
        BACKUP_PATH,
        Access::Organiser,
        get(download),
    )
}

fn night_of(at: Timestamp, zone: &TimeZone) -> Option<jiff::civil::Date> {
    let local = zone.to_datetime(jiff::Timestamp::from_millisecond(at.0).ok()?);
    Some(local.checked_sub(NIGHT_HOUR.hours()).ok()?.date())
}

fn is_due(last: Option<Timestamp>, now: Timestamp, is_quiet: bool, zone: &TimeZone) -> bool {
    let is_overdue = last.is_none_or(|last| now.0 - last.0 > OVERDUE_MILLIS);
    last.is_none_or(|last| night_of(last, zone) != night_of(now, zone)) && (is_quiet || is_overdue)
}

impl Organisers {
    /// Failures are logged, and the next round tries again.
    pub(super) async fn keep_house(self: Arc<Self>) {
        loop {
            drop(self.prune_guests().await);
            sleep(LOOK_EVERY).await;
            drop(self.back_up_if_due().await);
        }
    }

    async fn back_up_if_due(&self) -> Result<()> {
        let last = self.resources.data.nightly_backups().first().map(|(_, file)| file.made_at);
        let is_quiet =
            self.resources.database.read(|db| games::with_duty(db, Duty::Play)).await?.is_empty();
        let is_wanted = self.resources.policy.settings().nightly_backups;
        if is_wanted && is_due(last, time::timestamp(), is_quiet, &TimeZone::system()) {
            self.make_backup().await
        } else {
            Ok(())
        }
    }

    /// It leaves the room that games need.
    async fn make_backup(&self) -> Result<()> {
        let made = self
            .on_disk(|resources| {
                resources.data.back_up_nightly(resources.library.spare_bytes()).map_err(failure)
            })
            .await;
        self.backup_failure.send_replace(made.clone().err());
        made
    }

    async fn backups(self: Arc<Self>, _: PersonId, _: GetBackups) -> Result<Vec<BackupFile>> {
        Ok(self.resources.data.nightly_backups().into_iter().map(|(_, file)| file).collect())
    }

    async fn back_up(self: Arc<Self>, _: PersonId, _: BackUp) -> Result<()> {
        self.make_backup().await
    }
}

async fn download(
    State(organisers): State<Arc<Organisers>>,
    Extension(caller): Extension<PersonId>,
) -> Result<Response, Failure> {
    let latest = organisers.resources.data.nightly_backups().into_iter().next();
    let (path, BackupFile { bytes, made_at }) = latest.ok_or(Error::from(OrganiserFault::Gone))?;
    let file = tokio::fs::File::open(path).await.map_err(failure)?;
    organisers.note(caller, None, Deed::DownloadedBackup).await?;
    let day = jiff::Timestamp::from_millisecond(made_at.0)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system())
        .date();
    let head = [
        (header::CONTENT_TYPE, "application/zip".to_owned()),
        (header::CONTENT_LENGTH, bytes.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"rookery-{day}.zip\"")),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    Ok((head, Body::from_stream(ReaderStream::new(file))).into_response())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_is_due_each_night_and_waits_for_a_quiet_moment_but_not_for_ever() {
        let hour = |hour: i64| Timestamp(hour * 3_600_000);
        let is_due =
            |last, now, is_quiet| is_due(Some(hour(last)), hour(now), is_quiet, &TimeZone::UTC);
        assert_eq!(
            [is_due(19, 26, true), is_due(19, 27, true), is_due(27, 50, true)],
            [false, true, false]
        );
        assert_eq!([is_due(19, 60, false), is_due(19, 70, false)], [false, true]);
    }
}
