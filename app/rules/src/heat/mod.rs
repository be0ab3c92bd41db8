//! What happens on each square, now and over a game.
