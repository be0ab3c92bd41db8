//! How the personas play. A net proposes moves as people of that rating would, and a glance ahead
//! with the built-in engine catches some of the errors. After a change, run the `personas` benchmark.

use app::Persona;
use fastrand::Rng;
use rules::{Line, Move, Rules, material};
use tokio::time::Instant;

use super::pace::{self, TimeLeft};
use super::{AHEAD, Action, Bots, Choice, heads_for_draw};
use crate::builtin::{Faults, Verdict};
use crate::{EngineError, Limits, Score};

#[derive(Debug, Clone, Copy)]
struct Habits {
    /// Under 1 it keeps to the likeliest moves more than people do, and over 1 less.
    temperature: f32,
    /// How often a move's chance is halved by looking ten points of win% worse than the best.
    /// Under 0 it is doubled, since the weakest net errs less than a beginner does.
    care: f64,
    /// The deficit in pawns at which it may resign. Beginners play on to the mate.
    gives_up_at: Option<i32>,
}

const HABITS: [Habits; Persona::COUNT] = [
    Habits { temperature: 0.8, care: -0.9, gives_up_at: None },
    Habits { temperature: 0.88, care: -0.15, gives_up_at: None },
    Habits { temperature: 0.85, care: 0.05, gives_up_at: Some(15) },
    Habits { temperature: 0.82, care: 0.17, gives_up_at: Some(12) },
    Habits { temperature: 0.75, care: 0.55, gives_up_at: Some(10) },
    Habits { temperature: 0.7, care: 1.35, gives_up_at: Some(8) },
    Habits { temperature: 0.55, care: 3.5, gives_up_at: Some(7) },
];

impl Habits {
    /// The chance that it goes through with a move that looks this many points of win% worse.
    fn acceptance(self, loss: f64) -> f64 {
        let counted = if self.care < 0.0 { loss.clamp(0.0, BLIND_LOSS) - BLIND_LOSS } else { loss };
        0.5_f64.powf(self.care * counted / 10.0)
    }
}

/// A careless persona is no more drawn to a move for being worse than this.
const BLIND_LOSS: f64 = 20.0;

/// At the position, and one ply shorter after a move that is being weighed.
const GLANCE: Limits = Limits { nodes: 6_000, depth: Some(3), deadline: None };
const SECOND_LOOK: Limits = Limits { nodes: 2_000, depth: Some(2), deadline: None };
const FINISHING: Limits = Limits { nodes: 30_000, depth: Some(8), deadline: None };
/// After this many moves have been thought better of, it plays what its glance found.
const MAX_TRIES: usize = 12;

/// From this rating on it has learnt to mate a lone king. The others fumble for a while first.
const KNOWS_THE_MATES: u16 = 1200;
/// A lead, in centipawns, that should win, and the plies without progress after which it concentrates.
const WINNING: i32 = 300;
const FUMBLED_PLIES: u32 = 16;
/// It resigns only when it has been that far behind for this many plies, and then not at once.
const HOPELESS_PLIES: usize = 4;
const RESIGNING_CHANCE: f64 = 0.3;

impl Bots {
    pub(super) async fn play_as(
        &self,
        persona: Persona,
        line: &Line,
        time: Option<TimeLeft>,
        dice: &mut Rng,
    ) -> Result<Choice, EngineError> {
        if !self.nets.has(persona.net()) {
            return Err(EngineError::NetMissing);
        }
        let (habits, position) = (HABITS[persona.index()], line.position());
        let chances = self.nets.predict(persona.net(), line).await?.chances;
        let glance = self.look(line, GLANCE).await?;
        let lead = glance.score.capped();
        let faces_lone_king = !position.them().more_than_one();
        let action = if line.claimable_draw().is_some() && lead <= AHEAD {
            Action::ClaimDraw
        } else if habits.gives_up_at.is_some_and(|deficit| is_hopeless(line, glance.score, deficit))
            && dice.f64() < RESIGNING_CHANCE
        {
            Action::Resign
        } else if lead >= WINNING
            && (faces_lone_king && persona.rating() >= KNOWS_THE_MATES
                || position.halfmoves() >= FUMBLED_PLIES)
        {
            let deadline = time.map(|time| Instant::now() + time.for_search());
            Action::Move(self.look(line, Limits { deadline, ..FINISHING }).await?.best)
        } else {
            Action::Move(self.weigh(habits, line, &chances, glance, dice).await?)
        };
        let doubt =
            chances.iter().map(|&(_, chance)| -chance * chance.max(f32::MIN_POSITIVE).log2());
        Ok(Choice { action, pause: pace::pondering(line, doubt.sum(), time, dice) })
    }

    /// Draws moves by lot until one passes a second look.
    async fn weigh(
        &self,
        habits: Habits,
        line: &Line,
        chances: &[(Move, f32)],
        glance: Verdict,
        dice: &mut Rng,
    ) -> Result<Move, EngineError> {
        let weights: Vec<_> =
            chances.iter().map(|(_, chance)| chance.powf(habits.temperature.recip())).collect();
        for _ in 0..MAX_TRIES {
            let mut left = dice.f32() * weights.iter().sum::<f32>();
            let drawn = weights.iter().position(|weight| {
                left -= weight;
                left < 0.0
            });
            let (candidate, _) = chances[drawn.unwrap_or_default()];
            if glance.score.capped() >= WINNING && spoils_the_win(line, candidate) {
                continue;
            }
            let loss = match habits.care != 0.0 && candidate != glance.best {
                true => {
                    glance.score.win_percent() - self.score_of(line, candidate).await?.win_percent()
                }
                false => 0.0,
            };
            if dice.f64() < habits.acceptance(loss) {
                return Ok(candidate);
            }
        }
        Ok(glance.best)
    }

    async fn score_of(&self, line: &Line, candidate: Move) -> Result<Score, EngineError> {
        let mut line = line.clone();
        line.push(candidate);
        Ok(match line.forced_ending() {
            Some(ending) if ending.result.winner().is_some() => Score::Mates(1),
            Some(_) => Score::DRAW,
            None => self.look(&line, SECOND_LOOK).await?.score.for_last_mover(),
        })
    }

    async fn look(&self, line: &Line, limits: Limits) -> Result<Verdict, EngineError> {
        self.built_in.search(line, limits, Faults::NONE.seeded(0)).await
    }
}

/// Even a beginner who is winning does not repeat, stalemate or hand a lone king a piece.
fn spoils_the_win(line: &Line, candidate: Move) -> bool {
    let (before, after) = (line.position(), line.position().after(candidate));
    heads_for_draw(line, candidate)
        || !before.them().more_than_one() && !after.capture_moves().is_empty()
}

/// Not in a game from a set position: whoever sets one up wants to play it out.
fn is_hopeless(line: &Line, score: Score, deficit: i32) -> bool {
    let sign = line.position().turn().fold_wb(1, -1);
    let is_behind = |ago| {
        let then = line.position_at(line.plies().len().saturating_sub(ago));
        sign * material::balance(then.board()) <= -deficit
    };
    line.start().is_initial()
        && score.capped() <= -100 * deficit.min(9)
        && (0..=HOPELESS_PLIES).all(is_behind)
}
