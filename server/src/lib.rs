//! Rookery's server and command line.

mod analysis;
pub mod cli;
mod club;
mod data;
mod http;
mod limits;
mod network;
mod people;
mod per_person;
mod play;
mod random;
mod reviews;
mod services;
mod shelves;
mod standing;
mod store;
mod switchboard;
mod time;

pub use http::api_paths;
