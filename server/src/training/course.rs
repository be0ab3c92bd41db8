//! The engine's side of an endgame task, and which steps of the course a person has done.

use std::sync::Arc;

use app::calls::training::{FinishBasic, GetCourse, PlayEndgame};
use app::training::TrainingFault;
use app::training::course::{BASICS, ENDGAMES, EndgameReply, Goal, HOLD_MOVES, Outlook};
use app::{Error, PersonId, Result};
use engine::{Job, Limits, Priority, Score};
use rules::game::Refusal;
use rules::{Line, Move, Position, Rules, Variant, material};
use rusqlite::params;

use super::Trainer;
use crate::limits::Activity;
use crate::play::engine_ban;
use crate::reviews::faults;

const QUICK: Limits = Limits { depth: Some(26), ..Limits::nodes(200_000) };
/// Nobody is told that they have slipped on less.
const CONFIRMING: Limits = Limits { depth: Some(40), ..Limits::nodes(2_000_000) };
/// In centipawns for the learner. Between a pair of these the engine is unsure, and play goes on.
const WIN: (i32, i32) = (100, 400);
const DRAW: (i32, i32) = (-300, -100);
/// In pawns.
const DECISIVE_GAIN: i32 = 3;
const MAX_PLIES: usize = 600;

/// If the rules have ended it.
fn ended(goal: Goal, line: &Line) -> Option<Outlook> {
    let is_drawn = line.claimable_draw().is_some();
    let winner =
        line.forced_ending().map(|ending| ending.result.winner()).or(is_drawn.then_some(None))?;
    let is_done = winner.map_or(goal == Goal::Hold, |winner| winner == line.start().turn());
    Some(if is_done { Outlook::Done } else { Outlook::Slipped })
}

impl Trainer {
    pub(super) async fn course(
        self: Arc<Self>,
        caller: PersonId,
        _: GetCourse,
    ) -> Result<Vec<String>> {
        self.database()
            .read(move |db| {
                db.prepare_cached("SELECT step FROM course_step WHERE person_id = ?")?
                    .query_map([caller.0], |row| row.get(0))?
                    .collect()
            })
            .await
    }

    pub(super) async fn finish_basic(
        self: Arc<Self>,
        caller: PersonId,
        FinishBasic { key }: FinishBasic,
    ) -> Result<()> {
        self.resources.limits.check(Activity::Training, caller)?;
        self.finish_step(
            caller,
            BASICS.iter().find(|basic| basic.key == key).ok_or(TrainingFault::NotFound)?.key,
        )
        .await
    }

    async fn finish_step(&self, person: PersonId, key: &'static str) -> Result<()> {
        self.mark_trainees(vec![person]).await?;
        self.database()
            .write(move |db| {
                db.execute(
                    "INSERT OR IGNORE INTO course_step VALUES (?, ?)",
                    params![person.0, key],
                )
                .map(drop)
            })
            .await
    }

    pub(super) async fn play_endgame(
        self: Arc<Self>,
        caller: PersonId,
        PlayEndgame { key, moves }: PlayEndgame,
    ) -> Result<EndgameReply> {
        self.resources.limits.check(Activity::EngineWork, caller)?;
        let task = ENDGAMES.iter().find(|task| task.key == key).ok_or(TrainingFault::NotFound)?;
        if moves.len() > MAX_PLIES || moves.len().is_multiple_of(2) {
            return Err(Error::BadRequest(format!(
                "the moves end with the learner's, and are at most {MAX_PLIES}"
            )));
        }
        let mut line = Line::new(Position::from_fen(task.fen, Variant::Standard)?);
        for uci in moves {
            line.push(line.position().judge(uci).map_err(Refusal::from)?);
        }
        engine_ban::refuse_running_position(&self.resources.database, caller, line.position())
            .await?;
        let _turn = self.turns.wait(caller).await;
        let answer = match ended(task.goal, &line) {
            Some(outlook) => EndgameReply { reply: None, outlook },
            None => self.reply(task.goal, line).await?,
        };
        if answer.outlook == Outlook::Done {
            self.finish_step(caller, task.key).await?;
        }
        Ok(answer)
    }

    async fn reply(&self, goal: Goal, mut line: Line) -> Result<EndgameReply> {
        let (slipped, safe) = if goal == Goal::Hold { DRAW } else { WIN };
        let (mut best, mut score) = self.search(&line, QUICK).await?;
        if score.capped() < safe {
            (best, score) = self.search(&line, CONFIRMING).await?;
        }
        let reply = Some(line.position().uci(best));
        line.push(best);
        let lead = |position: &Position| {
            material::balance(position.board()) * line.start().turn().fold_wb(1, -1)
        };
        let is_enough = match goal {
            Goal::Mate => false,
            Goal::Win => lead(line.position()) - lead(line.start()) >= DECISIVE_GAIN,
            Goal::Hold => line.plies().len() >= 2 * HOLD_MOVES,
        };
        let outlook = ended(goal, &line).unwrap_or(match score.capped() {
            score if score < slipped => Outlook::Slipped,
            score if score >= safe && is_enough => Outlook::Done,
            _ => Outlook::Going,
        });
        Ok(EndgameReply { reply, outlook })
    }

    /// The engine's move, and the learner's score.
    async fn search(&self, line: &Line, limits: Limits) -> Result<(Move, Score)> {
        let found = self
            .resources
            .pool
            .search(Job::new(line.clone(), Priority::LiveAnalysis, limits))
            .await
            .map_err(faults::of_engine)?;
        Ok((found.best, -found.score()))
    }
}
