//! Tournaments: what they are set up as, how they stand, and what can be done in them.

mod action;
mod fault;
mod settings;
mod view;

use serde::{Deserialize, Serialize};

pub use action::{Action, Entering};
pub use fault::TournamentFault;
pub use pairing::dutch::{ColorRule, Obstacle};
pub use pairing::{Bye, MAX_PLAYERS, MAX_ROUNDS, TieBreak, trf};
pub use settings::{Format, Settings};
pub use view::{
    Board, BoardResult, Entrant, Listed, Placing, Row, Stage, Tournament, Warning, Who,
};

pub use crate::ids::TournamentId;
pub use crate::play::Fixture;

/// A [feed](crate::feed) of the [`Tournament`] whose id is asked for.
pub const FEED_PATH: &str = "/api/tournament/feed";
/// `GET` with `id=` and `format=`, which is `trf16`, `trf2026` or `csv`.
pub const FILE_PATH: &str = "/api/tournament/file";
/// `POST` a TRF file to make a tournament of it.
pub const IMPORT_PATH: &str = "/api/tournament/import";

/// Those that a member who is no organiser may have going at once.
pub const MAX_UNFINISHED: u32 = 5;
/// The byes worth points that players may take without asking the director.
pub const MAX_OWN_BYES: usize = 2;
pub const MAX_SHEET_BYTES: usize = 20_000;

/// Within one tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntrantId(pub u32);

/// Within one tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BoardId(pub u32);

pub type Reasons = pairing::dutch::Reasons<EntrantId>;
