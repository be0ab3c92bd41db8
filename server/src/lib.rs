//! Rookery's server and command line.

mod analysis;
mod archive;
pub mod cli;
mod club;
mod data;
mod database;
mod features;
mod handover;
mod http;
mod insights;
mod library;
mod limits;
mod network;
mod notifier;
mod people;
mod per_person;
mod play;
mod random;
mod ratings;
mod resources;
mod reviews;
mod routes;
mod sockets;
mod time;
mod training;

pub use http::api_paths;
