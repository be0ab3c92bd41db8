use rules::game::{Action, Revision, Seat};
use serde::{Deserialize, Serialize};

/// How quickly two bots play each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Fastest,
}

/// What a game's host may do when no other person is playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Pause,
    /// Also plays on after a blunder warning, and tries a failed engine again.
    Resume,
    /// Lets a paused game between bots make one move from this revision.
    Step(Revision),
    SetPace(Pace),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// An action for a seat, on the board as it was at `revision`.
    Act {
        seat: Seat,
        revision: Revision,
        action: Action,
    },
    Control(Control),
}
