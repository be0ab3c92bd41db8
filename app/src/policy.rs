//! What organisers have decided, for the club and for each person.

use serde::{Deserialize, Serialize};

use crate::DisplayName;

/// What one person's games may take on the disk at first: over two million of the usual size.
pub const QUOTA_BYTES: u64 = 2 << 30;

/// All that can be said where chat is by set phrases. A page shows them in its own language.
pub const PHRASES: [&str; 8] = [
    "Hello!",
    "Good luck!",
    "Have fun!",
    "Good move!",
    "Oops!",
    "Good game!",
    "Well played!",
    "Thank you!",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChatMode {
    Free,
    Phrases,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Importers {
    Everyone,
    Members,
    Organisers,
}

/// This JSON is also stored, so a new field's default must be right for the clubs before it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClubSettings {
    pub name: Option<DisplayName>,
    /// Whether someone without an account is let in. `--private` overrules it.
    pub strangers: bool,
    /// Whether a guest needs a name to meet or talk to anyone.
    pub names_required: bool,
    pub chat: ChatMode,
    pub importers: Importers,
    /// What one person's games may take, in units of 2^20 bytes.
    pub quota_mb: u32,
    /// Hints, the blunder guard, analysis and reviews on request. Organisers always have them.
    pub engine_help: bool,
    pub nightly_backups: bool,
    /// Whether accounts may run unrated tournaments. Organisers always may.
    pub members_run_tournaments: bool,
    /// Whether people may have the server fetch their games from lichess and chess.com. Organisers always may.
    pub game_downloads: bool,
}

impl Default for ClubSettings {
    fn default() -> Self {
        Self {
            name: None,
            strangers: true,
            names_required: false,
            chat: ChatMode::Free,
            importers: Importers::Everyone,
            quota_mb: (QUOTA_BYTES >> 20) as u32,
            engine_help: true,
            nightly_backups: true,
            members_run_tournaments: false,
            game_downloads: false,
        }
    }
}

/// What organisers have decided about a person.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub is_organiser: bool,
    pub is_muted: bool,
    pub is_name_locked: bool,
}
