//! What the browser and the server share: the rules, the wire types and the server functions.

#[cfg(feature = "calls")]
pub mod calls;
mod error;
mod ids;
mod level;
pub mod library;
mod people;
pub mod play;
#[cfg(feature = "ssr")]
pub mod services;
pub mod socket;

pub use error::{Error, Result};
pub use ids::{GameId, PersonId};
pub use level::Level;
pub use people::{DeviceLink, DisplayName, Person};
pub use rules;
