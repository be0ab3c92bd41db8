//! The real binary, as a script or a browser meets it.

mod accounts;
mod analysis;
mod client;
mod commands;
mod durability;
mod guards;
mod play;
mod review_command;
mod reviews;
mod server;
mod standing;
mod startup;
mod transfers;
mod club;
mod company;
mod pair;
mod races;
