//! Profiles and leaderboards.

use leptos::prelude::*;

#[component]
pub fn LeaderboardPage() -> impl IntoView {}

#[component]
pub fn ProfilePage() -> impl IntoView {}
