//! What the browser and the server share: the rules, the wire types and the server functions.

pub mod add_ons;
pub mod analysis;
mod bot;
#[cfg(feature = "calls")]
pub mod calls;
pub mod club;
mod error;
pub mod feed;
mod ids;
pub mod json;
mod level;
pub mod library;
pub mod organiser;
pub mod people;
pub mod play;
pub mod policy;
pub mod ratings;
pub mod review;
pub mod socket;
pub mod tournament;
pub mod training;
pub mod wall;

pub use bot::{Bot, Persona};
pub use error::{Error, Result};
pub use ids::{GameId, PersonId};
pub use level::Level;
pub use people::{DeviceLink, DisplayName, Person};
pub use rules;
