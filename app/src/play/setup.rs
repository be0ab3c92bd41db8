use rules::clock::TimeControl;
use rules::game::Discipline;
use rules::{FenError, Line, Position, Variant};
use serde::{Deserialize, Serialize};

use super::Opening;
use crate::{Bot, Error, Result};

/// Who is asked to take a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Me,
    Bot(Bot),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardSetup {
    pub white: Occupant,
    pub black: Occupant,
    /// The variant's usual start, if absent. For Chess960 that is a random one.
    #[serde(default)]
    pub fen: Option<String>,
}

/// A request for a game. The modes differ only in who takes the seats.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewGame {
    pub boards: Vec<BoardSetup>,
    #[serde(default)]
    pub variant: Variant,
    #[serde(default)]
    pub time_control: Option<TimeControl>,
    #[serde(default)]
    pub discipline: Discipline,
    #[serde(default)]
    pub blunder_guard: bool,
    /// For two at one screen, White's and Black's. Either may be empty.
    #[serde(default)]
    pub names: [String; 2],
    /// What the bots play, for as long as the game follows it.
    #[serde(default)]
    pub opening: Option<Opening>,
}

impl NewGame {
    pub fn terms(&self) -> Terms {
        let &Self { variant, time_control, discipline, .. } = self;
        let fen = self.boards.iter().find_map(|board| board.fen.clone());
        Terms { variant, time_control, discipline, rated: false, fen }
    }
}

/// All that is agreed about a game apart from who plays it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub variant: Variant,
    pub time_control: Option<TimeControl>,
    pub discipline: Discipline,
    pub rated: bool,
    /// The variant's usual start, if absent.
    pub fen: Option<String>,
}

impl Terms {
    pub fn has_time_odds(&self) -> bool {
        self.time_control.is_some_and(|control| control.0.white != control.0.black)
    }

    pub fn can_be_rated(&self) -> bool {
        self.fen.is_none() && !self.has_time_odds()
    }
}

/// The position that a game would start from, if a game can be played from it.
pub fn start_position(variant: Variant, fen: Option<&str>) -> Result<Position> {
    let position = match fen {
        Some(fen) => Position::from_fen(fen, variant)?,
        None => Position::initial(variant),
    };
    if position.variant() != variant {
        Err(Error::OtherVariant(position.variant()))
    } else if !position.is_reachable() {
        Err(FenError::Unreachable.into())
    } else if Line::new(position.clone()).forced_ending().is_some() {
        Err(Error::AlreadyOver)
    } else {
        Ok(position)
    }
}
