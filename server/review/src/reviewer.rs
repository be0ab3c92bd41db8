//! Reviewing a game, and judging a move tried in it.

use engine::{EngineError, Job, Limits, Pool, Priority, Series};
use futures::future::try_join;
use rules::review::{Outlook, Review, Score, is_as_good};
use rules::{Line, Move, Rules, UciMove};

use crate::game::check;
use crate::pace::Pace;
use crate::plan::TRIAL_NODES;
use crate::run::Run;
use crate::study::{Study, final_outlook, outlook};
use crate::{Memory, ReviewError};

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
    /// a second, and as soon as the graph is whole and the labels are final. Dropping the future stops the work.
    pub async fn review(
        &self,
        game: &Line,
        book: usize,
        memory: &mut Memory,
        priority: impl Fn() -> Priority + Sync,
        progress: impl FnMut(Review) + Send,
    ) -> Result<Review, ReviewError> {
        check(game)?;
        let (pool, study) = (&self.pool, Study::new(game, book));
        let (pace, series) = (Pace::default(), Series::begin());
        Ok(Run { pool, study, memory, priority, progress, pace, series }.finish().await?)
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
    ) -> Result<Outlook, EngineError> {
        let mut line = before.clone();
        line.push(legal);
        if let Some(ended) = final_outlook(&line) {
            return Ok(ended);
        }
        let job = Job::new(line, priority, Limits::nodes(TRIAL_NODES));
        self.pool.search(job).await.map(|analysis| outlook(&analysis))
    }
}
