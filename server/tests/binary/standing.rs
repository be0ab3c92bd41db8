//! Ratings and leaderboards.
