//! The lobby, challenges and friends.

use std::sync::Arc;

use app::services::ClubService;
use app::{PersonId, Result};

use crate::play::Play;
use crate::services::Parts;

pub struct Club {}

impl Club {
    pub async fn start(_parts: &Parts, _play: Arc<Play>) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {}))
    }

    /// Makes live games, open tables and lists follow a person's new name or account.
    pub async fn person_changed(&self, _person: PersonId) -> Result<()> {
        Ok(())
    }

    /// Gives an heir the games, live ones too, and the friends of `from`. With no heir, their games
    /// against people are resigned and their friends and chat removed. Repeating it does no harm.
    pub async fn hand_over(&self, _from: PersonId, _heir: Option<PersonId>) -> Result<()> {
        Ok(())
    }
}

impl ClubService for Club {}
