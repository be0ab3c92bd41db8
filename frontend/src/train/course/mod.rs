//! The basics, and the endgames.

mod basics;
mod endgame;
mod endgames;

pub use basics::BasicsPage;
pub use endgame::EndgamePage;
pub use endgames::EndgamesPage;
