//! Reviews, insights and training.

use std::error::Error;
use std::sync::Arc;

use app::library::LibraryId;
use app::play::GameInfo;
use app::services::ReviewService;
use app::{PersonId, Result};

use crate::http::Routes;
use crate::services::Parts;

pub struct Reviews {}

impl Reviews {
    pub async fn start(_parts: &Parts) -> Result<Arc<Self>, Box<dyn Error>> {
        Ok(Arc::new(Self {}))
    }

    /// Durably queues a game that has just been filed. It is called again after a crash.
    pub async fn game_ended(&self, _info: &GameInfo, _filed: LibraryId) -> Result<()> {
        Ok(())
    }

    /// Gives an heir what `from` had, or with none forgets it. Repeating it does no harm.
    pub async fn hand_over(&self, _from: PersonId, _heir: Option<PersonId>) -> Result<()> {
        Ok(())
    }

    pub async fn shutdown(&self) {}
}

impl ReviewService for Reviews {}

pub fn routes() -> Routes {
    Vec::new()
}
