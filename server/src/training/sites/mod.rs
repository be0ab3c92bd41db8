//! Fetching a person's new games from lichess and chess.com into the library.

mod chess_com;
mod lichess;
mod request;

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use app::calls::training::{FetchGames, GetOwnGames};
use app::library::{CollectionKind, Owner};
use app::training::{Download, OwnGames, Site, SiteAccount, TrainingFault};
use app::{Error, PersonId, Result};
use rookery_library::{Progress, Source};
use rusqlite::{Connection, OptionalExtension, params};
use tokio::time::Instant;

use super::Trainer;
use crate::database::column::Text;
use crate::database::{blocking, failure};
use crate::insights::names;
use crate::library::fault;
use crate::limits::Activity;
use crate::people::persons;
use crate::policy::Permission;
use request::{Asked, Cursor, Page};

/// lichess asks for a whole minute's pause after it has refused a request.
const PAUSE: Duration = Duration::from_secs(60);
const MAX_GAMES: usize = 10_000;

#[derive(Default)]
pub struct Sites {
    /// Each site gets one request at a time from the whole club, and none before this time.
    turns: [tokio::sync::Mutex<Option<Instant>>; Site::ALL.len()],
    downloads: Mutex<HashMap<(PersonId, Site), Download>>,
}

impl Sites {
    fn downloads(&self) -> MutexGuard<'_, HashMap<(PersonId, Site), Download>> {
        self.downloads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_fetching_for(&self, person: PersonId) -> bool {
        self.downloads()
            .iter()
            .any(|(&(owner, _), download)| owner == person && download.is_running)
    }

    async fn ask<T: Send + 'static>(
        &self,
        asked: &Asked,
        request: impl FnOnce(&Asked) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (mut not_before, busy) = (
            self.turns[asked.site as usize].lock().await,
            Error::from(TrainingFault::SiteBusy(asked.site)),
        );
        if not_before.is_some_and(|at| Instant::now() < at) {
            return Err(busy);
        }
        let asked = asked.clone();
        blocking(move || request(&asked))
            .await
            .inspect_err(|refusal| *not_before = (*refusal == busy).then(|| Instant::now() + PAUSE))
    }
}

fn account(
    db: &Connection,
    person: PersonId,
    site: Site,
) -> rusqlite::Result<Option<(String, Text<Cursor>)>> {
    db.query_row(
        "SELECT name, cursor FROM site_account WHERE person_id = ? AND site = ?",
        params![person.0, Text(site)],
        |row| row.try_into(),
    )
    .optional()
}

impl Trainer {
    pub(super) async fn own_names(
        self: Arc<Self>,
        caller: PersonId,
        _: GetOwnGames,
    ) -> Result<OwnGames> {
        let downloads =
            Site::ALL.map(|site| (site, self.sites.downloads().get(&(caller, site)).cloned()));
        let read = self.database().read(move |db| {
            let named = |(site, download)| {
                Ok(SiteAccount {
                    site,
                    name: account(db, caller, site)?.map(|it| it.0).unwrap_or_default(),
                    download,
                })
            };
            Ok(OwnGames {
                names: names::of(db, caller)?,
                accounts: downloads.into_iter().map(named).collect::<rusqlite::Result<_>>()?,
            })
        });
        read.await
    }

    /// While one is going on, asking again does nothing.
    pub(super) async fn fetch_games(
        self: Arc<Self>,
        caller: PersonId,
        FetchGames { site, name }: FetchGames,
    ) -> Result<()> {
        self.resources.policy.require(caller, Permission::Download)?;
        self.resources.policy.require(caller, Permission::Import)?;
        let asked = Asked::new(site, &name)?;
        self.resources.limits.check(Activity::Settings, caller)?;
        let name = asked.name.clone();
        self.database().try_read(move |db| names::is_new(db, caller, &name)).await?;
        let mut downloads = self.sites.downloads();
        let download = downloads.entry((caller, site)).or_default();
        if !download.is_running {
            *download = Download { is_running: true, ..Download::default() };
            let all = Arc::clone(&self);
            tokio::spawn(async move {
                let failure = all.download(caller, &asked).await.err();
                all.sites
                    .downloads()
                    .entry((caller, site))
                    .and_modify(|it| (it.is_running, it.failure) = (false, failure));
            });
        }
        Ok(())
    }

    async fn download(&self, person: PersonId, asked: &Asked) -> Result<()> {
        let (site, mut fetched) = (asked.site, 0);
        let known = self.database().read(move |db| account(db, person, site)).await?;
        let (library, kind) =
            (self.resources.library.clone(), CollectionKind::Named(asked.collection()));
        let collections = blocking(move || library.collections().map_err(fault)).await?;
        // If its collection has been deleted, the games are wanted again.
        let is_kept =
            collections.iter().any(|it| it.owner == Owner::Person(person) && it.kind == kind);
        let mut cursor = known
            .filter(|(name, _)| is_kept && name.eq_ignore_ascii_case(&asked.name))
            .map(|(_, Text(cursor))| cursor)
            .unwrap_or_default();
        let from = cursor.clone();
        let mut months = if site == Site::ChessCom {
            self.sites.ask(asked, move |asked| chess_com::months(asked, &from)).await?
        } else {
            Vec::new()
        };
        loop {
            let page;
            (page, months) = self
                .sites
                .ask(asked, move |asked| match site {
                    Site::Lichess => Ok((lichess::page(asked, cursor)?, months)),
                    Site::ChessCom => Ok((chess_com::page(asked, cursor, &mut months)?, months)),
                })
                .await?;
            fetched += page.games.len().max(1);
            self.keep(person, asked, &page).await?;
            if page.is_last || page.failure.is_some() {
                return page.failure.map_or(Ok(()), Err);
            } else if fetched >= MAX_GAMES
                || self.resources.database.look_up(|db| persons::joined_at(db, person))?.is_none()
            {
                self.sites
                    .downloads()
                    .entry((person, site))
                    .and_modify(|download| download.has_more = true);
                return Ok(());
            }
            cursor = page.cursor;
        }
    }

    /// The cursor moves only once the games are stored. Any that come twice are known to the library.
    async fn keep(&self, person: PersonId, asked: &Asked, page: &Page) -> Result<()> {
        let (library, data, text) =
            (self.resources.library.clone(), self.resources.data.clone(), page.games.join("\n\n"));
        let (Asked { site, name }, cursor) = (asked.clone(), page.cursor.clone());
        if !text.trim().is_empty() {
            let collection = asked.collection();
            let import = blocking(move || {
                let file = data
                    .spool()
                    .and_then(|mut file| file.write_all(text.as_bytes()).map(|()| file))
                    .map_err(failure)?;
                library
                    .import(
                        Source::file(file.path()).named(&collection),
                        Owner::Person(person),
                        &collection,
                        &Progress::default(),
                    )
                    .map_err(fault)
            });
            let report = import.await?;
            self.sites.downloads().entry((person, site)).and_modify(|download| {
                download.imported += report.imported as u32;
                download.skipped += report.error_count as u32;
            });
            report.stopped.map_or(Ok(()), |cause| Err(Error::from(cause)))?;
        }
        self.mark_trainees(vec![person]).await?;
        let write = self.database().try_write(move |db| {
            db.execute(
                "REPLACE INTO site_account VALUES (?, ?, ?, ?)",
                params![person.0, Text(site), name, Text(cursor)],
            )?;
            names::add(db, person, &name)
        });
        write.await
    }
}
