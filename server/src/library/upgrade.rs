//! Opening the library without waiting for a large one's index to be rebuilt.

use std::path::Path;
use std::thread;
use std::time::Duration;

use rookery_library::{Library, Result};
use tokio::sync::oneshot;
use tokio::time::timeout;

/// A small library is done by then, so that nobody meets it half upgraded.
const WAIT: Duration = Duration::from_secs(2);

pub async fn open(data: &Path) -> Result<Library> {
    let library = Library::open_as_it_is(data)?;
    if library.upgrade_progress()?.is_some() {
        let (upgrading, (done, ended)) = (library.clone(), oneshot::channel::<()>());
        // Not a task, which the server would wait for when it is told to stop.
        thread::spawn(move || {
            tracing::info!("Upgrading the library's index. Games can be played meanwhile.");
            match upgrading.upgrade(|_| ()) {
                Ok(()) => tracing::info!("The library is upgraded."),
                Err(cause) => tracing::error!("The library could not be upgraded: {cause}"),
            }
            drop(done);
        });
        timeout(WAIT, ended).await.ok();
    }
    Ok(library)
}
