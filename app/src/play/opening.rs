//! The openings that a bot can be asked to play.

use rules::shakmaty::san::San;
use rules::{Line, Move, Position};
use serde::{Deserialize, Serialize};

const OPENINGS: [(&str, &str); 18] = [
    ("italian", "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6"),
    ("two-knights", "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5"),
    ("spanish", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"),
    ("scotch", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4"),
    ("petrov", "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4"),
    ("vienna", "e4 e5 Nc3 Nf6 f4 d5"),
    ("kings-gambit", "e4 e5 f4 exf4 Nf3"),
    ("sicilian", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6"),
    ("french", "e4 e6 d4 d5"),
    ("caro-kann", "e4 c6 d4 d5"),
    ("scandinavian", "e4 d5 exd5 Qxd5 Nc3 Qa5"),
    ("queens-gambit", "d4 d5 c4 e6 Nc3 Nf6"),
    ("slav", "d4 d5 c4 c6 Nf3 Nf6"),
    ("london", "d4 d5 Bf4 Nf6 e3"),
    ("kings-indian", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6"),
    ("nimzo-indian", "d4 Nf6 c4 e6 Nc3 Bb4"),
    ("dutch", "d4 f5 g3 Nf6"),
    ("english", "c4 e5 Nc3 Nf6"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Opening(u8);

#[derive(Debug, thiserror::Error)]
#[error("there is no such opening")]
pub struct NoSuchOpening;

impl Opening {
    pub const COUNT: usize = OPENINGS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its place in [`Self::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn line(self) -> Line {
        let mut line = Line::default();
        for word in OPENINGS[self.index()].1.split(' ') {
            let legal = word.parse::<San>().ok().and_then(|san| san.to_move(line.position()).ok());
            line.push(legal.expect("the openings hold only legal moves"));
        }
        line
    }

    /// What it plays in a position, however that was reached.
    pub fn next_move(self, position: &Position) -> Option<Move> {
        self.line().moves().find_map(|(before, played)| (before == position).then_some(played))
    }
}

impl From<Opening> for String {
    fn from(opening: Opening) -> Self {
        OPENINGS[opening.index()].0.to_owned()
    }
}

impl TryFrom<String> for Opening {
    type Error = NoSuchOpening;

    fn try_from(key: String) -> Result<Self, NoSuchOpening> {
        Self::all().find(|opening| OPENINGS[opening.index()].0 == key).ok_or(NoSuchOpening)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_opening_is_legal_and_ends() {
        for opening in Opening::all() {
            assert!(opening.next_move(&Position::default()).is_some());
            assert_eq!(opening.next_move(opening.line().position()), None);
        }
    }
}
