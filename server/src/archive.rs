//! Copies finished games out of the database, into `games/` and the library, and has them
//! reviewed. The database remembers which are still owed, so a crash or a full disk only delays them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use app::{GameId, Result};
use rookery_library::Library;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::data::{sync_file, sync_folder};
use crate::database::{Database, blocking, failure};
use crate::library::fault;
use crate::play::games::{self, Duty};
use crate::play::{GameListener, PgnFile, records};
use crate::resources::Resources;
use crate::reviews::Reviews;

/// Records that are corrected in one transaction.
const CORRECTED_AT_ONCE: u32 = 100;
const RETRY_AFTER: Duration = Duration::from_secs(30);

/// Each message asks for a sweep, and may ask to be told when it is over.
pub struct Archive(mpsc::UnboundedSender<Option<oneshot::Sender<()>>>);

struct Archivist {
    database: Database,
    library: Library,
    folder: PathBuf,
    reviews: Arc<Reviews>,
}

impl Archive {
    pub fn start(resources: &Resources, reviews: Arc<Reviews>) -> Self {
        let (wake, mut calls) = mpsc::unbounded_channel::<Option<oneshot::Sender<()>>>();
        let archivist = Archivist {
            database: resources.database.clone(),
            library: resources.library.clone(),
            folder: resources.data.games(),
            reviews,
        };
        tokio::spawn(async move {
            let mut waiting = None;
            loop {
                let wait = if archivist.sweep().await { Duration::MAX } else { RETRY_AFTER };
                drop(waiting);
                waiting = match timeout(wait, calls.recv()).await {
                    Ok(None) => return,
                    call => call.ok().flatten().flatten(),
                };
            }
        });
        Self(wake)
    }

    pub fn wake(&self) {
        drop(self.0.send(None));
    }

    /// Waits until every game that has ended so far has been tried.
    pub async fn finish(&self) {
        let (done, finished) = oneshot::channel();
        drop(self.0.send(Some(done)));
        // The sender is dropped, not used.
        finished.await.ok();
    }
}

impl GameListener for Archive {
    fn ended(&self) {
        self.wake();
    }
}

impl Archivist {
    /// Returns whether nothing is left owing. Failures are logged where they arise.
    async fn sweep(&self) -> bool {
        let Ok(owed) = self.database.read(|db| games::with_duty(db, Duty::FollowUp)).await else {
            return false;
        };
        let mut complete = true;
        for id in owed {
            complete &= self.archive(id).await.is_ok();
        }
        complete && self.correct_records().await.is_ok()
    }

    /// Writes those again that an organiser has made stale.
    async fn correct_records(&self) -> Result<()> {
        loop {
            let read = self.database.read(|db| {
                let stale = records::stale(db, CORRECTED_AT_ONCE)?.into_iter();
                stale
                    .map(|(entry, id)| Ok((entry, games::load(db, id)?)))
                    .collect::<rusqlite::Result<Vec<_>>>()
            });
            let (entries, stored): (Vec<_>, Vec<_>) = read.await?.into_iter().unzip();
            if entries.is_empty() {
                return Ok(());
            }
            let (library, folder) = (self.library.clone(), self.folder.clone());
            blocking(move || {
                let mut played = Vec::new();
                for stored in stored.into_iter().flatten() {
                    let (id, file) = (stored.info.id, PgnFile::of(stored)?);
                    if folder.join(&file.name).exists() {
                        write_atomically(&folder, &file.name, &file.game.to_pgn())
                            .map_err(failure)?;
                    }
                    played.push((id, file.game));
                }
                library.correct_played(&played).map_err(fault)
            })
            .await?;
            self.database.write(move |db| records::mark_written(db, &entries)).await?;
        }
    }

    async fn archive(&self, id: GameId) -> Result<()> {
        let Some(stored) = self.database.read(move |db| games::load(db, id)).await? else {
            return Ok(());
        };
        let mut owners: Vec<_> = stored.info.people().chain([stored.info.creator]).collect();
        owners.sort_unstable();
        owners.dedup();
        let (info, file) = (stored.info.clone(), PgnFile::of(stored)?);
        let (library, folder) = (self.library.clone(), self.folder.clone());
        blocking(move || {
            write_atomically(&folder, &file.name, &file.game.to_pgn()).map_err(failure)?;
            library.add_played(id, &file.game, &owners).map(drop).map_err(failure)
        })
        .await?;
        self.reviews.game_ended(&info).await?;
        self.database.write(move |db| games::mark_followed_up(db, id)).await
    }
}

/// A crash leaves at most a hidden file, which the next attempt overwrites.
fn write_atomically(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = folder.join(format!(".{name}.part"));
    let mut file = File::create(&draft)?;
    file.write_all(text.as_bytes())?;
    sync_file(&file)?;
    fs::rename(draft, folder.join(name))?;
    sync_folder(folder)
}
