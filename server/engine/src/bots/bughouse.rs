//! A bot as a bughouse player, who has a partner and may do better not to move.

use std::time::Duration;

use app::Level;
use rules::game::Signal;
use rules::{Color, Line, Move, Position, Role, Rules};
use tokio::time::Instant;

use super::{Action, Bots, Choice, TimeLeft, dice_for, pace};
use crate::builtin::{Faults, Premiums};
use crate::{EngineError, Limits, Score};

/// Enough to give a rook for a knight, or a minor piece for a pawn. It does not buy a queen.
const NEEDED: i32 = 250;
/// More than any piece that could be had in exchange.
const WITHHELD: i32 = 900;
/// A mate that is further off may yet be missed, so it is met by playing on.
const NEAR_MATE: u32 = 3;
const RESCUE_NODES: u64 = 60_000;
/// What a bot keeps on its clock however long its partner says to hold.
const HOLD_RESERVE: Duration = Duration::from_secs(10);

/// What a bot's partner has asked of it, and not yet had or taken back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wishes {
    urging: Option<Urging>,
    needed: Option<Role>,
    withheld: Option<Role>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Urging {
    /// Do not move, unless to mate.
    Hold,
    /// Move at once, even into a mate.
    Go,
}

/// What a bot does with its turn in a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Play(Choice),
    /// It is to be asked again when its pocket or its partner's wishes change.
    Wait {
        /// The cheapest piece that would save it, to ask its partner for.
        needs: Option<Role>,
        /// It is also to be asked again after this long.
        at_most: Option<Duration>,
    },
}

impl Wishes {
    /// A signal replaces the last one of its kind. "Go" also lets any piece be given.
    pub const fn hear(&mut self, signal: Signal) {
        match signal {
            Signal::Need(role) => self.needed = Some(role),
            Signal::Withhold(role) => self.withheld = Some(role),
            Signal::Hold => self.urging = Some(Urging::Hold),
            Signal::Go => (self.urging, self.withheld) = (Some(Urging::Go), None),
        }
    }

    /// Forgets what the bot's move in `before` has fulfilled.
    pub fn fulfil(&mut self, before: &Position, played: Move) {
        self.urging = None;
        self.needed.take_if(|role| before.booty(played) == Some(*role));
    }

    fn premiums(self, bot: Color) -> Premiums {
        let mut premiums = Premiums::default();
        if let Some(role) = self.needed {
            premiums[!bot][role] = NEEDED;
        }
        if let Some(role) = self.withheld {
            premiums[bot][role] = WITHHELD;
        }
        premiums
    }
}

impl Bots {
    /// Like [`Self::choose`], for one board of a bughouse match.
    pub async fn choose_in_match(
        &self,
        level: Level,
        line: &Line,
        time: Option<TimeLeft>,
        seed: u64,
        wishes: Wishes,
    ) -> Result<Turn, EngineError> {
        let position = line.position();
        let deadline = || time.map(|time| Instant::now() + time.for_search());
        if position.must_wait() {
            return Ok(Turn::Wait { needs: self.rescue(line, deadline()).await?, at_most: None });
        }
        let (mut dice, premiums) = (dice_for(line, seed), wishes.premiums(position.turn()));
        let verdict = self.think(level, line, deadline(), premiums, &mut dice).await?;
        let to_spare = time.map(|time| time.remaining.saturating_sub(HOLD_RESERVE));
        match (verdict.score, wishes.urging) {
            (Score::Mates(_), _) | (_, Some(Urging::Go)) => {}
            (_, Some(Urging::Hold)) if to_spare != Some(Duration::ZERO) => {
                return Ok(Turn::Wait { needs: None, at_most: to_spare });
            }
            (Score::Mated(..=NEAR_MATE), _) => {
                if let needs @ Some(_) = self.rescue(line, deadline()).await? {
                    return Ok(Turn::Wait { needs, at_most: None });
                }
            }
            _ => {}
        }
        let action = Action::Move(verdict.best);
        let pause = match wishes.urging {
            Some(Urging::Go) => Duration::ZERO,
            _ => pace::pause(line, action, time, &mut dice),
        };
        Ok(Turn::Play(Choice { action, pause }))
    }

    /// The cheapest piece with which the side to move would have a move and see no mate coming.
    async fn rescue(
        &self,
        line: &Line,
        deadline: Option<Instant>,
    ) -> Result<Option<Role>, EngineError> {
        let limits = Limits { nodes: RESCUE_NODES, depth: Some(2 * NEAR_MATE as u8), deadline };
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let mut helped = Line::new(line.position().clone());
            helped.receive(role.of(line.position().turn()));
            if !helped.position().must_wait() {
                let verdict = self.built_in.search(&helped, limits, Faults::NONE.seeded(0)).await?;
                if !matches!(verdict.score, Score::Mated(_)) {
                    return Ok(Some(role));
                }
            }
        }
        Ok(None)
    }
}
