//! The blunder guard's part in a move that would end the game. No bot gets to look at such a move,
//! so it is held back before it is played.

use app::Result;
use rules::clock::Moment;
use rules::game::{Action, Revision, Seat};
use rules::{Line, Reason, Rules, UciMove, material};

use super::LiveGame;

impl LiveGame {
    /// Whether the guard should ask before `uci` is played.
    pub(super) fn is_to_be_held(&self, seat: Seat, seen: Revision, uci: UciMove) -> bool {
        self.info.blunder_guard
            && !self.game.is_paused()
            && self.game.current(seat, seen).is_ok_and(|board| {
                board.turn() == seat.color && throws_away_a_lead(board.line(), uci)
            })
    }

    pub(super) fn hold(&mut self, uci: UciMove, now: Moment) -> Result<()> {
        self.extras.held_move = Some(uci);
        Ok(self.game.set_paused(true, now)?)
    }

    /// Lifts a pause, and plays any move that it was holding back.
    pub(super) fn play_on(&mut self, now: Moment) -> Result<()> {
        let held = self.extras.held_move.zip(self.game.to_move().next());
        self.resume(now)?;
        let Some((uci, seat)) = held else { return Ok(()) };
        self.act(seat, self.game.board(seat)?.revision(), Action::plain_move(uci), now)
    }
}

/// Whether the side that has more material draws at once by this move, and could have played another.
fn throws_away_a_lead(line: &Line, uci: UciMove) -> bool {
    let position = line.position();
    let Ok(legal) = position.judge(uci) else { return false };
    let mut after = Line::new(position.clone());
    after.push(legal);
    let is_draw = |reason| matches!(reason, Reason::Stalemate | Reason::InsufficientMaterial);
    after.forced_ending().is_some_and(|ending| is_draw(ending.reason))
        && material::balance(position.board()) * position.turn().fold_wb(1, -1) > 0
        && !position.has_insufficient_material(position.turn())
        && position.legal_moves().len() > 1
}
