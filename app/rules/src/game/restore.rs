//! From a game's plain data back to the game. Every move is judged again. Clocks run from `now`,
//! so the time since the record was made is charged to nobody.

use super::{Discipline, Game, GameBoard, MoveRecord, Status};
use crate::Illegal;
use crate::clock::Moment;

impl Game {
    /// Sets a game up again from boards without moves, the `moves` of each, and its last status.
    pub fn restore(
        boards: Vec<GameBoard>,
        moves: &[Vec<MoveRecord>],
        discipline: Discipline,
        status: &Status,
        now: Moment,
    ) -> Result<Self, Illegal> {
        let mut game = Self::new(boards, discipline, status, now);
        let mut all: Vec<_> = (0..)
            .zip(moves)
            .flat_map(|(board, own)| own.iter().map(move |it| (board, *it)))
            .collect();
        all.sort_by_key(|(_, record)| record.order);
        for (board, record) in all {
            game.replay(board, record)?;
        }
        game.adopt(status, now);
        Ok(game)
    }

    /// The game after a change that was made elsewhere. `moves` names a board, how many of its
    /// moves are kept, and those that follow them.
    pub fn updated(
        &self,
        moves: Option<(u8, usize, &[MoveRecord])>,
        status: &Status,
        now: Moment,
    ) -> Result<Self, Illegal> {
        let mut game = self.clone();
        if let Some((board, kept, added)) = moves {
            let changed = game.boards.get_mut(usize::from(board)).ok_or(Illegal::NoPiece)?;
            // A match only grows, so this change does not follow on from it.
            if self.timeline.is_some() && kept != changed.records().len() {
                return Err(Illegal::NotYourTurn);
            }
            changed.rewind(kept);
            added.iter().try_for_each(|&record| game.replay(board, record))?;
        }
        game.adopt(status, now);
        Ok(game)
    }

    fn replay(&mut self, board: u8, record: MoveRecord) -> Result<(), Illegal> {
        let legal =
            self.boards.get_mut(usize::from(board)).ok_or(Illegal::NoPiece)?.replay(record)?;
        self.pass_on(board, legal);
        Ok(())
    }

    fn adopt(&mut self, status: &Status, now: Moment) {
        let Status { ref boards, ending, draw_offer, draw_passed_by, takeback_offer, paused } =
            *status;
        (self.ending, self.paused) = (ending, paused);
        (self.draw_offer, self.draw_passed_by) = (draw_offer, draw_passed_by);
        self.takeback_offer = takeback_offer;
        self.boards.iter_mut().zip(boards).for_each(|(board, status)| board.adopt(status));
        self.run_clocks(now);
    }
}
