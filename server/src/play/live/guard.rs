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
            && (!self.game.is_paused() || self.is_adjourned())
            && self.game.current(seat, seen).is_ok_and(|board| {
                board.turn() == seat.color && throws_away_a_lead(board.line(), uci)
            })
    }

    pub(super) fn hold(
        &mut self,
        seat: Seat,
        seen: Revision,
        uci: UciMove,
        now: Moment,
    ) -> Result<()> {
        self.game.spend(seat, seen)?;
        self.stop_waiting();
        self.extras.held_move = Some(uci);
        Ok(self.game.set_paused(true, now)?)
    }

    pub(super) fn drop_held_move(&mut self, seat: Seat, seen: Revision, now: Moment) -> Result<()> {
        self.game.spend(seat, seen)?;
        self.resume(now)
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

#[cfg(test)]
mod tests {
    use app::play::{Command, GameInfo, GameState};
    use rules::clock::{Allowance, TimeControl};
    use rules::game::{Game, GameBoard, Refusal, Status};
    use rules::{Color, Position, Variant};

    use super::*;
    use crate::play::testing::{ANN, info, play, second};

    /// Ann's h4 would stalemate.
    fn near_stalemate() -> LiveGame {
        let time_control = Some(TimeControl::even(Allowance { base: 60, increment: 0 }));
        let info = GameInfo { time_control, blunder_guard: true, ..info(&[[ANN.0, ANN.0]]) };
        let start = Position::from_fen("7k/8/5KQ1/p7/8/P7/7P/8 w", Variant::Standard).unwrap();
        let boards = vec![GameBoard::new(start, time_control)];
        let mut game = Game::new(boards, info.discipline, &Status::default(), second(0));
        for uci in ["h2h3", "a5a4"] {
            let seat = game.to_move().next().unwrap();
            let (seen, action) =
                (game.board(seat).unwrap().revision(), Action::plain_move(uci.parse().unwrap()));
            game.act(seat, seen, action, second(0)).unwrap();
        }
        LiveGame::new(game, info, GameState::default(), second(0))
    }

    #[test]
    fn trying_again_twice_takes_no_real_move_back() {
        let (mut live, seat) = (near_stalemate(), Seat::first_board(Color::White));
        play(&mut live, "h3h4", second(1)).unwrap();
        let revision = live.game().board(seat).unwrap().revision();
        let mut try_again = || {
            live.command(
                ANN,
                Command::Act { seat, revision, action: Action::TakeBack },
                &[],
                second(2),
            )
        };
        assert_eq!([try_again(), try_again()], [Ok(()), Err(Refusal::Stale.into())]);
        assert_eq!(live.game().board(seat).unwrap().records().len(), 2);
    }

    #[test]
    fn a_move_in_an_adjourned_game_is_held_too() {
        let mut live = near_stalemate();
        live.adjourn(second(1)).unwrap();
        assert!(live.is_adjourned());
        play(&mut live, "h3h4", second(2)).unwrap();
        assert_eq!((live.game().ending(), live.extras.held_move), (None, "h3h4".parse().ok()));
    }
}
