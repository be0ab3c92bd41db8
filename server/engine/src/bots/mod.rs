//! The levels and the personas as opponents.

mod advice;
mod book;
mod bughouse;
mod choice;
mod levels;
mod pace;
mod personas;

use std::time::Duration;

use app::{Bot, Level};
use fastrand::Rng;
use rules::{Line, Move, Rules};
use tokio::time::Instant;

pub use self::bughouse::{Turn, Wishes};
use self::choice::Choosing;
use self::levels::Player;
pub use self::pace::TimeLeft;
use crate::builtin::{BuiltIn, Premiums, Verdict};
use crate::job::check_fit_for_stockfish;
use crate::{EngineError, Job, Limits, Nets, Pool, Priority};

/// The advantage, in centipawns, above which a bot wants no draw.
const AHEAD: i32 = 40;
/// For this many plies, a level that makes no errors and is out of book picks among near-equal moves.
const VARIED_PLIES: usize = 8;

/// What a bot does with its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Move(Move),
    /// Only when [`Line::claimable_draw`] allows it.
    ClaimDraw,
    Resign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub action: Action,
    /// How long the whole turn should seem to take, the search included.
    pub pause: Duration,
}

/// A handle to every bot and to the advice that players get. Dropping any of its futures
/// stops the search behind it.
#[derive(Clone)]
pub struct Bots {
    pool: Pool,
    nets: Nets,
    built_in: BuiltIn,
}

impl Bots {
    /// The pool and the nets may be shared with other work.
    pub fn new(pool: Pool, nets: Nets) -> Self {
        Self { pool, nets, built_in: BuiltIn::new() }
    }

    /// For the levels alone.
    pub fn with_pool(pool: Pool) -> Self {
        Self::new(pool, Nets::in_folder("".into()))
    }

    pub const fn nets(&self) -> &Nets {
        &self.nets
    }

    pub fn has_stockfish(&self) -> bool {
        self.pool.engine().is_ok()
    }

    /// Returns once every engine process has ended.
    pub async fn shutdown(&self) {
        self.built_in.shutdown();
        self.pool.shutdown().await;
    }

    /// Takes the turn of the side to move. `time` is that side's clock, and `seed` stays the same
    /// for a whole game.
    ///
    /// A level that needs Stockfish fails from its first move if Stockfish is missing or cannot
    /// play the position. No other engine stands in. With drops, no level needs it.
    pub async fn choose(
        &self,
        bot: impl Into<Bot>,
        line: &Line,
        time: Option<TimeLeft>,
        seed: u64,
    ) -> Result<Choice, EngineError> {
        let mut dice = dice_for(line, seed);
        let level = match bot.into() {
            Bot::Level(level) => level,
            Bot::Persona(persona) => return self.play_as(persona, line, time, &mut dice).await,
        };
        if let Player::Stockfish { .. } = Player::of(level, line.position()) {
            check_fit_for_stockfish(line)?;
            self.pool.engine()?;
        }
        let action = match without_search(level, line, &mut dice) {
            Some(known) => Action::Move(known),
            None => {
                let deadline = time.map(|time| Instant::now() + time.for_search());
                let verdict =
                    self.think(level, line, deadline, Premiums::default(), &mut dice).await?;
                if line.claimable_draw().is_some() && verdict.score.capped() <= AHEAD {
                    Action::ClaimDraw
                } else {
                    Action::Move(verdict.best)
                }
            }
        };
        Ok(Choice { action, pause: pace::pause(line, action, time, &mut dice) })
    }

    async fn think(
        &self,
        level: Level,
        line: &Line,
        deadline: Option<Instant>,
        premiums: Premiums,
        dice: &mut Rng,
    ) -> Result<Verdict, EngineError> {
        if let Some(nodes) = levels::mate_nodes(level, line.position()) {
            let now = Instant::now();
            let deadline = deadline.map(|end| now + end.saturating_duration_since(now) / 4);
            let limits = Limits { deadline, ..Limits::nodes(nodes) };
            if let Some(mate) = self.built_in.find_mate(line.position(), limits).await? {
                return Ok(mate);
            }
        }
        match Player::of(level, line.position()) {
            Player::BuiltIn { depth, nodes, faults } => {
                let limits = Limits { nodes, depth: Some(depth), deadline };
                let perception = faults.seeded(dice.u64(..)).with_premiums(premiums);
                self.built_in.search(line, limits, perception).await
            }
            Player::Stockfish { nodes, mut choosing } => {
                if choosing == Choosing::BEST && line.plies().len() < VARIED_PLIES {
                    choosing = Choosing::NEAR_EQUAL;
                }
                let limits = Limits { deadline, ..Limits::nodes(nodes) };
                let job = Job::new(line.clone(), Priority::GameMove, limits);
                let analysis =
                    self.pool.search(Job { variations: choosing.candidates, ..job }).await?;
                let mut best = match choosing {
                    Choosing::BEST => analysis.best,
                    _ => choosing.pick(&analysis.variations, dice),
                };
                if analysis.score().capped() > AHEAD && heads_for_draw(line, best) {
                    best = analysis.variations[0].moves[0];
                }
                Ok(Verdict { best, score: analysis.score() })
            }
        }
    }
}

/// Each turn has dice of its own, so a game goes on in the same way after a restart.
fn dice_for(line: &Line, seed: u64) -> Rng {
    Rng::with_seed(seed ^ Rng::with_seed(line.plies().len() as u64).u64(..))
}

/// A book move or the only legal one, unless there is a draw to weigh against it.
fn without_search(level: Level, line: &Line, dice: &mut Rng) -> Option<Move> {
    match *line.position().legal_moves() {
        _ if line.claimable_draw().is_some() => None,
        [only] => Some(only),
        _ if line.plies().len() < levels::book_plies(level) => book::pick(line.position(), dice),
        _ => None,
    }
}

/// Whether a move repeats a position or stalemates.
fn heads_for_draw(line: &Line, candidate: Move) -> bool {
    let mut line = line.clone();
    line.push(candidate);
    line.repetitions() > 1 || line.position().is_stalemate()
}
