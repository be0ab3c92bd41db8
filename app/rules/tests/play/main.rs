//! The rules of play, through the same game layer that the server uses.

mod bughouse;
mod chess960;
mod clocks;
mod endings;
mod legality;
mod offers;
mod premoves;
mod scenario;
mod strict;
