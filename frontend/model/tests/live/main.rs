//! A browser's view of a game, against a stand-in server that runs the same rules.

mod outages;
mod people;
mod prediction;
mod server;
