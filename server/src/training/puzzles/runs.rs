//! Timed runs and streaks. They leave the puzzle rating alone, and what is missed comes back.

use std::sync::Arc;

use app::calls::puzzles::{EndRun, StartRun};
use app::training::{Outcome, Puzzle, PuzzleId, RunKind, RunScore, TrainingFault};
use app::{PersonId, Result};
use rusqlite::{Connection, OptionalExtension, params};

use super::schedule;
use crate::database::column::Text;
use crate::limits::Activity;
use crate::time;
use crate::training::Trainer;

const LENGTH: u16 = 100;
/// For the page to show the first puzzle and send the last attempt. A later run sets no record.
const GRACE_SECONDS: u32 = 20;

pub fn best(db: &Connection, person: PersonId, kind: RunKind) -> rusqlite::Result<u32> {
    db.query_row(
        "SELECT ifnull(max(best), 0) FROM puzzle_run WHERE person_id = ? AND kind = ?",
        params![person.0, Text(kind)],
        |row| row.get(0),
    )
}

impl Trainer {
    pub(super) async fn start_run(
        self: Arc<Self>,
        caller: PersonId,
        StartRun { kind }: StartRun,
    ) -> Result<Vec<Puzzle>> {
        self.resources.limits.check(Activity::GameCreation, caller)?;
        let puzzles = self
            .with_supply(|_, supply| supply.series(None, (0..LENGTH).map(|place| 550 + 20 * place)))
            .await?;
        let ids: Vec<_> = puzzles.iter().map(|puzzle| puzzle.id).collect();
        let insert =
            "INSERT INTO puzzle_run (person_id, kind, started_at, puzzles) VALUES (?1, ?2, ?3, ?4)
                      ON CONFLICT DO UPDATE SET started_at = ?3, puzzles = ?4, solved = NULL";
        self.database()
            .write(move |db| {
                db.execute(insert, params![caller.0, Text(kind), time::timestamp().0, Text(ids)])
            })
            .await?;
        Ok(puzzles)
    }

    /// Repeating it changes nothing.
    pub(super) async fn end_run(
        self: Arc<Self>,
        caller: PersonId,
        EndRun { kind, attempts, puzzles }: EndRun,
    ) -> Result<RunScore> {
        self.resources.limits.check(Activity::Training, caller)?;
        let judging = self.with_supply(move |db, supply| {
            let select =
                "SELECT puzzles, started_at FROM puzzle_run WHERE person_id = ? AND kind = ?";
            let run: Option<(Text<Vec<PuzzleId>>, i64)> = db
                .query_row(select, params![caller.0, Text(kind)], |row| row.try_into())
                .optional()?;
            let is_meant = |ids: &[PuzzleId]| puzzles.is_none_or(|meant| ids.starts_with(&meant));
            let Some((Text(ids), started_at)) = run.filter(|(Text(ids), _)| is_meant(ids)) else {
                return Ok(None);
            };
            let (mut solved, mut missed) = (0_u32, Vec::new());
            for (id, attempt) in ids.into_iter().zip(attempts) {
                match supply.get(id)?.map(|puzzle| puzzle.task.outcome(&attempt)) {
                    _ if missed.len() == kind.lives() => break,
                    Some(Outcome::Solved) => solved += 1,
                    _ => missed.push(id),
                }
            }
            Ok(Some((solved, missed, started_at)))
        });
        let (solved, missed, started_at) = judging.await?.ok_or(TrainingFault::NotFound)?;
        self.mark_trainees(vec![caller]).await?;
        let now = time::timestamp();
        let is_in_time = kind
            .seconds()
            .is_none_or(|seconds| now.0 - started_at <= 1000 * i64::from(seconds + GRACE_SECONDS));
        let write = self.database().write(move |db| {
            let update = "UPDATE puzzle_run SET solved = ?3, best = max(best, ?3 * ?4)
                          WHERE person_id = ?1 AND kind = ?2 AND started_at = ?5
                            AND solved IS NULL";
            if db.execute(update, params![caller.0, Text(kind), solved, is_in_time, started_at])?
                > 0
            {
                missed
                    .into_iter()
                    .try_for_each(|id| schedule(db, caller, id, &Outcome::GaveUp, now).map(drop))?;
            }
            let select = "SELECT ifnull(solved, ?3), best FROM puzzle_run
                          WHERE person_id = ?1 AND kind = ?2";
            db.query_row(select, params![caller.0, Text(kind), solved], |row| {
                Ok(RunScore { solved: row.get(0)?, best: row.get(1)? })
            })
        });
        write.await
    }
}
