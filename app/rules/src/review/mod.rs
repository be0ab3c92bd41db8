//! What an engine's evaluations say about a game.
