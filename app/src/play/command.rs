use rules::game::{Action, Revision, Seat, Signal};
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

/// What a game's creator may do when no other person is playing. Any player may resume a game that
/// a fault has paused.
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

/// Who sits where in a rematch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lineup {
    /// The same opponents and partners, with the other colours.
    SwapColors,
    /// New partners, in a game of two boards.
    RotateTeams,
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
    /// Asks for a rematch of a finished game, or agrees to it.
    OfferRematch(Lineup),
    /// Turns a rematch down, or withdraws the wish for one.
    DeclineRematch,
    /// A word to one's partner in bughouse. It is not stored.
    Signal(Signal),
}
