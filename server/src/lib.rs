//! Rookery's server and command line.

mod analysis;
pub mod cli;
mod club;
mod data;
mod http;
mod limits;
mod people;
mod play;
mod random;
mod reviews;
mod services;
mod shelves;
mod standing;
mod store;
mod time;

pub use http::api_paths;
