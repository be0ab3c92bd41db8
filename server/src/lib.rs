//! Rookery's server and command line.

pub mod cli;
mod data;
mod http;
mod people;
mod play;
mod random;
mod shelves;
mod store;
mod time;
