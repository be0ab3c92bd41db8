//! Playing games to their end, and the openings that they start from.

use app::Level;
use rookery_engine::{Action, EngineError, Job, Limits, Pool, Priority};
use rules::{Color, GameResult, Line, Rules};
use tokio::task::JoinSet;

use crate::contender::Contender;
use crate::options::Options;

const OPENING_PLIES: usize = 8;
/// Level 10's games stop once a referee has seen this lead, in centipawns, for `DECIDED_PLIES`.
const DECIDED: i32 = 400;
const DECIDED_PLIES: i32 = 4;
const REFEREE: Limits = Limits::nodes(10_000);

/// A game to play, and once played its record.
#[derive(Clone)]
pub struct Game {
    pub line: Line,
    seed: u64,
    /// The colour of the contender that is being measured.
    pub color: Color,
    pub result: GameResult,
}

impl Game {
    pub fn new(line: Line, seed: u64, color: Color) -> Self {
        Self { line, seed, color, result: GameResult::Unknown }
    }

    async fn play(&mut self, pair: [Contender; 2], pools: &[Pool; 3]) -> Result<(), EngineError> {
        let is_refereed = pair[0] == Contender::from(Level::STRONGEST)
            && pair[1] != Contender::LoneKing
            && !self.line.start().variant().has_drops();
        // Plies in a row with White (above 0) or Black (below) decisively ahead.
        let mut streak: i32 = 0;
        self.result = loop {
            if let Some(ending) = self.line.forced_ending() {
                break ending.result;
            }
            let turn = self.line.position().turn();
            if is_refereed {
                let job = Job::new(self.line.clone(), Priority::GameMove, REFEREE);
                let lead = pools[2].search(job).await?.score().capped() * turn.fold_wb(1, -1);
                streak = match lead {
                    DECIDED.. => streak.max(0) + 1,
                    _ if lead <= -DECIDED => streak.min(0) - 1,
                    _ => 0,
                };
                if streak.abs() >= DECIDED_PLIES {
                    break GameResult::win_for(Color::from_white(streak > 0));
                }
            }
            let side = usize::from(turn != self.color);
            match pair[side].act(&pools[side], &self.line, self.seed).await? {
                Action::Move(played) => self.line.push(played),
                Action::ClaimDraw => break GameResult::Draw,
                Action::Resign => break GameResult::win_for(!turn),
            }
        };
        Ok(())
    }
}

pub async fn play_all(
    games: Vec<Game>,
    pair: [Contender; 2],
    options: &Options,
) -> Result<Vec<Game>, EngineError> {
    let mut threads = JoinSet::new();
    for share in games.chunks(games.len().div_ceil(options.threads.get())) {
        let first = if pair[0] == pair[1] && options.other_engine.is_some() {
            options.on_other_engine().pool()
        } else {
            options.pool()
        };
        let (mut share, pools) = (share.to_vec(), [first, options.pool(), options.pool()]);
        threads.spawn(async move {
            for game in &mut share {
                game.play(pair, &pools).await?;
            }
            for pool in pools {
                pool.shutdown().await;
            }
            Ok(share)
        });
    }
    let shares: Result<Vec<_>, EngineError> = threads.join_all().await.into_iter().collect();
    Ok(shares?.concat())
}

/// The different openings in the bots' book, in an order that depends on the seed.
pub async fn openings(options: &Options) -> Result<Vec<Line>, EngineError> {
    let (pool, mut found) = (options.pool(), Vec::<Line>::new());
    for index in 0..1_000 {
        let (reader, mut line) = (Contender::from(Level::STRONGEST_BUILT_IN), Line::default());
        while line.plies().len() < OPENING_PLIES
            && let Action::Move(played) = reader.act(&pool, &line, options.seed_of(index)).await?
        {
            line.push(played);
        }
        if found.iter().all(|known| known.position() != line.position()) {
            found.push(line);
        }
    }
    Ok(found)
}
