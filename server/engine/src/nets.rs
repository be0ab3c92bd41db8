//! The Maia nets in a folder. Each is loaded when it is needed, and dropped when it is idle.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use maia::Net;
use rules::{Line, Move, Variant};
use tokio::sync::Semaphore;
use tokio::time::sleep;

use crate::EngineError;

/// A net goes after a period of this length in which nobody has used it.
const IDLE: Duration = Duration::from_secs(120);

/// By rating, with whether each has been used in this period.
type Loaded = HashMap<u16, (Arc<Net>, bool)>;

#[derive(Clone)]
pub struct Nets {
    folder: Arc<PathBuf>,
    loaded: Arc<Mutex<Loaded>>,
    cores: Arc<Semaphore>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The rating of the net that made it.
    pub net: u16,
    /// Every legal move, likeliest first.
    pub chances: Vec<(Move, f32)>,
}

impl Prediction {
    pub fn percent_for(&self, legal: Move) -> u8 {
        let found = self.chances.iter().find(|(one, _)| *one == legal);
        found.map_or(0, |&(_, chance)| (100.0 * chance).round() as u8)
    }
}

impl Nets {
    pub const RATINGS: [u16; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];

    /// The folder need not exist, and another process may add to it at any time.
    pub fn in_folder(folder: PathBuf) -> Self {
        let cores = Arc::new(Semaphore::new(crate::cores().get()));
        Self { folder: Arc::new(folder), loaded: Arc::default(), cores }
    }

    /// Where a net is kept, unpacked.
    pub fn path(&self, rating: u16) -> PathBuf {
        self.folder.join(format!("maia-{rating}.pb"))
    }

    pub fn has(&self, rating: u16) -> bool {
        self.path(rating).is_file()
    }

    /// The ratings of those that are there.
    pub fn present(&self) -> Vec<u16> {
        Self::RATINGS.into_iter().filter(|&rating| self.has(rating)).collect()
    }

    /// What people play at the end of a line, by the net that is nearest to their rating.
    pub async fn predict(&self, rating: u16, line: &Line) -> Result<Prediction, EngineError> {
        if line.start().variant() != Variant::Standard {
            return Err(EngineError::NotStandard);
        }
        let core = Arc::clone(&self.cores).acquire_owned().await.or(Err(EngineError::ShutDown))?;
        let (nets, line) = (self.clone(), line.clone());
        let work = tokio::task::spawn_blocking(move || {
            let _core = core;
            let nearest = nets.present().into_iter().min_by_key(|net| net.abs_diff(rating));
            let net = nearest.ok_or(EngineError::NetMissing)?;
            Ok(Prediction { net, chances: nets.load(net)?.predict(&line) })
        });
        work.await.or(Err(EngineError::ShutDown))?
    }

    fn load(&self, rating: u16) -> Result<Arc<Net>, EngineError> {
        let mut loaded = self.lock();
        if let Some((net, is_used)) = loaded.get_mut(&rating) {
            *is_used = true;
            return Ok(Arc::clone(net));
        }
        let path = self.path(rating);
        let bad = |cause: &dyn ToString| {
            EngineError::BadNet(path.display().to_string(), cause.to_string())
        };
        let file = fs::read(&path).map_err(|cause| bad(&cause))?;
        let net = Arc::new(Net::read(&file).map_err(|cause| bad(&cause))?);
        loaded.insert(rating, (Arc::clone(&net), false));
        tokio::spawn(self.clone().drop_when_idle(rating));
        Ok(net)
    }

    async fn drop_when_idle(self, rating: u16) {
        loop {
            sleep(IDLE).await;
            let mut loaded = self.lock();
            if !loaded.get_mut(&rating).is_some_and(|(_, is_used)| std::mem::take(is_used)) {
                return drop(loaded.remove(&rating));
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Loaded> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_nearest_net_is_used_as_soon_as_it_is_there_and_goes_when_idle() {
        let (folder, line) = (tempfile::tempdir().unwrap(), Line::default());
        let nets = Nets::in_folder(folder.path().into());
        assert!(matches!(nets.predict(1500, &line).await, Err(EngineError::NetMissing)));
        fs::write(nets.path(1100), maia::sample::net(1)).unwrap();
        fs::write(nets.path(1900), "damaged").unwrap();
        assert!(matches!(nets.predict(1600, &line).await, Err(EngineError::BadNet(..))));
        for _ in 0..4 {
            assert_eq!(nets.predict(1400, &line).await.unwrap().net, 1100);
            sleep(IDLE * 3 / 4).await;
            assert_eq!(nets.lock().len(), 1);
        }
        sleep(IDLE * 2).await;
        assert!(nets.lock().is_empty());
    }
}
