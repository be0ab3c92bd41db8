use async_trait::async_trait;

use crate::standing::{Leaderboard, Profile};
use crate::{PersonId, Result};

#[async_trait]
pub trait StandingService: Send + Sync {
    async fn leaderboard(&self) -> Result<Leaderboard>;
    async fn profile(&self, caller: PersonId, person: PersonId) -> Result<Profile>;
}
