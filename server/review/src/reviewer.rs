//! Running a review's searches.

use std::time::{Duration, Instant};

use engine::{EngineError, Job, Limits, Pool, Priority, Series};
use futures::StreamExt;
use futures::future::try_join;
use futures::stream::FuturesUnordered;
use rules::review::{Evaluation, Review, Score, Stage, is_as_good};
use rules::{Line, Move, Rules, UciMove};

use crate::ReviewError;
use crate::game::check;
use crate::lanes::Lanes;
use crate::pace::Pace;
use crate::plan::{Pass, TRIAL_NODES};
use crate::study::{Study, evaluation, final_evaluation};

/// The least time between two partial results within a pass.
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// How much of the engine's answer to a tried move is shown.
const REPLY_PLIES: usize = 6;

/// A handle that reviews games. Clones share the pool.
#[derive(Debug, Clone)]
pub struct Reviewer {
    pool: Pool,
}

/// What the engine makes of a move tried in place of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trial {
    /// The move is as good as the engine's.
    pub is_good: bool,
    /// For White, after the move.
    pub score: Score,
    /// What the engine expects after the move.
    pub reply: Vec<UciMove>,
}

impl Reviewer {
    pub const fn new(pool: Pool) -> Self {
        Self { pool }
    }

    /// Reviews a game whose first `book` plies are a known opening. It uses all of the pool's
    /// engines, but in the background leaves one core to live play.
    ///
    /// `priority` is asked before every search. `progress` is given the review so far a few times
    /// a second, and after each pass but the last. Dropping the future stops the work.
    pub async fn review(
        &self,
        game: &Line,
        book: usize,
        priority: impl Fn() -> Priority + Sync,
        mut progress: impl FnMut(Review) + Send,
    ) -> Result<Review, ReviewError> {
        check(game)?;
        let mut study = Study::new(game, book);
        let (mut pace, mut share_done, series) = (Pace::default(), 0, Series::begin());
        for (pass, pass_share) in Pass::ALL {
            let positions = pass.positions(&study);
            let engines = self.pool.processes().get();
            let mut lanes = Lanes::new(&positions, engines);
            let mut free: Vec<_> = (0..engines).collect();
            let mut searches = FuturesUnordered::new();
            let (mut done, mut reported) = (0, Instant::now());
            loop {
                let priority = priority();
                let spared = usize::from(priority == Priority::Background && engines > 1);
                while free.len() > spared
                    && let Some(lane) = free.pop()
                    && let Some(at) = lanes.next(lane)
                {
                    let nodes = pass.nodes(&study, &pace, positions.len(), positions.len() - done);
                    let search =
                        self.pool.search(Job { series, ..job(game, at, pass, nodes, priority) });
                    let began = Instant::now();
                    searches.push(async move { (lane, at, nodes, search.await, began.elapsed()) });
                }
                let Some((lane, at, nodes, analysis, took)) = searches.next().await else { break };
                pace.record(nodes, took);
                if pass.seeks_runner_up() {
                    study.record_runner_up(at, &analysis?);
                } else {
                    study.record(at, nodes, &analysis?);
                }
                free.push(lane);
                done += 1;
                let share = share_done + pass_share * done / positions.len();
                if share < 100 && (done == positions.len() || reported.elapsed() >= REPORT_EVERY) {
                    progress(study.review(unfinished(&study, share as u8)));
                    reported = Instant::now();
                }
            }
            share_done += pass_share;
        }
        Ok(study.review(Stage::Final))
    }

    /// Compares a move with the engine's choice at the end of `before`, both being legal there.
    /// They are searched alike, so the answer does not hang on how deep the review went.
    pub async fn try_move(
        &self,
        before: &Line,
        tried: Move,
        best: Move,
        priority: Priority,
    ) -> Result<Trial, ReviewError> {
        let rival = async {
            if tried == best {
                Ok(None)
            } else {
                self.after(before, best, priority).await.map(Some)
            }
        };
        let (found, rival) = try_join(self.after(before, tried, priority), rival).await?;
        let position = before.position();
        let own_score = found.score.for_last_mover();
        Ok(Trial {
            is_good: rival.is_none_or(|rival| is_as_good(rival.score.for_last_mover(), own_score)),
            score: found.score.for_side(!position.turn()),
            reply: found.line.iter().take(REPLY_PLIES).map(|&legal| position.uci(legal)).collect(),
        })
    }

    async fn after(
        &self,
        before: &Line,
        legal: Move,
        priority: Priority,
    ) -> Result<Evaluation, EngineError> {
        let mut line = before.clone();
        line.push(legal);
        if let Some(ended) = final_evaluation(&line) {
            return Ok(ended);
        }
        let job = Job::new(line, priority, Limits::nodes(TRIAL_NODES));
        self.pool.search(job).await.map(|analysis| evaluation(&analysis))
    }
}

fn job(game: &Line, at: usize, pass: Pass, nodes: u64, priority: Priority) -> Job {
    let mut line = game.clone();
    line.truncate(at);
    Job { variations: pass.variations(), ..Job::new(line, priority, Limits::nodes(nodes)) }
}

fn unfinished(study: &Study, percent: u8) -> Stage {
    if study.is_sketched() { Stage::Refining { percent } } else { Stage::Sketching { percent } }
}
