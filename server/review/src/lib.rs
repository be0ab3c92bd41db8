//! Reviews a game with the engine pool.
