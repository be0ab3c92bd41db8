//! What the browser and the server share: the rules, the wire types and the server functions.

mod ids;
mod level;

pub use ids::{GameId, PersonId};
pub use level::Level;
pub use rules;
