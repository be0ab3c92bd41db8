//! Copying a game from the sheet that it was written on.

use rules::pgn::{PgnGame, Tags};
use rules::tree::MoveTree;
use rules::{GameResult, Illegal, Line, Position, UciMove};
use serde::{Deserialize, Serialize};

use crate::analysis::lines::follow;
use crate::tag_form::{TagFault, TagForm};

/// Kept in the browser until it is saved.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreSheet {
    pub tags: TagForm,
    pub collection: String,
    /// All that were entered, with any that a correction has made illegal.
    moves: Vec<UciMove>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SheetFault {
    Tags(TagFault),
    /// The moves end the game with this result, and the sheet has another.
    OtherResult(GameResult),
    /// So many moves wait behind one that is illegal.
    Waiting(usize),
}

impl ScoreSheet {
    /// The moves as far as they are legal.
    pub fn line(&self) -> Line {
        follow(&Position::default(), &self.moves)
    }

    /// How many come after those.
    pub fn waiting(&self) -> usize {
        self.moves.len() - self.line().plies().len()
    }

    /// Writes the move that follows `ply` others, over the one that was there. Later moves stay.
    pub fn write(&mut self, ply: usize, attempt: UciMove) -> Result<(), Illegal> {
        let line = self.line();
        let position = line.position_at(ply);
        let played = position.uci(position.judge(attempt)?);
        self.moves.splice(ply..self.moves.len().min(ply + 1), [played]);
        Ok(())
    }

    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
    }

    pub fn game(&self) -> Result<PgnGame, SheetFault> {
        let (line, tags) = (self.line(), self.tags.tags(&Tags::new()).map_err(SheetFault::Tags)?);
        if self.waiting() > 0 {
            return Err(SheetFault::Waiting(self.waiting()));
        }
        let result = match (line.forced_ending().map(|ending| ending.result), self.tags.result) {
            (Some(forced), written) if written != forced && written != GameResult::Unknown => {
                return Err(SheetFault::OtherResult(forced));
            }
            (forced, written) => forced.unwrap_or(written),
        };
        Ok(PgnGame::new(tags, MoveTree::from(&line), result))
    }

    /// An empty sheet for another game of the same round.
    pub fn next(&self) -> Self {
        let TagForm { event, site, round, date, .. } = self.tags.clone();
        let tags = TagForm { event, site, round, date, ..TagForm::default() };
        Self { tags, collection: self.collection.clone(), moves: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(moves: &str) -> ScoreSheet {
        let moves = moves.split(' ').map(|uci| uci.parse().unwrap()).collect();
        ScoreSheet { moves, ..ScoreSheet::default() }
    }

    #[test]
    fn a_correction_loses_no_later_move() {
        let mut copied = sheet("e2e4 e7e5 g1f3 b8c6 f3e5 c6e5");
        copied.write(2, "b1c3".parse().unwrap()).unwrap();
        assert_eq!(copied.game(), Err(SheetFault::Waiting(2)));
        copied.write(2, "g1f3".parse().unwrap()).unwrap();
        assert_eq!(copied, sheet("e2e4 e7e5 g1f3 b8c6 f3e5 c6e5"));
    }

    #[test]
    fn a_mate_gives_the_result_and_the_next_sheet_keeps_the_event() {
        let mut copied = sheet("f2f3 e7e5 g2g4 d8h4");
        assert_eq!(copied.game().unwrap().result, GameResult::BlackWins);
        copied.tags = TagForm {
            white: "Ann".into(),
            event: "Open".into(),
            result: GameResult::Draw,
            ..copied.tags
        };
        assert_eq!(copied.game(), Err(SheetFault::OtherResult(GameResult::BlackWins)));
        let tags = TagForm { event: "Open".into(), ..TagForm::default() };
        assert_eq!(copied.next(), ScoreSheet { tags, ..ScoreSheet::default() });
    }
}
