//! What the browser and the server share: the rules, the wire types and the server functions.

mod level;

pub use level::Level;
pub use rules;
