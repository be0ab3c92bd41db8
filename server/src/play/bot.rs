//! A bot's turn: asking the engine, and taking a natural moment over it.

use std::time::Duration;

use app::play::Pace;
use app::{Error, GameId, Level};
use engine::{EngineError, TimeLeft};
use rules::clock::Moment;
use rules::game::{Action, GameBoard, Revision, Seat};
use rules::{Line, UciMove};
use tokio::time::{Instant, sleep, sleep_until};

use super::opponents::Share;

const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Work for the bot in a seat. It runs for as long as the table wants an equal one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Job {
    pub seat: Seat,
    pub level: Level,
    pub revision: Revision,
    pub errand: Errand,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    Move(Pace),
    /// Moves unless the person's last move was a blunder.
    GuardThenMove,
    Step,
    /// Moves after the engine has failed.
    Retry,
    AnswerOffer,
}

#[derive(Debug)]
pub enum Outcome {
    Act(Action),
    Warn(UciMove),
    Failed(Error),
}

/// All that a bot gets to see.
pub struct Turn {
    job: Job,
    line: Line,
    time: Option<TimeLeft>,
    seed: u64,
}

impl Turn {
    pub fn new(game: GameId, job: Job, board: &GameBoard, now: Moment) -> Self {
        let color = job.seat.color;
        let time = board.clock().map(|clock| TimeLeft {
            remaining: clock.times(now).0[color].into(),
            increment: Duration::from_secs(clock.control().0[color].increment.into()),
        });
        // The id is random, so games differ; it is also lasting, so a restart changes nothing.
        let seed = game.as_str().bytes().fold(0, |seed, letter| seed << 8 | u64::from(letter));
        Self { job, line: board.line().clone(), time, seed }
    }

    pub async fn play(mut self, share: Share) -> Outcome {
        if self.job.errand == Errand::Retry {
            sleep(RETRY_AFTER).await;
        }
        let started = Instant::now();
        let (bots, turn) = share.turn().await;
        if let Some(time) = &mut self.time {
            time.remaining = time.remaining.saturating_sub(started.elapsed());
        }
        let pace = match self.job.errand {
            Errand::AnswerOffer => {
                let agrees =
                    bots.accepts_draw(self.job.level, &self.line, self.job.seat.color).await;
                return Outcome::Act(if agrees { Action::OfferDraw } else { Action::DeclineDraw });
            }
            Errand::GuardThenMove => match bots.punishment(&self.line).await {
                Ok(Some(reply)) => return Outcome::Warn(self.line.position().uci(reply)),
                Ok(None) => Pace::Normal,
                Err(cause) => return Outcome::Failed(engine_failure(self.job.level, &cause)),
            },
            Errand::Retry | Errand::Step => Pace::Fastest,
            Errand::Move(pace) => pace,
        };
        let choice = bots.choose(self.job.level, &self.line, self.time, self.seed).await;
        drop(turn);
        match choice {
            Ok(choice) => {
                sleep_until(started + self.paced(choice.pause, pace)).await;
                Outcome::Act(match choice.action {
                    engine::Action::ClaimDraw => Action::ClaimDraw,
                    engine::Action::Move(chosen) => {
                        Action::Move { uci: self.line.position().uci(chosen), thought: None }
                    }
                })
            }
            Err(cause) => Outcome::Failed(engine_failure(self.job.level, &cause)),
        }
    }

    fn paced(&self, natural: Duration, pace: Pace) -> Duration {
        match pace {
            // On a clock, the bot has only budgeted for its natural pause.
            Pace::Slow if self.time.is_none() => natural + Duration::from_secs(2),
            Pace::Slow | Pace::Normal => natural,
            Pace::Fast => natural / 3,
            Pace::Fastest => Duration::ZERO,
        }
    }
}

pub fn engine_failure(level: Level, cause: &EngineError) -> Error {
    match cause {
        EngineError::StockfishMissing(_) => Error::NeedsStockfish(level),
        other => Error::Engine(other.to_string()),
    }
}
