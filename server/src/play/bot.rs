//! A bot's turn: asking the engine, and taking a natural moment over it.

use std::time::Duration;

use app::add_ons::AddOnFault;
use app::play::{GameInfo, Opening, Pace};
use app::{Bot, Error};
use engine::{Choice, EngineError, TimeLeft, Wishes};
use rules::clock::Moment;
use rules::game::{Action, GameBoard, Revision, Seat, Signal};
use rules::shakmaty::ByRole;
use rules::{Line, Role, UciMove};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::opponents::Share;

const RETRY_AFTER: Duration = Duration::from_secs(3);
const ASK_EVERY: Duration = Duration::from_secs(10);
const KNOWN_MOVE: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(20);

/// Work for the bot in a seat. It runs for as long as the game wants an equal one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Job {
    pub seat: Seat,
    pub bot: Bot,
    pub revision: Revision,
    pub errand: Errand,
    pub teamwork: Option<Teamwork>,
}

/// What makes a bughouse bot think again, though its board has not moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Teamwork {
    pub hand: ByRole<u8>,
    pub wishes: Wishes,
}

/// Carries a waiting bot's request to its partner.
pub type Voice = mpsc::UnboundedSender<(Seat, Signal)>;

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

enum Decision {
    Done(Outcome),
    Wait { needs: Option<Role>, at_most: Option<Duration> },
}

/// All that a bot gets to see.
pub struct Turn {
    job: Job,
    line: Line,
    time: Option<TimeLeft>,
    seed: u64,
    opening: Option<Opening>,
}

impl Turn {
    pub fn new(info: &GameInfo, job: Job, board: &GameBoard, now: Moment) -> Self {
        let color = job.seat.color;
        let time = board.clock().map(|clock| TimeLeft {
            remaining: clock.times(now).0[color].into(),
            increment: Duration::from_secs(clock.control().0[color].increment.into()),
        });
        // The id is random, so games differ; it is also lasting, so a restart changes nothing.
        let seed = info.id.as_str().bytes().fold(0, |seed, letter| seed << 8 | u64::from(letter));
        // Two bots of one level must not play the same game on both boards.
        let seed = seed ^ u64::from(job.seat.board);
        Self { job, line: board.line().clone(), time, seed, opening: info.opening }
    }

    pub async fn play(mut self, share: Share, voice: Voice) -> Outcome {
        if self.job.errand == Errand::Retry {
            sleep(RETRY_AFTER).await;
        }
        loop {
            let started = Instant::now();
            let (needs, at_most) = match self.decide(&share).await {
                Decision::Done(outcome) => return outcome,
                Decision::Wait { needs, at_most } => (needs, at_most),
            };
            // With no clock to end it, a wait that the bot has chosen must end by itself.
            let is_endless =
                self.time.is_none() && needs.is_some() && !self.line.position().must_wait();
            let wait = at_most.or(is_endless.then_some(PATIENCE)).unwrap_or(Duration::MAX);
            // A piece or a word from the partner ends this job and starts another.
            timeout(wait, self.keep_asking(needs, &voice)).await.ok();
            if let Some(team) = self.job.teamwork.as_mut().filter(|_| is_endless) {
                team.wishes.hear(Signal::Go);
            }
            self.time = self.time_after(started);
        }
    }

    async fn keep_asking(&self, needs: Option<Role>, voice: &Voice) {
        while needs.is_some_and(|role| voice.send((self.job.seat, Signal::Need(role))).is_ok()) {
            sleep(ASK_EVERY).await;
        }
        std::future::pending().await
    }

    fn time_after(&self, started: Instant) -> Option<TimeLeft> {
        self.time.map(|time| TimeLeft {
            remaining: time.remaining.saturating_sub(started.elapsed()),
            ..time
        })
    }

    async fn decide(&self, share: &Share) -> Decision {
        let (started, bot) = (Instant::now(), self.job.bot);
        let (bots, turn) = share.turn().await;
        let time = self.time_after(started);
        let failed = |cause| Decision::Done(Outcome::Failed(engine_failure(bot, &cause)));
        let pace = match self.job.errand {
            Errand::AnswerOffer => {
                let agrees = bots.accepts_draw(bot, &self.line, self.job.seat.color).await;
                return Decision::Done(Outcome::Act(if agrees {
                    Action::OfferDraw
                } else {
                    Action::DeclineDraw
                }));
            }
            Errand::GuardThenMove => match bots.punishment(&self.line).await {
                Ok(Some(reply)) => {
                    return Decision::Done(Outcome::Warn(self.line.position().uci(reply)));
                }
                Ok(None) => Pace::Normal,
                Err(cause) => return failed(cause),
            },
            Errand::Retry | Errand::Step => Pace::Fastest,
            Errand::Move(pace) => pace,
        };
        let known = self.opening.and_then(|opening| opening.next_move(self.line.position()));
        let thought = match (known, self.job.teamwork.zip(bot.level())) {
            (Some(known), _) => {
                let pause = time.map_or(KNOWN_MOVE, |time| KNOWN_MOVE.min(time.spare()));
                Ok(engine::Turn::Play(Choice { action: engine::Action::Move(known), pause }))
            }
            (_, Some((team, level))) => {
                bots.choose_in_match(level, &self.line, time, self.seed, team.wishes).await
            }
            _ => bots.choose(bot, &self.line, time, self.seed).await.map(engine::Turn::Play),
        };
        drop(turn);
        let choice = match thought {
            Ok(engine::Turn::Play(choice)) => choice,
            Ok(engine::Turn::Wait { needs, at_most }) => return Decision::Wait { needs, at_most },
            Err(cause) => return failed(cause),
        };
        sleep_until(started + self.paced(choice.pause, pace)).await;
        Decision::Done(Outcome::Act(match choice.action {
            engine::Action::ClaimDraw => Action::ClaimDraw,
            engine::Action::Resign => Action::Resign,
            engine::Action::Move(chosen) => Action::plain_move(self.line.position().uci(chosen)),
        }))
    }

    fn paced(&self, natural: Duration, pace: Pace) -> Duration {
        match pace {
            Pace::Slow => {
                let slow = natural + Duration::from_secs(2);
                self.time.map_or(slow, |time| slow.min(time.spare()))
            }
            Pace::Normal => natural,
            Pace::Fast => natural / 3,
            Pace::Fastest => Duration::ZERO,
        }
    }
}

fn engine_failure(bot: Bot, cause: &EngineError) -> Error {
    match (cause, bot) {
        (EngineError::StockfishMissing(_), Bot::Level(level)) => Error::NeedsStockfish(level),
        (EngineError::NetMissing, _) => AddOnFault::NoNets.into(),
        (other, _) => Error::Engine(other.to_string()),
    }
}
