//! Rookery's server and command line.

mod add_ons;
mod analysis;
mod archive;
pub mod cli;
mod club;
mod data;
mod database;
mod features;
mod glicko;
mod handover;
mod health;
mod http;
mod insights;
mod library;
mod limits;
mod name_list;
mod network;
mod notifier;
mod organiser;
mod outside;
mod people;
mod per_person;
mod play;
mod policy;
mod random;
mod ratings;
mod resources;
mod reviews;
mod routes;
mod sockets;
mod time;
mod tournaments;
mod training;
mod wall;

pub use http::api_paths;
