use leptos::server;

use super::Api;
use crate::standing::{Leaderboard, Profile};
use crate::{Error, PersonId};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::StandingService};

#[server(name = GetLeaderboard, endpoint = "standing/leaderboard", protocol = Api)]
pub async fn leaderboard() -> Result<Leaderboard, Error> {
    let (standing, _) = service::<dyn StandingService>();
    standing.leaderboard().await
}

#[server(name = GetProfile, endpoint = "standing/profile", protocol = Api)]
pub async fn profile(person: PersonId) -> Result<Profile, Error> {
    let (standing, caller) = service::<dyn StandingService>();
    standing.profile(caller, person).await
}
