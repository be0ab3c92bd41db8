//! One player's games, for their insights.
