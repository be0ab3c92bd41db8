//! Games played here, as they travel between browser and server.

mod command;
mod company;
mod history;
mod opening;
mod setup;
mod view;

pub use command::{Command, Control, Lineup, Pace};
pub use company::{Absence, ChatLine, ChatText, Circle, Presence};
pub use history::{GameList, GameSummary, Overview};
pub use opening::Opening;
pub use setup::{BoardSetup, NewGame, Occupant, Terms, start_position};
pub use view::{
    BoardInfo, Change, Fixture, GameInfo, GameState, MovesChange, Player, RatingChange, Rematch,
    SeatStats, ShownRating, Snapshot, Timestamp,
};

/// `GET` with `?game=ID` gives a game played here as PGN, finished or not.
pub const PGN_PATH: &str = "/api/play/pgn";
