//! Profiles and leaderboards.

mod graph;
mod leaderboard;
mod profile;
mod results;

pub use graph::RatingGraph;
pub use leaderboard::LeaderboardPage;
pub use profile::ProfilePage;
pub use results::RecordBar;
