//! A game with its people and bots: who may do what, and what the bots should be doing.
//! No I/O and no clock of its own; the game's task drives it.

use std::sync::Arc;

use app::play::{
    Change, Command, Control, GameInfo, GameState, MovesChange, Player, Snapshot, Timestamp,
};
use app::{Error, PersonId, Result};
use rules::clock::{Millis, Moment};
use rules::game::{Action, Game, GameBoard, Refusal, Revision, Seat};
use rules::{Line, Position};

use super::bot::{Errand, Job, Outcome};
use crate::store::failure;
use crate::store::games::Duty;

/// Checking for a blunder spends the bot's time, so it is skipped in a scramble.
const GUARD_NEEDS: Millis = Millis::from_secs(10);

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    info: Arc<GameInfo>,
    game: Game,
    /// Its `status` is stale: `game` has the truth, and [`Self::state`] joins the two.
    extras: GameState,
    /// The revision from which a paused game may make one move.
    step_from: Option<Revision>,
    /// The revision whose blunder warning the person has waved away.
    warned_at: Option<Revision>,
}

impl Table {
    /// Sets a stored game up again, with its clocks running from `now`.
    pub fn restore(Snapshot { info, moves, state }: Snapshot, now: Moment) -> Result<Self> {
        let mut boards = Vec::new();
        for ((board, moves), status) in info.boards.iter().zip(&moves).zip(&state.status.boards) {
            let start = Position::from_fen(&board.start_fen, info.variant).map_err(failure)?;
            boards.push(
                GameBoard::new(start, info.time_control).restore(moves, status).map_err(failure)?,
            );
        }
        Ok(Self::new(Game::new(boards, info.discipline, &state.status, now), info, state))
    }

    pub fn new(game: Game, info: GameInfo, extras: GameState) -> Self {
        Self { info: Arc::new(info), game, extras, step_from: None, warned_at: None }
    }

