//! Games played here, as they travel between browser and server.

mod command;
mod history;
mod setup;
mod view;

pub use command::{Command, Control, Pace};
pub use history::{GameList, GameSummary, Overview, suggest_level};
pub use setup::{BoardSetup, NewGame, Occupant, start_position};
pub use view::{BoardInfo, Change, GameInfo, GameState, MovesChange, Player, Snapshot, Timestamp};
