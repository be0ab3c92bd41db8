//! What the bots at a game should be doing, and taking in what they come up with.

use app::play::Player;
use app::{Error, Result};
use rules::Rules;
use rules::clock::{Millis, Moment};
use rules::game::{GameBoard, Refusal, Seat, Signal};

use super::LiveGame;
use crate::play::bot::{Errand, Job, Outcome, Teamwork};

/// Checking for a blunder spends the bot's time, so it is skipped in a scramble.
const GUARD_NEEDS: Millis = Millis::from_secs(10);

impl LiveGame {
    /// What each bot should be working on.
    pub fn jobs(&self, now: Moment) -> Vec<Job> {
        let jobs = self.info.seats().filter_map(|(seat, player)| {
            let (bot, board) = (player.bot()?, self.game.board(seat).ok()?);
            let errand = self.errand(seat, board, now)?;
            let hand = board.line().position().pockets().map(|pockets| pockets[seat.color]);
            let wishes = self.wishes[usize::from(seat.board)][seat.color];
            let teamwork =
                hand.filter(|_| self.info.variant.is_match()).map(|hand| Teamwork { hand, wishes });
            Some(Job { seat, bot, revision: board.revision(), errand, teamwork })
        });
        jobs.collect()
    }

    fn errand(&self, seat: Seat, board: &GameBoard, now: Moment) -> Option<Errand> {
        if self.game.ending().is_some() {
            None
        } else if self.game.draw_offer() == Some(seat.opposite()) && self.speaks_for_team(seat) {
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

    /// A bot leaves the answer to a partner who is a person.
    fn speaks_for_team(&self, bot: Seat) -> bool {
        self.info.player(bot.partner()).and_then(Player::person).is_none()
    }

    /// Passes a word to the partner of `from`, for a bot there to act on.
    pub fn signal(&mut self, from: Seat, signal: Signal) -> Result<()> {
        let to = from.partner();
        self.info.player(to).ok_or(Error::NotInThisMode)?;
        if self.game.ending().is_some() {
            return Err(Refusal::Over.into());
        }
        self.wishes[usize::from(to.board)][to.color].hear(signal);
        Ok(())
    }

    fn guards(&self, bot: Seat, board: &GameBoard, now: Moment) -> bool {
        self.info.blunder_guard
            && !board.records().is_empty()
            && self.warned_at != Some(board.revision())
            && board.clock().is_none_or(|clock| clock.times(now).0[bot.color] > GUARD_NEEDS)
    }

    pub const fn is_resting(&self) -> bool {
        self.extras.resting
    }

    /// Whether bots are playing each other, and no round waits for them.
    pub fn may_rest(&self) -> bool {
        self.info.is_between_bots()
            && self.info.fixture.is_none()
            && self.game.ending().is_none()
            && !self.game.is_paused()
    }

    /// Pauses the game until someone looks at it again.
    pub fn rest(&mut self, now: Moment) -> Result<()> {
        self.extras.resting = true;
        Ok(self.game.set_paused(true, now)?)
    }

    pub fn wake(&mut self, now: Moment) -> Result<()> {
        self.extras.resting = false;
        self.resume(now)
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
                if is_step { self.pause_again(now) } else { Ok(()) }
            }
            Outcome::Warn(reply) => {
                self.extras.warning = Some(reply);
                Ok(self.game.set_paused(true, now)?)
            }
            Outcome::Failed(error) => self.suspend(error, now),
        }
    }
}
