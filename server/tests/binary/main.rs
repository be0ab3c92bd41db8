//! The real binary, as a script or a browser meets it.

mod client;
mod commands;
mod durability;
mod guards;
mod play;
mod server;
mod startup;
mod transfers;