    pub fn info(&self) -> &GameInfo {
        &self.info
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn state(&self, now: Moment) -> GameState {
        GameState { status: self.game.status(now), ..self.extras.clone() }
    }

    pub fn snapshot(&self, now: Moment) -> Snapshot {
        let moves = self.game.boards().iter().map(|board| board.records().to_vec()).collect();
        Snapshot { info: self.info().clone(), moves, state: self.state(now) }
    }

    /// What turns `before` into this table, which is one step on from it.
    pub fn change_since(&self, before: &Self, now: Moment) -> Change {
        let boards = (0..).zip(before.game.boards().iter().zip(self.game.boards()));
        let mut changes = boards.filter_map(|(board, (old, new))| {
            let (old, new) = (old.records(), new.records());
            let kept = old.len().min(new.len());
            (old.len() != new.len()).then(|| MovesChange {
                board,
                kept,
                added: new[kept..].to_vec(),
            })
        });
        Change { moves: changes.next(), state: self.state(now) }
    }

    pub fn duty(&self, now: Moment) -> Option<Duty> {
        if self.game.ending().is_some() {
            Some(Duty::Archive)
        } else {
            let bot_is_due = !self.game.is_paused() && !self.jobs(now).is_empty();
            (bot_is_due || self.game.deadline().is_some()).then_some(Duty::Play)
        }
    }

    pub fn check_flags(&mut self, now: Moment) {
        self.game.check_flags(now);
    }

    /// Closes the books if the game has just ended.
    pub fn settle(&mut self, at: Timestamp) {
        if self.game.ending().is_some() && self.extras.ended_at.is_none() {
            self.extras.ended_at = Some(at);
            (self.extras.warning, self.extras.trouble) = (None, None);
        }
    }

    pub fn command(&mut self, caller: PersonId, command: Command, now: Moment) -> Result<()> {
        match command {
            Command::Act { seat, revision, action } if self.info.holds(caller, seat) => {
                if action == Action::TakeBack && !self.info.is_run_by(caller) {
                    return Err(Error::NotInThisMode);
                }
                self.act(seat, revision, action, now)
            }
            Command::Control(control) if self.info.is_run_by(caller) => self.control(control, now),
            Command::Act { .. } | Command::Control(_) => Err(Error::NotYourSeat),
        }
    }

    /// Notes that a hint is given, and returns the moves to find it from.
    pub fn allow_hint(&mut self, caller: PersonId, seat: Seat, seen: Revision) -> Result<Line> {
        if !self.info.holds(caller, seat) {
            return Err(Error::NotYourSeat);
        }
        let board = self.game.current(seat, seen)?;
        if !self.info.allows_help(seat) {
            return Err(Error::NotInThisMode);
        }
        if board.turn() != seat.color {
            return Err(Refusal::from(rules::Illegal::NotYourTurn).into());
        }
        self.extras.assisted = true;
        Ok(board.line().clone())
    }

    fn act(&mut self, seat: Seat, seen: Revision, action: Action, now: Moment) -> Result<()> {
        let is_bot = |seat| self.info.player(seat).and_then(Player::level).is_some();
        // Each offer makes a bot start its move again, on its own clock.
        if action == Action::OfferDraw && self.extras.draw_declined && is_bot(seat.opposite()) {
            return Err(Refusal::AlreadyDeclined.into());
        }
        self.game.act(seat, seen, action, now)?;
        self.extras.draw_declined = match action {
            Action::DeclineDraw => true,
            // A bot's move follows its refusal too closely for the refusal to be read.
            Action::Move { .. } if is_bot(seat) => self.extras.draw_declined,
            Action::Touch(_) => self.extras.draw_declined,
            _ => false,
        };
        if action == Action::TakeBack {
            self.extras.assisted = true;
            if self.extras.warning.is_some() || self.extras.trouble.is_some() {
                self.resume(now)?;
            }
        }
        Ok(())
    }

    fn control(&mut self, control: Control, now: Moment) -> Result<()> {
        match control {
            Control::Pause => self.game.set_paused(true, now)?,
            Control::Resume => {
                if self.extras.warning.is_some() {
                    self.warned_at = self.game.boards().first().map(GameBoard::revision);
                }
                self.resume(now)?;
            }
            Control::Step(_) | Control::SetPace(_) if !self.info.is_between_bots() => {
                return Err(Error::NotInThisMode);
            }
            Control::Step(seen) => {
                self.game.current(Seat::first_board(rules::Color::White), seen)?;
                self.game.set_paused(true, now)?;
                self.step_from = Some(seen);
            }
            Control::SetPace(_) if self.game.ending().is_some() => return Err(Refusal::Over.into()),
            Control::SetPace(pace) => self.extras.pace = pace,
        }
        Ok(())
    }

    fn resume(&mut self, now: Moment) -> Result<()> {
        (self.extras.warning, self.extras.trouble, self.step_from) = (None, None, None);
        Ok(self.game.set_paused(false, now)?)
    }

    /// What each bot should be working on.
    pub fn jobs(&self, now: Moment) -> Vec<Job> {
        let jobs = self.info.seats().filter_map(|(seat, player)| {
            let (level, board) = (player.level()?, self.game.board(seat).ok()?);
            let errand = self.errand(seat, board, now)?;
            Some(Job { seat, level, revision: board.revision(), errand })
        });
        jobs.collect()
    }

    fn errand(&self, seat: Seat, board: &GameBoard, now: Moment) -> Option<Errand> {
        if self.game.ending().is_some() {
            None
        } else if self.game.draw_offer() == Some(seat.opposite()) {
            Some(Errand::AnswerOffer)
        } else if board.turn() != seat.color {
            None
        } else if self.extras.trouble.is_some() {
            Some(Errand::Retry)
        } else if self.game.is_paused() {
            (self.step_from == Some(board.revision())).then_some(Errand::Step)
        } else if self.guards(seat, board, now) {
            Some(Errand::GuardThenMove)
        } else {
            Some(Errand::Move(self.extras.pace))
        }
    }

    fn guards(&self, bot: Seat, board: &GameBoard, now: Moment) -> bool {
        self.info.blunder_guard
            && !board.records().is_empty()
            && self.warned_at != Some(board.revision())
            && board.clock().is_none_or(|clock| clock.times(now).0[bot.color] > GUARD_NEEDS)
    }

    /// Takes in what a bot has come up with.
    pub fn finish(&mut self, job: Job, outcome: Outcome, now: Moment) -> Result<()> {
        self.game.current(job.seat, job.revision)?;
        match outcome {
            Outcome::Act(action) if job.errand == Errand::AnswerOffer => {
                self.act(job.seat, job.revision, action, now)
            }
            Outcome::Act(action) => {
                let is_step = self.step_from.is_some();
                self.resume(now)?;
                self.act(job.seat, job.revision, action, now)?;
                if is_step && self.game.ending().is_none() {
                    self.game.set_paused(true, now)?;
                }
                Ok(())
            }
            Outcome::Warn(reply) => {
                self.extras.warning = Some(reply);
                Ok(self.game.set_paused(true, now)?)
            }
            Outcome::Failed(error) => self.suspend(error, now),
        }
    }

    /// Pauses the game for a fault that is no player's.
    pub fn suspend(&mut self, fault: Error, now: Moment) -> Result<()> {
        self.game.set_paused(true, now)?;
        self.extras.trouble = Some(fault);
        Ok(())
    }
}
