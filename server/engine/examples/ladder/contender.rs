//! Everyone who plays in the ladder, and how each finds a move.

use std::fmt;
use std::sync::OnceLock;

use app::{Bot, Level};
use fastrand::Rng;
use rookery_engine::{Action, Bots, EngineError, Job, Limits, Nets, Pool, Priority, Skill};
use rules::{Line, Rules};

use crate::{drops, lone_king};

const SKILL_ZERO: Limits = Limits::nodes(1_000);

/// Set by a run that has personas in it.
pub static NETS: OnceLock<Nets> = OnceLock::new();

#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    Bot(Bot),
    SkillZero,
    Random,
    LoneKing,
    /// The strongest level, with the time for a move that Fairy-Stockfish has.
    Timed,
    /// Fairy-Stockfish at this Skill Level.
    Fairy(u8),
}

impl<B: Into<Bot>> From<B> for Contender {
    fn from(bot: B) -> Self {
        Self::Bot(bot.into())
    }
}

impl Contender {
    pub async fn act(self, pool: &Pool, line: &Line, seed: u64) -> Result<Action, EngineError> {
        Ok(match self {
            Self::Bot(bot) => {
                let nets = NETS.get_or_init(|| Nets::in_folder("".into())).clone();
                Bots::new(pool.clone(), nets).choose(bot, line, None, seed).await?.action
            }
            Self::SkillZero => {
                let job = Job::new(line.clone(), Priority::GameMove, SKILL_ZERO);
                Action::Move(pool.search(Job { skill: Skill::new(0), ..job }).await?.best)
            }
            Self::Timed => drops::timed_action(pool, line, seed).await?,
            Self::Fairy(skill) => drops::fairy_action(pool, line, skill).await?,
            Self::LoneKing => {
                Action::Move(lone_king::defend(line.position()).ok_or(EngineError::NoLegalMove)?)
            }
            Self::Random => {
                let mut dice = Rng::with_seed(seed.rotate_left(16) ^ line.plies().len() as u64);
                Action::Move(
                    dice.choice(line.position().legal_moves()).ok_or(EngineError::NoLegalMove)?,
                )
            }
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(bot) => bot.fmt(f),
            Self::SkillZero => f.write_str("skill0"),
            Self::Timed => Level::STRONGEST.fmt(f),
            Self::Fairy(skill) => write!(f, "fairy{skill}"),
            Self::LoneKing => f.write_str("lone king"),
            Self::Random => f.write_str("random"),
        }
    }
}
