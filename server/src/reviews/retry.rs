//! Trying another move in place of an error, in a review or in training.

use app::review::{ReviewFault, Trial, Verdict};
use app::{PersonId, Result};
use engine::Priority;
use rules::game::Refusal;
use rules::review::{Lapse, Review};
use rules::{Line, Move, UciMove};

use super::{Reviews, faults};

impl Reviews {
    /// Judges a move in place of the error at `ply`. The engine is asked only about a move that
    /// the review says nothing of.
    pub async fn judge(
        &self,
        caller: PersonId,
        (mut line, review): (Line, &Review),
        ply: usize,
        uci: UciMove,
    ) -> Result<Trial> {
        let error = review.moves.get(ply.wrapping_sub(1)).and_then(Option::as_ref);
        let error = error.filter(|one| one.label.is_error()).ok_or(ReviewFault::NothingToRetry)?;
        let better = error.better.as_ref().and_then(|better| better.line.split_first());
        let (&best, sequel) = better.ok_or(ReviewFault::NothingToRetry)?;
        let played = line.plies()[ply - 1].played;
        line.truncate(ply - 1);
        let legal = |uci| line.position().judge(uci).map_err(Refusal::from);
        let (tried, best) = (legal(uci)?, legal(best)?);
        if tried == best {
            return Ok(Trial {
                verdict: Verdict::Best,
                score: error.before,
                reply: sequel.to_vec(),
            });
        }
        if tried == played {
            let allowed = error.reason.iter().filter(|reason| reason.lapse == Lapse::Allowed);
            let reply = allowed.flat_map(|reason| &reason.line).skip(1).copied().collect();
            return Ok(Trial { verdict: Verdict::Repeated, score: error.after, reply });
        }
        self.try_move(caller, &line, tried, best).await
    }

    /// Has the engine compare a move with the one that it should be as good as.
    pub async fn try_move(
        &self,
        caller: PersonId,
        line: &Line,
        tried: Move,
        best: Move,
    ) -> Result<Trial> {
        self.admit(caller, line.start().variant())?;
        // Someone is waiting at the board, so it goes before whole games.
        let trial = self.queue.reviewer.try_move(line, tried, best, Priority::LiveAnalysis).await;
        let trial = trial.map_err(faults::of_review)?;
        let verdict = if trial.is_good { Verdict::AsGood } else { Verdict::Worse };
        Ok(Trial { verdict, score: trial.score, reply: trial.reply })
    }
}
