//! The real binary, as a script or a browser meets it.

mod access;
mod accounts;
mod analysis;
mod backups;
mod client;
mod club;
mod commands;
mod company;
mod crowd;
mod doctor;
mod durability;
#[path = "../../examples/faults/flat.rs"]
mod flat;
mod guards;
mod mock;
mod organisers;
mod pair;
mod personas;
mod play;
mod promise;
mod races;
mod review_command;
mod reviews;
mod script;
mod server;
mod shares;
mod standing;
mod startup;
mod tournaments;
mod training;
mod transfers;
mod variants;
