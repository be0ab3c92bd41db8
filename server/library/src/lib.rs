//! The game library.

pub mod sqlite;
